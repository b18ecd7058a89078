#include "sandbox/rig.h"

#define STEEPEST 1.55f     /* Radians of pitch. */
#define NARROWEST 1.05f    /* A picture with a lower aspect keeps the width of view that it has at this one. */
#define ZOOM_RATE 16.0f    /* 1/s. */
#define CROSSING_TIME 1.6f /* s to fly the home distance. */

void hg_rig_place(hg_rig *rig, const hg_camera *camera) {
    hg_vec3 back = hg_sub(camera->position, camera->target);
    rig->target = camera->target;
    rig->distance = rig->wanted_distance = rig->home_distance = fmaxf(hg_length(back), 1e-4f);
    rig->yaw = atan2f(back.x, back.z);
    rig->pitch = HG_CLAMP(atan2f(back.y, hypotf(back.x, back.z)), -STEEPEST, STEEPEST);
    rig->fov = camera->fov;
    rig->moved = false;
}

hg_quat hg_rig_rotation(const hg_rig *rig) {
    return hg_quat_mul(hg_quat_exp(hg_v3(0, rig->yaw, 0)), hg_quat_exp(hg_v3(-rig->pitch, 0, 0)));
}

hg_vec3 hg_rig_forward(const hg_rig *rig) { return hg_rotate(hg_rig_rotation(rig), hg_v3(0, 0, -1)); }
hg_vec3 hg_rig_eye(const hg_rig *rig) { return hg_madd(rig->target, hg_rig_forward(rig), -rig->distance); }

/* The picture's height at a depth of one metre. */
static float opening(const hg_rig *rig) {
    return 2 * tanf(rig->fov * HG_RADIANS / 2) * fmaxf(1, NARROWEST / rig->aspect);
}

hg_camera hg_rig_camera(const hg_rig *rig) {
    float fov = 2 * atanf(opening(rig) / 2) / HG_RADIANS;
    return (hg_camera){.size = sizeof(hg_camera), .position = hg_rig_eye(rig), .target = rig->target, .fov = fov};
}

float hg_rig_span(const hg_rig *rig, hg_vec3 point) {
    return opening(rig) * fmaxf(hg_dot(hg_sub(point, hg_rig_eye(rig)), hg_rig_forward(rig)), 1e-3f * rig->distance);
}

hg_ray hg_rig_ray(const hg_rig *rig, hg_vec2 place) {
    hg_vec3 local = hg_normalize(hg_v3(place.x * opening(rig), -place.y * opening(rig), -1));
    return (hg_ray){hg_rig_eye(rig), hg_rotate(hg_rig_rotation(rig), local),
                    100 * fmaxf(rig->distance, rig->home_distance)};
}

hg_vec2 hg_rig_project(const hg_rig *rig, hg_vec3 point) {
    hg_vec3 local = hg_unrotate(hg_rig_rotation(rig), hg_sub(point, hg_rig_eye(rig)));
    float span = hg_rig_span(rig, point);
    return (hg_vec2){local.x / span, -local.y / span};
}

void hg_rig_turn(hg_rig *rig, float right, float down, float ground) {
    hg_vec3 eye = hg_rig_eye(rig);
    float sine = (ground - rig->target.y) / rig->distance + 0.02f;
    float lowest = rig->flying ? -STEEPEST : fminf(asinf(HG_CLAMP(sine, -0.999f, 0.999f)), rig->pitch);
    rig->yaw = remainderf(rig->yaw - right, 2 * (float)HG_PI);
    rig->pitch = HG_CLAMP(rig->pitch + down, lowest, STEEPEST);
    if (rig->flying) rig->target = hg_madd(eye, hg_rig_forward(rig), rig->distance);
    rig->moved = true;
}

void hg_rig_pan(hg_rig *rig, hg_vec2 drag) {
    hg_vec3 along = hg_rotate(hg_rig_rotation(rig), hg_v3(-drag.x, drag.y, 0));
    rig->target = hg_madd(rig->target, along, opening(rig) * rig->distance);
    rig->moved = true;
}

void hg_rig_zoom(hg_rig *rig, float factor) {
    rig->wanted_distance = HG_CLAMP(rig->wanted_distance * factor, rig->home_distance / 30, rig->home_distance * 10);
    rig->moved = true;
}

void hg_rig_fly(hg_rig *rig, hg_vec3 push, float dt) {
    hg_vec3 along = hg_add(hg_rotate(hg_rig_rotation(rig), hg_v3(push.x, 0, -push.z)), hg_v3(0, push.y, 0));
    rig->target = hg_madd(rig->target, along, dt * rig->home_distance / CROSSING_TIME);
    rig->moved = true;
}

bool hg_rig_settle(hg_rig *rig, float dt) {
    if (rig->distance == rig->wanted_distance) return false;
    float ratio = rig->wanted_distance / rig->distance;
    rig->distance =
        fabsf(ratio - 1) < 1e-3f ? rig->wanted_distance : rig->distance * powf(ratio, 1 - expf(-ZOOM_RATE * dt));
    return true;
}

bool hg_ray_meets_plane(hg_ray ray, hg_vec3 point, hg_vec3 normal, hg_vec3 *met) {
    float closing = hg_dot(ray.direction, normal);
    if (fabsf(closing) < 0.02f) return false;
    float along = hg_dot(hg_sub(point, ray.origin), normal) / closing;
    if (along > 0) *met = hg_madd(ray.origin, ray.direction, along);
    return along > 0;
}
