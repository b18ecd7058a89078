// One pass of a stable radix sort, on a digit of up to eight bits. The keys are `primitive_data`.
#include "gpu/shares.wgsl"
#include "gpu/workgroup.wgsl"

const SORT_THREADS = 256u; // One for each digit, and for each element of a tile.

var<storage, read_write> primitive_values: array<u32>;
var<storage, read_write> primitive_keys_out: array<u32>;
var<storage, read_write> primitive_values_out: array<u32>;

var<workgroup> digit_counts: array<atomic<u32>, 256>;
var<workgroup> digit_places: array<u32, 256>;
// Bit t % 32 of word 256·(t / 32) + d is set when thread t holds digit d.
var<workgroup> digit_holders: array<atomic<u32>, 2048>;

fn digit_of(key: u32) -> u32 {
    return (key >> primitive_shares.shift) & primitive_shares.mask;
}

// How many keys of the share have the digit `thread`.
fn count_share(share: vec2u, thread: u32) -> u32 {
    atomicStore(&digit_counts[thread], 0u);
    workgroupBarrier();
    for (var i = share.x + thread; i < share.y; i += SORT_THREADS) {
        atomicAdd(&digit_counts[digit_of(primitive_data[i])], 1u);
    }
    workgroupBarrier();
    return atomicLoad(&digit_counts[thread]);
}

// An odd number of passes starts by copying to the scratch buffers, so as to end in the caller's.
@compute @workgroup_size(SORT_THREADS)
fn count_digits(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(group.x, thread, SORT_THREADS);
    primitive_partials[group.x * SORT_THREADS + thread] = count_share(share, thread);
    if (primitive_shares.copy_aside != 0u) {
        for (var i = share.x + thread; i < share.y; i += SORT_THREADS) {
            primitive_keys_out[i] = primitive_data[i];
            primitive_values_out[i] = primitive_values[i];
        }
    }
}

// Where the share's first key with the digit `thread` goes: after all smaller digits, and this one in earlier shares.
fn first_place(group: u32, share: vec2u, thread: u32) -> u32 {
    var everywhere = 0u;
    var earlier = 0u;
    if (primitive_shares.groups == 1u) {
        everywhere = count_share(share, thread);
    } else {
        for (var other = 0u; other < primitive_shares.groups; other++) {
            let count = primitive_partials[other * SORT_THREADS + thread];
            everywhere += count;
            earlier += select(0u, count, other < group);
        }
    }
    return workgroup_scan(everywhere, thread, SORT_THREADS).x + earlier;
}

@compute @workgroup_size(SORT_THREADS)
fn move_by_digit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(group.x, thread, SORT_THREADS);
    var place = first_place(group.x, share, thread);
    for (var tile = share.x; tile < share.y; tile += SORT_THREADS) {
        let i = min(tile + thread, share.y - 1u);
        let key = primitive_data[i];
        let value = primitive_values[i];
        let digit = digit_of(key);
        digit_places[thread] = place;
        /* unroll */ for (var word = 0u; word < 8u; word++) {
            atomicStore(&digit_holders[word * SORT_THREADS + thread], 0u);
        }
        workgroupBarrier();
        if (tile + thread < share.y) {
            atomicOr(&digit_holders[thread / 32u * SORT_THREADS + digit], 1u << (thread % 32u));
        }
        workgroupBarrier();
        var to = digit_places[digit];
        /* unroll */ for (var word = 0u; word < 8u; word++) {
            let before = select(select(0u, NONE, word < thread / 32u), (1u << (thread % 32u)) - 1u, word == thread / 32u);
            to += countOneBits(atomicLoad(&digit_holders[word * SORT_THREADS + digit]) & before);
            place += countOneBits(atomicLoad(&digit_holders[word * SORT_THREADS + thread]));
        }
        if (tile + thread < share.y) {
            primitive_keys_out[to] = key;
            primitive_values_out[to] = value;
        }
        workgroupBarrier();
    }
}
