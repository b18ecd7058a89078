/* Generated from rider.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_RIDER_GEN_H
#define HG_MPM_RIDER_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "mpm/pushes.gen.h"
#include "mpm/state.gen.h"

#include <assert.h>

#define WGSL_MPM_THIN (2.5)

typedef struct wgsl_mpm_rider {
    hg_vec3 position;
    uint32_t flags;
    hg_vec4 turn;
    hg_vec3 velocity;
    float friction;
    hg_vec3 spin;
    float skin;
    hg_vec3 acceleration;
    uint32_t body;
    hg_vec3 velocity_change;
    float lightness;
    hg_vec3 spin_change;
    float wetness;
    hg_vec3 impulse;
    uint32_t padding_124[1];
    hg_vec3 moment;
    uint32_t padding_140[1];
    hg_vec3 spin_acceleration;
    uint32_t padding_156[1];
    hg_vec4 x_side;
    hg_vec4 z_side;
    hg_vec4 rotation;
    hg_vec3 offset;
    uint32_t padding_220[1];
    wgsl_shape shape;
} wgsl_mpm_rider;
static_assert(offsetof(wgsl_mpm_rider, position) == 0, "layout");
static_assert(offsetof(wgsl_mpm_rider, flags) == 12, "layout");
static_assert(offsetof(wgsl_mpm_rider, turn) == 16, "layout");
static_assert(offsetof(wgsl_mpm_rider, velocity) == 32, "layout");
static_assert(offsetof(wgsl_mpm_rider, friction) == 44, "layout");
static_assert(offsetof(wgsl_mpm_rider, spin) == 48, "layout");
static_assert(offsetof(wgsl_mpm_rider, skin) == 60, "layout");
static_assert(offsetof(wgsl_mpm_rider, acceleration) == 64, "layout");
static_assert(offsetof(wgsl_mpm_rider, body) == 76, "layout");
static_assert(offsetof(wgsl_mpm_rider, velocity_change) == 80, "layout");
static_assert(offsetof(wgsl_mpm_rider, lightness) == 92, "layout");
static_assert(offsetof(wgsl_mpm_rider, spin_change) == 96, "layout");
static_assert(offsetof(wgsl_mpm_rider, wetness) == 108, "layout");
static_assert(offsetof(wgsl_mpm_rider, impulse) == 112, "layout");
static_assert(offsetof(wgsl_mpm_rider, moment) == 128, "layout");
static_assert(offsetof(wgsl_mpm_rider, spin_acceleration) == 144, "layout");
static_assert(offsetof(wgsl_mpm_rider, x_side) == 160, "layout");
static_assert(offsetof(wgsl_mpm_rider, z_side) == 176, "layout");
static_assert(offsetof(wgsl_mpm_rider, rotation) == 192, "layout");
static_assert(offsetof(wgsl_mpm_rider, offset) == 208, "layout");
static_assert(offsetof(wgsl_mpm_rider, shape) == 224, "layout");
static_assert(sizeof(wgsl_mpm_rider) == 288, "layout");

typedef struct wgsl_mpm_turning {
    hg_vec3 spin;
    uint32_t object;
    hg_vec3 acceleration;
    uint32_t copy;
} wgsl_mpm_turning;
static_assert(offsetof(wgsl_mpm_turning, spin) == 0, "layout");
static_assert(offsetof(wgsl_mpm_turning, object) == 12, "layout");
static_assert(offsetof(wgsl_mpm_turning, acceleration) == 16, "layout");
static_assert(offsetof(wgsl_mpm_turning, copy) == 28, "layout");
static_assert(sizeof(wgsl_mpm_turning) == 32, "layout");

typedef struct wgsl_mpm_near {
    hg_vec4 face;
    uint32_t riders[3];
    uint32_t divider;
    uint32_t nearest_face;
    uint32_t creases[2];
    uint32_t padding_44[1];
} wgsl_mpm_near;
static_assert(offsetof(wgsl_mpm_near, face) == 0, "layout");
static_assert(offsetof(wgsl_mpm_near, riders) == 16, "layout");
static_assert(offsetof(wgsl_mpm_near, divider) == 28, "layout");
static_assert(offsetof(wgsl_mpm_near, nearest_face) == 32, "layout");
static_assert(offsetof(wgsl_mpm_near, creases) == 36, "layout");
static_assert(sizeof(wgsl_mpm_near) == 48, "layout");

#endif
