/* A puppet is an animated model in a world: the keyframed rigid objects that it became, and its skin over them. */
#ifndef HG_WORLD_PUPPET_H
#define HG_WORLD_PUPPET_H

#include "world/stats.h"

#define HG_PUPPET_TIES 4

/* A vertex is the weighted mean of points that ride on pieces. */
typedef struct hg_puppet_vertex {
    struct hg_puppet_tie {
        hg_vec3 point;
        float weight;
        uint32_t piece;
    } ties[HG_PUPPET_TIES];
} hg_puppet_vertex;

typedef struct hg_puppet {
    hg_entry *head; /* The piece that has the model's name, and gives the skin its look. */
    HG_ARRAY(hg_entry *) pieces;
    char *source; /* The object as its scene gave it, which is saved in place of the pieces. */
    bool edited;  /* A piece has changed, so the pieces are saved. */
    hg_mesh skin; /* As it starts; empty where the pieces themselves are drawn. */
    bool open;
    float unshared; /* The whole's volume over that of its pieces, which overlap at the joints. */
    hg_puppet_vertex *vertices;
    hg_buffer *vertex_buffer, *index_buffer; /* They last as long as the simulation. */
} hg_puppet;

/* Frees it, and leaves its pieces as ordinary objects. Null is allowed. */
void hg_puppet_dissolve(hg_puppet *puppet);
/* Adds the skin to the views, posed as the pieces are. */
hg_status hg_puppet_present(hg_world *world, hg_puppet *puppet, hg_views *views);
/* Makes each head's figures those of its whole model. */
void hg_puppets_gather(hg_stats *stats);

#endif
