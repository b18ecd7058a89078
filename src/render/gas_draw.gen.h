/* Generated from gas_draw.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_GAS_DRAW_GEN_H
#define HG_RENDER_GAS_DRAW_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"
#include "render/optics.gen.h"
#include "render/light.gen.h"
#include "render/gas.gen.h"

#include <assert.h>

#define WGSL_MODE_OUTPUTS (16u)

#endif
