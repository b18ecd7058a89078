/* Checking a scene before anything is allocated for it, and the contexts in which solvers see it. */
#include "exchange/tally.gen.h"
#include "geometry/holes.h"
#include "world/world.h"

#include <stdlib.h>

/* What `check` assumes when there is no device to ask. */
static const hg_adapter_info large_card = {.size = sizeof large_card,
                                           .name = "a large card",
                                           .max_binding_bytes = (1ull << 31) - 256,
                                           .max_buffer_bytes = (1ull << 32) - 256,
                                           .max_texture_2d = 16384,
                                           .max_texture_3d = 2048,
                                           .max_workgroup_bytes = 49152,
                                           .max_workgroup_threads = 1024};

void hg_world_update_contexts(hg_world *world) {
    uint32_t present = 0;
    for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++)
        if (world->owned[owner] || world->running[owner].instance.self) present |= 1u << owner;
    for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++) {
        hg_context *context = &world->running[owner].context;
        context->present = present;
        context->objects = world->slots.items;
        context->object_slots = (uint32_t)world->slots.count;
    }
}

hg_context hg_world_make_context(hg_world *world, hg_owner owner) {
    hg_context context = world->running[owner].context;
    context.device = NULL;
    context.exchange = NULL;
    context.limits = world->device ? *hg_gpu_info(world->device) : large_card;
    context.world = world->settings;
    context.settings = hg_world_section(world, hg_solvers[owner]->settings);
    context.quality = world->quality;
    context.warnings = &world->warnings;
    context.names = &world->names;
    return context;
}

static int by_serial(const void *a, const void *b) {
    uint64_t first = (*(hg_entry *const *)a)->serial, second = (*(hg_entry *const *)b)->serial;
    return (first > second) - (first < second);
}

/* Counts copies before any is made, so that a scene of too many is refused at once. */
static hg_status count_copies(const hg_world *world) {
    uint64_t total = 0, probes = 0;
    for (size_t i = 0; i < world->waiting.count; i++) {
        const hg_object *object = &world->waiting.items[i]->object;
        uint32_t count = 1;
        if (object->type == &hg_probe_type && ++probes > WGSL_PROBE_CAPACITY)
            return hg_object_fail(object, "a scene may have at most %u probes", WGSL_PROBE_CAPACITY);
        if (!object->common.shape) continue;
        hg_vec3 size = hg_mul(hg_bounds_size(hg_shape_get_bounds(object->common.shape)), object->common.scale);
        hg_status status = hg_pattern_expand(&object->common.repeat, size, 0, NULL, &count);
        if (status == HG_OK && (total += count) > HG_MAX_COPIES)
            status = hg_fail(
                HG_ERROR_CAPACITY,
                "with its copies the scene has more than %d objects, which is the limit: lower \"repeat.count\"",
                HG_MAX_COPIES);
        HG_TRY(hg_object_blame(object, status));
    }
    return HG_OK;
}

/* A model with a few holes still has an inside, which is what its maker means to fill. */
static hg_status seal_shape(hg_world *world, hg_object *object) {
    if (!(object->type->flags & HG_TYPE_FILLED) || hg_is_emitter_or_drain(object)) return HG_OK;
    hg_shape *sealed;
    HG_TRY(hg_object_blame(object, hg_shape_seal(object->common.shape, &sealed)));
    if (!sealed) return HG_OK;
    hg_log_add(&world->warnings, "%s \"%s\" has %u open edges, so its holes are closed flat to give it an inside",
               object->type->name, hg_object_name(object), hg_shape_open_edges(object->common.shape));
    hg_shape_release(object->common.shape);
    object->common.shape = sealed;
    return HG_OK;
}

hg_status hg_world_check_solvers(hg_world *world, uint32_t owners) {
    if (!world->waiting.count && !owners) return HG_OK;
    HG_TRY(count_copies(world));
    qsort((void *)world->waiting.items, world->waiting.count, sizeof *world->waiting.items, by_serial);
    for (size_t i = 0; i < world->waiting.count; i++) {
        hg_entry *entry = world->waiting.items[i];
        HG_TRY(seal_shape(world, &entry->object));
        hg_entry_move(world, entry, true);
        HG_TRY(hg_entry_expand(world, entry));
        owners |= 1u << entry->owner;
    }
    hg_world_update_contexts(world);
    hg_context contexts[HG_OWNER_COUNT];
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        contexts[owner] = hg_world_make_context(world, owner);
        if (owners >> owner & 1) HG_TRY(hg_solvers[owner]->check(&contexts[owner]));
    }
    if (owners >> 1) hg_world_check_pairings(world, contexts);
    return HG_OK;
}

hg_status hg_world_check(hg_world *world) {
    if (!world) return hg_fail_null("hg_world_check");
    uint32_t restarting = 0;
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (world->needs_reset && world->owned[owner]) restarting |= 1u << owner;
    return hg_world_check_solvers(world, restarting);
}
