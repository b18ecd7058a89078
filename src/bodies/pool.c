#include "bodies/pool.h"

#include "core/math.h"

#include <string.h>

#define LEAST_BYTES 256 /* Holds one of any record, as a binding must. */

void hg_pool_create(hg_pool *pool, hg_scope *scope, const char *name, size_t stride) {
    *pool = (hg_pool){.buffer = hg_buffer_create(scope, name, LEAST_BYTES), .stride = stride};
}

void hg_pool_destroy(hg_pool *pool) {
    hg_free(pool->records);
    hg_free(pool->holes.items);
    hg_free(pool->changed.items);
}

hg_status hg_pool_touch(hg_pool *pool, hg_run run) {
    hg_run *last = pool->changed.count ? &pool->changed.items[pool->changed.count - 1] : NULL;
    if (run.count == 0) return HG_OK;
    if (last && run.first >= last->first && run.first <= last->first + last->count) {
        last->count = HG_MAX(last->count, run.first + run.count - last->first);
        return HG_OK;
    }
    return hg_array_push(pool->changed, run) ? HG_OK : hg_fail_memory();
}

static hg_status wipe(hg_pool *pool, hg_run run) {
    if (run.count) memset((char *)pool->records + run.first * pool->stride, 0, run.count * pool->stride);
    return hg_pool_touch(pool, run);
}

static hg_status give_back(hg_pool *pool, hg_run run) {
    if (!hg_array_push(pool->holes, run)) return hg_fail_memory();
    hg_run *holes = pool->holes.items;
    size_t at = pool->holes.count - 1, kept = 0;
    for (; at > 0 && holes[at - 1].first > run.first; at--) holes[at] = holes[at - 1];
    holes[at] = run;
    for (size_t i = 0; i < pool->holes.count; i++) {
        if (kept && holes[kept - 1].first + holes[kept - 1].count == holes[i].first)
            holes[kept - 1].count += holes[i].count;
        else if (holes[i].count)
            holes[kept++] = holes[i];
    }
    pool->holes.count = kept;
    return wipe(pool, run);
}

static hg_status take(hg_pool *pool, hg_run *run, uint64_t count) {
    for (size_t i = 0; i < pool->holes.count; i++) {
        hg_run *hole = &pool->holes.items[i];
        if (hole->count < count) continue;
        *run = (hg_run){hole->first, (uint32_t)count};
        *hole = (hg_run){hole->first + run->count, hole->count - run->count};
        return HG_OK;
    }
    if (pool->count + count > 1u << 28 ||
        !hg_array_grow((void *)&pool->records, &pool->capacity, pool->count + count, pool->stride))
        return hg_fail_memory();
    *run = (hg_run){pool->count, (uint32_t)count};
    pool->count += run->count;
    return HG_OK;
}

hg_status hg_pool_claim(hg_pool *pool, hg_run *run, uint64_t count) {
    if (run->count != count) {
        if (run->count) HG_TRY(give_back(pool, *run));
        *run = (hg_run){0};
        if (count) HG_TRY(take(pool, run, count));
    }
    return wipe(pool, *run);
}

void hg_buffer_reserve(hg_buffer *buffer, uint64_t bytes) {
    uint64_t size = hg_buffer_size(buffer);
    if (bytes > size) hg_buffer_resize(buffer, hg_round_up(HG_MAX(bytes, size + HG_MIN(size / 2, 1u << 22)), 256));
}

void hg_pool_upload(hg_pool *pool) {
    hg_buffer_reserve(pool->buffer, (uint64_t)pool->count * pool->stride);
    for (size_t i = 0; i < pool->changed.count; i++) {
        size_t offset = pool->changed.items[i].first * pool->stride;
        hg_buffer_write(pool->buffer, offset, (char *)pool->records + offset,
                        pool->changed.items[i].count * pool->stride);
    }
    pool->changed.count = 0;
}
