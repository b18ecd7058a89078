/* Generated from decor.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_DECOR_GEN_H
#define HG_JELLY_DECOR_GEN_H

#include "hearthglass/base.h"
#include "exchange/view.gen.h"
#include "gpu/common.gen.h"
#include "jelly/state.gen.h"
#include "jelly/skin.gen.h"
#include "jelly/face.gen.h"
#include "jelly/props.gen.h"

#include <assert.h>

#define WGSL_JELLY_BEADS (10u)
#define WGSL_JELLY_BEAD_COLUMNS (13u)
#define WGSL_JELLY_BEAD_ROWS (8u)
#define WGSL_JELLY_MARK_COLUMNS (49u)
#define WGSL_JELLY_MARK_ROWS (5u)

#endif
