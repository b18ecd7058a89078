/* Creating and releasing resources. */
#include "gpu/backend_native.h"
#include "gpu/link.h"

const WGPUTextureFormat hg_native_formats[HG_FORMAT_COUNT] = {
    WGPUTextureFormat_Undefined,      WGPUTextureFormat_R8Unorm,    WGPUTextureFormat_RGBA8Unorm,
    WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_BGRA8UnormSrgb,
    WGPUTextureFormat_R16Float,       WGPUTextureFormat_RG16Float,  WGPUTextureFormat_RGBA16Float,
    WGPUTextureFormat_R32Float,       WGPUTextureFormat_RG32Float,  WGPUTextureFormat_RGBA32Float,
    WGPUTextureFormat_R32Uint,        WGPUTextureFormat_RG32Uint,   WGPUTextureFormat_RGBA32Uint,
    WGPUTextureFormat_Depth32Float,   WGPUTextureFormat_Depth24Plus};

const WGPUTextureViewDimension hg_native_dimensions[] = {WGPUTextureViewDimension_2D, WGPUTextureViewDimension_2DArray,
                                                         WGPUTextureViewDimension_Cube, WGPUTextureViewDimension_3D};

static hg_handle unguarded(hg_backend *backend, hg_handle handle) {
    hg_native_unguard(backend);
    return handle;
}

hg_handle hg_backend_buffer(hg_backend *backend, const char *label, double bytes, uint32_t staging) {
    WGPUBufferUsage usage = WGPUBufferUsage_Storage | WGPUBufferUsage_Uniform | WGPUBufferUsage_Index |
                            WGPUBufferUsage_Vertex | WGPUBufferUsage_Indirect | WGPUBufferUsage_QueryResolve |
                            WGPUBufferUsage_CopySrc;
    WGPUBufferDescriptor descriptor = {.label = hg_native_text(label),
                                       .usage = WGPUBufferUsage_CopyDst | (staging ? WGPUBufferUsage_MapRead : usage),
                                       .size = (uint64_t)bytes};
    hg_native_guard(backend);
    return unguarded(backend, wgpuDeviceCreateBuffer(backend->device, &descriptor));
}

hg_handle hg_backend_texture(hg_backend *backend, const char *label, hg_format format, uint32_t width, uint32_t height,
                             uint32_t depth, uint32_t mips, uint32_t samples, uint32_t volume, uint32_t uses) {
    WGPUTextureDescriptor descriptor = {.label = hg_native_text(label),
                                        .dimension = volume ? WGPUTextureDimension_3D : WGPUTextureDimension_2D,
                                        .size = {width, height, depth},
                                        .format = hg_native_formats[format],
                                        .mipLevelCount = mips,
                                        .sampleCount = samples};
    if (uses & HG_USE_SAMPLED) descriptor.usage |= WGPUTextureUsage_TextureBinding;
    if (uses & HG_USE_STORAGE) descriptor.usage |= WGPUTextureUsage_StorageBinding;
    if (uses & HG_USE_TARGET) descriptor.usage |= WGPUTextureUsage_RenderAttachment;
    if (uses & HG_USE_COPY) descriptor.usage |= WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst;
    hg_native_guard(backend);
    return unguarded(backend, wgpuDeviceCreateTexture(backend->device, &descriptor));
}

hg_handle hg_backend_view(hg_backend *backend, hg_handle texture, hg_dimension dimension, uint32_t first_mip,
                          uint32_t mips, uint32_t first_layer, uint32_t layers) {
    WGPUTextureViewDescriptor descriptor = {.dimension = hg_native_dimensions[dimension],
                                            .baseMipLevel = first_mip,
                                            .mipLevelCount = mips,
                                            .baseArrayLayer = first_layer,
                                            .arrayLayerCount = layers,
                                            .aspect = WGPUTextureAspect_All};
    hg_native_guard(backend);
    return unguarded(backend, wgpuTextureCreateView(texture, &descriptor));
}

hg_handle hg_backend_sampler(hg_backend *backend, hg_sampler_kind kind) {
    WGPUAddressMode edge = kind == HG_SAMPLER_LINEAR_REPEAT ? WGPUAddressMode_Repeat : WGPUAddressMode_ClampToEdge;
    bool nearest = kind == HG_SAMPLER_NEAREST_CLAMP;
    WGPUFilterMode filter = nearest ? WGPUFilterMode_Nearest : WGPUFilterMode_Linear;
    WGPUSamplerDescriptor descriptor = {
        .addressModeU = edge,
        .addressModeV = edge,
        .addressModeW = edge,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapFilter = nearest ? WGPUMipmapFilterMode_Nearest : WGPUMipmapFilterMode_Linear,
        .lodMaxClamp = 32,
        .compare = kind == HG_SAMPLER_SHADOW_COMPARE ? WGPUCompareFunction_LessEqual : WGPUCompareFunction_Undefined,
        .maxAnisotropy = 1};
    return wgpuDeviceCreateSampler(backend->device, &descriptor);
}

hg_handle hg_backend_group(hg_backend *backend, hg_handle pipeline, const hg_backend_entry *entries, uint32_t count) {
    WGPUBindGroupEntry native[HG_MAX_SLOTS];
    for (uint32_t i = 0; i < count; i++)
        native[i] = (WGPUBindGroupEntry){.binding = i,
                                         .buffer = entries[i].buffer,
                                         .offset = entries[i].offset,
                                         .size = entries[i].bytes,
                                         .sampler = entries[i].sampler,
                                         .textureView = entries[i].view};
    WGPUBindGroupDescriptor descriptor = {
        .layout = ((hg_native_pipeline *)pipeline)->layout, .entryCount = count, .entries = native};
    hg_native_guard(backend);
    return unguarded(backend, wgpuDeviceCreateBindGroup(backend->device, &descriptor));
}

void hg_backend_release(hg_backend *backend, hg_handle_kind kind, hg_handle handle) {
    if (hg_trap_sprung() && kind == HG_HANDLE_BUFFER) wgpuBufferDestroy(handle);
    if (hg_trap_sprung() && kind == HG_HANDLE_TEXTURE) wgpuTextureDestroy(handle);
    switch (kind) {
    case HG_HANDLE_BUFFER: wgpuBufferRelease(handle); break;
    case HG_HANDLE_TEXTURE: wgpuTextureRelease(handle); break;
    case HG_HANDLE_VIEW: wgpuTextureViewRelease(handle); break;
    case HG_HANDLE_SAMPLER: wgpuSamplerRelease(handle); break;
    case HG_HANDLE_GROUP: wgpuBindGroupRelease(handle); break;
    case HG_HANDLE_PIPELINE: hg_native_pipeline_release(backend, handle); break;
    }
}
