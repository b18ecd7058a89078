// The flame front: a signed distance that the gas carries, and that spreads into cold premixed gas at the flame speed.
#include "fire/gas.wgsl"

// What a cell learns of the flame from the six around it.
struct Front {
    near: vec3f, // The nearer neighbour's distance to the flame along each axis.
    farthest: f32, // The greatest such distance.
    behind: vec3f, // Along each axis, the least mixed fuel in a neighbour that is alight.
    ahead: f32, // The most in any that is not.
    shares: vec2f, // The least and the greatest `fuel_share`.
}

// The fuel that has its oxygen with it.
fn mixed_fuel(gas: Gas) -> f32 {
    return min(gas.moles.x, oxygen_in(gas) / fuel.oxygen);
}

// About the mole fraction of fuel that the gas had before any burnt.
fn fuel_share(gas: Gas) -> f32 {
    return (gas.moles.x + gas.moles.w * (1.0 / fuel.products)) / total_moles(gas);
}

fn no_front() -> Front {
    return Front(vec3f(FRONT_REACH), -1.0, vec3f(1e9), 0.0, vec2f(1e9, 0.0));
}

fn meet_neighbour(front: Front, axis: u32, there: Gas) -> Front {
    var met = front;
    let distance = FRONT_REACH - there.nearness;
    met.near[axis] = min(front.near[axis], distance);
    met.farthest = max(front.farthest, distance);
    met.behind[axis] = min(front.behind[axis], select(1e9, mixed_fuel(there), distance <= 0.0));
    met.ahead = max(front.ahead, select(mixed_fuel(there), 0.0, distance <= 0.0));
    met.shares = vec2f(min(front.shares.x, fuel_share(there)), max(front.shares.y, fuel_share(there)));
    return met;
}

// Godunov's upwind solution of |∇d| = 1.
fn eikonal(near: vec3f) -> f32 {
    let a = least(near);
    let c = greatest(near);
    let b = dot(near, vec3f(1.0)) - a - c;
    if (a + 1.0 <= b) {
        return a + 1.0;
    }
    let flat = 0.5 * (a + b + sqrt(max(2.0 - (a - b) * (a - b), 0.0)));
    let mean = (a + b + c) / 3.0;
    return select(mean + sqrt(max(mean * mean - (dot(near, near) - 1.0) / 3.0, 0.0)), flat, flat <= c);
}

fn is_flammable(gas: Gas) -> bool {
    let ratio = equivalence_ratio(gas);
    return ratio >= fuel.lean && ratio <= fuel.rich;
}

// The new distance to the flame front. It advances `travel` cells into flammable gas, however cold. A diffusion flame
// is thinner than a cell, so gas that is too rich or lean on average also burns, if it is partly burnt and by a flame.
fn advance_front(gas: Gas, warmth: f32, around: Front, travel: f32, viable: bool) -> f32 {
    let near = around.near;
    var distance = FRONT_REACH - gas.nearness;
    let hot = FIRE_AMBIENT + warmth >= fuel.ignition;
    if (distance <= 0.0) {
        let behind = select(max(distance - travel, -1.0), -1.0, around.farthest <= 0.0);
        return select(0.5, behind, hot || (viable && gas.moles.x > 1e-8));
    }
    distance = select(min(distance, least(near) + 1.0), eikonal(near), least(near) > 0.0);
    let flammable = viable && is_flammable(gas);
    distance = select(max(distance, 0.5), distance - travel, flammable);
    let burnt = gas.moles.w / fuel.products;
    let caught = distance < 2.0 && gas.moles.x > 1e-8 && burnt > select(0.02, 0.5, flammable) * mixed_fuel(gas);
    if (hot || (viable && caught)) {
        return min(distance, select(-0.5, 0.0, flammable));
    }
    return select(distance, FRONT_REACH, least(near) >= FRONT_REACH);
}

// In a premixed flame the mixture is alike on every side. In a diffusion flame it is fuel on one and air on another.
fn is_premixed(gas: Gas, around: Front) -> bool {
    return is_flammable(gas) && around.shares.y < 1.5 * around.shares.x;
}

// True where premixed gas has the flame on one side of it, rather than being alight all through as in a charge.
fn is_in_front(gas: Gas, around: Front) -> bool {
    let mixed = mixed_fuel(gas);
    let between = 1.3 * least(around.behind) < mixed && mixed < around.ahead;
    return select(least(around.behind) < mixed, between, gas.nearness >= FRONT_REACH);
}

// The fuel that such a cell loses as the front moves `travel` cells, and its distance from the front afterwards.
//
// Burnt gas swells eightfold, so a front that lit whole cells would be thrown forward by most of a cell each time. It
// takes exactly what it sweeps instead, from the back: first from the cells behind, whose fuel falls off geometrically.
// A slanting front sweeps more of each row of cells. The distance then follows from the share that is still unburnt.
fn sweep_front(gas: Gas, around: Front, travel: f32) -> vec2f {
    let mixed = mixed_fuel(gas);
    let fresh = max((mixed + gas.moles.w / fuel.products) / total_moles(gas), 1e-12);
    let slope = max(mixed - around.behind, vec3f(0.0));
    let steepest = max(greatest(slope), 1e-12);
    let swept = travel * fresh * length(slope / steepest);
    let burnt = clamp(swept - (mixed - steepest) * mixed / steepest, 0.0, mixed);
    return vec2f(burnt, (mixed - burnt) / fresh - 0.5);
}
