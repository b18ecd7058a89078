/* Follows the colliders, which belong to the world. */
#include "bodies/twin.h"

static bool collider_differs(const hg_bodies *self, const hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_form *form = tenant->forms[0];
    bool solid = ((const hg_collider_params *)object->params)->solid;
    return !form || hg_shape_hash(form->shape) != hg_shape_hash(object->common.shape) ||
           hg_distance(form->model.scale, object->common.scale) > 0 ||
           tenant->bodies.count != hg_object_copies(object) ||
           solid == !!(hg_body_at(self, tenant->bodies.first)->flags & WGSL_BODY_INNER);
}

hg_status hg_bodies_find_colliders(hg_bodies *self) {
    const hg_context *context = self->context;
    for (size_t i = self->tenants.count; i-- > 0;) {
        hg_tenant *tenant = self->tenants.items[i];
        const hg_object *object = tenant->id.index < context->object_slots ? context->objects[tenant->id.index] : NULL;
        if (tenant->type != &hg_collider_type || (object && hg_same_object(object->id, tenant->id))) continue;
        hg_map_remove(&self->colliders, tenant->id.index);
        hg_tenant_drop(self, tenant);
    }
    for (uint32_t i = 0; i < context->object_slots; i++) {
        hg_object *object = context->objects[i];
        if (!object || object->type != &hg_collider_type) continue;
        hg_tenant *tenant = hg_map_get(&self->colliders, i);
        if (!tenant) HG_TRY(hg_tenant_make(self, object, &tenant));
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
