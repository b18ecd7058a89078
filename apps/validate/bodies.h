/* The cases of the bodies solver that live in bodies_links.c. */
#ifndef HG_VALIDATE_BODIES_H
#define HG_VALIDATE_BODIES_H

#include "validate/validate.h"

#define BODIES_G 9.81
#define BODIES_TICK (1.0 / 60)

hg_status bodies_pendulum(trial *t);
hg_status bodies_spring(trial *t);
hg_status bodies_chains(trial *t);
hg_status bodies_catenary(trial *t);
hg_status bodies_cradle(trial *t);
hg_status bodies_cantilever(trial *t);
hg_status bodies_cloth(trial *t);

/* The first `count` bodies of the object with this name. */
hg_status bodies_read(hg_world *world, const char *name, uint32_t count, hg_body_state *states);

#endif
