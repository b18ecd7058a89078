// Exclusive prefix sum: sum each share, then scan each share from the sum of those before it.
#include "gpu/shares.wgsl"
#include "gpu/workgroup.wgsl"

const SCAN_THREADS = 256u;
const SCAN_TILE = 8u * SCAN_THREADS;

@compute @workgroup_size(SCAN_THREADS)
fn sum_shares(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(group.x, thread, SCAN_TILE);
    var sum = 0u;
    for (var i = share.x + thread; i < share.y; i += SCAN_THREADS) {
        sum += primitive_data[i];
    }
    let total = workgroup_scan(sum, thread, SCAN_THREADS).y;
    if (thread == 0u) {
        primitive_partials[group.x] = total;
    }
}

@compute @workgroup_size(SCAN_THREADS)
fn scan_shares(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_of(group.x, thread, SCAN_TILE);
    var earlier = 0u;
    for (var i = thread; i < group.x; i += SCAN_THREADS) {
        earlier += primitive_partials[i];
    }
    var carried = workgroup_scan(earlier, thread, SCAN_THREADS).y;
    for (var tile = share.x; tile < share.y; tile += SCAN_TILE) {
        let first = tile + 8u * thread;
        var before: array<u32, 8>;
        var sum = 0u;
        /* unroll */ for (var i = 0u; i < 8u; i++) {
            before[i] = sum;
            sum += select(0u, primitive_data[min(first + i, share.y - 1u)], first + i < share.y);
        }
        let scanned = workgroup_scan(sum, thread, SCAN_THREADS);
        /* unroll */ for (var i = 0u; i < 8u; i++) {
            if (first + i < share.y) {
                primitive_data[first + i] = carried + scanned.x + before[i];
            }
        }
        carried += scanned.y;
    }
    if (thread == 0u && group.x + 1u == primitive_shares.groups) {
        store_result(0u, carried);
    }
}
