// A character's muscles drive its own nodes. What it stands on gets the opposite impulse here, shared evenly among the
// patches of its soles. The share of those on the floor or a collider is lost to the world.
#include "gpu/workgroup.wgsl"
#include "jelly/muscle.wgsl"
#include "jelly/obstacles.wgsl"

// Before the substeps, for a hop; otherwise after them, for the traction that they used.
override HOPPING: bool = false;

const UPRIGHT = 0.4; // The least upward part of a normal that can be stood on.
const SOLE_GAP = 0.25; // Cells.
// Ticks for which traction is still owed while both feet are off something loose.
const STRIDE_TICKS = 6u;
// m/s for the reference character. What is too light to push against is kicked away no faster in one tick.
const FASTEST_KICK = 1.5;

fn stands_on_loose(surfel: u32) -> bool {
    return surfels[surfel].loose < solids.count && surfels[surfel].loose_normal.y > UPRIGHT;
}

fn stands_on_fixed(index: u32) -> bool {
    let surfel = &surfels[index];
    let x = ((*surfel).position - states[body_index].origin) / body.cell;
    let on_wall = (*surfel).wall_normal.y > UPRIGHT && dot((*surfel).wall_normal, x) - (*surfel).wall_offset < SOLE_GAP;
    return (*surfel).area > 0.0 && (on_wall || (substep.floor != 0u && (*surfel).position.y < SOLE_GAP * body.cell));
}

@compute @workgroup_size(JELLY_WIDE)
fn push_back(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    _ = take_body(group.y, thread, JELLY_WIDE);
    let state = &states[body_index];
    let pushing = has_muscles() && (*state).alert != 0u && (!HOPPING || (*state).hopping != 0u);
    let traction = vec3f((*state).traction_x, 0.0, (*state).traction_z);
    var own = vec4f(0.0); // Patches on loose things and on fixed ones, and the hop's mean speed.
    for (var i = thread; pushing && i < body.cube_count; i += JELLY_WIDE) {
        let loose = stands_on_loose(body.first_surfel + i);
        own += vec4f(f32(loose), f32(!loose && stands_on_fixed(body.first_surfel + i)), 0.0, 0.0);
    }
    for (var i = thread; HOPPING && pushing && i < body.node_count; i += JELLY_WIDE) {
        let node = &nodes[body.first_node + i];
        own.z += (*node).mass / body.volume * hop_speed_at(height_of(unpack_place((*node).place)));
    }
    let total = workgroup_sum(own, thread, JELLY_WIDE);
    let gained = select(traction, total.z * body.size * body.pace * UP, HOPPING);
    let share = -gained * body.density * body.volume * body.cell * body.cell * body.cell / max(total.x + total.y, 1.0);
    for (var i = body.first_surfel + thread; total.x > 0.0 && i < body.first_surfel + body.cube_count; i += JELLY_WIDE) {
        if (stands_on_loose(i)) {
            let proxy = surfels[i].loose;
            let crowd = f32(atomicLoad(&commons.yard.crowds[crowd_slot(proxy)]));
            let kick = length(share) * proxies[proxy].inverse_mass * crowd / (FASTEST_KICK * body.size * body.pace);
            push_proxy(proxy, surfels[i].position, share / max(kick, 1.0));
        }
    }
    storageBarrier();
    if (!HOPPING && thread == 0u) {
        (*state).striding = select(max((*state).striding, 1u) - 1u, STRIDE_TICKS, total.x > 0.0);
        let owed = f32(total.x + total.y == 0.0 && (*state).striding > 0u);
        (*state).traction_x = owed * traction.x;
        (*state).traction_z = owed * traction.z;
    }
}
