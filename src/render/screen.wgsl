// What passes do with the eye's picture of depths: follow rays across it, and blur along its surfaces.
#include "render/patterns.wgsl"

var scene_normal: texture_2d<u32>; // 15 bits twice, and what the pixel shows.

fn depth_in(depths: texture_2d<f32>, at: vec2f) -> f32 {
    return textureLoad(depths, clamp_pixel(lens, vec2i(at)), 0).x;
}

fn opaque_depth(at: vec2f) -> f32 {
    return depth_in(scene_depth, at);
}

struct Found {
    at: vec2f,
    way: f32,
    trust: f32, // Zero when the picture does not show what the ray meets.
}

// Walks a ray across a picture's depths, with steps that lengthen, if the stage has any `obstacles`. Failing that, it
// ends on the floor or in the sky. A place that shows something nearer than `nearest` may be hiding what it meets.
fn find_on_screen(depths: texture_2d<f32>, origin: vec3f, direction: vec3f, nearest: f32, noise: f32,
    obstacles: u32) -> Found {
    let to_floor = floor_depth(Sight(vec3f(origin.x, max(origin.y, 1e-6), origin.z), direction));
    var way = min(to_floor, 1e3 * stage.radius);
    let steps = select(0u, 6u + 5u * stage.tier, stage_has(obstacles));
    let reach = min(0.98 * to_floor, 2.0 * stage.radius);
    var bracket = vec2f(0.0);
    var met = false;
    // Four steps at a time, so that their reads are under way together.
    for (var first = 0u; first < steps && !met; first += 4u) {
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let share = (f32(first + k) + 0.5 + 0.5 * noise) / f32(steps);
            let along = reach * share * share;
            let at = project(lens, origin + direction * along);
            let gap = at.z - depth_in(depths, at.xy);
            bracket = select(vec2f(bracket.y, along), bracket, met);
            met |= (first + k < steps) & (gap > 0.0) & (gap < 1.5 * (along - bracket.x) + 0.03 * stage.radius) & on_screen(lens, at.xy);
        }
    }
    for (var halving = 0u; halving < 4u && met; halving++) {
        let middle = 0.5 * (bracket.x + bracket.y);
        let there = project(lens, origin + direction * middle);
        bracket = select(vec2f(middle, bracket.y), vec2f(bracket.x, middle), there.z > depth_in(depths, there.xy));
        way = bracket.y;
    }
    let at = project(lens, origin + direction * way);
    let margin = min(at.xy, vec2f(lens.size) - at.xy) / f32(lens.size.y);
    let shown = depth_in(depths, at.xy) > min(nearest, 0.95 * at.z) && at.z > 0.0;
    return Found(at.xy, select(way, FAR, way >= 1e3 * stage.radius), saturate(40.0 * min(margin.x, margin.y) + 1.0) * f32(shown));
}

// Bayer's matrix: it takes sixteen even steps in every square of four pixels, so `blur_in_plane` removes it.
fn periodic_noise(pixel: vec2u) -> f32 {
    let bits = (pixel.x ^ pixel.y) & 3u;
    let bayer = ((bits & 1u) << 3u) | ((pixel.y & 1u) << 2u) | (bits & 2u) | ((pixel.y & 2u) >> 1u);
    return (f32(bayer) + fract(lens.phase + 0.5)) / 16.0;
}

// The mean over that square, of the pixels that lie within `tolerance` of this one's plane.
fn blur_in_plane(image: texture_2d<f32>, pixel: vec2i, normal: vec3f, tolerance: f32) -> vec3f {
    // A sight line is linear in its pixel, and so is its height over the plane, which is counted in tolerances.
    let at = vec2f(pixel) + 0.5;
    let up = normal / tolerance;
    let base = dot(lens.eye - point_at(lens, at, textureLoad(scene_depth, pixel, 0).x), up);
    let slope = vec2f(dot(lens.right, up), dot(lens.down, up));
    let height = dot(lens.corner, up) + dot(slope, at);
    let ahead = dot(lens.forward, up);
    var sum = vec4f(0.0);
    for (var y = -2; y <= 2; y++) {
        var row = vec4f(0.0);
        /* unroll */ for (var x = 0; x < 5; x++) {
            let there = clamp_pixel(lens, pixel + vec2i(x - 2, y));
            let spanned = height + dot(slope, vec2f(there - pixel));
            let depth = textureLoad(scene_depth, there, 0).x;
            let above = base + select(spanned * depth, spanned + ahead * depth, lens.range > 0.0);
            row += select(1.0, 0.5, x % 4 == 0) * saturate(1.5 - abs(above)) * vec4f(textureLoad(image, there, 0).xyz, 1.0);
        }
        sum += select(1.0, 0.5, abs(y) == 2) * row;
    }
    return sum.xyz / max(sum.w, 1e-6);
}
