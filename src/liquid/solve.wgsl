// Conjugate gradients for the pressure, preconditioned by one symmetric V-cycle: two Chebyshev sweeps on the mesh,
// a correction from the grids of multigrid.wgsl, and the same sweeps in reverse.
#include "liquid/bodies.wgsl"
#include "liquid/conjugate.wgsl"
#include "liquid/multigrid.wgsl"

// The reciprocal roots of the Chebyshev polynomial of degree 2 over eigenvalues from 0.45 to 2.
const GENTLE = 0.564;
const BOLD = 1.477;

// The share of its error in density that the liquid makes up in a step.
const RESTORE = 0.16;

// A cell a step. Only bodies can close a gap on the jet that restoring drives from it, so only they hold the pace back.
fn restoring_speed() -> f32 {
    return select(liquid.cell / liquid.dt, liquid.restore_speed, BODIES);
}

// Large leaves restore less while they are still, since their noise would stir the liquid. In motion they must keep
// up with the small ones: a particle that splits crowds those, and leaves a gap behind.
fn restoring_share(index: u32, size: f32) -> f32 {
    return RESTORE * clamp(2.0 * length(samples[index].velocity) / (size * restoring_speed() + 1e-9), 1.0 / (size * size), 1.0);
}

// A film between two bodies has little way out, so spreading it would throw them apart. The diagonal tells how open a
// node's tetrahedra are, which the distance to the nearest solid cannot.
fn way_out(index: u32, node: LiquidNode) -> f32 {
    if (!BODIES || levels[index].clearance > 1.0) {
        return 1.0;
    }
    let conductance = 1.0 / load(INVERSE, index) - load(LEAK, index) - load(YIELDING, index);
    return smoothstep(0.15, 0.45, conductance * node_size(node) * node_size(node) / (8.0 * node_volume(node)));
}

// Where particles have crowded or thinned, the projection is asked to spread or gather them. Next to the air a low
// fill is only the surface. This is what holds the volume over thousands of steps.
fn expansion(index: u32, node: LiquidNode) -> f32 {
    let least_error = select(-0.5, 0.0, is_shore(index));
    // A leaf below the surface, the fill still lacks this much.
    let tail = select(0.1 * samples[index].emptiest * samples[index].emptiest, 0.0, is_shore(index));
    let error = clamp(samples[index].fill + tail - 1.0, least_error, 2.0);
    let rate = restoring_share(index, node_size(node)) * way_out(index, node) * restoring_speed();
    return error * rate * node_volume(node) * samples[index].room;
}

// Before the iterations, their sums hold these.
const PART_SOURCES = PART_FIT;
const PART_VOLUME = PART_CURVATURE;

// Completes the right-hand side and sums it, and tells the grids where the liquid and its surface are.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn survey(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    var sums = vec3f(0.0);
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        var volume = 0.0;
        if (is_unknown(i)) {
            let node = nodes[i];
            let source = load(RESIDUAL, i) + expansion(i, node);
            volume = node_volume(node) * samples[i].room;
            store(RESIDUAL, i, select(0.0, source, is_finite(source)));
            sums += vec3f(load(RESIDUAL, i), volume, f32(load(LEAK, i) * load(INVERSE, i) > 1e-4));
            describe_to_grid(node, volume / levels[i].density, load(LEAK, i) + load(YIELDING, i));
        }
        store(SOLUTION, i, 0.0);
        store(PRECONDITIONED, i, 0.0);
        keep_product(i, volume);
    }
    let total = workgroup_sum(vec4f(sums, 0.0), thread, LIQUID_SOLVER_GROUP);
    if (thread == 0u) {
        let group = id.x / LIQUID_SOLVER_GROUP;
        solve.parts[PART_SOURCES * LIQUID_MOST_GROUPS + group] = total.x;
        solve.parts[PART_VOLUME * LIQUID_MOST_GROUPS + group] = total.y;
        solve.parts[PART_LEAKS * LIQUID_MOST_GROUPS + group] = total.z;
    }
}

// ---- What conjugate.wgsl needs ----

alias Value = f32;
const FIT_PART = PART_FIT;

fn tolerance() -> f32 {
    return liquid.tolerance;
}

fn inner(a: f32, b: f32) -> f32 {
    return a * b;
}

fn value_at(vector: u32, node: u32) -> f32 {
    return load(vector, node);
}

fn set_value(vector: u32, node: u32, value: f32) {
    store(vector, node, value);
}

fn is_unknown(node: u32) -> bool {
    return load(INVERSE, node) > 0.0;
}

fn preconditioned_product(node: u32) -> f32 {
    return multiply(PRECONDITIONED, node) + body_yield(node) / (solve.scale * BODY_UNIT);
}

// The first sweep starts from zero, so it is linear in the residual. Sweeping both terms of the next residual now
// lets the kernel that sums them also make the second sweep, for which it needs its neighbours' first.
fn keep_product(node: u32, product: f32) {
    let weight = GENTLE * load(INVERSE, node);
    store(PRODUCT, node, product);
    store(SMOOTHED, node, weight * load(RESIDUAL, node));
    store(SWEPT_PRODUCT, node, weight * product);
}

fn keep_residual(node: u32, residual: f32, alpha: f32) -> f32 {
    let inverse = load(INVERSE, node);
    let first = GENTLE * inverse * residual;
    let pushed = multiply(SMOOTHED, node) - alpha * multiply(SWEPT_PRODUCT, node) + yielding(node) * first;
    store(RESIDUAL, node, residual);
    store(PRECONDITIONED, node, first + BOLD * inverse * (residual - pushed));
    release_body(node);
    return residual * residual * inverse;
}

// A sealed, full tank has a solution only if its sources sum to zero, so their mean is taken off. Until now PRODUCT
// holds each node's volume.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn begin(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let sums = whole_sums(thread);
    let sealed = sums[PART_LEAKS] == 0.0 && sums[PART_VOLUME] > 0.0;
    let mean = select(0.0, sums[PART_SOURCES] / sums[PART_VOLUME], sealed);
    var error = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            error += keep_residual(i, load(RESIDUAL, i) - mean * load(PRODUCT, i), mean);
        }
    }
    store_part(PART_ERROR, error, id, thread);
    if (id.x == 0u) {
        solve.sealed = u32(sealed);
        atomicStore(&solve.datum, 0u);
        start_solve();
    }
}

// ---- The preconditioner ----

fn yielding(node: u32) -> f32 {
    if (!BODIES) {
        return 0.0;
    }
    return load(YIELDING, node);
}

fn left_by(vector: u32, node: u32) -> f32 {
    return load(RESIDUAL, node) - multiply(vector, node) - yielding(node) * load(vector, node);
}

fn swept(vector: u32, node: u32, weight: f32) -> f32 {
    return load(vector, node) + weight * load(INVERSE, node) * left_by(vector, node);
}

// This also tests for convergence, which ends all later kernels at once.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn load_grids(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    let error = whole_sums(thread)[PART_ERROR];
    // No cell's load can pass a few dozen times the norm of the whole residual.
    let scale = 0x1p24f * inverseSqrt(max(error, 1e-24));
    if (id.x == 0u) {
        judge(error);
        solve.scale = scale;
    }
    if (has_converged(error)) {
        return;
    }
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            add_to_grid(nodes[i], GRID_LOAD, left_by(PRECONDITIONED, i) * scale * level_unit(node_level(nodes[i]) + 1u));
        }
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn correct(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (solve.done == 0u && i < counts.nodes && is_unknown(i)) {
        store(PRECONDITIONED, i, load(PRECONDITIONED, i) + read_from_grid(nodes[i]));
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn sweep_up(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (solve.done == 0u && i < counts.nodes && is_unknown(i)) {
        store(SMOOTHED, i, swept(PRECONDITIONED, i, BOLD));
    }
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn finish_cycle(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    var fit = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            let z = swept(SMOOTHED, i, GENTLE);
            store(PRECONDITIONED, i, z);
            fit += z * load(RESIDUAL, i);
            press_body(i, z * solve.scale * BODY_UNIT);
        }
    }
    store_part(PART_FIT, fit, id, thread);
}

// ---- The iteration ----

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
    let residual = end_solve(0u, thread);
    if (thread == 0u) {
        status.solves++;
        status.iterations += solve.iterations;
        status.residual = residual;
    }
}

// A sealed tank fixes only differences of pressure. Probes count from the least.
@compute @workgroup_size(LIQUID_GROUP)
fn find_datum(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (solve.sealed != 0u && i < counts.nodes && is_unknown(i)) {
        atomicMax(&solve.datum, to_ordered(-node_flows[i].pressure));
    }
}
