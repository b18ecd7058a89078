/* Generated from broadphase.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_BROADPHASE_GEN_H
#define HG_BODIES_BROADPHASE_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"
#include "bodies/tree.gen.h"

#include <assert.h>

#define WGSL_TIER_FAN (16u)
#define WGSL_TIER_TOP (48u)

typedef struct wgsl_tier {
    uint32_t first;
    uint32_t count;
} wgsl_tier;
static_assert(offsetof(wgsl_tier, first) == 0, "layout");
static_assert(offsetof(wgsl_tier, count) == 4, "layout");
static_assert(sizeof(wgsl_tier) == 8, "layout");

#endif
