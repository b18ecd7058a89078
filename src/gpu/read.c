/* Ticketed read-back. Staging buffers are pooled, so a steady run creates none. */
#include "gpu/internal.h"

#include <string.h>

#define ROW_ALIGNMENT 256u
/* Blocking reads go in pieces of this size, so that a checkpoint does not double the memory in use. */
#define PIECE_BYTES (32u << 20)

typedef enum read_stage { READ_FREE, READ_RECORDED, READ_MAPPING, READ_DONE, READ_FAILED } read_stage;

typedef struct hg_read {
    read_stage stage;
    bool held; /* Its ticket has not been released. */
    uint32_t generation;
    hg_status mapping;
    double submission;
    hg_handle staging;
    uint8_t *data;
    uint64_t capacity, bytes;
    uint32_t row_bytes; /* Of a texture, without the padding that copies need; or zero. */
} hg_read;

static void release_staging(hg_device *device, hg_read *read) {
    hg_gpu_retire(device, HG_HANDLE_BUFFER, read->staging);
    hg_free(read->data);
    read->staging = NULL;
    read->data = NULL;
    read->capacity = 0;
}

/* A free slot: the smallest that fits without much waste, else one that is a little too small, else a new one. */
static size_t choose_slot(const hg_device *device, uint64_t bytes) {
    size_t fitting = device->reads.count, outgrown = device->reads.count;
    for (size_t i = 0; i < device->reads.count; i++) {
        const hg_read *read = device->reads.items[i];
        if (read->stage != READ_FREE || read->capacity > 8 * bytes + 65536) continue;
        if (read->capacity < bytes && (read->capacity >= bytes / 4 || !read->capacity)) outgrown = i;
        if (read->capacity >= bytes &&
            (fitting == device->reads.count || read->capacity < device->reads.items[fitting]->capacity))
            fitting = i;
    }
    return fitting < device->reads.count ? fitting : outgrown;
}

static hg_read *begin_read(hg_device *device, uint64_t bytes, hg_ticket *ticket) {
    if (bytes > device->info.max_buffer_bytes)
        hg_gpu_fail(device, HG_ERROR_CAPACITY, "a read of %.0f MiB is more than this device allows: use a smaller size",
                    (double)bytes / 0x1p20);
    if (!hg_gpu_leave_pass(device)) return NULL;
    size_t index = choose_slot(device, bytes);
    hg_read *read = index < device->reads.count ? device->reads.items[index] : hg_alloc(1, sizeof *read);
    if (index == device->reads.count && (!read || !hg_array_push(device->reads, read))) {
        hg_free(read);
        hg_gpu_fail_memory(device);
        return NULL;
    }
    if (read->capacity < bytes || !read->staging) {
        release_staging(device, read);
        uint64_t capacity = HG_MIN(hg_round_up(bytes + bytes / 8 + 1, 1024), device->info.max_buffer_bytes);
        read->staging = hg_backend_buffer(device->backend, "read-back", (double)capacity, true);
        read->data = hg_realloc(NULL, (size_t)capacity, 1);
        if (!read->data) hg_gpu_fail_memory(device);
        if (!hg_gpu_check(device, "read-back")) {
            release_staging(device, read);
            return NULL;
        }
        read->capacity = capacity;
        device->usage.resources_created++;
    }
    read->stage = READ_RECORDED;
    read->held = true;
    read->bytes = bytes;
    read->row_bytes = 0;
    *ticket = (hg_ticket){(uint32_t)index + 1, ++read->generation};
    return read;
}

hg_ticket hg_read_buffer(hg_buffer *buffer, uint64_t offset, uint64_t bytes) {
    hg_ticket ticket = {0};
    if (!hg_buffer_holds(buffer, offset, bytes)) return ticket;
    hg_device *device = buffer->scope->device;
    hg_read *read = begin_read(device, bytes, &ticket);
    buffer->used_in = device->batch;
    if (read && bytes)
        hg_backend_copy(device->backend, read->staging, 0, buffer->handle, (double)offset, (double)bytes);
    return ticket;
}

hg_ticket hg_read_texture(hg_texture *texture) {
    hg_ticket ticket = {0};
    if (!texture || !texture->handle) return ticket;
    hg_device *device = texture->scope->device;
    hg_backend_region region = hg_texture_region(texture, 0);
    uint32_t row_bytes = region.row_bytes;
    region.row_bytes = (uint32_t)hg_round_up(row_bytes, ROW_ALIGNMENT);
    hg_read *read = begin_read(device, (uint64_t)region.row_bytes * region.height * region.depth, &ticket);
    if (!read) return ticket;
    read->row_bytes = row_bytes;
    texture->used_in = device->batch;
    hg_backend_copy_to_buffer(device->backend, read->staging, &region);
    return ticket;
}

void hg_reads_submitted(hg_device *device, bool dropped) {
    for (size_t i = 0; i < device->reads.count; i++) {
        hg_read *read = device->reads.items[i];
        if (read->stage != READ_RECORDED) continue;
        read->stage = !read->held ? READ_FREE : dropped ? READ_FAILED : READ_MAPPING;
        if (read->stage != READ_MAPPING) continue;
        read->mapping = HG_PENDING;
        read->submission = hg_backend_submission(device->backend);
        hg_backend_map(device->backend, read->staging, (double)HG_MAX(read->bytes, 4), &read->mapping);
    }
}

void hg_reads_collect(hg_device *device) {
    for (size_t i = 0; i < device->reads.count; i++) {
        hg_read *read = device->reads.items[i];
        if (read->stage != READ_MAPPING || read->mapping == HG_PENDING) continue;
        bool mapped = read->mapping == HG_OK;
        if (mapped)
            hg_backend_take_mapped(device->backend, read->staging, read->held ? read->data : NULL,
                                   (double)HG_MAX(read->bytes, 4));
        mapped = mapped && (hg_gpu_check(device, NULL) || device->status != HG_ERROR_DEVICE_LOST);
        read->stage = !read->held ? READ_FREE : mapped ? READ_DONE : READ_FAILED;
        uint64_t padded = hg_round_up(read->row_bytes, ROW_ALIGNMENT);
        for (uint64_t row = 1; read->stage == READ_DONE && padded > read->row_bytes && row < read->bytes / padded;
             row++)
            memmove(read->data + row * read->row_bytes, read->data + row * padded, read->row_bytes);
    }
}

void hg_reads_destroy(hg_device *device) {
    for (size_t i = 0; i < device->reads.count; i++) {
        hg_read *read = device->reads.items[i];
        release_staging(device, read);
        /* A mapping can outlast a browser's device, or one that is lost, and may still write its result here. */
        if (read->stage != READ_MAPPING || read->mapping != HG_PENDING) hg_free(read);
    }
    hg_free((void *)device->reads.items);
    device->reads.count = 0;
}

static hg_read *find_read(const hg_device *device, hg_ticket ticket) {
    hg_read *read =
        device && ticket.index && ticket.index <= device->reads.count ? device->reads.items[ticket.index - 1] : NULL;
    return read && read->held && read->generation == ticket.generation ? read : NULL;
}

hg_status hg_read_peek(hg_device *device, hg_ticket ticket, const void **data) {
    const hg_read *read = find_read(device, ticket);
    *data = read && read->stage == READ_DONE ? read->data : NULL;
    if (*data) return HG_OK;
    HG_TRY(hg_gpu_status(device));
    if (!read) return hg_fail(HG_ERROR_STALE, "this ticket is null or already spent");
    if (read->stage != READ_FAILED) return HG_PENDING;
    return hg_fail(HG_ERROR_GPU, "a read was dropped after a GPU error: reset the world");
}

hg_status hg_read_get(hg_device *device, hg_ticket ticket, const void **data) {
    hg_status status = hg_read_peek(device, ticket, data);
    if (status != HG_PENDING) return status;
    HG_TRY(hg_device_poll(device));
    return hg_read_peek(device, ticket, data);
}

hg_status hg_read_wait(hg_device *device, hg_ticket ticket, const void **data) {
    hg_status status = hg_read_get(device, ticket, data);
    while (status == HG_PENDING && hg_backend_poll(device->backend, find_read(device, ticket)->submission))
        status = hg_read_get(device, ticket, data);
    /* The wait may have ended with the device. */
    return status == HG_PENDING ? hg_read_peek(device, ticket, data) : status;
}

uint64_t hg_read_bytes(const hg_device *device, hg_ticket ticket) {
    const hg_read *read = find_read(device, ticket);
    return read ? read->bytes : 0;
}

void hg_read_release(hg_device *device, hg_ticket ticket) {
    hg_read *read = find_read(device, ticket);
    if (!read) return;
    read->held = false;
    if (read->stage == READ_DONE || read->stage == READ_FAILED) read->stage = READ_FREE;
}

static hg_status take_now(hg_device *device, hg_ticket ticket, void *data, uint64_t bytes) {
    const void *read;
    hg_status status = hg_read_wait(device, ticket, &read);
    if (status == HG_OK) memcpy(data, read, (size_t)bytes);
    hg_read_release(device, ticket);
    return status == HG_PENDING ? hg_fail(HG_ERROR_INVALID, "the browser cannot wait for the GPU: use a ticket")
                                : status;
}

hg_status hg_buffer_read_now(hg_buffer *buffer, uint64_t offset, void *data, uint64_t bytes) {
    if (!buffer) return hg_fail(HG_ERROR_GPU, "the buffer to read was never created");
    for (uint64_t done = 0; done < bytes; done += PIECE_BYTES) {
        uint64_t piece = HG_MIN(bytes - done, PIECE_BYTES);
        HG_TRY(
            take_now(buffer->scope->device, hg_read_buffer(buffer, offset + done, piece), (char *)data + done, piece));
    }
    return HG_OK;
}

hg_status hg_texture_read_now(hg_texture *texture, void *texels) {
    if (!texture) return hg_fail(HG_ERROR_GPU, "the texture to read was never created");
    hg_backend_region region = hg_texture_region(texture, 0);
    return take_now(texture->scope->device, hg_read_texture(texture), texels,
                    (uint64_t)region.row_bytes * region.height * region.depth);
}
