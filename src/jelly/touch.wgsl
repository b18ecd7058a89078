// Finds what each patch of skin touches, across all bodies. Fixed solids become walls for the substep. Jelly and
// pushable solids meet it through a stiff spring and damper, with equal and opposite impulses.
#include "exchange/solids.wgsl"
#include "jelly/props.wgsl"

// Shares of the overlap and of the closing speed that one substep takes away. Their explicit step is stable while
// the first plus twice the second is under 4; the rest is margin for patches that are pressed from two sides.
const SPRING = 0.9;
const DAMPER = 0.6;
const PAIR_RADIUS = 1.0; // Cells along the skin.
const PAIR_DEPTH = 0.8; // Cells across it.
const BALL = 0.6; // To solids, a patch is a ball of this many cells just under the skin, so thin things cannot slip by.
const PAIR_UNIT = 0x1p20f;

// Smaller at a sharp edge, where a ball would stand proud of the two faces.
fn ball_radius(own: JellySurfel) -> f32 {
    return BALL * own.cell * clamp(2.0 * own.flatness, 0.2, 1.0);
}

fn hash_slot(cell: vec3i) -> u32 {
    let bits = bitcast<vec3u>(cell);
    return substep.table * substep.slots + scramble(bits.x + 1031u * bits.y + 1062961u * bits.z) % substep.slots;
}

fn hash_cell_of(x: vec3f) -> vec3i {
    return vec3i(floor(x / substep.hash_cell));
}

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
    if (!has_surfel(id.y, id.x)) {
        return;
    }
    let body = &traits[id.y];
    let record = (*body).first_cube + id.x;
    let cube = &cubes[record];
    let corners = settled_corners((*body).first_node, record);
    var velocity = vec3f(0.0);
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        velocity += corner_weight((*cube).point, k) * nodes[(*body).first_node + (*cube).nodes[k / 4u][k % 4u]].velocity;
    }
    let cell = (*body).cell;
    let position = states[id.y].origin + cell * trilinear(corners, (*cube).point);
    let index = (*body).first_surfel + id.x;
    let surfel = &surfels[index];
    (*surfel).position = position;
    (*surfel).normal = carry_normal(cube_gradient(corners), (*cube).normal);
    (*surfel).velocity = cell * velocity;
    (*surfel).shear = (*surfel).next_shear;
    (*surfel).cover = (*surfel).next_cover;
    if (substep.searching == 0u) {
        return;
    }
    (*surfel).flatness = (*cube).flatness;
    (*surfel).body = id.y + select(0u, INNER, (*cube).depth > 0.0);
    (*surfel).cube = record;
    (*surfel).cell = cell;
    (*surfel).area = select((*cube).area, 1.0, (*cube).depth > 0.0) * cell * cell;
    (*surfel).depth = (*cube).depth * cell;
    (*surfel).lightness = (*cube).lightness / ((*body).density * cell);
    (*surfel).friction = (*body).friction;
    (*surfel).next = atomicExchange(&commons.words[hash_slot(hash_cell_of(position))], index + 1u);
}

struct Response {
    speed: vec3f, // Times the contact's mass, the impulse.
    shear: vec3f,
}

// `normal` points away from the other thing, `velocity` is relative to it, and `shear` is how far the two have slid
// without slipping. Friction is a spring on that distance, so that it holds without creeping.
fn respond(normal: vec3f, depth: f32, velocity: vec3f, shear: vec3f, friction: f32) -> Response {
    let parting = dot(velocity, normal);
    let push = max(SPRING * depth / substep.h - DAMPER * parting, 0.0);
    let sliding = velocity - parting * normal;
    let slid = shear - dot(shear, normal) * normal + substep.h * sliding;
    let hold = 0.5 * SPRING * slid / substep.h + DAMPER * sliding;
    let kept = min(1.0, friction * push / max(length(hold), 1e-20));
    return Response(push * normal - kept * hold, kept * slid);
}

// Two patches of one body do not meet if they are neighbours on its skin, or the two sides of one part.
fn are_related(a: u32, b: u32) -> bool {
    let apart = unpack_place(cubes[b].place) + cubes[b].point - unpack_place(cubes[a].place) - cubes[a].point;
    let back_to_back = dot(apart, cubes[a].normal) < 0.0 && dot(apart, cubes[b].normal) > 0.0;
    return length(apart) < select(1.5, 5.0, back_to_back);
}

// Integers, because the hash's lists are in no fixed order.
struct PairSums {
    impulse: vec3i,
    shear: vec3i,
    weight: i32,
    cover: i32,
}

// Both patches work out the same contact, along the mean of their normals, so momentum is conserved.
fn meet_patch(own: JellySurfel, index: u32, sums: ptr<function, PairSums>) {
    let other = &surfels[index];
    let cell = max(own.cell, (*other).cell);
    let normal = normalize((*other).flatness * (*other).normal - own.flatness * own.normal);
    let apart = own.position - (*other).position;
    let gap = dot(apart, normal);
    let radius = PAIR_RADIUS * cell;
    let nearness = 1.0 - (dot(apart, apart) - gap * gap) / (radius * radius);
    if (nearness <= 0.0 || abs(gap) > PAIR_DEPTH * cell) {
        return;
    }
    if ((*other).body == own.body) {
        if (gap < -0.5 * cell || are_related(own.cube, (*other).cube)) {
            return;
        }
        states[own.body].near_itself = 1u;
    }
    let friction = sqrt(own.friction * (*other).friction);
    let response = respond(normal, 0.02 * cell - gap, own.velocity - (*other).velocity, 0.5 * (own.shear - (*other).shear), friction);
    // Over a whole surface, `cover` sums to 1. At corners and in creases it is more, which would be too stiff.
    let cover = nearness * nearness * (*other).area * 3.0 / (PI * radius * radius);
    let layers = max(1.0, max(own.cover, (*other).cover));
    let share = cover * own.lightness / ((own.lightness + (*other).lightness) * layers);
    (*sums).cover += i32(cover * PAIR_UNIT);
    (*sums).impulse += vec3i(round(share * response.speed * (substep.h / own.cell * PAIR_UNIT)));
    (*sums).shear += vec3i(round(cover * response.shear / own.cell * PAIR_UNIT));
    (*sums).weight += select(0, i32(cover * PAIR_UNIT), any(response.speed != vec3f(0.0)));
}

// Skin that is too deep in another body to meet its skin is eased out by the inner cubes that it is among.
fn untangle(own: JellySurfel, index: u32, sums: ptr<function, PairSums>) {
    let other = &surfels[index];
    let cell = max(own.cell, (*other).cell);
    let normal = select((*other).normal, -own.normal, own.depth > 0.0);
    let apart = own.position - (*other).position;
    let above = dot(apart, normal);
    let nearness = 1.0 - (dot(apart, apart) - above * above) / (cell * cell);
    if (nearness > 0.0 && abs(above) < 0.6 * cell && own.depth + (*other).depth - above > 0.5 * cell) {
        let speed = respond(normal, 0.1 * cell, own.velocity - (*other).velocity, vec3f(0.0), 0.0).speed;
        let share = nearness * nearness * (*other).area * own.lightness / (PI * cell * cell * (own.lightness + (*other).lightness));
        (*sums).impulse += vec3i(round(2.0 * share * speed * (substep.h / own.cell * PAIR_UNIT)));
    }
}

// Skins that face each other, or one body's skin and another's inner cube.
fn may_meet(own: JellySurfel, index: u32) -> bool {
    let other = &surfels[index];
    let apart = own.position - (*other).position;
    let facing = dot((*other).normal, own.normal) < -0.2;
    let difference = own.body ^ (*other).body;
    let suited = select(difference > INNER, facing, (own.body | (*other).body) < INNER);
    return suited & (4.0 * dot(apart, apart) < substep.hash_cell * substep.hash_cell);
}

fn meet(own: JellySurfel, index: u32, sums: ptr<function, PairSums>) {
    if ((own.body | surfels[index].body) < INNER) {
        meet_patch(own, index, sums);
    } else {
        untangle(own, index, sums);
    }
}

// The heads of the lists around a point, each once. Hash cells are twice as wide as a patch reaches, so eight do.
fn lists_around(x: vec3f) -> array<u32, 8> {
    let corner = hash_cell_of(x - 0.5 * substep.hash_cell);
    var heads: array<u32, 8>;
    /* unroll */ for (var k = 0u; k < 8u; k++) {
        heads[k] = atomicLoad(&commons.words[hash_slot(corner + vec3i(vec3u(k, k / 2u, k / 4u) % 2u))]);
        /* unroll */ for (var j = 0u; j < 7u; j++) {
            heads[k] = select(heads[k], 0u, j < k && heads[j] == heads[k]);
        }
    }
    return heads;
}

// Walks the eight lists in step, so that their reads are under way together.
fn find_partners(index: u32, own: JellySurfel) {
    var entries = lists_around(own.position);
    var count = 0u;
    for (var going = true; going;) {
        going = false;
        var found: array<u32, 8>;
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            let other = select(entries[k] - 1u, index, entries[k] == 0u);
            found[k] = select(NONE, other, may_meet(own, other));
            entries[k] = select(surfels[other].next, 0u, entries[k] == 0u);
            going |= entries[k] != 0u;
        }
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            if (found[k] != NONE) {
                surfels[index].partners[min(count, JELLY_PARTNERS - 1u)] = found[k];
                count++;
            }
        }
    }
    surfels[index].partner_count = count;
}

// Returns the impulse.
fn meet_jelly(index: u32, own: JellySurfel) -> vec3f {
    var sums: PairSums;
    let count = surfels[index].partner_count;
    for (var i = 0u; i < select(0u, count, count <= JELLY_PARTNERS); i++) {
        meet(own, surfels[index].partners[i], &sums);
    }
    if (count > JELLY_PARTNERS) {
        // Which of them were kept depends on the order of the lists, so none of them can be trusted.
        var heads = lists_around(own.position);
        for (var k = 0u; k < 8u; k++) {
            for (var entry = heads[k]; entry != 0u; entry = surfels[entry - 1u].next) {
                if (may_meet(own, entry - 1u)) {
                    meet(own, entry - 1u, &sums);
                }
            }
        }
    }
    surfels[index].next_shear = vec3f(sums.shear) * own.cell / f32(max(sums.weight, 1));
    surfels[index].next_cover = f32(sums.cover) / PAIR_UNIT;
    return vec3f(sums.impulse) * (own.area / own.lightness * own.cell / (substep.h * PAIR_UNIT));
}

fn rides_or_has_just_left(index: u32) -> bool {
    return states[index].prop != NONE || (substep.time - states[index].left_prop_at) * traits[index].pace < 0.45;
}

// Says whether there is one.
fn find_wall(index: u32, own: JellySurfel, centre: vec3f) -> bool {
    var wall = Solid(vec3f(0.0), HUGE, vec3f(0.0), NONE);
    var friction = own.friction;
    if (substep.solids != 0u) {
        wall = nearest_solid(centre, substep.elapsed + substep.h, 1u << OWNER_WORLD);
        if (wall.proxy != NONE) {
            friction = sqrt(own.friction * proxies[wall.proxy].friction);
        }
    }
    for (var slot = 0u; slot < substep.props; slot++) {
        if (commons.yard.props[slot].kind != 0u && !rides_or_has_just_left(own.body)) {
            let found = frame_distance(slot, centre);
            if (found.w < wall.distance) {
                wall = Solid(found.xyz, found.w, vec3f(0.0), NONE);
            }
        }
    }
    let near = wall.distance < 2.0 * own.cell + substep.h * length(own.velocity - wall.velocity);
    let clear = wall.distance - CLEARANCE * traits[own.body].size;
    surfels[index].wall_normal = select(vec3f(0.0), wall.normal, near);
    surfels[index].wall_offset = select(0.0, (dot(wall.normal, centre - states[own.body].origin) - clear) / own.cell, near);
    surfels[index].wall_velocity = wall.velocity / own.cell;
    surfels[index].wall_friction = friction;
    return near;
}

// Returns the impulse from empty swings, and gives them theirs.
fn meet_seats(own: JellySurfel, centre: vec3f) -> vec3f {
    var total = vec3f(0.0);
    for (var slot = 0u; slot < substep.props; slot++) {
        let prop = &commons.yard.props[slot];
        if ((*prop).kind != JELLY_SWING || rides_or_has_just_left(own.body)) {
            continue;
        }
        let seat = prop_seat(slot);
        let found = seat_distance(slot, seat, centre);
        let mass = SEAT_MASS * (*prop).size * (*prop).size * (*prop).size;
        // As if about 30 patches shared the seat's mass, which is as many as can reach it.
        let lightness = own.lightness / own.area + 30.0 / mass;
        let response = respond(found.xyz, ball_radius(own) - found.w, own.velocity - seat.velocity, vec3f(0.0), own.friction);
        if (found.w < own.cell) {
            let impulse = response.speed / lightness;
            let forwards = rotate(seat.rotation, vec3f(0.0, 0.0, 1.0));
            atomicAdd(&(*prop).moment, i32(-dot(impulse, forwards) / (mass * JELLY_SWING_LENGTH * (*prop).size) * MOMENT_UNIT));
            total += impulse;
        }
    }
    return total;
}

fn crowd_slot(proxy: u32) -> u32 {
    return proxies[proxy].body % JELLY_CROWDS;
}

// Whether a rigid body was held up, in the last tick, by something on its far side. A crate on the floor does not
// give way to the jelly on top of it, however light it is.
fn is_braced(proxy: u32, normal: vec3f) -> bool {
    let support = proxies[proxy].acceleration - substep.gravity;
    let rigid = any(proxies[proxy].inverse_inertia != vec3f(0.0));
    return rigid && dot(support, normal) > 0.75 * max(length(support), max(0.5 * length(substep.gravity), 0.1));
}

// Bodies advance after jelly, so each is taken to go on as it did in the last tick, and to answer the pushes that it
// has had so far in this one. Otherwise a light one would be struck again in every substep.
fn find_loose_solid(index: u32, own: JellySurfel, centre: vec3f) {
    let t = substep.elapsed;
    let coasting = nearest_solid(centre, t, 1u << OWNER_BODIES);
    let proxy = coasting.proxy;
    surfels[index].loose = NONE;
    if (proxy != NONE) {
        let reaction = reaction_on(proxies[proxy].body);
        let turning = cross(proxy_turn(proxy, reaction.moment), centre - proxies[proxy].position);
        let free = f32(!is_braced(proxy, coasting.normal));
        let gained = free * (t * proxies[proxy].acceleration + proxies[proxy].inverse_mass * reaction.impulse + turning);
        let solid = proxy_solid(proxy, centre - 0.5 * t * gained, t);
        let depth = min(ball_radius(own) - solid.distance, PAIR_DEPTH * own.cell);
        let velocity = own.velocity - solid.velocity - gained;
        if (SPRING * depth > DAMPER * substep.h * dot(velocity, solid.normal)) {
            surfels[index].loose = proxy;
            surfels[index].loose_freedom = free;
            surfels[index].loose_normal = solid.normal;
            surfels[index].loose_depth = depth;
            surfels[index].loose_velocity = velocity;
            atomicAdd(&commons.yard.crowds[crowd_slot(proxy)], 1u);
            return;
        }
    }
    surfels[index].loose_shear = vec3f(0.0);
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
    for (var k = 0u; k < 8u; k++) {
        let at = shove_word((*body).first_node + cubes[record].nodes[k / 4u][k % 4u]);
        let share = vec3i(round(corner_weight(cubes[record].point, k) * shove));
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            atomicAdd(&commons.words[at + axis], bitcast<u32>(share[axis]));
        }
    }
}

override LOOSE_SOLIDS: bool = false;

@compute @workgroup_size(JELLY_WIDE)
fn find_contacts(@builtin(global_invocation_id) id: vec3u) {
    if (!has_surfel(id.y, id.x) || states[id.y].asleep != 0u) {
        return;
    }
    let index = traits[id.y].first_surfel + id.x;
    let own = surfels[index];
    let centre = own.position - ball_radius(own) * own.normal;
    if (substep.searching != 0u) {
        find_partners(index, own);
    }
    var impulse = meet_jelly(index, own);
    var engaged = surfels[index].partner_count > 0u;
    if (own.depth == 0.0) {
        engaged |= find_wall(index, own, centre) | LOOSE_SOLIDS | (substep.props > 0u);
        impulse += meet_seats(own, centre);
        if (LOOSE_SOLIDS) {
            find_loose_solid(index, own, centre);
        }
    }
    if (substep.searching != 0u) {
        surfels[index].engaged = u32(engaged);
    }
    give_impulse(id.y, id.x, impulse);
}

// The patches that press on one solid share its mass (Tonge and others 2012), so together they cannot overshoot.
@compute @workgroup_size(JELLY_WIDE)
fn push_solids(@builtin(global_invocation_id) id: vec3u) {
    if (!has_surfel(id.y, id.x) || states[id.y].asleep != 0u) {
        return;
    }
    let surfel = &surfels[traits[id.y].first_surfel + id.x];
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
    give_impulse(id.y, id.x, impulse);
}
