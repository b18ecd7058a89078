/* The liquid's dealings with the gas and the grains. None of this runs while it is the only solver. */
#include "liquid/liquid.h"

#define KERNEL(name) HG_LIQUID_KERNEL("media", name)

void hg_liquid_open_medium(hg_liquid *self) {
    const hg_context *context = self->context;
    bool alone = hg_context_company(context, HG_OWNER_LIQUID) == 0;
    if (alone || self->medium_size) return;
    const wgsl_medium_grid *grid = hg_exchange_open_medium(context->exchange, HG_MEDIUM_LIQUID, self->plan.bounds.min,
                                                           self->plan.cell, self->plan.cells);
    self->medium_size = grid->cells[0] * grid->cells[1] * grid->cells[2];
    hg_liquid_size_buffer(self, &self->buffers.medium_sums, "medium_sums", sizeof(uint32_t[3]) * self->medium_size);
}

/* The medium is written as soon as the liquid has advanced, so that the grains feel it with no delay. */
void hg_liquid_publish(void *solver, const hg_tick *tick) {
    (void)tick;
    hg_liquid_open_medium(solver);
}

/* Takes up the drag of grains and soaked cloth, by the masses that hg_liquid_describe_medium found in this tick. */
void hg_liquid_collect(void *solver, const hg_tick *tick) {
    (void)tick;
    hg_liquid *self = solver;
    if (!self->medium_size || !(self->grains || hg_exchange_is_liquid_stirred(self->context->exchange))) return;
    hg_liquid_size_buffer(self, &self->buffers.medium_kicks, "medium_kicks", sizeof(hg_vec4) * self->medium_size);
    hg_liquid_run(self, KERNEL("share_momentum"), self->medium_size);
    hg_liquid_run(self, KERNEL("take_momentum"), self->params.particle_capacity);
}

void hg_liquid_meet_gas(hg_liquid *self) {
    if (!self->gas) return;
    hg_liquid_run(self, KERNEL("boil"), self->params.particle_capacity);
    if (self->bodies) hg_liquid_run(self, KERNEL("wet_solids"), self->params.particle_capacity);
}

void hg_liquid_describe_medium(hg_liquid *self) {
    if (!self->medium_size) return;
    hg_liquid_run(self, KERNEL("empty_medium"), 3 * self->medium_size);
    hg_liquid_run(self, KERNEL("weigh_medium"), self->params.particle_capacity);
    hg_liquid_run(self, KERNEL("describe_medium"), self->medium_size);
}
