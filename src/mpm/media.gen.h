/* Generated from media.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_MEDIA_GEN_H
#define HG_MPM_MEDIA_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "exchange/media.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"

#include <assert.h>

#define WGSL_MPM_MEDIUM_WORDS (7u)

#endif
