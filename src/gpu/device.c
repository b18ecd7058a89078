/* The device's life, its errors, and the batching of recorded work. */
#include "gpu/internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void hg_gpu_fail(hg_device *device, hg_status status, const char *format, ...) {
    char message[HG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    hg_log_add(&device->errors, "%s", message);
    if (device->status != HG_OK && status != HG_ERROR_DEVICE_LOST) return;
    device->status = status;
    memcpy(device->message, message, sizeof message);
}

void hg_gpu_fail_memory(hg_device *device) {
    hg_status status = hg_fail_memory();
    hg_gpu_fail(device, status, "%s", hg_last_error());
}

bool hg_gpu_check(hg_device *device, const char *subject) {
    char message[HG_MESSAGE_SIZE];
    for (hg_status status; (status = hg_backend_take_error(device->backend, message, sizeof message)) != HG_OK;) {
        const char *remedy =
            status == HG_ERROR_MEMORY ? "the GPU is out of memory; use larger cells or a lower quality: "
            : status == HG_ERROR_DEVICE_LOST
                ? "the GPU was lost; create a new device, and resume from a checkpoint if there is one: "
                : "";
        hg_gpu_fail(device, status, "%s%s%s%s", subject ? subject : "", subject ? ": " : "", remedy, message);
    }
    return device->status == HG_OK;
}

hg_status hg_gpu_status(hg_device *device) {
    if (!device) return hg_fail(HG_ERROR_NO_DEVICE, "this needs a device: create one with hg_device_create");
    return hg_gpu_check(device, NULL) ? HG_OK : hg_fail(device->status, "%s", device->message);
}

void hg_gpu_recover(hg_device *device) {
    if (!device || device->status == HG_OK || device->status == HG_ERROR_DEVICE_LOST) return;
    hg_gpu_flush(device);
    if (device->status != HG_ERROR_DEVICE_LOST) device->status = HG_OK;
}

void hg_gpu_lose(hg_device *device) { hg_backend_lose(device->backend); }

const char *hg_device_get_error(const hg_device *device, uint32_t index) {
    return device ? hg_log_get(&device->errors, index) : NULL;
}

void hg_device_clear_errors(hg_device *device) {
    hg_gpu_recover(device);
    if (device) hg_log_clear(&device->errors);
}

void hg_gpu_retire(hg_device *device, hg_handle_kind kind, hg_handle handle) {
    if (!handle || (device->recorded && hg_array_push(device->retired, (hg_retired){kind, handle}))) return;
    if (device->recorded) hg_gpu_flush(device);
    hg_backend_release(device->backend, kind, handle);
}

bool hg_gpu_leave_pass(hg_device *device) {
    if (!hg_gpu_works(device)) return false;
    if (device->pass == HG_PASS_RENDER) {
        hg_gpu_fail(device, HG_ERROR_GPU, "only binding and drawing are allowed between hg_pass_begin and hg_pass_end");
        return false;
    }
    if (device->pass == HG_PASS_COMPUTE) hg_backend_end_pass(device->backend);
    device->pass = HG_PASS_NONE;
    device->recorded = true;
    return true;
}

void hg_ring_reserve(hg_device *device, uint32_t bytes) {
    if (device->ring_used + bytes > HG_RING_BYTES) hg_gpu_flush(device);
}

uint32_t hg_ring_push(hg_device *device, const void *data, uint32_t bytes) {
    uint32_t offset = device->ring_used;
    if (offset + bytes > HG_RING_BYTES) {
        hg_gpu_fail(device, HG_ERROR_CAPACITY,
                    "one render pass has too many draws: repeat an object instead of listing its copies");
        return 0;
    }
    memcpy(device->ring_data + offset, data, bytes);
    device->ring_used += (uint32_t)hg_round_up(bytes, HG_UNIFORM_ALIGNMENT);
    return offset;
}

hg_status hg_gpu_flush(hg_device *device) {
    if (!device || !device->recorded) return hg_gpu_status(device);
    if (hg_gpu_leave_pass(device)) hg_profiler_submit(device);
    if (device->pass != HG_PASS_NONE) hg_backend_end_pass(device->backend);
    device->pass = HG_PASS_NONE;
    bool valid = hg_gpu_check(device, NULL);
    if (valid && device->ring_used)
        hg_backend_write_buffer(device->backend, device->ring->handle, 0, device->ring_data, device->ring_used);
    bool submitted = hg_backend_submit(device->backend, !valid);
    device->usage.submissions += submitted;
    device->profiler.recording.passes.count = 0;
    device->recorded = false;
    device->ring_used = 0;
    device->batch++;
    hg_reads_submitted(device, !submitted);
    for (size_t i = 0; i < device->retired.count; i++)
        hg_backend_release(device->backend, device->retired.items[i].kind, device->retired.items[i].handle);
    device->retired.count = 0;
    return hg_gpu_status(device);
}

static hg_status poll(hg_device *device, bool wait) {
    HG_TRY(hg_gpu_flush(device));
    hg_backend_poll(device->backend, wait ? hg_backend_submission(device->backend) : 0);
    hg_reads_collect(device);
    hg_profiler_collect(device);
    return hg_gpu_status(device);
}

hg_status hg_device_poll(hg_device *device) { return poll(device, false); }

hg_status hg_device_wait(hg_device *device) { return poll(device, true); }

static const hg_device_def default_def = {.size = sizeof default_def, .adapter = -1};

void hg_device_def_init(hg_device_def *def, uint32_t size) {
    hg_sized_init(def, size, &default_def, sizeof default_def);
}

hg_status hg_adapter_get(uint32_t index, hg_adapter_info *info) {
    hg_adapter_info found = {.size = sizeof found};
    HG_TRY(hg_backend_adapter(index, &found));
    return hg_sized_write(info, &found, sizeof found, "hg_adapter_info");
}

static hg_status open_device(hg_device *device, const hg_device_def *def) {
    device->batch = 1;
    device->info.size = sizeof device->info;
    HG_TRY(hg_backend_open(def, &device->backend, &device->info));
    device->ring_data = hg_alloc(HG_RING_BYTES, 1);
    if (!device->ring_data) return hg_fail_memory();
    device->own = hg_scope_create(device, "device");
    device->ring = hg_buffer_create(device->own, "ring", HG_RING_BYTES);
    for (int kind = 0; kind < HG_SAMPLER_COUNT; kind++)
        device->samplers[kind] = hg_backend_sampler(device->backend, (hg_sampler_kind)kind);
    return hg_gpu_status(device);
}

hg_status hg_device_create(const hg_device_def *def, hg_device **device) {
    if (!device) return hg_fail_null("hg_device_create");
    *device = NULL;
    hg_device_def whole = default_def;
    HG_TRY(hg_sized_read(&whole, sizeof whole, def, "hg_device_def"));
    hg_device *created = hg_alloc(1, sizeof *created);
    if (!created) return hg_fail_memory();
    hg_status status = open_device(created, &whole);
    if (status == HG_OK)
        *device = created;
    else
        hg_device_destroy(created);
    return status;
}

void hg_device_destroy(hg_device *device) {
    if (!device) return;
    if (device->backend) {
        char message[HG_MESSAGE_SIZE]; /* The caller may not yet have read why it is giving up. */
        snprintf(message, sizeof message, "%s", hg_last_error());
        hg_gpu_flush(device);
        hg_backend_poll(device->backend, hg_backend_submission(device->backend));
        hg_profiler_clear(device);
        hg_reads_destroy(device);
        hg_kernels_destroy(device);
        while (device->scopes.count) hg_scope_destroy(device->scopes.items[device->scopes.count - 1]);
        for (int kind = 0; kind < HG_SAMPLER_COUNT; kind++)
            hg_gpu_retire(device, HG_HANDLE_SAMPLER, device->samplers[kind]);
        hg_backend_close(device->backend);
        hg_set_error("%s", message);
    }
    hg_library_clear(&device->library);
    hg_log_clear(&device->errors);
    hg_free((void *)device->scopes.items);
    hg_free(device->retired.items);
    hg_free(device->ring_data);
    hg_free(device);
}

const hg_adapter_info *hg_gpu_info(const hg_device *device) { return &device->info; }

hg_status hg_device_get_info(const hg_device *device, hg_adapter_info *info) {
    if (!device) return hg_fail_null("hg_device_get_info");
    return hg_sized_write(info, &device->info, sizeof device->info, "hg_adapter_info");
}

hg_status hg_device_get_usage(const hg_device *device, hg_device_usage *usage) {
    if (!device) return hg_fail_null("hg_device_get_usage");
    return hg_sized_write(usage, &device->usage, sizeof device->usage, "hg_device_usage");
}

void *hg_gpu_native_instance(const hg_device *device) { return hg_backend_native(device->backend, 0); }
void *hg_gpu_native_adapter(const hg_device *device) { return hg_backend_native(device->backend, 1); }
void *hg_gpu_native_device(const hg_device *device) { return hg_backend_native(device->backend, 2); }

void hg_gpu_add_source(hg_device *device, const char *path, const char *text) {
    if (device && !hg_array_push(device->library.added, (hg_file){path, text})) hg_gpu_fail_memory(device);
}
