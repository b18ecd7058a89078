// Media, by which fluids are felt, and sources, by which they are fed. Each is a coarse grid over its owner's box.
// Sampling takes no storage buffer; sources take one.
#include "gpu/common.wgsl"
#include "gpu/wide.wgsl"

const MEDIUM_GAS = 0u; // Owned by fire.
const MEDIUM_LIQUID = 1u; // Owned by the tetrahedral liquid.
const MEDIUM_GRAINS = 2u; // Owned by MPM, whatever the material.

// @host
struct MediumGrid {
    origin: vec3f,
    cell: f32, // Zero while the medium is closed.
    cells: vec3u,
    stride: u32, // The owner's cells along one of these.
}

// @host
struct Media {
    grids: array<MediumGrid, 3>,
}

struct Medium {
    velocity: vec3f,
    density: f32, // kg/m³ of the substance itself.
    fill: f32, // The share of space that it takes, 0 to 1. Zero outside the grid.
    temperature: f32, // K.
    water: f32, // The share of space that is water; in the gas, the mole fraction of oxygen.
    detail: f32, // Gas: radiant flux, kW/m². Liquid: pressure, kPa. Grains: the share of space that is solid.
}

// What others have left in one cell since its owner last took it.
struct Source {
    momentum: vec3f, // N s.
    heat: f32, // J; negative cools.
    fuel: f32, // kg of vapour.
    steam: f32, // kg.
}

// @host
const MEDIUM_SIDE = 64u; // The most cells along a medium.
// @host
const SOURCE_WORDS = 12u;

var<uniform> media: Media;
// The three media lie one after another along z. See first_layer.
var media_flow: texture_3d<f32>;
var media_state: texture_3d<f32>;
var media_flow_out: texture_storage_3d<rgba16float, write>;
var media_state_out: texture_storage_3d<rgba16float, write>;
var<storage, read_write> sources: array<atomic<u32>>;

// The liquid's comes first, because it alone lasts into the next tick, and must stay put when another opens.
fn first_layer(medium: u32) -> u32 {
    let before_grains = select(0u, media.grids[MEDIUM_GAS].cells.z, medium == MEDIUM_GRAINS);
    return select(media.grids[MEDIUM_LIQUID].cells.z + before_grains, 0u, medium == MEDIUM_LIQUID);
}

fn medium_holds(medium: u32, x: vec3f) -> bool {
    let grid = media.grids[medium];
    return grid.cell > 0.0 && all(x >= grid.origin) && all(x < grid.origin + grid.cell * vec3f(grid.cells));
}

fn medium_at(medium: u32, x: vec3f) -> Medium {
    if (!medium_holds(medium, x)) {
        return Medium(vec3f(0.0), 0.0, 0.0, 288.15, 0.0, 0.0);
    }
    let grid = media.grids[medium];
    let texel = clamp((x - grid.origin) / grid.cell, vec3f(0.5), vec3f(grid.cells) - 0.5);
    let uvw = (texel + vec3f(0.0, 0.0, f32(first_layer(medium)))) / vec3f(textureDimensions(media_flow));
    let flow = textureSampleLevel(media_flow, linear_clamp, uvw, 0.0);
    let state = textureSampleLevel(media_state, linear_clamp, uvw, 0.0);
    // Flow is stored times fill, so that empty cells do not dilute it.
    let fill = max(state.x, 1e-4);
    return Medium(flow.xyz / fill, flow.w / fill, state.x, state.y, state.z, state.w);
}

// The owner writes every cell once a tick.
fn publish_medium(medium: u32, cell: vec3u, value: Medium) {
    let texel = cell + vec3u(0u, 0u, first_layer(medium));
    textureStore(media_flow_out, texel, vec4f(value.velocity, value.density) * value.fill);
    textureStore(media_state_out, texel, vec4f(value.fill, value.temperature, value.water, value.detail));
}

// The gas has sources, and after it the liquid. The grains have none.
fn source_index(medium: u32, cell: vec3u) -> u32 {
    let gas = media.grids[MEDIUM_GAS].cells;
    let cells = media.grids[medium].cells;
    return SOURCE_WORDS * (select(gas.x * gas.y * gas.z, 0u, medium == MEDIUM_GAS) + cell.x + cells.x * (cell.y + cells.y * cell.z));
}

fn add_to_source(at: u32, value: f32) {
    if (value != 0.0 && is_finite(value)) {
        let wide = to_wide(value);
        let before = atomicAdd(&sources[at], wide.x);
        atomicAdd(&sources[at + 1u], wide_carry(before, wide));
    }
}

// Leaves something in the cell around `x`. Outside the medium it is lost, so test medium_holds first.
fn add_source(medium: u32, x: vec3f, source: Source) {
    if (!medium_holds(medium, x)) {
        return;
    }
    let grid = media.grids[medium];
    let at = source_index(medium, min(vec3u((x - grid.origin) / grid.cell), grid.cells - 1u));
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        add_to_source(at + 2u * axis, source.momentum[axis]);
    }
    add_to_source(at + 6u, source.heat);
    add_to_source(at + 8u, source.fuel);
    add_to_source(at + 10u, source.steam);
}

fn source_channel(at: u32) -> f32 {
    return from_wide(vec2u(atomicLoad(&sources[at]), atomicLoad(&sources[at + 1u])));
}

fn source_in(medium: u32, cell: vec3u) -> Source {
    let at = source_index(medium, cell);
    let momentum = vec3f(source_channel(at), source_channel(at + 2u), source_channel(at + 4u));
    return Source(momentum, source_channel(at + 6u), source_channel(at + 8u), source_channel(at + 10u));
}

// For the owner, which takes from every cell once a tick, in a kernel that adds nothing.
fn take_source(medium: u32, cell: vec3u) -> Source {
    let source = source_in(medium, cell);
    if (any(source.momentum != vec3f(0.0)) || any(vec3f(source.heat, source.fuel, source.steam) != vec3f(0.0))) {
        for (var word = 0u; word < SOURCE_WORDS; word++) {
            atomicStore(&sources[source_index(medium, cell) + word], 0u);
        }
    }
    return source;
}
