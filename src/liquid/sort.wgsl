// A stable counting sort of the particles by leaf, which drops the dead and splits the large.
#include "liquid/locate.wgsl"

// Two runs of leaf_capacity + 1: the particles in each leaf, then the same after splitting. Scanned, they say where
// each leaf's particles start.
var<storage, read_write> bin_counts: array<atomic<u32>>;
var<storage, read_write> bins: array<u32>; // The same buffer.
// For each particle: its leaf and its place there; later, the neighbour that it would merge with.
var<storage, read_write> places: array<vec2u>;
// Particles by leaf, in no fixed order: the index, and how many it becomes.
var<storage, read_write> binned: array<vec2u>;
var<storage, read_write> sorted: array<LiquidParticle>;
// The position and spacing of each sorted particle, for its neighbours to read while it moves.
var<storage, read_write> points: array<vec4f>;

// A particle splits above this share of an eighth of its leaf.
const SPLIT_ABOVE = 1.6;

fn nominal_volume(level: u32) -> f32 {
    return 0.125 * leaf_volume(level);
}

// Halves, or a cube of pieces where the mesh has refined by whole levels at once.
fn piece_count(volume: f32, level: u32) -> u32 {
    let excess = volume / nominal_volume(level);
    if (excess < 5.0) {
        return 1u + u32(excess > SPLIT_ABOVE);
    }
    let side = min(u32(round(particle_spacing(excess))), 16u);
    return side * side * side;
}

fn start_before(leaf: u32) -> u32 {
    return bins[leaf];
}

fn start_if_split(leaf: u32) -> u32 {
    return bins[liquid.leaf_capacity + 1u + leaf] - bins[liquid.leaf_capacity + 1u];
}

// Splitting waits while there is no room for all of it.
fn may_split() -> bool {
    return start_if_split(liquid.leaf_capacity) <= liquid.particle_capacity;
}

fn start_after(leaf: u32, splitting: bool) -> u32 {
    return bins[select(0u, liquid.leaf_capacity + 1u, splitting) + leaf] - select(0u, bins[liquid.leaf_capacity + 1u], splitting);
}

@compute @workgroup_size(LIQUID_GROUP)
fn count_bins(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles) {
        return;
    }
    if (particles[i].volume == 0.0 || liquid_materials[particles[i].material].object == 0u) {
        places[i] = vec2u(NONE);
        return;
    }
    let found = find_leaf(finest_cell(particles[i].position));
    let pieces = piece_count(particles[i].volume, found.level);
    places[i] = vec2u(found.leaf, atomicAdd(&bin_counts[found.leaf], 1u) | ((pieces - 1u) << 20u));
    atomicAdd(&bin_counts[liquid.leaf_capacity + 1u + found.leaf], pieces);
}

@compute @workgroup_size(LIQUID_GROUP)
fn fill_bins(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i < counts.particles && places[i].x != NONE) {
        let place = places[i];
        binned[start_before(place.x) + (place.y & 0xfffffu)] = vec2u(i, select(1u, 1u + (place.y >> 20u), may_split()));
    }
}

// Where a piece lies, from its parent's centre. The offsets sum to zero.
fn piece_offset(parent: LiquidParticle, piece: u32, pieces: u32) -> vec3f {
    let spacing = particle_spacing(parent.volume);
    if (pieces == 2u) {
        return axis_back(vec3f((f32(piece) - 0.5) * 0.6 * spacing, 0.0, 0.0), (parent.state >> AXIS_SHIFT) & 3u);
    }
    let side = u32(round(particle_spacing(f32(pieces))));
    let cell = vec3u(piece % side, (piece / side) % side, piece / (side * side));
    return ((vec3f(cell) + 0.5) / f32(side) - 0.5) * spacing;
}

// Within a leaf, particles keep the order that they had, so the result does not depend on the atomics.
@compute @workgroup_size(LIQUID_GROUP)
fn sort_and_split(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i >= counts.particles || places[i].x == NONE) {
        return;
    }
    let leaf = places[i].x;
    let splitting = may_split();
    var before = start_before(leaf);
    var after = start_after(leaf, splitting);
    let end = start_before(leaf + 1u);
    for (var k = before; k < end; k++) {
        let other = binned[k];
        before += u32(other.x < i);
        after += select(0u, other.y, other.x < i);
    }
    let parent = particles[i];
    let pieces = select(1u, 1u + (places[i].y >> 20u), splitting);
    var child = parent;
    child.volume /= f32(pieces);
    for (var piece = 0u; piece < pieces; piece++) {
        if (pieces > 1u) {
            child.position = within_walls(parent.position + piece_offset(parent, piece, pieces), 0.05);
            child.id = select(counts.next_id + after - before + piece - 1u, parent.id, piece == 0u);
        }
        sorted[after + piece] = child;
        points[after + piece] = vec4f(child.position, particle_spacing(child.volume));
    }
}

// For one thread. This also counts the step, and opens its ledger.
fn finish_sort() {
    let living = start_before(liquid.leaf_capacity);
    counts_out.particles = start_after(liquid.leaf_capacity, may_split());
    counts_out.next_id += counts_out.particles - living;
    status.wanted_particles = max(status.wanted_particles, start_if_split(liquid.leaf_capacity));
    status.steps++;
    status.coarsened += u32(counts_out.finest > 0u);
    status.particles = counts_out.particles;
    status.leaves = counts_out.leaves;
    status.nodes = counts_out.nodes;
    status.tets = counts_out.tets;
    empty_status(LIQUID_LEDGER, 8u);
    empty_status(LIQUID_ANCHORED, 1u);
}
