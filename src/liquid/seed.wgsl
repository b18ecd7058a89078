// New particles. A fill first refines the mesh at its surface, and then puts eight particles in each leaf inside
// it, so a deep pool never exists at full resolution.
#include "liquid/octree.wgsl"
#include "liquid/regions.wgsl"

var<storage, read_write> seed_starts: array<u32>;
var<storage, read_write> emitted: array<LiquidParticle>;
var<uniform> emitted_count: u32;

fn fill_distance(position: vec3f) -> f32 {
    var nearest = HUGE;
    for (var k = 0u; k < regions.count; k++) {
        nearest = min(nearest, region_distance(k, position).w);
    }
    return nearest;
}

// Marks the cells of level 1 that hold some free surface. A face that lies along a wall is not one.
@compute @workgroup_size(LIQUID_GROUP)
fn mark_fills(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) >= level_size(1u)) {
        return;
    }
    let cell = level_cell(1u, thread_of(id));
    let centre = 2.0 * vec3f(cell) + 1.0;
    if (abs(fill_distance(within_walls(centre, 0.3))) > 2.2) {
        return;
    }
    var range = vec2f(HUGE, -HUGE);
    for (var k = 0u; k < 27u; k++) {
        let offset = vec3f(vec3u(k % 3u, (k / 3u) % 3u, k / 9u)) - 1.0;
        let distance = fill_distance(within_walls(centre + offset, 0.3));
        range = vec2f(min(range.x, distance), max(range.y, distance));
    }
    if (range.x < -0.01 && range.y > -0.2) {
        set_mark(MARK_WANTED, 1u, cell);
    }
}

// The particle in one octant of a leaf; its volume is zero outside the fills. Where the surface cuts the octant, the
// particle takes the part inside, so that a fill has its true volume and a smooth surface.
fn seed_at(leaf: LiquidLeaf, k: u32) -> LiquidParticle {
    let level = leaf_level(leaf);
    let spacing = 0.5 * leaf_size(level);
    let centre = leaf_point(leaf, vec3f(octant(k)) - 0.5);
    var share = 0.0;
    var deepest = vec4f(0.0, 0.0, 0.0, HUGE);
    var chosen = 0u;
    for (var r = 0u; r < regions.count; r++) {
        let found = region_distance(r, centre);
        share += saturate(0.5 - found.w / spacing);
        // Where fills overlap, the later one wins.
        if (found.w < deepest.w || found.w < 0.0) {
            deepest = found;
            chosen = r;
        }
    }
    share = select(share, 1.0, share > 0.98);
    let position = centre - deepest.xyz * (0.5 * spacing * (1.0 - share));
    let region = regions.list[chosen];
    let velocity = region.velocity + cross(region.spin, to_world(position) - region.position);
    let at_surface = fill_distance(within_walls(position + deepest.xyz, 0.3)) > -0.2;
    let state = select(liquid.levels, 0u, at_surface) | (level << HOME_SHIFT) | FRESH;
    let volume = select(0.0, share * spacing * spacing * spacing, share > 0.04);
    let surface = pack4x8snorm(vec4f(deepest.xyz, select(-1.0, 0.5 * deepest.w, at_surface)));
    return LiquidParticle(position, volume, velocity, 0u, region.material, surface, pack2x16float(vec2f(0.0, 1.0)), state);
}

@compute @workgroup_size(LIQUID_GROUP)
fn count_seeds(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.leaves) {
        return;
    }
    var found = 0u;
    for (var k = 0u; k < 8u; k++) {
        found += u32(seed_at(leaves[index], k).volume > 0.0);
    }
    seed_starts[index] = found;
}

fn append(rank: u32, particle: LiquidParticle) {
    if (counts.particles + rank < liquid.particle_capacity) {
        particles[counts.particles + rank] = particle;
        particles[counts.particles + rank].id = counts.next_id + rank;
    }
}

@compute @workgroup_size(LIQUID_GROUP)
fn make_seeds(@builtin(global_invocation_id) id: vec3u) {
    let index = thread_of(id);
    if (index >= counts.leaves) {
        return;
    }
    var rank = seed_starts[index];
    for (var k = 0u; k < 8u; k++) {
        let seed = seed_at(leaves[index], k);
        if (seed.volume > 0.0) {
            append(rank, seed);
            rank++;
        }
    }
}

// Nozzles make their particles on the host.
@compute @workgroup_size(LIQUID_GROUP)
fn emit(@builtin(global_invocation_id) id: vec3u) {
    if (thread_of(id) < emitted_count) {
        var particle = emitted[thread_of(id)];
        particle.extras = pack2x16float(vec2f(0.0, 1.0));
        particle.state = FRESH;
        append(thread_of(id), particle);
    }
}

@compute @workgroup_size(1)
fn finish_adding() {
    let wanted = counts_out.particles + counts_out.added + emitted_count;
    let kept = min(wanted, liquid.particle_capacity);
    status.overflow += wanted - kept;
    status.wanted_particles = max(status.wanted_particles, wanted);
    status.particles = kept;
    counts_out.next_id += kept - counts_out.particles;
    counts_out.particles = kept;
    counts_out.added = 0u;
}
