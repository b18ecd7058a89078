// Contact with what can be pushed: a stiff spring and damper, with Coulomb friction.
#include "jelly/state.wgsl"

// Shares of the overlap and of the closing speed that one substep takes away. Their explicit step is stable while
// the first plus twice the second is under 4; the rest is margin for patches that are pressed from two sides.
const SPRING = 0.9;
const DAMPER = 0.6;
const PAIR_DEPTH = 0.8; // Cells across it.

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
