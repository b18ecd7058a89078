// Keeps the sorted particles evenly spread, eight to a leaf: neighbours push apart, and small ones merge.
#include "liquid/sort.wgsl"

// A particle merges below this share of an eighth of its leaf. From there up to SPLIT_ABOVE it is left as it is.
const MERGE_BELOW = 0.62;
// Each pair of neighbours closes this share of its overlap in a step.
const SPREAD = 0.2;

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
