/* Generated from momentum.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_MOMENTUM_GEN_H
#define HG_FIRE_MOMENTUM_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "exchange/media.gen.h"
#include "geometry/shape.gen.h"
#include "exchange/solids.gen.h"

#include <assert.h>

typedef struct wgsl_fire_forces {
    hg_vec3 axis;
    float updraft;
    hg_vec3 direction;
    float updraft_radius;
    float coriolis;
    float coriolis_radius;
    float buoyancy;
    float eddy_viscosity;
    float entrainment;
    uint32_t padding_52[3];
} wgsl_fire_forces;
static_assert(offsetof(wgsl_fire_forces, axis) == 0, "layout");
static_assert(offsetof(wgsl_fire_forces, updraft) == 12, "layout");
static_assert(offsetof(wgsl_fire_forces, direction) == 16, "layout");
static_assert(offsetof(wgsl_fire_forces, updraft_radius) == 28, "layout");
static_assert(offsetof(wgsl_fire_forces, coriolis) == 32, "layout");
static_assert(offsetof(wgsl_fire_forces, coriolis_radius) == 36, "layout");
static_assert(offsetof(wgsl_fire_forces, buoyancy) == 40, "layout");
static_assert(offsetof(wgsl_fire_forces, eddy_viscosity) == 44, "layout");
static_assert(offsetof(wgsl_fire_forces, entrainment) == 48, "layout");
static_assert(sizeof(wgsl_fire_forces) == 64, "layout");

#endif
