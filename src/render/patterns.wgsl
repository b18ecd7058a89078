// Procedural materials. `blur` is the width of a pixel in the pattern's own units: finer detail fades to its mean.
#include "render/light.wgsl"

// @host
const NOISE_SIDE = 32u;

var noise_lattice: texture_3d<f32>;

// Four channels of value noise, from -1 to 1.
fn noise4(point: vec3f, blur: f32) -> vec4f {
    let cell = floor(point);
    let f = point - cell;
    let uvw = (fract(cell / f32(NOISE_SIDE)) * f32(NOISE_SIDE) + f * f * (3.0 - 2.0 * f) + 0.5) / f32(NOISE_SIDE);
    return (textureSampleLevel(noise_lattice, linear_repeat, uvw, 0.0) * 2.0 - 1.0) * saturate(1.5 - 1.5 * blur);
}

fn fractal4(point: vec3f, blur: f32, octaves: u32) -> vec4f {
    let turn = mat3x3f(0.0, 1.84, 1.38, -1.84, 0.828, -1.104, -1.38, -1.104, 1.472);
    var at = point;
    var sum = vec4f(0.0);
    var weight = 0.5;
    var width = blur;
    for (var i = 0u; i < octaves; i++) {
        sum += weight * noise4(at, width);
        at = turn * at;
        width *= 2.3;
        weight *= 0.65;
    }
    return sum;
}

// The share of a pixel that lines of some width cover, one at every whole number.
fn lines_cover(x: vec2f, width: f32, blur: f32) -> vec2f {
    let reach = max(blur, 1e-4);
    let ends = vec4f(x + 0.5 * (width + reach), x + 0.5 * (width - reach));
    let covered = floor(ends) * width + min(fract(ends), vec4f(width));
    return saturate((covered.xy - covered.zw) / reach);
}

// Growth rings about the x axis, with pores along them. A unit is about the width of a plank.
fn wood_grain(point: vec3f, blur: f32) -> vec3f {
    let wander = fractal4(point * vec3f(0.22, 1.3, 1.3), blur, 3u);
    let rings = length(point.yz + 0.3 * wander.xy) * 26.0 + 1.6 * wander.z;
    let year = fract(rings);
    let late = mix(0.4, smoothstep(0.1, 0.85, year) * smoothstep(0.0, 0.15, 1.0 - year), saturate(1.3 - 40.0 * blur));
    let pores = noise4(point * vec3f(9.0, 220.0, 220.0), 150.0 * blur).x;
    let streaks = noise4(point * vec3f(0.7, 50.0, 50.0), 40.0 * blur).y;
    return mix(vec3f(1.11, 1.14, 1.19), vec3f(0.83, 0.77, 0.7), late) * (1.0 + 0.26 * pores + 0.2 * streaks + 0.35 * wander.w);
}

// These match hg_texture_kind.
const WOOD = 1u;
const STONE = 2u;
const CHECKER = 3u;
const FABRIC = 4u;

// What multiplies an object's colour. A unit is the object's size.
fn object_pattern(kind: u32, point: vec3f, blur: f32) -> vec3f {
    if (kind == WOOD) {
        return wood_grain(point * 0.5 + vec3f(0.0, 0.25, 0.12), blur * 0.4);
    }
    if (kind == STONE) {
        let mottle = fractal4(point * 5.0, blur * 5.0, 5u);
        return (1.0 + 0.55 * mottle.x) * (1.0 + mottle.y * vec3f(0.1, 0.0, -0.1));
    }
    if (kind == CHECKER) {
        // The offset keeps the squares' edges off the faces of boxes and sheets.
        let wave = clamp((abs(fract(point * 4.0 + 0.22) - 0.5) - 0.25) / (2.0 * blur + 1e-5), vec3f(-1.0), vec3f(1.0));
        return vec3f(0.75 + 0.45 * wave.x * wave.y * wave.z);
    }
    if (kind == FABRIC) {
        let threads = sin(point * 700.0) * saturate(1.0 - 250.0 * blur);
        let slubs = noise4(point * vec3f(14.0, 220.0, 220.0), 200.0 * blur).x
            + noise4(point * vec3f(220.0, 14.0, 14.0), 200.0 * blur).y;
        return vec3f(1.0 + 0.07 * (threads.x + threads.y + threads.z) + 0.1 * slubs);
    }
    return vec3f(1.0);
}

// These match hg_floor_kind.
const FLOOR_CONCRETE = 3u;
const FLOOR_TILES = 4u;
const FLOOR_WOOD = 5u;

fn floor_surface(point: vec3f, pixel_width: f32) -> Surface {
    var surface = Surface(point, vec3f(0.0, 1.0, 0.0), stage.floor_color, vec3f(0.0), 0.65, 0.0, 0.0, 0.0);
    let at = point.xz / stage.floor_unit;
    let blur = pixel_width / stage.floor_unit;
    if (stage.floor_kind == FLOOR_WOOD) {
        let across = at.y + 0.27;
        let plank = unpack4x8unorm(scramble(bitcast<u32>(i32(floor(across)))));
        let in_log = vec3f(at.x + 90.0 * plank.x, 0.3 + 0.5 * plank.y + 0.2 * sin(at.x * 0.3 + 6.0 * plank.z),
            fract(across) - 0.8 + 0.6 * plank.z);
        let grain = wood_grain(in_log, blur);
        let seam = lines_cover(vec2f(across), 0.008, blur).x;
        surface.albedo *= grain * (1.0 + (0.3 * plank.w - 0.15) * saturate(1.0 - blur)) * (1.0 - 0.8 * seam);
        surface.roughness = mix(0.5 - 0.16 * grain.g, 0.3 - 0.13 * grain.g, stage.varnish) + 0.4 * seam;
    } else if (stage.floor_kind >= FLOOR_CONCRETE) {
        let mottle = fractal4(vec3f(at * 1.7, 0.5).xzy, blur * 1.7, 3u + min(stage.tier, 1u) * 3u);
        let speck = noise4(vec3f(at * 170.0, 7.5), blur * 170.0);
        if (stage.floor_kind == FLOOR_CONCRETE) {
            let seam = lines_cover(at * 0.5 + 0.31, 0.003, blur * 0.5);
            surface.albedo *= (1.0 + 0.28 * mottle.x + 0.2 * speck.x) * (1.0 - 0.6 * max(seam.x, seam.y));
            surface.roughness = 0.45 + 0.25 * mottle.y;
            surface.normal = normalize(vec3f(0.03 * speck.y + 0.02 * mottle.z, 1.0, 0.03 * speck.z + 0.02 * mottle.w));
        } else if (stage.floor_kind == FLOOR_TILES) {
            let seam = lines_cover(at, 0.02, blur);
            let wave = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) - 0.25) * 4.0 / (blur + 1e-4), vec2f(-1.0), vec2f(1.0));
            surface.albedo *= (1.0 + 0.07 * wave.x * wave.y * saturate(1.5 - blur) + 0.06 * mottle.x)
                * (1.0 - 0.42 * max(seam.x, seam.y));
            surface.roughness = 0.27 + 0.06 * mottle.y + 0.3 * max(seam.x, seam.y);
        } else {
            let ripple = cos((at.x + 0.4 * at.y) * 60.0 + 20.0 * mottle.z) * saturate(1.0 - 20.0 * blur) * (0.6 + mottle.w);
            surface.albedo *= 1.0 + 0.1 * mottle.x + 0.12 * speck.x;
            surface.roughness = 0.9;
            surface.normal = normalize(vec3f(0.1 * ripple + 0.05 * speck.y, 1.0, 0.04 * ripple + 0.05 * speck.z));
        }
    }
    return surface;
}

// How far the floor has faded into the background.
fn floor_fade(point: vec3f) -> f32 {
    let away = length(point.xz - stage.centre.xz) / stage.floor_reach;
    return 1.0 - exp(-4.0 * away * away);
}

// The depth at which a sight line meets the floor from above.
fn floor_depth(sight: Sight) -> f32 {
    if (!stage_has(HAS_FLOOR) || sight.origin.y <= 0.0 || sight.step.y > -1e-6) {
        return FAR;
    }
    return -sight.origin.y / sight.step.y;
}
