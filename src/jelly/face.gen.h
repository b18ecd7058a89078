/* Generated from face.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_FACE_GEN_H
#define HG_JELLY_FACE_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"
#include "jelly/skin.gen.h"

#include <assert.h>

#define WGSL_JELLY_FACE_NONE (0u)
#define WGSL_JELLY_FACE_CHEERFUL (1u)
#define WGSL_JELLY_FEATURES (12u)
#define WGSL_JELLY_FEATURE_COLUMNS (21u)
#define WGSL_JELLY_FEATURE_ROWS (7u)
#define WGSL_JELLY_FACE_POINTS (48u)
#define WGSL_JELLY_FACE_REACH (0.022)

typedef struct wgsl_jelly_moment {
    hg_vec3 gravity;
    float time;
} wgsl_jelly_moment;
static_assert(offsetof(wgsl_jelly_moment, gravity) == 0, "layout");
static_assert(offsetof(wgsl_jelly_moment, time) == 12, "layout");
static_assert(sizeof(wgsl_jelly_moment) == 16, "layout");

#endif
