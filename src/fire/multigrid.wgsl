// The multigrid cycle that preconditions the pressure solve. The residual is summed straight down to the coarsest level.
// On the way up, each level starts from the one below and relaxes tiles of 8³ in workgroup memory, so that a level
// costs one dispatch. For a small residual it pays to polish each level with a second pass, which sees what the
// neighbouring tiles found in the first.
#include "fire/equation.wgsl"

override POLISH: bool = false;

const DRAFT = 1u; // The plane of `scratch_images` between the two passes.
const RELAXATION = 1.15;
const RIM_RELAXATION = 1.1;
const TOP_SWEEPS = 14u;
const TOP_RELAXATION = 1.5;

var<storage, read_write> coarse_drafts: array<f32>;
var<workgroup> parents: array<f32, 216>;
var<workgroup> tile: array<f32, 1000>;

fn level_cell(id: vec3u) -> vec3i {
    return select(vec3i(-1), vec3i(id), all(id < hierarchy.levels[cycle.level].cells));
}

@compute @workgroup_size(4, 4, 4)
fn coarsen_stencils(@builtin(global_invocation_id) id: vec3u) {
    let cell = level_cell(id);
    if (cell.x < 0) {
        return;
    }
    var sum = vec4f(0.0);
    for (var child = 0u; child < 8u; child++) {
        sum += stencil_share(child) * stencils_out[coarse_index(cycle.level - 1u, 2 * cell + vec3i(child_offset(child)))];
    }
    stencils_out[coarse_index(cycle.level, cell)] = sum;
}

@compute @workgroup_size(4, 4, 4)
fn coarsen_residuals(@builtin(global_invocation_id) id: vec3u) {
    let cell = level_cell(id);
    if (cell.x < 0 || has_converged()) {
        return;
    }
    var sum = 0.0;
    /* unroll */ for (var child = 0u; child < 8u; child++) {
        sum += coarse_residuals[coarse_index(cycle.level - 1u, 2 * cell + vec3i(child_offset(child)))];
    }
    coarse_residuals[coarse_index(cycle.level, cell)] = sum;
}

fn parent_offset(thread: u32) -> vec3i {
    return vec3i(vec3u(thread, thread / 6u, thread / 36u) % 6u) - 1;
}

// Fills the tile and its rim by linear interpolation. A parent with no gas holds exactly zero, and is left out.
fn interpolate_parents(thread: u32) {
    /* unroll */ for (var part = 0u; part < 4u; part++) {
        let i = thread + 256u * part;
        if (i < 1000u) {
            let cell = tile_cell(i) + 2;
            let at = dot(cell >> vec3u(1u), vec3i(1, 6, 36));
            let beside = at + (2 * (cell & vec3i(1)) - 1) * vec3i(1, 6, 36);
            let centre = parents[at];
            let others = vec3f(parents[beside.x], parents[beside.y], parents[beside.z]);
            tile[i] = centre + dot(select(others - centre, vec3f(0.0), others == vec3f(0.0)), vec3f(0.25));
        }
    }
}

fn finish_tile(thread: u32) {
    if (!POLISH) {
        workgroupBarrier();
        interpolate_parents(thread);
    }
    workgroupBarrier();
}

// Each thread has one red cell and one black.
fn coloured_cell(thread: u32, colour: u32) -> vec3i {
    let y = (thread >> 2u) & 7u;
    let z = thread >> 5u;
    return vec3i(vec3u(2u * (thread & 3u) + ((y + z + colour) & 1u), y, z));
}

// An equation divided by its diagonal, and scaled for over-relaxation.
struct Relaxer {
    low: vec3f,
    source: f32,
    high: vec3f,
    kept: f32,
    at: i32,
}

// The cells around a tile are not relaxed with it. Each is given one Jacobi step on its own residual instead, which
// halves the iterations that the solve needs. This is what those on the sides of `cell` add to its equation.
fn rim_source(row: Row, cell: vec3i, residuals: vec3f) -> f32 {
    let weights = select(select(vec3f(0.0), row.high, cell == vec3i(7)), row.low, cell == vec3i(0));
    return RIM_RELAXATION * dot(weights / max(6.0 * weights, vec3f(row.diagonal + 1e-20)), residuals);
}

fn make_relaxer(row: Row, residual: f32, cell: vec3i, relaxation: f32) -> Relaxer {
    let solved = row.diagonal > 0.0;
    let scale = select(0.0, relaxation / max(row.diagonal, 1e-20), solved);
    return Relaxer(scale * row.low, scale * residual, scale * row.high, select(0.0, 1.0 - relaxation, solved), dot(cell + 1, vec3i(1, 10, 100)));
}

fn relax(cell: Relaxer) {
    let at = cell.at;
    let low = vec3f(tile[at - 1], tile[at - 10], tile[at - 100]);
    let high = vec3f(tile[at + 1], tile[at + 10], tile[at + 100]);
    tile[at] = cell.source + cell.kept * tile[at] + dot(cell.low, low) + dot(cell.high, high);
    workgroupBarrier();
}

fn relax_tile(red: Relaxer, black: Relaxer, sweeps: u32) {
    for (var sweep = 0u; sweep < sweeps; sweep++) {
        relax(red);
        relax(black);
    }
}

// True in the first of a level's two passes.
fn is_draft() -> bool {
    return !POLISH && cycle.polished != 0u;
}

fn sweep_count() -> u32 {
    return select(3u, 2u, cycle.polished != 0u);
}

fn tile_cell(i: u32) -> vec3i {
    return vec3i(vec3u(i, i / 10u, i / 100u) % 10u) - 1;
}

fn fine_residual(place: u32) -> f32 {
    return scratch[in_plane(place, RESIDUAL, 4u)];
}

fn fine_relaxer(brick: u32, cell: vec3i) -> Relaxer {
    let index = index_of(cell);
    let place = 512u * bricks[brick].slot + index;
    let around = places_around(brick, index);
    let row = fine_row(place, around);
    var residual = fine_residual(place);
    if (!POLISH) {
        let rim = select(select(vec3u(place), around.high, cell == vec3i(7)), around.low, cell == vec3i(0));
        residual += rim_source(row, cell, vec3f(fine_residual(rim.x), fine_residual(rim.y), fine_residual(rim.z)));
    }
    return make_relaxer(row, residual, cell, RELAXATION);
}

fn start_fine_tile(brick: u32, thread: u32) {
    if (POLISH) {
        /* unroll */ for (var part = 0u; part < 4u; part++) {
            let i = thread + 256u * part;
            if (i < 1000u) {
                tile[i] = scratch_images[in_plane(place_near(brick, tile_cell(i)), DRAFT, 4u)];
            }
        }
    } else if (thread < 216u) {
        let parent = vec3u(parent_offset(thread) + 4);
        let holder = bricks[brick].links[dot(parent >> vec3u(2u), vec3u(1u, 3u, 9u))];
        parents[thread] = coarse_corrections[in_slot(1u, holder, parent)];
    }
}

@compute @workgroup_size(256)
fn relax_fine(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    start_fine_tile(brick, thread);
    let red = fine_relaxer(brick, coloured_cell(thread, 0u));
    let black = fine_relaxer(brick, coloured_cell(thread, 1u));
    finish_tile(thread);
    relax_tile(red, black, sweep_count());
    /* unroll */ for (var part = 0u; part < 2u; part++) {
        let index = thread + 256u * part;
        let value = tile[dot(cell_of(index) + 1, vec3i(1, 10, 100))];
        if (is_draft()) {
            scratch_images[in_plane(512u * slot + index, DRAFT, 4u)] = value;
        } else {
            scratch[in_plane(512u * slot + index, CORRECTION, 4u)] = value;
        }
    }
}

fn coarse_relaxer(corner: vec3i, cell: vec3i, relaxation: f32) -> Relaxer {
    let at = coarse_index(cycle.level, corner + cell);
    var high = vec3f(0.0);
    var beyond = vec3f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        high[axis] = stencils[coarse_index(cycle.level, corner + cell + unit(axis))][axis];
        if (!POLISH && (cell[axis] == 0 || cell[axis] == 7)) {
            beyond[axis] = coarse_residuals[coarse_index(cycle.level, corner + cell + unit(axis) * select(-1, 1, cell[axis] == 7))];
        }
    }
    let row = make_row(stencils[at].xyz, high, stencils[at].w);
    return make_relaxer(row, coarse_residuals[at] + rim_source(row, cell, beyond), cell, relaxation);
}

fn start_coarse_tile(corner: vec3i, thread: u32, top: bool) {
    if (POLISH) {
        /* unroll */ for (var part = 0u; part < 4u; part++) {
            let i = thread + 256u * part;
            if (i < 1000u) {
                tile[i] = coarse_drafts[coarse_index(cycle.level, corner + tile_cell(i))];
            }
        }
    } else if (thread < 216u) {
        parents[thread] = select(coarse_corrections[coarse_index(cycle.level + 1u, corner / 2 + parent_offset(thread))], 0.0, top);
    }
}

fn store_coarse(cell: vec3i, value: f32, draft: bool) {
    if (draft) {
        coarse_drafts[coarse_index(cycle.level, cell)] = value;
    } else {
        coarse_corrections[coarse_index(cycle.level, cell)] = value;
    }
}

// A tile is one cell three levels up. Those of the dense levels are never skipped, so they hold nothing stale.
fn is_empty_tile(group: vec3u) -> bool {
    let level = cycle.level + 3u;
    return cycle.level < 3u && level < hierarchy.count && all(stencils[coarse_index(level, vec3i(group))] == vec4f(0.0));
}

@compute @workgroup_size(256)
fn relax_coarse(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (has_converged() || is_empty_tile(group)) {
        return;
    }
    let top = cycle.level == hierarchy.top;
    let corner = 8 * vec3i(group);
    start_coarse_tile(corner, thread, top);
    let relaxation = select(RELAXATION, TOP_RELAXATION, top);
    let red = coarse_relaxer(corner, coloured_cell(thread, 0u), relaxation);
    let black = coarse_relaxer(corner, coloured_cell(thread, 1u), relaxation);
    finish_tile(thread);
    relax_tile(red, black, select(3u, TOP_SWEEPS, top));
    store_coarse(corner + coloured_cell(thread, 0u), tile[red.at], is_draft() && !top);
    store_coarse(corner + coloured_cell(thread, 1u), tile[black.at], is_draft() && !top);
}
