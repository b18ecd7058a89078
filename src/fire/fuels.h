/* The fuels, and the thermodynamic data of the gases that they burn to. */
#ifndef HG_FIRE_FUELS_H
#define HG_FIRE_FUELS_H

#include "fire/gas.gen.h"

typedef enum hg_fuel_kind { HG_FUEL_METHANE, HG_FUEL_PROPANE, HG_FUEL_ACETYLENE, HG_FUEL_DIESEL } hg_fuel_kind;

typedef struct hg_fuel {
    float carbon, hydrogen; /* Atoms in a molecule. */
    float heat;             /* The lower heating value, kJ/mol. */
    float ignition;         /* K. */
    float lean, rich;       /* Flammable equivalence ratios. */
    float flame_speed;      /* m/s. */
    float radiant_fraction;
    float soot_formation; /* 1/s. */
    float enthalpy[4];
} hg_fuel;

extern const char *const hg_fuel_names[];

const hg_fuel *hg_fuel_get(int32_t kind);
wgsl_fire_fuel hg_fuel_describe(const hg_fuel *fuel, bool adiabatic);
/* By Graham's law, from that of nitrogen. */
hg_vec4 hg_fuel_diffusivities(const wgsl_fire_fuel *described, float nitrogens);
hg_vec4 hg_fuel_air_enthalpy(const wgsl_fire_fuel *described);

#endif
