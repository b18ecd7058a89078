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
    position: vec3f,
    gradient: mat3x3f,
}

var<storage, read> skin_points: array<JellySkinPoint>;
var<storage, read_write> frames: array<JellyFrame>;
var<storage, read_write> skin_vertices: array<ViewVertex>;
var<storage, read_write> skin_indices: array<u32>;

@compute @workgroup_size(JELLY_WIDE)
fn frame_nodes(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x >= (*body).node_count || is_unchanged(id.y)) {
        return;
    }
    var frame: JellyFrame;
    frame.position = states[id.y].origin + (*body).cell * nodes[(*body).first_node + id.x].position;
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let around = &links[(*body).first_link + id.x].neighbours;
        let pair = vec2u((*around)[2u * axis], (*around)[2u * axis + 1u]);
        let ends = (*body).first_node + select(pair, vec2u(id.x), pair == vec2u(NONE));
        frame.gradient[axis] = (nodes[ends.x].position - nodes[ends.y].position) * select(0.5, 1.0, any(pair == vec2u(NONE)));
    }
    frames[(*body).first_node + id.x] = frame;
}

fn carried_vertex(index: u32, point: JellySkinPoint) -> ViewVertex {
    let body = &traits[index];
    let cube = &cubes[(*body).first_cube + point.cube];
    let ids = (*cube).nodes;
    let base = frames[(*body).first_node + ids[0].x].position;
    var offset = vec3f(0.0);
    var gradient: mat3x3f;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let frame = frames[(*body).first_node + ids[k / 4u][k % 4u]];
        offset += corner_weight(point.local, k) * (frame.position - base);
        gradient += corner_weight(point.local, k) * frame.gradient;
    }
    let rest = (unpack_place((*cube).place) + point.local) * (*body).cell;
    return ViewVertex(base + offset, (*body).tint, carry_normal(gradient, point.normal), 0u, rest, 0.0);
}

@compute @workgroup_size(JELLY_WIDE)
fn carry_skin(@builtin(global_invocation_id) id: vec3u) {
    let body = &traits[id.y];
    if (id.x < (*body).vertex_count && !is_unchanged(id.y)) {
        skin_vertices[(*body).first_vertex + id.x] = carried_vertex(id.y, skin_points[(*body).first_skin_point + id.x]);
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
