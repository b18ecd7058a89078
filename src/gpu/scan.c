#include "gpu/shares.h"

void hg_scan(hg_primitives *primitives, hg_buffer *data, hg_count count, hg_buffer *total, uint32_t total_index) {
    wgsl_shares shares = hg_shares_bind(primitives, data, count, total, 4096, 1024);
    shares.result_index = total_index;
    if (shares.groups > 1) hg_shares_dispatch(primitives, "gpu/scan.wgsl:sum_shares", &shares, shares.groups);
    hg_shares_dispatch(primitives, "gpu/scan.wgsl:scan_shares", &shares, shares.groups);
}
