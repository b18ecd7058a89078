/* Generated from coupling.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_COUPLING_GEN_H
#define HG_BODIES_COUPLING_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"
#include "exchange/media.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"

#include <assert.h>

typedef struct wgsl_outline {
    hg_vec3 position;
    uint32_t padding_12[1];
    hg_vec4 rotation;
    wgsl_shape shape;
} wgsl_outline;
static_assert(offsetof(wgsl_outline, position) == 0, "layout");
static_assert(offsetof(wgsl_outline, rotation) == 16, "layout");
static_assert(offsetof(wgsl_outline, shape) == 32, "layout");
static_assert(sizeof(wgsl_outline) == 96, "layout");

#endif
