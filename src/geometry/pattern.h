/* Generators that turn one object into many copies. */
#ifndef HG_GEOMETRY_PATTERN_H
#define HG_GEOMETRY_PATTERN_H

#include "core/math.h"

#define HG_MAX_COPIES 4000000

/* Patterns are centred on the origin in x and z, and rise from it: the lowest copies are at y = 0. */
typedef enum hg_pattern_kind {
    HG_PATTERN_GRID,    /* count.x by count.y by count.z. */
    HG_PATTERN_WALL,    /* A grid whose odd courses are shifted 0.4 steps along x; at a half, its ends topple. */
    HG_PATTERN_PYRAMID, /* A grid that loses one copy along x, and along z while it has several, at each course. */
    HG_PATTERN_RING,    /* count.x around y at `radius` (0 or 1 of them: as many as fit), count.y staggered
                           courses, and count.z rings outwards. Each copy's x axis is along the ring. */
    HG_PATTERN_CHAIN,   /* count.x copies, starting at the origin, each `spacing` and `turn` on from the last. */
    HG_PATTERN_SPIRAL   /* count.x copies along a flat spiral from `radius`, spacing.x apart, spacing.z a lap. */
} hg_pattern_kind;

typedef struct hg_pattern {
    int32_t pattern; /* hg_pattern_kind. */
    hg_vec3 count;
    hg_vec3 spacing; /* Centre to centre; a zero means the shape's size on that axis plus `gap` (a chain: only if all
                        three are zero, and then along x). */
    float gap, radius;
    float taper;  /* Rings: each ring inwards has this many courses fewer, as seats in an arena do. */
    hg_vec3 turn; /* Degrees. */
    float jitter; /* m. */
    float tumble; /* Degrees of random turn. */
} hg_pattern;

/* The copies' poses, relative to the object's, for a shape of `size`; hg_free them. With null `poses` it only
 * counts. More than HG_MAX_COPIES is refused before allocating. */
hg_status hg_pattern_expand(const hg_pattern *pattern, hg_vec3 size, uint32_t seed, hg_pose **poses, uint32_t *count);

#endif
