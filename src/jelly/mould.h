/* A mould is all that bodies of one shape share: the cage as the kernels want it, the skin, and the face's tables. */
#ifndef HG_JELLY_MOULD_H
#define HG_JELLY_MOULD_H

#include "core/memory.h"
#include "geometry/cage.h"
#include "jelly/face.gen.h"

#define HG_JELLY_MAX_CUBES 65000

/* Equal recipes give equal moulds. It has no padding, so that it can be compared as bytes. */
typedef struct hg_recipe {
    uint64_t shape_hash;
    hg_vec3 scale;
    float cell;
    uint32_t triangles;
    hg_vec2 face_centre; /* In the shape's frame. */
    float face_scale;    /* Zero for no face. */
} hg_recipe;

typedef struct hg_mould {
    hg_recipe recipe;
    hg_shape *shape;
    hg_cage cage;
    hg_vec3 middle; /* The centre of mass, in the lattice. */
    wgsl_jelly_cube *cubes;
    wgsl_jelly_links *links;
    wgsl_jelly_skin_point *skin;
    uint32_t vertex_count, triangle_count;
    HG_ARRAY(uint32_t) tables; /* The triangles; then, with a face, the two tables that start here. */
    uint32_t lattice_table, face_table;
    /* Where it lies in the solver's buffers. */
    uint32_t first_cube, first_link, first_skin_point, first_table;
    bool piece;
} hg_mould;

/* With `whole`, the shape is a piece torn from that mould, and keeps its lattice. */
hg_status hg_mould_create(hg_shape *shape, const hg_recipe *recipe, const hg_mould *whole, hg_mould **mould);
void hg_mould_destroy(hg_mould *mould);

/* balls.c: fills `ball` and `ball_mass` in the links. */
hg_status hg_mould_size_balls(hg_mould *mould);

/* A node's place in the lattice. */
hg_vec3 hg_mould_place(const hg_mould *mould, uint32_t node);
/* Three whole numbers under 1024, as the kernels unpack them. */
uint32_t hg_pack_place(hg_vec3 place);
/* A node's mass, in cells³. */
float hg_mould_mass(const hg_mould *mould, uint32_t node);

#endif
