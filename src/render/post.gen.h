/* Generated from post.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_POST_GEN_H
#define HG_RENDER_POST_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"

#include <assert.h>

typedef struct wgsl_post {
    uint32_t size[2];
    float exposure;
    float bloom;
    float contrast;
    float saturation;
    float vignette;
    float share;
    uint32_t raw;
    uint32_t outline;
    uint32_t smoothed;
    uint32_t linear_target;
} wgsl_post;
static_assert(offsetof(wgsl_post, size) == 0, "layout");
static_assert(offsetof(wgsl_post, exposure) == 8, "layout");
static_assert(offsetof(wgsl_post, bloom) == 12, "layout");
static_assert(offsetof(wgsl_post, contrast) == 16, "layout");
static_assert(offsetof(wgsl_post, saturation) == 20, "layout");
static_assert(offsetof(wgsl_post, vignette) == 24, "layout");
static_assert(offsetof(wgsl_post, share) == 28, "layout");
static_assert(offsetof(wgsl_post, raw) == 32, "layout");
static_assert(offsetof(wgsl_post, outline) == 36, "layout");
static_assert(offsetof(wgsl_post, smoothed) == 40, "layout");
static_assert(offsetof(wgsl_post, linear_target) == 44, "layout");
static_assert(sizeof(wgsl_post) == 48, "layout");

#endif
