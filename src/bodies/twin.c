/* The twin as the solver sees it: taking up records, obeying commands, and handing the result to the GPU. */
#include "bodies/twin.h"
#include "bodies/measure.gen.h"

#include <string.h>

hg_status hg_twin_check(const hg_context *context) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!hg_object_takes_room(object)) continue;
        if (object->type != &hg_collider_type && (!hg_bodies_owns(object) || hg_has_nodes(object->type)))
            return hg_object_fail(object, "the CPU runs only rigid bodies, ropes, ragdolls and colliders: set "
                                          "bodies.processor to \"gpu\"");
        count += (uint64_t)hg_rigid_pieces(object) * hg_object_copies(object);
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
    hg_free(twin->ties.items);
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
            hg_twin_attach_joint(twin, solver->joints.changed.items[k].first + i);
    return HG_OK;
}

static hg_vec3 narrow(dvec v) { return hg_v3((float)v.x, (float)v.y, (float)v.z); }

/* Views, statistics and rays still read the GPU's copy. */
static void upload(hg_twin *twin) {
    wgsl_bodies_status status = {
        .ticks = twin->ticks, .contacts = (uint32_t)twin->contacts.count, .broken = twin->broken};
    for (uint32_t i = 0; i < twin->bodies.count; i++) {
        const twin_body *body = &twin->bodies.items[i];
        wgsl_body *out = &twin->written.items[i];
        *out = *hg_body_at(twin->solver, i);
        out->position = narrow(body->position);
        out->rotation = hg_v4(narrow(body->rotation.v), (float)body->rotation.w);
        out->velocity = narrow(body->velocity);
        out->spin = narrow(body->spin);
        status.awake = status.bodies += body->mass > 0;
        status.colours = HG_MAX(status.colours, body->colour);
    }
    hg_buffer_write(twin->solver->bodies.buffer, 0, twin->written.items, twin->bodies.count * sizeof(wgsl_body));
    hg_buffer_write(twin->solver->status, 0, &status, sizeof status);
}

static void set_sum(wgsl_bodies_status *status, size_t which, double value) {
    status->sums[2 * which] = (uint32_t)((value - floor(value)) * 0x1p32);
    status->sums[2 * which + 1] = (uint32_t)fmin(value, INT32_MAX);
}

void hg_twin_measure(const hg_twin *twin) {
    twin_figures figures = {0};
    hg_twin_measure_contacts(twin, &figures);
    wgsl_bodies_status status = {.touching = figures.touching};
    memcpy(&status.penetration, &(float){(float)figures.deepest}, sizeof status.penetration);
    set_sum(&status, WGSL_SUM_PENETRATION, figures.depths);
    set_sum(&status, WGSL_SUM_FLOOR_FORCE, 1e-3 * figures.floor_force);
    size_t first = offsetof(wgsl_bodies_status, penetration);
    hg_buffer_write(twin->solver->status, first, &status.penetration, sizeof status - first);
}

void hg_twin_emit(const hg_twin *twin, hg_event_kind kind, uint32_t a, uint32_t b, dvec arm, double strength,
                  double speed, double length) {
    wgsl_event event = {narrow(d_add(twin->bodies.items[a].position, arm)), kind, .strength = (float)strength,
                        .speed = (float)speed, .length = (float)length};
    for (int k = 0; k < 2; k++) {
        const wgsl_model *model = hg_twin_model(twin, k ? b : a);
        event.objects[k] = model->object;
        event.elements[k] = ((k ? b : a) - model->first_body) / model->copy_bodies;
    }
    hg_exchange_emit(twin->solver->context->exchange, &event);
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
            d_madd(*angular, hg_twin_turn_from(body, d_cross(d_sub(extra, body->position), value)), command->extra.w);
    } else if (command->kind == WGSL_COMMAND_TORQUE || command->kind == WGSL_COMMAND_ANGULAR_IMPULSE) {
        *angular = d_add(*angular, hg_twin_turn_from(body, value));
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

hg_status hg_twin_advance(hg_bodies *solver) {
    hg_twin *twin = solver->twin;
    hg_twin_obey(solver);
    HG_TRY(hg_twin_tick(twin));
    for (size_t i = 0; i < twin->bodies.count; i++)
        twin->bodies.items[i].push = twin->bodies.items[i].twist = (dvec){0};
    twin->ticks++;
    upload(twin);
    return HG_OK;
}

/* Whether every index that was restored names something. */
static bool is_sound(const hg_twin *twin) {
    for (uint32_t i = 0; i < twin->bodies.count; i++) {
        const twin_body *body = &twin->bodies.items[i];
        if (body->model >= twin->solver->models.count || body->colour > WGSL_COLOUR_LIMIT) return false;
    }
    for (size_t k = 0; k < twin->contacts.count; k++) {
        const twin_contact *contact = &twin->contacts.items[k];
        if (HG_MAX(contact->a, contact->b) >= twin->bodies.count || contact->count > HG_COUNT(contact->points))
            return false;
    }
    return true;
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
    if (archive->restoring) hg_archive_check(archive, "twin", is_sound(twin));
}
