// Keeps the particles in order, evenly spread, and the right size for their leaves: eight to each.
// A counting sort by leaf drops the dead and splits the large. Neighbours then push apart, and small ones merge.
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

// A particle splits above this share of an eighth of its leaf and merges below the next. Between them it is left.
const SPLIT_ABOVE = 1.6;
const MERGE_BELOW = 0.62;
// Each pair of neighbours closes this share of its overlap in a step.
const SPREAD = 0.2;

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
    atomicStore(&status.anchored, 0u);
    for (var word = 0u; word < 8u; word++) {
        atomicStore(&status.ledger[word], 0u);
    }
}

// The leaves that cover a cell next to a leaf of this level, as in `tree`: one, or a family. A coarser leaf also covers
// other such cells, and is left out where it is `repeated`.
fn leaves_covering(level: u32, cell: vec3u, repeated: bool) -> u32 {
    var leaf = leaf_at(level, cell);
    if (leaf == NONE && level > 0u) {
        let family = tree[pyramid_index(level, cell)];
        if (family != 0u) {
            return family;
        }
    }
    if (leaf == NONE && !repeated && level + 1u < liquid.levels) {
        leaf = leaf_at(level + 1u, coarser(cell, 1u));
    }
    return select((leaf << 8u) | 1u, 0u, leaf == NONE);
}

// A bit for each child of a cell that touches the cell `offset` before it.
fn children_facing(offset: vec3i) -> u32 {
    let halves = select(select(vec3u(0xffu), vec3u(0x55u, 0x33u, 0x0fu), offset > vec3i(0)), vec3u(0xaau, 0xccu, 0xf0u), offset < vec3i(0));
    return halves.x & halves.y & halves.z;
}

struct Crowd {
    push: vec3f,
    spread: vec3f, // How much of each axis the neighbours take.
    partner: u32,
    nearest: f32,
}

// `largest` is the spacing of the largest particle that this one could merge with, or zero.
fn meet(crowd: ptr<function, Crowd>, i: u32, own: vec4f, j: u32, other: vec4f, largest: f32) {
    let apart = own.xyz - other.xyz;
    let squared = dot(apart, apart);
    let spacing = 0.5 * (own.w + other.w);
    if (squared < spacing * spacing && j != i) {
        // The lighter gives way, so the pair's centre of mass stays.
        let volumes = vec2f(own.w * own.w * own.w, other.w * other.w * other.w);
        let overlap = 1.0 - squared / (spacing * spacing);
        let direction = normalize_or(apart, vec3f(select(-1.0, 1.0, i > j), 0.0, 0.0));
        (*crowd).push += direction * (SPREAD * spacing * overlap * volumes.y / (volumes.x + volumes.y));
        (*crowd).spread += overlap * direction * direction;
    }
    if (other.w < largest && squared < (*crowd).nearest && j != i && particles[j].material == particles[i].material) {
        (*crowd).nearest = squared;
        (*crowd).partner = j;
    }
}

// Four at a time, so that their loads overlap. Past the end the particle meets itself, which does nothing.
fn meet_run(crowd: ptr<function, Crowd>, i: u32, own: vec4f, range: vec2u, largest: f32) {
    for (var first = range.x; first < range.y; first += 4u) {
        let run = first + vec4u(0u, 1u, 2u, 3u);
        let j = select(vec4u(i), run, run < vec4u(range.y));
        let others = mat4x4f(points[j.x], points[j.y], points[j.z], points[j.w]);
        /* unroll */ for (var n = 0u; n < 4u; n++) {
            meet(crowd, i, own, j[n], others[n], largest);
        }
    }
}

// The position correction of Ando and Tsuruno 2011. It also picks each small particle's nearest small neighbour.
@compute @workgroup_size(LIQUID_GROUP)
fn spread(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i == 0u) {
        finish_sort();
    }
    let splitting = may_split();
    if (i >= start_after(liquid.leaf_capacity, splitting)) {
        return;
    }
    let own = points[i];
    let state = particles[i].state;
    let level = find_leaf(finest_cell(own.xyz)).level;
    let home = min(level, (state >> HOME_SHIFT) & 0xfu);
    let small = particle_spacing(MERGE_BELOW * nominal_volume(home));
    let largest = select(0.0, small, home > 0u && own.w < small && (state & SPRAY) == 0u);
    let in_leaves = own.xyz / leaf_size(level);
    let cell = vec3i(coarser(finest_cell(own.xyz), level));
    let towards = select(vec3i(-1), vec3i(1), in_leaves - vec3f(cell) >= vec3f(0.5));
    let same_parent = ((cell + towards) >> vec3u(1u)) == (cell >> vec3u(1u));
    var crowd = Crowd(vec3f(0.0), vec3f(0.0), NONE, HUGE);
    for (var k = 0u; k < 8u; k++) {
        let offset = towards * vec3i(octant(k));
        if (level_holds(level, cell + offset)) {
            let covering = leaves_covering(level, vec3u(cell + offset), any(same_parent & (octant(k) == vec3u(1u))));
            let present = covering & 0xffu;
            for (var left = present & select(children_facing(offset), 1u, present == 1u); left != 0u; left &= left - 1u) {
                let leaf = (covering >> 8u) + countOneBits(present & ((1u << firstTrailingBit(left)) - 1u));
                meet_run(&crowd, i, own, vec2u(start_after(leaf, splitting), start_after(leaf + 1u, splitting)), largest);
            }
        }
    }
    // A wall pushes as the particle's mirror image would.
    let gaps = 2.0 * min(own.xyz, vec3f(liquid.cells) - own.xyz) / own.w;
    crowd.push += 0.5 * SPREAD * own.w * max(1.0 - gaps * gaps, vec3f(0.0)) * sign(0.5 * vec3f(liquid.cells) - own.xyz);
    // At the surface nothing pushes back, so an outward push would roughen it.
    let surface = unpack4x8snorm(particles[i].surface);
    if (surface.w > -0.25) {
        let normal = normalize_or(surface.xyz, vec3f(0.0));
        crowd.push -= normal * max(dot(crowd.push, normal), 0.0);
    }
    crowd.push *= min(1.0, 0.4 * own.w / max(length(crowd.push), 1e-9));
    if ((state & SPRAY) == 0u) {
        particles[i].position = within_walls(own.xyz + crowd.push, 0.02);
    }
    let s = crowd.spread;
    let roomiest = select(select(2u, 1u, s.y <= s.z), 0u, s.x <= min(s.y, s.z));
    let axis = select(roomiest, scramble(particles[i].id + bitcast<u32>(own.w)) % 3u, all(s == vec3f(0.0)));
    particles[i].state = (state & ~(3u << AXIS_SHIFT)) | (axis << AXIS_SHIFT);
    places[i].x = crowd.partner;
}

// Two particles that chose each other become one, at their centre of mass and with their momentum. This also
// empties the bins for the next sort.
@compute @workgroup_size(LIQUID_GROUP)
fn merge(@builtin(global_invocation_id) id: vec3u) {
    let i = thread_of(id);
    if (i < 2u * (liquid.leaf_capacity + 1u)) {
        bins[i] = 0u;
    }
    if (i >= counts.particles) {
        return;
    }
    let j = places[i].x;
    if (j == NONE || j < i || places[j].x != i) {
        return;
    }
    let volume = particles[i].volume + particles[j].volume;
    let share = particles[j].volume / max(volume, 1e-20);
    particles[i].position = mix(particles[i].position, particles[j].position, share);
    particles[i].velocity = mix(particles[i].velocity, particles[j].velocity, share);
    particles[i].volume = volume;
    particles[j].volume = 0.0;
}
