// Finding the leaf and the tetrahedron round a point.
//
// The octree is a dense pyramid. Level l has cells 2^l wide, and a split cell is a family: its children that are
// leaves have consecutive numbers. Every cell of level `liquid.levels` is split.
#include "liquid/state.wgsl"

// For each cell of the pyramid: 256 times its first leaf, plus a bit for each child that is a leaf.
var<storage, read_write> tree: array<u32>;
// For each face of each leaf: 64 times its first tetrahedron, plus 16 times its kind, plus a bit for each edge that
// has a node at its middle. On a face to a coarser leaf, the lowest bit says which diagonal cuts it.
var<storage, read_write> leaf_faces: array<u32>;

const FACE_SAME = 0u; // Each edge joins both leaves' centres.
const FACE_FINER = 1u; // Each edge joins the centres of the face and the leaf.
const FACE_WALL = 2u; // Likewise.
const FACE_COARSER = 3u; // Each half of the face joins the leaf's centre.

fn level_cells(level: u32) -> vec3u {
    return liquid.pyramid[level].xyz;
}

fn pyramid_index(level: u32, cell: vec3u) -> u32 {
    let layer = liquid.pyramid[level];
    return layer.w + cell.x + layer.x * (cell.y + layer.y * cell.z);
}

// The cell that is `index` entries into its level.
fn level_cell(level: u32, index: u32) -> vec3u {
    return unflatten(index, level_cells(level));
}

fn level_size(level: u32) -> u32 {
    let cells = level_cells(level);
    return cells.x * cells.y * cells.z;
}

// Whether a level, which may be zero, has this cell.
fn level_holds(level: u32, cell: vec3i) -> bool {
    return all(vec3u(cell) < level_cells(level));
}

fn octant_index(cell: vec3u) -> u32 {
    return (cell.x & 1u) + 2u * (cell.y & 1u) + 4u * (cell.z & 1u);
}

fn face_direction(face: u32) -> vec3i {
    return vec3i(vec3u(face >> 1u) == vec3u(0u, 1u, 2u)) * (2 * i32(face & 1u) - 1);
}

fn coarser(cell: vec3u, steps: u32) -> vec3u {
    return cell >> vec3u(steps);
}

// The leaf that is this cell of this level, or NONE.
fn leaf_at(level: u32, cell: vec3u) -> u32 {
    let family = tree[pyramid_index(level + 1u, coarser(cell, 1u))];
    let bit = 1u << octant_index(cell);
    return select(NONE, (family >> 8u) + countOneBits(family & (bit - 1u)), (family & bit) != 0u);
}

struct Found {
    leaf: u32,
    level: u32,
}

// The leaf that holds a finest cell.
fn find_leaf(cell: vec3u) -> Found {
    for (var level = 0u; level < liquid.levels; level++) {
        let leaf = leaf_at(level, coarser(cell, level));
        if (leaf != NONE) {
            return Found(leaf, level);
        }
    }
    return Found(0u, 0u);
}

fn finest_cell(position: vec3f) -> vec3u {
    return min(vec3u(max(position, vec3f(0.0))), liquid.cells - 1u);
}

// Turns a vector so that this axis comes first, and back.
fn axis_first(v: vec3f, axis: u32) -> vec3f {
    return select(select(v, v.yzx, axis == 1u), v.zxy, axis == 2u);
}

fn axis_back(v: vec3f, axis: u32) -> vec3f {
    return select(select(v, v.zxy, axis == 1u), v.yzx, axis == 2u);
}

struct Location {
    weights: vec4f, // Barycentric.
    tet: u32,
    level: u32,
}

// The point's largest offset from its leaf's centre picks the face, and the next largest picks the edge.
fn locate(point: vec3f) -> Location {
    let position = within_walls(point, 0.0);
    let cell = finest_cell(position);
    let found = find_leaf(cell);
    let offset = 2.0 * (position / leaf_size(found.level) - vec3f(coarser(cell, found.level))) - 1.0;
    let size = abs(offset);
    let axis = select(select(2u, 1u, size.y >= size.z), 0u, size.x >= max(size.y, size.z));
    let p = axis_first(offset, axis);
    let face = leaf_faces[6u * found.leaf + 2u * axis + u32(p.x >= 0.0)];
    let kind = (face >> 4u) & 3u;
    let out = abs(p.x);
    if (kind == FACE_COARSER) {
        let v = select(p.z, -p.z, (face & 1u) != 0u);
        let weights = vec4f(1.0 - out, 0.5 * abs(p.y - v), 0.5 * (out - max(p.y, v)), 0.5 * (out + min(p.y, v)));
        return Location(weights, (face >> 6u) + u32(p.y < v), found.level);
    }
    let sideways = abs(p.z) > abs(p.y);
    let in_face = select(p.yz, p.zy, sideways);
    let edge = 2u * u32(sideways) + u32(in_face.x >= 0.0);
    let across = abs(in_face.x);
    let along = in_face.y;
    var tet = (face >> 6u) + edge + countOneBits(face & ((1u << edge) - 1u));
    var ends = 0.5 * vec2f(across - along, across + along);
    if ((face & (1u << edge)) != 0u) {
        ends = select(vec2f(-along, across + along), vec2f(across - along, along), along >= 0.0);
        tet += u32(along >= 0.0);
    }
    let apex = (out - across) * select(1.0, 0.5, kind == FACE_SAME);
    let centres = vec2f(1.0 - across - apex, apex);
    // The lower of two equal leaves makes their tetrahedra, and comes first in them.
    return Location(vec4f(select(centres, centres.yx, kind == FACE_SAME && p.x < 0.0), ends), tet, found.level);
}

// A tetrahedron is cut in four at its centre, where its own velocity lies. This is the share of that centre.
fn centre_share(weights: vec4f) -> f32 {
    return 4.0 * max(min(min(weights.x, weights.y), min(weights.z, weights.w)), 0.0);
}

struct Flow {
    velocity: vec3f,
    known: f32, // As for a node.
    change: vec3f,
}

// Nodes on which pressure acts outweigh those in free fall, which carries their motion a little way into the air.
fn flow_at(at: Location) -> Flow {
    let tet = tets[at.tet];
    let centre = tet_flows[at.tet];
    let share = select(0.0, centre_share(at.weights), centre.weight > 0.0 && centre.open > 0.5);
    var sum = Flow(share * centre.velocity, share, share * centre.change);
    /* unroll */ for (var corner = 0u; corner < 4u; corner++) {
        let node = tet[corner];
        let weight = max(at.weights[corner] - 0.25 * share, 0.0) * node_flows[node].known;
        sum.velocity += weight * node_flows[node].velocity;
        sum.change += weight * node_flows[node].change;
        sum.known += weight;
    }
    let scale = 1.0 / max(sum.known, 1e-20);
    return Flow(sum.velocity * scale, sum.known, sum.change * scale);
}
