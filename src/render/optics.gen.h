/* Generated from optics.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_OPTICS_GEN_H
#define HG_RENDER_OPTICS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_BLACKBODY_ENTRIES (512u)
#define WGSL_BLACKBODY_LEAST (300.0f)
#define WGSL_BLACKBODY_MOST (4500.0f)

#endif
