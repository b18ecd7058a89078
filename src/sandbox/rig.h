/* The sandbox's camera: it orbits a target, or flies. */
#ifndef HG_SANDBOX_RIG_H
#define HG_SANDBOX_RIG_H

#include "core/math.h"
#include "hearthglass/query.h"
#include "hearthglass/render.h"

typedef struct hg_rig {
    hg_vec3 target;
    float yaw, pitch; /* Radians, of the eye about the target. At zero it looks down -z. */
    float distance, wanted_distance, home_distance;
    float fov;    /* Vertical, in degrees, on a wide screen. */
    float aspect; /* Width over height. */
    bool flying;
    bool moved; /* By the user, since it was last placed. */
} hg_rig;

void hg_rig_place(hg_rig *rig, const hg_camera *camera);
hg_quat hg_rig_rotation(const hg_rig *rig);
hg_vec3 hg_rig_eye(const hg_rig *rig);
hg_vec3 hg_rig_forward(const hg_rig *rig);
hg_camera hg_rig_camera(const hg_rig *rig);
/* How many metres the picture's height spans at the depth of a point. */
float hg_rig_span(const hg_rig *rig, hg_vec3 point);

/* Places on the screen are in picture heights from its centre, to the right and downwards. */
hg_ray hg_rig_ray(const hg_rig *rig, hg_vec2 place);
hg_vec2 hg_rig_project(const hg_rig *rig, hg_vec3 point);

/* By radians: about the target, or while flying about the eye. The eye stays above `ground`. */
void hg_rig_turn(hg_rig *rig, float right, float down, float ground);
/* The scene follows a drag of this many picture heights. */
void hg_rig_pan(hg_rig *rig, hg_vec2 drag);
void hg_rig_zoom(hg_rig *rig, float factor);
/* `push` is to the right, upwards and forwards, in multiples of the usual speed. */
void hg_rig_fly(hg_rig *rig, hg_vec3 push, float dt);
/* Eases a zoom, and says whether the camera moved. */
bool hg_rig_settle(hg_rig *rig, float dt);

/* Where a ray meets a plane. False when that is behind it, or too near parallel to trust. */
bool hg_ray_meets_plane(hg_ray ray, hg_vec3 point, hg_vec3 normal, hg_vec3 *met);

#endif
