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
    var before = 0.0;
    for (var i = 0u; i < steps; i++) {
        let share = (f32(i) + 0.5 + 0.5 * noise) / f32(steps);
        var along = min(0.98 * to_floor, 2.0 * stage.radius) * share * share;
        let at = project(lens, origin + direction * along);
        let gap = at.z - depth_in(depths, at.xy);
        if (gap > 0.0 && gap < 1.5 * (along - before) + 0.03 * stage.radius && on_screen(lens, at.xy)) {
            for (var halving = 0u; halving < 4u; halving++) {
                let middle = 0.5 * (before + along);
                let there = project(lens, origin + direction * middle);
                let behind = there.z > depth_in(depths, there.xy);
                along = select(along, middle, behind);
                before = select(middle, before, behind);
            }
            way = along;
            break;
        }
        before = along;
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
    let point = point_at(lens, vec2f(pixel) + 0.5, textureLoad(scene_depth, pixel, 0).x);
    var sum = vec4f(0.0);
    for (var i = 0; i < 25; i++) {
        let offset = vec2i(i % 5 - 2, i / 5 - 2);
        let there = clamp_pixel(lens, pixel + offset);
        let apart = point_at(lens, vec2f(there) + 0.5, textureLoad(scene_depth, there, 0).x) - point;
        let box = select(vec2f(1.0), vec2f(0.5), abs(offset) == vec2i(2));
        let weight = box.x * box.y * saturate(1.5 - abs(dot(apart, normal)) / tolerance);
        sum += weight * vec4f(textureLoad(image, there, 0).xyz, 1.0);
    }
    return sum.xyz / max(sum.w, 1e-6);
}
