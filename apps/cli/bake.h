/* One run of one scene, to its outputs. */
#ifndef HG_CLI_BAKE_H
#define HG_CLI_BAKE_H

#include "cli/common.h"

/* Gives the exit status, having printed any failure. It opens the device, if that is still null, once the input has
 * been found good. */
int bake_scene(const options *given, const char *label, hg_device **device);
/* Makes the first Ctrl-C end bakes cleanly. */
void bake_catch_interrupt(void);

#endif
