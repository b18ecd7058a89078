// How a node of the grid meets the solids about it.
#include "mpm/rider.wgsl"

// In cells. A solid acts on nodes this far outside it, which puts the wall that material feels at its true surface.
const CONTACT_REACH = 0.4;
// Nodes beyond that still reach the surface, and would drive a slow flow through it. Particles cannot follow, so they
// would gather there without feeling the crush. So a solid also acts on every node of a fluid particle that lies against it.
const PRESSED_REACH = 1.6;

// The share of a sliding speed that Coulomb friction takes, when an approach at this speed is stopped.
fn sticking_share(friction: f32, approach: f32, slide: vec3f) -> f32 {
    return min(friction * approach / (length(slide) + 1e-15), 1.0);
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

// A node has one contact, so in a crease of a body its normal turns to the way that both faces push. `relative` is the
// node's velocity over the body's, after the first face.
fn meet_crease(before: Side, relative: vec3f, normal: vec3f, friction: f32) -> Side {
    var side = before;
    let first = contact_normal(side.contact.word);
    let undone = side.contact.impulse / side.mass;
    let arriving = relative + undone;
    let slid = arriving - dot(arriving, first) * first;
    let turned = Side(slid + contact_change(slid, normal, 0.0), side.mass, Contact(), vec4f(first, 0.0));
    let cleared = leave_wedge(turned, first - dot(first, normal) * normal);
    let sticking = sticking_share(friction, distance(cleared, arriving), cleared);
    side.contact.word = pack_contact(normalize_or(cleared - arriving, first), sticking, side.contact.word >> 30u);
    let change = contact_response(side.contact.word) * arriving;
    side.velocity += undone - change;
    side.contact.impulse = side.mass * change;
    return side;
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
        surface += substep.dt * (riders[body].acceleration + cross(riders[body].spin_acceleration, touch.arm));
        let relative = side.velocity - surface;
        let approach = -dot(relative, touch.normal);
        if (approach <= 0.0 || side.mass <= 0.0) {
            return side;
        }
        if (side.contact.word != 0u) {
            if (side.contact.body == body) {
                side = meet_crease(side, relative, touch.normal, friction);
            }
            return side;
        }
        var sticking = sticking_share(friction, approach, relative + approach * touch.normal);
        // A ball's facing is only roughly the skin's normal. Water that slipped across it would flow into the body on the
        // grid while its particles piled up at the skin, and the body would sink as if the water were draining away.
        if (own_friction == 0.0 && (riders[index].flags & RIDER_SKIN) != 0u && touch.distance < CONTACT_REACH * grid.spacing) {
            sticking = 1.0;
        }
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

// A ball at a node of cloth, or of anything else that has no inside to face out of.
fn is_sheet(index: u32) -> bool {
    return (riders[index].flags & (RIDER_PUSHED | RIDER_TURNS | RIDER_SKIN)) == RIDER_PUSHED;
}

// If `held`, the touch turns to face the node's motion, whichever way that is.
fn opposing(touch: Touch, velocity: vec3f, held: bool) -> Touch {
    var turned = touch;
    if (held) {
        turned.normal = normalize_or(touch.velocity - velocity, touch.normal);
    }
    return turned;
}

// In a crease of the nearest solid, this is the face that its distance field hides.
fn meet_second_face(node: u32, x: vec3f, friction: f32, pressed: vec2<bool>, own: ptr<function, Side>, twin: ptr<function, Side>) {
    let words = select(vec2u(0u), vec2u(atomicLoad(&nears[node].creases[0]), atomicLoad(&nears[node].creases[1])), pressed);
    if (all(words == vec2u(0u))) {
        return;
    }
    let index = nears[node].riders.x - 1u;
    var touch = touch_rider(index, x, substep.coast);
    if (words.x != 0u) {
        touch.normal = contact_normal(words.x);
        *own = meet_solid(*own, index, 1u, touch, friction);
    }
    if (HAS_THIN && words.y != 0u) {
        touch.normal = contact_normal(words.y);
        *twin = meet_solid(*twin, index, 1u, touch, friction);
    }
}

// A twin holds what lies behind the node's divider, so it is always in contact with the far face.
fn meet_solids(node: u32, x: vec3f, friction: f32, pressed: vec2<bool>, own: ptr<function, Side>, twin: ptr<function, Side>) {
    let divider = nears[node].divider;
    var number = 1u;
    var far_face = vec3f(0.0);
    for (var nearest = nears[node].riders; nearest.x != 0u; nearest = vec3u(nearest.yz, 0u)) {
        var touch = touch_rider(nearest.x - 1u, x, substep.coast);
        let touching = touch.distance < CONTACT_REACH * grid.spacing;
        // Such a face says nothing of the side that a particle is pressed to, so the node is held in every direction.
        let hidden = faces_wall(x, touch);
        // Within a sheet of balls the normals point every way, and would let grains work through between the balls.
        let in_sheet = HAS_BODIES && friction > 0.0 && touch.distance < 0.0 && is_sheet(nearest.x - 1u);
        if (touching || (pressed.x && touch.distance < PRESSED_REACH * grid.spacing)) {
            *own = meet_solid(*own, nearest.x - 1u, number, opposing(touch, (*own).velocity, in_sheet || (pressed.x && hidden)), friction);
        }
        if (nearest.x == divider) {
            nears[node].face = vec4f(touch.normal, touch.distance - substep.dt * dot(touch.velocity, touch.normal));
            touch.normal = -touch.normal;
            far_face = touch.normal;
        }
        // A twin is pressed to a solid that crosses its divider. If that is thin too, it may be to either side.
        let creased = pressed.y && touch.distance < PRESSED_REACH * grid.spacing && abs(dot(touch.normal, far_face)) < 0.9;
        if (creased && (riders[nearest.x - 1u].flags & RIDER_THIN) != 0u) {
            touch.normal = faceForward(touch.normal, (*twin).velocity - touch.velocity, touch.normal);
        }
        if (HAS_THIN && (touching || creased || nearest.x == divider)) {
            // What lies behind the hidden face of a sheet rests on it. Behind that of a block, it may be at any side.
            let block = riders[nearest.x - 1u].shape.thickness > grid.spacing;
            *twin = meet_solid(*twin, nearest.x - 1u, number, opposing(touch, (*twin).velocity, hidden && block), friction);
        }
        number++;
    }
    if (HAS_CREASES) {
        meet_second_face(node, x, friction, pressed, own, twin);
    }
}
