/* Generated from regions.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_REGIONS_GEN_H
#define HG_LIQUID_REGIONS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "liquid/state.gen.h"

#include <assert.h>

#define WGSL_LIQUID_REGIONS (64u)

typedef struct wgsl_liquid_region {
    hg_vec3 position;
    uint32_t material;
    hg_vec4 rotation;
    hg_vec3 velocity;
    uint32_t padding_44[1];
    hg_vec3 spin;
    uint32_t padding_60[1];
    wgsl_shape shape;
} wgsl_liquid_region;
static_assert(offsetof(wgsl_liquid_region, position) == 0, "layout");
static_assert(offsetof(wgsl_liquid_region, material) == 12, "layout");
static_assert(offsetof(wgsl_liquid_region, rotation) == 16, "layout");
static_assert(offsetof(wgsl_liquid_region, velocity) == 32, "layout");
static_assert(offsetof(wgsl_liquid_region, spin) == 48, "layout");
static_assert(offsetof(wgsl_liquid_region, shape) == 64, "layout");
static_assert(sizeof(wgsl_liquid_region) == 128, "layout");

typedef struct wgsl_liquid_regions {
    uint32_t count;
    uint32_t padding_4[3];
    wgsl_liquid_region list[64];
} wgsl_liquid_regions;
static_assert(offsetof(wgsl_liquid_regions, count) == 0, "layout");
static_assert(offsetof(wgsl_liquid_regions, list) == 16, "layout");
static_assert(sizeof(wgsl_liquid_regions) == 8208, "layout");

#endif
