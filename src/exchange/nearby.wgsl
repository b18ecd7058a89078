// Builds the lists of the proxies near each cell: count, scan, fill.
//
// Hundreds of the balls of a jelly or a cloth are within reach of one cell, but few can be the nearest to any point of
// it. So each cell first finds a witness, the ball nearest to its centre, and those that it always beats are left out.
#include "exchange/solids.wgsl"
#include "exchange/events.wgsl"

// The same buffer as `proxy_lists`.
var<storage, read_write> proxy_lists_out: array<atomic<u32>>;
// For each cell, the witness among jelly's balls and that among bodies': nearness above the index. Zero for none.
var<storage, read_write> witnesses: array<atomic<u32>>;

override FILL_PROXY_LISTS: bool = false;
override WITNESSED: bool = false;

const WITNESS_BITS = 22u;
const WITNESS_MASK = (1u << WITNESS_BITS) - 1u;
// In reaches. A ball that comes this close to being the nearest is kept, for solvers that meet several at once.
const RUNNER_UP = 0.15;

fn is_plain_ball(proxy: Proxy) -> bool {
    let shape = proxy.shape;
    let round = is_ball(shape) && all(shape.scale == shape.scale.xxx);
    return round && all(proxy.offset == vec3f(0.0)) && shape.reach < 1.0001 * shape.radius * shape.scale.x;
}

// The cells that a proxy may come within reach of.
struct Footprint {
    first: vec3u,
    span: vec3u,
    count: u32,
    near: f32, // The greatest distance from the centre of one.
}

fn footprint_of(proxy: Proxy) -> Footprint {
    let radius = length(proxy.offset) + proxy.shape.reach;
    let travel = solids.dt * length(proxy.velocity);
    let extent = radius + travel + solids.reach;
    let low = floor((proxy.position - extent - solids.origin) / solids.cell);
    let high = floor((proxy.position + extent - solids.origin) / solids.cell);
    if (proxy.owner == NONE || !is_finite3(low) || any(high < vec3f(0.0)) || any(low >= vec3f(solids.cells))) {
        return Footprint();
    }
    let first = vec3u(max(low, vec3f(0.0)));
    let span = vec3u(min(high, vec3f(solids.cells - 1u))) - first + 1u;
    let exact = 0.87 * solids.cell + solids.reach;
    // Distances to fields and to scaled shapes may be overestimates, hence the quarter to spare.
    let near = select(1.25 * exact + min(solids.dt * length(proxy.spin), 2.0) * radius, exact, is_plain_ball(proxy));
    return Footprint(first, span, span.x * span.y * span.z, near + travel);
}

struct ListCell {
    index: u32,
    centre: vec3f,
}

fn footprint_cell(footprint: Footprint, i: u32) -> ListCell {
    let span = footprint.span;
    let c = footprint.first + unflatten(i, span);
    return ListCell(c.x + solids.cells.x * (c.y + solids.cells.y * c.z), solids.origin + (vec3f(c) + 0.5) * solids.cell);
}

fn witness_word(cell: ListCell, owner: u32) -> u32 {
    return 2u * cell.index + u32(owner == OWNER_BODIES);
}

// One workgroup for each proxy but the colliders.
@compute @workgroup_size(64)
fn find_witnesses(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = solids.colliders + flat_group(group);
    if (index >= min(solids.count, WITNESS_MASK) || proxies[index].owner >= OWNER_SOAKED || !is_plain_ball(proxies[index])) {
        return;
    }
    let ball = proxies[index];
    let footprint = footprint_of(ball);
    for (var i = thread; i < footprint.count; i += 64u) {
        let cell = footprint_cell(footprint, i);
        let gap = distance(cell.centre, ball.position) - ball.shape.reach;
        let nearness = u32(clamp(700.0 - 300.0 * gap / solids.cell, 1.0, 1023.0));
        if (gap <= footprint.near) {
            atomicMax(&witnesses[witness_word(cell, ball.owner)], (nearness << WITNESS_BITS) | index);
        }
    }
}

// The points that are nearer to one centre than to another, by a margin of zero or more, are a convex set. So it is
// enough to try the corners of a box, which here holds the cell as the moving witness sees it.
fn is_beaten(ball: Proxy, cell: ListCell) -> bool {
    if (!WITNESSED || ball.owner == OWNER_WORLD || ball.owner == OWNER_SOAKED) {
        return false;
    }
    let word = atomicLoad(&witnesses[witness_word(cell, ball.owner)]);
    let witness = &proxies[word & WITNESS_MASK];
    let half_way = 0.5 * solids.dt * (*witness).velocity;
    let drift = solids.dt * distance(ball.velocity, (*witness).velocity);
    let margin = max(ball.shape.reach - (*witness).shape.reach + RUNNER_UP * solids.reach + drift, 0.0);
    var beaten = word != 0u;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let side = 2.0 * vec3f(vec3u(k, k / 2u, k / 4u) % 2u) - 1.0;
        let corner = cell.centre - half_way + side * (0.5 * solids.cell + abs(half_way));
        beaten &= distance(corner, ball.position) - distance(corner, (*witness).position) > margin;
    }
    return beaten;
}

// One workgroup for each proxy.
@compute @workgroup_size(64)
fn list_proxies(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = flat_group(group);
    if (index >= solids.count) {
        return;
    }
    let proxy = proxies[index];
    let footprint = footprint_of(proxy);
    let ball = is_plain_ball(proxy);
    let table = solids.cells.x * solids.cells.y * solids.cells.z;
    for (var i = thread; i < footprint.count; i += 64u) {
        let cell = footprint_cell(footprint, i);
        if (ball) {
            if (distance(cell.centre, proxy.position) - proxy.shape.reach > footprint.near || is_beaten(proxy, cell)) {
                continue;
            }
        } else if (proxy_solid(index, cell.centre, 0.0).distance > footprint.near) {
            continue;
        }
        let entry = atomicAdd(&proxy_lists_out[cell.index], 1u);
        if (FILL_PROXY_LISTS && entry < solids.capacity) {
            atomicStore(&proxy_lists_out[table + entry], index | select(0u, LISTED_BALL, ball));
        } else if (FILL_PROXY_LISTS) {
            atomicAdd(&events.dropped_proxies, 1u);
        }
    }
}
