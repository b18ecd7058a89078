// Riders: this solver's copies of the exchange's proxies, which it moves along with its own substeps.
#include "geometry/shape.wgsl"
#include "mpm/state.wgsl"

const RIDER_THIN = 1u; // Stencils can reach across it.
const RIDER_PUSHED = 2u; // It belongs to a solver, which wants to know what it felt.
const RIDER_ABSENT = 4u;

// @host
struct MpmRider {
    position: vec3f,
    flags: u32,
    rotation: vec4f,
    velocity: vec3f,
    friction: f32,
    spin: vec3f,
    skin: f32, // Added all round, so that particles cannot step over it, m.
    offset: vec3f,
    body: u32,
    contact_mass: f32, // The running sums of its pushes, as they were a substep ago.
    contact_inertia: f32,
    shape: Shape,
}

// The solids about one node.
// @host
struct MpmNear {
    // The nearest face of the divider: its normal, and the node's distance from it. Zero when there is none.
    face: vec4f,
    riders: vec3u, // The nearest three, plus one; or zero.
    divider: u32, // The nearest thin one, likewise.
}

var<storage, read_write> riders: array<MpmRider>;
var<storage, read_write> nears: array<MpmNear>;

// In cells: stencils are cut this close to a thin solid.
const CUT_REACH = 2.2;

struct Touch {
    normal: vec3f,
    distance: f32,
    velocity: vec3f, // Of the solid there.
    arm: vec3f, // From its centre of mass.
}

fn touch_rider(index: u32, x: vec3f) -> Touch {
    let rider = riders[index];
    let arm = x - rider.position - substep.coast * rider.velocity;
    let rotation = quat_mul(quat_exp(substep.coast * rider.spin), rider.rotation);
    let found = shape_distance(rider.shape, unrotate(rotation, arm) - rider.offset);
    return Touch(rotate(rotation, found.xyz), found.w - rider.skin, rider.velocity + cross(rider.spin, arm), arm);
}
