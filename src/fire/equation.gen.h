/* Generated from equation.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_EQUATION_GEN_H
#define HG_FIRE_EQUATION_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"

#include <assert.h>

typedef struct wgsl_fire_solve {
    uint32_t cycle_groups[3];
    uint32_t running;
    uint32_t update_groups[3];
    float alpha;
    float beta;
    float curvature;
    float image_norm;
    float goal;
    float worst_residual;
    uint32_t most_cycles;
    uint32_t cycles;
    float owed;
} wgsl_fire_solve;
static_assert(offsetof(wgsl_fire_solve, cycle_groups) == 0, "layout");
static_assert(offsetof(wgsl_fire_solve, running) == 12, "layout");
static_assert(offsetof(wgsl_fire_solve, update_groups) == 16, "layout");
static_assert(offsetof(wgsl_fire_solve, alpha) == 28, "layout");
static_assert(offsetof(wgsl_fire_solve, beta) == 32, "layout");
static_assert(offsetof(wgsl_fire_solve, curvature) == 36, "layout");
static_assert(offsetof(wgsl_fire_solve, image_norm) == 40, "layout");
static_assert(offsetof(wgsl_fire_solve, goal) == 44, "layout");
static_assert(offsetof(wgsl_fire_solve, worst_residual) == 48, "layout");
static_assert(offsetof(wgsl_fire_solve, most_cycles) == 52, "layout");
static_assert(offsetof(wgsl_fire_solve, cycles) == 56, "layout");
static_assert(offsetof(wgsl_fire_solve, owed) == 60, "layout");
static_assert(sizeof(wgsl_fire_solve) == 64, "layout");

typedef struct wgsl_fire_cycle {
    uint32_t index;
    uint32_t count;
    uint32_t level;
    float tolerance;
    uint32_t polished;
    uint32_t run;
} wgsl_fire_cycle;
static_assert(offsetof(wgsl_fire_cycle, index) == 0, "layout");
static_assert(offsetof(wgsl_fire_cycle, count) == 4, "layout");
static_assert(offsetof(wgsl_fire_cycle, level) == 8, "layout");
static_assert(offsetof(wgsl_fire_cycle, tolerance) == 12, "layout");
static_assert(offsetof(wgsl_fire_cycle, polished) == 16, "layout");
static_assert(offsetof(wgsl_fire_cycle, run) == 20, "layout");
static_assert(sizeof(wgsl_fire_cycle) == 24, "layout");

typedef struct wgsl_fire_level {
    uint32_t cells[3];
    uint32_t first;
} wgsl_fire_level;
static_assert(offsetof(wgsl_fire_level, cells) == 0, "layout");
static_assert(offsetof(wgsl_fire_level, first) == 12, "layout");
static_assert(sizeof(wgsl_fire_level) == 16, "layout");

typedef struct wgsl_fire_levels {
    wgsl_fire_level levels[12];
    uint32_t top;
    uint32_t padding_196[3];
} wgsl_fire_levels;
static_assert(offsetof(wgsl_fire_levels, levels) == 0, "layout");
static_assert(offsetof(wgsl_fire_levels, top) == 192, "layout");
static_assert(sizeof(wgsl_fire_levels) == 208, "layout");

#endif
