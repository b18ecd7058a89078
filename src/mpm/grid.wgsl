// The grid's substep: momentum becomes velocity, and meets gravity, the liquid, solids and the walls.
#include "mpm/delivery.wgsl"
#include "mpm/immersion.wgsl"
#include "mpm/pools.wgsl"
#include "mpm/walls.wgsl"

override IN_LIQUID: bool = false;

// The block, whether solids are near, and whether there is such a page.
var<workgroup> open_page: vec3u;

// Empties a node's sums, and gives its velocity and its mass.
fn take_node(word: u32) -> vec4f {
    let sum = vec4i(atomicLoad(&sums[word]), atomicLoad(&sums[word + 64u]), atomicLoad(&sums[word + 128u]), atomicLoad(&sums[word + 192u]));
    if (all(sum == vec4i(0))) {
        return vec4f(0.0);
    }
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicStore(&sums[word + 64u * c], 0);
    }
    // Mass wraps at twice the level that raises this flag.
    let mass = sum.w & ~SUM_PRESSED;
    if (mass > 0x40000000 || (sum.w < 0 && !HAS_SOLIDS)) {
        atomicAdd(&pages.overflow, 1u);
    }
    if (mass == 0) {
        return vec4f(0.0);
    }
    let velocity = vec3f(sum.xyz) * (grid.spacing / (substep.kick * f32(mass)));
    return vec4f(velocity + substep.kick * grid.gravity, f32(mass) / SUM_UNIT);
}

fn give_node(word: u32, velocity: vec3f) {
    let bits = bitcast<vec3u>(limit_speed(velocity));
    /* unroll */ for (var c = 0u; c < 3u; c++) {
        velocities[word + 64u * c] = bits[c];
    }
}

fn node_friction(node: u32) -> f32 {
    if (grid.mixed_friction != 0u) {
        let counts = atomicLoad(&census[node]);
        if ((counts & 0xffffu) != 0u) {
            return 2.0 * f32(counts >> 16u) / f32(counts & 0xffffu);
        }
    }
    return grid.friction;
}

// The census counts nothing at the floor's ghost nodes. This turns the index of one into that of the node above.
fn floor_partner(block: vec3u, thread: u32) -> u32 {
    return select(0u, thread ^ (thread + 4u), 4u * block.y + node_of_page(thread).y == grid.ghost_low.y);
}

@compute @workgroup_size(64)
fn update(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; ; index += groups.x) {
        let node = 64u * index + thread;
        var own = vec4f(0.0);
        var pressed = vec2(false); // The node, and its twin.
        if (index < pages.count) {
            pressed.x = HAS_SOLIDS && atomicLoad(&sums[node_word(node, false) + 192u]) < 0;
            own = take_node(node_word(node, false)) * f32(index != 0u);
            if (HAS_SAND) {
                settle_pool(node);
            }
        }
        if (thread == 0u) {
            atomicStore(&leading_body, 0u);
            let page = pages.list[min(index, grid.page_capacity - 1u)];
            open_page = vec3u(page.block, page.near_solid, u32(index < pages.count));
        }
        let page = workgroupUniformLoad(&open_page);
        if (page.z == 0u) {
            return;
        }
        let block = unpack_cell(page.x);
        let x = node_position(4u * block + node_of_page(thread));
        if (IN_LIQUID) {
            own = vec4f(meet_liquid(node, x, own), own.w);
        }
        let friction = node_friction(node ^ floor_partner(block, thread));
        var own_side = Side(own.xyz, own.w, Contact(), vec4f(0.0));
        if (HAS_SOLIDS && page.y != 0u) {
            var twin = vec4f(0.0);
            if (HAS_THIN) {
                pressed.y = atomicLoad(&sums[node_word(node, true) + 192u]) < 0;
                twin = take_node(node_word(node, true));
            }
            var twin_side = Side(twin.xyz, twin.w, Contact(), vec4f(0.0));
            meet_solids(node, x, friction, pressed, &own_side, &twin_side);
            if (HAS_BODIES) {
                deliver_pushes(thread, own_side, twin_side);
                velocities[node_word(node, false) + CONTACT_PLANE] = own_side.contact.word;
                velocities[node_word(node, true) + CONTACT_PLANE] = twin_side.contact.word;
            }
            if (HAS_THIN) {
                give_node(node_word(node, true), meet_walls(block, thread, twin_side, friction));
            }
        } else if (HAS_BODIES) {
            velocities[node_word(node, false) + CONTACT_PLANE] = 0u;
            velocities[node_word(node, true) + CONTACT_PLANE] = 0u;
        }
        give_node(node_word(node, false), meet_walls(block, thread, own_side, friction));
    }
}

// The transfer makes nodes follow their bodies as it reads them. The survey cannot, so this does it beforehand.
@compute @workgroup_size(128)
fn follow_bodies(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; index < pages.count; index += groups.x) {
        let node = 64u * index + thread % 64u;
        let word = node_word(node, thread >= 64u);
        if (velocities[word + CONTACT_PLANE] != 0u) {
            let x = node_position(4u * unpack_cell(pages.list[index].block) + node_of_page(thread));
            give_node(word, followed_velocity(node, thread >= 64u, x));
            velocities[word + CONTACT_PLANE] = 0u;
        }
    }
}
