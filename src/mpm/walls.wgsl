// How one page's nodes meet the walls and the floor.
#include "mpm/contact.wgsl"

var<workgroup> page_nodes: array<vec4f, 64>;

// At a wall, a particle's velocity is the mean of the two nodes on either side, so the contact acts on that mean.
// The result is a mirror: material rests on the wall's true plane, at the right pressure.
fn meet_walls(block: vec3u, thread: u32, start: Side, friction: f32) -> vec3f {
    let node = 4u * block + node_of_page(thread);
    var state = vec4f(start.velocity, start.mass);
    var held = vec3f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let low = grid.ghost_low[axis];
        let high = grid.ghost_high[axis];
        if (block[axis] == low / 4u || block[axis] == high / 4u) {
            page_nodes[thread] = state;
            workgroupBarrier();
            let at_low = node[axis] - low < 2u;
            let closed = grid.open == 0u || (axis == 1u && at_low);
            if (closed && (at_low || high - node[axis] < 2u)) {
                let stride = 1u << (2u * axis);
                let other = page_nodes[select(thread - stride, thread + stride, node[axis] == low || node[axis] + 1u == high)];
                var normal = vec3f(0.0);
                normal[axis] = select(-1.0, 1.0, at_low);
                let grip = select(0.0, sqrt(friction * grid.floor_friction), axis == 1u && at_low);
                let change = contact_change(state.xyz + other.xyz, normal, grip);
                state += vec4f(change * (other.w / max(state.w + other.w, 1e-20)), 0.0);
                held[axis] = f32(change[axis] != 0.0);
            }
            workgroupBarrier();
        }
    }
    if (HAS_SOLIDS && any(held != vec3f(0.0))) {
        return leave_wedge(Side(state.xyz, state.w, Contact(), start.first), start.first.xyz * (1.0 - held));
    }
    return state.xyz;
}
