/* Generated from grid.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_GRID_GEN_H
#define HG_FIRE_GRID_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_FIRE_AMBIENT (288.15)
#define WGSL_FIRE_MOLES (42.2925)
#define WGSL_FIRE_DENSITY (1.22016)
#define WGSL_FIRE_GROUND_SLOT (1u)
#define WGSL_FIRE_FIRST_SLOT (2u)
#define WGSL_FIRE_DENSITY_PLANE (2u)
#define WGSL_FIRE_OBSTACLE_PLANE (3u)
#define WGSL_FIRE_PLANES (5u)
#define WGSL_FIRE_LONGEST_TRACE (5.9)

typedef struct wgsl_fire_grid {
    hg_vec3 origin;
    float cell;
    uint32_t bricks[3];
    uint32_t slots;
    hg_vec3 wind;
    float dt;
    hg_vec3 gravity;
    uint32_t grounded;
    float tick_dt;
    uint32_t substep;
    uint32_t step;
    uint32_t seed;
    uint32_t burner_count;
    uint32_t substeps;
    uint32_t padding_88[2];
} wgsl_fire_grid;
static_assert(offsetof(wgsl_fire_grid, origin) == 0, "layout");
static_assert(offsetof(wgsl_fire_grid, cell) == 12, "layout");
static_assert(offsetof(wgsl_fire_grid, bricks) == 16, "layout");
static_assert(offsetof(wgsl_fire_grid, slots) == 28, "layout");
static_assert(offsetof(wgsl_fire_grid, wind) == 32, "layout");
static_assert(offsetof(wgsl_fire_grid, dt) == 44, "layout");
static_assert(offsetof(wgsl_fire_grid, gravity) == 48, "layout");
static_assert(offsetof(wgsl_fire_grid, grounded) == 60, "layout");
static_assert(offsetof(wgsl_fire_grid, tick_dt) == 64, "layout");
static_assert(offsetof(wgsl_fire_grid, substep) == 68, "layout");
static_assert(offsetof(wgsl_fire_grid, step) == 72, "layout");
static_assert(offsetof(wgsl_fire_grid, seed) == 76, "layout");
static_assert(offsetof(wgsl_fire_grid, burner_count) == 80, "layout");
static_assert(offsetof(wgsl_fire_grid, substeps) == 84, "layout");
static_assert(sizeof(wgsl_fire_grid) == 96, "layout");

typedef struct wgsl_fire_brick {
    int32_t corner[3];
    uint32_t slot;
    uint32_t links[27];
    uint32_t fresh;
} wgsl_fire_brick;
static_assert(offsetof(wgsl_fire_brick, corner) == 0, "layout");
static_assert(offsetof(wgsl_fire_brick, slot) == 12, "layout");
static_assert(offsetof(wgsl_fire_brick, links) == 16, "layout");
static_assert(offsetof(wgsl_fire_brick, fresh) == 124, "layout");
static_assert(sizeof(wgsl_fire_brick) == 128, "layout");

typedef struct wgsl_fire_ledger {
    hg_vec4 sums;
    float warmth;
    float speed;
    uint32_t busy;
    uint32_t home;
    float radiance;
    uint32_t padding_36[3];
} wgsl_fire_ledger;
static_assert(offsetof(wgsl_fire_ledger, sums) == 0, "layout");
static_assert(offsetof(wgsl_fire_ledger, warmth) == 16, "layout");
static_assert(offsetof(wgsl_fire_ledger, speed) == 20, "layout");
static_assert(offsetof(wgsl_fire_ledger, busy) == 24, "layout");
static_assert(offsetof(wgsl_fire_ledger, home) == 28, "layout");
static_assert(offsetof(wgsl_fire_ledger, radiance) == 32, "layout");
static_assert(sizeof(wgsl_fire_ledger) == 48, "layout");

typedef struct wgsl_fire_status {
    uint32_t heat[2];
    uint32_t radiated[2];
    uint32_t steps;
    uint32_t cycles;
    uint32_t clamps;
    uint32_t non_finite;
    uint32_t refused_bricks;
    uint32_t bricks;
    uint32_t blocked_burner;
    uint32_t cycles_needed;
    float warmth;
    float speed;
    float residual;
    float flame_height;
    float fuel;
    float soot;
    float steam;
    float stored_heat;
} wgsl_fire_status;
static_assert(offsetof(wgsl_fire_status, heat) == 0, "layout");
static_assert(offsetof(wgsl_fire_status, radiated) == 8, "layout");
static_assert(offsetof(wgsl_fire_status, steps) == 16, "layout");
static_assert(offsetof(wgsl_fire_status, cycles) == 20, "layout");
static_assert(offsetof(wgsl_fire_status, clamps) == 24, "layout");
static_assert(offsetof(wgsl_fire_status, non_finite) == 28, "layout");
static_assert(offsetof(wgsl_fire_status, refused_bricks) == 32, "layout");
static_assert(offsetof(wgsl_fire_status, bricks) == 36, "layout");
static_assert(offsetof(wgsl_fire_status, blocked_burner) == 40, "layout");
static_assert(offsetof(wgsl_fire_status, cycles_needed) == 44, "layout");
static_assert(offsetof(wgsl_fire_status, warmth) == 48, "layout");
static_assert(offsetof(wgsl_fire_status, speed) == 52, "layout");
static_assert(offsetof(wgsl_fire_status, residual) == 56, "layout");
static_assert(offsetof(wgsl_fire_status, flame_height) == 60, "layout");
static_assert(offsetof(wgsl_fire_status, fuel) == 64, "layout");
static_assert(offsetof(wgsl_fire_status, soot) == 68, "layout");
static_assert(offsetof(wgsl_fire_status, steam) == 72, "layout");
static_assert(offsetof(wgsl_fire_status, stored_heat) == 76, "layout");
static_assert(sizeof(wgsl_fire_status) == 80, "layout");

#endif
