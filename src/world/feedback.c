/* What a tick sends back to the host: each solver's status, and events. */
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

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

hg_status hg_feedback_take_events(hg_world *world, const hg_feedback *feedback) {
    world->dropped_proxies += feedback->data.events.dropped_proxies;
    if (world->dropped_proxies)
        hg_log_add(&world->warnings,
                   "too many large solids overlap for fluids to feel them all: use fewer, or smaller cells");
    HG_TRY(deliver(world, feedback->data.events.list, feedback->data.events.count, feedback->data.time));
    return deliver(world, feedback->data.host_events, feedback->data.host_event_count, feedback->data.time);
}

void hg_feedback_request(hg_world *world, hg_feedback *feedback) {
    hg_exchange *exchange = world->exchange;
    feedback->data.time = hg_world_get_time(world);
    feedback->data.owners = 0;
    feedback->data.host_event_count = (uint32_t)exchange->host_events.count;
    for (size_t i = 0; i < exchange->host_events.count; i++)
        feedback->data.host_events[i] = exchange->host_events.items[i];
    exchange->host_events.count = 0;
    feedback->tickets[HG_OWNER_WORLD] = hg_read_buffer(exchange->events, 0, sizeof(wgsl_events));
    HG_EACH_SOLVER(world, owner) {
        hg_buffer *status = world->running[owner].instance.status;
        feedback->tickets[owner] = hg_read_buffer(status, 0, hg_buffer_size(status));
        feedback->data.owners |= 1u << owner;
    }
    world->feedback_count++;
}

uint32_t hg_world_get_events(const hg_world *world, const hg_event **events) {
    if (events) *events = world ? world->events.items : NULL;
    return world ? (uint32_t)world->events.count : 0;
}
