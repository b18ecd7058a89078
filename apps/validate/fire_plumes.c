#include "fire_plumes.h"

#include "core/text.h"
#include "fire_instruments.h"

#include <stdio.h>

#define SAMPLE_RATE 30 /* Hz. */
#define PUFF_SAMPLES (12 * SAMPLE_RATE)
#define STATIONS 10
#define FLAME_STATIONS 5
#define KILOWATTS 33.0
#define PLUME_SAMPLES 200 /* A tenth of a second apart. */

static double characteristic_diameter(double watts) { return pow(watts / 1.107e6, 0.4); }
static double heskestad_height(double watts, double diameter) {
    return 0.235 * pow(1e-3 * watts, 0.4) - 1.02 * diameter;
}

/* A round methane burner in the floor, with a velocity probe half a diameter above it. */
static hg_status pool_fire(trial *run, hg_world **world, double watts, double diameter, double cell) {
    double height = 1.7 * heskestad_height(watts, diameter) + diameter, reach = 0.25 * height + diameter;
    return trial_world(run, world,
                       "{'version': 1, 'fire': {'fuel': 'methane', 'cell': %g, 'bounds': [[%g, 0, %g], [%g, %g, %g]]},"
                       " 'objects': [{'type': 'burner', 'power': %g, 'shape': {'cylinder': [%g, %g]}}],"
                       " 'probes': [{'name': 'neck', 'field': 'velocity', 'position': [0, %g, 0]}]}",
                       cell, -reach, -reach, reach, height, reach, watts, diameter / 2, 2 * cell, diameter / 2);
}

/* The frequency of the highest peak of the power spectrum, smoothed over 0.2 Hz. */
static double peak_frequency(const double *samples, int count) {
    double mean = 0, best = 0, best_power = 0;
    for (int i = 0; i < count; i++) mean += samples[i] / count;
    for (int step = 25; step < 400; step++) {
        double power = 0;
        for (int side = -2; side <= 2; side++) {
            double real = 0, imaginary = 0, turn = 2 * HG_PI * (0.02 * step + 0.05 * side) / SAMPLE_RATE;
            for (int i = 0; i < count; i++) {
                real += (samples[i] - mean) * cos(turn * i);
                imaginary += (samples[i] - mean) * sin(turn * i);
            }
            power += real * real + imaginary * imaginary;
        }
        if (power > best_power) best = 0.02 * step;
        best_power = fmax(best_power, power);
    }
    return best;
}

static hg_status puffing_frequency(trial *run, double watts, double diameter, double *frequency) {
    hg_world *world;
    const hg_stats *stats;
    double samples[PUFF_SAMPLES];
    HG_TRY(pool_fire(run, &world, watts, diameter, diameter / 24));
    HG_TRY(trial_advance(run, world, 3, &stats));
    for (int i = 0; i < PUFF_SAMPLES; i++) {
        HG_TRY(trial_advance(run, world, 1.0 / SAMPLE_RATE, &stats));
        samples[i] = trial_probe(stats, "neck").y;
    }
    *frequency = peak_frequency(samples, PUFF_SAMPLES);
    return HG_OK;
}

hg_status validate_fire_puffing(trial *run) {
    double large, small, expected = 1.5 / sqrt(0.3);
    HG_TRY(puffing_frequency(run, 2.07e6, 1, &large));
    trial_compare(run, "puffing of a 1 m methane fire", "Hz", large, 1.65, 0.15 * 1.65, "Tieszen et al. 2004");
    HG_TRY(puffing_frequency(run, 45e3, 0.3, &small));
    trial_compare(run, "puffing of a 0.3 m methane fire", "Hz", small, expected, 0.2 * expected,
                  "Cetegen and Ahmed 1993");
    return HG_OK;
}

static hg_status mean_flame_height(trial *run, double watts, double diameter, double cell, double *height) {
    const int samples = 60;
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(pool_fire(run, &world, watts, diameter, cell));
    HG_TRY(trial_advance(run, world, 3, &stats));
    *height = 0;
    for (int i = 0; i < samples; i++) {
        HG_TRY(trial_advance(run, world, 0.1, &stats));
        *height += trial_figure(stats, "fire.flame_height") / samples;
    }
    return HG_OK;
}

hg_status validate_fire_flame_height(trial *run) {
    static const struct {
        double strength, resolution; /* Q*, and cells across D*. */
    } fires[] = {{1, 20}, {2, 20}, {5, 20}, {10, 20}, {2, 10}, {2, 5}};
    const double diameter = 1.13;
    hg_vec2 ours[4], published[4];
    for (size_t i = 0; i < HG_COUNT(fires); i++) {
        double watts = fires[i].strength * 1.107e6 * pow(diameter, 2.5), height;
        double expected = heskestad_height(watts, diameter);
        HG_TRY(mean_flame_height(run, watts, diameter, characteristic_diameter(watts) / fires[i].resolution, &height));
        char quantity[64];
        snprintf(quantity, sizeof quantity, "flame height at Q* = %g, D*/dx = %g", fires[i].strength,
                 fires[i].resolution);
        trial_compare(run, quantity, "m", height, expected, 0.15 * expected, "Heskestad 1983");
        if (i >= HG_COUNT(ours)) continue;
        ours[i] = (hg_vec2){(float)fires[i].strength, (float)(height / diameter)};
        published[i] = (hg_vec2){(float)fires[i].strength, (float)(expected / diameter)};
    }
    trial_series series[] = {{"Hearthglass", ours, 4, false}, {"Heskestad", published, 4, true}};
    trial_plot(run, "fire-flame-height", "Q*", "flame height / diameter", series, 2);
    return HG_OK;
}

/* Heights over Q^0.4, in m/kW^0.4: two in the flame, three where it is intermittent, and five in the plume. */
static const double stations[STATIONS] = {0.04, 0.07, 0.1, 0.14, 0.18, 0.25, 0.3, 0.4, 0.5, 0.6};

static double mccaffrey_speed(double z) { return z < 0.08 ? 6.84 * sqrt(z) : z < 0.2 ? 1.93 : 1.12 / cbrt(z); }
static double mccaffrey_warmth(double z) { return z < 0.08 ? 800 : z < 0.2 ? 63 / z : 21.6 * pow(z, -5.0 / 3); }

/* A grid over the burner, and how many of the stations lie in it. */
typedef struct rig {
    double cell, reach, height;
    int stations;
    const char *temperature_plot, *velocity_plot;
} rig;

static hg_status mccaffrey_burner(trial *run, hg_world **world, const rig *grid) {
    hg_text probes = {0};
    for (int i = 0; i < 2 * grid->stations; i++)
        hg_text_print(&probes, "%s{'name': 'p%d', 'field': '%s', 'position': [0, %g, 0]}", i ? "," : "", i,
                      i % 2 ? "velocity" : "temperature", stations[i / 2] * pow(KILOWATTS, 0.4));
    char *list;
    HG_TRY(hg_text_finish(&probes, &list));
    hg_status status = trial_world(
        run, world,
        "{'version': 1, 'fire': {'fuel': 'methane', 'cell': %g, 'bounds': [[%g, 0, %g], [%g, %g, %g]]},"
        " 'objects': [{'type': 'burner', 'power': %g, 'shape': {'box': [0.3, 0.03, 0.3]}}], 'probes': [%s]}",
        grid->cell, -grid->reach, -grid->reach, grid->reach, grid->height, grid->reach, 1e3 * KILOWATTS, list);
    hg_free(list);
    return status;
}

/* Means at each station: what the experiment's instrument would read, and what the gas itself does. */
typedef struct profile {
    int count;
    double reading[STATIONS], gas[STATIONS];
} profile;

static void compare_profile(trial *run, const char *name, const char *label, const char *unit, const profile *means,
                            double (*correlation)(double), double flame_tolerance) {
    hg_vec2 readings[STATIONS], gas[STATIONS], published[STATIONS];
    for (int i = 0; i < means->count; i++) {
        double expected = correlation(stations[i]);
        char quantity[80];
        snprintf(quantity, sizeof quantity, "%s at z/Q^0.4 = %g", label, stations[i]);
        trial_compare(run, quantity, unit, means->reading[i], expected,
                      (stations[i] < 0.2 ? flame_tolerance : 0.2) * expected, "McCaffrey 1979");
        readings[i] = (hg_vec2){(float)stations[i], (float)means->reading[i]};
        gas[i] = (hg_vec2){(float)stations[i], (float)means->gas[i]};
        published[i] = (hg_vec2){(float)stations[i], (float)expected};
    }
    trial_series series[] = {{"Hearthglass, by instrument", readings, means->count, false},
                             {"Hearthglass, the gas itself", gas, means->count, false},
                             {"McCaffrey", published, means->count, true}};
    trial_plot(run, name, "z / Q^0.4, m/kW^0.4", label, series, HG_COUNT(series));
}

static gas_sample sample_station(const hg_stats *stats, int station) {
    char temperature[16], velocity[16];
    snprintf(temperature, sizeof temperature, "p%d", 2 * station);
    snprintf(velocity, sizeof velocity, "p%d", 2 * station + 1);
    return (gas_sample){trial_probe(stats, temperature).x, trial_probe(stats, velocity)};
}

static hg_status compare_centreline(trial *run, const rig *grid) {
    const double speed_scale = pow(KILOWATTS, 0.2);
    gas_sample samples[STATIONS][PLUME_SAMPLES];
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(mccaffrey_burner(run, &world, grid));
    HG_TRY(trial_advance(run, world, 4, &stats));
    for (int sample = 0; sample < PLUME_SAMPLES; sample++) {
        HG_TRY(trial_advance(run, world, 0.1, &stats));
        for (int i = 0; i < grid->stations; i++) samples[i][sample] = sample_station(stats, i);
    }
    profile warmth = {.count = grid->stations}, speed = warmth;
    for (int i = 0; i < grid->stations; i++) {
        double bead = thermocouple_reading(samples[i], PLUME_SAMPLES);
        warmth.reading[i] = bead - FIRE_AMBIENT;
        speed.reading[i] = velocity_probe_reading(samples[i], PLUME_SAMPLES, bead) / speed_scale;
        for (int sample = 0; sample < PLUME_SAMPLES; sample++) {
            warmth.gas[i] += (samples[i][sample].kelvin - FIRE_AMBIENT) / PLUME_SAMPLES;
            speed.gas[i] += samples[i][sample].velocity.y / speed_scale / PLUME_SAMPLES;
        }
    }
    compare_profile(run, grid->temperature_plot, "thermocouple's rise", "K", &warmth, mccaffrey_warmth, 0.25);
    compare_profile(run, grid->velocity_plot, "probe's velocity / Q^0.2", "m/s", &speed, mccaffrey_speed, 0.2);
    return HG_OK;
}

hg_status validate_fire_plume(trial *run) {
    return compare_centreline(run, &(rig){0.02, 1.2, 3, STATIONS, "fire-plume-temperature", "fire-plume-velocity"});
}

/* Twenty cells across D*, as for flame heights. The flame's neck is then wide enough to break up by itself. */
hg_status validate_fire_fine_flame(trial *run) {
    return compare_centreline(
        run, &(rig){0.0125, 0.48, 1.28, FLAME_STATIONS, "fire-fine-flame-temperature", "fire-fine-flame-velocity"});
}
