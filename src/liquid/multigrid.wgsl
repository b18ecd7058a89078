// The coarse part of the preconditioner: dense, cell-centred grids with the shape of the octree's pyramid, which
// cycle.wgsl relaxes. A node talks, by trilinear weights, to the grid whose cells are twice its own leaf, so every part
// of a graded mesh meets a grid that is just coarser than itself.
#include "liquid/locate.wgsl"
#include "liquid/system.wgsl"

// Three pyramids of fixed-point sums from the nodes. Only the last goes on above the mesh's levels.
var<storage, read_write> grid_sums: array<atomic<i32>>;
const GRID_SHARE = 0u; // Of the cell that is liquid, over that liquid's density.
const GRID_LEAK = 1u;
const GRID_LOAD = 2u;
const GRID_UNIT = 0x1p16f;

// @host
struct LiquidGridCell {
    inverse: f32, // Of its diagonal.
    first: f32, // The correction on the way down.
    correction: f32,
}

var<storage, read_write> grid: array<LiquidGridCell>;
// For each cell: the conductance to the next cell along each axis, and to the air.
var<storage, read_write> grid_links: array<vec4f>;
// For each cell: the conductance to its neighbour in another parent along each axis, and to its siblings together.
var<storage, read_write> grid_lifts: array<vec4f>;
var<uniform> grid_level: u32;

// A row's sum grows without bound as the surface nears its node, but the grids cannot place the surface so finely.
// A much lower bound lets corrections pass through the surface, and takes half as many iterations again.
const MOST_LEAK = 12.0;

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
        let part = i32(round(value * footprint_weight(at, k)));
        if (part != 0) {
            atomicAdd(&grid_sums[sum * liquid.pyramid_size + footprint_index(at, k)], part);
        }
    }
}

fn read_from_grid(node: LiquidNode) -> f32 {
    let at = footprint(node);
    var sum = 0.0;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        sum += footprint_weight(at, k) * grid[footprint_index(at, k)].correction;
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

fn first_links(cell: vec3u) -> vec4f {
    let own = described(GRID_SHARE, cell);
    var links = vec4f(0.0, 0.0, 0.0, described(GRID_LEAK, cell));
    for (var axis = 0u; axis < 3u && own > 0.0; axis++) {
        let next = cell + vec3u(axis_step(axis));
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

@compute @workgroup_size(LIQUID_GROUP)
fn link_level(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < level_size(grid_level)) {
        link_cell(grid_level, thread_of(id));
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

// A cell's two neighbours along an axis. Past a wall it stands in for them, with no conductance.
struct Sides {
    below: vec3u,
    above: vec3u,
    links: vec2f,
}

fn sides_of(level: u32, cell: vec3u, axis: u32) -> Sides {
    let below = max(cell, vec3u(axis_step(axis))) - vec3u(axis_step(axis));
    let above = min(cell + vec3u(axis_step(axis)), level_cells(level) - 1u);
    let lower = select(grid_links[pyramid_index(level, below)][axis], 0.0, cell[axis] == 0u);
    return Sides(below, above, vec2f(lower, grid_links[pyramid_index(level, cell)][axis]));
}

// This also empties the sums that the links came from, for the next solve.
@compute @workgroup_size(LIQUID_GROUP)
fn find_diagonals(@builtin(global_invocation_id) id: vec3u) {
    let at = thread_of(id);
    var level = 1u;
    while (level < liquid.grid_levels && at >= liquid.pyramid[level + 1u].w) {
        level++;
    }
    let index = at - liquid.pyramid[level].w;
    if (index >= level_size(level)) {
        return;
    }
    let cell = level_cell(level, index);
    var lifts = vec4f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let links = sides_of(level, cell, axis).links;
        let outer_first = select(links, links.yx, (cell[axis] & 1u) != 0u);
        lifts[axis] = outer_first.x;
        lifts.w += outer_first.y;
    }
    let diagonal = sum4(lifts) + grid_links[at].w;
    grid_lifts[at] = lifts;
    grid[at] = LiquidGridCell(select(0.0, 1.0 / (diagonal + 0.01), diagonal > 0.0), 0.0, 0.0);
    if (at < liquid.pyramid_size) {
        atomicStore(&grid_sums[GRID_SHARE * liquid.pyramid_size + at], 0);
        atomicStore(&grid_sums[GRID_LEAK * liquid.pyramid_size + at], 0);
    }
}

// A smooth residual sums to √8 times as much in each level.
fn level_unit(level: u32) -> f32 {
    return exp2(1.5 - 1.5 * f32(level));
}

// From a level's loads to fixed point.
fn load_unit(level: u32) -> f32 {
    return solve.scale * level_unit(level);
}
