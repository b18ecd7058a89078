/* Checkpoints: a header, then the named pieces of exchange/archive.c. All numbers are little-endian. */
#include "world/world.h"

#include <string.h>

#define CHECKPOINT_VERSION 1

typedef struct header {
    char magic[8];
    uint64_t checksum; /* Of everything after it. */
    uint64_t version, scene, bytes, tick;
} header;

static const char magic[8] = "HGSTATE";

static uint64_t checksum(const uint8_t *data, size_t size) {
    uint64_t hash = HG_HASH_SEED, word;
    size_t at = offsetof(header, version);
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, data + at, sizeof word);
        hash = hg_hash_word(hash, word);
    }
    return hg_hash(hash, data + at, size - at);
}

static uint64_t hash_param(const hg_object *object, uint32_t index) {
    const hg_param *param = hg_type_param(object->type, index);
    const hg_track *track = hg_object_track(object, index);
    const void *base = hg_object_base(object, index), *field = (const char *)base + param->offset;
    uint64_t hash = hg_hash_text(param->name);
    if (track && track->keys) return hg_hash(hash, track->keys, track->key_count * sizeof *track->keys);
    if (param->kind == HG_PARAM_SHAPE) return hg_hash_word(hash, hg_shape_hash(*(hg_shape *const *)field));
    if (param->kind == HG_PARAM_TEXT)
        return hg_hash_word(hash, hg_hash_text(*(char *const *)field ? *(char *const *)field : ""));
    if (param->kind == HG_PARAM_CHOICE)
        return hg_hash_word(hash, hg_hash_text(param->choices[*(const int32_t *)field]));
    return hg_hash(hash, field, param->field_size);
}

/* Only stated parameters count, in any order, so that a release may add others. How things look does not count. */
uint64_t hg_world_scene_hash(const hg_world *world) {
    uint64_t sum = world->quality;
    for (size_t slot = 1; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        bool section = slot < HG_FIRST_OBJECT_SLOT;
        if (!entry || hg_is_scenery(entry) || (section && !entry->owner && entry->object.type != &hg_world_type))
            continue;
        const hg_object *object = &entry->object;
        uint64_t identity = hg_hash_word(hg_hash_text(object->type->name), section ? 0 : slot);
        if (!section) sum += identity;
        for (uint32_t i = 0; i < hg_type_param_count(object->type); i++)
            if ((object->stated[i / 64] >> (i % 64) & 1) &&
                strncmp(hg_type_param(object->type, i)->name, "look.", 5) != 0)
                sum += hg_hash_word(identity, hash_param(object, i));
    }
    return sum;
}

static void archive_motions(hg_world *world, hg_archive *archive) {
    size_t count = world->slots.count;
    while (hg_is_scenery(hg_entry_at(world, count - 1)) || !world->generations.items[count - 1]) count--;
    struct {
        hg_pose from, drift;
    } *poses = hg_alloc(count, sizeof *poses);
    if (!poses) {
        archive->status = hg_fail_memory();
        return;
    }
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (entry) poses[slot].from = entry->object.motion.from;
        if (entry) poses[slot].drift = entry->drift;
    }
    hg_archive_bytes(archive, "poses", poses, count * sizeof *poses);
    for (size_t slot = HG_FIRST_OBJECT_SLOT; archive->restoring && slot < count; slot++) {
        hg_entry *entry = hg_entry_at(world, slot);
        if (!entry) continue;
        entry->object.motion.from = poses[slot].from;
        entry->drift = poses[slot].drift;
        hg_entry_move(world, entry, false);
    }
    hg_free(poses);
}

static hg_status archive_world(hg_world *world, hg_archive *archive) {
    archive->owner = "world";
    archive->most_bytes = hg_gpu_info(world->device)->max_buffer_bytes;
    archive_motions(world, archive);
    /* Whatever the restored keyframes and poses set off is done first, and then overwritten. */
    HG_TRY(hg_world_prepare(world));
    hg_archive_value(archive, "restless", world->restless);
    hg_archive_value(archive, "dropped proxies", world->dropped_proxies);
    hg_archive_value(archive, "feedback count", world->feedback_count);
    for (int i = 0; i < HG_FEEDBACK_LAG; i++) {
        HG_TRY(hg_feedback_arrive(world, &world->feedback[i], true));
        hg_archive_value(archive, "feedback", world->feedback[i].data);
    }
    archive->owner = "exchange";
    hg_exchange_archive(world->exchange, archive);
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        hg_running *running = &world->running[owner];
        if (!running->instance.self) continue;
        archive->owner = hg_solvers[owner]->settings->name;
        uint8_t status[HG_MAX_STATUS_BYTES];
        size_t status_bytes = (size_t)hg_buffer_size(running->instance.status);
        HG_TRY(hg_buffer_read_now(running->instance.status, 0, status, status_bytes));
        hg_archive_bytes(archive, "world status", status, status_bytes);
        if (archive->restoring) hg_buffer_write(running->instance.status, 0, status, status_bytes);
        hg_archive_bytes(archive, "world reported", running->reported, 2 * sizeof *running->reported);
        hg_solvers[owner]->archive(running->instance.self, archive);
    }
    HG_TRY(archive->status);
    return hg_gpu_flush(world->device);
}

hg_status hg_world_save_state(hg_world *world, void **data, size_t *size) {
    if (!data || !size) return hg_fail_null("hg_world_save_state");
    *data = NULL;
    HG_TRY(hg_world_prepare(world));
    header head = {.version = CHECKPOINT_VERSION, .scene = hg_world_scene_hash(world), .tick = world->tick};
    memcpy(head.magic, magic, sizeof magic);
    hg_archive archive = {0};
    hg_text_append(&archive.written, (const char *)&head, sizeof head);
    hg_status status = archive_world(world, &archive);
    if (status != HG_OK) {
        hg_free(archive.written.data);
        return status;
    }
    head.bytes = *size = archive.written.length;
    *data = memcpy(archive.written.data, &head, sizeof head);
    head.checksum = checksum(*data, *size);
    memcpy(*data, &head, sizeof head);
    return HG_OK;
}

hg_status hg_world_load_state(hg_world *world, const void *data, size_t size) {
    if (!world || !data) return hg_fail_null("hg_world_load_state");
    header head;
    if (size < sizeof head || memcmp(data, magic, sizeof magic) != 0)
        return hg_fail(HG_ERROR_IO, "this is not a Hearthglass checkpoint");
    memcpy(&head, data, sizeof head);
    if (head.bytes != size || head.checksum != checksum(data, size))
        return hg_fail(HG_ERROR_IO, "the checkpoint is cut short or damaged: use an earlier one");
    if (head.version > CHECKPOINT_VERSION)
        return hg_fail(HG_ERROR_INVALID,
                       "the checkpoint has format %llu, and this release reads up to %d: upgrade Hearthglass",
                       (unsigned long long)head.version, CHECKPOINT_VERSION);
    if (head.scene != hg_world_scene_hash(world))
        return hg_fail(HG_ERROR_INVALID, "the checkpoint comes from a different scene, or from other settings or "
                                         "another quality: run it as before, or start afresh");
    HG_TRY(hg_world_reset(world));
    HG_TRY(hg_world_prepare(world));
    hg_world_seek(world, head.tick);
    hg_archive archive = {.restoring = true, .data = (const uint8_t *)data + sizeof head, .size = size - sizeof head};
    hg_status status = archive_world(world, &archive);
    world->revision++;
    if (status != HG_OK) hg_world_reset(world);
    return status;
}
