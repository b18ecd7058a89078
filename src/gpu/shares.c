#include "gpu/shares.h"

#include "core/math.h"

hg_buffer *hg_shares_reserve(hg_primitives *primitives, hg_buffer **buffer, uint64_t words) {
    uint64_t bytes = 4 * HG_MAX(words, 4);
    if (!*buffer)
        *buffer = hg_buffer_create(primitives->scope, "primitive_scratch", bytes);
    else if (hg_buffer_size(*buffer) < bytes)
        hg_buffer_resize(*buffer, bytes);
    return *buffer;
}

wgsl_shares hg_shares_bind(hg_primitives *primitives, hg_buffer *data, hg_count count, hg_buffer *result,
                           uint32_t share, uint32_t most_groups) {
    wgsl_shares shares = {
        .most = count.most,
        .counter_index = count.counter ? count.index : UINT32_MAX,
        .groups = count.most <= 2 * share ? 1 : HG_MIN(hg_ceil_div(count.most, share), most_groups),
        .result_place = WGSL_RESULT_APART,
    };
    /* One buffer may not be bound for writing twice, so a result that shares a buffer goes through that binding. */
    if (!result)
        shares.result_place = WGSL_RESULT_NOWHERE;
    else if (result == data)
        shares.result_place = WGSL_RESULT_IN_DATA;
    else if (result == count.counter)
        shares.result_place = WGSL_RESULT_IN_COUNTER;
    if (shares.result_place != WGSL_RESULT_APART) result = hg_shares_reserve(primitives, &primitives->no_result, 1);
    hg_buffer *counter = count.counter ? count.counter : hg_shares_reserve(primitives, &primitives->no_counter, 1);

    hg_scope *scope = primitives->scope;
    hg_bind(scope, "primitive_partials", hg_shares_reserve(primitives, &primitives->partials, 256 * 256));
    hg_bind(scope, "primitive_data", data);
    hg_bind(scope, "primitive_counter", counter);
    hg_bind(scope, "primitive_result", result);
    return shares;
}

void hg_shares_dispatch(hg_primitives *primitives, const char *kernel, const wgsl_shares *shares, uint32_t groups) {
    hg_bind_uniform(primitives->scope, "primitive_shares", shares, sizeof *shares);
    hg_dispatch_3d(primitives->scope, kernel, groups, 1, 1);
}
