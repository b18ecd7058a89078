// Views, statistics, probes and rays. Nothing here changes the run.
#include "exchange/rays.wgsl"
#include "exchange/solids.wgsl"
#include "exchange/tally.wgsl"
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
// For each probe, wide sums of a weighted vector and of the weights.
var<storage, read_write> probe_sums: array<atomic<u32>>;

fn is_alive(i: u32) -> bool {
    return i < atomicLoad(&status.particles) && (tags[i].word & TAG_DEAD) == 0u;
}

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

// How far along a ray it meets the particle, or HUGE.
fn ray_meets(i: u32, ray: Ray) -> f32 {
    let apart = place_position(places[i].xyz) - ray.origin;
    let along = dot(apart, ray.direction);
    let aside = apart - along * ray.direction;
    let inside = 0.25 * grid.spacing * grid.spacing - dot(aside, aside);
    let distance = along - 0.5 * sqrt(max(inside, 0.0));
    return select(HUGE, distance, inside > 0.0 && distance > 0.0 && distance <= ray.length);
}

@compute @workgroup_size(256)
fn cast_rays(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    for (var ray = 0u; ray < rays.count; ray++) {
        let distance = ray_meets(min(i, grid.capacity - 1u), rays.list[ray]);
        if (distance < HUGE && is_alive(i)) {
            offer_hit(ray, distance, 5e-7 * distance, vec2u(tags[i].slot, tag_material(tags[i].word)));
        }
    }
}

@compute @workgroup_size(RAY_CAPACITY)
fn answer_rays(@builtin(local_invocation_index) ray: u32) {
    let nearest = take_nearest_hit(ray);
    let slot = nearest.name.x;
    if (slot != NONE) {
        let object = particle_sources[nearest.name.y / 2u].object;
        answer_ray(OWNER_MPM, ray, RayHit(-rays.list[ray].direction, nearest.distance, vec3f(0.0), object, 0u, records[slot].life - 1u));
    }
}
