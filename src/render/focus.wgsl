// Depth of field: each pixel gathers from its circle of confusion.
#include "render/frame.wgsl"

// @host
struct Focus {
    depth: f32,
    widest: f32, // The radius of the circle at infinity, in pixels.
}

var<uniform> focus: Focus;
var front_depth: texture_2d<f32>;
var color_in: texture_2d<f32>;
var color_out: texture_storage_2d<rgba16float, write>;

const SHARP = 0.16; // A thin lens's blur starts this late, so that the whole of a subject stays sharp.

fn confusion(depth: f32) -> f32 {
    return focus.widest * saturate((abs(1.0 - focus.depth / depth) - SHARP) / (1.0 - SHARP));
}

@compute @workgroup_size(8, 8)
fn defocus(@builtin(global_invocation_id) id: vec3u) {
    if (any(id.xy >= lens.size)) {
        return;
    }
    let depth = textureLoad(front_depth, id.xy, 0).x;
    let radius = confusion(depth);
    let taps = min(u32(radius * radius * 3.0 + 3.5) & ~3u, 16u + 16u * stage.tier);
    var sum = textureLoad(color_in, id.xy, 0);
    var total = 1.0;
    let noise = dither(id.xy);
    var spoke = unit_at(noise);
    for (var first = 0u; first < taps; first += 4u) {
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let reach = radius * sqrt((f32(first + k) + 0.5) / f32(taps));
            let there = clamp_pixel(lens, vec2i(floor(vec2f(id.xy) + 0.5 + reach * spoke)));
            let other = textureLoad(front_depth, there, 0).x;
            // What is nearer reaches this pixel only if its own circle does.
            let weight = select(1.0, saturate(confusion(other) * 1.5 - reach + 0.5), other < depth);
            sum += weight * textureLoad(color_in, there, 0);
            total += weight;
            spoke = GOLDEN_TURN * spoke;
        }
    }
    textureStore(color_out, id.xy, sum / total);
}
