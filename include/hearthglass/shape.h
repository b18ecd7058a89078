/* Shapes are immutable and counted, so any number of objects and worlds may share one. */
#ifndef HEARTHGLASS_SHAPE_H
#define HEARTHGLASS_SHAPE_H

#include "hearthglass/base.h"

typedef struct hg_shape hg_shape;

typedef enum hg_shape_kind {
    HG_SHAPE_BOX,      /* dimensions: full lengths. */
    HG_SHAPE_SPHERE,   /* dimensions.x: radius. */
    HG_SHAPE_CAPSULE,  /* dimensions.x: radius; .y: length of the straight part, along y. */
    HG_SHAPE_CYLINDER, /* dimensions.x: radius; .y: height. */
    HG_SHAPE_SHEET,    /* dimensions.x and .z: a rectangle with no thickness. */
    HG_SHAPE_MESH,     /* points and indices. */
    HG_SHAPE_HULL,     /* The convex hull of the points. */
    HG_SHAPE_LATHE,    /* A closed outline of points (radius, height, 0), revolved about y. */
    HG_SHAPE_COMPOUND, /* Parts held together as they are. */
    HG_SHAPE_BLEND     /* Parts melted together or carved away, over `smoothing` metres. */
} hg_shape_kind;

typedef struct hg_shape_part {
    hg_shape *shape;
    hg_pose pose;
    hg_vec3 scale;
    uint32_t subtract; /* In a blend: carve this part from those before it. */
    uint32_t reserved;
} hg_shape_part;

typedef struct hg_shape_def {
    uint32_t size;
    hg_shape_kind kind;
    hg_vec3 dimensions;
    float smoothing; /* m: rounds the edges of a box or cylinder, and the seams of a blend. */
    const hg_vec3 *points;
    const uint32_t *indices; /* Three a triangle, anticlockwise from outside. */
    const hg_shape_part *parts;
    const char *source; /* The file that a mesh came from, for messages and for saving the scene. */
    uint32_t point_count, triangle_count, part_count;
    /* How `source` was read, for saving the scene: whether z was up, and the metres in its unit, with 0 for 1. */
    uint32_t source_z_up;
    double source_unit;
} hg_shape_def;

HG_API void hg_shape_def_init(hg_shape_def *def, uint32_t size);
static inline hg_shape_def hg_shape_def_default(hg_shape_kind kind) {
    hg_shape_def def;
    hg_shape_def_init(&def, sizeof def);
    def.kind = kind;
    return def;
}

/* Copies everything that the definition points to. */
HG_API hg_status hg_shape_create(const hg_shape_def *def, hg_shape **shape);
HG_API hg_shape *hg_shape_retain(hg_shape *shape);
HG_API void hg_shape_release(hg_shape *shape);
/* The definition's pointers live as long as the shape. */
HG_API hg_status hg_shape_get_def(const hg_shape *shape, hg_shape_def *def);
HG_API hg_bounds hg_shape_get_bounds(const hg_shape *shape);

#endif
