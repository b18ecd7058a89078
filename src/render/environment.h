/* Turns a picture of the surroundings into light: one main light that casts shadows, and the rest. */
#ifndef HG_RENDER_ENVIRONMENT_H
#define HG_RENDER_ENVIRONMENT_H

#include "core/error.h"
#include "core/math.h"

/* Equirectangular and twice as wide as high, with -z in the middle. The width is a power of two. */
typedef struct hg_environment {
    uint32_t width, height;
    hg_vec4 *texels; /* Radiance; and, once measured, the main light's share. */
} hg_environment;

typedef struct hg_environment_light {
    hg_vec3 direction;    /* Towards the main light. */
    hg_vec3 irradiance;   /* From it, on a surface that faces it. Zero when the map has no such light. */
    hg_vec3 map_color;    /* Its radiance for each unit of the texels' w. */
    float spread;         /* The tangent of its angular radius. */
    hg_vec4 harmonics[9]; /* Of the irradiance from all the rest, over π, in the order that light.wgsl sums them. */
    uint32_t levels;
} hg_environment_light;

/* Black. Release it with hg_free(map.texels). */
hg_status hg_environment_create(hg_environment *map, uint32_t width);
hg_vec3 hg_environment_direction(const hg_environment *map, uint32_t x, uint32_t y);
/* Fills the map from a host's pixels, of any size. Those that are negative or not finite count as black. */
void hg_environment_resample(hg_environment *map, const float *pixels, uint32_t width, uint32_t height,
                             uint32_t channels);
/* Finds the main light, and moves it from the texels' colour into their w. */
hg_status hg_environment_measure(hg_environment *map, hg_environment_light *light);
/* Halves the map in place, and blurs it by about one of the new texels in every direction on the sphere. */
hg_status hg_environment_reduce(hg_environment *map);

#endif
