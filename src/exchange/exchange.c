#include "exchange/host.h"

#include "exchange/rays.gen.h"
#include "exchange/tally.gen.h"

#include <string.h>

/* With this many proxies or fewer, trying them all is faster than a list. */
#define FEW_PROXIES 12
/* With more movable ones than this, it pays to leave out the balls that others hide. */
#define MANY_PROXIES 64
#define REACTION_BYTES (WGSL_REACTION_WORDS * sizeof(uint32_t))

static void bind_solids(hg_exchange *exchange) {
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
    bind_solids(exchange);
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

/* Until the lists are next built, kernels try every proxy. */
static void drop_lists(hg_exchange *exchange) {
    memset(exchange->solids.cells, 0, sizeof exchange->solids.cells);
    exchange->lists_stale = true;
    bind_solids(exchange);
}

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
    drop_lists(exchange);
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

void hg_exchange_watch(hg_exchange *exchange, hg_bounds bounds, float reach) {
    hg_bounds both = hg_bounds_union(exchange->watched, bounds);
    if (reach <= exchange->solids.reach &&
        hg_greatest(hg_sub(hg_bounds_size(both), hg_bounds_size(exchange->watched))) <= 0)
        return;
    exchange->watched = both;
    exchange->solids.reach = fmaxf(exchange->solids.reach, reach);
    exchange->lists_stale = true;
    bind_solids(exchange);
}

void hg_exchange_list_proxies(hg_exchange *exchange) {
    wgsl_solids *solids = &exchange->solids;
    bool all_still = solids->count == solids->colliders && !exchange->lists_stale;
    if (all_still || solids->count <= FEW_PROXIES || !hg_bounds_has_volume(exchange->watched)) return;
    exchange->lists_stale = false;

    hg_vec3 size = hg_bounds_size(exchange->watched);
    float side = HG_CLAMP(5 * cbrtf((float)solids->count), 16, 96);
    solids->origin = exchange->watched.min;
    solids->cell = fmaxf(hg_greatest(size) / side, solids->reach);
    uint32_t table = 1;
    for (int axis = 0; axis < 3; axis++)
        table *= solids->cells[axis] = (uint32_t)(hg_axis(size, axis) / solids->cell) + 1;
    /* Room for each small proxy to touch 6³ cells, and for a dozen that fill the whole grid. */
    uint64_t needed = HG_MIN(216ull * solids->count + 12ull * table, 24u << 20);
    if ((table + needed) * sizeof(uint32_t) > hg_buffer_size(exchange->lists))
        hg_buffer_resize(exchange->lists, (table + needed + needed / 4) * sizeof(uint32_t));
    solids->capacity = (uint32_t)needed;
    bind_solids(exchange);

    hg_buffer_clear_range(exchange->lists, 0, table * sizeof(uint32_t));
    uint32_t movable = solids->count - solids->colliders;
    hg_bind_constant(exchange->scope, "WITNESSED", movable > MANY_PROXIES);
    if (movable > MANY_PROXIES) {
        uint64_t bytes = 2ull * table * sizeof(uint32_t);
        if (bytes > hg_buffer_size(exchange->witnesses)) hg_buffer_resize(exchange->witnesses, bytes);
        hg_buffer_clear_range(exchange->witnesses, 0, bytes);
        hg_dispatch(exchange->scope, "exchange/nearby.wgsl:find_witnesses", movable);
    }
    for (int fill = 0; fill < 2; fill++) {
        if (fill) hg_scan(&exchange->primitives, exchange->lists, hg_count_of(table), NULL, 0);
        hg_bind_constant(exchange->scope, "FILL_PROXY_LISTS", fill);
        hg_dispatch(exchange->scope, "exchange/nearby.wgsl:list_proxies", solids->count);
    }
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
    if (archive->restoring) drop_lists(exchange);
}
