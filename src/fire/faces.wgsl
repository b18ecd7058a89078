// The faces of a brick and of one cell around it, in workgroup memory. Interpolation there needs no links, and serves
// all gas that crosses less than a cell in the step.
#include "fire/quads.wgsl"

// Rows along y are eight banks apart, so the 8 × 4 cells of neighbouring threads never meet in one.
const FACE_STRIDES = vec3u(1u, 104u, 10u);
const FACE_PLANE = 1040u;

var<workgroup> face_tile: array<f32, 3120>;

// What one of the first 200 threads brings to the tile, for each axis: a quad, and the cell beyond its outer end.
struct FaceLoad {
    quads: mat3x4f,
    ends: vec3f,
}

fn loaded_cell(thread: u32) -> vec3i {
    let row = min(thread, 199u) >> 1u;
    return vec3i(vec3u(4u * (thread & 1u), row % 10u, row / 10u)) - vec3i(0, 1, 1);
}

fn loaded_end(thread: u32) -> vec3i {
    return vec3i(select(-1, 8, (thread & 1u) != 0u), loaded_cell(thread).yz);
}

fn in_face_tile(cell: vec3i) -> u32 {
    return dot(vec3u(cell + 1), FACE_STRIDES);
}

fn fill_face_tile(thread: u32, load: FaceLoad) {
    if (thread < 200u) {
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            face_tile[FACE_PLANE * axis + in_face_tile(loaded_end(thread))] = load.ends[axis];
            /* unroll */ for (var i = 0u; i < 4u; i++) {
                face_tile[FACE_PLANE * axis + in_face_tile(loaded_cell(thread)) + i] = load.quads[axis][i];
            }
        }
    }
    workgroupBarrier();
}

fn tile_faces(at: u32) -> vec3f {
    return vec3f(face_tile[at], face_tile[at + FACE_PLANE], face_tile[at + 2u * FACE_PLANE]);
}

// Four faces that differ in x and y, from the least of them.
fn tile_square(at: u32) -> vec4f {
    return vec4f(face_tile[at], face_tile[at + 1u], face_tile[at + FACE_STRIDES.y], face_tile[at + FACE_STRIDES.y + 1u]);
}
