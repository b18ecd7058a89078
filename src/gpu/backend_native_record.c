/* Recording, submitting and mapping. */
#include "gpu/backend_native.h"

#include <string.h>

static WGPUCommandEncoder encoder(hg_backend *backend) {
    if (!backend->encoder) backend->encoder = wgpuDeviceCreateCommandEncoder(backend->device, NULL);
    return backend->encoder;
}

static WGPUTexelCopyTextureInfo texels_of(hg_handle texture, uint32_t mip) {
    return (WGPUTexelCopyTextureInfo){.texture = texture, .mipLevel = mip, .aspect = WGPUTextureAspect_All};
}

static WGPUExtent3D extent_of(const hg_backend_region *region) {
    return (WGPUExtent3D){region->width, region->height, region->depth};
}

void hg_backend_write_buffer(hg_backend *backend, hg_handle buffer, double offset, const void *data, double bytes) {
    hg_native_guard(backend);
    wgpuQueueWriteBuffer(backend->queue, buffer, (uint64_t)offset, data, (size_t)bytes);
    hg_native_unguard(backend);
}

void hg_backend_write_texture(hg_backend *backend, const hg_backend_region *region, const void *texels) {
    WGPUTexelCopyTextureInfo to = texels_of(region->texture, region->mip);
    WGPUExtent3D extent = extent_of(region);
    hg_native_guard(backend);
    wgpuQueueWriteTexture(backend->queue, &to, texels, (size_t)region->row_bytes * region->height * region->depth,
                          &(WGPUTexelCopyBufferLayout){0, region->row_bytes, region->height}, &extent);
    hg_native_unguard(backend);
}

void hg_backend_clear(hg_backend *backend, hg_handle buffer, double offset, double bytes) {
    wgpuCommandEncoderClearBuffer(encoder(backend), buffer, (uint64_t)offset, (uint64_t)bytes);
}

void hg_backend_copy(hg_backend *backend, hg_handle to, double to_offset, hg_handle from, double from_offset,
                     double bytes) {
    wgpuCommandEncoderCopyBufferToBuffer(encoder(backend), from, (uint64_t)from_offset, to, (uint64_t)to_offset,
                                         (uint64_t)bytes);
}

void hg_backend_copy_texture(hg_backend *backend, hg_handle to, const hg_backend_region *from) {
    WGPUTexelCopyTextureInfo source = texels_of(from->texture, from->mip), destination = texels_of(to, 0);
    WGPUExtent3D extent = extent_of(from);
    wgpuCommandEncoderCopyTextureToTexture(encoder(backend), &source, &destination, &extent);
}

void hg_backend_copy_to_buffer(hg_backend *backend, hg_handle to, const hg_backend_region *from) {
    WGPUTexelCopyTextureInfo source = texels_of(from->texture, from->mip);
    WGPUExtent3D extent = extent_of(from);
    wgpuCommandEncoderCopyTextureToBuffer(encoder(backend), &source,
                                          &(WGPUTexelCopyBufferInfo){{0, from->row_bytes, from->height}, to}, &extent);
}

void hg_backend_resolve_timestamps(hg_backend *backend, hg_handle to, uint32_t count) {
    wgpuCommandEncoderResolveQuerySet(encoder(backend), backend->timestamps, 0, count, to, 0);
}

void hg_backend_begin_compute(hg_backend *backend, uint32_t timestamp) {
    WGPUComputePassTimestampWrites writes = {backend->timestamps, timestamp, timestamp + 1};
    backend->compute = wgpuCommandEncoderBeginComputePass(
        encoder(backend),
        &(WGPUComputePassDescriptor){.timestampWrites = timestamp == HG_NO_TIMESTAMP ? NULL : &writes});
}

void hg_backend_begin_render(hg_backend *backend, const hg_backend_pass *pass) {
    WGPURenderPassColorAttachment colors[HG_MAX_TARGETS];
    WGPURenderPassTimestampWrites writes = {backend->timestamps, pass->timestamp, pass->timestamp + 1};
    WGPURenderPassDepthStencilAttachment depth = {
        .view = pass->depth.view, .depthClearValue = pass->depth.clear.x, .depthReadOnly = pass->depth_read_only};
    if (!pass->depth_read_only) {
        depth.depthLoadOp = pass->depth.keep ? WGPULoadOp_Load : WGPULoadOp_Clear;
        depth.depthStoreOp = WGPUStoreOp_Store;
    }
    WGPURenderPassDescriptor descriptor = {.colorAttachments = colors,
                                           .depthStencilAttachment = pass->depth.view ? &depth : NULL,
                                           .timestampWrites = pass->timestamp == HG_NO_TIMESTAMP ? NULL : &writes};
    for (const hg_backend_target *target = pass->color; target < pass->color + HG_MAX_TARGETS && target->view; target++)
        colors[descriptor.colorAttachmentCount++] = (WGPURenderPassColorAttachment){
            .view = target->view,
            .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
            .resolveTarget = target->resolve,
            .loadOp = target->keep ? WGPULoadOp_Load : WGPULoadOp_Clear,
            .storeOp = WGPUStoreOp_Store,
            .clearValue = {target->clear.x, target->clear.y, target->clear.z, target->clear.w}};
    backend->render = wgpuCommandEncoderBeginRenderPass(encoder(backend), &descriptor);
}

void hg_backend_end_pass(hg_backend *backend) {
    hg_native_guard(backend);
    if (backend->compute) {
        wgpuComputePassEncoderEnd(backend->compute);
        wgpuComputePassEncoderRelease(backend->compute);
    } else {
        wgpuRenderPassEncoderEnd(backend->render);
        wgpuRenderPassEncoderRelease(backend->render);
    }
    hg_native_unguard(backend);
    backend->compute = NULL;
    backend->render = NULL;
    backend->pipeline = backend->group = NULL;
}

void hg_backend_use(hg_backend *backend, hg_handle pipeline, hg_handle group, const uint32_t *offsets, uint32_t count) {
    const hg_native_pipeline *native = pipeline;
    bool same_group = group == backend->group && memcmp(offsets, backend->offsets, count * sizeof *offsets) == 0;
    if (backend->compute) {
        if (pipeline != backend->pipeline) wgpuComputePassEncoderSetPipeline(backend->compute, native->compute);
        if (!same_group) wgpuComputePassEncoderSetBindGroup(backend->compute, 0, group, count, offsets);
    } else {
        if (pipeline != backend->pipeline) wgpuRenderPassEncoderSetPipeline(backend->render, native->render);
        if (!same_group) wgpuRenderPassEncoderSetBindGroup(backend->render, 0, group, count, offsets);
    }
    backend->pipeline = pipeline;
    backend->group = group;
    memcpy(backend->offsets, offsets, count * sizeof *offsets);
}

void hg_backend_dispatch(hg_backend *backend, uint32_t x, uint32_t y, uint32_t z) {
    wgpuComputePassEncoderDispatchWorkgroups(backend->compute, x, y, z);
}

void hg_backend_dispatch_indirect(hg_backend *backend, hg_handle arguments, double offset) {
    wgpuComputePassEncoderDispatchWorkgroupsIndirect(backend->compute, arguments, (uint64_t)offset);
}

void hg_backend_viewport(hg_backend *backend, float x, float y, float width, float height) {
    wgpuRenderPassEncoderSetViewport(backend->render, x, y, width, height, 0, 1);
}

void hg_backend_scissor(hg_backend *backend, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    wgpuRenderPassEncoderSetScissorRect(backend->render, x, y, width, height);
}

void hg_backend_draw(hg_backend *backend, hg_handle indices, uint32_t first, uint32_t count, uint32_t instances,
                     hg_handle indirect, double offset) {
    if (indices)
        wgpuRenderPassEncoderSetIndexBuffer(backend->render, indices, WGPUIndexFormat_Uint32, 0, WGPU_WHOLE_SIZE);
    if (indices && indirect)
        wgpuRenderPassEncoderDrawIndexedIndirect(backend->render, indirect, (uint64_t)offset);
    else if (indices)
        wgpuRenderPassEncoderDrawIndexed(backend->render, count, instances, first, 0, 0);
    else if (indirect)
        wgpuRenderPassEncoderDrawIndirect(backend->render, indirect, (uint64_t)offset);
    else
        wgpuRenderPassEncoderDraw(backend->render, count, instances, first, 0);
}

/* The arguments of a call for hg_native_attempt. */
typedef struct attempt {
    hg_backend *backend;
    WGPUCommandBuffer commands;
    WGPUSubmissionIndex awaited;
    WGPUBuffer buffer;
    void *data;
    size_t bytes;
} attempt;

static void submit(void *context) {
    const attempt *self = context;
    self->backend->submission = wgpuQueueSubmitForIndex(self->backend->queue, 1, &self->commands);
}

static void poll_device(void *context) {
    const attempt *self = context;
    wgpuDevicePoll(self->backend->device, self->awaited != 0, self->awaited ? &self->awaited : NULL);
}

static void take_mapped(void *context) {
    const attempt *self = context;
    if (self->data) memcpy(self->data, wgpuBufferGetConstMappedRange(self->buffer, 0, self->bytes), self->bytes);
    wgpuBufferUnmap(self->buffer);
}

/* wgpu-native aborts the process when it is given an invalid command buffer. It reports the error first, while
 * finishing the buffer, so such a buffer is dropped here. */
uint32_t hg_backend_submit(hg_backend *backend, uint32_t discard) {
    WGPUCommandBuffer commands = NULL;
    if (!discard && !backend->lost) {
        hg_native_guard(backend);
        commands = wgpuCommandEncoderFinish(encoder(backend), NULL);
        hg_native_unguard(backend);
    }
    bool valid = commands && backend->error == HG_OK &&
                 hg_native_attempt(backend, submit, &(attempt){backend, .commands = commands});
    if (commands) wgpuCommandBufferRelease(commands);
    if (backend->encoder) wgpuCommandEncoderRelease(backend->encoder);
    backend->encoder = NULL;
    return valid;
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *state, void *unused) {
    (void)message, (void)unused;
    *(hg_status *)state = status == WGPUMapAsyncStatus_Success ? HG_OK : HG_ERROR_DEVICE_LOST;
}

void hg_backend_map(hg_backend *backend, hg_handle buffer, double bytes, hg_status *state) {
    (void)backend;
    wgpuBufferMapAsync(buffer, WGPUMapMode_Read, 0, (size_t)bytes,
                       (WGPUBufferMapCallbackInfo){
                           .mode = WGPUCallbackMode_AllowProcessEvents, .callback = on_mapped, .userdata1 = state});
}

void hg_backend_take_mapped(hg_backend *backend, hg_handle buffer, void *data, double bytes) {
    hg_native_attempt(backend, take_mapped, &(attempt){.buffer = buffer, .data = data, .bytes = (size_t)bytes});
}

double hg_backend_submission(hg_backend *backend) { return (double)backend->submission; }

uint32_t hg_backend_poll(hg_backend *backend, double wait_for) {
    return hg_native_attempt(backend, poll_device, &(attempt){backend, .awaited = (WGPUSubmissionIndex)wait_for});
}
