#include "io/load.h"

#include "io/file.h"
#include "io/image.h"
#include "io/model.h"
#include "io/rig.h"
#include "scene/animation.h"

#include <string.h>

hg_status hg_load_scene_mesh(void *scene, const hg_mesh_request *request, hg_shape **shape, char *message,
                             size_t message_size) {
    char path[HG_PATH_SIZE];
    hg_path_resolve(scene, request->path, path);
    hg_status status = hg_model_load_shape(path, request, shape);
    if (status != HG_OK) snprintf(message, message_size, "%s", hg_last_error());
    return status;
}

hg_status hg_load_scene(hg_device *device, const char *scene, hg_world **world) {
    bool bare_name = hg_path_name(scene) == scene && !*hg_path_extension(scene);
    if (bare_name && !hg_file_is_plain(scene)) return hg_scene_load_builtin(device, scene, world);
    hg_scene_def def = hg_scene_def_default();
    char *text;
    HG_TRY(hg_file_read(scene, HG_SCENE_MAX_BYTES, &text, &def.length));
    def.name = scene;
    def.text = text;
    def.load_mesh = hg_load_scene_mesh;
    def.context = (void *)scene;
    hg_status status = hg_scene_load(device, &def, world);
    hg_free(text);
    return status;
}

typedef struct rig_source {
    const char *scene;
    bool plain;
    hg_rig rig;
} rig_source;

static hg_status load_rig(void *context, const char *path, const hg_rig **rig) {
    rig_source *source = context;
    char resolved[HG_PATH_SIZE];
    hg_path_resolve(source->scene, path, resolved);
    hg_rig_free(&source->rig);
    *rig = &source->rig;
    return hg_rig_load(resolved, source->plain, &source->rig);
}

hg_status hg_load_animations(hg_world *world, const char *scene, bool plain_rigs) {
    rig_source source = {scene ? scene : "", plain_rigs};
    hg_status status = hg_scene_animate(world, load_rig, &source, plain_rigs);
    hg_rig_free(&source.rig);
    return status;
}

hg_status hg_load_environment(hg_renderer *renderer, const hg_world *world, const char *scene) {
    hg_object_id settings;
    const char *name;
    HG_TRY(hg_object_find(world, "render", &settings));
    HG_TRY(hg_object_get_text(world, settings, "environment", &name));
    hg_image map = {0};
    char path[HG_PATH_SIZE];
    hg_path_resolve(scene ? scene : "", name, path);
    if (*name) HG_TRY(hg_image_read_hdr(path, &map));
    hg_status status = renderer ? hg_renderer_set_environment(renderer, map.pixels, map.width, map.height, 4) : HG_OK;
    hg_free(map.pixels);
    return status;
}
