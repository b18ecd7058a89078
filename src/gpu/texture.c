#include "gpu/internal.h"

#include <string.h>

static const struct {
    uint8_t bytes;
    bool filterable, storage;
} formats[HG_FORMAT_COUNT] = {[HG_FORMAT_R8] = {1, true, false},         [HG_FORMAT_RGBA8] = {4, true, true},
                              [HG_FORMAT_RGBA8_SRGB] = {4, true, false}, [HG_FORMAT_BGRA8] = {4, true, false},
                              [HG_FORMAT_BGRA8_SRGB] = {4, true, false}, [HG_FORMAT_R16F] = {2, true, false},
                              [HG_FORMAT_RG16F] = {4, true, false},      [HG_FORMAT_RGBA16F] = {8, true, true},
                              [HG_FORMAT_R32F] = {4, false, true},       [HG_FORMAT_RG32F] = {8, false, true},
                              [HG_FORMAT_RGBA32F] = {16, false, true},   [HG_FORMAT_R32U] = {4, false, true},
                              [HG_FORMAT_RG32U] = {8, false, true},      [HG_FORMAT_RGBA32U] = {16, false, true},
                              [HG_FORMAT_DEPTH32F] = {4, false, false},  [HG_FORMAT_DEPTH24] = {4, false, false}};

uint32_t hg_format_bytes(hg_format format) { return formats[format].bytes; }

bool hg_format_is_filterable(hg_format format) { return formats[format].filterable; }

static hg_texture *add_texture(hg_scope *scope, const hg_texture_desc *desc) {
    if (!scope || !hg_gpu_works(scope->device)) return NULL;
    if (desc->format <= HG_FORMAT_NONE || desc->format >= HG_FORMAT_COUNT || !desc->width || !desc->height) {
        hg_gpu_fail(scope->device, HG_ERROR_INVALID, "a texture of %s needs a known format, a width and a height",
                    scope->label);
        return NULL;
    }
    hg_texture *texture = hg_alloc(1, sizeof *texture);
    if (!texture || !hg_array_push(scope->textures, texture)) {
        hg_free(texture);
        hg_gpu_fail_memory(scope->device);
        return NULL;
    }
    texture->scope = scope;
    texture->serial = ++scope->device->serials;
    texture->desc = *desc;
    texture->desc.depth = HG_MAX(desc->depth, 1);
    texture->desc.mips = HG_MAX(desc->mips, 1);
    texture->desc.samples = HG_MAX(desc->samples, 1);
    return texture;
}

hg_backend_region hg_texture_region(const hg_texture *texture, uint32_t mip) {
    const hg_texture_desc *desc = &texture->desc;
    uint32_t width = HG_MAX(desc->width >> mip, 1), depth = desc->volume ? HG_MAX(desc->depth >> mip, 1) : desc->depth;
    return (hg_backend_region){
        texture->handle, mip, width, HG_MAX(desc->height >> mip, 1), depth, width * hg_format_bytes(desc->format)};
}

hg_texture *hg_texture_create(hg_scope *scope, const char *name, const hg_texture_desc *desc) {
    hg_texture *texture = add_texture(scope, desc);
    if (!texture) return NULL;
    hg_device *device = scope->device;
    desc = &texture->desc;
    const char *label = name ? name : scope->label;
    uint32_t limit = desc->volume ? device->info.max_texture_3d : device->info.max_texture_2d;
    uint32_t uses = HG_USE_SAMPLED | (desc->volume ? 0 : HG_USE_TARGET);
    if (desc->samples == 1)
        uses |= (desc->format == HG_FORMAT_DEPTH24 ? 0 : HG_USE_COPY) |
                (formats[desc->format].storage ? HG_USE_STORAGE : 0);
    if (desc->width > limit || desc->height > limit || desc->depth > limit)
        hg_gpu_fail(device, HG_ERROR_CAPACITY, "%s needs %u x %u x %u texels, and this device allows %u a side", label,
                    desc->width, desc->height, desc->depth, limit);
    else
        texture->handle = hg_backend_texture(device->backend, label, desc->format, desc->width, desc->height,
                                             desc->depth, desc->mips, desc->samples, desc->volume, uses);
    if (!hg_gpu_check(device, label)) {
        hg_texture_destroy(texture);
        return NULL;
    }
    for (uint32_t mip = 0; mip < desc->mips; mip++) {
        hg_backend_region region = hg_texture_region(texture, mip);
        texture->bytes += (uint64_t)region.row_bytes * region.height * region.depth * desc->samples;
    }
    device->usage.resources_created++;
    device->usage.bytes += texture->bytes;
    device->usage.peak_bytes = HG_MAX(device->usage.peak_bytes, device->usage.bytes);
    hg_bind_texture(scope, name, texture);
    return texture;
}

hg_texture *hg_texture_adopt(hg_scope *scope, void *view, const hg_texture_desc *desc) {
    hg_texture *texture = add_texture(scope, desc);
    if (texture) texture->adopted = view;
    return texture;
}

void hg_texture_destroy(hg_texture *texture) {
    if (!texture) return;
    hg_device *device = texture->scope->device;
    if (texture->in_group) hg_groups_forget(device);
    for (size_t i = 0; i < texture->views.count; i++)
        hg_gpu_retire(device, HG_HANDLE_VIEW, texture->views.items[i].handle);
    hg_gpu_retire(device, HG_HANDLE_TEXTURE, texture->handle);
    device->usage.bytes -= texture->bytes;
    hg_scopes_forget(device, texture);
    hg_array_remove(texture->scope->textures, texture);
    hg_free(texture->views.items);
    hg_free(texture);
}

const hg_texture_desc *hg_texture_describe(const hg_texture *texture) {
    static const hg_texture_desc nothing;
    return texture ? &texture->desc : &nothing;
}

hg_handle hg_texture_get_view(hg_texture *texture, hg_texture_view view) {
    hg_device *device = texture->scope->device;
    if (texture->adopted) return texture->adopted;
    for (const hg_texture_view *known = texture->views.items;
         known && known < texture->views.items + texture->views.count; known++)
        if (known->dimension == view.dimension && known->first_mip == view.first_mip && known->mips == view.mips &&
            known->first_layer == view.first_layer && known->layers == view.layers)
            return known->handle;
    view.handle = hg_backend_view(device->backend, texture->handle, view.dimension, view.first_mip, view.mips,
                                  view.first_layer, view.layers);
    if (hg_array_push(texture->views, view)) return view.handle;
    hg_gpu_retire(device, HG_HANDLE_VIEW, view.handle);
    hg_gpu_fail_memory(device);
    return NULL;
}

void hg_texture_write(hg_texture *texture, uint32_t mip, const void *texels) {
    if (!texture || !texture->handle || !hg_gpu_works(texture->scope->device)) return;
    hg_device *device = texture->scope->device;
    if (texture->used_in == device->batch && hg_gpu_flush(device) != HG_OK) return;
    hg_backend_region region = hg_texture_region(texture, mip);
    hg_backend_write_texture(device->backend, &region, texels);
    device->recorded = true;
}

void hg_texture_copy(hg_texture *to, hg_texture *from) {
    if (!to || !from || !to->handle || !from->handle || !hg_gpu_leave_pass(to->scope->device)) return;
    hg_backend_region region = hg_texture_region(from, 0);
    region.width = HG_MIN(region.width, to->desc.width);
    region.height = HG_MIN(region.height, to->desc.height);
    region.depth = HG_MIN(region.depth, to->desc.depth);
    to->used_in = from->used_in = to->scope->device->batch;
    hg_backend_copy_texture(to->scope->device->backend, to->handle, &region);
}
