// Who rides what, and the sounds of the props.
#include "jelly/think.wgsl"

const BOARDING_REACH = 0.2;

fn nearest_free_prop(index: u32, landing: bool) -> u32 {
    var nearest = NONE;
    var least_distance = HUGE;
    for (var slot = 0u; slot < substep.props; slot++) {
        let prop = &commons.yard.props[slot];
        let distance = length(states[index].centre.xz - (*prop).position.xz);
        let over_mat = (states[index].low.y - (*prop).position.y) / (*prop).size - JELLY_MAT_HEIGHT;
        let lands = (*prop).kind == JELLY_TRAMPOLINE && distance < JELLY_MAT_RADIUS * (*prop).size && abs(over_mat - 0.008) < 0.012;
        let in_reach = select(distance < BOARDING_REACH * (*prop).size, lands, landing);
        if ((*prop).kind != 0u && (*prop).rider == NONE && in_reach && distance < least_distance) {
            nearest = slot;
            least_distance = distance;
        }
    }
    return nearest;
}

// A rider leaves when it is asked to, walks or is held. From a swing it hops. From a mat it waits until it is in the air.
fn ride(index: u32) {
    let body = &traits[index];
    let state = &states[index];
    let prop = &commons.yard.props[(*state).prop];
    (*state).boarding = min((*state).boarding + substep.dt * (*body).pace / 0.6, 1.0);
    let swinging = (*prop).kind == JELLY_SWING;
    let restive = (*prop).ridden > 1.0 && length((*body).walk) > 0.5;
    let asked = (*state).uses != (*body).uses || restive || (swinging && (*state).hops != (*body).hops);
    let clear = swinging || (*state).low.y > prop_seat((*state).prop).position.y;
    if ((asked && clear) || (*state).grips != 0u || (*prop).kind == 0u) {
        (*state).left_prop_at = select(substep.time - 0.45 / (*body).pace, substep.time, asked && swinging);
        (*state).uses = (*body).uses;
        (*prop).rider = NONE;
        (*state).prop = NONE;
    }
}

// A character boards when it is asked to, or by falling on a mat.
fn try_boarding(index: u32) {
    let body = &traits[index];
    let state = &states[index];
    let asked = (*state).uses != (*body).uses;
    (*state).uses = (*body).uses;
    let falling = (*state).velocity.y < -0.05 * (*body).size * (*body).pace && (substep.time - (*state).left_prop_at) * (*body).pace > 2.5;
    if ((*body).posture_stiffness > 0.0 && (*state).grips == 0u && (asked || falling)) {
        (*state).prop = nearest_free_prop(index, !asked);
        if ((*state).prop != NONE) {
            commons.yard.props[(*state).prop].rider = index;
            (*state).boarding = f32(!asked);
            (*state).boarded_at = (*state).centre;
            if (asked) {
                announce(index, EVENT_HOP, 0.4 * (*body).size * (*body).pace, stature(index));
            }
        }
    }
}

fn sound_prop(slot: u32) {
    let prop = &commons.yard.props[slot];
    let objects = vec2u((*prop).object, 0u);
    let position = prop_seat(slot).position;
    if ((*prop).kind == JELLY_SWING) {
        status.swing_angle = (*prop).offset;
        if ((*prop).rider != NONE || abs((*prop).rate) > 0.3) {
            emit_event(Event(position, EVENT_CREAK, objects, vec2u(0u), 0.0, abs((*prop).rate), 0.0));
        }
    } else if ((*prop).kind == JELLY_TRAMPOLINE) {
        status.mat_sag = -(*prop).offset;
        if ((*prop).launch > 0.0 && (*prop).offset >= 0.0) {
            emit_event(Event(position, EVENT_BOUNCE, objects, vec2u(0u), 0.0, (*prop).launch, REFERENCE_HEIGHT * (*prop).size));
            (*prop).launch = 0.0;
        }
    }
}

// One thread, so that two bodies never take the same seat.
@compute @workgroup_size(1)
fn board() {
    for (var slot = 0u; slot < substep.props; slot++) {
        commons.yard.props[slot].rider = NONE;
    }
    status.riders = 0u;
    for (var index = 0u; index < substep.bodies; index++) {
        if (states[index].prop != NONE) {
            commons.yard.props[states[index].prop].rider = index;
            status.riders++;
        }
    }
    for (var index = 0u; index < substep.bodies; index++) {
        if (states[index].prop == NONE) {
            try_boarding(index);
        } else {
            ride(index);
        }
    }
    for (var slot = 0u; slot < substep.props; slot++) {
        sound_prop(slot);
    }
}
