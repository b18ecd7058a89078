/* Buoyant fires against published experiments. All use the solver's default settings. */
#ifndef HG_VALIDATE_FIRE_PLUMES_H
#define HG_VALIDATE_FIRE_PLUMES_H

#include "validate.h"

hg_status validate_fire_puffing(trial *run);
hg_status validate_fire_flame_height(trial *run);
hg_status validate_fire_plume(trial *run);
hg_status validate_fire_fine_flame(trial *run);

#endif
