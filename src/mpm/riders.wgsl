// Carries the exchange's proxies through the substeps of a tick, and hands back what they felt.
#include "exchange/tank.wgsl"
#include "mpm/rider.wgsl"

// A wall is at least 0.3 cells thick, and a ball, which may be a node of cloth, is at least a cell wide.
fn skin_of(shape: Shape) -> f32 {
    if (is_ball(shape)) {
        return max(0.5 * grid.spacing - shape.reach, 0.0);
    }
    return 0.5 * max(0.3 * grid.spacing - shape.thickness, 0.0);
}

// Whether a proxy could reach the grid before the host hears of its speed.
fn approaches(proxy: Proxy) -> bool {
    let outside = max(grid.origin - proxy.position, proxy.position - node_position(grid.ghost_high));
    return greatest(outside) < length(proxy.offset) + proxy.shape.reach + 6.0 * grid.tick * length(proxy.velocity);
}

@compute @workgroup_size(64)
fn mount(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (i >= solids.count) {
        return;
    }
    let proxy = proxies[i];
    let thin = HAS_THIN && proxy.shape.thickness < MPM_THIN * grid.spacing && !is_ball(proxy.shape);
    let turns = !is_ball(proxy.shape) || any(proxy.inverse_inertia != vec3f(0.0));
    var rider = MpmRider();
    rider.flags = select(0u, RIDER_THIN, thin) | select(RIDER_PUSHED, 0u, proxy.owner == OWNER_WORLD) | select(0u, RIDER_TURNS, turns);
    rider.flags = select(rider.flags, RIDER_ABSENT, proxy.owner >= OWNER_SOAKED);
    rider.body = select(i, proxy.body, (rider.flags & RIDER_PUSHED) != 0u);
    rider.position = proxy.position;
    rider.turn = vec4f(0.0, 0.0, 0.0, 1.0);
    rider.velocity = proxy.velocity;
    rider.spin = proxy.spin;
    rider.lightness = grid.mass_unit * proxy.inverse_mass;
    rider.acceleration = select(vec3f(0.0), proxy.acceleration, proxy.inverse_mass > 0.0);
    rider.friction = proxy.friction;
    rider.skin = skin_of(proxy.shape);
    rider.rotation = proxy.rotation;
    rider.offset = proxy.offset;
    rider.shape = proxy.shape;
    riders[i] = rider;
    let speed = greatest(abs(proxy.velocity)) + length(proxy.spin) * (length(proxy.offset) + proxy.shape.reach);
    if ((rider.flags & RIDER_PUSHED) != 0u && is_finite(speed) && approaches(proxy)) {
        atomicMax(&status.solid_speed, bitcast<u32>(speed));
    }
}

fn inverse(m: mat3x3f) -> mat3x3f {
    let across = cross(m[1], m[2]);
    return transpose(mat3x3f(across, cross(m[2], m[0]), cross(m[0], m[1]))) * (1.0 / dot(m[0], across));
}

fn is_body(i: u32) -> bool {
    return i < solids.count && riders[i].body == i && (riders[i].flags & RIDER_ABSENT) == 0u;
}

// Solves (1 + K W) J = J₀ for the true impulse and moment J, where K is the push's derivative and W the body's
// inverse mass and inertia.
fn answer_push(i: u32, before: MpmRider) -> MpmRider {
    var rider = before;
    let push = take_push(i);
    let one = symmetric(vec3f(1.0), vec3f(0.0));
    let lightness = rider.lightness;
    let turn = rider.turn;
    let axes = mat3x3f(rotate(turn, one[0]), rotate(turn, one[1]), rotate(turn, one[2]));
    let turning = axes * symmetric(proxies[i].inverse_inertia, proxies[i].inverse_products) * transpose(axes) * grid.mass_unit;
    let linear = inverse(one + push.mass * lightness);
    let from_moment = transpose(push.lever) * turning;
    let from_impulse = push.lever * linear * lightness;
    let moment = inverse(one + push.inertia * turning - from_impulse * from_moment) * (push.moment - from_impulse * push.impulse);
    let impulse = linear * (push.impulse - from_moment * moment);
    rider.impulse += impulse;
    rider.moment += moment;
    rider.wetness += substep.dt * (push.mass[0].x + push.mass[1].y + push.mass[2].z);
    rider.velocity_change = lightness * impulse;
    rider.spin_change = turning * moment;
    return rider;
}

@compute @workgroup_size(64)
fn ride(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!is_body(i)) {
        return;
    }
    // It is read once and written once: every load that followed a store would wait for it.
    var rider = riders[i];
    rider.velocity_change = vec3f(0.0);
    rider.spin_change = vec3f(0.0);
    if (is_pushed(i)) {
        rider = answer_push(i, rider);
    }
    rider.velocity = rider.velocity + substep.dt * rider.acceleration + rider.velocity_change;
    rider.spin += rider.spin_change;
    rider.position += substep.dt * rider.velocity;
    rider.turn = normalize(quat_mul(quat_exp(substep.dt * rider.spin), rider.turn));
    riders[i] = rider;
}

@compute @workgroup_size(64)
fn dismount(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!is_body(i) || (riders[i].flags & RIDER_PUSHED) == 0u) {
        return;
    }
    // Only water has no friction, so the greatest friction says whether all that touched it was wet.
    let wetness = select(0.0, riders[i].wetness, grid.friction == 0.0);
    add_reaction(i, Reaction(grid.mass_unit * riders[i].impulse, 0.0, grid.mass_unit * riders[i].moment, grid.mass_unit * wetness));
    if (wetness > 0.0 && grid.open == 0u && riders[i].lightness > 0.0) {
        let low = node_position(grid.ghost_low) + 0.5 * grid.cell;
        let tank = Tank(low, node_position(grid.ghost_high) - 0.5 * grid.cell, grid.spacing, abs(low.y) < 0.25 * grid.spacing && grid.floor_friction > 0.0);
        hold_in_tank(i, tank, mat2x3f(riders[i].velocity, riders[i].spin), 0.0, grid.tick);
    }
}
