// Clears a depth texture by drawing over only the tiles that its last pass touched.
#include "render/frame.wgsl"

// @host
const WIPE_TILE = 32u;

var wiped_depth: texture_depth_2d;
var<storage, read_write> touched_out: array<u32>;
var<storage, read> touched_tiles: array<u32>;
var<uniform> wiped_size: vec4u;

@compute @workgroup_size(8, 8)
fn mark_touched(@builtin(global_invocation_id) id: vec3u) {
    let pixel = id.xy * 2u;
    var nearest = 0.0;
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        nearest = max(nearest, textureLoad(wiped_depth, min(pixel + vec2u(i & 1u, i >> 1u), wiped_size.xy - 1u), 0));
    }
    if (nearest > 0.0 && all(pixel < wiped_size.xy)) {
        touched_out[pixel.y / WIPE_TILE * ceil_div(wiped_size.x, WIPE_TILE) + pixel.x / WIPE_TILE] = 1u;
    }
}

@vertex
fn wipe_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    let across = ceil_div(wiped_size.x, WIPE_TILE);
    let tile = vec2f(vec2u(vertex / 6u % across, vertex / 6u / across));
    let corner = (tile + 0.5 + 0.5 * quad_corner(vertex)) * f32(WIPE_TILE) / vec2f(wiped_size.xy);
    return select(HIDDEN, vec4f(corner * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), touched_tiles[vertex / 6u] != 0u);
}
