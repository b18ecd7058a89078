/* Generated from media.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_MEDIA_GEN_H
#define HG_LIQUID_MEDIA_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "exchange/media.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"
#include "liquid/bodies.gen.h"
#include "liquid/octree.gen.h"

#include <assert.h>

typedef struct wgsl_liquid_medium_cell {
    hg_vec3 velocity;
    float density;
    float fill;
    float water;
    float pressure;
    uint32_t padding_28[1];
} wgsl_liquid_medium_cell;
static_assert(offsetof(wgsl_liquid_medium_cell, velocity) == 0, "layout");
static_assert(offsetof(wgsl_liquid_medium_cell, density) == 12, "layout");
static_assert(offsetof(wgsl_liquid_medium_cell, fill) == 16, "layout");
static_assert(offsetof(wgsl_liquid_medium_cell, water) == 20, "layout");
static_assert(offsetof(wgsl_liquid_medium_cell, pressure) == 24, "layout");
static_assert(sizeof(wgsl_liquid_medium_cell) == 32, "layout");

#endif
