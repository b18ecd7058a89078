// Implicit viscosity. A tetrahedron's velocity has no gradient, so this works on the node averages ũ, and minimises
// ½ Σ M |u − ũ|² + Δt Σ η V ‖sym ∇u‖². The symmetric gradient leaves rotation free and the surface without shear,
// which is what lets a thread buckle and coil (Batty and Bridson 2008). Walls, solids and nozzles hold their nodes.
#include "liquid/bodies.wgsl"
#include "liquid/conjugate.wgsl"
#include "liquid/regions.wgsl"

// The vectors SOLUTION to PRECONDITIONED, one after another. The unknown is the change in velocity. Beside it is the
// node's mass: zero where there is nothing, and negative where it is held. Beside the residual is the reciprocal of
// the diagonal, which is the preconditioner. The direction starts as the velocity, and held nodes keep theirs there.
var<storage, read_write> viscous: array<vec4f>;
// @host
const LIQUID_VISCOUS_VECTORS = 5u;

// For each tetrahedron: Δt η V, with V its volume of liquid.
var<storage, read_write> tet_viscosities: array<f32>;

fn vector_at(vector: u32, node: u32) -> vec4f {
    return viscous[row_entry(node, vector)];
}

// The velocity that a node is held to, then 1; or zero if it is free.
fn held_velocity(index: u32, position: vec3f) -> vec4f {
    for (var k = 0u; k < regions.count; k++) {
        if (regions.list[k].material != NONE && region_distance(k, position).w < 0.3) {
            return vec4f(regions.list[k].velocity, 1.0);
        }
    }
    if (SOLIDS && levels[index].clearance < 0.15) {
        return vec4f(patches[index].velocity, 1.0);
    }
    return vec4f(0.0, 0.0, 0.0, f32(any(wall_normals(position) != vec3f(0.0))));
}

// How much of the liquid at a held node a step brings to rest: little, where the boundary layer is thin.
fn stickiness(index: u32) -> f32 {
    let diffusion = samples[index].viscosity * liquid.dt / (liquid.density * liquid.cell * liquid.cell);
    return diffusion / (0.1 + diffusion);
}

@compute @workgroup_size(LIQUID_GROUP)
fn hold_nodes(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.nodes) {
        return;
    }
    let node = nodes[index];
    var change = vec4f(0.0);
    var start = node_flows[index].velocity;
    if (samples[index].weight > 0.0) {
        let held = held_velocity(index, node.position);
        let mass = select(0.0, samples[index].mass * node_volume(node), samples[index].mass > 2e-3 && node_flows[index].known > 0.0);
        change = select(vec4f(0.0, 0.0, 0.0, mass), vec4f((held.xyz - start) * stickiness(index), -1.0), held.w > 0.0);
        start = select(start, held.xyz, held.w > 0.0);
    }
    viscous[row_entry(index, SOLUTION)] = change;
    viscous[row_entry(index, DIRECTION)] = vec4f(start, 0.0);
    viscous[row_entry(index, PRECONDITIONED)] = vec4f(0.0);
}

@compute @workgroup_size(LIQUID_GROUP)
fn weigh_tets(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.tets) {
        return;
    }
    var weight = 0.0;
    if (tet_flows[index].weight != 0.0) {
        let tet = tets[index];
        var viscosity = 0.0;
        var whole = true;
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let own = samples[tet[k]];
            let wetness = select(own.mass / levels[tet[k]].density, own.fill, own.room < 0.9);
            viscosity += 0.25 * own.viscosity * min(wetness, 1.2);
            whole = whole && vector_at(SOLUTION, tet[k]).w != 0.0;
        }
        let scale = liquid.dt / (liquid.density * liquid.cell * liquid.cell);
        weight = select(0.0, scale * viscosity * tet_shape(tet_corners(tet)).volume, whole);
    }
    tet_viscosities[index] = weight;
}

// The viscous impulse against a node for a field of velocity, then the mean of that operator's diagonal.
fn resistance(vector: u32, index: u32) -> vec4f {
    var sum = vec4f(0.0);
    for (var k = 0u; k < tet_count(nodes[index]); k++) {
        let entry = incident[row_entry(index, k)];
        let weight = tet_viscosities[entry >> 2u];
        if (weight == 0.0) {
            continue;
        }
        let tet = corner_first(tets[entry >> 2u], entry);
        let g = tet_shape(tet_corners(tet)).gradients;
        let own = vector_at(vector, index).xyz;
        var stress = vec3f(0.0);
        /* unroll */ for (var other = 1u; other < 4u; other++) {
            let u = vector_at(vector, tet[other]).xyz - own;
            stress += u * dot(g[other], g[0]) + g[other] * dot(u, g[0]);
        }
        sum += weight * vec4f(stress, 4.0 / 3.0 * dot(g[0], g[0]));
    }
    return sum;
}

// ---- What conjugate.wgsl needs ----

alias Value = vec3f;
const FIT_PART = PART_ERROR; // With a diagonal preconditioner, r·z is also the error.

fn tolerance() -> f32 {
    return 2e-3;
}

fn inner(a: vec3f, b: vec3f) -> f32 {
    return dot(a, b);
}

fn value_at(vector: u32, node: u32) -> vec3f {
    return vector_at(vector, node).xyz;
}

fn set_value(vector: u32, node: u32, value: vec3f) {
    viscous[row_entry(node, vector)] = vec4f(value, vector_at(vector, node).w);
}

fn is_unknown(node: u32) -> bool {
    return vector_at(SOLUTION, node).w > 0.0;
}

fn preconditioned_product(node: u32) -> vec3f {
    return vector_at(SOLUTION, node).w * value_at(PRECONDITIONED, node) + resistance(PRECONDITIONED, node).xyz;
}

fn keep_product(node: u32, product: vec3f) {
    set_value(PRODUCT, node, product);
}

fn keep_residual(node: u32, residual: vec3f, alpha: f32) -> f32 {
    let inverse = vector_at(RESIDUAL, node).w;
    viscous[row_entry(node, RESIDUAL)] = vec4f(residual, inverse);
    viscous[row_entry(node, PRECONDITIONED)] = vec4f(residual * inverse, 0.0);
    return dot(residual, residual) * inverse;
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn begin(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var error = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            let found = resistance(DIRECTION, i);
            viscous[row_entry(i, RESIDUAL)].w = 1.0 / (vector_at(SOLUTION, i).w + found.w);
            error += keep_residual(i, -found.xyz, 0.0);
        }
    }
    store_part(PART_ERROR, error, id, thread);
    if (id.x == 0u) {
        start_solve();
    }
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn choose_direction(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    turn(id, thread);
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn descend(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    stride(id, thread);
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn end(@builtin(local_invocation_index) thread: u32) {
    end_solve(1u, thread);
}

// ---- The result ----

// Adds the change to the tetrahedra. Where the liquid is thick, what they have beyond their nodes' mean dies too.
@compute @workgroup_size(LIQUID_GROUP)
fn apply(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.tets || tet_flows[index].weight == 0.0) {
        return;
    }
    let tet = tets[index];
    var change = vec4f(0.0);
    var mean = vec3f(0.0);
    var viscosity = 0.0;
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        let own = vector_at(SOLUTION, tet[k]);
        let present = f32(own.w != 0.0);
        change += present * vec4f(own.xyz, 1.0);
        mean += present * node_flows[tet[k]].velocity;
        viscosity += present * samples[tet[k]].viscosity;
    }
    if (change.w == 0.0) {
        return;
    }
    let width = liquid.cell * node_size(nodes[tet.x]);
    let diffusion = viscosity / change.w * liquid.dt / (liquid.density * width * width);
    let total = change.xyz / change.w + (mean / change.w - tet_flows[index].velocity) * (diffusion / (1.0 + diffusion));
    tet_flows[index].velocity += total;
    tet_flows[index].change += total;
}

// After the second projection, held nodes go back to the velocity that they are held to, where the liquid is thick.
@compute @workgroup_size(LIQUID_GROUP)
fn stick(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.nodes || vector_at(SOLUTION, index).w >= 0.0) {
        return;
    }
    node_flows[index].velocity = mix(node_flows[index].velocity, vector_at(DIRECTION, index).xyz, stickiness(index));
}

// ---- Drag on bodies ----

@compute @workgroup_size(LIQUID_GROUP)
fn gather_result(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index < counts.nodes) {
        let change = vector_at(SOLUTION, index);
        let result = select(vector_at(DIRECTION, index).xyz, node_flows[index].velocity + change.xyz, change.w > 0.0);
        viscous[row_entry(index, PRECONDITIONED)] = vec4f(result, 0.0);
    }
}

// Sums the impulse on each body's held nodes, and how stiffly they resist moving and turning.
@compute @workgroup_size(LIQUID_GROUP)
fn sum_drag(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.nodes || patches[index].body == NONE || vector_at(SOLUTION, index).w >= 0.0) {
        return;
    }
    let body = patches[index].body;
    let found = resistance(PRECONDITIONED, index);
    let arm = arm_to(patches[index].proxy, nodes[index].position);
    add_vectors_to_body(body, 0u, -found.xyz, cross(arm, -found.xyz));
    add_to_body(body, 12u, STIFF_SHARE * found.w);
    add_to_body(body, 13u, STIFF_SHARE * found.w * dot(arm, arm));
}

// Most of a held node's diagonal ties it to other held nodes, which move with it.
const STIFF_SHARE = 0.5;

// The drag is that of the body's motion at the start of the step, which would overshoot for a light body in a thick
// liquid. So the step's whole change is slowed by the stiffness. Steady speeds are not affected.
@compute @workgroup_size(LIQUID_GROUP)
fn drag_bodies(@builtin(global_invocation_id) id: vec3u) {
    let body = thread_of(id);
    if (!is_body(body)) {
        return;
    }
    let motion = body_motions[body];
    let stiffness = cell_mass() * vec2f(body_sum(body, 12u), body_sum(body, 13u));
    let inverses = vec2f(proxies[body].inverse_mass, greatest(proxies[body].inverse_inertia));
    let slowing = 1.0 / (1.0 + stiffness * inverses);
    let impulse = cell_mass() * body_vector(body, 0u) - stiffness.x * (motion[0] - motion[2]);
    let moment = cell_mass() * body_vector(body, 3u) - stiffness.y * (motion[1] - motion[3]);
    react(body, slowing.x * impulse, slowing.y * moment);
}
