// The grid's substep: momentum becomes velocity, and meets gravity, the liquid, solids and the walls.
#include "mpm/immersion.wgsl"
#include "mpm/rider.wgsl"

override IN_LIQUID: bool = false;

// In cells. A solid acts on nodes this far outside it, which puts the wall that material feels at its true surface.
const CONTACT_REACH = 0.4;
// Nodes beyond that still reach the surface, and would drive a slow flow through it. Particles cannot follow, so they
// would gather there without feeling the crush. So a solid also acts on every node of a fluid particle that lies against it.
const PRESSED_REACH = 1.6;

// The block, whether solids are near, and whether there is such a page.
var<workgroup> open_page: vec3u;
var<workgroup> page_nodes: array<vec4f, 64>;
var<workgroup> leading_body: atomic<u32>;
var<workgroup> agreed_body: u32;
var<workgroup> page_pushes: array<array<f32, 27>, 64>;

// Empties a node's sums, and gives its velocity and its mass.
fn take_node(word: u32) -> vec4f {
    let sum = vec4i(atomicLoad(&sums[word]), atomicLoad(&sums[word + 64u]), atomicLoad(&sums[word + 128u]), atomicLoad(&sums[word + 192u]));
    if (all(sum == vec4i(0))) {
        return vec4f(0.0);
    }
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicStore(&sums[word + 64u * c], 0);
    }
    // Mass wraps at twice the level that raises this flag.
    let mass = sum.w & ~SUM_PRESSED;
    if (mass > 0x40000000 || (sum.w < 0 && !HAS_SOLIDS)) {
        atomicAdd(&pages.overflow, 1u);
    }
    if (mass == 0) {
        return vec4f(0.0);
    }
    let velocity = vec3f(sum.xyz) * (grid.spacing / (substep.kick * f32(mass)));
    return vec4f(velocity + substep.kick * grid.gravity, f32(mass) / SUM_UNIT);
}

fn give_node(word: u32, velocity: vec3f) {
    let bits = bitcast<vec3u>(limit_speed(velocity));
    /* unroll */ for (var c = 0u; c < 3u; c++) {
        velocities[word + 64u * c] = bits[c];
    }
}

fn node_friction(node: u32) -> f32 {
    if (grid.mixed_friction != 0u) {
        let counts = atomicLoad(&census[node]);
        if ((counts & 0xffffu) != 0u) {
            return 2.0 * f32(counts >> 16u) / f32(counts & 0xffffu);
        }
    }
    return grid.friction;
}

// The change that stops a relative velocity from entering a surface, with Coulomb friction.
fn contact_change(relative: vec3f, normal: vec3f, friction: f32) -> vec3f {
    let approach = max(-dot(relative, normal), 0.0);
    let slide = relative - dot(relative, normal) * normal;
    return approach * normal - slide * min(1.0, friction * approach * inverseSqrt(dot(slide, slide) + 1e-30));
}

// A node's contact with a body that answers. It has one at most, so that its response can be undone exactly.
struct Contact {
    word: u32, // See pack_contact. Zero for none.
    body: u32,
    impulse: vec3f,
    arm: vec3f,
}

// A node or its twin.
struct Side {
    velocity: vec3f,
    mass: f32,
    contact: Contact,
    first: vec4f, // The normal of the first solid that it met, and that solid's speed along it; or zero.
}

// In a wedge, being turned by one side sends a node into the other, and the tip would swallow material. This clears it
// of the first solid again. `free` is what is left of that solid's normal without the directions that are now held.
fn leave_wedge(side: Side, free: vec3f) -> vec3f {
    let approach = max(side.first.w - dot(side.velocity, side.first.xyz), 0.0);
    return side.velocity + free * (approach / max(dot(free, free), 0.1));
}

// The solid is number `nearest` about the node, from 1.
fn meet_solid(before: Side, index: u32, nearest: u32, touch: Touch, own_friction: f32) -> Side {
    var side = before;
    let friction = sqrt(own_friction * riders[index].friction);
    var surface = touch.velocity;
    if (!HAS_BODIES || (riders[index].flags & RIDER_PUSHED) == 0u) {
        side.velocity += contact_change(side.velocity - surface, touch.normal, friction);
    } else {
        let body = riders[index].body;
        surface += substep.dt * riders[body].acceleration;
        let relative = side.velocity - surface;
        let approach = -dot(relative, touch.normal);
        if (approach <= 0.0 || side.contact.word != 0u || side.mass <= 0.0) {
            return side;
        }
        let sticking = min(friction * approach / (length(relative + approach * touch.normal) + 1e-15), 1.0);
        let word = pack_contact(touch.normal, sticking, nearest);
        let change = contact_response(word) * relative;
        side.velocity -= change;
        side.contact = Contact(word, body, side.mass * change, touch.arm);
    }
    if (all(side.first.xyz == vec3f(0.0))) {
        side.first = vec4f(touch.normal, dot(surface, touch.normal));
    } else if (any(side.velocity != before.velocity)) {
        side.velocity = leave_wedge(side, side.first.xyz - dot(side.first.xyz, touch.normal) * touch.normal);
    }
    return side;
}

// Whether the face nearest to `x` lies against a wall, as the underside of a block does on the floor.
fn faces_wall(x: vec3f, touch: Touch) -> bool {
    let beyond = x + (0.25 * grid.spacing - touch.distance) * touch.normal;
    let low = (beyond < place_position(lowest_place())) & (touch.normal < vec3f(-0.9));
    let high = (beyond > place_position(highest_place())) & (touch.normal > vec3f(0.9));
    return low.y || (grid.open == 0u && any(low | high));
}

// A twin holds what lies behind the node's divider, so it is always in contact with the far face.
fn meet_solids(node: u32, x: vec3f, friction: f32, pressed: bool, own: ptr<function, Side>, twin: ptr<function, Side>) {
    let near = nears[node];
    var number = 1u;
    for (var nearest = near.riders; nearest.x != 0u; nearest = vec3u(nearest.yz, 0u)) {
        var touch = touch_rider(nearest.x - 1u, x, substep.coast);
        let touching = touch.distance < CONTACT_REACH * grid.spacing;
        // Such a face says nothing of the side that a particle is pressed to, so the node is held in every direction.
        if (pressed && (riders[nearest.x - 1u].flags & RIDER_THIN) == 0u && faces_wall(x, touch)) {
            touch.normal = normalize_or(touch.velocity - (*own).velocity, touch.normal);
        }
        if (touching || (pressed && touch.distance < PRESSED_REACH * grid.spacing)) {
            *own = meet_solid(*own, nearest.x - 1u, number, touch, friction);
        }
        if (nearest.x == near.divider) {
            nears[node].face = vec4f(touch.normal, touch.distance - substep.dt * dot(touch.velocity, touch.normal));
            touch.normal = -touch.normal;
        }
        if (HAS_THIN && (touching || nearest.x == near.divider)) {
            *twin = meet_solid(*twin, nearest.x - 1u, number, touch, friction);
        }
        number++;
    }
}

fn rows_of(side: Side) -> array<vec3f, 9> {
    return push_rows(side.contact.impulse, contact_response(side.contact.word) * side.mass, side.contact.arm);
}

fn turns(side: Side) -> bool {
    return side.contact.word != 0u && (riders[side.contact.body].flags & RIDER_TURNS) != 0u;
}

fn deliver_alone(side: Side) {
    var rows = rows_of(side);
    for (var channel = 0u; channel < 3u * select(BALL_ROWS, PUSH_ROWS, turns(side)); channel++) {
        add_to_push(side.contact.body, channel, rows[channel / 3u][channel % 3u]);
    }
}

// Most pages touch one rigid body at most, so the first is summed here and any others are told node by node.
fn deliver_pushes(thread: u32, own: Side, twin: Side) {
    atomicMax(&leading_body, max(select(0u, ~own.contact.body, turns(own)), select(0u, ~twin.contact.body, turns(twin))));
    workgroupBarrier();
    if (thread == 0u) {
        agreed_body = ~atomicLoad(&leading_body);
    }
    let body = workgroupUniformLoad(&agreed_body);
    var pooled: array<vec3f, 9>;
    var side = own;
    for (var k = 0u; k < 2u; k++) {
        if (side.contact.word != 0u && side.contact.body == body) {
            let rows = rows_of(side);
            /* unroll */ for (var row = 0u; row < 9u; row++) {
                pooled[row] += rows[row];
            }
        } else if (side.contact.word != 0u) {
            deliver_alone(side);
        }
        side = twin;
    }
    if (body == NONE) {
        return;
    }
    /* unroll */ for (var channel = 0u; channel < 27u; channel++) {
        page_pushes[thread][channel] = pooled[channel / 3u][channel % 3u];
    }
    workgroupBarrier();
    if (thread < 3u * PUSH_ROWS) {
        var sum = 0.0;
        for (var node = 0u; node < 64u; node++) {
            sum += page_pushes[node][thread];
        }
        add_to_push(body, thread, sum);
    }
}

// At a wall, a particle's velocity is the mean of the two nodes on either side, so the contact acts on that mean.
// The result is a mirror: material rests on the wall's true plane, at the right pressure.
fn meet_walls(block: vec3u, thread: u32, start: Side, friction: f32) -> vec3f {
    let node = 4u * block + node_of_page(thread);
    var state = vec4f(start.velocity, start.mass);
    var held = vec3f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let low = grid.ghost_low[axis];
        let high = grid.ghost_high[axis];
        if (block[axis] == low / 4u || block[axis] == high / 4u) {
            page_nodes[thread] = state;
            workgroupBarrier();
            let at_low = node[axis] - low < 2u;
            let closed = grid.open == 0u || (axis == 1u && at_low);
            if (closed && (at_low || high - node[axis] < 2u)) {
                let stride = 1u << (2u * axis);
                let other = page_nodes[select(thread - stride, thread + stride, node[axis] == low || node[axis] + 1u == high)];
                var normal = vec3f(0.0);
                normal[axis] = select(-1.0, 1.0, at_low);
                let grip = select(0.0, sqrt(friction * grid.floor_friction), axis == 1u && at_low);
                let change = contact_change(state.xyz + other.xyz, normal, grip);
                state += vec4f(change * (other.w / max(state.w + other.w, 1e-20)), 0.0);
                held[axis] = f32(change[axis] != 0.0);
            }
            workgroupBarrier();
        }
    }
    if (HAS_SOLIDS && any(held != vec3f(0.0))) {
        return leave_wedge(Side(state.xyz, state.w, Contact(), start.first), start.first.xyz * (1.0 - held));
    }
    return state.xyz;
}

// The census counts nothing at the floor's ghost nodes. This turns the index of one into that of the node above.
fn floor_partner(block: vec3u, thread: u32) -> u32 {
    return select(0u, thread ^ (thread + 4u), 4u * block.y + node_of_page(thread).y == grid.ghost_low.y);
}

@compute @workgroup_size(64)
fn update(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; ; index += groups.x) {
        let node = 64u * index + thread;
        var own = vec4f(0.0);
        var pressed = false;
        if (index < pages.count) {
            pressed = HAS_SOLIDS && atomicLoad(&sums[node_word(node, false) + 192u]) < 0;
            own = take_node(node_word(node, false)) * f32(index != 0u);
        }
        if (thread == 0u) {
            atomicStore(&leading_body, 0u);
            let page = pages.list[min(index, grid.page_capacity - 1u)];
            open_page = vec3u(page.block, page.near_solid, u32(index < pages.count));
        }
        let page = workgroupUniformLoad(&open_page);
        if (page.z == 0u) {
            return;
        }
        let block = unpack_block(page.x);
        let x = node_position(4u * block + node_of_page(thread));
        if (IN_LIQUID) {
            own = vec4f(meet_liquid(node, x, own), own.w);
        }
        let friction = node_friction(node ^ floor_partner(block, thread));
        var own_side = Side(own.xyz, own.w, Contact(), vec4f(0.0));
        if (HAS_SOLIDS && page.y != 0u) {
            var twin = vec4f(0.0);
            if (HAS_THIN) {
                twin = take_node(node_word(node, true));
            }
            var twin_side = Side(twin.xyz, twin.w, Contact(), vec4f(0.0));
            meet_solids(node, x, friction, pressed, &own_side, &twin_side);
            if (HAS_BODIES) {
                deliver_pushes(thread, own_side, twin_side);
                velocities[node_word(node, false) + CONTACT_PLANE] = own_side.contact.word;
                velocities[node_word(node, true) + CONTACT_PLANE] = twin_side.contact.word;
            }
            if (HAS_THIN) {
                give_node(node_word(node, true), meet_walls(block, thread, twin_side, friction));
            }
        } else if (HAS_BODIES) {
            velocities[node_word(node, false) + CONTACT_PLANE] = 0u;
            velocities[node_word(node, true) + CONTACT_PLANE] = 0u;
        }
        give_node(node_word(node, false), meet_walls(block, thread, own_side, friction));
    }
}

// The transfer makes nodes follow their bodies as it reads them. The survey cannot, so this does it beforehand.
@compute @workgroup_size(128)
fn follow_bodies(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; index < pages.count; index += groups.x) {
        let node = 64u * index + thread % 64u;
        let word = node_word(node, thread >= 64u);
        if (velocities[word + CONTACT_PLANE] != 0u) {
            let x = node_position(4u * unpack_block(pages.list[index].block) + node_of_page(thread));
            give_node(word, followed_velocity(node, thread >= 64u, x));
            velocities[word + CONTACT_PLANE] = 0u;
        }
    }
}
