// Laws of light that need no scene.
#include "gpu/common.wgsl"

// Reflectance of unpolarised light that meets a smooth boundary; `ratio` is n₁/n₂. It is 1 past the critical angle.
fn fresnel(cosine: f32, ratio: f32) -> f32 {
    let radicand = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    if (radicand <= 0.0) {
        return 1.0;
    }
    let inside = sqrt(radicand);
    let s = (ratio * cosine - inside) / (ratio * cosine + inside);
    let p = (cosine - ratio * inside) / (cosine + ratio * inside);
    return 0.5 * (s * s + p * p);
}

// GGX with Smith's height-correlated masking and Schlick's Fresnel term, times the cosine of incidence.
fn glossy(normal: vec3f, view: vec3f, light: vec3f, alpha: f32, f0: vec3f) -> vec3f {
    let halfway = normalize_or(view + light, normal);
    let nl = saturate(dot(normal, light));
    let nv = max(dot(normal, view), 0.02);
    let nh = saturate(dot(normal, halfway));
    let d = alpha / (1.0 - nh * nh + nh * nh * alpha * alpha);
    let masking = 0.5 / mix(2.0 * nl * nv, nl + nv, alpha);
    return mix(f0, vec3f(1.0), pow(1.0 - 0.999 * saturate(dot(view, halfway)), 5.0)) * (d * d / PI * masking * nl);
}

// The share of uniform light that a glossy lobe reflects: Karis's fit of 2014.
fn glossy_albedo(f0: vec3f, roughness: f32, nv: f32) -> vec3f {
    let r = roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    let ab = vec2f(-1.04, 1.04) * (min(r.x * r.x, exp2(-9.28 * nv)) * r.x + r.y) + r.zw;
    return max(f0 * ab.x + ab.y, vec3f(0.0));
}

// Henyey and Greenstein's phase function, relative to isotropic scattering.
fn phase_function(cosine: f32, g: f32) -> f32 {
    let d = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (d * sqrt(d));
}

// @host
const BLACKBODY_ENTRIES = 512u;
// @host
const BLACKBODY_LEAST = 300.0f;
// @host
const BLACKBODY_MOST = 4500.0f;

var blackbody_table: texture_2d<f32>;

// Linear sRGB of unit luminance.
fn blackbody(kelvin: f32) -> vec3f {
    let along = saturate((kelvin - BLACKBODY_LEAST) / (BLACKBODY_MOST - BLACKBODY_LEAST));
    let u = (along * f32(BLACKBODY_ENTRIES - 1u) + 0.5) / f32(BLACKBODY_ENTRIES);
    return textureSampleLevel(blackbody_table, linear_clamp, vec2f(u, 0.5), 0.0).rgb;
}

// The radiance of something opaque and hot. True luminance rises a millionfold from 1000 K to 2000 K, which no
// picture can hold, so this rises as the fourth power, and fades out at the Draper point.
fn incandescence(kelvin: f32) -> vec3f {
    let squared = kelvin * kelvin / (1500.0 * 1500.0);
    return blackbody(kelvin) * (squared * squared * smoothstep(700.0, 1400.0, kelvin));
}

// Sobotka's AgX, from and to linear sRGB. A vector on the left takes these matrices by rows.
// As in its "looks", `saturation` acts after the curve, which is what keeps some colour in bright flame.
fn agx(color: vec3f, saturation: f32) -> vec3f {
    let wide = color * mat3x3f(0.6274, 0.3293, 0.0433, 0.0691, 0.9195, 0.0113, 0.0164, 0.0880, 0.8956);
    let inset = wide * mat3x3f(0.85663, 0.09512, 0.04825, 0.13732, 0.76124, 0.10144, 0.11190, 0.07680, 0.81130);
    let x = saturate((log2(max(inset, vec3f(1e-10))) + 12.47393) / 16.5);
    let curve = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let look = mix(vec3f(dot(curve, vec3f(0.2126, 0.7152, 0.0722))), curve, saturation);
    let outset = look * mat3x3f(1.12710, -0.11061, -0.01649, -0.14133, 1.15782, -0.01649, -0.14133, -0.11061, 1.25194);
    let shown = pow(max(outset, vec3f(1e-10)), vec3f(2.2));
    return saturate(shown * mat3x3f(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187));
}

fn encode_srgb(color: vec3f) -> vec3f {
    return select(1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, color * 12.92,
        color <= vec3f(0.0031308));
}

fn decode_srgb(color: vec3f) -> vec3f {
    return select(pow((max(color, vec3f(0.0)) + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}
