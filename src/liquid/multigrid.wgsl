// The coarse part of the preconditioner: a V-cycle on dense, cell-centred grids with the shape of the octree's
// pyramid. A node talks, by trilinear weights, to the grid whose cells are twice its own leaf, so every part of a
// graded mesh meets a grid that is just coarser than itself.
#include "liquid/locate.wgsl"
#include "liquid/system.wgsl"

// Three pyramids of fixed-point sums from the nodes.
var<storage, read_write> grid_sums: array<atomic<i32>>;
const GRID_LOAD = 0u;
const GRID_SHARE = 1u; // Of the cell that is liquid, over that liquid's density.
const GRID_LEAK = 2u;
const GRID_UNIT = 0x1p16f;

// For each cell: the conductance to the next cell along each axis, and to the air.
var<storage, read_write> grid_links: array<vec4f>;
// For each cell: the reciprocal of its diagonal, its load, and its correction.
var<storage, read_write> grid: array<vec4f>;
var<uniform> grid_level: u32;

// A row's sum grows without bound as the surface nears its node, but the grids cannot place the surface so finely.
const MOST_LEAK = 1.0;

struct Footprint {
    low: vec3i,
    share: vec3f, // Of the upper cells.
    level: u32,
}

fn footprint(node: LiquidNode) -> Footprint {
    let level = node_level(node) + 1u;
    let at = clamp(node.position / leaf_size(level) - 0.5, vec3f(0.0), vec3f(level_cells(level) - 1u));
    return Footprint(vec3i(at), fract(at), level);
}

fn footprint_weight(at: Footprint, k: u32) -> f32 {
    let weights = select(1.0 - at.share, at.share, octant(k) == vec3u(1u));
    return weights.x * weights.y * weights.z;
}

fn footprint_index(at: Footprint, k: u32) -> u32 {
    return pyramid_index(at.level, min(vec3u(at.low) + octant(k), level_cells(at.level) - 1u));
}

fn add_to_grid(node: LiquidNode, sum: u32, value: f32) {
    let at = footprint(node);
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        atomicAdd(&grid_sums[sum * liquid.pyramid_size + footprint_index(at, k)], i32(round(value * footprint_weight(at, k))));
    }
}

fn read_from_grid(node: LiquidNode) -> f32 {
    let at = footprint(node);
    var sum = 0.0;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        sum += footprint_weight(at, k) * grid[footprint_index(at, k)].z;
    }
    return sum;
}

fn describe_to_grid(node: LiquidNode, volume: f32, leak: f32) {
    add_to_grid(node, GRID_SHARE, GRID_UNIT * volume / leaf_volume(node_level(node) + 1u));
    if (leak > 1e-3) {
        add_to_grid(node, GRID_LEAK, GRID_UNIT * min(leak, MOST_LEAK * node_size(node)) / leaf_volume(node_level(node)));
    }
}

// What the nodes of every level said of a cell of the first grid.
fn described(sum: u32, cell: vec3u) -> f32 {
    var total = 0;
    for (var level = 1u; level <= liquid.levels; level++) {
        total += atomicLoad(&grid_sums[sum * liquid.pyramid_size + pyramid_index(level, coarser(cell, level - 1u))]);
    }
    return f32(total) / GRID_UNIT;
}

fn unit_step(axis: u32) -> vec3u {
    return vec3u(vec3u(axis) == vec3u(0u, 1u, 2u));
}

@compute @workgroup_size(LIQUID_GROUP)
fn empty_grids(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < 3u * liquid.pyramid_size) {
        atomicStore(&grid_sums[thread_of(id)], 0);
    }
}

fn first_links(cell: vec3u) -> vec4f {
    let own = described(GRID_SHARE, cell);
    var links = vec4f(0.0, 0.0, 0.0, described(GRID_LEAK, cell));
    for (var axis = 0u; axis < 3u && own > 0.0; axis++) {
        let next = cell + unit_step(axis);
        if (level_holds(1u, vec3i(next))) {
            let theirs = described(GRID_SHARE, next);
            links[axis] = 2.0 * sqrt(own * theirs);
        }
    }
    return links;
}

// Half the Galerkin operator of piecewise constants, which is what discretising afresh would give.
fn coarser_links(level: u32, cell: vec3u) -> vec4f {
    var links = vec4f(0.0);
    for (var k = 0u; k < 8u; k++) {
        let child = 2u * cell + octant(k);
        if (level_holds(level - 1u, vec3i(child))) {
            links += 0.5 * grid_links[pyramid_index(level - 1u, child)] * vec4f(vec3f(octant(k)), 1.0);
        }
    }
    return links;
}

fn link_cell(level: u32, index: u32) {
    let cell = level_cell(level, index);
    if (level == 1u) {
        grid_links[pyramid_index(level, cell)] = first_links(cell);
    } else {
        grid_links[pyramid_index(level, cell)] = coarser_links(level, cell);
    }
}

// The sum over a cell's six neighbours of conductance times correction, then of conductance alone. With `lifted`,
// each neighbour's correction includes that of its parent.
fn neighbour_sums(level: u32, cell: vec3u, lifted: bool) -> vec2f {
    let own = grid_links[pyramid_index(level, cell)];
    let last = level_cells(level) - 1u;
    var sums = vec2f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let below = max(cell, unit_step(axis)) - unit_step(axis);
        let above = min(cell + unit_step(axis), last);
        let links = vec2f(select(grid_links[pyramid_index(level, below)][axis], 0.0, cell[axis] == 0u), own[axis]);
        var values = vec2f(grid[pyramid_index(level, below)].z, grid[pyramid_index(level, above)].z);
        if (lifted) {
            values += vec2f(grid[pyramid_index(level + 1u, coarser(below, 1u))].z, grid[pyramid_index(level + 1u, coarser(above, 1u))].z);
        }
        sums += vec2f(dot(links, values), links.x + links.y);
    }
    return sums;
}

@compute @workgroup_size(LIQUID_GROUP)
fn find_diagonals(@builtin(global_invocation_id) id: vec3u) {
    var level = 1u;
    while (level < liquid.grid_levels && thread_of(id) >= liquid.pyramid[level + 1u].w) {
        level++;
    }
    let index = thread_of(id) - liquid.pyramid[level].w;
    if (index < level_size(level)) {
        let diagonal = neighbour_sums(level, level_cell(level, index), false).y + grid_links[thread_of(id)].w;
        grid[thread_of(id)].x = select(0.0, 1.0 / (diagonal + 0.01), diagonal > 0.0);
    }
}

fn is_red(cell: vec3u) -> bool {
    return ((cell.x + cell.y + cell.z) & 1u) == 0u;
}

// Takes the load from the nodes and from the finer grid, and relaxes the red cells from zero. After a red and a black
// sweep only red cells have a residual, and it is what their black neighbours then added.
fn load_cell(level: u32, index: u32) {
    let cell = level_cell(level, index);
    let at = pyramid_index(level, cell);
    var sum = 0.0;
    if (level <= liquid.levels) {
        sum = f32(atomicExchange(&grid_sums[at], 0)) / solve.scale;
    }
    let inverse = grid[at].x;
    for (var k = 0u; k < 4u && level > 1u && inverse > 0.0; k++) {
        let child = 2u * cell + vec3u(octant(k).xy, (k ^ (k >> 1u)) & 1u);
        if (level_holds(level - 1u, vec3i(child))) {
            sum += neighbour_sums(level - 1u, child, false).x;
        }
    }
    grid[at] = vec4f(inverse, sum, select(0.0, sum * inverse, is_red(cell)), 0.0);
}

fn relax_cell(level: u32, index: u32, red: bool, lifted: bool) {
    let cell = level_cell(level, index);
    let at = pyramid_index(level, cell);
    let own = grid[at];
    if (is_red(cell) == red && own.x > 0.0) {
        grid[at].z = own.x * (own.y + neighbour_sums(level, cell, lifted).x);
    }
}

// The four passes over a level: down through the first two, and up through the others.
const PASS_LOAD = 0u;
const PASS_BLACK = 1u;
const PASS_LIFT = 2u; // Black again, with the correction from above.
const PASS_RED = 3u;
override GRID_PASS: u32 = 0u;

@compute @workgroup_size(LIQUID_GROUP)
fn link_level(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < level_size(grid_level)) {
        link_cell(grid_level, thread_of(id));
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn cycle_level(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (solve.done != 0u || index >= level_size(grid_level)) {
        return;
    }
    if (GRID_PASS == PASS_LOAD) {
        load_cell(grid_level, index);
    } else {
        relax_cell(grid_level, index, GRID_PASS == PASS_RED, GRID_PASS == PASS_LIFT);
    }
}

// One workgroup does all the small levels, from `grid_level` to the single cell at the top.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn link_top(@builtin(local_invocation_index) thread: u32) {
    for (var level = grid_level; level <= liquid.grid_levels; level++) {
        for (var index = thread; index < level_size(level); index += LIQUID_SOLVER_GROUP) {
            link_cell(level, index);
        }
        storageBarrier();
    }
}

@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn cycle_top(@builtin(local_invocation_index) thread: u32) {
    if (solve_is_done(thread)) {
        return;
    }
    // Two passes a level on the way down, and two on the way up, turning after the first pass of the top.
    let turn = 2u * (liquid.grid_levels - grid_level);
    for (var stage = 0u; stage <= 2u * turn; stage++) {
        let down = stage <= turn;
        let height = select(2u * turn - stage, stage, down);
        let level = grid_level + height / 2u;
        let outer = (height & 1u) == 0u;
        for (var index = thread; index < level_size(level); index += LIQUID_SOLVER_GROUP) {
            if (down && outer) {
                load_cell(level, index);
            } else {
                relax_cell(level, index, outer, !down && !outer);
            }
        }
        storageBarrier();
    }
}
