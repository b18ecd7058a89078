/* Generated from multigrid.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_MULTIGRID_GEN_H
#define HG_LIQUID_MULTIGRID_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"

#include <assert.h>

typedef struct wgsl_liquid_grid_cell {
    float inverse;
    float first;
    float correction;
} wgsl_liquid_grid_cell;
static_assert(offsetof(wgsl_liquid_grid_cell, inverse) == 0, "layout");
static_assert(offsetof(wgsl_liquid_grid_cell, first) == 4, "layout");
static_assert(offsetof(wgsl_liquid_grid_cell, correction) == 8, "layout");
static_assert(sizeof(wgsl_liquid_grid_cell) == 12, "layout");

#endif
