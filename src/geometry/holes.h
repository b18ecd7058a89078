/* Closing the holes of meshes. */
#ifndef HG_GEOMETRY_HOLES_H
#define HG_GEOMETRY_HOLES_H

#include "geometry/mesh.h"

/* Appends an oriented mesh, with each hole closed by a fan around the middle of its rim. False when memory is short. */
bool hg_mesh_cap(const hg_mesh *mesh, hg_mesh_builder *to);
/* A new shape with the holes closed, which names the same file. Null if it is no open mesh, or would hold nothing. */
hg_status hg_shape_seal(const hg_shape *shape, hg_shape **sealed);

#endif
