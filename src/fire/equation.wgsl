// The pressure equation of one cell, and the state of its solve.
//
// The unknown is π = p dt / (ρ₀ dx), in m/s. A face between densities a and b, relative to air, has the weight
// w = 2 / (a + b) and changes its velocity by w Δπ. Open air has density zero, which puts π = 0 on the face itself.
//
//     Σ w (π − πⱼ) = growth dx / dt − outflow
#include "fire/grid.wgsl"

// Walls let through this much, so that a sealed room has a solution: it leaks rather than pressurising.
const WALL_WEIGHT = 0.002;

// Planes of `scratch`. The preconditioned residual times the matrix is in `scratch_images`.
const RESIDUAL = 0u;
const CORRECTION = 1u;
const DIRECTION = 2u;
const DIRECTION_IMAGE = 3u;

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
}

// @host
struct FireCycle {
    index: u32,
    count: u32,
    level: u32,
    tolerance: f32,
    polished: u32, // Non-zero when each level is relaxed a second time.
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
    count: u32,
}

var<uniform> cycle: FireCycle;
var<uniform> hierarchy: FireLevels;
var<storage, read> solve: FireSolve;
var<storage, read_write> scratch: array<f32>;
var<storage, read_write> scratch_images: array<f32>;
// For each coarse cell: the weights of its lower faces, and the weight that ties it to open air and walls.
var<storage, read> stencils: array<vec4f>;
var<storage, read_write> stencils_out: array<vec4f>;
var<storage, read_write> coarse_residuals: array<f32>;
var<storage, read_write> coarse_corrections: array<f32>;

struct Row {
    low: vec3f, // Weights towards other unknowns.
    ground: f32,
    high: vec3f,
    diagonal: f32, // Zero where there is no unknown.
}

fn make_row(low: vec3f, high: vec3f, ground: f32) -> Row {
    return Row(low, ground, high, ground + dot(low + high, vec3f(1.0)));
}

fn densities(places: vec3u) -> vec3f {
    return vec3f(field(FIRE_DENSITY_PLANE, places.x), field(FIRE_DENSITY_PLANE, places.y), field(FIRE_DENSITY_PLANE, places.z));
}

fn face_weights(density: f32, others: vec3f) -> vec3f {
    return select(2.0 / (density + others), vec3f(WALL_WEIGHT), others < vec3f(0.0));
}

fn fine_row(place: u32, around: Around) -> Row {
    let density = field(FIRE_DENSITY_PLANE, place);
    let below = densities(around.low);
    let above = densities(around.high);
    if (density <= 0.0) {
        return Row();
    }
    let all_low = face_weights(density, below);
    let all_high = face_weights(density, above);
    let low = select(vec3f(0.0), all_low, below > vec3f(0.0));
    let high = select(vec3f(0.0), all_high, above > vec3f(0.0));
    return make_row(low, high, dot((all_low - low) + (all_high - high), vec3f(1.0)));
}

// Written in differences, which keeps its precision where the pressure is high and level.
fn apply_row(row: Row, centre: f32, low: vec3f, high: vec3f) -> f32 {
    return row.ground * centre + dot(row.low, centre - low) + dot(row.high, centre - high);
}

fn has_converged() -> bool {
    return cycle.index > 0u && solve.running == 0u;
}

// Cells outside the live bricks give an index whose entries stay zero.
fn coarse_index(level: u32, cell: vec3i) -> u32 {
    let at = vec3u(cell);
    let cells = hierarchy.levels[level].cells;
    if (any(at >= cells)) {
        return 0u;
    }
    if (level > 3u) {
        return hierarchy.levels[level].first + at.x + cells.x * (at.y + cells.y * at.z);
    }
    let brick = at >> vec3u(3u - level);
    return in_slot(level, brick_table[brick.x + grid.bricks.x * (brick.y + grid.bricks.y * brick.z)], at);
}

fn in_slot(level: u32, slot: u32, cell: vec3u) -> u32 {
    let side = 8u >> level;
    let within = cell & vec3u(side - 1u);
    return hierarchy.levels[level].first + within.x + side * (within.y + side * (within.z + side * slot));
}

fn child_offset(child: u32) -> vec3u {
    return vec3u(child, child >> 1u, child >> 2u) & vec3u(1u);
}

// What one child gives to its parent's stencil. Halving the sum gives the equation of a cell twice as wide.
fn stencil_share(child: u32) -> vec4f {
    return 0.5 * vec4f(vec3f(1u - child_offset(child)), 1.0);
}
