// Implicit viscosity. A tetrahedron's velocity has no gradient, so this works on the node averages ũ, and minimises
// ½ Σ M |u − ũ|² + Δt Σ η V ‖sym ∇u‖². The symmetric gradient leaves rotation free and the surface without shear,
// which is what lets a thread buckle and coil (Batty and Bridson 2008). Walls, solids and nozzles hold their nodes.
#include "liquid/bodies.wgsl"
#include "liquid/regions.wgsl"

// The vectors of this solve, one after another. The unknown is the change in velocity.
var<storage, read_write> viscous: array<vec4f>;
const CHANGE = 0u; // Then the node's mass: zero where there is nothing, and negative where it is held.
const IMBALANCE = 1u; // The residual; then the reciprocal of the diagonal.
const SCALED = 2u; // The preconditioned residual.
const SEARCH = 3u;
const RESPONSE = 4u; // The matrix times the search direction.
// @host
const LIQUID_VISCOUS_VECTORS = 5u;

// For each tetrahedron: Δt η V, with V its volume of liquid.
var<storage, read_write> tet_viscosities: array<f32>;

const VISCOUS_TOLERANCE = 2e-3;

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
    viscous[row_entry(index, CHANGE)] = change;
    viscous[row_entry(index, SEARCH)] = vec4f(start, 0.0);
    viscous[row_entry(index, SCALED)] = vec4f(0.0);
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
            whole = whole && vector_at(CHANGE, tet[k]).w != 0.0;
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

fn store_imbalance(index: u32, imbalance: vec3f, inverse: f32) -> f32 {
    viscous[row_entry(index, IMBALANCE)] = vec4f(imbalance, inverse);
    viscous[row_entry(index, SCALED)] = vec4f(imbalance * inverse, 0.0);
    return dot(imbalance, imbalance) * inverse;
}

// With a diagonal preconditioner, r·z is also the error. Each kernel takes it from the one before.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn begin(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var fit = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        let mass = vector_at(CHANGE, i).w;
        if (mass > 0.0) {
            let found = resistance(SEARCH, i);
            fit += store_imbalance(i, -found.xyz, 1.0 / (mass + found.w));
        }
    }
    store_part(PART_ERROR, fit, id, thread);
    if (id.x == 0u) {
        start_solve();
    }
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn choose_direction(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    let fit = whole_sums(thread)[PART_ERROR];
    let beta = conjugation(fit);
    var curvature = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        let mass = vector_at(CHANGE, i).w;
        if (mass > 0.0) {
            let z = vector_at(SCALED, i).xyz;
            let search = z + beta * vector_at(SEARCH, i).xyz;
            let response = mass * z + resistance(SCALED, i).xyz + select(vec3f(0.0), beta * vector_at(RESPONSE, i).xyz, beta > 0.0);
            viscous[row_entry(i, SEARCH)] = vec4f(search, 0.0);
            viscous[row_entry(i, RESPONSE)] = vec4f(response, 0.0);
            curvature += dot(search, response);
        }
    }
    store_part(PART_CURVATURE, curvature, id, thread);
    if (thread == 0u) {
        solve.parts[PART_FIT * LIQUID_MOST_GROUPS + id.x / LIQUID_SOLVER_GROUP] = select(0.0, fit, id.x == 0u);
    }
    if (id.x == 0u) {
        judge(fit, VISCOUS_TOLERANCE);
    }
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn descend(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    let sums = whole_sums(thread);
    let alpha = step_length(sums);
    var fit = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (vector_at(CHANGE, i).w > 0.0 && alpha > 0.0) {
            viscous[row_entry(i, CHANGE)] += alpha * vector_at(SEARCH, i);
            let before = vector_at(IMBALANCE, i);
            fit += store_imbalance(i, before.xyz - alpha * vector_at(RESPONSE, i).xyz, before.w);
        }
    }
    store_part(PART_ERROR, fit, id, thread);
    if (id.x == 0u) {
        count_iteration(sums[PART_FIT]);
    }
}

@compute @workgroup_size(1)
fn end() {
    report_solve(1u);
}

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
        let own = vector_at(CHANGE, tet[k]);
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
    if (index >= counts.nodes || vector_at(CHANGE, index).w >= 0.0) {
        return;
    }
    node_flows[index].velocity = mix(node_flows[index].velocity, vector_at(SEARCH, index).xyz, stickiness(index));
}

// ---- Drag on bodies ----

@compute @workgroup_size(LIQUID_GROUP)
fn gather_result(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index < counts.nodes) {
        let change = vector_at(CHANGE, index);
        let result = select(vector_at(SEARCH, index).xyz, node_flows[index].velocity + change.xyz, change.w > 0.0);
        viscous[row_entry(index, SCALED)] = vec4f(result, 0.0);
    }
}

// Sums the impulse on each body's held nodes, and how stiffly they resist moving and turning.
@compute @workgroup_size(LIQUID_GROUP)
fn sum_drag(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.nodes || patches[index].body == NONE || vector_at(CHANGE, index).w >= 0.0) {
        return;
    }
    let body = patches[index].body;
    let found = resistance(SCALED, index);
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
