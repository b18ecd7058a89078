// The linear systems, and what conjugate gradients need to run with no read-back.
#include "gpu/workgroup.wgsl"
#include "liquid/state.wgsl"

// @host
const LIQUID_SOLVER_GROUP = 256u;
// The solver's threads stride over the nodes, so that a sum has no more parts than this.
// @host
const LIQUID_MOST_GROUPS = 1024u;

// The vectors of the pressure solve, one after another in `work`.
const SOLUTION = 0u;
const RESIDUAL = 1u;
const DIRECTION = 2u;
const PRODUCT = 3u; // The matrix times the direction.
const SMOOTHED = 4u; // The preconditioner works to and fro between these two.
const PRECONDITIONED = 5u;
const INVERSE = 6u; // Of the diagonal; zero where there is no unknown.
const LEAK = 7u; // The sum of a row: what the free surface adds to it.
const ENTRIES = 8u;
const YIELDING = 9u; // The diagonal of the bodies' term, which stands for that term in the preconditioner.
// @host
const LIQUID_VECTORS = 10u;

// @host
struct LiquidSolve {
    done: u32,
    iterations: u32,
    fit: f32, // r·z in the iteration before.
    first_error: f32, // The squared norm of the residual at the start, and now.
    error: f32,
    scale: f32, // From the residual to fixed point.
    sealed: u32, // There is no free surface.
    datum: atomic<u32>, // In a sealed tank, the least pressure, negated and ordered.
    // Each workgroup's part of three sums: PART_FIT, PART_CURVATURE and PART_ERROR.
    parts: array<f32, 3072>,
}

const PART_FIT = 0u;
const PART_CURVATURE = 1u;
const PART_ERROR = 2u;

// For each node: a column, and the bits of its weight, which is minus the matrix entry.
var<storage, read_write> matrix: array<vec2u>;
var<storage, read_write> work: array<f32>;
var<storage, read_write> solve: LiquidSolve;

fn load(vector: u32, node: u32) -> f32 {
    return work[row_entry(node, vector)];
}

fn store(vector: u32, node: u32, value: f32) {
    work[row_entry(node, vector)] = value;
}

// A row of the matrix times a vector. Differences keep their precision at the bottom of a deep pool.
fn multiply(vector: u32, node: u32) -> f32 {
    let own = load(vector, node);
    var sum = load(LEAK, node) * own;
    let entries = u32(load(ENTRIES, node));
    for (var k = 0u; k < entries; k++) {
        let entry = matrix[row_entry(node, k)];
        sum += bitcast<f32>(entry.y) * (own - load(vector, entry.x));
    }
    return sum;
}

fn solver_stride() -> u32 {
    return liquid.solver_groups * LIQUID_SOLVER_GROUP;
}

var<workgroup> finished: u32;

// The same in every thread of a workgroup, so barriers may follow.
fn solve_is_done(thread: u32) -> bool {
    if (thread == 0u) {
        finished = solve.done;
    }
    return workgroupUniformLoad(&finished) != 0u;
}

fn store_part(sum: u32, value: f32, id: vec3u, thread: u32) {
    let total = workgroup_sum(vec4f(value, 0.0, 0.0, 0.0), thread, LIQUID_SOLVER_GROUP).x;
    if (thread == 0u) {
        solve.parts[sum * LIQUID_MOST_GROUPS + id.x / LIQUID_SOLVER_GROUP] = total;
    }
}

// Every workgroup adds up the parts for itself, in the same order, which saves a dispatch for each sum.
// A sum that the same kernel is writing is meaningless.
fn whole_sums(thread: u32) -> vec3f {
    var sums = vec3f(0.0);
    for (var k = thread; k < liquid.solver_groups; k += LIQUID_SOLVER_GROUP) {
        sums += vec3f(solve.parts[k], solve.parts[LIQUID_MOST_GROUPS + k], solve.parts[2u * LIQUID_MOST_GROUPS + k]);
    }
    return workgroup_sum(vec4f(sums, 0.0), thread, LIQUID_SOLVER_GROUP).xyz;
}

// The weight of the old direction in the new.
fn conjugation(fit: f32) -> f32 {
    return select(0.0, fit / max(solve.fit, 1e-37), solve.iterations > 0u);
}

// How far to go along the direction. A solve that has broken down stays where it is.
fn step_length(sums: vec3f) -> f32 {
    let size = sums[PART_FIT] / max(sums[PART_CURVATURE], 1e-37);
    return select(0.0, size, sums[PART_CURVATURE] > 0.0 && sums[PART_FIT] > 0.0 && is_finite(size));
}

fn count_iteration(fit: f32) {
    solve.fit = fit;
    solve.iterations++;
}

fn start_solve() {
    solve.done = 0u;
    solve.iterations = 0u;
}

// One thread calls this with each new residual.
fn judge(error: f32, tolerance: f32) {
    if (solve.iterations == 0u) {
        solve.first_error = error;
    }
    solve.error = error;
    solve.done = u32(error <= max(tolerance * tolerance * solve.first_error, 1e-24));
}

// `kind` is 0 for pressure and 1 for viscosity.
fn report_solve(kind: u32) {
    let missed = u32(solve.done == 0u);
    status.unconverged += missed;
    status.most_iterations[kind] = max(status.most_iterations[kind], solve.iterations + missed);
}
