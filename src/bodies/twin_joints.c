/* The twin's joints: joint.wgsl and links.wgsl. What the host sets is read from its own records. */
#include "bodies/twin.h"

typedef struct joint_pose {
    const wgsl_joint *def;
    twin_body *ends[2];
    dvec arms[2], between, turned;
    dquat frame_b, relative;
} joint_pose;

typedef struct row {
    dvec way;
    double value, low, high, stiffness;
    bool angular, motor;
} row;

void hg_twin_attach_joint(hg_twin *twin, uint32_t j) {
    const wgsl_joint *def = hg_joint_at(twin->solver, j);
    const twin_body *ends[2] = {&twin->bodies.items[def->a], &twin->bodies.items[def->b]};
    dvec at[2] = {def->flags & WGSL_JOINT_AT_A ? ends[0]->position : d_of(def->anchor_a),
                  def->flags & WGSL_JOINT_AT_B ? ends[1]->position : d_of(def->anchor_b)};
    if (def->flags & WGSL_JOINT_MIDWAY) at[0] = d_scale(d_add(at[0], at[1]), 0.5);
    if (def->flags & (WGSL_JOINT_MIDWAY | WGSL_JOINT_ON_A)) at[1] = at[0];
    twin_joint *joint = &twin->joints.items[j];
    *joint = (twin_joint){.length = def->length < 0 ? d_length(d_sub(at[0], at[1])) : def->length,
                          .live = def->flags & WGSL_JOINT_LIVE};
    for (int k = 0; k < 2; k++) {
        joint->anchors[k] = d_unrotate(ends[k]->rotation, d_sub(at[k], ends[k]->position));
        joint->frames[k] = d_compose(d_inverse(ends[k]->rotation), d_quat_of(def->frame_a));
    }
}

/* `share` is 0 for the start of the step, and 1 for now. */
static joint_pose pose_of(const hg_twin *twin, uint32_t j, double share) {
    const wgsl_joint *def = hg_joint_at(twin->solver, j);
    joint_pose pose = {def, {&twin->bodies.items[def->a], &twin->bodies.items[def->b]}};
    dquat frames[2];
    for (int k = 0; k < 2; k++) {
        const twin_body *body = pose.ends[k];
        dquat rotation = d_compose(d_exp(d_scale(body->turn, share)), body->rotation);
        pose.arms[k] = d_rotate(rotation, twin->joints.items[j].anchors[k]);
        frames[k] = d_compose(rotation, twin->joints.items[j].frames[k]);
        pose.between =
            d_madd(pose.between, d_add(d_madd(body->position, body->shift, share), pose.arms[k]), k ? -1 : 1);
        pose.turned = d_madd(pose.turned, body->turn, k ? -share : share);
    }
    if (def->kind == WGSL_JOINT_SLIDER) pose.arms[1] = d_add(pose.arms[1], pose.between);
    dquat relative = d_compose(d_inverse(frames[1]), frames[0]);
    pose.relative = (dquat){d_scale(relative.v, d_sign(relative.w)), fabs(relative.w)};
    pose.frame_b = frames[1];
    return pose;
}

static row position_row(const joint_pose *pose, uint32_t r, double length) {
    uint32_t kind = pose->def->kind;
    dvec way = kind == WGSL_JOINT_SLIDER ? d_rotate(pose->frame_b, d_unit(r)) : d_unit(r);
    if (kind >= WGSL_JOINT_DISTANCE)
        return (row){d_normalize(pose->between, d_unit(1)), d_length(pose->between) - length, pose->def->low,
                     pose->def->high};
    if (kind == WGSL_JOINT_SLIDER && r == 0)
        return (row){way, d_dot(way, pose->between), pose->def->low, pose->def->high};
    return (row){way, d_dot(way, pose->between)};
}

static row angle_row(const joint_pose *pose, uint32_t r) {
    const wgsl_joint *def = pose->def;
    dquat q = pose->relative;
    dvec way = d_unit(r), axis = d_rotate(q, d_unit(0)), tilt = d_cross(d_unit(0), axis);
    bool ball = def->kind == WGSL_JOINT_BALL;
    if (def->kind > WGSL_JOINT_HINGE)
        return (row){way, 2 * atan2(d_length(q.v), q.w) * d_dot(d_normalize(q.v, q.v), way)};
    if (r == 3)
        return (row){d_normalize(d_add(axis, way), way), 2 * atan2(q.v.x, q.w), ball ? -def->twist : def->low,
                     ball ? def->twist : def->high};
    return ball ? (row){d_normalize(tilt, way), atan2(d_length(tilt), axis.x), -1, def->high}
                : (row){way, d_dot(tilt, way)};
}

static row row_of(const hg_twin *twin, uint32_t j, const joint_pose *pose, uint32_t r) {
    const wgsl_joint *def = pose->def;
    bool ball = def->kind == WGSL_JOINT_BALL, motor = r >= (ball ? 5 : 6);
    bool angular = r >= 3 && !(motor && def->kind == WGSL_JOINT_SLIDER);
    row found = !angular ? position_row(pose, r, twin->joints.items[j].length) : motor ? (row){0} : angle_row(pose, r);
    if (angular) found.way = motor && ball ? d_unit(r - 5) : d_rotate(pose->frame_b, motor ? d_unit(0) : found.way);
    if (angular && motor) found.value = d_dot(found.way, pose->turned);
    found.stiffness =
        motor ? 0 : (angular ? def->stiffness.y : def->stiffness.x) * (1 + def->damping / twin->params->h);
    found.angular = angular;
    found.motor = motor;
    return found;
}

static double row_force(const twin_joint *joint, const wgsl_joint *def, uint32_t r, const row *at, double sag,
                        double *weight) {
    double penalty = joint->penalty[at->angular], error = at->value - joint->slack[r];
    bool direct = at->stiffness > 0 && at->stiffness <= penalty;
    double k = direct ? at->stiffness : penalty, multiplier = direct ? 0 : joint->force[r];
    double share = direct || at->stiffness == 0 ? 1 : at->stiffness / (at->stiffness + penalty);
    double trial = share * (fmin(multiplier + k * (error - at->low), 0) + fmax(multiplier + k * (error - at->high), 0));
    double held = at->motor && fabs(trial) > def->effort ? def->effort / fabs(trial) : 1;
    double clear =
        multiplier != 0 ? 0 : fmax(fmin(error - at->low, at->high - error), 0) / (sag * (at->angular ? 5 : 1));
    *weight = held * share * k / (1 + clear * clear);
    return held * trial;
}

static double lever_of(const joint_pose *pose) {
    double most = 0;
    for (int k = 0; k < 2; k++)
        if (pose->ends[k]->mass > 0) most = fmax(most, d_greatest(pose->ends[k]->inertia) / pose->ends[k]->mass);
    return 2 * sqrt(most);
}

void hg_twin_ready_joint(hg_twin *twin, uint32_t j) {
    const wgsl_bodies_params *p = twin->params;
    twin_joint *joint = &twin->joints.items[j];
    joint_pose pose = pose_of(twin, j, 0);
    double load[2] = {0}, inertia[2];
    for (uint32_t r = 0; r < 8; r++) {
        if (!(pose.def->rows >> r & 1)) continue;
        row at = row_of(twin, j, &pose, r);
        double error = at.value - HG_CLAMP(at.value, at.low, at.high);
        joint->slack[r] = error - HG_CLAMP(p->correction * error, -4 * p->parting, 4 * p->parting);
        if (at.stiffness > 0) joint->slack[r] = error * pose.def->damping / (pose.def->damping + p->h);
        if (at.motor) joint->slack[r] = at.value + pose.def->speed * p->h;
        load[at.angular] = hypot(load[at.angular], joint->force[r]);
        joint->force[r] *= p->joint_decay;
    }
    hg_vec2 strength = pose.def->strength;
    if ((strength.x > 0 && load[0] > strength.x) || (strength.y > 0 && load[1] > strength.y)) {
        uint32_t flags = 0;
        hg_buffer_write(twin->solver->joints.buffer, j * sizeof(wgsl_joint) + offsetof(wgsl_joint, flags), &flags,
                        sizeof flags);
        joint->live = false;
        twin->broken++;
        hg_twin_emit(twin, HG_EVENT_BREAK, pose.def->a, pose.def->b, pose.arms[0], load[0], 0,
                     2 * hg_twin_model(twin, pose.def->a)->reach);
    }
    for (int k = 0; k < 2; k++)
        inertia[k] =
            d_dot(pose.ends[k]->inertia, (dvec){1, 1, 1}) / 3 + pose.ends[k]->mass * d_dot(pose.arms[k], pose.arms[k]);
    joint->penalty[0] = hg_twin_aged_penalty(twin, joint->penalty[0], pose.ends[0]->mass, pose.ends[1]->mass, load[0]);
    joint->penalty[1] =
        hg_twin_aged_penalty(twin, joint->penalty[1], inertia[0], inertia[1], load[1] * lever_of(&pose));
}

void hg_twin_add_joint(const hg_twin *twin, uint32_t j, uint32_t body, twin_system *system) {
    const twin_joint *joint = &twin->joints.items[j];
    joint_pose pose = pose_of(twin, j, 1);
    bool is_b = pose.def->a != body;
    dvec pull = {0};
    for (uint32_t r = 0; r < 8; r++) {
        if (!(pose.def->rows >> r & 1)) continue;
        row at = row_of(twin, j, &pose, r);
        double weight, force = row_force(joint, pose.def, r, &at, twin->params->sag, &weight);
        dvec linear = at.angular ? (dvec){0} : at.way;
        hg_twin_add_row(system, linear, at.angular ? at.way : d_cross(pose.arms[is_b], at.way), is_b ? force : -force,
                        weight);
        pull = d_madd(pull, linear, force);
    }
    double span = fmax(d_length(pose.between), 0.1 * joint->length + twin->params->sag);
    for (int k = 0; k < 3; k++) {
        system->matrix[k][k] += pose.def->kind >= WGSL_JOINT_DISTANCE ? d_length(pull) / span : 0;
        system->matrix[3 + k][3 + k] += d_length(pull) * d_length(pose.arms[is_b]);
    }
}

void hg_twin_update_joint(hg_twin *twin, uint32_t j) {
    twin_joint *joint = &twin->joints.items[j];
    joint_pose pose = pose_of(twin, j, 1);
    double load[2] = {0}, change[2] = {0}, weight;
    for (uint32_t r = 0; r < 8; r++) {
        if (!(pose.def->rows >> r & 1)) continue;
        row at = row_of(twin, j, &pose, r);
        double force = row_force(joint, pose.def, r, &at, twin->params->sag, &weight);
        load[at.angular] = hypot(load[at.angular], force);
        change[at.angular] = hypot(change[at.angular], force - joint->force[r]);
        joint->force[r] = force;
    }
    double most = hg_twin_most_joint_penalty(twin, pose.ends[0]->mass, pose.ends[1]->mass);
    for (int k = 0; k < 2; k++) {
        double lever = k ? lever_of(&pose) : 1, moved = pose.ends[0]->moved + pose.ends[1]->moved;
        double ramped = hg_twin_ramped_penalty(twin, joint->penalty[k] / (lever * lever), load[k] / lever,
                                               change[k] / lever, moved);
        joint->penalty[k] = lever * lever * fmin(ramped, most);
    }
}
