// Melting and boiling in hot gas.
#include "exchange/media.wgsl"
#include "mpm/material.wgsl"
#include "mpm/sounds.wgsl"
#include "mpm/source.wgsl"

const BOILING_POINT = 373.15;
const BOILING_HEAT = 2.6e6; // J/kg, from room temperature.

// W/m² into a surface at `temperature`: radiation, and forced convection by Jürges's rule. A particle of spray
// stands for many small drops, whose area the survey does not know, so water's coefficient is ten times a wall's.
fn heat_flux(gas: Medium, velocity: vec3f, temperature: f32, wet: bool) -> vec2f {
    let convection = select(1.0, 10.0, wet) * (10.0 + 4.0 * distance(gas.velocity, velocity)) * max(gas.temperature - temperature, 0.0);
    return vec2f(convection, max(900.0 * gas.detail - 5.67e-8 * pow(temperature, 4.0), 0.0));
}

// A particle changes phase whole, with the chance that makes the mean rate right, so it needs no temperature.
fn heat_particle(i: u32) {
    let tag = tags[i];
    let index = tag_material(tag.word);
    let source = particle_sources[index / 2u];
    let wet = materials[index].kind == WATER;
    let area = records[tag.slot].exposure;
    let x = place_position(places[i].xyz);
    if (area == 0.0 || !medium_holds(MEDIUM_GAS, x) || (!wet && (source.latent_heat == 0.0 || index % 2u == 1u))) {
        return;
    }
    // Nothing melts in air at room temperature: only what fire adds is counted.
    let surface = select(max(source.melting_point, 310.0), BOILING_POINT, wet);
    let heats = heat_flux(medium_at(MEDIUM_GAS, x), record_velocity(tag.slot), surface, wet) * area * grid.tick;
    let heat = heats.x + heats.y;
    if (heat <= 0.0) {
        return;
    }
    add_source(MEDIUM_GAS, x, Source(vec3f(0.0), -heats.x, 0.0, select(0.0, heat / BOILING_HEAT, wet)));
    var state = scramble(records[tag.slot].life) ^ grid.seed;
    let changes = random(&state) * materials[index].mass * grid.mass_unit * select(source.latent_heat, BOILING_HEAT, wet) < heat;
    if (wet) {
        hear(SOUND_STEAM, heat / grid.tick, 0.0, x);
    }
    if (changes && wet) {
        atomicAdd(&status.boiled, 1u);
        tags[i].word = remove_particle(tag);
    } else if (changes) {
        atomicAdd(&status.melted, 1u);
        tags[i].word = tag.word + 8u;
        // Meltwater takes less room than snow, and has the rest to close up in.
        let volume = bitcast<f32>(places[i].w) + shears[i].rest.y + log(materials[index].volume / materials[index + 1u].volume);
        places[i].w = bitcast<u32>(volume);
        shears[i].rest.y = 0.0;
    }
}

@compute @workgroup_size(128)
fn meet_gas(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    start_hearing(thread);
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        for (var i = run.first + thread; i < run.first + run.count; i += 128u) {
            if ((tags[i].word & TAG_DEAD) == 0u) {
                heat_particle(i);
            }
        }
        workgroupBarrier();
        pass_on_sounds(unpack_cell(run.block), thread);
    }
}
