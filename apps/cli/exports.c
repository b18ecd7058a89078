#include "cli/exports.h"

#include "io/vdb.h"
#include "render/sheets.h"
#include "world/world.h"

#include <string.h>
#include <sys/stat.h>

static hg_status parse_grids(const char *list, uint32_t *grids) {
    static const char *const names[] = {"density", "temperature", "flame", "velocity", "glow"};
    for (*grids = 0;; list += strcspn(list, ",") + 1) {
        char name[64];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(list, ","), list);
        hg_nearest nearest = {.wanted = name};
        size_t i = 0;
        for (; i < HG_COUNT(names) && !hg_same_name(names[i], name); i++) hg_nearest_offer(&nearest, names[i]);
        if (i == HG_COUNT(names)) return hg_nearest_fail(&nearest, "grid");
        *grids |= 1u << i;
        if (!strchr(list, ',')) return HG_OK;
    }
}

hg_status exports_plan(const options *given, hg_world *world, hg_export *settings) {
    *settings = (hg_export){.world = world,
                            .fps = given->fps,
                            .preset = given->preset < 0 ? HG_PRESET_NONE : (hg_preset)given->preset,
                            .ply_surfaces = given->surfaces,
                            .loop = given->loop,
                            .premultiply = given->premultiply,
                            .flip_motion = given->flip_motion};
    settings->z_up = given->up >= 0 ? given->up == 1 : settings->preset == HG_PRESET_BLENDER;
    const char *usual_grids = settings->preset == HG_PRESET_UNREAL ? "density,temperature,flame,velocity,glow"
                                                                   : "density,temperature,flame,velocity";
    HG_TRY(parse_grids(given->grids ? given->grids : usual_grids, &settings->grids));
    HG_TRY(parse_pair("--size",
                      given->size       ? given->size
                      : given->flipbook ? "2048x2048"
                                        : "1280x720",
                      16384, &settings->width, &settings->height));
    if (given->flipbook) HG_TRY(parse_pair("--flipbook", given->flipbook, 64, &settings->columns, &settings->rows));
    settings->sheets = world->owned[HG_OWNER_FIRE] ? HG_SHEET_COUNT : 1;
    if (!given->flipbook && (given->loop || given->premultiply || given->flip_motion))
        fputs("warning: --loop, --premultiply and --flip-motion do nothing without --flipbook.\n", stderr);
    if (given->seconds && given->frames) return hg_fail(HG_ERROR_INVALID, "give --seconds or --frames, not both");
    if (given->resume && !given->checkpoint)
        return hg_fail(HG_ERROR_INVALID, "--resume needs --checkpoint DIR, the folder to resume from");
    double seconds = given->seconds
                         ? given->seconds
                         : ((const hg_about_settings *)hg_world_section(world, &hg_about_type)->params)->seconds;
    settings->frames = (uint32_t)HG_CLAMP(given->frames ? given->frames : round(seconds * given->fps), 1, 1e9);
    if (!given->seconds && !given->frames) settings->frames += hg_flipbook_frames(settings);
    return HG_OK;
}

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool is_input(const char *path, const hg_world *world, const char *scene) {
    if (!hg_file_exists(path)) return false;
    char resolved[HG_PATH_SIZE];
    const char *sky = "";
    hg_object_id render;
    if (hg_object_find(world, "render", &render) == HG_OK) hg_object_get_text(world, render, "environment", &sky);
    hg_path_resolve(scene, sky, resolved);
    bool found = is_same_file(path, scene) || is_same_file(path, resolved);
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count && !found; slot++) {
        const hg_object *object = world->slots.items[slot];
        const char *mesh = object && object->common.shape ? hg_shape_def_of(object->common.shape)->source : NULL;
        if (mesh) hg_path_resolve(scene, mesh, resolved);
        found = mesh && is_same_file(path, resolved);
    }
    return found;
}

hg_status exports_spare_inputs(const hg_output *output, const hg_world *world, const char *scene) {
    char path[HG_PATH_SIZE];
    hg_path_vary(output->path, "", output->kind == &hg_flipbook_output ? "json" : NULL, path);
    if (!is_input(path, world, scene)) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "writing %s would replace %s, which this run reads: give it another name",
                   output->path, path);
}

uint32_t exports_found_in(const hg_frame *frame) {
    uint32_t found = frame->volume.table ? HG_NEED_VOLUME : 0;
    for (size_t i = 0; i < frame->particles.count; i++)
        found |= frame->particles.items[i].count ? HG_NEED_PARTICLES : 0;
    for (size_t i = 0; i < frame->meshes.count; i++)
        found |= frame->meshes.items[i].vertices.count ? HG_NEED_SURFACES : 0;
    return found;
}

void exports_warn_if_empty(const hg_output *output, uint32_t found) {
    static const struct {
        uint32_t need;
        const char *advice;
    } contents[] = {
        {HG_NEED_VOLUME, "a .vdb holds fire and smoke, which need a burner"},
        {HG_NEED_PARTICLES, "a .ply holds particles; use --surfaces for cloth and jelly, and .glb for bodies"},
        {HG_NEED_SURFACES, "it holds surfaces that change shape; use .ply for sand and snow, and .glb for bodies"}};
    for (size_t i = 0; i < HG_COUNT(contents); i++)
        if (output->kind->needs & contents[i].need & ~found)
            fprintf(stderr, "warning: %s is empty: %s.\n", output->path, contents[i].advice);
}
