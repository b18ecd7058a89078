/* Checking a scene, starting its solvers, admitting new objects, and stopping. */
#include "exchange/tally.gen.h"
#include "geometry/holes.h"
#include "world/puppet.h"

#include <stdlib.h>
#include <string.h>

/* What `check` assumes when there is no device to ask. */
static const hg_adapter_info large_card = {.size = sizeof large_card,
                                           .name = "a large card",
                                           .max_binding_bytes = (1ull << 31) - 256,
                                           .max_buffer_bytes = (1ull << 32) - 256,
                                           .max_texture_2d = 16384,
                                           .max_texture_3d = 2048,
                                           .max_workgroup_bytes = 49152,
                                           .max_workgroup_threads = 1024};

void hg_world_touch(hg_world *world) {
    world->revision++;
    /* A solver knows that it has been disturbed only when its status comes back. */
    world->restless = HG_FEEDBACK_LAG + 1;
}

void *hg_world_solver(hg_world *world, hg_owner owner) { return world ? world->running[owner].instance.self : NULL; }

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

static hg_context make_context(hg_world *world, hg_owner owner) {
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
    if (!(object->type->flags & HG_TYPE_FILLED) || hg_object_stated(object, "flow") ||
        hg_object_stated(object, "drain"))
        return HG_OK;
    hg_shape *sealed;
    HG_TRY(hg_object_blame(object, hg_shape_seal(object->common.shape, &sealed)));
    if (!sealed) return HG_OK;
    hg_log_add(&world->warnings, "%s \"%s\" has %u open edges, so its holes are closed flat to give it an inside",
               object->type->name, hg_object_name(object), hg_shape_open_edges(object->common.shape));
    hg_shape_release(object->common.shape);
    object->common.shape = sealed;
    return HG_OK;
}

/* Checks the solvers that have objects waiting, and those whose bits are set in `owners`. */
static hg_status check_solvers(hg_world *world, uint32_t owners) {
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
        contexts[owner] = make_context(world, owner);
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
    return check_solvers(world, restarting);
}

static void stop_solver(hg_world *world, hg_owner owner) {
    hg_running *running = &world->running[owner];
    if (running->instance.self) hg_solvers[owner]->destroy(running->instance.self);
    hg_free(running->reported);
    *running = (hg_running){.context = running->context};
}

static hg_status start_solver(hg_world *world, hg_owner owner) {
    hg_running *running = &world->running[owner];
    running->context = make_context(world, owner);
    running->context.device = world->device;
    running->context.exchange = world->exchange;
    running->reported = hg_alloc(2, sizeof *running->reported);
    hg_status status =
        running->reported ? hg_solvers[owner]->create(&running->context, &running->instance) : hg_fail_memory();
    if (status == HG_OK) status = hg_gpu_status(world->device);
    if (status == HG_OK && hg_buffer_size(running->instance.status) > HG_MAX_STATUS_BYTES)
        status = hg_fail(HG_ERROR_CAPACITY, "a solver's status may have at most %d bytes", HG_MAX_STATUS_BYTES);
    if (status != HG_OK) stop_solver(world, owner);
    /* The others now have company, and may need to publish proxies. */
    for (hg_owner other = HG_OWNER_WORLD + 1; other < HG_OWNER_COUNT; other++)
        if (world->running[other].instance.self) world->running[other].touched = true;
    return status;
}

static hg_status admit(hg_world *world) {
    HG_TRY(check_solvers(world, 0));
    bool starting = !world->exchange;
    if (starting) {
        world->rate = world->settings->rate;
        world->colliders_stale = true;
        world->feedback = hg_alloc(HG_FEEDBACK_LAG, sizeof *world->feedback);
        if (!world->feedback) return hg_fail_memory();
        HG_TRY(hg_exchange_create(world->device, world->quality, hg_world_dt(world), &world->exchange));
    }
    HG_TRY(hg_world_update_colliders(world));
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (world->owned[owner] && !world->running[owner].instance.self) HG_TRY(start_solver(world, owner));

    hg_status status = HG_OK;
    size_t done = 0;
    for (; done < world->waiting.count; done++) {
        hg_entry *entry = world->waiting.items[done];
        hg_running *running = &world->running[entry->owner];
        if (entry->owner && (status = hg_solvers[entry->owner]->add(running->instance.self, &entry->object)) != HG_OK)
            break;
        entry->admitted = running->touched = true;
    }
    world->waiting.count -= done;
    if (done)
        memmove((void *)world->waiting.items, (void *)(world->waiting.items + done),
                world->waiting.count * sizeof *world->waiting.items);
    HG_TRY(status);

    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        hg_running *running = &world->running[owner];
        if (running->touched && hg_solvers[owner]->commit) HG_TRY(hg_solvers[owner]->commit(running->instance.self));
        running->touched = false;
    }
    if (starting) world->views.setting = hg_world_setting(world);
    return hg_gpu_status(world->device);
}

hg_status hg_world_prepare(hg_world *world) {
    if (!world) return hg_fail_null("hg_world_prepare");
    HG_TRY(hg_gpu_status(world->device));
    if (world->exchange) return admit(world);
    /* A scene that fails to start leaves the device as it found it, for the other worlds on it. */
    HG_TRY(hg_gpu_flush(world->device));
    hg_status status = admit(world);
    if (status == HG_OK) status = hg_gpu_flush(world->device);
    if (status == HG_OK) return HG_OK;
    char message[HG_MESSAGE_SIZE];
    memcpy(message, hg_last_error(), sizeof message);
    hg_gpu_recover(world->device);
    hg_world_stop(world);
    return hg_fail(status, "%s", message);
}

void hg_world_stop(hg_world *world) {
    for (size_t i = 0; i < world->requests.count; i++) hg_request_close(world, world->requests.items[i]);
    for (int i = 0; world->feedback && i < HG_FEEDBACK_LAG; i++)
        for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++)
            hg_read_release(world->device, world->feedback[i].tickets[owner]);
    for (hg_owner owner = HG_OWNER_COUNT - 1; owner > HG_OWNER_WORLD; owner--) stop_solver(world, owner);
    hg_exchange_destroy(world->exchange);
    hg_free(world->feedback);
    world->exchange = NULL;
    world->feedback = NULL;
    world->collider_instances = NULL;
    world->tick = world->feedback_count = world->dropped_proxies = 0;
    world->needs_reset = false;
    world->waiting.count = world->events.count = 0;
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        hg_entry *entry = hg_entry_at(world, slot);
        if (!entry) continue;
        entry->admitted = entry->expanded = false;
        entry->drift = HG_POSE_IDENTITY;
        if (entry->puppet) entry->puppet->vertex_buffer = entry->puppet->index_buffer = NULL;
        entry->object.solver_data = NULL;
        entry->object.solver_first = entry->object.solver_count = 0;
        world->waiting.items[world->waiting.count++] = entry;
    }
    hg_world_touch(world);
}

void hg_world_seek(hg_world *world, uint64_t tick) {
    world->tick = tick;
    for (size_t slot = 1; slot < world->slots.count; slot++) {
        hg_entry *entry = hg_entry_at(world, slot);
        if (entry) hg_entry_move(world, entry, true);
        if (entry) hg_entry_follow_tracks(world, entry);
    }
}

hg_status hg_world_reset(hg_world *world) {
    if (!world) return hg_fail_null("hg_world_reset");
    hg_world_stop(world);
    hg_log_clear(&world->warnings);
    hg_world_seek(world, 0);
    return HG_OK;
}

bool hg_world_needs_reset(const hg_world *world) { return world && world->needs_reset; }

const char *hg_world_get_warning(const hg_world *world, uint32_t index) {
    return world ? hg_log_get(&world->warnings, index) : NULL;
}
