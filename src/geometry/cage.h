/* A tetrahedral cage around any closed shape: cubes of a lattice, each cut into six around one diagonal. */
#ifndef HG_GEOMETRY_CAGE_H
#define HG_GEOMETRY_CAGE_H

#include "geometry/shape.h"

#define HG_CAGE_NONE 0xffffffffu

/* Tetrahedron t of a cube walks from corner 0 to corner 7 along the axes hg_cage_walks[t], in turn. */
extern const uint8_t hg_cage_walks[6][3];

typedef struct hg_cage_cube {
    uint32_t nodes[8]; /* Corner k is at (k & 1, k >> 1 & 1, k >> 2). */
    uint32_t at[3];    /* Its place in the lattice. */
} hg_cage_cube;

typedef struct hg_cage_tetrahedron {
    uint32_t nodes[4]; /* Ordered so that its signed volume is positive. */
    float volume;      /* Of the material in it, m³. A full one has cell³ / 6. */
} hg_cage_tetrahedron;

/* In the shape's frame, with the scale applied. */
typedef struct hg_cage {
    hg_vec3 origin;
    float cell;
    uint32_t cells[3];
    uint32_t *lattice; /* The cube at x + cells[0]·(y + cells[1]·z), or HG_CAGE_NONE. */
    hg_vec3 *nodes;
    float *node_volumes; /* A quarter of each tetrahedron's; times density, the lumped mass. */
    hg_cage_cube *cubes;
    hg_cage_tetrahedron *tetrahedra; /* Those of cube c are 6c to 6c + 5. */
    uint32_t node_count, cube_count, tetrahedron_count;
    /* Cubes are sorted by the parity of their place. Those from colors[k] to colors[k + 1] share no node. */
    uint32_t colors[9];
    float volume; /* The shape's, and the sum over the tetrahedra. */
} hg_cage;

/* A point carried by the cage. Outside the cage, weights and `local` extrapolate from the nearest cube. */
typedef struct hg_cage_binding {
    uint32_t nodes[4];
    float weights[4]; /* Barycentric. */
    uint32_t tetrahedron, cube;
    hg_vec3 local; /* In the cube, 0 to 1, for trilinear weights. */
} hg_cage_binding;

/* Fails, with the remedy, for a shape that is open or too thin for the cell, or a cell that is far too fine. */
hg_status hg_cage_check(const hg_shape *shape, hg_vec3 scale, float cell);
/* Checks, then builds. On failure there is nothing to free. */
hg_status hg_cage_build(const hg_shape *shape, hg_vec3 scale, float cell, hg_cage *cage);
/* The same for a piece of the shape that `whole` was built for, on the same lattice and using only its cubes. */
hg_status hg_cage_build_piece(const hg_shape *piece, const hg_cage *whole, hg_cage *cage);
void hg_cage_free(hg_cage *cage);
/* Twice the volume over the area: a slab's thickness, or two thirds of a ball's radius. No cell may pass twice this. */
float hg_cage_thickness(const hg_shape *shape, hg_vec3 scale);

/* The cube at a place in the lattice, which may be out of range; or HG_CAGE_NONE. */
uint32_t hg_cage_cube_at(const hg_cage *cage, int x, int y, int z);
/* Embeds one point, such as a vertex of hg_shape_tessellate. */
hg_cage_binding hg_cage_bind(const hg_cage *cage, hg_vec3 point);

#endif
