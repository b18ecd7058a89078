/* Generated from props.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_PROPS_GEN_H
#define HG_JELLY_PROPS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"

#include <assert.h>

#define WGSL_JELLY_SWING_PIVOT (0.172)
#define WGSL_JELLY_SWING_LENGTH (0.128)
#define WGSL_JELLY_SWING_WIDTH (0.082)
#define WGSL_JELLY_SWING_SPLAY (0.06)
#define WGSL_JELLY_SWING_POLE (0.0042)
#define WGSL_JELLY_SEAT_WIDTH (0.06)
#define WGSL_JELLY_SEAT_DEPTH (0.024)
#define WGSL_JELLY_SEAT_THICKNESS (0.003)
#define WGSL_JELLY_MAT_RADIUS (0.075)
#define WGSL_JELLY_MAT_HEIGHT (0.043)
#define WGSL_JELLY_RIM_RADIUS (0.1)
#define WGSL_JELLY_RIM_THICKNESS (0.006)

#endif
