// Carries the skin with the cage. Normals come from deformation gradients at the nodes, so they stay smooth across
// the cubes.
#include "exchange/view.wgsl"
#include "jelly/state.wgsl"

// @host
struct JellySkinPoint {
    local: vec3f,
    cube: u32,
    normal: vec3f,
}

// A node in the world.
// @host
struct JellyFrame {
    columns: array<vec4f, 3>, // Of its deformation gradient, each followed by a coordinate of its position.
}

var<storage, read> skin_points: array<JellySkinPoint>;
var<storage, read_write> frames: array<JellyFrame>;
var<storage, read> finished_frames: array<JellyFrame>;
var<storage, read_write> skin_vertices: array<ViewVertex>;
var<storage, read_write> skin_words: array<vec4u>; // The same, three for each.
var<storage, read_write> skin_indices: array<u32>;

@compute @workgroup_size(JELLY_WIDE)
fn frame_nodes(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x >= (*body).node_count || is_unchanged(id.y)) {
        return;
    }
    var frame: JellyFrame;
    let position = states[id.y].origin + (*body).cell * nodes[(*body).first_node + id.x].position;
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let around = &links[(*body).first_link + id.x].neighbours;
        let pair = vec2u((*around)[2u * axis], (*around)[2u * axis + 1u]);
        let ends = (*body).first_node + select(pair, vec2u(id.x), pair == vec2u(NONE));
        let column = (nodes[ends.x].position - nodes[ends.y].position) * select(0.5, 1.0, any(pair == vec2u(NONE)));
        frame.columns[axis] = vec4f(column, position[axis]);
    }
    frames[(*body).first_node + id.x] = frame;
}

fn frame_of(node: u32) -> mat3x4f {
    let columns = finished_frames[node].columns;
    return mat3x4f(columns[0], columns[1], columns[2]);
}

fn carried_vertex(index: u32, point: JellySkinPoint) -> ViewVertex {
    let body = &traits[index];
    let cube = &cubes[(*body).first_cube + point.cube];
    let ids = (*cube).nodes;
    // Blending differences keeps a body that is far from the world's origin smooth.
    let base = frame_of((*body).first_node + ids[0].x);
    var change: mat3x4f;
    /* unroll */ for (var k = 1u; k < 8u; k++) {
        change += corner_weight(point.local, k) * (frame_of((*body).first_node + ids[k / 4u][k % 4u]) - base);
    }
    let frame = base + change;
    let normal = carry_normal(mat3x3f(frame[0].xyz, frame[1].xyz, frame[2].xyz), point.normal);
    let rest = (unpack_place((*cube).place) + point.local) * (*body).cell;
    return ViewVertex(vec3f(frame[0].w, frame[1].w, frame[2].w), (*body).tint, normal, 0u, rest, 0.0);
}

var<workgroup> group_words: array<vec4u, 3u * JELLY_WIDE>;

// Vertices pass through workgroup memory, so that neighbouring threads write neighbouring words.
@compute @workgroup_size(JELLY_WIDE)
fn carry_skin(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let body = &traits[id.y];
    let count = select((*body).vertex_count, 0u, is_unchanged(id.y));
    if (id.x < count) {
        let vertex = carried_vertex(id.y, skin_points[(*body).first_skin_point + id.x]);
        group_words[3u * thread] = vec4u(bitcast<vec3u>(vertex.position), vertex.color);
        group_words[3u * thread + 1u] = vec4u(bitcast<vec3u>(vertex.normal), vertex.heat);
        group_words[3u * thread + 2u] = bitcast<vec4u>(vec4f(vertex.rest, vertex.foam));
    }
    workgroupBarrier();
    /* unroll */ for (var i = 0u; i < 3u; i++) {
        let word = 3u * (id.x - thread) + i * JELLY_WIDE + thread;
        if (word < 3u * count) {
            skin_words[3u * (*body).first_vertex + word] = group_words[i * JELLY_WIDE + thread];
        }
    }
}

// Copies share a mould's triangles, but a view needs indices into all the vertices.
@compute @workgroup_size(JELLY_WIDE)
fn index_skin(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x < (*body).triangle_count) {
        /* unroll */ for (var k = 0u; k < 3u; k++) {
            skin_indices[(*body).first_index + 3u * id.x + k] = (*body).first_vertex + tables[(*body).skin_table + 3u * id.x + k];
        }
    }
}
