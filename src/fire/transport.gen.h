/* Generated from transport.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_TRANSPORT_GEN_H
#define HG_FIRE_TRANSPORT_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "fire/gas.gen.h"

#include <assert.h>

typedef struct wgsl_fire_sweep {
    uint32_t index;
} wgsl_fire_sweep;
static_assert(offsetof(wgsl_fire_sweep, index) == 0, "layout");
static_assert(sizeof(wgsl_fire_sweep) == 4, "layout");

#endif
