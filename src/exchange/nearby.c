/* Sizes and builds the lists of the proxies near each cell. */
#include "exchange/host.h"

#include <string.h>

/* With this many proxies or fewer, trying them all is faster than a list. */
#define FEW_PROXIES 12
/* With more movable ones than this, it pays to leave out the balls that others hide. */
#define MANY_PROXIES 64

void hg_exchange_drop_lists(hg_exchange *exchange) {
    memset(exchange->solids.cells, 0, sizeof exchange->solids.cells);
    exchange->lists_stale = true;
    hg_exchange_bind_solids(exchange);
}

void hg_exchange_watch(hg_exchange *exchange, hg_bounds bounds, float reach) {
    hg_bounds both = hg_bounds_union(exchange->watched, bounds);
    if (reach <= exchange->solids.reach &&
        hg_greatest(hg_sub(hg_bounds_size(both), hg_bounds_size(exchange->watched))) <= 0)
        return;
    exchange->watched = both;
    exchange->solids.reach = fmaxf(exchange->solids.reach, reach);
    exchange->lists_stale = true;
    hg_exchange_bind_solids(exchange);
}

/* Lays the grid over what is watched, and returns its number of cells. */
static uint32_t fit_lists(hg_exchange *exchange) {
    wgsl_solids *solids = &exchange->solids;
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
    hg_exchange_bind_solids(exchange);
    return table;
}

void hg_exchange_list_proxies(hg_exchange *exchange) {
    const wgsl_solids *solids = &exchange->solids;
    bool all_still = solids->count == solids->colliders && !exchange->lists_stale;
    if (all_still || solids->count <= FEW_PROXIES || !hg_bounds_has_volume(exchange->watched)) return;
    exchange->lists_stale = false;

    uint32_t table = fit_lists(exchange);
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
