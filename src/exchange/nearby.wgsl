// Builds the lists of the proxies near each cell: count, scan, fill.
#include "exchange/solids.wgsl"
#include "exchange/events.wgsl"

// The same buffer as `proxy_lists`.
var<storage, read_write> proxy_lists_out: array<atomic<u32>>;

override FILL_PROXY_LISTS: bool = false;

// One workgroup for each proxy.
@compute @workgroup_size(64)
fn list_proxies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = flat_group(group);
    if (index >= solids.count || proxies[index].owner == NONE) {
        return;
    }
    let proxy = proxies[index];
    let radius = length(proxy.offset) + proxy.shape.reach;
    let travel = solids.dt * length(proxy.velocity);
    let extent = radius + travel + solids.reach;
    let low = floor((proxy.position - extent - solids.origin) / solids.cell);
    let high = floor((proxy.position + extent - solids.origin) / solids.cell);
    if (!is_finite3(low) || any(high < vec3f(0.0)) || any(low >= vec3f(solids.cells))) {
        return;
    }
    let first = vec3u(max(low, vec3f(0.0)));
    let span = vec3u(min(high, vec3f(solids.cells - 1u))) - first + 1u;
    let table = solids.cells.x * solids.cells.y * solids.cells.z;
    // Distances to fields and to scaled shapes may be overestimates, hence the quarter to spare.
    let near = 1.25 * (0.87 * solids.cell + solids.reach) + travel + min(solids.dt * length(proxy.spin), 2.0) * radius;
    for (var i = thread; i < span.x * span.y * span.z; i += 64u) {
        let c = first + vec3u(i % span.x, i / span.x % span.y, i / (span.x * span.y));
        if (proxy_solid(index, solids.origin + (vec3f(c) + 0.5) * solids.cell, 0.0).distance > near) {
            continue;
        }
        let entry = atomicAdd(&proxy_lists_out[c.x + solids.cells.x * (c.y + solids.cells.y * c.z)], 1u);
        if (FILL_PROXY_LISTS && entry < solids.capacity) {
            atomicStore(&proxy_lists_out[table + entry], index);
        } else if (FILL_PROXY_LISTS) {
            atomicAdd(&events.dropped_proxies, 1u);
        }
    }
}
