/* Generated from patterns.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_PATTERNS_GEN_H
#define HG_RENDER_PATTERNS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"
#include "render/light.gen.h"

#include <assert.h>

#define WGSL_NOISE_SIDE (32u)

#endif
