// Sums a brick's residuals and equations into its three coarse levels, in workgroup memory.
#include "fire/equation.wgsl"

// Sums over the pairs of cells along x, then over the 4³ and the 2³ cells of the next levels.
var<workgroup> residual_tree: array<vec2f, 328>;
var<workgroup> stencil_tree: array<vec4f, 328>;

fn tree_start(level: u32) -> u32 {
    return select(select(320u, 256u, level == 1u), 0u, level == 0u);
}

fn child_in_tree(level: u32, thread: u32, child: u32) -> u32 {
    let side = 8u >> level;
    let cell = 2u * (vec3u(thread, thread / side, thread / (side * side)) % side) + octant(child);
    return tree_start(level - 1u) + ((cell.x + 2u * side * (cell.y + 2u * side * cell.z)) >> u32(level == 1u));
}

// Sums one level of `residual_tree`. Its first component is the residual; the second is only totalled.
fn coarsen_residuals(level: u32, slot: u32, thread: u32) -> vec2f {
    var sum = vec2f(0.0);
    /* unroll */ for (var child = 0u; child < 8u; child++) {
        if (level > 1u || child % 2u == 0u) {
            sum += residual_tree[child_in_tree(level, thread, child)];
        }
    }
    coarse_residuals[hierarchy.levels[level].first + (512u >> (3u * level)) * slot + thread] = sum.x;
    if (level < 3u) {
        residual_tree[tree_start(level) + thread] = sum;
    }
    return sum;
}

fn coarsen_stencils(level: u32, slot: u32, thread: u32) {
    var stencil = vec4f(0.0);
    /* unroll */ for (var child = 0u; child < 8u; child++) {
        if (level > 1u || child % 2u == 0u) {
            stencil += stencil_share(child) * stencil_tree[child_in_tree(level, thread, child)];
        }
    }
    stencils_out[hierarchy.levels[level].first + (512u >> (3u * level)) * slot + thread] = stencil;
    if (level < 3u) {
        stencil_tree[tree_start(level) + thread] = stencil;
    }
}

fn plant_residuals(thread: u32, residual: vec4f, other: f32) {
    residual_tree[2u * thread] = vec2f(residual.x + residual.y, other);
    residual_tree[2u * thread + 1u] = vec2f(residual.z + residual.w, 0.0);
}

fn plant_stencils(thread: u32, rows: Rows) {
    let solved = vec4f(rows.diagonal > vec4f(0.0));
    let cells = transpose(mat4x4f(solved * rows.low[0], solved * rows.low[1], solved * rows.low[2], solved * rows.ground));
    stencil_tree[2u * thread] = cells[0] + vec4f(0.0, cells[1].yzw);
    stencil_tree[2u * thread + 1u] = cells[2] + vec4f(0.0, cells[3].yzw);
}
