/* The solver's settings, and the parameters of its objects. types.c says what each means. */
#ifndef HG_BODIES_TYPES_H
#define HG_BODIES_TYPES_H

#include "exchange/object.h"

typedef enum hg_bodies_processor { HG_BODIES_GPU, HG_BODIES_CPU } hg_bodies_processor;

typedef struct hg_bodies_settings {
    int32_t substeps, iterations;
    bool sleep;
    hg_vec3 wind;
    int32_t contacts;
    float parting_speed, bounce_speed, sleep_speed;
    int32_t processor; /* hg_bodies_processor. */
} hg_bodies_settings;

typedef enum hg_spread {
    HG_SPREAD_ORDER,
    HG_SPREAD_RANDOM,
    HG_SPREAD_RADIUS,
    HG_SPREAD_X,
    HG_SPREAD_Y,
    HG_SPREAD_Z
} hg_spread;

/* The first member of every type that is made of bodies or nodes. */
typedef struct hg_matter_params {
    float mass, drag, spin_drag;
    bool combustible, lit;
    float fuel, ignition, burn_rate;
    struct {
        int32_t palette, spread; /* Zero for none; hg_spread. */
    } look;
} hg_matter_params;

typedef struct hg_body_params {
    hg_matter_params matter;
    int32_t hulls;
} hg_body_params;

typedef enum hg_pin {
    HG_PIN_NONE,
    HG_PIN_CORNERS,
    HG_PIN_TWO_CORNERS,
    HG_PIN_BORDER,
    HG_PIN_LEFT,
    HG_PIN_RIGHT,
    HG_PIN_SIDES,
    HG_PIN_BOTTOM,
    HG_PIN_TOP,
    HG_PIN_BACK,
    HG_PIN_FRONT
} hg_pin;

/* Cloth and soft bodies. */
typedef struct hg_mesh_params {
    hg_matter_params matter;
    float cell;
    int32_t pin; /* hg_pin. */
    hg_bounds pin_box;
    char *cut_by;
    bool self_contact;
    /* Cloth. */
    float thickness, stretch, shear, bending, strength, air;
    /* Soft bodies. */
    float youngs_modulus, poissons_ratio, damping;
} hg_mesh_params;

typedef struct hg_rope_params {
    hg_matter_params matter;
    hg_vec3 end;
    float length, radius, strength;
    int32_t links;
    char *tie_start, *tie_end;
} hg_rope_params;

typedef struct hg_ragdoll_params {
    hg_matter_params matter;
    float tone;
} hg_ragdoll_params;

typedef struct hg_joint_params {
    uint32_t kind; /* A JOINT_ constant of state.wgsl. */
    char *a, *b;
    int32_t copy_a, copy_b;
    bool each, collide;
    float neighbours;
    hg_vec3 anchor, anchor_b, axis;
    float length;
    hg_vec2 limits;
    float cone, twist;
    float motor_speed, motor_force;
    float stiffness, turn_stiffness, damping;
    float break_force, break_torque;
    float thickness;
} hg_joint_params;

extern const hg_type hg_bodies_type, hg_body_type, hg_cloth_type, hg_soft_type, hg_rope_type, hg_ragdoll_type,
    hg_joint_type;

#endif
