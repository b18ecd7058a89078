/* One tick of the liquid, step by step. */
#include "liquid/liquid.h"

#include "liquid/numbering.gen.h"
#include "liquid/system.gen.h"

#define KERNEL HG_LIQUID_KERNEL

/* Viscosity is solved for when it diffuses over this share of a cell's area in a step. The transfers alone diffuse
 * about twice as much. */
static const float LEAST_DIFFUSION = 3e-3f;

static const hg_camera_settings *find_camera(const hg_context *context) {
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && context->objects[i]->type == &hg_camera_type) return context->objects[i]->params;
    return NULL;
}

static void aim_camera(hg_liquid *self) {
    wgsl_liquid_params *params = &self->params;
    params->view_cosine = -2;
    const hg_camera_settings *camera = self->settings->sizing.camera ? find_camera(self->context) : NULL;
    if (!camera) return;
    params->gaze = hg_normalize(hg_sub(camera->target, camera->position));
    if (hg_length(params->gaze) == 0) return;
    params->eye = hg_div(hg_sub(camera->position, params->origin), params->spacing);
    /* The cone round a picture twice as wide as it is high. */
    params->view_cosine = cosf(atanf(sqrtf(5) * tanf(0.5f * camera->fov * HG_RADIANS)));
}

static void notice_company(hg_liquid *self) {
    const hg_context *context = self->context;
    const wgsl_proxy *colliders = NULL;
    uint32_t proxies = hg_exchange_proxy_count(context->exchange);
    self->solids = proxies > 0;
    self->bodies = proxies > hg_exchange_colliders(context->exchange, &colliders);
    self->grains = hg_exchange_medium(context->exchange, HG_MEDIUM_GRAINS)->cell > 0;
    self->gas = hg_exchange_medium(context->exchange, HG_MEDIUM_GAS)->cell > 0;
    hg_bind_constant(self->scope, "SOLIDS", self->solids || self->grains);
    hg_bind_constant(self->scope, "BODIES", self->bodies);
    hg_bind_constant(self->scope, "GRAINS", self->grains);
}

void hg_liquid_bind(hg_liquid *self, float dt, float time) {
    const hg_liquid_settings *settings = self->settings;
    const hg_world_settings *world = self->context->world;
    wgsl_liquid_params *params = &self->params;
    float h = params->cell;
    self->viscous = self->most_diffusivity * dt > LEAST_DIFFUSION * h * h;
    notice_company(self);
    hg_liquid_fit_storage(self);

    const hg_liquid_capacity *capacity = &self->memory.capacity;
    params->dt = dt;
    params->time = time;
    params->gravity = world->gravity;
    params->on_floor = world->floor && params->origin.y == 0;
    params->flip = settings->flip;
    params->tolerance = settings->tolerance;
    params->surface_size = (float)(1u << settings->sizing.surface);
    params->curvature_size = settings->sizing.curvature;
    float length = hg_greatest(hg_bounds_size(self->plan.bounds));
    params->strain_speed = settings->sizing.strain * sqrtf(fmaxf(hg_length(world->gravity), 1) * length);
    params->leaf_capacity = capacity->leaves;
    params->node_capacity = capacity->nodes;
    params->tet_capacity = capacity->tets;
    params->particle_capacity = capacity->particles;
    params->solver_groups = HG_MIN(hg_ceil_div(capacity->nodes, WGSL_LIQUID_SOLVER_GROUP), WGSL_LIQUID_MOST_GROUPS);
    /* Barriers are slow on the processor, so there a few workgroups stride over all the nodes. */
    if (self->context->limits.software) params->solver_groups = hg_ceil_div(params->solver_groups, 8);
    params->most_tension = params->density * h * h * h / (2 * (float)HG_PI * dt * dt);
    params->seed = hg_scramble((uint32_t)world->seed) + self->memory.steps;
    aim_camera(self);
    hg_bind_uniform(self->scope, "liquid", params, sizeof *params);
}

/* For the kernels of numbering.wgsl. */
static void run_shares(const hg_liquid *self, const char *kernel, uint32_t items) {
    hg_dispatch_3d(self->scope, kernel, HG_MIN(hg_ceil_div(items, WGSL_LIQUID_GROUP), WGSL_LIQUID_MOST_SHARES), 1, 1);
}

static void build_octree(hg_liquid *self) {
    const wgsl_liquid_params *params = &self->params;
    /* The top level is always split. */
    for (uint32_t level = 1; level + self->meshed <= params->levels; level++) {
        const uint32_t *cells = params->pyramid[level];
        hg_bind_uniform(self->scope, "pyramid_level", &level, sizeof level);
        hg_liquid_run(self, KERNEL("octree", "balance"), cells[0] * cells[1] * cells[2]);
    }
    hg_liquid_run(self, KERNEL("octree", "weigh"), params->pyramid_size);
    run_shares(self, KERNEL("octree", "count_leaves"), params->pyramid_size);
    run_shares(self, KERNEL("octree", "number_leaves"), params->pyramid_size);
}

void hg_liquid_build_mesh(hg_liquid *self) {
    const wgsl_liquid_params *params = &self->params;
    if (params->levels == 1 && self->meshed) return;
    if (params->levels > 1) hg_liquid_run(self, KERNEL("octree", "mark_particles"), params->particle_capacity);
    if (params->levels > 1 && (self->solids || self->grains))
        hg_liquid_run(self, KERNEL("obstacles", "mark_solids"), params->pyramid[2][3]);
    build_octree(self);
    self->meshed = true;
    run_shares(self, KERNEL("mesh", "count_elements"), params->leaf_capacity);
    run_shares(self, KERNEL("mesh", "make_nodes"), params->leaf_capacity);
    hg_dispatch(self->scope, KERNEL("mesh", "make_tets"), 3 * hg_ceil_div(params->leaf_capacity, WGSL_LIQUID_GROUP));
    hg_liquid_run(self, KERNEL("mesh", "link"), params->node_capacity);
}

void hg_liquid_resample(hg_liquid *self) {
    struct hg_liquid_buffers *buffers = &self->buffers;
    uint32_t particles = self->params.particle_capacity, bins = 2 * (self->params.leaf_capacity + 1);
    hg_liquid_run(self, KERNEL("sort", "count_bins"), particles);
    hg_scan(&self->primitives, buffers->bins, hg_count_of(bins), NULL, 0);
    hg_liquid_run(self, KERNEL("sort", "fill_bins"), particles);
    hg_liquid_run(self, KERNEL("sort", "sort_and_split"), particles);
    hg_buffer *unsorted = buffers->particles;
    buffers->particles = buffers->sorted;
    buffers->sorted = unsorted;
    hg_bind_swap(self->scope, "particles", "sorted");
    hg_liquid_run(self, KERNEL("resample", "spread"), particles);
    if (self->memory.fresh && (self->solids || self->grains))
        hg_liquid_run(self, KERNEL("obstacles", "clip_fresh"), particles);
    hg_liquid_run(self, KERNEL("resample", "merge"), HG_MAX(particles, bins));
}

void hg_liquid_transfer(hg_liquid *self) {
    uint32_t nodes = self->params.node_capacity, tets = self->params.tet_capacity;
    hg_liquid_move_bodies(self, true);
    bool obstructed = self->solids || self->grains;
    hg_liquid_run(self, obstructed ? KERNEL("obstacles", "feel_solids") : KERNEL("transfer", "empty_nodes"), nodes);
    hg_liquid_run(self, KERNEL("transfer", "empty_tets"), 2 * tets);
    hg_liquid_run(self, KERNEL("transfer", "scatter"), self->params.particle_capacity);
    hg_liquid_run(self, KERNEL("surface", "measure_fill"), nodes);
    hg_liquid_run(self, KERNEL("surface", "find_normals"), nodes);
    hg_liquid_run(self, KERNEL("surface", "find_distance"), nodes);
    hg_liquid_run(self, KERNEL("surface", "find_tension"), nodes);
    hg_liquid_run(self, KERNEL("pressure", "gather_tets"), tets);
}

/* Between ticks the proxies may be stale, so this leaves them out. */
void hg_liquid_describe(hg_liquid *self) {
    hg_liquid_bind(self, 1.0f / (float)self->context->world->rate, 0);
    self->solids = self->grains = false;
    self->params.gravity = hg_splat(0);
    hg_bind_constant(self->scope, "SOLIDS", false);
    hg_bind_uniform(self->scope, "liquid", &self->params, sizeof self->params);
    hg_liquid_build_mesh(self);
    hg_liquid_transfer(self);
    hg_buffer_clear(self->buffers.work);
    hg_bind_constant(self->scope, "SECOND", false);
    hg_liquid_run(self, KERNEL("update", "average"), self->params.node_capacity);
}

/* `share` is how far through the tick the step starts. */
static hg_status step(hg_liquid *self, float dt, float time, float share) {
    hg_liquid_bind(self, dt, time);
    hg_liquid_bind_regions(self, share);
    HG_TRY(hg_liquid_emit(self, dt, share));
    hg_liquid_build_mesh(self);
    hg_liquid_resample(self);
    hg_liquid_transfer(self);
    hg_liquid_project(self, false);
    /* Viscosity acts on a flow that pressure has already balanced against gravity, or a heap of honey would slump
     * at the rate of the step and not of its viscosity. */
    if (self->viscous) {
        hg_liquid_diffuse(self);
        hg_liquid_project(self, true);
    }
    if (self->bodies) {
        hg_liquid_run(self, KERNEL("forces", "rub_bodies"), self->params.node_capacity);
        hg_liquid_run(self, KERNEL("forces", "contain_bodies"), hg_exchange_proxy_count(self->context->exchange));
    }
    if (self->solids) hg_liquid_run(self, KERNEL("obstacles", "slide_along"), self->params.node_capacity);
    hg_bind(self->scope, "travels", self->buffers.sorted);
    hg_liquid_run(self, KERNEL("update", "carry"), self->params.particle_capacity);
    bool audited = self->bodies || hg_length(self->params.gravity) == 0;
    hg_bind_constant(self->scope, "AUDITED", audited);
    if (audited) {
        hg_bind_constant(self->scope, "VISCOUS", self->viscous);
        hg_dispatch(self->scope, KERNEL("audit", "audit"), self->params.solver_groups);
    }
    hg_liquid_run(self, KERNEL("advect", "advance"), self->params.particle_capacity);
    self->memory.fresh = false;
    self->memory.steps++;
    return HG_OK;
}

hg_status hg_liquid_advance(void *solver, const hg_tick *tick) {
    hg_liquid *self = solver;
    hg_liquid_heed_feedback(self, tick);
    uint32_t steps = hg_liquid_pace(self, tick);
    float dt = tick->dt / (float)steps;
    hg_liquid_bind(self, dt, 0);
    hg_dispatch(self->scope, KERNEL("tick", "begin_tick"), 1);
    for (uint32_t k = 0; k < steps; k++) HG_TRY(step(self, dt, dt * (float)k, (float)k / (float)steps));
    hg_liquid_meet_gas(self);
    hg_liquid_describe_medium(self);
    hg_dispatch(self->scope, KERNEL("tick", "end_tick"), 1);
    return HG_OK;
}
