// Each object's statistics.
#include "exchange/tally.wgsl"
#include "mpm/material.wgsl"
#include "mpm/source.wgsl"

// @host
const MPM_TALLY_RUN = 64u;

@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) id: vec3u) {
    let thread = flat_thread(id, 64u);
    var running = Tally();
    var object = 0u;
    for (var k = 0u; k < MPM_TALLY_RUN; k++) {
        let i = (thread / 64u * MPM_TALLY_RUN + k) * 64u + thread % 64u;
        if (!is_alive(i)) {
            continue;
        }
        let index = tag_material(tags[i].word);
        if (particle_sources[index / 2u].object != object) {
            tally_flush(&running, object, grid.mass_unit, grid.particle_volume);
            object = particle_sources[index / 2u].object;
        }
        let x = place_position(places[i].xyz);
        let space = materials[index].volume * unpack2x16float(records[tags[i].slot].look).y;
        tally_add(&running, x, record_velocity(tags[i].slot), materials[index].mass, space, x, x);
    }
    tally_flush(&running, object, grid.mass_unit, grid.particle_volume);
}
