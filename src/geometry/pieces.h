/* A rig cut into rigid pieces, one for each node that carries a mesh or a stretch of skin. */
#ifndef HG_GEOMETRY_PIECES_H
#define HG_GEOMETRY_PIECES_H

#include "geometry/mesh.h"
#include "geometry/rig.h"

typedef struct hg_piece {
    uint32_t node;
    hg_mesh_builder mesh; /* In the node's frame. A hull has points alone. */
} hg_piece;

typedef HG_ARRAY(hg_piece) hg_pieces;

/* With `hulls`, a bone's piece is the points of its skin. Otherwise it is that skin itself, closed where it was cut
 * from a closed mesh. Free the pieces even if this fails. */
hg_status hg_pieces_cut(const hg_rig *rig, bool hulls, hg_pieces *pieces);
void hg_pieces_free(hg_pieces *pieces);

#endif
