/* Generated from survey.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_SURVEY_GEN_H
#define HG_MPM_SURVEY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"
#include "exchange/events.gen.h"

#include <assert.h>

#define WGSL_MPM_DRAINS (16u)

typedef struct wgsl_mpm_drain {
    hg_vec4 rotation;
    hg_vec3 position;
    uint32_t padding_28[1];
    wgsl_shape shape;
} wgsl_mpm_drain;
static_assert(offsetof(wgsl_mpm_drain, rotation) == 0, "layout");
static_assert(offsetof(wgsl_mpm_drain, position) == 16, "layout");
static_assert(offsetof(wgsl_mpm_drain, shape) == 32, "layout");
static_assert(sizeof(wgsl_mpm_drain) == 96, "layout");

typedef struct wgsl_mpm_survey {
    uint32_t drain_count;
    float correction;
    float foam_decay;
    uint32_t padding_12[1];
    wgsl_mpm_drain drains[16];
} wgsl_mpm_survey;
static_assert(offsetof(wgsl_mpm_survey, drain_count) == 0, "layout");
static_assert(offsetof(wgsl_mpm_survey, correction) == 4, "layout");
static_assert(offsetof(wgsl_mpm_survey, foam_decay) == 8, "layout");
static_assert(offsetof(wgsl_mpm_survey, drains) == 16, "layout");
static_assert(sizeof(wgsl_mpm_survey) == 1552, "layout");

#endif
