/* Vectors and quaternions in double precision. */
#ifndef HG_BODIES_TWIN_MATH_H
#define HG_BODIES_TWIN_MATH_H

#include "core/math.h"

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
static inline double d_least(dvec a) { return fmin(a.x, fmin(a.y, a.z)); }
static inline uint32_t d_greatest_axis(dvec a) { return a.x >= a.y && a.x >= a.z ? 0 : a.y >= a.z ? 1 : 2; }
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

#endif
