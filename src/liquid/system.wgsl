// The pressure's matrix and vectors, and the sums over all nodes that a solve needs.
#include "gpu/workgroup.wgsl"
#include "liquid/state.wgsl"

// @host
const LIQUID_SOLVER_GROUP = 256u;
// The solver's threads stride over the nodes, so that a sum has no more parts than this.
// @host
const LIQUID_MOST_GROUPS = 1024u;

// This is the projection after viscosity. Tension has acted in the first.
override SECOND: bool = false;

// The vectors of the pressure solve, one after another in `work`.
const SOLUTION = 0u;
const RESIDUAL = 1u;
const DIRECTION = 2u;
const PRODUCT = 3u; // The matrix times the direction.
const PRECONDITIONED = 4u;
const SMOOTHED = 5u; // The preconditioner works to and fro between this and the last.
const INVERSE = 6u; // Of the diagonal; zero where there is no unknown.
const LEAK = 7u; // The sum of a row: what the free surface adds to it.
const BATCHES = 8u; // Of its row.
const YIELDING = 9u; // The diagonal of the bodies' term, which stands for that term in the preconditioner.
const SWEPT_PRODUCT = 10u; // What the first sweep makes of PRODUCT.
// @host
const LIQUID_VECTORS = 11u;

// @host
struct LiquidSolve {
    done: u32,
    iterations: u32,
    fit: f32, // r·z, in this iteration and in the one before.
    last_fit: f32,
    first_error: f32, // The squared norm of the residual at the start.
    scale: f32, // From the residual to fixed point.
    sealed: u32, // There is no free surface.
    datum: atomic<u32>, // In a sealed tank, the least pressure, negated and ordered.
    // Each workgroup's part of the four sums below.
    parts: array<f32, 4096>,
}

const PART_FIT = 0u;
const PART_CURVATURE = 1u;
const PART_ERROR = 2u;
const PART_LEAKS = 3u;

// Rows come in batches of four entries, whose loads are then in flight together. Rows 2k and 2k + 1 of this table hold
// each node's batch k: the columns, then the bits of the weights, which are minus the entries.
var<storage, read_write> matrix: array<vec4u>;
var<storage, read_write> work: array<f32>;
var<storage, read_write> solve: LiquidSolve;

fn load(vector: u32, node: u32) -> f32 {
    return work[row_entry(node, vector)];
}

fn store(vector: u32, node: u32, value: f32) {
    work[row_entry(node, vector)] = value;
}

fn batch_product(vector: u32, node: u32, batch: u32, own: f32) -> f32 {
    let columns = matrix[row_entry(node, 2u * batch)];
    let others = vec4f(load(vector, columns.x), load(vector, columns.y), load(vector, columns.z), load(vector, columns.w));
    return dot(bitcast<vec4f>(matrix[row_entry(node, 2u * batch + 1u)]), own - others);
}

// A row of the matrix times a vector. Differences keep their precision at the bottom of a deep pool. Every row has
// two batches, which is all that most have.
fn multiply(vector: u32, node: u32) -> f32 {
    let own = load(vector, node);
    let batches = u32(load(BATCHES, node));
    var sum = load(LEAK, node) * own + batch_product(vector, node, 0u, own) + batch_product(vector, node, 1u, own);
    for (var batch = 2u; batch < batches; batch++) {
        sum += batch_product(vector, node, batch, own);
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
fn whole_sums(thread: u32) -> vec4f {
    var sums = vec4f(0.0);
    /* unroll */ for (var run = 0u; run < 4u; run++) {
        let group = thread + run * LIQUID_SOLVER_GROUP;
        if (group < liquid.solver_groups) {
            /* unroll */ for (var sum = 0u; sum < 4u; sum++) {
                sums[sum] += solve.parts[sum * LIQUID_MOST_GROUPS + group];
            }
        }
    }
    return workgroup_sum(sums, thread, LIQUID_SOLVER_GROUP);
}
