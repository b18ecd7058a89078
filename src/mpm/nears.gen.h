/* Generated from nears.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_NEARS_GEN_H
#define HG_MPM_NEARS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"
#include "mpm/pushes.gen.h"
#include "mpm/state.gen.h"
#include "mpm/rider.gen.h"

#include <assert.h>

#define WGSL_MPM_THIN_REACH (3.4)

#endif
