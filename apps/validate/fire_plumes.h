/* Buoyant fires against published experiments. All use the solver's default settings. */
#ifndef HG_VALIDATE_FIRE_PLUMES_H
#define HG_VALIDATE_FIRE_PLUMES_H

#include "validate.h"

hg_status validate_fire_puffing(trial *trial);
hg_status validate_fire_flame_height(trial *trial);
hg_status validate_fire_plume(trial *trial);

#endif
