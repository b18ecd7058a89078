// Carries the exchange's proxies through the substeps of a tick, and hands back what they felt.
#include "exchange/tank.wgsl"
#include "mpm/rider.wgsl"

var<storage, read_write> turnings: array<MpmTurning>;
// The force of water that has seeped under each body, over the heaviest particle's mass. See seepage.wgsl.
var<storage, read_write> uplifts: array<f32>;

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

// Only water has no friction, so the greatest friction says whether all that can touch a body is wet.
fn is_tank() -> bool {
    return grid.friction == 0.0 && grid.open == 0u;
}

fn grid_tank() -> Tank {
    let low = node_position(grid.ghost_low) + 0.5 * grid.cell;
    return Tank(low, node_position(grid.ghost_high) - 0.5 * grid.cell, grid.spacing, abs(low.y) < 0.25 * grid.spacing && grid.floor_friction > 0.0);
}

// As in MpmRider.
fn nearer_side(body: u32, axis: vec3f) -> vec4f {
    let tank = grid_tank();
    let centre = proxies[body].position;
    if (any(centre < tank.low) || any(centre > tank.high)) {
        return vec4f(0.0);
    }
    let upper = dot(2.0 * centre - tank.low - tank.high, axis) > 0.0;
    return vec4f(farthest_arm(body, select(-axis, axis, upper), 0.0), dot(select(tank.low, tank.high, upper), axis));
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
    rider.flags |= select(0u, RIDER_SKIN, is_ball(proxy.shape) && any(proxy.shape.centre != vec3f(0.0)));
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
    if (HAS_BODIES && is_tank() && rider.body == i && rider.lightness > 0.0 && (rider.flags & RIDER_TURNS) != 0u) {
        rider.x_side = nearer_side(i, vec3f(1.0, 0.0, 0.0));
        rider.z_side = nearer_side(i, vec3f(0.0, 0.0, 1.0));
    }
    let last = turnings[i];
    if (HAS_BODIES && last.object == proxy.object + 1u && last.copy == proxy.copy && rider.lightness > 0.0) {
        let gained = last.acceleration + (proxy.spin - last.spin) / grid.tick;
        rider.spin_acceleration = select(vec3f(0.0), gained, is_finite3(gained));
        rider.acceleration.y += rider.lightness * uplifts[i];
    } else {
        uplifts[i] = 0.0;
    }
    turnings[i] = MpmTurning();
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

// 1 + K W in factors, where K is the push's derivative and W the body's inverse mass and inertia.
struct Answer {
    turning: mat3x3f, // The inverse inertia.
    linear: mat3x3f,
    angular: mat3x3f,
    from_moment: mat3x3f,
    from_impulse: mat3x3f,
}

// Solves (1 + K W) J = J₀ for the true impulse and moment J.
fn true_push(answer: Answer, impulse: vec3f, moment: vec3f) -> mat2x3f {
    let true_moment = answer.angular * (moment - answer.from_impulse * impulse);
    return mat2x3f(answer.linear * (impulse - answer.from_moment * true_moment), true_moment);
}

// Adds to `push` what stops the body at a side of the tank. If that waited for the end of the tick, water would follow the
// body into the side in every tick, and gather on its face when it was put back.
fn stop_at_side(rider: MpmRider, answer: Answer, push: mat2x3f, side: vec4f, axis: vec3f) -> mat2x3f {
    let outwards = sign(side.xyz) * axis;
    let arm = rotate(rider.turn, side.xyz);
    let lever = cross(arm, outwards);
    let gap = max(dot(side.w * axis - rider.position - arm, outwards), 0.0);
    let velocity = rider.velocity + substep.dt * rider.acceleration + rider.lightness * push[0];
    let spin = rider.spin + substep.dt * rider.spin_acceleration + answer.turning * push[1];
    let excess = dot(velocity, outwards) + dot(spin, lever) - gap / substep.dt;
    if (excess <= 0.0) {
        return push;
    }
    let unit = true_push(answer, outwards, lever);
    return push - unit * (excess / max(rider.lightness * dot(unit[0], outwards) + dot(answer.turning * unit[1], lever), 1e-20));
}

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
    let answer = Answer(turning, linear, inverse(one + push.inertia * turning - from_impulse * from_moment), from_moment, from_impulse);
    var felt = true_push(answer, push.impulse, push.moment);
    felt = stop_at_side(rider, answer, felt, rider.x_side, one[0]);
    felt = stop_at_side(rider, answer, felt, rider.z_side, one[2]);
    let impulse = felt[0];
    let moment = felt[1];
    rider.impulse += impulse;
    rider.moment += moment;
    rider.wetness += substep.dt * (push.mass[0].x + push.mass[1].y + push.mass[2].z);
    rider.velocity_change = lightness * impulse;
    rider.spin_change = turning * moment;
    return rider;
}

// Takes a body through one substep. It is read once and written once: every load that followed a store would wait for it.
fn advance_rider(i: u32) {
    var rider = riders[i];
    rider.velocity_change = vec3f(0.0);
    rider.spin_change = vec3f(0.0);
    if (is_pushed(i)) {
        rider = answer_push(i, rider);
        riders[i].impulse = rider.impulse;
        riders[i].moment = rider.moment;
        riders[i].wetness = rider.wetness;
    }
    let velocity = rider.velocity + substep.dt * rider.acceleration + rider.velocity_change;
    let spin = rider.spin + (substep.dt * rider.spin_acceleration + rider.spin_change);
    riders[i].velocity = velocity;
    riders[i].spin = spin;
    riders[i].velocity_change = rider.velocity_change;
    riders[i].spin_change = rider.spin_change;
    riders[i].position = rider.position + substep.dt * velocity;
    riders[i].turn = normalize(quat_mul(quat_exp(substep.dt * spin), rider.turn));
}

@compute @workgroup_size(64)
fn ride(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (is_body(i)) {
        advance_rider(i);
    }
}

// Rides the last substep, and hands back what was felt.
@compute @workgroup_size(64)
fn dismount(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!is_body(i)) {
        return;
    }
    advance_rider(i);
    if ((riders[i].flags & RIDER_PUSHED) == 0u) {
        return;
    }
    let wetness = select(0.0, riders[i].wetness, grid.friction == 0.0);
    let impulse = riders[i].impulse + vec3f(0.0, uplifts[i] * grid.tick, 0.0);
    add_reaction(i, Reaction(grid.mass_unit * impulse, 0.0, grid.mass_unit * riders[i].moment, grid.mass_unit * wetness));
    if (riders[i].wetness > 0.0 && (riders[i].flags & RIDER_TURNS) != 0u) {
        turnings[i] = MpmTurning(riders[i].spin, proxies[i].object + 1u, riders[i].spin_acceleration, proxies[i].copy);
    }
    if (wetness > 0.0 && is_tank() && riders[i].lightness > 0.0) {
        hold_in_tank(i, grid_tank(), mat2x3f(riders[i].velocity, riders[i].spin), 0.0, grid.tick);
    }
}
