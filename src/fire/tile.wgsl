// Red-black over-relaxation of a tile of 8³ cells, by 128 threads with a quad each. The cells around the tile, its rim,
// keep their values, and so belong to the source.
#include "fire/equation.wgsl"

// The over-relaxation of the red and of the black cells in each of four sweeps. A search for the least residual after two
// cycles chose them. The last is low, so that what is left is shared between the colours.
const DRAFT_RELAXATION = mat4x2f(1.2, 1.5, 1.53, 1.57, 1.6, 1.42, 1.25, 1.1);
const POLISH_RELAXATION = mat4x2f(1.2, 1.4, 1.36, 1.32, 1.28, 1.3, 1.3, 0.8);
const RIM_RELAXATION = 1.3;

var<workgroup> parents: array<f32, 216>; // The level above, with a rim of its own.
var<workgroup> reds: array<vec2f, 128>;
var<workgroup> blacks: array<vec2f, 128>;

fn parent_offset(index: u32) -> vec3i {
    return vec3i(vec3u(index, index / 6u, index / 36u) % 6u) - 1;
}

// A parent with no gas holds exactly zero, and is left out.
fn towards(centre: vec4f, other: vec4f) -> vec4f {
    return select(0.25 * (other - centre), vec4f(0.0), other == vec4f(0.0));
}

// Linear interpolation at the quad that starts at `cell`, which may lie in the rim along y or z.
fn interpolate_quad(cell: vec3i) -> vec4f {
    let at = dot((cell + 2) >> vec3u(1u), vec3i(1, 6, 36));
    let beside = at + (2 * (cell.yz & vec2i(1)) - 1) * vec2i(6, 36);
    let centre = vec2f(parents[at], parents[at + 1]).xxyy;
    return centre + towards(centre, vec4f(parents[at - 1], centre.zy, parents[at + 2])) +
        towards(centre, vec2f(parents[beside.x], parents[beside.x + 1]).xxyy) +
        towards(centre, vec2f(parents[beside.y], parents[beside.y + 1]).xxyy);
}

fn interpolate_cell(cell: vec3i) -> f32 {
    let at = dot((cell + 2) >> vec3u(1u), vec3i(1, 6, 36));
    let beside = at + (2 * (cell & vec3i(1)) - 1) * vec3i(1, 6, 36);
    return parents[at] + sum4(towards(vec4f(parents[at]), vec4f(parents[beside.x], parents[beside.y], parents[beside.z], 0.0)));
}

// Where the rim beside a quad lies, along one axis: one cell along x, a quad otherwise. Inner quads give themselves.
fn rim_cell(thread: u32, axis: u32) -> vec3i {
    let cell = quad_cell(thread);
    let step = select(select(vec3i(0), vec3i(4, 1, 1), cell == vec3i(4, 7, 7)), vec3i(-1), cell == vec3i(0));
    return cell + axis_step(axis) * step;
}

// Takes the weights that lead out of the tile from `rows`, and gives them.
fn detach_rim(thread: u32, rows: ptr<function, Rows>) -> mat3x4f {
    let cell = quad_cell(thread);
    var rim = mat3x4f();
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let along = cell[axis] + vec4i(0, 1, 2, 3) * i32(axis == 0u);
        rim[axis] = select(select(vec4f(0.0), (*rows).high[axis], along == vec4i(7)), (*rows).low[axis], along == vec4i(0));
        (*rows).low[axis] = select((*rows).low[axis], vec4f(0.0), along == vec4i(0));
        (*rows).high[axis] = select((*rows).high[axis], vec4f(0.0), along == vec4i(7));
    }
    return rim;
}

// Quads of odd rows are turned round, so that every quad is red, black, red, black, and lies reversed beside the next.
fn mirrored(thread: u32, quad: vec4f) -> vec4f {
    return select(quad, quad.wzyx, is_odd_row(thread));
}

fn is_odd_row(thread: u32) -> bool {
    return (((thread >> 1u) ^ (thread >> 4u)) & 1u) != 0u;
}

// `rows` holds no weights towards the rim.
fn relax_tile(thread: u32, rows: Rows, residual: vec4f, start: vec4f, relaxation: mat4x2f) -> vec4f {
    let solved = rows.diagonal > vec4f(0.0);
    let scale = select(vec4f(0.0), 1.0 / rows.diagonal, solved);
    let source = mirrored(thread, scale * residual);
    let left = select(scale * rows.low[0], (scale * rows.high[0]).wzyx, is_odd_row(thread));
    let right = select(scale * rows.high[0], (scale * rows.low[0]).wzyx, is_odd_row(thread));
    let below = mirrored(thread, scale * rows.low[1]);
    let above = mirrored(thread, scale * rows.high[1]);
    let behind = mirrored(thread, scale * rows.low[2]);
    let before = mirrored(thread, scale * rows.high[2]);
    let beside = (thread + vec4u(126u, 2u, 112u, 16u)) & vec4u(127u);
    let first = mirrored(thread, select(vec4f(0.0), start, solved));
    var red = first.xz;
    var black = first.yw;
    /* unroll */ for (var sweep = 0u; sweep < 4u; sweep++) {
        blacks[thread] = black;
        workgroupBarrier();
        red += relaxation[sweep].x * (source.xz - red + left.xz * vec2f(blacks[thread ^ 1u].y, black.x) + right.xz * black +
            below.xz * blacks[beside.x].yx + above.xz * blacks[beside.y].yx + behind.xz * blacks[beside.z].yx + before.xz * blacks[beside.w].yx);
        reds[thread] = red;
        workgroupBarrier();
        black += relaxation[sweep].y * (source.yw - black + left.yw * red + right.yw * vec2f(red.y, reds[thread ^ 1u].x) +
            below.yw * reds[beside.x].yx + above.yw * reds[beside.y].yx + behind.yw * reds[beside.z].yx + before.yw * reds[beside.w].yx);
    }
    return mirrored(thread, vec4f(red.x, black.x, red.y, black.y));
}

// A level's first pass, which starts from `parents`. The cells of the rim are given one Jacobi step on their own
// residuals, which halves what is left at the sides of the tile.
fn draft_tile(thread: u32, equations: Rows, residual: vec4f, rim_residuals: mat3x4f) -> vec4f {
    var rows = equations;
    let weights = detach_rim(thread, &rows);
    workgroupBarrier();
    let rim = mat3x4f(vec4f(interpolate_cell(rim_cell(thread, 0u))), interpolate_quad(rim_cell(thread, 1u)), interpolate_quad(rim_cell(thread, 2u)));
    var source = residual;
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let diagonal = max(6.0 * weights[axis], rows.diagonal + 1e-20);
        source += weights[axis] * (rim[axis] + RIM_RELAXATION * rim_residuals[axis] / diagonal);
    }
    return relax_tile(thread, rows, source, interpolate_quad(quad_cell(thread)), DRAFT_RELAXATION);
}

// A level's second pass, which starts from the first.
fn polish_tile(thread: u32, equations: Rows, residual: vec4f, draft: vec4f, rim: mat3x4f) -> vec4f {
    var rows = equations;
    let weights = detach_rim(thread, &rows);
    return relax_tile(thread, rows, residual + weights[0] * rim[0] + weights[1] * rim[1] + weights[2] * rim[2], draft, POLISH_RELAXATION);
}
