// Restitution, as impacts between pairs before the solve. In each round every body names its fastest contact, and
// those named from both sides are struck, so no body is written twice. Taking them in turn, rather than all at once,
// is what lets a blow pass down Newton's cradle.
#include "bodies/quad.wgsl"

const IMPACT_ROUNDS = 128u;

struct Blow {
    arm: vec3f,
    speed: f32, // Of approach; zero for no blow.
    delay: f32, // Until they touch, s.
}

fn restitution_of(slot: u32) -> f32 {
    return max(models[bodies[contacts[slot].a].model].restitution, models[bodies[contacts[slot].b].model].restitution);
}

fn blow_at(slot: u32) -> Blow {
    let count = contacts[slot].state & 255u;
    if (count == 0u || restitution_of(slot) == 0.0) {
        return Blow();
    }
    let a = contacts[slot].a;
    let b = contacts[slot].b;
    let n = contacts[slot].normal;
    let arm = contacts[slot].arm;
    let closing = -quad_dot(relative_motion(arm, contacts[slot].offset, bodies[a].velocity, bodies[a].spin, bodies[b].velocity, bodies[b].spin), n);
    let gaps = max(quad_dot(contacts[slot].error, n), vec4f(0.0)) + dot(bodies[a].lead - bodies[b].lead, n);
    // Gravity counts, or a body could land during the step without having been struck.
    let fall = params.h * max(-dot(params.gravity, n), 0.0) * f32(bodies[b].mass == 0.0);
    let depths = max((closing + fall) * params.h - gaps, vec4f(0.0)) * first_lanes(count) * vec4f(closing > vec4f(params.bounce_speed));
    if (sum4(depths) == 0.0) {
        return Blow();
    }
    let weights = depths / sum4(depths);
    let speed = dot(closing, weights);
    let delay = clamp(dot(gaps, weights) / speed, 0.0, params.h);
    // A step's velocity is that of its middle, so gravity has had half a step and the delay to add to it.
    return Blow(quad_sum(arm, weights), speed + fall * (0.5 + delay / params.h), delay);
}

fn name_blow(i: u32) -> bool {
    var chosen = NONE;
    var fastest = 0.0;
    for (var k = 0u; k < bodies[i].touch_count && is_solved(i); k++) {
        let touch = touches[bodies[i].touch_first + k];
        let slot = touch_slot(touch);
        let speed = blow_at(slot).speed;
        if (speed > fastest && touch.y >> CORNER_SHIFT == 0u) {
            fastest = speed;
            chosen = slot;
        }
    }
    atomicStore(&work[region(RANK, i)], chosen);
    return chosen != NONE;
}

fn kick(i: u32, arm: vec3f, impulse: vec3f, delay: f32) {
    if (bodies[i].mass > 0.0) {
        bodies[i].velocity += impulse / bodies[i].mass;
        bodies[i].lead -= delay * impulse / bodies[i].mass;
        bodies[i].spin += turn_from(i, cross(arm, impulse));
    }
}

fn strike(a: u32) {
    let slot = atomicLoad(&work[region(RANK, a)]);
    if (slot == NONE || contacts[slot].a != a) {
        return;
    }
    let b = contacts[slot].b;
    if (bodies[b].mass > 0.0 && atomicLoad(&work[region(RANK, b)]) != slot) {
        return;
    }
    let blow = blow_at(slot);
    let n = contacts[slot].normal;
    let arm_b = blow.arm + contacts[slot].offset;
    let normal_impulse = (1.0 + restitution_of(slot)) * blow.speed / give_along(a, b, blow.arm, arm_b, n);
    kick(a, blow.arm, normal_impulse * n, blow.delay);
    kick(b, arm_b, -normal_impulse * n, blow.delay);

    let motion = bodies[a].velocity + cross(bodies[a].spin, blow.arm) - bodies[b].velocity - cross(bodies[b].spin, arm_b);
    let sliding = motion - n * dot(motion, n);
    let way = normalize_or(sliding, n);
    let friction = min(length(sliding) / give_along(a, b, blow.arm, arm_b, way), contacts[slot].friction * normal_impulse);
    kick(a, blow.arm, -friction * way, blow.delay);
    kick(b, arm_b, friction * way, blow.delay);
    contacts[slot].force = Quad();
}

@compute @workgroup_size(64)
fn name_blows(@builtin(global_invocation_id) id: vec3u) {
    if (flat_thread(id, 64u) < params.count) {
        _ = name_blow(flat_thread(id, 64u));
    }
}

@compute @workgroup_size(64)
fn strike_blows(@builtin(global_invocation_id) id: vec3u) {
    if (flat_thread(id, 64u) < params.count) {
        strike(flat_thread(id, 64u));
    }
}

var<workgroup> named: atomic<u32>;
var<workgroup> any_named: u32;

// In a small scene one workgroup goes on until no blow is left.
@compute @workgroup_size(TEAM)
fn strike_all(@builtin(local_invocation_index) local: u32) {
    atomicStore(&named, 0u);
    workgroupBarrier();
    for (var turn = 0u; turn < IMPACT_ROUNDS; turn++) {
        for (var i = local; i < params.count; i += TEAM) {
            if (name_blow(i)) {
                atomicStore(&named, 1u);
            }
        }
        storageBarrier();
        workgroupBarrier();
        if (local == 0u) {
            any_named = atomicExchange(&named, 0u);
        }
        if (workgroupUniformLoad(&any_named) == 0u) {
            break;
        }
        for (var i = local; i < params.count; i += TEAM) {
            strike(i);
        }
        storageBarrier();
    }
}
