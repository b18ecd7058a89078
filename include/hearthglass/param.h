/* The parameter tables: every section of settings and every type of object describes itself. */
#ifndef HEARTHGLASS_PARAM_H
#define HEARTHGLASS_PARAM_H

#include "hearthglass/base.h"

typedef enum hg_param_kind {
    HG_PARAM_BOOL,
    HG_PARAM_INT,
    HG_PARAM_FLOAT,
    HG_PARAM_VEC2,
    HG_PARAM_VEC3,
    HG_PARAM_VEC4,
    HG_PARAM_COLOR,  /* Linear red, green and blue. */
    HG_PARAM_QUAT,   /* x, y, z, w; normalised when set. */
    HG_PARAM_BOUNDS, /* The least corner, then the greatest. All zero means "fit the scene". */
    HG_PARAM_CHOICE, /* One of `choices`, set as text or by its index. */
    HG_PARAM_TEXT,
    HG_PARAM_SHAPE
} hg_param_kind;

enum {
    HG_PARAM_LIVE = 1,        /* May change while running, so it may have keyframes. Others wait for a reset. */
    HG_PARAM_LOGARITHMIC = 2, /* Its range spans decades. */
    HG_PARAM_ADVANCED = 4,    /* Panels fold it away. */
    HG_PARAM_PATH = 8         /* Text that names a file, relative to the scene. */
};

#define HG_PARAM_MAX_VALUES 6

typedef struct hg_param_info {
    uint32_t size;
    hg_param_kind kind;
    uint32_t flags;
    uint32_t value_count; /* Numbers in one value: 3 for a vector, 0 for text and shapes. */
    const char *name;     /* A dot nests it in a scene file, as in "repeat.count". */
    const char *unit, *group, *help;
    const char *const *choices; /* Ends with null. */
    double min, max;            /* Of each number. */
    double defaults[HG_PARAM_MAX_VALUES];
} hg_param_info;

typedef struct hg_type_info {
    uint32_t size;
    uint32_t section; /* Non-zero for settings, of which each world has exactly one. */
    const char *name, *help;
    const char *solver; /* Null when no solver owns it. */
    uint32_t param_count;
    uint32_t reserved;
    /* Names this type alone to the functions below. Settings and a type of object may share a name, as "liquid" does,
     * and a shared name then means the object. */
    const char *key;
} hg_type_info;

/* These give HG_ERROR_UNKNOWN past the last index. For a wrong name the message offers the nearest. */
HG_API hg_status hg_type_get(uint32_t index, hg_type_info *info);
HG_API hg_status hg_type_find(const char *name, hg_type_info *info);
HG_API hg_status hg_param_get(const char *type, uint32_t index, hg_param_info *info);
HG_API hg_status hg_param_find(const char *type, const char *name, hg_param_info *info);

#endif
