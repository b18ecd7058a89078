#include "core/math.h"
#include "gpu/shares.h"

void hg_reduce(hg_primitives *primitives, const hg_reduce_desc *desc) {
    wgsl_shares shares = hg_shares_bind(primitives, desc->data, desc->count, desc->result, 4096, 1024);
    shares.result_index = desc->result_index;
    shares.first = desc->first;
    shares.width = HG_CLAMP(desc->width, 1, 4);
    shares.stride = desc->stride ? desc->stride : shares.width;
    hg_bind_constant(primitives->scope, "PRIMITIVE_REDUCTION", desc->reduction);
    hg_bind_constant(primitives->scope, "PRIMITIVE_INTEGERS", desc->integers);
    hg_shares_dispatch(primitives, "gpu/reduce.wgsl:reduce_shares", &shares, shares.groups);
    if (shares.groups > 1) hg_shares_dispatch(primitives, "gpu/reduce.wgsl:reduce_partials", &shares, 1);
}
