/* The one place that names the solvers. */
#include "world/world.h"

extern const hg_solver hg_fire_solver, hg_liquid_solver, hg_mpm_solver, hg_jelly_solver, hg_bodies_solver;

const hg_solver *const hg_solvers[HG_OWNER_COUNT] = {
    [HG_OWNER_WORLD] = NULL,

    [HG_OWNER_FIRE] = &hg_fire_solver,

    [HG_OWNER_LIQUID] = &hg_liquid_solver,

    [HG_OWNER_MPM] = &hg_mpm_solver,

    [HG_OWNER_JELLY] = &hg_jelly_solver,

    [HG_OWNER_BODIES] = &hg_bodies_solver,
};
