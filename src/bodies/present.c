/* Views, and reads of poses and states. */
#include "bodies/internal.h"

#define MOST_DRAWN_JOINTS 8192

static void prepare(hg_bodies *self, const wgsl_showing *showing) {
    hg_bodies_obey(self);
    hg_bind_uniform(self->scope, "showing", showing, sizeof *showing);
}

static void show_bodies(hg_bodies *self) {
    hg_bodies_paint(self);
    hg_buffer_reserve(self->instances, (uint64_t)self->bodies.count * sizeof(wgsl_view_instance));
    hg_bodies_run(self, "bodies/present.wgsl:show_bodies", self->bodies.count);
}

static void show_skins(hg_bodies *self) {
    uint64_t vertices = self->skin.count, facets = self->facets.count;
    hg_buffer_reserve(self->vertices, vertices * sizeof(wgsl_view_vertex));
    hg_buffer_reserve(self->normal_sums, vertices * 4 * sizeof(int32_t));
    hg_buffer_reserve(self->indices, facets * 3 * sizeof(uint32_t));
    hg_bodies_run(self, "bodies/present.wgsl:place_vertices", vertices);
    hg_bodies_run(self, "bodies/present.wgsl:show_facets", facets);
    hg_bodies_run(self, "bodies/present.wgsl:shade_vertices", vertices);
}

/* Neighbouring joint objects are drawn by one dispatch. */
static bool show_joints(hg_bodies *self, wgsl_showing showing, hg_views *views) {
    for (size_t i = 0; i <= self->tenants.count; i++) {
        const hg_tenant *tenant = i < self->tenants.count ? self->tenants.items[i] : NULL;
        const hg_joint_params *p = tenant && tenant->type == &hg_joint_type ? tenant->object->params : NULL;
        if (tenant &&
            (!p || p->kind < WGSL_JOINT_DISTANCE || p->thickness == 0 || tenant->joints.count > MOST_DRAWN_JOINTS))
            continue;
        if (!tenant || tenant->joints.first != showing.first + showing.count) {
            uint32_t lines = showing.count * WGSL_JOINT_LINES;
            hg_buffer_reserve(self->lines, (uint64_t)(showing.first_line + lines) * sizeof(wgsl_view_line));
            prepare(self, &showing);
            hg_bodies_run(self, "bodies/present.wgsl:show_joints", lines);
            showing.first_line += lines;
            showing.first = tenant ? tenant->joints.first : 0;
            showing.count = 0;
        }
        showing.count += tenant ? tenant->joints.count : 0;
    }
    if (!showing.first_line) return true;
    return hg_array_push(views->lines, (hg_line_view){{self->lines, 0, showing.first_line}});
}

static bool offer_skin(const hg_bodies *self, const hg_tenant *tenant, hg_views *views) {
    const hg_material *look = &tenant->object->common.look;
    hg_bounds bounds = hg_bounds_pad(self->census.bounds, 4 * hg_greatest(hg_bounds_size(self->census.bounds)));
    hg_mesh_view mesh = {.object = tenant->object,
                         .material = *look,
                         .flags = tenant->type == &hg_cloth_type ? HG_MESH_TWO_SIDED : 0,
                         .vertices = {self->vertices, tenant->skin.first, tenant->skin.count},
                         .indices = {self->indices, 3 * tenant->facets.first, 3 * tenant->facets.count},
                         .bounds = bounds};
    hg_particle_view nodes = {.material = *look,
                              .particles = {self->node_particles, tenant->bodies.first, tenant->bodies.count},
                              .kinds = 1u << WGSL_PARTICLE_BEAD,
                              .radius = hg_model_at(self, tenant->models.first)->reach,
                              .bounds = bounds,
                              .hidden = true};
    if (!hg_array_push(views->meshes, mesh)) return false;
    if (!(views->wants & HG_WANT_PARTICLES)) return true;
    return hg_array_push(views->particles, nodes);
}

static bool offer_tenant(const hg_bodies *self, const hg_tenant *tenant, hg_views *views) {
    if (hg_has_nodes(tenant->type)) return offer_skin(self, tenant, views);
    for (uint32_t m = 0; tenant->type != &hg_collider_type && m < tenant->models.count; m++) {
        uint32_t count = tenant->bodies.count / tenant->models.count;
        hg_instance_view view = {tenant->object,
                                 tenant->object->common.look,
                                 tenant->forms[m]->shape,
                                 {self->instances, tenant->bodies.first + m * count, count}};
        if (!hg_array_push(views->instances, view)) return false;
    }
    return true;
}

hg_status hg_bodies_present(void *solver, hg_views *views) {
    hg_bodies *self = solver;
    wgsl_showing showing = {views->offset, self->skin.count, self->facets.count};
    prepare(self, &showing);
    show_bodies(self);
    if (self->census.elements) show_skins(self);
    if (self->census.elements && views->wants & HG_WANT_PARTICLES) {
        hg_buffer_reserve(self->node_particles, (uint64_t)self->bodies.count * sizeof(wgsl_view_particle));
        hg_bodies_run(self, "bodies/present.wgsl:show_nodes", self->bodies.count);
    }
    if (self->census.joints && !show_joints(self, showing, views)) return hg_fail_memory();
    for (size_t i = 0; i < self->tenants.count; i++)
        if (!offer_tenant(self, self->tenants.items[i], views)) return hg_fail_memory();
    views->bounds = hg_bounds_union(views->bounds, self->census.bounds);
    return HG_OK;
}

hg_span hg_bodies_instances(hg_bodies *self, const hg_object *object) {
    hg_run run = ((const hg_tenant *)object->solver_data)->bodies;
    prepare(self, &(wgsl_showing){0});
    show_bodies(self);
    return (hg_span){self->instances, run.first, run.count};
}

hg_ticket hg_bodies_read_states(hg_bodies *self, const hg_object *object, uint32_t first, uint32_t count) {
    uint64_t bytes = (uint64_t)count * sizeof(wgsl_body_state);
    prepare(self,
            &(wgsl_showing){.first = ((const hg_tenant *)object->solver_data)->bodies.first + first, .count = count});
    hg_buffer_reserve(self->states, bytes);
    hg_bodies_run(self, "bodies/present.wgsl:read_states", count);
    return hg_read_buffer(self->states, 0, bytes);
}
