// The material as a medium for other solvers.
#include "exchange/media.wgsl"
#include "mpm/material.wgsl"

// For each cell of the medium: volume times velocity; then volume, mass, water and solid.
// @host
const MPM_MEDIUM_WORDS = 7u;
// A full cell, in those sums.
const FULL_CELL = 1048576.0;

var<storage, read_write> medium_sums: array<atomic<i32>>;

fn medium_word(cell: vec3u) -> u32 {
    let cells = media.grids[MEDIUM_GRAINS].cells;
    return MPM_MEDIUM_WORDS * (cell.x + cells.x * (cell.y + cells.y * cell.z));
}

@compute @workgroup_size(256)
fn bin_medium(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    if (!is_alive(i)) {
        return;
    }
    let medium = media.grids[MEDIUM_GRAINS];
    let material = materials[tag_material(tags[i].word)];
    let cell = min(vec3u(max((place_position(places[i].xyz) - medium.origin) / medium.cell, vec3f(0.0))), medium.cells - 1u);
    let share = FULL_CELL * grid.particle_volume / (medium.cell * medium.cell * medium.cell);
    let flow = share * material.volume * vec4f(record_velocity(tags[i].slot), 1.0);
    let kinds = share * vec3f(material.mass, material.volume * f32(material.kind == WATER), material.volume * material.solid_share);
    for (var word = 0u; word < MPM_MEDIUM_WORDS; word++) {
        let value = i32(round(select(flow, kinds.xyzz, word >= 4u)[word & 3u]));
        if (value != 0) {
            atomicAdd(&medium_sums[medium_word(cell) + word], value);
        }
    }
}

@compute @workgroup_size(4, 4, 4)
fn write_medium(@builtin(global_invocation_id) cell: vec3u) {
    if (any(cell >= media.grids[MEDIUM_GRAINS].cells)) {
        return;
    }
    var sum: array<f32, 7>;
    /* unroll */ for (var word = 0u; word < 7u; word++) {
        sum[word] = f32(atomicExchange(&medium_sums[medium_word(cell) + word], 0)) / FULL_CELL;
    }
    let volume = max(sum[3], 1e-9);
    let density = sum[4] / volume * grid.mass_unit / grid.particle_volume;
    let shares = vec3f(sum[3], sum[5], sum[6]) / max(volume, 1.0);
    publish_medium(MEDIUM_GRAINS, cell, Medium(vec3f(sum[0], sum[1], sum[2]) / volume, density, shares.x, 288.15, shares.y, shares.z));
}
