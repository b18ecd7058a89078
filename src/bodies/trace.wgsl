// Where a ray meets a convex part.
#include "bodies/boxes.wgsl"

// The outward normal, then no more than the distance.
fn part_distance(part: Part, point: vec3f) -> vec4f {
    if (part.kind != PART_HULL) {
        return primitive_distance(part, point);
    }
    let p = unrotate(part.rotation, point - part.position);
    var best = vec4f(0.0, 1.0, 0.0, -HUGE);
    for (var k = 0u; k < part.faces; k++) {
        let plane = corners[part.first + part.vertices + 3u * k];
        best = select(best, vec4f(plane.xyz, dot(plane.xyz, p) - plane.w), dot(plane.xyz, p) - plane.w > best.w);
    }
    return vec4f(rotate(part.rotation, best.xyz), best.w);
}

fn trace_triangle(part: Part, origin: vec3f, direction: vec3f) -> vec4f {
    let p = unrotate(part.rotation, origin - part.position);
    let d = unrotate(part.rotation, direction);
    if (p.y * d.y >= 0.0) {
        return vec4f(HUGE);
    }
    let t = -p.y / d.y;
    var sides = vec3f(0.0);
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        let corner = corners[part.first + k].xyz;
        sides[k] = cross(corners[part.first + (k + 1u) % 3u].xyz - corner, p + t * d - corner).y;
    }
    // Neighbours overlap a little, so that nothing passes between them.
    let inside = least(sides / (sides.x + sides.y + sides.z)) > -1e-3;
    return vec4f(rotate(part.rotation, vec3f(0.0, sign_of(p.y), 0.0)), select(HUGE, t, inside));
}

// Newton's method, which cannot overshoot a convex part. Returns the normal and the distance, or HUGE for a miss or
// a start inside.
fn trace_part(part: Part, origin: vec3f, direction: vec3f) -> vec4f {
    if (part.kind == PART_TRIANGLE) {
        return trace_triangle(part, origin, direction);
    }
    let size = length(part.extent) + part.radius;
    var t = max(dot(part.position - origin, direction) - 1.01 * size, 0.0);
    for (var k = 0u; k < 24u; k++) {
        let found = part_distance(part, origin + t * direction);
        if (found.w < 1e-4 * size + 1e-6 * t) {
            return vec4f(found.xyz, select(t, HUGE, t == 0.0));
        }
        let closing = -dot(found.xyz, direction);
        if (closing < 1e-4) {
            break;
        }
        t += max(found.w - 5e-5 * size, 0.0) / closing;
    }
    return vec4f(HUGE);
}
