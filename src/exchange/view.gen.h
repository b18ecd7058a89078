/* Generated from view.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_VIEW_GEN_H
#define HG_EXCHANGE_VIEW_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_PARTICLE_WATER (0u)
#define WGSL_PARTICLE_GOO (1u)
#define WGSL_PARTICLE_SAND (2u)
#define WGSL_PARTICLE_SNOW (3u)
#define WGSL_PARTICLE_SPARK (4u)
#define WGSL_PARTICLE_BEAD (5u)

typedef struct wgsl_view_vertex {
    hg_vec3 position;
    uint32_t color;
    hg_vec3 normal;
    uint32_t heat;
    hg_vec3 rest;
    float foam;
} wgsl_view_vertex;
static_assert(offsetof(wgsl_view_vertex, position) == 0, "layout");
static_assert(offsetof(wgsl_view_vertex, color) == 12, "layout");
static_assert(offsetof(wgsl_view_vertex, normal) == 16, "layout");
static_assert(offsetof(wgsl_view_vertex, heat) == 28, "layout");
static_assert(offsetof(wgsl_view_vertex, rest) == 32, "layout");
static_assert(offsetof(wgsl_view_vertex, foam) == 44, "layout");
static_assert(sizeof(wgsl_view_vertex) == 48, "layout");

typedef struct wgsl_view_instance {
    hg_vec3 position;
    uint32_t heat;
    hg_vec4 rotation;
    hg_vec3 scale;
    uint32_t color;
} wgsl_view_instance;
static_assert(offsetof(wgsl_view_instance, position) == 0, "layout");
static_assert(offsetof(wgsl_view_instance, heat) == 12, "layout");
static_assert(offsetof(wgsl_view_instance, rotation) == 16, "layout");
static_assert(offsetof(wgsl_view_instance, scale) == 32, "layout");
static_assert(offsetof(wgsl_view_instance, color) == 44, "layout");
static_assert(sizeof(wgsl_view_instance) == 48, "layout");

typedef struct wgsl_view_particle {
    hg_vec3 position;
    float radius;
    hg_vec3 velocity;
    uint32_t id;
    uint32_t color;
    uint32_t kind;
    uint32_t object;
    float value;
} wgsl_view_particle;
static_assert(offsetof(wgsl_view_particle, position) == 0, "layout");
static_assert(offsetof(wgsl_view_particle, radius) == 12, "layout");
static_assert(offsetof(wgsl_view_particle, velocity) == 16, "layout");
static_assert(offsetof(wgsl_view_particle, id) == 28, "layout");
static_assert(offsetof(wgsl_view_particle, color) == 32, "layout");
static_assert(offsetof(wgsl_view_particle, kind) == 36, "layout");
static_assert(offsetof(wgsl_view_particle, object) == 40, "layout");
static_assert(offsetof(wgsl_view_particle, value) == 44, "layout");
static_assert(sizeof(wgsl_view_particle) == 48, "layout");

typedef struct wgsl_view_line {
    hg_vec3 start;
    uint32_t color;
    hg_vec3 end;
    float width;
} wgsl_view_line;
static_assert(offsetof(wgsl_view_line, start) == 0, "layout");
static_assert(offsetof(wgsl_view_line, color) == 12, "layout");
static_assert(offsetof(wgsl_view_line, end) == 16, "layout");
static_assert(offsetof(wgsl_view_line, width) == 28, "layout");
static_assert(sizeof(wgsl_view_line) == 32, "layout");

#endif
