/* Generated from tree.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_TREE_GEN_H
#define HG_BODIES_TREE_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"

#include <assert.h>

typedef struct wgsl_tree_node {
    hg_vec3 low;
    uint32_t below;
    hg_vec3 high;
    uint32_t after;
} wgsl_tree_node;
static_assert(offsetof(wgsl_tree_node, low) == 0, "layout");
static_assert(offsetof(wgsl_tree_node, below) == 12, "layout");
static_assert(offsetof(wgsl_tree_node, high) == 16, "layout");
static_assert(offsetof(wgsl_tree_node, after) == 28, "layout");
static_assert(sizeof(wgsl_tree_node) == 32, "layout");

#endif
