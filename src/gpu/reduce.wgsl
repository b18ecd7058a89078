// Sum, least or greatest of up to four words an element: reduce each share, then the shares' results.
#include "gpu/shares.wgsl"

const REDUCE_THREADS = 256u;

override PRIMITIVE_REDUCTION: u32 = 0u; // An hg_reduction.
override PRIMITIVE_INTEGERS: bool = false;

var<workgroup> reduced: array<vec4u, 256>;

fn identity() -> vec4u {
    if (PRIMITIVE_REDUCTION == 1u) {
        return vec4u(select(0x7f7fffffu, NONE, PRIMITIVE_INTEGERS));
    }
    return vec4u(select(0xff7fffffu, 0u, PRIMITIVE_INTEGERS || PRIMITIVE_REDUCTION == 0u));
}

fn combine(a: vec4u, b: vec4u) -> vec4u {
    if (PRIMITIVE_INTEGERS) {
        return select(select(max(a, b), min(a, b), PRIMITIVE_REDUCTION == 1u), a + b, PRIMITIVE_REDUCTION == 0u);
    }
    let x = bitcast<vec4f>(a);
    let y = bitcast<vec4f>(b);
    return bitcast<vec4u>(select(select(max(x, y), min(x, y), PRIMITIVE_REDUCTION == 1u), x + y, PRIMITIVE_REDUCTION == 0u));
}

fn combine_threads(value: vec4u, thread: u32) -> vec4u {
    reduced[thread] = value;
    for (var apart = REDUCE_THREADS / 4u; apart > 0u; apart /= 4u) {
        workgroupBarrier();
        if (thread < apart) {
            let near = combine(reduced[thread], reduced[thread + apart]);
            reduced[thread] = combine(near, combine(reduced[thread + 2u * apart], reduced[thread + 3u * apart]));
        }
    }
    workgroupBarrier();
    return reduced[0];
}

@compute @workgroup_size(REDUCE_THREADS)
fn reduce_shares(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(group.x, thread, REDUCE_THREADS);
    var value = identity();
    for (var i = share.x + thread; i < share.y; i += REDUCE_THREADS) {
        let at = primitive_shares.first + i * primitive_shares.stride + min(vec4u(0u, 1u, 2u, 3u), vec4u(primitive_shares.width - 1u));
        value = combine(value, vec4u(primitive_data[at.x], primitive_data[at.y], primitive_data[at.z], primitive_data[at.w]));
    }
    value = combine_threads(value, thread);
    if (thread < primitive_shares.width && primitive_shares.groups == 1u) {
        store_result(thread, value[thread]);
    } else if (thread < 4u) {
        primitive_partials[4u * group.x + thread] = value[thread];
    }
}

@compute @workgroup_size(REDUCE_THREADS)
fn reduce_partials(@builtin(local_invocation_index) thread: u32) {
    var value = identity();
    for (var i = 4u * thread; i < 4u * primitive_shares.groups; i += 4u * REDUCE_THREADS) {
        value = combine(value, vec4u(primitive_partials[i], primitive_partials[i + 1u], primitive_partials[i + 2u], primitive_partials[i + 3u]));
    }
    value = combine_threads(value, thread);
    if (thread < primitive_shares.width) {
        store_result(thread, value[thread]);
    }
}
