// Unconverged iterations do not keep momentum, and stiff cloth and soft bodies are never quite converged. Nothing
// outside acts on an island that is aloft, so its mean error is known exactly, and is taken out after each step.
#include "bodies/islands.wgsl"
#include "gpu/wide.wgsl"

// For each island's root: wide sums of mass times the error in velocity, then of mass, in units of the root's.
// @host
const DRIFT_WORDS = 8u;

var<storage, read_write> drifts: array<atomic<u32>>;

fn is_aloft(i: u32) -> bool {
    return i < params.count && has_flag(i, BODY_ALOFT) && steps[i].colour != 0u;
}

fn clear_drift(i: u32) {
    /* unroll */ for (var k = 0u; k < DRIFT_WORDS; k++) {
        atomicStore(&drifts[DRIFT_WORDS * i + k], 0u);
    }
}

@compute @workgroup_size(64)
fn weigh_drift(@builtin(global_invocation_id) id: vec3u) {
    let i = flat_thread(id, 64u);
    if (!is_aloft(i)) {
        return;
    }
    let root = island_of(i);
    let error = (steps[i].shift - bodies[i].lead) / params.h - bodies[i].velocity;
    let weighted = min(bodies[i].mass / bodies[root].mass, 1.0e7) * vec4f(error, 1.0);
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        let at = DRIFT_WORDS * root + 2u * k;
        let wide = to_wide(weighted[k]);
        atomicAdd(&drifts[at + 1u], wide_carry(atomicAdd(&drifts[at], wide.x), wide));
    }
}

// The mean error in velocity of the body's island.
fn island_drift(i: u32) -> vec3f {
    if (!is_aloft(i)) {
        return vec3f(0.0);
    }
    let at = DRIFT_WORDS * island_of(i);
    var sums = vec4f(0.0);
    /* unroll */ for (var k = 0u; k < 4u; k++) {
        sums[k] = from_wide(vec2u(atomicLoad(&drifts[at + 2u * k]), atomicLoad(&drifts[at + 2u * k + 1u])));
    }
    return sums.xyz / sums.w;
}
