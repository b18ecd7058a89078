/* Emitters. A jet leaves through nozzles on a lattice across the shape's outline, as seen along it. */
#include "mpm/mpm.h"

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
    uint32_t seed = hg_mpm_seed(mpm, source->object, 0);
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

/* Each particle starts as far along the jet as it is old, so that one tick's batch joins the next without a seam. */
static hg_status emit_particle(hg_mpm *mpm, uint32_t index, const jet *stream, uint32_t serial, float age, float tick) {
    const hg_mpm_source *source = &mpm->sources[index];
    const hg_object *object = source->object;
    uint32_t copies = hg_object_copies(object), seed = hg_mpm_seed(mpm, object, serial);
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
    if (!hg_bounds_holds(hg_bounds_pad(mpm->plan.bounds, jitter * mpm->plan.cell / 4), position)) return HG_OK;
    hg_vec3 gravity = stream->held_ticks ? hg_splat(0) : mpm->context->world->gravity;
    position = hg_madd(hg_madd(position, velocity, age), gravity, age * age / 2);
    return hg_mpm_add_birth(mpm, (wgsl_mpm_birth){position, 2 * index + 256 * stream->held_ticks,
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
    return hg_mpm_admit_newborn(mpm);
}
