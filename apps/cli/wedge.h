/* Sweeps parameters: one bake for each combination of values, and a contact sheet of their last frames. */
#ifndef HG_CLI_WEDGE_H
#define HG_CLI_WEDGE_H

#include "cli/common.h"

/* As bake_scene. */
int run_wedge(const options *given, hg_device **device);

#endif
