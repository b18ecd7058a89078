/* Dam breaks, against experiments, and the volume that they keep. */
#include "validate/liquid.h"

enum { MOST_SAMPLES = 640 };

/* T = t √(2g/a), and Z = x/a from the back wall. As digitised in PySPH, and again in Lethe. */
static const hg_vec2 martin_moyce[] = {{0.832f, 1.217f},  {1.219f, 1.474f},  {1.997f, 2.292f}, {2.547f, 2.995f},
                                       {3.345f, 4.134f},  {4.034f, 4.944f},  {4.418f, 5.881f}, {5.091f, 6.980f},
                                       {5.685f, 7.945f},  {6.306f, 8.966f},  {6.822f, 9.986f}, {7.439f, 10.963f},
                                       {8.031f, 11.977f}, {8.633f, 13.005f}, {9.237f, 13.970f}};
static const hg_vec2 martin_moyce_early[] = {
    {0.41f, 1.11f}, {0.84f, 1.23f}, {1.19f, 1.44f}, {1.43f, 1.67f}, {1.63f, 1.89f}, {1.82f, 2.11f}, {1.97f, 2.33f},
    {2.2f, 2.56f},  {2.32f, 2.78f}, {2.5f, 3.0f},   {2.64f, 3.22f}, {2.82f, 3.44f}, {2.96f, 3.67f}};
static const hg_vec2 koshizuka[] = {{0.381f, 1.111f}, {0.769f, 1.252f}, {1.153f, 1.505f}, {1.537f, 1.892f},
                                    {1.935f, 2.241f}, {2.323f, 2.615f}, {2.719f, 3.003f}, {3.096f, 3.624f}};
/* The experiments' gates took time to open. Our times are all made later by this much. */
static const float GATE_SHIFT = 0.25f;

typedef struct column {
    double width, tank; /* a in metres, and the tank's length over it. */
    int cells;          /* Across a. */
    float last;         /* T. */
} column;

/* A ray along the floor finds the front, and passes through drops that have left it. */
static hg_status track_front(trial *run, column dam, hg_vec2 *fronts, uint32_t *count) {
    double a = dam.width, cell = a / dam.cells, depth = cell * (trial_quick(run) ? 4 : 8), length = a * dam.tank;
    double frequency = sqrt(2 * LIQUID_GRAVITY / a);
    int rate = (int)(frequency * (trial_quick(run) ? 10 : 40));
    hg_world *world;
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'world':{'rate':%d},'liquid':{'cell':%g,'bounds':[[0,0,0],[%g,%g,%g]]},'objects':"
                       "[{'name':'dam','type':'liquid','shape':{'box':[%g,%g,%g]},'position':[%g,%g,%g]}]}",
                       rate, cell, length, 2.5 * a, depth, a, 2 * a, depth, a / 2, a, depth / 2));
    hg_ray ray = {{(float)length, (float)(0.5 * cell), (float)(depth / 2)}, {-1, 0, 0}, (float)length};
    fronts[0] = (hg_vec2){0, 1};
    for (*count = 1; *count < MOST_SAMPLES && fronts[*count - 1].x < dam.last; ++*count) {
        const hg_stats *stats;
        double distance = 0;
        HG_TRY(trial_advance(run, world, 1.0 / rate, &stats));
        HG_TRY(liquid_cast(world, ray, &distance));
        /* Rays see the surface as it was when the tick's last step began. */
        fronts[*count] =
            (hg_vec2){GATE_SHIFT + (float)((*count - 0.5) / rate * frequency), (float)((length - distance) / a)};
    }
    return HG_OK;
}

static void compare_front(trial *run, const trial_series *ours, const trial_series *theirs, double tolerance) {
    double worst = 0;
    const hg_vec2 *after = ours->points + 1;
    for (const hg_vec2 *point = theirs->points; point < theirs->points + theirs->count; point++) {
        while (after->x < point->x && after + 1 < ours->points + ours->count) after++;
        float front = hg_mix(after[-1].y, after->y, (point->x - after[-1].x) / (after->x - after[-1].x));
        worst = fmax(worst, fabsf(front / point->y - 1));
    }
    trial_at_most(run, "worst error in the front, T shifted by 0.25", "%", 100 * worst, tolerance, theirs->label);
}

hg_status liquid_martin_moyce(trial *run) {
    hg_vec2 fronts[MOST_SAMPLES];
    uint32_t count = 0;
    HG_TRY(track_front(run, (column){0.05715, 18, 32, 9.3f}, fronts, &count));
    const trial_series series[] = {
        {"Hearthglass", fronts, count},
        {"Martin and Moyce 1952", martin_moyce, HG_COUNT(martin_moyce), true},
        {"Martin and Moyce 1952, early", martin_moyce_early, HG_COUNT(martin_moyce_early), true}};
    compare_front(run, series, series + 1, 10);
    compare_front(run, series, series + 2, 10);
    trial_plot(run, "liquid-dam-break", "t √(2g/a)", "front / a", series, HG_COUNT(series));
    return HG_OK;
}

hg_status liquid_koshizuka(trial *run) {
    hg_vec2 fronts[MOST_SAMPLES];
    uint32_t count = 0;
    HG_TRY(track_front(run, (column){0.146, 4, trial_quick(run) ? 8 : 32, 3.1f}, fronts, &count));
    const trial_series series[] = {{"Hearthglass", fronts, count},
                                   {"Koshizuka and Oka 1996", koshizuka, HG_COUNT(koshizuka), true}};
    compare_front(run, series, series + 1, 15);
    trial_plot(run, "liquid-dam-short", "t √(2g/a)", "front / a", series, HG_COUNT(series));
    return HG_OK;
}

/* The space occupied, against that of the same mass at rest. Mass is counted from the first tick, by which liquid
 * inside solids has been clipped. */
static hg_status watch_volume(trial *run, hg_world *world, const char *plot, double seconds) {
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, 1.0 / 60, &stats));
    hg_object_stats first = trial_object(stats, "water");
    hg_vec2 track[MOST_SAMPLES];
    uint32_t count = (uint32_t)(seconds * 10);
    double worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        HG_TRY(trial_advance(run, world, 0.1, &stats));
        double change = 100 * (trial_object(stats, "water").volume * 1000 / first.mass - 1);
        track[i] = (hg_vec2){0.1f * (float)(i + 1), (float)change};
        worst = fmax(worst, fabs(change));
    }
    trial_at_most(run, "worst change in the volume occupied", "%", worst, 2, "analytic");
    trial_at_most(run, "change in mass", "%", 100 * fabs(trial_object(stats, "water").mass / first.mass - 1), 1e-3,
                  "analytic");
    trial_plot(run, plot, "time, s", "change in volume, %", &(trial_series){"Hearthglass", track, count}, 1);
    return HG_OK;
}

hg_status liquid_spheric(trial *run) {
    hg_world *world;
    HG_TRY(trial_world(run, &world,
                       "{'version':1,'liquid':{'cell':0.0201,'bounds':[[0,0,0],[3.22,1,1]]},'objects':[{'name':'water',"
                       "'type':'liquid','shape':{'box':[1.228,0.55,1]},'position':[2.606,0.275,0.5]},"
                       "{'type':'collider','shape':{'box':[0.16,0.161,0.4]},'position':[0.7445,0.0805,0.5]}]}"));
    return watch_volume(run, world, "liquid-spheric", 6);
}

hg_status liquid_violent(trial *run) {
    bool quick = trial_quick(run);
    hg_world *world;
    HG_TRY(
        trial_world(run, &world,
                    "{'version':1,'liquid':{'cell':%g,'bounds':[[0,0,0],[1,1,0.5]]},'objects':[{'name':'water',"
                    "'type':'liquid','shape':{'box':[0.5,0.75,0.5]},'position':[0.25,0.375,0.25]},{'type':'collider',"
                    "'shape':{'box':[0.36,0.08,0.3]},'position':[0.7,0.22,0.25],'spin':[0,0,-270]}]}",
                    quick ? 0.0625 : 0.015625));
    return watch_volume(run, world, "liquid-volume", quick ? 1.5 : 10);
}
