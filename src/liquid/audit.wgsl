// The projection conserves momentum on the mesh, but a tetrahedron at the surface holds more or less liquid than it
// seems to. Along an axis on which nothing fixed pushes, the total is known, so the error can be measured and undone.
#include "liquid/bodies.wgsl"
#include "liquid/regions.wgsl"
#include "liquid/update.wgsl"

override VISCOUS: bool = false;

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn audit(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var sum = vec4f(0.0);
    for (var i = id.x; i < counts.particles; i += solver_stride()) {
        if (particles[i].volume > 0.0 && is_finite3(travels[i].kick)) {
            sum += travels[i].mass * vec4f(travels[i].kick, length(travels[i].kick));
        }
    }
    var anchored = select(0u, 7u, VISCOUS && regions.count > 0u);
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        let on_wall = octant_index(vec3u(abs(wall_normals(nodes[i].position))));
        let on_solid = SOLIDS && patches[i].proxy != NONE && patches[i].body == NONE && any(patches[i].area != vec3f(0.0));
        anchored |= select(0u, select(on_wall, 7u, on_solid || (VISCOUS && on_wall != 0u)), node_flows[i].known == 1.0);
    }
    if ((anchored & ~atomicLoad(&status.sums[LIQUID_ANCHORED])) != 0u) {
        atomicOr(&status.sums[LIQUID_ANCHORED], anchored);
    }
    let total = workgroup_sum(sum, thread, LIQUID_SOLVER_GROUP);
    if (thread == 0u) {
        add_vector_to_status(LIQUID_LEDGER, total);
    }
}

override AUDITED: bool = false;

// Particles take back the error in proportion to their kicks, which caused it.
fn refund(kick: vec3f) -> vec3f {
    let anchored = atomicLoad(&status.sums[LIQUID_ANCHORED]);
    if (anchored == 7u) {
        return vec3f(0.0);
    }
    let ledger = status_vector(LIQUID_LEDGER);
    let error = ledger.xyz * vec3f(1u - octant(anchored));
    return -error * (length(kick) / max(max(ledger.w, 2.0 * length(error)), 1e-9));
}
