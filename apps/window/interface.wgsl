// Dear ImGui's draw lists.
#include "gpu/common.wgsl"

struct Corner {
    x: f32,
    y: f32,
    u: f32,
    v: f32,
    color: u32,
}

struct Painted {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

var<uniform> display_size: vec4f;
var<storage, read> corners: array<Corner>;
var image: texture_2d<f32>;

@vertex
fn place(@builtin(vertex_index) index: u32) -> Painted {
    let corner = corners[index];
    let clip = vec2f(corner.x, corner.y) / display_size.xy * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Painted(vec4f(clip, 0.0, 1.0), vec2f(corner.u, corner.v), unpack4x8unorm(corner.color));
}

@fragment
fn paint(in: Painted) -> @location(0) vec4f {
    let color = in.color * textureSampleLevel(image, linear_clamp, in.uv, 0.0);
    return vec4f(color.rgb * color.a, color.a);
}
