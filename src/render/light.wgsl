// The light that reaches a point: from the surroundings, from the main light past its shadows, and from fire.
#include "render/frame.wgsl"
#include "render/optics.wgsl"

// ---- The surroundings ----

// Equirectangular, each level twice as blurred as the last. Alpha holds the main light, and colour the rest.
var environment_map: texture_2d<f32>;

fn unturn(direction: vec3f) -> vec3f {
    let t = stage.turn;
    return vec3f(t.x * direction.x - t.y * direction.z, direction.y, t.y * direction.x + t.x * direction.z);
}

// `blur` is the lobe's width in radians, and `lit` how much of the main light to include.
fn surroundings(direction: vec3f, blur: f32, lit: vec3f) -> vec3f {
    let d = unturn(direction);
    let size = vec2f(textureDimensions(environment_map));
    let level = clamp(log2(max(blur * size.y / PI, 1.0)), 0.0, stage.levels);
    let margin = 0.5 * exp2(ceil(level)) / size.y;
    let v = clamp(acos(clamp(d.y, -1.0, 1.0)) / PI, margin, 1.0 - margin);
    let u = atan2(d.x, 1e-9 - d.z) / (2.0 * PI) + 0.5;
    let texel = textureSampleLevel(environment_map, linear_repeat, vec2f(u, v), level);
    return texel.rgb * stage.ambient + texel.a * stage.light_map_color * lit;
}

// What a white, matt surface would show, without the main light (Ramamoorthi and Hanrahan 2001).
fn ambient_light(normal: vec3f) -> vec3f {
    let n = unturn(normal);
    let sum = stage.harmonics[0] + stage.harmonics[1] * n.y + stage.harmonics[2] * n.z + stage.harmonics[3] * n.x
        + stage.harmonics[4] * (n.x * n.y) + stage.harmonics[5] * (n.y * n.z)
        + stage.harmonics[6] * (3.0 * n.z * n.z - 1.0) + stage.harmonics[7] * (n.x * n.z)
        + stage.harmonics[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, vec3f(0.0)) * stage.ambient;
}

// ---- Shadows ----

var shadow_map: texture_2d<f32>; // Depth through `sun`, m.

fn shadow_depth(at: vec2f) -> f32 {
    return select(FAR, textureLoad(shadow_map, clamp_pixel(sun, vec2i(at)), 0).x, on_screen(sun, at));
}

// Percentage-closer soft shadows (Fernando 2005): the penumbra widens with the distance to what casts it.
// `noise` turns the taps, which come in fours, and `slack` ignores blockers nearer than that.
fn light_visibility(point: vec3f, normal: vec3f, slack: f32, noise: f32, taps: u32) -> f32 {
    if (!stage_has(HAS_SHADOWS)) {
        return 1.0;
    }
    let at = project(sun, point + normal * (1.2 * sun.pitch));
    let widest = 0.03 * f32(sun.size.x);
    if (any(at.xy < vec2f(-widest)) || any(at.xy > vec2f(sun.size) + widest)) {
        return 1.0;
    }
    // Each tap is compared with the receiver's own plane, so that a wide filter does not shadow it.
    let slope = -vec2f(dot(normal, sun.right), dot(normal, sun.down)) / min(dot(normal, sun.forward), -0.2);
    let depth = at.z - sun.pitch - slack;
    var spoke = unit_at(noise);
    var blockers = vec2f(0.0);
    for (var first = 0u; first < taps; first += 4u) {
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let along = (f32(first + k) + noise) / f32(taps);
            let radius = widest * along * along;
            let gap = depth + min(dot(slope, spoke * radius), 0.0) - shadow_depth(at.xy + spoke * radius);
            // Only what lies within the light's cone can block it.
            blockers += select(vec2f(0.0), vec2f(gap, 1.0), (gap > 0.0) & (gap * stage.light_spread > (radius - 3.0) * sun.pitch));
            spoke = GOLDEN_TURN * spoke;
        }
    }
    if (blockers.y == 0.0) {
        return 1.0;
    }
    let radius = clamp(blockers.x / blockers.y * stage.light_spread / sun.pitch, 1.2, widest);
    var lit = 0.0;
    for (var first = 0u; first < taps; first += 4u) {
        /* unroll */ for (var k = 0u; k < 4u; k++) {
            let offset = spoke * (radius * sqrt((f32(first + k) + fract(noise * 4.0 + 0.4)) / f32(taps)));
            lit += f32(shadow_depth(at.xy + offset) >= depth + min(dot(slope, offset), 0.0));
            spoke = GOLDEN_TURN * spoke;
        }
    }
    return lit / f32(taps);
}

// Sixteen texels under a tent: a fixed penumbra with no noise, for passes that nothing blurs afterwards.
fn light_visibility_fixed(point: vec3f, normal: vec3f, slack: f32) -> f32 {
    let at = project(sun, point + normal * (2.5 * sun.pitch));
    if (!stage_has(HAS_SHADOWS) || !on_screen(sun, at.xy)) {
        return 1.0;
    }
    let first = floor(at.xy - 1.5) + 0.5;
    var lit = 0.0;
    for (var y = 0.0; y < 4.0; y += 1.0) {
        /* unroll */ for (var x = 0u; x < 4u; x++) {
            let texel = first + vec2f(f32(x), y);
            let weight = 2.0 - abs(texel - at.xy);
            lit += weight.x * weight.y * f32(shadow_depth(texel) >= at.z - 1.5 * sun.pitch - slack);
        }
    }
    return lit / 16.0;
}

// What liquids and glass do to the main light, seen through `sun`.
var veil_tint: texture_2d<f32>; // Optical depth, and thickness in ranges.
var veil_focus: texture_2d<f32>; // How much light is gathered; the front's depth in ranges, times cover; cover.

fn veil_transmittance(point: vec3f) -> vec3f {
    let at = project(sun, point);
    if (!stage_has(HAS_VEIL) || !on_screen(sun, at.xy)) {
        return vec3f(1.0);
    }
    let uv = at.xy / vec2f(sun.size);
    let tint = textureSampleLevel(veil_tint, linear_clamp, uv, 0.0);
    let focus = textureSampleLevel(veil_focus, linear_clamp, uv, 0.0);
    let beyond = at.z / sun.range - focus.y / max(focus.z, 1e-3);
    let crossed = saturate(beyond * focus.z / max(tint.a, 1e-4));
    return exp(-tint.rgb * crossed) * mix(1.0, focus.x, smoothstep(0.002, 0.015, beyond));
}

// ---- Fire, as a few glowing balls along its longest axis ----

// @host
const FIRE_LIGHTS = 8u;

// @host
struct FireLights {
    places: array<vec4f, 8>, // Centre and radius.
    powers: array<vec4f, 8>, // Radiant intensity.
    whole: vec4f, // The centre and radius of all of them.
    low: vec3f, // Around all visible gas.
    power: f32,
    high: vec3f,
    spare: f32,
}

var<uniform> fire_lights: FireLights;

// ---- Shading ----

struct Surface {
    point: vec3f,
    normal: vec3f,
    albedo: vec3f,
    emission: vec3f,
    roughness: f32,
    metallic: f32,
    coat: f32,
    wrap: f32, // How far light creeps round or through it: snow, cloth.
}

// How much of each kind of light arrives.
struct Exposure {
    light: vec3f,
    ambient: f32,
    fire: f32,
}

const COAT_ROUGHNESS = 0.06;

// How far a surface shows the fire's traced image, rather than highlights from its lights.
fn mirrors_fire(roughness: f32) -> f32 {
    return select(0.0, 1.0 - smoothstep(0.22, 0.34, roughness), stage_has(HAS_REFLECTIONS));
}

fn wrapped_cosine(cosine: f32, wrap: f32) -> f32 {
    return saturate((cosine + wrap) / (1.0 + wrap));
}

fn shade_by_fire(surface: Surface, view: vec3f, diffuse: vec3f, f0: vec3f) -> vec3f {
    // The lights are brighter than the flame is drawn, but its image in a surface must not be.
    let highlights = 0.5 * (1.0 - mirrors_fire(surface.roughness));
    var sum = vec3f(0.0);
    for (var i = 0u; i < FIRE_LIGHTS; i++) {
        let place = fire_lights.places[i];
        let apart = place.xyz - surface.point;
        let squared = dot(apart, apart) + place.w * place.w + 1e-12;
        let size = place.w * inverseSqrt(squared);
        let light = normalize_or(apart, surface.normal);
        let matt = wrapped_cosine(dot(surface.normal, light), max(size * size, surface.wrap));
        let shine = glossy(surface.normal, view, light, min(surface.roughness * surface.roughness + 0.4 * size, 1.0), f0);
        sum += fire_lights.powers[i].rgb * (diffuse * (matt / PI) + shine * highlights) / squared;
    }
    return sum * stage.firelight;
}

// A smooth lobe shows the main light's true shape, from the map. A rough one treats it as a disc.
fn shine_of(normal: vec3f, view: vec3f, roughness: f32, f0: vec3f, exposure: Exposure) -> vec3f {
    let alpha = roughness * roughness;
    let mirror = reflect(-view, normal);
    let as_disc = smoothstep(0.12, 0.3, roughness);
    let open = mix(exposure.ambient, 1.0, 0.3 * (1.0 - roughness));
    let lobe = normalize(mix(mirror, normal, alpha * alpha * 0.9));
    let seen = mix(surroundings(lobe, 1.3 * alpha, exposure.light * (1.0 - as_disc)), ambient_light(lobe), alpha * alpha);
    let disc = glossy(normal, view, stage.light_direction, min(alpha + 0.3 * stage.light_spread + 0.004, 1.0), f0);
    return seen * open * glossy_albedo(f0, roughness, saturate(dot(normal, view)))
        + disc * stage.light_color * exposure.light * as_disc;
}

fn shade_surface(surface: Surface, view: vec3f, exposure: Exposure) -> vec3f {
    let nv = saturate(dot(surface.normal, view));
    let f0 = mix(vec3f(0.04), surface.albedo, surface.metallic);
    let diffuse = surface.albedo * (1.0 - surface.metallic) * (1.0 - glossy_albedo(vec3f(0.04), surface.roughness, nv));
    // Light that is kept out of a crease partly returns from its walls.
    let open = exposure.ambient / (1.0 - 0.8 * min(diffuse, vec3f(1.0)) * (1.0 - exposure.ambient));
    let direct = stage.light_color * exposure.light
        * wrapped_cosine(dot(surface.normal, stage.light_direction), surface.wrap);
    var color = diffuse * (ambient_light(surface.normal) * open + direct / PI)
        + shine_of(surface.normal, view, surface.roughness, f0, exposure);
    if (surface.coat > 0.0) {
        color = color * (1.0 - surface.coat * fresnel(nv, 1.0 / 1.5))
            + surface.coat * shine_of(surface.normal, view, COAT_ROUGHNESS, vec3f(0.04), exposure);
    }
    if (stage_has(HAS_FIRE) && fire_lights.power > 0.0) {
        color += shade_by_fire(surface, view, diffuse, f0) * exposure.fire;
    }
    return color + surface.emission;
}
