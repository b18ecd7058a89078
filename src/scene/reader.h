/* What the parts of the scene loader share. They fail with a bare message, and load.c adds the file and line. */
#ifndef HG_SCENE_READER_H
#define HG_SCENE_READER_H

#include "hearthglass/scene.h"
#include "scene/json.h"

#define HG_NAME_SIZE 128
/* The type of an object that states none. */
#define HG_SCENE_USUAL_TYPE "collider"

/* Names of hg_easing, ending with null. */
extern const char *const hg_easing_names[];

/* A type with its parameter rows. */
typedef struct hg_scene_type {
    hg_type_info info;
    hg_param_info *params;
} hg_scene_type;

typedef struct hg_scene_types {
    hg_scene_type *items;
    uint32_t count;
} hg_scene_types;

hg_status hg_scene_types_read(hg_arena *arena, hg_scene_types *types);
/* Null when there is none. Some names, such as "liquid", belong to both settings and a type of object. */
const hg_scene_type *hg_scene_types_find(const hg_scene_types *types, const char *name, bool section);
/* The length of the "look" of "look.color", when the parameter is written inside such a group; else zero. */
size_t hg_scene_group_length(const hg_scene_type *type, const hg_param_info *param);
/* Whether "look.color" is in the group "look". */
bool hg_scene_is_in_group(const char *name, const char *group);
/* One number may stand for a size or a colour, but not for a position or a direction. */
bool hg_scene_spreads(const hg_param_info *param);

/* A hash table from bytes to a pointer, in an arena. Zeroed, it is empty. */
typedef struct hg_lookup {
    struct hg_lookup_entry {
        const void *key;
        size_t key_size;
        void *value;
    } *entries;
    size_t count, capacity;
} hg_lookup;

/* Where the key's value is kept, which starts null; valid until the next call. Null when memory is short. */
void **hg_lookup_slot(hg_lookup *lookup, hg_arena *arena, const void *key, size_t key_size);

typedef struct hg_reader {
    hg_world *world;
    hg_scene_def def;
    hg_arena arena;
    hg_scene_types types;
    hg_lookup names;
    hg_lookup shapes; /* Primitives and mesh files, so that each is made once. It holds a reference. */
    uint32_t line;    /* Of the value being read. */
} hg_reader;

/* Frees all but the world. */
void hg_reader_close(hg_reader *reader);

#define hg_reader_fail(reader, value, ...) ((reader)->line = (value)->line, hg_fail(HG_ERROR_INVALID, __VA_ARGS__))

/* Fails with: "name" is (what it is), but must be `wanted`. */
hg_status hg_reader_wrong_type(hg_reader *reader, const hg_json *value, const char *name, const char *wanted);
/* Fails if an earlier member has the same key. Check keys in order and stop at an unknown one, to bound the cost. */
hg_status hg_reader_check_repeat(hg_reader *reader, const hg_json *object, const hg_json *member);
/* Fails on a key that is repeated, or is not among `known`, which ends with null. */
hg_status hg_reader_check_keys(hg_reader *reader, const hg_json *object, const char *const *known);
/* Reads `count` numbers: one alone, or a list; with `spread`, also one for all. */
hg_status hg_read_numbers(hg_reader *reader, const hg_json *value, const char *name, uint32_t count, bool spread,
                          double *numbers);
hg_status hg_read_choice(hg_reader *reader, const hg_json *value, const char *name, const char *const *choices,
                         uint32_t *index);
/* With forward slashes, in the arena. */
hg_status hg_read_path(hg_reader *reader, const hg_json *value, const char *name, const char **path);
/* The caller releases the shape. */
hg_status hg_read_shape(hg_reader *reader, const hg_json *value, hg_shape **shape);
/* Sets a parameter from a plain value, keys, tiers or a shape. */
hg_status hg_read_param(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *value);
/* Sets the key or group `name` from `value`. With a null name, `value` holds all of the object's keys. */
hg_status hg_read_entry_keys(hg_reader *reader, hg_object_id id, const hg_scene_type *type, const char *name,
                             const hg_json *value);

#endif
