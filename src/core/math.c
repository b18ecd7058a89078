#include "core/math.h"

hg_quat hg_quat_mul(hg_quat a, hg_quat b) {
    hg_vec3 u = hg_xyz(a), v = hg_xyz(b);
    return hg_v4(hg_madd(hg_madd(hg_cross(u, v), v, a.w), u, b.w), a.w * b.w - hg_dot(u, v));
}

hg_quat hg_quat_normalize(hg_quat q) {
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 0 ? (hg_quat){q.x / length, q.y / length, q.z / length, q.w / length} : HG_QUAT_IDENTITY;
}

hg_quat hg_quat_exp(hg_vec3 turn) {
    float angle = hg_length(turn);
    return hg_v4(hg_scale(turn, angle > 1e-6f ? sinf(angle / 2) / angle : 0.5f), cosf(angle / 2));
}

hg_vec3 hg_quat_log(hg_quat q) {
    float sine = hg_length(hg_xyz(q)), factor = sine > 1e-6f ? 2 * atan2f(sine, fabsf(q.w)) / sine : 2;
    return hg_scale(hg_xyz(q), q.w < 0 ? -factor : factor);
}

hg_quat hg_quat_slerp(hg_quat a, hg_quat b, float t) {
    hg_vec3 turn = hg_quat_log(hg_quat_mul(b, hg_quat_inverse(a)));
    return hg_quat_normalize(hg_quat_mul(hg_quat_exp(hg_scale(turn, t)), a));
}

hg_quat hg_quat_between(hg_vec3 from, hg_vec3 to) {
    float w = 1 + hg_dot(from, to);
    if (w > 1e-6f) return hg_quat_normalize(hg_v4(hg_cross(from, to), w));
    return hg_v4(hg_normalize(hg_cross(from, fabsf(from.x) < 0.9f ? hg_v3(1, 0, 0) : hg_v3(0, 1, 0))), 0);
}

hg_quat hg_quat_from_angles(hg_vec3 degrees) {
    hg_vec3 r = hg_scale(degrees, HG_RADIANS);
    return hg_quat_mul(hg_quat_exp(hg_v3(0, 0, r.z)),
                       hg_quat_mul(hg_quat_exp(hg_v3(0, r.y, 0)), hg_quat_exp(hg_v3(r.x, 0, 0))));
}

hg_bounds hg_bounds_transform(hg_bounds local, hg_pose pose, hg_vec3 scale) {
    hg_vec3 centre = hg_pose_apply(pose, hg_mul(hg_bounds_centre(local), scale));
    hg_vec3 half = hg_scale(hg_mul(hg_bounds_size(local), scale), 0.5f);
    hg_vec3 reach = hg_abs3(hg_rotate(pose.rotation, hg_v3(half.x, 0, 0)));
    reach = hg_add(reach, hg_abs3(hg_rotate(pose.rotation, hg_v3(0, half.y, 0))));
    reach = hg_add(reach, hg_abs3(hg_rotate(pose.rotation, hg_v3(0, 0, half.z))));
    return (hg_bounds){hg_sub(centre, reach), hg_add(centre, reach)};
}

hg_mat4 hg_mat4_from_pose(hg_pose pose, hg_vec3 scale) {
    hg_vec3 x = hg_rotate(pose.rotation, hg_v3(scale.x, 0, 0)), y = hg_rotate(pose.rotation, hg_v3(0, scale.y, 0));
    hg_vec3 z = hg_rotate(pose.rotation, hg_v3(0, 0, scale.z)), p = pose.position;
    return (hg_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, p.x, p.y, p.z, 1}};
}

hg_mat4 hg_mat4_mul(hg_mat4 a, hg_mat4 b) {
    hg_mat4 product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            for (int k = 0; k < 4; k++) product.m[4 * column + row] += a.m[4 * k + row] * b.m[4 * column + k];
    return product;
}

/* Gauss-Jordan elimination with partial pivoting. */
hg_mat4 hg_mat4_inverse(hg_mat4 a) {
    double rows[4][8];
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 8; j++) rows[i][j] = j < 4 ? a.m[4 * j + i] : (float)(j - 4 == i);
    hg_mat4 inverse = {{0}};
    for (int k = 0; k < 4; k++) {
        int pivot = k;
        for (int i = k + 1; i < 4; i++)
            if (fabs(rows[i][k]) > fabs(rows[pivot][k])) pivot = i;
        double divisor = rows[pivot][k];
        if (divisor == 0) return inverse;
        for (int j = 0; j < 8; j++) {
            double scaled = rows[pivot][j] / divisor;
            rows[pivot][j] = rows[k][j];
            rows[k][j] = scaled;
        }
        for (int i = 0; i < 4; i++) {
            double factor = i == k ? 0 : rows[i][k];
            for (int j = 0; j < 8; j++) rows[i][j] -= factor * rows[k][j];
        }
    }
    for (int i = 0; i < 16; i++) inverse.m[i] = (float)rows[i % 4][4 + i / 4];
    return inverse;
}

hg_vec4 hg_mat4_apply(hg_mat4 a, hg_vec4 v) {
    float r[4];
    for (int i = 0; i < 4; i++) r[i] = a.m[i] * v.x + a.m[4 + i] * v.y + a.m[8 + i] * v.z + a.m[12 + i] * v.w;
    return (hg_vec4){r[0], r[1], r[2], r[3]};
}

hg_vec3 hg_mat4_project(hg_mat4 a, hg_vec3 p) {
    hg_vec4 v = hg_mat4_apply(a, hg_v4(p, 1));
    return hg_scale(hg_xyz(v), 1 / v.w);
}

hg_mat4 hg_mat4_look_at(hg_vec3 eye, hg_vec3 target, hg_vec3 up) {
    hg_vec3 z = hg_normalize(hg_sub(eye, target)), x = hg_cross(up, z);
    x = hg_length(x) > 1e-6f ? hg_normalize(x) : hg_v3(1, 0, 0);
    hg_vec3 y = hg_cross(z, x);
    return (hg_mat4){
        {x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, -hg_dot(x, eye), -hg_dot(y, eye), -hg_dot(z, eye), 1}};
}

hg_mat4 hg_mat4_perspective(float angle, float aspect, float near_plane, float far_plane) {
    float f = 1 / tanf(angle / 2), range = far_plane / (near_plane - far_plane);
    return (hg_mat4){{f / aspect, 0, 0, 0, 0, f, 0, 0, 0, 0, range, -1, 0, 0, near_plane * range, 0}};
}
