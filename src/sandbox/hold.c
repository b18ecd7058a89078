#include "geometry/shape.h"
#include "sandbox/objects.h"

#define SCENERY 0.45f /* A collider larger than this share of the scene is dragged only once it is selected. */
#define SOURCE_SLACK 0.01f
#define MAX_PANES 4
#define LINGER_TICKS 3
#define EAGERNESS 40.0f /* 1/s: how fast props and tools close on their goal. */
#define TOOL_SIZE 0.05f /* Of the scene's extent. */

const char *const hg_tool_names[] = {"grab", "stir", "plough", "scoop", "shoot", NULL};

/* ---- Picking ---- */

static void cast(hg_sandbox *sandbox, hg_hold *hold, hg_ray ray) {
    if (hg_rays_request(sandbox->world, &ray, 1, &hold->ticket) != HG_OK) hold->ticket = (hg_ticket){0};
}

void hg_hold_pick(hg_sandbox *sandbox, hg_hold *hold, hg_ray ray) {
    *hold = (hg_hold){.kind = HG_HOLD_PICKING, .ray = ray};
    cast(sandbox, hold, ray);
}

static hg_hold_kind classify(const hg_sandbox *sandbox, hg_object_id id, bool is_source) {
    const hg_world *world = sandbox->world;
    if (!is_source && (hg_is_type(world, id, "mpm") || hg_is_type(world, id, "liquid"))) return HG_HOLD_MATTER;
    if (!hg_is_placed(world, id)) return id.index ? HG_HOLD_BODY : HG_HOLD_NOTHING;
    bool single = hg_greatest(hg_read_vec3(world, id, "repeat.count")) <= 1;
    bool small = single && hg_read_size(world, id) < SCENERY * sandbox->extent;
    return small || hg_same_object(id, sandbox->selection) ? HG_HOLD_PROP : HG_HOLD_NOTHING;
}

/* The world's rays meet only solids and matter. A source is picked by its shape, even just inside what it emits. */
static bool pick_source(const hg_sandbox *sandbox, hg_ray ray, hg_hit *hit) {
    const hg_world *world = sandbox->world;
    float slack = SOURCE_SLACK * sandbox->extent;
    float nearest = hit->object.index ? hg_distance(ray.origin, hit->position) + slack : ray.length;
    bool found = false;
    for (size_t i = 0; i < sandbox->source_count; i++) {
        hg_object_id id = sandbox->sources[i];
        hg_shape *shape = NULL;
        if (hg_object_get_shape(world, id, &shape) != HG_OK) continue;
        hg_pose pose = hg_read_pose(world, id);
        float along = hg_shape_raycast(shape, hg_read_vec3(world, id, "scale"), hg_pose_unapply(pose, ray.origin),
                                       hg_unrotate(pose.rotation, ray.direction), NULL);
        if (along <= 0 || along >= nearest) continue;
        nearest = along;
        *hit = (hg_hit){.object = id, .distance = along, .position = hg_madd(ray.origin, ray.direction, along)};
        found = true;
    }
    return found;
}

bool hg_hold_poll(hg_sandbox *sandbox, hg_hold *hold) {
    if (hold->kind != HG_HOLD_PICKING) return false;
    hg_hit hit = {0};
    hg_status status = hg_rays_collect(sandbox->world, hold->ticket, &hit);
    if (status == HG_PENDING) return false;
    if (status != HG_OK) hit = (hg_hit){0};
    bool is_source = pick_source(sandbox, hold->ray, &hit);
    bool hidden = hg_is_type(sandbox->world, hit.object, "collider") &&
                  hg_read_number(sandbox->world, hit.object, "look.visible") == 0;
    hg_hold_kind kind = hidden ? HG_HOLD_NOTHING : classify(sandbox, hit.object, is_source);
    if (kind != HG_HOLD_NOTHING || (!hold->hit.object.index && !hidden)) hold->hit = hit;
    /* The user is aiming at what is in the tank, and not at its glass. */
    if (kind == HG_HOLD_NOTHING && hit.object.index && hold->panes++ < MAX_PANES &&
        (hidden || hg_read_number(sandbox->world, hit.object, "look.transmission") > 0.3)) {
        hg_ray onward = hold->ray;
        onward.origin = hg_madd(hit.position, onward.direction, 0.01f * sandbox->extent * (float)hold->panes);
        cast(sandbox, hold, onward);
        return false;
    }
    hold->kind = kind;
    return true;
}

/* ---- Tools ---- */

/* A hemispherical ladle, open upwards, with its rim at the origin. */
static hg_shape *create_scoop(float radius) {
    enum { STEPS = 8 };
    hg_vec3 outline[2 * STEPS + 2];
    for (int i = 0; i <= STEPS; i++) {
        float angle = (float)HG_PI / 2 * (float)i / STEPS;
        outline[i] = hg_v3(radius * sinf(angle), -radius * cosf(angle), 0);
        outline[2 * STEPS + 1 - i] = hg_scale(outline[i], 0.82f);
    }
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_LATHE);
    def.points = outline;
    def.point_count = HG_COUNT(outline);
    hg_shape *shape = NULL;
    hg_shape_create(&def, &shape);
    return shape;
}

/* A tool appears above the point and dips in, since one that appeared inside would blow the matter apart. */
static void create_tool(hg_sandbox *sandbox, hg_hold *hold) {
    hg_world *world = sandbox->world;
    float unit = TOOL_SIZE * sandbox->extent, below, depth;
    bool in_air = !hold->hit.object.index;
    hg_shape *shape;
    if (hold->tool == HG_TOOL_SCOOP) {
        shape = create_scoop(below = 2.2f * unit);
        depth = 1.4f * below;
    } else if (hold->tool == HG_TOOL_PLOUGH) {
        shape = hg_create_primitive(HG_SHAPE_BOX, hg_scale(hg_v3(4.5f, 4, 0.6f), unit), 0.25f * unit);
        below = 2 * unit;
        depth = 3 * unit;
    } else {
        shape = hg_create_primitive(HG_SHAPE_CAPSULE, hg_v3(0.8f * unit, 3 * unit, 0), 0);
        below = 2.3f * unit;
        depth = 3 * unit;
    }
    hg_vec3 point = hold->start.position;
    depth = in_air ? below : fminf(depth, fmaxf(point.y - hg_read_ground(world), 0));
    hold->offset = hg_v3(0, below - depth, 0);
    hold->start.rotation = hold->goal.rotation =
        hg_quat_exp(hg_v3(0, atan2f(hold->ray.direction.x, hold->ray.direction.z) + (float)HG_PI / 2, 0));
    hg_pose pose = {hg_add(point, hg_v3(0, in_air ? 0 : 1.1f * below, 0)), hold->start.rotation};
    hold->moved = hg_create_transient(world, shape, pose, true);
    hg_object_set_vec3(world, hold->moved, "look.color", hg_v3(0.9f, 0.55f, 0.3f));
    hg_object_set_number(world, hold->moved, "look.metallic", 1);
    hg_object_set_number(world, hold->moved, "look.roughness", 0.3);
}

/* A plough turns its face to where it is going, whichever side is nearer. */
static void steer_plough(const hg_sandbox *sandbox, hg_hold *hold, hg_vec3 point) {
    hg_vec3 travel = hg_sub(point, hold->goal.position), face = hg_rotate(hold->goal.rotation, hg_v3(0, 0, 1));
    travel.y = 0;
    hg_vec3 heading = hg_madd(face, travel, (hg_dot(face, travel) < 0 ? -1 : 1) / (TOOL_SIZE * sandbox->extent));
    hold->goal.rotation = hg_quat_exp(hg_v3(0, atan2f(heading.x, heading.z), 0));
}

/* ---- Holding ---- */

static bool begin_grip(hg_sandbox *sandbox, hg_hold *hold) {
    while (hold->grip < HG_MAX_GRIPS && sandbox->grips >> hold->grip & 1) hold->grip++;
    if (hold->grip == HG_MAX_GRIPS || hg_grip_begin(sandbox->world, hold->grip, &hold->hit) != HG_OK) return false;
    sandbox->grips |= 1u << hold->grip;
    return true;
}

void hg_hold_take(hg_sandbox *sandbox, hg_hold *hold, hg_tool tool) {
    hold->tool = tool;
    hold->start = hold->goal = (hg_pose){hold->hit.position, HG_QUAT_IDENTITY};
    if (hold->kind == HG_HOLD_PROP) {
        hg_pose pose = hg_read_pose(sandbox->world, hold->moved = hold->hit.object);
        hold->start.rotation = hold->goal.rotation = pose.rotation;
        hold->offset = hg_sub(pose.position, hold->hit.position);
        hg_edit_select(sandbox, hold->moved);
    }
    if (hold->kind == HG_HOLD_MATTER) create_tool(sandbox, hold);
    hold->taken = hold->kind == HG_HOLD_BODY ? begin_grip(sandbox, hold) : hold->moved.index != 0;
    if (!hold->taken) hold->kind = HG_HOLD_NOTHING;
    sandbox->dirty |= hold->taken;
}

void hg_hold_take_prop(hg_sandbox *sandbox, hg_hold *hold, hg_object_id prop, hg_vec3 point) {
    *hold = (hg_hold){.kind = HG_HOLD_PROP, .hit = {.object = prop, .position = point}};
    hg_hold_take(sandbox, hold, HG_TOOL_GRAB);
}

void hg_hold_aim(hg_sandbox *sandbox, hg_hold *hold, hg_vec3 point) {
    if (!hold->taken || !hg_finite3(point)) return;
    hg_vec3 travel = hg_sub(point, hold->start.position);
    float farthest = 3 * fmaxf(sandbox->extent, sandbox->rig.distance);
    if (hg_length(travel) > farthest) point = hg_madd(hold->start.position, hg_normalize(travel), farthest);
    if (hold->kind == HG_HOLD_MATTER && hold->tool == HG_TOOL_PLOUGH) steer_plough(sandbox, hold, point);
    hold->goal.position = point;
}

float hg_sandbox_speed_limit(const hg_sandbox *sandbox) { return 2.5f * sqrtf(sandbox->extent); }

hg_pose hg_pose_towards(hg_pose from, hg_pose to, float share, float reach) {
    float gap = hg_distance(from.position, to.position);
    float turn = hg_length(hg_quat_log(hg_quat_mul(to.rotation, hg_quat_inverse(from.rotation))));
    return (hg_pose){hg_lerp(from.position, to.position, share * gap > reach ? reach / gap : share),
                     hg_quat_slerp(from.rotation, to.rotation, share * turn > 0.5f ? 0.5f / turn : share)};
}

/* Returns whether it has arrived. */
static bool move_collider(hg_sandbox *sandbox, hg_hold *hold, float dt) {
    hg_world *world = sandbox->world;
    hg_pose now = hg_read_pose(world, hold->moved), next = hold->goal;
    next.position = hg_add(next.position, hold->offset);
    float gap = hg_distance(now.position, next.position) / sandbox->extent +
                hg_length(hg_xyz(hg_quat_mul(next.rotation, hg_quat_inverse(now.rotation))));
    if (gap < 1e-5f) return true;
    bool sweeps = dt > 0 && hg_is_placed(world, hold->moved), arriving = !sweeps || gap < 2e-3f;
    if (!arriving) next = hg_pose_towards(now, next, 1 - expf(-EAGERNESS * dt), hg_sandbox_speed_limit(sandbox) * dt);
    hg_write_pose(world, hold->moved, next, sweeps);
    if (hold->kind == HG_HOLD_PROP) hg_edit_note(sandbox);
    sandbox->dirty = true;
    return arriving;
}

void hg_hold_advance(hg_sandbox *sandbox, hg_hold *hold, float dt) {
    if (!hold->taken) return;
    bool arrived = true;
    if (hold->kind == HG_HOLD_BODY)
        hg_grip_move(sandbox->world, hold->grip, hold->goal.position);
    else
        arrived = move_collider(sandbox, hold, dt);
    if (!hold->ticks_left || !arrived) return;
    hold->ticks_left--;
    if (dt == 0 || hold->ticks_left == 0) hg_hold_drop(sandbox, hold);
}

void hg_hold_let_go(hg_hold *hold) {
    if (!hold->ticks_left) hold->ticks_left = LINGER_TICKS;
}

void hg_hold_drop(hg_sandbox *sandbox, hg_hold *hold) {
    if (hold->kind == HG_HOLD_PICKING) hg_world_cancel(sandbox->world, hold->ticket);
    if (hold->taken && hold->kind == HG_HOLD_BODY) {
        hg_grip_end(sandbox->world, hold->grip);
        sandbox->grips &= ~(1u << hold->grip);
    }
    if (hold->taken && hold->kind == HG_HOLD_MATTER) hg_object_destroy(sandbox->world, hold->moved);
    sandbox->dirty |= hold->taken;
    *hold = (hg_hold){0};
}
