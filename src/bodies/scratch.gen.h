/* Generated from scratch.wgsl by `make generate`. Do not edit. */
#ifndef HG_BODIES_SCRATCH_GEN_H
#define HG_BODIES_SCRATCH_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_WORK_HEAD (768u)
#define WGSL_EMPTIED_REGIONS (7u)
#define WGSL_WORK_REGIONS (10u)

#endif
