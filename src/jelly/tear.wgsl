// A piece of a torn body goes on from where its nodes were in the whole.
#include "jelly/state.wgsl"

var<storage, read> old_nodes: array<JellyNode>;

// The host adds this to the place of each new node, and leaves the number of the old one in `trial.x`.
// @host
const JELLY_HEIR = 0x80000000u;

@compute @workgroup_size(JELLY_WIDE)
fn inherit_nodes(@builtin(global_invocation_id) id: vec3u) {
    if (id.x >= traits[id.y].node_count) {
        return;
    }
    let node = &nodes[traits[id.y].first_node + id.x];
    if ((*node).place >= JELLY_HEIR) {
        let source = u32((*node).trial.x);
        (*node).position = old_nodes[source].position;
        (*node).velocity = old_nodes[source].velocity;
        (*node).place -= JELLY_HEIR;
    }
}
