/* Generated from births.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_BIRTHS_GEN_H
#define HG_MPM_BIRTHS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"
#include "geometry/shape.gen.h"
#include "mpm/pushes.gen.h"
#include "mpm/rider.gen.h"

#include <assert.h>

typedef struct wgsl_mpm_birth {
    hg_vec3 position;
    uint32_t material;
    hg_vec3 velocity;
    float looseness;
} wgsl_mpm_birth;
static_assert(offsetof(wgsl_mpm_birth, position) == 0, "layout");
static_assert(offsetof(wgsl_mpm_birth, material) == 12, "layout");
static_assert(offsetof(wgsl_mpm_birth, velocity) == 16, "layout");
static_assert(offsetof(wgsl_mpm_birth, looseness) == 28, "layout");
static_assert(sizeof(wgsl_mpm_birth) == 32, "layout");

typedef struct wgsl_mpm_admission {
    uint32_t count;
    uint32_t slots;
    uint32_t first_id;
    uint32_t source;
} wgsl_mpm_admission;
static_assert(offsetof(wgsl_mpm_admission, count) == 0, "layout");
static_assert(offsetof(wgsl_mpm_admission, slots) == 4, "layout");
static_assert(offsetof(wgsl_mpm_admission, first_id) == 8, "layout");
static_assert(offsetof(wgsl_mpm_admission, source) == 12, "layout");
static_assert(sizeof(wgsl_mpm_admission) == 16, "layout");

#endif
