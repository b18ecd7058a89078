/* The few calls that are awkward from JavaScript, because they take structs or callbacks. web/lib/exports.ts declares
 * them to TypeScript, beside the public functions that it calls directly. */
#ifndef HG_WEB_GLUE_H
#define HG_WEB_GLUE_H

#include "core/math.h"
#include "core/memory.h"
#include "core/text.h"
#include "hearthglass/query.h"
#include "hearthglass/sandbox.h"

/* A mesh file that the page has read. */
typedef struct web_mesh {
    char *name;
    hg_vec3 *points;
    uint32_t *indices;
    uint32_t point_count, triangle_count;
} web_mesh;

typedef struct web_app {
    hg_device *device;
    hg_sandbox *sandbox;
    HG_ARRAY(web_mesh) meshes;
    hg_camera sprite_camera;
    char *answer;
} web_app;

static inline hg_world *web_world(const web_app *app) { return hg_sandbox_get_world(app->sandbox); }

void web_forget_meshes(web_app *app);

#endif
