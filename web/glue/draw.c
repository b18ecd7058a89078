/* Drawing with a host's matrices, and into pictures that are read back. */
#include "glue.h"

static hg_status draw_world(web_app *app, const hg_frame_def *frame) {
    const hg_views *views = NULL;
    HG_TRY(hg_world_get_views(web_world(app), 0, &views));
    return hg_renderer_draw(hg_sandbox_get_renderer(app->sandbox), views, frame);
}

/* `area` is the picture's x, y, width and height, then the target's width and height. An `eye` is drawn by the
 * sandbox, which places the scene in the room. */
hg_status web_draw(web_app *app, uint32_t eye, void *target, hg_target_format format, uint32_t flags,
                   const uint32_t area[6], const hg_mat4 *view, const hg_mat4 *projection) {
    hg_frame_def frame = hg_frame_def_default();
    frame.flags = flags;
    frame.target = target;
    frame.target_format = format;
    frame.width = area[2];
    frame.height = area[3];
    if (area[2] < area[4] || area[3] < area[5]) {
        frame.x = area[0];
        frame.y = area[1];
        frame.target_width = area[4];
        frame.target_height = area[5];
    }
    frame.view = *view;
    frame.projection = *projection;
    return eye ? hg_sandbox_xr_draw(app->sandbox, &frame) : draw_world(app, &frame);
}

/* A square with a transparent background: the gas from the front, or else the whole scene. Without `reframe` it keeps
 * the camera of the sprite before. */
hg_status web_draw_sprite(web_app *app, uint32_t size, uint32_t reframe) {
    hg_camera *camera = &app->sprite_camera;
    if (reframe) {
        const hg_views *views = NULL;
        HG_TRY(hg_world_get_views(web_world(app), 0, &views));
        camera->size = sizeof *camera;
        if (hg_camera_from_volume(views, 1, camera) != HG_OK) HG_TRY(hg_camera_from_views(views, 1, camera));
    }
    hg_frame_def frame = hg_frame_def_default();
    frame.width = frame.height = size;
    frame.flags = HG_FRAME_TRANSPARENT | HG_FRAME_NO_OVERLAYS | HG_FRAME_NO_BLOOM;
    HG_TRY(hg_camera_get_matrices(camera, 1, &frame.view, &frame.projection));
    return draw_world(app, &frame);
}

hg_status web_collect_pixels(web_app *app, const hg_ticket *ticket, void *pixels, size_t bytes) {
    return hg_renderer_collect_pixels(hg_sandbox_get_renderer(app->sandbox), *ticket, pixels, bytes);
}
