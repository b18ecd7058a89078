/* Inside a shape. For src/geometry alone. */
#ifndef HG_GEOMETRY_SHAPE_DATA_H
#define HG_GEOMETRY_SHAPE_DATA_H

#include "geometry/bvh.h"
#include "geometry/mesh.h"
#include "geometry/shape.gen.h"

#include <stdatomic.h>

/* Integrals over a shape at unit density. */
typedef struct hg_moments {
    double volume;
    double centre[3];
    double spread[3][3]; /* Of (x − centre)(x − centre)ᵀ. */
} hg_moments;

struct hg_shape {
    atomic_uint references;
    hg_shape_def def;
    /* The points that a hull was made from. Its own corners, given again, would come out in another order. */
    hg_vec3 *cloud;
    uint32_t cloud_count;
    uint64_t hash;
    hg_bounds bounds;
    uint32_t open_edges, nesting;
    /* What is not a primitive also has welded triangles that face outwards, with a tree over them. */
    hg_mesh solid;
    hg_bvh bvh;
    hg_moments moments;
    float area, reach, coarseness;
    _Atomic(hg_mesh *) surface; /* Made when first asked for. */
};

#define HG_LEAST_SIZE 1e-6f

hg_status hg_shape_check(const hg_shape_def *def);
/* Of a lathe's outline; positive when it runs anticlockwise. */
double hg_outline_area(const hg_shape_def *def);
static inline const char *hg_mesh_name(const hg_shape_def *def) { return def->source ? def->source : "mesh"; }

static inline bool hg_shape_is_primitive(const hg_shape *shape) { return shape->def.kind <= HG_SHAPE_SHEET; }
/* A primitive as kernels see it. The scale is folded into its sizes wherever that is exact. */
wgsl_shape hg_primitive_describe(const hg_shape *shape, hg_vec3 scale);
/* Whether a point of the unscaled shape is inside, holes or no holes, and how far it is from the surface at least. */
bool hg_shape_contains(const hg_shape *shape, hg_vec3 point, float *clearance);

/* Welded triangles without normals, for a primitive, a lathe, a compound or a blend. */
hg_status hg_shape_triangulate(const hg_shape *shape, hg_mesh *mesh);
/* The zero set of the scaled shape's distance inside `bounds`, without normals. */
hg_status hg_isosurface(const hg_shape *shape, hg_vec3 scale, hg_bounds bounds, float spacing, hg_mesh *mesh);
/* Sets `moments` and `area`. */
hg_status hg_shape_integrate(hg_shape *shape);

#endif
