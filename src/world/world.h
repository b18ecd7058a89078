/* The world's state, shared by the files of this folder, and the few calls that the project's own programs add to
 * the public ones. */
#ifndef HG_WORLD_WORLD_H
#define HG_WORLD_WORLD_H

#include "exchange/host.h"
#include "exchange/solver.h"

/* Objects take slots from here on, so that a new section of settings renumbers nothing in a checkpoint. */
#define HG_FIRST_OBJECT_SLOT 32
#define HG_MAX_STATUS_BYTES 4096

/* By owner; null for HG_OWNER_WORLD. */
extern const hg_solver *const hg_solvers[HG_OWNER_COUNT];

typedef struct hg_known_type {
    const hg_type *type;
    hg_owner owner;
} hg_known_type;

/* Sections, then types of object. The type is null past the last. */
hg_known_type hg_known_type_get(uint32_t index);
hg_status hg_known_type_find(const char *name, bool objects_only, hg_known_type *found);
hg_status hg_known_type_describe(hg_known_type known, hg_type_info *info);
/* The index of a parameter, or a failure that offers the nearest name. */
hg_status hg_type_require_param(const hg_type *type, const char *name, uint32_t *index);

/* An object, with what only the world knows about it. */
typedef struct hg_entry {
    hg_object object;
    hg_owner owner;
    uint64_t serial;          /* Its place in the order of creation. */
    bool admitted;            /* Its solver has it. */
    bool expanded;            /* `object.copies` is current. */
    bool moving;              /* It is in the world's list of those. */
    hg_pose drift;            /* What a collider's own velocity and spin have added to its parameters. */
    struct hg_puppet *puppet; /* The animated model that it is a piece of, or null. */
} hg_entry;

typedef struct hg_status_copy {
    _Alignas(16) uint8_t bytes[HG_MAX_STATUS_BYTES];
    double time;
} hg_status_copy;

typedef struct hg_running {
    hg_context context;
    hg_solver_instance instance;
    bool touched;             /* It needs `commit`. */
    hg_status_copy *reported; /* Two: its status at the latest request for statistics, and at the one before. */
} hg_running;

/* What one tick sends back to the host. */
typedef struct hg_feedback {
    hg_ticket tickets[HG_OWNER_COUNT]; /* The world's own reads the events. */
    struct {
        double time;
        uint32_t owners; /* Those that ran. */
        uint32_t host_event_count;
        wgsl_events events;
        wgsl_event host_events[WGSL_EVENT_CAPACITY];
        _Alignas(16) uint8_t status[HG_OWNER_COUNT][HG_MAX_STATUS_BYTES];
    } data;
} hg_feedback;

#define HG_REQUEST_READS (HG_OWNER_COUNT + 1)

/* A question to the GPU that is under way. */
typedef struct hg_request {
    uint32_t generation;
    bool open;
    hg_ticket reads[HG_REQUEST_READS];
    hg_stats *stats; /* Null for rays. */
    uint32_t ray_count;
    hg_ray rays[HG_MAX_RAYS];
    hg_hit hits[HG_MAX_RAYS]; /* On colliders. */
} hg_request;

struct hg_world {
    hg_device *device;
    hg_quality quality;
    hg_log warnings;
    uint64_t revision;

    HG_ARRAY(hg_object *) slots; /* Each is the start of an hg_entry, or null. */
    HG_ARRAY(uint32_t) generations;
    hg_map names;
    hg_map default_shapes, files;
    uint64_t serials;
    uint32_t owned[HG_OWNER_COUNT]; /* Objects of each solver, and colliders. */
    /* These three always have room for every slot. */
    HG_ARRAY(uint32_t) free_slots;
    HG_ARRAY(hg_entry *) waiting; /* Not yet admitted. */
    HG_ARRAY(hg_entry *) moving;  /* Keyframed, drifting, or just edited. */
    const hg_world_settings *settings;

    /* From here on, the simulation. It exists while `exchange` does. */
    hg_exchange *exchange;
    hg_running running[HG_OWNER_COUNT];
    uint64_t tick;
    int32_t rate;          /* As it was at the start. */
    uint32_t first_unused; /* Every slot before this has held an object. */
    bool needs_reset, colliders_stale;
    uint32_t restless; /* Ticks before it may sleep again. */
    uint64_t dropped_proxies;
    hg_feedback *feedback; /* HG_FEEDBACK_LAG of them, in a ring. */
    uint64_t feedback_count;
    HG_ARRAY(hg_event) events;
    HG_ARRAY(hg_request *) requests;
    uint32_t grip_serials;

    hg_views views;
    uint64_t viewed_revision;
    hg_buffer *collider_instances;
};

/* ---- For the project's own programs ---- */

/* A solver's `self`; null until the world is prepared with one of its objects. */
void *hg_world_solver(hg_world *world, hg_owner owner);
/* Null, with a message, for a stale id. */
hg_object *hg_world_object(const hg_world *world, hg_object_id id);
const hg_object *hg_world_section(const hg_world *world, const hg_type *type);
/* Call after changing a solver's state from outside a tick, so that the world wakes and its views are remade. */
void hg_world_touch(hg_world *world);
/* hg_world_get_views with HG_WANT_ flags. */
hg_status hg_world_present(hg_world *world, double offset, uint32_t wants, const hg_views **views);
/* Around the solvers and their objects, and the colliders near them. */
hg_bounds hg_world_setting(const hg_world *world);
/* hg_world_step and hg_stats_collect, but they block natively. */
hg_status hg_world_step_waiting(hg_world *world);
hg_status hg_stats_wait(hg_world *world, hg_ticket ticket, hg_stats **stats);

/* ---- Within this folder ---- */

#define HG_EACH_SOLVER(world, owner)                                                                                   \
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)                                         \
        if ((world)->running[owner].instance.self)

static inline hg_entry *hg_entry_at(const hg_world *world, size_t slot) {
    return slot < world->slots.count ? (hg_entry *)world->slots.items[slot] : NULL;
}
static inline bool hg_is_collider(const hg_entry *entry) { return entry && entry->object.type == &hg_collider_type; }
static inline bool hg_is_scenery(const hg_entry *entry) { return entry && entry->object.type == &hg_scenery_type; }
static inline bool hg_is_emitter_or_drain(const hg_object *object) {
    return hg_object_stated(object, "flow") || hg_object_stated(object, "drain");
}
static inline const hg_collider_params *hg_collider_of(const hg_entry *entry) { return entry->object.params; }
static inline float hg_world_dt(const hg_world *world) {
    return 1.0f / (float)(world->exchange ? world->rate : world->settings->rate);
}
hg_object_id hg_world_id_at(const hg_world *world, uint32_t slot);
hg_status hg_world_entry(const hg_world *world, hg_object_id id, hg_entry **entry);
/* Gives an object a name, or with null one of the world's making. */
hg_status hg_entry_rename(hg_world *world, hg_entry *entry, const char *name);
/* Warns of objects that the cells of another solver cannot resolve. Each solver's own check has passed. */
void hg_world_check_pairings(hg_world *world, const hg_context contexts[HG_OWNER_COUNT]);
/* Brings `copies` up to date. */
hg_status hg_entry_expand(hg_world *world, hg_entry *entry);
/* Sets each parameter that has keyframes or tiers to its value for now. */
void hg_entry_follow_tracks(hg_world *world, hg_entry *entry);

/* Sets the motion of the coming tick. With `jump` it starts where its parameters say, not where it last was. */
void hg_entry_move(hg_world *world, hg_entry *entry, bool jump);
/* The pose that its parameters and drift give, `ahead` seconds after the latest tick. */
hg_pose hg_entry_pose(const hg_world *world, const hg_entry *entry, double ahead);
/* Brings keyframed parameters and motions up to date after a tick. */
void hg_world_animate(hg_world *world);
hg_status hg_world_update_colliders(hg_world *world);

/* Ends the simulation, and keeps the objects. */
void hg_world_stop(hg_world *world);
/* Sets the clock, and every keyframed parameter with it. */
void hg_world_seek(hg_world *world, uint64_t tick);
/* What ties a checkpoint to its scene. */
uint64_t hg_world_scene_hash(const hg_world *world);
/* Keeps the solvers' contexts pointing at the world's objects. */
void hg_world_update_contexts(hg_world *world);
/* A solver's context, as yet with no device. */
hg_context hg_world_make_context(hg_world *world, hg_owner owner);
/* Checks the solvers that have objects waiting, and those whose bits are set in `owners`. */
hg_status hg_world_check_solvers(hg_world *world, uint32_t owners);

void hg_feedback_request(hg_world *world, hg_feedback *feedback);
hg_status hg_feedback_arrive(hg_world *world, hg_feedback *feedback, bool wait);
hg_status hg_feedback_take_events(hg_world *world, const hg_feedback *feedback);

hg_status hg_request_open(hg_world *world, hg_request **request, hg_ticket *ticket);
/* Sends its reads on their way, or closes it if recording them failed. */
hg_status hg_request_submit(hg_world *world, hg_request *request, hg_status recorded);
/* Once all its reads are there, gives their data by index. Any failure closes the request. */
hg_status hg_request_arrive(hg_world *world, hg_ticket ticket, bool wait, hg_request **request, const void **data);
void hg_request_close(hg_world *world, hg_request *request);

#endif
