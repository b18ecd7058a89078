// What the material has done to each body since the tick began, as exact sums, in units of the heaviest particle.
#include "gpu/wide.wgsl"

struct Push {
    linear: vec4f, // Impulse; and the mass of the nodes in contact, added up over the substeps.
    angular: vec4f, // Its moment; and the inertia of those nodes, likewise.
}

// @host
const PUSH_WORDS = 16u;

var<storage, read_write> pushes: array<atomic<u32>>;

fn add_push(body: u32, added: Push) {
    for (var channel = 0u; channel < 8u; channel++) {
        let wide = to_wide(select(added.linear, added.angular, channel >= 4u)[channel & 3u]);
        if (any(wide != vec2u(0u))) {
            let before = atomicAdd(&pushes[body * PUSH_WORDS + 2u * channel], wide.x);
            atomicAdd(&pushes[body * PUSH_WORDS + 2u * channel + 1u], wide_carry(before, wide));
        }
    }
}

fn push_on(body: u32) -> Push {
    var total = Push();
    /* unroll */ for (var channel = 0u; channel < 4u; channel++) {
        let at = body * PUSH_WORDS + 2u * channel;
        total.linear[channel] = from_wide(vec2u(atomicLoad(&pushes[at]), atomicLoad(&pushes[at + 1u])));
        total.angular[channel] = from_wide(vec2u(atomicLoad(&pushes[at + 8u]), atomicLoad(&pushes[at + 9u])));
    }
    return total;
}
