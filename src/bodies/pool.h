/* An array on the GPU whose records keep their places, and are given out in runs. The host keeps each record as it
 * last wrote it. */
#ifndef HG_BODIES_POOL_H
#define HG_BODIES_POOL_H

#include "core/memory.h"
#include "gpu/gpu.h"

typedef struct hg_run {
    uint32_t first, count;
} hg_run;

typedef struct hg_pool {
    hg_buffer *buffer;
    void *records;
    size_t stride, capacity;
    uint32_t count;           /* One past the last record that has ever been in use. */
    HG_ARRAY(hg_run) holes;   /* In order. */
    HG_ARRAY(hg_run) changed; /* Since the last upload. */
} hg_pool;

void hg_pool_create(hg_pool *pool, hg_scope *scope, const char *name, size_t stride);
void hg_pool_destroy(hg_pool *pool);
/* Makes `run` that many zeroed records, which stay where they are if it had as many before. Zero frees it. */
hg_status hg_pool_claim(hg_pool *pool, hg_run *run, uint64_t count);
/* Marks records to be written again. */
hg_status hg_pool_touch(hg_pool *pool, hg_run run);
void hg_pool_upload(hg_pool *pool);
/* Makes a buffer at least this large, with room to spare if it has grown before. */
void hg_buffer_reserve(hg_buffer *buffer, uint64_t bytes);

#define HG_POOL_AT(pool, type, index) ((type *)(pool).records + (index))

#endif
