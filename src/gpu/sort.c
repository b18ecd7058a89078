#include "core/math.h"
#include "gpu/shares.h"

static void swap_sides(hg_scope *scope) {
    hg_bind_swap(scope, "primitive_data", "primitive_keys_out");
    hg_bind_swap(scope, "primitive_values", "primitive_values_out");
}

void hg_sort(hg_primitives *primitives, hg_buffer *keys, hg_buffer *values, hg_count count, uint32_t bits) {
    if (count.most < 2 || bits == 0) return;
    hg_scope *scope = primitives->scope;
    wgsl_shares shares = hg_shares_bind(primitives, keys, count, NULL, 1024, 256);
    hg_bind(scope, "primitive_values", values);
    hg_bind(scope, "primitive_keys_out", hg_shares_reserve(primitives, &primitives->keys, count.most));
    hg_bind(scope, "primitive_values_out", hg_shares_reserve(primitives, &primitives->values, count.most));

    /* Equal, narrow digits keep more neighbours together than full ones with a remainder. */
    bits = HG_MIN(bits, 32);
    uint32_t passes = hg_ceil_div(bits, 8), width = hg_ceil_div(bits, passes);
    for (uint32_t pass = 0; pass < passes; pass++) {
        shares.shift = pass * width;
        shares.mask = (1u << HG_MIN(width, bits - shares.shift)) - 1;
        shares.copy_aside = pass == 0 && passes % 2 == 1;
        if (shares.groups > 1 || shares.copy_aside)
            hg_shares_dispatch(primitives, "gpu/sort.wgsl:count_digits", &shares, shares.groups);
        if (shares.copy_aside) swap_sides(scope);
        hg_shares_dispatch(primitives, "gpu/sort.wgsl:move_by_digit", &shares, shares.groups);
        swap_sides(scope);
    }
}
