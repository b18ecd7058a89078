#include "render/environment.h"

#include "core/memory.h"
#include "render/color.h"

#include <string.h>

/* Bright texels this near the strongest patch belong to the same light, which rejoins a window's panes. */
#define LIGHT_CONE 0.65f

hg_status hg_environment_create(hg_environment *map, uint32_t width) {
    *map = (hg_environment){width, width / 2, hg_alloc((size_t)width * (width / 2), sizeof(hg_vec4))};
    return map->texels ? HG_OK : hg_fail_memory();
}

static float polar_angle(const hg_environment *map, uint32_t y) {
    return ((float)y + 0.5f) / (float)map->height * (float)HG_PI;
}

hg_vec3 hg_environment_direction(const hg_environment *map, uint32_t x, uint32_t y) {
    float polar = polar_angle(map, y), azimuth = (((float)x + 0.5f) / (float)map->width - 0.5f) * 2 * (float)HG_PI;
    return hg_v3(sinf(polar) * sinf(azimuth), cosf(polar), -sinf(polar) * cosf(azimuth));
}

static float solid_angle(const hg_environment *map, uint32_t y) {
    float side = (float)HG_PI / (float)map->height;
    return side * side * sinf(polar_angle(map, y));
}

static hg_vec3 direction_of(const hg_environment *map, uint32_t texel) {
    return hg_environment_direction(map, texel % map->width, texel / map->width);
}

static float brightness_of(const hg_environment *map, uint32_t texel) {
    return hg_luminance(hg_xyz(map->texels[texel]));
}

static float sane(float value) { return isfinite(value) ? HG_CLAMP(value, 0, 1e9f) : 0; }

void hg_environment_resample(hg_environment *map, const float *pixels, uint32_t width, uint32_t height,
                             uint32_t channels) {
    for (uint64_t y = 0; y < map->height; y++)
        for (uint64_t x = 0; x < map->width; x++) {
            uint64_t left = x * width / map->width, right = HG_MAX((x + 1) * width / map->width, left + 1);
            uint64_t top = y * height / map->height, bottom = HG_MAX((y + 1) * height / map->height, top + 1);
            hg_vec3 sum = {0};
            for (uint64_t row = top; row < bottom; row++)
                for (uint64_t column = left; column < right; column++) {
                    const float *pixel = pixels + (row * width + column) * channels;
                    sum = hg_add(sum, hg_v3(sane(pixel[0]), sane(pixel[1]), sane(pixel[2])));
                }
            map->texels[y * map->width + x] = hg_v4(hg_scale(sum, 1 / (float)((right - left) * (bottom - top))), 0);
        }
}

/* The median brightness of the upper half. What counts as bright is thrice that, and a fortieth of the peak. */
static float survey_sky(const hg_environment *map, float *threshold) {
    enum { BINS = 512, BINS_A_STOP = 8 };
    uint32_t bins[BINS] = {0}, count = map->width * map->height / 2;
    float peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        float brightness = brightness_of(map, i), bin = log2f(brightness + 1e-9f) * BINS_A_STOP + BINS * 0.5f;
        peak = fmaxf(peak, brightness);
        bins[(int)HG_CLAMP(bin, 0, BINS - 1)]++;
    }
    uint32_t median = 0;
    for (uint32_t below = bins[0]; below < count / 2; below += bins[median]) median++;
    float sky = exp2f(((float)median + 0.5f - BINS * 0.5f) / BINS_A_STOP);
    *threshold = fmaxf(3 * sky, 0.025f * peak);
    return sky;
}

/* Floods one patch of bright texels, marking them in w, and returns its vector irradiance. */
static hg_vec3 flood(hg_environment *map, uint32_t first, float threshold, uint32_t *stack) {
    uint32_t width = map->width, count = width * map->height / 2, depth = 0;
    hg_vec3 flux = {0};
    stack[depth++] = first;
    map->texels[first].w = 1;
    while (depth) {
        uint32_t texel = stack[--depth], x = texel % width, row = texel - x;
        flux = hg_madd(flux, direction_of(map, texel), brightness_of(map, texel) * solid_angle(map, texel / width));
        const uint32_t around[] = {row + (x + 1) % width, row + (x + width - 1) % width, texel - width, texel + width};
        for (int i = 0; i < 4; i++)
            if (around[i] < count && map->texels[around[i]].w == 0 && brightness_of(map, around[i]) > threshold) {
                map->texels[around[i]].w = 1;
                stack[depth++] = around[i];
            }
    }
    return flux;
}

static hg_status find_strongest(hg_environment *map, float threshold, hg_vec3 *axis) {
    uint32_t count = map->width * map->height / 2, *stack = hg_alloc(count, sizeof *stack);
    if (!stack) return hg_fail_memory();
    hg_vec3 strongest = {0};
    for (uint32_t i = 0; i < count; i++)
        if (map->texels[i].w == 0 && brightness_of(map, i) > threshold) {
            hg_vec3 flux = flood(map, i, threshold, stack);
            if (hg_length(flux) > hg_length(strongest)) strongest = flux;
        }
    hg_free(stack);
    *axis = hg_normalize(strongest);
    return HG_OK;
}

/* Takes the marked texels near the axis out of the colours, leaving only the brightness of the sky. */
static void extract_light(hg_environment *map, float sky, hg_vec3 axis, hg_environment_light *light) {
    uint32_t count = map->width * map->height / 2;
    hg_vec3 vector = {0}, color = {0};
    float peak = 0;
    for (uint32_t i = 0; i < count; i++) {
        hg_vec4 *texel = &map->texels[i];
        if (texel->w == 0) continue;
        hg_vec3 direction = direction_of(map, i), radiance = hg_xyz(*texel);
        float brightness = hg_luminance(radiance), area = solid_angle(map, i / map->width);
        float share = hg_dot(direction, axis) > cosf(LIGHT_CONE) ? 1 - sky / brightness : 0;
        *texel = hg_v4(hg_scale(radiance, 1 - share), brightness * share);
        vector = hg_madd(vector, direction, texel->w * area);
        color = hg_madd(color, radiance, share * area);
        peak = fmaxf(peak, texel->w);
    }
    float flux = hg_luminance(color);
    if (!(flux > 0)) return;
    /* A disc of angular radius θ has a mean direction of length (1 + cos θ)/2. */
    float mean = hg_length(vector) / flux, unit = fmaxf(peak / 3e4f, 1);
    light->direction = hg_normalize(vector);
    light->irradiance = hg_scale(color, mean);
    light->map_color = hg_scale(color, unit / flux);
    light->spread = HG_CLAMP(tanf(acosf(HG_CLAMP(2 * mean - 1, 0.5f, 1))), 0.005f, 0.4f);
    for (uint32_t i = 0; i < count; i++) map->texels[i].w /= unit;
}

/* Each weight is the square of a harmonic's constant times the clamped cosine's coefficient, over π. */
static void project_harmonics(const hg_environment *map, hg_vec4 harmonics[9]) {
    static const float weights[9] = {0.0795775f, 0.1591549f, 0.1591549f, 0.1591549f, 0.2984155f,
                                     0.2984155f, 0.0248680f, 0.2984155f, 0.0746039f};
    hg_vec3 sums[9] = {{0}};
    for (uint32_t y = 0; y < map->height; y++) {
        hg_vec3 row[9] = {{0}};
        for (uint32_t x = 0; x < map->width; x++) {
            hg_vec3 d = hg_environment_direction(map, x, y);
            const float basis[9] = {
                1, d.y, d.z, d.x, d.x * d.y, d.y * d.z, 3 * d.z * d.z - 1, d.x * d.z, d.x * d.x - d.y * d.y};
            for (int i = 0; i < 9; i++) row[i] = hg_madd(row[i], hg_xyz(map->texels[y * map->width + x]), basis[i]);
        }
        for (int i = 0; i < 9; i++) sums[i] = hg_madd(sums[i], row[i], weights[i] * solid_angle(map, y));
    }
    for (int i = 0; i < 9; i++) harmonics[i] = hg_v4(sums[i], 0);
}

hg_status hg_environment_measure(hg_environment *map, hg_environment_light *light) {
    *light = (hg_environment_light){.direction = {0, 1, 0}, .spread = 0.1f, .levels = 1};
    float threshold, sky = survey_sky(map, &threshold);
    hg_vec3 axis;
    HG_TRY(find_strongest(map, threshold, &axis));
    extract_light(map, sky, axis, light);
    project_harmonics(map, light->harmonics);
    while (map->width >> light->levels >= 16) light->levels++;
    return HG_OK;
}

static hg_vec4 add_scaled(hg_vec4 a, hg_vec4 b, float s) {
    return hg_v4(hg_madd(hg_xyz(a), hg_xyz(b), s), a.w + b.w * s);
}

/* Texels narrow towards the poles, so the blur takes in more of them there. */
static hg_vec4 blur_along_row(const hg_environment *map, const hg_vec4 *row, uint32_t x, float sigma) {
    int reach = (int)fminf(ceilf(2.5f * sigma), (float)map->width / 2 - 1);
    hg_vec4 sum = {0};
    float total = 0;
    for (int i = -reach; i <= reach; i++) {
        float weight = expf(-0.5f * (float)(i * i) / (sigma * sigma));
        sum = add_scaled(sum, row[(x + (uint32_t)i) & (map->width - 1)], weight);
        total += weight;
    }
    return add_scaled((hg_vec4){0}, sum, 1 / total);
}

hg_status hg_environment_reduce(hg_environment *map) {
    static const float down[6] = {1 / 64.f, 5 / 64.f, 10 / 64.f, 10 / 64.f, 5 / 64.f, 1 / 64.f};
    hg_environment half;
    HG_TRY(hg_environment_create(&half, map->width / 2));
    for (uint32_t y = 0; y < half.height; y++)
        for (int i = 0; i < 6; i++) {
            int source = HG_CLAMP(2 * (int)y + i - 2, 0, (int)map->height - 1);
            const hg_vec4 *row = map->texels + (size_t)source * map->width;
            for (size_t x = 0; x < half.width; x++) {
                hg_vec4 *texel = &half.texels[(size_t)y * half.width + x];
                *texel = add_scaled(add_scaled(*texel, row[2 * x], down[i]), row[2 * x + 1], down[i]);
            }
        }
    map->width = half.width;
    map->height = half.height;
    for (uint32_t y = 0; y < half.height; y++) {
        float sigma = 0.55f / sinf(polar_angle(map, y));
        for (uint32_t x = 0; x < half.width; x++)
            map->texels[y * half.width + x] = blur_along_row(map, half.texels + (size_t)y * half.width, x, sigma);
    }
    hg_free(half.texels);
    return HG_OK;
}
