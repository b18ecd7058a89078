/* Generated from show.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_SHOW_GEN_H
#define HG_MPM_SHOW_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"
#include "mpm/source.gen.h"

#include <assert.h>

typedef struct wgsl_mpm_showing {
    float offset;
    uint32_t first_slot;
    uint32_t slot_count;
    uint32_t kinds;
} wgsl_mpm_showing;
static_assert(offsetof(wgsl_mpm_showing, offset) == 0, "layout");
static_assert(offsetof(wgsl_mpm_showing, first_slot) == 4, "layout");
static_assert(offsetof(wgsl_mpm_showing, slot_count) == 8, "layout");
static_assert(offsetof(wgsl_mpm_showing, kinds) == 12, "layout");
static_assert(sizeof(wgsl_mpm_showing) == 16, "layout");

#endif
