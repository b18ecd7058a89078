// Colours the bodies so that no two neighbours share one (Jones and Plassmann 1993). Last tick's colours are kept,
// and only clashes redone. A body waits for every neighbour that outranks it, so the result is that of one greedy
// pass in order of rank, however the threads happen to run.
#include "bodies/islands.wgsl"

const UNCOLOURED = NONE;

fn outranks(a: u32, b: u32) -> bool {
    return scramble(a) > scramble(b);
}

fn neighbour_count(i: u32) -> u32 {
    let range = partner_range(i);
    return bodies[i].touch_count + range.y - range.x;
}

fn neighbour(i: u32, k: u32) -> u32 {
    let touching = bodies[i].touch_count;
    if (HAS_LINKS && k >= touching) {
        return links[partner_range(i).x + k - touching];
    }
    return touches[bodies[i].touch_first + k].x;
}

// Colours count from 1; zero gives no bit.
fn colour_bit(colour: u32) -> vec4u {
    return select(vec4u(0u), vec4u(1u << ((colour - 1u) & 31u)), vec4u(0u, 1u, 2u, 3u) == vec4u((colour - 1u) / 32u));
}

fn lowest_free(taken: vec4u) -> u32 {
    let bits = select(firstTrailingBit(~taken) + vec4u(1u, 33u, 65u, 97u), vec4u(NONE), taken == vec4u(NONE));
    return min(min(bits.x, bits.y), min(bits.z, bits.w));
}

fn comes_after(a: vec2u, b: vec2u) -> bool {
    if (a.x != b.x) {
        return a.x > b.x;
    }
    return contacts[a.y / 2u].parts > contacts[b.y / 2u].parts;
}

// Shell's sort. A fixed order of summation is what makes runs repeat.
fn sort_touches(first: u32, count: u32) {
    var gap = 1u;
    while (9u * gap < count) {
        gap = 3u * gap + 1u;
    }
    for (; gap > 0u; gap /= 3u) {
        for (var k = gap; k < count; k++) {
            let held = touches[first + k];
            var at = k;
            for (; at >= gap && comes_after(touches[first + at - gap], held); at -= gap) {
                touches[first + at] = touches[first + at - gap];
            }
            touches[first + at] = held;
        }
    }
}

@compute @workgroup_size(64)
fn review_colours(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= params.count || !is_free(i)) {
        return;
    }
    sort_touches(bodies[i].touch_first, bodies[i].touch_count);
    bodies[i].flags = (bodies[i].flags & ~(BODY_ASLEEP | BODY_ALOFT)) | island_flags(i);
    if (has_flag(i, BODY_ASLEEP)) {
        return;
    }
    var colour = bodies[i].colour;
    var taken = vec4u(0u);
    var clashes = colour == 0u;
    let count = neighbour_count(i);
    for (var k = 0u; k < count; k++) {
        let j = neighbour(i, k);
        let theirs = bodies[j].colour;
        taken |= colour_bit(theirs);
        clashes = clashes || (theirs == colour && outranks(j, i));
    }
    // Now and then a body moves down to a free colour, or their number would only ever grow.
    if (clashes || (lowest_free(taken) < colour && ((scramble(i) + params.stamp) & 3u) == 0u)) {
        colour = UNCOLOURED;
        atomicStore(&work[region(PENDING, atomicAdd(&work[PENDING_TOTAL], 1u))], i);
    }
    atomicStore(&work[region(COLOUR, i)], colour);
}

// Returns whether the body has its answer.
fn try_colour(i: u32) -> bool {
    if (atomicLoad(&work[region(COLOUR, i)]) != UNCOLOURED) {
        return true;
    }
    var taken = vec4u(0u);
    let count = neighbour_count(i);
    for (var k = 0u; k < count; k++) {
        let j = neighbour(i, k);
        let theirs = atomicLoad(&work[region(COLOUR, j)]);
        if (theirs == UNCOLOURED && outranks(j, i)) {
            return false;
        }
        taken |= colour_bit(theirs);
    }
    var colour = lowest_free(taken);
    if (colour == NONE) {
        colour = 0u; // It waits out this tick.
        atomicAdd(&work[CROWDED_TOTAL], 1u);
    }
    atomicStore(&work[region(COLOUR, i)], colour);
    return true;
}

@compute @workgroup_size(64)
fn colour_round(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let count = atomicLoad(&work[PENDING_TOTAL]);
    for (var k = flat_thread(id, 64u); k < count; k += 64u * groups.x * groups.y) {
        _ = try_colour(atomicLoad(&work[region(PENDING, k)]));
    }
}

override TEAM: u32 = 128u; // Threads in the kernels that run as one workgroup.

var<workgroup> unfinished: atomic<u32>;
var<workgroup> carry_on: u32;

// One workgroup runs as many more rounds as it takes, so the colouring is always whole.
@compute @workgroup_size(TEAM)
fn finish_colours(@builtin(local_invocation_index) local: u32) {
    let count = atomicLoad(&work[PENDING_TOTAL]);
    var next = local; // This thread's bodies before it are done.
    atomicStore(&unfinished, 0u);
    workgroupBarrier();
    loop {
        var stuck = false;
        for (var k = next; k < count; k += TEAM) {
            stuck = !try_colour(atomicLoad(&work[region(PENDING, k)])) || stuck;
            next = select(k + TEAM, next, stuck);
        }
        if (stuck) {
            atomicStore(&unfinished, 1u);
        }
        storageBarrier();
        workgroupBarrier();
        if (local == 0u) {
            carry_on = atomicExchange(&unfinished, 0u);
        }
        if (workgroupUniformLoad(&carry_on) == 0u) {
            break;
        }
    }
}

var<workgroup> group_counts: array<atomic<u32>, COLOUR_LIMIT>;
var<workgroup> group_starts: array<u32, COLOUR_LIMIT>;

@compute @workgroup_size(128)
fn rank_colours(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let i = flat_thread(id, 128u);
    var colour = 0u;
    var rank = 0u;
    atomicStore(&group_counts[local], 0u);
    workgroupBarrier();
    if (i < params.count) {
        colour = atomicLoad(&work[region(COLOUR, i)]);
    }
    if (colour != 0u) {
        rank = atomicAdd(&group_counts[colour - 1u], 1u);
    }
    workgroupBarrier();
    let count = atomicLoad(&group_counts[local]);
    if (count > 0u) {
        group_starts[local] = atomicAdd(&work[COLOUR_COUNTS + local], count);
        atomicMax(&work[COLOURS_USED], local + 1u);
    }
    workgroupBarrier();
    if (colour != 0u) {
        atomicStore(&work[region(RANK, i)], group_starts[colour - 1u] + rank);
    }
}

fn colour_start(index: u32) -> u32 {
    var start = 0u;
    for (var c = 0u; c < index; c++) {
        start += atomicLoad(&work[COLOUR_COUNTS + c]);
    }
    return start;
}

fn report_colours() {
    let used = atomicLoad(&work[COLOURS_USED]);
    status.ticks++;
    status.colours = used;
    status.awake = colour_start(used) + atomicLoad(&work[CROWDED_TOTAL]);
    status.bodies = atomicLoad(&work[BODY_TOTAL]);
    status.recoloured = atomicLoad(&work[PENDING_TOTAL]);
    status.crowded += atomicLoad(&work[CROWDED_TOTAL]);
}

// Lists the bodies by colour.
@compute @workgroup_size(128)
fn order_bodies(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 128u);
    if (i < atomicLoad(&work[COLOURS_USED])) {
        atomicStore(&work[COLOUR_STARTS + i], colour_start(i));
    }
    if (i < WIDE_COLOURS) {
        status.population[i] = atomicLoad(&work[COLOUR_COUNTS + i]);
    }
    if (i == 0u) {
        report_colours();
    }
    if (i >= params.count) {
        return;
    }
    let colour = atomicLoad(&work[region(COLOUR, i)]);
    steps[i].colour = colour;
    if (!has_flag(i, BODY_ASLEEP)) {
        bodies[i].colour = colour;
    }
    if (colour != 0u) {
        atomicStore(&work[region(ORDER, colour_start(colour - 1u) + atomicLoad(&work[region(RANK, i)]))], i);
    }
}
