/* A hand's skeleton, and a surface that follows it. Joints are as WebXR has them: -z runs along the bone, away from
 * the wrist, and -y comes out of the palm. Side 0 is the left. */
#ifndef HG_SANDBOX_SKIN_H
#define HG_SANDBOX_SKIN_H

#include "geometry/shape.h"
#include "hearthglass/sandbox.h"

#define HG_HAND_BONES (HG_HAND_JOINTS - 1) /* Bone k ends at joint k + 1. */

typedef struct hg_skin_vertex {
    uint32_t joints[4];
    float weights[4];
    hg_vec3 local[4]; /* Its place in the frame of each. */
} hg_skin_vertex;

/* Zeroed, it has no surface yet. */
typedef struct hg_skin {
    hg_skin_vertex *vertices;
    uint32_t *same; /* For each vertex, the first that is in the same place, so that seams are shaded smoothly. */
    float *opacity;
    hg_mesh mesh; /* As last posed. */
} hg_skin;

uint32_t hg_hand_parent(uint32_t joint);
/* An adult's hand with its wrist at the origin, from open at a `curl` of 0 to cupped at 1. */
void hg_hand_pose(uint32_t side, float curl, hg_pose joints[HG_HAND_JOINTS], float radii[HG_HAND_JOINTS]);

/* The arguments are those of hg_sandbox_set_hand_mesh. */
hg_status hg_skin_create(hg_skin *skin, const hg_mesh *mesh, const uint32_t *joints, const float *weights,
                         const float *inverse_binds);
/* Melts a capsule for each bone into one surface. */
hg_status hg_skin_model(hg_skin *skin, uint32_t side);
void hg_skin_free(hg_skin *skin);
void hg_skin_pose(hg_skin *skin, const hg_pose joints[HG_HAND_JOINTS], float scale);

#endif
