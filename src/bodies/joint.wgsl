// The rows of a joint, which are evaluated afresh at every iteration.
//   0 to 2   Position: on the world's axes, or on a slider's own. A distance joint or spring has only row 0.
//   3        Twist about the axis.
//   4, 5     Tilt of the axis. For a ball joint, row 4 is the angle of its cone.
//   6        The motor. For a ball joint, rows 5 to 7 are friction about the world's axes.
#include "bodies/block.wgsl"

const LIMIT_TURN = 5.0; // Radians that count as a metre, in judging how near a limit is.

struct JointPose {
    arm_a: vec3f,
    arm_b: vec3f,
    between: vec3f, // From b's anchor to a's.
    turned: vec3f, // a against b, during this step.
    frame_b: vec4f,
    relative: vec4f, // a's frame as b's sees it.
}

struct Row {
    way: vec3f,
    value: f32,
    low: f32, // The value may lie freely between these.
    high: f32,
    bound: f32, // The greatest force.
    angular: bool,
}

fn joint_pose(j: u32, a: Step, b: Step) -> JointPose {
    let rotation_a = quat_mul(quat_exp(a.turn), bodies[joints[j].a].rotation);
    let rotation_b = quat_mul(quat_exp(b.turn), bodies[joints[j].b].rotation);
    let arm_a = rotate(rotation_a, joints[j].anchor_a);
    let arm_b = rotate(rotation_b, joints[j].anchor_b);
    let between = (bodies[joints[j].a].position - bodies[joints[j].b].position + arm_a - arm_b) + (a.shift - b.shift);
    let frame_b = quat_mul(rotation_b, joints[j].frame_b);
    let relative = quat_mul(quat_inverse(frame_b), quat_mul(rotation_a, joints[j].frame_a));
    // A slider's force acts where a is now.
    let lever_b = select(arm_b, arm_b + between, joints[j].kind == JOINT_SLIDER);
    return JointPose(arm_a, lever_b, between, a.turn - b.turn, frame_b, relative * sign_of(relative.w));
}

fn is_motor(kind: u32, r: u32) -> bool {
    return r >= select(6u, 5u, kind == JOINT_BALL);
}

fn position_row(j: u32, r: u32, pose: JointPose) -> Row {
    let kind = joints[j].kind;
    var row = Row(unit_axis(r % 3u), 0.0, 0.0, 0.0, HUGE, false);
    if (kind >= JOINT_DISTANCE) {
        row.way = normalize_or(pose.between, vec3f(0.0, 1.0, 0.0));
        row.value = -joints[j].length;
    } else if (kind == JOINT_SLIDER) {
        row.way = rotate(pose.frame_b, row.way);
    }
    row.value += dot(row.way, pose.between);
    if (r == 0u && (kind >= JOINT_DISTANCE || kind == JOINT_SLIDER)) {
        row.low = joints[j].low;
        row.high = joints[j].high;
    }
    return row;
}

fn angle_row(j: u32, r: u32, pose: JointPose) -> Row {
    let kind = joints[j].kind;
    var row = Row(unit_axis(r % 3u), 0.0, 0.0, 0.0, HUGE, true);
    let axis = rotate(pose.relative, vec3f(1.0, 0.0, 0.0));
    let tilt = vec3f(0.0, -axis.z, axis.y);
    if (kind > JOINT_HINGE) {
        row.value = dot(quat_log(pose.relative), row.way);
    } else if (r == 3u) {
        row.way = normalize_or(axis + row.way, row.way);
        row.value = 2.0 * atan2(pose.relative.x, max(pose.relative.w, 1e-6));
        row.low = select(joints[j].low, -joints[j].twist, kind == JOINT_BALL);
        row.high = select(joints[j].high, joints[j].twist, kind == JOINT_BALL);
    } else if (kind == JOINT_HINGE) {
        row.value = dot(tilt, row.way);
    } else {
        row = Row(normalize_or(tilt, row.way), atan2(length(tilt) + 1e-9, axis.x), -1.0, joints[j].high, HUGE, true);
    }
    row.way = rotate(pose.frame_b, row.way);
    return row;
}

fn joint_row(j: u32, r: u32, pose: JointPose) -> Row {
    let kind = joints[j].kind;
    var row = Row();
    if (r < 3u || (r == 6u && kind == JOINT_SLIDER)) {
        row = position_row(j, r, pose);
    } else if (is_motor(kind, r)) {
        let way = select(rotate(pose.frame_b, vec3f(1.0, 0.0, 0.0)), unit_axis(r - 5u), kind == JOINT_BALL);
        row = Row(way, dot(way, pose.turned), 0.0, 0.0, 0.0, true);
    } else {
        row = angle_row(j, r, pose);
    }
    row.bound = select(row.bound, joints[j].effort, is_motor(kind, r));
    return row;
}

// A soft row's stiffness, with its damper folded in for one implicit step; zero for a rigid row.
fn row_stiffness(j: u32, r: u32, angular: bool) -> f32 {
    let stiffness = select(joints[j].stiffness.x, joints[j].stiffness.y, angular);
    return select(stiffness * (1.0 + joints[j].damping / params.h), 0.0, is_motor(joints[j].kind, r));
}

// A row's stiffness, then the share of its multiplier that acts. A spring that is softer than the penalty acts
// directly. A stiffer one keeps a multiplier, and acts in series with the penalty.
fn row_gains(penalty: f32, stiffness: f32) -> vec2f {
    let share = select(stiffness / (stiffness + penalty), 1.0, stiffness == 0.0);
    return select(share * vec2f(penalty, 1.0), vec2f(stiffness, 0.0), stiffness > 0.0 && stiffness <= penalty);
}

// The force that resists a row's value, then its stiffness for the Hessian.
fn row_force(row: Row, error: f32, multiplier: f32, penalty: f32, stiffness: f32) -> vec2f {
    let gains = row_gains(penalty, stiffness);
    let k = gains.x;
    let lambda = gains.y * multiplier;
    let trial = min(lambda + k * (error - row.low), 0.0) + max(lambda + k * (error - row.high), 0.0);
    let held = select(1.0, row.bound / abs(trial), abs(trial) > row.bound);
    // A limit that is near stiffens the body before it acts, as a contact does.
    let clear = max(min(error - row.low, row.high - error), 0.0) / (params.sag * select(1.0, LIMIT_TURN, row.angular));
    return held * vec2f(trial, k / select(1.0 + min(clear * clear, 1e12), 1.0, lambda != 0.0));
}

fn joint_force(j: u32, r: u32, row: Row) -> vec2f {
    let penalty = select(joints[j].penalty.x, joints[j].penalty.y, row.angular);
    return row_force(row, row.value - joints[j].slack[r], joints[j].force[r], penalty, row_stiffness(j, r, row.angular));
}

// Most joints pin two points together. Those three rows are taken at once, and `loose_rows` are the rest.
fn is_pinned(j: u32) -> bool {
    return joints[j].kind <= JOINT_WELD && joints[j].kind != JOINT_SLIDER;
}

fn loose_rows(j: u32) -> u32 {
    return joints[j].rows & ~select(0u, 7u, is_pinned(j));
}

fn pin_multipliers(j: u32) -> vec3f {
    return vec3f(joints[j].force[0], joints[j].force[1], joints[j].force[2]);
}

// The force that resists their parting, then its stiffness; or zero.
fn pin_force(j: u32, pose: JointPose) -> vec4f {
    let gains = row_gains(joints[j].penalty.x, row_stiffness(j, 0u, false)) * f32(is_pinned(j));
    let error = pose.between - vec3f(joints[j].slack[0], joints[j].slack[1], joints[j].slack[2]);
    return vec4f(gains.y * pin_multipliers(j) + gains.x * error, gains.x);
}

fn step_of(body: u32, i: u32, own: Step) -> Step {
    if (body == i) {
        return own;
    }
    return steps[body];
}

fn add_joint(block: ptr<function, Block>, j: u32, i: u32, own: Step) {
    if ((joints[j].flags & JOINT_LIVE) == 0u) {
        return;
    }
    let pose = joint_pose(j, step_of(joints[j].a, i, own), step_of(joints[j].b, i, own));
    let side = select(1.0, -1.0, joints[j].a == i);
    let arm = select(pose.arm_b, pose.arm_a, joints[j].a == i);
    let pin = pin_force(j, pose);
    add_point_rows(block, arm, side * pin.xyz, pin.w);
    var pull = pin.xyz;
    for (var rows = loose_rows(j); rows != 0u; rows &= rows - 1u) {
        let r = firstTrailingBit(rows);
        let row = joint_row(j, r, pose);
        let f = joint_force(j, r, row);
        let linear = select(row.way, vec3f(0.0), row.angular);
        add_row(block, linear, select(cross(arm, row.way), row.way, row.angular), side * f.x, f.y);
        pull += f.x * linear;
    }
    // The geometric stiffness, bounded by a diagonal so that the block stays positive definite.
    (*block).angular.diagonal += length(pull) * length(arm);
    if (joints[j].kind >= JOINT_DISTANCE) {
        (*block).linear.diagonal += length(pull) / max(length(pose.between), 0.1 * joints[j].length + params.sag);
    }
}

// The length that turns a joint's angles into distances.
fn joint_lever(j: u32) -> f32 {
    let a = joints[j].a;
    let b = joints[j].b;
    return 2.0 * sqrt(max(greatest(bodies[a].inertia) * inverse_mass(a), greatest(bodies[b].inertia) * inverse_mass(b)));
}

fn update_joint(j: u32, i: u32, own: Step) {
    let a = step_of(joints[j].a, i, own);
    let b = step_of(joints[j].b, i, own);
    if ((joints[j].flags & JOINT_LIVE) == 0u || max(a.colour, b.colour) > own.colour) {
        return;
    }
    let pose = joint_pose(j, a, b);
    var load = vec2f(0.0);
    var change = vec2f(0.0);
    if (is_pinned(j)) {
        let pin = pin_force(j, pose).xyz;
        load.x = dot(pin, pin);
        change.x = dot(pin - pin_multipliers(j), pin - pin_multipliers(j));
        /* unroll */ for (var r = 0u; r < 3u; r++) {
            joints[j].force[r] = pin[r];
        }
    }
    for (var rows = loose_rows(j); rows != 0u; rows &= rows - 1u) {
        let r = firstTrailingBit(rows);
        let row = joint_row(j, r, pose);
        let f = joint_force(j, r, row).x;
        let which = select(vec2f(1.0, 0.0), vec2f(0.0, 1.0), row.angular);
        load += which * f * f;
        change += which * (f - joints[j].force[r]) * (f - joints[j].force[r]);
        joints[j].force[r] = f;
    }
    let lever = joint_lever(j);
    let moved = a.moved + b.moved;
    let penalty = joints[j].penalty;
    let turning = ramped_penalty(penalty.y / (lever * lever), sqrt(load.y) / lever, sqrt(change.y) / lever, moved);
    let pulling = ramped_penalty(penalty.x, sqrt(load.x), sqrt(change.x), moved);
    let most = most_joint_penalty(lighter_of(bodies[joints[j].a].mass, bodies[joints[j].b].mass));
    joints[j].penalty = vec2f(min(pulling, most), lever * lever * min(turning, most));
}
