/* hearthglass/bodies.h, over the bodies solver. */
#include "bodies/bodies.h"
#include "hearthglass/bodies.h"
#include "world/world.h"

#include <string.h>

static_assert(sizeof(hg_body_state) == sizeof(wgsl_body_state), "states are copied as they are");
static_assert(offsetof(hg_body_state, spin) == offsetof(wgsl_body_state, spin), "states are copied as they are");

typedef struct found_bodies {
    hg_bodies *solver;
    const hg_object *object;
    uint32_t count;
} found_bodies;

static hg_status find(const char *function, hg_world *world, hg_object_id id, found_bodies *found) {
    if (!world) return hg_fail_null(function);
    found->object = hg_world_object(world, id);
    if (!found->object)
        return hg_fail(HG_ERROR_STALE, "%s: the id is null, or its object was destroyed: use one that is in the world",
                       function);
    if (!hg_bodies_owns(found->object))
        return hg_fail(HG_ERROR_INVALID, "%s: \"%s\" is a %s: name a body, rope, ragdoll, cloth or soft body", function,
                       hg_object_name(found->object), found->object->type->name);
    HG_TRY(hg_world_prepare(world));
    found->solver = hg_world_solver(world, HG_OWNER_BODIES);
    found->count = hg_bodies_count(found->object);
    return HG_OK;
}

static hg_status check_run(const char *function, const found_bodies *found, uint32_t first, uint32_t count) {
    if (count > 0 && first < found->count && count <= found->count - first) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "%s: asked for %u from index %u, but \"%s\" has %u: count from 0", function, count,
                   first, hg_object_name(found->object), found->count);
}

static hg_status command(const char *function, hg_world *world, hg_object_id id, uint32_t index, wgsl_command order) {
    found_bodies found;
    HG_TRY(find(function, world, id, &found));
    if (index != HG_EVERY_BODY) HG_TRY(check_run(function, &found, index, 1));
    if (!hg_finite3(order.value) || !hg_finite3(hg_xyz(order.extra)) || !isfinite(order.extra.w))
        return hg_fail(HG_ERROR_INVALID, "%s: a vector for \"%s\" is not finite: check how it was worked out", function,
                       hg_object_name(found.object));
    hg_world_touch(world);
    return hg_bodies_command(found.solver, found.object, index, order);
}

static hg_vec4 point_or_centre(const hg_vec3 *point) { return point ? hg_v4(*point, 1) : (hg_vec4){0}; }

hg_status hg_body_get_count(hg_world *world, hg_object_id id, uint32_t *count) {
    if (!count) return hg_fail_null(__func__);
    found_bodies found;
    HG_TRY(find(__func__, world, id, &found));
    *count = found.count;
    return HG_OK;
}

hg_status hg_body_apply_force(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 force, const hg_vec3 *point) {
    return command(__func__, world, id, index, (wgsl_command){force, WGSL_COMMAND_FORCE, point_or_centre(point)});
}

hg_status hg_body_apply_torque(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 torque) {
    return command(__func__, world, id, index, (wgsl_command){torque, WGSL_COMMAND_TORQUE});
}

hg_status hg_body_apply_impulse(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 impulse,
                                const hg_vec3 *point) {
    return command(__func__, world, id, index, (wgsl_command){impulse, WGSL_COMMAND_IMPULSE, point_or_centre(point)});
}

hg_status hg_body_apply_angular_impulse(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 impulse) {
    return command(__func__, world, id, index, (wgsl_command){impulse, WGSL_COMMAND_ANGULAR_IMPULSE});
}

hg_status hg_body_set_velocity(hg_world *world, hg_object_id id, uint32_t index, hg_vec3 velocity, hg_vec3 spin) {
    return command(__func__, world, id, index, (wgsl_command){velocity, WGSL_COMMAND_VELOCITY, hg_v4(spin, 0)});
}

hg_status hg_body_set_pose(hg_world *world, hg_object_id id, uint32_t index, hg_pose pose) {
    float size = hg_length(hg_xyz(pose.rotation)) + fabsf(pose.rotation.w);
    if (!(size > 1e-6f && size < 1e6f))
        return hg_fail(HG_ERROR_INVALID, "%s: the rotation is not a quaternion: {0, 0, 0, 1} means no turn", __func__);
    return command(__func__, world, id, index,
                   (wgsl_command){pose.position, WGSL_COMMAND_POSE, hg_quat_normalize(pose.rotation)});
}

hg_status hg_body_states_request(hg_world *world, hg_object_id id, uint32_t first, uint32_t count, hg_ticket *ticket) {
    if (!ticket) return hg_fail_null(__func__);
    found_bodies found;
    HG_TRY(find(__func__, world, id, &found));
    HG_TRY(check_run(__func__, &found, first, count));
    *ticket = hg_bodies_read_states(found.solver, found.object, first, count);
    return hg_gpu_flush(hg_world_get_device(world));
}

hg_status hg_body_states_collect(hg_world *world, hg_ticket ticket, hg_body_state *states, uint32_t count) {
    if (!world || !states || !hg_world_get_device(world)) return hg_fail_null(__func__);
    hg_device *device = hg_world_get_device(world);
    const void *data;
    hg_status status = hg_read_get(device, ticket, &data);
    if (status == HG_PENDING) return status;
    if (status == HG_OK && hg_read_bytes(device, ticket) != (uint64_t)count * sizeof *states)
        status =
            hg_fail(HG_ERROR_INVALID, "%s: the ticket is not for %u bodies: give the request's count", __func__, count);
    if (status == HG_OK) memcpy(states, data, count * sizeof *states);
    hg_read_release(device, ticket);
    return status;
}

hg_status hg_body_states_read(hg_world *world, hg_object_id id, uint32_t first, uint32_t count, hg_body_state *states) {
    if (!states) return hg_fail_null(__func__);
    hg_ticket ticket;
    const void *data;
    HG_TRY(hg_body_states_request(world, id, first, count, &ticket));
    hg_read_wait(hg_world_get_device(world), ticket, &data);
    return hg_body_states_collect(world, ticket, states, count);
}

hg_status hg_body_get_pose_buffer(hg_world *world, hg_object_id id, hg_pose_buffer *poses) {
    if (!poses) return hg_fail_null(__func__);
    found_bodies found;
    HG_TRY(find(__func__, world, id, &found));
    hg_span span = hg_bodies_instances(found.solver, found.object);
    HG_TRY(hg_gpu_flush(hg_world_get_device(world)));
    hg_pose_buffer ours = {.stride = sizeof(wgsl_view_instance),
                           .buffer = hg_buffer_native(span.buffer),
                           .offset = (uint64_t)span.first * sizeof(wgsl_view_instance),
                           .count = span.count};
    return hg_sized_write(poses, &ours, sizeof ours, "hg_pose_buffer");
}
