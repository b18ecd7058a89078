// Burners add an exact amount of fuel, shared among the cells of gas that they cover. Expansion then pushes it out,
// so the flow does not depend on the cell or the step.
#include "fire/burner.wgsl"
#include "fire/gas.wgsl"

const FULL_WEIGHT = 256.0;

// The sum of each burner's weights. Steps use the two halves in turn, and clear the other.
var<storage, read_write> burner_weights: array<atomic<u32>>;

fn weight_index(burner: u32, step: u32) -> u32 {
    return burner + FIRE_MAX_BURNERS * (step & 1u);
}

// In cells.
fn burner_distance(burner: u32, x: vec3f) -> f32 {
    let t = (f32(grid.substep) + 0.5) * grid.dt;
    let rotation = quat_mul(quat_exp(t * burners[burner].spin), burners[burner].rotation);
    let arm = x - burners[burner].position - t * burners[burner].travel;
    if (length(arm) > burners[burner].shape.reach + 2.0 * grid.cell) {
        return 2.0;
    }
    return shape_distance(burners[burner].shape, unrotate(rotation, arm)).w / grid.cell;
}

// The faint rim takes over when the burner is thinner than a cell, or is sunk into a solid.
fn burner_weight(distance: f32) -> u32 {
    return u32(FULL_WEIGHT * saturate(0.5 - distance) + 4.0 * saturate(1.6 - distance));
}

fn is_emitting(burner: u32) -> bool {
    return burners[burner].once == 0u || grid.substep == 0u;
}

@compute @workgroup_size(128)
fn weigh(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    if (bricks[brick].slot == 0u) {
        return;
    }
    for (var burner = 0u; burner < grid.burner_count; burner++) {
        if (burners[burner].fuel == 0.0 || !is_emitting(burner) || !burner_touches(burner, bricks[brick].corner)) {
            continue;
        }
        var sum = 0u;
        for (var index = thread; index < 512u; index += 128u) {
            let weight = burner_weight(burner_distance(burner, cell_centre(brick, cell_of(index))));
            if (weight > 0u && holds_gas(brick, index)) {
                sum += weight;
            }
        }
        if (sum > 0u) {
            atomicAdd(&burner_weights[weight_index(burner, grid.step)], sum);
        }
    }
}

fn emit_into(burner: u32, place: u32, share: f32) {
    var gas = load_gas(place);
    let added = share * burners[burner].fuel * (vec4f(1.0, 0.0, 0.0, 0.0) + burners[burner].air * AIR);
    gas.moles += added;
    gas.energy += curve_value(enthalpy_curve(added, 0.0), 1e-3 * burners[burner].warmth);
    if (burners[burner].pilot != 0u) {
        gas.nearness = max(gas.nearness, FRONT_REACH + 0.5);
    }
    store_gas(place, gas);
}

fn prepare_next_step(thread: u32) {
    for (var burner = thread; burner < FIRE_MAX_BURNERS; burner += 128u) {
        atomicStore(&burner_weights[weight_index(burner, grid.step + 1u)], 0u);
    }
    for (var burner = 0u; thread == 0u && burner < grid.burner_count; burner++) {
        let total = atomicLoad(&burner_weights[weight_index(burner, grid.step)]);
        if (total == 0u && burners[burner].fuel > 0.0 && is_emitting(burner)) {
            status.blocked_burner = burners[burner].object;
        }
    }
}

@compute @workgroup_size(128)
fn emit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    if (brick == 0u) {
        prepare_next_step(thread);
    }
    for (var burner = 0u; burner < grid.burner_count; burner++) {
        if (!is_emitting(burner) || !burner_touches(burner, bricks[brick].corner)) {
            continue;
        }
        let total = max(f32(atomicLoad(&burner_weights[weight_index(burner, grid.step)])), 1.0);
        for (var index = thread; index < 512u; index += 128u) {
            let weight = burner_weight(burner_distance(burner, cell_centre(brick, cell_of(index))));
            if (weight > 0u && holds_gas(brick, index)) {
                emit_into(burner, 512u * slot + index, f32(weight) / total);
            }
        }
    }
}

// Sets the velocity inside burners that are jets.
@compute @workgroup_size(128)
fn drive(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    for (var burner = 0u; burner < grid.burner_count; burner++) {
        if (burners[burner].driven == 0u || !burner_touches(burner, bricks[brick].corner)) {
            continue;
        }
        for (var index = thread; index < 512u; index += 128u) {
            let cell = cell_of(index);
            let place = 512u * slot + index;
            if (burner_distance(burner, cell_centre(brick, cell)) >= 1.3) {
                continue;
            }
            /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
                let distance = burner_distance(burner, cell_centre(brick, cell) - 0.5 * grid.cell * vec3f(unit(axis)));
                if (distance < 0.75 && !is_solid(place) && !is_solid(place_near(brick, cell - unit(axis)))) {
                    let jet = burners[burner].jet[axis] - grid.wind[axis];
                    velocity[in_plane(place, axis, 3u)] = mix(face(axis, place), jet, saturate(0.75 - distance));
                }
            }
        }
    }
}
