// Builds the octree from the sizing function: mark, balance, fit to the capacity, and number the leaves.
#include "liquid/locate.wgsl"
#include "liquid/numbering.wgsl"

// @host
struct LiquidLeaf {
    xy: u32, // Its cell, in its own level, in halves of words.
    z_level: u32,
    owned: u32, // The nodes that it numbers: a bit for its centre, eight for corners, six for faces on walls.
    faces: u32, // Two bits for the kind of each face, then a bit for each of twelve edges that has a middle node.
}

// Three pyramids of flags, one after another.
var<storage, read_write> marks: array<u32>;
const MARK_WANTED = 0u; // This cell and its neighbours should be split.
const MARK_WET = 1u;
const MARK_SPLIT = 2u; // SPLIT_ASKED and SPLIT_FORCED.

const SPLIT_ASKED = 1u;
const SPLIT_FORCED = 2u; // By the top of the tree, or by a wall that passes through a cell.

// For each level, for the splits asked for and then for those forced: leaves, nodes and tetrahedra, at most.
var<storage, read_write> budget: array<atomic<u32>>;
var<storage, read_write> leaves: array<LiquidLeaf>;
var<uniform> pyramid_level: u32;

fn mark_index(kind: u32, level: u32, cell: vec3u) -> u32 {
    return kind * liquid.pyramid_size + pyramid_index(level, cell);
}

fn set_mark(kind: u32, level: u32, cell: vec3u) {
    let at = mark_index(kind, level, cell);
    if (marks[at] == 0u) {
        marks[at] = 1u;
    }
}

// The cell and the level of an entry of the pyramid. Levels are padded to whole workgroups.
fn pyramid_cell(index: u32) -> vec4u {
    var level = 1u;
    while (level < liquid.levels && index >= liquid.pyramid[level + 1u].w) {
        level++;
    }
    return vec4u(level_cell(level, index - liquid.pyramid[level].w), level);
}

// Each particle asks for the leaves that the sizing function gave it in the step before.
@compute @workgroup_size(LIQUID_GROUP)
fn mark_particles(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || particles[i].volume == 0.0) {
        return;
    }
    let cell = finest_cell(particles[i].position);
    let family = (particles[i].state & WISH_BITS) + 1u;
    if (family < liquid.levels) {
        set_mark(MARK_WANTED, family, coarser(cell, family));
    }
    if (SOLIDS) {
        let own = min(u32(max(log2(16.0 * particles[i].volume) / 3.0, 0.0)) + 1u, liquid.levels);
        set_mark(MARK_WET, own, coarser(cell, own));
    }
}

// Whether there are particles in a cell of level 1, or large ones round it.
fn is_wet(cell: vec3u) -> bool {
    var wet = 0u;
    for (var level = 1u; level <= liquid.levels; level++) {
        wet |= marks[mark_index(MARK_WET, level, coarser(cell, level - 1u))];
    }
    return wet != 0u;
}

// The union of one kind of mark over a cube of cells, three or four wide.
fn marks_in(kind: u32, level: u32, low: vec3i, side: i32) -> u32 {
    let last = min(low + side, vec3i(level_cells(level))) - 1;
    var found = 0u;
    for (var z = max(low.z, 0); z <= last.z; z++) {
        /* unroll */ for (var k = 0; k < 16; k++) {
            if (k % 4 < side && k / 4 < side) {
                found |= marks[mark_index(kind, level, vec3u(clamp(vec3i(low.xy + vec2i(k % 4, k / 4), z), vec3i(0), last)))];
            }
        }
    }
    return found;
}

// Runs from fine to coarse. A cell that touches a split cell of the level below must split too, so that leaves
// which touch differ by one level at most.
@compute @workgroup_size(LIQUID_GROUP)
fn balance(@builtin(global_invocation_id) id: vec3u) {
    let level = pyramid_level;
    if (thread_of(id) >= level_size(level)) {
        return;
    }
    let cell = level_cell(level, thread_of(id));
    var split = SPLIT_ASKED | SPLIT_FORCED;
    if (level < liquid.levels && all(((cell + 1u) << vec3u(level)) <= liquid.cells)) {
        split = marks_in(MARK_WANTED, level, vec3i(cell) - 1, 3);
        if (level > 1u) {
            split |= marks_in(MARK_SPLIT, level - 1u, 2 * vec3i(cell) - 1, 4);
        }
    }
    marks[mark_index(MARK_SPLIT, level, cell)] = split;
}

// At most how many leaves, nodes and tetrahedra a split adds. A leaf makes two nodes and twelve tetrahedra among its
// equals, and each face where the family meets a wall or a coarser leaf makes a few more.
fn family_cost(level: u32, cell: vec3u, flag: u32) -> vec3u {
    let children = min(level_cells(level - 1u) - 2u * cell, vec3u(2u));
    var cost = (children.x * children.y * children.z - u32(level < liquid.levels)) * vec3u(1u, 2u, 12u);
    for (var face = 0u; face < 6u; face++) {
        let beyond = vec3i(cell) + face_direction(face);
        if (!level_holds(level, beyond)) {
            cost += vec3u(0u, 4u + 9u * (face & 1u), 8u);
        } else if ((marks[mark_index(MARK_SPLIT, level, vec3u(beyond))] & flag) == 0u) {
            cost += vec3u(0u, 9u * (face & 1u), 10u);
        }
    }
    return cost;
}

var<workgroup> group_cost: array<atomic<u32>, 6>;

@compute @workgroup_size(LIQUID_GROUP)
fn weigh(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    // wgpu-native does not zero workgroup memory.
    if (thread < 6u) {
        atomicStore(&group_cost[thread], 0u);
    }
    workgroupBarrier();
    let entry = pyramid_cell(thread_of(id));
    if (level_holds(entry.w, vec3i(entry.xyz))) {
        let split = marks[mark_index(MARK_SPLIT, entry.w, entry.xyz)];
        for (var variant = 0u; variant < 2u; variant++) {
            if ((split & (1u << variant)) != 0u) {
                let cost = family_cost(entry.w, entry.xyz, 1u << variant);
                atomicAdd(&group_cost[3u * variant], cost.x);
                atomicAdd(&group_cost[3u * variant + 1u], cost.y);
                atomicAdd(&group_cost[3u * variant + 2u], cost.z);
            }
        }
    }
    workgroupBarrier();
    if (thread < 6u && atomicLoad(&group_cost[thread]) != 0u) {
        atomicAdd(&budget[6u * (entry.w - 1u) + thread], atomicLoad(&group_cost[thread]));
    }
}

fn mesh_cost(finest: u32) -> vec3u {
    var cost = vec3u(0u);
    for (var level = 1u; level <= liquid.levels; level++) {
        let at = 6u * (level - 1u) + select(3u, 0u, level > finest);
        cost += vec3u(atomicLoad(&budget[at]), atomicLoad(&budget[at + 1u]), atomicLoad(&budget[at + 2u]));
    }
    return cost;
}

// Gives up the finest levels, one by one, until the mesh is sure to fit. What is left is still balanced.
fn finest_that_fits() -> u32 {
    let capacity = vec3u(liquid.leaf_capacity, liquid.node_capacity, liquid.tet_capacity);
    var finest = 0u;
    while (finest + 1u < liquid.levels && any(mesh_cost(finest) > capacity)) {
        finest++;
    }
    return finest;
}

fn is_split(level: u32, cell: vec3u, finest: u32) -> bool {
    let flag = select(SPLIT_FORCED, SPLIT_ASKED, level > finest);
    return level > 0u && (marks[mark_index(MARK_SPLIT, level, cell)] & flag) != 0u;
}

// A bit for each child of an entry of the pyramid that is a leaf.
fn leaf_mask(entry: vec4u, finest: u32) -> u32 {
    var mask = 0u;
    if (level_holds(entry.w, vec3i(entry.xyz)) && is_split(entry.w, entry.xyz, finest)) {
        /* unroll */ for (var k = 0u; k < 8u; k++) {
            let child = 2u * entry.xyz + octant(k);
            mask |= u32(level_holds(entry.w - 1u, vec3i(child)) && !is_split(entry.w - 1u, child, finest)) << k;
        }
    }
    return mask;
}

var<workgroup> group_finest: u32;

@compute @workgroup_size(LIQUID_GROUP)
fn count_leaves(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    if (thread == 0u) {
        group_finest = finest_that_fits();
    }
    let finest = workgroupUniformLoad(&group_finest);
    let share = share_range(group.x, liquid.pyramid_size);
    var made = 0u;
    for (var index = share.x + thread; index < share.y; index += LIQUID_GROUP) {
        let mask = leaf_mask(pyramid_cell(index), finest);
        tree[index] = mask;
        made += countOneBits(mask);
        marks[MARK_WANTED * liquid.pyramid_size + index] = 0u;
        marks[MARK_WET * liquid.pyramid_size + index] = 0u;
    }
    store_share(vec2u(made, 0u), group.x, thread);
}

// Tells the host what the sizing asked for, and empties the budget for the next mesh.
fn close_budget() {
    let wanted = mesh_cost(0u);
    status.wanted_leaves = max(status.wanted_leaves, wanted.x);
    status.wanted_nodes = max(status.wanted_nodes, wanted.y);
    status.wanted_tets = max(status.wanted_tets, wanted.z);
    counts_out.finest = finest_that_fits();
    for (var i = 0u; i < 6u * LIQUID_LEVELS; i++) {
        atomicStore(&budget[i], 0u);
    }
}

fn make_family(index: u32, mask: u32, first: u32) {
    let entry = pyramid_cell(index);
    tree[index] = (first << 8u) | mask;
    var leaf = first;
    for (var left = mask; left != 0u; left &= left - 1u) {
        let cell = 2u * entry.xyz + octant(firstTrailingBit(left));
        leaves[leaf] = LiquidLeaf(cell.x | (cell.y << 16u), cell.z | ((entry.w - 1u) << 16u), 0u, 0u);
        leaf++;
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn number_leaves(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let share = share_range(group.x, liquid.pyramid_size);
    var next = made_before(group.x, thread);
    for (var tile = share.x; tile < share.y; tile += LIQUID_GROUP) {
        let mask = tree[tile + thread];
        let first = take_numbers(&next, vec2u(countOneBits(mask), 0u), thread).x;
        if (mask != 0u) {
            make_family(tile + thread, mask, first);
        }
        if (tile + thread + 1u == liquid.pyramid_size) {
            counts_out.leaves = next.x;
            close_budget();
        }
    }
}

fn leaf_cell(leaf: LiquidLeaf) -> vec3u {
    return vec3u(leaf.xy & 0xffffu, leaf.xy >> 16u, leaf.z_level & 0xffffu);
}

fn leaf_level(leaf: LiquidLeaf) -> u32 {
    return leaf.z_level >> 16u;
}

// A point of a leaf, from −1 to 1 on each axis.
fn leaf_point(leaf: LiquidLeaf, offset: vec3f) -> vec3f {
    return (vec3f(leaf_cell(leaf)) + 0.5 + 0.5 * offset) * leaf_size(leaf_level(leaf));
}
