/* Turns a host's matrices into a lens. */
#include "render/renderer.h"

/* The point in eye space that a corner of clip space shows: at depth 1, or on the plane z = 0 if orthographic. */
static hg_vec3 unproject(const float *p, bool parallel, float x, float y) {
    float a = parallel ? x - p[12] : x + p[8], b = parallel ? y - p[13] : y + p[9],
          determinant = p[0] * p[5] - p[4] * p[1];
    return hg_v3((a * p[5] - b * p[4]) / determinant, (b * p[0] - a * p[1]) / determinant, parallel ? 0 : -1);
}

static hg_vec3 turn_by(hg_mat4 matrix, hg_vec3 v) { return hg_xyz(hg_mat4_apply(matrix, hg_v4(v, 0))); }

hg_status hg_lens_from_matrices(wgsl_lens *lens, hg_mat4 view, hg_mat4 projection, uint32_t width, uint32_t height,
                                hg_vec2 jitter) {
    float *p = projection.m;
    bool parallel = p[11] == 0;
    float norm = parallel ? p[15] : -p[11];
    for (int i = 0; i < 16; i++) p[i] /= norm;
    p[parallel ? 12 : 8] += (parallel ? -2.f : 2.f) * jitter.x / (float)width;
    p[parallel ? 13 : 9] += (parallel ? 2.f : -2.f) * jitter.y / (float)height;

    hg_mat4 to_world = hg_mat4_inverse(view);
    hg_vec3 ahead = turn_by(to_world, hg_v3(0, 0, -1));
    float metres = hg_length(ahead), near_plane = p[14] / p[10]; /* One unit of eye space; and in those units. */
    float spread = parallel ? 1 : 1 / metres;
    hg_vec3 corner = unproject(p, parallel, -1, 1);
    *lens = (wgsl_lens){
        .eye = hg_xyz(hg_mat4_apply(to_world, (hg_vec4){0, 0, parallel ? -near_plane : 0, 1})),
        .near = near_plane * metres,
        .forward = hg_normalize(ahead),
        .range = parallel ? -metres / p[10] : 0,
        .corner = hg_scale(turn_by(to_world, corner), spread),
        .right = hg_scale(turn_by(to_world, hg_sub(unproject(p, parallel, 1, 1), corner)), spread / (float)width),
        .down = hg_scale(turn_by(to_world, hg_sub(unproject(p, parallel, -1, -1), corner)), spread / (float)height),
        .size = {width, height}};
    lens->pitch = hg_length(lens->down);

    /* Floats are densest near zero, so depth is reversed, and a perspective lens needs no far plane. */
    p[2] = p[6] = 0;
    p[10] = parallel ? -p[10] : 0;
    p[14] = parallel ? 1 - p[14] : near_plane;
    lens->clip = hg_mat4_mul(projection, view);
    bool sound = hg_finite3(lens->eye) && hg_finite3(lens->corner) && hg_finite3(lens->right) && lens->pitch > 0 &&
                 isfinite(lens->pitch) && isfinite(lens->near) && (parallel ? lens->range : lens->near) > 0;
    return sound
               ? HG_OK
               : hg_fail(HG_ERROR_INVALID, "the view or projection matrix is singular, not finite or reversed: give "
                                           "column-major matrices that look down -z, with depth from 0 near to 1 far");
}

wgsl_lens hg_lens_resized(wgsl_lens lens, uint32_t width, uint32_t height) {
    lens.right = hg_scale(lens.right, (float)lens.size[0] / (float)width);
    lens.down = hg_scale(lens.down, (float)lens.size[1] / (float)height);
    lens.pitch = hg_length(lens.down);
    lens.size[0] = width;
    lens.size[1] = height;
    return lens;
}
