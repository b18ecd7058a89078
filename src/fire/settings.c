#include "fire/settings.h"

#include "fire/fuels.h"

static const char *const mode_names[] = {"auto", "isobaric", "adiabatic", NULL};
static const char *const advection_names[] = {"maccormack", "semi-lagrangian", NULL};
static const char *const filter_names[] = {"a-trous", "exact", NULL};

#define LIVE HG_PARAM_LIVE
#define EXPERT (HG_PARAM_LIVE | HG_PARAM_ADVANCED)
#define ROW(section, how, ...) HG_PARAM(hg_fire_settings, __VA_ARGS__, .group = (section), .flags = (how))
#define SIMULATION(...) ROW("simulation", __VA_ARGS__)
#define ART(...) ROW("art direction", __VA_ARGS__)
#define RENDERING(...) ROW("rendering", LIVE, __VA_ARGS__)

static const hg_param fire_rows[] = {
    ROW("sourcing", 0, fuel, CHOICE, .value = {HG_FUEL_PROPANE}, .choices = hg_fuel_names,
        .help = "What every burner supplies."),
    SIMULATION(HG_PARAM_LOGARITHMIC, cell, FLOAT, .value = {0.02}, .min = 1e-4, .max = 100, .unit = "m",
               .help = "The width of a cell. Left out, it suits the size of the fire and the quality tier."),
    SIMULATION(0, bounds, BOUNDS, .min = -1e5, .max = 1e5, .unit = "m",
               .help = "The open box that holds the gas, grown to whole bricks of 8 cells. Left out, it fits the "
                       "burners."),
    SIMULATION(HG_PARAM_ADVANCED, sparse, BOOL, .value = {1},
               .help = "Simulates only the bricks around fire and smoke. Otherwise the whole box is simulated."),
    SIMULATION(HG_PARAM_ADVANCED, max_bricks, INT, .max = 4e6,
               .help = "The size of the pool of bricks, at 60 kB each. Zero suits it to the box and the device."),
    SIMULATION(EXPERT, threshold, FLOAT, .value = {1}, .min = 0.001, .max = 1000,
               .help = "Scales how faint smoke and warmth may be before their bricks are given up."),
    SIMULATION(0, mode, CHOICE, .choices = mode_names,
               .help = "Isobaric gas burns at constant pressure. Adiabatic gas burns at constant volume, then cools as "
                       "it expands. Auto is adiabatic if there is a charge."),
    SIMULATION(LIVE, advection, CHOICE, .choices = advection_names,
               .help = "MacCormack is of second order and keeps detail; semi-Lagrangian is of first order."),
    SIMULATION(EXPERT, courant, FLOAT, .value = {2}, .min = 0.2, .max = 5,
               .help = "How many cells the fastest gas may cross in a step."),
    SIMULATION(EXPERT, max_substeps, INT, .value = {48}, .min = 1, .max = 256,
               .help = "The most steps in a tick. Gas that needs more is carried less exactly."),
    SIMULATION(EXPERT | HG_PARAM_LOGARITHMIC, residual, FLOAT, .value = {1e-3}, .min = 1e-5, .max = 0.5,
               .help = "The pressure solve stops when this share of the divergence is left."),
    SIMULATION(EXPERT, max_iterations, INT, .value = {16}, .min = 1, .max = 100,
               .help = "The most multigrid cycles in one pressure solve."),
    SIMULATION(EXPERT, relaxation, FLOAT, .value = {0.008}, .max = 1, .unit = "s",
               .help = "How long compressed gas takes to expand. Left out, it suits the size of the fireball, and is "
                       "zero in isobaric mode."),
    SIMULATION(LIVE, mixing, FLOAT, .value = {1}, .max = 20,
               .help = "Scales the rate at which fuel and oxygen meet inside a cell, and so burn."),
    SIMULATION(LIVE, flame_speed, FLOAT, .value = {0.45}, .max = 200, .unit = "m/s",
               .help = "The speed of a flame into still, premixed gas. Left out, it is the fuel's."),
    SIMULATION(LIVE, soot_formation, FLOAT, .value = {0.6}, .max = 100, .unit = "1/s",
               .help = "The rate at which hot fuel without oxygen turns to soot. Left out, it suits the fuel and the "
                       "fire's size."),
    SIMULATION(LIVE, soot_oxidation, FLOAT, .value = {30}, .max = 1000, .unit = "1/s",
               .help = "The rate at which hot soot burns in spare oxygen. Less makes more smoke."),
    SIMULATION(EXPERT, diffusion, FLOAT, .value = {2e-5}, .max = 1, .unit = "m²/s",
               .help = "The diffusivity of nitrogen. Lighter gases diffuse faster, and soot not at all."),
    SIMULATION(EXPERT, conduction, FLOAT, .value = {3e-5}, .max = 1, .unit = "m²/s", .help = "Thermal diffusivity."),
    SIMULATION(EXPERT, eddy_diffusion, FLOAT, .value = {0.05}, .max = 2,
               .help = "Mixing by eddies smaller than a cell, as a share of the cell times the shear across it."),
    SIMULATION(EXPERT, eddy_viscosity, FLOAT, .value = {0.01}, .max = 2, .help = "The same for momentum."),
    SIMULATION(EXPERT, entrainment, FLOAT, .value = {0.25}, .max = 2,
               .help = "How much the weight of the air that a flame draws in holds it back."),
    SIMULATION(LIVE, radiation, FLOAT, .value = {1}, .max = 2, .help = "Scales radiative cooling."),
    SIMULATION(EXPERT, wall_cooling, FLOAT, .value = {20}, .max = 1000, .unit = "W/(m² K)",
               .help = "Convection from the gas to solids and the floor."),
    ART(LIVE, dissipation.fuel, FLOAT, .max = 100, .unit = "1/s", .help = "The rate at which fuel turns inert."),
    ART(LIVE, dissipation.smoke, FLOAT, .value = {0.1}, .max = 100, .unit = "1/s",
        .help = "The rate at which soot fades."),
    ART(LIVE, dissipation.steam, FLOAT, .value = {0.5}, .max = 100, .unit = "1/s",
        .help = "The rate at which steam fades."),
    ART(LIVE, dissipation.heat, FLOAT, .max = 100, .unit = "1/s", .help = "The rate at which warmth fades."),
    ART(LIVE, turbulence.strength, FLOAT, .value = {1}, .max = 10,
        .help = "Restores the small eddies that the grid smooths away."),
    ART(EXPERT, turbulence.flame, FLOAT, .value = {2}, .max = 100,
        .help = "How much more it does so in the hottest gas."),
    ART(EXPERT, turbulence.gains, VEC3, .value = {0.6, 1, 1}, .max = 10,
        .help = "Scales eddies of about 4, 8 and 16 cells."),
    ART(EXPERT, turbulence.bands, INT, .value = {3}, .min = 1, .max = 3, .help = "How many of those sizes are used."),
    ART(EXPERT, turbulence.filter, CHOICE, .choices = filter_names,
        .help = "How eddies are sorted by size: one spread-out filter for each, or repeated box averages."),
    ART(LIVE, wind, VEC3, .min = -200, .max = 200, .unit = "m/s", .help = "The velocity of the surrounding air."),
    ART(LIVE, buoyancy, FLOAT, .value = {1}, .min = -4, .max = 4, .help = "Scales the pull of gravity on the gas."),
    ART(LIVE, axis, VEC3, .min = -1e5, .max = 1e5, .unit = "m",
        .help = "The foot of the updraft, the Coriolis force and the guide."),
    ART(LIVE, updraft.strength, FLOAT, .max = 1, .help = "How far gravity is warped near the axis."),
    ART(LIVE, updraft.radius, FLOAT, .value = {1}, .min = 0.001, .max = 1e4, .unit = "m",
        .help = "How far from the axis it is warped."),
    ART(LIVE, updraft.direction, VEC3, .value = {0, 1, 0}, .min = -1, .max = 1,
        .help = "The direction of the axis, along which hot gas then rises."),
    ART(LIVE, coriolis.rate, FLOAT, .min = -100, .max = 100, .unit = "1/s",
        .help = "Turns air that flows towards the axis into a vortex."),
    ART(LIVE, coriolis.radius, FLOAT, .value = {1.5}, .min = 0.001, .max = 1e4, .unit = "m",
        .help = "How far from the axis that force reaches."),
    ART(LIVE, guide.strength, FLOAT, .max = 100, .unit = "1/s",
        .help = "Steers large-scale motion towards a vortex around the axis, and leaves the detail alone."),
    ART(LIVE, guide.radius, FLOAT, .value = {0.5}, .min = 0.001, .max = 1e4, .unit = "m",
        .help = "The radius of that vortex's core."),
    ART(LIVE, guide.swirl, FLOAT, .min = -200, .max = 200, .unit = "m/s", .help = "Its speed around the core."),
    ART(LIVE, guide.rise, FLOAT, .min = -200, .max = 200, .unit = "m/s",
        .help = "Its upward speed in the core. Zero leaves that to buoyancy."),
    ART(LIVE, guide.inflow, FLOAT, .min = -200, .max = 200, .unit = "m/s",
        .help = "Its inward speed along the ground."),
    RENDERING(sparks.rate, FLOAT, .value = {15}, .max = 50000, .unit = "1/s",
              .help = "Sparks born in the flame. A charge throws a burst of them."),
    RENDERING(sparks.size, FLOAT, .value = {0.0012}, .min = 1e-5, .max = 1, .unit = "m", .help = "A spark's radius."),
    RENDERING(sparks.scatter, FLOAT, .value = {0.6}, .max = 100, .unit = "m/s",
              .help = "The random speed with which a spark starts."),
    RENDERING(look.brightness, FLOAT, .value = {1}, .max = 100, .help = "Scales the light of the flame."),
    RENDERING(look.smoke, FLOAT, .value = {8.7}, .max = 1000, .unit = "m²/g", .help = "How much light soot stops."),
    RENDERING(look.smoke_color, COLOR, .value = {0.25, 0.25, 0.25}, .max = 1,
              .help = "The share of that light which it scatters."),
    RENDERING(look.hollow, FLOAT, .value = {0.6}, .max = 1,
              .help = "Confines the glow to thin sheets, which are brightest edge on."),
    RENDERING(look.diffusion, FLOAT, .value = {0.3}, .max = 1, .help = "Cools the flame's shell."),
    RENDERING(look.crust, FLOAT, .value = {0.5}, .max = 4, .help = "Darkens bulges of soot."),
    RENDERING(look.detail, FLOAT, .value = {1}, .max = 2,
              .help = "Draws eddies that are too small for the grid to keep."),
    RENDERING(look.blue, FLOAT, .value = {1}, .max = 100, .help = "Scales the blue glow of flame that has no soot."),
};

const hg_type hg_fire_type = {.name = "fire",
                              .help = "The gas: its grid, its chemistry, the forces on it and its look.",
                              .flags = HG_TYPE_SECTION,
                              .params = HG_PARAM_TABLE(hg_fire_settings, fire_rows)};

#define BURNER(how, ...) HG_PARAM(hg_burner_params, __VA_ARGS__, .group = "sourcing", .flags = (how))

static const hg_param burner_rows[] = {
    BURNER(LIVE | HG_PARAM_LOGARITHMIC, power, FLOAT, .value = {50000}, .max = 1e11, .unit = "W",
           .help = "The heat that its flow of fuel releases when all of it burns. Left out of a charge, it is zero."),
    BURNER(LIVE, premix, FLOAT, .max = 4,
           .help = "The share of the air that the fuel needs which comes with it. Left out of a charge, it is 0.4."),
    BURNER(LIVE, temperature, FLOAT, .value = {288.15}, .min = 200, .max = 3000, .unit = "K",
           .help = "Of the gas that it supplies."),
    BURNER(LIVE, speed, FLOAT, .min = -300, .max = 300, .unit = "m/s",
           .help = "Makes it a jet along its own y axis. `velocity` does the same in the world's frame."),
    BURNER(LIVE, pilot, BOOL, .value = {1},
           .help = "Lights the gas in it. Without a pilot the fuel waits for a flame; with no power it is a match."),
    BURNER(LIVE, pilot_time, FLOAT, .max = 1e6, .unit = "s",
           .help = "How long the pilot burns, after which the fire can be put out. Zero is for ever."),
    BURNER(LIVE | HG_PARAM_LOGARITHMIC, energy, FLOAT, .max = 1e13, .unit = "J",
           .help = "Makes it a charge, which releases fuel of this heat all at once, under pressure."),
    BURNER(LIVE, delay, FLOAT, .max = 1e6, .unit = "s", .help = "How long it waits before it starts or goes off."),
    BURNER(LIVE, interval, FLOAT, .max = 1e6, .unit = "s",
           .help = "The time until a charge goes off again. Zero is never."),
    BURNER(LIVE, shock, FLOAT, .value = {0.05}, .max = 1,
           .help = "The share of a charge's energy that strikes bodies as a blast wave."),
};

const hg_type hg_burner_type = {.name = "burner",
                                .help = "A source of fuel, or a charge. Without a shape or a scale, it is sized to "
                                        "suit its power or its energy.",
                                .params = HG_PARAM_TABLE(hg_burner_params, burner_rows),
                                .shape = HG_SHAPE_CYLINDER,
                                .dimensions = {0.13f, 0.04f, 0}};
