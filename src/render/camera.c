/* Frames a scene. */
#include "render/renderer.h"

static bool is_usable(hg_bounds bounds) {
    hg_vec3 size = hg_bounds_size(bounds);
    return hg_finite3(size) && hg_least(size) >= 0 && hg_greatest(size) > 1e-6f;
}

hg_bounds hg_render_setting(const hg_views *views) {
    hg_bounds bounds = is_usable(views->setting) ? views->setting : views->bounds;
    if (!is_usable(bounds)) bounds = (hg_bounds){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
    if (views->world->floor && bounds.max.y > 0) bounds.min.y = fmaxf(bounds.min.y, 0);
    return bounds;
}

hg_bounds hg_render_action(const hg_views *views) {
    hg_bounds setting = hg_render_setting(views), now = views->bounds;
    if (!is_usable(now)) return setting;
    /* The point of the action that is nearest to where the scene began. */
    hg_vec3 anchor = hg_min3(hg_max3(hg_bounds_centre(setting), now.min), now.max);
    return hg_bounds_intersect(now,
                               hg_bounds_pad((hg_bounds){anchor, anchor}, 1.5f * hg_greatest(hg_bounds_size(setting))));
}

static hg_vec3 corner_of(hg_bounds bounds, int corner) {
    return hg_v3(corner & 1 ? bounds.max.x : bounds.min.x, corner & 2 ? bounds.max.y : bounds.min.y,
                 corner & 4 ? bounds.max.z : bounds.min.z);
}

/* Looks down on what is flat and across at what is tall, from as near as shows every corner. */
static void frame_bounds(hg_bounds bounds, bool floor, float aspect, hg_camera *camera) {
    hg_vec3 size = hg_bounds_size(bounds);
    /* What hangs just above the floor is likely to fall on it. */
    if (floor && bounds.min.y > 0 && bounds.min.y < 6 * hg_greatest(size)) bounds.min.y = 0;
    size = hg_bounds_size(bounds);
    float tallness = HG_CLAMP(size.y / fmaxf(fmaxf(size.x, size.z), 1e-9f), 0, 1.5f) / 1.5f;
    float elevation = hg_mix(30, 9, tallness) * HG_RADIANS,
          azimuth = (size.z > 1.5f * size.x ? 62.f : 26.f) * HG_RADIANS;
    hg_vec3 back = {sinf(azimuth) * cosf(elevation), sinf(elevation), cosf(azimuth) * cosf(elevation)};
    hg_vec3 right = hg_normalize(hg_cross(hg_v3(0, 1, 0), back)), up = hg_cross(back, right);
    float slope = tanf(0.5f * camera->fov * HG_RADIANS) * 0.96f, distance = 0;
    camera->target = hg_bounds_centre(bounds);
    for (int corner = 0; corner < 8; corner++) {
        hg_vec3 offset = hg_sub(corner_of(bounds, corner), camera->target);
        float reach = fmaxf(fabsf(hg_dot(offset, right)) / aspect, fabsf(hg_dot(offset, up)));
        distance = fmaxf(distance, hg_dot(offset, back) + reach / slope);
    }
    camera->position = hg_madd(camera->target, back, distance);
}

static hg_status check_aspect(float aspect) {
    if (aspect > 0 && isfinite(aspect)) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "a picture's aspect is %g: give its width over its height", aspect);
}

/* A flame keeps to the middle of its box, whose near corners would only push the camera away. */
static hg_bounds bounds_to_frame(const hg_views *views) {
    hg_bounds bounds = hg_render_setting(views);
    if (!views->volume.table || views->meshes.count || views->particles.count > 1) return bounds;
    hg_vec3 size = hg_bounds_size(bounds);
    hg_vec3 inset = {size.x < 1.5f * size.z ? 0.3f * size.x : 0, 0, size.z < 1.5f * size.x ? 0.3f * size.z : 0};
    return (hg_bounds){hg_add(bounds.min, inset), hg_sub(bounds.max, inset)};
}

hg_status hg_camera_from_views(const hg_views *views, float aspect, hg_camera *camera) {
    if (!views || !camera) return hg_fail_null("hg_camera_from_views");
    HG_TRY(check_aspect(aspect));
    hg_camera made = {sizeof made, views->camera->position, views->camera->target, views->camera->fov};
    if (hg_distance(made.position, made.target) == 0)
        frame_bounds(bounds_to_frame(views), views->world->floor, aspect, &made);
    return hg_sized_write(camera, &made, sizeof made, "hg_camera");
}

hg_status hg_camera_from_volume(const hg_views *views, float aspect, hg_camera *camera) {
    if (!views || !camera) return hg_fail_null("hg_camera_from_volume");
    HG_TRY(check_aspect(aspect));
    const hg_volume_view *volume = &views->volume;
    if (!volume->table) return hg_fail(HG_ERROR_INVALID, "the scene has no fire or smoke to frame: add a burner");
    hg_vec3 size = hg_scale(hg_v3((float)volume->bricks[0], (float)volume->bricks[1], (float)volume->bricks[2]),
                            HG_BRICK * volume->cell);
    hg_vec3 centre = hg_madd(volume->origin, size, 0.5f);
    hg_camera made = {sizeof made, hg_add(centre, hg_v3(0, 0, hg_greatest(size))), centre, views->camera->fov,
                      fmaxf(size.y, size.x / aspect)};
    return hg_sized_write(camera, &made, sizeof made, "hg_camera");
}

static hg_mat4 orthographic(float width, float height, float depth) {
    return (hg_mat4){{2 / width, 0, 0, 0, 0, 2 / height, 0, 0, 0, 0, -1 / depth, 0, 0, 0, 0, 1}};
}

hg_status hg_camera_get_matrices(const hg_camera *camera, float aspect, hg_mat4 *view, hg_mat4 *projection) {
    if (!camera || !view || !projection) return hg_fail_null("hg_camera_get_matrices");
    hg_camera ours = {sizeof ours, .fov = 35};
    HG_TRY(hg_sized_read(&ours, sizeof ours, camera, "hg_camera"));
    HG_TRY(check_aspect(aspect));
    float distance = hg_distance(ours.position, ours.target);
    if (!(distance > 0 && isfinite(distance)))
        return hg_fail(HG_ERROR_INVALID,
                       "the camera has no direction: give it a finite position apart from its target");
    if (!(ours.ortho_height > 0) && !(ours.fov > 0 && ours.fov < 180))
        return hg_fail(HG_ERROR_INVALID, "the camera's fov is %g: give degrees between 0 and 180", ours.fov);
    *view = hg_mat4_look_at(ours.position, ours.target, hg_v3(0, 1, 0));
    *projection = ours.ortho_height > 0
                      ? orthographic(ours.ortho_height * aspect, ours.ortho_height, 20 * distance)
                      : hg_mat4_perspective(ours.fov * HG_RADIANS, aspect, 0.01f * distance, 1e3f * distance);
    return HG_OK;
}
