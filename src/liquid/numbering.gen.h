/* Generated from numbering.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_NUMBERING_GEN_H
#define HG_LIQUID_NUMBERING_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "liquid/state.gen.h"

#include <assert.h>

#define WGSL_LIQUID_MOST_SHARES (2048u)

#endif
