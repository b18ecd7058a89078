/* Generated from overlay.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_OVERLAY_GEN_H
#define HG_RENDER_OVERLAY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"

#include <assert.h>

#define WGSL_OVERLAY_FLAT (0u)
#define WGSL_OVERLAY_LINE (2u)
#define WGSL_OVERLAY_PANEL (3u)
#define WGSL_OVERLAY_HAND (4u)
#define WGSL_OVERLAY_HIDDEN_BY_SOLIDS (8u)

typedef struct wgsl_overlay_vertex {
    hg_vec3 position;
    uint32_t kind;
    hg_vec4 color;
    hg_vec4 shape;
    hg_vec2 uv;
    uint32_t padding_56[2];
} wgsl_overlay_vertex;
static_assert(offsetof(wgsl_overlay_vertex, position) == 0, "layout");
static_assert(offsetof(wgsl_overlay_vertex, kind) == 12, "layout");
static_assert(offsetof(wgsl_overlay_vertex, color) == 16, "layout");
static_assert(offsetof(wgsl_overlay_vertex, shape) == 32, "layout");
static_assert(offsetof(wgsl_overlay_vertex, uv) == 48, "layout");
static_assert(sizeof(wgsl_overlay_vertex) == 64, "layout");

#endif
