/* Generated from tally.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_TALLY_GEN_H
#define HG_MPM_TALLY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "exchange/tally.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"
#include "mpm/source.gen.h"

#include <assert.h>

#define WGSL_MPM_TALLY_RUN (64u)

#endif
