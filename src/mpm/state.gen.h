/* Generated from state.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_STATE_GEN_H
#define HG_MPM_STATE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_PLACE_BITS (21u)
#define WGSL_MPM_SPEED_LIMIT (0.75)
#define WGSL_MPM_CHUNK (1024u)
#define WGSL_MPM_REGIONS (8u)

typedef struct wgsl_mpm_grid {
    hg_vec3 origin;
    float spacing;
    hg_vec3 cell;
    float particle_volume;
    hg_vec3 inverse_cell;
    float mass_unit;
    uint32_t blocks[3];
    uint32_t capacity;
    uint32_t ghost_low[3];
    uint32_t page_capacity;
    uint32_t ghost_high[3];
    uint32_t open;
    hg_vec3 gravity;
    float floor_friction;
    float friction;
    uint32_t mixed_friction;
    float tick;
    uint32_t seed;
    uint32_t substeps;
    uint32_t padding_132[3];
} wgsl_mpm_grid;
static_assert(offsetof(wgsl_mpm_grid, origin) == 0, "layout");
static_assert(offsetof(wgsl_mpm_grid, spacing) == 12, "layout");
static_assert(offsetof(wgsl_mpm_grid, cell) == 16, "layout");
static_assert(offsetof(wgsl_mpm_grid, particle_volume) == 28, "layout");
static_assert(offsetof(wgsl_mpm_grid, inverse_cell) == 32, "layout");
static_assert(offsetof(wgsl_mpm_grid, mass_unit) == 44, "layout");
static_assert(offsetof(wgsl_mpm_grid, blocks) == 48, "layout");
static_assert(offsetof(wgsl_mpm_grid, capacity) == 60, "layout");
static_assert(offsetof(wgsl_mpm_grid, ghost_low) == 64, "layout");
static_assert(offsetof(wgsl_mpm_grid, page_capacity) == 76, "layout");
static_assert(offsetof(wgsl_mpm_grid, ghost_high) == 80, "layout");
static_assert(offsetof(wgsl_mpm_grid, open) == 92, "layout");
static_assert(offsetof(wgsl_mpm_grid, gravity) == 96, "layout");
static_assert(offsetof(wgsl_mpm_grid, floor_friction) == 108, "layout");
static_assert(offsetof(wgsl_mpm_grid, friction) == 112, "layout");
static_assert(offsetof(wgsl_mpm_grid, mixed_friction) == 116, "layout");
static_assert(offsetof(wgsl_mpm_grid, tick) == 120, "layout");
static_assert(offsetof(wgsl_mpm_grid, seed) == 124, "layout");
static_assert(offsetof(wgsl_mpm_grid, substeps) == 128, "layout");
static_assert(sizeof(wgsl_mpm_grid) == 144, "layout");

typedef struct wgsl_mpm_substep {
    float dt;
    float kick;
    float coast;
    float late_coast;
} wgsl_mpm_substep;
static_assert(offsetof(wgsl_mpm_substep, dt) == 0, "layout");
static_assert(offsetof(wgsl_mpm_substep, kick) == 4, "layout");
static_assert(offsetof(wgsl_mpm_substep, coast) == 8, "layout");
static_assert(offsetof(wgsl_mpm_substep, late_coast) == 12, "layout");
static_assert(sizeof(wgsl_mpm_substep) == 16, "layout");

typedef struct wgsl_mpm_tag {
    uint32_t word;
    uint32_t across;
    uint32_t slot;
} wgsl_mpm_tag;
static_assert(offsetof(wgsl_mpm_tag, word) == 0, "layout");
static_assert(offsetof(wgsl_mpm_tag, across) == 4, "layout");
static_assert(offsetof(wgsl_mpm_tag, slot) == 8, "layout");
static_assert(sizeof(wgsl_mpm_tag) == 12, "layout");

typedef struct wgsl_mpm_shear {
    hg_vec2 diagonal;
    hg_vec2 upper;
    hg_vec2 rest;
} wgsl_mpm_shear;
static_assert(offsetof(wgsl_mpm_shear, diagonal) == 0, "layout");
static_assert(offsetof(wgsl_mpm_shear, upper) == 8, "layout");
static_assert(offsetof(wgsl_mpm_shear, rest) == 16, "layout");
static_assert(sizeof(wgsl_mpm_shear) == 24, "layout");

typedef struct wgsl_mpm_record {
    float velocity[3];
    uint32_t life;
    uint32_t look;
    float exposure;
} wgsl_mpm_record;
static_assert(offsetof(wgsl_mpm_record, velocity) == 0, "layout");
static_assert(offsetof(wgsl_mpm_record, life) == 12, "layout");
static_assert(offsetof(wgsl_mpm_record, look) == 16, "layout");
static_assert(offsetof(wgsl_mpm_record, exposure) == 20, "layout");
static_assert(sizeof(wgsl_mpm_record) == 24, "layout");

typedef struct wgsl_mpm_chunk {
    uint32_t block;
    uint32_t first;
    uint32_t count;
    uint32_t near_solid;
    uint32_t pages[8];
} wgsl_mpm_chunk;
static_assert(offsetof(wgsl_mpm_chunk, block) == 0, "layout");
static_assert(offsetof(wgsl_mpm_chunk, first) == 4, "layout");
static_assert(offsetof(wgsl_mpm_chunk, count) == 8, "layout");
static_assert(offsetof(wgsl_mpm_chunk, near_solid) == 12, "layout");
static_assert(offsetof(wgsl_mpm_chunk, pages) == 16, "layout");
static_assert(sizeof(wgsl_mpm_chunk) == 48, "layout");

typedef struct wgsl_mpm_page {
    uint32_t block;
    uint32_t before;
    uint32_t near_solid;
} wgsl_mpm_page;
static_assert(offsetof(wgsl_mpm_page, block) == 0, "layout");
static_assert(offsetof(wgsl_mpm_page, before) == 4, "layout");
static_assert(offsetof(wgsl_mpm_page, near_solid) == 8, "layout");
static_assert(sizeof(wgsl_mpm_page) == 12, "layout");

typedef struct wgsl_mpm_block {
    uint32_t count;
    uint32_t first;
    uint32_t stamp;
    uint32_t page;
} wgsl_mpm_block;
static_assert(offsetof(wgsl_mpm_block, count) == 0, "layout");
static_assert(offsetof(wgsl_mpm_block, first) == 4, "layout");
static_assert(offsetof(wgsl_mpm_block, stamp) == 8, "layout");
static_assert(offsetof(wgsl_mpm_block, page) == 12, "layout");
static_assert(sizeof(wgsl_mpm_block) == 16, "layout");

typedef struct wgsl_mpm_status {
    uint32_t particles;
    uint32_t unsorted;
    uint32_t chunks;
    uint32_t pages;
    uint32_t next_blocks;
    uint32_t next_particles;
    uint32_t next_chunks;
    uint32_t next_pages;
    uint32_t free_slots;
    uint32_t used_slots;
    uint32_t substeps;
    uint32_t born;
    uint32_t removed;
    uint32_t drained;
    uint32_t escaped;
    uint32_t melted;
    uint32_t boiled;
    uint32_t refused;
    uint32_t held;
    uint32_t non_finite;
    uint32_t overflow;
    uint32_t peak_compression;
    uint32_t top_speed;
    uint32_t solid_speed;
    uint32_t water;
    uint32_t totals[4];
    uint32_t sounds[240];
} wgsl_mpm_status;
static_assert(offsetof(wgsl_mpm_status, particles) == 0, "layout");
static_assert(offsetof(wgsl_mpm_status, unsorted) == 4, "layout");
static_assert(offsetof(wgsl_mpm_status, chunks) == 8, "layout");
static_assert(offsetof(wgsl_mpm_status, pages) == 12, "layout");
static_assert(offsetof(wgsl_mpm_status, next_blocks) == 16, "layout");
static_assert(offsetof(wgsl_mpm_status, next_particles) == 20, "layout");
static_assert(offsetof(wgsl_mpm_status, next_chunks) == 24, "layout");
static_assert(offsetof(wgsl_mpm_status, next_pages) == 28, "layout");
static_assert(offsetof(wgsl_mpm_status, free_slots) == 32, "layout");
static_assert(offsetof(wgsl_mpm_status, used_slots) == 36, "layout");
static_assert(offsetof(wgsl_mpm_status, substeps) == 40, "layout");
static_assert(offsetof(wgsl_mpm_status, born) == 44, "layout");
static_assert(offsetof(wgsl_mpm_status, removed) == 48, "layout");
static_assert(offsetof(wgsl_mpm_status, drained) == 52, "layout");
static_assert(offsetof(wgsl_mpm_status, escaped) == 56, "layout");
static_assert(offsetof(wgsl_mpm_status, melted) == 60, "layout");
static_assert(offsetof(wgsl_mpm_status, boiled) == 64, "layout");
static_assert(offsetof(wgsl_mpm_status, refused) == 68, "layout");
static_assert(offsetof(wgsl_mpm_status, held) == 72, "layout");
static_assert(offsetof(wgsl_mpm_status, non_finite) == 76, "layout");
static_assert(offsetof(wgsl_mpm_status, overflow) == 80, "layout");
static_assert(offsetof(wgsl_mpm_status, peak_compression) == 84, "layout");
static_assert(offsetof(wgsl_mpm_status, top_speed) == 88, "layout");
static_assert(offsetof(wgsl_mpm_status, solid_speed) == 92, "layout");
static_assert(offsetof(wgsl_mpm_status, water) == 96, "layout");
static_assert(offsetof(wgsl_mpm_status, totals) == 100, "layout");
static_assert(offsetof(wgsl_mpm_status, sounds) == 116, "layout");
static_assert(sizeof(wgsl_mpm_status) == 1076, "layout");

#endif
