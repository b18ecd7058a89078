// Gizmos, panels and hands, drawn over the finished picture in its own sRGB.
#include "render/frame.wgsl"

// @host
const OVERLAY_FLAT = 0u;
// @host
const OVERLAY_LINE = 2u;
// @host
const OVERLAY_PANEL = 3u;
// @host
const OVERLAY_HAND = 4u;
// @host
const OVERLAY_HIDDEN_BY_SOLIDS = 8u;

// @host
struct OverlayVertex {
    position: vec3f,
    kind: u32,
    color: vec4f,
    // A normal. For a line, its direction and its signed half width in pixels. For a panel, the offset from its centre
    // and its half size, both in corner radii.
    shape: vec4f,
    uv: vec2f, // In the panels' image; negative for none.
}

var<storage, read> overlay_vertices: array<OverlayVertex>;
var<uniform> overlay_size: vec4f;
var overlay_image: texture_2d<f32>;


struct Overlaid {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) shape: vec4f,
    @location(2) point: vec3f,
    @location(3) uv: vec2f,
    @location(4) @interpolate(flat) kind: u32,
}

@vertex
fn overlay_vertex(@builtin(vertex_index) index: u32) -> Overlaid {
    let vertex = overlay_vertices[index];
    var clip = lens.clip * vec4f(vertex.position, 1.0);
    var shape = vertex.shape;
    if ((vertex.kind & 7u) == OVERLAY_LINE) {
        let ahead = lens.clip * vec4f(shape.xyz, 0.0);
        let along = normalize_or(vec3f((ahead.xy * clip.w - clip.xy * ahead.w) * overlay_size.xy, 0.0), vec3f(0.0));
        let reach = shape.w + sign(shape.w);
        clip += vec4f(vec2f(-along.y, along.x) * (2.0 * reach * clip.w) / overlay_size.xy, 0.0, 0.0);
        shape = vec4f(reach, abs(shape.w), 0.0, 0.0);
    }
    return Overlaid(clip, vertex.color, shape, vertex.position, vertex.uv, vertex.kind);
}

@fragment
fn overlay_fragment(in: Overlaid) -> @location(0) vec4f {
    let rounded = abs(in.shape.xy) - in.shape.zw + 1.0;
    let outside = length(max(rounded, vec2f(0.0))) + min(max(rounded.x, rounded.y), 0.0) - 1.0;
    let edge = saturate(-outside / max(fwidth(outside), 1e-6));
    let step_x = 0.3 * dpdx(in.uv);
    let step_y = 0.3 * dpdy(in.uv);
    let facing = dot(normalize_or(in.shape.xyz, vec3f(0.0)), towards_eye(lens, in.point));
    var color = vec4f(in.color.rgb, 1.0) * in.color.a;
    switch (in.kind & 7u) {
        case OVERLAY_LINE: {
            color *= saturate(in.shape.y + 0.5 - abs(in.shape.x));
        }
        case OVERLAY_PANEL: {
            var image = vec4f(0.0);
            for (var i = 0u; i < 4u; i++) {
                let corner = vec2f(vec2u(i & 1u, i >> 1u)) * 2.0 - 1.0;
                let texel = textureSampleLevel(overlay_image, linear_clamp, in.uv + step_x * corner.x + step_y * corner.y, 0.0);
                image += 0.25 * vec4f(texel.rgb, 1.0) * texel.a;
            }
            color *= select(image, vec4f(1.0), in.uv.x < -0.5) * edge;
        }
        case OVERLAY_HAND: {
            let rim = pow(1.0 - 0.999 * abs(facing), 2.5);
            color *= vec4f(mix(vec3f(0.165, 0.247, 0.333), vec3f(0.749, 0.894, 1.0), rim), 1.0) * (0.05 + 0.8 * rim);
            // Glass also turns light away, most near its outline. That is what shows it against a bright stage.
            color.a = max(color.a, in.color.a * (0.14 + 0.76 * (1.0 - abs(facing))));
        }
        default: {}
    }
    if ((in.kind & OVERLAY_HIDDEN_BY_SOLIDS) != 0u) {
        let at = project(lens, in.point);
        color *= f32(at.z < 1.003 * textureLoad(scene_depth, clamp_pixel(lens, vec2i(in.clip.xy / overlay_size.xy * vec2f(lens.size))), 0).x);
    }
    return color;
}
