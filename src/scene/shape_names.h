/* How each kind of shape is written in a scene file. */
#ifndef HG_SCENE_SHAPE_NAMES_H
#define HG_SCENE_SHAPE_NAMES_H

#include "hearthglass/shape.h"

/* In the order of hg_shape_kind. */
#define HG_SHAPE_NAMES "box", "sphere", "capsule", "cylinder", "sheet", "mesh", "hull", "lathe", "compound", "blend"

static inline bool hg_shape_is_primitive(hg_shape_kind kind) { return kind <= HG_SHAPE_SHEET; }
/* How many numbers give a primitive. A sheet's two are x and z; the others' start from x. */
static inline uint32_t hg_primitive_numbers(hg_shape_kind kind) {
    return kind == HG_SHAPE_BOX ? 3 : kind == HG_SHAPE_SPHERE ? 1 : 2;
}

#endif
