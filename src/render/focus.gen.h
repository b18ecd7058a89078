/* Generated from focus.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_FOCUS_GEN_H
#define HG_RENDER_FOCUS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"

#include <assert.h>

typedef struct wgsl_focus {
    float depth;
    float widest;
} wgsl_focus;
static_assert(offsetof(wgsl_focus, depth) == 0, "layout");
static_assert(offsetof(wgsl_focus, widest) == 4, "layout");
static_assert(sizeof(wgsl_focus) == 8, "layout");

#endif
