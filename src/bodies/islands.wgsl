// Bodies that touch or are joined form an island, which sleeps and wakes as one. Islands are found afresh each tick
// by a lock-free union-find. A parent is stored inverted, so that cleared memory means "its own root".
#include "bodies/state.wgsl"

override HAS_ISLANDS: bool = false;

fn parent_of(i: u32) -> u32 {
    return min(~atomicLoad(&work[region(PARENT, i)]), i);
}

fn island_of(body: u32) -> u32 {
    var i = body;
    var parent = parent_of(i);
    while (parent != i) {
        let above = parent_of(parent);
        if (above != parent) {
            atomicMax(&work[region(PARENT, i)], ~above);
        }
        i = above;
        parent = parent_of(i);
    }
    return i;
}

// `a` can be pushed. Something fixed joins no island, but keeps one awake while it moves.
fn join_islands(a: u32, b: u32) {
    if (!HAS_ISLANDS) {
        return;
    }
    if (bodies[b].mass == 0.0) {
        atomicOr(&work[region(ISLAND, a)], GROUNDED);
        if (any(bodies[b].velocity != vec3f(0.0)) || any(bodies[b].spin != vec3f(0.0))) {
            bodies[a].calm = 0.0;
        }
        return;
    }
    var roots = vec2u(a, b);
    loop {
        roots = vec2u(island_of(roots.x), island_of(roots.y));
        let low = min(roots.x, roots.y);
        let high = max(roots.x, roots.y);
        if (low == high) {
            break;
        }
        let before = atomicMax(&work[region(PARENT, high)], ~low);
        if (before == 0u) {
            break;
        }
        roots = vec2u(~before, low);
    }
}

@compute @workgroup_size(64)
fn join_linked(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= params.count || !is_free(i)) {
        return;
    }
    let range = partner_range(i);
    for (var k = range.x; k < range.y; k++) {
        if (links[k] < i || bodies[links[k]].mass == 0.0) {
            join_islands(i, links[k]);
        }
    }
}

fn rouse_island(i: u32) {
    if (!HAS_ISLANDS) {
        return;
    }
    if (params.wake != 0u) {
        bodies[i].calm = 0.0;
    }
    let grounded = (atomicLoad(&work[region(ISLAND, i)]) & GROUNDED) != 0u || has_flag(i, BODY_GRIPPED);
    let marks = select(0u, RESTLESS, bodies[i].calm < params.sleep_time) | select(0u, SUPPORTED, grounded);
    let at = region(ISLAND, island_of(i));
    if ((atomicLoad(&work[at]) & marks) != marks) {
        atomicOr(&work[at], marks);
    }
}

// BODY_ASLEEP and BODY_ALOFT, as the body's island has earned them.
fn island_flags(i: u32) -> u32 {
    if (!HAS_ISLANDS) {
        return 0u;
    }
    let marks = atomicLoad(&work[region(ISLAND, island_of(i))]);
    return select(BODY_ASLEEP, 0u, (marks & RESTLESS) != 0u) | select(BODY_ALOFT, 0u, (marks & SUPPORTED) != 0u);
}
