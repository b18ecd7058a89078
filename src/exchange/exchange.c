/* The exchange's buffers, its proxies, and its part in a tick. */
#include "exchange/host.h"

#include "exchange/rays.gen.h"
#include "exchange/tally.gen.h"

#define REACTION_BYTES (WGSL_REACTION_WORDS * sizeof(uint32_t))

void hg_exchange_bind_solids(hg_exchange *exchange) {
    hg_bind_uniform(exchange->scope, "solids", &exchange->solids, sizeof exchange->solids);
}

hg_status hg_exchange_create(hg_device *device, hg_quality quality, float dt, hg_exchange **created) {
    static const uint32_t field_resolution[HG_QUALITY_COUNT] = {64, 96, 128, 192};
    hg_exchange *exchange = *created = hg_alloc(1, sizeof *exchange);
    if (!exchange) return hg_fail_memory();
    hg_scope *scope = exchange->scope = exchange->primitives.scope = hg_scope_create(device, "exchange");
    exchange->proxies = hg_buffer_create(scope, "proxies", sizeof(wgsl_proxy));
    exchange->lists = hg_buffer_create(scope, "proxy_lists", 0);
    exchange->witnesses = hg_buffer_create(scope, "witnesses", 0);
    exchange->reactions = hg_buffer_create(scope, "reactions", REACTION_BYTES);
    exchange->events = hg_buffer_create(scope, "events", sizeof(wgsl_events));
    exchange->sources = hg_buffer_create(scope, "sources", 0);
    exchange->tallies = hg_buffer_create(scope, "tallies", 0);
    exchange->probes = hg_buffer_create(scope, "probes", WGSL_PROBE_CAPACITY * sizeof(wgsl_probe));
    exchange->ray_hits = hg_buffer_create(scope, "ray_hits", HG_OWNER_COUNT * WGSL_RAY_CAPACITY * sizeof(wgsl_ray_hit));
    hg_buffer_create(scope, "nearest_hits", 3 * WGSL_RAY_CAPACITY * sizeof(uint32_t));
    hg_bind(scope, "proxies_out", exchange->proxies);
    hg_bind(scope, "proxy_lists_out", exchange->lists);
    hg_exchange_fit_media(exchange);
    exchange->watched = HG_BOUNDS_EMPTY;
    exchange->solids.dt = dt;
    hg_exchange_bind_solids(exchange);
    HG_TRY(hg_gpu_status(device));
    return hg_fields_create(scope, field_resolution[quality], &exchange->fields);
}

void hg_exchange_destroy(hg_exchange *exchange) {
    if (!exchange) return;
    if (exchange->fields) hg_fields_destroy(exchange->fields);
    hg_scope_destroy(exchange->scope);
    hg_free(exchange->colliders.items);
    hg_free(exchange->host_events.items);
    hg_free(exchange);
}

hg_scope *hg_exchange_scope(const hg_exchange *exchange) { return exchange->scope; }

hg_status hg_exchange_shape(hg_exchange *exchange, hg_shape *shape, hg_vec3 scale, wgsl_shape *described) {
    return hg_fields_get(exchange->fields, shape, scale, described);
}

/* ---- Proxies ---- */

void hg_exchange_set_proxy_count(hg_exchange *exchange, hg_owner owner, uint32_t count) {
    if (exchange->proxy_counts[owner] == count) return;
    wgsl_solids *solids = &exchange->solids;
    exchange->proxy_counts[owner] = count;
    solids->count = 0;
    for (int each = 0; each <= HG_OWNER_COUNT; each++) {
        solids->first[each / 4][each % 4] = solids->count;
        if (each < HG_OWNER_COUNT) solids->count += exchange->proxy_counts[each];
    }
    solids->colliders = exchange->proxy_counts[HG_OWNER_WORLD];
    if (solids->count * sizeof(wgsl_proxy) > hg_buffer_size(exchange->proxies)) {
        uint64_t capacity = solids->count + solids->count / 4 + 16;
        hg_buffer_resize(exchange->proxies, capacity * sizeof(wgsl_proxy));
        hg_buffer_resize(exchange->reactions, capacity * REACTION_BYTES);
    }
    hg_exchange_drop_lists(exchange);
}

uint32_t hg_exchange_proxy_count(const hg_exchange *exchange) { return exchange->solids.count; }

uint32_t hg_exchange_colliders(const hg_exchange *exchange, const wgsl_proxy **colliders) {
    if (colliders) *colliders = exchange->colliders.items;
    return (uint32_t)exchange->colliders.count;
}

uint64_t hg_exchange_collider_revision(const hg_exchange *exchange) { return exchange->collider_revision; }

void hg_exchange_commit_colliders(hg_exchange *exchange) {
    hg_exchange_set_proxy_count(exchange, HG_OWNER_WORLD, (uint32_t)exchange->colliders.count);
    hg_buffer_write(exchange->proxies, 0, exchange->colliders.items, exchange->colliders.count * sizeof(wgsl_proxy));
    exchange->collider_revision++;
    exchange->lists_stale = true;
}

/* ---- The tick ---- */

const hg_grip *hg_exchange_grips(const hg_exchange *exchange) { return exchange->grips; }

void hg_exchange_emit(hg_exchange *exchange, const wgsl_event *event) {
    if (exchange->host_events.count < WGSL_EVENT_CAPACITY) (void)hg_array_push(exchange->host_events, *event);
}

void hg_exchange_begin_tick(hg_exchange *exchange) {
    exchange->liquid_stirred = false;
    hg_buffer_clear_range(exchange->reactions, 0, exchange->solids.count * REACTION_BYTES);
    hg_buffer_clear_range(exchange->events, 0, offsetof(wgsl_events, list));
}

void hg_exchange_archive(hg_exchange *exchange, hg_archive *archive) {
    hg_exchange_archive_media(exchange, archive);
    hg_archive_value(archive, "watched", exchange->watched);
    hg_archive_value(archive, "reach", exchange->solids.reach);
    hg_archive_value(archive, "collider revision", exchange->collider_revision);
    if (archive->restoring) hg_exchange_drop_lists(exchange);
}
