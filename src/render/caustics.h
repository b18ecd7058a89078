/* The light that transparent bodies focus on the floor, their shadows, and the darkening where they touch it. */
#ifndef HG_RENDER_CAUSTICS_H
#define HG_RENDER_CAUSTICS_H

#include "exchange/view.h"

typedef struct hg_caustics hg_caustics;

/* Over the floor's x and z. Red, green and blue multiply the main light: 1 in the open, 0 in full shadow, and more
 * where light is gathered. Alpha multiplies the ambient light. All four are 1 at the border. */
typedef struct hg_caustics_map {
    hg_texture *texture; /* Null when nothing casts. */
    hg_vec2 origin, size;
    hg_vec3 middle; /* Of the casters. */
    /* What the light sees: the depths of the casters' near and far sides times cover, and cover. */
    hg_texture *sides;
    hg_vec4 to_sides[3]; /* The rows of the matrix from the world to its coordinates and depth. */
} hg_caustics_map;

/* Null when memory is short. */
hg_caustics *hg_caustics_create(hg_device *device);
void hg_caustics_destroy(hg_caustics *caustics);

/* Traces the indexed meshes flagged HG_MESH_CAUSTICS, unless neither they nor the light have changed. */
hg_caustics_map hg_caustics_update(hg_caustics *caustics, const hg_views *views, hg_vec3 towards_light,
                                   hg_quality quality);

/* For red, green and blue. Flux is the area of open floor that would receive as much light, m². */
typedef struct hg_caustics_flux {
    hg_vec3 carried;   /* By the beams that land on the map. */
    hg_vec3 deposited; /* In its texels. */
    hg_vec3 middle;    /* The light in the map's middle texel, over that on open floor. */
} hg_caustics_flux;

/* Accounts for the light of the latest update. It waits for the GPU. */
hg_status hg_caustics_audit(hg_caustics *caustics, hg_caustics_flux *flux);

#endif
