/* GPU time by kernel. While it is on, each dispatch has a pass of its own with a timestamp at either end. */
#include "gpu/internal.h"

#include <stdio.h>
#include <string.h>

uint32_t hg_profiler_begin(hg_device *device, const char *name) {
    hg_profiler *profiler = &device->profiler;
    if (!profiler->on) return HG_NO_TIMESTAMP;
    if (2 * profiler->recording.passes.count == HG_TIMESTAMP_CAPACITY) hg_gpu_flush(device);
    uint32_t index = 0;
    while (index < profiler->totals.count && strcmp(profiler->totals.items[index].name, name) != 0) index++;
    if (index == profiler->totals.count) {
        char *copy = hg_duplicate_text(name);
        if (!copy || !hg_array_push(profiler->totals, (hg_pass_time){.name = copy})) {
            hg_free(copy);
            return HG_NO_TIMESTAMP;
        }
    }
    return hg_array_push(profiler->recording.passes, index) ? 2 * (uint32_t)(profiler->recording.passes.count - 1)
                                                            : HG_NO_TIMESTAMP;
}

bool hg_profiler_skips(const hg_device *device, const char *name) {
    const char *prefix = device->profiler.skipped;
    return prefix[0] && strncmp(name, prefix, strlen(prefix)) == 0;
}

void hg_profiler_submit(hg_device *device) {
    hg_profiler *profiler = &device->profiler;
    uint32_t count = 2 * (uint32_t)profiler->recording.passes.count;
    if (!count || !hg_array_reserve(profiler->pending, profiler->pending.count + 1)) return;
    hg_backend_resolve_timestamps(device->backend, profiler->resolved->handle, count);
    profiler->recording.ticket = hg_read_buffer(profiler->resolved, 0, count * sizeof(uint64_t));
    profiler->pending.items[profiler->pending.count++] = profiler->recording;
    profiler->recording = (hg_timing){0};
}

static void drop_oldest(hg_device *device) {
    hg_profiler *profiler = &device->profiler;
    hg_read_release(device, profiler->pending.items[0].ticket);
    hg_free(profiler->pending.items[0].passes.items);
    memmove(profiler->pending.items, profiler->pending.items + 1, --profiler->pending.count * sizeof(hg_timing));
}

void hg_profiler_collect(hg_device *device) {
    hg_profiler *profiler = &device->profiler;
    for (; profiler->pending.count; drop_oldest(device)) {
        const hg_timing *timing = profiler->pending.items;
        const void *data;
        if (hg_read_peek(device, timing->ticket, &data) == HG_PENDING) return;
        const uint64_t *stamps = data;
        double milliseconds = 1e-6 * hg_backend_timestamp_period(device->backend);
        for (size_t i = 0; stamps && i < timing->passes.count; i++) {
            hg_pass_time *total = &profiler->totals.items[timing->passes.items[i]];
            total->calls++;
            if (stamps[2 * i + 1] > stamps[2 * i])
                total->milliseconds += milliseconds * (double)(stamps[2 * i + 1] - stamps[2 * i]);
        }
    }
}

void hg_profiler_clear(hg_device *device) {
    hg_profiler *profiler = &device->profiler;
    while (profiler->pending.count) drop_oldest(device);
    for (size_t i = 0; i < profiler->totals.count; i++) hg_free((void *)profiler->totals.items[i].name);
    hg_free(profiler->totals.items);
    hg_free(profiler->pending.items);
    hg_free(profiler->recording.passes.items);
    hg_profiler cleared = {.resolved = profiler->resolved};
    memcpy(cleared.skipped, profiler->skipped, sizeof cleared.skipped);
    *profiler = cleared;
}

void hg_device_set_profiling(hg_device *device, bool on) {
    if (!device || !device->info.timestamps) return;
    hg_profiler *profiler = &device->profiler;
    hg_gpu_flush(device);
    if (on) hg_profiler_clear(device);
    if (on && !profiler->resolved)
        profiler->resolved = hg_buffer_create(device->own, "timestamps", HG_TIMESTAMP_CAPACITY * sizeof(uint64_t));
    profiler->on = on && profiler->resolved;
}

hg_status hg_device_get_pass_time(const hg_device *device, uint32_t index, hg_pass_time *time) {
    if (!device || !time) return hg_fail_null("hg_device_get_pass_time");
    if (index >= device->profiler.totals.count) return hg_fail(HG_ERROR_UNKNOWN, "there is no pass %u", index);
    *time = device->profiler.totals.items[index];
    return HG_OK;
}

void hg_device_skip_kernels(hg_device *device, const char *prefix) {
    if (device) snprintf(device->profiler.skipped, sizeof device->profiler.skipped, "%s", prefix ? prefix : "");
}
