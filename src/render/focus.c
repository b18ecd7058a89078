/* Depth of field. */
#include "render/renderer.h"

#include "render/focus.gen.h"

#include <string.h>

/* The object that the camera follows, or else its target. */
static hg_vec3 find_subject(const hg_renderer *renderer) {
    const hg_views *views = renderer->views;
    const hg_camera_settings *camera = views->camera;
    for (size_t i = 0; camera->follow && i < views->meshes.count; i++) {
        const hg_mesh_view *mesh = &views->meshes.items[i];
        if (mesh->object && !strcmp(hg_object_name(mesh->object), camera->follow))
            return hg_bounds_centre(mesh->bounds);
    }
    return hg_distance(camera->position, camera->target) > 0 ? camera->target : renderer->stage.centre;
}

void hg_render_defocus(hg_renderer *renderer) {
    const wgsl_lens *lens = &renderer->lens;
    wgsl_focus focus = {.depth = hg_dot(hg_sub(find_subject(renderer), lens->eye), lens->forward),
                        .widest = renderer->views->render->defocus * (float)lens->size[1]};
    if (renderer->tier == HG_QUALITY_LOW || !(focus.depth > 0 && focus.widest > 0)) return;
    hg_bind_uniform(renderer->scope, "focus", &focus, sizeof focus);
    hg_bind_texture(renderer->scope, "front_depth", renderer->front);
    hg_render_next_color(renderer);
    hg_render_pixels(renderer, "render/focus.wgsl:defocus", lens);
}
