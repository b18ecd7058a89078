/* Generated from particles.wgsl by `make generate`. Do not edit. */
#ifndef HG_RENDER_PARTICLES_GEN_H
#define HG_RENDER_PARTICLES_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "render/frame.gen.h"

#include <assert.h>

#define WGSL_CHORD_UNITS (65536.0f)

#endif
