// Counts the particles about each node, and their friction.
#include "mpm/material.wgsl"

const THREADS = 128u;

var<workgroup> tile_counts: array<atomic<u32>, TILE_WORDS>;

// Walls are mirrors: a ghost node stands for the node inside it.
fn inside_walls(node: vec3u, origin: vec3u) -> vec3u {
    return clamp(node, grid.ghost_low + 1u, grid.ghost_high - 1u) - origin;
}

@compute @workgroup_size(THREADS)
fn take_census(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var word = thread; word < TILE_WORDS; word += THREADS) {
        atomicStore(&tile_counts[word], 0u);
    }
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        let origin = 4u * unpack_cell(run.block);
        for (var i = run.first + thread; i < run.first + run.count; i += THREADS) {
            let material = materials[tag_material(tags[i].word)];
            let whole = select(0.0, 256.0 * material.volume, (tags[i].word & TAG_DEAD) == 0u) * vec2f(1.0, 0.5 * material.friction);
            let place = places[i].xyz;
            /* unroll */ for (var k = 0u; k < 27u; k++) {
                let node = stencil_node(place_fraction(place), k);
                let share = vec2u(node.weight * whole + 0.5);
                atomicAdd(&tile_counts[tile_word(inside_walls(first_node(place) + node.step, origin))], share.x | (share.y << 16u));
            }
        }
        workgroupBarrier();
        for (var i = thread; i < 512u; i += THREADS) {
            let counts = atomicExchange(&tile_counts[tile_word(node_of_tile(i))], 0u);
            if (counts != 0u) {
                atomicAdd(&census[tile_node(node_of_tile(i))], counts);
            }
        }
    }
}

@compute @workgroup_size(64)
fn clear_census(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var page = group.x; page < pages.count; page += groups.x) {
        atomicStore(&census[64u * page + thread], 0u);
    }
}
