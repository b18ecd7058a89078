/* Reading a world's particles back, for measurements that statistics do not offer. */
#ifndef HG_VALIDATE_MPM_PARTICLES_H
#define HG_VALIDATE_MPM_PARTICLES_H

#include "exchange/view.h"

/* Release it with hg_free(cloud.items). */
typedef HG_ARRAY(wgsl_view_particle) particle_cloud;

/* Replaces the cloud's contents with the particles that are alive. */
hg_status cloud_read(hg_world *world, particle_cloud *cloud);
/* The distance from the y axis, or along x alone, within which `share` of the particles lie. */
double cloud_reach(const particle_cloud *cloud, bool radial, double share);
/* The share of particles outside a box. */
double cloud_share_outside(const particle_cloud *cloud, hg_bounds box);

#endif
