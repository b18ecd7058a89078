/* Generated from caustics.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_CAUSTICS_GEN_H
#define HG_RENDER_CAUSTICS_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/optics.gen.h"

#include <assert.h>

#define WGSL_CAUSTIC_MESHES (8u)
#define WGSL_CAUSTIC_LAYER_WORDS (9u)
#define WGSL_CAUSTIC_UNIT (65536.0)

typedef struct wgsl_caustic_glass {
    hg_vec3 absorption;
    float refraction;
    hg_vec3 tint;
    float dispersion;
} wgsl_caustic_glass;
static_assert(offsetof(wgsl_caustic_glass, absorption) == 0, "layout");
static_assert(offsetof(wgsl_caustic_glass, refraction) == 12, "layout");
static_assert(offsetof(wgsl_caustic_glass, tint) == 16, "layout");
static_assert(offsetof(wgsl_caustic_glass, dispersion) == 28, "layout");
static_assert(sizeof(wgsl_caustic_glass) == 32, "layout");

typedef struct wgsl_caustic_setup {
    hg_vec3 forward;
    uint32_t rays;
    hg_vec3 across;
    uint32_t texels;
    hg_vec3 upward;
    uint32_t paths;
    hg_vec3 rays_window;
    float girth;
    hg_vec3 map_window;
    uint32_t mesh;
    hg_vec2 depths;
    uint32_t first_index;
    uint32_t triangles;
    hg_vec4 footprint;
    wgsl_caustic_glass glasses[8];
} wgsl_caustic_setup;
static_assert(offsetof(wgsl_caustic_setup, forward) == 0, "layout");
static_assert(offsetof(wgsl_caustic_setup, rays) == 12, "layout");
static_assert(offsetof(wgsl_caustic_setup, across) == 16, "layout");
static_assert(offsetof(wgsl_caustic_setup, texels) == 28, "layout");
static_assert(offsetof(wgsl_caustic_setup, upward) == 32, "layout");
static_assert(offsetof(wgsl_caustic_setup, paths) == 44, "layout");
static_assert(offsetof(wgsl_caustic_setup, rays_window) == 48, "layout");
static_assert(offsetof(wgsl_caustic_setup, girth) == 60, "layout");
static_assert(offsetof(wgsl_caustic_setup, map_window) == 64, "layout");
static_assert(offsetof(wgsl_caustic_setup, mesh) == 76, "layout");
static_assert(offsetof(wgsl_caustic_setup, depths) == 80, "layout");
static_assert(offsetof(wgsl_caustic_setup, first_index) == 88, "layout");
static_assert(offsetof(wgsl_caustic_setup, triangles) == 92, "layout");
static_assert(offsetof(wgsl_caustic_setup, footprint) == 96, "layout");
static_assert(offsetof(wgsl_caustic_setup, glasses) == 112, "layout");
static_assert(sizeof(wgsl_caustic_setup) == 368, "layout");

typedef struct wgsl_caustic_landing {
    hg_vec3 light;
    uint32_t segments;
    hg_vec2 texel;
    hg_vec2 depths;
} wgsl_caustic_landing;
static_assert(offsetof(wgsl_caustic_landing, light) == 0, "layout");
static_assert(offsetof(wgsl_caustic_landing, segments) == 12, "layout");
static_assert(offsetof(wgsl_caustic_landing, texel) == 16, "layout");
static_assert(offsetof(wgsl_caustic_landing, depths) == 24, "layout");
static_assert(sizeof(wgsl_caustic_landing) == 32, "layout");

#endif
