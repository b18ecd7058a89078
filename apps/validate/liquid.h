/* The validation cases of the tetrahedral liquid. liquid.c lists them. */
#ifndef HG_VALIDATE_LIQUID_H
#define HG_VALIDATE_LIQUID_H

#include "validate/validate.h"

#define LIQUID_GRAVITY 9.81

/* Casts one ray and waits. `distance` is the ray's length if it meets nothing. */
hg_status liquid_cast(hg_world *world, hg_ray ray, double *distance);
/* Twice the mean time between a track's crossings of zero. */
double liquid_period(const hg_vec2 *track, uint32_t count);

hg_status liquid_martin_moyce(trial *run);
hg_status liquid_koshizuka(trial *run);
hg_status liquid_spheric(trial *run);
hg_status liquid_violent(trial *run);

hg_status liquid_still(trial *run);
hg_status liquid_sloshing(trial *run);
hg_status liquid_resting_drop(trial *run);
hg_status liquid_ringing_drop(trial *run);
hg_status liquid_viscous_film(trial *run);

hg_status liquid_floating(trial *run);
hg_status liquid_added_mass(trial *run);
hg_status liquid_momentum(trial *run);

#endif
