// Air presses on cloth along its normal, which is what makes a sheet glide and a flag fly.
#include "bodies/state.wgsl"

const AIR_PRESSURE = 0.75; // Half of air's density times a plate's drag coefficient, kg/m³.
const SKIN_FRICTION = 0.03; // As a share of that.

// Across the node's threads, either way and of any length.
fn cloth_normal(i: u32) -> vec3f {
    var normal = vec3f(0.0);
    var first = vec3f(0.0);
    let range = link_range(i);
    for (var k = range.x; k < range.y; k++) {
        let e = element_of(links[k]);
        if (links[k] >= LINK_ELEMENT && elements[e].kind == ELEMENT_THREAD) {
            let edge = bodies[elements[e].nodes[1u - (links[k] & 1u)]].position - bodies[i].position;
            first = select(first, edge, all(first == vec3f(0.0)));
            normal += cross(first, edge) * sign_of(dot(cross(first, edge), normal));
        }
    }
    return normal;
}

@compute @workgroup_size(64)
fn feel_air(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= params.linked || !is_free(i) || models[bodies[i].model].air == 0.0 || has_flag(i, BODY_SOAKED)) {
        return;
    }
    let flow = params.wind - bodies[i].velocity;
    let n = normalize_or(cloth_normal(i), normalize_or(flow, vec3f(0.0)));
    let rate = AIR_PRESSURE * models[bodies[i].model].air * 0.5 * bodies[i].inertia.z * length(flow) / bodies[i].mass;
    let across = n * dot(flow, n);
    bodies[i].push += across * rate / (1.0 + rate * params.dt) + (flow - across) * SKIN_FRICTION * rate / (1.0 + SKIN_FRICTION * rate * params.dt);
}
