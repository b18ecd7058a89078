/* Generated from turbulence.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_TURBULENCE_GEN_H
#define HG_FIRE_TURBULENCE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "fire/blur.gen.h"

#include <assert.h>

#define WGSL_FIRE_NOISE_SIDE (32u)

typedef struct wgsl_fire_stirring {
    hg_vec4 gains;
    hg_vec3 axis;
    float guide;
    float swirl;
    float rise;
    float inflow;
    float guide_radius;
    float flame;
    uint32_t padding_52[3];
} wgsl_fire_stirring;
static_assert(offsetof(wgsl_fire_stirring, gains) == 0, "layout");
static_assert(offsetof(wgsl_fire_stirring, axis) == 16, "layout");
static_assert(offsetof(wgsl_fire_stirring, guide) == 28, "layout");
static_assert(offsetof(wgsl_fire_stirring, swirl) == 32, "layout");
static_assert(offsetof(wgsl_fire_stirring, rise) == 36, "layout");
static_assert(offsetof(wgsl_fire_stirring, inflow) == 40, "layout");
static_assert(offsetof(wgsl_fire_stirring, guide_radius) == 44, "layout");
static_assert(offsetof(wgsl_fire_stirring, flame) == 48, "layout");
static_assert(sizeof(wgsl_fire_stirring) == 64, "layout");

#endif
