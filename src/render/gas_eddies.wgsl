// Draws the eddies that are too small for the grid to keep, in the manner of wavelet turbulence (Kim et al. 2008): each
// sample is displaced by curl noise that drifts with the gas. Drifting stretches the noise, so two copies take turns
// to fade and start afresh (Max and Becker 1995). The simulation never sees it.
#include "render/gas.wgsl"

const EDDY_TILE = vec3f(22.0, 36.0, 22.0); // Cells across the noise, whose largest eddies are a quarter of it.
const MOTTLING = 0.1; // The share by which warmth varies, for each cell of displacement.

var gas_drift: texture_3d<f32>;
var gas_eddies: texture_3d<f32>;

// In cells.
fn eddy_displacement(cells: vec3f) -> vec3f {
    let drift = textureSampleLevel(gas_drift, linear_clamp, cells / vec3f(8u * gas.bricks), 0.0);
    var sum = vec3f(0.0);
    /* unroll */ for (var copy = 0u; copy < 2u; copy++) {
        let phase = gas.eddy_phase + 0.5 * f32(copy);
        let age = fract(phase);
        let start = fract((2.0 * floor(phase) - f32(copy)) * vec3f(0.8192, 0.671, 0.5497));
        sum += sin(PI * age) * textureSampleLevel(gas_eddies, linear_repeat, (cells - (age - 0.5) * drift.xyz) / (gas.eddy_size * EDDY_TILE) + start, 0.0).xyz;
    }
    return gas.detail * drift.w * sum;
}

// Points the walk's sample at the gas that the eddies have brought there. False if that is air.
fn stir_sample(walk: ptr<function, Walk>) -> bool {
    if (gas.detail == 0.0) {
        return true;
    }
    let here = (*walk).start + (*walk).direction * (*walk).along;
    // Faint gas, which is most of what a ray crosses, has no edges to show eddies by.
    let nearby = textureSampleLevel(gas_coarse, linear_clamp, here / vec3f(8u * gas.bricks), 0.0);
    let presence = smoothstep(1e-3, 6e-3, max(greatest(nearby.rgb), nearby.a));
    (*walk).warming = 1.0;
    if (presence == 0.0) {
        return true;
    }
    let displacement = presence * eddy_displacement(here);
    (*walk).warming = 1.0 + MOTTLING * clamp(displacement.y / gas.eddy_size, -2.0, 1.0);
    let cells = clamp(here + displacement, vec3f(0.0), vec3f(8u * gas.bricks) - 0.01);
    let brick = floor(cells / 8.0);
    let entry = textureLoad(gas_bricks, vec3i(brick), 0).x;
    (*walk).tile = vec3f(unpack_cell(entry));
    (*walk).within = cells - 8.0 * brick;
    return entry != 0u;
}

// Radiance and transmittance along a ray. Reflections do without the eddies, which make each step slower.
fn march_gas(origin: vec3f, direction: vec3f, most: f32, stride: f32, noise: f32, stirred: bool) -> vec4f {
    var walk = walk_begin(origin, direction, most, stride, noise);
    var seen = begin_seeing(direction);
    while (seen.through > 0.0 && walk_on(&walk)) {
        if (!stirred || stir_sample(&walk)) {
            see_sample(&seen, &walk, stride);
        }
    }
    return finish_seeing(seen);
}
