/* Generated from reactions.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_REACTIONS_GEN_H
#define HG_FIRE_REACTIONS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"
#include "geometry/shape.gen.h"
#include "fire/burner.gen.h"
#include "exchange/media.gen.h"
#include "exchange/solids.gen.h"

#include <assert.h>

typedef struct wgsl_fire_walls {
    float convection;
} wgsl_fire_walls;
static_assert(offsetof(wgsl_fire_walls, convection) == 0, "layout");
static_assert(sizeof(wgsl_fire_walls) == 4, "layout");

#endif
