/* What the jelly's validation cases share. */
#ifndef HG_VALIDATE_JELLY_H
#define HG_VALIDATE_JELLY_H

#include "validate.h"

#define JELLY_TICK (1.0 / 60)

/* A built-in scene with changes, given as paths and JSON values in turn, ending with null. */
hg_status jelly_scene(trial *run, hg_world **world, const char *name, const char *const *changes);
/* Casts one ray, and holds what it meets. */
hg_status jelly_grab(hg_world *world, uint32_t grip, hg_vec3 origin, hg_vec3 direction, hg_hit *hit);

hg_status jelly_grips(trial *run);
hg_status jelly_shaking(trial *run);
hg_status jelly_swing(trial *run);
hg_status jelly_trampoline(trial *run);
hg_status jelly_optics(trial *run);

#endif
