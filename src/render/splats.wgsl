// Reads what render/particles.wgsl has splatted.
#include "render/particles.wgsl"

var<storage, read> grain_depths: array<u32>;
var<storage, read> grain_looks: array<u32>;
var<storage, read> fluid_depths: array<u32>;
var<storage, read> fluid_looks: array<u32>;
var<storage, read> fluid_chords: array<u32>;

fn pixel_index(pixel: vec2i) -> u32 {
    let inside = vec2u(clamp_pixel(lens, pixel));
    return inside.y * lens.size.x + inside.x;
}

fn look_color(look: u32) -> vec3f {
    let root = vec3f((vec3u(look) >> vec3u(24u, 18u, 12u)) & vec3u(63u)) / 63.0;
    return root * root;
}

fn look_normal(look: u32, view: vec3f) -> vec3f {
    let tilt = vec2f(vec2u(look >> 6u, look) & vec2u(63u)) / 31.5 - 1.0;
    let across = normalize(lens.right) * tilt.x + normalize(lens.down) * tilt.y;
    return normalize(across + view * sqrt(max(1.0 - dot(tilt, tilt), 0.01)));
}

// Water or goo at a pixel.
struct Fluid {
    depth: f32,
    thickness: f32,
    foam: f32,
    color: vec3f,
    goo: f32,
}

fn splatted_depth(pixel: vec2i) -> f32 {
    return from_splat(fluid_depths[pixel_index(pixel)]);
}

fn splatted_fluid(pixel: vec2i) -> Fluid {
    let look = fluid_looks[pixel_index(pixel)];
    let coarse = vec2u(clamp_pixel(lens, pixel)) / 2u;
    let chord = f32(fluid_chords[coarse.y * ((lens.size.x + 1u) / 2u) + coarse.x]) / CHORD_UNITS;
    return Fluid(splatted_depth(pixel), chord * stage.radius, f32(look & 4095u) / 4095.0,
        look_color(look), f32(look >> 30u));
}

fn pack_fluid(fluid: Fluid) -> vec4u {
    return vec4u(bitcast<u32>(fluid.depth), pack2x16float(vec2f(fluid.thickness / stage.radius, fluid.foam)),
        pack2x16unorm(fluid.color.rg), pack2x16unorm(vec2f(fluid.color.b, fluid.goo)));
}

fn unpack_fluid(words: vec4u) -> Fluid {
    let first = unpack2x16float(words.y);
    let last = unpack2x16unorm(words.w);
    return Fluid(bitcast<f32>(words.x), first.x * stage.radius, first.y, vec3f(unpack2x16unorm(words.z), last.x), last.y);
}

// Per metre. A particle's colour is what white becomes through a typical depth, which for goo is small.
fn fluid_absorption(fluid: Fluid) -> vec3f {
    return -log(clamp(fluid.color, vec3f(0.004), vec3f(1.0))) / (stage.radius * mix(0.22, 0.06, fluid.goo));
}
