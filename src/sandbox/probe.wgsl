// The least and the greatest value of each field in a world's views, and how many values are not finite.
#include "gpu/common.wgsl"
#include "exchange/view.wgsl"

// Eight channels of the gas, then the speed and height of particles, then the height of deforming surfaces.
// @host
const PROBED_FIELDS = 11u;
// For each field: the greatest value, and the greatest of its negation, both as ordered bits; the faults; and
// whether there was any value.
// @host
const PROBE_WORDS = 4u;

// @host
struct ProbeRange {
    tiles: vec3u,
    count: u32,
    first: u32,
    counter: u32, // Where `probed_counter` holds the true count; or NONE.
}

var<uniform> probed: ProbeRange;
var<storage, read> probed_counter: array<u32>;
var<storage, read> probed_bricks: array<u32>;
var<storage, read> probed_particles: array<ViewParticle>;
var<storage, read> probed_vertices: array<ViewVertex>;
var probed_state: texture_3d<f32>;
var probed_smooth: texture_3d<f32>;
var<storage, read_write> probe_results: array<atomic<u32>>;

fn raise(word: u32, bits: u32) {
    if (bits > atomicLoad(&probe_results[word])) {
        atomicMax(&probe_results[word], bits);
    }
}

fn observe(field: u32, value: f32) {
    if (is_finite(value)) {
        raise(PROBE_WORDS * field, to_ordered(value));
        raise(PROBE_WORDS * field + 1u, to_ordered(-value));
    } else {
        atomicAdd(&probe_results[PROBE_WORDS * field + 2u], 1u);
    }
    raise(PROBE_WORDS * field + 3u, 1u);
}

fn in_range(index: u32) -> bool {
    return index < probed.count && (probed.counter == NONE || index < probed_counter[probed.counter]);
}

// One workgroup a brick, and one thread for each of its columns of cells.
@compute @workgroup_size(8, 8)
fn probe_gas(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) column: vec3u) {
    let brick = flat_group(group);
    if (brick >= probed.count || probed_bricks[brick] == 0u) {
        return;
    }
    let slot = probed_bricks[brick] - 1u;
    let tile = vec3u(slot, slot / probed.tiles.x, slot / (probed.tiles.x * probed.tiles.y)) % probed.tiles;
    for (var z = 0u; z < 8u; z++) {
        let texel = 10u * tile + 1u + vec3u(column.xy, z);
        let state = textureLoad(probed_state, texel, 0);
        let smoothed = textureLoad(probed_smooth, texel, 0);
        for (var channel = 0u; channel < 4u; channel++) {
            observe(channel, state[channel]);
            observe(4u + channel, smoothed[channel]);
        }
    }
}

@compute @workgroup_size(64)
fn probe_particles(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, 64u);
    if (in_range(index) && probed_particles[probed.first + index].radius != 0.0) {
        observe(8u, length(probed_particles[probed.first + index].velocity));
        observe(9u, probed_particles[probed.first + index].position.y);
    }
}

@compute @workgroup_size(64)
fn probe_vertices(@builtin(global_invocation_id) id: vec3u) {
    let index = flat_thread(id, 64u);
    if (in_range(index)) {
        observe(10u, probed_vertices[probed.first + index].position.y);
    }
}
