/* A tree of boxes over a mesh's triangles: nearest points, rays and winding numbers. field.wgsl walks the same tree. */
#ifndef HG_GEOMETRY_BVH_H
#define HG_GEOMETRY_BVH_H

#include "geometry/field.gen.h"
#include "geometry/shape.h"

typedef struct hg_bvh {
    wgsl_bvh_node *nodes; /* The root is first, and a node's first child follows it. */
    uint32_t node_count;
} hg_bvh;

typedef struct hg_bvh_point {
    hg_vec3 position;
    float distance;
    uint32_t triangle;
} hg_bvh_point;

/* Reorders the mesh's triangles, of which there must be one at least. */
hg_status hg_bvh_build(hg_mesh *mesh, hg_bvh *bvh);
void hg_bvh_free(hg_bvh *bvh);
hg_bvh_point hg_bvh_nearest(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 point);
/* Meets either side of a triangle. The distance is in lengths of `direction`, and -1 for a miss. */
hg_bvh_point hg_bvh_raycast(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 origin, hg_vec3 direction);
/* 1 inside a closed surface and 0 outside, changing smoothly across holes. */
float hg_bvh_winding(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 point);

#endif
