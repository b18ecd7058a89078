/* How keyframes and edits move objects, and the proxies of colliders. */
#include "world/world.h"

static void load_ahead(const hg_object *object, const char *name, double time, hg_common *common) {
    uint32_t index = (uint32_t)hg_type_find_param(object->type, name);
    const hg_track *track = hg_object_track(object, index);
    if (!track || !track->keys) return;
    double values[HG_PARAM_MAX_VALUES];
    hg_track_evaluate(track, hg_type_param(object->type, index), time, values);
    hg_param_store(hg_type_param(object->type, index), common, values);
}

static hg_pose drift_ahead(const hg_entry *entry, float ahead) {
    const hg_common *common = &entry->object.common;
    if (!hg_is_collider(entry) || ahead == 0) return entry->drift;
    hg_pose drift = {hg_madd(entry->drift.position, common->velocity, ahead), entry->drift.rotation};
    if (hg_length(common->spin) > 0)
        drift.rotation =
            hg_quat_normalize(hg_quat_mul(hg_quat_exp(hg_scale(common->spin, HG_RADIANS * ahead)), drift.rotation));
    return drift;
}

hg_pose hg_entry_pose(const hg_world *world, const hg_entry *entry, double ahead) {
    const hg_object *object = &entry->object;
    hg_common common = object->common;
    static const char *const pose_names[] = {"position", "rotation", "angles"};
    for (size_t i = 0; i < HG_COUNT(pose_names) && object->tracks.count && common.shape; i++)
        load_ahead(object, pose_names[i], hg_world_get_time(world) + ahead, &common);
    hg_pose drift = drift_ahead(entry, (float)ahead);
    hg_quat rotation = hg_quat_mul(drift.rotation, hg_quat_mul(hg_quat_from_angles(common.angles), common.rotation));
    return (hg_pose){hg_add(common.position, drift.position), rotation};
}

static bool is_moving(const hg_motion *motion) {
    return hg_length(motion->velocity) > 0 || hg_length(motion->spin) > 0;
}

static bool has_keys_ahead(const hg_world *world, const hg_object *object) {
    for (const hg_track *track = object->tracks.items; track && track < object->tracks.items + object->tracks.count;
         track++)
        if (track->keys && track->keys[track->key_count - 1].time >= hg_world_get_time(world)) return true;
    return false;
}

static bool same_rotation(hg_quat a, hg_quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

void hg_entry_move(hg_world *world, hg_entry *entry, bool jump) {
    hg_motion *motion = &entry->object.motion;
    float dt = hg_world_dt(world);
    bool was_moving = is_moving(motion);
    if (jump) motion->from = hg_entry_pose(world, entry, 0);
    motion->to = hg_entry_pose(world, entry, dt);
    motion->velocity = hg_scale(hg_sub(motion->to.position, motion->from.position), 1 / dt);
    hg_quat turn = hg_quat_mul(motion->to.rotation, hg_quat_inverse(motion->from.rotation));
    motion->spin =
        same_rotation(motion->to.rotation, motion->from.rotation) ? hg_splat(0) : hg_scale(hg_quat_log(turn), 1 / dt);
    if (hg_is_collider(entry) && (jump || was_moving || is_moving(motion))) world->colliders_stale = true;
    if (entry->moving || !(is_moving(motion) || has_keys_ahead(world, &entry->object))) return;
    entry->moving = true;
    world->moving.items[world->moving.count++] = entry;
}

void hg_world_animate(hg_world *world) {
    size_t kept = 0, count = world->moving.count;
    for (size_t i = 0; i < count; i++) {
        hg_entry *entry = world->moving.items[i];
        entry->drift = drift_ahead(entry, hg_world_dt(world));
        entry->object.motion.from = entry->object.motion.to;
        hg_entry_move(world, entry, false);
        hg_entry_follow_tracks(world, entry);
        entry->moving = is_moving(&entry->object.motion) || has_keys_ahead(world, &entry->object);
        if (entry->moving) world->moving.items[kept++] = entry;
        hg_world_touch(world);
    }
    world->moving.count = kept;
}

static hg_status add_collider(hg_exchange *exchange, const hg_object *object) {
    const hg_motion *motion = &object->motion;
    wgsl_proxy proxy = {.friction = object->common.friction,
                        .restitution = object->common.restitution,
                        .spin = motion->spin,
                        .owner = HG_OWNER_WORLD,
                        .object = object->id.index};
    HG_TRY(hg_exchange_shape(exchange, object->common.shape, object->common.scale, &proxy.shape));
    for (proxy.copy = 0; proxy.copy < object->copy_count; proxy.copy++) {
        hg_pose pose = hg_object_pose(object, proxy.copy);
        proxy.position = pose.position;
        proxy.rotation = pose.rotation;
        proxy.velocity = hg_add(motion->velocity, hg_cross(motion->spin, hg_sub(pose.position, motion->from.position)));
        proxy.body = (uint32_t)exchange->colliders.count;
        if (!hg_array_push(exchange->colliders, proxy)) return hg_fail_memory();
    }
    return HG_OK;
}

hg_status hg_world_update_colliders(hg_world *world) {
    if (!world->colliders_stale) return HG_OK;
    world->exchange->colliders.count = 0;
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        hg_entry *entry = hg_entry_at(world, slot);
        if (!hg_is_collider(entry)) continue;
        HG_TRY(hg_entry_expand(world, entry));
        if (hg_collider_of(entry)->solid) HG_TRY(add_collider(world->exchange, &entry->object));
    }
    hg_exchange_commit_colliders(world->exchange);
    world->colliders_stale = false;
    return HG_OK;
}
