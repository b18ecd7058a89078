/* Building and mending triangle meshes. */
#ifndef HG_GEOMETRY_MESH_H
#define HG_GEOMETRY_MESH_H

#include "core/memory.h"
#include "geometry/shape.h"

#define HG_NO_INDEX UINT32_MAX

/* A growing mesh. Zeroed, it is empty. After a failed allocation it ignores more and remembers. */
typedef struct hg_mesh_builder {
    HG_ARRAY(hg_vec3) positions;
    HG_ARRAY(uint32_t) indices;
    bool failed;
} hg_mesh_builder;

uint32_t hg_builder_vertex(hg_mesh_builder *builder, hg_vec3 position);
/* A triangle that repeats a vertex is dropped. */
void hg_builder_triangle(hg_mesh_builder *builder, uint32_t a, uint32_t b, uint32_t c);
/* Cut along its shorter diagonal. */
void hg_builder_quad(hg_mesh_builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d);
/* False for a null builder, or one that has failed. */
bool hg_builder_append(hg_mesh_builder *to, const hg_mesh *mesh);
/* Hands the arrays to `mesh`, without normals, and empties the builder. */
hg_status hg_builder_finish(hg_mesh_builder *builder, hg_mesh *mesh);

static inline hg_vec3 hg_mesh_corner(const hg_mesh *mesh, size_t triangle, size_t corner) {
    return mesh->positions[mesh->indices[3 * triangle + corner]];
}
/* Its length is the triangle's area. */
static inline hg_vec3 hg_mesh_area_normal(const hg_mesh *mesh, size_t triangle) {
    hg_vec3 a = hg_mesh_corner(mesh, triangle, 0);
    hg_vec3 u = hg_sub(hg_mesh_corner(mesh, triangle, 1), a), v = hg_sub(hg_mesh_corner(mesh, triangle, 2), a);
    return hg_scale(hg_cross(u, v), 0.5f);
}

/* A table from 64-bit keys to indices, with room for `capacity` entries. */
typedef struct hg_index_map {
    uint64_t *keys;
    uint32_t *values;
    size_t mask;
} hg_index_map;

bool hg_index_map_create(hg_index_map *map, size_t capacity);
void hg_index_map_destroy(hg_index_map *map);
/* Holds HG_NO_INDEX when the key is new. */
uint32_t *hg_index_map_slot(hg_index_map *map, uint64_t key);
static inline uint64_t hg_edge_key(uint32_t a, uint32_t b) { return (uint64_t)HG_MIN(a, b) << 32 | HG_MAX(a, b); }

hg_bounds hg_mesh_bounds(const hg_mesh *mesh);
/* A copy in which vertices within a millionth of the mesh's size are one, and none is unused. */
hg_status hg_mesh_weld(const hg_mesh *mesh, hg_mesh *welded);
/* Turns triangles to agree with their neighbours, and parts to face outwards unless they are cavities in others. */
hg_status hg_mesh_orient(hg_mesh *mesh, uint32_t *open_edges);
/* Gives it normals, weighted by the angle at each corner. */
hg_status hg_mesh_smooth_normals(hg_mesh *mesh);
/* A copy with normals, whose vertices are repeated along sharp edges. */
hg_status hg_mesh_split_creases(const hg_mesh *mesh, hg_mesh *split);
/* Halves edges, leaving no cracks, until none is longer than `longest`. */
hg_status hg_mesh_refine(hg_mesh *mesh, float longest);

/* The vertex at the far end of the edge that leaves a triangle's corner. */
static inline uint32_t hg_edge_end(const uint32_t *indices, size_t corner) {
    return indices[corner % 3 == 2 ? corner - 2 : corner + 1];
}

#endif
