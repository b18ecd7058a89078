/* Scenes, meshes and environment maps from files. */
#ifndef HG_IO_LOAD_H
#define HG_IO_LOAD_H

#include "hearthglass/render.h"
#include "hearthglass/scene.h"

/* `scene` is a path or a built-in name; a file wins. Meshes are found relative to it. The device may be null. */
hg_status hg_load_scene(hg_device *device, const char *scene, hg_world **world);
/* An hg_mesh_loader whose context is the path of the scene. */
hg_status hg_load_scene_mesh(void *scene, const hg_mesh_request *request, hg_shape **shape, char *message,
                             size_t message_size);
/* Turns each object that has an `animation.clip` into a puppet, as hg_scene_animate does. With `plain_rigs`, keys are
 * joined by straight lines, and skins are hulls unless the scene says otherwise. */
hg_status hg_load_animations(hg_world *world, const char *scene, bool plain_rigs);
/* Gives the renderer the map that `render.environment` names, or the stage's own light if it names none. */
hg_status hg_load_environment(hg_renderer *renderer, const hg_world *world, const char *scene);

#endif
