/* Generated from source.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_SOURCE_GEN_H
#define HG_MPM_SOURCE_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

typedef struct wgsl_mpm_source {
    uint32_t object;
    uint32_t color;
    uint32_t molten_color;
    float melting_point;
    float latent_heat;
    uint32_t spare;
    uint32_t spares[2];
} wgsl_mpm_source;
static_assert(offsetof(wgsl_mpm_source, object) == 0, "layout");
static_assert(offsetof(wgsl_mpm_source, color) == 4, "layout");
static_assert(offsetof(wgsl_mpm_source, molten_color) == 8, "layout");
static_assert(offsetof(wgsl_mpm_source, melting_point) == 12, "layout");
static_assert(offsetof(wgsl_mpm_source, latent_heat) == 16, "layout");
static_assert(offsetof(wgsl_mpm_source, spare) == 20, "layout");
static_assert(offsetof(wgsl_mpm_source, spares) == 24, "layout");
static_assert(sizeof(wgsl_mpm_source) == 32, "layout");

#endif
