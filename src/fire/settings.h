/* The `fire` section and the `burner` type. The rows in settings.c say what each field means. */
#ifndef HG_FIRE_SETTINGS_H
#define HG_FIRE_SETTINGS_H

#include "exchange/object.h"
#include "exchange/volume.h"

typedef enum hg_fire_mode { HG_FIRE_AUTO, HG_FIRE_ISOBARIC, HG_FIRE_ADIABATIC } hg_fire_mode;
typedef enum hg_fire_advection { HG_FIRE_MACCORMACK, HG_FIRE_SEMI_LAGRANGIAN } hg_fire_advection;
typedef enum hg_fire_filter { HG_FIRE_A_TROUS, HG_FIRE_EXACT } hg_fire_filter;

typedef struct hg_fire_settings {
    int32_t fuel;
    float cell;
    hg_bounds bounds;
    bool sparse;
    int32_t max_bricks;
    float threshold;
    int32_t mode, advection;
    float courant;
    int32_t max_substeps;
    float residual;
    int32_t max_iterations;
    float relaxation, mixing, flame_speed;
    float soot_formation, soot_oxidation;
    float diffusion, conduction, eddy_diffusion, eddy_viscosity, entrainment;
    float radiation, wall_cooling;
    struct {
        float fuel, smoke, steam, heat;
    } dissipation;
    struct {
        float strength, flame;
        hg_vec3 gains;
        int32_t bands, filter;
    } turbulence;
    hg_vec3 wind;
    float buoyancy;
    hg_vec3 axis;
    struct {
        float strength, radius;
        hg_vec3 direction;
    } updraft;
    struct {
        float rate, radius;
    } coriolis;
    struct {
        float strength, radius, swirl, rise, inflow;
    } guide;
    struct {
        float rate, size, scatter;
    } sparks;
    hg_fire_look look;
} hg_fire_settings;

typedef struct hg_burner_params {
    float power, premix, temperature, speed;
    bool pilot;
    float pilot_time;
    float energy, delay, interval, shock;
} hg_burner_params;

extern const hg_type hg_fire_type, hg_burner_type;

#endif
