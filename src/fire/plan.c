#include "fire/plan.h"

#include "fire/burner.gen.h"
#include "fire/settings.h"

#define DEFAULT_POWER 50000.0f
#define LARGEST_FIELD_BYTES (512 * 4 * WGSL_FIRE_PLANES) /* Of one slot, in the widest buffer. */
#define MOST_ENTRIES (1u << 24)
#define MOST_BRICKS_ALONG 1024
#define ROOMY_POOL 32768 /* A box of up to this many bricks gets a slot for each. */

/* Q* = 1 at this diameter. Flames are resolved when it spans ten cells or more. */
static float characteristic_diameter(float power) { return powf(power / 1.107e6f, 0.4f); }

float hg_fireball_radius(float energy) { return 0.0075f * cbrtf(energy); }
float hg_flame_tip_speed(float power) { return 1.93f * powf(1e-3f * power, 0.2f); }

/* The least and greatest of a parameter over its keyframes. */
static hg_bounds range_of(const hg_object *object, const char *name) {
    double low[HG_PARAM_MAX_VALUES] = {0}, high[HG_PARAM_MAX_VALUES] = {0};
    hg_object_range(object, name, low, high);
    return (hg_bounds){hg_v3(low[0], low[1], low[2]), hg_v3(high[0], high[1], high[2])};
}

static bool is_charge(const hg_object *burner) { return ((const hg_burner_params *)burner->params)->energy > 0; }

/* The power that the burner is sized for. */
static float rated_power(const hg_object *burner) {
    return is_charge(burner) && !hg_object_stated(burner, "power") ? 0 : range_of(burner, "power").max.x;
}

hg_burner_spec hg_burner_resolve(const hg_object *burner) {
    const hg_burner_params *params = burner->params;
    hg_burner_spec spec = {params->power, params->premix, burner->common.scale};
    bool sized = hg_object_stated(burner, "shape") || hg_object_stated(burner, "scale");
    if (is_charge(burner)) {
        hg_vec3 default_size = {0.13f, 0.02f, 0.13f};
        if (!hg_object_stated(burner, "power")) spec.power = 0;
        if (!hg_object_stated(burner, "premix")) spec.premix = 0.4f;
        if (!sized) spec.scale = hg_div(hg_splat(0.3f * hg_fireball_radius(params->energy)), default_size);
    } else if (!sized && rated_power(burner) > 0) {
        spec.scale = hg_splat(powf(rated_power(burner) / DEFAULT_POWER, 0.4f));
    }
    return spec;
}

typedef struct survey {
    hg_bounds sources, reach;
    float scale;
    uint32_t burners;
    bool charges;
} survey;

/* The flame by Heskestad's height, with as much again for the plume, carried by the jet and the wind. */
static hg_bounds flame_reach(hg_bounds source, float power, hg_vec3 jet, hg_vec3 wind, hg_vec3 up) {
    float width = hg_greatest(hg_bounds_size(source));
    float size = characteristic_diameter(power);
    float height = fmaxf(3.8f * size - width, 2 * size);
    hg_bounds reach = hg_bounds_pad(source, 0.45f * height + 0.15f * width);
    float thrown = fminf(0.35f * hg_length(jet), 6 * height);
    hg_vec3 carried =
        hg_madd(hg_scale(hg_normalize(jet), thrown), wind, fminf(2 * height / hg_flame_tip_speed(power), 2));
    hg_bounds jetted = {hg_add(reach.min, carried), hg_add(reach.max, carried)};
    hg_vec3 rise = hg_scale(up, 1.9f * height);
    reach = hg_bounds_union(reach, jetted);
    return hg_bounds_union(reach, (hg_bounds){hg_add(reach.min, rise), hg_add(reach.max, rise)});
}

static void survey_burner(const hg_context *context, const hg_object *burner, survey *found) {
    const hg_burner_params *params = burner->params;
    hg_burner_spec spec = hg_burner_resolve(burner);
    hg_vec3 up = hg_normalize(hg_scale(context->world->gravity, -1));
    float power = rated_power(burner), speed = range_of(burner, "speed").max.x;
    hg_bounds path = range_of(burner, "position"), winds = range_of(context->settings, "wind");
    for (uint32_t copy = 0; copy < burner->copy_count; copy++) {
        hg_pose pose = hg_object_pose(burner, copy);
        hg_bounds source = hg_bounds_transform(hg_shape_get_bounds(burner->common.shape), pose, spec.scale);
        hg_vec3 jet = hg_add(burner->common.velocity, hg_rotate(pose.rotation, hg_v3(0, speed, 0)));
        source.min = hg_add(source.min, hg_sub(path.min, burner->common.position));
        source.max = hg_add(source.max, hg_sub(path.max, burner->common.position));
        found->sources = hg_bounds_union(found->sources, source);
        for (int i = 0; i < 2 && power > 0; i++)
            found->reach =
                hg_bounds_union(found->reach, flame_reach(source, power, jet, i ? winds.max : winds.min, up));
        if (is_charge(burner)) {
            float radius = hg_fireball_radius(params->energy);
            hg_bounds ball = hg_bounds_pad(source, 1.8f * radius);
            found->reach = hg_bounds_union(found->reach, hg_bounds_add(ball, hg_madd(pose.position, up, 5 * radius)));
            found->scale = fmaxf(found->scale, radius);
        }
    }
    found->scale = fmaxf(found->scale, characteristic_diameter(power));
    found->charges |= is_charge(burner);
    found->burners += burner->copy_count;
}

/* What other solvers move may catch fire or feel the plume, so the box takes in those that are near. */
static hg_bounds with_neighbours(const hg_context *context, hg_bounds reach) {
    float size = hg_greatest(hg_bounds_size(reach));
    hg_bounds near = hg_bounds_pad(reach, size), all = reach;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!hg_object_takes_room(object)) continue;
        if (object->type == &hg_burner_type || object->type == &hg_collider_type) continue;
        hg_bounds own = hg_bounds_pad(hg_object_bounds(object), 0.1f * size);
        own.max.y += 0.4f * size;
        own = hg_bounds_intersect(own, near);
        if (hg_bounds_has_volume(own)) all = hg_bounds_union(all, own);
    }
    return all;
}

static survey survey_scene(const hg_context *context) {
    survey found = {.sources = HG_BOUNDS_EMPTY, .reach = HG_BOUNDS_EMPTY};
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && context->objects[i]->type == &hg_burner_type)
            survey_burner(context, context->objects[i], &found);
    if (found.burners == 0) found.sources = (hg_bounds){{0, 0, 0}, {0, 0, 0}};
    if (found.scale == 0) {
        /* Matches alone: leave room for whatever they light. */
        found.scale = characteristic_diameter(DEFAULT_POWER);
        found.reach = flame_reach(found.sources, DEFAULT_POWER, hg_splat(0), hg_splat(0), hg_v3(0, 1, 0));
    }
    found.reach = with_neighbours(context, hg_bounds_union(found.reach, found.sources));
    return found;
}

/* Enough cells for the box, or more where the fire is small in it, since only the bricks around the fire cost time. */
static float automatic_cell(hg_quality quality, hg_bounds box, float scale) {
    static const float across_box[] = {30, 64, 112, 176}, across_fire[] = {4, 8, 14, 20}, most[] = {64, 160, 256, 400};
    hg_vec3 size = hg_bounds_size(box);
    float mean = cbrtf(size.x) * cbrtf(size.y) * cbrtf(size.z);
    return fmaxf(fminf(mean / across_box[quality], scale / across_fire[quality]), mean / most[quality]);
}

static double bricks_along(hg_bounds box, int axis, float cell) {
    return fmax(ceil(hg_axis(hg_bounds_size(box), axis) / (8.0 * cell) - 1e-3), 1);
}

static double brick_count(hg_bounds box, float cell) {
    return bricks_along(box, 0, cell) * bricks_along(box, 1, cell) * bricks_along(box, 2, cell);
}

static uint32_t most_slots(const hg_context *context) {
    uint64_t bytes = HG_MIN(context->limits.max_binding_bytes, context->limits.max_buffer_bytes);
    return (uint32_t)(HG_MIN(bytes, 1ull << 31) / LARGEST_FIELD_BYTES) - WGSL_FIRE_FIRST_SLOT - 1;
}

/* A sparse fire must have room to fill a sixteenth of its box. */
static bool fits(const hg_context *context, hg_bounds box, float cell) {
    const hg_fire_settings *settings = context->settings->params;
    double count = brick_count(box, cell);
    double needed = !settings->sparse ? count : settings->max_bricks > 0 ? 0 : count / 16;
    double longest = hg_greatest(hg_bounds_size(box)) / (8.0 * cell);
    return count <= MOST_ENTRIES && count * 12 <= (double)context->limits.max_binding_bytes &&
           longest <= MOST_BRICKS_ALONG && needed <= most_slots(context);
}

static hg_status refuse(const hg_context *context, hg_bounds box, float cell) {
    float coarser = cell;
    while (!fits(context, box, coarser)) coarser *= 1.02f;
    double digit = pow(10, floor(log10((double)coarser)) - 1);
    hg_object_fail(context->settings,
                   "a cell of %g m makes a grid of %.0f x %.0f x %.0f, which is too large for this device: set "
                   "fire.cell to %g or more, or make fire.bounds smaller",
                   (double)cell, 8 * bricks_along(box, 0, cell), 8 * bricks_along(box, 1, cell),
                   8 * bricks_along(box, 2, cell), ceil(coarser / digit) * digit);
    return HG_ERROR_CAPACITY;
}

static hg_status size_pool(const hg_context *context, hg_fire_plan *plan) {
    const hg_fire_settings *settings = context->settings->params;
    uint32_t pool = HG_MIN(HG_MAX(ROOMY_POOL, plan->entries / 6), most_slots(context));
    if (settings->max_bricks > 0) pool = (uint32_t)settings->max_bricks;
    pool = settings->sparse ? HG_MIN(pool, plan->entries) : plan->entries;
    if (pool > most_slots(context)) {
        hg_object_fail(context->settings, "%u bricks are too many for this device: set fire.max_bricks to %u or less",
                       pool, most_slots(context));
        return HG_ERROR_CAPACITY;
    }
    plan->slots = pool + WGSL_FIRE_FIRST_SLOT;
    return HG_OK;
}

static void place_grid(hg_bounds box, hg_fire_plan *plan) {
    plan->entries = 1;
    for (int axis = 0; axis < 3; axis++) {
        plan->bricks[axis] = (uint32_t)bricks_along(box, axis, plan->cell);
        plan->entries *= plan->bricks[axis];
    }
    hg_vec3 size = hg_scale(hg_v3(plan->bricks[0], plan->bricks[1], plan->bricks[2]), 8 * plan->cell);
    plan->origin = hg_madd(hg_bounds_centre(box), size, -0.5f);
    plan->origin.y = box.min.y;
}

hg_status hg_fire_make_plan(const hg_context *context, hg_fire_plan *plan) {
    const hg_fire_settings *settings = context->settings->params;
    survey found = survey_scene(context);
    if (found.burners > WGSL_FIRE_MAX_BURNERS)
        return hg_object_fail(context->settings, "%u burners are more than the %u allowed: join some into one shape",
                              found.burners, WGSL_FIRE_MAX_BURNERS);
    hg_bounds box = hg_bounds_has_volume(settings->bounds) ? settings->bounds : found.reach;
    *plan = (hg_fire_plan){.scale = found.scale, .grounded = context->world->floor && box.min.y <= 0};
    plan->adiabatic = settings->mode == HG_FIRE_AUTO ? found.charges : settings->mode == HG_FIRE_ADIABATIC;
    if (plan->grounded) box.min.y = 0;
    if (!hg_bounds_has_volume(box))
        return hg_object_fail(context->settings, "the fire is below the floor: raise its burners and fire.bounds, or "
                                                 "set world.floor to false");
    bool stated = hg_object_stated(context->settings, "cell");
    plan->cell = stated ? settings->cell : automatic_cell(context->quality, box, found.scale);
    while (!stated && !fits(context, box, plan->cell)) plan->cell *= 1.1f;
    if (!fits(context, box, plan->cell)) return refuse(context, box, plan->cell);
    place_grid(box, plan);
    return size_pool(context, plan);
}

hg_bounds hg_fire_plan_bounds(const hg_fire_plan *plan) {
    hg_vec3 bricks = hg_v3(plan->bricks[0], plan->bricks[1], plan->bricks[2]);
    return (hg_bounds){plan->origin, hg_madd(plan->origin, bricks, 8 * plan->cell)};
}
