/* Keeps the pools in step with the world's objects, as they come, change and go. */
#include "bodies/momentum.gen.h"
#include "bodies/twin.h"

#include <string.h>

#define STEP_BYTES 32 /* Of Step in state.wgsl. */

static hg_status make_tenant(hg_bodies *self, hg_object *object, hg_tenant **made) {
    hg_tenant *tenant = hg_alloc(1, sizeof *tenant);
    if (!tenant) return hg_fail_memory();
    if (!hg_array_push(self->tenants, tenant)) {
        hg_free(tenant);
        return hg_fail_memory();
    }
    *tenant = (hg_tenant){.object = object, .id = object->id, .type = object->type, .unbuilt = true};
    *made = tenant;
    return HG_OK;
}

static void vacate(hg_bodies *self, hg_tenant *tenant) {
    hg_pool_claim(&self->bodies, &tenant->bodies, 0);
    hg_pool_claim(&self->models, &tenant->models, 0);
    hg_pool_claim(&self->joints, &tenant->joints, 0);
    hg_pool_claim(&self->elements, &tenant->elements, 0);
    hg_pool_claim(&self->skin, &tenant->skin, 0);
    hg_pool_claim(&self->facets, &tenant->facets, 0);
    hg_pool_claim(&self->plates, &tenant->plates, 0);
    for (int i = 0; i < HG_RAGDOLL_PIECES; i++) {
        hg_form_release(self, tenant->forms[i]);
        tenant->forms[i] = NULL;
    }
}

void hg_tenant_destroy(hg_bodies *self, hg_tenant *tenant) {
    vacate(self, tenant);
    hg_free(tenant);
}

static bool run_holds(hg_run run, uint32_t index) { return index - run.first < run.count; }

/* Ends every joint, cut and command that involves a tenant's bodies. */
static void let_go(hg_bodies *self, const hg_tenant *gone) {
    for (size_t i = 0; i < self->tenants.count; i++) {
        hg_tenant *tenant = self->tenants.items[i];
        if (!hg_same_object(tenant->ends[0], gone->id) && !hg_same_object(tenant->ends[1], gone->id)) continue;
        for (uint32_t j = tenant->joints.first; j < tenant->joints.first + tenant->joints.count; j++) {
            wgsl_joint *joint = hg_joint_at(self, j);
            if (!run_holds(gone->bodies, joint->a) && !run_holds(gone->bodies, joint->b)) continue;
            *joint = (wgsl_joint){0};
            hg_pool_touch(&self->joints, (hg_run){j, 1});
            self->relink = true;
        }
        if (!hg_has_nodes(tenant->type)) continue;
        hg_model_at(self, tenant->models.first)->blade = 0;
        hg_pool_touch(&self->models, tenant->models);
    }
    size_t kept = 0;
    for (size_t i = 0; i < self->commands.count; i++)
        if (!run_holds(gone->bodies, self->commands.items[i].body))
            self->commands.items[kept++] = self->commands.items[i];
    self->commands.count = kept;
}

static void drop_tenant(hg_bodies *self, hg_tenant *tenant) {
    size_t kept = 0;
    for (size_t i = 0; i < self->tenants.count; i++)
        if (self->tenants.items[i] != tenant) self->tenants.items[kept++] = self->tenants.items[i];
    self->tenants.count = kept;
    let_go(self, tenant);
    self->relink = self->relink || tenant->joints.count || tenant->elements.count;
    self->recount = self->clock.wake = true;
    hg_tenant_destroy(self, tenant);
}

hg_status hg_bodies_add(void *solver, hg_object *object) {
    hg_tenant *tenant;
    HG_TRY(make_tenant(solver, object, &tenant));
    object->solver_data = tenant;
    return HG_OK;
}

void hg_bodies_remove(void *solver, hg_object *object) {
    if (object->solver_data) drop_tenant(solver, object->solver_data);
    object->solver_data = NULL;
}

static bool is_any(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) names++;
    return *names;
}

void hg_bodies_changed(void *solver, hg_object *object, const hg_param *param) {
    static const char *const placing[] = {"position", "rotation", "angles", "scale", "shape", "density", NULL};
    static const char *const throwing[] = {"velocity", "spin", NULL};
    hg_bodies *self = solver;
    hg_tenant *tenant = object->solver_data;
    if (strncmp(param->name, "look.", 5) == 0 || strcmp(param->name, "name") == 0) return;
    self->recount = self->clock.wake = true;
    if (!tenant || tenant->unbuilt) return;
    if (tenant->type == &hg_joint_type) {
        hg_retune_joint(self, tenant);
    } else if (is_any(param->name, placing)) {
        tenant->unbuilt = true;
    } else if (is_any(param->name, throwing)) {
        hg_vec4 spin = hg_v4(hg_scale(object->common.spin, HG_RADIANS), 0);
        hg_bodies_command(self, object, UINT32_MAX,
                          (wgsl_command){object->common.velocity, WGSL_COMMAND_VELOCITY, spin});
    } else {
        hg_tenant_refresh(self, tenant);
    }
}

static hg_status build_by_type(hg_bodies *self, hg_tenant *tenant) {
    if (tenant->type == &hg_body_type) return hg_build_body(self, tenant);
    if (tenant->type == &hg_collider_type) return hg_build_collider(self, tenant);
    if (tenant->type == &hg_rope_type) return hg_build_rope(self, tenant);
    if (tenant->type == &hg_ragdoll_type) return hg_build_ragdoll(self, tenant);
    return hg_build_nodes(self, tenant);
}

/* Building again in the same slots keeps the joints that hold it. */
static hg_status build(hg_bodies *self, hg_tenant *tenant) {
    hg_tenant before = *tenant;
    tenant->unbuilt = false;
    tenant->untied = self->recount = true;
    if (tenant->type == &hg_joint_type) return HG_OK;
    tenant->bounds = hg_object_bounds(tenant->object);
    hg_status status = build_by_type(self, tenant);
    /* One that fails keeps failing, with its message, until it is mended or destroyed. */
    if (status != HG_OK) {
        vacate(self, tenant);
        tenant->unbuilt = self->relink = true;
    }
    if (before.bodies.count && before.bodies.count != tenant->bodies.count) let_go(self, &before);
    self->clock.wake = self->clock.wake || before.bodies.count || tenant->type == &hg_collider_type;
    return status == HG_OK ? hg_tenant_refresh(self, tenant) : status;
}

static hg_status tie(hg_bodies *self, hg_tenant *tenant) {
    if (tenant->type == &hg_joint_type) HG_TRY(hg_tie_joint(self, tenant));
    if (tenant->type == &hg_rope_type) HG_TRY(hg_tie_rope(self, tenant));
    if (hg_has_nodes(tenant->type)) HG_TRY(hg_tie_blade(self, tenant));
    tenant->untied = false;
    if (tenant->joints.count || tenant->elements.count) self->relink = self->clock.wake = true;
    return HG_OK;
}

/* ---- Colliders, which belong to the world ---- */

static bool collider_differs(const hg_bodies *self, const hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_form *form = tenant->forms[0];
    bool solid = ((const hg_collider_params *)object->params)->solid;
    return !form || hg_shape_hash(form->shape) != hg_shape_hash(object->common.shape) ||
           hg_distance(form->model.scale, object->common.scale) > 0 ||
           tenant->bodies.count != hg_object_copies(object) ||
           solid == !!(hg_body_at(self, tenant->bodies.first)->flags & WGSL_BODY_INNER);
}

static hg_status find_colliders(hg_bodies *self) {
    const hg_context *context = self->context;
    for (size_t i = self->tenants.count; i-- > 0;) {
        hg_tenant *tenant = self->tenants.items[i];
        const hg_object *object = tenant->id.index < context->object_slots ? context->objects[tenant->id.index] : NULL;
        if (tenant->type != &hg_collider_type || (object && hg_same_object(object->id, tenant->id))) continue;
        hg_map_remove(&self->colliders, tenant->id.index);
        drop_tenant(self, tenant);
    }
    for (uint32_t i = 0; i < context->object_slots; i++) {
        hg_object *object = context->objects[i];
        if (!object || object->type != &hg_collider_type) continue;
        hg_tenant *tenant = hg_map_get(&self->colliders, i);
        if (!tenant) HG_TRY(make_tenant(self, object, &tenant));
        if (!hg_map_put(&self->colliders, i, tenant)) return hg_fail_memory();
        tenant->unbuilt = tenant->unbuilt || collider_differs(self, tenant);
        const wgsl_model *model = tenant->unbuilt ? NULL : hg_model_at(self, tenant->models.first);
        if (!model || (model->friction == object->common.friction && model->restitution == object->common.restitution))
            continue;
        self->recount = self->clock.wake = true;
        HG_TRY(hg_tenant_refresh(self, tenant));
    }
    return HG_OK;
}

hg_status hg_bodies_follow_colliders(hg_bodies *self) {
    uint64_t revision = hg_exchange_collider_revision(self->context->exchange);
    if (revision == self->collider_revision && !self->clock.colliders_moving) return HG_OK;
    self->collider_revision = revision;
    HG_TRY(hg_bodies_commit(self));
    const wgsl_proxy *proxies;
    uint32_t count = hg_exchange_colliders(self->context->exchange, &proxies);
    self->clock.colliders_moving = false;
    for (const wgsl_proxy *proxy = proxies; proxy < proxies + count; proxy++) {
        const hg_tenant *tenant = hg_map_get(&self->colliders, proxy->object);
        if (!tenant || proxy->copy >= tenant->bodies.count) continue;
        wgsl_body *body = hg_body_at(self, tenant->bodies.first + proxy->copy);
        bool moving = hg_length(proxy->velocity) + hg_length(proxy->spin) > 0;
        bool was_moving = hg_length(body->velocity) + hg_length(body->spin) > 0;
        bool moved = hg_distance(body->position, proxy->position) > 0 ||
                     hg_distance(hg_xyz(body->rotation), hg_xyz(proxy->rotation)) > 0;
        if (!moving && !was_moving && !moved) continue;
        self->clock.wake = self->clock.wake || (!moving && !was_moving);
        self->clock.colliders_moving = self->clock.colliders_moving || moving;
        self->clock.unsettled = HG_FEEDBACK_LAG + 1;
        body->position = proxy->position;
        body->rotation = proxy->rotation;
        body->velocity = proxy->velocity;
        body->spin = proxy->spin;
        HG_TRY(hg_pool_touch(&self->bodies, (hg_run){tenant->bodies.first + proxy->copy, 1}));
    }
    if (self->twin) HG_TRY(hg_twin_absorb(self));
    hg_pool_upload(&self->bodies);
    return HG_OK;
}

/* ---- Committing ---- */

static void count_models(const hg_bodies *self, const hg_tenant *tenant, hg_census *census) {
    for (uint32_t i = 0; i < tenant->models.count; i++) {
        const wgsl_model *model = hg_model_at(self, tenant->models.first + i);
        census->convex = census->convex || tenant->forms[i]->convex;
        census->trees = census->trees || tenant->forms[i]->parts.count > 1;
        census->bouncy = census->bouncy || model->restitution > 0;
        census->combustible = census->combustible || model->fuel > 0;
        if (hg_has_nodes(tenant->type)) census->node_radius = fmaxf(census->node_radius, model->reach);
        /* Gravity should move a body by no more than a small share of its width in one step. */
        if (tenant->type != &hg_collider_type) census->step = fminf(census->step, sqrtf(model->size / 500));
    }
}

static void take_census(hg_bodies *self) {
    hg_census census = {.step = 1, .bounds = HG_BOUNDS_EMPTY};
    uint32_t solid = 0;
    double log_widths = 0;
    for (size_t i = 0; i < self->tenants.count; i++) {
        const hg_tenant *tenant = self->tenants.items[i];
        census.joints = census.joints || tenant->joints.count;
        census.elements = census.elements || tenant->elements.count;
        census.cloth = census.cloth || tenant->type == &hg_cloth_type;
        count_models(self, tenant, &census);
        solid += tenant->bodies.count > 0;
        if (!tenant->models.count || tenant->type == &hg_collider_type) continue;
        if (tenant->step > 0) census.step = fminf(census.step, tenant->step);
        census.mass += tenant->mass * (float)hg_object_copies(tenant->object);
        census.moving += tenant->bodies.count;
        census.bounds = hg_bounds_union(census.bounds, tenant->bounds);
        log_widths += tenant->bodies.count * log(2.0 * hg_greatest(hg_model_at(self, tenant->models.first)->extent));
    }
    census.width = (float)exp(log_widths / HG_MAX(census.moving, 1));
    census.plates = census.elements && solid > 1;
    self->census = census;
}

static hg_status number_proxies(hg_bodies *self) {
    uint32_t count = 0;
    for (size_t i = 0; self->company && i < self->tenants.count; i++) {
        const hg_tenant *tenant = self->tenants.items[i];
        for (uint32_t m = 0; tenant->type != &hg_collider_type && m < tenant->models.count; m++) {
            HG_TRY(hg_form_outline(self, tenant->forms[m]));
            wgsl_model *model = hg_model_at(self, tenant->models.first + m);
            model->first_proxy = count;
            model->first_outline = tenant->forms[m]->outlines.first;
            model->outlines = tenant->forms[m]->outlines.count;
            count += model->outlines * (tenant->bodies.count / tenant->models.count);
        }
    }
    hg_exchange_set_proxy_count(self->context->exchange, HG_OWNER_BODIES, count);
    return hg_pool_touch(&self->models, (hg_run){0, self->company ? self->models.count : 0});
}

static void upload(hg_bodies *self) {
    hg_pool *pools[] = {&self->bodies, &self->models,   &self->parts, &self->corners, &self->outlines,
                        &self->joints, &self->elements, &self->skin,  &self->facets,  &self->plates};
    for (size_t i = 0; i < HG_COUNT(pools); i++) hg_pool_upload(pools[i]);
    uint64_t count = self->bodies.count, moving = self->census.moving;
    hg_buffer_reserve(self->steps, count * STEP_BYTES);
    if (self->census.elements) hg_buffer_reserve(self->drifts, count * WGSL_DRIFT_WORDS * sizeof(uint32_t));
    hg_bodies_reserve_contacts(self, HG_MAX(6 * moving, HG_MIN(64 * moving, 60000)) + (self->census.trees ? 8192 : 64));
    if (moving > self->committed + self->committed / 8) self->clock.upheaval = HG_FEEDBACK_LAG + 1;
    self->committed = (uint32_t)moving;
    self->clock.unsettled = HG_FEEDBACK_LAG + 1;
    self->clock.asleep = false;
}

static void warn_of_stiffness(const hg_bodies *self) {
    for (size_t i = 0; i < self->tenants.count; i++) {
        const hg_tenant *tenant = self->tenants.items[i];
        if (tenant->type == &hg_soft_type && self->params.h > 4 * tenant->step)
            hg_log_add(self->context->warnings,
                       "soft \"%s\" is too stiff for its cells, so it will bend and topple in slow "
                       "motion: raise bodies.substeps or its cell, or make it a rigid body",
                       hg_object_name(tenant->object));
    }
}

hg_status hg_bodies_commit(void *solver) {
    hg_bodies *self = solver;
    uint32_t company = hg_context_company(self->context, HG_OWNER_BODIES);
    self->recount = self->recount || company != self->company;
    self->company = company;
    HG_TRY(find_colliders(self));
    for (size_t i = 0; i < self->tenants.count; i++)
        if (self->tenants.items[i]->unbuilt) HG_TRY(build(self, self->tenants.items[i]));
    for (size_t i = 0; i < self->tenants.count; i++)
        if (self->tenants.items[i]->untied) HG_TRY(tie(self, self->tenants.items[i]));
    if (!self->recount) return HG_OK;
    take_census(self);
    HG_TRY(number_proxies(self));
    if (self->relink) HG_TRY(hg_bodies_link(self));
    if (self->on_cpu) HG_TRY(hg_twin_absorb(self));
    upload(self);
    hg_bodies_bind(self);
    warn_of_stiffness(self);
    if (self->relink) hg_bodies_run(self, "bodies/links.wgsl:attach_joints", self->joints.count);
    self->recount = self->relink = false;
    return HG_OK;
}
