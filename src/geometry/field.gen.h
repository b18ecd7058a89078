/* Generated from field.wgsl by `make generate`. Do not edit. */
#ifndef HG_GEOMETRY_FIELD_GEN_H
#define HG_GEOMETRY_FIELD_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"

#include <assert.h>

#define WGSL_BVH_DEPTH (60u)
#define WGSL_DIPOLE_RADII (2.0f)
#define WGSL_PIECE_MESH (2u)
#define WGSL_PIECE_SHELL (3u)
#define WGSL_PIECE_LATHE (4u)

typedef struct wgsl_bvh_node {
    hg_vec3 low;
    uint32_t link;
    hg_vec3 high;
    uint32_t count;
    hg_vec3 centre;
    float radius;
    hg_vec3 area_normal;
    float area;
} wgsl_bvh_node;
static_assert(offsetof(wgsl_bvh_node, low) == 0, "layout");
static_assert(offsetof(wgsl_bvh_node, link) == 12, "layout");
static_assert(offsetof(wgsl_bvh_node, high) == 16, "layout");
static_assert(offsetof(wgsl_bvh_node, count) == 28, "layout");
static_assert(offsetof(wgsl_bvh_node, centre) == 32, "layout");
static_assert(offsetof(wgsl_bvh_node, radius) == 44, "layout");
static_assert(offsetof(wgsl_bvh_node, area_normal) == 48, "layout");
static_assert(offsetof(wgsl_bvh_node, area) == 60, "layout");
static_assert(sizeof(wgsl_bvh_node) == 64, "layout");

typedef struct wgsl_field_piece {
    hg_vec3 position;
    uint32_t kind;
    hg_vec4 rotation;
    hg_vec3 scale;
    uint32_t subtract;
    hg_vec3 extent;
    float radius;
    uint32_t first_node;
    uint32_t first_triangle;
    uint32_t first_point;
    uint32_t point_count;
} wgsl_field_piece;
static_assert(offsetof(wgsl_field_piece, position) == 0, "layout");
static_assert(offsetof(wgsl_field_piece, kind) == 12, "layout");
static_assert(offsetof(wgsl_field_piece, rotation) == 16, "layout");
static_assert(offsetof(wgsl_field_piece, scale) == 32, "layout");
static_assert(offsetof(wgsl_field_piece, subtract) == 44, "layout");
static_assert(offsetof(wgsl_field_piece, extent) == 48, "layout");
static_assert(offsetof(wgsl_field_piece, radius) == 60, "layout");
static_assert(offsetof(wgsl_field_piece, first_node) == 64, "layout");
static_assert(offsetof(wgsl_field_piece, first_triangle) == 68, "layout");
static_assert(offsetof(wgsl_field_piece, first_point) == 72, "layout");
static_assert(offsetof(wgsl_field_piece, point_count) == 76, "layout");
static_assert(sizeof(wgsl_field_piece) == 80, "layout");

typedef struct wgsl_field_build {
    uint32_t texel[3];
    float cell;
    uint32_t samples[3];
    uint32_t piece_count;
    uint32_t first_slice;
    float smoothing;
    uint32_t open;
    uint32_t unused;
} wgsl_field_build;
static_assert(offsetof(wgsl_field_build, texel) == 0, "layout");
static_assert(offsetof(wgsl_field_build, cell) == 12, "layout");
static_assert(offsetof(wgsl_field_build, samples) == 16, "layout");
static_assert(offsetof(wgsl_field_build, piece_count) == 28, "layout");
static_assert(offsetof(wgsl_field_build, first_slice) == 32, "layout");
static_assert(offsetof(wgsl_field_build, smoothing) == 36, "layout");
static_assert(offsetof(wgsl_field_build, open) == 40, "layout");
static_assert(offsetof(wgsl_field_build, unused) == 44, "layout");
static_assert(sizeof(wgsl_field_build) == 48, "layout");

#endif
