/* The rigid part of the solver again, in plain double-precision C: boxes, spheres, joints and restitution. It takes
 * the same steps in the same order, so it is the oracle for the kernels, and `bodies.processor` can run it instead.
 * It is written for clarity, with dense rows and every pair tried. */
#ifndef HG_BODIES_TWIN_H
#define HG_BODIES_TWIN_H

#include "bodies/internal.h"

#define HG_TWIN_BODIES 2000

typedef struct dvec {
    double x, y, z;
} dvec;

typedef struct dquat {
    dvec v;
    double w;
} dquat;

static inline dvec d_of(hg_vec3 v) { return (dvec){v.x, v.y, v.z}; }
static inline dquat d_quat_of(hg_quat q) { return (dquat){{q.x, q.y, q.z}, q.w}; }
static inline dvec d_unit(uint32_t axis) { return (dvec){axis % 3 == 0, axis % 3 == 1, axis % 3 == 2}; }
static inline dvec d_add(dvec a, dvec b) { return (dvec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline dvec d_sub(dvec a, dvec b) { return (dvec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline dvec d_mul(dvec a, dvec b) { return (dvec){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline dvec d_scale(dvec a, double s) { return (dvec){a.x * s, a.y * s, a.z * s}; }
static inline dvec d_madd(dvec a, dvec b, double s) { return d_add(a, d_scale(b, s)); }
static inline double d_dot(dvec a, dvec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double d_at(dvec a, uint32_t axis) { return d_dot(a, d_unit(axis)); }
static inline double d_length(dvec a) { return sqrt(d_dot(a, a)); }
static inline double d_greatest(dvec a) { return fmax(a.x, fmax(a.y, a.z)); }
static inline double d_sign(double x) { return x < 0 ? -1 : 1; }
static inline dvec d_cross(dvec a, dvec b) {
    return (dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline dvec d_normalize(dvec a, dvec fallback) {
    return d_dot(a, a) > 1e-30 ? d_scale(a, 1 / d_length(a)) : fallback;
}
static inline dquat d_inverse(dquat q) { return (dquat){d_scale(q.v, -1), q.w}; }
static inline dvec d_rotate(dquat q, dvec v) {
    dvec t = d_scale(d_cross(q.v, v), 2);
    return d_add(d_madd(v, t, q.w), d_cross(q.v, t));
}
static inline dvec d_unrotate(dquat q, dvec v) { return d_rotate(d_inverse(q), v); }
static inline dquat d_compose(dquat a, dquat b) {
    return (dquat){d_add(d_madd(d_scale(b.v, a.w), a.v, b.w), d_cross(a.v, b.v)), a.w * b.w - d_dot(a.v, b.v)};
}
static inline dquat d_exp(dvec turn) {
    return (dquat){d_scale(d_normalize(turn, turn), sin(d_length(turn) / 2)), cos(d_length(turn) / 2)};
}

typedef struct twin_body {
    dvec position, velocity, spin, inertia, acceleration, push, twist;
    dquat rotation;
    dvec shift, turn, aim, lead;
    double mass, moved;
    uint32_t model, flags, colour, touches;
    bool overlapped;
    bool redo; /* Its colour. */
} twin_body;

typedef struct twin_point {
    dvec arm, error, force;
    double gap;
} twin_point;

typedef struct twin_contact {
    uint32_t a, b, count;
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

/* What a body was expected to cover in this tick, and what is taken off its move in this step. */
typedef struct twin_course {
    dvec foretold, setback;
} twin_course;

/* One body's Newton system: three rows of shift, then three of turn. */
typedef struct twin_system {
    double matrix[6][6], force[6];
} twin_system;

typedef struct hg_twin {
    hg_bodies *solver;
    const wgsl_bodies_params *params;
    HG_ARRAY(twin_body) bodies;
    HG_ARRAY(twin_contact) contacts, former; /* In order of a, then b. */
    HG_ARRAY(twin_joint) joints;
    HG_ARRAY(twin_course) courses;
    HG_ARRAY(wgsl_body) written;
    uint32_t ticks, broken;
} hg_twin;

/* twin.c */
hg_status hg_twin_check(const hg_context *context);
/* Takes up the records that the host is about to upload. */
hg_status hg_twin_absorb(hg_bodies *solver);
void hg_twin_obey(hg_bodies *solver);
hg_status hg_twin_advance(hg_bodies *solver);
void hg_twin_archive(hg_twin *twin, hg_archive *archive);
void hg_twin_destroy(hg_twin *twin);
void twin_add_row(twin_system *system, dvec linear, dvec angular, double force, double weight);
dvec twin_turn_from(const twin_body *body, dvec moment);
double twin_aged_penalty(const hg_twin *twin, double penalty, double mass_a, double mass_b, double load);
double twin_ramped_penalty(const hg_twin *twin, double penalty, double load, double change, double moved);

/* twin_contacts.c and twin_collide.c */
hg_status twin_find_pairs(hg_twin *twin);
twin_contact twin_collide(const hg_twin *twin, uint32_t a, uint32_t b);
dvec twin_setback(const hg_twin *twin, uint32_t body);
void twin_renew_contact(const hg_twin *twin, twin_contact *contact);
void twin_bounce(hg_twin *twin);
void twin_add_contact(const hg_twin *twin, const twin_contact *contact, uint32_t body, twin_system *system);
void twin_update_contact(const hg_twin *twin, twin_contact *contact);

/* twin_joints.c */
void twin_attach_joint(hg_twin *twin, uint32_t j);
void twin_ready_joint(hg_twin *twin, uint32_t j);
void twin_add_joint(const hg_twin *twin, uint32_t j, uint32_t body, twin_system *system);
void twin_update_joint(hg_twin *twin, uint32_t j);

#endif
