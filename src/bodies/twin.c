/* The twin's tick: colour.wgsl, integrate.wgsl, solve.wgsl and commands.wgsl. */
#include "bodies/twin.h"

#define UNCOLOURED UINT32_MAX

static bool has_twin_shape(const hg_common *common) {
    const hg_shape_def *def = hg_shape_def_of(common->shape);
    if (def->kind == HG_SHAPE_SPHERE) return hg_least(common->scale) == hg_greatest(common->scale);
    return (def->kind == HG_SHAPE_BOX || def->kind == HG_SHAPE_SHEET) && def->smoothing == 0;
}

hg_status hg_twin_check(const hg_context *context) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!object || object->type->flags & (HG_TYPE_SECTION | HG_TYPE_BARE)) continue;
        if ((object->type != &hg_body_type && object->type != &hg_collider_type) || !has_twin_shape(&object->common))
            return hg_object_fail(object, "the CPU runs only sharp boxes and spheres, as bodies or colliders: set "
                                          "bodies.processor to \"gpu\"");
        count += hg_object_copies(object);
    }
    if (count <= HG_TWIN_BODIES) return HG_OK;
    return hg_fail(HG_ERROR_CAPACITY, "the CPU runs up to %d bodies: set bodies.processor to \"gpu\"", HG_TWIN_BODIES);
}

void hg_twin_destroy(hg_twin *twin) {
    if (!twin) return;
    hg_free(twin->bodies.items);
    hg_free(twin->contacts.items);
    hg_free(twin->former.items);
    hg_free(twin->joints.items);
    hg_free(twin->courses.items);
    hg_free(twin->written.items);
    hg_free(twin);
}

hg_status hg_twin_absorb(hg_bodies *solver) {
    if (!solver->twin) solver->twin = hg_alloc(1, sizeof *solver->twin);
    hg_twin *twin = solver->twin;
    if (!twin || !hg_array_reserve(twin->bodies, solver->bodies.count) ||
        !hg_array_reserve(twin->written, solver->bodies.count) || !hg_array_reserve(twin->joints, solver->joints.count))
        return hg_fail_memory();
    twin->solver = solver;
    twin->params = &solver->params;
    twin->bodies.count = solver->bodies.count;
    twin->joints.count = solver->joints.count;
    for (size_t k = 0; k < solver->bodies.changed.count; k++) {
        hg_run run = solver->bodies.changed.items[k];
        for (uint32_t i = run.first; i < run.first + run.count; i++) {
            const wgsl_body *b = hg_body_at(solver, i);
            twin->bodies.items[i] = (twin_body){d_of(b->position),
                                                d_of(b->velocity),
                                                d_of(b->spin),
                                                d_of(b->inertia),
                                                .rotation = d_quat_of(b->rotation),
                                                .mass = b->mass,
                                                .model = b->model,
                                                .flags = b->flags};
        }
    }
    for (size_t k = 0; k < solver->joints.changed.count; k++)
        for (uint32_t i = 0; i < solver->joints.changed.items[k].count; i++)
            twin_attach_joint(twin, solver->joints.changed.items[k].first + i);
    return HG_OK;
}

static hg_vec3 narrow(dvec v) { return hg_v3((float)v.x, (float)v.y, (float)v.z); }

/* Views, statistics and rays still read the GPU's copy. */
static void upload(hg_twin *twin) {
    uint32_t counts[3] = {twin->ticks};
    for (uint32_t i = 0; i < twin->bodies.count; i++) {
        const twin_body *body = &twin->bodies.items[i];
        wgsl_body *out = &twin->written.items[i];
        *out = *hg_body_at(twin->solver, i);
        out->position = narrow(body->position);
        out->rotation = hg_v4(narrow(body->rotation.v), (float)body->rotation.w);
        out->velocity = narrow(body->velocity);
        out->spin = narrow(body->spin);
        counts[1] = counts[2] += body->mass > 0;
    }
    hg_buffer_write(twin->solver->bodies.buffer, 0, twin->written.items, twin->bodies.count * sizeof(wgsl_body));
    hg_buffer_write(twin->solver->status, offsetof(wgsl_bodies_status, ticks), counts, sizeof counts);
    hg_buffer_write(twin->solver->status, offsetof(wgsl_bodies_status, broken), &twin->broken, sizeof twin->broken);
}

dvec twin_turn_from(const twin_body *body, dvec moment) {
    if (body->mass == 0) return (dvec){0};
    dvec inverse = {1 / body->inertia.x, 1 / body->inertia.y, 1 / body->inertia.z};
    return d_rotate(body->rotation, d_mul(d_unrotate(body->rotation, moment), inverse));
}

static void obey(hg_twin *twin, const wgsl_command *command) {
    twin_body *body = &twin->bodies.items[command->body];
    const wgsl_model *model = hg_model_at(twin->solver, body->model);
    dvec value = d_of(command->value), extra = d_of(hg_xyz(command->extra));
    bool lasts = command->kind <= WGSL_COMMAND_TORQUE;
    dvec *linear = lasts ? &body->push : &body->velocity, *angular = lasts ? &body->twist : &body->spin;
    if (command->kind == WGSL_COMMAND_FORCE || command->kind == WGSL_COMMAND_IMPULSE) {
        *linear = d_madd(*linear, value, 1 / body->mass);
        *angular =
            d_madd(*angular, twin_turn_from(body, d_cross(d_sub(extra, body->position), value)), command->extra.w);
    } else if (command->kind == WGSL_COMMAND_TORQUE || command->kind == WGSL_COMMAND_ANGULAR_IMPULSE) {
        *angular = d_add(*angular, twin_turn_from(body, value));
    } else if (command->kind == WGSL_COMMAND_VELOCITY) {
        body->velocity = value;
        body->spin = extra;
    } else if (command->kind == WGSL_COMMAND_POSE) {
        body->rotation = d_compose(d_quat_of(command->extra), d_inverse(d_quat_of(model->rotation)));
        body->position = d_sub(value, d_rotate(body->rotation, d_of(model->origin)));
    }
}

void hg_twin_obey(hg_bodies *solver) {
    for (size_t k = 0; k < solver->commands.count; k++) obey(solver->twin, &solver->commands.items[k]);
    if (solver->commands.count) upload(solver->twin);
    solver->commands.count = 0;
}

double twin_aged_penalty(const hg_twin *twin, double penalty, double mass_a, double mass_b, double load) {
    double mass = mass_a == 0 || mass_b == 0 ? 4 * fmax(mass_a, mass_b) : fmin(mass_a, mass_b);
    return fmax(twin->params->least_penalty * mass, fmin(fmin(0.99 * penalty, twin->params->load_penalty * load),
                                                         1e6 * twin->params->least_penalty * mass));
}

double twin_ramped_penalty(const hg_twin *twin, double penalty, double load, double change, double moved) {
    double most = fmin(twin->params->load_penalty * load, twin->params->most_penalty);
    return change > 2 * penalty * moved ? fmax(penalty, fmin(2 * penalty, most)) : penalty;
}

/* ---- Colouring ---- */

/* The body at the other end of constraint k, counting contacts and then joints; or zero. */
static uint32_t neighbour(const hg_twin *twin, uint32_t i, size_t k) {
    bool touching = k < twin->contacts.count;
    const wgsl_joint *joint = touching ? NULL : hg_joint_at(twin->solver, (uint32_t)(k - twin->contacts.count));
    uint32_t a = joint ? joint->a : twin->contacts.items[k].a, b = joint ? joint->b : twin->contacts.items[k].b;
    return a == i ? b : b == i ? a : 0;
}

static uint32_t lowest_free(const hg_twin *twin, uint32_t i, bool *outranked) {
    bool taken[WGSL_COLOUR_LIMIT + 1] = {false};
    for (size_t k = 0; k < twin->contacts.count + twin->joints.count; k++) {
        uint32_t j = neighbour(twin, i, k), theirs = twin->bodies.items[j].colour;
        if (theirs <= WGSL_COLOUR_LIMIT) taken[theirs] = true;
        if (theirs == twin->bodies.items[i].colour && hg_scramble(j) > hg_scramble(i)) *outranked = true;
    }
    uint32_t colour = 1;
    while (colour < WGSL_COLOUR_LIMIT && taken[colour]) colour++;
    return colour;
}

/* Returns the number of colours. */
static uint32_t colour_bodies(hg_twin *twin) {
    twin_body *bodies = twin->bodies.items;
    uint32_t count = (uint32_t)twin->bodies.count, used = 0;
    for (uint32_t i = 0; i < count; i++) {
        bool clashes = bodies[i].colour == 0;
        bool may_drop = lowest_free(twin, i, &clashes) < bodies[i].colour;
        bodies[i].redo =
            bodies[i].mass > 0 && (clashes || (may_drop && (hg_scramble(i) + twin->params->stamp) % 4 == 0));
    }
    for (uint32_t i = 0; i < count; i++) bodies[i].colour = bodies[i].redo ? UNCOLOURED : bodies[i].colour;
    for (bool waiting = true; waiting;) {
        waiting = false;
        for (uint32_t i = 0; i < count; i++) {
            bool outranked = false;
            uint32_t colour = bodies[i].colour == UNCOLOURED ? lowest_free(twin, i, &outranked) : bodies[i].colour;
            waiting = waiting || outranked;
            if (outranked) continue;
            bodies[i].colour = colour;
            used = HG_MAX(used, colour);
        }
    }
    return used;
}

/* ---- One step ---- */

static void predict(const hg_twin *twin, twin_body *body) {
    const wgsl_model *model = hg_model_at(twin->solver, body->model);
    double h = twin->params->h;
    dvec g = d_of(twin->params->gravity), inertia = body->inertia;
    body->shift = d_scale(body->velocity, h);
    body->turn = d_scale(body->spin, h);
    body->moved = 0;
    if (!body->overlapped) body->flags &= ~WGSL_BODY_NEW;
    body->overlapped = false;
    if (body->mass == 0) return;
    dvec velocity = d_madd(d_scale(body->velocity, 1 / (1 + h * model->drag)), body->push, h);
    dvec spin = d_unrotate(body->rotation, d_madd(d_scale(body->spin, 1 / (1 + h * model->spin_drag)), body->twist, h));
    dvec middle = spin, inverse = {1 / inertia.x, 1 / inertia.y, 1 / inertia.z};
    for (int k = 0; k < 6; k++) middle = d_madd(spin, d_mul(d_cross(d_mul(inertia, middle), middle), inverse), h / 2);
    if (!(d_dot(middle, d_mul(inertia, middle)) <= 1.01 * d_dot(spin, d_mul(inertia, spin)))) middle = spin;
    body->velocity = d_madd(velocity, g, h);
    body->aim = body->turn = d_scale(d_rotate(body->rotation, middle), h);
    body->spin = d_rotate(d_compose(d_exp(body->turn), body->rotation), d_sub(d_scale(middle, 2), spin));
    double falling = HG_CLAMP(d_dot(body->acceleration, g) / fmax(d_dot(g, g), 1e-12), 0, 1);
    body->shift = d_madd(body->lead, d_madd(velocity, g, h * falling), h);
    double motion = d_length(body->shift) + d_length(body->turn) * model->reach;
    if (motion < twin->params->rest_motion && body->touches > 0 && falling < 0.5) body->shift = body->turn = (dvec){0};
}

void twin_add_row(twin_system *system, dvec linear, dvec angular, double force, double weight) {
    double jacobian[6] = {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
    for (int i = 0; i < 6; i++) {
        system->force[i] += force * jacobian[i];
        for (int j = 0; j < 6; j++) system->matrix[i][j] += weight * jacobian[i] * jacobian[j];
    }
}

/* Gaussian elimination, of the shift first. The turn is limited before the shift follows from it. */
static void solve(twin_system *s, double x[6]) {
    for (int i = 0; i < 6; i++) {
        for (int below = i + 1; below < 6; below++) {
            double factor = s->matrix[below][i] / s->matrix[i][i];
            s->force[below] -= factor * s->force[i];
            for (int j = i; j < 6; j++) s->matrix[below][j] -= factor * s->matrix[i][j];
        }
    }
    for (int i = 5; i >= 0; i--) {
        x[i] = s->force[i];
        for (int j = i + 1; j < 6; j++) x[i] -= s->matrix[i][j] * x[j];
        x[i] /= s->matrix[i][i];
        double turn = i == 3 ? d_length((dvec){x[3], x[4], x[5]}) : 0;
        for (int j = 3; j < 6 && turn > 0.7; j++) x[j] *= 0.7 / turn;
    }
}

static void descend(hg_twin *twin, uint32_t i) {
    twin_body *body = &twin->bodies.items[i];
    twin_system system = {0};
    double h = twin->params->h, x[6];
    dvec lag = d_sub(d_madd(body->lead, body->velocity, h), body->shift);
    for (uint32_t k = 0; k < 3; k++) {
        dvec axis = d_rotate(body->rotation, d_unit(k));
        double mass = body->mass / (h * h), inertia = d_at(body->inertia, k) / (h * h);
        twin_add_row(&system, d_unit(k), (dvec){0}, mass * d_at(lag, k), mass);
        twin_add_row(&system, (dvec){0}, axis, inertia * d_dot(d_sub(body->aim, body->turn), axis), inertia);
    }
    for (const twin_contact *c = twin->contacts.items; c && c < twin->contacts.items + twin->contacts.count; c++)
        if (c->a == i || c->b == i) twin_add_contact(twin, c, i, &system);
    for (uint32_t j = 0; j < twin->joints.count; j++)
        if (twin->joints.items[j].live &&
            (hg_joint_at(twin->solver, j)->a == i || hg_joint_at(twin->solver, j)->b == i))
            twin_add_joint(twin, j, i, &system);
    solve(&system, x);
    dvec shift = {x[0], x[1], x[2]}, turn = {x[3], x[4], x[5]};
    body->shift = d_add(body->shift, shift);
    body->turn = d_add(body->turn, turn);
    body->moved = d_length(shift) + d_length(turn) * sqrt(d_greatest(body->inertia) / body->mass);
}

static void finish(const hg_twin *twin, twin_body *body, dvec setback) {
    double h = twin->params->h;
    body->position = d_add(body->position, d_add(body->shift, setback));
    body->rotation = d_compose(d_exp(body->turn), body->rotation);
    if (body->mass == 0) return;
    double size = hypot(d_length(body->rotation.v), body->rotation.w);
    dvec velocity = d_scale(d_sub(body->shift, body->lead), 1 / h);
    dvec spin = d_madd(body->spin, d_sub(body->turn, body->aim), 1 / h);
    if (body->flags & WGSL_BODY_NEW) {
        double parting = twin->params->parting / h, reach = hg_model_at(twin->solver, body->model)->reach;
        velocity = d_scale(velocity, fmin(1, fmax(d_length(body->velocity), parting) / fmax(d_length(velocity), 1e-9)));
        spin = d_scale(spin, fmin(1, fmax(d_length(body->spin), parting / reach) / fmax(d_length(spin), 1e-9)));
    }
    body->rotation = (dquat){d_scale(body->rotation.v, 1 / size), body->rotation.w / size};
    body->acceleration = d_madd(d_of(twin->params->gravity), d_sub(velocity, body->velocity), 1 / h);
    body->acceleration = d_madd(body->acceleration, velocity, -hg_model_at(twin->solver, body->model)->drag);
    body->velocity = velocity;
    body->spin = spin;
    body->lead = (dvec){0};
}

static void step(hg_twin *twin, uint32_t colours) {
    for (size_t k = 0; k < twin->contacts.count; k++) {
        twin_contact *c = &twin->contacts.items[k];
        twin_renew_contact(twin, c);
        if (c->deep) twin->bodies.items[c->a].overlapped = twin->bodies.items[c->b].overlapped = true;
    }
    for (uint32_t j = 0; j < twin->joints.count; j++)
        if (twin->joints.items[j].live) twin_ready_joint(twin, j);
    if (twin->solver->census.bouncy) twin_bounce(twin);
    for (size_t i = 0; i < twin->bodies.count; i++) predict(twin, &twin->bodies.items[i]);
    for (uint32_t iteration = 0; iteration < twin->solver->iterations; iteration++) {
        for (uint32_t colour = 1; colour <= colours; colour++)
            for (uint32_t i = 0; i < twin->bodies.count; i++)
                if (twin->bodies.items[i].colour == colour) descend(twin, i);
        for (size_t k = 0; k < twin->contacts.count; k++) twin_update_contact(twin, &twin->contacts.items[k]);
        for (uint32_t j = 0; j < twin->joints.count; j++)
            if (twin->joints.items[j].live) twin_update_joint(twin, j);
    }
    twin_course *courses = twin->courses.items;
    for (uint32_t i = 0; i < twin->bodies.count; i++) courses[i].setback = twin_setback(twin, i);
    for (size_t i = 0; i < twin->bodies.count; i++) finish(twin, &twin->bodies.items[i], courses[i].setback);
}

hg_status hg_twin_advance(hg_bodies *solver) {
    hg_twin *twin = solver->twin;
    hg_twin_obey(solver);
    HG_TRY(twin_find_pairs(twin));
    uint32_t colours = colour_bodies(twin);
    for (uint32_t i = 0; i < solver->substeps; i++) step(twin, colours);
    for (size_t i = 0; i < twin->bodies.count; i++)
        twin->bodies.items[i].push = twin->bodies.items[i].twist = (dvec){0};
    twin->ticks++;
    upload(twin);
    return HG_OK;
}

void hg_twin_archive(hg_twin *twin, hg_archive *archive) {
    uint32_t counts[3] = {(uint32_t)twin->contacts.count, twin->ticks, twin->broken};
    hg_archive_value(archive, "twin counts", counts);
    if (!hg_array_reserve(twin->contacts, counts[0])) {
        archive->status = hg_fail_memory();
        return;
    }
    twin->contacts.count = counts[0];
    twin->ticks = counts[1];
    twin->broken = counts[2];
    hg_archive_bytes(archive, "twin bodies", twin->bodies.items, twin->bodies.count * sizeof(twin_body));
    if (counts[0]) hg_archive_bytes(archive, "twin contacts", twin->contacts.items, counts[0] * sizeof(twin_contact));
    if (twin->joints.count)
        hg_archive_bytes(archive, "twin joints", twin->joints.items, twin->joints.count * sizeof(twin_joint));
}
