/* The rigid part of the solver again, in plain double-precision C: every shape, joints and restitution. It takes
 * the same steps in the same order, so it is the oracle for the kernels, and `bodies.processor` can run it instead.
 * It is written for clarity, with dense rows and every pair tried. */
#ifndef HG_BODIES_TWIN_H
#define HG_BODIES_TWIN_H

#include "bodies/internal.h"
#include "bodies/twin_math.h"

#define HG_TWIN_BODIES 2000

typedef struct twin_body {
    dvec position, velocity, spin, inertia, acceleration, push, twist;
    dquat rotation;
    dvec shift, turn, aim, lead;
    double mass, moved;
    uint32_t model, flags, colour, touches;
    bool overlapped;
    bool redo; /* Its colour. */
} twin_body;

/* A part, in place. */
typedef struct twin_solid {
    dvec position, axes[3], extent;
    double radius;
    uint32_t kind, vertices, faces, skip;
    const hg_vec4 *corners;
} twin_solid;

typedef struct twin_point {
    dvec arm, error, force;
    double gap;
} twin_point;

typedef struct twin_contact {
    uint32_t a, b, count, parts;
    dvec normal, offset;
    double penalty, friction, separation;
    twin_point points[4];
    bool deep;
} twin_contact;

typedef struct twin_joint {
    dvec anchors[2];
    dquat frames[2];
    double force[8], slack[8], penalty[2], length;
    bool live;
} twin_joint;

/* One end of a constraint. Joints are numbered on from the contacts. */
typedef struct twin_tie {
    uint32_t partner, constraint;
} twin_tie;

/* What a body was expected to cover in this tick, what is taken off its move in this step, and its constraints. */
typedef struct twin_course {
    dvec foretold, setback;
    hg_run ties;
} twin_course;

/* One body's Newton system: three rows of shift, then three of turn. */
typedef struct twin_system {
    double matrix[6][6], force[6];
} twin_system;

/* Over the contacts that bear load. */
typedef struct twin_figures {
    uint32_t touching;
    double deepest, depths, floor_force;
} twin_figures;

typedef struct hg_twin {
    hg_bodies *solver;
    const wgsl_bodies_params *params;
    HG_ARRAY(twin_body) bodies;
    HG_ARRAY(twin_contact) contacts, former; /* In order of a, then b. */
    HG_ARRAY(twin_joint) joints;
    HG_ARRAY(twin_course) courses;
    HG_ARRAY(twin_tie) ties;
    HG_ARRAY(wgsl_body) written;
    uint32_t ticks, broken;
} hg_twin;

static inline const wgsl_model *hg_twin_model(const hg_twin *twin, uint32_t i) {
    return hg_model_at(twin->solver, twin->bodies.items[i].model);
}
static inline uint32_t hg_twin_part_count(const hg_twin *twin, uint32_t i) {
    return hg_twin_model(twin, i)->end_part - hg_twin_model(twin, i)->first_part;
}
static inline bool hg_twin_is_solid(const twin_body *body) {
    return (body->flags & (WGSL_BODY_LIVE | WGSL_BODY_INNER)) == WGSL_BODY_LIVE;
}
/* A direction, into a part's frame and out of it. */
static inline dvec hg_twin_into(const twin_solid *s, dvec v) {
    return (dvec){d_dot(s->axes[0], v), d_dot(s->axes[1], v), d_dot(s->axes[2], v)};
}
static inline dvec hg_twin_out_of(const twin_solid *s, dvec v) {
    return d_madd(d_madd(d_scale(s->axes[0], v.x), s->axes[1], v.y), s->axes[2], v.z);
}
/* Of its box. */
static inline double hg_twin_half_width(const twin_solid *s, dvec way) {
    dvec d = hg_twin_into(s, way);
    return d_dot((dvec){fabs(d.x), fabs(d.y), fabs(d.z)}, s->extent) + s->radius;
}
static inline double hg_twin_boxes_apart(const twin_solid *a, const twin_solid *b, dvec way) {
    return fabs(d_dot(d_sub(a->position, b->position), way)) - hg_twin_half_width(a, way) - hg_twin_half_width(b, way);
}

/* twin.c */
hg_status hg_twin_check(const hg_context *context);
/* Takes up the records that the host is about to upload. */
hg_status hg_twin_absorb(hg_bodies *solver);
void hg_twin_obey(hg_bodies *solver);
hg_status hg_twin_advance(hg_bodies *solver);
/* Adds the figures of contacts to the status, once it has been cleared. */
void hg_twin_measure(const hg_twin *twin);
void hg_twin_archive(hg_twin *twin, hg_archive *archive);
void hg_twin_destroy(hg_twin *twin);
/* An event at `arm` from body a. */
void hg_twin_emit(const hg_twin *twin, hg_event_kind kind, uint32_t a, uint32_t b, dvec arm, double strength,
                  double speed, double length);

/* twin_step.c */
hg_status hg_twin_tick(hg_twin *twin);
void hg_twin_add_row(twin_system *system, dvec linear, dvec angular, double force, double weight);
dvec hg_twin_turn_from(const twin_body *body, dvec moment);
double hg_twin_aged_penalty(const hg_twin *twin, double penalty, double mass_a, double mass_b, double load);
double hg_twin_most_joint_penalty(const hg_twin *twin, double mass_a, double mass_b);
double hg_twin_ramped_penalty(const hg_twin *twin, double penalty, double load, double change, double moved);

/* twin_pairs.c */
twin_solid hg_twin_solid_of(const hg_twin *twin, uint32_t i, uint32_t index, dvec origin);
double hg_twin_swing(const hg_twin *twin, uint32_t i);
bool hg_twin_are_jointed(const hg_twin *twin, uint32_t a, uint32_t b);
hg_status hg_twin_find_pairs(hg_twin *twin);

/* twin_collide.c and twin_convex.c */
double hg_twin_primitive_distance(const twin_solid *s, dvec point, dvec *normal);
twin_contact hg_twin_meet_convex(const twin_solid *a, const twin_solid *b, dvec former, bool on_floor, double margin,
                                 double size);
twin_contact hg_twin_collide(const hg_twin *twin, const twin_contact *old);

/* twin_strays.c */
dvec hg_twin_setback(const hg_twin *twin, uint32_t i);

/* twin_contacts.c */
void hg_twin_renew_contact(const hg_twin *twin, twin_contact *contact);
void hg_twin_measure_contacts(const hg_twin *twin, twin_figures *figures);
void hg_twin_bounce(hg_twin *twin);
void hg_twin_add_contact(const hg_twin *twin, const twin_contact *contact, uint32_t body, twin_system *system);
void hg_twin_update_contact(const hg_twin *twin, twin_contact *contact);

/* twin_joints.c */
void hg_twin_attach_joint(hg_twin *twin, uint32_t j);
void hg_twin_ready_joint(hg_twin *twin, uint32_t j);
void hg_twin_add_joint(const hg_twin *twin, uint32_t j, uint32_t body, twin_system *system);
void hg_twin_update_joint(hg_twin *twin, uint32_t j);

#endif
