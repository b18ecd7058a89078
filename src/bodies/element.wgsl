// The forces inside cloth and soft bodies, on one node at a time.
#include "bodies/joint.wgsl"

// From node `base` to node `n`, at the start of the step and now. Differences are taken first, for precision.
fn node_edge(n: u32, base: u32, i: u32, own: Step) -> mat2x3f {
    let before = bodies[n].position - bodies[base].position;
    return mat2x3f(before, before + (step_of(n, i, own).shift - step_of(base, i, own).shift));
}

// The tension in a thread of this length, then its stiffness.
fn thread_force(e: u32, span: f32) -> vec2f {
    let row = Row(vec3f(0.0), 0.0, 0.0, 0.0, HUGE, false);
    return row_force(row, span - elements[e].a.x, elements[e].b.x, elements[e].b.y, elements[e].a.y);
}

fn add_thread(block: ptr<function, Block>, e: u32, other: u32, i: u32, own: Step) {
    let edge = node_edge(other, i, i, own)[1];
    let span = max(length(edge), 1e-3 * elements[e].a.x);
    let f = thread_force(e, span);
    let sideways = abs(f.x) / span;
    (*block).force += edge * (f.x / span);
    (*block).linear = with_outer((*block).linear, edge / span, max(f.y - sideways, 0.0));
    (*block).linear.diagonal += sideways;
}

// The quadratic bending of Bergou et al. 2006, measured from the curvature at rest.
fn add_bend(block: ptr<function, Block>, e: u32, corner: u32, i: u32, own: Step) {
    let nodes = elements[e].nodes;
    let weights = elements[e].a;
    var curvature = vec3f(0.0);
    /* unroll */ for (var k = 1u; k < 4u; k++) {
        curvature += weights[k] * node_edge(nodes[k], nodes.x, i, own)[1];
    }
    let excess = curvature - elements[e].c.x * normalize_or(curvature, vec3f(0.0));
    let weight = dot(weights, lane(corner));
    (*block).force -= elements[e].c.y * weight * excess;
    (*block).linear.diagonal += elements[e].c.y * weight * weight;
}

// Stable Neo-Hookean (Smith, de Goes and Kim 2018). One node's block is exact, and positive definite even when the
// element is inverted. Damping acts on the change in FᵀF, so it leaves rotation alone.
fn add_tet(block: ptr<function, Block>, e: u32, corner: u32, i: u32, own: Step) {
    let tet = elements[e];
    let x = node_edge(tet.nodes.y, tet.nodes.x, i, own);
    let y = node_edge(tet.nodes.z, tet.nodes.x, i, own);
    let z = node_edge(tet.nodes.w, tet.nodes.x, i, own);
    let gradients = mat3x3f(tet.a.xyz, tet.b.xyz, tet.c.xyz);
    let before = mat3x3f(x[0], y[0], z[0]) * transpose(gradients);
    let f = mat3x3f(x[1], y[1], z[1]) * transpose(gradients);
    let b = gradients * (lane(corner).yzw - lane(corner).x);
    let cofactor = mat3x3f(cross(f[1], f[2]), cross(f[2], f[0]), cross(f[0], f[1]));
    let c = cofactor * b;
    let fb = f * b;
    let shear = tet.a.w;
    let bulk = tet.b.w;
    let viscous = 0.5 * shear * tet.c.w / params.h;
    let straining = fb * f - (before * b) * before;
    (*block).force -= shear * (fb - c) + bulk * (dot(f[0], cofactor[0]) - 1.0) * c + viscous * (f * straining);
    var s = with_outer(with_outer((*block).linear, c, bulk), fb, viscous);
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        s = with_outer(s, f[k], viscous * dot(b, b));
    }
    (*block).linear = Symmetric(s.diagonal + shear * dot(b, b), s.off);
}

fn is_tet(link: u32) -> bool {
    return link >= LINK_ELEMENT && elements[element_of(link)].kind == ELEMENT_TET;
}

// Between steps.
fn deformation_of(tet: Element) -> mat3x3f {
    let p = bodies[tet.nodes.x].position;
    let edges = mat3x3f(bodies[tet.nodes.y].position - p, bodies[tet.nodes.z].position - p, bodies[tet.nodes.w].position - p);
    return edges * transpose(mat3x3f(tet.a.xyz, tet.b.xyz, tet.c.xyz));
}

fn add_element(block: ptr<function, Block>, link: u32, i: u32, own: Step) {
    let e = element_of(link);
    let corner = link & 3u;
    let kind = elements[e].kind;
    if (kind == ELEMENT_THREAD) {
        add_thread(block, e, elements[e].nodes[1u - corner], i, own);
    } else if (kind == ELEMENT_BEND) {
        add_bend(block, e, corner, i, own);
    } else if (kind == ELEMENT_TET) {
        add_tet(block, e, corner, i, own);
    }
}

fn update_element(link: u32, i: u32, own: Step) {
    let e = element_of(link);
    if (elements[e].kind != ELEMENT_THREAD) {
        return;
    }
    let other = elements[e].nodes[1u - (link & 3u)];
    if (steps[other].colour > own.colour) {
        return;
    }
    let tension = thread_force(e, length(node_edge(other, i, i, own)[1])).x;
    let penalty = ramped_penalty(elements[e].b.y, tension, abs(tension - elements[e].b.x), own.moved + steps[other].moved);
    elements[e].b = vec4f(tension, penalty, 0.0, 0.0);
}
