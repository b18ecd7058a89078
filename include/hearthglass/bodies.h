/* Pushing, placing and reading bodies while a world runs. Objects of the types body, rope, ragdoll, cloth and soft
 * are made of bodies, which `index` counts: a body's copies, a rope's links, a ragdoll's pieces, or nodes. */
#ifndef HEARTHGLASS_BODIES_H
#define HEARTHGLASS_BODIES_H

#include "hearthglass/world.h"

/* As an index: each of the object's bodies. */
#define HG_EVERY_BODY UINT32_MAX

HG_API hg_status hg_body_get_count(hg_world *world, hg_object_id id, uint32_t *count);

/* Vectors and points are in world space. A null point means the centre of mass. Each of these wakes the body. */
/* Forces and torques add up, and act throughout the next tick. */
HG_API hg_status hg_body_apply_force(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 force,
                                     const hg_vec3 *point);
HG_API hg_status hg_body_apply_torque(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 torque);
HG_API hg_status hg_body_apply_impulse(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 impulse,
                                       const hg_vec3 *point);
HG_API hg_status hg_body_apply_angular_impulse(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 impulse);
/* `spin` is in radians a second. */
HG_API hg_status hg_body_set_velocity(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 velocity, hg_vec3 spin);
/* Moves it at once, without sweeping. A reset returns it to where its parameters put it. */
HG_API hg_status hg_body_set_pose(hg_world *world, hg_object_id id, uint32_t index, hg_pose pose);

typedef struct hg_body_state {
    hg_vec3 position; /* With `rotation`, the pose of its shape. */
    float mass;       /* Zero for a pinned node. */
    hg_quat rotation;
    hg_vec3 velocity;  /* Of its centre of mass. */
    float temperature; /* K, of a combustible body's surface. */
    hg_vec3 spin;      /* rad/s. */
    uint32_t asleep;
} hg_body_state;

/* Asks for `count` of an object's bodies from `first` on, as of the latest tick. */
HG_API hg_status hg_body_states_request(hg_world *world, hg_object_id id, uint32_t first, uint32_t count,
                                        hg_ticket *ticket);
/* `count` must be the request's. HG_PENDING until they are there; any other result spends the ticket. */
HG_API hg_status hg_body_states_collect(hg_world *world, hg_ticket ticket, hg_body_state *states, uint32_t count);
/* Requests, waits and collects. Native only. */
HG_API hg_status hg_body_states_read(hg_world *world, hg_object_id id, uint32_t first, uint32_t count,
                                     hg_body_state *states);

/* Poses on the GPU, for a host that draws them itself. Each record has three floats of position at byte 0, four of
 * rotation at byte 16, and three of scale at byte 32. */
typedef struct hg_pose_buffer {
    uint32_t size;
    uint32_t stride; /* Bytes from one record to the next. */
    void *buffer;    /* A WGPUBuffer that may be bound as storage or copied; in the browser, the page's handle. */
    uint64_t offset; /* In bytes, of the object's first record. */
    uint32_t count;
    uint32_t reserved;
} hg_pose_buffer;

/* Submits work that writes the poses as of the latest tick. Ask again after each step, or change, of the world. */
HG_API hg_status hg_body_get_pose_buffer(hg_world *world, hg_object_id id, hg_pose_buffer *poses);

#endif
