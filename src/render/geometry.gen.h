/* Generated from geometry.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_GEOMETRY_GEN_H
#define HG_RENDER_GEOMETRY_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"
#include "render/light.gen.h"

#include <assert.h>

#define WGSL_DRAW_WORDS (8u)

typedef struct wgsl_shape_vertex {
    hg_vec3 position;
    uint32_t padding_12[1];
    hg_vec3 normal;
    uint32_t padding_28[1];
} wgsl_shape_vertex;
static_assert(offsetof(wgsl_shape_vertex, position) == 0, "layout");
static_assert(offsetof(wgsl_shape_vertex, normal) == 16, "layout");
static_assert(sizeof(wgsl_shape_vertex) == 32, "layout");

typedef struct wgsl_draw_template {
    uint32_t words[4];
    uint32_t counted;
    uint32_t factor;
    uint32_t slot;
    uint32_t padding_28[1];
} wgsl_draw_template;
static_assert(offsetof(wgsl_draw_template, words) == 0, "layout");
static_assert(offsetof(wgsl_draw_template, counted) == 16, "layout");
static_assert(offsetof(wgsl_draw_template, factor) == 20, "layout");
static_assert(offsetof(wgsl_draw_template, slot) == 24, "layout");
static_assert(sizeof(wgsl_draw_template) == 32, "layout");

#endif
