/* Generated from momentum.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_MOMENTUM_GEN_H
#define HG_BODIES_MOMENTUM_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"

#include <assert.h>

#define WGSL_DRIFT_WORDS (8u)

#endif
