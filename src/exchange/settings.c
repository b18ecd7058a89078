#include "exchange/settings.h"

#define LIVE .flags = HG_PARAM_LIVE

static const hg_param world_rows[] = {
    HG_PARAM(hg_world_settings, gravity, VEC3, .value = {0, -9.81, 0}, .min = -1000, .max = 1000, .unit = "m/s²", LIVE,
             .group = "world", .help = "Acceleration of a falling body."),
    HG_PARAM(hg_world_settings, floor, BOOL, .value = {1}, .group = "world", .help = "A solid plane at y = 0."),
    HG_PARAM(hg_world_settings, floor_friction, FLOAT, .value = {0.5}, .max = 10, LIVE, .group = "world",
             .help = "Coulomb coefficient of the floor."),
    HG_PARAM(hg_world_settings, rate, INT, .value = {60}, .min = 10, .max = 10000, .unit = "Hz",
             .flags = HG_PARAM_ADVANCED, .group = "world",
             .help = "Ticks a second. Solvers choose their own substeps."),
    HG_PARAM(hg_world_settings, seed, INT, .value = {1}, .max = INT32_MAX, .flags = HG_PARAM_ADVANCED, .group = "world",
             .help = "Of all randomness."),
};

const hg_type hg_world_type = {.name = "world",
                               .help = "What all solvers share.",
                               .flags = HG_TYPE_SECTION,
                               .params = HG_PARAM_TABLE(hg_world_settings, world_rows)};

static const hg_param about_rows[] = {
    HG_PARAM(hg_about_settings, title, TEXT, LIVE, .group = "about", .help = "Its name in the gallery."),
    HG_PARAM(hg_about_settings, exhibit, TEXT, LIVE, .group = "about", .help = "The gallery's heading for it."),
    HG_PARAM(hg_about_settings, description, TEXT, LIVE, .group = "about",
             .help = "One sentence on what to see or do."),
    HG_PARAM(hg_about_settings, order, INT, .value = {100}, .max = 1000, LIVE, .group = "about",
             .help = "Its place in the exhibit."),
    HG_PARAM(hg_about_settings, seconds, FLOAT, .value = {2}, .max = 3600, .unit = "s", LIVE, .group = "about",
             .help = "Its best moment, and how long `run` goes when not told."),
};

const hg_type hg_about_type = {.name = "about",
                               .help = "Describes the scene.",
                               .flags = HG_TYPE_SECTION,
                               .params = HG_PARAM_TABLE(hg_about_settings, about_rows)};

static const char *const quality_names[] = {"low", "medium", "high", "ultra", NULL};

static const hg_param bench_rows[] = {
    HG_PARAM(hg_bench_settings, solver, TEXT, LIVE, .group = "bench",
             .help = "Whose steps are counted. With none, ticks or frames are."),
    HG_PARAM(hg_bench_settings, warm_up, FLOAT, .value = {0.5}, .max = 600, .unit = "s", LIVE, .group = "bench",
             .help = "Simulated time before timing starts."),
    HG_PARAM(hg_bench_settings, seconds, FLOAT, .value = {1}, .max = 600, .unit = "s", LIVE, .group = "bench",
             .help = "Simulated time that is timed."),
    HG_PARAM(hg_bench_settings, traffic, FLOAT, .max = 1e9, .unit = "bytes", LIVE, .group = "bench",
             .help = "The least that one element must read and write in a step, for the floor. With zero, all memory "
                     "is read and written once."),
    HG_PARAM(hg_bench_settings, width, INT, .max = 16384, LIVE, .group = "bench",
             .help = "Of a picture drawn after every tick, or zero for none."),
    HG_PARAM(hg_bench_settings, height, INT, .max = 16384, LIVE, .group = "bench", .help = "Of that picture."),
    HG_PARAM(hg_bench_settings, eyes, INT, .value = {1}, .min = 1, .max = 2, LIVE, .group = "bench",
             .help = "Two draws it in stereo."),
    HG_PARAM(hg_bench_settings, quality, CHOICE, .value = {HG_QUALITY_HIGH}, .choices = quality_names, LIVE,
             .group = "bench", .help = "The tier that it runs at."),
    HG_PARAM(hg_bench_settings, coupling, BOOL, .value = {1}, LIVE, .group = "bench",
             .help = "With several solvers, also times each of them alone, to find what coupling costs."),
};

const hg_type hg_bench_type = {.name = "bench",
                               .help = "How `hearthglass bench` times the scene.",
                               .flags = HG_TYPE_SECTION,
                               .params = HG_PARAM_TABLE(hg_bench_settings, bench_rows)};

const char *hg_quality_name(hg_quality quality) {
    return (uint32_t)quality < HG_QUALITY_COUNT ? quality_names[quality] : NULL;
}

static const hg_param collider_rows[] = {
    HG_PARAM(hg_collider_params, solid, BOOL, .value = {1}, LIVE, .group = "matter",
             .help = "Off, it is only scenery."),
    HG_PARAM(hg_collider_params, swept, BOOL, .value = {1}, .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED,
             .group = "matter",
             .help = "An edit of its pose moves it there during the next tick, pushing what it meets. Off, it jumps."),
    HG_PARAM(hg_collider_params, transient, BOOL, .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED, .group = "matter",
             .help = "A tool or a hand, which is left out of saved scenes and statistics."),
};

const hg_type hg_collider_type = {.name = "collider",
                                  .help = "A solid that every solver feels and none can move.",
                                  .params = HG_PARAM_TABLE(hg_collider_params, collider_rows)};

const hg_type hg_scenery_type = {
    .name = "scenery",
    .help = "A shape that is only drawn. Solvers, picking, statistics and checkpoints ignore it.",
    .flags = HG_TYPE_SCENERY};

static const char *const field_names[] = {"temperature", "velocity", "pressure", NULL};

static const hg_param probe_rows[] = {
    HG_PARAM(hg_probe_params, field, CHOICE, .choices = field_names, LIVE, .group = "probe",
             .help = "Temperature in K, velocity in m/s, or pressure in Pa above the air's."),
    HG_PARAM(hg_probe_params, position, VEC3, .min = -1e5, .max = 1e5, .unit = "m", LIVE, .group = "probe",
             .help = "Where it reads."),
};

const hg_type hg_probe_type = {.name = "probe",
                               .help = "Reads a field at a point, for the statistics.",
                               .flags = HG_TYPE_BARE,
                               .params = HG_PARAM_TABLE(hg_probe_params, probe_rows)};
