// How hard a constraint pushes back. Penalties carry no fixed scale: the least is the lighter body's m/h², and the most
// follows the load.
#include "bodies/state.wgsl"

// A gap may close wholly, but overlap is removed slowly, so that removing it throws nothing. Past the parting speed a
// slight slope is left, from which statistics recover the depth.
// @host
const DEEP_SLOPE = 0.002;

fn gap_error(gaps: vec4f) -> vec4f {
    let eased = params.correction * gaps;
    return max(gaps, max(eased, DEEP_SLOPE * (eased + params.parting) - params.parting));
}

fn gap_of_error(error: vec4f) -> vec4f {
    return min(error, min(error, (error + params.parting) / DEEP_SLOPE - params.parting) / params.correction);
}

// Against something fixed, the block solve is exact whatever the penalty, so a stiffer one only helps.
fn lighter_of(a: f32, b: f32) -> f32 {
    return select(min(a, b), 4.0 * max(a, b), a == 0.0 || b == 0.0);
}

fn aged_penalty(penalty: f32, mass: f32, load: f32) -> f32 {
    return max(params.least_penalty * mass, min(min(0.99 * penalty, params.load_penalty * load), 1.0e6 * params.least_penalty * mass));
}

// A row is stiffened only while it is stalled: violated by more than its bodies are still moving. Stiffening one
// that is converging anyway, as in a collision between equals, would slow the descent and lose momentum.
fn ramped_penalty(penalty: f32, load: f32, force_change: f32, moved: f32) -> f32 {
    let stalled = force_change > 2.0 * penalty * moved;
    return select(penalty, max(penalty, min(2.0 * penalty, min(params.load_penalty * load, params.most_penalty))), stalled);
}

// A joint far stiffer than its links' inertia locks them against the iterations, and a taut chain then whips itself up
// with false energy. So its penalty stops at LINK_PENALTY times the link's m/h², or at a share of the scene's most.
// @host
const LINK_PENALTY = 1000.0;
// @host
const LINK_SHARE = 0.005;

fn most_joint_penalty(mass: f32) -> f32 {
    return max(LINK_PENALTY * mass / (params.h * params.h), LINK_SHARE * params.most_penalty);
}
