// Preconditioned conjugate gradients with no read-back, for the pressure and for viscosity. An iteration is the
// system's preconditioner, `turn`, then `stride`. Once the solve has converged they all return at once.
//
// The file that includes this one supplies:
//   Value, and inner(a, b)              what a node holds
//   value_at and set_value              of the vectors SOLUTION to PRECONDITIONED
//   is_unknown(node)
//   preconditioned_product(node)        the node's row of the matrix, times PRECONDITIONED
//   keep_product(node, product)
//   keep_residual(node, residual, α)    which returns the node's part of the error
//   FIT_PART                            the sum that holds r·z
//   tolerance()
#include "liquid/system.wgsl"

fn start_solve() {
    solve.done = 0u;
    solve.iterations = 0u;
}

fn has_converged(error: f32) -> bool {
    let first_error = select(solve.first_error, error, solve.iterations == 0u);
    return error <= max(tolerance() * tolerance() * first_error, 1e-24);
}

// One thread calls this with each new residual.
fn judge(error: f32) {
    solve.done = u32(has_converged(error));
    if (solve.iterations == 0u) {
        solve.first_error = error;
    }
}

// Chooses the next direction. The product follows the same recurrence, so both are made in one pass.
fn turn(id: vec3u, thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    let sums = whole_sums(thread);
    let later = solve.iterations > 0u;
    let beta = sums[FIT_PART] / max(solve.last_fit, 1e-37);
    var curvature = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            let direction = value_at(PRECONDITIONED, i) + select(Value(0.0), beta * value_at(DIRECTION, i), later);
            let product = select(Value(0.0), beta * value_at(PRODUCT, i), later) + preconditioned_product(i);
            set_value(DIRECTION, i, direction);
            keep_product(i, product);
            curvature += inner(direction, product);
        }
    }
    store_part(PART_CURVATURE, curvature, id, thread);
    if (id.x == 0u) {
        solve.fit = sums[FIT_PART];
        judge(sums[PART_ERROR]);
    }
}

// Goes along the direction to the least energy. A solve that has broken down stays where it is.
fn stride(id: vec3u, thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    let curvature = whole_sums(thread)[PART_CURVATURE];
    let alpha = solve.fit / max(curvature, 1e-37);
    let moving = curvature > 0.0 && solve.fit > 0.0 && is_finite(alpha);
    var error = 0.0;
    for (var i = id.x; i < counts.nodes; i += solver_stride()) {
        if (is_unknown(i)) {
            let residual = value_at(RESIDUAL, i) - select(Value(0.0), alpha * value_at(PRODUCT, i), moving);
            set_value(SOLUTION, i, value_at(SOLUTION, i) + select(Value(0.0), alpha * value_at(DIRECTION, i), moving));
            error += keep_residual(i, residual, select(0.0, alpha, moving));
        }
    }
    store_part(PART_ERROR, error, id, thread);
    if (id.x == 0u) {
        solve.last_fit = solve.fit;
        solve.iterations++;
    }
}

// For one workgroup. `kind` is 0 for pressure and 1 for viscosity. Returns the relative residual.
fn end_solve(kind: u32, thread: u32) -> f32 {
    let error = whole_sums(thread)[PART_ERROR];
    if (thread == 0u) {
        judge(error);
        let missed = u32(solve.done == 0u);
        status.unconverged += missed;
        status.most_iterations[kind] = max(status.most_iterations[kind], solve.iterations + missed);
    }
    return sqrt(error / max(solve.first_error, 1e-24));
}
