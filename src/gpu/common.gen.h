/* Generated from common.wgsl by `make generate`. Do not edit. */
#ifndef HG_GPU_COMMON_GEN_H
#define HG_GPU_COMMON_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_GROUP_ROW (1024u)

#endif
