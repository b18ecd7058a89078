// Each plate searches the tree for the parts that could pass between its nodes during this tick.
#include "bodies/pairs.wgsl"
#include "bodies/plate.wgsl"
#include "bodies/tree.wgsl"

@compute @workgroup_size(64)
fn list_plates(@builtin(global_invocation_id) id: vec3u) {
    let p = flat_thread(id, 64u);
    if (p < params.plate_count) {
        let nodes = select(vec3u(0u), plates[p].vertices, is_present(plates[p]));
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            atomicStore(&work[plate_copy(p) + k], nodes[k]);
        }
    }
}

struct SweptPlate {
    index: u32,
    nodes: vec3u,
    corners: mat3x3f, // From the first.
    path: vec3f, // The mean of theirs.
    stray: f32, // The most that one differs.
}

// Tests the axes of the part's box, and the plate's normal.
fn plate_may_meet(plate: SweptPlate, part: Part, path: vec3f, stray: f32) -> bool {
    let model = bodies[plate.nodes.x].model;
    let cell = 2.0 * models[model].reach;
    let wide = part_width(part) >= cell;
    // Nodes keep off a large ball by themselves.
    if (part.kind == PART_BALL && cell * cell < 4.0 * part.radius * (models[model].skin - plate_radius(model))) {
        return false;
    }
    // Nothing else stops a narrow part, so it is given room for the plate to be jerked towards it.
    let room = part.radius + plate_radius(model) + stray + select(0.5 * cell, 0.0, wide);
    let axes = axes_of(part.rotation);
    let shift = 0.5 * path - part.position;
    let c = transpose(axes) * (plate.corners + mat3x3f(shift, shift, shift));
    let spread = 0.5 * abs(path * axes);
    let low = min(c[0], min(c[1], c[2])) - spread;
    let high = max(c[0], max(c[1], c[2])) + spread;
    let normal = normalize_or(cross(c[1] - c[0], c[2] - c[0]), vec3f(0.0));
    let apart = max(greatest(max(low, -high) - part.extent), abs(dot(normal, c[0])) - dot(abs(normal), part.extent + spread));
    // And off the middle of a box's face.
    let on_face = wide && part.kind == PART_BOX && middle_of(max(high, -low) - part.extent) < -stray;
    return apart < room && !on_face;
}

fn consider_plate(plate: SweptPlate, j: u32) {
    let nodes = plate.nodes;
    let model = bodies[nodes.x].model;
    let theirs = bodies[j].model;
    // A node may be pinned inside what is fixed, and its plates could never get clear.
    let pinned = min(bodies[nodes.x].mass, min(bodies[nodes.y].mass, bodies[nodes.z].mass)) == 0.0;
    if (theirs == model || models[model].blade == j || (pinned && bodies[j].mass == 0.0)) {
        return;
    }
    let path = plate.path - travel(j);
    let stray = plate.stray + swing(j) + allowance(min(models[model].size, models[theirs].size));
    let first = models[theirs].first_part;
    let end = min(models[theirs].end_part, first + (1u << PART_BITS));
    var q = first;
    while (q < end) {
        let part = placed_part(j, q, bodies[j].position - bodies[nodes.x].position);
        let near = plate_may_meet(plate, part, path, stray);
        if (near && part.kind != PART_BRANCH && meets_plates(model, j, q - first)) {
            let pair_parts = (q - first + 1u) | ((plate.index + 1u) << PART_BITS);
            let free = bodies[j].mass > 0.0;
            keep_slot(former_slot(select(nodes.x, j, free), select(j, nodes.x, free), pair_parts, u32(free)), nodes.x, j, pair_parts);
        }
        q += select(1u, part.skip, part.kind == PART_BRANCH && !near);
    }
}

@compute @workgroup_size(64)
fn find_plate_pairs(@builtin(global_invocation_id) id: vec3u) {
    let p = flat_thread(id, 64u);
    if (p >= params.plate_count || atomicLoad(&work[plate_copy(p)]) == 0u) {
        return;
    }
    let nodes = vec3u(atomicLoad(&work[plate_copy(p)]), atomicLoad(&work[plate_copy(p) + 1u]), atomicLoad(&work[plate_copy(p) + 2u]));
    let origin = bodies[nodes.x].position;
    let c = mat3x3f(vec3f(0.0), bodies[nodes.y].position - origin, bodies[nodes.z].position - origin);
    let paths = mat3x3f(travel(nodes.x), travel(nodes.y), travel(nodes.z));
    let path = paths * vec3f(1.0 / 3.0);
    let stray = max(distance(paths[0], path), max(distance(paths[1], path), distance(paths[2], path)));
    let model = bodies[nodes.x].model;
    let room = stray + plate_radius(model) + models[model].reach;
    let low = origin + min(c[0], min(c[1], c[2])) + min(path, vec3f(0.0)) - room;
    let high = origin + max(c[0], max(c[1], c[2])) + max(path, vec3f(0.0)) + room;
    let own = vec2u(models[model].first_body + copy_of(nodes.x) * models[model].copy_bodies, models[model].copy_bodies);
    var at = 0u;
    while (at != NONE) {
        let node = tree[at];
        let near = overlaps(node, low, high);
        if (near && is_leaf(at) && node.below - own.x >= own.y) {
            consider_plate(SweptPlate(p, nodes, c, path, stray), node.below);
        }
        at = select(node.after, node.below, near && !is_leaf(at));
    }
}
