/* Chooses the grid and the capacity for a scene, and refuses one that cannot be run. */
#ifndef HG_MPM_PLAN_H
#define HG_MPM_PLAN_H

#include "exchange/solver.h"
#include "mpm/materials.h"
#include "mpm/state.gen.h"

#define HG_MPM_MOST_SUBSTEPS 20000 /* In a tick. */

typedef struct hg_mpm_plan {
    hg_bounds bounds;
    hg_bounds action; /* The same where bounds are stated; otherwise, the part likely to be used. */
    float cell;       /* As stated or chosen. Particles start half of this apart. */
    uint32_t cells[3];
    wgsl_mpm_grid grid; /* Its geometry alone. */
} hg_mpm_plan;

hg_status hg_mpm_make_plan(const hg_context *context, hg_mpm_plan *plan);
/* The most particles that the device can hold, or that the scene allows. */
uint32_t hg_mpm_capacity_limit(const hg_context *context);
/* The particles to make room for: all of a fill, or ten seconds of a flow. */
double hg_mpm_particles_for(const hg_context *context, const hg_mpm_plan *plan, const hg_object *object);
/* Adds what one source asks of default stiffnesses. */
void hg_mpm_add_load(hg_mpm_load *load, const hg_context *context, const hg_mpm_plan *plan, const hg_object *object);
/* Fails, with a cell that would fit, if fills need more particles than there can be. */
hg_status hg_mpm_check_fit(const hg_context *context, const hg_mpm_plan *plan, const hg_object *object, double count);
hg_status hg_mpm_check(const hg_context *context);

#endif
