// The start of a tick: what each body is asked to do, and whether it sleeps.
#include "exchange/events.wgsl"
#include "exchange/solids.wgsl"
#include "jelly/props.wgsl"

const SLEEP_TIME = 0.45;
const MOST_TRIED_SOLIDS = 1024u; // Among more of one owner, a body takes it that one is near.

fn announce(index: u32, kind: u32, speed: f32, length: f32) {
    let body = &traits[index];
    emit_event(Event(states[index].centre, kind, vec2u((*body).object, 0u), vec2u((*body).copy, 0u), 0.0, speed, length));
}

fn stature(index: u32) -> f32 {
    return REFERENCE_HEIGHT * traits[index].size;
}

// A body goes limp while it is held, and slides more easily once it is being dragged.
fn feel_grips(index: u32) {
    let body = &traits[index];
    let state = &states[index];
    var grips = 0u;
    var lead = vec2f(0.0); // In all, and along the floor.
    for (var i = 0u; i < 16u; i++) {
        if (hands.list[i].body == index) {
            grips |= 1u << i;
            let grip = commons.yard.grips[i];
            let gap = select(vec3f(0.0), grip.aim - grip.point, grip.serial == hands.list[i].serial);
            lead = max(lead, vec2f(length(gap), length(gap.xz)));
        }
    }
    if ((grips & ~(*state).grips) != 0u) {
        announce(index, EVENT_GRAB, 0.0, stature(index));
    }
    if (((*state).grips & ~grips) != 0u) {
        announce(index, EVENT_RELEASE, length((*state).velocity), (*state).lead);
        (*state).released_at = substep.time;
    }
    let held = grips != 0u;
    if (held) {
        announce(index, EVENT_STRETCH, 0.0, lead.x);
    }
    (*state).grips = grips;
    (*state).lead = lead.x;
    (*state).slipping = u32(lead.y > (*body).size * select(0.018, 0.01, (*state).slipping != 0u));
    (*state).tone = select(min((*state).tone + substep.dt * (*body).pace / (*body).posture_recovery, 1.0), 0.0, held);
    (*state).wince = saturate((*state).wince + select(-10.0, 10.0, held) * substep.dt);
}

// A request made just before landing is kept for a moment.
fn hop(index: u32) {
    let body = &traits[index];
    let state = &states[index];
    if ((*state).hops != (*body).hops) {
        (*state).hops = (*body).hops;
        (*state).hop_asked_at = substep.time;
    }
    let asked = substep.time - (*state).hop_asked_at < 0.25 && (*body).posture_stiffness > 0.0 && (*body).hop_speed > 0.0;
    let able = (*state).airborne == 0.0 && (*state).grips == 0u && (substep.time - (*state).hopped_at) * (*body).pace > 0.24;
    (*state).hopping = u32((asked && able && (*state).prop == NONE) || (*state).left_prop_at == substep.time);
    if ((*state).hopping != 0u) {
        (*state).hopped_at = substep.time;
        (*state).hop_asked_at = -HUGE;
        announce(index, EVENT_HOP, (*body).hop_speed * (*body).size * (*body).pace, stature(index));
    }
}

fn walk(index: u32) {
    let body = &traits[index];
    let state = &states[index];
    let dt = substep.dt * (*body).pace;
    let phase = (*state).phase + substep.dt * (*state).phase_rate;
    let speed = length((*state).velocity.xz);
    if (floor(phase / PI) > floor((*state).phase / PI)) {
        announce(index, EVENT_FOOTSTEP, speed, stature(index));
    }
    (*state).phase = phase % (2.0 * PI);
    (*state).yaw = ((*state).yaw + substep.dt * (*state).yaw_rate) % (2.0 * PI);

    let effort = select(0.0, length((*body).walk), (*state).prop == NONE && (*state).grips == 0u);
    var heading = (*state).yaw;
    if ((*state).prop != NONE) {
        heading = commons.yard.props[(*state).prop].heading;
    } else if (effort > 0.0) {
        heading = atan2((*body).walk.x, (*body).walk.z);
    }
    let turn = heading - (*state).yaw;
    (*state).yaw_rate = (turn - 2.0 * PI * round(turn / (2.0 * PI))) * (1.0 - exp(-10.0 * dt)) / substep.dt;
    (*state).stride = mix(effort, (*state).stride, exp(-12.0 * dt));
    let cadence = 14.0 * (*body).pace * clamp(speed / (0.1 * (*body).size * (*body).pace), 0.25, 1.0);
    (*state).phase_rate = select(0.0, cadence, effort > 0.0 && (*state).airborne == 0.0);
}

// How far a body's skin may get in this tick.
fn leeway(index: u32) -> f32 {
    return traits[index].cell + substep.dt * (length(states[index].velocity) + 4.0 * states[index].wobble);
}

fn is_calm(index: u32) -> bool {
    return states[index].calm * traits[index].pace >= SLEEP_TIME;
}

fn prop_is_moving(slot: u32) -> bool {
    let prop = &commons.yard.props[slot];
    let motion = abs((*prop).rate) / prop_pace(slot) + 4.0 * abs((*prop).offset);
    return (*prop).kind != 0u && motion > select(0.001 * (*prop).size, 0.02, (*prop).kind == JELLY_SWING);
}

// A laugh must end and a wet mark dry before nothing more is drawn.
fn is_performing(index: u32) -> bool {
    let laughing = traits[index].face_slot != NONE && substep.time - states[index].released_at < 1.7;
    return laughing || (traits[index].splash_slot != NONE && substep.time - states[index].landed_at < 1.5);
}

// Whether any of a thread's share of an owner's solids can reach a body in this tick. They coast until it is over.
fn is_near_solids(index: u32, owner: u32, thread: u32) -> bool {
    let room = 4.0 * leeway(index); // Fluids may throw it.
    let end = first_proxy(owner + 1u);
    var near = end - first_proxy(owner) > MOST_TRIED_SOLIDS;
    for (var i = first_proxy(owner) + thread; i < end && !near; i += JELLY_WIDE) {
        let proxy = &proxies[i];
        let travel = substep.dt * (length((*proxy).velocity) + substep.dt * length((*proxy).acceleration));
        let gap = distance((*proxy).position, clamp((*proxy).position, states[index].low, states[index].high));
        near = (*proxy).owner != NONE && gap < length((*proxy).offset) + (*proxy).shape.reach + travel + room;
    }
    return near;
}

const CROWDED = 1u;
const JOSTLED = 2u; // By a body that is not calm.

// A thread's share of what is near a body. It reads only what the last tick's survey wrote.
fn find_company(index: u32, thread: u32) -> u32 {
    var company = 0u;
    if (substep.solids != 0u && (is_near_solids(index, OWNER_WORLD, thread) || is_near_solids(index, OWNER_BODIES, thread))) {
        company = CROWDED;
    }
    for (var other = thread; other < substep.bodies; other += JELLY_WIDE) {
        let gap = greatest(max(states[other].low - states[index].high, states[index].low - states[other].high));
        if (other != index && gap < leeway(index) + leeway(other)) {
            company |= CROWDED | select(JOSTLED, 0u, is_calm(other));
        }
    }
    return company;
}

// A body sleeps while it and all around it are calm.
fn look_around(index: u32, busy: bool, company: u32) {
    let state = &states[index];
    var restless = busy || is_performing(index) || substep.restless != 0u || !is_calm(index) || (company & JOSTLED) != 0u;
    var crowded = (company & CROWDED) != 0u;
    let low = (*state).low - leeway(index);
    let high = (*state).high + leeway(index);
    var clearance = HUGE;
    for (var slot = 0u; slot < substep.props; slot++) {
        let prop = &commons.yard.props[slot];
        let room = (*prop).size * vec3f(0.14, 0.18, 0.14);
        let gap = greatest(max((*prop).position - high, low - (*prop).position) - room);
        clearance = min(clearance, select(gap, HUGE, (*prop).kind == 0u));
        restless = restless || (gap < 0.0 && prop_is_moving(slot));
    }
    crowded = crowded || clearance < 0.0;
    let folding = (*state).near_itself != 0u || (*state).grips != 0u || (*state).wobble * substep.dt > 0.3 * traits[index].cell;
    (*state).alert = u32(crowded || folding);
    let far_ahead = traits[index].cell + 5.0 * substep.dt * length((*state).velocity);
    (*state).exposed = u32(crowded || folding || substep.solids != 0u || (*state).airborne > 0.0 || clearance < far_ahead || substep.bodies > 1u || (*state).prop != NONE);
    (*state).asleep = u32(!restless);
    (*state).near_itself = 0u;
    (*state).supported = 0u;
}

fn is_busy(index: u32) -> bool {
    let state = &states[index];
    return (*state).grips != 0u || (*state).hopping != 0u || (*state).stride > 0.02 || (*state).prop != NONE || (*state).wince > 0.0;
}

fn clear_tick_figures() {
    status.ticks++;
    status.substeps = substep.count;
    atomicStore(&status.bodies, 0u);
    atomicStore(&status.nodes, 0u);
    atomicStore(&status.tear, 0u);
    atomicStore(&status.exposed, 0u);
    atomicStore(&status.speed, 0u);
    atomicStore(&status.lead, 0u);
    for (var i = 0u; i < 6u; i++) {
        atomicStore(&status.extent[i], 0u);
    }
    var moving = 0u;
    for (var slot = 0u; slot < substep.props; slot++) {
        moving += u32(prop_is_moving(slot));
    }
    atomicStore(&status.awake, moving);
}

var<workgroup> group_company: atomic<u32>;

// A workgroup for each body, and at least one.
@compute @workgroup_size(JELLY_WIDE)
fn think(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let index = group.x;
    if (thread == 0u) {
        atomicStore(&group_company, 0u);
    }
    workgroupBarrier();
    if (index < substep.bodies) {
        atomicOr(&group_company, find_company(index, thread));
    }
    workgroupBarrier();
    if (thread == JELLY_WIDE - 1u && index == 0u) {
        clear_tick_figures();
    }
    if (thread == 0u && index < substep.bodies) {
        feel_grips(index);
        hop(index);
        walk(index);
        look_around(index, is_busy(index), atomicLoad(&group_company));
    }
}
