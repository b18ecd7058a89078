// Velocity and pressure at probes.
#include "exchange/tally.wgsl"
#include "mpm/material.wgsl"

// For each probe, wide sums of a weighted vector and of the weights.
var<storage, read_write> probe_sums: array<atomic<u32>>;

// In cells. A probe is the weighted mean of the particles this near.
const PROBE_REACH = 2.0;

var<workgroup> probe_count: atomic<u32>;
var<workgroup> open_probes: array<u32, PROBE_CAPACITY>;

fn probe_value(i: u32, field: u32) -> vec3f {
    if (field == PROBE_VELOCITY) {
        return record_velocity(tags[i].slot);
    }
    let material = materials[tag_material(tags[i].word)];
    let strain = load_strain(i, places[i], material);
    let density = material.mass * grid.mass_unit / (material.volume * grid.particle_volume);
    return vec3f(-density * trace(specific_stress(strain, mat3x3f(), material)) / 3.0 * exp(-min(strain.volume, 0.0)), 0.0, 0.0);
}

fn is_answered(probe: u32) -> bool {
    return probes[probe].field == PROBE_VELOCITY || probes[probe].field == PROBE_PRESSURE;
}

@compute @workgroup_size(PROBE_CAPACITY)
fn sum_probes(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    atomicStore(&probe_count, 0u);
    workgroupBarrier();
    if (is_answered(thread)) {
        open_probes[atomicAdd(&probe_count, 1u)] = thread;
    }
    workgroupBarrier();
    let i = flat_thread(id, PROBE_CAPACITY);
    for (var k = 0u; k < atomicLoad(&probe_count) && is_alive(i); k++) {
        let probe = open_probes[k];
        let apart = (place_position(places[i].xyz) - probes[probe].position) / (PROBE_REACH * grid.spacing);
        let nearness = 1.0 - dot(apart, apart);
        if (nearness <= 0.0) {
            continue;
        }
        let share = nearness * nearness / 64.0 * vec4f(probe_value(i, probes[probe].field), 1.0);
        for (var channel = 0u; channel < 4u; channel++) {
            let wide = to_wide(share[channel]);
            let before = atomicAdd(&probe_sums[8u * probe + 2u * channel], wide.x);
            atomicAdd(&probe_sums[8u * probe + 2u * channel + 1u], wide_carry(before, wide));
        }
    }
}

@compute @workgroup_size(PROBE_CAPACITY)
fn answer_probes(@builtin(local_invocation_index) probe: u32) {
    var sum = vec4f(0.0);
    /* unroll */ for (var channel = 0u; channel < 4u; channel++) {
        let at = 8u * probe + 2u * channel;
        sum[channel] = from_wide(vec2u(atomicExchange(&probe_sums[at], 0u), atomicExchange(&probe_sums[at + 1u], 0u)));
    }
    // Deep inside, the weights add up to 0.96; in a corner of the walls, to an eighth of that.
    if (sum.w > 0.05) {
        probes[probe].value = sum.xyz / sum.w;
    }
}
