/* Generated from gas_light.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_GAS_LIGHT_GEN_H
#define HG_RENDER_GAS_LIGHT_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"
#include "render/light.gen.h"
#include "render/gas.gen.h"

#include <assert.h>

typedef struct wgsl_brick_glow {
    hg_vec3 place;
    uint32_t padding_12[1];
    hg_vec3 power;
    uint32_t padding_28[1];
} wgsl_brick_glow;
static_assert(offsetof(wgsl_brick_glow, place) == 0, "layout");
static_assert(offsetof(wgsl_brick_glow, power) == 16, "layout");
static_assert(sizeof(wgsl_brick_glow) == 32, "layout");

#endif
