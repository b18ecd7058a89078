/* An animated model as rigid pieces: each node's mesh, and for a skin the convex hull around each bone. */
#ifndef HG_IO_RIG_H
#define HG_IO_RIG_H

#include "io/model.h"

struct aiAnimation;
struct aiNode;

typedef struct hg_rig_piece {
    const struct aiNode *node;
    hg_model model; /* In the node's frame. A bone's has points alone. */
} hg_rig_piece;

typedef struct hg_rig {
    const struct aiScene *scene;
    const struct aiAnimation *clip;
    HG_ARRAY(hg_rig_piece) pieces;
} hg_rig;

/* Free the rig even if this fails. */
hg_status hg_rig_load(const char *path, const char *clip, hg_rig *rig);
void hg_rig_free(hg_rig *rig);
/* From a piece's frame to the file's, at a time in the looping clip. */
hg_mat4 hg_rig_matrix(const hg_rig *rig, const hg_rig_piece *piece, double seconds);

#endif
