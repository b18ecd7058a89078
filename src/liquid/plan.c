/* Chooses the tank, its cells and the first capacities, from whatever the scene leaves unsaid. */
#include "liquid/liquid.h"

/* For each tier, when the cell is left out: the cells of liquid to aim for, and the most in the whole tank. */
static const double LIQUID_CELLS[HG_QUALITY_COUNT] = {2000, 16000, 80000, 250000};
static const double TANK_CELLS[HG_QUALITY_COUNT] = {40000, 400000, 3000000, 10000000};
/* A nozzle counts for what it emits in this many seconds. */
static const double NOZZLE_SECONDS = 3;
enum { MOST_CELLS_ALONG = 4096, USUAL_LEVELS = 5, SURVEY_SIDE = 20, FIRST_LEAVES = 4000 };

/* Colliders, and bodies of any solver that are not copied by the hundred. */
static bool is_obstacle(const hg_object *object) {
    if (!hg_object_takes_room(object)) return false;
    if (object->type == &hg_collider_type) return ((const hg_collider_params *)object->params)->solid;
    return (object->type->flags & HG_TYPE_GRIPPABLE) != 0;
}

static bool holds(const hg_object *object, hg_vec3 point) {
    for (uint32_t copy = 0; copy < HG_MIN(hg_object_copies(object), 64); copy++) {
        hg_vec3 local = hg_pose_unapply(hg_object_pose(object, copy), point);
        hg_bounds box = hg_shape_get_bounds(object->common.shape);
        hg_vec3 unscaled = hg_div(local, object->common.scale);
        if (hg_least(hg_sub(unscaled, box.min)) < 0 || hg_least(hg_sub(box.max, unscaled)) < 0) continue;
        if (hg_shape_distance(object->common.shape, object->common.scale, local) < 0) return true;
    }
    return false;
}

static void survey_solids(const hg_context *context, hg_bounds box, hg_liquid_survey *survey, const hg_object *liquid) {
    enum { SAMPLES = 128 };
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *solid = context->objects[i];
        if (!is_obstacle(solid)) continue;
        hg_bounds shared = hg_bounds_intersect(box, hg_object_bounds(solid));
        uint32_t random = 1, both = 0;
        for (int k = 0; k < SAMPLES && hg_bounds_has_volume(shared); k++) {
            hg_vec3 share = {hg_random(&random), hg_random(&random), hg_random(&random)};
            hg_vec3 point = hg_add(shared.min, hg_mul(share, hg_bounds_size(shared)));
            both += holds(solid, point) && holds(liquid, point);
        }
        if (!both) continue;
        survey->solid = solid;
        survey->in_solids += hg_bounds_volume(shared) * both / SAMPLES;
        hg_vec3 size = hg_bounds_size(shared);
        survey->area += 2.0 * (size.x * size.y + size.y * size.z + size.z * size.x);
    }
}

/* Counts the samples inside along rows in each direction, and the times that a row enters or leaves the liquid. */
static void survey_rows(const hg_object *object, hg_bounds box, hg_bounds bounds, hg_liquid_survey *survey) {
    hg_vec3 step = hg_scale(hg_bounds_size(box), 1.0f / SURVEY_SIDE);
    bool inside[SURVEY_SIDE][SURVEY_SIDE][SURVEY_SIDE];
    double sample = (double)step.x * step.y * step.z;
    for (int n = 0; n < SURVEY_SIDE * SURVEY_SIDE * SURVEY_SIDE; n++) {
        int x = n % SURVEY_SIDE, y = n / SURVEY_SIDE % SURVEY_SIDE, z = n / (SURVEY_SIDE * SURVEY_SIDE);
        inside[x][y][z] = holds(object, hg_add(box.min, hg_mul(step, hg_v3(x + 0.5f, y + 0.5f, z + 0.5f))));
        survey->volume += inside[x][y][z] * sample;
    }
    for (int n = 0; n < 3 * SURVEY_SIDE * SURVEY_SIDE; n++) {
        int a = n % SURVEY_SIDE, b = n / SURVEY_SIDE % SURVEY_SIDE, axis = n / (SURVEY_SIDE * SURVEY_SIDE);
        float slack = 0.01f * hg_axis(step, axis);
        bool before = false, on_wall = hg_axis(box.min, axis) <= hg_axis(bounds.min, axis) + slack;
        int crossings = 0;
        for (int k = 0; k < SURVEY_SIDE; k++) {
            bool now = axis == 0 ? inside[k][a][b] : axis == 1 ? inside[a][k][b] : inside[a][b][k];
            crossings += now != before && !(k == 0 && on_wall);
            before = now;
        }
        crossings += before && hg_axis(box.max, axis) < hg_axis(bounds.max, axis) - slack;
        survey->area += crossings * sample / hg_axis(step, axis);
    }
}

hg_liquid_survey hg_liquid_survey_of(const hg_context *context, const hg_object *object, hg_bounds bounds) {
    hg_liquid_survey survey = {0};
    hg_bounds whole = hg_object_bounds(object), box = hg_bounds_intersect(whole, bounds);
    double volume = (double)hg_shape_mass(object->common.shape, object->common.scale).volume * hg_object_copies(object);
    if (hg_bounds_has_volume(box)) {
        survey_rows(object, box, bounds, &survey);
        survey_solids(context, box, &survey, object);
    }
    /* The samples can miss thin parts and far copies, which the shape's own figures do not. */
    bool within = hg_bounds_volume(box) >= 0.999 * hg_bounds_volume(whole);
    if (within && survey.volume < 0.9 * volume)
        survey.area = (double)hg_shape_mass(object->common.shape, object->common.scale).area * hg_object_copies(object);
    if (within) survey.volume = volume;
    survey.outside = fmax(volume - survey.volume, 0);
    return survey;
}

/* Round the liquid and the solids near it, with room to spread and to splash. */
static hg_bounds fitted_bounds(const hg_context *context) {
    hg_bounds own = HG_BOUNDS_EMPTY;
    float speed = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!hg_liquid_role_of(object)) continue;
        own = hg_bounds_union(own, hg_object_bounds(object));
        speed = fmaxf(speed, hg_length(object->common.velocity));
    }
    if (own.min.x > own.max.x) own = (hg_bounds){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
    float gravity = hg_length(context->world->gravity);
    bool falls = context->world->floor && gravity > 0;
    if (falls) own.min.y = fminf(own.min.y, 0);
    float size = hg_greatest(hg_bounds_size(own));
    float room = size + (gravity > 0 ? fminf(speed * speed / gravity, 4 * size) : 0);
    hg_bounds bounds = hg_bounds_pad(own, 0.75f * room), near = hg_bounds_pad(own, 3 * room);
    if (gravity > 0) bounds.max.y = own.max.y + 0.4f * room;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        if (!is_obstacle(context->objects[i])) continue;
        hg_bounds part = hg_bounds_intersect(hg_bounds_pad(hg_object_bounds(context->objects[i]), 0.1f * size), near);
        if (hg_bounds_has_volume(part)) bounds = hg_bounds_union(bounds, part);
    }
    return bounds;
}

static double liquid_volume(const hg_context *context, hg_bounds bounds) {
    double volume = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        hg_liquid_role role = hg_liquid_role_of(object);
        if (role != HG_LIQUID_FILL && role != HG_LIQUID_NOZZLE) continue;
        double own = hg_shape_mass(object->common.shape, object->common.scale).volume;
        if (role == HG_LIQUID_NOZZLE) own = fmax(own, hg_liquid_params_of(object)->flow * NOZZLE_SECONDS);
        volume += own * hg_object_copies(object);
    }
    return fmin(volume, hg_bounds_volume(bounds));
}

/* How far the tank is from a whole number of pairs of these cells. */
static float misfit(hg_vec3 size, float cell) {
    float worst = 0;
    for (int axis = 0; axis < 3; axis++) {
        float pairs = hg_axis(size, axis) / (2 * cell);
        worst = fmaxf(worst, fabsf(pairs / fmaxf(roundf(pairs), 1) - 1));
    }
    return worst;
}

static float fitted_cell(const hg_context *context, hg_bounds bounds) {
    hg_vec3 size = hg_bounds_size(bounds);
    double by_liquid = cbrt(liquid_volume(context, bounds) / LIQUID_CELLS[context->quality]);
    float least = (float)fmax(by_liquid, cbrt(hg_bounds_volume(bounds) / TANK_CELLS[context->quality]));
    least = fmaxf(fminf(least, hg_least(size) / 4.8f), hg_greatest(size) / MOST_CELLS_ALONG);
    float best = least;
    for (int k = 1; k <= 100; k++) {
        float cell = least * (1 + 0.002f * (float)k);
        if (misfit(size, cell) < misfit(size, best)) best = cell;
    }
    return best;
}

/* Bounds that were left out grow to whole blocks of cells, away from the floor. */
static hg_bounds snap_outwards(hg_bounds bounds, float block) {
    hg_vec3 low = hg_scale(bounds.min, 1 / block), high = hg_scale(bounds.max, 1 / block);
    return (hg_bounds){hg_scale(hg_v3(floorf(low.x), floorf(low.y), floorf(low.z)), block),
                       hg_scale(hg_v3(ceilf(high.x), ceilf(high.y), ceilf(high.z)), block)};
}

static hg_status choose_tank(const hg_context *context, hg_liquid_plan *plan) {
    const hg_liquid_settings *settings = context->settings->params;
    bool stated = hg_bounds_has_volume(settings->bounds);
    hg_vec3 extent = hg_add(hg_abs3(settings->bounds.min), hg_abs3(settings->bounds.max));
    if (!stated && hg_greatest(extent) > 0)
        return hg_fail(HG_ERROR_INVALID, "liquid.bounds has no volume: give the least corner, then the greatest");
    hg_bounds bounds = stated ? settings->bounds : fitted_bounds(context);
    if (context->world->floor) bounds.min.y = fmaxf(bounds.min.y, 0);
    if (!hg_bounds_has_volume(bounds))
        return hg_fail(HG_ERROR_INVALID, "liquid.bounds lies under the floor: raise it, or set world.floor to false");
    float cell = settings->cell > 0 ? settings->cell : fitted_cell(context, bounds);
    if (!stated) bounds = snap_outwards(bounds, 4 * cell);
    hg_vec3 size = hg_bounds_size(bounds);
    if (hg_least(size) < 1.5f * cell)
        return hg_fail(HG_ERROR_INVALID,
                       "liquid.cell of %g m leaves under two cells across liquid.bounds: use %g m or less", cell,
                       hg_least(size) / 2);
    if (hg_greatest(size) > MOST_CELLS_ALONG * cell)
        return hg_fail(HG_ERROR_CAPACITY,
                       "liquid.cell of %g m makes over %d cells along liquid.bounds: use %g m or more", cell,
                       MOST_CELLS_ALONG, 1.01 * hg_greatest(size) / MOST_CELLS_ALONG);
    for (int axis = 0; axis < 3; axis++) plan->cells[axis] = (uint32_t)roundf(hg_axis(size, axis) / cell);
    plan->bounds = bounds;
    plan->spacing = hg_div(size, hg_v3((float)plan->cells[0], (float)plan->cells[1], (float)plan->cells[2]));
    plan->cell = (float)cbrt((double)plan->spacing.x * plan->spacing.y * plan->spacing.z);

    uint32_t shortest = HG_MIN(plan->cells[0], HG_MIN(plan->cells[1], plan->cells[2]));
    uint32_t most = settings->levels ? (uint32_t)settings->levels : USUAL_LEVELS;
    plan->levels = 1;
    while (plan->levels < most && (2u << plan->levels) <= shortest) plan->levels++;
    plan->degree = plan->levels == 1 ? 14 : 26;
    return HG_OK;
}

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

static hg_status choose_capacity(const hg_context *context, hg_liquid_plan *plan) {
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

hg_status hg_liquid_make_plan(const hg_context *context, hg_liquid_plan *plan) {
    *plan = (hg_liquid_plan){0};
    HG_TRY(choose_tank(context, plan));
    return choose_capacity(context, plan);
}
