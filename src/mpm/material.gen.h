/* Generated from material.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_MATERIAL_GEN_H
#define HG_MPM_MATERIAL_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "mpm/state.gen.h"

#include <assert.h>

#define WGSL_MPM_SOURCES (128u)

typedef struct wgsl_mpm_material {
    uint32_t kind;
    float mass;
    float bulk;
    float shear;
    float strength;
    float slope;
    float tension;
    float viscosity;
    float bulk_viscosity;
    float hardening;
    float hardening_limit;
    float volume;
    hg_vec2 own;
    float friction;
    float solid_share;
} wgsl_mpm_material;
static_assert(offsetof(wgsl_mpm_material, kind) == 0, "layout");
static_assert(offsetof(wgsl_mpm_material, mass) == 4, "layout");
static_assert(offsetof(wgsl_mpm_material, bulk) == 8, "layout");
static_assert(offsetof(wgsl_mpm_material, shear) == 12, "layout");
static_assert(offsetof(wgsl_mpm_material, strength) == 16, "layout");
static_assert(offsetof(wgsl_mpm_material, slope) == 20, "layout");
static_assert(offsetof(wgsl_mpm_material, tension) == 24, "layout");
static_assert(offsetof(wgsl_mpm_material, viscosity) == 28, "layout");
static_assert(offsetof(wgsl_mpm_material, bulk_viscosity) == 32, "layout");
static_assert(offsetof(wgsl_mpm_material, hardening) == 36, "layout");
static_assert(offsetof(wgsl_mpm_material, hardening_limit) == 40, "layout");
static_assert(offsetof(wgsl_mpm_material, volume) == 44, "layout");
static_assert(offsetof(wgsl_mpm_material, own) == 48, "layout");
static_assert(offsetof(wgsl_mpm_material, friction) == 56, "layout");
static_assert(offsetof(wgsl_mpm_material, solid_share) == 60, "layout");
static_assert(sizeof(wgsl_mpm_material) == 64, "layout");

#endif
