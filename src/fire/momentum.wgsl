// Carries velocity along itself, semi-Lagrangian or with the MacCormack correction of Selle et al. 2008, and applies
// the forces and the velocities of solids.
#include "fire/obstacles.wgsl"

override SECOND_ORDER: bool = true;
override HAS_OBSTACLES: bool = false;
override STEERED: bool = false;

// @host
struct FireForces {
    axis: vec3f, // A point on the axis of the updraft and the swirl.
    updraft: f32,
    direction: vec3f,
    updraft_radius: f32,
    coriolis: f32,
    coriolis_radius: f32,
    buoyancy: f32,
    eddy_viscosity: f32,
    entrainment: f32,
}

var<uniform> forces: FireForces;
var<storage, read_write> next_velocity: array<f32>;
// Scratch, with four planes: the semi-Lagrangian velocity, and the range of what it was interpolated from.
var<storage, read_write> scratch: array<f32>;
var<storage, read_write> scratch_words: array<u32>;

// How many cells the gas moves in this step, at each of a cell's three lower faces.
fn face_travel(brick: u32, index: u32) -> mat3x3f {
    let cell = cell_of(index);
    let place = 512u * bricks[brick].slot + index;
    let around = places_around(brick, index);
    let own = lower_faces(place);
    let sums = own + upper_faces(around);
    var travel = mat3x3f();
    /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
        var at_face = own;
        /* unroll */ for (var turn = 1u; turn < 3u; turn++) {
            let other = (axis + turn) % 3u;
            let across = face(other, around.low[axis]) + face(other, place_near(brick, cell - unit(axis) + unit(other)));
            at_face[other] = 0.25 * (sums[other] + across);
        }
        travel[axis] = clamp((at_face + grid.wind) * (grid.dt / grid.cell), vec3f(-FIRE_LONGEST_TRACE), vec3f(FIRE_LONGEST_TRACE));
    }
    return travel;
}

// The indices of the eight faces around a point, in a buffer with `planes` planes: four below it in z, then four above.
struct Corners {
    near: vec4u,
    far: vec4u,
}

fn corners_of(brick: u32, point: vec3f, plane: u32, planes: u32) -> Corners {
    let low = vec3u(vec3i(floor(point)) + 8);
    let high = low + 1u;
    let link_xy = (vec4u(low.x, high.x, low.x, high.x) >> vec4u(3u)) + 3u * (vec4u(low.y, low.y, high.y, high.y) >> vec4u(3u));
    let cell_xy = (vec4u(low.x, high.x, low.x, high.x) & vec4u(7u)) + 8u * (vec4u(low.y, low.y, high.y, high.y) & vec4u(7u));
    var corners = Corners(cell_xy + 64u * (low.z & 7u) + 512u * plane, cell_xy + 64u * (high.z & 7u) + 512u * plane);
    /* unroll */ for (var i = 0u; i < 4u; i++) {
        corners.near[i] += 512u * planes * bricks[brick].links[link_xy[i] + 9u * (low.z >> 3u)];
        corners.far[i] += 512u * planes * bricks[brick].links[link_xy[i] + 9u * (high.z >> 3u)];
    }
    return corners;
}

fn trilinear(near: vec4f, far: vec4f, point: vec3f) -> f32 {
    let t = point - floor(point);
    let plane = mix(near, far, t.z);
    let row = mix(plane.xy, plane.zw, t.y);
    return mix(row.x, row.y, t.x);
}

fn four_faces(at: vec4u) -> vec4f {
    return vec4f(velocity[at.x], velocity[at.y], velocity[at.z], velocity[at.w]);
}

fn four_predictions(at: vec4u) -> vec4f {
    return vec4f(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]);
}

@compute @workgroup_size(256)
fn predict(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    for (var index = thread; index < 512u; index += 256u) {
        let travel = face_travel(brick, index);
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            let departure = vec3f(cell_of(index)) - travel[axis];
            let corners = corners_of(brick, departure, axis, 3u);
            let near = four_faces(corners.near);
            let far = four_faces(corners.far);
            let at = in_plane(512u * slot + index, axis, 4u);
            scratch[at] = trilinear(near, far, departure);
            if (SECOND_ORDER) {
                let low = min(near, far);
                let high = max(near, far);
                scratch_words[at] = pack2x16float(vec2f(min(least(low.xyz), low.w), max(greatest(high.xyz), high.w)));
            }
        }
    }
}

// Gravity less the hydrostatic pressure of ambient air, so that still air feels nothing. Near the axis gravity is warped,
// which leans the plume, and a truncated Coriolis force turns inflow into rotation.
fn acceleration(x: vec3f, u: vec3f, density: f32) -> vec3f {
    let lift = forces.buoyancy * max(1.0 - 1.0 / density, -12.0);
    if (!STEERED) {
        return lift * grid.gravity;
    }
    let arm = x - forces.axis;
    let along = dot(arm, forces.direction);
    let squared = dot(arm, arm) - along * along;
    let falloff = exp(-squared / vec2f(forces.updraft_radius * forces.updraft_radius, forces.coriolis_radius * forces.coriolis_radius));
    let gravity = mix(grid.gravity, -length(grid.gravity) * forces.direction, saturate(forces.updraft * falloff.x));
    return lift * gravity + forces.coriolis * falloff.y * cross(vec3f(0.0, 1.0, 0.0), u);
}

fn gas_density(stored: f32) -> f32 {
    return select(stored, 1.0, stored == 0.0);
}

// Momentum that eddies smaller than a cell bring from its neighbours. Interpolation mixes velocities by volume, but air
// that enters a flame weighs up to seven times as much as what it joins, so it is given the rest of its weight here.
fn eddy_exchange(place: u32, around: Around, density: f32) -> vec3f {
    let own = lower_faces(place);
    let to_cells = grid.dt / grid.cell;
    let inflow = array(to_cells * (own + grid.wind), -to_cells * (upper_faces(around) + grid.wind));
    var sum = vec4f(0.0);
    /* unroll */ for (var side = 0u; side < 6u; side++) {
        let other = select(around.low, around.high, side >= 3u)[side % 3u];
        let ratio = gas_density(field(FIRE_DENSITY_PLANE, other)) / density;
        let slip = lower_faces(other) - own;
        let eddy = forces.eddy_viscosity * to_cells * length(slip * vec3f(1 - unit(side % 3u))) * 0.5 * (1.0 + ratio);
        let entrained = forces.entrainment * max(inflow[side / 3u][side % 3u], 0.0) * max(ratio - 1.0, 0.0);
        sum += select(0.0, eddy + entrained, ratio > 0.0) * vec4f(slip, 1.0);
    }
    return sum.xyz / (1.0 + 2.0 * sum.w);
}

@compute @workgroup_size(256)
fn correct(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    let brick = flat_group(group);
    let slot = bricks[brick].slot;
    if (slot == 0u) {
        return;
    }
    for (var index = thread; index < 512u; index += 256u) {
        let place = 512u * slot + index;
        let around = places_around(brick, index);
        let below = around.low;
        let travel = face_travel(brick, index);
        let density = field(FIRE_DENSITY_PLANE, place);
        let exchanged = eddy_exchange(place, around, gas_density(max(density, 0.0)));
        /* unroll */ for (var axis = 0u; axis < 3u; axis++) {
            let at = in_plane(place, axis, 4u);
            var value = scratch[at];
            if (SECOND_ORDER) {
                let arrival = vec3f(cell_of(index)) + travel[axis];
                let corners = corners_of(brick, arrival, axis, 4u);
                let returned = trilinear(four_predictions(corners.near), four_predictions(corners.far), arrival);
                let range = unpack2x16float(scratch_words[at]);
                value = clamp(value + 0.5 * (face(axis, place) - returned), range.x, range.y);
            }
            let x = cell_centre(brick, cell_of(index)) - 0.5 * grid.cell * vec3f(unit(axis));
            let other = field(FIRE_DENSITY_PLANE, below[axis]);
            if (min(density, other) < 0.0) {
                value = -grid.wind[axis];
                if (HAS_OBSTACLES) {
                    let solid = select(place, below[axis], other < 0.0);
                    value += obstacle_velocity(field(FIRE_OBSTACLE_PLANE, solid), x)[axis];
                }
            } else {
                let mean = 0.5 * (gas_density(density) + gas_density(other));
                value += exchanged[axis] + grid.dt * acceleration(x, travel[axis] * (grid.cell / grid.dt), mean)[axis];
            }
            next_velocity[in_plane(place, axis, 3u)] = value;
        }
    }
}
