/* Generated from media.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_MEDIA_GEN_H
#define HG_EXCHANGE_MEDIA_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_MEDIUM_SIDE (64u)
#define WGSL_SOURCE_WORDS (12u)

typedef struct wgsl_medium_grid {
    hg_vec3 origin;
    float cell;
    uint32_t cells[3];
    uint32_t stride;
} wgsl_medium_grid;
static_assert(offsetof(wgsl_medium_grid, origin) == 0, "layout");
static_assert(offsetof(wgsl_medium_grid, cell) == 12, "layout");
static_assert(offsetof(wgsl_medium_grid, cells) == 16, "layout");
static_assert(offsetof(wgsl_medium_grid, stride) == 28, "layout");
static_assert(sizeof(wgsl_medium_grid) == 32, "layout");

typedef struct wgsl_media {
    wgsl_medium_grid grids[3];
} wgsl_media;
static_assert(offsetof(wgsl_media, grids) == 0, "layout");
static_assert(sizeof(wgsl_media) == 96, "layout");

#endif
