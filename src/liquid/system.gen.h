/* Generated from system.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_SYSTEM_GEN_H
#define HG_LIQUID_SYSTEM_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "liquid/state.gen.h"

#include <assert.h>

#define WGSL_LIQUID_SOLVER_GROUP (256u)
#define WGSL_LIQUID_MOST_GROUPS (1024u)
#define WGSL_LIQUID_VECTORS (11u)

typedef struct wgsl_liquid_solve {
    uint32_t done;
    uint32_t iterations;
    float fit;
    float last_fit;
    float first_error;
    float scale;
    uint32_t sealed;
    uint32_t datum;
    float parts[4096];
} wgsl_liquid_solve;
static_assert(offsetof(wgsl_liquid_solve, done) == 0, "layout");
static_assert(offsetof(wgsl_liquid_solve, iterations) == 4, "layout");
static_assert(offsetof(wgsl_liquid_solve, fit) == 8, "layout");
static_assert(offsetof(wgsl_liquid_solve, last_fit) == 12, "layout");
static_assert(offsetof(wgsl_liquid_solve, first_error) == 16, "layout");
static_assert(offsetof(wgsl_liquid_solve, scale) == 20, "layout");
static_assert(offsetof(wgsl_liquid_solve, sealed) == 24, "layout");
static_assert(offsetof(wgsl_liquid_solve, datum) == 28, "layout");
static_assert(offsetof(wgsl_liquid_solve, parts) == 32, "layout");
static_assert(sizeof(wgsl_liquid_solve) == 16416, "layout");

#endif
