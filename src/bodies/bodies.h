/* Rigid bodies, joints, cloth and soft bodies, by Augmented Vertex Block Descent. docs/bodies.md describes it. */
#ifndef HG_BODIES_BODIES_H
#define HG_BODIES_BODIES_H

#include "bodies/commands.gen.h"
#include "bodies/present.gen.h"
#include "exchange/solver.h"

typedef struct hg_bodies hg_bodies;

extern const hg_solver hg_bodies_solver;

/* Whether an object is made of bodies or nodes. */
bool hg_bodies_owns(const hg_object *object);
uint32_t hg_bodies_count(const hg_object *object);
/* Queues a command for one of an object's bodies, or for each if `index` is UINT32_MAX. */
hg_status hg_bodies_command(hg_bodies *self, const hg_object *object, uint32_t index, wgsl_command command);
/* Starts reading a wgsl_body_state for each of a run of an object's bodies. */
hg_ticket hg_bodies_read_states(hg_bodies *self, const hg_object *object, uint32_t first, uint32_t count);
/* Brings an object's ViewInstance records up to date. */
hg_span hg_bodies_instances(hg_bodies *self, const hg_object *object);

#endif
