// The projection: flexible conjugate gradients around the multigrid cycle, with one reduction in each iteration. The
// GPU itself stops the iterations, by zeroing their indirect arguments.
#include "fire/equation.wgsl"
#include "gpu/workgroup.wgsl"

// Three entries for each live brick: b·b; then z·r, z·Az, z·q, r·r; then r·Az, r·q, Az·Az, Az·q. Here r is the
// residual, z the cycle's correction, and q the matrix times the direction before.
var<storage, read_write> products: array<vec4f>;
var<storage, read_write> solve_out: FireSolve;
var<storage, read> brick_groups: vec4u;

var<workgroup> residual_tile: array<f32, 584>; // 8³, then 4³ and 2³.
var<workgroup> stencil_tile: array<vec4f, 584>;
var<workgroup> brick_speed: atomic<u32>;

// Pa for one unit of π.
fn pressure_unit() -> f32 {
    return FIRE_DENSITY * grid.cell / grid.dt;
}

fn pressures(places: vec3u) -> vec3f {
    return vec3f(pressure[places.x], pressure[places.y], pressure[places.z]);
}

fn tile_start(level: u32) -> u32 {
    return select(select(576u, 512u, level == 1u), 0u, level == 0u);
}

fn child_in_tile(level: u32, thread: u32, child: u32) -> u32 {
    let side = 8u >> level;
    let cell = 2u * (vec3u(thread, thread / side, thread / (side * side)) % side) + child_offset(child);
    return tile_start(level - 1u) + cell.x + 2u * side * (cell.y + 2u * side * cell.z);
}

// Sums the brick's residuals into the three levels that are stored by brick.
fn coarsen_brick(slot: u32, thread: u32) {
    /* unroll */ for (var level = 1u; level < 4u; level++) {
        workgroupBarrier();
        let count = 512u >> (3u * level);
        if (thread < count) {
            let at = hierarchy.levels[level].first + count * slot + thread;
            var residual = 0.0;
            /* unroll */ for (var child = 0u; child < 8u; child++) {
                residual += residual_tile[child_in_tile(level, thread, child)];
            }
            coarse_residuals[at] = residual;
            if (level < 3u) {
                residual_tile[tile_start(level) + thread] = residual;
            }
        }
    }
}

fn coarsen_brick_stencils(slot: u32, thread: u32) {
    /* unroll */ for (var level = 1u; level < 4u; level++) {
        workgroupBarrier();
        let count = 512u >> (3u * level);
        if (thread < count) {
            var stencil = vec4f(0.0);
            /* unroll */ for (var child = 0u; child < 8u; child++) {
                stencil += stencil_share(child) * stencil_tile[child_in_tile(level, thread, child)];
            }
            stencils_out[hierarchy.levels[level].first + count * slot + thread] = stencil;
            if (level < 3u) {
                stencil_tile[tile_start(level) + thread] = stencil;
            }
        }
    }
}

// Finds the residual of the last step's pressure, and the coarse equations.
@compute @workgroup_size(256)
fn begin(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    var goal = 0.0;
    /* unroll */ for (var part = 0u; part < 2u; part++) {
        let index = thread + 256u * part;
        let place = 512u * slot + index;
        let around = places_around(brick, index);
        let row = fine_row(place, around);
        let outflow = dot(upper_faces(around) - lower_faces(place), vec3f(1.0));
        let wanted = select(0.0, field(VOLUME, place) * grid.cell / grid.dt - outflow, row.diagonal > 0.0);
        let residual = wanted - apply_row(row, pressure[place], pressures(around.low), pressures(around.high)) / pressure_unit();
        scratch[in_plane(place, RESIDUAL, 4u)] = residual;
        residual_tile[index] = residual;
        stencil_tile[index] = vec4f(row.low, row.ground);
        goal += wanted * wanted;
    }
    coarsen_brick(slot, thread);
    coarsen_brick_stencils(slot, thread);
    let total = workgroup_sum(vec4f(goal, 0.0, 0.0, 0.0), thread, 256u);
    if (thread == 0u) {
        products[3u * brick] = total;
    }
}

fn corrections(places: vec3u) -> vec3f {
    return vec3f(scratch[in_plane(places.x, CORRECTION, 4u)], scratch[in_plane(places.y, CORRECTION, 4u)],
                 scratch[in_plane(places.z, CORRECTION, 4u)]);
}

// Before the first iteration these planes hold what other passes left.
fn earlier(place: u32, plane: u32) -> f32 {
    if (cycle.index == 0u) {
        return 0.0;
    }
    return scratch[in_plane(place, plane, 4u)];
}

@compute @workgroup_size(64)
fn multiply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    var first = vec4f(0.0);
    var second = vec4f(0.0);
    for (var index = thread; index < 512u; index += 64u) {
        let place = 512u * slot + index;
        let around = places_around(brick, index);
        let z = scratch[in_plane(place, CORRECTION, 4u)];
        let r = scratch[in_plane(place, RESIDUAL, 4u)];
        let q = earlier(place, DIRECTION_IMAGE);
        let image = apply_row(fine_row(place, around), z, corrections(around.low), corrections(around.high));
        scratch_images[in_plane(place, 0u, 4u)] = image;
        first += vec4f(z * r, z * image, z * q, r * r);
        second += vec4f(r * image, r * q, image * image, image * q);
    }
    first = workgroup_sum(first, thread, 64u);
    second = workgroup_sum(second, thread, 64u);
    if (thread == 0u) {
        products[3u * brick + 1u] = first;
        products[3u * brick + 2u] = second;
    }
}

// Makes the correction conjugate to the last direction, and works out the residual that the step along it will leave.
fn take_step(goal: f32, first: vec4f, second: vec4f) {
    var state = solve_out;
    if (cycle.index == 0u) {
        // A billionth of a cell in a step counts as no flow at all.
        let faintest = 1e-9 * grid.cell / grid.dt / cycle.tolerance;
        state.goal = max(goal, 512.0 * f32(brick_groups.w + 1u) * faintest * faintest);
        state.curvature = 0.0;
        state.image_norm = 0.0;
    }
    state.beta = select(0.0, -first.z / state.curvature, state.curvature > 0.0);
    state.curvature = first.y + state.beta * first.z;
    state.image_norm = second.z + state.beta * (2.0 * second.w + state.beta * state.image_norm);
    state.alpha = select(0.0, first.x / state.curvature, state.curvature > 1e-30);
    let left = first.w - state.alpha * (2.0 * (second.x + state.beta * second.y) - state.alpha * state.image_norm);
    let residual = sqrt(max(left, 0.0) / state.goal);
    let unfinished = residual > cycle.tolerance && state.alpha != 0.0;
    state.running = u32(unfinished);
    state.update_groups = brick_groups.xyz;
    state.cycle_groups = brick_groups.xyz * state.running;
    state.cycles++;
    if (!unfinished || cycle.index + 1u == cycle.count) {
        state.worst_residual = max(state.worst_residual, residual);
        state.most_cycles = max(state.most_cycles, cycle.index + select(1u, 3u, unfinished));
    }
    solve_out = state;
}

@compute @workgroup_size(256)
fn choose_step(@builtin(local_invocation_index) thread: u32) {
    let running = cycle.index == 0u || solve_out.running != 0u;
    var goal = vec4f(0.0);
    var first = vec4f(0.0);
    var second = vec4f(0.0);
    for (var brick = thread; running && brick < brick_groups.w; brick += 256u) {
        goal += products[3u * brick];
        first += products[3u * brick + 1u];
        second += products[3u * brick + 2u];
    }
    goal = workgroup_sum(goal, thread, 256u);
    first = workgroup_sum(first, thread, 256u);
    second = workgroup_sum(second, thread, 256u);
    if (thread == 0u && running) {
        take_step(goal.x, first, second);
    } else if (thread == 0u) {
        solve_out.update_groups = vec3u(0u);
    }
}

@compute @workgroup_size(256)
fn update(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let slot = bricks[flat_group(group)].slot;
    if (slot == 0u) {
        return;
    }
    let more = solve.running != 0u && cycle.index + 1u < cycle.count;
    /* unroll */ for (var part = 0u; part < 2u; part++) {
        let index = thread + 256u * part;
        let place = 512u * slot + index;
        let direction = scratch[in_plane(place, CORRECTION, 4u)] + solve.beta * earlier(place, DIRECTION);
        pressure[place] += solve.alpha * pressure_unit() * direction;
        if (more) {
            let image = scratch_images[in_plane(place, 0u, 4u)] + solve.beta * earlier(place, DIRECTION_IMAGE);
            let residual = scratch[in_plane(place, RESIDUAL, 4u)] - solve.alpha * image;
            scratch[in_plane(place, DIRECTION, 4u)] = direction;
            scratch[in_plane(place, DIRECTION_IMAGE, 4u)] = image;
            scratch[in_plane(place, RESIDUAL, 4u)] = residual;
            residual_tile[index] = residual;
        }
    }
    if (more) {
        coarsen_brick(slot, thread);
    }
}

// Subtracts the pressure gradient, and finds the top speed.
@compute @workgroup_size(256)
fn project(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    if (thread == 0u) {
        atomicStore(&brick_speed, 0u);
    }
    workgroupBarrier();
    let limit = 4.0 * FIRE_LONGEST_TRACE * grid.cell / grid.dt;
    var speed = 0.0;
    /* unroll */ for (var part = 0u; part < 2u; part++) {
        let index = thread + 256u * part;
        let place = 512u * slot + index;
        let below = places_around(brick, index).low;
        let density = field(FIRE_DENSITY_PLANE, place);
        let others = densities(below);
        let own = pressure[place];
        let rise = select(0.0, own, density > 0.0) - select(vec3f(0.0), pressures(below), others > vec3f(0.0));
        let free = min(others, vec3f(density)) >= vec3f(0.0);
        let change = select(vec3f(0.0), 2.0 * rise / (max(density + others, vec3f(0.02)) * pressure_unit()), free);
        var faces = clamp(lower_faces(place) - change, vec3f(-limit), vec3f(limit));
        if (!is_finite3(change)) {
            faces = vec3f(0.0);
        }
        if (density <= 0.0 && own != 0.0) {
            pressure[place] = 0.0;
        }
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            velocity[in_plane(place, axis, 3u)] = faces[axis];
        }
        speed = max(speed, greatest(abs(faces + grid.wind)));
    }
    atomicMax(&brick_speed, bitcast<u32>(speed));
    workgroupBarrier();
    if (thread == 0u) {
        ledger[slot].speed = max(ledger[slot].speed, bitcast<f32>(atomicLoad(&brick_speed)));
    }
}
