/* Generated from blur.wgsl by `make generate`. Do not edit. */
#ifndef HG_FIRE_BLUR_GEN_H
#define HG_FIRE_BLUR_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "fire/grid.gen.h"

#include <assert.h>

typedef struct wgsl_fire_blur {
    int32_t spacing;
    float side_weight;
    uint32_t plane;
    uint32_t band;
    uint32_t every_cell;
} wgsl_fire_blur;
static_assert(offsetof(wgsl_fire_blur, spacing) == 0, "layout");
static_assert(offsetof(wgsl_fire_blur, side_weight) == 4, "layout");
static_assert(offsetof(wgsl_fire_blur, plane) == 8, "layout");
static_assert(offsetof(wgsl_fire_blur, band) == 12, "layout");
static_assert(offsetof(wgsl_fire_blur, every_cell) == 16, "layout");
static_assert(sizeof(wgsl_fire_blur) == 20, "layout");

#endif
