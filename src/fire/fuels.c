#include "fire/fuels.h"

#include <math.h>

#define GAS_CONSTANT 8.314462618f
#define CARBON_MASS 0.012011f /* kg/mol. */
#define HYDROGEN_MASS 0.001008f
#define OXYGEN_MASS 0.0319988f
#define NITROGEN_MASS 0.0280134f

/* Each enthalpy is h = a₁t + a₂t² + a₃t³ + a₄t⁴ in kJ/mol, with t in thousands of kelvin above ambient. They are least
 * squares fits to heat capacities from the NASA polynomials, from 288 to 4000 K. */
static const float nitrogen[4] = {29.1f, 2.8990f, -0.3959f, 0.0145f};
static const float oxygen[4] = {29.4f, 4.5999f, -1.0644f, 0.1101f};
static const float carbon_dioxide[4] = {38.0452f, 14.9335f, -4.2743f, 0.4558f};
static const float water[4] = {32.7023f, 6.6850f, -0.4213f, -0.0328f};

/* Dissociated over whole molecules at 2500 K, fitted to equilibrium flame temperatures. */
#define CARBON_DIOXIDE_DISSOCIATION 0.13f
#define WATER_DISSOCIATION 0.09f

const char *const hg_fuel_names[] = {"methane", "propane", "acetylene", "diesel", NULL};

static const hg_fuel fuels[] = {
    {1, 4, 802.3f, 810, 0.5f, 1.7f, 0.38f, 0.2f, 0.2f, {34.2995f, 33.4565f, -6.8535f, 0.5799f}},
    {3, 8, 2043.1f, 743, 0.51f, 2.5f, 0.45f, 0.29f, 0.6f, {73.9739f, 92.2476f, -24.7463f, 2.5365f}},
    {2, 2, 1256, 578, 0.31f, 6, 1.55f, 0.35f, 1.5f, {44.9288f, 20.8019f, -5.1868f, 0.5228f}},
    {12, 23, 7300, 483, 0.4f, 4, 0.35f, 0.35f, 1, {296.0015f, 316.4261f, -87.2015f, 9.0235f}},
};

const hg_fuel *hg_fuel_get(int32_t kind) { return &fuels[kind]; }

wgsl_fire_fuel hg_fuel_describe(const hg_fuel *fuel, bool adiabatic) {
    float demand = fuel->carbon + fuel->hydrogen / 4, products = fuel->carbon + fuel->hydrogen / 2;
    float mass = fuel->carbon * CARBON_MASS + fuel->hydrogen * HYDROGEN_MASS;
    float dry = fuel->carbon / products; /* The share of the products that is CO₂. */
    wgsl_fire_fuel described = {
        .masses = {mass, OXYGEN_MASS, NITROGEN_MASS, (mass + demand * OXYGEN_MASS) / products},
        .oxygen = demand,
        .products = products,
        .heat = fuel->heat,
        .ignition = fuel->ignition,
        .lean = fuel->lean,
        .rich = fuel->rich,
        .dissociation = dry * CARBON_DIOXIDE_DISSOCIATION + (1 - dry) * WATER_DISSOCIATION,
        .soot_mass = fuel->carbon * CARBON_MASS,
        .adiabatic = adiabatic,
    };
    for (int power = 0; power < 4; power++) {
        float work = adiabatic && power == 0 ? GAS_CONSTANT : 0;
        float burnt = dry * carbon_dioxide[power] + (1 - dry) * water[power];
        described.enthalpy[power] =
            (hg_vec4){fuel->enthalpy[power] - work, oxygen[power] - work, nitrogen[power] - work, burnt - work};
    }
    described.steam_enthalpy = (hg_vec4){water[0] - (adiabatic ? GAS_CONSTANT : 0), water[1], water[2], water[3]};
    return described;
}

hg_vec4 hg_fuel_diffusivities(const wgsl_fire_fuel *described, float nitrogens) {
    hg_vec4 masses = described->masses;
    float scale = nitrogens * sqrtf(masses.z);
    return (hg_vec4){scale / sqrtf(masses.x), scale / sqrtf(masses.y), nitrogens, scale / sqrtf(masses.w)};
}

hg_vec4 hg_fuel_air_enthalpy(const wgsl_fire_fuel *described) {
    float powers[4];
    for (int i = 0; i < 4; i++) powers[i] = 0.21f * described->enthalpy[i].y + 0.79f * described->enthalpy[i].z;
    return (hg_vec4){powers[0], powers[1], powers[2], powers[3]};
}
