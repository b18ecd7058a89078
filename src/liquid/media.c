/* The liquid's dealings with the gas and the grains. None of this runs while it is the only solver. */
#include "liquid/liquid.h"

#include "liquid/media.gen.h"

#define KERNEL(name) HG_LIQUID_KERNEL("media", name)

void hg_liquid_open_medium(hg_liquid *self) {
    const hg_context *context = self->context;
    bool alone = (context->present & ~(1u << HG_OWNER_WORLD | 1u << HG_OWNER_LIQUID)) == 0;
    if (alone || self->medium_size) return;
    const wgsl_medium_grid *grid = hg_exchange_open_medium(context->exchange, HG_MEDIUM_LIQUID, self->plan.bounds.min,
                                                           self->plan.cell, self->plan.cells);
    self->medium_size = grid->cells[0] * grid->cells[1] * grid->cells[2];
    hg_liquid_size_buffer(self, &self->buffers.medium_cells, "medium_cells",
                          sizeof(wgsl_liquid_medium_cell) * self->medium_size);
    hg_liquid_size_buffer(self, &self->buffers.medium_sums, "medium_sums", sizeof(uint32_t[3]) * self->medium_size);
}

void hg_liquid_publish(void *solver, const hg_tick *tick) {
    (void)tick;
    hg_liquid *self = solver;
    hg_liquid_open_medium(self);
    if (self->medium_size) hg_liquid_run(self, KERNEL("publish"), self->medium_size);
}

/* The masses are those that hg_liquid_describe_medium found at the end of the tick before. */
void hg_liquid_take_sources(hg_liquid *self) {
    if (self->medium_size && (self->grains || self->gas))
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
