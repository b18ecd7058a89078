// The particles' whole substep in one kernel: gather from the grid, move, update the material, and scatter for the
// next substep (Hu et al. 2018, fused as by Wang et al. 2020).
#include "mpm/passage.wgsl"
#include "mpm/pools.wgsl"
#include "mpm/tile.wgsl"

override HAS_NOZZLES: bool = false;

var<uniform> nozzle_velocities: array<vec4f, MPM_SOURCES>;

fn per_metre(slope: mat3x3f) -> mat3x3f {
    return mat3x3f(slope[0] * grid.inverse_cell.x, slope[1] * grid.inverse_cell.y, slope[2] * grid.inverse_cell.z);
}

fn bounded(m: mat3x3f, size: f32) -> mat3x3f {
    let most = vec3f(size);
    return mat3x3f(clamp(m[0], -most, most), clamp(m[1], -most, most), clamp(m[2], -most, most));
}

// The momentum m (v + Q d), where Q = C − 4 dt τ / (ρ h²), and the share `curved` of the quadratic part. The bounds keep
// each node's share within `to_sum`.
fn momentum_of(field: Motion, stress: mat3x3f, mass: f32, curved: f32) -> Motion {
    let scale = mass * substep.dt / grid.spacing;
    let slope = (field.slope - per_metre(stress) * (4.0 * substep.dt)) * scale;
    let square = bounded(field.curvature.square * (curved * scale), 0.1 * mass);
    let mixed = bounded(field.curvature.mixed * (curved * scale), 0.1 * mass);
    return Motion(field.velocity * scale, bounded(slope, 0.6 * mass), Curvature(square, mixed));
}

fn advance_particle(i: u32, tag: u32, before: vec4u, origin: vec3u, near_solid: bool) {
    if ((tag & TAG_DEAD) != 0u) {
        return;
    }
    let material = materials[tag_material(tag)];
    var elastic = load_strain(i, before, material);
    let corner = min(first_node(before.xyz) - origin, vec3u(5u));
    var pool = 0.0;
    if (is_kind(material, SAND)) {
        pool = pool_mean(tile_node(corner + 1u));
    }
    var field = gather(corner, place_fraction(before.xyz));
    var across = 0u;
    if (HAS_THIN) {
        across = tags[i].across;
        field = gather_across(field, corner, place_fraction(before.xyz), across);
    }

    if (HAS_NOZZLES && tag >= TAG_NOZZLE_TICK) {
        field = Motion(nozzle_velocities[tag_material(tag) / 2u].xyz, mat3x3f(), Curvature());
    }

    var passage = Passage(substep.dt * field.velocity, HUGE, vec4f(HUGE));
    if (HAS_SOLIDS && near_solid) {
        passage = pass_solids(before.xyz, corner, passage.travel, is_kind(material, WATER));
    }
    let travel = vec3i(round(passage.travel * grid.inverse_cell * PLACE_UNIT));
    let free = clamp(before.xyz + bitcast<vec3u>(travel), lowest_place(), highest_place());
    // A particle that outruns the sort waits at the edge of its tile. It keeps its momentum, and is counted.
    let place = clamp(free, origin << vec3u(PLACE_BITS), ((origin + 6u) << vec3u(PLACE_BITS)) - 1u);
    if (any(place != free)) {
        tags[i].word = tag | TAG_HELD;
    }

    let rate = per_metre(field.slope);
    let sheared = shear_rate(rate) * substep.dt;
    if (is_pooled(material, across)) {
        elastic.volume = pooled_volume(elastic, pool, sheared);
    }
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
            next_across = mirror_across(nodes_across(next_corner, fraction, passage.face), place, passage.face.xyz);
        }
        if (next_across != across) {
            tags[i].across = next_across;
        }
    }
    if (is_pooled(material, next_across)) {
        add_to_pool(tile_node(next_corner + 1u), strain);
    }
    // Friction keeps grains from circulating through a surface, and to them a pressed solid would only seem larger.
    if (passage.gap < TOUCH_GAP && (is_kind(material, WATER) || is_kind(material, GOO))) {
        press_nodes(next_corner, next_across);
    }
    // A twin knows only its divider, so even grains would slide on through a solid that crosses that.
    if (HAS_THIN && passage.gap < TOUCH_GAP) {
        press_twins(next_corner, next_across);
    }
    let mass = material.mass * SUM_UNIT;
    // A node behind a solid would keep whatever speed it gained, and draw the particle through.
    let clear = passage.gap > 1.5 && (across | next_across) == 0u;
    let curved = select(0.0, curvature_kept(sheared), is_kind(material, SAND) && clear);
    scatter(next_corner, fraction, momentum_of(field, specific_stress(strain, rate, material), mass, curved), mass, next_across);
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
            advance_particle(i, tag, place, 4u * unpack_cell(run.block), run.near_solid != 0u);
            tag = next_tag;
            place = next_place;
        }
        workgroupBarrier();
        flush_tile(thread);
    }
}
