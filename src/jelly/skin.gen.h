/* Generated from skin.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_SKIN_GEN_H
#define HG_JELLY_SKIN_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"

#include <assert.h>

typedef struct wgsl_jelly_skin_point {
    hg_vec3 local;
    uint32_t cube;
    hg_vec3 normal;
    uint32_t padding_28[1];
} wgsl_jelly_skin_point;
static_assert(offsetof(wgsl_jelly_skin_point, local) == 0, "layout");
static_assert(offsetof(wgsl_jelly_skin_point, cube) == 12, "layout");
static_assert(offsetof(wgsl_jelly_skin_point, normal) == 16, "layout");
static_assert(sizeof(wgsl_jelly_skin_point) == 32, "layout");

typedef struct wgsl_jelly_frame {
    hg_vec4 columns[3];
} wgsl_jelly_frame;
static_assert(offsetof(wgsl_jelly_frame, columns) == 0, "layout");
static_assert(sizeof(wgsl_jelly_frame) == 48, "layout");

#endif
