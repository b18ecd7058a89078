/* Generated from chemistry.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_CHEMISTRY_GEN_H
#define HG_FIRE_CHEMISTRY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "fire/gas.gen.h"

#include <assert.h>

typedef struct wgsl_fire_chemistry {
    hg_vec4 diffusion;
    hg_vec4 air_enthalpy;
    float mixing;
    float buoyant_mixing;
    float flame_speed;
    float soot_formation;
    float soot_oxidation;
    float conduction;
    float eddy_diffusion;
    float radiation;
    float radiant_fraction;
    float beam_length;
    float wall_cooling;
    float fuel_dissipation;
    float smoke_dissipation;
    float steam_dissipation;
    float heat_dissipation;
    float retained;
    float faintest;
    float draught;
    uint32_t padding_104[2];
} wgsl_fire_chemistry;
static_assert(offsetof(wgsl_fire_chemistry, diffusion) == 0, "layout");
static_assert(offsetof(wgsl_fire_chemistry, air_enthalpy) == 16, "layout");
static_assert(offsetof(wgsl_fire_chemistry, mixing) == 32, "layout");
static_assert(offsetof(wgsl_fire_chemistry, buoyant_mixing) == 36, "layout");
static_assert(offsetof(wgsl_fire_chemistry, flame_speed) == 40, "layout");
static_assert(offsetof(wgsl_fire_chemistry, soot_formation) == 44, "layout");
static_assert(offsetof(wgsl_fire_chemistry, soot_oxidation) == 48, "layout");
static_assert(offsetof(wgsl_fire_chemistry, conduction) == 52, "layout");
static_assert(offsetof(wgsl_fire_chemistry, eddy_diffusion) == 56, "layout");
static_assert(offsetof(wgsl_fire_chemistry, radiation) == 60, "layout");
static_assert(offsetof(wgsl_fire_chemistry, radiant_fraction) == 64, "layout");
static_assert(offsetof(wgsl_fire_chemistry, beam_length) == 68, "layout");
static_assert(offsetof(wgsl_fire_chemistry, wall_cooling) == 72, "layout");
static_assert(offsetof(wgsl_fire_chemistry, fuel_dissipation) == 76, "layout");
static_assert(offsetof(wgsl_fire_chemistry, smoke_dissipation) == 80, "layout");
static_assert(offsetof(wgsl_fire_chemistry, steam_dissipation) == 84, "layout");
static_assert(offsetof(wgsl_fire_chemistry, heat_dissipation) == 88, "layout");
static_assert(offsetof(wgsl_fire_chemistry, retained) == 92, "layout");
static_assert(offsetof(wgsl_fire_chemistry, faintest) == 96, "layout");
static_assert(offsetof(wgsl_fire_chemistry, draught) == 100, "layout");
static_assert(sizeof(wgsl_fire_chemistry) == 112, "layout");

#endif
