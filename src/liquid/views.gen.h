/* Generated from views.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_VIEWS_GEN_H
#define HG_LIQUID_VIEWS_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "exchange/media.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"
#include "liquid/state.gen.h"
#include "liquid/system.gen.h"
#include "liquid/bodies.gen.h"
#include "liquid/numbering.gen.h"
#include "liquid/octree.gen.h"

#include <assert.h>

typedef struct wgsl_liquid_view_params {
    uint32_t body;
    float cut;
    uint32_t capacity;
    float arrow_spacing;
    hg_vec3 color;
    float arrow_time;
    uint32_t surface_cells[3];
    uint32_t padding_44[1];
} wgsl_liquid_view_params;
static_assert(offsetof(wgsl_liquid_view_params, body) == 0, "layout");
static_assert(offsetof(wgsl_liquid_view_params, cut) == 4, "layout");
static_assert(offsetof(wgsl_liquid_view_params, capacity) == 8, "layout");
static_assert(offsetof(wgsl_liquid_view_params, arrow_spacing) == 12, "layout");
static_assert(offsetof(wgsl_liquid_view_params, color) == 16, "layout");
static_assert(offsetof(wgsl_liquid_view_params, arrow_time) == 28, "layout");
static_assert(offsetof(wgsl_liquid_view_params, surface_cells) == 32, "layout");
static_assert(sizeof(wgsl_liquid_view_params) == 48, "layout");

#endif
