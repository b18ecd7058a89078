// From particles to the mesh, as sums in fixed point.
#include "liquid/locate.wgsl"

// For each node: momentum, its weight, volume, and volume times density, viscosity and tension.
var<storage, read_write> node_sums: array<atomic<i32>>;
var<storage, read_write> node_totals: array<vec4i>; // The same buffer.
// The buffer of tet_flows. Momentum and weight are summed in the first half of each.
var<storage, read_write> tet_sums: array<atomic<i32>>;

// Sums count volume in leaves of the node's or the tetrahedron's level, and velocity in cells a step.
const SUM_UNIT = 0x1p22f;
const MOST_TRAVEL = 24.0;

// The scale of viscosity and tension in the sums: the greatest of each.
var<uniform> material_scales: vec2f;

@compute @workgroup_size(LIQUID_GROUP)
fn empty_tets(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < 2u * counts.tets) {
        tet_totals[thread_of(id)] = vec4i(0);
    }
}

fn empty_node(node: u32, clearance: f32, room: f32) {
    node_totals[2u * node] = vec4i(0);
    node_totals[2u * node + 1u] = vec4i(0);
    levels[node].clearance = clearance;
    samples[node].room = room;
}

// With solids or grains about, feel_solids does this.
@compute @workgroup_size(LIQUID_GROUP)
fn empty_nodes(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < counts.nodes) {
        empty_node(thread_of(id), 1e4, 1.0);
    }
}

// The adjoint of the interpolation in flow_at. Integer sums do not depend on the order of threads.
@compute @workgroup_size(LIQUID_GROUP)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    let at = locate(particles[i].position);
    let tet = tets[at.tet];
    let material = liquid_materials[select(0u, particles[i].material, MIXED)];
    let volume = SUM_UNIT * particles[i].volume;
    let density = select(1.0, material.density, MIXED);
    let travel = clamp(particles[i].velocity * (liquid.dt / liquid.cell), vec3f(-MOST_TRAVEL), vec3f(MOST_TRAVEL));
    let share = centre_share(at.weights);
    let at_centre = vec4i(round(round(min(volume * density * share / leaf_volume(at.level), SUM_UNIT)) * vec4f(travel, 1.0)));
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicAdd(&tet_sums[8u * at.tet + c], at_centre[c]);
    }
    for (var corner = 0u; corner < 4u; corner++) {
        let first = 8u * tet[corner];
        let scaled = min(volume / leaf_volume(node_level(nodes[tet[corner]])), SUM_UNIT);
        let weight = max(at.weights[corner], 0.0);
        let sums = vec4i(round(round(scaled * density * max(weight - 0.25 * share, 0.0)) * vec4f(travel, 1.0)));
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            atomicAdd(&node_sums[first + c], sums[c]);
        }
        atomicAdd(&node_sums[first + 4u], i32(round(scaled * weight)));
        if (MIXED) {
            let properties = vec3f(density, vec2f(material.viscosity, material.tension) / material_scales);
            /* unroll */ for (var c = 0u; c < 3u; c++) {
                atomicAdd(&node_sums[first + 5u + c], i32(round(scaled * weight * properties[c])));
            }
        }
    }
}

// Over the node's volume: momentum in m/s, and its weight.
fn momentum_sum(index: u32, node: LiquidNode) -> vec4f {
    return vec4f(node_totals[2u * index]) * (192.0 / (SUM_UNIT * own_weight(node))) * vec4f(vec3f(liquid.cell / liquid.dt), 1.0);
}

fn volume_sums(index: u32, node: LiquidNode) -> vec4f {
    return vec4f(node_totals[2u * index + 1u]) * (192.0 / (SUM_UNIT * own_weight(node)));
}

// Likewise for a tetrahedron of this volume, whose first corner has this level.
fn tet_momentum(index: u32, level: u32, volume: f32) -> vec4f {
    let unit = leaf_volume(level) / (SUM_UNIT * volume);
    return vec4f(tet_totals[2u * index]) * unit * vec4f(vec3f(liquid.cell / liquid.dt), 1.0);
}
