/* Generated from cycle.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_CYCLE_GEN_H
#define HG_LIQUID_CYCLE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"
#include "liquid/multigrid.gen.h"

#include <assert.h>

#define WGSL_LIQUID_TOP_CELLS (2048u)

#endif
