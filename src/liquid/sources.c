/* Liquid objects: their materials, fills, nozzles and drains. */
#include "liquid/liquid.h"

#include <stdlib.h>

#define KERNEL HG_LIQUID_KERNEL

static const float HEPTANE_LATENT_HEAT = 4.9e5f; /* J/kg, from room temperature. */
static const float JITTER = 0.15f;               /* Of a jet's particles, in spacings. */
enum { MOST_ACROSS = 512, MOST_EMITTED = 1 << 20 };

/* Objects that look alike share a surface. Past the last, they share the first. */
static uint32_t choose_body(const hg_liquid *self, uint32_t index, uint32_t *bodies) {
    const hg_material *look = &self->sources[index].object->common.look;
    for (uint32_t i = 0; i < index; i++) {
        const hg_object *other = self->sources[i].object;
        if (!other || hg_liquid_role_of(other) == HG_LIQUID_DRAIN) continue;
        const hg_material *theirs = &other->common.look;
        float difference = hg_distance(look->color, theirs->color) + hg_distance(look->absorption, theirs->absorption) +
                           hg_distance(look->emission, theirs->emission) + fabsf(look->metallic - theirs->metallic) +
                           fabsf(look->transmission - theirs->transmission);
        if (difference == 0 && look->visible == theirs->visible) return self->materials[i].body;
    }
    return *bodies < HG_LIQUID_BODIES ? (*bodies)++ : 0;
}

void hg_liquid_update_materials(hg_liquid *self) {
    float density = 0;
    self->most_viscosity = self->most_diffusivity = self->most_tension = self->most_capillarity = 0;
    const wgsl_liquid_material *first = NULL;
    bool mixed = false;
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        wgsl_liquid_material *material = &self->materials[i];
        *material = (wgsl_liquid_material){0};
        if (!object || hg_liquid_role_of(object) == HG_LIQUID_DRAIN) continue;
        const hg_liquid_params *own = hg_liquid_params_of(object);
        bool heptane = own->fuel && !hg_object_stated(object, "latent_heat");
        *material = (wgsl_liquid_material){.density = object->common.density,
                                           .viscosity = own->viscosity,
                                           .tension = own->surface_tension,
                                           .object = object->id.index,
                                           .boiling_point = own->boiling_point,
                                           .latent_heat = heptane ? HEPTANE_LATENT_HEAT : own->latent_heat,
                                           .fuel = own->fuel,
                                           .body = choose_body(self, i, &bodies)};
        if (!first) first = material;
        mixed = mixed || material->density != first->density || material->viscosity != first->viscosity ||
                material->tension != first->tension;
        density = fmaxf(density, material->density);
        self->most_viscosity = fmaxf(self->most_viscosity, material->viscosity);
        self->most_diffusivity = fmaxf(self->most_diffusivity, material->viscosity / material->density);
        self->most_tension = fmaxf(self->most_tension, material->tension);
        self->most_capillarity = fmaxf(self->most_capillarity, material->tension / material->density);
    }
    self->params.density = density > 0 ? density : 1000;
    for (uint32_t i = 0; i < self->source_count; i++) self->materials[i].density /= self->params.density;
    hg_vec2 scales = {fmaxf(self->most_viscosity, 1e-20f), fmaxf(self->most_tension, 1e-20f)};
    hg_bind_uniform(self->scope, "material_scales", &scales, sizeof scales);
    hg_bind_uniform(self->scope, "liquid_materials", self->materials, sizeof self->materials);
    hg_bind_constant(self->scope, "MIXED", mixed);
}

/* Where a copy is, `share` of the way through the tick. */
static hg_pose pose_at(const hg_object *object, uint32_t copy, float share) {
    const hg_motion *motion = &object->motion;
    hg_pose pose = {hg_lerp(motion->from.position, motion->to.position, share),
                    hg_quat_slerp(motion->from.rotation, motion->to.rotation, share)};
    return object->copies ? hg_pose_mul(pose, object->copies[copy]) : pose;
}

static hg_vec3 jet_velocity(const hg_object *object) {
    return hg_add(object->common.velocity, object->motion.velocity);
}

static wgsl_liquid_region region_of(const hg_liquid *self, uint32_t index, uint32_t copy, float share) {
    const hg_object *object = self->sources[index].object;
    hg_pose pose = pose_at(object, copy, share);
    hg_liquid_role role = hg_liquid_role_of(object);
    return (wgsl_liquid_region){.position = pose.position,
                                .material = role == HG_LIQUID_DRAIN ? UINT32_MAX : index,
                                .rotation = pose.rotation,
                                .velocity = role == HG_LIQUID_FILL ? object->common.velocity : jet_velocity(object),
                                .spin = hg_scale(object->common.spin, HG_RADIANS),
                                .shape = self->sources[index].shape};
}

void hg_liquid_bind_regions(hg_liquid *self, float share) {
    wgsl_liquid_regions regions = {0};
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        hg_liquid_role role = hg_liquid_role_of(object);
        bool open = role == HG_LIQUID_DRAIN || (role == HG_LIQUID_NOZZLE && hg_liquid_params_of(object)->flow > 0);
        for (uint32_t copy = 0; open && copy < hg_object_copies(object) && regions.count < WGSL_LIQUID_REGIONS; copy++)
            regions.list[regions.count++] = region_of(self, i, copy, share);
    }
    hg_bind_uniform(self->scope, "regions", &regions, sizeof regions);
}

static void finish_adding(hg_liquid *self, uint32_t emitted) {
    hg_bind_uniform(self->scope, "emitted_count", &emitted, sizeof emitted);
    if (emitted) hg_liquid_run(self, KERNEL("seed", "emit"), emitted);
    hg_dispatch(self->scope, KERNEL("seed", "finish_adding"), 1);
    self->memory.fresh = true;
}

static void seed_regions(hg_liquid *self, wgsl_liquid_regions *regions) {
    hg_bind_uniform(self->scope, "regions", regions, sizeof *regions);
    regions->count = 0;
    const wgsl_liquid_params *params = &self->params;
    if (params->levels > 1) hg_liquid_run(self, KERNEL("seed", "mark_fills"), params->pyramid[2][3]);
    hg_liquid_build_mesh(self);
    hg_liquid_run(self, KERNEL("seed", "count_seeds"), params->leaf_capacity);
    hg_count leaves = {params->leaf_capacity, self->buffers.counts, HG_LIQUID_COUNT_WORD(leaves)};
    hg_scan(&self->primitives, self->buffers.tet_starts, leaves, self->buffers.counts, HG_LIQUID_COUNT_WORD(added));
    hg_liquid_run(self, KERNEL("seed", "make_seeds"), params->leaf_capacity);
    finish_adding(self, 0);
}

static uint32_t saturating_sum(uint32_t a, uint32_t b) { return (uint32_t)HG_MIN((uint64_t)a + b, UINT32_MAX); }

/* Returns whether there is anything to seed. How full the buffers are is not known here, so all that they hold counts.
 */
static bool reserve_for_fills(hg_liquid *self) {
    hg_liquid_capacity wanted = self->memory.capacity;
    bool any = false;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        if (!object || !self->sources[i].unfilled) continue;
        hg_liquid_survey survey = hg_liquid_survey_of(self->context, object, self->plan.bounds);
        hg_liquid_capacity own = hg_liquid_demand(&self->plan, &survey);
        wanted = (hg_liquid_capacity){saturating_sum(wanted.leaves, own.leaves),
                                      saturating_sum(wanted.nodes, own.nodes), saturating_sum(wanted.tets, own.tets),
                                      saturating_sum(wanted.particles, own.particles)};
        float turning = hg_length(object->common.spin) * HG_RADIANS * self->sources[i].shape.reach;
        self->memory.recent_speed = fmaxf(self->memory.recent_speed, hg_length(object->common.velocity) + turning);
        any = true;
    }
    const hg_liquid_capacity *limit = &self->plan.limit;
    self->memory.capacity =
        (hg_liquid_capacity){HG_MIN(wanted.leaves, limit->leaves), HG_MIN(wanted.nodes, limit->nodes),
                             HG_MIN(wanted.tets, limit->tets), HG_MIN(wanted.particles, limit->particles)};
    return any;
}

void hg_liquid_seed_fills(hg_liquid *self) {
    if (!reserve_for_fills(self)) return;
    self->memory.unseen_ticks = HG_FEEDBACK_LAG + 1;
    hg_liquid_bind(self, 1.0f / (float)self->context->world->rate, 0);
    self->solids = self->grains = false;
    wgsl_liquid_regions regions = {0};
    for (uint32_t i = 0; i < self->source_count; i++) {
        hg_liquid_source *source = &self->sources[i];
        for (uint32_t copy = 0; source->object && source->unfilled && copy < hg_object_copies(source->object); copy++) {
            regions.list[regions.count++] = region_of(self, i, copy, 0);
            if (regions.count == WGSL_LIQUID_REGIONS) seed_regions(self, &regions);
        }
        source->unfilled = false;
    }
    if (regions.count) seed_regions(self, &regions);
    hg_liquid_describe(self);
    hg_liquid_describe_medium(self);
}

/* ---- Nozzles ---- */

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
        hg_vec3 world = hg_madd(hg_pose_apply(pose_at(object, copy, share), local), object->common.velocity, age);
        hg_vec3 position = hg_div(hg_sub(world, self->params.origin), self->params.spacing);
        const uint32_t *cells = self->params.cells;
        hg_vec3 beyond = hg_sub(position, hg_v3((float)cells[0], (float)cells[1], (float)cells[2]));
        if (hg_least(position) < 0 || hg_greatest(beyond) > 0) continue;
        wgsl_liquid_particle particle = {
            .position = position, .volume = 0.125f, .velocity = jet_velocity(object), .material = index};
        if (!hg_array_push(self->emitted, particle)) return hg_fail_memory();
    }
    return HG_OK;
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
    hg_vec3 direction = hg_unrotate(pose_at(object, 0, share).rotation, hg_normalize(object->common.velocity));
    if (speed > 0 && hg_distance(direction, source->direction) > 0) HG_TRY(cut_section(source, direction, spacing));
    double across = speed > 0 ? flow / (speed * spacing * spacing) : INFINITY;
    bool jet = source->section.count > 0 && across <= 1.3 * (double)source->section.count;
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
    finish_adding(self, (uint32_t)self->emitted.count);
    return HG_OK;
}
