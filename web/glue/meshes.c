/* A page has no folders, so scenes find their meshes by file name among those that it was given. */
#include "glue.h"

#include "scene/animation.h"

#include <stdio.h>
#include <string.h>

static void release(web_mesh *mesh) {
    hg_free(mesh->name);
    hg_free(mesh->points);
    hg_free(mesh->indices);
    hg_rig_free(&mesh->rig);
}

void web_forget_meshes(web_app *app) {
    while (app->meshes.count) release(&app->meshes.items[--app->meshes.count]);
    hg_free(app->meshes.items);
}

static const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static web_mesh *find(const web_app *app, const char *path) {
    for (size_t i = 0; i < app->meshes.count; i++)
        if (hg_same_name(file_name(app->meshes.items[i].name), file_name(path))) return &app->meshes.items[i];
    return NULL;
}

hg_status web_provide_mesh(web_app *app, const char *name, const hg_vec3 *points, uint32_t point_count,
                           const uint32_t *indices, uint32_t triangle_count) {
    web_mesh mesh = {hg_duplicate_text(name), hg_duplicate(points, point_count * sizeof *points),
                     hg_duplicate(indices, 3 * sizeof *indices * triangle_count), point_count, triangle_count};
    if (!mesh.name || !mesh.points || !mesh.indices || !hg_array_reserve(app->meshes, app->meshes.count + 1)) {
        release(&mesh);
        return hg_fail_memory();
    }
    web_mesh *slot = find(app, name);
    if (slot)
        release(slot);
    else
        slot = &app->meshes.items[app->meshes.count++];
    *slot = mesh;
    return HG_OK;
}

/* Of a mesh that was just provided, for the page to fill. */
hg_rig *web_get_rig(const web_app *app, const char *name) { return &find(app, name)->rig; }

static hg_status load_rig(void *context, const char *path, const hg_rig **rig) {
    const web_mesh *mesh = find(context, path);
    *rig = mesh && mesh->rig.nodes.count ? &mesh->rig : NULL;
    return HG_OK;
}

static hg_status load_mesh(void *context, const hg_mesh_request *request, hg_shape **shape, char *message,
                           size_t message_size) {
    const web_mesh *mesh = find(context, request->path);
    if (!mesh) {
        snprintf(message, message_size, "the page does not have this file: give it together with the scene");
        return HG_ERROR_IO;
    }
    hg_vec3 *points = hg_alloc(mesh->point_count, sizeof *points);
    for (uint32_t i = 0; points && i < mesh->point_count; i++) {
        hg_vec3 point = hg_scale(mesh->points[i], (float)request->unit);
        points[i] = request->z_up ? hg_v3(point.x, point.z, -point.y) : point;
    }
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_MESH);
    def.points = points;
    def.point_count = mesh->point_count;
    def.indices = mesh->indices;
    def.triangle_count = mesh->triangle_count;
    def.source = request->path;
    def.source_unit = request->unit;
    def.source_z_up = request->z_up;
    hg_status status = points ? hg_shape_create(&def, shape) : hg_fail_memory();
    if (status != HG_OK) snprintf(message, message_size, "%s", hg_last_error());
    hg_free(points);
    return status;
}

hg_status web_load(web_app *app, const char *name, const void *text, size_t length) {
    hg_scene_def def = hg_scene_def_default();
    def.name = name;
    def.text = text;
    def.length = length;
    def.load_mesh = load_mesh;
    def.context = app;
    hg_world *world;
    HG_TRY(hg_scene_load(app->device, &def, &world));
    hg_status status = hg_scene_animate(world, load_rig, app, false);
    if (status == HG_OK) return hg_sandbox_adopt(app->sandbox, world, name);
    hg_world_destroy(world);
    return status;
}
