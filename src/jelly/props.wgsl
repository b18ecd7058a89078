// The swing and the trampoline: their shapes and their motion. Lengths are for a prop of size 1.
#include "jelly/state.wgsl"

// @host
const JELLY_SWING_PIVOT = 0.172;
// @host
const JELLY_SWING_LENGTH = 0.128;
// @host
const JELLY_SWING_WIDTH = 0.082; // From the middle to the top of the legs.
// @host
const JELLY_SWING_SPLAY = 0.06;
// @host
const JELLY_SWING_POLE = 0.0042;
// @host
const JELLY_SEAT_WIDTH = 0.06; // Half lengths.
// @host
const JELLY_SEAT_DEPTH = 0.024;
// @host
const JELLY_SEAT_THICKNESS = 0.003;
// @host
const JELLY_MAT_RADIUS = 0.075;
// @host
const JELLY_MAT_HEIGHT = 0.043;
// @host
const JELLY_RIM_RADIUS = 0.1;
// @host
const JELLY_RIM_THICKNESS = 0.006;

const SEAT_MASS = 0.026;
const SWING_AMPLITUDE = 0.85;
const MOMENT_UNIT = 0x1p22f;

fn prop_rotation(slot: u32) -> vec4f {
    return turn_about_y(commons.yard.props[slot].heading);
}

// How much faster than the reference its own motion is.
fn prop_pace(slot: u32) -> f32 {
    return sqrt(max(length(substep.gravity) / REFERENCE_GRAVITY, 1.0) / commons.yard.props[slot].size);
}

// Where a rider's soles belong.
struct Seat {
    position: vec3f,
    rotation: vec4f,
    velocity: vec3f,
    spin: vec3f,
}

fn prop_seat(slot: u32) -> Seat {
    let size = commons.yard.props[slot].size;
    let base = commons.yard.props[slot].position;
    let heading = prop_rotation(slot);
    if (commons.yard.props[slot].kind == JELLY_TRAMPOLINE) {
        return Seat(base + size * JELLY_MAT_HEIGHT * UP, heading, vec3f(0.0), vec3f(0.0));
    }
    // A positive angle carries the seat forwards.
    let axis = rotate(heading, vec3f(-1.0, 0.0, 0.0));
    let rotation = quat_mul(quat_exp(commons.yard.props[slot].offset * axis), heading);
    let arm = rotate(rotation, -size * JELLY_SWING_LENGTH * UP);
    let spin = commons.yard.props[slot].rate * axis;
    return Seat(base + size * JELLY_SWING_PIVOT * UP + arm, rotation, cross(spin, arm), spin);
}

// These give the outward normal, then the distance.
fn rod_distance(x: vec3f, start: vec3f, end: vec3f, radius: f32) -> vec4f {
    let along = end - start;
    let away = x - start - along * saturate(dot(x - start, along) / dot(along, along));
    return vec4f(normalize_or(away, UP), length(away) - radius);
}

fn nearer(a: vec4f, b: vec4f) -> vec4f {
    return select(b, a, a.w < b.w);
}

// To the parts that do not move. To all but its rider, a mat is firm.
fn frame_distance(slot: u32, point: vec3f) -> vec4f {
    let size = commons.yard.props[slot].size;
    let x = unrotate(prop_rotation(slot), point - commons.yard.props[slot].position) / size;
    var found: vec4f;
    if (commons.yard.props[slot].kind == JELLY_SWING) {
        let top = vec3f(select(-JELLY_SWING_WIDTH, JELLY_SWING_WIDTH, x.x > 0.0), JELLY_SWING_PIVOT, 0.0);
        let foot = vec3f(top.x, 0.0, select(-JELLY_SWING_SPLAY, JELLY_SWING_SPLAY, x.z > 0.0));
        found = nearer(rod_distance(x, top, foot, JELLY_SWING_POLE), rod_distance(x, top, top.y * UP, JELLY_SWING_POLE));
    } else {
        let rim = JELLY_RIM_RADIUS * normalize_or(vec3f(x.x, 0.0, x.z), vec3f(1.0, 0.0, 0.0));
        let height = JELLY_MAT_HEIGHT - JELLY_RIM_THICKNESS;
        let mat = rod_distance(x, height * UP, rim + height * UP, JELLY_RIM_THICKNESS);
        let turn = round(atan2(x.z, x.x) * 3.0 / PI) * PI / 3.0;
        let foot = JELLY_RIM_RADIUS * vec3f(cos(turn), 0.0, sin(turn));
        found = nearer(mat, rod_distance(x, foot, foot + height * UP, JELLY_SWING_POLE));
    }
    return vec4f(rotate(prop_rotation(slot), found.xyz), found.w * size);
}

fn seat_distance(slot: u32, seat: Seat, point: vec3f) -> vec4f {
    let size = commons.yard.props[slot].size;
    let x = unrotate(seat.rotation, point - seat.position) / size + JELLY_SEAT_THICKNESS * UP;
    let flat = vec3f(JELLY_SEAT_WIDTH, 0.0, JELLY_SEAT_DEPTH) - vec3f(1.0, 0.0, 1.0) * JELLY_SEAT_THICKNESS;
    let away = x - clamp(x, -flat, flat);
    return vec4f(rotate(seat.rotation, normalize_or(away, UP)), (length(away) - JELLY_SEAT_THICKNESS) * size);
}

// A damped pendulum. A rider pumps it towards an amplitude that grows as the ride goes on.
fn swing_acceleration(slot: u32, pace: f32) -> f32 {
    let angle = commons.yard.props[slot].offset;
    let rate = commons.yard.props[slot].rate;
    let ridden = commons.yard.props[slot].ridden * pace;
    let stiffness = length(substep.gravity) / (JELLY_SWING_LENGTH * commons.yard.props[slot].size);
    // By halves through quat_exp, whose series is exact where the built-in sine is not.
    let halved = quat_exp(angle * UP);
    var acceleration = -stiffness * 2.0 * halved.y * halved.w - 0.18 * pace * rate;
    if (ridden > 0.0) {
        let energy = 0.5 * rate * rate + stiffness * 2.0 * halved.y * halved.y;
        let wanted = stiffness * (1.0 - cos(SWING_AMPLITUDE * (1.0 - exp(-ridden / 2.0))));
        acceleration += clamp(1.5 * (wanted - energy) / (pace * pace), -2.0, 2.0) * pace * rate;
        acceleration += select(0.0, 4.0 * pace * pace, ridden < 0.6);
    }
    return acceleration;
}

@compute @workgroup_size(JELLY_PROPS)
fn advance_props(@builtin(local_invocation_index) slot: u32) {
    let prop = &commons.yard.props[slot];
    if ((*prop).kind == 0u) {
        return;
    }
    let pace = prop_pace(slot);
    let seated = (*prop).rider != NONE && states[(*prop).rider].boarding >= 1.0;
    (*prop).rate += f32(atomicExchange(&(*prop).moment, 0)) / MOMENT_UNIT;
    for (var i = 0u; i < substep.run; i++) {
        (*prop).ridden = select(0.0, (*prop).ridden + substep.h, seated);
        if ((*prop).kind == JELLY_SWING) {
            (*prop).rate += substep.h * swing_acceleration(slot, pace);
        } else {
            // Under a rider's feet, the muscles set the mat's height afresh.
            (*prop).rate -= substep.h * pace * (3800.0 * pace * (*prop).offset + 20.0 * (*prop).rate);
        }
        (*prop).offset += substep.h * (*prop).rate;
    }
}
