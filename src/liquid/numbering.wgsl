// Numbering with no dispatch for a scan. Each workgroup has a share of the items. One kernel sums what each share
// makes, and the next starts from the sum of the shares before its own.
#include "gpu/workgroup.wgsl"
#include "liquid/state.wgsl"

// @host
const LIQUID_MOST_SHARES = 2048u;

// Two things are counted at once.
var<storage, read_write> share_totals: array<vec2u>;

// The items of a share, in whole tiles of a workgroup's size.
fn share_range(share: u32, items: u32) -> vec2u {
    let size = LIQUID_GROUP * ceil_div(items, LIQUID_GROUP * LIQUID_MOST_SHARES);
    return min(size * vec2u(share, share + 1u), vec2u(items));
}

fn pair_sum(pair: vec2u, thread: u32) -> vec2u {
    let first = workgroup_scan(pair.x, thread, LIQUID_GROUP).y;
    return vec2u(first, workgroup_scan(pair.y, thread, LIQUID_GROUP).y);
}

fn store_share(made: vec2u, share: u32, thread: u32) {
    let total = pair_sum(made, thread);
    if (thread == 0u) {
        share_totals[share] = total;
    }
}

fn made_before(share: u32, thread: u32) -> vec2u {
    var sum = vec2u(0u);
    for (var earlier = thread; earlier < share; earlier += LIQUID_GROUP) {
        sum += share_totals[earlier];
    }
    return pair_sum(sum, thread);
}

// The first numbers of this thread's item in a tile. `next` moves on past the tile.
fn take_numbers(next: ptr<function, vec2u>, made: vec2u, thread: u32) -> vec2u {
    let scanned = workgroup_scan(made.x | (made.y << 16u), thread, LIQUID_GROUP);
    let first = *next + vec2u(scanned.x & 0xffffu, scanned.x >> 16u);
    *next += vec2u(scanned.y & 0xffffu, scanned.y >> 16u);
    return first;
}
