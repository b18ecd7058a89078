/* Generated from spray.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_SPRAY_GEN_H
#define HG_RENDER_SPRAY_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/particles.gen.h"

#include <assert.h>

typedef struct wgsl_spray {
    float size;
    float most;
} wgsl_spray;
static_assert(offsetof(wgsl_spray, size) == 0, "layout");
static_assert(offsetof(wgsl_spray, most) == 4, "layout");
static_assert(sizeof(wgsl_spray) == 8, "layout");

#endif
