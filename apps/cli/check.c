/* Checks a scene, or describes a mesh, with no GPU. */
#include "cli/common.h"
#include "io/load.h"
#include "io/model.h"
#include "world/world.h"

#include <string.h>

static hg_status describe_mesh(const char *path, bool json, hg_text *out) {
    hg_model model;
    HG_TRY(hg_model_load(path, hg_file_axes(false, 1), &model));
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    double area = 0;
    size_t triangles = model.indices.count / 3;
    for (size_t t = 0; t < triangles; t++) {
        hg_vec3 corners[3];
        for (size_t i = 0; i < 3; i++)
            bounds = hg_bounds_add(bounds, corners[i] = model.points.items[model.indices.items[3 * t + i]]);
        area += 0.5 * hg_length(hg_cross(hg_sub(corners[1], corners[0]), hg_sub(corners[2], corners[0])));
    }
    hg_shape_def def = hg_model_shape_def(&model);
    hg_shape *shape;
    hg_status status = hg_shape_create(&def, &shape);
    hg_model_free(&model);
    if (status != HG_OK) return hg_fail(status, "%s: %s", path, hg_last_error());
    uint32_t open_edges = hg_shape_open_edges(shape);
    float volume = open_edges ? 0 : hg_shape_mass(shape, hg_splat(1)).volume;
    hg_shape_release(shape);
    if (json) {
        hg_put_number(out, "triangles", (double)triangles);
        hg_put_vec3(out, "min", bounds.min);
        hg_put_vec3(out, "max", bounds.max);
        hg_put_number(out, "area", (float)area);
        hg_put_number(out, "volume", volume);
        hg_put_number(out, "open_edges", open_edges);
        return HG_OK;
    }
    hg_vec3 size = hg_bounds_size(bounds);
    hg_text_print(out, "%s: %zu triangles, %g x %g x %g from (%g, %g, %g), area %g, ", path, triangles, size.x, size.y,
                  size.z, bounds.min.x, bounds.min.y, bounds.min.z, area);
    if (open_edges)
        hg_text_print(out, "%u open edges. It blocks from both sides, and its holes are closed to fill it.",
                      open_edges);
    else
        hg_text_print(out, "closed, volume %g.", volume);
    return HG_OK;
}

static hg_status describe_scene(const options *given, hg_world **opened, hg_text *out) {
    const char *scene = given->words.items[0];
    HG_TRY(open_world(NULL, scene, given, opened));
    hg_world *world = *opened;
    HG_TRY(hg_world_check(world));
    HG_TRY(hg_load_environment(NULL, world, scene));
    uint64_t objects = 0, copies = 0;
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_object *object = world->slots.items[slot];
        if (!object || object->type == &hg_probe_type) continue;
        objects++;
        copies += object->copy_count;
    }
    uint32_t printed = 0;
    print_warnings(world, &printed);
    if (!given->json) {
        hg_text_print(out, "%s: ok, %llu object%s", scene, (unsigned long long)objects, objects == 1 ? "" : "s");
        if (copies != objects) hg_text_print(out, " in %llu copies", (unsigned long long)copies);
        return HG_OK;
    }
    hg_put_number(out, "objects", (double)objects);
    hg_put_number(out, "copies", (double)copies);
    hg_put_open(out, "solvers", '[');
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (world->owned[owner]) hg_put_string(out, NULL, hg_solvers[owner]->settings->name);
    hg_text_add(out, "]");
    hg_put_open(out, "warnings", '[');
    for (uint32_t i = 0; i < printed; i++) hg_put_string(out, NULL, hg_world_get_warning(world, i));
    hg_text_add(out, "]");
    return HG_OK;
}

int command_check(const options *given) {
    const char *path = given->words.items[0];
    bool scene = hg_path_is_scene(path);
    hg_text out = {0};
    hg_world *world = NULL;
    if (given->json) hg_put_open(&out, NULL, '{');
    hg_status status = scene ? describe_scene(given, &world, &out) : describe_mesh(path, given->json, &out);
    if (given->json) {
        hg_put_bool(&out, "ok", status == HG_OK);
        if (status != HG_OK) hg_put_string(&out, "error", hg_last_error());
        hg_text_add(&out, "}");
    }
    int exit_status = fail_input(status);
    hg_world_destroy(world);
    if (out.length) print_text(&out);
    return exit_status;
}
