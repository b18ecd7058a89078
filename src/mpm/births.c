/* Fills, emitters and drains. The host chooses where particles appear, and kernels give them slots. */
#include "mpm/mpm.h"

#define BATCH 262144

static hg_status admit_newborn(hg_mpm *mpm) {
    uint32_t count = (uint32_t)mpm->newborn.count;
    if (count == 0) return HG_OK;
    wgsl_mpm_admission admission = {.count = count, .first_id = (uint32_t)mpm->progress.issued};
    mpm->progress.issued += count;
    mpm->progress.has_newborn = true;
    mpm->newborn.count = 0;
    admission.slots = hg_mpm_most_particles(mpm);

    uint64_t bytes = (uint64_t)count * sizeof(wgsl_mpm_birth);
    hg_mpm_reserve(mpm, &mpm->births, "births", hg_round_up(bytes, 1u << 18));
    hg_buffer_write(mpm->births, 0, mpm->newborn.items, bytes);
    hg_bind_uniform(mpm->scope, "admission", &admission, sizeof admission);
    hg_mpm_each_particle(mpm, "mpm/births.wgsl:mark_free");
    hg_scan(&mpm->primitives, mpm->order, hg_count_of(admission.slots), mpm->status,
            offsetof(wgsl_mpm_status, free_slots) / sizeof(uint32_t));
    hg_mpm_each_particle(mpm, "mpm/births.wgsl:list_free");
    hg_dispatch(mpm->scope, "mpm/births.wgsl:admit", hg_ceil_div(count, 256));
    return count == BATCH ? hg_gpu_flush(mpm->context->device) : HG_OK;
}

static hg_status add_birth(hg_mpm *mpm, wgsl_mpm_birth birth) {
    if (!hg_array_push(mpm->newborn, birth)) return hg_fail_memory();
    float *launch_speed = &mpm->progress.launch_speeds[0];
    *launch_speed = fmaxf(*launch_speed, hg_greatest(hg_abs3(birth.velocity)));
    return mpm->newborn.count == BATCH ? admit_newborn(mpm) : HG_OK;
}

static uint32_t seed_for(const hg_mpm *mpm, const hg_object *object, uint32_t salt) {
    return hg_scramble(hg_scramble(hg_scramble((uint32_t)mpm->context->world->seed) + object->id.index) + salt);
}

/* ---- Fills ---- */

static hg_status fill_copy(hg_mpm *mpm, uint32_t source, uint32_t copy, size_t *total) {
    const hg_object *object = mpm->sources[source].object;
    hg_pose pose = hg_object_pose(object, copy);
    hg_vec3 *points, spin = hg_scale(object->common.spin, HG_RADIANS);
    size_t count;
    HG_TRY(hg_shape_fill(object->common.shape, pose, object->common.scale, mpm->plan.bounds, mpm->plan.cell / 2,
                         hg_mpm_settings_of(mpm)->jitter, seed_for(mpm, object, copy), &points, &count));
    *total += count;
    hg_status status = hg_mpm_check_fit(mpm->context, &mpm->plan, object, (double)*total);
    if (status == HG_OK) hg_mpm_reserve_particles(mpm, mpm->planned + (double)*total);
    for (size_t i = 0; status == HG_OK && i < count; i++) {
        hg_vec3 velocity = hg_add(object->common.velocity, hg_cross(spin, hg_sub(points[i], pose.position)));
        status = add_birth(mpm, (wgsl_mpm_birth){.position = points[i], .material = 2 * source, .velocity = velocity});
    }
    hg_free(points);
    return status;
}

hg_status hg_mpm_fill(hg_mpm *mpm, uint32_t source) {
    const hg_object *object = mpm->sources[source].object;
    size_t total = 0;
    for (uint32_t copy = 0; copy < hg_object_copies(object); copy++) HG_TRY(fill_copy(mpm, source, copy, &total));
    if (total == 0)
        hg_log_add(mpm->context->warnings,
                   "mpm \"%s\" holds no particle: move it inside mpm.bounds, enlarge it, or lower mpm.cell",
                   hg_object_name(object));
    mpm->sources[source].object->solver_count = (uint32_t)total;
    return admit_newborn(mpm);
}

void hg_mpm_retire(hg_mpm *mpm, uint32_t source) {
    wgsl_mpm_admission admission = {.source = source};
    hg_bind_uniform(mpm->scope, "admission", &admission, sizeof admission);
    hg_mpm_each_particle(mpm, "mpm/births.wgsl:retire");
}

/* ---- Emitters. A jet leaves through nozzles on a lattice across the shape's outline, as seen along it. ---- */

#define MOST_NOZZLES_ACROSS 512

static bool outline_nozzles(hg_mpm_source *source, hg_vec3 direction, float spacing) {
    const hg_common *common = &source->object->common;
    hg_bounds box = hg_bounds_transform(hg_shape_get_bounds(common->shape), HG_POSE_IDENTITY, common->scale);
    hg_vec3 centre = hg_bounds_centre(box);
    float reach = hg_length(hg_bounds_size(box)) / 2 + spacing;
    hg_quat turn = hg_quat_between(hg_v3(0, 1, 0), direction);
    int half = (int)fminf(ceilf(reach / spacing), MOST_NOZZLES_ACROSS / 2.0f);
    spacing = fmaxf(spacing, reach / (float)half);
    for (int u = -half; u < half; u++) {
        for (int v = -half; v < half; v++) {
            hg_vec3 point =
                        hg_add(centre, hg_rotate(turn, hg_scale(hg_v3((float)u + 0.5f, 0, (float)v + 0.5f), spacing))),
                    normal;
            if (hg_shape_raycast(common->shape, common->scale, hg_madd(point, direction, -reach), direction, &normal) <
                0)
                continue;
            if (!hg_array_push(source->nozzles, point)) return false;
        }
    }
    if (source->nozzles.count > 0) return true;
    return hg_array_push(source->nozzles, centre);
}

/* Nozzles are taken in turn, and shuffled so that a weak flow does not sweep across them in rows. */
static hg_status aim_nozzles(hg_mpm *mpm, hg_mpm_source *source, hg_vec3 direction) {
    const hg_common *common = &source->object->common;
    uint64_t shape = hg_hash(hg_shape_hash(common->shape), &common->scale, sizeof common->scale);
    /* Steps of about 4° spare a turning jet a new outline in every tick, whatever way it came to turn. */
    direction = hg_normalize(hg_v3(roundf(16 * direction.x), roundf(16 * direction.y), roundf(16 * direction.z)));
    if (source->nozzles.count && source->nozzle_shape == shape && hg_distance(source->nozzle_direction, direction) == 0)
        return HG_OK;
    source->nozzles.count = 0;
    source->nozzle_shape = shape;
    source->nozzle_direction = direction;
    if (!outline_nozzles(source, direction, mpm->plan.cell / 2)) return hg_fail_memory();
    uint32_t seed = seed_for(mpm, source->object, 0);
    for (size_t i = source->nozzles.count - 1; i > 0; i--) {
        size_t other = hg_scramble(seed++) % (i + 1);
        hg_vec3 moved = source->nozzles.items[i];
        source->nozzles.items[i] = source->nozzles.items[other];
        source->nozzles.items[other] = moved;
    }
    return HG_OK;
}

typedef struct jet {
    hg_vec3 direction; /* In the emitter's frame. */
    float speed;       /* At which it leaves the nozzles. */
    float widening;    /* Of the outline, so that a flow which is too strong for it still has room. */
    float looseness;
    uint32_t held_ticks; /* For which a particle keeps the nozzle's velocity. */
} jet;

/* The stated velocity is kept. With none, the flow wells out along gravity as fast as the outline requires. */
static hg_status shape_jet(hg_mpm *mpm, hg_mpm_source *source, jet *result) {
    const hg_object *object = source->object;
    hg_vec3 along = hg_length(object->common.velocity) > 0 ? object->common.velocity : mpm->context->world->gravity;
    if (hg_length(along) == 0) along = hg_v3(0, -1, 0);
    *result =
        (jet){hg_unrotate(object->motion.from.rotation, hg_normalize(along)), hg_length(object->common.velocity), 1, 0};
    HG_TRY(aim_nozzles(mpm, source, result->direction));
    float area = (float)source->nozzles.count * powf(mpm->plan.cell / 2, 2);
    float filling_speed = hg_mpm_params_of(object)->flow / area;
    if (result->speed == 0) result->speed = filling_speed;
    /* A weak flow is a shower, but goo holds together and makes a thinner rope. */
    float share = filling_speed / result->speed;
    bool showers = share < 1 && hg_mpm_params_of(object)->material != HG_MPM_GOO;
    result->widening = showers ? 1 : sqrtf(share);
    result->looseness = showers ? -logf(share) : 0;
    if (result->widening > 1.5f)
        hg_log_add(
            mpm->context->warnings,
            "mpm \"%s\" is too narrow for its flow at its velocity, so the jet is widened: enlarge it, or speed it up",
            hg_object_name(object));
    return HG_OK;
}

static bool is_inside(hg_bounds bounds, hg_vec3 point) {
    return hg_least(hg_sub(point, bounds.min)) >= 0 && hg_least(hg_sub(bounds.max, point)) >= 0;
}

/* Each particle starts as far along the jet as it is old, so that one tick's batch joins the next without a seam. */
static hg_status emit_particle(hg_mpm *mpm, uint32_t index, const jet *stream, uint32_t serial, float age, float tick) {
    const hg_mpm_source *source = &mpm->sources[index];
    const hg_object *object = source->object;
    uint32_t copies = hg_object_copies(object), seed = seed_for(mpm, object, serial);
    hg_vec3 nozzle = source->nozzles.items[serial / copies % source->nozzles.count];
    hg_vec3 centre = hg_mul(hg_bounds_centre(hg_shape_get_bounds(object->common.shape)), object->common.scale);
    float x = hg_random(&seed), y = hg_random(&seed), z = hg_random(&seed);
    float jitter = hg_mpm_settings_of(mpm)->jitter + fmaxf(stream->widening - 1, 0);
    hg_vec3 local = hg_madd(hg_lerp(centre, nozzle, stream->widening), hg_v3(x - 0.5f, y - 0.5f, z - 0.5f),
                            jitter * mpm->plan.cell / 2);

    hg_pose pose = hg_object_pose(object, serial % copies);
    hg_vec3 velocity = hg_scale(hg_rotate(pose.rotation, stream->direction), stream->speed);
    hg_vec3 position = hg_madd(hg_pose_apply(pose, local),
                               hg_sub(object->motion.to.position, object->motion.from.position), 1 - age / tick);
    if (!is_inside(hg_bounds_pad(mpm->plan.bounds, jitter * mpm->plan.cell / 4), position)) return HG_OK;
    hg_vec3 gravity = stream->held_ticks ? hg_splat(0) : mpm->context->world->gravity;
    position = hg_madd(hg_madd(position, velocity, age), gravity, age * age / 2);
    return add_birth(mpm, (wgsl_mpm_birth){position, 2 * index + 256 * stream->held_ticks,
                                           hg_madd(velocity, gravity, age), stream->looseness});
}

/* Goo hangs from its nozzle, which must therefore hold the first two cells of it. Copies that face different ways
 * cannot be held, because an emitter has one velocity on the GPU. */
static void hold_in_nozzle(hg_mpm *mpm, uint32_t index, jet *stream, float tick) {
    const hg_object *object = mpm->sources[index].object;
    if (hg_mpm_params_of(object)->material != HG_MPM_GOO) return;
    hg_vec3 along = hg_rotate(hg_object_pose(object, 0).rotation, stream->direction);
    for (uint32_t copy = 1; copy < object->copy_count; copy++)
        if (hg_dot(along, hg_rotate(hg_object_pose(object, copy).rotation, stream->direction)) < 0.999f) return;
    stream->held_ticks = (uint32_t)fminf(1 + ceilf(2 * mpm->plan.cell / (stream->speed * tick)), 30);
    mpm->progress.nozzle_velocities[index] = hg_v4(hg_scale(along, stream->speed), 0);
    mpm->progress.has_nozzles = true;
}

static hg_status emit_from(hg_mpm *mpm, uint32_t index, float tick) {
    hg_mpm_source *source = &mpm->sources[index];
    double rate = (double)hg_mpm_params_of(source->object)->flow * hg_object_copies(source->object) /
                  mpm->plan.grid.particle_volume;
    if (rate == 0) return HG_OK;
    jet stream;
    HG_TRY(shape_jet(mpm, source, &stream));
    hold_in_nozzle(mpm, index, &stream, tick);
    double due = fmin(mpm->progress.owed[index] + rate * tick, mpm->progress.capacity + 1.0);
    uint32_t count = (uint32_t)due;
    mpm->progress.owed[index] = (float)(due - count);
    for (uint32_t k = 1; k <= count; k++)
        HG_TRY(emit_particle(mpm, index, &stream, mpm->progress.emitted[index]++, (float)((due - k) / rate), tick));
    return HG_OK;
}

hg_status hg_mpm_emit(hg_mpm *mpm, const hg_tick *tick) {
    for (uint32_t i = 0; i < WGSL_MPM_SOURCES; i++)
        if (hg_mpm_is_emitter(mpm->sources[i].object)) HG_TRY(emit_from(mpm, i, tick->dt));
    hg_bind_constant(mpm->scope, "HAS_NOZZLES", mpm->progress.has_nozzles);
    hg_bind_uniform(mpm->scope, "nozzle_velocities", mpm->progress.nozzle_velocities,
                    sizeof mpm->progress.nozzle_velocities);
    return admit_newborn(mpm);
}

/* ---- Drains ---- */

hg_status hg_mpm_drain(hg_mpm *mpm) {
    mpm->drain_copies.count = 0;
    for (size_t i = 0; i < mpm->drains.count; i++) {
        const hg_object *object = mpm->drains.items[i];
        wgsl_mpm_drain drain = {0};
        HG_TRY(hg_exchange_shape(mpm->context->exchange, object->common.shape, object->common.scale, &drain.shape));
        for (uint32_t copy = 0; copy < hg_object_copies(object); copy++) {
            hg_pose pose = hg_object_pose(object, copy);
            drain.position = pose.position;
            drain.rotation = pose.rotation;
            if (!hg_array_push(mpm->drain_copies, drain)) return hg_fail_memory();
        }
    }
    wgsl_mpm_draining draining = {(uint32_t)mpm->drain_copies.count};
    if (draining.count == 0) return HG_OK;
    uint64_t bytes = draining.count * sizeof(wgsl_mpm_drain);
    hg_buffer_write(hg_mpm_reserve(mpm, &mpm->drain_shapes, "drains", bytes), 0, mpm->drain_copies.items, bytes);
    hg_bind_uniform(mpm->scope, "draining", &draining, sizeof draining);
    hg_mpm_each_particle(mpm, "mpm/drains.wgsl:drain");
    return HG_OK;
}
