// The pressure equation of one cell, and the state of its solve.
//
// The unknown is π = p dt / (ρ₀ dx), in m/s. A face between densities a and b, relative to air, has the weight
// w = 2 / (a + b) and changes its velocity by w Δπ. Open air has density zero, which puts π = 0 on the face itself.
//
//     Σ w (π − πⱼ) = growth dx / dt − outflow
#include "fire/quads.wgsl"

// Walls let through this much, so that a sealed room has a solution: it leaks rather than pressurising.
const WALL_WEIGHT = 0.002;

// Planes of `solve_quads`. A cycle's correction becomes the direction of its iteration where it lies, and is needed in
// the next, so iterations take the last two planes in turn. `image_quads` holds the matrix times each, in the same way.
const RESIDUAL = 0u;
const DRAFT = 1u;

// @host
struct FireSolve {
    cycle_groups: vec3u, // Indirect arguments, which become zero on convergence.
    running: u32,
    update_groups: vec3u,
    alpha: f32,
    beta: f32,
    curvature: f32, // d · Ad
    image_norm: f32, // Ad · Ad
    goal: f32, // b · b
    worst_residual: f32, // Of this tick.
    most_cycles: u32,
    cycles: u32,
    owed: f32, // How much of the direction before goes into the pressure with this one.
}

// @host
struct FireCycle {
    index: u32,
    count: u32,
    level: u32,
    tolerance: f32,
    polished: u32, // The levels below this one are relaxed a second time.
    run: u32, // How many bricks' products are summed beforehand.
}

// Level 0 is the cells. Levels 1 to 3 are stored by brick, with 4³, 2³ and 1 cells each; those above are dense.
// @host
struct FireLevel {
    cells: vec3u,
    first: u32,
}

// @host
struct FireLevels {
    levels: array<FireLevel, 12>,
    top: u32, // The level that one workgroup solves.
}

var<uniform> cycle: FireCycle;
var<uniform> hierarchy: FireLevels;
var<storage, read> solve: FireSolve;
var<storage, read_write> solve_quads: array<vec4f>;
var<storage, read_write> image_quads: array<vec4f>;
// For each coarse cell: the weights of its lower faces, and the weight that ties it to open air and walls.
var<storage, read> stencils: array<vec4f>;
var<storage, read_write> stencils_out: array<vec4f>;
var<storage, read_write> coarse_residuals: array<f32>;
var<storage, read_write> coarse_corrections: array<f32>;

// The equations of a quad.
struct Rows {
    low: mat3x4f, // Weights towards other unknowns, along each axis.
    high: mat3x4f,
    ground: vec4f,
    diagonal: vec4f, // Zero where there is no unknown, whatever the weights.
}

fn make_rows(low: mat3x4f, high: mat3x4f, ground: vec4f) -> Rows {
    return Rows(low, high, ground, ground + (low + high) * vec3f(1.0));
}

fn fine_rows(places: QuadPlaces) -> Rows {
    let densities = field_star(FIRE_DENSITY_PLANE, places);
    let solved = densities.centre > vec4f(0.0);
    let own = select(vec4f(1.0), densities.centre, solved);
    var rows = Rows();
    /* unroll */ for (var side = 0u; side < 6u; side++) {
        let other = select(densities.low[side % 3u], densities.high[side % 3u], side >= 3u);
        let weight = select(2.0 / (own + other), vec4f(WALL_WEIGHT), other < vec4f(0.0));
        let link = select(vec4f(0.0), weight, other > vec4f(0.0));
        if (side < 3u) {
            rows.low[side % 3u] = link;
        } else {
            rows.high[side % 3u] = link;
        }
        rows.ground += weight - link;
        rows.diagonal += weight;
    }
    rows.diagonal = select(vec4f(0.0), rows.diagonal, solved);
    return rows;
}

// Written in differences, which keeps its precision where the pressure is high and level.
fn apply_rows(rows: Rows, values: Star) -> vec4f {
    var sum = rows.ground * values.centre;
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        sum += rows.low[axis] * (values.centre - values.low[axis]) + rows.high[axis] * (values.centre - values.high[axis]);
    }
    return select(vec4f(0.0), sum, rows.diagonal > vec4f(0.0));
}

// The index of a quad in a plane of `solve_quads` or `image_quads`.
fn in_solve(place: u32, plane: u32) -> u32 {
    return quad_in_plane(place, plane, 4u);
}

fn latest_plane() -> u32 {
    return 2u + (cycle.index & 1u);
}

fn has_converged() -> bool {
    return cycle.index > 0u && solve.running == 0u;
}

// Cells outside the live bricks give an index whose entries stay zero.
fn coarse_index(level: u32, cell: vec3i) -> u32 {
    let at = vec3u(cell);
    let cells = hierarchy.levels[level].cells;
    let inside = all(at < cells);
    let dense = level > 3u;
    let block = at >> vec3u(3u - min(level, 3u));
    let blocks = select(grid.bricks, cells, dense);
    let entry = block.x + blocks.x * (block.y + blocks.y * block.z);
    let slot = select(brick_table[select(0u, entry, inside & !dense)], entry, dense);
    return select(0u, in_slot(level, slot, at), inside);
}

fn in_slot(level: u32, slot: u32, cell: vec3u) -> u32 {
    let side = 8u >> min(level, 3u);
    let within = cell & vec3u(side - 1u);
    return hierarchy.levels[level].first + within.x + side * (within.y + side * (within.z + side * slot));
}

// What one child gives to its parent's stencil. Halving the sum gives the equation of a cell twice as wide.
fn stencil_share(child: u32) -> vec4f {
    return 0.5 * vec4f(vec3f(1u - octant(child)), 1.0);
}
