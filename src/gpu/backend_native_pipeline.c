/* Pipelines. On our own device they compile side by side, while the calls that use them are recorded. */
#include "gpu/backend_native.h"
#include "gpu/link.h"

#include <stdio.h>
#include <string.h>

/* What a pipeline is compiled from. The description points to the texts that follow it. */
typedef struct hg_native_recipe {
    hg_backend *backend;
    hg_backend_pipeline desc;
    WGPUPipelineLayout layout;
    char texts[];
} hg_native_recipe;

static _Thread_local hg_native_pipeline *compiling;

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
        entry.storageTexture =
            (WGPUStorageTextureBindingLayout){NULL, images[slot->kind - HG_SLOT_IMAGE_WRITE],
                                              hg_native_formats[slot->format], hg_native_dimensions[slot->dimension]};
    else if (slot->kind >= HG_SLOT_TEXTURE_FLOAT)
        entry.texture = (WGPUTextureBindingLayout){NULL, textures[slot->kind - HG_SLOT_TEXTURE_FLOAT],
                                                   hg_native_dimensions[slot->dimension], slot->multisampled};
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
        targets[i] = (WGPUColorTargetState){.format = hg_native_formats[desc->color[i]],
                                            .blend = desc->blend[i] ? &blends[i] : NULL,
                                            .writeMask = WGPUColorWriteMask_All};
    }
    WGPUStencilFaceState keep = {WGPUCompareFunction_Always, WGPUStencilOperation_Keep, WGPUStencilOperation_Keep,
                                 WGPUStencilOperation_Keep};
    WGPUDepthStencilState depth = {.format = hg_native_formats[desc->depth],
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

static void compile(hg_native_pipeline *pipeline) {
    const hg_native_recipe *recipe = pipeline->recipe;
    const hg_backend_pipeline *desc = &recipe->desc;
    WGPUShaderSourceWGSL source = {.chain = {.sType = WGPUSType_ShaderSourceWGSL},
                                   .code = hg_native_text(desc->source)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        recipe->backend->device,
        &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain, .label = hg_native_text(desc->label)});
    if (desc->render)
        pipeline->render = render_pipeline(recipe->backend, desc, module, recipe->layout);
    else
        pipeline->compute = wgpuDeviceCreateComputePipeline(
            recipe->backend->device,
            &(WGPUComputePipelineDescriptor){.label = hg_native_text(desc->label),
                                             .layout = recipe->layout,
                                             .compute = {.module = module, .entryPoint = hg_native_text(desc->entry)}});
    wgpuShaderModuleRelease(module);
}

static void compile_aside(void *pipeline) {
    compiling = pipeline;
    compile(pipeline);
}

hg_native_fault *hg_native_thread_fault(void) { return compiling ? &compiling->fault : NULL; }

static hg_native_recipe *copy_recipe(hg_backend *backend, hg_backend_pipeline desc) {
    const char **texts[] = {&desc.label, &desc.source, &desc.entry, &desc.fragment_entry};
    size_t bytes = 0;
    for (size_t i = 0; i < HG_COUNT(texts); i++) bytes += *texts[i] ? strlen(*texts[i]) + 1 : 0;
    hg_native_recipe *recipe = hg_alloc(sizeof *recipe + bytes, 1);
    if (!recipe) return NULL;
    char *next = recipe->texts;
    for (size_t i = 0; i < HG_COUNT(texts) && *texts[i]; i++) {
        size_t size = strlen(*texts[i]) + 1;
        *texts[i] = memcpy(next, *texts[i], size);
        next += size;
    }
    recipe->backend = backend;
    recipe->desc = desc;
    return recipe;
}

hg_handle hg_backend_create_pipeline(hg_backend *backend, const hg_backend_pipeline *desc) {
    hg_native_pipeline *pipeline = hg_alloc(1, sizeof *pipeline);
    hg_native_recipe *recipe = pipeline ? copy_recipe(backend, *desc) : NULL;
    if (!recipe) {
        hg_free(pipeline);
        hg_native_fail_memory(backend);
        return NULL;
    }
    pipeline->recipe = recipe;
    WGPUBindGroupLayoutEntry entries[HG_MAX_SLOTS];
    for (uint32_t i = 0; i < desc->slot_count; i++) entries[i] = layout_entry(&desc->slots[i], i);
    hg_native_guard(backend);
    pipeline->layout = wgpuDeviceCreateBindGroupLayout(
        backend->device, &(WGPUBindGroupLayoutDescriptor){.entryCount = desc->slot_count, .entries = entries});
    recipe->layout = wgpuDeviceCreatePipelineLayout(
        backend->device,
        &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1, .bindGroupLayouts = &pipeline->layout});
    /* Errors on a host's device are caught by scopes, which all threads share. */
    if (!backend->adapter || !hg_worker_start(&pipeline->worker, compile_aside, pipeline)) compile(pipeline);
    hg_native_unguard(backend);
    return pipeline;
}

static void drop_recipe(hg_native_pipeline *pipeline) {
    if (pipeline->recipe) wgpuPipelineLayoutRelease(pipeline->recipe->layout);
    hg_free(pipeline->recipe);
    pipeline->recipe = NULL;
}

void hg_native_pipeline_await(hg_backend *backend, hg_native_pipeline *pipeline) {
    if (!pipeline->recipe) return;
    hg_worker_join(&pipeline->worker);
    if (pipeline->fault.status == HG_OK) {
        drop_recipe(pipeline);
        return;
    }
    char message[2 * HG_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s: %s", pipeline->recipe->desc.label, pipeline->fault.message);
    hg_native_fail(backend, pipeline->fault.status, hg_native_text(message));
}

void hg_native_pipeline_release(hg_backend *backend, hg_native_pipeline *pipeline) {
    hg_native_pipeline_await(backend, pipeline);
    drop_recipe(pipeline);
    if (pipeline->compute) wgpuComputePipelineRelease(pipeline->compute);
    if (pipeline->render) wgpuRenderPipelineRelease(pipeline->render);
    wgpuBindGroupLayoutRelease(pipeline->layout);
    hg_free(pipeline);
}
