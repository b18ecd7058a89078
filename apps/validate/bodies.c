/* Rigid bodies against closed forms: friction, rolling, tumbling, stacks and fast impacts. */
#include "validate/bodies.h"

hg_status bodies_read(hg_world *world, const char *name, uint32_t count, hg_body_state *states) {
    hg_object_id id;
    HG_TRY(hg_object_find(world, name, &id));
    return hg_body_states_read(world, id, 0, count, states);
}

static hg_status load_incline(trial *t, hg_world **world, double friction) {
    return trial_world(
        t, world,
        "{'version': 1, 'world': {'floor': false}, 'bodies': {'sleep': false}, 'objects': ["
        "{'type': 'collider', 'shape': {'box': [40, 1, 4]}, 'position': [0.25, -0.4330127, 0],"
        " 'angles': [0, 0, 30], 'friction': %g},"
        "{'name': 'box', 'type': 'body', 'shape': {'box': [1, 0.5, 1]}, 'position': [-0.125, 0.2165064, 0],"
        " 'angles': [0, 0, 30], 'friction': %g}]}",
        friction, friction);
}

static hg_status incline(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(load_incline(t, &world, 0.6));
    HG_TRY(trial_advance(t, world, 10, &stats));
    trial_at_most(t, "creep in 10 s on 30°, friction 0.6", "mm", 1e3 * trial_figure(stats, "bodies.drift"), 1,
                  "analytic");
    HG_TRY(load_incline(t, &world, 0.5));
    HG_TRY(trial_advance(t, world, 2, &stats));
    double expected = BODIES_G * (0.5 - 0.5 * cos(HG_PI / 6));
    trial_compare(t, "acceleration on 30°, friction 0.5", "m/s²", hg_length(trial_object(stats, "box").velocity) / 2,
                  expected, 0.05 * expected, "analytic");
    return HG_OK;
}

static hg_status sliding(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'floor_friction': 0.4}, 'objects': ["
                       "{'name': 'box', 'type': 'body', 'shape': {'box': [1, 0.5, 1]}, 'position': [0, 0.25, 0],"
                       " 'velocity': [3, 0, 4], 'friction': 0.4},"
                       "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.25}, 'position': [0, 0.25, -3],"
                       " 'velocity': [5, 0, 0], 'friction': 0.4},"
                       "{'name': 'drum', 'type': 'body', 'shape': {'cylinder': [0.25, 1]}, 'position': [0, 0.25, -6],"
                       " 'angles': [90, 0, 0], 'velocity': [5, 0, 0], 'friction': 0.4}]}"));
    HG_TRY(trial_advance(t, world, 2, &stats));
    hg_vec3 stop = trial_object(stats, "box").position;
    double distance = 25 / (2 * 0.4 * BODIES_G);
    trial_compare(t, "stopping distance", "m", hypotf(stop.x, stop.z), distance, 0.05 * distance, "analytic");
    trial_compare(t, "rolling speed of a ball", "m/s", trial_object(stats, "ball").velocity.x, 25.0 / 7, 0.25 / 7,
                  "analytic");
    trial_compare(t, "rolling speed of a cylinder", "m/s", trial_object(stats, "drum").velocity.x, 10.0 / 3, 0.1 / 3,
                  "analytic");
    return HG_OK;
}

/* A thin plate of these sides has the moments 1, 2 and 3. */
static hg_status tumbling(trial *t) {
    hg_world *world;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'bodies': {'substeps': 1},"
                       " 'objects': [{'name': 'plate', 'type': 'body', 'shape': {'box': [1.41421356, 1, 0.001]},"
                       " 'mass': 12, 'spin': [2.864789, 286.4789, 0]}]}"));
    double reversals[2] = {0}, before = 5, energy = 0;
    for (int tick = 1, found = 0; tick <= 1200; tick++) {
        hg_body_state plate;
        HG_TRY(hg_world_advance(world, 1));
        if (found == 2 && tick < 1200) continue;
        HG_TRY(bodies_read(world, "plate", 1, &plate));
        hg_vec3 spin = hg_unrotate(plate.rotation, plate.spin);
        if (found < 2 && spin.y * before < 0) reversals[found++] = (tick - spin.y / (spin.y - before)) * BODIES_TICK;
        before = spin.y;
        energy = hg_dot(hg_mul(spin, spin), hg_v3(0.5f, 1, 1.5f));
    }
    trial_compare(t, "first reversal", "s", reversals[0], 2.075, 0.02 * 2.075, "analytic");
    trial_compare(t, "time between reversals", "s", reversals[1] - reversals[0], 4.151, 0.02 * 4.151, "analytic");
    trial_compare(t, "energy after 20 s", "J", energy, 25.00125, 0.25, "analytic");
    return HG_OK;
}

#define CUBE(height, mass)                                                                                             \
    "{'type': 'body', 'shape': {'box': [1, 1, 1]}, 'position': [0, " #height ", 0], 'mass': " #mass "},"

static hg_status heavy(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'bodies': {'sleep': false}, 'objects': [%s"
        "{'name': 'top', 'type': 'body', 'shape': {'box': [1, 1, 1]}, 'position': [0, 9.5, 0], 'mass': 512}]}",
        CUBE(0.5, 1) CUBE(1.5, 2) CUBE(2.5, 4) CUBE(3.5, 8) CUBE(4.5, 16) CUBE(5.5, 32) CUBE(6.5, 64) CUBE(7.5, 128)
            CUBE(8.5, 256)));
    HG_TRY(trial_advance(t, world, 5, &stats));
    trial_compare(t, "ground force under doubling masses", "N", trial_figure(stats, "bodies.floor_force"), 10036, 100,
                  "analytic");
    trial_at_most(t, "their total sink", "mm", 1e3 * fabs(9.5 - trial_object(stats, "top").position.y), 50, "analytic");
    for (int ratio = 100; ratio <= 1000; ratio *= 10) {
        HG_TRY(
            trial_world(t, &world,
                        "{'version': 1, 'objects': [" CUBE(0.5, 1) "{'name': 'top', 'type': 'body', 'shape': {'box': "
                                                                   "[1, 1, 1]}, 'position': [0, 1.5, 0], 'mass': %d}]}",
                        ratio));
        double deepest = 0;
        for (int i = 0; i < 40; i++) {
            HG_TRY(trial_advance(t, world, 0.05, &stats));
            deepest = fmax(deepest, 1.5 - trial_object(stats, "top").position.y);
        }
        trial_at_most(t, ratio == 100 ? "deepest overlap at 100:1" : "deepest overlap at 1000:1", "mm", 1e3 * deepest,
                      10, "analytic");
    }
    return HG_OK;
}

static hg_status stacks(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    bool quick = trial_quick(t);
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'bodies': {'sleep': false}, 'objects': [{'type': 'body', 'shape': {'box': [1, 1, 1]},"
        " 'position': [0, 0.5, 0], 'repeat': {'count': [1, 20, 1]}}]}"));
    HG_TRY(trial_advance(t, world, quick ? 10 : 60, &stats));
    trial_at_most(t, quick ? "drift of a 20-box column in 10 s" : "drift of a 20-box column in 60 s", "mm",
                  1e3 * trial_figure(stats, "bodies.drift"), 50, "analytic");
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'bodies': {'substeps': 1, 'iterations': 4, 'sleep': false}, 'objects': [{'type': 'body', "
        "'shape': {'box': [1, 0.5, 0.5]},"
        " 'position': [0, 0.25, 0], 'repeat': {'pattern': 'wall', 'count': [%d, 40, 1], 'spacing': [1.01, 0.5, 1]}}]}",
        quick ? 4 : 20));
    HG_TRY(trial_advance(t, world, quick ? 10 : 60, &stats));
    trial_at_most(
        t, quick ? "drift of a 40-course wall in 10 s, at 4 passes" : "drift of a 40-course wall in 60 s, at 4 passes",
        "mm", 1e3 * trial_figure(stats, "bodies.drift"), 50, "analytic");
    return HG_OK;
}

static hg_status bullets(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'objects': ["
                       "{'type': 'collider', 'shape': {'box': [0.01, 2, 2]}},"
                       "{'name': 'shot', 'type': 'body', 'shape': {'sphere': 0.025}, 'position': [-3.1, 0, 0], "
                       "'velocity': [100, 0, 0]},"
                       "{'name': 'left', 'type': 'body', 'shape': {'sphere': 0.025}, 'position': [-3.1, 5, 0], "
                       "'velocity': [100, 0, 0]},"
                       "{'name': 'right', 'type': 'body', 'shape': {'sphere': 0.025}, 'position': [3.1, 5, 0], "
                       "'velocity': [-100, 0, 0]},"
                       "{'name': 'past', 'type': 'body', 'shape': {'sphere': 0.025}, 'position': [-3.1, 1.04, 0], "
                       "'velocity': [100, 0, 0]}]}"));
    HG_TRY(trial_advance(t, world, 0.1, &stats));
    hg_object_stats left = trial_object(stats, "left"), right = trial_object(stats, "right");
    trial_at_most(t, "a ball at 100 m/s, past a 1 cm wall", "m", trial_object(stats, "shot").position.x, -0.025,
                  "analytic");
    trial_at_least(t, "distance between two that met", "m", right.position.x - left.position.x, 0.045, "analytic");
    trial_compare(t, "their total velocity", "m/s", left.velocity.x + right.velocity.x, 0, 1, "analytic");
    trial_compare(t, "speed of one that just missed", "m/s", trial_object(stats, "past").velocity.x, 100, 0.1,
                  "analytic");
    return HG_OK;
}

const validation_case bodies_cases[] = {
    {"bodies-incline", "A box holds or slides on a 30° slope, as Coulomb's law says.", incline},
    {"bodies-sliding", "A box slides to a stop; a ball and a cylinder slide until they roll.", sliding},
    {"bodies-tumbling", "A plate that spins about its middle axis keeps flipping.", tumbling},
    {"bodies-heavy", "Heavy cubes rest on far lighter ones.", heavy},
    {"bodies-stacks", "A tall column and a tall wall stay standing, with sleep off.", stacks},
    {"bodies-bullets", "Small, fast balls strike what is in their way, and nothing else.", bullets},
    {"bodies-pendulum", "The period of a pendulum.", bodies_pendulum},
    {"bodies-spring", "The sag, frequency and numerical decay of a mass on a spring.", bodies_spring},
    {"bodies-chains", "Light chains carry heavy weights.", bodies_chains},
    {"bodies-catenary", "A slack rope hangs as a catenary.", bodies_catenary},
    {"bodies-cradle", "Newton's cradle passes a blow along.", bodies_cradle},
    {"bodies-cantilever", "A soft beam bends under its own weight as Euler and Bernoulli say.", bodies_cantilever},
    {"bodies-cloth", "A hanging sheet stretches under its own weight.", bodies_cloth},
    {NULL},
};
