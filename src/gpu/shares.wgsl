// What scan and sort have in common: each workgroup takes one contiguous share of the elements.
#include "gpu/common.wgsl"

// @host
const RESULT_NOWHERE = 0u;
// @host
const RESULT_APART = 1u;
// @host
const RESULT_IN_DATA = 2u;
// @host
const RESULT_IN_COUNTER = 3u;

// @host
struct Shares {
    most: u32,
    counter_index: u32, // NONE when the count is `most`.
    groups: u32,
    result_place: u32,
    result_index: u32,
    shift: u32, // Sort: the digit of this pass.
    mask: u32,
    copy_aside: u32,
}

var<uniform> primitive_shares: Shares;
var<storage, read_write> primitive_data: array<u32>;
var<storage, read_write> primitive_counter: array<u32>;
var<storage, read_write> primitive_result: array<u32>;
var<storage, read_write> primitive_partials: array<u32>;

var<workgroup> share_count: u32;

// Where a workgroup's share starts and ends. It starts at a multiple of `tile`, and is uniform.
fn share_of(group: u32, thread: u32, tile: u32) -> vec2u {
    if (thread == 0u) {
        share_count = primitive_shares.most;
        if (primitive_shares.counter_index != NONE) {
            share_count = min(share_count, primitive_counter[primitive_shares.counter_index]);
        }
    }
    let count = workgroupUniformLoad(&share_count);
    let size = tile * ceil_div(ceil_div(count, tile), primitive_shares.groups);
    return min(vec2u(group, group + 1u) * size, vec2u(count));
}

fn store_result(word: u32, value: u32) {
    let at = primitive_shares.result_index + word;
    if (primitive_shares.result_place == RESULT_APART) {
        primitive_result[at] = value;
    } else if (primitive_shares.result_place == RESULT_IN_DATA) {
        primitive_data[at] = value;
    } else if (primitive_shares.result_place == RESULT_IN_COUNTER) {
        primitive_counter[at] = value;
    }
}
