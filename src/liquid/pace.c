/* What the host decides before a tick, from the feedback of an earlier one: its steps, and the room for them. */
#include "liquid/liquid.h"

#include <string.h>

/* The fastest that nozzles and colliders can drive the liquid. */
static float driven_speed(const hg_liquid *self) {
    float speed = 0;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        if (hg_liquid_role_of(object) != HG_LIQUID_NOZZLE || hg_liquid_params_of(object)->flow <= 0) continue;
        /* A jet that its nozzle's motion cancels would otherwise start a long step's way behind it. */
        speed = fmaxf(speed, fmaxf(hg_length(object->common.velocity), hg_length(hg_liquid_jet_velocity(object))));
    }
    const wgsl_proxy *colliders = NULL;
    uint32_t count = hg_exchange_colliders(self->context->exchange, &colliders);
    for (uint32_t i = 0; i < count; i++) {
        const wgsl_proxy *collider = &colliders[i];
        hg_bounds reach = hg_bounds_pad((hg_bounds){collider->position, collider->position}, collider->shape.reach);
        if (hg_bounds_has_volume(hg_bounds_intersect(reach, self->plan.bounds)))
            speed = fmaxf(speed, hg_length(collider->velocity) + hg_length(collider->spin) * collider->shape.reach);
    }
    return speed;
}

/* Enough for the Courant limit at this speed, for gravity waves a cell long, and for capillary ones. */
static uint32_t count_steps(const hg_liquid *self, float speed, float duration) {
    float gravity = hg_length(self->context->world->gravity), h = self->plan.cell;
    double longest = self->settings->courant * h / fmaxf(speed, 1e-6f);
    longest = fmin(longest, 0.75 * sqrt(h / fmax(gravity, 1e-6)));
    longest = fmin(longest, hg_liquid_capillary_step(h, self->most_capillarity));
    return (uint32_t)HG_CLAMP(ceil(duration / longest), 1, HG_LIQUID_MOST_STEPS);
}

uint32_t hg_liquid_pace(hg_liquid *self, const hg_tick *tick) {
    const wgsl_liquid_status *status = tick->feedback;
    float speed = 0, gravity = hg_length(self->context->world->gravity), driven = driven_speed(self);
    if (status) memcpy(&speed, &status->top_speed, sizeof speed);
    if (self->memory.unseen_ticks > 0) {
        self->memory.unseen_ticks--;
        speed = fmaxf(speed, self->memory.recent_speed);
    }
    uint32_t steps = count_steps(self, fmaxf(speed, driven) + gravity * tick->dt * HG_FEEDBACK_LAG, tick->dt);
    /* Restoring density squirts liquid from between bodies. If that shortened the steps and they hastened it, it would
     * run away, so with bodies it keeps to the pace of what gravity and the scene can drive. */
    float fall = 2 * sqrtf(gravity * hg_greatest(hg_bounds_size(self->plan.bounds)));
    uint32_t driven_steps = count_steps(self, fmaxf(fall, fmaxf(driven, self->memory.recent_speed)), tick->dt);
    self->params.restore_speed = self->plan.cell * (float)HG_MIN(steps, driven_steps) / tick->dt;
    return steps;
}

/* The particles that nozzles will add before the feedback shows them. */
static uint32_t coming_particles(const hg_liquid *self, float dt) {
    double volume = 0, h = self->plan.cell;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        if (hg_liquid_role_of(object) == HG_LIQUID_NOZZLE)
            volume += (double)hg_liquid_params_of(object)->flow * hg_object_copies(object) * dt * (HG_FEEDBACK_LAG + 1);
    }
    return (uint32_t)fmin(8 * volume / (h * h * h), 1e8);
}

void hg_liquid_heed_feedback(hg_liquid *self, const hg_tick *tick) {
    static const wgsl_liquid_status none;
    const wgsl_liquid_status *status = tick->feedback ? tick->feedback : &none;
    uint32_t coming = coming_particles(self, tick->dt);
    hg_liquid_reserve(self, (hg_liquid_capacity){status->wanted_leaves + 2 * coming, status->wanted_nodes + 6 * coming,
                                                 status->wanted_tets + 30 * coming, status->wanted_particles + coming});
    for (int kind = 0; kind < 2 && tick->feedback; kind++) {
        uint32_t *recent = &self->memory.recent_iterations[kind];
        uint32_t fading = tick->index % 4 == 0 ? hg_ceil_div(*recent, 16) : 0;
        *recent = HG_MAX(*recent - fading, status->most_iterations[kind]);
    }
    hg_log *warnings = self->context->warnings;
    if (status->coarsened)
        hg_log_add(warnings, "the liquid's mesh passed its capacity and was coarsened for a while: raise "
                             "liquid.capacity if it is set, or else liquid.cell");
    if (status->overflow)
        hg_log_add(warnings, "there was no room for some of the liquid's particles: raise liquid.cell, or add a drain");
    if (status->most_iterations[0] > (uint32_t)self->settings->iterations)
        hg_log_add(warnings, "a pressure solve of the liquid did not converge: raise liquid.iterations");
}
