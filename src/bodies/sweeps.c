/* Shares the iterations among dispatches and threads. */
#include "bodies/internal.h"
#include "bodies/solve.gen.h"

#include <string.h>

#define FUSED_ITERATIONS 10 /* In one dispatch: some software adapters stop a kernel that loops for long. */
#define LOW_TIER_SWEEPS 360 /* Dispatches a tick past which the low tier spends them only on crowded colours. */
#define HANDFUL 40          /* So few bodies that one workgroup has sixteen threads for each in a colour. */
#define MANY_BODIES 60000   /* Enough to fill a large card. */

/* Whether one workgroup should take the whole solve. A dispatch costs about as much as two of its turns. */
static bool is_small(const hg_bodies *self) {
    return self->census.moving <= (self->context->limits.software ? 600 : self->census.elements ? 64 : 256);
}

static uint32_t team_of(const hg_bodies *self) {
    return self->context->limits.software ? 64 : is_small(self) ? 256 : 128;
}

/* The most constraints that get a crew of 1, 4 and 16. Threads share a body sooner while there are idle ones. */
static const uint32_t *crew_limits(const hg_bodies *self) {
    static const uint32_t emulated[] = {64, 96, 128}, handful[] = {1, 4, 48}, one_group[] = {1, 16, 96},
                          few[] = {1, 8, 48}, many[] = {2, 12, 64};
    if (self->context->limits.software) return emulated;
    if (is_small(self)) return self->census.moving <= HANDFUL ? handful : one_group;
    return self->census.moving > MANY_BODIES ? many : few;
}

void hg_bodies_choose_crews(hg_bodies *self) {
    memcpy(self->params.crew_limits, crew_limits(self), sizeof self->params.crew_limits);
    hg_bind_constant(self->scope, "TEAM", team_of(self));
}

/* Any schedule gives every body its turn; feedback only makes it quick. */
hg_schedule hg_bodies_plan_sweeps(const hg_bodies *self, const wgsl_bodies_status *seen) {
    hg_schedule plan = {0};
    if (is_small(self)) return plan;
    uint32_t width = team_of(self), allowed = WGSL_WIDE_COLOURS;
    if (self->context->quality == HG_QUALITY_LOW)
        allowed = HG_MAX(LOW_TIER_SWEEPS / (self->substeps * self->iterations), 2) - 1;
    bool trusted = seen && (seen->awake > self->census.moving / 2 || self->context->limits.software);
    for (uint32_t c = 0; c < WGSL_WIDE_COLOURS; c++) {
        uint32_t population = seen ? seen->population[c] : 0;
        /* What sleeps may wake at any moment. */
        if (!trusted && c < 8)
            population = HG_MAX(population, self->census.moving / (self->context->limits.software ? 4 : 1));
        if (population > (c < allowed ? width : 2 * width)) plan.wide = c + 1;
        plan.groups[c] = hg_ceil_div(population + population / 8 + 1, width);
    }
    return plan;
}

void hg_bodies_iterate(hg_bodies *self, const hg_schedule *plan) {
    for (uint32_t done = 0; done < self->iterations;) {
        wgsl_sweep sweep = {.iterations =
                                plan->wide || !is_small(self) ? 1 : HG_MIN(self->iterations - done, FUSED_ITERATIONS)};
        for (; sweep.colour < plan->wide; sweep.colour++) {
            hg_bind_uniform(self->scope, "sweep", &sweep, sizeof sweep);
            hg_dispatch(self->scope, "bodies/solve.wgsl:sweep_colour", plan->groups[sweep.colour]);
        }
        hg_bind_uniform(self->scope, "sweep", &sweep, sizeof sweep);
        hg_dispatch(self->scope, "bodies/solve.wgsl:sweep_rest", 1);
        done += sweep.iterations;
    }
}
