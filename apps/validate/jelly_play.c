/* Grips, the swing and the trampoline. */
#include "jelly.h"

#define TOY "the Jelly Baby and Droppie toys"

static hg_status cast(hg_world *world, hg_vec3 origin, hg_vec3 direction, hg_hit *hit) {
    hg_ticket ticket;
    HG_TRY(hg_rays_request(world, &(hg_ray){origin, direction, 10}, 1, &ticket));
    HG_TRY(hg_device_wait(hg_world_get_device(world)));
    return hg_rays_collect(world, ticket, hit);
}

hg_status jelly_grab(hg_world *world, uint32_t grip, hg_vec3 origin, hg_vec3 direction, hg_hit *hit) {
    HG_TRY(cast(world, origin, direction, hit));
    return hg_grip_begin(world, grip, hit);
}

/* With no weight, a grip that is exactly on the point that it took has nothing to pull. */
static hg_status exact_picking(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    hg_hit hit, again;
    const hg_vec3 eye = {0.1f, 0.2f, 0.3f}, direction = hg_normalize(hg_sub(hg_v3(0.01f, 0.07f, 0), eye));
    HG_TRY(jelly_scene(run, &world, "jelly-baby",
                       (const char *[]){"world.gravity", "[0, 0, 0]", "baby.angles", "[0, 30, 0]", NULL}));
    HG_TRY(jelly_grab(world, 0, eye, direction, &hit));
    HG_TRY(trial_advance(run, world, 0.2, &stats));
    HG_TRY(cast(world, eye, direction, &again));
    trial_at_most(run, "distance of the grip from the hit", "µm",
                  1e6 * hg_distance(again.local, hit.local) + 1e6 * hg_distance(again.position, hit.position), 20, TOY);
    return HG_OK;
}

static hg_status hanging(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    hg_hit hit;
    HG_TRY(jelly_scene(run, &world, "jelly-baby",
                       (const char *[]){"baby.position", "[0, 0.1, 0]", "baby.viscosity", "100", NULL}));
    HG_TRY(jelly_grab(world, 0, hg_v3(0, 1, 0), hg_v3(0, -1, 0), &hit));
    HG_TRY(trial_advance(run, world, 1, &stats));
    double mean = 0;
    for (int tick = 0; tick < 60; tick++) {
        HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
        mean += trial_figure(stats, "jelly.grip_lead") / 60;
    }
    /* The spring is 90 N/m for a body of 190 g, and in proportion for others. */
    const double expected = 1e3 * 0.19 * 2.4 / 90;
    trial_compare(run, "extension of the grip under the baby's weight", "mm", 1e3 * mean, expected, 0.1 * expected,
                  "analytic");
    return HG_OK;
}

hg_status jelly_grips(trial *run) {
    HG_TRY(exact_picking(run));
    return hanging(run);
}

hg_status jelly_shaking(trial *run) {
    static const hg_vec3 sides[3] = {{1, 0.025f, 0}, {-1, 0.025f, 0}, {0, 0.05f, 1}};
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(jelly_scene(run, &world, "droppie", (const char *[]){"droppie.position", "[0, 0, 0]", NULL}));
    HG_TRY(trial_advance(run, world, 0, &stats));
    double volume = trial_object(stats, "droppie").volume, worst = 0;
    for (uint32_t grip = 0; grip < 3; grip++) {
        hg_hit hit;
        HG_TRY(jelly_grab(world, grip, sides[grip], hg_v3(-sides[grip].x, 0, -sides[grip].z), &hit));
    }
    uint32_t seed = 1;
    for (int move = 0; move < (trial_quick(run) ? 45 : 300); move++) {
        for (uint32_t grip = 0; grip < 3; grip++) {
            float x = hg_random(&seed) - 0.5f, y = hg_random(&seed) - 0.2f, z = hg_random(&seed) - 0.5f;
            HG_TRY(hg_grip_move(world, grip, hg_scale(hg_v3(x, y, z), 0.4f)));
        }
        HG_TRY(trial_advance(run, world, 2 * JELLY_TICK, &stats));
        worst = fmax(worst, fabs(trial_object(stats, "droppie").volume / volume - 1));
    }
    trial_at_most(run, "change of volume while shaken", "%", 100 * worst, 30, TOY);
    for (uint32_t grip = 0; grip < 3; grip++) HG_TRY(hg_grip_end(world, grip));
    double released = hg_world_get_time(world);
    do HG_TRY(trial_advance(run, world, 0.25, &stats));
    while (trial_figure(stats, "jelly.awake") > 0 && hg_world_get_time(world) < released + 21);
    trial_at_least(run, "least volume ratio of any element in any substep", "",
                   trial_figure(stats, "jelly.least_volume_ratio"), 0.12, TOY);
    trial_at_most(run, "time to fall asleep afterwards", "s", hg_world_get_time(world) - released, 20, TOY);
    trial_compare(run, "volume ratio afterwards", "", trial_object(stats, "droppie").volume / volume, 1, 0.1, TOY);
    return HG_OK;
}

static hg_status empty_swing(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(
        run, &world, "{'version': 1, 'world': {'gravity': [0, -2.4, 0]}, 'objects': [{'type': 'swing', 'angle': 5}]}"));
    double before = 5, crossings[3] = {NAN, NAN, NAN};
    for (int tick = 1, found = 0; tick < 240 && found < 3; tick++) {
        HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
        double angle = trial_figure(stats, "jelly.swing_angle");
        if (angle * before < 0) crossings[found++] = (tick - angle / (angle - before)) * JELLY_TICK;
        before = angle;
    }
    const double period = 2 * HG_PI * sqrt(0.128 / 2.4);
    trial_compare(run, "period of the empty swing", "s", crossings[2] - crossings[0], period, 0.01 * period,
                  "analytic");
    return HG_OK;
}

hg_status jelly_swing(trial *run) {
    HG_TRY(empty_swing(run));
    hg_world *world;
    const hg_stats *stats;
    bool quick = trial_quick(run);
    HG_TRY(
        jelly_scene(run, &world, "jelly-baby",
                    (const char *[]){"baby.position", "[-0.15, 0, -0.08]", "baby.cell", quick ? "0.016" : "0", NULL}));
    HG_TRY(trial_advance(run, world, 0.1, &stats));
    HG_TRY(hg_world_set_number(world, "baby.use", 1));
    HG_TRY(trial_advance(run, world, quick ? 7 : 20, &stats));
    double widest = 0;
    for (int tick = 0; tick < 50; tick++) {
        HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
        widest = fmax(widest, fabs(trial_figure(stats, "jelly.swing_angle")));
    }
    trial_compare(run, "amplitude that a rider works up", "°", widest, 44, 6, "design target");
    return HG_OK;
}

hg_status jelly_trampoline(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    bool quick = trial_quick(run);
    HG_TRY(
        jelly_scene(run, &world, "jelly-baby",
                    (const char *[]){"baby.position", "[0.17, 0, -0.06]", "baby.cell", quick ? "0.016" : "0", NULL}));
    HG_TRY(trial_advance(run, world, 0.1, &stats));
    HG_TRY(hg_world_set_number(world, "baby.use", 1));
    HG_TRY(trial_advance(run, world, quick ? 9 : 22, &stats));
    double peak = 0, sag = 0;
    for (int tick = 0; tick < (quick ? 50 : 120); tick++) {
        HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
        peak = fmax(peak, trial_object(stats, "baby").bounds.min.y - 0.043);
        sag = fmax(sag, trial_figure(stats, "jelly.mat_sag"));
    }
    trial_compare(run, "late peak of the soles over the mat", "mm", 1e3 * peak, 92.5, 37.5, TOY);
    trial_compare(run, "sag of the mat", "mm", 1e3 * sag, 23, 15, TOY);
    return HG_OK;
}
