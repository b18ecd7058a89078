/* Generated from patch.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_PATCH_GEN_H
#define HG_JELLY_PATCH_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"

#include <assert.h>

#define WGSL_JELLY_PATCH_TEXELS (6u)
#define WGSL_JELLY_PATCH_ROW (4096u)

#endif
