/* Generated from tally.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_TALLY_GEN_H
#define HG_EXCHANGE_TALLY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_TALLY_WORDS (28u)
#define WGSL_PROBE_CAPACITY (256u)

typedef struct wgsl_probe {
    hg_vec3 position;
    uint32_t field;
    hg_vec3 value;
    uint32_t padding_28[1];
} wgsl_probe;
static_assert(offsetof(wgsl_probe, position) == 0, "layout");
static_assert(offsetof(wgsl_probe, field) == 12, "layout");
static_assert(offsetof(wgsl_probe, value) == 16, "layout");
static_assert(sizeof(wgsl_probe) == 32, "layout");

#endif
