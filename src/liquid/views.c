/* What the renderer and the exporters see. Nothing here changes how the run goes on. */
#include "liquid/liquid.h"

#include "liquid/views.gen.h"

#define KERNEL HG_LIQUID_KERNEL

/* The surface's cell for each tier, in the mesh's; and the most cells that its grid has. */
static const float SURFACE_CELL[HG_QUALITY_COUNT] = {0.8f, 0.8f, 0.75f, 0.7f};
static const double SURFACE_CELLS = 12e6;
enum { SPRAY_COUNTER, LINE_COUNTER, MOST_SPRAY = 1 << 18, MOST_LINES = 1 << 20, ARROW_COLUMNS = 48 };

static bool is_cut(const hg_liquid *self) { return self->settings->show.mesh || self->settings->show.arrows; }

static void bind_showing(hg_liquid *self, uint32_t body, bool cut, uint32_t capacity) {
    const uint32_t *cells = self->params.cells;
    /* Just off a plane of the lattice, so that the section passes through no node. */
    float plane = fminf(floorf(self->settings->show.cut * (float)cells[2]), (float)cells[2] - 1) + 0.01f;
    float spacing = fmaxf((float)HG_MAX(cells[0], cells[1]) / ARROW_COLUMNS, 1.5f);
    float length = hg_greatest(hg_bounds_size(self->plan.bounds));
    wgsl_liquid_view_params showing = {.body = body,
                                       .cut = cut ? plane : FLT_MAX,
                                       .capacity = capacity,
                                       .arrow_spacing = spacing,
                                       .color = {0.82f, 0.9f, 0.95f},
                                       .arrow_time = 8 * spacing * self->plan.cell / sqrtf(9.81f * length)};
    if (body < HG_LIQUID_BODIES) hg_surfacer_cells(self->surfacers[body], showing.surface_cells);
    hg_bind_uniform(self->scope, "showing", &showing, sizeof showing);
}

static hg_span write_particles(hg_liquid *self, hg_buffer *buffer, uint32_t body, bool cut) {
    uint32_t most = self->params.particle_capacity;
    hg_bind(self->scope, "view_particles", buffer);
    bind_showing(self, body, cut, 0);
    hg_liquid_run(self, KERNEL("views", "show_particles"), most);
    return (hg_span){buffer, 0, most, self->buffers.counts, HG_LIQUID_COUNT_WORD(particles)};
}

/* The first object that a surface shows, or null. */
static const hg_object *object_of_body(const hg_liquid *self, uint32_t body) {
    for (uint32_t i = 0; i < self->source_count; i++)
        if (self->materials[i].object && self->materials[i].body == body) return self->sources[i].object;
    return NULL;
}

static hg_status present_surface(hg_liquid *self, hg_views *views, uint32_t body, bool drawn) {
    const hg_object *object = object_of_body(self, body);
    if (!object || !(object->common.look.visible || (views->wants & HG_WANT_SURFACES))) return HG_OK;
    const hg_liquid_plan *plan = &self->plan;
    if (!self->surfacers[body]) {
        double cells = (double)plan->cells[0] * plan->cells[1] * plan->cells[2];
        float cell = fmaxf(SURFACE_CELL[self->context->quality], fminf((float)cbrt(cells / SURFACE_CELLS), 1));
        HG_TRY(hg_surfacer_create(self->context->device, plan->bounds, cell * plan->cell, &self->surfacers[body]));
    }
    /* The sort's spare buffer is idle between ticks. */
    _Static_assert(sizeof(wgsl_view_particle) <= sizeof(wgsl_liquid_particle), "views must fit in it");
    hg_span span = write_particles(self, self->buffers.sorted, body, false);
    hg_surface_particles particles = {.buffer = span.buffer,
                                      .count = {span.count, span.counter, span.counter_index},
                                      .stride = sizeof(wgsl_view_particle) / 4,
                                      .foam_word = offsetof(wgsl_view_particle, value) / 4};
    hg_buffer *fill = hg_surfacer_fill(self->surfacers[body], &particles);
    hg_bind(self->scope, "surface_fill", fill);
    bind_showing(self, body, drawn && is_cut(self), 0);
    if (self->solids || is_cut(self))
        hg_liquid_run(self, KERNEL("views", "trim_fill"), (uint32_t)(hg_buffer_size(fill) / sizeof(hg_vec2)));
    hg_surface surface = hg_surface_from_fill(self->surfacers[body]);
    hg_mesh_view view = {.object = object,
                         .material = object->common.look,
                         .flags = HG_MESH_CAUSTICS,
                         .vertices = {surface.vertices, 0, surface.vertex_capacity, surface.counts, 0},
                         .indices = {surface.indices, 0, surface.index_capacity, surface.counts, 1},
                         .bounds = plan->bounds};
    view.material.visible = view.material.visible && drawn;
    /* Lines are hard to read against glass. */
    if (drawn && is_cut(self))
        view.material =
            (hg_material){.visible = true, .color = {0.006f, 0.022f, 0.05f}, .roughness = 0.3f, .refraction = 1.333f};
    return hg_array_push(views->meshes, view) ? HG_OK : hg_fail_memory();
}

static hg_status present_beads(const hg_liquid *self, hg_views *views, hg_span particles, bool hidden) {
    hg_particle_view view = {
        .material = {.visible = true, .color = {1, 1, 1}, .roughness = 0.25f, .refraction = 1.333f},
        .particles = particles,
        .kinds = 1u << WGSL_PARTICLE_BEAD,
        .radius = 0.31f * self->plan.cell,
        .bounds = self->plan.bounds,
        .hidden = hidden};
    return hg_array_push(views->particles, view) ? HG_OK : hg_fail_memory();
}

static hg_status present_spray(hg_liquid *self, hg_views *views) {
    uint32_t most = HG_MIN(self->params.particle_capacity / 2, MOST_SPRAY);
    hg_liquid_size_buffer(self, &self->buffers.view_spray, "view_spray", sizeof(wgsl_view_particle) * most);
    bind_showing(self, UINT32_MAX, is_cut(self), most);
    hg_liquid_run(self, KERNEL("views", "show_spray"), self->params.particle_capacity);
    hg_dispatch(self->scope, KERNEL("views", "limit_counts"), 1);
    hg_span spray = {self->buffers.view_spray, 0, most, self->buffers.view_counts, SPRAY_COUNTER};
    return present_beads(self, views, spray, false);
}

static hg_status present_section(hg_liquid *self, hg_views *views) {
    const uint32_t *cells = self->params.cells;
    uint32_t most = HG_MIN(48 * cells[0] * cells[1] + MOST_LINES / 8, MOST_LINES);
    hg_liquid_size_buffer(self, &self->buffers.view_lines, "view_lines", sizeof(wgsl_view_line) * most);
    bind_showing(self, UINT32_MAX, true, most);
    if (self->settings->show.mesh) hg_liquid_run(self, KERNEL("views", "show_mesh"), self->params.tet_capacity);
    if (self->settings->show.arrows) hg_liquid_run(self, KERNEL("views", "show_arrows"), cells[0] * cells[1]);
    hg_dispatch(self->scope, KERNEL("views", "limit_counts"), 1);
    hg_line_view view = {{self->buffers.view_lines, 0, most, self->buffers.view_counts, LINE_COUNTER}};
    return hg_array_push(views->lines, view) ? HG_OK : hg_fail_memory();
}

hg_status hg_liquid_present(void *solver, hg_views *views) {
    hg_liquid *self = solver;
    bool exporting = views->wants & HG_WANT_PARTICLES, beads = self->settings->show.particles;
    bool drawn = self->settings->show.surface && !beads;
    self->params.offset = views->offset;
    hg_bind_uniform(self->scope, "liquid", &self->params, sizeof self->params);
    hg_liquid_size_buffer(self, &self->buffers.view_counts, "view_counts", 8);
    hg_buffer_clear(self->buffers.view_counts);
    for (uint32_t body = 0; body < HG_LIQUID_BODIES && (drawn || (views->wants & HG_WANT_SURFACES)); body++)
        HG_TRY(present_surface(self, views, body, drawn));
    /* An exporter takes every view, so it must not meet the spray twice. */
    if (drawn && !exporting) HG_TRY(present_spray(self, views));
    if (beads || exporting) {
        hg_buffer **buffer = &self->buffers.view_particles;
        hg_liquid_size_buffer(self, buffer, "view_particles",
                              sizeof(wgsl_view_particle) * self->params.particle_capacity);
        hg_span all = write_particles(self, *buffer, UINT32_MAX, is_cut(self) && !exporting);
        HG_TRY(present_beads(self, views, all, !beads));
    }
    return is_cut(self) ? present_section(self, views) : HG_OK;
}
