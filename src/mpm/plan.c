#include "mpm/plan.h"

#define MOST_CELLS 2036 /* Along an axis: a place has 11 whole bits, and tiles reach past the walls. */
#define FLOW_SECONDS 10

static const double usual_particles[HG_QUALITY_COUNT] = {8e3, 8e4, 5e5, 2e6};
static const double most_emitted[HG_QUALITY_COUNT] = {2e5, 6e5, 3e6, 1e7};
static const double most_chosen_blocks[HG_QUALITY_COUNT] = {0x1p18, 0x1p19, 0x1p20, 0x1p21};

static const hg_mpm_settings *settings_of(const hg_context *context) { return context->settings->params; }

static double shape_volume(const hg_object *object) {
    return (double)hg_shape_mass(object->common.shape, object->common.scale).volume * hg_object_copies(object);
}

/* A flow that starts closed is taken to pass its own volume ten times a second. */
static double usual_flow(const hg_object *object) {
    double flow = (double)hg_mpm_params_of(object)->flow * hg_object_copies(object);
    return flow > 0 ? flow : 10 * shape_volume(object);
}

/* `clip` may be the all-zero box. */
static double fill_volume(const hg_object *object, hg_bounds clip) {
    if (!hg_bounds_has_volume(clip)) return shape_volume(object);
    return fmin(shape_volume(object), hg_bounds_volume(hg_bounds_intersect(hg_object_bounds(object), clip)));
}

/* The next of a series of round lengths, so that shapes of round sizes hold whole particles. */
static float round_length(double length) {
    static const double series[] = {1, 1.25, 1.6, 2, 2.5, 3.125, 4, 5, 6.25, 8, 10};
    double decade = pow(10, floor(log10(length)));
    size_t i = 0;
    while (i + 1 < HG_COUNT(series) && series[i] * decade < 0.9999 * length) i++;
    return (float)(series[i] * decade);
}

static double block_count(hg_bounds bounds, double cell) {
    hg_vec3 size = hg_bounds_size(bounds);
    if (hg_greatest(size) / cell > MOST_CELLS) return HUGE_VAL;
    return (size.x / cell / 4 + 3) * (size.y / cell / 4 + 3) * (size.z / cell / 4 + 3);
}

static float cell_for_blocks(hg_bounds bounds, float cell, double most_blocks) {
    while (block_count(bounds, cell) > most_blocks) cell = round_length(1.01 * cell);
    return cell;
}

/* `bounds` is what the grid must cover at the least. */
static float choose_cell(const hg_context *context, hg_bounds bounds) {
    double volume = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (hg_mpm_is_source(object))
            volume += hg_mpm_is_emitter(object) ? 3 * usual_flow(object) : fill_volume(object, bounds);
    }
    double cell =
        volume > 0 ? 2 * cbrt(volume / usual_particles[context->quality]) : hg_greatest(hg_bounds_size(bounds)) / 32;
    cell = fmin(cell, hg_least(hg_bounds_size(bounds)) / 2);
    return cell_for_blocks(bounds, round_length(fmax(cell, 1e-5)), most_chosen_blocks[context->quality]);
}

static hg_bounds above_floor(const hg_context *context, hg_bounds bounds) {
    if (context->world->floor) bounds.min.y = fmaxf(bounds.min.y, 0);
    return bounds;
}

/* Around the material and its drains, down to the floor, with room to slump; and the solids that stand near it. */
static hg_bounds action_bounds(const hg_context *context) {
    hg_bounds own = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (object && object->type == &hg_mpm_type) own = hg_bounds_union(own, hg_object_bounds(object));
    }
    if (own.min.x > own.max.x) own = (hg_bounds){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
    if (context->world->floor) own = hg_bounds_add(own, hg_v3(own.min.x, 0, own.min.z));
    float size = fmaxf(hg_greatest(hg_bounds_size(own)), 0.01f);
    hg_bounds action = hg_bounds_pad(own, 0.4f * size), reach = hg_bounds_pad(own, 4 * size);
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!hg_object_takes_room(object)) continue;
        hg_bounds near = hg_bounds_intersect(hg_bounds_pad(hg_object_bounds(object), 0.1f * size), reach);
        if (hg_bounds_has_volume(near)) action = hg_bounds_union(action, near);
    }
    return above_floor(context, action);
}

/* Empty space costs only its entry in the block table. So leave room to spread, and to fly for two seconds. */
static hg_bounds ample_bounds(const hg_context *context, hg_bounds action) {
    hg_bounds ample = hg_bounds_pad(action, 1.5f * hg_greatest(hg_bounds_size(action)));
    hg_vec3 fall = context->world->floor ? hg_splat(0) : hg_scale(context->world->gravity, 2);
    for (uint32_t i = 0; i < context->object_slots; i++) {
        if (!hg_mpm_is_source(context->objects[i])) continue;
        hg_vec3 flight = hg_madd(fall, context->objects[i]->common.velocity, 2);
        ample = hg_bounds_union(ample, (hg_bounds){hg_add(action.min, flight), hg_add(action.max, flight)});
    }
    return above_floor(context, ample);
}

static hg_vec3 whole_cells(hg_vec3 v, float cell, float (*rounding)(float)) {
    return hg_scale(hg_v3(rounding(v.x / cell), rounding(v.y / cell), rounding(v.z / cell)), cell);
}

static hg_bounds choose_bounds(const hg_context *context, hg_bounds action, float cell) {
    hg_bounds ample = ample_bounds(context, action), bounds = ample;
    float margin = hg_greatest(hg_bounds_size(ample));
    while (margin > cell && block_count(hg_bounds_pad(bounds, cell), cell) > most_chosen_blocks[context->quality]) {
        margin *= 0.85f;
        bounds = hg_bounds_intersect(ample, hg_bounds_pad(action, margin));
    }
    return (hg_bounds){whole_cells(bounds.min, cell, floorf), whole_cells(bounds.max, cell, ceilf)};
}

/* Each wall lies halfway between two nodes, and both of those must be in one block. */
static void lay_out_grid(hg_mpm_plan *plan) {
    wgsl_mpm_grid *grid = &plan->grid;
    float cell[3], origin[3];
    for (int axis = 0; axis < 3; axis++) {
        float size = hg_axis(hg_bounds_size(plan->bounds), axis);
        uint32_t cells = plan->cells[axis] = (uint32_t)lroundf(size / plan->cell);
        uint32_t first_inside = cells % 4 == 2 ? 3 : 2;
        cell[axis] = size / (float)cells;
        origin[axis] = hg_axis(plan->bounds.min, axis) + (0.5f - (float)first_inside) * cell[axis];
        grid->ghost_low[axis] = first_inside - 1;
        grid->ghost_high[axis] = first_inside + cells;
        grid->blocks[axis] = grid->ghost_high[axis] / 4 + 2;
    }
    grid->origin = hg_v3(origin[0], origin[1], origin[2]);
    grid->cell = hg_v3(cell[0], cell[1], cell[2]);
    grid->inverse_cell = hg_div(hg_splat(1), grid->cell);
    grid->spacing = hg_least(grid->cell);
    grid->particle_volume = powf(plan->cell / 2, 3);
}

static uint32_t device_capacity(const hg_context *context) {
    return (uint32_t)HG_MIN(context->limits.max_binding_bytes / sizeof(wgsl_mpm_record), 1u << 26);
}

uint32_t hg_mpm_capacity_limit(const hg_context *context) {
    uint32_t stated = (uint32_t)settings_of(context)->capacity;
    return stated ? HG_MIN(stated, device_capacity(context)) : device_capacity(context);
}

/* The finest round cell, from `cell` up, at which the particles of every fill fit. */
static float cell_for_fills(const hg_context *context, hg_bounds bounds, double cell) {
    double volume = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (hg_mpm_is_source(object) && !hg_mpm_is_emitter(object)) volume += fill_volume(object, bounds);
    }
    return round_length(fmax(cell, 2.06 * cbrt(volume / hg_mpm_capacity_limit(context))));
}

hg_status hg_mpm_make_plan(const hg_context *context, hg_mpm_plan *plan) {
    const hg_mpm_settings *settings = settings_of(context);
    bool stated = hg_length(settings->bounds.min) != 0 || hg_length(settings->bounds.max) != 0;
    *plan = (hg_mpm_plan){.action = stated ? above_floor(context, settings->bounds) : action_bounds(context)};
    if (!hg_bounds_has_volume(plan->action))
        return hg_fail(HG_ERROR_INVALID, "mpm.bounds encloses nothing%s: give its least corner, then its greatest",
                       context->world->floor ? " above the floor" : "");
    plan->cell = settings->cell > 0 ? settings->cell : choose_cell(context, plan->action);
    plan->bounds = stated ? plan->action : choose_bounds(context, plan->action, plan->cell);

    double most_blocks = fmin((double)context->limits.max_binding_bytes / sizeof(wgsl_mpm_block), 0x1p25);
    if (block_count(plan->bounds, plan->cell) > most_blocks)
        return hg_fail(HG_ERROR_CAPACITY,
                       "mpm.cell %g m makes more cells than the capacity of the grid: use a cell of at least %g m, "
                       "or smaller mpm.bounds",
                       plan->cell,
                       cell_for_blocks(plan->bounds, cell_for_fills(context, plan->bounds, plan->cell), most_blocks));
    float narrowest = hg_least(hg_bounds_size(plan->bounds));
    if (narrowest < 1.5f * plan->cell)
        return hg_fail(HG_ERROR_INVALID,
                       "mpm.bounds is only %g m across, which is under two cells: set mpm.cell to %g m or less",
                       narrowest, narrowest / 2);
    lay_out_grid(plan);
    return HG_OK;
}

double hg_mpm_particles_for(const hg_context *context, const hg_mpm_plan *plan, const hg_object *object) {
    double each = pow(plan->cell / 2.0, 3);
    if (!hg_mpm_is_emitter(object)) return fill_volume(object, plan->bounds) / each;
    double volume = fmin(FLOW_SECONDS * usual_flow(object), hg_bounds_volume(plan->bounds));
    return HG_CLAMP(volume / each, most_emitted[HG_QUALITY_LOW] / 4, most_emitted[context->quality]);
}

void hg_mpm_add_load(hg_mpm_load *load, const hg_context *context, const hg_mpm_plan *plan, const hg_object *object) {
    hg_bounds box = hg_bounds_intersect(hg_object_bounds(object), plan->bounds);
    if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) return;
    float head = 0;
    for (int axis = 0; axis < 3; axis++) {
        float pull = hg_axis(context->world->gravity, axis);
        head += pull < 0 ? -pull * (hg_axis(box.max, axis) - hg_axis(plan->action.min, axis))
                         : pull * (hg_axis(plan->action.max, axis) - hg_axis(box.min, axis));
    }
    load->head = fmaxf(load->head, head);
    load->speed = fmaxf(load->speed, hg_length(object->common.velocity));
}

hg_status hg_mpm_check_fit(const hg_context *context, const hg_mpm_plan *plan, const hg_object *object, double count) {
    uint32_t limit = hg_mpm_capacity_limit(context);
    if (count <= limit + 0.5) return HG_OK;
    (void)hg_object_fail(
        object, "filling it brings the scene to %.0f particles, but the capacity%s is %u: set mpm.cell to %g m or more",
        count, limit < device_capacity(context) ? ", mpm.capacity," : " of this GPU", limit,
        cell_for_fills(context, plan->bounds, 1.03 * plan->cell * cbrt(count / limit)));
    return HG_ERROR_CAPACITY;
}
