/* Generated from measure.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_MEASURE_GEN_H
#define HG_LIQUID_MEASURE_GEN_H

#include "hearthglass/base.h"
#include "exchange/rays.gen.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"
#include "exchange/tally.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"

#include <assert.h>

#define WGSL_LIQUID_TALLY_RUN (64u)

#endif
