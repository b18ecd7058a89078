// A V-cycle on the grids of multigrid.wgsl: a red and a black Gauss-Seidel sweep on the way down, and the reverse on
// the way up. A thread takes a red cell and a black one, and works out what it needs of its neighbours' first sweep,
// so a level is one pass each way.
#include "liquid/multigrid.wgsl"

// The small levels, from `grid_level` up, share one workgroup and live in its memory. They have at most this many cells.
// @host
const LIQUID_TOP_CELLS = 2048u;
override ON_TOP: bool = false;
var<workgroup> top_loads: array<atomic<i32>, LIQUID_TOP_CELLS>; // On the way up, the bits of the corrections.
var<workgroup> top_firsts: array<f32, LIQUID_TOP_CELLS>;

fn top_index(at: u32) -> u32 {
    return at - liquid.pyramid[grid_level].w;
}

fn load_index(at: u32) -> u32 {
    return GRID_LOAD * liquid.pyramid_size + at;
}

// In fixed point.
fn load_at(at: u32) -> f32 {
    if (ON_TOP) {
        return f32(atomicLoad(&top_loads[top_index(at)]));
    }
    return f32(atomicLoad(&grid_sums[load_index(at)]));
}

fn add_load(at: u32, load: f32) {
    if (ON_TOP) {
        atomicAdd(&top_loads[top_index(at)], i32(round(load)));
    } else {
        atomicAdd(&grid_sums[load_index(at)], i32(round(load)));
    }
}

fn first_at(at: u32) -> f32 {
    if (ON_TOP) {
        return top_firsts[top_index(at)];
    }
    return grid[at].first;
}

fn set_first(at: u32, value: f32) {
    if (ON_TOP) {
        top_firsts[top_index(at)] = value;
    } else {
        grid[at].first = value;
    }
}

fn correction_at(at: u32) -> f32 {
    if (ON_TOP) {
        return bitcast<f32>(atomicLoad(&top_loads[top_index(at)]));
    }
    return grid[at].correction;
}

// The cell's load is spent.
fn set_correction(at: u32, value: f32) {
    grid[at].correction = value;
    if (ON_TOP) {
        atomicStore(&top_loads[top_index(at)], bitcast<i32>(value));
    } else {
        atomicStore(&grid_sums[load_index(at)], 0);
    }
}

fn pair_count(level: u32) -> u32 {
    let cells = level_cells(level);
    return ((cells.x + 1u) >> 1u) * cells.y * cells.z;
}

// At the end of an odd row, one of these lies outside the level.
struct Pair {
    red: vec3u,
    black: vec3u,
}

fn pair_at(level: u32, index: u32) -> Pair {
    let cells = level_cells(level);
    let along = (cells.x + 1u) >> 1u;
    let row = index / along;
    let z = row / cells.y;
    let y = row - z * cells.y;
    let x = 2u * (index - row * along) + ((y + z) & 1u);
    return Pair(vec3u(x, y, z), vec3u(x ^ 1u, y, z));
}

// In the order of grid_lifts: the parents of a cell's neighbours along each axis, then its own.
fn parents_round(level: u32, cell: vec3u) -> vec4u {
    let own = coarser(cell, 1u);
    let outer = min(max(own + 2u * (cell & vec3u(1u)), vec3u(1u)), level_cells(level + 1u)) - 1u;
    return vec4u(
        pyramid_index(level + 1u, vec3u(outer.x, own.yz)),
        pyramid_index(level + 1u, vec3u(own.x, outer.y, own.z)),
        pyramid_index(level + 1u, vec3u(own.xy, outer.z)),
        pyramid_index(level + 1u, own));
}

fn relaxed_from_zero(at: u32) -> f32 {
    return grid[at].inverse * load_at(at);
}

// After both sweeps only red cells have a residual, and it is what their black neighbours then added.
fn go_down(level: u32, index: u32) {
    let pair = pair_at(level, index);
    let unit = load_unit(level);
    if (pair.red.x < level_cells(level).x) {
        let red = pyramid_index(level, pair.red);
        set_first(red, relaxed_from_zero(red) / unit);
    }
    if (pair.black.x >= level_cells(level).x) {
        return;
    }
    let black = pyramid_index(level, pair.black);
    let inverse = grid[black].inverse;
    var value = 0.0;
    if (inverse > 0.0) {
        let lifts = grid_lifts[black];
        var pull = load_at(black);
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            let sides = sides_of(level, pair.black, axis);
            let reds = vec2u(pyramid_index(level, sides.below), pyramid_index(level, sides.above));
            pull += dot(sides.links, vec2f(relaxed_from_zero(reds.x), relaxed_from_zero(reds.y)));
        }
        value = inverse * pull / unit;
        let parents = parents_round(level, pair.black);
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            add_load(parents[k], lifts[k] * value * load_unit(level + 1u));
        }
    }
    set_first(black, value);
}

// A black cell, relaxed again once its neighbours have their parents' corrections.
fn lifted(level: u32, cell: vec3u) -> f32 {
    let at = pyramid_index(level, cell);
    let parents = parents_round(level, cell);
    let above = vec4f(correction_at(parents.x), correction_at(parents.y), correction_at(parents.z), correction_at(parents.w));
    return first_at(at) + grid[at].inverse * dot(grid_lifts[at], above);
}

fn go_up(level: u32, index: u32) {
    let pair = pair_at(level, index);
    var black = 0.0;
    let has_black = pair.black.x < level_cells(level).x;
    if (has_black && grid[pyramid_index(level, pair.black)].inverse > 0.0) {
        black = lifted(level, pair.black);
    }
    if (pair.red.x < level_cells(level).x) {
        let red = pyramid_index(level, pair.red);
        let inverse = grid[red].inverse;
        var pull = 0.0;
        if (inverse > 0.0) {
            /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
                let sides = sides_of(level, pair.red, axis);
                pull += dot(sides.links, vec2f(lifted(level, sides.below), lifted(level, sides.above)));
            }
        }
        set_correction(red, first_at(red) + inverse * pull);
    }
    if (has_black) {
        set_correction(pyramid_index(level, pair.black), black);
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn level_down(@builtin(global_invocation_id) id: vec3u) {
    if (solve.done == 0u && thread_of(id) < pair_count(grid_level)) {
        go_down(grid_level, thread_of(id));
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn level_up(@builtin(global_invocation_id) id: vec3u) {
    if (solve.done == 0u && thread_of(id) < pair_count(grid_level)) {
        go_up(grid_level, thread_of(id));
    }
}

// The workgroup's memory has no room for a flag, so a finished solve passes the barriers with nothing to do.
@compute @workgroup_size(LIQUID_SOLVER_GROUP)
fn cycle_top(@builtin(local_invocation_index) thread: u32) {
    let first_index = select(1u << 30u, thread, solve.done == 0u);
    let summit = liquid.pyramid[liquid.grid_levels].w;
    for (var at = liquid.pyramid[grid_level].w + first_index; at <= summit; at += LIQUID_SOLVER_GROUP) {
        atomicStore(&top_loads[top_index(at)], atomicExchange(&grid_sums[load_index(at)], 0));
    }
    for (var level = grid_level; level < liquid.grid_levels; level++) {
        workgroupBarrier();
        for (var index = first_index; index < pair_count(level); index += LIQUID_SOLVER_GROUP) {
            go_down(level, index);
        }
    }
    workgroupBarrier();
    if (first_index == 0u) {
        set_correction(summit, relaxed_from_zero(summit) / load_unit(liquid.grid_levels));
    }
    for (var level = liquid.grid_levels - 1u; level >= grid_level; level--) {
        workgroupBarrier();
        for (var index = first_index; index < pair_count(level); index += LIQUID_SOLVER_GROUP) {
            go_up(level, index);
        }
    }
}
