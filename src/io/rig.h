/* Animated models through assimp. */
#ifndef HG_IO_RIG_H
#define HG_IO_RIG_H

#include "geometry/rig.h"

/* Adds to an empty rig. Free it even if this fails. With `plain`, steps and splines are read as straight lines. */
hg_status hg_rig_load(const char *path, bool plain, hg_rig *rig);

#endif
