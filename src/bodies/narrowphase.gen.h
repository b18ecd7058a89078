/* Generated from narrowphase.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_NARROWPHASE_GEN_H
#define HG_BODIES_NARROWPHASE_GEN_H

#include "hearthglass/base.h"
#include "bodies/records.gen.h"
#include "bodies/scratch.gen.h"
#include "gpu/common.gen.h"
#include "bodies/state.gen.h"
#include "bodies/penalty.gen.h"
#include "exchange/events.gen.h"

#include <assert.h>

#define WGSL_HEARD_SPEED (0.25)

#endif
