#include "cli/ceilings.h"

#include "core/math.h"
#include "gpu/gpu.h"

#define WAKING_BYTES (64u << 20)
#define WAKING_SECONDS 0.15

/* The best of three batches. */
static hg_status time_dispatches(hg_scope *scope, uint32_t groups, int repeats, double *seconds) {
    *seconds = INFINITY;
    for (int batch = 0; batch < 3; batch++) {
        double started = wall_seconds();
        for (int i = 0; i < repeats; i++) hg_dispatch(scope, "gpu/copy.wgsl:copy", groups);
        HG_TRY(hg_device_wait(hg_scope_device(scope)));
        *seconds = fmin(*seconds, (wall_seconds() - started) / repeats);
    }
    return HG_OK;
}

static hg_scope *create_copy(hg_device *device, uint64_t bytes) {
    hg_scope *scope = hg_scope_create(device, "bench");
    hg_buffer_create(scope, "copy_from", bytes);
    hg_buffer_create(scope, "copy_to", bytes);
    return scope;
}

hg_status raise_clocks(hg_device *device) {
    if (is_software(device)) return HG_OK;
    hg_scope *scope = create_copy(device, WAKING_BYTES);
    hg_status status = HG_OK;
    for (double started = wall_seconds(), seconds; status == HG_OK && wall_seconds() - started < WAKING_SECONDS;)
        status = time_dispatches(scope, WAKING_BYTES / 16 / 256, 50, &seconds);
    hg_scope_destroy(scope);
    return status;
}

hg_status measure_ceilings(hg_device *device, ceilings *measured) {
    HG_TRY(raise_clocks(device));
    bool slow = is_software(device);
    uint64_t bytes = HG_MIN(hg_gpu_info(device)->max_binding_bytes, slow ? 32u << 20 : 512u << 20);
    hg_scope *scope = create_copy(device, bytes);
    double seconds;
    hg_status status = time_dispatches(scope, (uint32_t)(bytes / 16 / 256), slow ? 2 : 40, &seconds);
    measured->bytes_per_second = 2 * (double)bytes / seconds;
    if (status == HG_OK) status = time_dispatches(scope, 1, 2000, &measured->dispatch_seconds);
    hg_scope_destroy(scope);
    return status;
}
