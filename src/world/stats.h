/* One measurement of a world. It keeps its own copies of names, so it may outlive the world. */
#ifndef HG_WORLD_STATS_H
#define HG_WORLD_STATS_H

#include "world/world.h"

/* Each of these three records starts with its name. */
typedef struct hg_measured_object {
    const char *name;
    uint32_t slot;
    hg_object_stats figures;
    uint32_t head_slot; /* Of its puppet, or zero. */
    float unshared;     /* For a collider that is a piece of one, as in hg_puppet; otherwise zero. */
} hg_measured_object;

typedef struct hg_measured_probe {
    const char *name;
    bool vector;
    hg_vec3 value;
} hg_measured_probe;

typedef struct hg_measured_figure {
    const char *path, *group; /* Those of one group are together. */
    double value;
} hg_measured_figure;

struct hg_stats {
    double time, offset; /* Of the tick, and from it. */
    hg_arena names;
    HG_ARRAY(hg_measured_object) objects;
    HG_ARRAY(hg_measured_probe) probes;
    HG_ARRAY(hg_measured_figure) figures;
};

#endif
