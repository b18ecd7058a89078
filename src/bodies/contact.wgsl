// The rows of a contact: one along the normal and two across it at each point, with Coulomb's cone.
#include "bodies/block.wgsl"
#include "bodies/plate.wgsl"

// A contact's bodies as they are now, seen from one of them.
struct Ends {
    motion: Quad, // Of a against b, since the step began.
    share: vec4f, // Of each point's force, on this body.
    colour: u32, // The latest of the others'.
    moved: f32,
}

fn ends_of(touch: vec2u, own: Step) -> Ends {
    let slot = touch_slot(touch);
    let is_b = (touch.y & 1u) != 0u;
    let arm = contacts[slot].arm;
    let other = steps[touch.x];
    let shift_b = select(other.shift, own.shift, is_b);
    let turn_b = select(other.turn, own.turn, is_b);
    let corner = touch.y >> CORNER_SHIFT;
    if (!HAS_PLATES || corner == 0u) {
        let motion = relative_motion(arm, contacts[slot].offset, select(own.shift, other.shift, is_b), select(own.turn, other.turn, is_b), shift_b, turn_b);
        return Ends(motion, vec4f(select(1.0, -1.0, is_b)), other.colour, own.moved + other.moved);
    }
    let at = plate_copy(plate_of(contacts[slot].parts));
    let nodes = vec3u(worked[at], worked[at + 1u], worked[at + 2u]);
    let is_own = vec3u(select(corner, 0u, is_b)) == vec3u(1u, 2u, 3u);
    let first = select(steps[nodes.x].shift, own.shift, is_own.x);
    let shares = plate_shares(nodes, arm);
    let flex = plate_flex(shares, first, select(steps[nodes.y].shift, own.shift, is_own.y), select(steps[nodes.z].shift, own.shift, is_own.z));
    let motion = quad_add(relative_motion(arm, contacts[slot].offset, first, vec3f(0.0), shift_b, turn_b), flex);
    let share = select(select(1.0 - shares.second - shares.third, shares.second, is_own.y), shares.third, is_own.z);
    let colour = max(max(steps[nodes.x].colour, steps[nodes.y].colour), max(steps[nodes.z].colour, other.colour));
    return Ends(motion, select(share, vec4f(-1.0), is_b), colour, own.moved + other.moved);
}

// What meets a plate lists it once for each node, so that colouring sees them all, and heeds only the first.
fn is_heeded(touch: vec2u) -> bool {
    let repeats = HAS_PLATES && (touch.y & 1u) != 0u && touch.y >> CORNER_SHIFT > 1u;
    return !repeats && (contacts[touch_slot(touch)].state & 255u) != 0u;
}

struct Pressed {
    force: Quad,
    normal: vec4f, // Its normal part.
    along: vec4f, // Stiffness along the normal, for the Hessian.
    across: vec4f,
}

fn press(slot: u32, motion: Quad) -> Pressed {
    let n = contacts[slot].normal;
    let count = contacts[slot].state & 255u;
    let live = first_lanes(count);
    let k = contacts[slot].penalty / f32(count);
    let trial = quad_add(contacts[slot].force, quad_scale(quad_add(contacts[slot].error, motion), vec4f(-k)));
    let pushing = quad_dot(trial, n);
    let normal = max(pushing, vec4f(0.0)) * live;
    let sideways = quad_along(trial, n, -pushing);
    // The share of the trial force that fits in the cone. Scaling the stiffness by it too bounds the energy from
    // above, so the descent is sure; the full penalty would make sliding friction far too weak.
    let grip = min(vec4f(1.0), contacts[slot].friction * normal * inverseSqrt(quad_squares(sideways) + 1e-30));
    // A point that has just borne load, or is about to, still stiffens the body, or Newton's steps would hop between
    // touching and falling freely.
    let bore = quad_dot(contacts[slot].force, n) > vec4f(0.0);
    let clear = select(min(pushing, vec4f(0.0)) / (0.25 * k * params.sag), vec4f(0.0), bore);
    return Pressed(quad_along(quad_scale(sideways, grip), n, normal), normal, k * live / (1.0 + clear * clear), k * grip);
}

// Σ w·v·vᵀ
fn quad_outer(v: Quad, w: vec4f) -> Symmetric {
    let s = quad_scale(v, w);
    return Symmetric(vec3f(dot(s.x, v.x), dot(s.y, v.y), dot(s.z, v.z)), vec3f(dot(s.x, v.y), dot(s.y, v.z), dot(s.z, v.x)));
}

fn add_contact(block: ptr<function, Block>, touch: vec2u, own: Step) {
    if (!is_heeded(touch)) {
        return;
    }
    let slot = touch_slot(touch);
    let is_b = f32(touch.y & 1u);
    let ends = ends_of(touch, own);
    var p = press(slot, ends.motion);
    if (HAS_PLATES) {
        p.along *= ends.share * ends.share;
        p.across *= ends.share * ends.share;
    }
    let n = contacts[slot].normal;
    let arm = quad_add(contacts[slot].arm, quad_of(is_b * contacts[slot].offset));
    (*block).force += quad_sum(p.force, ends.share);
    (*block).torque += quad_sum(quad_cross(arm, p.force), ends.share);

    // Each point is stiff by `across` in all directions, and by `extra` more along the normal.
    let extra = p.along - p.across;
    let lever = quad_cross(arm, quad_of(n));
    let spread = quad_outer(arm, p.across);
    let tilting = quad_outer(lever, extra);
    let r = quad_sum(arm, p.across);
    (*block).linear = with_outer((*block).linear, n, sum4(extra));
    (*block).linear.diagonal += sum4(p.across);
    (*block).angular.diagonal += spread.diagonal.yzx + spread.diagonal.zxy + tilting.diagonal;
    (*block).angular.off += tilting.off - spread.off;
    (*block).mixed += outer(quad_sum(lever, extra), n) + cross_matrix(r);
}

fn update_contact(touch: vec2u, own: Step) {
    if (steps[touch.x].colour > own.colour || !is_heeded(touch)) {
        return;
    }
    let slot = touch_slot(touch);
    let ends = ends_of(touch, own);
    if (HAS_PLATES && ends.colour > own.colour) {
        return;
    }
    let p = press(slot, ends.motion);
    let change = sum4(p.normal - quad_dot(contacts[slot].force, contacts[slot].normal));
    // Half of the manifolds in a pile bear nothing, and need not be written.
    if (all(p.normal == vec4f(0.0)) && all(quad_squares(contacts[slot].force) == vec4f(0.0))) {
        return;
    }
    contacts[slot].force = p.force;
    contacts[slot].penalty = ramped_penalty(contacts[slot].penalty, sum4(p.normal), change, ends.moved);
}
