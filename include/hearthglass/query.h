/* Asking a world about itself, and reaching into it. Answers come by ticket, so no call waits for the GPU. */
#ifndef HEARTHGLASS_QUERY_H
#define HEARTHGLASS_QUERY_H

#include "hearthglass/world.h"

/* Spends a ticket for statistics or rays whose answer is no longer wanted. */
HG_API void hg_world_cancel(hg_world *world, hg_ticket ticket);

/* ---- Statistics ---- */

typedef struct hg_stats hg_stats;

typedef struct hg_object_stats {
    uint32_t size;
    uint32_t reserved;
    uint64_t count;             /* Particles, nodes or bodies. */
    hg_vec3 position, velocity; /* Of the centre of mass. */
    hg_bounds bounds;
    double volume, mass; /* The space occupied now, m³; kg. */
} hg_object_stats;

/* Measures the world as of its latest tick, with positions carried `offset` seconds on. Rates such as heat
 * release are averaged since the request before. */
HG_API hg_status hg_stats_request(hg_world *world, double offset, hg_ticket *ticket);
/* HG_PENDING until the answer is there; any other result spends the ticket. */
HG_API hg_status hg_stats_collect(hg_world *world, hg_ticket ticket, hg_stats **stats);
/* Requests, waits and collects. Native only. */
HG_API hg_status hg_stats_read(hg_world *world, double offset, hg_stats **stats);
HG_API void hg_stats_destroy(hg_stats *stats);

HG_API hg_status hg_stats_get_object(const hg_stats *stats, const char *name, hg_object_stats *object);
/* A scalar field fills x alone. */
HG_API hg_status hg_stats_get_probe(const hg_stats *stats, const char *name, hg_vec3 *value);
/* A figure by its path, such as "fire.heat_release" or "faults.overflow". */
HG_API hg_status hg_stats_get_figure(const hg_stats *stats, const char *path, double *value);
/* The figures in turn. HG_ERROR_UNKNOWN past the last. */
HG_API hg_status hg_stats_get_figure_at(const hg_stats *stats, uint32_t index, const char **path, double *value);
/* One line of JSON. Free it with hg_free. */
HG_API hg_status hg_stats_to_json(const hg_stats *stats, uint64_t frame, char **json);

/* ---- Events ---- */

/* The first group happens once. The second describes a state, and comes again every tick while it lasts. */
typedef enum hg_event_kind {
    HG_EVENT_CONTACT,  /* Rigid things meet. strength: impulse, N s; speed: of approach; length: the smaller's. */
    HG_EVENT_BREAK,    /* A joint, thread or jelly parts. strength: force, N. */
    HG_EVENT_LANDING,  /* Something soft lands. speed: of approach; length: its size. */
    HG_EVENT_FOOTSTEP, /* speed: of walking. */
    HG_EVENT_HOP,
    HG_EVENT_GRAB,
    HG_EVENT_RELEASE, /* length: how far it was stretched. */
    HG_EVENT_BOUNCE,  /* A springy surface throws something. speed: at take-off. */
    HG_EVENT_BLAST,   /* strength: energy, J. */

    HG_EVENT_FLAME = 64, /* strength: heat release, W; speed: of the gas; length: of the flame. */
    HG_EVENT_SPLASH,     /* strength: power that is folding air into liquid, W; speed: of that liquid. */
    HG_EVENT_GRAINS,     /* strength: power lost between sliding grains, W; speed: of those grains. */
    HG_EVENT_STRETCH,    /* length: how far a grip leads what it holds. */
    HG_EVENT_CREAK,      /* A loaded pivot turns. speed: rad/s. */
    HG_EVENT_STEAM       /* strength: power that is boiling water, W. */
} hg_event_kind;

typedef struct hg_event {
    hg_event_kind kind;
    float strength, speed, length;
    hg_vec3 position;
    uint32_t reserved;
    hg_object_id objects[2]; /* Null for the floor, or for nothing. */
    uint32_t elements[2];    /* Which copy of each object. */
    double time;
} hg_event;

/* The events that the latest step brought. They trail the simulation by a fixed three ticks. */
HG_API uint32_t hg_world_get_events(const hg_world *world, const hg_event **events);

/* ---- Rays and grips ---- */

#define HG_MAX_RAYS 64
#define HG_MAX_GRIPS 16

typedef struct hg_ray {
    hg_vec3 origin, direction;
    float length;
} hg_ray;

typedef struct hg_hit {
    hg_object_id object; /* Null when the ray met nothing. The floor is not an object. */
    uint32_t copy;       /* Which copy of the object. */
    uint32_t element;    /* The body, triangle or particle, in its solver's numbering. */
    float distance;
    hg_vec3 position, normal;
    hg_vec3 local; /* The point on the element, so that a grip finds it however it has moved since. */
} hg_hit;

HG_API hg_status hg_rays_request(hg_world *world, const hg_ray *rays, uint32_t count, hg_ticket *ticket);
/* Writes one hit for each ray. HG_PENDING until they are there; any other result spends the ticket. */
HG_API hg_status hg_rays_collect(hg_world *world, hg_ticket ticket, hg_hit *hits);

/* A grip pulls the point that a ray hit towards a target, with limited force. HG_ERROR_INVALID for things
 * that cannot be held, such as colliders and liquids. */
HG_API hg_status hg_grip_begin(hg_world *world, uint32_t grip, const hg_hit *hit);
HG_API hg_status hg_grip_move(hg_world *world, uint32_t grip, hg_vec3 target);
HG_API hg_status hg_grip_end(hg_world *world, uint32_t grip);

#endif
