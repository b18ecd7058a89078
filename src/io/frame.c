#include "io/frame.h"

#include "world/world.h"

static hg_records request_span(hg_span span, size_t size) {
    hg_records records = {.first = span.first, .count = span.count};
    if (span.buffer && span.count)
        records.ticket = hg_read_buffer(span.buffer, (uint64_t)span.first * size, (uint64_t)span.count * size);
    if (span.counter) records.counter = hg_read_buffer(span.counter, 4ull * span.counter_index, 4);
    return records;
}

static bool request_volume(hg_frame *frame, const hg_volume_view *volume) {
    frame->volume = *volume;
    if (!volume->table) return true;
    frame->texels[0] = hg_texture_describe(volume->state)->width;
    frame->texels[1] = hg_texture_describe(volume->state)->height;
    frame->table =
        request_span((hg_span){volume->table, 0, volume->bricks[0] * volume->bricks[1] * volume->bricks[2]}, 4);
    frame->state.ticket = hg_read_texture(volume->state);
    frame->smooth.ticket = hg_read_texture(volume->smooth);
    frame->flow.ticket = hg_read_texture(volume->flow);
    return true;
}

static bool request_views(hg_frame *frame, const hg_views *views) {
    bool room = true;
    for (size_t i = 0; room && (frame->needs & HG_NEED_PARTICLES) && i < views->particles.count; i++)
        room = hg_array_push(frame->particles,
                             request_span(views->particles.items[i].particles, sizeof(wgsl_view_particle)));
    for (size_t i = 0; room && (frame->needs & HG_NEED_SURFACES) && i < views->meshes.count; i++) {
        const hg_mesh_view *view = &views->meshes.items[i];
        if (view->object && !(view->flags & HG_MESH_DECAL))
            room = hg_array_push(frame->meshes,
                                 (hg_frame_mesh){view->object, request_span(view->vertices, sizeof(wgsl_view_vertex)),
                                                 request_span(view->indices, 4)});
    }
    for (size_t i = 0; room && (frame->needs & HG_NEED_INSTANCES) && i < views->instances.count; i++) {
        const hg_instance_view *view = &views->instances.items[i];
        if (view->object)
            room =
                hg_array_push(frame->instances,
                              (hg_frame_instances){*view, request_span(view->instances, sizeof(wgsl_view_instance))});
    }
    return room && (!(frame->needs & HG_NEED_VOLUME) || request_volume(frame, &views->volume));
}

hg_status hg_frame_request(hg_frame *frame, hg_world *world, double offset) {
    uint32_t wants = (frame->needs & HG_NEED_PARTICLES ? HG_WANT_PARTICLES : 0) |
                     (frame->needs & HG_NEED_SURFACES ? HG_WANT_SURFACES : 0) |
                     (frame->needs & HG_NEED_VOLUME ? HG_WANT_FIELDS : 0) |
                     (frame->needs & HG_NEED_INSTANCES ? HG_WANT_PIECES : 0);
    if (wants) {
        const hg_views *views;
        HG_TRY(hg_world_present(world, offset, wants, &views));
        if (!request_views(frame, views)) return hg_fail_memory();
    }
    if (frame->needs & HG_NEED_STATS) HG_TRY(hg_stats_request(world, offset, &frame->stats_ticket));
    return hg_gpu_flush(hg_world_get_device(world));
}

static bool is_bytes(int image) { return image == HG_IMAGE_PICTURE || image == HG_IMAGE_CELL; }

hg_status hg_frame_request_image(hg_frame *frame, hg_renderer *renderer, int image, uint32_t width, uint32_t height) {
    frame->images[image] = (hg_image){NULL, width, height};
    return hg_renderer_request_pixels(renderer, is_bytes(image) ? HG_PIXELS_SRGB8 : HG_PIXELS_LINEAR,
                                      &frame->image_tickets[image]);
}

static hg_status wait_records(hg_device *device, hg_records *records) {
    const void *counted;
    if (records->counter.index) {
        HG_TRY(hg_read_wait(device, records->counter, &counted));
        records->count = HG_MIN(records->count, *(const uint32_t *)counted);
    }
    return records->ticket.index ? hg_read_wait(device, records->ticket, &records->data) : HG_OK;
}

static hg_status release_records(hg_device *device, hg_records *records) {
    hg_read_release(device, records->ticket);
    hg_read_release(device, records->counter);
    return HG_OK;
}

static hg_status visit_records(hg_frame *frame, hg_device *device, hg_status (*visit)(hg_device *, hg_records *)) {
    for (size_t i = 0; i < frame->particles.count; i++) HG_TRY(visit(device, &frame->particles.items[i]));
    for (size_t i = 0; i < frame->instances.count; i++) HG_TRY(visit(device, &frame->instances.items[i].instances));
    for (size_t i = 0; i < frame->meshes.count; i++) {
        HG_TRY(visit(device, &frame->meshes.items[i].vertices));
        HG_TRY(visit(device, &frame->meshes.items[i].indices));
    }
    hg_records *volume[] = {&frame->table, &frame->state, &frame->smooth, &frame->flow};
    for (size_t i = 0; i < HG_COUNT(volume); i++) HG_TRY(visit(device, volume[i]));
    return HG_OK;
}

hg_status hg_frame_wait(hg_frame *frame, hg_world *world, hg_renderer *renderer) {
    for (int i = 0; i < HG_IMAGE_COUNT; i++) {
        if (!frame->image_tickets[i].index) continue;
        hg_image *image = &frame->images[i];
        size_t bytes = (size_t)image->width * image->height * (is_bytes(i) ? 4 : 16);
        image->pixels = hg_realloc(NULL, bytes, 1);
        if (!image->pixels) return hg_fail_memory();
        HG_TRY(hg_renderer_wait_pixels(renderer, frame->image_tickets[i], image->pixels, bytes));
    }
    if (frame->stats_ticket.index) HG_TRY(hg_stats_wait(world, frame->stats_ticket, &frame->stats));
    return visit_records(frame, hg_world_get_device(world), wait_records);
}

void hg_frame_release(hg_frame *frame, hg_device *device) {
    visit_records(frame, device, release_records);
    for (int i = 0; i < HG_IMAGE_COUNT; i++) hg_free(frame->images[i].pixels);
    hg_stats_destroy(frame->stats);
    hg_free(frame->particles.items);
    hg_free(frame->meshes.items);
    hg_free(frame->instances.items);
    hg_free(frame->events.items);
    *frame = (hg_frame){0};
}
