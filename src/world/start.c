/* Starting a scene's solvers, admitting new objects, and stopping. */
#include "world/puppet.h"

#include <string.h>

void hg_world_touch(hg_world *world) {
    world->revision++;
    /* A solver knows that it has been disturbed only when its status comes back. */
    world->restless = HG_FEEDBACK_LAG + 1;
}

void *hg_world_solver(hg_world *world, hg_owner owner) { return world ? world->running[owner].instance.self : NULL; }

static void stop_solver(hg_world *world, hg_owner owner) {
    hg_running *running = &world->running[owner];
    if (running->instance.self) hg_solvers[owner]->destroy(running->instance.self);
    hg_free(running->reported);
    *running = (hg_running){.context = running->context};
}

static hg_status start_solver(hg_world *world, hg_owner owner) {
    hg_running *running = &world->running[owner];
    running->context = hg_world_make_context(world, owner);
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
    HG_TRY(hg_world_check_solvers(world, 0));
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
