/* Generated from rider.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_RIDER_GEN_H
#define HG_MPM_RIDER_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "mpm/state.gen.h"

#include <assert.h>

typedef struct wgsl_mpm_rider {
    hg_vec3 position;
    uint32_t flags;
    hg_vec4 rotation;
    hg_vec3 velocity;
    float friction;
    hg_vec3 spin;
    float skin;
    hg_vec3 offset;
    uint32_t body;
    float contact_mass;
    float contact_inertia;
    uint32_t padding_88[2];
    wgsl_shape shape;
} wgsl_mpm_rider;
static_assert(offsetof(wgsl_mpm_rider, position) == 0, "layout");
static_assert(offsetof(wgsl_mpm_rider, flags) == 12, "layout");
static_assert(offsetof(wgsl_mpm_rider, rotation) == 16, "layout");
static_assert(offsetof(wgsl_mpm_rider, velocity) == 32, "layout");
static_assert(offsetof(wgsl_mpm_rider, friction) == 44, "layout");
static_assert(offsetof(wgsl_mpm_rider, spin) == 48, "layout");
static_assert(offsetof(wgsl_mpm_rider, skin) == 60, "layout");
static_assert(offsetof(wgsl_mpm_rider, offset) == 64, "layout");
static_assert(offsetof(wgsl_mpm_rider, body) == 76, "layout");
static_assert(offsetof(wgsl_mpm_rider, contact_mass) == 80, "layout");
static_assert(offsetof(wgsl_mpm_rider, contact_inertia) == 84, "layout");
static_assert(offsetof(wgsl_mpm_rider, shape) == 96, "layout");
static_assert(sizeof(wgsl_mpm_rider) == 160, "layout");

typedef struct wgsl_mpm_near {
    hg_vec4 face;
    uint32_t riders[3];
    uint32_t divider;
} wgsl_mpm_near;
static_assert(offsetof(wgsl_mpm_near, face) == 0, "layout");
static_assert(offsetof(wgsl_mpm_near, riders) == 16, "layout");
static_assert(offsetof(wgsl_mpm_near, divider) == 28, "layout");
static_assert(sizeof(wgsl_mpm_near) == 32, "layout");

#endif
