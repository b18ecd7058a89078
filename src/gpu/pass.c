/* Render passes. */
#include "gpu/internal.h"

static hg_handle attach(hg_device *device, hg_texture *texture, uint32_t mip, uint32_t layer) {
    if (!texture) return NULL;
    texture->used_in = device->batch;
    return hg_texture_get_view(texture, (hg_texture_view){HG_VIEW_2D, mip, 1, layer, 1, NULL});
}

static hg_backend_target make_target(hg_device *device, const hg_target *target, hg_format *format) {
    if (!target->texture) return (hg_backend_target){0};
    *format = target->texture->desc.format;
    device->pass_formats.samples = target->texture->desc.samples;
    return (hg_backend_target){attach(device, target->texture, target->mip, target->layer),
                               attach(device, target->resolve, 0, 0), target->keep, target->clear};
}

void hg_pass_begin(hg_device *device, const hg_pass_desc *desc) {
    if (!hg_gpu_works(device)) return;
    /* A pass cannot be split by a flush, so it starts with room for thousands of draws. */
    hg_ring_reserve(device, HG_RING_BYTES / 4 * 3);
    hg_backend_pass pass = {.depth_read_only = desc->depth_read_only,
                            .timestamp = hg_profiler_begin(device, desc->name ? desc->name : "draw")};
    if (!hg_gpu_leave_pass(device)) return;
    device->pass_formats = (hg_backend_pipeline){.render = true};
    for (int i = 0; i < HG_MAX_TARGETS; i++)
        pass.color[i] = make_target(device, &desc->color[i], &device->pass_formats.color[i]);
    pass.depth = make_target(device, &desc->depth, &device->pass_formats.depth);
    if (!hg_gpu_check(device, desc->name)) return;
    hg_backend_begin_render(device->backend, &pass);
    device->pass = HG_PASS_RENDER;
}

static bool is_drawing(const hg_device *device) { return device && device->pass == HG_PASS_RENDER; }

void hg_pass_end(hg_device *device) {
    if (!is_drawing(device)) return;
    hg_backend_end_pass(device->backend);
    device->pass = HG_PASS_NONE;
}

void hg_pass_viewport(hg_device *device, float x, float y, float width, float height) {
    if (is_drawing(device)) hg_backend_viewport(device->backend, x, y, width, height);
}

void hg_pass_scissor(hg_device *device, uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    if (is_drawing(device)) hg_backend_scissor(device->backend, x, y, width, height);
}
