/* A GPU. Worlds and renderers made on one device share its compiled kernels; use it from one thread at a time. */
#ifndef HEARTHGLASS_DEVICE_H
#define HEARTHGLASS_DEVICE_H

#include "hearthglass/base.h"

typedef struct hg_device hg_device;

typedef struct hg_device_def {
    uint32_t size;
    int32_t adapter;         /* An index of hg_adapter_get, or -1 for the fastest. */
    uint32_t default_limits; /* Non-zero: WebGPU's default limits and no optional feature. */
    uint32_t reserved;
    /* The host's WGPUInstance and WGPUDevice, to work on them instead of opening another. In the browser, only
     * `host_device` is read: it is the handle that the page registered. */
    void *host_instance;
    void *host_device;
} hg_device_def;

typedef struct hg_adapter_info {
    uint32_t size;
    uint32_t software; /* Non-zero when the "GPU" is emulated on the processor. */
    char name[128];
    char driver[128];
    char backend[16];
    uint64_t max_binding_bytes; /* The largest array that a kernel can see. */
    uint64_t max_buffer_bytes;
    uint32_t max_texture_2d, max_texture_3d;
    uint32_t max_workgroup_bytes, max_workgroup_threads;
    uint32_t timestamps, subgroups;
} hg_adapter_info;

/* Running totals since the device was created, and its memory now. */
typedef struct hg_device_usage {
    uint32_t size;
    uint32_t reserved;
    uint64_t bytes, peak_bytes;
    uint64_t dispatches, draws, submissions;
    uint64_t resources_created; /* Buffers, textures and pipelines: constant while a world runs steadily. */
} hg_device_usage;

/* GPU time spent in one kernel or render pass since profiling was switched on. */
typedef struct hg_pass_time {
    const char *name;
    double milliseconds;
    uint64_t calls;
} hg_pass_time;

HG_API void hg_device_def_init(hg_device_def *def, uint32_t size);
static inline hg_device_def hg_device_def_default(void) {
    hg_device_def def;
    hg_device_def_init(&def, sizeof def);
    return def;
}

/* Describes an adapter, fastest first. HG_ERROR_UNKNOWN past the last. */
HG_API hg_status hg_adapter_get(uint32_t index, hg_adapter_info *info);

/* A null definition means the defaults. */
HG_API hg_status hg_device_create(const hg_device_def *def, hg_device **device);
/* Destroy the device's worlds and renderers first. */
HG_API void hg_device_destroy(hg_device *device);
HG_API hg_status hg_device_get_info(const hg_device *device, hg_adapter_info *info);
HG_API hg_status hg_device_get_usage(const hg_device *device, hg_device_usage *usage);

/* Submits recorded work and collects finished reads. Never blocks. */
HG_API hg_status hg_device_poll(hg_device *device);
/* Submits, then blocks until the GPU is idle. In the browser it only polls. */
HG_API hg_status hg_device_wait(hg_device *device);

/* The distinct errors that the GPU has reported, oldest first; null past the last. */
HG_API const char *hg_device_get_error(const hg_device *device, uint32_t index);
/* Lets work be recorded again after HG_ERROR_GPU or HG_ERROR_MEMORY. Worlds that saw the error need a reset. */
HG_API void hg_device_clear_errors(hg_device *device);
/* Compiles every kernel in the library. Each that fails is named by hg_device_get_error. */
HG_API hg_status hg_device_check_kernels(hg_device *device);

/* Times each kernel and render pass with GPU timestamps. Switching it on forgets earlier times. */
HG_API void hg_device_set_profiling(hg_device *device, bool on);
/* Times arrive as reads do. HG_ERROR_UNKNOWN past the last. */
HG_API hg_status hg_device_get_pass_time(const hg_device *device, uint32_t index, hg_pass_time *time);
/* Leaves out every kernel whose name starts with `prefix`, to time a stage by its absence. Null restores all. */
HG_API void hg_device_skip_kernels(hg_device *device, const char *prefix);

#endif
