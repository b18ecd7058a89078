/* Mice and fingers. A press gets one role, as soon as the GPU has said what lies under it. */
#include "sandbox/objects.h"

#define TAP_SECONDS 0.28
#define TAP_UNITS 8.0f   /* In pointer coordinates, as are the two below. */
#define MOUSE_SLACK 9.0f /* Around a handle. */
#define TOUCH_SLACK 20.0f
#define ORBIT_RADIANS 4.0f /* For a drag of the picture's height. */
#define HOVER_SECONDS 0.08

#define EACH_POINTER(p, sandbox)                                                                                       \
    for (hg_pointer *p = (sandbox)->pointers; p < (sandbox)->pointers + HG_MAX_POINTERS; p++)

static float heights_a_unit(const hg_sandbox *sandbox) { return sandbox->pixel_ratio / (float)sandbox->height; }
static float gap(hg_vec2 a, hg_vec2 b) { return hypotf(a.x - b.x, a.y - b.y); }

/* ---- The camera ---- */

static const hg_pointer *other_orbiting(hg_sandbox *sandbox, const hg_pointer *pointer) {
    EACH_POINTER(other, sandbox) {
        if (other != pointer && other->role == HG_ROLE_ORBIT) return other;
    }
    return NULL;
}

/* One finger orbits; two pan and pinch. */
static void steer_camera(hg_sandbox *sandbox, const hg_pointer *pointer, hg_vec2 from) {
    hg_vec2 drag = {pointer->place.x - from.x, pointer->place.y - from.y};
    const hg_pointer *other = other_orbiting(sandbox, pointer);
    if (pointer->role == HG_ROLE_PAN) {
        hg_rig_pan(&sandbox->rig, drag);
    } else if (other) {
        hg_rig_pan(&sandbox->rig, (hg_vec2){drag.x / 2, drag.y / 2});
        hg_rig_zoom(&sandbox->rig, (gap(from, other->place) + 0.01f) / (gap(pointer->place, other->place) + 0.01f));
    } else {
        float radians = sandbox->rig.flying ? ORBIT_RADIANS / 2 : ORBIT_RADIANS;
        hg_rig_turn(&sandbox->rig, radians * drag.x, radians * drag.y, hg_read_ground(sandbox->world));
    }
    sandbox->dirty = true;
}

void hg_sandbox_wheel(hg_sandbox *sandbox, float notches) {
    if (sandbox && isfinite(notches)) hg_rig_zoom(&sandbox->rig, expf(0.12f * HG_CLAMP(notches, -10.0f, 10.0f)));
}

void hg_sandbox_look(hg_sandbox *sandbox, float right, float down) {
    if (!sandbox || !isfinite(right + down)) return;
    hg_rig_turn(&sandbox->rig, 0.0025f * right, 0.0025f * down, hg_read_ground(sandbox->world));
    sandbox->dirty = true;
}

/* ---- Holding ---- */

/* Things move in the plane that faces the camera, and slide along the floor where that plane goes under it. A rod
 * or a plough stays level instead, unless the view is too flat for that. */
static void aim(hg_sandbox *sandbox, hg_pointer *pointer) {
    hg_hold *hold = &pointer->hold;
    hg_ray ray = hg_rig_ray(&sandbox->rig, pointer->place);
    hg_vec3 up = {0, 1, 0}, start = hold->start.position, point;
    bool level = hold->kind == HG_HOLD_MATTER && hold->tool != HG_TOOL_SCOOP && hold->hit.object.index &&
                 hold->ray.direction.y < -0.2f;
    if (!hg_ray_meets_plane(ray, start, level ? up : hg_rig_forward(&sandbox->rig), &point)) return;
    float lowest = fminf(hg_read_ground(sandbox->world) + 0.01f * sandbox->extent, start.y);
    if (point.y < lowest && !hg_ray_meets_plane(ray, hg_v3(0, lowest, 0), up, &point)) point.y = lowest;
    hg_hold_aim(sandbox, hold, point);
}

static void tap(hg_sandbox *sandbox, const hg_hold *hold) {
    hg_world *world = sandbox->world;
    hg_object_id id = hold->hit.object;
    bool jelly = hg_is_type(world, id, "jelly");
    if (jelly && hg_read_number(world, id, "tap_to_hop") != 0)
        hg_write_count(world, id, "hop");
    else if (!jelly || !hg_same_object(id, sandbox->character))
        hg_edit_select(sandbox, id);
}

/* With a tool chosen, a press anywhere over the scene takes it, even on gas, which no ray can hit. */
static void reach_into_scene(const hg_sandbox *sandbox, hg_hold *hold) {
    if (hold->kind == HG_HOLD_NOTHING) {
        hg_vec3 point;
        hg_bounds near = hg_bounds_pad(sandbox->bounds, 0.15f * sandbox->extent);
        float ground = hg_read_ground(sandbox->world);
        if (!hg_ray_meets_plane(hold->ray, sandbox->rig.target, hg_rig_forward(&sandbox->rig), &point)) return;
        bool on_floor = point.y < ground && hg_ray_meets_plane(hold->ray, hg_v3(0, ground, 0), hg_v3(0, 1, 0), &point);
        if (hg_least(hg_sub(point, near.min)) < 0 || hg_least(hg_sub(near.max, point)) < 0) return;
        hold->hit = (hg_hit){.position = point};
        if (on_floor) hold->hit.object = hg_find_named(sandbox->world, "world");
    }
    hold->kind = HG_HOLD_MATTER;
}

static void settle_role(hg_sandbox *sandbox, hg_pointer *pointer) {
    hg_hold *hold = &pointer->hold;
    if (pointer->tapped && sandbox->tool == HG_TOOL_GRAB && hold->kind != HG_HOLD_BODY) {
        tap(sandbox, hold);
        *pointer = (hg_pointer){0};
        return;
    }
    if (sandbox->tool != HG_TOOL_GRAB) reach_into_scene(sandbox, hold);
    hg_hold_take(sandbox, hold, sandbox->tool == HG_TOOL_GRAB ? HG_TOOL_STIR : sandbox->tool);
    if (hold->taken) {
        if (pointer->dragged) aim(sandbox, pointer);
        return;
    }
    pointer->role = HG_ROLE_ORBIT;
    if (pointer->dragged) steer_camera(sandbox, pointer, pointer->start);
}

/* ---- Events ---- */

static void press(hg_sandbox *sandbox, hg_pointer *pointer, uint32_t flags) {
    hg_ray ray = hg_rig_ray(&sandbox->rig, pointer->place);
    bool touch = flags & HG_INPUT_TOUCH, locked = sandbox->rig.flying && !touch;
    int handle =
        hg_gizmo_find_handle(sandbox, pointer->place, (touch ? TOUCH_SLACK : MOUSE_SLACK) * heights_a_unit(sandbox));
    pointer->role = HG_ROLE_SPENT;
    if (locked) {
        hg_sandbox_command(sandbox, "shoot", NULL);
    } else if (flags & (HG_INPUT_SECONDARY | HG_INPUT_MIDDLE | HG_INPUT_SHIFT)) {
        pointer->role = HG_ROLE_PAN;
    } else if (flags & HG_INPUT_CONTROL || sandbox->tool == HG_TOOL_SHOOT || sandbox->rig.flying ||
               other_orbiting(sandbox, pointer)) {
        pointer->role = HG_ROLE_ORBIT;
    } else if (sandbox->hand_preview) {
        sandbox->mouse_down = sandbox->dirty = true;
    } else if (handle != HG_HANDLE_NONE && !sandbox->gizmo.dragging) {
        pointer->role = HG_ROLE_GIZMO;
        hg_gizmo_begin(sandbox, &pointer->hold, handle, pointer->place);
        sandbox->dirty = true;
    } else {
        pointer->role = HG_ROLE_HOLD;
        hg_hold_pick(sandbox, &pointer->hold, ray);
    }
}

static void move(hg_sandbox *sandbox, hg_pointer *pointer, hg_vec2 place) {
    hg_vec2 from = pointer->place;
    pointer->place = place;
    pointer->dragged |= gap(place, pointer->start) > TAP_UNITS * heights_a_unit(sandbox);
    if (gap(from, place) == 0) return;
    if (pointer->role == HG_ROLE_ORBIT || pointer->role == HG_ROLE_PAN) steer_camera(sandbox, pointer, from);
    if (pointer->role == HG_ROLE_GIZMO) hg_gizmo_drag(sandbox, &pointer->hold, place);
    if (pointer->role == HG_ROLE_HOLD && pointer->hold.taken) aim(sandbox, pointer);
}

static void lift(hg_sandbox *sandbox, hg_pointer *pointer, bool cancelled) {
    /* On a slow machine a single frame outlasts a tap. */
    bool brief = sandbox->now - pointer->pressed < TAP_SECONDS || sandbox->updates - pointer->pressed_update <= 1;
    pointer->lifted = true;
    pointer->tapped = brief && !pointer->dragged && !cancelled;
    sandbox->dirty |= sandbox->mouse_down || pointer->role == HG_ROLE_GIZMO;
    sandbox->mouse_down = false;
    if (pointer->role == HG_ROLE_GIZMO) hg_gizmo_set_mode(sandbox, sandbox->gizmo.mode);
    if (pointer->role == HG_ROLE_ORBIT && pointer->tapped) {
        if (sandbox->tool != HG_TOOL_SHOOT && !sandbox->rig.flying)
            tap(sandbox, &pointer->hold);
        else if (hg_edit_shoot(sandbox, hg_rig_ray(&sandbox->rig, pointer->place)) != HG_OK)
            hg_sandbox_notify(sandbox, "%s", hg_last_error());
    }
    if (!cancelled && (pointer->hold.taken || pointer->hold.kind == HG_HOLD_PICKING)) return;
    hg_hold_drop(sandbox, &pointer->hold);
    *pointer = (hg_pointer){0};
}

static void hover(hg_sandbox *sandbox, hg_vec2 place) {
    int handle = hg_gizmo_find_handle(sandbox, place, MOUSE_SLACK * heights_a_unit(sandbox));
    sandbox->mouse_moved = true;
    if (sandbox->gizmo.dragging || handle == sandbox->gizmo.handle) return;
    sandbox->gizmo.handle = handle;
    sandbox->dirty = true;
}

static hg_pointer *find_pointer(hg_sandbox *sandbox, bool in_use, int32_t id) {
    EACH_POINTER(p, sandbox) {
        if (in_use ? p->role != HG_ROLE_FREE && !p->lifted && p->id == id : p->role == HG_ROLE_FREE) return p;
    }
    return NULL;
}

void hg_sandbox_pointer(hg_sandbox *sandbox, hg_pointer_action action, int32_t id, float x, float y, uint32_t flags) {
    if (!sandbox || sandbox->xr) return;
    hg_pointer *pointer = find_pointer(sandbox, true, id);
    bool sound = fabsf(x) < 1e7f && fabsf(y) < 1e7f;
    hg_vec2 place = {x * heights_a_unit(sandbox) - sandbox->rig.aspect / 2, y * heights_a_unit(sandbox) - 0.5f};
    if (sound && action != HG_POINTER_CANCEL) {
        sandbox->dirty |= sandbox->hand_preview;
        sandbox->mouse = place;
        sandbox->mouse_known = true;
        if (pointer && action != HG_POINTER_DOWN) move(sandbox, pointer, place);
        if (!pointer && action == HG_POINTER_MOVE && !(flags & HG_INPUT_TOUCH)) hover(sandbox, place);
    }
    /* A second press with no release between means that the release was lost. */
    if (pointer && action != HG_POINTER_MOVE) lift(sandbox, pointer, action != HG_POINTER_UP);
    pointer = find_pointer(sandbox, false, id);
    if (action != HG_POINTER_DOWN || !sound || !pointer) return;
    *pointer = (hg_pointer){
        .id = id, .start = place, .place = place, .pressed = sandbox->now, .pressed_update = sandbox->updates};
    press(sandbox, pointer, flags);
}

/* ---- Each frame ---- */

static void update_hover(hg_sandbox *sandbox) {
    if (hg_hold_poll(sandbox, &sandbox->hover)) sandbox->hovered = sandbox->hover.kind;
    if (!sandbox->mouse_moved || sandbox->hover.kind == HG_HOLD_PICKING || sandbox->tool != HG_TOOL_GRAB ||
        sandbox->rig.flying || sandbox->hand_preview || sandbox->now - sandbox->hover_asked < HOVER_SECONDS)
        return;
    sandbox->mouse_moved = false;
    sandbox->hover_asked = sandbox->now;
    hg_hold_pick(sandbox, &sandbox->hover, hg_rig_ray(&sandbox->rig, sandbox->mouse));
}

void hg_pointers_update(hg_sandbox *sandbox) {
    update_hover(sandbox);
    EACH_POINTER(p, sandbox) {
        if (hg_hold_poll(sandbox, &p->hold)) settle_role(sandbox, p);
        if (!p->lifted || p->hold.kind == HG_HOLD_PICKING) continue;
        if (p->tapped && p->hold.taken && p->hold.kind == HG_HOLD_BODY) tap(sandbox, &p->hold);
        p->tapped = false;
        if (p->hold.taken)
            hg_hold_let_go(&p->hold);
        else
            *p = (hg_pointer){0};
    }
}

void hg_pointers_release(hg_sandbox *sandbox) {
    EACH_POINTER(p, sandbox) {
        hg_hold_drop(sandbox, &p->hold);
        *p = (hg_pointer){0};
    }
    hg_hold_drop(sandbox, &sandbox->hover);
    sandbox->hovered = HG_HOLD_NONE;
    sandbox->mouse_down = false;
    hg_gizmo_set_mode(sandbox, sandbox->gizmo.mode);
}

bool hg_pointers_hold_something(const hg_sandbox *sandbox) {
    for (size_t i = 0; i < HG_MAX_POINTERS; i++)
        if (sandbox->pointers[i].hold.taken) return true;
    return false;
}

/* As CSS names them. */
const char *hg_pointers_cursor(const hg_sandbox *sandbox) {
    if (hg_pointers_hold_something(sandbox)) return "grabbing";
    if (sandbox->hand_preview) return "none";
    if (sandbox->gizmo.handle != HG_HANDLE_NONE && hg_gizmo_is_shown(sandbox)) return "move";
    if (sandbox->tool != HG_TOOL_GRAB || sandbox->hovered == HG_HOLD_MATTER) return "crosshair";
    return sandbox->hovered == HG_HOLD_BODY || sandbox->hovered == HG_HOLD_PROP ? "grab" : "default";
}
