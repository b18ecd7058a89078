/* What the device itself can do, apart from any scene. */
#ifndef HG_CLI_CEILINGS_H
#define HG_CLI_CEILINGS_H

#include "cli/common.h"

typedef struct ceilings {
    double bytes_per_second; /* Read plus written, by a kernel that copies a large buffer. */
    double dispatch_seconds; /* For one tiny dispatch that depends on the one before, recording included. */
} ceilings;

hg_status measure_ceilings(hg_device *device, ceilings *measured);
/* A card that has idled for a few seconds, as while the host builds a scene, runs up to three times slower until it
 * has had heavy work. This gives it some. */
hg_status raise_clocks(hg_device *device);

#endif
