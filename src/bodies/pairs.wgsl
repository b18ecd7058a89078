// Decides which parts of two bodies may touch during this tick. Such a pair has a contact slot, and keeps it while it lasts.
#include "bodies/state.wgsl"

// Contact slots that are free. A tick takes from the list that the tick before made, then from beyond `used`.
struct Spare {
    count: array<atomic<u32>, 2>,
    used: array<u32, 2>,
    slots: array<u32>,
}

var<storage, read_write> spare: Spare;

override HAS_TREES: bool = false; // Some model has several parts.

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

// The slot that a pair had in the last tick, or NONE. It is sought in the list of body i, which is a on side 0.
fn former_slot(i: u32, partner: u32, pair_parts: u32, side: u32) -> u32 {
    let end = bodies[i].touch_first + bodies[i].touch_count;
    for (var at = first_touch_from(i, partner); at < end && touches[at].x == partner; at++) {
        let slot = touch_slot(touches[at]);
        if (!(HAS_TREES || HAS_PLATES) || contacts[slot].parts == pair_parts) {
            return select(NONE, slot, (touches[at].y & 1u) == side);
        }
    }
    return NONE;
}

fn keep_pair(a: u32, b: u32, pair_parts: u32) {
    keep_slot(former_slot(a, b, pair_parts, 0u), a, b, pair_parts);
}

fn keep_slot(former: u32, a: u32, b: u32, pair_parts: u32) {
    var slot = former;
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

// A blade cuts rather than pushes. But the flat of a thin one holds off what it has cut, or it would shave off more.
fn passes_through(node: u32, other: u32) -> bool {
    let model = bodies[node].model;
    let is_thin = least(models[bodies[other].model].extent) < 0.5 * models[model].reach;
    return models[model].blade == other && !(is_thin && has_flag(node, BODY_CUT_OVER | BODY_CUT_UNDER));
}

// Nodes that are neighbours at rest are held apart by their elements, until those are cut.
fn is_exempt(a: u32, b: u32) -> bool {
    let model = bodies[a].model;
    if (!has_flag(a, BODY_NODE)) {
        return has_flag(b, BODY_NODE) && passes_through(b, a);
    }
    if (model != bodies[b].model || copy_of(a) != copy_of(b)) {
        return passes_through(a, b);
    }
    let parted = (has_flag(a, BODY_CUT_OVER) && has_flag(b, BODY_CUT_UNDER)) || (has_flag(a, BODY_CUT_UNDER) && has_flag(b, BODY_CUT_OVER));
    return models[model].self_contact == 0u || (!parted && distance(bodies[a].home, bodies[b].home) < 4.2 * models[model].reach);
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
