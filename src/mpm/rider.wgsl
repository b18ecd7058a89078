// Riders: this solver's copies of the exchange's proxies, which it moves along with its own substeps.
#include "geometry/shape.wgsl"
#include "mpm/pushes.wgsl"
#include "mpm/state.wgsl"

override HAS_BODIES: bool = false; // Some solids answer to pushes.
override HAS_THIN: bool = false; // Some solids may be thin, or have been.
override HAS_CREASES: bool = false; // Material may lie in a hollow of one solid.

// In cells: a solid is thin if any part of it is under this.
// @host
const MPM_THIN = 2.5;

const RIDER_THIN = 1u; // Stencils can reach across it.
const RIDER_PUSHED = 2u; // It belongs to a solver, which wants to know what it felt.
const RIDER_ABSENT = 4u;
const RIDER_TURNS = 8u; // Unlike a node of cloth or jelly.
const RIDER_SKIN = 16u; // A ball that faces out of a jelly or a soft body.

// The parts of a compound all move with the first, which is their `body`.
// @host
struct MpmRider {
    position: vec3f,
    flags: u32,
    turn: vec4f, // Since the tick began.
    velocity: vec3f,
    friction: f32,
    spin: vec3f,
    skin: f32, // Added all round, so that particles cannot step over it, m.
    acceleration: vec3f,
    body: u32,
    velocity_change: vec3f, // From the contacts of this substep.
    lightness: f32, // Its inverse mass, in units of the heaviest particle.
    spin_change: vec3f,
    wetness: f32, // This and the next two are summed over the tick, in those units.
    impulse: vec3f,
    moment: vec3f,
    spin_acceleration: vec3f, // From its contacts and joints. See MpmTurning.
    // For the nearer side of the tank along x and along z: the arm of its nearest point, or zero; and where that side is.
    x_side: vec4f,
    z_side: vec4f,
    rotation: vec4f, // Of the shape, as the tick began.
    offset: vec3f,
    shape: Shape,
}

// How a body in contact left the last tick. Whatever its spin has gained since is the work of its contacts and joints,
// which are taken to go on. Otherwise a body that they hold would tip in every tick and be put back, and so pump material
// onto its faces.
// @host
struct MpmTurning {
    spin: vec3f,
    object: u32, // Plus one, or zero if nothing touched it.
    acceleration: vec3f, // What it was given in that tick.
    copy: u32,
}

// The solids about one node.
// @host
struct MpmNear {
    // The nearest face of the divider: its normal, and the node's distance from it. Zero when there is none.
    face: vec4f,
    riders: vec3u, // The nearest three, plus one; or zero.
    divider: u32, // The nearest thin one, likewise.
    // These are of the nearest solid at the last sort, with normals in three signed bytes. See creases.wgsl.
    nearest_face: u32, // The fourth byte is the node's distance, in FACE_RANGE cells.
    creases: array<atomic<u32>, 2>, // The second face, for the node and for its twin; or zero.
}

const FACE_RANGE = 3.0;

var<storage, read_write> riders: array<MpmRider>;
var<storage, read_write> nears: array<MpmNear>;

struct Touch {
    normal: vec3f,
    distance: f32,
    velocity: vec3f, // Of the solid there.
    arm: vec3f, // From its centre of mass.
}

// `coast` is the time since riders were last moved, and may be negative.
fn touch_rider(index: u32, x: vec3f, coast: f32) -> Touch {
    let body = riders[index].body;
    let velocity = riders[body].velocity;
    let spin = riders[body].spin;
    let arm = x - riders[body].position - coast * velocity;
    let rotation = quat_mul(quat_exp(coast * spin), quat_mul(riders[body].turn, riders[index].rotation));
    let found = shape_distance(riders[index].shape, unrotate(rotation, arm) - riders[index].offset);
    return Touch(rotate(rotation, found.xyz), found.w - riders[index].skin, velocity + cross(spin, arm), arm);
}

const CONTACT_PLANE = 192u; // In a page of `velocities`.

// The velocity of a node at `x`, or of its twin. One in contact follows the change that it and its like have just made
// to their body's motion.
fn followed_velocity(node: u32, twin: bool, x: vec3f) -> vec3f {
    let word = node_word(node, twin);
    let velocity = node_velocity(word);
    let contact = velocities[word + CONTACT_PLANE];
    if (!HAS_BODIES || contact == 0u) {
        return velocity;
    }
    let body = riders[nears[node].riders[(contact >> 30u) - 1u] - 1u].body;
    let arm = x - riders[body].position - substep.late_coast * riders[body].velocity;
    return limit_speed(velocity + contact_response(contact) * (riders[body].velocity_change + cross(riders[body].spin_change, arm)));
}
