/* Generated from react.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_REACT_GEN_H
#define HG_FIRE_REACT_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "fire/gas.gen.h"

#include <assert.h>

typedef struct wgsl_fire_chemistry {
    float mixing;
    float buoyant_mixing;
    float flame_speed;
    float soot_formation;
    float soot_oxidation;
    float diffusion;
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
} wgsl_fire_chemistry;
static_assert(offsetof(wgsl_fire_chemistry, mixing) == 0, "layout");
static_assert(offsetof(wgsl_fire_chemistry, buoyant_mixing) == 4, "layout");
static_assert(offsetof(wgsl_fire_chemistry, flame_speed) == 8, "layout");
static_assert(offsetof(wgsl_fire_chemistry, soot_formation) == 12, "layout");
static_assert(offsetof(wgsl_fire_chemistry, soot_oxidation) == 16, "layout");
static_assert(offsetof(wgsl_fire_chemistry, diffusion) == 20, "layout");
static_assert(offsetof(wgsl_fire_chemistry, conduction) == 24, "layout");
static_assert(offsetof(wgsl_fire_chemistry, eddy_diffusion) == 28, "layout");
static_assert(offsetof(wgsl_fire_chemistry, radiation) == 32, "layout");
static_assert(offsetof(wgsl_fire_chemistry, radiant_fraction) == 36, "layout");
static_assert(offsetof(wgsl_fire_chemistry, beam_length) == 40, "layout");
static_assert(offsetof(wgsl_fire_chemistry, wall_cooling) == 44, "layout");
static_assert(offsetof(wgsl_fire_chemistry, fuel_dissipation) == 48, "layout");
static_assert(offsetof(wgsl_fire_chemistry, smoke_dissipation) == 52, "layout");
static_assert(offsetof(wgsl_fire_chemistry, steam_dissipation) == 56, "layout");
static_assert(offsetof(wgsl_fire_chemistry, heat_dissipation) == 60, "layout");
static_assert(offsetof(wgsl_fire_chemistry, retained) == 64, "layout");
static_assert(offsetof(wgsl_fire_chemistry, faintest) == 68, "layout");
static_assert(offsetof(wgsl_fire_chemistry, draught) == 72, "layout");
static_assert(sizeof(wgsl_fire_chemistry) == 76, "layout");

#endif
