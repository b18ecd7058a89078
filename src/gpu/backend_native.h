/* The back end over webgpu.h, as wgpu-native provides it. */
#ifndef HG_GPU_BACKEND_NATIVE_H
#define HG_GPU_BACKEND_NATIVE_H

#include "core/memory.h"
#include "gpu/backend.h"
#include "gpu/backend_native_trap.h"

#include <webgpu.h>
#include <wgpu.h>

struct hg_backend {
    WGPUInstance instance;
    WGPUAdapter adapter; /* Null on a host's device. */
    WGPUDevice device;
    WGPUQueue queue;
    WGPUQuerySet timestamps;
    WGPUCommandEncoder encoder;
    WGPUComputePassEncoder compute;
    WGPURenderPassEncoder render;
    hg_handle pipeline, group; /* Current in the open pass. */
    uint32_t offsets[16];
    WGPUSubmissionIndex submission;
    /* The first error not yet taken. Those after it are its consequences. */
    hg_status error;
    char message[HG_MESSAGE_SIZE];
    bool lost;
};

typedef struct hg_native_pipeline {
    WGPUBindGroupLayout layout;
    WGPUComputePipeline compute;
    WGPURenderPipeline render;
} hg_native_pipeline;

static inline WGPUStringView hg_native_text(const char *text) { return (WGPUStringView){text, WGPU_STRLEN}; }

/* Errors between these two come to us, even on a host's device, whose own handler might abort. */
void hg_native_guard(hg_backend *backend);
void hg_native_unguard(hg_backend *backend);
/* Makes a call in which wgpu-native would abort on a lost device. False once the device is lost. */
bool hg_native_attempt(hg_backend *backend, void (*call)(void *context), void *context);

#endif
