/* Generated from frame.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_FRAME_GEN_H
#define HG_RENDER_FRAME_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_HAS_FLOOR (1u)
#define WGSL_HAS_GEOMETRY (2u)
#define WGSL_HAS_GRAINS (4u)
#define WGSL_HAS_SHADOWS (8u)
#define WGSL_HAS_VEIL (16u)
#define WGSL_HAS_CAUSTICS (32u)
#define WGSL_HAS_FLUID (64u)
#define WGSL_HAS_FIRE (128u)
#define WGSL_HAS_OCCLUSION (256u)
#define WGSL_CLEAR_BACKGROUND (512u)
#define WGSL_HAS_GLASS (1024u)
#define WGSL_HAS_SMOKE_SHADOWS (2048u)
#define WGSL_HAS_REFLECTIONS (4096u)

typedef struct wgsl_lens {
    hg_mat4 clip;
    hg_vec3 eye;
    float near;
    hg_vec3 forward;
    float range;
    hg_vec3 corner;
    float pitch;
    hg_vec3 right;
    float phase;
    hg_vec3 down;
    uint32_t is_light;
    uint32_t size[2];
    uint32_t padding_152[2];
} wgsl_lens;
static_assert(offsetof(wgsl_lens, clip) == 0, "layout");
static_assert(offsetof(wgsl_lens, eye) == 64, "layout");
static_assert(offsetof(wgsl_lens, near) == 76, "layout");
static_assert(offsetof(wgsl_lens, forward) == 80, "layout");
static_assert(offsetof(wgsl_lens, range) == 92, "layout");
static_assert(offsetof(wgsl_lens, corner) == 96, "layout");
static_assert(offsetof(wgsl_lens, pitch) == 108, "layout");
static_assert(offsetof(wgsl_lens, right) == 112, "layout");
static_assert(offsetof(wgsl_lens, phase) == 124, "layout");
static_assert(offsetof(wgsl_lens, down) == 128, "layout");
static_assert(offsetof(wgsl_lens, is_light) == 140, "layout");
static_assert(offsetof(wgsl_lens, size) == 144, "layout");
static_assert(sizeof(wgsl_lens) == 160, "layout");

typedef struct wgsl_stage {
    hg_vec4 harmonics[9];
    hg_vec3 light_direction;
    float light_spread;
    hg_vec3 light_color;
    float ambient;
    hg_vec3 light_map_color;
    float firelight;
    hg_vec3 centre;
    float radius;
    hg_vec3 floor_color;
    float floor_unit;
    hg_vec3 caustic_casters;
    float varnish;
    hg_vec4 caustic_area;
    hg_vec4 to_caster_sides[3];
    hg_vec2 turn;
    uint32_t floor_kind;
    uint32_t flags;
    uint32_t tier;
    float levels;
    float grain;
    float droplet;
    float floor_reach;
    float sparkle;
    uint32_t padding_344[2];
} wgsl_stage;
static_assert(offsetof(wgsl_stage, harmonics) == 0, "layout");
static_assert(offsetof(wgsl_stage, light_direction) == 144, "layout");
static_assert(offsetof(wgsl_stage, light_spread) == 156, "layout");
static_assert(offsetof(wgsl_stage, light_color) == 160, "layout");
static_assert(offsetof(wgsl_stage, ambient) == 172, "layout");
static_assert(offsetof(wgsl_stage, light_map_color) == 176, "layout");
static_assert(offsetof(wgsl_stage, firelight) == 188, "layout");
static_assert(offsetof(wgsl_stage, centre) == 192, "layout");
static_assert(offsetof(wgsl_stage, radius) == 204, "layout");
static_assert(offsetof(wgsl_stage, floor_color) == 208, "layout");
static_assert(offsetof(wgsl_stage, floor_unit) == 220, "layout");
static_assert(offsetof(wgsl_stage, caustic_casters) == 224, "layout");
static_assert(offsetof(wgsl_stage, varnish) == 236, "layout");
static_assert(offsetof(wgsl_stage, caustic_area) == 240, "layout");
static_assert(offsetof(wgsl_stage, to_caster_sides) == 256, "layout");
static_assert(offsetof(wgsl_stage, turn) == 304, "layout");
static_assert(offsetof(wgsl_stage, floor_kind) == 312, "layout");
static_assert(offsetof(wgsl_stage, flags) == 316, "layout");
static_assert(offsetof(wgsl_stage, tier) == 320, "layout");
static_assert(offsetof(wgsl_stage, levels) == 324, "layout");
static_assert(offsetof(wgsl_stage, grain) == 328, "layout");
static_assert(offsetof(wgsl_stage, droplet) == 332, "layout");
static_assert(offsetof(wgsl_stage, floor_reach) == 336, "layout");
static_assert(offsetof(wgsl_stage, sparkle) == 340, "layout");
static_assert(sizeof(wgsl_stage) == 352, "layout");

typedef struct wgsl_material {
    hg_vec3 color;
    float roughness;
    hg_vec3 emission;
    float metallic;
    hg_vec3 absorption;
    float transmission;
    float refraction;
    float dispersion;
    float coat;
    float variation;
    float size;
    float span;
    uint32_t pattern;
    uint32_t thin;
} wgsl_material;
static_assert(offsetof(wgsl_material, color) == 0, "layout");
static_assert(offsetof(wgsl_material, roughness) == 12, "layout");
static_assert(offsetof(wgsl_material, emission) == 16, "layout");
static_assert(offsetof(wgsl_material, metallic) == 28, "layout");
static_assert(offsetof(wgsl_material, absorption) == 32, "layout");
static_assert(offsetof(wgsl_material, transmission) == 44, "layout");
static_assert(offsetof(wgsl_material, refraction) == 48, "layout");
static_assert(offsetof(wgsl_material, dispersion) == 52, "layout");
static_assert(offsetof(wgsl_material, coat) == 56, "layout");
static_assert(offsetof(wgsl_material, variation) == 60, "layout");
static_assert(offsetof(wgsl_material, size) == 64, "layout");
static_assert(offsetof(wgsl_material, span) == 68, "layout");
static_assert(offsetof(wgsl_material, pattern) == 72, "layout");
static_assert(offsetof(wgsl_material, thin) == 76, "layout");
static_assert(sizeof(wgsl_material) == 80, "layout");

typedef struct wgsl_batch {
    hg_vec3 box;
    uint32_t material;
    uint32_t first;
    uint32_t count;
    uint32_t counter_index;
    uint32_t parts;
} wgsl_batch;
static_assert(offsetof(wgsl_batch, box) == 0, "layout");
static_assert(offsetof(wgsl_batch, material) == 12, "layout");
static_assert(offsetof(wgsl_batch, first) == 16, "layout");
static_assert(offsetof(wgsl_batch, count) == 20, "layout");
static_assert(offsetof(wgsl_batch, counter_index) == 24, "layout");
static_assert(offsetof(wgsl_batch, parts) == 28, "layout");
static_assert(sizeof(wgsl_batch) == 32, "layout");

#endif
