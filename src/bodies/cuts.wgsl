// A blade removes the elements that it crosses. Their mass stays with the nodes, and a tetrahedron records where the
// blade lay in it, so that the two sides can be drawn up to the blade and can rest on it and on each other.
#include "bodies/element.wgsl"

const CUT_VOLUME = -1.0; // Marks a tetrahedron that was cut. a: its corners' heights above the blade. b.x: half its thickness.

fn segment_meets_box(p: vec3f, q: vec3f, extent: vec3f) -> bool {
    let per = 1.0 / select(q - p, vec3f(1e-12), abs(q - p) < vec3f(1e-12));
    return max(greatest(-p * per - extent * abs(per)), 0.0) <= min(least(-p * per + extent * abs(per)), 1.0);
}

// Whether the blade's box, swept over this step, crosses an edge of the element as it is now.
fn try_cut(e: u32) -> bool {
    let nodes = elements[e].nodes;
    let blade = models[bodies[nodes.x].model].blade;
    if (blade == 0u || !has_flag(blade, BODY_LIVE)) {
        return false;
    }
    let q = bodies[blade].rotation;
    let model = bodies[blade].model;
    let extent = models[model].extent;
    let path = 0.5 * params.h * unrotate(q, bodies[blade].velocity);
    let centre = bodies[blade].position + rotate(q, models[model].centre + path);
    var points = mat4x3f();
    var cut = false;
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        points[k] = unrotate(q, bodies[nodes[k]].position - centre);
        /* unroll */ for (var m = 0u; m < 3u; m++) {
            cut = cut || (m < k && segment_meets_box(points[k], points[m], extent + abs(path)));
        }
    }
    if (cut && elements[e].kind == ELEMENT_TET) {
        elements[e].a = unit_axis(greatest_axis(-extent)) * points;
        elements[e].b.x = least(extent);
        elements[e].volume = CUT_VOLUME;
    }
    return cut;
}

fn was_cut(link: u32) -> bool {
    return link >= LINK_ELEMENT && elements[element_of(link)].volume == CUT_VOLUME;
}

// Once a tick: notes the side of the blade on which each node was left.
@compute @workgroup_size(64)
fn mark_sides(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    let range = link_range(i);
    for (var k = range.x; k < range.y; k++) {
        if (was_cut(links[k])) {
            let height = elements[element_of(links[k])].a[links[k] & 3u];
            let face = elements[element_of(links[k])].b.x;
            bodies[i].flags |= select(0u, BODY_CUT_OVER, height > face) | select(0u, BODY_CUT_UNDER, height < -face);
        }
    }
}

// From a node to the blade's face, at rest, along the cut edge that crossed it most squarely.
fn stump_of(i: u32) -> vec3f {
    var best = vec4f(0.0);
    let range = link_range(i);
    for (var k = range.x; k < range.y; k++) {
        if (!was_cut(links[k])) {
            continue;
        }
        let tet = elements[element_of(links[k])];
        let own = dot(tet.a, lane(links[k] & 3u));
        /* unroll */ for (var m = 0u; m < 4u; m++) {
            let edge = bodies[tet.nodes[m]].home - bodies[i].home;
            let rise = abs(tet.a[m] - own);
            if (sign_of(own) * tet.a[m] < tet.b.x && rise > best.w * length(edge)) {
                best = vec4f(edge * max(abs(own) - tet.b.x, 0.0) / rise, rise / length(edge));
            }
        }
    }
    return best.xyz;
}

// A node's stump and a further offset in the shape's frame, as the tetrahedra that are left carry them.
fn carried_offset(i: u32, offset: vec3f) -> vec3f {
    let stump = stump_of(i);
    var sum = vec4f(0.0);
    let range = link_range(i);
    for (var k = range.x; k < range.y && any(stump + offset != vec3f(0.0)); k++) {
        if (is_tet(links[k])) {
            let tet = elements[element_of(links[k])];
            let p = bodies[tet.nodes.x].home;
            let edges = mat3x3f(bodies[tet.nodes.y].home - p, bodies[tet.nodes.z].home - p, bodies[tet.nodes.w].home - p);
            let unturned = mat3x3f(tet.a.xyz, tet.b.xyz, tet.c.xyz) * (stump * edges);
            sum += tet.volume * vec4f(deformation_of(tet) * (unturned + offset), 1.0);
        }
    }
    return sum.xyz / max(sum.w, 1e-30);
}
