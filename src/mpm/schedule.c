/* How many substeps and sorts a tick needs, and what it may meet. */
#include "gpu/decode.h"
#include "mpm/mpm.h"
#include "mpm/rider.gen.h"

#define MOST_SUBSTEPS_A_SORT 24
#define FASTEST_SOLID 50.0f /* m/s. Faster ones, such as a collider that is put elsewhere, do not add substeps. */

static float collider_speed(const hg_mpm *mpm) {
    const wgsl_proxy *colliders;
    uint32_t count = hg_exchange_colliders(mpm->context->exchange, &colliders);
    float fastest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const wgsl_proxy *collider = &colliders[i];
        float reach = hg_length(collider->offset) + collider->shape.reach;
        hg_bounds near = hg_bounds_pad((hg_bounds){collider->position, collider->position}, reach + mpm->plan.cell);
        if (hg_bounds_has_volume(hg_bounds_intersect(near, mpm->plan.bounds)))
            fastest = fmaxf(fastest, hg_greatest(hg_abs3(collider->velocity)) + hg_length(collider->spin) * reach);
    }
    return fastest;
}

static void plan_for_solids(const hg_mpm *mpm, hg_mpm_schedule *plan) {
    const wgsl_proxy *colliders;
    uint32_t count = hg_exchange_colliders(mpm->context->exchange, &colliders);
    plan->riding = plan->proxies > count;
    plan->thin = plan->riding; /* Only the card knows the shapes of other solvers' proxies. */
    bool field = false;
    for (uint32_t i = 0; i < count; i++) {
        plan->thin |= colliders[i].shape.thickness < WGSL_MPM_THIN * mpm->plan.grid.spacing;
        field |= colliders[i].shape.kind == WGSL_SHAPE_FIELD;
    }
    /* Friction holds grains in the creases of thick solids. */
    bool fluid = hg_mpm_has_kind(mpm, HG_MPM_WATER) || hg_mpm_has_kind(mpm, HG_MPM_GOO);
    plan->creased = field && (fluid || plan->thin);
}

/* The speed along any axis that this tick should allow for. What is known is some ticks old. */
static float expected_speed(hg_mpm *mpm, const hg_tick *tick) {
    float *launched = mpm->progress.launch_speeds, speed = 0;
    launched[0] = fmaxf(launched[0], fminf(collider_speed(mpm), FASTEST_SOLID));
    for (int age = HG_FEEDBACK_LAG; age >= 0; age--) {
        speed = fmaxf(speed, launched[age]);
        launched[age] = age ? launched[age - 1] : 0;
    }
    const wgsl_mpm_status *status = tick->feedback;
    if (status)
        speed = fmaxf(
            speed, fmaxf(hg_from_bits(status->top_speed), fminf(hg_from_bits(status->solid_speed), 4 * FASTEST_SOLID)));
    return 1.3f * speed + hg_length(mpm->context->world->gravity) * tick->dt * (HG_FEEDBACK_LAG + 1);
}

hg_mpm_schedule hg_mpm_make_schedule(hg_mpm *mpm, const hg_tick *tick) {
    const hg_exchange *exchange = mpm->context->exchange;
    float speed = expected_speed(mpm, tick), cells_per_speed = tick->dt / mpm->plan.grid.spacing;
    float substeps = ceilf(hypotf(mpm->wave_speed, 1.2f * speed) * cells_per_speed / hg_mpm_settings_of(mpm)->courant);
    hg_mpm_schedule plan = {.substeps = (uint32_t)HG_CLAMP(substeps, 1, HG_MPM_MOST_SUBSTEPS),
                            .proxies = hg_exchange_proxy_count(exchange)};
    /* A particle may drift one cell between sorts. */
    float sorts = ceilf(fmaxf(speed * cells_per_speed, (float)plan.substeps / MOST_SUBSTEPS_A_SORT));
    plan.sorts = (uint32_t)fminf(sorts, (float)plan.substeps);
    plan_for_solids(mpm, &plan);
    plan.immersed = hg_exchange_medium(exchange, HG_MEDIUM_LIQUID)->cell > 0;
    return plan;
}
