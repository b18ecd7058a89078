/* Nozzles, which make their particles on the host. */
#include "liquid/liquid.h"

#include <stdlib.h>

static const float JITTER = 0.15f; /* Of a jet's particles, in spacings. */
enum { MOST_ACROSS = 512, MOST_EMITTED = 1 << 20, MOST_HEAPED = 8 };

static hg_vec3 shape_centre(const hg_object *object) {
    return hg_mul(hg_bounds_centre(hg_shape_get_bounds(object->common.shape)), object->common.scale);
}

static int nearer_axis(const void *a, const void *b) {
    const hg_vec3 *p = a, *q = b;
    float keys[3] = {hg_dot(*p, *p) - hg_dot(*q, *q), p->x - q->x, p->y + p->z - q->y - q->z};
    float key = keys[0] != 0 ? keys[0] : keys[1] != 0 ? keys[1] : keys[2];
    return (key > 0) - (key < 0);
}

/* The lattice points inside the shape, on the plane through its centre that faces along the jet. */
static hg_status cut_section(hg_liquid_source *source, hg_vec3 direction, float spacing) {
    const hg_object *object = source->object;
    source->direction = direction;
    source->section.count = 0;
    hg_quat turn = hg_quat_between(hg_v3(0, 1, 0), direction);
    int half = (int)fminf(ceilf(source->shape.reach / spacing), MOST_ACROSS);
    for (int n = 0; n < 4 * half * half; n++) {
        int row = n / (2 * half) - half, column = n % (2 * half) - half;
        hg_vec3 offset = hg_rotate(turn, hg_scale(hg_v3((float)column + 0.5f, 0, (float)row + 0.5f), spacing));
        float distance =
            hg_shape_distance(object->common.shape, object->common.scale, hg_add(shape_centre(object), offset));
        if (distance > 0.1f * spacing) continue;
        if (!hg_array_push(source->section, offset)) return hg_fail_memory();
    }
    if (source->section.count) qsort(source->section.items, source->section.count, sizeof(hg_vec3), nearer_axis);
    return HG_OK;
}

static hg_vec3 random_offset(uint32_t *random, hg_vec3 size) {
    float x = hg_random(random), y = hg_random(random), z = hg_random(random);
    return hg_mul(hg_sub(hg_v3(x, y, z), hg_splat(0.5f)), size);
}

/* In the object's frame. */
static hg_vec3 random_point_in(const hg_object *object, float slack, uint32_t *random) {
    hg_vec3 size = hg_mul(hg_bounds_size(hg_shape_get_bounds(object->common.shape)), object->common.scale);
    for (int attempt = 0; attempt < 64; attempt++) {
        hg_vec3 point = hg_add(shape_centre(object), random_offset(random, size));
        if (hg_shape_distance(object->common.shape, object->common.scale, point) <= slack) return point;
    }
    return shape_centre(object);
}

/* Adds a particle for each copy of the nozzle, `age` seconds downstream of a point in its frame. */
static hg_status emit_at(hg_liquid *self, uint32_t index, hg_vec3 local, float age, float share) {
    const hg_object *object = self->sources[index].object;
    for (uint32_t copy = 0; copy < hg_object_copies(object) && self->emitted.count < MOST_EMITTED; copy++) {
        hg_vec3 world =
            hg_madd(hg_pose_apply(hg_liquid_pose_at(object, copy, share), local), object->common.velocity, age);
        hg_vec3 position = hg_div(hg_sub(world, self->params.origin), self->params.spacing);
        const uint32_t *cells = self->params.cells;
        hg_vec3 beyond = hg_sub(position, hg_v3((float)cells[0], (float)cells[1], (float)cells[2]));
        if (hg_least(position) < 0 || hg_greatest(beyond) > 0) continue;
        wgsl_liquid_particle particle = {
            .position = position, .volume = 0.125f, .velocity = hg_liquid_jet_velocity(object), .material = index};
        if (!hg_array_push(self->emitted, particle)) return hg_fail_memory();
    }
    return HG_OK;
}

/* Particles that are heaped far more densely than at rest cost the square of their number, and would stall the GPU. */
static void hold_back(const hg_liquid *self, const hg_object *object, double *owed) {
    hg_vec3 size = hg_mul(hg_bounds_size(hg_shape_get_bounds(object->common.shape)), object->common.scale);
    hg_bounds room = {{0, 0, 0}, hg_add(hg_min3(size, hg_bounds_size(self->plan.bounds)), hg_splat(self->plan.cell))};
    if (*owed <= MOST_HEAPED * hg_bounds_volume(room)) return;
    *owed = MOST_HEAPED * hg_bounds_volume(room);
    hg_log_add(self->context->warnings,
               "liquid \"%s\" has more flow than its shape can pass, and gives less: lower \"flow\", or enlarge it",
               hg_object_name(object));
}

/* A jet is as wide as its flow and its speed make it, and leaves in layers at the density of rest. Where the shape
 * is too narrow for that, the liquid wells up inside it instead. */
static hg_status emit_from(hg_liquid *self, uint32_t index, float dt, float share) {
    hg_liquid_source *source = &self->sources[index];
    const hg_object *object = source->object;
    float spacing = 0.5f * self->plan.cell, speed = hg_length(object->common.velocity);
    double flow = hg_liquid_params_of(object)->flow, volume = (double)spacing * spacing * spacing;
    double *owed = &self->memory.owed[index];
    *owed = fmin(*owed + flow * dt, volume * MOST_EMITTED);
    hg_vec3 direction =
        hg_unrotate(hg_liquid_pose_at(object, 0, share).rotation, hg_normalize(object->common.velocity));
    if (speed > 0 && hg_distance(direction, source->direction) > 0) HG_TRY(cut_section(source, direction, spacing));
    double across = speed > 0 ? flow / (speed * spacing * spacing) : INFINITY;
    bool jet = source->section.count > 0 && across <= 1.3 * (double)source->section.count;
    if (!jet) hold_back(self, object, owed);
    size_t layer = jet ? (size_t)HG_CLAMP(round(across), 1, (double)source->section.count) : 1;
    uint32_t random = hg_scramble(self->params.seed) + hg_scramble(index);
    while (*owed >= (double)layer * volume) {
        *owed -= (double)layer * volume;
        /* What is still owed says how long ago the layer left the nozzle. */
        float age = jet ? (float)fmin(*owed / flow, dt) : 0;
        for (size_t k = 0; k < layer; k++) {
            hg_vec3 local = jet ? hg_add(shape_centre(object), source->section.items[k])
                                : random_point_in(object, 0.25f * spacing, &random);
            HG_TRY(emit_at(self, index, hg_add(local, random_offset(&random, hg_splat(JITTER * spacing))), age, share));
        }
    }
    return HG_OK;
}

hg_status hg_liquid_emit(hg_liquid *self, float dt, float share) {
    self->emitted.count = 0;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        if (hg_liquid_role_of(object) == HG_LIQUID_NOZZLE && hg_liquid_params_of(object)->flow > 0)
            HG_TRY(emit_from(self, i, dt, share));
    }
    if (self->emitted.count == 0) return HG_OK;
    hg_liquid_fit_storage(self);
    hg_buffer_write(self->buffers.emitted, 0, self->emitted.items, self->emitted.count * sizeof(wgsl_liquid_particle));
    hg_liquid_finish_adding(self, (uint32_t)self->emitted.count);
    return HG_OK;
}
