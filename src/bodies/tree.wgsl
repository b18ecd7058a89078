// A linear bounding volume hierarchy (Karras 2012) over the boxes that bodies sweep in this tick. Branches come first,
// with the root at zero, then a leaf for each body. It is walked without a stack.
#include "bodies/state.wgsl"

// @host
struct TreeNode {
    low: vec3f,
    below: u32, // A branch's first child, or a leaf's body.
    high: vec3f,
    after: u32, // The node that follows its last leaf; or NONE.
}

var<storage, read> tree: array<TreeNode>;

fn leaf_node(place: u32) -> u32 {
    return params.count + place;
}

fn is_leaf(node: u32) -> bool {
    return node >= params.count;
}

fn overlaps(node: TreeNode, low: vec3f, high: vec3f) -> bool {
    return all((node.low <= high) & (node.high >= low));
}
