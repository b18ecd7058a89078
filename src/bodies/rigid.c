/* Models and bodies from objects. */
#include "bodies/internal.h"

#define AMBIENT 288.15f /* K. */

wgsl_model *hg_tenant_model(hg_bodies *self, hg_tenant *tenant, uint32_t index, hg_form *form, uint32_t first_body) {
    hg_form_release(self, tenant->forms[index]);
    tenant->forms[index] = form;
    wgsl_model *model = hg_model_at(self, tenant->models.first + index);
    *model = form->model;
    model->object = tenant->id.index;
    model->first_body = first_body;
    model->mass = model->unit_mass = tenant->object->common.density * model->volume;
    return model;
}

hg_status hg_tenant_refresh(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    for (uint32_t i = 0; i < tenant->models.count; i++) {
        wgsl_model *model = hg_model_at(self, tenant->models.first + i);
        model->friction = object->common.friction;
        model->restitution = hg_has_nodes(tenant->type) ? 0 : object->common.restitution;
        if (tenant->type == &hg_collider_type) continue;
        const hg_matter_params *matter = object->params;
        model->drag = matter->drag;
        model->spin_drag = matter->spin_drag;
        model->fuel = matter->combustible || matter->lit ? matter->fuel : 0;
        model->ignition = matter->ignition;
        model->burn_rate = matter->burn_rate;
        if (!hg_has_nodes(tenant->type)) continue;
        const hg_mesh_params *mesh = object->params;
        model->self_contact = mesh->self_contact;
        model->air = mesh->air;
    }
    return hg_pool_touch(&self->models, tenant->models);
}

wgsl_body hg_tenant_body(const hg_bodies *self, const hg_tenant *tenant, uint32_t index, hg_pose pose, hg_vec3 centre) {
    const hg_common *common = &tenant->object->common;
    const hg_matter_params *matter = tenant->object->params;
    const wgsl_model *model = hg_model_at(self, tenant->models.first + index);
    hg_quat rotation = hg_quat_normalize(hg_quat_mul(pose.rotation, hg_quat_inverse(model->rotation)));
    hg_vec3 position = hg_sub(pose.position, hg_rotate(rotation, model->origin));
    hg_vec3 spin = hg_scale(common->spin, HG_RADIANS);
    bool whole = tenant->type == &hg_body_type;
    return (wgsl_body){.position = position,
                       .mass = model->mass,
                       .rotation = rotation,
                       .velocity = whole ? common->velocity
                                         : hg_add(common->velocity, hg_cross(spin, hg_sub(position, centre))),
                       .model = tenant->models.first + index,
                       .spin = spin,
                       .flags = WGSL_BODY_LIVE | WGSL_BODY_NEW,
                       .inertia = hg_scale(tenant->forms[index]->inertia, model->mass / model->volume),
                       .temperature = matter->lit ? matter->ignition + 100 : AMBIENT,
                       .home = position};
}

hg_status hg_build_body(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_body_params *p = object->params;
    HG_TRY(hg_pool_claim(&self->models, &tenant->models, 1));
    HG_TRY(hg_pool_claim(&self->bodies, &tenant->bodies, hg_object_copies(object)));
    hg_form *form;
    HG_TRY(hg_form_get(self, object->common.shape, object->common.scale, (uint32_t)p->hulls, &form));
    wgsl_model *model = hg_tenant_model(self, tenant, 0, form, tenant->bodies.first);
    if (p->matter.mass > 0) model->mass = model->unit_mass = p->matter.mass;
    tenant->mass = model->mass;
    for (uint32_t copy = 0; copy < tenant->bodies.count; copy++) {
        hg_pose pose = hg_object_pose(object, copy);
        *hg_body_at(self, tenant->bodies.first + copy) = hg_tenant_body(self, tenant, 0, pose, pose.position);
    }
    return HG_OK;
}

hg_status hg_build_collider(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    HG_TRY(hg_pool_claim(&self->models, &tenant->models, 1));
    HG_TRY(hg_pool_claim(&self->bodies, &tenant->bodies, hg_object_copies(object)));
    hg_form *form;
    hg_status status = hg_form_get(self, object->common.shape, object->common.scale, 0, &form);
    if (status != HG_OK) return hg_fail(status, "collider \"%s\": %s", hg_object_name(object), hg_last_error());
    hg_tenant_model(self, tenant, 0, form, tenant->bodies.first);
    bool solid = ((const hg_collider_params *)object->params)->solid;
    for (uint32_t copy = 0; copy < tenant->bodies.count; copy++) {
        hg_pose pose = hg_object_pose(object, copy);
        *hg_body_at(self, tenant->bodies.first + copy) =
            (wgsl_body){.position = pose.position,
                        .rotation = pose.rotation,
                        .model = tenant->models.first,
                        .flags = WGSL_BODY_LIVE | WGSL_BODY_COLLIDER | (solid ? 0 : WGSL_BODY_INNER),
                        .home = pose.position};
    }
    return HG_OK;
}
