// Writes the particles as a view, for drawing and export.
#include "exchange/view.wgsl"
#include "mpm/material.wgsl"
#include "mpm/source.wgsl"

// @host
struct MpmShowing {
    offset: f32, // s from the latest tick.
    first_slot: u32, // Of those that `shown` holds.
    slot_count: u32,
    kinds: u32, // Particles of other kinds get no radius.
}

var<uniform> showing: MpmShowing;
var<storage, read_write> shown: array<ViewParticle>;

fn particle_radius(material: MpmMaterial) -> f32 {
    return pow(material.volume * grid.particle_volume * (0.75 / PI), 1.0 / 3.0);
}

// The alpha of a ViewParticle. The survey sees no surface at a wall, nor between two materials, nor before it has run.
fn company(i: u32, material: MpmMaterial) -> u32 {
    let record = records[tags[i].slot];
    let surface = record.exposure * grid.spacing / (material.volume * grid.particle_volume);
    let from_walls = min(places[i].xyz - lowest_place(), highest_place() - places[i].xyz);
    let alike = KINDS == (1u << material.kind) || material.kind == WATER;
    if (surface == 0.0 && alike && all(from_walls > vec3u(1u << PLACE_BITS)) && unpack2x16float(record.look).y != 1.0) {
        return 0u;
    }
    return 255u - u32(254.0 * saturate((surface - 1.0) / 10.0));
}

// Each particle goes to its own slot, so the view is in the same order in every run.
@compute @workgroup_size(256)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    if (i < showing.slot_count && records[showing.first_slot + i].life == 0u) {
        shown[i] = ViewParticle();
    }
    if (!is_alive(i) || tags[i].slot - showing.first_slot >= showing.slot_count) {
        return;
    }
    let slot = tags[i].slot;
    let index = tag_material(tags[i].word);
    let source = particle_sources[index / 2u];
    let velocity = record_velocity(slot);
    let position = clamp(place_position(places[i].xyz) + showing.offset * velocity, place_position(lowest_place()), place_position(highest_place()));
    let color = insertBits(select(source.color, source.molten_color, index % 2u == 1u), company(i, materials[index]), 24u, 8u);
    let foam = unpack2x16float(records[slot].look).x;
    let radius = particle_radius(materials[index]) * f32((showing.kinds >> materials[index].kind) & 1u);
    shown[slot - showing.first_slot] = ViewParticle(position, radius, velocity, records[slot].life - 1u, color, materials[index].kind, source.object, foam);
}
