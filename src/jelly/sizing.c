/* How fine, how stiff and how quick each body is. A body `size` times as tall as the reference, under gravity g, moves
 * just as the reference does if its rates are multiplied by pace = √(g / (2.4·size)): that is Froude similarity. */
#include "jelly/jelly.h"

#define FULL_CELLS 430.0f    /* The volume of a body in cells, when nothing limits it. */
#define BULK_FIRMNESS 368.5  /* 65 kPa for the reference. */
#define COURANT 1.55         /* Cells that a pressure wave may cross in a substep. */
#define CONTACT_COURANT 0.25 /* Cells that a body may move in a substep, where it may hit another. */
#define SHEAR_COURANT 0.45

/* By tier: what all the jelly in a scene shares, and the most that one body takes. */
static const float cell_budgets[HG_QUALITY_COUNT] = {2000, 12000, 60000, 200000};
static const float triangle_budgets[HG_QUALITY_COUNT] = {80000, 300000, 800000, 2400000};
static const float triangle_limits[HG_QUALITY_COUNT] = {12000, 48000, 140000, 140000};

static uint32_t count_bodies(const hg_context *context) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && context->objects[i]->type == &hg_jelly_type)
            count += context->objects[i]->copy_count;
    return (uint32_t)HG_CLAMP(count, 1, UINT32_MAX);
}

static hg_bounds rest_bounds(const hg_object *object) {
    return hg_bounds_transform(hg_shape_get_bounds(object->common.shape), HG_POSE_IDENTITY, object->common.scale);
}

/* By its height, unless it is a slab or a pole, which goes by its volume. */
float hg_jelly_size(const hg_object *object) {
    float side = cbrtf(hg_shape_mass(object->common.shape, object->common.scale).volume);
    return HG_CLAMP(hg_bounds_size(rest_bounds(object)).y, side, 1.6f * side) / HG_JELLY_REFERENCE_HEIGHT;
}

/* Weak gravity, or none, leaves it as firm as the reference. */
float hg_jelly_pace(const hg_context *context, float size) {
    return sqrtf(fmaxf(hg_length(context->world->gravity) / HG_JELLY_REFERENCE_GRAVITY, 1) / size);
}

static double estimate_cubes(hg_mass mass, double cell) {
    return (mass.volume / cell + 0.75 * mass.area) / (cell * cell);
}
static double estimate_nodes(hg_mass mass, double cell) {
    return 40 + (mass.volume / cell + 1.6 * mass.area) / (cell * cell);
}

/* Flat faces that fall just past the lattice's planes leave whole layers of nearly empty cubes. */
static float fit_to_faces(hg_vec3 size, float cell) {
    float best = cell, least_waste = FLT_MAX;
    for (int i = 0; i < 40; i++) {
        float tried = cell * (1 + 0.005f * (float)i), waste = 0;
        for (int axis = 0; axis < 3; axis++) {
            float cells = hg_axis(size, axis) / tried;
            waste += powf(ceilf(cells - 0.005f) - cells, 2);
        }
        if (waste < least_waste) best = tried, least_waste = waste;
    }
    return best;
}

static float automatic_cell(const hg_context *context, const hg_object *object) {
    hg_mass mass = hg_shape_mass(object->common.shape, object->common.scale);
    float cells = HG_CLAMP(cell_budgets[context->quality] / (float)count_bodies(context), 20, FULL_CELLS);
    float cell = cbrtf(mass.volume / cells), thickness = hg_cage_thickness(object->common.shape, object->common.scale);
    for (int i = 0; i < 64 && estimate_nodes(mass, cell) > 0.95 * WGSL_JELLY_GROUP_NODES; i++) cell *= 1.03f;
    cell = fminf(cell, 1.2f * thickness);
    hg_shape_kind kind = hg_shape_def_of(object->common.shape)->kind;
    return kind == HG_SHAPE_BOX || kind == HG_SHAPE_CYLINDER ? fit_to_faces(hg_bounds_size(rest_bounds(object)), cell)
                                                             : cell;
}

hg_status hg_jelly_recipe(const hg_context *context, const hg_object *object, hg_recipe *recipe) {
    const hg_jelly_params *params = object->params;
    const hg_common *common = &object->common;
    float share = triangle_budgets[context->quality] / (float)count_bodies(context);
    *recipe = (hg_recipe){.shape_hash = hg_shape_hash(common->shape),
                          .scale = common->scale,
                          .cell = params->cell > 0 ? params->cell : automatic_cell(context, object),
                          .triangles = (uint32_t)HG_CLAMP(share, 500, triangle_limits[context->quality])};
    if (params->triangles > 0) recipe->triangles = (uint32_t)HG_MAX(params->triangles, 200);
    hg_bounds bounds = rest_bounds(object);
    if (params->face != WGSL_JELLY_FACE_NONE) {
        recipe->face_centre =
            (hg_vec2){hg_bounds_centre(bounds).x, hg_mix(bounds.min.y, bounds.max.y, params->face_height)};
        recipe->face_scale = params->face_size * hg_jelly_size(object);
    }

    hg_mass mass = hg_shape_mass(common->shape, common->scale);
    bool too_many = estimate_cubes(mass, recipe->cell) > HG_JELLY_MAX_CUBES ||
                    hg_greatest(hg_bounds_size(bounds)) > 500 * recipe->cell;
    if (too_many && !hg_shape_open_edges(common->shape)) {
        if (params->cell > 0)
            return hg_object_fail(
                object, "a cell of %g m makes too large a cage: use a larger cell, or 0 for automatic", recipe->cell);
        return hg_object_fail(
            object, "the shape is too thin (about %.3g m) for any cage of its size: thicken it, or make it cloth",
            hg_cage_thickness(common->shape, common->scale));
    }
    HG_TRY(hg_object_blame(object, hg_cage_check(common->shape, common->scale, recipe->cell)));
    return HG_OK;
}

/* Shear and bulk moduli over density·cell². */
static hg_vec2 moduli(const hg_object *object, float size, float pace, float cell) {
    const hg_jelly_params *params = object->params;
    double density = object->common.density;
    double weight = density * HG_JELLY_REFERENCE_GRAVITY * HG_JELLY_REFERENCE_HEIGHT * size * size * pace * pace;
    double shear = params->shear > 0 ? params->shear : params->firmness * weight;
    double bulk = params->bulk > 0 ? fmax(params->bulk, 2 * shear) : fmax(BULK_FIRMNESS * weight, 10 * shear);
    return (hg_vec2){(float)(shear / (density * cell * cell)), (float)(bulk / (density * cell * cell))};
}

static double substeps_for(float shear, float bulk, double dt) {
    return ceil(dt * fmax(sqrt((double)bulk) / COURANT, sqrt((double)shear) / SHEAR_COURANT));
}

uint32_t hg_jelly_substeps(const hg_jelly *jelly, float dt) {
    const hg_jelly_settings *settings = jelly->context->settings->params;
    double count = 1;
    for (size_t i = 0; i < jelly->traits.count; i++)
        count = fmax(count, substeps_for(jelly->traits.items[i].shear, jelly->traits.items[i].bulk, dt));
    if (jelly->traits.count > 1 || jelly->context->present & 1u << HG_OWNER_BODIES)
        count = HG_CLAMP(ceil(jelly->progress.speed * dt / (CONTACT_COURANT * jelly->most.cell)), count, 3 * count);
    return (uint32_t)fmax(fmin(count, ceil(60.0 * HG_JELLY_MAX_SUBSTEPS * dt - 0.01)),
                          ceil((double)settings->rate * dt - 0.01));
}

static uint32_t tint_of(const hg_jelly *jelly, const hg_jelly_body *body) {
    uint32_t seed =
        hg_scramble((uint32_t)jelly->context->world->seed + 131 * body->object->id.index) + 7919 * body->copy;
    uint32_t tint = 0xff000000u;
    for (int channel = 0; channel < 3; channel++)
        tint |= (uint32_t)(255.5f * (1 - body->object->common.look.variation * hg_random(&seed))) << 8 * channel;
    return tint;
}

static void describe_muscles(const hg_jelly_body *body, wgsl_jelly_traits *traits) {
    const hg_jelly_params *params = body->object->params;
    traits->posture_stiffness = body->limp ? 0 : params->posture.stiffness;
    traits->posture_damping = params->posture.damping;
    traits->posture_feet = params->posture.feet;
    traits->posture_air = params->posture.air;
    traits->posture_recovery = params->posture.recovery;
    traits->walk_speed = params->gait.speed;
    traits->hop_speed = params->gait.hop;
    traits->hop_kick = params->gait.kick;
    traits->hops = (uint32_t)params->hop;
    traits->uses = (uint32_t)params->use;
    hg_vec3 walk = hg_v3(params->walk.x, 0, params->walk.z);
    bool walks = traits->posture_stiffness > 0 && params->gait.speed > 0;
    traits->walk = hg_scale(walk, walks ? 1 / fmaxf(hg_length(walk), 1) : 0);
}

void hg_jelly_describe(const hg_jelly *jelly, const hg_jelly_body *body, wgsl_jelly_traits *traits) {
    const hg_object *object = body->object;
    const hg_jelly_params *params = object->params;
    const hg_mould *mould = body->mould;
    const hg_cage *cage = &mould->cage;
    float cell = cage->cell;
    traits->object = object->id.index;
    traits->copy = body->copy;
    traits->tint = tint_of(jelly, body);
    traits->middle = mould->middle;
    traits->volume = cage->volume / (cell * cell * cell);
    traits->sole = (hg_shape_get_bounds(mould->shape).min.y * mould->recipe.scale.y - cage->origin.y) / cell;
    traits->face = (uint32_t)params->face;
    traits->face_centre = (hg_vec2){(mould->recipe.face_centre.x - cage->origin.x) / cell,
                                    (mould->recipe.face_centre.y - cage->origin.y) / cell};
    traits->face_span = mould->recipe.face_scale / cell;
    traits->cell = cell;
    traits->size = body->size;
    traits->pace = body->pace;
    traits->density = object->common.density;
    traits->friction = object->common.friction;
    traits->restitution = object->common.restitution;
    hg_vec2 stiffness = moduli(object, body->size, body->pace, cell);
    traits->shear = stiffness.x;
    traits->bulk = stiffness.y;
    traits->viscosity = params->viscosity * body->pace;
    traits->tear = body->cut_count < HG_JELLY_MAX_CUTS && params->tear > 0 ? fmaxf(params->tear, 1.05f) : 0;
    traits->grip_strength = params->grip_strength;
    traits->sleep_speed = params->sleep_speed;
    describe_muscles(body, traits);
}

/* ---- Checking ---- */

typedef struct demand {
    double vertex_bytes, surfel_bytes;
    const hg_object *finest, *coarsest;
    float least_cell, greatest_cell;
} demand;

static hg_status check_jelly(const hg_context *context, const hg_object *object, demand *sum) {
    const hg_jelly_params *params = object->params;
    hg_recipe recipe;
    HG_TRY(hg_jelly_recipe(context, object, &recipe));
    if (!(object->common.density > 0)) return hg_object_fail(object, "jelly needs mass: give it a density above zero");
    if (params->tear > 0 && params->tear < 1.05f)
        return hg_object_fail(object, "tear is %g, but it is a stretch: give 1.05 or more, or 0 for never",
                              params->tear);
    float size = hg_jelly_size(object);
    hg_vec2 stiffness = moduli(object, size, hg_jelly_pace(context, size), recipe.cell);
    if (substeps_for(stiffness.x, 0, 1.0 / 60) > HG_JELLY_MAX_SUBSTEPS)
        hg_log_add(context->warnings,
                   "jelly \"%s\" is too stiff for its cell, and will be softer than stated: use a larger cell or a "
                   "smaller shear, or make it a body",
                   hg_object_name(object));
    double cubes = estimate_cubes(hg_shape_mass(object->common.shape, recipe.scale), recipe.cell);
    sum->surfel_bytes += object->copy_count * cubes * sizeof(wgsl_jelly_surfel);
    sum->vertex_bytes += object->copy_count * 0.55 * recipe.triangles * sizeof(wgsl_view_vertex);
    if (!sum->finest || recipe.cell < sum->least_cell) sum->finest = object, sum->least_cell = recipe.cell;
    if (recipe.cell > sum->greatest_cell) sum->coarsest = object, sum->greatest_cell = recipe.cell;
    return HG_OK;
}

hg_status hg_jelly_check(const hg_context *context) {
    if (count_bodies(context) > HG_JELLY_MAX_BODIES)
        return hg_fail(HG_ERROR_CAPACITY, "the scene has %u jellies, and the most is %u: lower repeat.count",
                       count_bodies(context), HG_JELLY_MAX_BODIES);
    demand sum = {0};
    uint32_t props = 0;
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!object) continue;
        if (object->type == &hg_jelly_type) HG_TRY(check_jelly(context, object, &sum));
        props += object->type == &hg_swing_type || object->type == &hg_trampoline_type;
        if (props > WGSL_JELLY_PROPS)
            return hg_object_fail(object, "a scene holds at most %u swings and trampolines: remove some",
                                  WGSL_JELLY_PROPS);
    }
    double most = fmax(sum.vertex_bytes, sum.surfel_bytes), limit = (double)context->limits.max_binding_bytes;
    if (most > limit)
        return hg_fail(HG_ERROR_CAPACITY, "the jelly needs an array of %.0f MB, and this device allows %.0f: use %s",
                       most / 1e6, limit / 1e6,
                       sum.vertex_bytes > sum.surfel_bytes ? "fewer triangles or copies"
                                                           : "a larger cell or fewer copies");
    if (sum.finest && sum.greatest_cell > 10 * sum.least_cell)
        return hg_object_fail(sum.finest,
                              "its cell is under a tenth of that of jelly \"%s\", so their contact cannot be resolved: "
                              "bring their sizes closer, or give \"%s\" a cell of %.3g m",
                              hg_object_name(sum.coarsest), hg_object_name(sum.coarsest), 9.5 * sum.least_cell);
    return HG_OK;
}
