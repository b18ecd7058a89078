// Finds what each patch of skin touches, across all bodies. Fixed solids become walls for the substep. Jelly and
// pushable solids meet it through a stiff spring and damper, with equal and opposite impulses.
#include "jelly/obstacles.wgsl"
#include "jelly/partners.wgsl"

// The cube that a thread has, if it is under the body's count.
fn cube_of(id: vec3u) -> u32 {
    if (id.x >= traits[id.y].cube_count) {
        return id.x;
    }
    return cubes[traits[id.y].first_cube + id.x].clustered;
}

const NEAR_JELLY = 1u;
const NEAR_SOLID = 2u;

// Between searches, only patches that had something near them are followed.
fn has_surfel(index: u32, cube: u32) -> bool {
    if (cube >= traits[index].cube_count || !is_feeling(index)) {
        return false;
    }
    if (substep.searching == 0u) {
        return surfels[traits[index].first_surfel + cube].engaged != 0u;
    }
    let record = &cubes[traits[index].first_cube + cube];
    return (*record).area > 0.0 || ((*record).depth > 0.0 && substep.bodies > 1u);
}

// There is one thread for each slot of the hash.
@compute @workgroup_size(JELLY_WIDE)
fn list_surfels(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    let thread = id.x + id.y * groups.x * JELLY_WIDE;
    if (substep.searching != 0u) {
        atomicStore(&commons.words[(1u - substep.table) * substep.slots + thread], 0u);
    }
    for (var i = thread; i < JELLY_CROWDS; i += substep.slots) {
        atomicStore(&commons.yard.crowds[i], 0u);
    }
    let number = cube_of(id);
    if (!has_surfel(id.y, number)) {
        return;
    }
    let body = &traits[id.y];
    let record = (*body).first_cube + number;
    let cube = &cubes[record];
    let ids = (*cube).nodes;
    let point = (*cube).point;
    var corners: Corners;
    var velocity = vec3f(0.0);
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let node = node_at((*body).first_node + ids[k / 4u][k % 4u]);
        corners[k] = vec4f(node.position, 0.0);
        velocity += corner_weight(point, k) * node.velocity;
    }
    let cell = (*body).cell;
    let index = (*body).first_surfel + id.x;
    let surfel = &surfels[(*body).first_surfel + number];
    var own: Patch;
    own.position = states[id.y].origin + cell * trilinear(corners, point);
    own.normal = carry_normal(cube_gradient(corners), (*cube).normal);
    own.body = id.y + select(0u, INNER, (*cube).depth > 0.0);
    own.velocity = cell * velocity;
    own.cover = (*surfel).next_cover;
    own.shear = (*surfel).next_shear;
    own.cube = record;
    if (substep.searching == 0u) {
        own.next = (*surfel).next;
    } else {
        own.next = atomicExchange(&commons.words[hash_slot(hash_cell_of(own.position))], index + 1u);
        own.area = select((*cube).area, 1.0, (*cube).depth > 0.0) * cell * cell;
        own.lightness = (*cube).lightness / ((*body).density * cell);
        own.cell = cell;
        own.flatness = (*cube).flatness;
        own.friction = (*body).friction;
        own.depth = (*cube).depth * cell;
        (*surfel).next = own.next;
    }
    store_patch(index, own);
}

// The nodes feel it before elasticity is solved. After it, a push on a stiff mode would overshoot.
fn give_impulse(index: u32, cube: u32, impulse: vec3f) {
    if (all(impulse == vec3f(0.0))) {
        return;
    }
    if (impulse.y > 0.4 * length(impulse)) {
        states[index].supported = 1u;
    }
    let body = &traits[index];
    let area = (*body).cell * (*body).cell;
    let shove = impulse * (substep.h * SHOVE_UNIT / ((*body).density * area * area));
    let record = (*body).first_cube + cube;
    let ids = cubes[record].nodes;
    let point = cubes[record].point;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        let at = shove_word((*body).first_node + ids[k / 4u][k % 4u]);
        let share = vec3i(round(corner_weight(point, k) * shove));
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            atomicAdd(&commons.words[at + axis], bitcast<u32>(share[axis]));
        }
    }
}

override LOOSE_SOLIDS: bool = false;

@compute @workgroup_size(JELLY_WIDE)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    let number = cube_of(id);
    if (!has_surfel(id.y, number) || states[id.y].asleep != 0u) {
        return;
    }
    let index = traits[id.y].first_surfel + number;
    let surfel = &surfels[index];
    let own = patch_at(traits[id.y].first_surfel + id.x);
    let searching = substep.searching != 0u;
    let before = select((*surfel).engaged, NEAR_JELLY | NEAR_SOLID, searching);
    var impulse = vec3f(0.0);
    var engaged = 0u;
    if ((before & NEAR_JELLY) != 0u) {
        impulse = meet_jelly(index, own);
        engaged = select(0u, NEAR_JELLY, searching && (*surfel).partner_count > 0u);
    }
    if ((before & NEAR_SOLID) != 0u && own.depth == 0.0) {
        let centre = own.position - ball_radius(own) * own.normal;
        engaged |= select(0u, NEAR_SOLID, find_wall(index, own, centre) | LOOSE_SOLIDS | (substep.props > 0u));
        impulse += meet_seats(own, centre);
        if (LOOSE_SOLIDS) {
            find_loose_solid(index, own, centre);
        }
    }
    if (LOOSE_SOLIDS) {
        (*surfel).position = own.position;
        (*surfel).area = own.area;
        (*surfel).lightness = own.lightness;
        (*surfel).friction = own.friction;
        (*surfel).depth = own.depth;
    }
    if (searching) {
        (*surfel).engaged = engaged;
    }
    give_impulse(id.y, number, impulse);
}

// The patches that press on one solid share its mass (Tonge and others 2012), so together they cannot overshoot.
@compute @workgroup_size(JELLY_WIDE)
fn push_solids(@builtin(global_invocation_id) id: vec3u) {
    let number = cube_of(id);
    if (!has_surfel(id.y, number) || states[id.y].asleep != 0u) {
        return;
    }
    let surfel = &surfels[traits[id.y].first_surfel + number];
    let proxy = (*surfel).loose;
    if (proxy == NONE || (*surfel).depth > 0.0) {
        return;
    }
    let arm = (*surfel).position - proxies[proxy].position;
    let normal = (*surfel).loose_normal;
    let friction = sqrt((*surfel).friction * proxies[proxy].friction);
    let response = respond(normal, (*surfel).loose_depth, (*surfel).loose_velocity, (*surfel).loose_shear, friction);
    let lever = cross(arm, normalize_or(response.speed, normal));
    let crowd = f32(atomicLoad(&commons.yard.crowds[crowd_slot(proxy)]));
    let yielding = proxies[proxy].inverse_mass + dot(lever, proxy_turn(proxy, lever));
    let impulse = response.speed / ((*surfel).lightness / (*surfel).area + crowd * yielding * (*surfel).loose_freedom);
    (*surfel).loose_shear = response.shear;
    push_proxy(proxy, (*surfel).position, -impulse);
    give_impulse(id.y, number, impulse);
}
