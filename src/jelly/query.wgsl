// Statistics, and rays against the very triangles that are drawn.
#include "exchange/rays.wgsl"
#include "exchange/solids.wgsl"
#include "exchange/tally.wgsl"
#include "jelly/skin.wgsl"

@compute @workgroup_size(JELLY_WIDE)
fn tally_bodies(@builtin(global_invocation_id) id: vec3u) {
    if (id.x >= substep.bodies) {
        return;
    }
    let body = &traits[id.x];
    let state = &states[id.x];
    // The cell is the same for all the copies and pieces of one object.
    let unit = (*body).cell * (*body).cell * (*body).cell;
    var tally: Tally;
    tally_add(&tally, (*state).centre, (*state).velocity, (*body).volume, (*state).volume / unit, (*state).low, (*state).high);
    tally.count = (*body).node_count;
    tally_flush(&tally, (*body).object, (*body).density * unit, unit);
}

// The distance and the weights of the second and third vertices (Möller and Trumbore 1997). HUGE for a miss.
fn meet_triangle(ray: Ray, first: u32) -> vec3f {
    let a = skin_vertices[skin_indices[first]].position;
    let ab = skin_vertices[skin_indices[first + 1u]].position - a;
    let ac = skin_vertices[skin_indices[first + 2u]].position - a;
    // From near the triangle, so that a long ray loses no precision.
    let approach = dot(a - ray.origin, ray.direction);
    let start = ray.origin + approach * ray.direction - a;
    let across = cross(ray.direction, ac);
    let along = cross(start, ab);
    let facing = dot(ab, across);
    let hit = vec3f(dot(ac, along), dot(start, across), dot(ray.direction, along)) / facing + vec3f(approach, 0.0, 0.0);
    let inside = min(hit.y, hit.z) > -0.001 && hit.y + hit.z < 1.001;
    return select(vec3f(HUGE), hit, facing > 0.0 && inside && hit.x >= 0.0 && hit.x <= ray.length);
}

@compute @workgroup_size(JELLY_WIDE)
fn cast_rays(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let body = &traits[id.y];
    let centre = 0.5 * (states[id.y].low + states[id.y].high);
    let radius = distance(centre, states[id.y].high) + (*body).cell;
    for (var i = 0u; i < rays.count; i++) {
        let ray = rays.list[i];
        if (length(cross(centre - ray.origin, ray.direction)) > radius) {
            continue;
        }
        for (var triangle = id.x; triangle < (*body).triangle_count; triangle += groups.x * JELLY_WIDE) {
            let first = (*body).first_index + 3u * triangle;
            let reach = meet_triangle(ray, first).x;
            if (reach < HUGE) {
                offer_hit(i, reach, 1e-4 * (*body).cell, vec2u(first, 0u));
            }
        }
    }
}

// A hit's `local` is the point at rest, from the corner of the lattice.
@compute @workgroup_size(RAY_CAPACITY)
fn answer_rays(@builtin(local_invocation_index) i: u32) {
    let first = take_nearest_hit(i).name.x;
    if (first == NONE) {
        return;
    }
    var index = 0u;
    while (index + 1u < substep.bodies && traits[index + 1u].first_index <= first) {
        index++;
    }
    let hit = meet_triangle(rays.list[i], first);
    let weights = vec3f(1.0 - hit.y - hit.z, hit.yz);
    var normal = vec3f(0.0);
    var rest = vec3f(0.0);
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        normal += weights[k] * skin_vertices[skin_indices[first + k]].normal;
        rest += weights[k] * skin_vertices[skin_indices[first + k]].rest;
    }
    let triangle = (first - traits[index].first_index) / 3u;
    answer_ray(OWNER_JELLY, i, RayHit(normalize(normal), hit.x, rest, traits[index].object, traits[index].copy, triangle));
}
