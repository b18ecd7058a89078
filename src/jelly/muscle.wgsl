// Muscles: a spring and a damper from each node to its place in an upright pose (shape matching with a rotation of
// the character's choosing). Standing free, the pose is centred so that the forces sum to nothing.
#include "jelly/props.wgsl"
#include "jelly/working.wgsl"

const FREE = 0u;
const TETHERED = 1u; // To a swing, or to the arc of a leap on to a prop.
const BOUNCING = 2u;

const FOOT_HEIGHT = 0.023;
const MAT_STIFFNESS = 500.0; // Over the rider's mass.

struct Pose {
    mode: u32,
    rotation: vec4f,
    step: f32, // The gait's swing of the left foot, -1 to 1.
    anchor: vec3f,
    velocity: vec3f,
    spin: vec3f,
    tone: f32,
    drive: vec3f,
    lift: f32, // By a mat, on the soles.
}

fn has_muscles() -> bool {
    return body.posture_stiffness > 0.0;
}

fn height_of(place: vec3f) -> f32 {
    return (place.y - body.sole) / span();
}

fn share_below(height: f32, top: f32) -> f32 {
    return saturate(1.0 - height / top);
}

fn intended_pose() -> Pose {
    let state = &states[body_index];
    var pose: Pose;
    pose.rotation = turn_about_y((*state).yaw + elapsed() * (*state).yaw_rate);
    pose.step = (*state).stride * sin((*state).phase + elapsed() * (*state).phase_rate);
    pose.tone = (*state).tone * select(1.0, body.posture_air, (*state).airborne > 0.0);
    if ((*state).prop != NONE) {
        let riding_mat = commons.yard.props[(*state).prop].kind == JELLY_TRAMPOLINE && (*state).boarding >= 1.0;
        pose.mode = select(TETHERED, BOUNCING, riding_mat);
        pose.tone = 1.0;
    }
    return pose;
}

// Where a node belongs, from the pose's anchor. Feet swing and lift in turn, and arms swing against them.
fn posed_offset(pose: Pose, place: vec3f) -> vec3f {
    var offset = place - body.middle;
    let side = clamp(-offset.x / (0.006 * span()), -1.0, 1.0) * pose.step;
    let foot = share_below(height_of(place), FOOT_HEIGHT);
    let arm = saturate((abs(offset.x) / span() - 0.03) / 0.016) * (1.0 - foot);
    offset += span() * vec3f(0.0, 0.006 * foot * max(side, 0.0), side * (0.009 * foot - 0.004 * arm));
    return rotate(pose.rotation, offset);
}

fn relative_stiffness(pose: Pose, place: vec3f) -> f32 {
    return select(1.0, 1.0 + body.posture_feet, pose.mode == FREE && height_of(place) < FOOT_HEIGHT);
}

// Leaves three means in the group's sums: of position less offset, weighted by stiffness; of motion in a substep;
// and of the soles' height and motion.
fn weigh_body() {
    let pose = intended_pose();
    var sums: array<vec4f, 3>;
    for (var i = first_thread; i < body.node_count; i += thread_stride) {
        let node = node_at(body.first_node + i);
        let place = unpack_place(node.place);
        let share = node.mass / body.volume;
        let motion = node.velocity * substep.h;
        sums[0] += share * relative_stiffness(pose, place) * vec4f(node.position - posed_offset(pose, place), 1.0);
        sums[1] += share * vec4f(motion, 0.0);
        sums[2] += share * share_below(height_of(place), 0.018) * vec4f(node.position.y - place.y + body.sole, motion.y, 0.0, 1.0);
    }
    add_to_group(0u, sums[0]);
    add_to_group(1u, sums[1]);
    if (pose.mode == BOUNCING) {
        add_to_group(2u, sums[2]);
    }
}

// The pose rides the seat, after a leap along an arc from where the body stood.
fn tether(pose: ptr<function, Pose>) {
    let state = &states[body_index];
    let seat = prop_seat((*state).prop);
    let tilt = quat_mul(seat.rotation, quat_inverse(prop_rotation((*state).prop)));
    let arm = rotate(tilt, ((body.middle.y - body.sole) * body.cell + 0.001 * body.size) * UP);
    let rate = select(body.pace / 0.6, 0.0, (*state).boarding >= 1.0);
    let s = min((*state).boarding + rate * elapsed(), 1.0);
    let way = seat.position + arm - (*state).boarded_at;
    let arc = 0.22 * body.size * UP;
    let along = s * s * (3.0 - 2.0 * s);
    (*pose).anchor = ((*state).boarded_at - (*state).origin + along * way + s * (1.0 - s) * arc) / body.cell;
    let leaping = rate * (6.0 * s * (1.0 - s) * way + (1.0 - 2.0 * s) * arc);
    (*pose).velocity = (leaping + along * (seat.velocity + cross(seat.spin, arm))) / body.cell;
    (*pose).rotation = quat_mul(tilt, (*pose).rotation);
    (*pose).spin = seat.spin;
}

// The mat is a spring under the soles. On the way up, the legs add what energy is missing for a bounce that grows as
// the ride goes on.
fn bounce(pose: ptr<function, Pose>, soles: vec4f) {
    let slot = states[body_index].prop;
    let prop = &commons.yard.props[slot];
    let mat = (prop_seat(slot).position - states[body_index].origin) / body.cell;
    let height = (soles.x / soles.w - mat.y) / span();
    let rise = soles.y / (soles.w * substep.h * span() * body.pace);
    if (height < 0.0) {
        let gravity = length(substep.gravity) / (body.size * body.pace * body.pace);
        let speed = (*pose).velocity.y / (span() * body.pace);
        let wanted = gravity * (0.02 + 0.085 * (1.0 - exp(-(*prop).ridden * body.pace / 5.0)));
        let missing = wanted - 0.5 * (speed * speed + MAT_STIFFNESS * height * height) - gravity * height;
        let pump = clamp(32.0 * missing * rise / (rise * rise + 0.01), 0.0, 6.3) * f32(rise > 0.0);
        (*pose).lift = max(pump - MAT_STIFFNESS * height - 1.3 * rise, 0.0) / soles.w;
        if (first_thread == 0u) {
            (*prop).offset = height * body.size;
            (*prop).rate = rise * body.size * body.pace;
            (*prop).launch = max((*pose).velocity.y * body.cell, 0.0);
        }
    }
    (*pose).anchor = vec3f(mat.x, (*pose).anchor.y, mat.z);
    (*pose).velocity *= UP;
}

fn placed_pose(sums: array<vec4f, 3>) -> Pose {
    var pose = intended_pose();
    pose.anchor = sums[0].xyz / sums[0].w;
    pose.velocity = sums[1].xyz / substep.h;
    if (pose.mode == TETHERED) {
        tether(&pose);
    } else if (pose.mode == BOUNCING) {
        bounce(&pose, sums[2]);
    } else if (states[body_index].stride > 0.02 || any(body.walk != vec3f(0.0))) {
        // The feet's traction, which brings the body to the pace that is asked for.
        let wanted = body.walk * body.walk_speed * span() * body.pace;
        let traction = states[body_index].tone * select(1.0, 0.08, states[body_index].airborne > 0.0);
        pose.drive = 48.0 * body.pace * traction * (wanted - pose.velocity) * (1.0 - UP);
    }
    return pose;
}

// The feet leave first, and the crown lags.
fn hop_speed_at(height: f32) -> f32 {
    return body.hop_speed + body.hop_kick * share_below(height, 0.035);
}

// The change in a node's velocity during the substep.
fn muscle_kick(pose: Pose, node: JellyNode) -> vec3f {
    let place = unpack_place(node.place);
    let height = height_of(place);
    var stiffness = vec3f(body.posture_stiffness * relative_stiffness(pose, place));
    var damping = vec3f(body.posture_damping);
    if (pose.mode == TETHERED) {
        stiffness = vec3f(650.0 + 6500.0 * share_below(height, 0.027));
        damping = vec3f(22.0 + 65.0 * share_below(height, 0.027));
    } else if (pose.mode == BOUNCING) {
        stiffness = vec3f(900.0, 300.0, 900.0);
        damping = vec3f(30.0, 12.0, 30.0);
    }
    // These are explicit, so neither may overshoot in one substep.
    let h = substep.h * body.pace;
    let offset = posed_offset(pose, place);
    let spring = min(stiffness * h * h, vec3f(0.5)) * (pose.anchor + offset - node.position) / substep.h;
    let damper = min(damping * h, vec3f(0.5)) * (pose.velocity + cross(pose.spin, offset) - node.velocity);
    var upwards = h * pose.lift * share_below(height, 0.018);
    if (substep_number == 0u && states[body_index].hopping != 0u) {
        upwards += hop_speed_at(height);
    }
    // Even limp, it keeps a little damping, or it would whirl about the hand.
    return pose.tone * spring + max(pose.tone, 0.2 * f32(states[body_index].grips != 0u)) * damper + substep.h * pose.drive + upwards * span() * body.pace * UP;
}
