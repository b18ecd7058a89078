/* Questions to the GPU that are under way: each is a few reads behind one ticket. */
#include "world/world.h"

#define MAX_REQUESTS 1024

hg_status hg_request_open(hg_world *world, hg_request **opened, hg_ticket *ticket) {
    size_t index = 0;
    while (index < world->requests.count && world->requests.items[index]->open) index++;
    if (index == MAX_REQUESTS)
        return hg_fail(HG_ERROR_CAPACITY, "%d tickets are waiting: collect some before asking for more", MAX_REQUESTS);
    hg_request *request = index < world->requests.count ? world->requests.items[index] : hg_alloc(1, sizeof *request);
    if (index == world->requests.count && (!request || !hg_array_push(world->requests, request))) {
        hg_free(request);
        return hg_fail_memory();
    }
    *request = (hg_request){.generation = request->generation + 1, .open = true};
    *ticket = (hg_ticket){(uint32_t)index + 1, request->generation};
    *opened = request;
    return HG_OK;
}

hg_status hg_request_submit(hg_world *world, hg_request *request, hg_status recorded) {
    hg_status status = recorded == HG_OK ? hg_gpu_flush(world->device) : recorded;
    if (status != HG_OK) hg_request_close(world, request);
    return status;
}

hg_status hg_request_arrive(hg_world *world, hg_ticket ticket, bool wait, hg_request **arrived, const void **data) {
    hg_request *request =
        world && ticket.index && ticket.index <= world->requests.count ? world->requests.items[ticket.index - 1] : NULL;
    if (!request || !request->open || request->generation != ticket.generation)
        return hg_fail(HG_ERROR_STALE, "this ticket is null or spent, or the world has been reset since");
    for (size_t i = 0; i < HG_COUNT(request->reads); i++) {
        data[i] = NULL;
        hg_status status = request->reads[i].index
                               ? (wait ? hg_read_wait : hg_read_get)(world->device, request->reads[i], &data[i])
                               : HG_OK;
        if (status > HG_PENDING) hg_request_close(world, request);
        HG_TRY(status);
    }
    *arrived = request;
    return HG_OK;
}

void hg_request_close(hg_world *world, hg_request *request) {
    if (!request->open) return;
    for (size_t i = 0; i < HG_COUNT(request->reads); i++) hg_read_release(world->device, request->reads[i]);
    hg_stats_destroy(request->stats);
    request->open = false;
}

void hg_world_cancel(hg_world *world, hg_ticket ticket) {
    if (!world || !ticket.index || ticket.index > world->requests.count) return;
    hg_request *request = world->requests.items[ticket.index - 1];
    if (request->generation == ticket.generation) hg_request_close(world, request);
}
