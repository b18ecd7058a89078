/* Generated from tear.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_TEAR_GEN_H
#define HG_JELLY_TEAR_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"

#include <assert.h>

#define WGSL_JELLY_HEIR (0x80000000u)

#endif
