/* Fire: the Kora combustion model on a sparse grid. docs/fire.md describes the method. */
#ifndef HG_FIRE_FIRE_H
#define HG_FIRE_FIRE_H

#include "exchange/solver.h"

extern const hg_solver hg_fire_solver;

#endif
