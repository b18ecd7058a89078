/* Scene files: JSON in, calls to hearthglass/world.h out, and back again. The library opens no file itself. */
#ifndef HEARTHGLASS_SCENE_H
#define HEARTHGLASS_SCENE_H

#include "hearthglass/world.h"

#define HG_SCENE_VERSION 1
#define HG_SCENE_MAX_BYTES (64 << 20)
#define HG_SCENE_MAX_OBJECTS 500000 /* Listed one by one. Copies made by "repeat" do not count. */

typedef struct hg_mesh_request {
    uint32_t size;
    uint32_t z_up;    /* Non-zero: the file's up axis is z, and is to be turned to y. */
    const char *path; /* As the scene gives it, with forward slashes. */
    double unit;      /* Metres in one of the file's units. */
} hg_mesh_request;

/* Makes a mesh shape from a file. On failure it writes the cause into `message`. */
typedef hg_status hg_mesh_loader(void *context, const hg_mesh_request *request, hg_shape **shape, char *message,
                                 size_t message_size);

typedef struct hg_scene_def {
    uint32_t size;
    uint32_t reserved;
    const char *name; /* Of the file, for messages. */
    const void *text; /* UTF-8 or UTF-16. */
    size_t length;    /* In bytes. */
    hg_mesh_loader *load_mesh;
    void *context;
} hg_scene_def;

HG_API void hg_scene_def_init(hg_scene_def *def, uint32_t size);
static inline hg_scene_def hg_scene_def_default(void) {
    hg_scene_def def;
    hg_scene_def_init(&def, sizeof def);
    return def;
}

/* Makes a new world from a scene. Messages start with "file:line:". The device may be null. */
HG_API hg_status hg_scene_load(hg_device *device, const hg_scene_def *def, hg_world **world);
/* The same for a scene that ships in the library, benchmarks included. */
HG_API hg_status hg_scene_load_builtin(hg_device *device, const char *name, hg_world **world);
/* Names of the scenes of the gallery, in alphabetical order; null past the last. */
HG_API const char *hg_scene_builtin_name(uint32_t index);
/* The JSON of a built-in scene or benchmark, or null. */
HG_API const char *hg_scene_builtin_text(const char *name);
/* Sets a path such as "fire.cell" from JSON text. A bare word counts as a string. */
HG_API hg_status hg_scene_set(hg_world *world, const char *path, const char *json);
/* Writes every stated parameter. Free the text with hg_free. */
HG_API hg_status hg_scene_save(const hg_world *world, char **json);
/* A JSON Schema of scene files, for editors. Free the text with hg_free. */
HG_API hg_status hg_scene_schema(char **json);

#endif
