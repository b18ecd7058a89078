/* Generated from light.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_LIGHT_GEN_H
#define HG_RENDER_LIGHT_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"

#include <assert.h>

#define WGSL_FIRE_LIGHTS (8u)

typedef struct wgsl_fire_lights {
    hg_vec4 places[8];
    hg_vec4 powers[8];
    hg_vec4 whole;
    hg_vec3 low;
    float power;
    hg_vec3 high;
    float spare;
} wgsl_fire_lights;
static_assert(offsetof(wgsl_fire_lights, places) == 0, "layout");
static_assert(offsetof(wgsl_fire_lights, powers) == 128, "layout");
static_assert(offsetof(wgsl_fire_lights, whole) == 256, "layout");
static_assert(offsetof(wgsl_fire_lights, low) == 272, "layout");
static_assert(offsetof(wgsl_fire_lights, power) == 284, "layout");
static_assert(offsetof(wgsl_fire_lights, high) == 288, "layout");
static_assert(offsetof(wgsl_fire_lights, spare) == 300, "layout");
static_assert(sizeof(wgsl_fire_lights) == 304, "layout");

#endif
