/* Joint objects: finding the bodies that they name, and making one joint for each pair. */
#include "bodies/internal.h"
#include "core/text.h"

#include <stdlib.h>

#define FREE 1e30f /* A limit or an effort that is never reached. */
#define SPRING_STIFFNESS 100

typedef HG_ARRAY(wgsl_joint) joint_list;

static bool is_world(const char *name) { return !name || hg_same_name(name, "world"); }

hg_status hg_check_reference(const hg_context *context, const hg_object *object, const char *key, const char *name) {
    if (is_world(name)) return HG_OK;
    const hg_object *found = hg_context_find(context, name);
    if (found && found != object && (hg_bodies_owns(found) || found->type == &hg_collider_type)) return HG_OK;
    if (found)
        return hg_object_fail(object,
                              "\"%s\" names the %s \"%s\": name another body, rope, ragdoll, cloth, soft body or "
                              "collider",
                              key, found->type->name, name);
    hg_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && hg_bodies_owns(context->objects[i]))
            hg_nearest_offer(&nearest, hg_object_name(context->objects[i]));
    hg_nearest_fail(&nearest, "body");
    return hg_object_fail(object, "\"%s\" names a missing object: %s", key, hg_last_error());
}

static hg_status check_copy(const hg_object *joint, const hg_object *held, const char *key, int32_t copy,
                            uint32_t count) {
    if (copy < (int64_t)count && copy >= -(int64_t)count) return HG_OK;
    return hg_object_fail(joint, "\"%s\" is %d, but \"%s\" has %u: use 0 to %u", key, copy, hg_object_name(held), count,
                          count - 1);
}

/* How many links or nodes the others have is known only once they are built. */
static hg_status check_end(const hg_context *context, const hg_object *object, const char *name, bool second) {
    const hg_joint_params *p = object->params;
    HG_TRY(hg_check_reference(context, object, second ? "b" : "a", name));
    if (is_world(name)) return HG_OK;
    const hg_object *held = hg_context_find(context, name);
    if (hg_has_nodes(held->type) && p->kind > WGSL_JOINT_BALL && p->kind < WGSL_JOINT_DISTANCE)
        return hg_object_fail(object, "the nodes of \"%s\" do not turn: use a ball, distance or spring joint", name);
    if (held->type != &hg_body_type && held->type != &hg_collider_type) return HG_OK;
    return check_copy(object, held, second ? "copy_b" : "copy_a", second ? p->copy_b : p->copy_a,
                      hg_object_copies(held));
}

hg_status hg_check_joint(const hg_context *context, const hg_object *object) {
    const hg_joint_params *p = object->params;
    if (is_world(p->a)) return hg_object_fail(object, "it joins nothing: set \"a\" to the name of a body");
    HG_TRY(check_end(context, object, p->a, false));
    HG_TRY(check_end(context, object, p->b, true));
    if (hg_length(p->axis) == 0) return hg_object_fail(object, "\"axis\" is zero: give a direction, such as [0, 0, 1]");
    if (p->limits.x > p->limits.y) return hg_object_fail(object, "\"limits\" are backwards: give the least first");
    if (p->kind == WGSL_JOINT_HINGE && (p->limits.x < -175 || p->limits.y > 175))
        return hg_object_fail(object, "a hinge's \"limits\" must be within 175° of its start: narrow or remove them");
    if (p->neighbours > 0) return HG_OK;
    if (p->b && hg_same_name(p->a, p->b) && p->copy_a == p->copy_b)
        return hg_object_fail(object, "it joins a body to itself: set \"copy_b\", or name another object in \"b\"");
    if (p->kind >= WGSL_JOINT_DISTANCE && is_world(p->b) && !hg_object_stated(object, "anchor_b") &&
        !hg_object_stated(object, "anchor"))
        return hg_object_fail(object, "it has no other end: set \"anchor_b\" to a point, or \"b\" to an object");
    return HG_OK;
}

hg_tenant *hg_tenant_named(const hg_bodies *self, const char *name) {
    const hg_object *object = is_world(name) ? NULL : hg_context_find(self->context, name);
    if (!object) return NULL;
    if (object->type == &hg_collider_type) return hg_map_get(&self->colliders, object->id.index);
    return hg_bodies_owns(object) ? object->solver_data : NULL;
}

uint32_t hg_nearest_body(const hg_bodies *self, const hg_tenant *tenant, hg_vec3 point) {
    uint32_t nearest = 0;
    float least = FLT_MAX;
    for (uint32_t i = 0; tenant && i < tenant->bodies.count; i++) {
        float distance = hg_distance(hg_body_at(self, tenant->bodies.first + i)->home, point);
        if (distance < least) nearest = tenant->bodies.first + i;
        least = fminf(least, distance);
    }
    return nearest;
}

void hg_joint_choose_rows(wgsl_joint *joint) {
    bool limited = joint->high < FREE, driven = joint->effort > 0;
    switch (joint->kind) {
    case WGSL_JOINT_BALL: joint->rows = 0x07 | (joint->twist < FREE) << 3 | limited << 4 | (driven ? 0xe0 : 0); break;
    case WGSL_JOINT_HINGE: joint->rows = 0x37 | limited << 3 | driven << 6; break;
    case WGSL_JOINT_SLIDER: joint->rows = 0x3e | limited | driven << 6; break;
    case WGSL_JOINT_WELD: joint->rows = 0x3f; break;
    default: joint->rows = 0x01; break;
    }
}

wgsl_joint hg_joint_make(uint32_t kind, uint32_t a, uint32_t b, hg_vec3 anchor, hg_vec3 axis) {
    hg_quat frame = hg_quat_between(hg_v3(1, 0, 0), hg_normalize(axis));
    wgsl_joint joint = {.anchor_a = anchor,
                        .a = a,
                        .anchor_b = anchor,
                        .b = b,
                        .frame_a = frame,
                        .frame_b = frame,
                        .flags = WGSL_JOINT_LIVE | WGSL_JOINT_FRESH,
                        .length = -1,
                        .kind = kind,
                        .low = -FREE,
                        .high = FREE,
                        .twist = FREE};
    hg_joint_choose_rows(&joint);
    return joint;
}

/* The parameters that may change while it runs. */
static void tune(wgsl_joint *joint, const hg_object *object) {
    const hg_joint_params *p = object->params;
    float unit = p->kind == WGSL_JOINT_HINGE ? HG_RADIANS : 1;
    bool limited = hg_object_stated(object, "limits"),
         has_motor = p->kind == WGSL_JOINT_HINGE || p->kind == WGSL_JOINT_SLIDER;
    bool spans = p->kind >= WGSL_JOINT_DISTANCE;
    joint->low = limited ? p->limits.x * unit : spans ? 0 : -FREE;
    joint->high = limited ? p->limits.y * unit : spans ? 0 : FREE;
    if (p->kind == WGSL_JOINT_BALL) joint->high = p->cone < 180 ? p->cone * HG_RADIANS : FREE;
    joint->twist = p->twist < 180 ? p->twist * HG_RADIANS : FREE;
    joint->speed = has_motor ? p->motor_speed * unit : 0;
    bool unstoppable = has_motor && hg_object_stated(object, "motor_speed") && !hg_object_stated(object, "motor_force");
    joint->effort = unstoppable ? FREE : p->motor_force;
    joint->damping = p->damping;
    joint->stiffness = (hg_vec2){p->stiffness, p->turn_stiffness};
    if (p->kind == WGSL_JOINT_SPRING && p->stiffness == 0) joint->stiffness.x = SPRING_STIFFNESS;
    joint->strength = (hg_vec2){p->break_force, p->break_torque};
    joint->object = object->id.index;
    joint->thickness = p->thickness;
    hg_joint_choose_rows(joint);
}

/* `carry` takes the stated anchors and axis to this pair. */
static wgsl_joint make_joint(const hg_object *object, uint32_t a, uint32_t b, hg_pose carry) {
    const hg_joint_params *p = object->params;
    bool spans = p->kind >= WGSL_JOINT_DISTANCE, alone = p->neighbours == 0;
    bool has_a = alone && hg_object_stated(object, "anchor"), has_b = alone && hg_object_stated(object, "anchor_b");
    wgsl_joint joint =
        hg_joint_make(p->kind, a, b, hg_pose_apply(carry, p->anchor), hg_rotate(carry.rotation, p->axis));
    if (spans) {
        /* A lone anchor on a joint to the world is its fixed end. */
        if (has_b) joint.anchor_b = hg_pose_apply(carry, p->anchor_b);
        if (!has_a || (b == 0 && !has_b)) joint.flags |= WGSL_JOINT_AT_A;
        if (!has_b && b != 0) joint.flags |= WGSL_JOINT_AT_B;
        if (hg_object_stated(object, "length")) joint.length = p->length;
        if (hg_object_stated(object, "limits")) joint.length = 0;
    } else if (!has_a) {
        joint.flags |= WGSL_JOINT_AT_A | (b != 0 ? WGSL_JOINT_AT_B | WGSL_JOINT_MIDWAY : WGSL_JOINT_ON_A);
    }
    if (hg_object_stated(object, "collide") ? p->collide : spans) joint.flags |= WGSL_JOINT_COLLIDES;
    tune(&joint, object);
    return joint;
}

static hg_status find_end(const hg_bodies *self, const hg_object *object, const hg_tenant *held, bool second,
                          uint32_t *body) {
    const hg_joint_params *p = object->params;
    const char *key = second ? "copy_b" : "copy_a";
    int32_t copy = second ? p->copy_b : p->copy_a;
    bool far_end = second && p->kind >= WGSL_JOINT_DISTANCE;
    *body = 0;
    if (!held) return HG_OK;
    HG_TRY(check_copy(object, held->object, key, copy, held->bodies.count));
    *body = held->bodies.first + (copy < 0 ? held->bodies.count - (uint32_t)-copy : (uint32_t)copy);
    bool by_place = !hg_object_stated(object, key) && !(p->b && hg_same_name(p->a, p->b));
    if (by_place && !p->each && hg_object_stated(object, far_end ? "anchor_b" : "anchor"))
        *body = hg_nearest_body(self, held, far_end ? p->anchor_b : p->anchor);
    return HG_OK;
}

static hg_pose start_pose(const hg_bodies *self, uint32_t body) {
    return (hg_pose){hg_body_at(self, body)->home, hg_body_at(self, body)->rotation};
}

static hg_status join_copies(hg_bodies *self, const hg_object *object, const hg_tenant *held[2], joint_list *made) {
    uint32_t a, b, count = 1;
    HG_TRY(find_end(self, object, held[0], false, &a));
    HG_TRY(find_end(self, object, held[1], true, &b));
    if (a == b) return hg_object_fail(object, "it joins a body to itself: change \"copy_a\" or \"copy_b\"");
    uint32_t stride = held[1] && held[1]->bodies.count > 1;
    if (((const hg_joint_params *)object->params)->each) {
        count = held[0]->bodies.first + held[0]->bodies.count - a;
        if (stride) count = HG_MIN(count, held[1]->bodies.first + held[1]->bodies.count - b);
    }
    hg_pose first = start_pose(self, a);
    hg_pose back = {hg_unrotate(first.rotation, hg_scale(first.position, -1)), hg_quat_inverse(first.rotation)};
    for (uint32_t i = 0; i < count; i++) {
        hg_pose carry = i ? hg_pose_mul(start_pose(self, a + i), back) : HG_POSE_IDENTITY;
        if (!hg_array_push(*made, make_joint(object, a + i, b + stride * i, carry))) return hg_fail_memory();
    }
    return HG_OK;
}

typedef struct placed {
    float along;
    uint32_t body;
} placed;

static int compare_placed(const void *left, const void *right) {
    const placed *a = left, *b = right;
    return a->along != b->along ? (a->along < b->along ? -1 : 1) : (a->body < b->body ? -1 : 1);
}

/* Sweeps along a skew direction, so that few bodies of a lattice share a place on it. */
static hg_status join_neighbours(hg_bodies *self, const hg_object *object, hg_run bodies, joint_list *made) {
    float reach = ((const hg_joint_params *)object->params)->neighbours * 1.0001f;
    placed *order = hg_alloc(bodies.count, sizeof *order);
    if (!order) return hg_fail_memory();
    for (uint32_t i = 0, body = bodies.first; i < bodies.count; i++, body++)
        order[i] = (placed){hg_dot(hg_body_at(self, body)->home, hg_v3(0.8f, 0.36f, 0.48f)), body};
    qsort(order, bodies.count, sizeof *order, compare_placed);
    hg_status status = HG_OK;
    for (uint32_t i = 0; i < bodies.count && status == HG_OK; i++) {
        for (uint32_t k = i + 1; k < bodies.count && order[k].along - order[i].along <= reach; k++) {
            uint32_t a = order[k].body, b = order[i].body;
            if (hg_distance(hg_body_at(self, a)->home, hg_body_at(self, b)->home) > reach) continue;
            if (!hg_array_push(*made, make_joint(object, a, b, HG_POSE_IDENTITY))) status = hg_fail_memory();
        }
        if (made->count > 32 * (size_t)bodies.count)
            status = hg_object_fail(object, "\"neighbours\" joins each body to more than 64 others: shorten it");
    }
    hg_free(order);
    return status;
}

hg_status hg_tie_joint(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_joint_params *p = object->params;
    HG_TRY(hg_check_joint(self->context, object));
    const hg_tenant *held[2] = {hg_tenant_named(self, p->a), hg_tenant_named(self, p->b)};
    if (!held[0]) return hg_object_fail(object, "\"%s\" is not in the simulation yet: create it first", p->a);
    for (int end = 0; end < 2; end++) tenant->ends[end] = held[end] ? held[end]->id : (hg_object_id){0};
    joint_list made = {0};
    hg_status status = p->neighbours > 0 ? join_neighbours(self, object, held[0]->bodies, &made)
                                         : join_copies(self, object, held, &made);
    if (status == HG_OK)
        status = hg_check_joint_count(self->context, (double)(self->joints.count - tenant->joints.count + made.count));
    if (status == HG_OK) status = hg_pool_claim(&self->joints, &tenant->joints, made.count);
    for (size_t i = 0; status == HG_OK && i < made.count; i++)
        *hg_joint_at(self, tenant->joints.first + (uint32_t)i) = made.items[i];
    hg_free(made.items);
    return status;
}

void hg_retune_joint(hg_bodies *self, hg_tenant *tenant) {
    size_t tail = offsetof(wgsl_joint, kind);
    for (uint32_t j = tenant->joints.first; j < tenant->joints.first + tenant->joints.count; j++) {
        wgsl_joint *joint = hg_joint_at(self, j);
        tune(joint, tenant->object);
        hg_buffer_write(self->joints.buffer, j * sizeof *joint + tail, (char *)joint + tail, sizeof *joint - tail);
    }
}
