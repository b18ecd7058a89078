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

hg_status web_collect_pixels(web_app *app, const hg_ticket *ticket, void *pixels, size_t bytes) {
    return hg_renderer_collect_pixels(hg_sandbox_get_renderer(app->sandbox), *ticket, pixels, bytes);
}
