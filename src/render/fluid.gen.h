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

#endif
