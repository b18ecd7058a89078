/* Generated from wipe.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_WIPE_GEN_H
#define HG_RENDER_WIPE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"

#include <assert.h>

#define WGSL_WIPE_TILE (32u)

#endif
