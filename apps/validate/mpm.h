/* The validation cases of the material point method. mpm.c lists them. */
#ifndef HG_VALIDATE_MPM_H
#define HG_VALIDATE_MPM_H

#include "mpm_particles.h"
#include "validate.h"

#define MPM_GRAVITY 9.81

hg_status mpm_dam_break(trial *trial);
hg_status mpm_hydrostatic(trial *trial);
hg_status mpm_sloshing(trial *trial);
hg_status mpm_plate(trial *trial);
hg_status mpm_cup(trial *trial);
hg_status mpm_corner(trial *trial);
hg_status mpm_many(trial *trial);

hg_status mpm_cylinder(trial *trial);
hg_status mpm_planar(trial *trial);
hg_status mpm_heap(trial *trial);
hg_status mpm_stirred(trial *trial);

hg_status mpm_floating(trial *trial);
hg_status mpm_momentum(trial *trial);

#endif
