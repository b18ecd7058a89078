/* The scenes and benchmarks that the build embeds. */
#include "core/files.h"
#include "core/text.h"
#include "hearthglass/scene.h"

#include <stdio.h>
#include <string.h>

#define NAME_SIZE 64
#define MAX_SCENES 256

/* The NAME of FOLDER/NAME.json, or false for a file that is something else. */
static bool name_in(const hg_file *file, const char *folder, char name[NAME_SIZE]) {
    size_t start = strlen(folder), length = strlen(file->path);
    if (length <= start + 5 || strncmp(file->path, folder, start) != 0) return false;
    snprintf(name, NAME_SIZE, "%.*s", (int)(length - start - 5), file->path + start);
    return strcmp(file->path + length - 5, ".json") == 0;
}

static const hg_file *find_builtin(const char *wanted) {
    static const char *const folders[] = {"scenes/", "bench/"};
    char name[NAME_SIZE];
    for (int i = 0; i < 2; i++)
        for (const hg_file *file = hg_files; file->path; file++)
            if (name_in(file, folders[i], name) && hg_same_name(name, wanted)) return file;
    return NULL;
}

const char *hg_scene_builtin_name(uint32_t index) {
    /* Each thread lists them for itself, which needs no lock. */
    static _Thread_local char names[MAX_SCENES][NAME_SIZE];
    static _Thread_local uint32_t count;
    char name[NAME_SIZE];
    for (const hg_file *file = count ? NULL : hg_files; file && file->path && count < MAX_SCENES; file++) {
        if (!name_in(file, "scenes/", name)) continue;
        /* The order of paths puts "dam-break.json" before "dam.json". */
        uint32_t at = count++;
        for (; at && strcmp(names[at - 1], name) > 0; at--) memcpy(names[at], names[at - 1], NAME_SIZE);
        memcpy(names[at], name, NAME_SIZE);
    }
    return index < count ? names[index] : NULL;
}

const char *hg_scene_builtin_text(const char *name) {
    const hg_file *file = name ? find_builtin(name) : NULL;
    return file ? file->text : NULL;
}

hg_status hg_scene_load_builtin(hg_device *device, const char *name, hg_world **world) {
    if (!name || !world) return hg_fail_null("hg_scene_load_builtin");
    *world = NULL;
    const hg_file *file = find_builtin(name);
    if (!file) {
        hg_nearest nearest = {.wanted = name};
        for (uint32_t i = 0; hg_scene_builtin_name(i); i++) hg_nearest_offer(&nearest, hg_scene_builtin_name(i));
        return hg_nearest_fail(&nearest, "scene");
    }
    hg_scene_def def = hg_scene_def_default();
    def.name = file->path;
    def.text = file->text;
    def.length = strlen(file->text);
    return hg_scene_load(device, &def, world);
}
