/* The fire's side of the exchange: the gas as a medium, and its effect on proxies. */
#include "fire/medium.gen.h"
#include "fire/reactions.gen.h"
#include "fire/state.h"

bool hg_fire_has_company(const hg_fire *fire) {
    return fire->medium && (fire->context->present & ~(1u << HG_OWNER_WORLD | 1u << HG_OWNER_FIRE)) != 0;
}

static void open_medium(hg_fire *fire) {
    const hg_fire_plan *plan = &fire->plan;
    if (fire->medium) return;
    uint32_t cells[3] = {8 * plan->bricks[0], 8 * plan->bricks[1], 8 * plan->bricks[2]};
    fire->medium = hg_exchange_open_medium(fire->context->exchange, HG_MEDIUM_GAS, plan->origin, plan->cell, cells);
    const uint32_t *coarse = fire->medium->cells;
    hg_buffer_create(fire->scope, "portions", sizeof(wgsl_fire_portion) * coarse[0] * coarse[1] * coarse[2]);
    hg_buffer_create(fire->scope, "radiators", sizeof(wgsl_fire_radiators));
}

void hg_fire_on_medium(hg_fire *fire, const char *kernel) {
    const uint32_t *cells = fire->medium->cells;
    hg_dispatch_3d(fire->scope, kernel, hg_ceil_div(cells[0], 4), hg_ceil_div(cells[1], 4), hg_ceil_div(cells[2], 4));
}

void hg_fire_publish(void *self, const hg_tick *tick) {
    (void)tick;
    hg_fire *fire = self;
    open_medium(fire);
    wgsl_fire_walls walls = {.convection = fire->settings->wall_cooling};
    hg_bind_uniform(fire->scope, "walls", &walls, sizeof walls);
    hg_dispatch(fire->scope, "fire/medium.wgsl:gather_radiators", 1);
    hg_fire_on_medium(fire, "fire/medium.wgsl:publish");
}

void hg_fire_buffet_proxies(hg_fire *fire) {
    const wgsl_proxy *colliders;
    uint32_t count = hg_exchange_proxy_count(fire->context->exchange);
    uint32_t movable = count - hg_exchange_colliders(fire->context->exchange, &colliders);
    if (movable == 0) return;
    if (hg_buffer_size(fire->node_forces) < 16ull * count) hg_buffer_resize(fire->node_forces, 16ull * count);
    hg_dispatch(fire->scope, "fire/reactions.wgsl:buffet", hg_ceil_div(movable, 64));
}
