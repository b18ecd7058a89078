// Arithmetic on four vectors at once.
#include "bodies/state.wgsl"

fn quad_of(v: vec3f) -> Quad {
    return Quad(vec4f(v.x), vec4f(v.y), vec4f(v.z));
}

fn quad_add(a: Quad, b: Quad) -> Quad {
    return Quad(a.x + b.x, a.y + b.y, a.z + b.z);
}

fn quad_scale(a: Quad, s: vec4f) -> Quad {
    return Quad(a.x * s, a.y * s, a.z * s);
}

// a + v·s
fn quad_along(a: Quad, v: vec3f, s: vec4f) -> Quad {
    return Quad(a.x + v.x * s, a.y + v.y * s, a.z + v.z * s);
}

fn quad_dot(a: Quad, v: vec3f) -> vec4f {
    return a.x * v.x + a.y * v.y + a.z * v.z;
}

fn quad_squares(a: Quad) -> vec4f {
    return a.x * a.x + a.y * a.y + a.z * a.z;
}

fn quad_cross(a: Quad, b: Quad) -> Quad {
    return Quad(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

// The weighted sum of the four.
fn quad_sum(a: Quad, weights: vec4f) -> vec3f {
    return vec3f(dot(a.x, weights), dot(a.y, weights), dot(a.z, weights));
}

fn greatest4(v: vec4f) -> f32 {
    return max(max(v.x, v.y), max(v.z, v.w));
}

// One in each of the first `count` places.
fn first_lanes(count: u32) -> vec4f {
    return vec4f(vec4u(0u, 1u, 2u, 3u) < vec4u(count));
}

fn lane(index: u32) -> vec4f {
    return vec4f(vec4u(0u, 1u, 2u, 3u) == vec4u(index));
}

// One in the first place that holds the greatest value.
fn greatest_lane(v: vec4f) -> vec4f {
    let best = greatest4(v);
    return lane(select(select(select(3u, 2u, v.z == best), 1u, v.y == best), 0u, v.x == best));
}

// How a moves against b at each point of a manifold, to first order. It serves for velocities too.
fn relative_motion(arm: Quad, offset: vec3f, shift_a: vec3f, turn_a: vec3f, shift_b: vec3f, turn_b: vec3f) -> Quad {
    return quad_add(quad_of(shift_a - shift_b - cross(turn_b, offset)), quad_cross(quad_of(turn_a - turn_b), arm));
}
