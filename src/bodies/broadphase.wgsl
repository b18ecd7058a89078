// Finds the pairs of parts that may touch during this tick, in a hashed grid with levels. A body is listed once, by
// its centre, at the level whose cells hold its swept box, and searches that level and the coarser ones.
#include "bodies/islands.wgsl"

struct Swept {
    low: vec3f,
    next: u32, // In its bucket's list, or zero.
    high: vec3f,
    key: u32, // Its level and cell; NONE if it is not listed.
}

// Contact slots that are free. A tick takes from the list that the tick before made, then from beyond `used`.
struct Spare {
    count: array<atomic<u32>, 2>,
    used: array<u32, 2>,
    slots: array<u32>,
}

var<storage, read_write> swept: array<Swept>;
var<storage, read_write> spare: Spare;

override HAS_TREES: bool = false; // Some model has several parts.

fn cell_key(cell: vec3i, level: u32) -> u32 {
    let c = bitcast<vec3u>(cell) & vec3u(511u);
    return c.x | (c.y << 9u) | (c.z << 18u) | (level << 27u);
}

// Cells along x stay neighbours in memory.
fn bucket_of(cell: vec3i, level: u32) -> u32 {
    let c = bitcast<vec3u>(cell);
    return region(WORK_REGIONS, (c.x + scramble(c.y + 4099u * c.z + 0x1000193u * level)) & params.bucket_mask);
}

fn cell_size(level: u32) -> f32 {
    return params.cell * f32(1u << level);
}

// Room for what a velocity does not foretell: gravity, and being nudged.
fn allowance(size: f32) -> f32 {
    return 0.02 * size + length(params.gravity) * params.dt * params.dt;
}

// How far turning can carry any point of a body during the tick.
fn swing(i: u32) -> f32 {
    let model = bodies[i].model;
    let is_ball = parts[models[model].first_part].kind == PART_BALL;
    return select(min(length(bodies[i].spin) * params.dt, 1.0) * models[model].reach, 0.0, is_ball);
}

fn travel(i: u32) -> vec3f {
    return (bodies[i].velocity + bodies[i].push * params.dt) * params.dt;
}

@compute @workgroup_size(64)
fn list_bodies(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i == 0u) {
        atomicStore(&spare.count[params.stamp & 1u], 0u);
    }
    if (i >= params.count) {
        return;
    }
    swept[i].key = NONE;
    if (i == 0u || !has_flag(i, BODY_LIVE) || has_flag(i, BODY_INNER)) {
        return;
    }
    let model = bodies[i].model;
    let axes = axes_of(bodies[i].rotation);
    // What may bounce may go any way.
    let bounces = models[model].restitution > 0.0;
    let path = select(0.5 * travel(i), vec3f(0.0), bounces);
    let centre = bodies[i].position + axes * models[model].centre + path;
    let turned = min(abs_matrix(axes) * models[model].extent + swing(i), vec3f(length(models[model].extent) + swing(i)));
    let extent = turned + abs(path) + allowance(models[model].size) + select(0.0, length(travel(i)), bounces);
    let level = u32(clamp(ceil(log2(2.0 * greatest(extent) / params.cell)), 0.0, 30.0));
    let cell = vec3i(floor(centre / cell_size(level)));
    swept[i] = Swept(centre - extent, atomicExchange(&work[bucket_of(cell, level)], i), centre + extent, cell_key(cell, level));
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let at = LEVEL_EXTENTS + 3u * level + axis;
        if (atomicLoad(&work[at]) < bitcast<u32>(extent[axis])) {
            atomicMax(&work[at], bitcast<u32>(extent[axis]));
            atomicOr(&work[LEVEL_MASK], 1u << level);
        }
    }
}

// The slot that a pair had in the last tick, or NONE.
fn former_slot(a: u32, b: u32, pair_parts: u32) -> u32 {
    var low = bodies[a].touch_first;
    let end = low + bodies[a].touch_count;
    var high = end;
    while (low < high) {
        let middle = (low + high) / 2u;
        if (touches[middle].x < b) {
            low = middle + 1u;
        } else {
            high = middle;
        }
    }
    for (; low < end && touches[low].x == b; low++) {
        let slot = touches[low].y / 2u;
        if (!HAS_TREES || contacts[slot].parts == pair_parts) {
            return select(slot, NONE, (touches[low].y & 1u) != 0u);
        }
    }
    return NONE;
}

fn keep_pair(a: u32, b: u32, pair_parts: u32) {
    var slot = former_slot(a, b, pair_parts);
    if (slot != NONE) {
        contacts[slot].state = (contacts[slot].state & 255u) | (params.stamp << 8u);
        return;
    }
    let before = (params.stamp + 1u) & 1u;
    let turn = atomicAdd(&work[SLOTS_TAKEN], 1u);
    let listed = atomicLoad(&spare.count[before]);
    slot = spare.used[before] + turn - listed;
    if (turn < listed) {
        slot = spare.slots[turn];
    }
    if (slot < params.contact_capacity) {
        contacts[slot].normal = vec3f(0.0);
        contacts[slot].penalty = 0.0;
        contacts[slot].a = a;
        contacts[slot].b = b;
        contacts[slot].parts = pair_parts;
        contacts[slot].state = params.stamp << 8u;
    }
}

fn middle_of(v: vec3f) -> f32 {
    return max(min(v.x, v.y), min(max(v.x, v.y), v.z));
}

// Tests the face axes of the parts' boxes. a moves by `path` against b, and either may stray by `stray`.
fn may_meet(a: Part, b: Part, path: vec3f, stray: f32, size: f32) -> bool {
    let d = a.position - b.position;
    if (a.kind == PART_BALL && b.kind == PART_BALL) {
        let nearest = d + path * clamp(-dot(d, path) / max(dot(path, path), 1e-20), 0.0, 1.0);
        return length(nearest) < a.radius + b.radius + stray + allowance(size);
    }
    let axes_a = axes_of(a.rotation);
    let axes_b = axes_of(b.rotation);
    let across = abs_matrix(transpose(axes_b) * axes_a);
    let midway = d + 0.5 * path;
    let grown = a.radius + b.radius + stray;
    let apart_a = abs(midway * axes_a) - 0.5 * abs(path * axes_a) - a.extent - b.extent * across - grown;
    let apart_b = abs(midway * axes_b) - 0.5 * abs(path * axes_b) - b.extent - across * a.extent - grown;
    // Boxes that at most graze along an edge, as diagonal neighbours in a stack do, carry no load.
    let grazing = a.kind == PART_BOX && b.kind == PART_BOX && middle_of(apart_b) > -0.02 * size;
    return !grazing && max(greatest(apart_a), greatest(apart_b)) < allowance(size);
}

// Nodes that are neighbours at rest are held apart by their elements, and a blade cuts rather than pushes.
fn is_exempt(a: u32, b: u32) -> bool {
    let model = bodies[a].model;
    if (!has_flag(a, BODY_NODE)) {
        return has_flag(b, BODY_NODE) && models[bodies[b].model].blade == a;
    }
    if (model != bodies[b].model || copy_of(a) != copy_of(b)) {
        return models[model].blade == b;
    }
    return models[model].self_contact == 0u || distance(bodies[a].home, bodies[b].home) < 4.2 * models[model].reach;
}

fn consider(i: u32, j: u32) {
    let i_leads = bodies[i].mass > 0.0 && (i > j || bodies[j].mass == 0.0);
    let a = select(j, i, i_leads);
    let b = select(i, j, i_leads);
    if (bodies[a].mass == 0.0 || (HAS_LINKS && is_exempt(a, b))) {
        return;
    }
    let model_a = bodies[a].model;
    let model_b = bodies[b].model;
    let path = travel(a) - travel(b);
    let bounces = max(models[model_a].restitution, models[model_b].restitution) > 0.0;
    let size = min(models[model_a].size, models[model_b].size);
    // A rebound must find every wall in reach, but in a crowd it would pair everything with everything.
    let rebound = min(length(path), select(HUGE, size, bodies[b].mass > 0.0));
    let stray = swing(a) + swing(b) + select(0.0, rebound, bounces);
    let origin_b = bodies[b].position - bodies[a].position;
    let first_a = models[model_a].first_part;
    let first_b = models[model_b].first_part;
    if (!HAS_TREES) {
        if (may_meet(placed_part(a, first_a, vec3f(0.0)), placed_part(b, first_b, origin_b), path, stray, size)) {
            keep_pair(a, b, 0u);
        }
        return;
    }
    for (var p = first_a; p < models[model_a].end_part; p++) {
        let part_a = placed_part(a, p, vec3f(0.0));
        var q = select(first_b, NONE, part_a.kind == PART_BRANCH);
        while (q < models[model_b].end_part) {
            let part_b = placed_part(b, q, origin_b);
            let near = may_meet(part_a, part_b, path, stray, size);
            if (near && part_b.kind != PART_BRANCH) {
                keep_pair(a, b, (p - first_a) | ((q - first_b) << PART_BITS));
            }
            q += select(part_b.skip, 1u, near);
        }
    }
}

fn consider_floor(i: u32) {
    let model = bodies[i].model;
    let fall = max(-travel(i).y, 0.0) + select(0.0, length(travel(i)), models[model].restitution > 0.0);
    for (var p = models[model].first_part; p < models[model].end_part; p++) {
        let part = placed_part(i, p, bodies[i].position);
        let depth = dot(abs(unrotate(part.rotation, vec3f(0.0, 1.0, 0.0))), part.extent) + part.radius;
        if (part.kind != PART_BRANCH && part.position.y - depth < fall + swing(i) + 2.0 * allowance(models[model].size)) {
            keep_pair(i, 0u, p - models[model].first_part);
        }
    }
}

// The search only gathers, and stops when it has a batch; threads then test their batches side by side.
const BATCH = 16u;

@compute @workgroup_size(64)
fn find_pairs(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= params.count || swept[i].key == NONE) {
        return;
    }
    let own = swept[i];
    if (params.has_floor != 0u && bodies[i].mass > 0.0 && own.low.y < allowance(0.0)) {
        consider_floor(i);
    }
    let own_level = own.key >> 27u;
    var levels = (atomicLoad(&work[LEVEL_MASK]) >> own_level) << own_level;
    var level = 0u;
    var first = vec3i(0);
    var last = vec3i(0, 0, -1);
    var cell = vec3i(0);
    var key = 0u;
    var j = 0u;
    var batch: array<u32, BATCH>;
    var searching = true;
    while (searching) {
        var found = 0u;
        while (found < BATCH) {
            if (j != 0u) {
                let other = swept[j];
                let overlaps = all(other.low <= own.high) && all(other.high >= own.low);
                if (overlaps && other.key == key && (level > own_level || j < i)) {
                    batch[found] = j;
                    found++;
                }
                j = other.next;
                continue;
            }
            if (cell.z > last.z) {
                if (levels == 0u) {
                    searching = false;
                    break;
                }
                level = firstTrailingBit(levels);
                levels &= levels - 1u;
                let at = LEVEL_EXTENTS + 3u * level;
                let widest = bitcast<vec3f>(vec3u(atomicLoad(&work[at]), atomicLoad(&work[at + 1u]), atomicLoad(&work[at + 2u])));
                first = vec3i(floor((own.low - widest) / cell_size(level)));
                last = min(vec3i(floor((own.high + widest) / cell_size(level))), first + 3);
                cell = first;
            }
            key = cell_key(cell, level);
            j = atomicLoad(&work[bucket_of(cell, level)]);
            cell.x++;
            if (cell.x > last.x) {
                cell = select(vec3i(first.x, cell.y + 1, cell.z), vec3i(first.xy, cell.z + 1), cell.y == last.y);
            }
        }
        for (var k = 0u; k < found; k++) {
            consider(i, batch[k]);
        }
    }
}

// ---- From pairs to each body's list of contacts ----

fn are_jointed(a: u32, b: u32) -> bool {
    let range = link_range(a);
    for (var k = range.x; k < range.y && links[k] < LINK_ELEMENT; k++) {
        let j = links[k];
        let joins = b != 0u && (joints[j].a == b || joints[j].b == b);
        let buried = (joints[j].flags & JOINT_BURIED) != 0u && has_flag(b, BODY_COLLIDER);
        if ((joins || buried) && (joints[j].flags & (JOINT_LIVE | JOINT_COLLIDES)) == JOINT_LIVE) {
            return true;
        }
    }
    return false;
}

// Slots in use or freed, as of this tick, were there no limit.
fn slots_wanted() -> u32 {
    let before = (params.stamp + 1u) & 1u;
    let listed = atomicLoad(&spare.count[before]);
    return spare.used[before] + max(atomicLoad(&work[SLOTS_TAKEN]), listed) - listed;
}

// Frees the slots of pairs that were not found again, and counts the rest.
@compute @workgroup_size(64)
fn count_contacts(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let used = min(slots_wanted(), params.contact_capacity);
    let thread = flat_thread(id, 64u);
    if (thread == 0u) {
        spare.used[params.stamp & 1u] = used;
        status.overflow += slots_wanted() - used;
    }
    for (var slot = thread; slot < used; slot += 64u * groups.x * groups.y) {
        let a = contacts[slot].a;
        let b = contacts[slot].b;
        if ((contacts[slot].state >> 8u) != params.stamp || are_jointed(a, b)) {
            contacts[slot].state = 0u;
            spare.slots[atomicAdd(&spare.count[params.stamp & 1u], 1u)] = slot;
            continue;
        }
        atomicAdd(&work[region(DEGREE, a)], 1u);
        if (bodies[b].mass > 0.0) {
            atomicAdd(&work[region(DEGREE, b)], 1u);
        }
        join_islands(a, b);
    }
}

var<workgroup> group_touches: atomic<u32>;
var<workgroup> group_bodies: atomic<u32>;
var<workgroup> group_start: u32;

@compute @workgroup_size(64)
fn reserve_touches(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
    let i = flat_thread(id, 64u);
    if (local == 0u) {
        atomicStore(&group_touches, 0u);
        atomicStore(&group_bodies, 0u);
    }
    workgroupBarrier();
    var degree = 0u;
    if (i < params.count && is_free(i)) {
        degree = atomicLoad(&work[region(DEGREE, i)]);
        atomicAdd(&group_bodies, 1u);
        rouse_island(i);
    }
    let offset = atomicAdd(&group_touches, degree);
    workgroupBarrier();
    if (local == 0u) {
        group_start = atomicAdd(&work[TOUCH_TOTAL], atomicLoad(&group_touches));
        atomicAdd(&work[BODY_TOTAL], atomicLoad(&group_bodies));
    }
    workgroupBarrier();
    if (i < params.count) {
        bodies[i].touch_first = group_start + offset;
        bodies[i].touch_count = degree;
        atomicStore(&work[region(DEGREE, i)], select(NONE, group_start + offset, degree > 0u));
    }
}

@compute @workgroup_size(64)
fn fill_touches(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let used = spare.used[params.stamp & 1u];
    let thread = flat_thread(id, 64u);
    if (thread == 0u) {
        status.contacts = slots_wanted() - atomicLoad(&spare.count[params.stamp & 1u]);
    }
    for (var slot = thread; slot < used; slot += 64u * groups.x * groups.y) {
        if (contacts[slot].state == 0u) {
            continue;
        }
        let a = contacts[slot].a;
        let b = contacts[slot].b;
        touches[atomicAdd(&work[region(DEGREE, a)], 1u)] = vec2u(b, 2u * slot);
        if (atomicLoad(&work[region(DEGREE, b)]) != NONE) {
            touches[atomicAdd(&work[region(DEGREE, b)], 1u)] = vec2u(a, 2u * slot + 1u);
        }
    }
}
