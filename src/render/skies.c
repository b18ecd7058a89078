#include "render/skies.h"

const hg_sky hg_skies[] = {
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

static float panel_cover(const hg_sky_panel *shape, hg_vec3 direction) {
    hg_vec3 axis = hg_normalize(shape->direction);
    float facing = hg_dot(direction, axis);
    if (facing < 0.5f) return 0;
    hg_vec3 across = hg_normalize(hg_cross(hg_v3(0, 1, 0), axis));
    float u = fabsf(hg_dot(direction, across)) / (facing * shape->size.x);
    float v = fabsf(hg_dot(direction, hg_cross(axis, across))) / (facing * shape->size.y);
    float cover = hg_smooth_step(1 + shape->softness, 1 - shape->softness, u) *
                  hg_smooth_step(1 + shape->softness, 1 - shape->softness, v);
    return shape->panes ? cover * hg_smooth_step(0.04f, 0.13f, fminf(u, v)) : cover;
}

static float value_noise(float x, float y) {
    float corners[4], left = floorf(x), top = floorf(y);
    for (int i = 0; i < 4; i++) {
        uint32_t seed = (uint32_t)((int)left + (i & 1)) * 7919u + (uint32_t)((int)top + (i >> 1)) * 104729u;
        corners[i] = hg_random(&seed);
    }
    float u = hg_smooth_step(0, 1, x - left), v = hg_smooth_step(0, 1, y - top);
    return hg_mix(hg_mix(corners[0], corners[1], u), hg_mix(corners[2], corners[3], u), v);
}

/* A flat layer, seen in perspective. */
static float cloud_cover(hg_vec3 direction) {
    float x = 1.6f * direction.x / (direction.y + 0.22f), y = 2.2f * direction.z / (direction.y + 0.22f);
    float noise = 0.57f * value_noise(x, y) + 0.28f * value_noise(2.1f * x + y, 2.1f * y - x) +
                  0.15f * value_noise(4.7f * x, 4.7f * y);
    return 0.8f * hg_smooth_step(0.5f, 0.8f, noise) * hg_smooth_step(0.02f, 0.2f, direction.y);
}

static hg_vec3 paint(const hg_sky *sky, hg_vec3 direction) {
    float up = fmaxf(direction.y, 0), near_light = hg_dot(direction, hg_normalize(sky->panels[0].direction));
    hg_vec3 color =
        hg_lerp(sky->zenith, sky->horizon, expf(-up * up / (sky->height * (0.5f * sky->height + 0.5f * up))));
    if (up > 0 && sky->cloud.x > 0) color = hg_lerp(color, sky->cloud, cloud_cover(direction));
    color = hg_madd(color, sky->halo, expf(1.7f * (near_light - 1) - (direction.y > 0 ? 9 : 30) * fabsf(direction.y)));
    if (up == 0) return hg_lerp(color, sky->ground, hg_smooth_step(0.15f, 0.95f, -direction.y));
    for (const hg_sky_panel *each = sky->panels; each < sky->panels + HG_COUNT(sky->panels) && each->size.x > 0; each++)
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
            float cover = hg_smooth_step(radius + 0.7f, radius - 0.7f, hypotf((float)column - x, (float)row - y));
            hg_vec4 *texel = &map->texels[(uint32_t)row * map->width + ((uint32_t)column & (map->width - 1))];
            *texel = hg_v4(hg_madd(hg_xyz(*texel), glow, cover), 0);
        }
}

hg_status hg_sky_paint(hg_stage_kind kind, hg_environment *map) {
    const hg_sky *sky = &hg_skies[kind];
    HG_TRY(hg_environment_create(map, sky->bulbs ? 1024 : 512));
    for (uint32_t y = 0; y < map->height; y++)
        for (uint32_t x = 0; x < map->width; x++)
            map->texels[y * map->width + x] = hg_v4(paint(sky, hg_environment_direction(map, x, y)), 0);
    for (uint32_t i = 0, seed = 7; i < sky->bulbs; i++) paint_bulb(map, &seed, (float)i / (float)sky->bulbs);
    return HG_OK;
}
