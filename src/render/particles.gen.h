/* Generated from particles.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_PARTICLES_GEN_H
#define HG_RENDER_PARTICLES_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"

#include <assert.h>

#define WGSL_CHORD_UNITS (65536.0f)

typedef struct wgsl_splatting {
    uint32_t lane_bits;
} wgsl_splatting;
static_assert(offsetof(wgsl_splatting, lane_bits) == 0, "layout");
static_assert(sizeof(wgsl_splatting) == 4, "layout");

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
