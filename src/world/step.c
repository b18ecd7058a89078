/* One tick, and what it sends back. */
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

#define EACH_SOLVER(world, owner)                                                                                      \
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)                                         \
        if ((world)->running[owner].instance.self)

uint64_t hg_world_get_tick(const hg_world *world) { return world ? world->tick : 0; }

double hg_world_get_time(const hg_world *world) { return world && world->tick ? (double)world->tick / world->rate : 0; }

bool hg_world_is_asleep(const hg_world *world) {
    if (!world || !world->exchange || world->restless || world->moving.count || world->waiting.count) return false;
    for (int grip = 0; grip < HG_MAX_GRIPS; grip++)
        if (world->exchange->grips[grip].object) return false;
    EACH_SOLVER(world, owner) {
        if (!hg_solvers[owner]->asleep || !hg_solvers[owner]->asleep(world->running[owner].instance.self)) return false;
    }
    return true;
}

static int compare_events(const void *a, const void *b) {
    return memcmp(a, b, offsetof(wgsl_event, length) + sizeof(float));
}

hg_status hg_feedback_arrive(hg_world *world, hg_feedback *feedback, bool wait) {
    for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++) {
        hg_ticket *ticket = &feedback->tickets[owner];
        if (!ticket->index) continue;
        const void *data;
        HG_TRY((wait ? hg_read_wait : hg_read_get)(world->device, *ticket, &data));
        if (owner == HG_OWNER_WORLD) {
            uint32_t count = HG_MIN(((const wgsl_events *)data)->count, WGSL_EVENT_CAPACITY);
            memset(&feedback->data.events, 0, sizeof feedback->data.events);
            memcpy(&feedback->data.events, data, offsetof(wgsl_events, list) + count * sizeof(wgsl_event));
            /* Threads append in any order. */
            qsort(feedback->data.events.list, count, sizeof(wgsl_event), compare_events);
        } else {
            memcpy(feedback->data.status[owner], data, (size_t)hg_buffer_size(world->running[owner].instance.status));
        }
        hg_read_release(world->device, *ticket);
        *ticket = (hg_ticket){0};
    }
    return HG_OK;
}

static hg_status deliver(hg_world *world, const wgsl_event *events, uint32_t count, double time) {
    for (const wgsl_event *from = events; from < events + HG_MIN(count, WGSL_EVENT_CAPACITY); from++) {
        hg_event event = {.kind = (hg_event_kind)from->kind,
                          .strength = from->strength,
                          .speed = from->speed,
                          .length = from->length,
                          .position = from->position,
                          .objects = {hg_world_id_at(world, from->objects[0]), hg_world_id_at(world, from->objects[1])},
                          .elements = {from->elements[0], from->elements[1]},
                          .time = time};
        if (!hg_array_push(world->events, event)) return hg_fail_memory();
    }
    return HG_OK;
}

static hg_status take_events(hg_world *world, const hg_feedback *feedback) {
    world->dropped_proxies += feedback->data.events.dropped_proxies;
    if (world->dropped_proxies)
        hg_log_add(&world->warnings,
                   "too many large solids overlap for fluids to feel them all: use fewer, or smaller cells");
    HG_TRY(deliver(world, feedback->data.events.list, feedback->data.events.count, feedback->data.time));
    return deliver(world, feedback->data.host_events, feedback->data.host_event_count, feedback->data.time);
}

static void request_feedback(hg_world *world, hg_feedback *feedback) {
    hg_exchange *exchange = world->exchange;
    feedback->data.time = hg_world_get_time(world);
    feedback->data.owners = 0;
    feedback->data.host_event_count = (uint32_t)exchange->host_events.count;
    for (size_t i = 0; i < exchange->host_events.count; i++)
        feedback->data.host_events[i] = exchange->host_events.items[i];
    exchange->host_events.count = 0;
    feedback->tickets[HG_OWNER_WORLD] = hg_read_buffer(exchange->events, 0, sizeof(wgsl_events));
    EACH_SOLVER(world, owner) {
        hg_buffer *status = world->running[owner].instance.status;
        feedback->tickets[owner] = hg_read_buffer(status, 0, hg_buffer_size(status));
        feedback->data.owners |= 1u << owner;
    }
    world->feedback_count++;
}

static hg_status run_solvers(hg_world *world, const hg_feedback *feedback) {
    hg_tick ticks[HG_OWNER_COUNT];
    uint32_t solver_count = 0;
    EACH_SOLVER(world, owner) {
        ticks[owner] = (hg_tick){world->tick, hg_world_get_time(world), hg_world_dt(world),
                                 feedback->data.owners >> owner & 1 ? feedback->data.status[owner] : NULL};
        solver_count++;
    }
    hg_exchange_begin_tick(world->exchange);
    EACH_SOLVER(world, owner) {
        if (solver_count > 1 && hg_solvers[owner]->publish)
            hg_solvers[owner]->publish(world->running[owner].instance.self, &ticks[owner]);
    }
    hg_exchange_list_proxies(world->exchange);
    EACH_SOLVER(world, owner) {
        HG_TRY(hg_solvers[owner]->advance(world->running[owner].instance.self, &ticks[owner]));
    }
    EACH_SOLVER(world, owner) {
        if (solver_count > 1 && hg_solvers[owner]->collect)
            hg_solvers[owner]->collect(world->running[owner].instance.self, &ticks[owner]);
    }
    return HG_OK;
}

static hg_status step(hg_world *world, bool wait) {
    HG_TRY(hg_world_prepare(world));
    world->events.count = 0;
    if (hg_world_is_asleep(world)) {
        double before = hg_world_get_time(world);
        world->tick++;
        EACH_SOLVER(world, owner) {
            const hg_solver *solver = hg_solvers[owner];
            world->revision +=
                solver->stirs && solver->stirs(world->running[owner].instance.self, before, hg_world_get_time(world));
        }
        return HG_OK;
    }
    hg_feedback *feedback = &world->feedback[world->feedback_count % HG_FEEDBACK_LAG];
    HG_TRY(hg_feedback_arrive(world, feedback, wait));
    HG_TRY(take_events(world, feedback));
    HG_TRY(run_solvers(world, feedback));
    world->tick++;
    world->revision++;
    world->restless -= world->restless > 0;
    request_feedback(world, feedback);
    hg_world_animate(world);
    return hg_gpu_flush(world->device);
}

hg_status hg_world_step(hg_world *world) { return step(world, false); }

hg_status hg_world_step_waiting(hg_world *world) { return step(world, true); }

hg_status hg_world_advance(hg_world *world, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) HG_TRY(step(world, true));
    return hg_world_prepare(world);
}

uint32_t hg_world_get_events(const hg_world *world, const hg_event **events) {
    if (events) *events = world ? world->events.items : NULL;
    return world ? (uint32_t)world->events.count : 0;
}
