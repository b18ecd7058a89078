/* Generated from surfacing.wgsl by `make generate`. Do not edit. */
#ifndef HG_GEOMETRY_SURFACING_GEN_H
#define HG_GEOMETRY_SURFACING_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_SURFACING_GROUP (128u)
#define WGSL_SURFACING_LEVELS (6u)

typedef struct wgsl_surfacing_params {
    hg_vec3 origin;
    uint32_t first;
    hg_vec3 size;
    uint32_t most;
    uint32_t stride;
    uint32_t foam_word;
    uint32_t counter_index;
    uint32_t vertex_capacity;
    uint32_t index_capacity;
    float relaxation;
    uint32_t padding_56[2];
    uint32_t grids[6][4];
} wgsl_surfacing_params;
static_assert(offsetof(wgsl_surfacing_params, origin) == 0, "layout");
static_assert(offsetof(wgsl_surfacing_params, first) == 12, "layout");
static_assert(offsetof(wgsl_surfacing_params, size) == 16, "layout");
static_assert(offsetof(wgsl_surfacing_params, most) == 28, "layout");
static_assert(offsetof(wgsl_surfacing_params, stride) == 32, "layout");
static_assert(offsetof(wgsl_surfacing_params, foam_word) == 36, "layout");
static_assert(offsetof(wgsl_surfacing_params, counter_index) == 40, "layout");
static_assert(offsetof(wgsl_surfacing_params, vertex_capacity) == 44, "layout");
static_assert(offsetof(wgsl_surfacing_params, index_capacity) == 48, "layout");
static_assert(offsetof(wgsl_surfacing_params, relaxation) == 52, "layout");
static_assert(offsetof(wgsl_surfacing_params, grids) == 64, "layout");
static_assert(sizeof(wgsl_surfacing_params) == 160, "layout");

typedef struct wgsl_surface_vertex {
    hg_vec3 position;
    uint32_t color;
    hg_vec3 normal;
    uint32_t heat;
    hg_vec3 rest;
    float foam;
} wgsl_surface_vertex;
static_assert(offsetof(wgsl_surface_vertex, position) == 0, "layout");
static_assert(offsetof(wgsl_surface_vertex, color) == 12, "layout");
static_assert(offsetof(wgsl_surface_vertex, normal) == 16, "layout");
static_assert(offsetof(wgsl_surface_vertex, heat) == 28, "layout");
static_assert(offsetof(wgsl_surface_vertex, rest) == 32, "layout");
static_assert(offsetof(wgsl_surface_vertex, foam) == 44, "layout");
static_assert(sizeof(wgsl_surface_vertex) == 48, "layout");

typedef struct wgsl_surface_point {
    hg_vec3 position;
    uint32_t cube;
    hg_vec3 normal;
    uint32_t links;
} wgsl_surface_point;
static_assert(offsetof(wgsl_surface_point, position) == 0, "layout");
static_assert(offsetof(wgsl_surface_point, cube) == 12, "layout");
static_assert(offsetof(wgsl_surface_point, normal) == 16, "layout");
static_assert(offsetof(wgsl_surface_point, links) == 28, "layout");
static_assert(sizeof(wgsl_surface_point) == 32, "layout");

#endif
