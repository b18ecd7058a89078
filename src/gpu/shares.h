/* What scan and sort have in common: each workgroup takes one contiguous share of the elements. */
#ifndef HG_GPU_SHARES_H
#define HG_GPU_SHARES_H

#include "gpu/primitives.h"
#include "gpu/shares.gen.h"

/* Binds the data, the counter, the partial results and `result`, which may be null. Shares are about `share` long
 * where `most_groups` allows, and a single workgroup takes up to twice that. */
wgsl_shares hg_shares_bind(hg_primitives *primitives, hg_buffer *data, hg_count count, hg_buffer *result,
                           uint32_t share, uint32_t most_groups);
/* Makes or grows one of the scratch buffers. */
hg_buffer *hg_shares_reserve(hg_primitives *primitives, hg_buffer **buffer, uint64_t words);
void hg_shares_dispatch(hg_primitives *primitives, const char *kernel, const wgsl_shares *shares, uint32_t groups);

#endif
