/* Generated from pushes.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_PUSHES_GEN_H
#define HG_MPM_PUSHES_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_PUSH_WORDS (54u)

#endif
