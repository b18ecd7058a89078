/* Generated from penalty.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_PENALTY_GEN_H
#define HG_BODIES_PENALTY_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"

#include <assert.h>

#define WGSL_DEEP_SLOPE (0.002)
#define WGSL_LINK_PENALTY (1000.0)
#define WGSL_LINK_SHARE (0.005)

#endif
