/* Jelly against elasticity, and the two characters against the toys that inspired them. */
#include "jelly.h"

#define TOY "the Jelly Baby and Droppie toys"

hg_status jelly_scene(trial *run, hg_world **world, const char *name, const char *const *changes) {
    HG_TRY(trial_world(run, world, "%s", hg_scene_builtin_text(name)));
    for (; *changes; changes += 2) HG_TRY(hg_scene_set(*world, changes[0], changes[1]));
    return hg_world_reset(*world);
}

static hg_status unloaded(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(jelly_scene(
        run, &world, "jelly-baby",
        (const char *[]){"world.gravity", "[0, 0, 0]", "baby.posture.stiffness", "0", "jelly.sleep", "false", NULL}));
    HG_TRY(trial_advance(run, world, 0.5, &stats));
    trial_at_most(run, "speed after 0.5 s with no load", "m/s", trial_figure(stats, "jelly.speed"), 1e-5, "analytic");
    return HG_OK;
}

/* A column on a slippery floor shortens by ρgH²/2E under its own weight, so its centre of mass sinks by ρgH²/3E. */
static hg_status column(trial *run) {
    const double shear = 3000, bulk = 65000, height = 0.06, weight = 1050 * 2.4;
    /* In this energy the second constraint's modulus is Lamé's λ + μ. */
    const double lame = bulk - shear, young = shear * (3 * lame + 2 * shear) / (lame + shear);
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(
        run, &world,
        "{'version': 1, 'world': {'gravity': [0, -2.4, 0]}, 'jelly': {'rate': 2880, 'sleep': false}, 'objects': "
        "[{'name': 'column', 'type': 'jelly', 'shape': {'box': [0.03, %g, 0.03]}, 'position': [0, %g, 0], "
        "'cell': 0.0075, 'shear': %g, 'bulk': %g, 'friction': 0, 'viscosity': 200, 'triangles': 2000}]}",
        height, height / 2, shear, bulk));
    HG_TRY(trial_advance(run, world, 1.5, &stats));
    hg_object_stats seen = trial_object(stats, "column");
    double expected = weight * height * height / (3 * young);
    trial_compare(run, "sinking of a column's centre", "mm", 1e3 * (height / 2 - seen.position.y + seen.bounds.min.y),
                  1e3 * expected, 1e3 * 0.05 * expected, "analytic");
    return HG_OK;
}

static hg_status elasticity(trial *run) {
    HG_TRY(unloaded(run));
    return column(run);
}

typedef struct character {
    const char *scene, *name;
    double height, height_tolerance, sleep, hop, hop_tolerance;
} character;

static hg_status hop(trial *run, hg_world *world, const character *who, const char *path) {
    const hg_stats *stats;
    HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
    double start = trial_object(stats, who->name).position.y, peak = start;
    HG_TRY(hg_world_set_number(world, path, 1));
    for (int tick = 0; tick < 16; tick++) {
        HG_TRY(trial_advance(run, world, JELLY_TICK, &stats));
        peak = fmax(peak, trial_object(stats, who->name).position.y);
    }
    trial_compare(run, "rise of a hop", "mm", 1e3 * (peak - start), who->hop, who->hop_tolerance, "design target");
    HG_TRY(trial_advance(run, world, 0.3, &stats));
    trial_at_most(run, "deepest contact in the floor", "mm", 1e3 * trial_figure(stats, "jelly.floor_penetration"), 0.5,
                  TOY);
    return HG_OK;
}

/* Sets it down, lets it fall asleep, and wakes it with a hop. */
static hg_status rest_and_hop(trial *run, const character *who, const char *position, const char *hop_path,
                              hg_world **world) {
    const hg_stats *stats;
    HG_TRY(jelly_scene(run, world, who->scene, (const char *[]){position, "[0, 0, 0]", NULL}));
    HG_TRY(trial_advance(run, *world, 0, &stats));
    double volume = trial_object(stats, who->name).volume;
    do HG_TRY(trial_advance(run, *world, 0.1, &stats));
    while (trial_figure(stats, "jelly.awake") > 0 && hg_world_get_time(*world) < 2 * who->sleep);
    hg_object_stats rest = trial_object(stats, who->name);
    trial_at_most(run, "time to fall asleep", "s", hg_world_get_time(*world), who->sleep, TOY);
    trial_compare(run, "resting volume ratio", "", rest.volume / volume, 1, 0.01, "design target");
    trial_compare(run, "resting height", "mm", 1e3 * rest.bounds.max.y, who->height, who->height_tolerance,
                  "design target");
    HG_TRY(trial_advance(run, *world, 1, &stats));
    trial_at_most(run, "motion in a second of sleep", "m",
                  hg_distance(trial_object(stats, who->name).position, rest.position), 0, TOY);
    return hop(run, *world, who, hop_path);
}

static hg_status baby(trial *run) {
    const character who = {"jelly-baby", "baby",    .height = 68,      .height_tolerance = 2,
                           .sleep = 2,   .hop = 43, .hop_tolerance = 4};
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(rest_and_hop(run, &who, "baby.position", "baby.hop", &world));
    HG_TRY(trial_advance(run, world, 0.4, &stats));
    double start = trial_object(stats, "baby").position.z;
    HG_TRY(hg_scene_set(world, "baby.walk", "[0, 0, 1]"));
    HG_TRY(trial_advance(run, world, 1.5, &stats));
    trial_compare(run, "distance walked in 1.5 s", "mm", 1e3 * (trial_object(stats, "baby").position.z - start), 195,
                  20, "design target");

    HG_TRY(jelly_scene(run, &world, "jelly-baby",
                       (const char *[]){"baby.position", "[0, 0, 0]", "baby.velocity", "[0.1, 0, 0]", "baby.spin",
                                        "[0, 0, -120]", NULL}));
    HG_TRY(trial_advance(run, world, 0, &stats));
    double nudged = trial_figure(stats, "jelly.speed");
    HG_TRY(trial_advance(run, world, 0.5, &stats));
    trial_at_most(run, "share of a nudge's energy left after 0.5 s", "",
                  pow(trial_figure(stats, "jelly.speed") / nudged, 2), 0.1, TOY);
    return HG_OK;
}

static hg_status droplet(trial *run) {
    const character who = {"droppie",  "droppie", .height = 63,      .height_tolerance = 3,
                           .sleep = 3, .hop = 21, .hop_tolerance = 3};
    hg_world *world;
    return rest_and_hop(run, &who, "droppie.position", "droppie.hop", &world);
}

/* Two balls meet off centre in free space. */
static hg_status collision(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(run, &world,
                       "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'objects': ["
                       "{'name': 'a', 'type': 'jelly', 'shape': {'sphere': 0.03}, 'velocity': [0.8, 0, 0], 'cell': "
                       "0.009, 'triangles': 2000},"
                       "{'name': 'b', 'type': 'jelly', 'shape': {'sphere': 0.04}, 'position': [0.09, 0.01, 0], 'cell': "
                       "0.011, 'triangles': 2000}]}"));
    HG_TRY(trial_advance(run, world, 0.3, &stats));
    hg_object_stats a = trial_object(stats, "a"), b = trial_object(stats, "b");
    hg_vec3 momentum = hg_madd(a.velocity, b.velocity, (float)(b.mass / a.mass));
    trial_at_most(run, "error in momentum", "%", 100 * hg_distance(momentum, hg_v3(0.8f, 0, 0)) / 0.8, 1, "analytic");
    trial_at_least(run, "speed of parting", "m/s", b.velocity.x - a.velocity.x, 0.05, "analytic");
    return HG_OK;
}

static hg_status stack(trial *run) {
    hg_world *world;
    const hg_stats *stats;
    HG_TRY(trial_world(run, &world,
                       "{'version': 1, 'world': {'gravity': [0, -2.4, 0]}, 'objects': ["
                       "{'name': 'lower', 'type': 'jelly', 'shape': {'box': [0.08, 0.03, 0.08]}, 'position': [0, "
                       "0.015, 0], 'cell': 0.01, 'triangles': 2000},"
                       "{'name': 'upper', 'type': 'jelly', 'shape': {'box': [0.05, 0.05, 0.05]}, 'position': [0, 0.06, "
                       "0], 'cell': 0.01, 'triangles': 2000}]}"));
    HG_TRY(trial_advance(run, world, 1.5, &stats));
    hg_object_stats upper = trial_object(stats, "upper");
    /* The block's weight is 126 Pa, and the slab's Young's modulus 2.9 kPa. Held at its base and by the jelly around,
     * the slab gives less than the 1.3 mm of a free column, to which its own weight and its clearance add 0.3 mm. */
    trial_compare(run, "dent that a block makes in a slab", "mm", 30 - 1e3 * upper.bounds.min.y, 0.8, 0.8, "analytic");
    trial_at_most(run, "its drift", "mm", 1e3 * hypotf(upper.position.x, upper.position.z), 3, "analytic");
    return HG_OK;
}

static hg_status contact(trial *run) {
    HG_TRY(collision(run));
    return stack(run);
}

const validation_case jelly_cases[] = {
    {"jelly-elasticity", "No false stress at rest, and a column under its own weight", elasticity},
    {"jelly-baby", "The baby rests, sleeps, hops and walks", baby},
    {"jelly-droplet", "The droplet rests, sleeps and hops", droplet},
    {"jelly-contact", "Jellies collide and stack", contact},
    {"jelly-grips", "Picking, and hanging from one finger", jelly_grips},
    {"jelly-shaking", "Three fingers shake the droplet violently", jelly_shaking},
    {"jelly-swing", "The swing's period, empty and ridden", jelly_swing},
    {"jelly-trampoline", "Bouncing on the trampoline", jelly_trampoline},
    {"jelly-optics", "Reflectance, absorption and the flux of caustics", jelly_optics},
    {NULL}};
