/* Hands the copies of every drain to the kernel that empties them. */
#include "mpm/mpm.h"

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
