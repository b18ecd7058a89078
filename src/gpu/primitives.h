/* Scan and sort over storage buffers. Neither needs subgroups or forward progress between workgroups, and each
 * gives the same bits in every run. gpu/workgroup.wgsl has the scan and the sums within one workgroup. */
#ifndef HG_GPU_PRIMITIVES_H
#define HG_GPU_PRIMITIVES_H

#include "gpu/gpu.h"

/* Scratch space. Set `scope` and zero the rest. The scope owns the buffers, which are made on first use and grow with
 * `most`. Every name that these functions bind in it starts with "primitive_". */
typedef struct hg_primitives {
    hg_scope *scope;
    hg_buffer *partials, *keys, *values, *no_counter, *no_result;
} hg_primitives;

/* How many elements: `most`, or with a `counter` the u32 at its `index`, clamped to `most`. The counter must not be
 * in a buffer that is being scanned or sorted. */
typedef struct hg_count {
    uint32_t most;
    hg_buffer *counter;
    uint32_t index;
} hg_count;

static inline hg_count hg_count_of(uint32_t count) { return (hg_count){.most = count}; }

/* Replaces each u32 by the sum of those before it. Unless `total` is null, the sum of all goes to its word
 * `total_index`, which may be a spare word of `data` or of the counter's buffer. Two dispatches; one up to 8,192. */
void hg_scan(hg_primitives *primitives, hg_buffer *data, hg_count count, hg_buffer *total, uint32_t total_index);

/* Sorts u32 keys by their lowest `bits` bits, stably and in place, and moves the u32 values with them. Two dispatches
 * for each eight bits; one up to 2,048 elements. */
void hg_sort(hg_primitives *primitives, hg_buffer *keys, hg_buffer *values, hg_count count, uint32_t bits);

#endif
