/* Generated from burner.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_BURNER_GEN_H
#define HG_FIRE_BURNER_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "geometry/shape.gen.h"

#include <assert.h>

#define WGSL_FIRE_MAX_BURNERS (1024u)

typedef struct wgsl_fire_burner {
    hg_vec3 position;
    float fuel;
    hg_vec4 rotation;
    hg_vec3 travel;
    float air;
    hg_vec3 spin;
    float warmth;
    hg_vec3 jet;
    uint32_t driven;
    hg_vec3 low;
    uint32_t pilot;
    hg_vec3 high;
    uint32_t once;
    uint32_t object;
    float shock;
    float churning;
    uint32_t padding_124[1];
    wgsl_shape shape;
} wgsl_fire_burner;
static_assert(offsetof(wgsl_fire_burner, position) == 0, "layout");
static_assert(offsetof(wgsl_fire_burner, fuel) == 12, "layout");
static_assert(offsetof(wgsl_fire_burner, rotation) == 16, "layout");
static_assert(offsetof(wgsl_fire_burner, travel) == 32, "layout");
static_assert(offsetof(wgsl_fire_burner, air) == 44, "layout");
static_assert(offsetof(wgsl_fire_burner, spin) == 48, "layout");
static_assert(offsetof(wgsl_fire_burner, warmth) == 60, "layout");
static_assert(offsetof(wgsl_fire_burner, jet) == 64, "layout");
static_assert(offsetof(wgsl_fire_burner, driven) == 76, "layout");
static_assert(offsetof(wgsl_fire_burner, low) == 80, "layout");
static_assert(offsetof(wgsl_fire_burner, pilot) == 92, "layout");
static_assert(offsetof(wgsl_fire_burner, high) == 96, "layout");
static_assert(offsetof(wgsl_fire_burner, once) == 108, "layout");
static_assert(offsetof(wgsl_fire_burner, object) == 112, "layout");
static_assert(offsetof(wgsl_fire_burner, shock) == 116, "layout");
static_assert(offsetof(wgsl_fire_burner, churning) == 120, "layout");
static_assert(offsetof(wgsl_fire_burner, shape) == 128, "layout");
static_assert(sizeof(wgsl_fire_burner) == 192, "layout");

#endif
