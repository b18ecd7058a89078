// The nearest particle along each ray.
#include "exchange/rays.wgsl"
#include "exchange/solids.wgsl"
#include "mpm/source.wgsl"
#include "mpm/state.wgsl"

// How far along a ray it meets the particle, or HUGE.
fn ray_meets(i: u32, ray: Ray) -> f32 {
    let apart = place_position(places[i].xyz) - ray.origin;
    let along = dot(apart, ray.direction);
    let aside = apart - along * ray.direction;
    let inside = 0.25 * grid.spacing * grid.spacing - dot(aside, aside);
    let distance = along - 0.5 * sqrt(max(inside, 0.0));
    return select(HUGE, distance, inside > 0.0 && distance > 0.0 && distance <= ray.length);
}

@compute @workgroup_size(256)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    for (var ray = 0u; ray < rays.count; ray++) {
        let distance = ray_meets(min(i, grid.capacity - 1u), rays.list[ray]);
        if (distance < HUGE && is_alive(i)) {
            offer_hit(ray, distance, 5e-7 * distance, vec2u(tags[i].slot, tag_material(tags[i].word)));
        }
    }
}

@compute @workgroup_size(RAY_CAPACITY)
fn answer_rays(@builtin(local_invocation_index) ray: u32) {
    let nearest = take_nearest_hit(ray);
    let slot = nearest.name.x;
    if (slot != NONE) {
        let object = particle_sources[nearest.name.y / 2u].object;
        answer_ray(OWNER_MPM, ray, RayHit(-rays.list[ray].direction, nearest.distance, vec3f(0.0), object, 0u, records[slot].life - 1u));
    }
}
