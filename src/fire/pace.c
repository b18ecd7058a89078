/* How many steps a tick takes, and how many iterations each pressure solve is given. */
#include "fire/state.h"

#define SPEED_MEMORY 0.25f /* s. Feedback is late, so the top speed is let fall only this slowly. */
#define FIRST_ITERATIONS 6

static float fastest_collider(const hg_fire *fire) {
    const wgsl_proxy *colliders;
    uint32_t count = hg_exchange_colliders(fire->context->exchange, &colliders);
    hg_bounds box = hg_fire_plan_bounds(&fire->plan);
    float speed = 0;
    for (uint32_t i = 0; i < count; i++) {
        hg_bounds own =
            hg_bounds_pad((hg_bounds){colliders[i].position, colliders[i].position}, colliders[i].shape.reach);
        if (hg_bounds_has_volume(hg_bounds_intersect(own, box))) speed = fmaxf(speed, hg_length(colliders[i].velocity));
    }
    return speed;
}

/* Sizes the steps for the speed that the GPU last saw, or for what the host knows is coming. */
void hg_fire_choose_steps(hg_fire *fire, const hg_tick *tick) {
    const hg_fire_settings *settings = fire->settings;
    const wgsl_fire_status *status = tick->feedback;
    hg_fire_progress *progress = &fire->progress;
    float expected = fmaxf(fire->supply.jet_speed, fire->supply.blast_speed);
    expected = fmaxf(expected, fmaxf(hg_greatest(hg_abs3(settings->wind)), fastest_collider(fire)));
    if (fire->supply.power > 2 * progress->power)
        expected = fmaxf(expected, hg_flame_tip_speed(fire->supply.power) / 2);
    progress->power = fire->supply.power;
    progress->speed = fmaxf(progress->speed * expf(-tick->dt / SPEED_MEMORY), expected);
    if (status) progress->speed = fmaxf(progress->speed, status->speed);
    float steps = ceilf(progress->speed * tick->dt / (settings->courant * fire->plan.cell));
    /* Gas that starts from rest must not cross a cell in one step either. */
    steps = fmaxf(steps, ceilf(tick->dt * sqrtf(2 * hg_length(fire->context->world->gravity) / fire->plan.cell)));
    fire->grid.substeps = (uint32_t)HG_CLAMP(steps, 1, (float)settings->max_substeps);

    uint32_t iterations = status && !fire->supply.blasting ? status->cycles_needed + 1 : FIRST_ITERATIONS;
    if (iterations + 1 < progress->iterations) iterations = progress->iterations - 1;
    progress->iterations = HG_MIN(HG_MAX(iterations, 3), (uint32_t)settings->max_iterations);
}
