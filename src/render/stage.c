/* The built-in surroundings, and how one is chosen for a scene. Each is painted into a map, and its light is measured
 * from that exactly as a user's would be. */
#include "render/renderer.h"

#include "core/half.h"

#include <string.h>

/* A glowing rectangle in the sky: a soft box, a window or the sun. */
typedef struct panel {
    hg_vec3 direction, radiance;
    hg_vec2 size; /* Half of it, in radians. */
    float softness;
    bool panes;
} panel;

typedef struct preset {
    hg_vec3 zenith, horizon, ground;
    float height;        /* The sine of the elevation at which the horizon's colour has mostly gone. */
    hg_vec3 halo, cloud; /* Around the first panel; and of clouds, or zero for none. */
    panel panels[4];
    hg_floor_kind floor;
    float sparkle;
    hg_vec3 floor_shade; /* Multiplies the colour of a floor that is not wood or sand. */
    hg_vec3 stain;       /* The share of its colour that a wooden floor loses. */
    float floor_reach;   /* In the scene's radii. */
    float varnish;
    uint32_t bulbs; /* Strings of small lights round the horizon, far out of focus. */
} preset;

static const preset presets[] = {
    [HG_STAGE_DARK] = {.zenith = {0.03f, 0.04f, 0.065f},
                       .horizon = {0.012f, 0.015f, 0.024f},
                       .ground = {0.008f, 0.009f, 0.012f},
                       .height = 1.2f,
                       .panels = {{{-0.7f, 0.66f, 0.15f}, {7.0f, 8.6f, 12.0f}, {0.13f, 0.13f}, 0.3f},
                                  {{0.6f, 0.6f, -0.55f}, {0.5f, 0.65f, 1.0f}, {0.3f, 0.12f}, 0.5f}},
                       .floor = HG_FLOOR_CONCRETE,
                       .sparkle = 1,
                       .floor_shade = {0.85f, 0.85f, 0.85f},
                       .floor_reach = 8},
    [HG_STAGE_STUDIO] = {.zenith = {0.25f, 0.3f, 0.39f},
                         .horizon = {0.045f, 0.06f, 0.09f},
                         .ground = {0.13f, 0.135f, 0.15f},
                         .height = 0.9f,
                         .panels = {{{-0.64f, 0.68f, 0.34f}, {62, 55, 46}, {0.14f, 0.11f}, 0.15f},
                                    {{0.4f, 0.58f, -0.72f}, {3.2f, 3.6f, 4.2f}, {0.42f, 0.13f}, 0.35f},
                                    {{-0.62f, 0.5f, -0.66f}, {3.4f, 3.6f, 3.9f}, {0.3f, 0.1f}, 0.35f},
                                    {{0.8f, 0.42f, 0.5f}, {0.9f, 1.0f, 1.2f}, {0.35f, 0.3f}, 0.6f}},
                         .floor = HG_FLOOR_TILES,
                         .sparkle = 2.2f,
                         .floor_shade = {0.8f, 0.8f, 0.8f},
                         .floor_reach = 8},
    [HG_STAGE_SKY] = {.zenith = {0.06f, 0.17f, 0.42f},
                      .horizon = {0.34f, 0.47f, 0.6f},
                      .ground = {0.2f, 0.2f, 0.2f},
                      .height = 0.2f,
                      .halo = {0.5f, 0.4f, 0.27f},
                      .cloud = {0.95f, 0.92f, 0.88f},
                      .panels = {{{-0.68f, 0.62f, 0.36f}, {1450, 1200, 840}, {0.028f, 0.028f}, 0.5f}},
                      .floor = HG_FLOOR_TILES,
                      .sparkle = 3,
                      .floor_shade = {2.05f, 1.85f, 1.5f},
                      .floor_reach = 60},
    [HG_STAGE_DUSK] = {.zenith = {0.028f, 0.06f, 0.15f},
                       .horizon = {0.05f, 0.07f, 0.12f},
                       .ground = {0.04f, 0.045f, 0.052f},
                       .height = 0.25f,
                       .halo = {0.9f, 0.36f, 0.07f},
                       .cloud = {0.11f, 0.09f, 0.115f},
                       .panels = {{{-0.88f, 0.4f, 0.24f}, {290, 200, 125}, {0.04f, 0.04f}, 0.5f}},
                       .floor = HG_FLOOR_CONCRETE,
                       .sparkle = 3,
                       .floor_shade = {0.8f, 0.8f, 0.8f},
                       .floor_reach = 60},
    [HG_STAGE_TABLE] = {.zenith = {0.17f, 0.18f, 0.2f},
                        .horizon = {0.016f, 0.03f, 0.045f},
                        .ground = {0.2f, 0.1f, 0.04f},
                        .height = 0.6f,
                        .panels = {{{-0.66f, 0.73f, -0.12f}, {37, 36, 34.5f}, {0.2f, 0.17f}, 0.08f, true},
                                   {{0.1f, 0.62f, 0.8f}, {8.0f, 8.4f, 9.2f}, {0.15f, 0.24f}, 0.1f, true},
                                   {{0.05f, 0.4f, -0.9f}, {5.0f, 4.2f, 3.2f}, {0.07f, 0.32f}, 0.4f},
                                   {{-0.6f, 0.3f, 0.75f}, {3.0f, 2.6f, 2.1f}, {0.12f, 0.22f}, 0.4f}},
                        .floor = HG_FLOOR_WOOD,
                        .sparkle = 2,
                        .floor_shade = {1, 1, 1},
                        .stain = {0.27f, 0.38f, 0.5f},
                        .floor_reach = 9,
                        .varnish = 1,
                        .bulbs = 210},
};

static const hg_vec3 floor_colors[] = {[HG_FLOOR_PLAIN] = {0.2f, 0.205f, 0.215f},
                                       [HG_FLOOR_CONCRETE] = {0.2f, 0.19f, 0.18f},
                                       [HG_FLOOR_TILES] = {0.15f, 0.162f, 0.185f},
                                       [HG_FLOOR_WOOD] = {0.39f, 0.225f, 0.1f},
                                       [HG_FLOOR_SAND] = {0.38f, 0.28f, 0.16f}};

static float smooth_step(float from, float to, float x) {
    float t = HG_CLAMP((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static float panel_cover(const panel *shape, hg_vec3 direction) {
    hg_vec3 axis = hg_normalize(shape->direction);
    float facing = hg_dot(direction, axis);
    if (facing < 0.5f) return 0;
    hg_vec3 across = hg_normalize(hg_cross(hg_v3(0, 1, 0), axis));
    float u = fabsf(hg_dot(direction, across)) / (facing * shape->size.x);
    float v = fabsf(hg_dot(direction, hg_cross(axis, across))) / (facing * shape->size.y);
    float cover = smooth_step(1 + shape->softness, 1 - shape->softness, u) *
                  smooth_step(1 + shape->softness, 1 - shape->softness, v);
    return shape->panes ? cover * smooth_step(0.04f, 0.13f, fminf(u, v)) : cover;
}

static float value_noise(float x, float y) {
    float corners[4], left = floorf(x), top = floorf(y);
    for (int i = 0; i < 4; i++) {
        uint32_t seed = (uint32_t)((int)left + (i & 1)) * 7919u + (uint32_t)((int)top + (i >> 1)) * 104729u;
        corners[i] = hg_random(&seed);
    }
    float u = smooth_step(0, 1, x - left), v = smooth_step(0, 1, y - top);
    return hg_mix(hg_mix(corners[0], corners[1], u), hg_mix(corners[2], corners[3], u), v);
}

/* A flat layer, seen in perspective. */
static float cloud_cover(hg_vec3 direction) {
    float x = 1.6f * direction.x / (direction.y + 0.22f), y = 2.2f * direction.z / (direction.y + 0.22f);
    float noise = 0.57f * value_noise(x, y) + 0.28f * value_noise(2.1f * x + y, 2.1f * y - x) +
                  0.15f * value_noise(4.7f * x, 4.7f * y);
    return 0.8f * smooth_step(0.5f, 0.8f, noise) * smooth_step(0.02f, 0.2f, direction.y);
}

static hg_vec3 paint(const preset *stage, hg_vec3 direction) {
    float up = fmaxf(direction.y, 0), near_light = hg_dot(direction, hg_normalize(stage->panels[0].direction));
    hg_vec3 color =
        hg_lerp(stage->zenith, stage->horizon, expf(-up * up / (stage->height * (0.5f * stage->height + 0.5f * up))));
    if (up > 0 && stage->cloud.x > 0) color = hg_lerp(color, stage->cloud, cloud_cover(direction));
    color =
        hg_madd(color, stage->halo, expf(1.7f * (near_light - 1) - (direction.y > 0 ? 9 : 30) * fabsf(direction.y)));
    if (up == 0) return hg_lerp(color, stage->ground, smooth_step(0.15f, 0.95f, -direction.y));
    for (const panel *each = stage->panels; each < stage->panels + HG_COUNT(stage->panels) && each->size.x > 0; each++)
        color = hg_madd(color, each->radiance, panel_cover(each, direction));
    return color;
}

static void paint_bulb(hg_environment *map, uint32_t *seed, float turns) {
    static const hg_vec3 glows[] = {{1, 0.5f, 0.14f}, {1, 0.62f, 0.25f}, {1, 0.36f, 0.1f}, {0.15f, 0.5f, 0.7f}};
    float texels = (float)map->height / (float)HG_PI, nearness = hg_random(seed);
    float radius = hg_mix(0.016f, 0.036f, nearness * nearness) * texels;
    float x = (turns + 0.02f * hg_random(seed)) * (float)map->width;
    float y = 0.5f * (float)map->height - hg_mix(-0.04f, 0.2f, hg_random(seed)) * texels;
    hg_vec3 glow =
        hg_scale(glows[hg_scramble(*seed) % HG_COUNT(glows)], 0.03f * exp2f(5.5f * hg_random(seed) - 1.5f * nearness));
    for (int row = (int)(y - radius) - 1; row <= (int)(y + radius) + 1; row++)
        for (int column = (int)(x - radius) - 1; column <= (int)(x + radius) + 1; column++) {
            float cover = smooth_step(radius + 0.7f, radius - 0.7f, hypotf((float)column - x, (float)row - y));
            hg_vec4 *texel = &map->texels[(uint32_t)row * map->width + ((uint32_t)column & (map->width - 1))];
            *texel = hg_v4(hg_madd(hg_xyz(*texel), glow, cover), 0);
        }
}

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
    HG_TRY(hg_environment_create(&map, presets[kind].bulbs ? 1024 : 512));
    for (uint32_t y = 0; y < map.height; y++)
        for (uint32_t x = 0; x < map.width; x++)
            map.texels[y * map.width + x] = hg_v4(paint(&presets[kind], hg_environment_direction(&map, x, y)), 0);
    for (uint32_t i = 0, seed = 7; i < presets[kind].bulbs; i++)
        paint_bulb(&map, &seed, (float)i / (float)presets[kind].bulbs);
    HG_TRY(load_environment(renderer, map));
    renderer->lit_stage = kind;
    return HG_OK;
}

static hg_stage_kind choose_stage(const hg_views *views, float radius) {
    if (views->render->stage != HG_STAGE_AUTO) return (hg_stage_kind)views->render->stage;
    bool matter = views->meshes.count > 0, jelly = false;
    for (size_t i = 0; i < views->particles.count; i++)
        matter |= (views->particles.items[i].kinds & ~(1u << WGSL_PARTICLE_SPARK)) != 0;
    for (size_t i = 0; i < views->instances.count; i++) {
        const hg_object *object = views->instances.items[i].object;
        matter |= object && object->type->flags & HG_TYPE_GRIPPABLE;
    }
    for (size_t i = 0; i < views->meshes.count; i++)
        jelly |= views->meshes.items[i].object && !strcmp(views->meshes.items[i].object->type->name, "jelly");
    if (views->volume.table) return matter ? HG_STAGE_DUSK : HG_STAGE_DARK;
    return jelly && radius < 0.6f ? HG_STAGE_TABLE : radius > 8 ? HG_STAGE_SKY : HG_STAGE_STUDIO;
}

/* The nearest of 1, 2 and 5 times a power of ten, so that tiles serve as a ruler. */
static float round_length(float length) {
    float decade = powf(10, floorf(log10f(length))), lead = length / decade;
    return decade * (lead < 1.5f ? 1.f : lead < 3.3f ? 2.f : lead < 7.5f ? 5.f : 10.f);
}

static void set_floor(hg_renderer *renderer, const preset *preset_stage) {
    const hg_render_settings *settings = renderer->views->render;
    wgsl_stage *stage = &renderer->stage;
    bool automatic = settings->floor == HG_FLOOR_AUTO;
    hg_floor_kind kind = automatic ? preset_stage->floor : (hg_floor_kind)settings->floor;
    if (automatic ? renderer->views->world->floor : kind != HG_FLOOR_NONE) stage->flags |= WGSL_HAS_FLOOR;
    stage->floor_kind = kind;
    stage->floor_color = hg_mul(floor_colors[kind], settings->floor_tint);
    if (kind == HG_FLOOR_WOOD)
        stage->floor_color = hg_mul(stage->floor_color, hg_sub(hg_splat(1), preset_stage->stain));
    if (kind != HG_FLOOR_WOOD && kind != HG_FLOOR_SAND)
        stage->floor_color = hg_mul(stage->floor_color, preset_stage->floor_shade);
    stage->floor_color = hg_min3(stage->floor_color, hg_splat(0.9f));
    stage->floor_unit = round_length(stage->radius * (kind == HG_FLOOR_TILES ? 0.25f : 0.7f));
    if (kind == HG_FLOOR_WOOD) stage->floor_unit = HG_CLAMP(0.16f, 0.2f * stage->floor_unit, 2 * stage->floor_unit);
    stage->varnish = preset_stage->varnish;
    stage->floor_reach = preset_stage->floor_reach * stage->radius;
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
                          .sparkle = renderer->own_environment ? 1 : presets[kind].sparkle,
                          .levels = (float)light->levels - 1};
    if (renderer->tier >= HG_QUALITY_HIGH) stage->flags |= WGSL_HAS_REFLECTIONS;
    memcpy(stage->harmonics, light->harmonics, sizeof stage->harmonics);
    set_floor(renderer, &presets[kind]);
    return HG_OK;
}
