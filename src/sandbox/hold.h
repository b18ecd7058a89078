/* Taking hold of what a ray meets. A mouse, a finger and a pinch in a headset all do it this way. */
#ifndef HG_SANDBOX_HOLD_H
#define HG_SANDBOX_HOLD_H

#include "core/math.h"
#include "hearthglass/sandbox.h"

typedef enum hg_tool { HG_TOOL_GRAB, HG_TOOL_STIR, HG_TOOL_PLOUGH, HG_TOOL_SCOOP, HG_TOOL_SHOOT } hg_tool;
extern const char *const hg_tool_names[];

typedef enum hg_hold_kind {
    HG_HOLD_NONE,
    HG_HOLD_PICKING, /* The GPU has not answered yet. */
    HG_HOLD_NOTHING, /* Empty space, or scenery, which `hit` then names. */
    HG_HOLD_BODY,    /* A body, cloth or jelly, which a grip pulls. */
    HG_HOLD_PROP,    /* A collider or an emitter, which goes where it is put. */
    HG_HOLD_MATTER   /* Sand, liquid or gas, which a tool pushes. */
} hg_hold_kind;

typedef struct hg_hold {
    hg_hold_kind kind;
    hg_ray ray;
    hg_ticket ticket;
    uint32_t panes; /* Of glass that the ray has passed. */
    hg_hit hit;
    bool taken;
    uint32_t grip;
    hg_object_id moved; /* The prop or the tool. */
    hg_tool tool;
    hg_pose start, goal; /* Of the point held: where it was taken, and where it should go. */
    hg_vec3 offset;      /* From that point to the origin of what is moved. */
    uint32_t ticks_left; /* After letting go, it lingers for these, so that a flick counts. Zero until then. */
} hg_hold;

void hg_hold_pick(hg_sandbox *sandbox, hg_hold *hold, hg_ray ray);
/* True once, when the pick has its answer and `kind` says what could be held. */
bool hg_hold_poll(hg_sandbox *sandbox, hg_hold *hold);
/* Takes hold of it, with `tool` if it is matter. If that fails, the kind becomes HG_HOLD_NOTHING. */
void hg_hold_take(hg_sandbox *sandbox, hg_hold *hold, hg_tool tool);
/* Takes a prop by a point, with no pick. */
void hg_hold_take_prop(hg_sandbox *sandbox, hg_hold *hold, hg_object_id prop, hg_vec3 point);
void hg_hold_aim(hg_sandbox *sandbox, hg_hold *hold, hg_vec3 point);
/* Moves what is held towards the goal over the coming tick; or, with a `dt` of zero, straight there. */
void hg_hold_advance(hg_sandbox *sandbox, hg_hold *hold, float dt);
void hg_hold_let_go(hg_hold *hold);
/* At once. The hold is then free. */
void hg_hold_drop(hg_sandbox *sandbox, hg_hold *hold);

/* A pose that is at most a step of `reach` metres, and a half radian, from `from` towards `to`. */
hg_pose hg_pose_towards(hg_pose from, hg_pose to, float share, float reach);
/* The most that hands and tools move in a second. */
float hg_sandbox_speed_limit(const hg_sandbox *sandbox);

#endif
