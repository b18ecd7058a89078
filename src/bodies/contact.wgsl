// The rows of a contact: one along the normal and two across it at each point, with Coulomb's cone.
#include "bodies/block.wgsl"

struct Pressed {
    force: Quad,
    normal: vec4f, // Its normal part.
    along: vec4f, // Stiffness along the normal, for the Hessian.
    across: vec4f,
}

fn press(slot: u32, a: Step, b: Step) -> Pressed {
    let n = contacts[slot].normal;
    let count = contacts[slot].state & 255u;
    let live = first_lanes(count);
    let k = contacts[slot].penalty / f32(count);
    let motion = relative_motion(contacts[slot].arm, contacts[slot].offset, a.shift, a.turn, b.shift, b.turn);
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

fn press_as(touch: vec2u, own: Step, other: Step) -> Pressed {
    let is_b = (touch.y & 1u) != 0u;
    let a = Step(select(own.shift, other.shift, is_b), 0u, select(own.turn, other.turn, is_b), 0.0);
    let b = Step(select(other.shift, own.shift, is_b), 0u, select(other.turn, own.turn, is_b), 0.0);
    return press(touch.y / 2u, a, b);
}

// Σ w·v·vᵀ
fn quad_outer(v: Quad, w: vec4f) -> Symmetric {
    let s = quad_scale(v, w);
    return Symmetric(vec3f(dot(s.x, v.x), dot(s.y, v.y), dot(s.z, v.z)), vec3f(dot(s.x, v.y), dot(s.y, v.z), dot(s.z, v.x)));
}

fn add_contact(block: ptr<function, Block>, touch: vec2u, own: Step) {
    let slot = touch.y / 2u;
    if ((contacts[slot].state & 255u) == 0u) {
        return;
    }
    let is_b = f32(touch.y & 1u);
    let p = press_as(touch, own, steps[touch.x]);
    let n = contacts[slot].normal;
    let arm = quad_add(contacts[slot].arm, quad_of(is_b * contacts[slot].offset));
    let side = vec4f(1.0 - 2.0 * is_b);
    (*block).force += quad_sum(p.force, side);
    (*block).torque += quad_sum(quad_cross(arm, p.force), side);

    // Each point is stiff by `across` in all directions, and by `extra` more along the normal.
    let extra = p.along - p.across;
    let lever = quad_cross(arm, quad_of(n));
    let spread = quad_outer(arm, p.across);
    let tilting = quad_outer(lever, extra);
    let r = quad_sum(arm, p.across);
    (*block).linear = with_outer((*block).linear, n, total(extra));
    (*block).linear.diagonal += total(p.across);
    (*block).angular.diagonal += spread.diagonal.yzx + spread.diagonal.zxy + tilting.diagonal;
    (*block).angular.off += tilting.off - spread.off;
    (*block).mixed += outer(quad_sum(lever, extra), n) + mat3x3f(0.0, r.z, -r.y, -r.z, 0.0, r.x, r.y, -r.x, 0.0);
}

fn update_contact(touch: vec2u, own: Step) {
    let slot = touch.y / 2u;
    let other = steps[touch.x];
    if (other.colour > own.colour || (contacts[slot].state & 255u) == 0u) {
        return;
    }
    let p = press_as(touch, own, other);
    let change = total(p.normal - quad_dot(contacts[slot].force, contacts[slot].normal));
    contacts[slot].force = p.force;
    contacts[slot].penalty = ramped_penalty(contacts[slot].penalty, total(p.normal), change, own.moved + other.moved);
}
