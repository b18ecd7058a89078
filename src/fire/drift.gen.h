/* Generated from drift.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_DRIFT_GEN_H
#define HG_FIRE_DRIFT_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"

#include <assert.h>

typedef struct wgsl_fire_drift {
    float lifetime;
    float strongest;
} wgsl_fire_drift;
static_assert(offsetof(wgsl_fire_drift, lifetime) == 0, "layout");
static_assert(offsetof(wgsl_fire_drift, strongest) == 4, "layout");
static_assert(sizeof(wgsl_fire_drift) == 8, "layout");

#endif
