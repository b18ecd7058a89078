/* Fire against thermochemistry: flame temperatures, the power of a burner, and the speed of a premixed flame. */
#include "fire_plumes.h"

#include <stdio.h>

/* A stoichiometric mixture streams from a burner with no gravity and no losses, and pushes the air away. */
static hg_status flame_temperature(trial *run) {
    static const struct {
        const char *name;
        double kelvin;
    } fuels[] = {{"methane", 2225}, {"propane", 2265}, {"acetylene", 2539}, {"diesel", 2279}};
    for (size_t i = 0; i < HG_COUNT(fuels); i++) {
        hg_world *world;
        const hg_stats *stats;
        HG_TRY(trial_world(run, &world,
                           "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false},"
                           " 'fire': {'fuel': '%s', 'cell': %g, 'bounds': [[-0.4, -0.4, -0.4], [0.4, 0.4, 0.4]],"
                           "  'radiation': 0, 'mixing': 4, 'turbulence': {'strength': 0}},"
                           " 'objects': [{'type': 'burner', 'power': 2e5, 'premix': 1, 'temperature': 298.15,"
                           "  'shape': {'sphere': 0.12}}],"
                           " 'probes': [{'name': 'burnt', 'field': 'temperature', 'position': [0.11, 0.11, 0.11]}]}",
                           fuels[i].name, trial_quick(run) ? 0.05 : 0.025));
        HG_TRY(trial_advance(run, world, trial_quick(run) ? 0.4 : 0.6, &stats));
        char quantity[64];
        snprintf(quantity, sizeof quantity, "adiabatic flame temperature of %s", fuels[i].name);
        trial_compare(run, quantity, "K", trial_probe(stats, "burnt").x, fuels[i].kelvin, 0.02 * fuels[i].kelvin,
                      "chemical equilibrium");
    }
    return HG_OK;
}

static hg_status burner_power(trial *run) {
    bool quick = trial_quick(run);
    for (int fine = 0; fine < 2; fine++) {
        double cell = quick ? (fine ? 0.06 : 0.1) : (fine ? 0.02 : 0.04);
        hg_world *world;
        const hg_stats *stats;
        HG_TRY(trial_world(run, &world,
                           "{'version': 1, 'fire': {'cell': %g, 'bounds': [[-0.48, 0, -0.48], [0.48, %g, 0.48]]},"
                           " 'objects': [{'type': 'burner', 'power': 50000}]}",
                           cell, quick ? 1.44 : 2.4));
        HG_TRY(trial_advance(run, world, quick ? 0.7 : 2, &stats));
        HG_TRY(trial_advance(run, world, quick ? 0.8 : 4, &stats));
        char quantity[64];
        snprintf(quantity, sizeof quantity, "heat release of a 50 kW burner, %g mm cells", 1e3 * cell);
        trial_compare(run, quantity, "kW", 1e-3 * trial_figure(stats, "fire.heat_release"), 50, 7.5, "stated power");
    }
    return HG_OK;
}

/* The radius of the burnt gas, from the heat released. Its enthalpy at the flame temperature is 0.43 MJ/m³. */
static double burnt_radius(const hg_stats *stats) {
    return cbrt(trial_figure(stats, "fire.heat_released") / 0.425e6 * 3 / (4 * HG_PI));
}

/* A match lights a ball of cold, stoichiometric gas. The burnt gas grows at the flame speed times its expansion. */
static hg_status flame_front(trial *run) {
    const double expansion = 8.15, speed = 0.45;
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(run, &world,
                       "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false},"
                       " 'fire': {'cell': 0.0125, 'bounds': [[-1, -1, -1], [1, 1, 1]], 'mode': 'isobaric',"
                       "  'radiation': 0, 'turbulence': {'strength': 0}},"
                       " 'objects': [{'type': 'burner', 'power': {'keys': [[1, 2e6], [1.02, 0]]}, 'premix': 1,"
                       "   'pilot': false, 'shape': {'sphere': 0.1}},"
                       "  {'type': 'burner', 'power': 0, 'delay': 1.2, 'shape': {'sphere': 0.01}}]}"));
    HG_TRY(trial_advance(run, world, 1.2, &stats));
    trial_at_most(run, "heat released before the match", "J", trial_figure(stats, "fire.heat_released"), 0, "analytic");
    HG_TRY(trial_advance(run, world, 0.05, &stats));
    double before = burnt_radius(stats);
    HG_TRY(trial_advance(run, world, 0.1, &stats));
    trial_compare(run, "burning velocity of propane", "m/s", (burnt_radius(stats) - before) / 0.1 / expansion, speed,
                  0.25 * speed, "stated flame speed");
    return HG_OK;
}

const validation_case fire_cases[] = {
    {"fire-flame-temperature", "Adiabatic flame temperatures of the four fuels.", flame_temperature, false},
    {"fire-power", "An open burner releases its stated power, at two cell sizes.", burner_power, false},
    {"fire-front", "A flame spreads through cold, premixed gas at its stated speed.", flame_front, true},
    {"fire-puffing", "The puffing frequency of pool fires.", validate_fire_puffing, true},
    {"fire-flame-height", "Flame heights against Heskestad's correlation.", validate_fire_flame_height, true},
    {"fire-plume", "Centreline temperature and velocity against McCaffrey's measurements.", validate_fire_plume, true},
    {"fire-fine-flame", "The same within the flame, in cells of 12.5 mm instead of 20.", validate_fire_fine_flame,
     true},
    {0},
};
