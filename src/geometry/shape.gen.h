/* Generated from shape.wgsl by `make generate`. Do not edit. */
#ifndef HG_GEOMETRY_SHAPE_GEN_H
#define HG_GEOMETRY_SHAPE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_SHAPE_BOX (0u)
#define WGSL_SHAPE_CYLINDER (1u)
#define WGSL_SHAPE_FIELD (2u)

typedef struct wgsl_shape {
    hg_vec3 extent;
    uint32_t kind;
    hg_vec3 scale;
    float radius;
    hg_vec3 centre;
    float reach;
    uint32_t texel;
    uint32_t cells;
    uint32_t open;
    float thickness;
} wgsl_shape;
static_assert(offsetof(wgsl_shape, extent) == 0, "layout");
static_assert(offsetof(wgsl_shape, kind) == 12, "layout");
static_assert(offsetof(wgsl_shape, scale) == 16, "layout");
static_assert(offsetof(wgsl_shape, radius) == 28, "layout");
static_assert(offsetof(wgsl_shape, centre) == 32, "layout");
static_assert(offsetof(wgsl_shape, reach) == 44, "layout");
static_assert(offsetof(wgsl_shape, texel) == 48, "layout");
static_assert(offsetof(wgsl_shape, cells) == 52, "layout");
static_assert(offsetof(wgsl_shape, open) == 56, "layout");
static_assert(offsetof(wgsl_shape, thickness) == 60, "layout");
static_assert(sizeof(wgsl_shape) == 64, "layout");

#endif
