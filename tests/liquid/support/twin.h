/* The liquid's mesh as the GPU built it, and its projection in double precision. */
#ifndef HG_TESTS_LIQUID_TWIN_H
#define HG_TESTS_LIQUID_TWIN_H

#include "liquid/liquid.h"
#include "support/test.h"

typedef struct twin_mesh {
    wgsl_liquid_counts counts;
    wgsl_liquid_node *nodes;
    uint32_t (*tets)[4];
} twin_mesh;

/* A prepared world's solver. */
hg_liquid *twin_solver(hg_world *world);
/* The first `bytes` of a buffer. Release them with hg_free. */
void *twin_read(hg_buffer *buffer, size_t bytes);
wgsl_liquid_counts twin_counts(const hg_liquid *liquid);
/* Asks for fine leaves round a cell of a level of the pyramid, at the next rebuild. */
void twin_mark(hg_liquid *liquid, uint32_t level, uint32_t x, uint32_t y, uint32_t z);
/* Rebuilds the mesh, and reads it. */
twin_mesh twin_build(hg_liquid *liquid);
void twin_free(twin_mesh *mesh);

/* Returns the volume, in cells. */
double twin_gradients(const twin_mesh *mesh, uint32_t tet, double gradients[4][3]);
/* Finds q on the nodes and takes its gradient off each tetrahedron that touches the liquid. */
void twin_project(const twin_mesh *mesh, const double *distances, double (*velocities)[3], double *q);

#endif
