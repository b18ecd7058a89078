/* Reads the latest picture back. */
#include "render/renderer.h"

#include "core/half.h"

#include <string.h>

/* The bindings are still those of the frame's last passes. */
static hg_texture *expose(hg_renderer *renderer) {
    wgsl_lens whole = hg_lens_resized(renderer->lens, renderer->frame.width, renderer->frame.height);
    hg_texture *exposed = hg_render_image(renderer, "exposed", HG_FORMAT_RGBA16F, &whole);
    hg_bind_texture(renderer->scope, "color_out", exposed);
    hg_render_pixels(renderer, "render/post.wgsl:expose", &whole);
    return exposed;
}

hg_status hg_renderer_request_pixels(hg_renderer *renderer, hg_pixel_format format, hg_ticket *ticket) {
    if (!renderer || !ticket) return hg_fail_null("hg_renderer_request_pixels");
    if (format != HG_PIXELS_SRGB8 && format != HG_PIXELS_LINEAR)
        return hg_fail(HG_ERROR_INVALID, "%d is not a pixel format: use HG_PIXELS_SRGB8 or HG_PIXELS_LINEAR",
                       (int)format);
    if (!renderer->image)
        return hg_fail(HG_ERROR_INVALID, "there is no picture to read: first draw one with no target");
    if (!hg_array_reserve(renderer->reads, renderer->reads.count + 1)) return hg_fail_memory();
    *ticket = hg_read_texture(format == HG_PIXELS_LINEAR ? expose(renderer) : renderer->image);
    HG_TRY(hg_gpu_flush(renderer->device));
    renderer->reads.items[renderer->reads.count++] =
        (hg_pixel_read){*ticket, format, (size_t)4 * renderer->frame.width * renderer->frame.height};
    return HG_OK;
}

static hg_status copy_pixels(const hg_pixel_read *read, const void *texels, void *pixels, size_t bytes) {
    size_t needed = read->values * (read->format == HG_PIXELS_LINEAR ? sizeof(float) : 1);
    if (bytes < needed)
        return hg_fail(HG_ERROR_CAPACITY, "the picture does not fit in %zu bytes: give it %zu", bytes, needed);
    if (read->format == HG_PIXELS_SRGB8)
        memcpy(pixels, texels, needed);
    else
        for (size_t i = 0; i < read->values; i++) ((float *)pixels)[i] = hg_from_half(((const uint16_t *)texels)[i]);
    return HG_OK;
}

static hg_status take_pixels(hg_renderer *renderer, hg_ticket ticket, void *pixels, size_t bytes, bool wait) {
    if (!renderer || !pixels) return hg_fail_null(wait ? "hg_renderer_wait_pixels" : "hg_renderer_collect_pixels");
    for (size_t i = 0; i < renderer->reads.count; i++) {
        hg_pixel_read *read = &renderer->reads.items[i];
        if (read->ticket.index != ticket.index || read->ticket.generation != ticket.generation) continue;
        const void *texels = NULL;
        hg_status status = (wait ? hg_read_wait : hg_read_get)(renderer->device, ticket, &texels);
        if (status == HG_PENDING) return status;
        if (status == HG_OK) status = copy_pixels(read, texels, pixels, bytes);
        hg_read_release(renderer->device, ticket);
        *read = renderer->reads.items[--renderer->reads.count];
        return status;
    }
    return hg_fail(HG_ERROR_STALE, "the ticket is spent, or is not this renderer's: request the pixels again");
}

hg_status hg_renderer_collect_pixels(hg_renderer *renderer, hg_ticket ticket, void *pixels, size_t bytes) {
    return take_pixels(renderer, ticket, pixels, bytes, false);
}

hg_status hg_renderer_wait_pixels(hg_renderer *renderer, hg_ticket ticket, void *pixels, size_t bytes) {
    return take_pixels(renderer, ticket, pixels, bytes, true);
}

hg_status hg_renderer_read_pixels(hg_renderer *renderer, hg_pixel_format format, void *pixels, size_t bytes) {
    if (!pixels) return hg_fail_null("hg_renderer_read_pixels");
    hg_ticket ticket;
    HG_TRY(hg_renderer_request_pixels(renderer, format, &ticket));
    return hg_renderer_wait_pixels(renderer, ticket, pixels, bytes);
}
