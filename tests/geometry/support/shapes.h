/* Short ways to make shapes. Each fails the test if the shape is refused. */
#ifndef HG_TEST_SHAPES_H
#define HG_TEST_SHAPES_H

#include "geometry/shape.h"
#include "support/test.h"

#define UNSCALED hg_splat(1)

hg_shape *make_primitive(hg_shape_kind kind, float x, float y, float z, float smoothing);
hg_shape *make_mesh(const hg_mesh *mesh);
/* Releases the parts' shapes. */
hg_shape *make_parts(hg_shape_kind kind, const hg_shape_part *parts, uint32_t count, float smoothing);
hg_shape_part part_at(hg_shape *shape, hg_vec3 position);
/* Of radius and height 1, standing on the origin. */
hg_shape *make_cup(float wall);
/* The triangles of a ball, for hg_mesh_free. */
hg_mesh ball_mesh(hg_vec3 centre, float radius, float spacing);
hg_vec3 random_point(uint32_t *state, hg_bounds bounds);

#endif
