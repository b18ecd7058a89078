/* A world holds settings and objects, and advances them by a fixed tick. Names ignore letter case. */
#ifndef HEARTHGLASS_WORLD_H
#define HEARTHGLASS_WORLD_H

#include "hearthglass/device.h"
#include "hearthglass/param.h"
#include "hearthglass/shape.h"

typedef struct hg_world hg_world;
/* What a world looks like at one moment, for a renderer. */
typedef struct hg_views hg_views;

typedef enum hg_quality {
    HG_QUALITY_LOW,
    HG_QUALITY_MEDIUM,
    HG_QUALITY_HIGH,
    HG_QUALITY_ULTRA,
    HG_QUALITY_COUNT
} hg_quality;

typedef enum hg_easing { HG_EASE_LINEAR, HG_EASE_STEP, HG_EASE_IN, HG_EASE_OUT, HG_EASE_SMOOTH } hg_easing;

typedef struct hg_key {
    double time;
    double values[HG_PARAM_MAX_VALUES];
    hg_easing easing; /* Of the way from this key to the next. */
    uint32_t reserved;
} hg_key;

/* How a parameter was given, for editors and for saving. The pointers last until it is next set. */
typedef struct hg_param_state {
    uint32_t size;
    uint32_t stated; /* Zero while it has its default. */
    const hg_key *keys;
    const double *tiers; /* HG_QUALITY_COUNT values, one after another; or null. */
    uint32_t key_count;
    uint32_t reserved;
} hg_param_state;

/* With a null device the world can be filled, checked and saved, but not stepped. */
HG_API hg_status hg_world_create(hg_device *device, hg_world **world);
HG_API void hg_world_destroy(hg_world *world);
HG_API hg_device *hg_world_get_device(const hg_world *world);

/* ---- Objects and settings ---- */

/* The object joins the simulation at the next step, with the parameters that it has by then. */
HG_API hg_status hg_object_create(hg_world *world, const char *type, hg_object_id *id);
HG_API hg_status hg_object_destroy(hg_world *world, hg_object_id id);
/* Finds an object by its name, or settings by theirs: "world", "fire", "camera"... Settings win a tie. */
HG_API hg_status hg_object_find(const hg_world *world, const char *name, hg_object_id *id);
/* Visits settings, then objects. Start from a null id; a null id ends it. */
HG_API hg_object_id hg_object_next(const hg_world *world, hg_object_id after);
HG_API hg_status hg_object_get_type(const hg_world *world, hg_object_id id, hg_type_info *info);
/* Says where an object or settings were written, so that later messages about them start with "file:line:". */
HG_API hg_status hg_object_set_source(hg_world *world, hg_object_id id, const char *file, uint32_t line);

/* One number fills a whole vector. Setting a value removes the parameter's keys and tiers. */
HG_API hg_status hg_object_set(hg_world *world, hg_object_id id, const char *name, const double *values,
                               uint32_t count);
HG_API hg_status hg_object_set_number(hg_world *world, hg_object_id id, const char *name, double value);
HG_API hg_status hg_object_set_vec3(hg_world *world, hg_object_id id, const char *name, hg_vec3 value);
HG_API hg_status hg_object_set_text(hg_world *world, hg_object_id id, const char *name, const char *text);
HG_API hg_status hg_object_set_shape(hg_world *world, hg_object_id id, hg_shape *shape);
/* Keys in order of time. The first and last hold before and after. */
HG_API hg_status hg_object_set_keys(hg_world *world, hg_object_id id, const char *name, const hg_key *keys,
                                    uint32_t count);
/* One value for each quality tier, lowest first; `count` is the total of numbers. */
HG_API hg_status hg_object_set_tiers(hg_world *world, hg_object_id id, const char *name, const double *values,
                                     uint32_t count);

/* Parameters describe how an object starts. Where it is now comes from hearthglass/query.h. */
HG_API hg_status hg_object_get(const hg_world *world, hg_object_id id, const char *name,
                               double values[HG_PARAM_MAX_VALUES]);
HG_API hg_status hg_object_get_text(const hg_world *world, hg_object_id id, const char *name, const char **text);
HG_API hg_status hg_object_get_shape(const hg_world *world, hg_object_id id, hg_shape **shape);
HG_API hg_status hg_object_get_state(const hg_world *world, hg_object_id id, const char *name, hg_param_state *state);

/* Shorthand with a path such as "fire.cell" or "torch.power". */
HG_API hg_status hg_world_set_number(hg_world *world, const char *path, double value);
HG_API hg_status hg_world_set_text(hg_world *world, const char *path, const char *text);

/* Chooses among per-tier values. The default is high, or low on a software adapter. Needs a reset once running. */
HG_API hg_status hg_world_set_quality(hg_world *world, hg_quality quality);
HG_API hg_quality hg_world_get_quality(const hg_world *world);
/* "low", "medium", "high" or "ultra"; null for anything else. */
HG_API const char *hg_quality_name(hg_quality quality);

/* ---- Running ---- */

/* Finds every fault that needs no GPU, and gathers warnings. */
HG_API hg_status hg_world_check(hg_world *world);
/* Checks, allocates and admits new objects without advancing time. Stepping, viewing and queries call it. */
HG_API hg_status hg_world_prepare(hg_world *world);
/* Records and submits one tick. It never waits: when the GPU is several ticks behind, it does nothing and
 * returns HG_PENDING. */
HG_API hg_status hg_world_step(hg_world *world);
/* Takes `ticks` steps, waiting for the GPU as needed. Native only. */
HG_API hg_status hg_world_advance(hg_world *world, uint32_t ticks);
/* Returns to time zero with the parameters as they are now. */
HG_API hg_status hg_world_reset(hg_world *world);
/* True after a change that cannot be applied while running. */
HG_API bool hg_world_needs_reset(const hg_world *world);
/* True while nothing moves or can move. Steps then only count time, and do no GPU work. */
HG_API bool hg_world_is_asleep(const hg_world *world);
HG_API uint64_t hg_world_get_tick(const hg_world *world);
HG_API double hg_world_get_time(const hg_world *world);
/* Things that the user should know but that stop nothing, each once, oldest first; null past the last. */
HG_API const char *hg_world_get_warning(const hg_world *world, uint32_t index);

/* Poses and particles are carried `offset` seconds from the latest tick. Valid until the world next changes. */
HG_API hg_status hg_world_get_views(hg_world *world, double offset, const hg_views **views);

/* ---- Checkpoints (native only) ---- */

/* All state, versioned and checksummed. Free it with hg_free. */
HG_API hg_status hg_world_save_state(hg_world *world, void **data, size_t *size);
/* HG_ERROR_IO means damaged data and HG_ERROR_INVALID a different scene; the world is then untouched. */
HG_API hg_status hg_world_load_state(hg_world *world, const void *data, size_t size);

#endif
