/* Generated from survey.wgsl by `make generate`. Do not edit. */
#ifndef HG_MPM_SURVEY_GEN_H
#define HG_MPM_SURVEY_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "mpm/state.gen.h"
#include "mpm/material.gen.h"
#include "exchange/events.gen.h"

#include <assert.h>

typedef struct wgsl_mpm_survey {
    float correction;
    float foam_decay;
} wgsl_mpm_survey;
static_assert(offsetof(wgsl_mpm_survey, correction) == 0, "layout");
static_assert(offsetof(wgsl_mpm_survey, foam_decay) == 4, "layout");
static_assert(sizeof(wgsl_mpm_survey) == 8, "layout");

#endif
