// Answers the host's rays.
#include "bodies/trace.wgsl"
#include "exchange/rays.wgsl"
#include "exchange/solids.wgsl"

fn trace_body(i: u32, ray: Ray) -> vec4f {
    let model = bodies[i].model;
    var best = vec4f(HUGE);
    let miss = length(cross(bodies[i].position - ray.origin, ray.direction));
    if ((bodies[i].flags & (BODY_LIVE | BODY_COLLIDER | BODY_INNER)) != BODY_LIVE || miss > 1.5 * models[model].reach) {
        return best;
    }
    for (var p = models[model].first_part; p < models[model].end_part; p++) {
        var part = placed_part(i, p, bodies[i].position);
        part.radius *= select(1.0, 1.5, has_flag(i, BODY_NODE));
        if (part.kind != PART_BRANCH) {
            let hit = trace_part(part, ray.origin, ray.direction);
            best = select(best, hit, hit.w < best.w);
        }
    }
    return best;
}

var<workgroup> nearest_distance: atomic<u32>;
var<workgroup> nearest_body: atomic<u32>;

// One workgroup for each ray.
@compute @workgroup_size(256)
fn cast_rays(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local: u32) {
    let ray = rays.list[group.x];
    var best = vec4f(0.0, 0.0, 0.0, ray.length);
    var body = 0u;
    atomicStore(&nearest_distance, 0u);
    atomicStore(&nearest_body, 0u);
    workgroupBarrier();
    for (var i = local; i < params.count; i += 256u) {
        let hit = trace_body(i, ray);
        body = select(body, i, hit.w < best.w);
        best = select(best, hit, hit.w < best.w);
    }
    atomicMax(&nearest_distance, ~bitcast<u32>(best.w));
    workgroupBarrier();
    if (atomicLoad(&nearest_distance) == ~bitcast<u32>(best.w)) {
        atomicMax(&nearest_body, body);
    }
    workgroupBarrier();
    if (body != 0u && body == atomicLoad(&nearest_body)) {
        let point = unrotate(bodies[body].rotation, ray.origin + best.w * ray.direction - bodies[body].position);
        answer_ray(OWNER_BODIES, group.x, RayHit(best.xyz, best.w, point, models[bodies[body].model].object, copy_of(body), body));
    }
}
