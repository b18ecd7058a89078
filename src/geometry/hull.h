/* Convex hulls. */
#ifndef HG_GEOMETRY_HULL_H
#define HG_GEOMETRY_HULL_H

#include "geometry/shape.h"

/* The hull's own vertices and its triangles, without normals. Refuses points that span no volume. */
hg_status hg_convex_hull(const hg_vec3 *points, uint32_t count, hg_mesh *hull);

#endif
