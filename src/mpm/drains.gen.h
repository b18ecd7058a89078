/* Generated from drains.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_DRAINS_GEN_H
#define HG_MPM_DRAINS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "mpm/state.gen.h"

#include <assert.h>

typedef struct wgsl_mpm_drain {
    hg_vec4 rotation;
    hg_vec3 position;
    uint32_t padding_28[1];
    wgsl_shape shape;
} wgsl_mpm_drain;
static_assert(offsetof(wgsl_mpm_drain, rotation) == 0, "layout");
static_assert(offsetof(wgsl_mpm_drain, position) == 16, "layout");
static_assert(offsetof(wgsl_mpm_drain, shape) == 32, "layout");
static_assert(sizeof(wgsl_mpm_drain) == 96, "layout");

typedef struct wgsl_mpm_draining {
    uint32_t count;
} wgsl_mpm_draining;
static_assert(offsetof(wgsl_mpm_draining, count) == 0, "layout");
static_assert(sizeof(wgsl_mpm_draining) == 4, "layout");

#endif
