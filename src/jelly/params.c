#include "jelly/params.h"

#define LIVE HG_PARAM_LIVE
#define ADVANCED HG_PARAM_ADVANCED

static const hg_param section_rows[] = {
    HG_PARAM(hg_jelly_settings, rate, INT, .value = {240}, .min = 240, .max = 5760, .unit = "1/s",
             .flags = LIVE | ADVANCED, .group = "simulation",
             .help = "The fewest substeps a second. More are taken as stiffness and cell size require."),
    HG_PARAM(hg_jelly_settings, sleep, BOOL, .value = {1}, .flags = LIVE, .group = "simulation",
             .help = "Whether jelly that has come to rest stops being simulated."),
};

const hg_type hg_jelly_section = {.name = "jelly",
                                  .help = "Settings for all jelly.",
                                  .flags = HG_TYPE_SECTION,
                                  .params = HG_PARAM_TABLE(hg_jelly_settings, section_rows)};

static const char *const flavour_names[] = {"lime",   "strawberry", "blueberry", "lemon",
                                            "orange", "grape",      "water",     NULL};
static const char *const face_names[] = {"none", "cheerful", "shy", NULL};

/* In the order of their names. Absorption is for a body of the reference height. */
static const struct {
    hg_vec3 absorption, tint;
} flavours[] = {{{48, 3.2f, 85}, {0.82f, 1, 0.66f}}, {{5, 62, 58}, {1, 0.66f, 0.7f}},
                {{52, 30, 3}, {0.62f, 0.78f, 1}},    {{3, 7, 112}, {1, 0.94f, 0.55f}},
                {{2, 27, 110}, {1, 0.82f, 0.55f}},   {{20, 60, 8}, {0.88f, 0.68f, 1}},
                {{38, 8, 0.3f}, {0.66f, 0.9f, 1}}};

#define ROW(section, field, kind, ...) HG_PARAM(hg_jelly_params, field, kind, .group = (section), __VA_ARGS__)
#define MATERIAL(...) ROW("material", __VA_ARGS__)
#define MUSCLE(field, ...) ROW("muscles", field, FLOAT, .flags = LIVE, __VA_ARGS__)
#define CHARACTER(...) ROW("character", __VA_ARGS__)
#define CONTROL(field, kind, ...) ROW("control", field, kind, .flags = LIVE | ADVANCED, __VA_ARGS__)

static const hg_param jelly_rows[] = {
    MATERIAL(firmness, FLOAT, .value = {6.8}, .min = 0.3, .max = 300, .flags = LIVE | HG_PARAM_LOGARITHMIC,
             .help = "Shear modulus over density × gravity × height, so it wobbles alike at any size. 1 slumps, 7 is "
                     "a dessert and 50 is a gum."),
    MATERIAL(shear, FLOAT, .max = 1e9, .unit = "Pa", .flags = LIVE | ADVANCED,
             .help = "Shear modulus, instead of firmness. Zero leaves it to firmness."),
    MATERIAL(bulk, FLOAT, .max = 1e10, .unit = "Pa", .flags = LIVE | ADVANCED,
             .help = "Bulk modulus. Zero chooses one that keeps the volume within about 1%."),
    MATERIAL(viscosity, FLOAT, .value = {20}, .max = 200, .unit = "1/s", .flags = LIVE,
             .help = "How fast each edge of the cage loses its stretching motion."),
    MATERIAL(tear, FLOAT, .max = 20, .flags = LIVE,
             .help = "It tears in two where it is stretched to this many times its length. Zero never tears."),
    MATERIAL(grip_strength, FLOAT, .value = {6.1}, .min = 0.1, .max = 50, .flags = LIVE,
             .help = "The most that one finger can pull, in multiples of the body's weight."),
    ROW("simulation", cell, FLOAT, .max = 100, .unit = "m", .flags = ADVANCED,
        .help = "The edge of the cage's cubes. Zero gives about a thousand nodes, or fewer in a crowd."),
    ROW("simulation", triangles, INT, .max = 2000000, .flags = ADVANCED,
        .help = "About how many the skin has. Zero suits the quality tier and the crowd: at most 140,000."),
    ROW("simulation", sleep_speed, FLOAT, .value = {0.008}, .max = 0.1, .unit = "m/s", .flags = LIVE | ADVANCED,
        .help = "It falls asleep after moving slower than this for 0.45 s."),
    MUSCLE(posture.stiffness, .max = 10000, .unit = "1/s²",
           .help = "How hard it pulls itself upright and into shape. Zero is plain jelly, 30 remembers its shape and "
                   "1000 stands. Like all muscles, it is stated for a height of 7 cm and a gravity of 2.4 m/s²."),
    MUSCLE(posture.damping, .value = {24}, .max = 200, .unit = "1/s", .help = "How fast its muscles still a wobble."),
    MUSCLE(posture.feet, .value = {0.8}, .max = 10, .help = "Extra stiffness of the lowest third."),
    MUSCLE(posture.air, .value = {0.22}, .max = 1, .help = "The share of its strength that it keeps in the air."),
    MUSCLE(posture.recovery, .value = {0.55}, .min = 0.01, .max = 10, .unit = "s",
           .help = "How long its strength takes to return after it is let go."),
    MUSCLE(gait.speed, .value = {0.145}, .max = 1, .unit = "m/s", .help = "Walking speed. It needs a posture."),
    MUSCLE(gait.hop, .value = {0.43}, .max = 2, .unit = "m/s", .help = "Upward speed of a hop. It needs a posture."),
    MUSCLE(gait.kick, .value = {0.12}, .max = 1, .unit = "m/s", .help = "Extra speed of the feet in a hop."),
    CHARACTER(flavour, CHOICE, .choices = flavour_names, .flags = LIVE,
              .help = "Sets look.color and look.absorption, where those are not stated."),
    CHARACTER(face, CHOICE, .choices = face_names, .help = "A face on the side towards +z, which blinks and reacts."),
    CHARACTER(face_height, FLOAT, .value = {0.61}, .max = 1, .help = "Of the face's middle, as a share of the body's."),
    CHARACTER(face_size, FLOAT, .value = {1}, .min = 0.2, .max = 3, .help = "Scales the face."),
    CHARACTER(splash, BOOL, .help = "Whether a hard landing throws beads and leaves a wet mark."),
    CONTROL(control, BOOL, .help = "Whether the sandbox's keys and touch stick steer it."),
    CONTROL(tap_to_hop, BOOL, .help = "Whether it hops when tapped in the sandbox."),
    CONTROL(walk, VEC3, .min = -1, .max = 1, .help = "Where it walks, in the world. A length of 1 is full speed."),
    CONTROL(hop, INT, .max = 2e9, .help = "It hops each time that this changes."),
    CONTROL(use, INT, .max = 2e9, .help = "Each time that this changes, it boards a swing or trampoline, or leaves."),
};

static const hg_default jelly_defaults[] = {{"density", {1050}},          {"friction", {0.65}},
                                            {"restitution", {0.065}},     {"look.transmission", {1}},
                                            {"look.refraction", {1.35}},  {"look.roughness", {0.085}},
                                            {"look.dispersion", {0.025}}, {"look.coat", {0.42}},
                                            {"look.variation", {0}},      {NULL, {0}}};

const hg_type hg_jelly_type = {.name = "jelly",
                               .help =
                                   "A translucent soft body of any closed shape, with muscles and a face if wanted.",
                               .flags = HG_TYPE_GRIPPABLE | HG_TYPE_FILLED,
                               .params = HG_PARAM_TABLE(hg_jelly_params, jelly_rows),
                               .defaults = jelly_defaults};

#define PROP(field, kind, ...) HG_PARAM(hg_prop_params, field, kind, .flags = LIVE, .group = "placement", __VA_ARGS__)
static const hg_param prop_rows[] = {
    PROP(position, VEC3, .min = -1e6, .max = 1e6, .unit = "m", .help = "Of the ground under its middle."),
    PROP(heading, FLOAT, .min = -360, .max = 360, .unit = "°", .help = "Turns it about y. At 0 its rider faces +z."),
    PROP(size, FLOAT, .value = {1}, .min = 0.05, .max = 200, .help = "1 suits a rider 7 cm tall."),
    PROP(color, COLOR, .value = {0.85, 0.16, 0.1}, .max = 1, .help = "Of its frame."),
    /* A swing's alone. */
    PROP(angle, FLOAT, .min = -90, .max = 90, .unit = "°", .help = "How far forwards the seat is let go from."),
};

const hg_type hg_swing_type = {.name = "swing",
                               .help = "A swing that jelly bumps into, and that a jelly with a posture can ride.",
                               .flags = HG_TYPE_BARE,
                               .params = HG_PARAM_TABLE(hg_prop_params, prop_rows)};

const hg_type hg_trampoline_type = {
    .name = "trampoline",
    .help = "A trampoline that a jelly with a posture can bounce on.",
    .flags = HG_TYPE_BARE,
    .params = {prop_rows, sizeof prop_rows / sizeof *prop_rows - 1, sizeof(hg_prop_params)}};

hg_material hg_jelly_material(const hg_object *object, float size) {
    const hg_jelly_params *params = object->params;
    hg_material material = object->common.look;
    bool own_color = hg_object_stated(object, "look.color"), own_flavour = hg_object_stated(object, "flavour");
    if (!own_color) material.color = flavours[params->flavour].tint;
    /* A colour alone should not be seen through the default flavour's green. */
    if (!hg_object_stated(object, "look.absorption") && (own_flavour || !own_color))
        material.absorption = hg_scale(flavours[params->flavour].absorption, 1 / size);
    return material;
}
