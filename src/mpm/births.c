/* Births, and fills. The host chooses where particles appear, and kernels give them slots. */
#include "mpm/mpm.h"

#define BATCH 262144

hg_status hg_mpm_admit_newborn(hg_mpm *mpm) {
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

hg_status hg_mpm_add_birth(hg_mpm *mpm, wgsl_mpm_birth birth) {
    if (!hg_array_push(mpm->newborn, birth)) return hg_fail_memory();
    float *launch_speed = &mpm->progress.launch_speeds[0];
    *launch_speed = fmaxf(*launch_speed, hg_greatest(hg_abs3(birth.velocity)));
    return mpm->newborn.count == BATCH ? hg_mpm_admit_newborn(mpm) : HG_OK;
}

uint32_t hg_mpm_seed(const hg_mpm *mpm, const hg_object *object, uint32_t salt) {
    return hg_scramble(hg_scramble(hg_scramble((uint32_t)mpm->context->world->seed) + object->id.index) + salt);
}

static hg_status fill_copy(hg_mpm *mpm, uint32_t source, uint32_t copy, size_t *total) {
    const hg_object *object = mpm->sources[source].object;
    hg_pose pose = hg_object_pose(object, copy);
    hg_vec3 *points, spin = hg_scale(object->common.spin, HG_RADIANS);
    size_t count;
    HG_TRY(hg_shape_fill(object->common.shape, pose, object->common.scale, mpm->plan.bounds, mpm->plan.cell / 2,
                         hg_mpm_settings_of(mpm)->jitter, hg_mpm_seed(mpm, object, copy), &points, &count));
    *total += count;
    hg_status status = hg_mpm_check_fit(mpm->context, &mpm->plan, object, (double)*total);
    if (status == HG_OK) hg_mpm_reserve_particles(mpm, mpm->planned + (double)*total);
    for (size_t i = 0; status == HG_OK && i < count; i++) {
        hg_vec3 velocity = hg_add(object->common.velocity, hg_cross(spin, hg_sub(points[i], pose.position)));
        status = hg_mpm_add_birth(
            mpm, (wgsl_mpm_birth){.position = points[i], .material = 2 * source, .velocity = velocity});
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
    return hg_mpm_admit_newborn(mpm);
}

void hg_mpm_retire(hg_mpm *mpm, uint32_t source) {
    wgsl_mpm_admission admission = {.source = source};
    hg_bind_uniform(mpm->scope, "admission", &admission, sizeof admission);
    hg_mpm_each_particle(mpm, "mpm/births.wgsl:retire");
}
