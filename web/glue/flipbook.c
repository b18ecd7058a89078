/* Films sprites, and gathers them into the same sheets as the command line makes. */
#include "glue.h"

#include "world/world.h"

void web_flipbook_close(web_app *app) {
    hg_free(app->sheets.texels);
    app->sheets = (hg_sheets){0};
}

/* The view is of the gas from the front, or else of the whole scene. `count` is as in hg_sheets. */
hg_status web_flipbook_open(web_app *app, uint32_t columns, uint32_t cell, double fps, uint32_t loop, uint32_t count) {
    const hg_views *views = NULL;
    hg_camera *camera = &app->sprite_camera;
    HG_TRY(hg_world_get_views(web_world(app), 0, &views));
    camera->size = sizeof *camera;
    if (hg_camera_from_volume(views, 1, camera) != HG_OK) HG_TRY(hg_camera_from_views(views, 1, camera));
    web_flipbook_close(app);
    app->sheets = (hg_sheets){columns * cell, columns * cell, columns, columns, count, fps, loop != 0};
    return hg_sheets_begin(&app->sheets);
}

uint32_t web_flipbook_frames(const web_app *app) { return hg_sheets_frames(&app->sheets); }

hg_status web_flipbook_draw(web_app *app, hg_render_output sheet) {
    const hg_views *views = NULL;
    hg_renderer *renderer = hg_sandbox_get_renderer(app->sandbox);
    hg_frame_def frame = hg_frame_def_default();
    frame.width = frame.height = app->sheets.width / app->sheets.columns;
    frame.flags = HG_FRAME_TRANSPARENT | HG_FRAME_NO_OVERLAYS | HG_FRAME_NO_BLOOM;
    frame.output = sheet;
    HG_TRY(hg_camera_get_matrices(&app->sprite_camera, 1, &frame.view, &frame.projection));
    HG_TRY(hg_world_present(web_world(app), 0, sheet == HG_OUTPUT_MOTION ? HG_WANT_FIELDS : 0, &views));
    HG_TRY(hg_renderer_set_resolution_scale(renderer, 1));
    HG_TRY(hg_renderer_draw(renderer, views, &frame));
    return hg_renderer_request_pixels(renderer, sheet == HG_OUTPUT_PICTURE ? HG_PIXELS_SRGB8 : HG_PIXELS_LINEAR,
                                      &app->sprite_ticket);
}

/* HG_PENDING until what was drawn has arrived. */
hg_status web_flipbook_collect(web_app *app, hg_render_output sheet, uint32_t frame) {
    size_t side = app->sheets.width / app->sheets.columns, pixels = side * side;
    hg_vec4 *cell = hg_realloc(NULL, pixels, sizeof *cell);
    if (!cell) return hg_fail_memory();
    hg_status status = web_collect_pixels(app, &app->sprite_ticket, cell, pixels * sizeof *cell);
    /* Backwards, since the floats take the place of the bytes. */
    for (size_t p = pixels; status == HG_OK && sheet == HG_OUTPUT_PICTURE && p-- > 0;)
        cell[p] = hg_sheets_color((const uint8_t *)cell + 4 * p);
    if (status == HG_OK) hg_sheets_add(&app->sheets, sheet, frame, cell);
    hg_free(cell);
    return status;
}

/* Gives the sheets' figures, which last until the next answer; null if memory is short. */
const char *web_flipbook_end(web_app *app) {
    hg_text text = {0};
    hg_sheets_end(&app->sheets);
    hg_sheets_describe(&app->sheets, &text);
    hg_free(app->answer);
    app->answer = NULL;
    return hg_text_finish(&text, &app->answer) == HG_OK ? app->answer : NULL;
}

void web_flipbook_encode(const web_app *app, hg_render_output sheet, uint8_t *bytes) {
    hg_sheets_encode(&app->sheets, sheet, bytes);
}
