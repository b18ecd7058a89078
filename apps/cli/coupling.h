/* What coupling costs, found by timing a scene's solvers together and then each alone with the colliders. */
#ifndef HG_CLI_COUPLING_H
#define HG_CLI_COUPLING_H

#include "cli/timing.h"
#include "exchange/exchange.h"

typedef struct coupling_kernel {
    char name[96];
    double milliseconds, calls; /* In a tick. */
} coupling_kernel;

/* All times are for one tick, with nothing drawn. */
typedef struct coupling_cost {
    /* By the clock. The difference also holds the work inside shared kernels, and that of moving differently. */
    double together_ms, apart_ms, alone_ms[HG_OWNER_COUNT];
    /* By the profile: all kernels, and those that no solver runs alone. */
    double profiled_ms, own_ms;
    HG_ARRAY(coupling_kernel) kernels; /* The latter, slowest first. Free its items. */
} coupling_cost;

/* `owners` has a bit for each of the scene's solvers. */
hg_status measure_coupling(hg_device *device, const char *scene, const options *given, uint32_t owners,
                           coupling_cost *cost);
void print_coupling(const coupling_cost *cost);
void put_coupling(hg_text *out, const coupling_cost *cost);

#endif
