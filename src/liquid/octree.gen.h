/* Generated from octree.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_OCTREE_GEN_H
#define HG_LIQUID_OCTREE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "liquid/state.gen.h"
#include "liquid/numbering.gen.h"

#include <assert.h>

typedef struct wgsl_liquid_leaf {
    uint32_t xy;
    uint32_t z_level;
    uint32_t owned;
    uint32_t faces;
} wgsl_liquid_leaf;
static_assert(offsetof(wgsl_liquid_leaf, xy) == 0, "layout");
static_assert(offsetof(wgsl_liquid_leaf, z_level) == 4, "layout");
static_assert(offsetof(wgsl_liquid_leaf, owned) == 8, "layout");
static_assert(offsetof(wgsl_liquid_leaf, faces) == 12, "layout");
static_assert(sizeof(wgsl_liquid_leaf) == 16, "layout");

#endif
