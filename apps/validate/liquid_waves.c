/* Still water, waves, drops and films, against theory. */
#include "validate/liquid.h"

enum { MOST_SAMPLES = 512 };

hg_status liquid_still(trial *run) {
    const bool quick = trial_quick(run);
    const double depth = 0.77, side = quick ? 0.4 : 0.8;
    hg_world *world;
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'liquid':{'cell':%g,'bounds':[[0,0,0],[%g,1,%g]]},'objects':[{'name':'water',"
                       "'type':'liquid','shape':{'box':[%g,%g,%g]},'position':[%g,%g,%g]}],"
                       "'probes':[{'name':'deep','field':'pressure','position':[0.17,0.07,0.23]}]}",
                       quick ? 0.05 : 0.0125, side, side, side, depth, side, side / 2, depth / 2, side / 2));
    const hg_stats *stats = NULL;
    double speed = 0;
    for (int i = 0; i < (quick ? 2 : 20); i++) {
        HG_TRY(trial_advance(run, world, 0.5, &stats));
        speed = fmax(speed, trial_figure(stats, "liquid.rms_speed"));
    }
    double pressure = 1000 * LIQUID_GRAVITY * (depth - 0.07);
    trial_at_most(run, "worst rms speed", "m/s", speed, 0.01 * sqrt(LIQUID_GRAVITY * depth), "analytic");
    trial_compare(run, "pressure at 0.7 m", "Pa", trial_probe(stats, "deep").x, pressure, 0.01 * pressure, "analytic");
    trial_compare(run, "height of the centre of mass", "m", trial_object(stats, "water").position.y, depth / 2,
                  0.005 * depth, "analytic");
    return HG_OK;
}

hg_status liquid_sloshing(trial *run) {
    const bool quick = trial_quick(run);
    const double length = 1.73, depth = 0.6, cell = length / (quick ? 24 : 128), wavenumber = HG_PI / length;
    hg_world *world;
    /* The surface starts tilted, 0.02 m high at one end. */
    HG_TRY(trial_world(
        run, &world,
        "{'version':1,'liquid':{'cell':%g,'bounds':[[-0.865,0,0],[0.865,0.865,%g]]},'objects':[{'name':"
        "'water','type':'liquid','shape':{'box':[3,2,1]},'position':[0.0231,-0.3997,0],'angles':[0,0,1.325]}]}",
        cell, cell * (quick ? 4 : 16)));
    hg_vec2 track[MOST_SAMPLES];
    const uint32_t count = quick ? 66 : 256;
    for (uint32_t i = 0; i < count; i++) {
        const hg_stats *stats;
        HG_TRY(trial_advance(run, world, 1.0 / 30, &stats));
        track[i] = (hg_vec2){(float)(i + 1) / 30, trial_object(stats, "water").position.x};
    }
    double period = 2 * HG_PI / sqrt(LIQUID_GRAVITY * wavenumber * tanh(wavenumber * depth));
    trial_compare(run, "period", "s", liquid_period(track, count), period, 0.02 * period, "linear theory");
    trial_plot(run, "liquid-sloshing", "time, s", "centre of mass, m", &(trial_series){"Hearthglass", track, count}, 1);
    return HG_OK;
}

static const double RADIUS = 0.005, TENSION = 0.0728, DENSITY = 998;
enum { DROP_RATE = 600 };

/* A drop with no weight, stretched along y at constant volume, with probes at its centre and halfway out. */
static hg_status make_drop(trial *run, int cells, double stretch, double viscosity, hg_world **world) {
    return trial_world(run, world,
                       "{'version':1,'world':{'gravity':[0,0,0],'floor':false,'rate':%d},'liquid':{'cell':%g,'bounds':"
                       "[[-0.0075,-0.0075,-0.0075],[0.0075,0.0075,0.0075]]},'objects':[{'name':'drop','type':'liquid',"
                       "'shape':{'sphere':%g},'scale':[%g,%g,%g],'density':%g,'surface_tension':%g,'viscosity':%g}],"
                       "'probes':[{'name':'centre','field':'pressure','position':[0,0,0]},"
                       "{'name':'up','field':'velocity','position':[0,0.0025,0]},"
                       "{'name':'down','field':'velocity','position':[0,-0.0025,0]}]}",
                       DROP_RATE, RADIUS / cells, RADIUS, 1 / sqrt(stretch), stretch, 1 / sqrt(stretch), DENSITY,
                       TENSION, viscosity);
}

hg_status liquid_resting_drop(trial *run) {
    const bool quick = trial_quick(run);
    const int samples = quick ? 3 : 20;
    hg_world *world;
    HG_TRY(make_drop(run, quick ? 6 : 16, 1, 0.02, &world));
    double pressure = 0, laplace = 2 * TENSION / RADIUS;
    for (int i = 0; i < samples; i++) {
        const hg_stats *stats;
        HG_TRY(trial_advance(run, world, 1.0 / DROP_RATE, &stats));
        pressure += (double)trial_probe(stats, "centre").x / samples;
    }
    trial_compare(run, "pressure", "Pa", pressure, laplace, 0.05 * laplace, "Young and Laplace");
    return HG_OK;
}

/* Tracks the rate at which the drop stretches, over two periods. Its kinetic energy in each gives the rate of decay. */
static hg_status ring(trial *run, double viscosity, hg_vec2 *track, uint32_t count, double *decay) {
    double energies[2] = {0};
    hg_world *world;
    HG_TRY(make_drop(run, 16, 1.08, viscosity, &world));
    for (uint32_t i = 0; i < count; i++) {
        const hg_stats *stats;
        HG_TRY(trial_advance(run, world, 1.0 / DROP_RATE, &stats));
        track[i] = (hg_vec2){(float)(i + 1) / DROP_RATE, trial_probe(stats, "up").y - trial_probe(stats, "down").y};
        energies[2 * i / count] += pow(trial_figure(stats, "liquid.rms_speed"), 2);
    }
    *decay = log(energies[0] / energies[1]) * DROP_RATE / count;
    return HG_OK;
}

hg_status liquid_ringing_drop(trial *run) {
    enum { COUNT = 112 };
    const double viscosity = 0.02, volume = RADIUS * RADIUS * RADIUS;
    hg_vec2 thin[COUNT], thick[COUNT];
    double thin_decay = 0, thick_decay = 0;
    HG_TRY(ring(run, 0, thin, COUNT, &thin_decay));
    HG_TRY(ring(run, viscosity, thick, COUNT, &thick_decay));
    double period = 2 * HG_PI / sqrt(8 * TENSION / (DENSITY * volume)),
           decay = 5 * viscosity / (DENSITY * RADIUS * RADIUS);
    trial_compare(run, "period", "ms", 1e3 * liquid_period(thin, COUNT), 1e3 * period, 50 * period, "Rayleigh 1879");
    trial_compare(run, "decay, net of the inviscid run", "1/s", thick_decay - thin_decay, decay, 0.2 * decay,
                  "Lamb 1932");
    const trial_series series[] = {{"inviscid", thin, COUNT}, {"0.02 Pa s", thick, COUNT}};
    trial_plot(run, "liquid-drop-ringing", "time, s", "stretching, m/s", series, HG_COUNT(series));
    return HG_OK;
}

/* Gravity is tilted over a long, wide film. Far from the walls its speed is g sin θ (h y − y²/2) / ν. */
hg_status liquid_viscous_film(trial *run) {
    const bool quick = trial_quick(run);
    const double thickness = 0.02, along = 2, viscosity = 20, height = 0.75 * thickness;
    hg_world *world;
    HG_TRY(trial_world(
        run, &world,
        "{'version':1,'world':{'gravity':[%g,-1,0],'rate':100},'liquid':{'cell':%g,'bounds':[[-0.1,0,-0.06],"
        "[0.1,0.04,0.06]]},'objects':[{'name':'film','type':'liquid','viscosity':%g,'surface_tension':0,"
        "'shape':{'box':[0.2,%g,0.12]},'position':[0,%g,0]}],"
        "'probes':[{'name':'middle','field':'velocity','position':[0,%g,0]}]}",
        along, thickness / (quick ? 4 : 12), viscosity, thickness, thickness / 2, height));
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, quick ? 0.05 : 0.1, &stats));
    double speed = along * (thickness * height - height * height / 2) * 1000 / viscosity;
    trial_compare(run, "speed at three quarters of its depth", "m/s", trial_probe(stats, "middle").x, speed,
                  0.1 * speed, "Nusselt 1916");
    return HG_OK;
}
