/* Opening, watching and saving files, and links. */
#include "window/shell.h"

#include "core/math.h"
#include "io/image.h"
#include "io/load.h"
#include "io/model.h"

#include <string.h>

#define WATCH_SECONDS 0.3
#define DEFAULT_PAGE "http://localhost:5173/" /* Where `make web` serves it. */

static void announce(hg_shell *shell, const char *what, const char *path) {
    char text[HG_PATH_SIZE + 32];
    snprintf(text, sizeof text, "%s %s", what, path);
    shell->problem[0] = 0;
    hg_shell_command(shell, "notify", text);
}

/* ---- Opening ---- */

static SDL_Time modified_at(const char *path) {
    SDL_PathInfo info;
    return SDL_GetPathInfo(path, &info) && info.type == SDL_PATHTYPE_FILE ? info.modify_time : 0;
}

static hg_status apply_settings(const hg_shell *shell, hg_world *world) {
    for (int i = 0; i < shell->setting_count; i++) {
        const char *setting = shell->settings[i], *equals = strchr(setting, '=');
        if (!equals) return hg_fail(HG_ERROR_INVALID, "\"%s\" sets nothing: write it as fire.cell=0.01", setting);
        char path[HG_PATH_SIZE];
        snprintf(path, sizeof path, "%.*s", (int)(equals - setting), setting);
        HG_TRY(hg_scene_set(world, path, equals + 1));
    }
    return HG_OK;
}

static hg_status load(hg_shell *shell, const char *scene, bool with_settings) {
    if (!modified_at(scene) && hg_scene_builtin_text(scene) && !(with_settings && shell->setting_count))
        return hg_sandbox_command(shell->sandbox, "open", scene); /* So that its link stays short. */
    hg_world *world;
    HG_TRY(hg_load_scene(shell->device, scene, &world));
    hg_status status = with_settings ? apply_settings(shell, world) : HG_OK;
    if (status == HG_OK) status = hg_load_animations(world, scene, false);
    if (status == HG_OK) status = hg_load_environment(NULL, world, scene);
    if (status == HG_OK) return hg_sandbox_adopt(shell->sandbox, world, scene);
    hg_world_destroy(world);
    return status;
}

hg_status hg_shell_open(hg_shell *shell, const char *given) {
    char scene[HG_PATH_SIZE];
    snprintf(scene, sizeof scene, "%s", given);
    bool again = !shell->opened[0] || strcmp(scene, shell->opened) == 0;
    SDL_Time modified = modified_at(scene);
    HG_TRY(load(shell, scene, again));
    if (!again) shell->setting_count = 0;
    snprintf(shell->opened, sizeof shell->opened, "%s", scene);
    snprintf(shell->path, sizeof shell->path, "%s", modified ? scene : "");
    shell->modified = modified;
    shell->problem[0] = 0;
    return HG_OK;
}

static void drop_held(hg_shell *shell) {
    hg_free(shell->held);
    hg_free(shell->held_name);
    shell->held = shell->held_name = NULL;
}

void hg_shell_forget_scene(hg_shell *shell) {
    drop_held(shell);
    shell->opened[0] = shell->path[0] = shell->problem[0] = 0;
    shell->setting_count = 0;
}

hg_status hg_shell_open_link(hg_shell *shell, const char *link) {
    HG_TRY(hg_sandbox_command(shell->sandbox, "open_link", link));
    hg_shell_forget_scene(shell);
    return HG_OK;
}

hg_status hg_shell_hold(hg_shell *shell, const char *name, const char *text) {
    shell->held_name = hg_duplicate_text(name);
    shell->held = shell->held_name ? hg_duplicate_text(text) : NULL;
    return shell->held ? HG_OK : hg_fail_memory();
}

void hg_shell_rescue(hg_shell *shell) {
    const char *name = hg_shell_status_text(shell, "scene");
    const char *json = shell->sandbox && *name && !shell->held ? hg_sandbox_query(shell->sandbox, "scene", NULL) : NULL;
    if (json) hg_shell_hold(shell, name, json);
}

hg_status hg_shell_open_held(hg_shell *shell) {
    hg_scene_def def = hg_scene_def_default();
    def.name = shell->held_name;
    def.text = shell->held;
    def.length = strlen(shell->held);
    def.load_mesh = hg_load_scene_mesh;
    def.context = shell->path;
    hg_world *world;
    HG_TRY(hg_scene_load(shell->device, &def, &world));
    /* Once a scene has been opened, its text holds the settings already, and perhaps edits of them. */
    hg_status status = shell->opened[0] ? HG_OK : apply_settings(shell, world);
    if (status == HG_OK) status = hg_load_animations(world, shell->path, false);
    if (status != HG_OK) hg_world_destroy(world);
    if (status == HG_OK) status = hg_sandbox_adopt(shell->sandbox, world, def.name);
    HG_TRY(status);
    if (!shell->opened[0]) snprintf(shell->opened, sizeof shell->opened, "%s", shell->held_name);
    drop_held(shell);
    return HG_OK;
}

/* Files come in any unit, so the mesh takes the place and the size of a box that the sandbox would add. */
static hg_status add_mesh(hg_shell *shell, const char *path) {
    hg_world *world = hg_sandbox_get_world(shell->sandbox);
    hg_shape *mesh, *box = NULL;
    HG_TRY(
        hg_model_load_shape(path, &(hg_mesh_request){.size = sizeof(hg_mesh_request), .path = path, .unit = 1}, &mesh));
    hg_object_id id;
    double at[HG_PARAM_MAX_VALUES];
    hg_status status = hg_sandbox_command(shell->sandbox, "add", "box");
    if (status == HG_OK) {
        const hg_json *now = hg_shell_ask(shell, &shell->status_memory, "status", NULL);
        status = now ? hg_object_find(world, hg_json_get(now, "selection")->string, &id) : HG_ERROR_MEMORY;
    }
    if (status == HG_OK) status = hg_object_get_shape(world, id, &box);
    if (status == HG_OK) status = hg_object_get(world, id, "position", at);
    if (status == HG_OK) {
        hg_bounds bounds = hg_shape_get_bounds(mesh);
        float scale = 2 * hg_bounds_size(hg_shape_get_bounds(box)).x / hg_greatest(hg_bounds_size(bounds));
        hg_object_set_shape(world, id, mesh);
        hg_object_set_number(world, id, "swept", 0);
        hg_object_set_vec3(world, id, "position",
                           hg_madd(hg_v3(at[0], at[1], at[2]), hg_bounds_centre(bounds), -scale));
        hg_object_set_number(world, id, "swept", 1);
        status = hg_object_set_number(world, id, "scale", scale);
        if (status == HG_OK) status = hg_world_prepare(world);
        if (status != HG_OK) hg_object_destroy(world, id);
        if (status != HG_OK) hg_sandbox_command(shell->sandbox, "select", NULL);
    }
    hg_shape_release(mesh);
    return status;
}

static hg_status use_environment(hg_shell *shell, const char *path) {
    hg_image map;
    HG_TRY(hg_image_read_hdr(path, &map)); /* A file that cannot be read must not enter the scene. */
    hg_free(map.pixels);
    hg_text setting = {0};
    char *text;
    hg_text_add(&setting, "render.environment=");
    hg_text_quote(&setting, path);
    HG_TRY(hg_text_finish(&setting, &text));
    hg_status status = hg_sandbox_command(shell->sandbox, "set", text);
    hg_free(text);
    return status;
}

hg_status hg_shell_take_file(hg_shell *shell, const char *path) {
    const char *extension = hg_path_extension(path);
    shell->gallery_open = shell->help_open = false;
    if (hg_same_name(extension, "hdr") || hg_same_name(extension, "exr"))
        HG_TRY(use_environment(shell, path));
    else if (hg_model_is_supported(extension))
        HG_TRY(add_mesh(shell, path));
    else if (hg_path_is_scene(path))
        HG_TRY(hg_shell_open(shell, path));
    else
        return hg_fail(HG_ERROR_IO, "%s is not a scene (JSON), a mesh (OBJ, STL, PLY, glTF, FBX) or a sky (HDR, EXR)",
                       hg_path_name(path));
    shell->problem[0] = 0;
    return HG_OK;
}

/* SDL may call this on another thread, so it only posts events. */
static void on_chosen(void *event_type, const char *const *paths, int filter) {
    (void)filter;
    SDL_Event event = {
        .user = {.type = (Uint32)(uintptr_t)event_type, .data1 = paths && *paths ? SDL_strdup(*paths) : NULL}};
    if ((!paths || *paths) && !SDL_PushEvent(&event)) SDL_free(event.user.data1);
}

void hg_shell_choose_file(hg_shell *shell) {
    static const SDL_DialogFileFilter filters[] = {
        {"Scenes, meshes and skies", "json;jsonc;obj;stl;ply;gltf;glb;fbx;hdr;exr"}, {"All files", "*"}};
    SDL_ShowOpenFileDialog(on_chosen, (void *)(uintptr_t)shell->chosen_event, shell->window, filters, HG_COUNT(filters),
                           NULL, false);
}

static void follow_environment(hg_shell *shell) {
    hg_world *world = hg_sandbox_get_world(shell->sandbox);
    hg_object_id settings;
    const char *name = "";
    char path[HG_PATH_SIZE] = "";
    if (hg_object_find(world, "render", &settings) == HG_OK) hg_object_get_text(world, settings, "environment", &name);
    if (*name) hg_path_resolve(shell->path, name, path);
    if (strcmp(path, shell->environment) == 0) return;
    snprintf(shell->environment, sizeof shell->environment, "%s", path);
    hg_shell_report(shell, hg_load_environment(hg_sandbox_get_renderer(shell->sandbox), world, shell->path));
    hg_shell_command(shell, "redraw", NULL);
}

void hg_shell_watch_files(hg_shell *shell, double now) {
    follow_environment(shell);
    if (!shell->path[0] || now - shell->checked < WATCH_SECONDS) return;
    shell->checked = now;
    SDL_Time modified = modified_at(shell->path);
    if (!modified || modified == shell->modified) return; /* An editor may remove a file while it saves it. */
    shell->modified = modified;
    if (hg_shell_report(shell, hg_shell_open(shell, shell->path)))
        announce(shell, "Reloaded", hg_path_name(shell->path));
}

/* ---- Saving ---- */

/* NAME-1.EXTENSION, or the first such name that is free. */
static void fresh_path(const char *like, const char *extension, char path[HG_PATH_SIZE]) {
    for (int number = 1; number == 1 || hg_file_exists(path); number++) {
        char suffix[16];
        snprintf(suffix, sizeof suffix, "-%d", number);
        hg_path_vary(*like ? like : "scene", suffix, extension, path);
    }
}

/* Beside the scene's own file, where the paths of its meshes still hold. That file keeps its comments. */
hg_status hg_shell_save(hg_shell *shell) {
    char path[HG_PATH_SIZE];
    fresh_path(shell->opened, "json", path);
    const char *json = hg_sandbox_query(shell->sandbox, "scene", NULL);
    if (!json) return HG_ERROR_INVALID;
    HG_TRY(hg_file_write(path, json, strlen(json)));
    announce(shell, "Saved", path);
    return HG_OK;
}

hg_status hg_shell_screenshot(hg_shell *shell) {
    const hg_texture_desc *size = hg_texture_describe(hg_display_picture(shell->display));
    size_t bytes = (size_t)4 * size->width * size->height;
    char path[HG_PATH_SIZE];
    fresh_path(hg_path_name(shell->opened), "png", path);
    hg_image image = {hg_alloc(bytes, 1), size->width, size->height};
    hg_status status = image.pixels ? hg_sandbox_draw(shell->sandbox, NULL, HG_TARGET_RGBA8_UNORM) : hg_fail_memory();
    if (status == HG_OK)
        status = hg_renderer_read_pixels(hg_sandbox_get_renderer(shell->sandbox), HG_PIXELS_SRGB8, image.pixels, bytes);
    if (status == HG_OK) status = hg_png_write(path, image);
    if (status == HG_OK) announce(shell, "Saved", path);
    hg_free(image.pixels);
    return status;
}

hg_status hg_shell_copy_link(hg_shell *shell) {
    const char *json = hg_sandbox_query(shell->sandbox, "scene", NULL);
    if (json && strstr(json, "\"mesh\": \""))
        return hg_fail(HG_ERROR_INVALID, "a link cannot carry mesh files: save the scene, and send it with them");
    const char *page = SDL_getenv("HEARTHGLASS_PAGE"), *quoted = hg_sandbox_query(shell->sandbox, "link", NULL);
    if (!quoted) return HG_ERROR_INVALID;
    hg_text link = {0};
    char *text;
    hg_text_add(&link, page ? page : DEFAULT_PAGE);
    hg_text_append(&link, quoted + 1, strlen(quoted) - 2); /* A link has no character that JSON escapes. */
    HG_TRY(hg_text_finish(&link, &text));
    bool copied = SDL_SetClipboardText(text);
    hg_free(text);
    if (!copied)
        return hg_fail(HG_ERROR_IO, "the clipboard refused the link (%s): save the scene instead", SDL_GetError());
    announce(shell, "Copied", "a link to this scene");
    return HG_OK;
}
