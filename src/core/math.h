/* Vectors, quaternions, poses, boxes, matrices and seeded noise. */
#ifndef HG_CORE_MATH_H
#define HG_CORE_MATH_H

#include "hearthglass/base.h"

#include <float.h>
#include <math.h>

#define HG_PI 3.14159265358979323846
#define HG_RADIANS ((float)(HG_PI / 180)) /* In one degree. */

#define HG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define HG_MAX(a, b) ((a) > (b) ? (a) : (b))
#define HG_CLAMP(x, low, high) HG_MIN(HG_MAX(x, low), high)

static inline float hg_mix(float a, float b, float t) { return a + (b - a) * t; }
/* As WGSL's smoothstep, but `from` may be the greater. */
static inline float hg_smooth_step(float from, float to, float x) {
    float t = HG_CLAMP((x - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}
static inline uint32_t hg_ceil_div(uint64_t n, uint64_t d) { return (uint32_t)((n + d - 1) / d); }
static inline uint64_t hg_round_up(uint64_t n, uint64_t multiple) { return (n + multiple - 1) / multiple * multiple; }

static inline hg_vec3 hg_v3(float x, float y, float z) { return (hg_vec3){x, y, z}; }
static inline hg_vec3 hg_splat(float s) { return (hg_vec3){s, s, s}; }
static inline hg_vec4 hg_v4(hg_vec3 v, float w) { return (hg_vec4){v.x, v.y, v.z, w}; }
static inline hg_vec3 hg_xyz(hg_vec4 v) { return (hg_vec3){v.x, v.y, v.z}; }
static inline float hg_axis(hg_vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
static inline hg_vec3 hg_add(hg_vec3 a, hg_vec3 b) { return hg_v3(a.x + b.x, a.y + b.y, a.z + b.z); }
static inline hg_vec3 hg_sub(hg_vec3 a, hg_vec3 b) { return hg_v3(a.x - b.x, a.y - b.y, a.z - b.z); }
static inline hg_vec3 hg_mul(hg_vec3 a, hg_vec3 b) { return hg_v3(a.x * b.x, a.y * b.y, a.z * b.z); }
static inline hg_vec3 hg_div(hg_vec3 a, hg_vec3 b) { return hg_v3(a.x / b.x, a.y / b.y, a.z / b.z); }
static inline hg_vec3 hg_scale(hg_vec3 a, float s) { return hg_v3(a.x * s, a.y * s, a.z * s); }
/* a + b·s */
static inline hg_vec3 hg_madd(hg_vec3 a, hg_vec3 b, float s) { return hg_add(a, hg_scale(b, s)); }
static inline hg_vec3 hg_lerp(hg_vec3 a, hg_vec3 b, float t) { return hg_madd(a, hg_sub(b, a), t); }
static inline hg_vec3 hg_min3(hg_vec3 a, hg_vec3 b) {
    return hg_v3(HG_MIN(a.x, b.x), HG_MIN(a.y, b.y), HG_MIN(a.z, b.z));
}
static inline hg_vec3 hg_max3(hg_vec3 a, hg_vec3 b) {
    return hg_v3(HG_MAX(a.x, b.x), HG_MAX(a.y, b.y), HG_MAX(a.z, b.z));
}
static inline hg_vec3 hg_abs3(hg_vec3 a) { return hg_v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float hg_least(hg_vec3 a) { return fminf(a.x, fminf(a.y, a.z)); }
static inline float hg_greatest(hg_vec3 a) { return fmaxf(a.x, fmaxf(a.y, a.z)); }
static inline float hg_dot(hg_vec3 a, hg_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float hg_length(hg_vec3 a) { return sqrtf(hg_dot(a, a)); }
static inline float hg_distance(hg_vec3 a, hg_vec3 b) { return hg_length(hg_sub(a, b)); }
static inline bool hg_finite3(hg_vec3 a) { return isfinite(a.x) && isfinite(a.y) && isfinite(a.z); }
static inline hg_vec3 hg_cross(hg_vec3 a, hg_vec3 b) {
    return hg_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
/* Zero stays zero. */
static inline hg_vec3 hg_normalize(hg_vec3 a) {
    float length = hg_length(a);
    return length > 0 ? hg_scale(a, 1 / length) : a;
}

#define HG_QUAT_IDENTITY ((hg_quat){0, 0, 0, 1})
#define HG_POSE_IDENTITY ((hg_pose){{0, 0, 0}, {0, 0, 0, 1}})

static inline hg_quat hg_quat_inverse(hg_quat q) { return (hg_quat){-q.x, -q.y, -q.z, q.w}; }
static inline hg_vec3 hg_rotate(hg_quat q, hg_vec3 v) {
    hg_vec3 t = hg_scale(hg_cross(hg_xyz(q), v), 2);
    return hg_add(hg_madd(v, t, q.w), hg_cross(hg_xyz(q), t));
}
static inline hg_vec3 hg_unrotate(hg_quat q, hg_vec3 v) { return hg_rotate(hg_quat_inverse(q), v); }
/* Turns by b, then by a. */
hg_quat hg_quat_mul(hg_quat a, hg_quat b);
hg_quat hg_quat_normalize(hg_quat q);
/* To and from a rotation vector: axis times radians, taken the short way. */
hg_quat hg_quat_exp(hg_vec3 turn);
hg_vec3 hg_quat_log(hg_quat q);
hg_quat hg_quat_slerp(hg_quat a, hg_quat b, float t);
/* The shortest turn from one unit vector to another. */
hg_quat hg_quat_between(hg_vec3 from, hg_vec3 to);
/* Degrees about the fixed x, then y, then z axis. */
hg_quat hg_quat_from_angles(hg_vec3 degrees);

static inline hg_vec3 hg_pose_apply(hg_pose pose, hg_vec3 p) {
    return hg_add(pose.position, hg_rotate(pose.rotation, p));
}
static inline hg_vec3 hg_pose_unapply(hg_pose pose, hg_vec3 p) {
    return hg_unrotate(pose.rotation, hg_sub(p, pose.position));
}
static inline hg_pose hg_pose_mul(hg_pose outer, hg_pose inner) {
    return (hg_pose){hg_pose_apply(outer, inner.position), hg_quat_mul(outer.rotation, inner.rotation)};
}

#define HG_BOUNDS_EMPTY ((hg_bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

static inline hg_vec3 hg_bounds_size(hg_bounds b) { return hg_sub(b.max, b.min); }
static inline hg_vec3 hg_bounds_centre(hg_bounds b) { return hg_lerp(b.min, b.max, 0.5f); }
/* False for an empty box, and for the all-zero box of a `bounds` parameter that was left out. */
static inline bool hg_bounds_has_volume(hg_bounds b) {
    return b.max.x > b.min.x && b.max.y > b.min.y && b.max.z > b.min.z;
}
static inline bool hg_bounds_holds(hg_bounds b, hg_vec3 p) {
    return hg_least(hg_sub(p, b.min)) >= 0 && hg_least(hg_sub(b.max, p)) >= 0;
}
static inline double hg_bounds_volume(hg_bounds b) {
    hg_vec3 size = hg_bounds_size(b);
    return hg_bounds_has_volume(b) ? (double)size.x * size.y * size.z : 0;
}
static inline hg_bounds hg_bounds_add(hg_bounds b, hg_vec3 p) {
    return (hg_bounds){hg_min3(b.min, p), hg_max3(b.max, p)};
}
static inline hg_bounds hg_bounds_union(hg_bounds a, hg_bounds b) {
    return (hg_bounds){hg_min3(a.min, b.min), hg_max3(a.max, b.max)};
}
static inline hg_bounds hg_bounds_intersect(hg_bounds a, hg_bounds b) {
    return (hg_bounds){hg_max3(a.min, b.min), hg_min3(a.max, b.max)};
}
static inline hg_bounds hg_bounds_pad(hg_bounds b, float margin) {
    return (hg_bounds){hg_sub(b.min, hg_splat(margin)), hg_add(b.max, hg_splat(margin))};
}
/* The box around a local box that is scaled, then posed. */
hg_bounds hg_bounds_transform(hg_bounds local, hg_pose pose, hg_vec3 scale);

hg_mat4 hg_mat4_from_pose(hg_pose pose, hg_vec3 scale);
hg_mat4 hg_mat4_mul(hg_mat4 a, hg_mat4 b);
/* All zero when the matrix is singular. */
hg_mat4 hg_mat4_inverse(hg_mat4 a);
hg_vec4 hg_mat4_apply(hg_mat4 a, hg_vec4 v);
/* Applies the matrix to a point, and divides by w. */
hg_vec3 hg_mat4_project(hg_mat4 a, hg_vec3 p);
/* World to eye, looking down -z. */
hg_mat4 hg_mat4_look_at(hg_vec3 eye, hg_vec3 target, hg_vec3 up);
/* Eye to clip, with depth from 0 at `near_plane` to 1 at `far_plane`. The angle is vertical, in radians. */
hg_mat4 hg_mat4_perspective(float angle, float aspect, float near_plane, float far_plane);

/* The PCG hash of Jarzynski and Olano 2020. `scramble` in gpu/common.wgsl gives the same bits. */
static inline uint32_t hg_scramble(uint32_t n) {
    uint32_t state = n * 747796405u + 2891336453u;
    uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}
/* Uniform in [0, 1); advances the state. */
static inline float hg_random(uint32_t *state) {
    *state += 0x9e3779b9u;
    return (float)(hg_scramble(*state) >> 8) * 0x1p-24f;
}

#endif
