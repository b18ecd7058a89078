/* Generated from shares.wgsl by `make generate`. Do not edit. */
#ifndef HG_GPU_SHARES_GEN_H
#define HG_GPU_SHARES_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_RESULT_NOWHERE (0u)
#define WGSL_RESULT_APART (1u)
#define WGSL_RESULT_IN_DATA (2u)
#define WGSL_RESULT_IN_COUNTER (3u)

typedef struct wgsl_shares {
    uint32_t most;
    uint32_t counter_index;
    uint32_t groups;
    uint32_t result_place;
    uint32_t result_index;
    uint32_t shift;
    uint32_t mask;
    uint32_t copy_aside;
} wgsl_shares;
static_assert(offsetof(wgsl_shares, most) == 0, "layout");
static_assert(offsetof(wgsl_shares, counter_index) == 4, "layout");
static_assert(offsetof(wgsl_shares, groups) == 8, "layout");
static_assert(offsetof(wgsl_shares, result_place) == 12, "layout");
static_assert(offsetof(wgsl_shares, result_index) == 16, "layout");
static_assert(offsetof(wgsl_shares, shift) == 20, "layout");
static_assert(offsetof(wgsl_shares, mask) == 24, "layout");
static_assert(offsetof(wgsl_shares, copy_aside) == 28, "layout");
static_assert(sizeof(wgsl_shares) == 32, "layout");

#endif
