/* The solver's life: creation, objects coming and going, and checkpoints. */
#include "liquid/liquid.h"

#include <string.h>

static void destroy(void *solver) {
    hg_liquid *self = solver;
    for (uint32_t i = 0; i < self->source_count; i++) hg_free(self->sources[i].section.items);
    for (int body = 0; body < HG_LIQUID_BODIES; body++) hg_surfacer_destroy(self->surfacers[body]);
    hg_free(self->emitted.items);
    hg_scope_destroy(self->scope);
    hg_free(self);
}

static hg_status create(const hg_context *context, hg_solver_instance *instance) {
    hg_liquid *self = hg_alloc(1, sizeof *self);
    if (!self) return hg_fail_memory();
    instance->self = self;
    self->context = context;
    self->settings = context->settings->params;
    HG_TRY(hg_liquid_make_plan(context, &self->plan));
    self->scope = hg_scope_create(context->device, "liquid");
    hg_scope_inherit(self->scope, hg_exchange_scope(context->exchange));
    self->primitives.scope = self->scope;
    hg_liquid_create_storage(self);
    /* Guesses, until there is feedback: larger tanks take longer. */
    self->memory.recent_iterations[0] = 2 * self->params.grid_levels + 3;
    self->memory.recent_iterations[1] = 8 * self->params.grid_levels;
    hg_exchange_watch(context->exchange, self->plan.bounds,
                      (WGSL_LIQUID_REACH + WGSL_LIQUID_THINNEST / 2) * self->plan.cell);
    hg_liquid_open_medium(self);
    instance->status = self->buffers.status;
    instance->bounds = self->plan.bounds;
    return hg_gpu_status(context->device);
}

/* The slot of an object that has gone is free once a step has swept its particles away. */
static uint32_t free_slot(const hg_liquid *self) {
    for (uint32_t i = 0; i < self->source_count; i++)
        if (!self->sources[i].object && self->sources[i].removed_at < self->memory.steps) return i;
    return self->source_count;
}

static hg_status add(void *solver, hg_object *object) {
    hg_liquid *self = solver;
    uint32_t slot = free_slot(self);
    if (slot == WGSL_LIQUID_MATERIALS)
        return hg_object_fail(object, "there can be %u liquid objects: remove some first", WGSL_LIQUID_MATERIALS);
    hg_liquid_source source = {.object = object, .unfilled = hg_liquid_role_of(object) == HG_LIQUID_FILL};
    HG_TRY(hg_exchange_shape(self->context->exchange, object->common.shape, object->common.scale, &source.shape));
    self->sources[slot] = source;
    self->source_count = HG_MAX(self->source_count, slot + 1);
    self->memory.owed[slot] = 0;
    object->solver_first = slot;
    return HG_OK;
}

static void remove_object(void *solver, hg_object *object) {
    hg_liquid *self = solver;
    hg_liquid_source *source = &self->sources[object->solver_first];
    hg_free(source->section.items);
    *source = (hg_liquid_source){.removed_at = self->memory.steps};
}

static void changed(void *solver, hg_object *object, const hg_param *param) {
    hg_liquid *self = solver;
    if (object->type == &hg_liquid_type && (!strcmp(param->name, "scale") || !strcmp(param->name, "shape")))
        self->sources[object->solver_first].reshaped = true;
}

static hg_status commit(void *solver) {
    hg_liquid *self = solver;
    for (uint32_t i = 0; i < self->source_count; i++) {
        hg_liquid_source *source = &self->sources[i];
        if (!source->reshaped) continue;
        const hg_common *common = &source->object->common;
        HG_TRY(hg_exchange_shape(self->context->exchange, common->shape, common->scale, &source->shape));
        source->direction = hg_splat(0);
        source->reshaped = false;
    }
    hg_liquid_update_materials(self);
    hg_liquid_seed_fills(self);
    if (!self->meshed) hg_liquid_describe(self);
    return hg_gpu_status(self->context->device);
}

/* The particles are the whole state: the mesh is made afresh from them. */
static void archive_state(void *solver, hg_archive *archive) {
    hg_liquid *self = solver;
    hg_archive_value(archive, "liquid.memory", self->memory);
    if (archive->restoring) hg_liquid_fit_storage(self);
    hg_archive_buffer(archive, "liquid.counts", self->buffers.counts);
    hg_archive_buffer(archive, "liquid.particles", self->buffers.particles);
    hg_archive_buffer(archive, "liquid.bodies", self->buffers.body_sums);
    if (archive->restoring && archive->status == HG_OK) hg_liquid_describe(self);
}

static const hg_type *const types[] = {&hg_liquid_type, NULL};

static hg_resolution resolution(const hg_context *context, const hg_object *object) {
    (void)object;
    hg_liquid_plan plan;
    return (hg_resolution){hg_liquid_make_plan(context, &plan) == HG_OK ? plan.cell : 0};
}

const hg_solver hg_liquid_solver = {
    .owner = HG_OWNER_LIQUID,
    .settings = &hg_liquid_section_type,
    .types = types,
    .check = hg_liquid_check,
    .resolution = resolution,
    .create = create,
    .destroy = destroy,
    .add = add,
    .remove = remove_object,
    .changed = changed,
    .commit = commit,
    .publish = hg_liquid_publish,
    .advance = hg_liquid_advance,
    .collect = hg_liquid_collect,
    .present = hg_liquid_present,
    .measure = hg_liquid_measure,
    .report = hg_liquid_report,
    .raycast = hg_liquid_raycast,
    .archive = archive_state,
};
