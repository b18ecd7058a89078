/* Joints, ropes, cloth and soft bodies against closed forms. */
#include "validate/bodies.h"

#define SWING_TICKS 420

typedef struct swing {
    hg_vec2 points[SWING_TICKS];
    double period, decay, middle;
} swing;

/* Follows one coordinate of "bob", and finds its oscillation from the first five turning points. */
static hg_status follow(hg_world *world, int axis, swing *s) {
    double times[5] = {0}, peaks[5] = {0};
    for (int tick = 0, found = 0; tick < SWING_TICKS; tick++) {
        hg_body_state bob;
        HG_TRY(hg_world_advance(world, 1));
        HG_TRY(bodies_read(world, "bob", 1, &bob));
        s->points[tick] = (hg_vec2){(float)((tick + 1) * BODIES_TICK), hg_axis(bob.position, axis)};
        if (tick < 10 || found == 5) continue;
        double a = s->points[tick - 2].y, b = s->points[tick - 1].y, c = s->points[tick].y;
        if ((b - a) * (c - b) > 0 || a == b) continue;
        times[found] = (tick + 0.5 * (a - c) / (a - 2 * b + c)) * BODIES_TICK;
        peaks[found++] = b;
    }
    s->period = (times[4] - times[0]) / 2;
    s->decay = (peaks[3] - peaks[2]) / (peaks[1] - peaks[0]);
    s->middle = (peaks[0] * peaks[2] - peaks[1] * peaks[1]) / (peaks[0] + peaks[2] - 2 * peaks[1]);
    return HG_OK;
}

hg_status bodies_pendulum(trial *t) {
    hg_world *world;
    swing s;
    HG_TRY(
        trial_world(t, &world,
                    "{'version': 1, 'objects': [{'name': 'bob', 'type': 'body', 'shape': {'sphere': 0.02},"
                    " 'position': [0.17364818, 1.01519225, 0]}, {'type': 'joint', 'a': 'bob', 'anchor': [0, 2, 0]}]}"));
    HG_TRY(follow(world, 0, &s));
    trial_compare(t, "period, 1 m at 10°", "s", s.period, 2.0099, 0.005 * 2.0099, "analytic");
    return HG_OK;
}

hg_status bodies_spring(trial *t) {
    hg_world *world;
    swing s;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'floor': false}, 'bodies': {'substeps': 1}, 'objects': ["
                       "{'name': 'bob', 'type': 'body', 'mass': 8},"
                       "{'type': 'joint', 'kind': 'spring', 'a': 'bob', 'anchor_b': [0, 1, 0], 'stiffness': 100}]}"));
    HG_TRY(follow(world, 1, &s));
    trial_compare(t, "frequency", "Hz", 1 / s.period, 0.5627, 0.005 * 0.5627, "analytic");
    trial_compare(t, "sag", "m", -s.middle, 0.7848, 0.005 * 0.7848, "analytic");
    trial_compare(t, "amplitude kept in a period, one step a tick", "", s.decay, 0.831, 0.01,
                  "analytic, implicit Euler");
    hg_vec2 exact[SWING_TICKS / 6];
    for (uint32_t i = 0; i < HG_COUNT(exact); i++) {
        double time = s.points[6 * i].x, rate = sqrt(100.0 / 8);
        exact[i] = (hg_vec2){(float)time,
                             (float)(0.7848 * (exp(-rate * rate * BODIES_TICK * time / 2) * cos(rate * time) - 1))};
    }
    trial_series series[] = {{"Hearthglass", s.points, SWING_TICKS}, {"implicit Euler", exact, HG_COUNT(exact), true}};
    trial_plot(t, "bodies-spring", "time, s", "height, m", series, 2);
    return HG_OK;
}

hg_status bodies_chains(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'world': {'floor': false}, 'objects': ["
        "{'name': 'weight', 'type': 'body', 'position': [0, -2.1, 0], 'mass': 100},"
        "{'type': 'rope', 'length': 2, 'links': 20, 'mass': 20, 'tie_start': 'world', 'tie_end': 'weight'}]}"));
    double stretch = 0, gap = 0, gain = 0;
    for (int i = 0; i < 40; i++) {
        HG_TRY(trial_advance(t, world, 0.05, &stats));
        stretch = fmax(stretch, (-2.1 - trial_object(stats, "weight").position.y) / 2);
    }
    trial_at_most(t, "greatest stretch, 100 kg on twenty 1 kg links", "%", 100 * stretch, 2, "analytic");
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'world': {'floor': false}, 'objects': ["
        "{'name': 'weight', 'type': 'body', 'shape': {'box': [2, 2, 2]}, 'position': [51, 0, 0], 'mass': 50000},"
        "{'type': 'rope', 'end': [50, 0, 0], 'radius': 0.2, 'links': 50, 'mass': 50, 'tie_start': 'world',"
        " 'tie_end': 'weight'}]}"));
    for (int i = 0; i < (trial_quick(t) ? 50 : 150); i++) {
        HG_TRY(trial_advance(t, world, 0.1, &stats));
        gap = fmax(gap, trial_figure(stats, "bodies.joint_gap"));
        hg_object_stats weight = trial_object(stats, "weight");
        gain = fmax(gain, (0.5 * hg_dot(weight.velocity, weight.velocity) / 9.81 + weight.position.y) / 51);
    }
    trial_at_most(t, "widest joint, 50 links swinging 50,000:1", "m", gap, 0.1, "three-avbd");
    trial_at_most(t, "greatest energy that it gains, of its fall's", "%", 100 * gain, 2, "analytic");
    return HG_OK;
}

hg_status bodies_catenary(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'floor': false}, 'objects': [{'name': 'rope', 'type': 'rope',"
                       " 'position': [-4, 0, 0], 'end': [4, 0, 0], 'length': 10, 'links': 50, 'drag': 3,"
                       " 'tie_start': 'world', 'tie_end': 'world'}]}"));
    HG_TRY(trial_advance(t, world, 4, &stats));
    trial_compare(t, "sag of 10 m over 8 m", "m", -trial_object(stats, "rope").bounds.min.y - 0.015, 2.654, 0.02654,
                  "analytic");
    hg_body_state links[50];
    hg_vec2 ours[50], exact[50];
    HG_TRY(bodies_read(world, "rope", 50, links));
    for (int i = 0; i < 50; i++) {
        float x = 8 * (float)i / 49 - 4, a = 3.38202f;
        ours[i] = (hg_vec2){links[i].position.x, links[i].position.y};
        exact[i] = (hg_vec2){x, a * (coshf(x / a) - coshf(4 / a))};
    }
    trial_series series[] = {{"catenary", exact, 50}, {"Hearthglass", ours, 50, true}};
    trial_plot(t, "bodies-catenary", "x, m", "height, m", series, 2);
    return HG_OK;
}

hg_status bodies_cradle(trial *t) {
    hg_world *world;
    hg_body_state balls[5];
    hg_object_id id;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'objects': [{'name': 'balls', 'type': 'body', 'shape': {'sphere': 0.05},"
                       " 'position': [0, 1, 0], 'restitution': 1, 'repeat': {'pattern': 'chain', 'count': [5, 1, 1]}},"
                       "{'type': 'joint', 'kind': 'distance', 'a': 'balls', 'anchor_b': [0, 2, 0], 'each': true}]}"));
    HG_TRY(hg_object_find(world, "balls", &id));
    HG_TRY(hg_body_set_velocity(world, id, 0, hg_v3(-1, 0, 0), hg_splat(0)));
    float striking = 0, leaving = 0, others = 0;
    for (int tick = 0; tick < 90 && leaving < 0.5f * fmaxf(striking, 0.1f); tick++) {
        HG_TRY(hg_world_advance(world, 1));
        HG_TRY(bodies_read(world, "balls", 5, balls));
        striking = fmaxf(striking, balls[0].velocity.x);
        leaving = balls[4].velocity.x;
    }
    for (int i = 0; i < 4; i++) others = fmaxf(others, hg_length(balls[i].velocity));
    trial_compare(t, "last ball's speed, of the striker's", "%", 100 * leaving / striking, 100, 5, "analytic");
    trial_at_most(t, "fastest of the others", "%", 100 * others / striking, 5, "analytic");
    return HG_OK;
}

static hg_status beam_tip(trial *t, int across, double *tip) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(
        t, &world,
        "{'version': 1, 'world': {'floor': false}, 'bodies': {'substeps': %d, 'iterations': 2, 'sleep': false},"
        " 'objects': [{'name': 'beam', 'type': 'soft', 'shape': {'box': [1, 0.1, 0.1]}, 'cell': %.9g,"
        " 'youngs_modulus': 1e8, 'poissons_ratio': 0, 'density': 1000, 'damping': 0, 'drag': 12,"
        " 'self_contact': false, 'pin': 'left'}]}",
        10 * across, 0.1 / across));
    HG_TRY(trial_advance(t, world, trial_quick(t) ? 0.6 : 1.5, &stats));
    hg_object_stats beam = trial_object(stats, "beam");
    *tip = 1e3 * (-0.05 - beam.bounds.min.y);
    return HG_OK;
}

hg_status bodies_cantilever(trial *t) {
    double coarse, fine;
    bool quick = trial_quick(t);
    HG_TRY(beam_tip(t, quick ? 2 : 4, &coarse));
    HG_TRY(beam_tip(t, quick ? 3 : 8, &fine));
    if (!quick) trial_compare(t, "tip, 8 cells deep", "mm", fine, 14.7, 1.47, "Euler-Bernoulli");
    trial_at_most(t, "error on finer cells, against that on coarser", "mm", fabs(fine - 14.7), fabs(coarse - 14.7),
                  "Euler-Bernoulli");
    return HG_OK;
}

/* A strip of length L and weight w for each square metre drops its centre by w L² / 3k. */
hg_status bodies_cloth(trial *t) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(t, &world,
                       "{'version': 1, 'world': {'floor': false}, 'objects': [{'name': 'sheet', 'type': 'cloth',"
                       " 'shape': {'sheet': [1, 1]}, 'angles': [90, 0, 0], 'cell': %g, 'pin': 'back', 'mass': 1,"
                       " 'stretch': 200, 'shear': 1e-4, 'drag': 30}]}",
                       trial_quick(t) ? 0.1 : 0.025));
    HG_TRY(trial_advance(t, world, 1, &stats));
    double expected = 1e3 * BODIES_G / (3 * 200);
    trial_compare(t, "drop of its centre of mass", "mm", -1e3 * trial_object(stats, "sheet").position.y, expected,
                  0.05 * expected, "analytic");
    return HG_OK;
}
