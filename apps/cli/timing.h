/* Times one benchmark scene. */
#ifndef HG_CLI_TIMING_H
#define HG_CLI_TIMING_H

#include "cli/common.h"

typedef struct timing {
    char solver[32]; /* Whose steps are counted; empty for ticks or frames. */
    hg_quality quality;
    uint32_t coupled;              /* Bit k is set if solver k has company, and the scene asks what that costs. */
    double steps, ticks, elements; /* The last is the mean over the timed stretch. */
    double seconds, simulated_seconds;
    double host_seconds; /* Of those, spent recording. */
    double start_seconds;
    double dispatches, bytes;
    double traffic;  /* The least bytes that one step must move. */
    hg_stats *stats; /* At the end of the timed stretch. */
    double profiled_steps;
    HG_ARRAY(hg_pass_time) passes; /* Slowest first. Their names last until the device next profiles. */
} timing;

hg_status time_scene(hg_device *device, const char *scene, const options *given, timing *result);
/* Times ticks, with nothing drawn and nothing asleep, after removing all solvers but those whose bits are set. */
hg_status time_solvers(hg_device *device, const char *scene, const options *given, uint32_t owners, timing *result);
void timing_free(timing *result);

#endif
