/* Plays the clips that a scene's objects name. */
#ifndef HG_SCENE_ANIMATION_H
#define HG_SCENE_ANIMATION_H

#include "geometry/rig.h"
#include "hearthglass/world.h"

/* Gives the rig of a mesh file, named as the scene names it. The rig must last until the next call. With a null rig the
 * object stays as it is. */
typedef hg_status hg_rig_loader(void *context, const char *path, const hg_rig **rig);

/* Turns each object that has an `animation.clip` into a puppet. Call it once the scene is complete. `usually_hulls`
 * stands in for an `animation.fit` that is not stated. */
hg_status hg_scene_animate(hg_world *world, hg_rig_loader *load, void *context, bool usually_hulls);

/* ---- Within this folder ---- */

struct hg_puppet;

/* Where a node of the rig starts in the world, and which of the puppet's pieces it moves, or -1. */
typedef struct hg_bound_node {
    hg_mat4 start;
    int32_t piece;
} hg_bound_node;

/* Gives a puppet the rig's whole surface, tied to its pieces. */
hg_status hg_puppet_dress(struct hg_puppet *puppet, const hg_rig *rig, const hg_bound_node *nodes);
/* One object, as a scene file has it. Free the text with hg_free. */
hg_status hg_scene_save_object(const hg_world *world, hg_object_id id, char **json);

#endif
