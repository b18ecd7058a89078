/* The few calls that are awkward from JavaScript, because they take structs or callbacks. web/lib/exports.ts declares
 * them to TypeScript, beside the public functions that it calls directly. */
#ifndef HG_WEB_GLUE_H
#define HG_WEB_GLUE_H

#include "core/math.h"
#include "core/memory.h"
#include "core/text.h"
#include "geometry/rig.h"
#include "hearthglass/query.h"
#include "hearthglass/sandbox.h"
#include "render/sheets.h"

/* A mesh file that the page has read. */
typedef struct web_mesh {
    char *name;
    hg_vec3 *points;
    uint32_t *indices;
    uint32_t point_count, triangle_count;
    hg_rig rig; /* Empty for a mesh with no animation. */
} web_mesh;

typedef struct web_app {
    hg_device *device;
    hg_sandbox *sandbox;
    HG_ARRAY(web_mesh) meshes;
    hg_sheets sheets;
    hg_camera sprite_camera;
    hg_ticket sprite_ticket;
    char *answer;
} web_app;

static inline hg_world *web_world(const web_app *app) { return hg_sandbox_get_world(app->sandbox); }

void web_forget_meshes(web_app *app);
void web_flipbook_close(web_app *app);
hg_status web_collect_pixels(web_app *app, const hg_ticket *ticket, void *pixels, size_t bytes);

#endif
