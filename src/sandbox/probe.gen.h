/* Generated from probe.wgsl by `make generate`. Do not edit. */
#ifndef HG_SANDBOX_PROBE_GEN_H
#define HG_SANDBOX_PROBE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "exchange/view.gen.h"

#include <assert.h>

#define WGSL_PROBED_FIELDS (11u)
#define WGSL_PROBE_WORDS (4u)

typedef struct wgsl_probe_range {
    uint32_t tiles[3];
    uint32_t count;
    uint32_t first;
    uint32_t counter;
    uint32_t padding_24[2];
} wgsl_probe_range;
static_assert(offsetof(wgsl_probe_range, tiles) == 0, "layout");
static_assert(offsetof(wgsl_probe_range, count) == 12, "layout");
static_assert(offsetof(wgsl_probe_range, first) == 16, "layout");
static_assert(offsetof(wgsl_probe_range, counter) == 20, "layout");
static_assert(sizeof(wgsl_probe_range) == 32, "layout");

#endif
