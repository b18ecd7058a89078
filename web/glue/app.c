/* Opening, closing and measuring. */
#include "glue.h"

void web_close(web_app *app) {
    if (!app) return;
    if (app->sandbox) hg_sandbox_destroy(app->sandbox);
    hg_device_destroy(app->device);
    web_forget_meshes(app);
    web_flipbook_close(app);
    hg_free(app->answer);
    hg_free(app);
}

hg_status web_open(void *device_handle, int32_t quality, web_app **opened) {
    web_app *app = *opened = hg_alloc(1, sizeof *app);
    if (!app) return hg_fail_memory();
    hg_device_def def = hg_device_def_default();
    def.host_device = device_handle;
    HG_TRY(hg_device_create(&def, &app->device));
    return hg_sandbox_create(app->device, quality, &app->sandbox);
}

hg_sandbox *web_get_sandbox(const web_app *app) { return app->sandbox; }
hg_device *web_get_device(const web_app *app) { return app->device; }

/* The text lasts until the next answer. */
hg_status web_collect_stats(web_app *app, const hg_ticket *ticket, uint32_t frame, const char **json) {
    hg_stats *stats = NULL;
    HG_TRY(hg_stats_collect(web_world(app), *ticket, &stats));
    hg_free(app->answer);
    app->answer = NULL;
    hg_status status = hg_stats_to_json(stats, frame, &app->answer);
    hg_stats_destroy(stats);
    *json = app->answer;
    return status;
}
