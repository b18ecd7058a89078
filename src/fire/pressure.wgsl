// The two ends of the projection: the divergence that the solve must remove, and the gradient that removes it.
#include "fire/conjugate.wgsl"

var<storage, read_write> velocity_quads: array<vec4f>;
var<workgroup> brick_speed: atomic<u32>;

fn pressure_star(at: QuadPlaces) -> Star {
    return make_star(pressure_quads[at.own], pressure_quads[at.low.x].w, pressure_quads[at.high.x].x, pressure_quads[at.low.y],
        pressure_quads[at.high.y], pressure_quads[at.low.z], pressure_quads[at.high.z]);
}

fn face_quad(axis: u32, place: u32) -> vec4f {
    return velocity_quads[quad_in_plane(place, axis, 3u)];
}

fn outflow(places: QuadPlaces) -> vec4f {
    let left = face_quad(0u, places.own);
    let right = vec4f(left.yzw, velocity_quads[quad_in_plane(places.high.x, 0u, 3u)].x);
    return (right - left) + (face_quad(1u, places.high.y) - face_quad(1u, places.own)) + (face_quad(2u, places.high.z) - face_quad(2u, places.own));
}

// Finds the residual of the last step's pressure, and the coarse equations.
@compute @workgroup_size(128)
fn begin(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    let places = quads_around(brick, quad_cell(thread));
    let rows = fine_rows(places);
    let growth = field_quads[quad_in_plane(places.own, VOLUME, FIRE_PLANES)];
    let wanted = select(vec4f(0.0), growth * (grid.cell / grid.dt) - outflow(places), rows.diagonal > vec4f(0.0));
    let residual = wanted - apply_rows(rows, pressure_star(places)) * (1.0 / pressure_unit());
    solve_quads[in_solve(places.own, RESIDUAL)] = residual;
    plant_residuals(thread, residual, dot(wanted, wanted));
    plant_stencils(thread, rows);
    /* unroll */ for (var level = 1u; level < 4u; level++) {
        workgroupBarrier();
        if (thread < (512u >> (3u * level))) {
            coarsen_stencils(level, slot, thread);
            let sum = coarsen_residuals(level, slot, thread);
            if (level == 3u) {
                products[3u * brick] = vec4f(sum.y, 0.0, 0.0, 0.0);
            }
        }
    }
}

// Subtracts the pressure gradient, and finds the top speed.
@compute @workgroup_size(128)
fn project(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    if (thread == 0u) {
        atomicStore(&brick_speed, 0u);
    }
    let places = quads_around(brick, quad_cell(thread));
    let densities = field_star(FIRE_DENSITY_PLANE, places);
    let pressures = pressure_star(places);
    let before = mat3x4f(face_quad(0u, places.own), face_quad(1u, places.own), face_quad(2u, places.own));
    let own = select(vec4f(0.0), pressures.centre, densities.centre > vec4f(0.0));
    let limit = vec4f(4.0 * FIRE_LONGEST_TRACE * grid.cell / grid.dt);
    var speeds = vec4f(0.0);
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        let other = densities.low[axis];
        let rise = own - select(vec4f(0.0), pressures.low[axis], other > vec4f(0.0));
        let free = min(other, densities.centre) >= vec4f(0.0);
        let change = select(vec4f(0.0), 2.0 * rise / (max(densities.centre + other, vec4f(0.02)) * pressure_unit()), free);
        let finite = (bitcast<vec4u>(change) & vec4u(0x7f800000u)) != vec4u(0x7f800000u);
        let faces = select(vec4f(0.0), clamp(before[axis] - change, -limit, limit), finite);
        velocity_quads[quad_in_plane(places.own, axis, 3u)] = faces;
        speeds = max(speeds, abs(faces + grid.wind[axis]));
    }
    // Only the cells that hold no gas are written, since other threads read the rest.
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        if (own[i] != pressures.centre[i]) {
            pressure_quads[places.own][i] = 0.0;
        }
    }
    workgroupBarrier();
    atomicMax(&brick_speed, bitcast<u32>(max(greatest(speeds.xyz), speeds.w)));
    workgroupBarrier();
    if (thread == 0u) {
        ledger[slot].speed = max(ledger[slot].speed, bitcast<f32>(atomicLoad(&brick_speed)));
    }
}
