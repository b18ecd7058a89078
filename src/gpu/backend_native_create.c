/* Creating and releasing resources and pipelines. */
#include "gpu/backend_native.h"
#include "gpu/link.h"

static const WGPUTextureFormat formats[HG_FORMAT_COUNT] = {
    WGPUTextureFormat_Undefined,      WGPUTextureFormat_R8Unorm,    WGPUTextureFormat_RGBA8Unorm,
    WGPUTextureFormat_RGBA8UnormSrgb, WGPUTextureFormat_BGRA8Unorm, WGPUTextureFormat_BGRA8UnormSrgb,
    WGPUTextureFormat_R16Float,       WGPUTextureFormat_RG16Float,  WGPUTextureFormat_RGBA16Float,
    WGPUTextureFormat_R32Float,       WGPUTextureFormat_RG32Float,  WGPUTextureFormat_RGBA32Float,
    WGPUTextureFormat_R32Uint,        WGPUTextureFormat_RG32Uint,   WGPUTextureFormat_RGBA32Uint,
    WGPUTextureFormat_Depth32Float,   WGPUTextureFormat_Depth24Plus};

static const WGPUTextureViewDimension dimensions[] = {WGPUTextureViewDimension_2D, WGPUTextureViewDimension_2DArray,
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
                                        .format = formats[format],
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
    WGPUTextureViewDescriptor descriptor = {.dimension = dimensions[dimension],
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

static WGPUBindGroupLayoutEntry layout_entry(const hg_backend_slot *slot, uint32_t binding) {
    static const WGPUBufferBindingType buffers[] = {
        WGPUBufferBindingType_Uniform, WGPUBufferBindingType_ReadOnlyStorage, WGPUBufferBindingType_Storage};
    static const WGPUTextureSampleType textures[] = {WGPUTextureSampleType_Float,
                                                     WGPUTextureSampleType_UnfilterableFloat,
                                                     WGPUTextureSampleType_Uint, WGPUTextureSampleType_Depth};
    static const WGPUStorageTextureAccess images[] = {
        WGPUStorageTextureAccess_WriteOnly, WGPUStorageTextureAccess_ReadOnly, WGPUStorageTextureAccess_ReadWrite};
    static const WGPUSamplerBindingType samplers[] = {
        WGPUSamplerBindingType_Filtering, WGPUSamplerBindingType_NonFiltering, WGPUSamplerBindingType_Comparison};
    WGPUBindGroupLayoutEntry entry = {.binding = binding, .visibility = slot->stages};
    if (slot->kind >= HG_SLOT_SAMPLER)
        entry.sampler.type = samplers[slot->kind - HG_SLOT_SAMPLER];
    else if (slot->kind >= HG_SLOT_IMAGE_WRITE)
        entry.storageTexture = (WGPUStorageTextureBindingLayout){NULL, images[slot->kind - HG_SLOT_IMAGE_WRITE],
                                                                 formats[slot->format], dimensions[slot->dimension]};
    else if (slot->kind >= HG_SLOT_TEXTURE_FLOAT)
        entry.texture = (WGPUTextureBindingLayout){NULL, textures[slot->kind - HG_SLOT_TEXTURE_FLOAT],
                                                   dimensions[slot->dimension], slot->multisampled};
    else
        entry.buffer =
            (WGPUBufferBindingLayout){.type = buffers[slot->kind], .hasDynamicOffset = slot->kind == HG_SLOT_UNIFORM};
    return entry;
}

static WGPUBlendState blend_state(hg_blend blend) {
    static const WGPUBlendComponent rules[] = {
        [HG_BLEND_PREMULTIPLIED] = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        [HG_BLEND_ADD] = {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_One},
        [HG_BLEND_MULTIPLY] = {WGPUBlendOperation_Add, WGPUBlendFactor_Dst, WGPUBlendFactor_Zero},
        [HG_BLEND_MIN] = {WGPUBlendOperation_Min, WGPUBlendFactor_One, WGPUBlendFactor_One},
        [HG_BLEND_MAX] = {WGPUBlendOperation_Max, WGPUBlendFactor_One, WGPUBlendFactor_One}};
    return (WGPUBlendState){rules[blend], rules[blend]};
}

static WGPURenderPipeline render_pipeline(hg_backend *backend, const hg_backend_pipeline *desc, WGPUShaderModule module,
                                          WGPUPipelineLayout layout) {
    static const WGPUPrimitiveTopology topologies[] = {WGPUPrimitiveTopology_TriangleList,
                                                       WGPUPrimitiveTopology_TriangleStrip,
                                                       WGPUPrimitiveTopology_LineList, WGPUPrimitiveTopology_PointList};
    static const WGPUCullMode culls[] = {WGPUCullMode_None, WGPUCullMode_Back, WGPUCullMode_Front};
    static const WGPUCompareFunction tests[] = {WGPUCompareFunction_Always,       WGPUCompareFunction_Less,
                                                WGPUCompareFunction_LessEqual,    WGPUCompareFunction_Greater,
                                                WGPUCompareFunction_GreaterEqual, WGPUCompareFunction_Equal};
    WGPUBlendState blends[HG_MAX_TARGETS];
    WGPUColorTargetState targets[HG_MAX_TARGETS];
    WGPUFragmentState fragment = {
        .module = module, .entryPoint = hg_native_text(desc->fragment_entry), .targets = targets};
    for (size_t i = 0; i < HG_MAX_TARGETS && desc->color[i]; i++, fragment.targetCount++) {
        blends[i] = blend_state(desc->blend[i]);
        targets[i] = (WGPUColorTargetState){.format = formats[desc->color[i]],
                                            .blend = desc->blend[i] ? &blends[i] : NULL,
                                            .writeMask = WGPUColorWriteMask_All};
    }
    WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                 WGPUStencilOperation_Keep};
    WGPUDepthStencilState depth = {.format = formats[desc->depth],
                                   .depthWriteEnabled =
                                       desc->depth_write ? WGPUOptionalBool_True : WGPUOptionalBool_False,
                                   .depthCompare = tests[desc->depth_test],
                                   .stencilFront = keep,
                                   .stencilBack = keep,
                                   .depthBiasSlopeScale = desc->depth_slope_bias};
    WGPURenderPipelineDescriptor descriptor = {.label = hg_native_text(desc->label),
                                               .layout = layout,
                                               .vertex = {.module = module, .entryPoint = hg_native_text(desc->entry)},
                                               .primitive = {.topology = topologies[desc->topology],
                                                             .stripIndexFormat = desc->topology == HG_TRIANGLE_STRIP
                                                                                     ? WGPUIndexFormat_Uint32
                                                                                     : WGPUIndexFormat_Undefined,
                                                             .frontFace = WGPUFrontFace_CCW,
                                                             .cullMode = culls[desc->cull]},
                                               .depthStencil = desc->depth ? &depth : NULL,
                                               .multisample = {.count = desc->samples, .mask = ~0u},
                                               .fragment = desc->fragment_entry ? &fragment : NULL};
    return wgpuDeviceCreateRenderPipeline(backend->device, &descriptor);
}

hg_handle hg_backend_create_pipeline(hg_backend *backend, const hg_backend_pipeline *desc) {
    hg_native_pipeline *pipeline = hg_alloc(1, sizeof *pipeline);
    if (!pipeline) {
        backend->error = HG_ERROR_MEMORY;
        return NULL;
    }
    WGPUBindGroupLayoutEntry entries[HG_MAX_SLOTS];
    for (uint32_t i = 0; i < desc->slot_count; i++) entries[i] = layout_entry(&desc->slots[i], i);
    WGPUShaderSourceWGSL source = {.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                   .code = hg_native_text(desc->source)};
    hg_native_guard(backend);
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        backend->device,
        &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain, .label = hg_native_text(desc->label)});
    pipeline->layout = wgpuDeviceCreateBindGroupLayout(
        backend->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = desc->slot_count, .entries = entries});
    WGPUPipelineLayout layout = wgpuDeviceCreatePipelineLayout(
        backend->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &pipeline->layout});
    if (desc->render)
        pipeline->render = render_pipeline(backend, desc, module, layout);
    else
        pipeline->compute = wgpuDeviceCreateComputePipeline(
            backend->device,
            &(WGPUComputePipelineDescriptor){.label = hg_native_text(desc->label),
                                             .layout = layout,
                                             .compute = {.module = module, .entryPoint = hg_native_text(desc->entry)}});
    wgpuPipelineLayoutRelease(layout);
    wgpuShaderModuleRelease(module);
    return unguarded(backend, pipeline);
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
    (void)backend;
    hg_native_pipeline *pipeline = handle;
    if (hg_trap_sprung() && kind == HG_HANDLE_BUFFER) wgpuBufferDestroy(handle);
    if (hg_trap_sprung() && kind == HG_HANDLE_TEXTURE) wgpuTextureDestroy(handle);
    switch (kind) {
    case HG_HANDLE_BUFFER: wgpuBufferRelease(handle); break;
    case HG_HANDLE_TEXTURE: wgpuTextureRelease(handle); break;
    case HG_HANDLE_VIEW: wgpuTextureViewRelease(handle); break;
    case HG_HANDLE_SAMPLER: wgpuSamplerRelease(handle); break;
    case HG_HANDLE_GROUP: wgpuBindGroupRelease(handle); break;
    case HG_HANDLE_PIPELINE:
        if (pipeline->compute) wgpuComputePipelineRelease(pipeline->compute);
        if (pipeline->render) wgpuRenderPipelineRelease(pipeline->render);
        wgpuBindGroupLayoutRelease(pipeline->layout);
        hg_free(pipeline);
        break;
    }
}
