// The shapes of liquid objects: fills, nozzles and drains.
#include "geometry/shape.wgsl"
#include "liquid/state.wgsl"

// @host
const LIQUID_REGIONS = 64u;

// @host
struct LiquidRegion {
    position: vec3f,
    material: u32, // NONE for a drain.
    rotation: vec4f,
    velocity: vec3f,
    spin: vec3f,
    shape: Shape,
}

// @host
struct LiquidRegions {
    count: u32,
    list: array<LiquidRegion, 64>,
}

var<uniform> regions: LiquidRegions;

// The outward normal and the distance, in cells.
fn region_distance(index: u32, position: vec3f) -> vec4f {
    let rotation = regions.list[index].rotation;
    let local = unrotate(rotation, to_world(position) - regions.list[index].position);
    let found = shape_distance(regions.list[index].shape, local);
    return vec4f(rotate(rotation, found.xyz), found.w / liquid.cell);
}
