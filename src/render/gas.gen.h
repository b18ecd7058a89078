/* Generated from gas.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_GAS_GEN_H
#define HG_RENDER_GAS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"
#include "render/light.gen.h"

#include <assert.h>

#define WGSL_LIGHT_NODES (5u)

typedef struct wgsl_gas {
    hg_vec3 origin;
    float cell;
    uint32_t bricks[3];
    float brightness;
    uint32_t tiles[3];
    float smoke;
    hg_vec3 smoke_color;
    float hollow;
    float diffusion;
    float crust;
    float blue;
    float stride;
    uint32_t shrink;
    uint32_t mode;
    float scattered;
    float detail;
    float eddy_phase;
    float eddy_size;
    float sheet_span;
    uint32_t padding_108[1];
} wgsl_gas;
static_assert(offsetof(wgsl_gas, origin) == 0, "layout");
static_assert(offsetof(wgsl_gas, cell) == 12, "layout");
static_assert(offsetof(wgsl_gas, bricks) == 16, "layout");
static_assert(offsetof(wgsl_gas, brightness) == 28, "layout");
static_assert(offsetof(wgsl_gas, tiles) == 32, "layout");
static_assert(offsetof(wgsl_gas, smoke) == 44, "layout");
static_assert(offsetof(wgsl_gas, smoke_color) == 48, "layout");
static_assert(offsetof(wgsl_gas, hollow) == 60, "layout");
static_assert(offsetof(wgsl_gas, diffusion) == 64, "layout");
static_assert(offsetof(wgsl_gas, crust) == 68, "layout");
static_assert(offsetof(wgsl_gas, blue) == 72, "layout");
static_assert(offsetof(wgsl_gas, stride) == 76, "layout");
static_assert(offsetof(wgsl_gas, shrink) == 80, "layout");
static_assert(offsetof(wgsl_gas, mode) == 84, "layout");
static_assert(offsetof(wgsl_gas, scattered) == 88, "layout");
static_assert(offsetof(wgsl_gas, detail) == 92, "layout");
static_assert(offsetof(wgsl_gas, eddy_phase) == 96, "layout");
static_assert(offsetof(wgsl_gas, eddy_size) == 100, "layout");
static_assert(offsetof(wgsl_gas, sheet_span) == 104, "layout");
static_assert(sizeof(wgsl_gas) == 112, "layout");

#endif
