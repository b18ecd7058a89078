// The particles' whole substep in one kernel: gather from the grid, move, update the material, and scatter for the
// next substep (Hu et al. 2018, fused as by Wang et al. 2020). Both transfers go through a tile in workgroup memory.
#include "mpm/material.wgsl"
#include "mpm/rider.wgsl"

const THREADS = 128u;
const TILE_PARTS = 4u; // Nodes of the tile for each thread.

override HAS_NOZZLES: bool = false;

var<uniform> nozzle_velocities: array<vec4f, MPM_SOURCES>;

// A plane for each channel, so that one bounds check serves all of a node's.
var<workgroup> tile_velocities: array<array<f32, TILE_WORDS>, 3>;
var<workgroup> tile_sums: array<array<atomic<i32>, TILE_WORDS>, 4>;

// A velocity field about a particle. Columns of `slope` are its change over one cell along each axis.
struct Affine {
    velocity: vec3f,
    slope: mat3x3f,
}

fn tile_velocity(word: u32) -> vec3f {
    return vec3f(tile_velocities[0][word], tile_velocities[1][word], tile_velocities[2][word]);
}

fn tile_position(node: vec3u) -> vec3f {
    return node_position(4u * unpack_block(chunk.block) + node);
}

// The sums over 27 nodes, one axis at a time.
fn gather(corner: vec3u, fraction: vec3f) -> Affine {
    let first = tile_word(corner);
    let w = spline_weights(fraction);
    let moment = 4.0 * mat3x3f(w[0] * (-0.5 - fraction), w[1] * (0.5 - fraction), w[2] * (1.5 - fraction));
    var field = Affine();
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        var layer = mat3x3f();
        /* unroll */ for (var j = 0u; j < 3u; j++) {
            let word = first + 8u * j + 68u * k;
            let a = tile_velocity(word);
            let b = tile_velocity(word + 1u);
            let c = tile_velocity(word + 2u);
            let row = w[0].x * a + w[1].x * b + w[2].x * c;
            layer[0] += w[j].y * (moment[0].x * a + moment[1].x * b + moment[2].x * c);
            layer[1] += moment[j].y * row;
            layer[2] += w[j].y * row;
        }
        field.slope += mat3x3f(w[k].z * layer[0], w[k].z * layer[1], moment[k].z * layer[2]);
        field.velocity += w[k].z * layer[2];
    }
    return field;
}

// Replaces each node that lies across a thin solid by its twin.
fn gather_across(gathered: Affine, corner: vec3u, fraction: vec3f, across: u32) -> Affine {
    var field = gathered;
    for (var left = across; left != 0u; left &= left - 1u) {
        let node = stencil_node(fraction, firstTrailingBit(left));
        let twin = followed_velocity(tile_node(corner + node.step), true, tile_position(corner + node.step));
        let change = node.weight * (twin - tile_velocity(tile_word(corner + node.step)));
        field.velocity += change;
        field.slope += 4.0 * mat3x3f(change * node.arm.x, change * node.arm.y, change * node.arm.z);
    }
    return field;
}

// Rounds numbers under 2²² with one addition, where a conversion would run at an eighth of the speed.
fn to_sum(weight: f32, value: vec4f) -> vec4i {
    return bitcast<vec4i>(fma(vec4f(weight), value, vec4f(12582912.0))) - 0x4b400000;
}

fn add_to_tile(word: u32, value: vec4i) {
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicAdd(&tile_sums[c][word], value[c]);
    }
}

fn add_to_twin(node: vec3u, value: vec4i) {
    let word = node_word(tile_node(node), true);
    /* unroll */ for (var c = 0u; c < 4u; c++) {
        atomicAdd(&sums[word + 64u * c], value[c]);
    }
}

// `momentum` and `mass` are in the units of the sums. The centre node takes whatever rounding left over, so the
// grid receives exactly the particle's mass and momentum.
fn scatter(corner: vec3u, fraction: vec3f, momentum: Affine, mass: f32, across: u32) {
    let first = tile_word(corner);
    let w = spline_weights(fraction);
    let at_corner = momentum.velocity - momentum.slope * (fraction + 0.5);
    var left = vec4i(round(vec4f(momentum.velocity, mass)));
    /* unroll */ for (var k = 0u; k < 3u; k++) {
        /* unroll */ for (var j = 0u; j < 3u; j++) {
            let at_row = at_corner + f32(k) * momentum.slope[2] + f32(j) * momentum.slope[1];
            /* unroll */ for (var i = 0u; i < 3u; i++) {
                if (i + 3u * j + 9u * k != CENTRE_NODE && (across & (1u << (i + 3u * j + 9u * k))) == 0u) {
                    let share = to_sum(w[i].x * (w[j].y * w[k].z), vec4f(at_row + f32(i) * momentum.slope[0], mass));
                    add_to_tile(first + i + 8u * j + 68u * k, share);
                    left -= share;
                }
            }
        }
    }
    if (HAS_THIN) {
        for (var bits = across & ~(1u << CENTRE_NODE); bits != 0u; bits &= bits - 1u) {
            let node = stencil_node(fraction, firstTrailingBit(bits));
            var share = to_sum(node.weight, vec4f(momentum.velocity + momentum.slope * node.arm, mass));
            share.w = max(share.w, 1); // A twin with mass is sure to be updated.
            add_to_twin(corner + node.step, share);
            left -= share;
        }
    }
    if ((across & (1u << CENTRE_NODE)) == 0u) {
        add_to_tile(first + 77u, left);
    } else {
        add_to_twin(corner + 1u, left);
    }
}

// Tells the nodes that carry a particle that it lies against a solid. Those across a thin one know already.
fn press_nodes(corner: vec3u, across: u32) {
    let first = tile_word(corner);
    /* unroll */ for (var k = 0u; k < 27u; k++) {
        atomicOr(&tile_sums[3][first + k % 3u + 8u * (k / 3u % 3u) + 68u * (k / 9u)], select(0, SUM_PRESSED, (across & (1u << k)) == 0u));
    }
}

// In cells from a solid: a particle is stopped at the first, and lies against it within the second.
const STOP_GAP = 0.05;
const TOUCH_GAP = 0.1;

struct Passage {
    travel: vec3f, // m.
    touching: bool,
    face: vec4f, // Of the nearest thin solid, as in MpmNear.
}

// Nodes only slow a particle near a solid. This stops it at the surface, which is what keeps it on its own side of a
// thin one, and eases it out if it is inside.
fn pass_solids(place: vec3u, corner: vec3u, travel: vec3f) -> Passage {
    var passage = Passage(travel, false, vec4f(0.0, 0.0, 0.0, HUGE));
    var nearest = nears[tile_node(corner + 1u)].riders;
    for (; nearest.x != 0u; nearest = vec3u(nearest.yz, 0u)) {
        let touch = touch_rider(nearest.x - 1u, place_position(place), substep.late_coast);
        let gap = max(touch.distance - STOP_GAP * grid.spacing, -0.1 * grid.spacing);
        let approach = dot(passage.travel - substep.dt * touch.velocity, touch.normal);
        passage.travel -= min(gap + approach, 0.0) * touch.normal;
        passage.touching = passage.touching || touch.distance + approach < TOUCH_GAP * grid.spacing;
        if (HAS_THIN && (riders[nearest.x - 1u].flags & RIDER_THIN) != 0u && touch.distance < passage.face.w) {
            passage.face = vec4f(touch.normal, max(touch.distance + approach, 0.0));
        }
    }
    return passage;
}

// The compatibility test of CPIC: which nodes of the stencil have a thin solid between them and the particle.
fn nodes_across(corner: vec3u, fraction: vec3f, own: vec4f) -> u32 {
    var across = 0u;
    for (var k = 0u; k < 27u; k++) {
        let node = stencil_node(fraction, k);
        let face = nears[tile_node(corner + node.step)].face;
        let arm = node.arm * grid.cell;
        let facing = dot(face.xyz, own.xyz);
        // No solid is nearer to the particle than its own face, so a plane that is has run past an edge.
        let behind_its = face.w - dot(arm, face.xyz) < -0.7 * own.w && facing < 0.7;
        let behind_own = own.w + dot(arm, own.xyz) < 0.0 && facing < -0.5;
        across |= u32(behind_its || behind_own) << k;
    }
    return across;
}

fn per_metre(slope: mat3x3f) -> mat3x3f {
    return mat3x3f(slope[0] * grid.inverse_cell.x, slope[1] * grid.inverse_cell.y, slope[2] * grid.inverse_cell.z);
}

// The affine momentum m (v + Q d), where Q = C − 4 dt τ / (ρ h²). Bounding Q keeps each share within `to_sum`.
fn momentum_of(field: Affine, stress: mat3x3f, mass: f32) -> Affine {
    let scale = mass * substep.dt / grid.spacing;
    let slope = (field.slope - per_metre(stress) * (4.0 * substep.dt)) * scale;
    let most = vec3f(0.6 * mass);
    return Affine(field.velocity * scale, mat3x3f(clamp(slope[0], -most, most), clamp(slope[1], -most, most), clamp(slope[2], -most, most)));
}

fn advance_particle(i: u32, tag: u32, before: vec4u, origin: vec3u, near_solid: bool) {
    if ((tag & TAG_DEAD) != 0u) {
        return;
    }
    let material = materials[tag_material(tag)];
    let elastic = load_strain(i, before, material);
    let corner = min(first_node(before.xyz) - origin, vec3u(5u));
    var field = gather(corner, place_fraction(before.xyz));
    var across = 0u;
    if (HAS_THIN) {
        across = tags[i].across;
        field = gather_across(field, corner, place_fraction(before.xyz), across);
    }

    if (HAS_NOZZLES && tag >= TAG_NOZZLE_TICK) {
        field = Affine(nozzle_velocities[tag_material(tag) / 2u].xyz, mat3x3f());
    }

    var passage = Passage(substep.dt * field.velocity, false, vec4f(HUGE));
    if (HAS_SOLIDS && near_solid) {
        passage = pass_solids(before.xyz, corner, passage.travel);
    }
    let travel = vec3i(round(passage.travel * grid.inverse_cell * PLACE_UNIT));
    let free = clamp(before.xyz + bitcast<vec3u>(travel), lowest_place(), highest_place());
    // A particle that outruns the sort waits at the edge of its tile. It keeps its momentum, and is counted.
    let place = clamp(free, origin << vec3u(PLACE_BITS), ((origin + 6u) << vec3u(PLACE_BITS)) - 1u);
    if (any(place != free)) {
        tags[i].word = tag | TAG_HELD;
    }

    let rate = per_metre(field.slope);
    let strain = advance_strain(elastic, rate * substep.dt, material, substep.dt);
    places[i] = vec4u(place, bitcast<u32>(strain.volume));
    if (!is_kind(material, WATER)) {
        shears[i] = pack_shear(strain);
    }

    let next_corner = min(first_node(place) - origin, vec3u(5u));
    let fraction = place_fraction(place);
    var next_across = 0u;
    if (HAS_THIN) {
        if (passage.face.w < CUT_REACH * grid.spacing) {
            next_across = nodes_across(next_corner, fraction, passage.face);
        }
        if (next_across != across) {
            tags[i].across = next_across;
        }
    }
    // Friction keeps grains from circulating through a surface, and to them a pressed solid would only seem larger.
    if (passage.touching && (is_kind(material, WATER) || is_kind(material, GOO))) {
        press_nodes(next_corner, next_across);
    }
    let mass = material.mass * SUM_UNIT;
    scatter(next_corner, fraction, momentum_of(field, specific_stress(strain, rate, material), mass), mass, next_across);
}

fn load_tile(thread: u32) {
    /* unroll */ for (var part = 0u; part < TILE_PARTS; part++) {
        let i = thread + part * THREADS;
        let word = tile_word(node_of_tile(i));
        let velocity = followed_velocity(64u * chunk.pages[i >> 6u] + (i & 63u), false, tile_position(node_of_tile(i)));
        /* unroll */ for (var c = 0u; c < 3u; c++) {
            tile_velocities[c][word] = velocity[c];
        }
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            atomicStore(&tile_sums[c][word], 0);
        }
    }
}

fn flush_tile(thread: u32) {
    /* unroll */ for (var part = 0u; part < TILE_PARTS; part++) {
        let i = thread + part * THREADS;
        let word = tile_word(node_of_tile(i));
        let to = node_word(64u * chunk.pages[i >> 6u] + (i & 63u), false);
        /* unroll */ for (var c = 0u; c < 4u; c++) {
            var sum = atomicLoad(&tile_sums[c][word]);
            if (HAS_SOLIDS && c == 3u && sum < 0) {
                atomicOr(&sums[to + 64u * c], SUM_PRESSED);
                sum &= ~SUM_PRESSED;
            }
            if (sum != 0) {
                atomicAdd(&sums[to + 64u * c], sum);
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn transfer(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) thread: u32) {
    for (var index = group.x; ; index += groups.x) {
        let run = open_chunk(index, thread);
        if (run.count == 0u) {
            return;
        }
        // Each particle is fetched a turn early, so that the wait overlaps the work on the one before.
        let last = run.first + run.count - 1u;
        var tag = tags[min(run.first + thread, last)].word;
        var place = places[min(run.first + thread, last)];
        load_tile(thread);
        workgroupBarrier();
        for (var i = run.first + thread; i <= last; i += THREADS) {
            let next_tag = tags[min(i + THREADS, last)].word;
            let next_place = places[min(i + THREADS, last)];
            advance_particle(i, tag, place, 4u * unpack_block(run.block), run.near_solid != 0u);
            tag = next_tag;
            place = next_place;
        }
        workgroupBarrier();
        flush_tile(thread);
    }
}
