/* Generated from viscosity.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_VISCOSITY_GEN_H
#define HG_LIQUID_VISCOSITY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"
#include "liquid/bodies.gen.h"
#include "liquid/regions.gen.h"

#include <assert.h>

#define WGSL_LIQUID_VISCOUS_VECTORS (5u)

#endif
