// Admitting particles and retiring them. Birth k takes the k-th free slot, so slots are the same in every run.
#include "mpm/material.wgsl"
#include "mpm/rider.wgsl"

// @host
struct MpmBirth {
    position: vec3f,
    material: u32, // Plus 256 times its ticks inside a nozzle.
    velocity: vec3f,
    looseness: f32, // The logarithm of the room that it has, over its own volume.
}

// @host
struct MpmAdmission {
    count: u32,
    slots: u32, // Those worth searching.
    first_id: u32,
    source: u32, // To retire.
}

var<uniform> admission: MpmAdmission;
var<storage, read> births: array<MpmBirth>;
var<storage, read_write> order: array<u32>;
var<storage, read_write> free_slots: array<u32>;

@compute @workgroup_size(256)
fn mark_free(@builtin(global_invocation_id) id: vec3u) {
    let slot = flat_thread(id, 256u);
    if (slot < admission.slots) {
        order[slot] = u32(records[slot].life == 0u);
    }
}

@compute @workgroup_size(256)
fn list_free(@builtin(global_invocation_id) id: vec3u) {
    let slot = flat_thread(id, 256u);
    if (slot < admission.slots && records[slot].life == 0u) {
        free_slots[order[slot]] = slot;
    }
    // The dead hold their places in the sorted arrays until the next sort.
    if (slot == 0u) {
        status.free_slots = min(status.free_slots, grid.capacity - atomicLoad(&status.particles));
        status.unsorted = atomicLoad(&status.particles);
    }
}

@compute @workgroup_size(256)
fn admit(@builtin(global_invocation_id) id: vec3u) {
    let k = flat_thread(id, 256u);
    let admitted = min(admission.count, status.free_slots);
    if (k == 0u) {
        atomicAdd(&status.particles, admitted);
        atomicAdd(&status.born, admitted);
        atomicAdd(&status.refused, admission.count - admitted);
    }
    if (k >= admitted) {
        return;
    }
    let birth = births[k];
    let slot = free_slots[k];
    let i = status.unsorted + k;
    let cells = max((birth.position - grid.origin) * grid.inverse_cell - 0.5, vec3f(0.0));
    places[i] = vec4u(clamp(vec3u(cells * PLACE_UNIT), lowest_place(), highest_place()), bitcast<u32>(birth.looseness));
    tags[i] = MpmTag((birth.material << 3u) | TAG_NEW, 0u, slot);
    if (KINDS != (1u << WATER)) {
        shears[i] = MpmShear();
    }
    let velocity = array<f32, 3>(birth.velocity.x, birth.velocity.y, birth.velocity.z);
    records[slot] = MpmRecord(velocity, (admission.first_id + k) % NONE + 1u, pack2x16float(vec2f(0.0, 1.0)), 0.0);
    if (k + 1u == admitted) {
        atomicMax(&status.used_slots, slot + 1u);
    }
}

fn is_buried(place: vec3u, centre: u32) -> bool {
    for (var nearest = nears[centre].riders; nearest.x != 0u; nearest = vec3u(nearest.yz, 0u)) {
        if (touch_rider(nearest.x - 1u, place_position(place), substep.coast).distance < 0.0) {
            return true;
        }
    }
    return false;
}

// Material is not made where a solid is, so a fill may overlap its container or a floating body.
@compute @workgroup_size(64)
fn drop_buried(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        for (var i = run.first + thread; i < run.first + run.count * run.near_solid; i += 64u) {
            let centre = tile_node(first_node(places[i].xyz) - 4u * unpack_cell(run.block) + 1u);
            if ((tags[i].word & TAG_NEW) != 0u && is_buried(places[i].xyz, centre)) {
                tags[i].word = remove_particle(tags[i]) & ~TAG_NEW;
            }
        }
    }
}

// Puts the mass and momentum of new particles on the grid, as the substep before would have.
@compute @workgroup_size(256)
fn deposit(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    if (i >= atomicLoad(&status.particles) || (tags[i].word & TAG_NEW) == 0u) {
        return;
    }
    tags[i].word &= ~TAG_NEW;
    let velocity = clamp(record_velocity(tags[i].slot) * (substep.kick / grid.spacing), vec3f(-1.0), vec3f(1.0));
    let whole = materials[tag_material(tags[i].word)].mass * SUM_UNIT * vec4f(velocity, 1.0);
    for (var k = 0u; k < 27u; k++) {
        let node = stencil_node(place_fraction(places[i].xyz), k);
        let at = first_node(places[i].xyz) + node.step;
        let word = node_word(64u * blocks[block_index(at >> vec3u(2u))].page + index_in_page(at), false);
        let share = vec4i(round(node.weight * whole));
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            atomicAdd(&sums[word + 64u * c], share[c]);
        }
    }
}

@compute @workgroup_size(256)
fn retire(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 256u);
    if (is_alive(i) && tag_material(tags[i].word) / 2u == admission.source) {
        tags[i].word = remove_particle(tags[i]);
    }
}
