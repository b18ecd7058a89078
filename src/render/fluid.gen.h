/* Generated from fluid.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_FLUID_GEN_H
#define HG_RENDER_FLUID_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/particles.gen.h"

#include <assert.h>

typedef struct wgsl_fluid_filter {
    hg_vec2 axis;
    float reach;
    uint32_t taps;
} wgsl_fluid_filter;
static_assert(offsetof(wgsl_fluid_filter, axis) == 0, "layout");
static_assert(offsetof(wgsl_fluid_filter, reach) == 8, "layout");
static_assert(offsetof(wgsl_fluid_filter, taps) == 12, "layout");
static_assert(sizeof(wgsl_fluid_filter) == 16, "layout");

typedef struct wgsl_fluid_walls {
    hg_vec3 low;
    uint32_t present;
    hg_vec3 high;
    uint32_t padding_28[1];
} wgsl_fluid_walls;
static_assert(offsetof(wgsl_fluid_walls, low) == 0, "layout");
static_assert(offsetof(wgsl_fluid_walls, present) == 12, "layout");
static_assert(offsetof(wgsl_fluid_walls, high) == 16, "layout");
static_assert(sizeof(wgsl_fluid_walls) == 32, "layout");

#endif
