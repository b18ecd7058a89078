/* Shapes on the host: distances, surfaces, mass and rays. Each function takes the per-axis scale of the object,
 * and works in the shape's frame, in metres. */
#ifndef HG_GEOMETRY_SHAPE_H
#define HG_GEOMETRY_SHAPE_H

#include "core/math.h"
#include "hearthglass/shape.h"

/* Triangles, anticlockwise from outside. */
typedef struct hg_mesh {
    hg_vec3 *positions, *normals;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} hg_mesh;

void hg_mesh_free(hg_mesh *mesh);

/* At unit density. An open shape counts as a shell whose thickness is a hundredth of its longest side. */
typedef struct hg_mass {
    float volume, area;
    hg_vec3 centre;
    hg_vec3 inertia; /* Principal moments about the centre, m⁵. */
    hg_quat axes;    /* Turns the principal frame into the shape's. */
} hg_mass;

const hg_shape_def *hg_shape_def_of(const hg_shape *shape);
/* Equal for equal definitions, in every run. */
uint64_t hg_shape_hash(const hg_shape *shape);
/* Edges with one triangle, after welding. A sheet has four. An open shape has no inside. */
uint32_t hg_shape_open_edges(const hg_shape *shape);

/* Lets its field have cells up to `factor` times as large as usual. Call it before the shape is shared. */
void hg_shape_coarsen(hg_shape *shape, float factor);

/* Negative inside; never negative for an open shape. Under unequal scales it is exact near the surface. */
float hg_shape_distance(const hg_shape *shape, hg_vec3 scale, hg_vec3 point);
/* The outward normal, then that distance. */
hg_vec4 hg_shape_sample(const hg_shape *shape, hg_vec3 scale, hg_vec3 point);
/* Of the thinnest part, roughly; zero for an open shape. */
float hg_shape_thickness(const hg_shape *shape, hg_vec3 scale);
/* The distance along a unit ray, or -1. */
float hg_shape_raycast(const hg_shape *shape, hg_vec3 scale, hg_vec3 origin, hg_vec3 direction, hg_vec3 *normal);
hg_mass hg_shape_mass(const hg_shape *shape, hg_vec3 scale);

/* The unscaled surface for drawing and export, split at sharp edges. The shape owns it. Null if memory is short. */
const hg_mesh *hg_shape_surface(const hg_shape *shape);
/* A welded surface with edges of about `spacing`, smooth normals, and the scale applied. The caller frees it. */
hg_status hg_shape_tessellate(const hg_shape *shape, hg_vec3 scale, float spacing, hg_mesh *mesh);

/* The points of a cubic lattice, offset by half a spacing from the world's origin, that lie inside both the posed
 * shape and `clip`. Each is then moved by up to `jitter` half spacings on each axis. In world space; hg_free them.
 * A mesh with holes is filled where its winding number exceeds a half. An all-zero `clip` clips nothing. */
hg_status hg_shape_fill(const hg_shape *shape, hg_pose pose, hg_vec3 scale, hg_bounds clip, float spacing, float jitter,
                        uint32_t seed, hg_vec3 **points, size_t *count);

#endif
