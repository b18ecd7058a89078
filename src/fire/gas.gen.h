/* Generated from gas.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_GAS_GEN_H
#define HG_FIRE_GAS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"

#include <assert.h>

typedef struct wgsl_fire_fuel {
    hg_vec4 enthalpy[4];
    hg_vec4 steam_enthalpy;
    hg_vec4 masses;
    float oxygen;
    float products;
    float heat;
    float ignition;
    float lean;
    float rich;
    float dissociation;
    float soot_mass;
    uint32_t adiabatic;
    uint32_t padding_132[3];
} wgsl_fire_fuel;
static_assert(offsetof(wgsl_fire_fuel, enthalpy) == 0, "layout");
static_assert(offsetof(wgsl_fire_fuel, steam_enthalpy) == 64, "layout");
static_assert(offsetof(wgsl_fire_fuel, masses) == 80, "layout");
static_assert(offsetof(wgsl_fire_fuel, oxygen) == 96, "layout");
static_assert(offsetof(wgsl_fire_fuel, products) == 100, "layout");
static_assert(offsetof(wgsl_fire_fuel, heat) == 104, "layout");
static_assert(offsetof(wgsl_fire_fuel, ignition) == 108, "layout");
static_assert(offsetof(wgsl_fire_fuel, lean) == 112, "layout");
static_assert(offsetof(wgsl_fire_fuel, rich) == 116, "layout");
static_assert(offsetof(wgsl_fire_fuel, dissociation) == 120, "layout");
static_assert(offsetof(wgsl_fire_fuel, soot_mass) == 124, "layout");
static_assert(offsetof(wgsl_fire_fuel, adiabatic) == 128, "layout");
static_assert(sizeof(wgsl_fire_fuel) == 144, "layout");

#endif
