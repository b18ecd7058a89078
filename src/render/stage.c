/* Chooses and loads the surroundings of a scene, and its floor. */
#include "render/renderer.h"

#include "core/half.h"
#include "render/skies.h"

#include <string.h>

static const hg_vec3 floor_colors[] = {[HG_FLOOR_PLAIN] = {0.2f, 0.205f, 0.215f},
                                       [HG_FLOOR_CONCRETE] = {0.2f, 0.19f, 0.18f},
                                       [HG_FLOOR_TILES] = {0.15f, 0.162f, 0.185f},
                                       [HG_FLOOR_WOOD] = {0.39f, 0.225f, 0.1f},
                                       [HG_FLOOR_SAND] = {0.38f, 0.28f, 0.16f}};

/* Takes over the map. */
static hg_status load_environment(hg_renderer *renderer, hg_environment map) {
    hg_environment_light light;
    uint16_t *halves = hg_alloc((size_t)map.width * map.height, 4 * sizeof *halves);
    hg_status status = halves ? hg_environment_measure(&map, &light) : hg_fail_memory();
    if (status == HG_OK) {
        hg_texture *texture =
            hg_render_texture(renderer, "environment_map",
                              (hg_texture_desc){HG_FORMAT_RGBA16F, map.width, map.height, .mips = light.levels});
        for (uint32_t level = 0; level < light.levels && status == HG_OK; level++) {
            const float *values = &map.texels[0].x;
            for (size_t i = 0; i < (size_t)4 * map.width * map.height; i++)
                halves[i] = hg_to_half(fminf(values[i], 6e4f));
            hg_texture_write(texture, level, halves);
            status = hg_environment_reduce(&map);
        }
        renderer->light = light;
        renderer->environments++;
    }
    hg_free(halves);
    hg_free(map.texels);
    return status == HG_OK ? hg_gpu_status(renderer->device) : status;
}

hg_status hg_renderer_set_environment(hg_renderer *renderer, const float *pixels, uint32_t width, uint32_t height,
                                      uint32_t channels) {
    if (!renderer) return hg_fail_null("hg_renderer_set_environment");
    if (!pixels) {
        renderer->own_environment = false;
        return HG_OK;
    }
    if (!width || !height || channels < 3 || channels > 4)
        return hg_fail(HG_ERROR_INVALID,
                       "an environment of %u x %u pixels and %u channels cannot be used: give it "
                       "at least one pixel, of 3 or 4 channels",
                       width, height, channels);
    uint32_t side = 64;
    while (side < 2048 && 2 * side <= width) side *= 2;
    hg_environment map;
    HG_TRY(hg_environment_create(&map, side));
    hg_environment_resample(&map, pixels, width, height, channels);
    renderer->lit_stage = HG_STAGE_AUTO;
    hg_status status = load_environment(renderer, map);
    renderer->own_environment = status == HG_OK;
    return status;
}

static hg_status load_stage(hg_renderer *renderer, hg_stage_kind kind) {
    if (renderer->own_environment || renderer->lit_stage == kind) return HG_OK;
    hg_environment map;
    HG_TRY(hg_sky_paint(kind, &map));
    HG_TRY(load_environment(renderer, map));
    renderer->lit_stage = kind;
    return HG_OK;
}

static hg_stage_kind choose_stage(const hg_views *views, float radius) {
    if (views->render->stage != HG_STAGE_AUTO) return (hg_stage_kind)views->render->stage;
    bool matter = views->meshes.count > 0, toy = false;
    for (size_t i = 0; i < views->particles.count; i++)
        matter |= (views->particles.items[i].kinds & ~(1u << WGSL_PARTICLE_SPARK)) != 0;
    for (size_t i = 0; i < views->instances.count; i++) {
        const hg_object *object = views->instances.items[i].object;
        matter |= object && object->type->flags & HG_TYPE_GRIPPABLE;
    }
    for (size_t i = 0; i < views->meshes.count; i++) toy |= (views->meshes.items[i].flags & HG_MESH_TOY) != 0;
    if (views->volume.table) return matter ? HG_STAGE_DUSK : HG_STAGE_DARK;
    return toy && radius < 0.6f ? HG_STAGE_TABLE : radius > 8 ? HG_STAGE_SKY : HG_STAGE_STUDIO;
}

/* The nearest of 1, 2 and 5 times a power of ten, so that tiles serve as a ruler. */
static float round_length(float length) {
    float decade = powf(10, floorf(log10f(length))), lead = length / decade;
    return decade * (lead < 1.5f ? 1.f : lead < 3.3f ? 2.f : lead < 7.5f ? 5.f : 10.f);
}

static void set_floor(hg_renderer *renderer, const hg_sky *sky) {
    const hg_render_settings *settings = renderer->views->render;
    wgsl_stage *stage = &renderer->stage;
    bool automatic = settings->floor == HG_FLOOR_AUTO;
    hg_floor_kind kind = automatic ? sky->floor : (hg_floor_kind)settings->floor;
    if (automatic ? renderer->views->world->floor : kind != HG_FLOOR_NONE) stage->flags |= WGSL_HAS_FLOOR;
    stage->floor_kind = kind;
    stage->floor_color = hg_mul(floor_colors[kind], settings->floor_tint);
    if (kind == HG_FLOOR_WOOD) stage->floor_color = hg_mul(stage->floor_color, hg_sub(hg_splat(1), sky->stain));
    if (kind != HG_FLOOR_WOOD && kind != HG_FLOOR_SAND)
        stage->floor_color = hg_mul(stage->floor_color, sky->floor_shade);
    stage->floor_color = hg_min3(stage->floor_color, hg_splat(0.9f));
    stage->floor_unit = round_length(stage->radius * (kind == HG_FLOOR_TILES ? 0.25f : 0.7f));
    if (kind == HG_FLOOR_WOOD) stage->floor_unit = HG_CLAMP(0.16f, 0.2f * stage->floor_unit, 2 * stage->floor_unit);
    stage->varnish = sky->varnish;
    stage->floor_reach = sky->floor_reach * stage->radius;
}

hg_status hg_render_set_stage(hg_renderer *renderer) {
    const hg_render_settings *settings = renderer->views->render;
    hg_bounds bounds = hg_render_setting(renderer->views), action = hg_render_action(renderer->views);
    float radius = 0.5f * hg_length(hg_bounds_size(bounds));
    hg_stage_kind kind = choose_stage(renderer->views, radius);
    HG_TRY(load_stage(renderer, kind));

    const hg_environment_light *light = &renderer->light;
    float angle = settings->light_angle * HG_RADIANS;
    bool clear = settings->transparent || renderer->frame.flags & HG_FRAME_TRANSPARENT;
    wgsl_stage *stage = &renderer->stage;
    *stage = (wgsl_stage){.light_direction = hg_rotate(hg_quat_exp(hg_v3(0, angle, 0)), light->direction),
                          .light_spread = light->spread,
                          .light_color = hg_scale(light->irradiance, settings->light),
                          .ambient = settings->ambient,
                          .light_map_color = hg_scale(light->map_color, settings->light),
                          .firelight = settings->firelight,
                          .centre = hg_min3(hg_max3(hg_bounds_centre(bounds), action.min), action.max),
                          .radius = radius,
                          .turn = {cosf(angle), sinf(angle)},
                          .flags = (clear ? WGSL_CLEAR_BACKGROUND : 0) | (settings->occlusion ? WGSL_HAS_OCCLUSION : 0),
                          .tier = renderer->tier,
                          .sparkle = renderer->own_environment ? 1 : hg_skies[kind].sparkle,
                          .levels = (float)light->levels - 1};
    if (renderer->tier >= HG_QUALITY_HIGH) stage->flags |= WGSL_HAS_REFLECTIONS;
    memcpy(stage->harmonics, light->harmonics, sizeof stage->harmonics);
    set_floor(renderer, &hg_skies[kind]);
    return HG_OK;
}
