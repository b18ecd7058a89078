/* How many leaves, nodes, tetrahedra and particles there is room for: at first, at most, and as the liquid spreads. */
#include "liquid/liquid.h"

/* A capacity grows when this share of it is wanted, to this many times what is wanted. */
static const double CROWDED = 0.8, GROWTH = 1.45;
enum { FIRST_LEAVES = 4000 };

/* Counts as doubles, since they may be far too large. */
typedef struct tally {
    double leaves, nodes, tets, particles;
} tally;

static double cells_along(const hg_liquid_plan *plan, int axis, uint32_t level) {
    return hg_ceil_div(plan->cells[axis % 3], 1u << level);
}

static tally uniform_mesh(const hg_liquid_plan *plan) {
    double x = plan->cells[0], y = plan->cells[1], z = plan->cells[2], walls = 2 * (x * y + y * z + z * x);
    return (tally){x * y * z, x * y * z + (x + 1) * (y + 1) * (z + 1) + walls, 12 * x * y * z + 2 * walls, 0};
}

/* A bound on the coarsest mesh, which is fine only along walls that pass through larger cells. */
static tally coarsest_mesh(const hg_liquid_plan *plan) {
    if (plan->levels == 1) return uniform_mesh(plan);
    uint32_t top = plan->levels;
    double families = cells_along(plan, 0, top) * cells_along(plan, 1, top) * cells_along(plan, 2, top);
    for (uint32_t level = 1; level < top; level++)
        for (int axis = 0; axis < 3; axis++)
            if (plan->cells[axis] % (1u << level))
                families += 2 * cells_along(plan, axis + 1, level) * cells_along(plan, axis + 2, level);
    return (tally){8 * families, 67 * families, 156 * families, 0};
}

static uint32_t at_most(double count, double limit) { return (uint32_t)ceil(fmin(count, limit)); }

static hg_liquid_capacity bounded(tally wanted, hg_liquid_capacity limit) {
    return (hg_liquid_capacity){at_most(wanted.leaves, limit.leaves), at_most(wanted.nodes, limit.nodes),
                                at_most(wanted.tets, limit.tets), at_most(wanted.particles, limit.particles)};
}

static tally graded_mesh(double leaves) { return (tally){leaves, 2.8 * leaves, 14.5 * leaves, 0}; }

static tally fill_demand(const hg_liquid_plan *plan, const hg_liquid_survey *survey) {
    double h = plan->cell, area = survey->area / (h * h), volume = survey->volume / (h * h * h);
    /* The finest leaves lie about eight deep round a surface, and half of them hold liquid. */
    tally demand = graded_mesh(10 * area);
    double uniform = 8 * volume + 4 * area;
    demand.particles =
        plan->levels == 1 ? uniform : fmin(uniform, 46 * area + uniform / (1u << (3 * plan->levels - 3)));
    return demand;
}

hg_liquid_capacity hg_liquid_demand(const hg_liquid_plan *plan, const hg_liquid_survey *survey) {
    return bounded(fill_demand(plan, survey), plan->limit);
}

static hg_liquid_capacity device_limits(const hg_context *context, const hg_liquid_plan *plan) {
    double bytes = (double)HG_MIN(context->limits.max_binding_bytes, context->limits.max_buffer_bytes);
    bytes = fmin(bytes, INT32_MAX) - 4096;
    double node_bytes = fmax(4 * WGSL_LIQUID_CHAMBERS, 8.0 * (double)hg_round_up(plan->degree, 4));
    /* Faces keep 26 bits for a tetrahedron, and the tree 24 for a leaf. */
    return (hg_liquid_capacity){at_most(bytes / 24, (1u << 24) - 1), (uint32_t)(bytes / node_bytes) & ~63u,
                                at_most(bytes / sizeof(wgsl_liquid_tet_flow), (1u << 26) - 1),
                                (uint32_t)(bytes / sizeof(wgsl_liquid_particle))};
}

static double greatest_share(tally wanted, hg_liquid_capacity limit) {
    return fmax(fmax(wanted.leaves / limit.leaves, wanted.nodes / limit.nodes),
                fmax(wanted.tets / limit.tets, wanted.particles / limit.particles));
}

/* The mesh grows no further than this: all of the tank at the finest level, or the stated capacity. */
static tally largest_mesh(const hg_context *context, const hg_liquid_plan *plan) {
    const hg_liquid_settings *settings = context->settings->params;
    tally full = uniform_mesh(plan), least = coarsest_mesh(plan);
    if (plan->levels == 1) return full;
    double walls = (full.tets - 12 * full.leaves) / 2;
    tally most = {full.leaves, 3 * full.leaves + 6 * walls + least.nodes, 14 * full.leaves + 4 * walls + least.tets, 0};
    double share = settings->capacity ? fmin(settings->capacity / full.leaves, 1) : 1;
    if (share < 1) most = (tally){settings->capacity, 4.0 * settings->capacity, 17.0 * settings->capacity, 0};
    return (tally){fmax(most.leaves, least.leaves), fmax(most.nodes, least.nodes), fmax(most.tets, least.tets), 0};
}

hg_status hg_liquid_choose_capacity(const hg_context *context, hg_liquid_plan *plan) {
    hg_liquid_capacity device = device_limits(context, plan);
    tally wanted = coarsest_mesh(plan), needed = wanted;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        if (hg_liquid_role_of(context->objects[i]) != HG_LIQUID_FILL) continue;
        hg_liquid_survey survey = hg_liquid_survey_of(context, context->objects[i], plan->bounds);
        needed.particles += fill_demand(plan, &survey).particles;
    }
    /* The preconditioner's grids are dense, with a cell for every eight of the finest. */
    double grids = 16.0 * uniform_mesh(plan).leaves / 6 / (double)context->limits.max_binding_bytes;
    double excess = fmax(greatest_share(needed, device), grids);
    if (excess > 1) {
        double factor = plan->levels == 1 || excess == grids ? cbrt(excess) : sqrt(excess);
        return hg_fail(HG_ERROR_CAPACITY,
                       "liquid.cell of %g m needs about %.3g particles and %.3g times what this device can hold: use "
                       "%.3g m or more, or smaller liquid.bounds",
                       plan->cell, needed.particles, excess, 1.05 * factor * plan->cell);
    }
    tally most = largest_mesh(context, plan);
    most.particles = device.particles;
    plan->limit = bounded(most, device);
    /* Enough for a nozzle's first ticks, before any feedback. */
    tally start = graded_mesh(FIRST_LEAVES);
    wanted = (tally){fmax(wanted.leaves, start.leaves), fmax(wanted.nodes, start.nodes), fmax(wanted.tets, start.tets),
                     1024};
    plan->capacity = bounded(wanted, plan->limit);
    return HG_OK;
}

static void grow(uint32_t *capacity, uint32_t wanted, uint32_t limit, double growth) {
    if (wanted > *capacity * CROWDED * GROWTH / growth)
        *capacity = HG_MAX(*capacity, (uint32_t)fmin(wanted * growth, limit));
}

void hg_liquid_reserve(hg_liquid *self, hg_liquid_capacity wanted) {
    hg_liquid_capacity *capacity = &self->memory.capacity;
    const hg_liquid_capacity *limit = &self->plan.limit;
    /* A small mesh can double between a tick and its feedback, and costs little. */
    double growth = GROWTH + 2e5 / (wanted.leaves + 2e5);
    grow(&capacity->leaves, wanted.leaves, limit->leaves, growth);
    grow(&capacity->nodes, wanted.nodes, limit->nodes, growth);
    grow(&capacity->tets, wanted.tets, limit->tets, growth);
    grow(&capacity->particles, wanted.particles, limit->particles, self->plan.levels == 1 ? 1.2 : growth);
}
