/* One tick: choose the substeps, then sort, update the grid and transfer. */
#include "mpm/immersion.gen.h"
#include "mpm/mpm.h"
#include "mpm/rider.gen.h"
#include "mpm/sort.gen.h"
#include "mpm/survey.gen.h"

#define MOST_SUBSTEPS_A_SORT 24
#define FASTEST_SOLID 50.0f /* m/s. Faster ones, such as a collider that is put elsewhere, do not add substeps. */

typedef struct schedule {
    uint32_t substeps, sorts;
    uint32_t proxies;
    bool riding;   /* Some proxies answer to pushes. */
    bool immersed; /* The tetrahedral liquid is present. */
} schedule;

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

/* Only the card knows the shapes of other solvers' proxies. */
static bool may_meet_thin(const hg_mpm *mpm, const schedule *plan) {
    const wgsl_proxy *colliders;
    uint32_t count = hg_exchange_colliders(mpm->context->exchange, &colliders);
    bool thin = plan->riding;
    for (uint32_t i = 0; i < count; i++) thin |= colliders[i].shape.thickness < WGSL_MPM_THIN * mpm->plan.grid.spacing;
    return thin;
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
        speed = fmaxf(speed, fmaxf(hg_mpm_from_bits(status->top_speed),
                                   fminf(hg_mpm_from_bits(status->solid_speed), 4 * FASTEST_SOLID)));
    return 1.3f * speed + hg_length(mpm->context->world->gravity) * tick->dt * (HG_FEEDBACK_LAG + 1);
}

static schedule make_schedule(hg_mpm *mpm, const hg_tick *tick) {
    const hg_exchange *exchange = mpm->context->exchange;
    const wgsl_proxy *colliders;
    float speed = expected_speed(mpm, tick), cells_per_speed = tick->dt / mpm->plan.grid.spacing;
    float substeps = ceilf(hypotf(mpm->wave_speed, 1.2f * speed) * cells_per_speed / hg_mpm_settings_of(mpm)->courant);
    schedule plan = {.substeps = (uint32_t)HG_CLAMP(substeps, 1, HG_MPM_MOST_SUBSTEPS),
                     .proxies = hg_exchange_proxy_count(exchange)};
    /* A particle may drift one cell between sorts. */
    float sorts = ceilf(fmaxf(speed * cells_per_speed, (float)plan.substeps / MOST_SUBSTEPS_A_SORT));
    plan.sorts = (uint32_t)fminf(sorts, (float)plan.substeps);
    plan.riding = plan.proxies > hg_exchange_colliders(exchange, &colliders);
    plan.immersed = hg_exchange_medium(exchange, HG_MEDIUM_LIQUID)->cell > 0;
    return plan;
}

static void take_feedback(hg_mpm *mpm, const wgsl_mpm_status *status) {
    mpm->chunk_groups = mpm->page_groups = hg_mpm_most_particles(mpm) / 256 + 8;
    if (!status) return;
    uint32_t unseen = (uint32_t)mpm->progress.issued - status->born - status->refused;
    mpm->chunk_groups = status->chunks + status->chunks / 8 + unseen / 256 + 2;
    mpm->page_groups = status->pages + status->pages / 8 + unseen / 256 + 2;
    if (status->pages > 0.6 * mpm->progress.page_capacity) hg_mpm_reserve_pages(mpm, 2.2 * status->pages);

    hg_log *warnings = mpm->context->warnings;
    if (status->refused)
        hg_log_add(warnings,
                   "mpm is at its capacity of %u particles, so emitters pause until some drain: raise mpm.capacity or "
                   "mpm.cell",
                   mpm->progress.capacity);
    if (status->overflow)
        hg_log_add(warnings, "mpm overflowed its grid: material was crushed to a sixteenth of its volume, or scattered "
                             "too widely at once. "
                             "Stiffen it, or raise mpm.cell");
}

static void exchange_buffers(hg_mpm *mpm, hg_buffer **a, const char *a_name, hg_buffer **b, const char *b_name) {
    hg_buffer *was = *a;
    *a = *b;
    *b = was;
    hg_bind_swap(mpm->scope, a_name, b_name);
}

#define EXCHANGE(a, b) exchange_buffers(mpm, &mpm->a, #a, &mpm->b, #b)

/* A workgroup takes its chunk's particles in turns. Few particles cannot fill a card, and smaller chunks finish sooner.
 */
static uint32_t chunk_shift(const hg_mpm *mpm) {
    const uint32_t enough_chunks = 1024;
    uint32_t wanted = mpm->context->limits.software ? WGSL_MPM_CHUNK : hg_mpm_most_particles(mpm) / enough_chunks,
             shift = 0;
    while (1u << shift < HG_CLAMP(wanted, HG_MPM_LEAST_CHUNK, WGSL_MPM_CHUNK)) shift++;
    return shift;
}

static void sort_particles(hg_mpm *mpm, const schedule *plan) {
    wgsl_mpm_sort sort = {
        .serial = 2 + mpm->progress.sorts++, .had_twins = mpm->progress.has_twins, .chunk_shift = chunk_shift(mpm)};
    mpm->progress.has_twins |= plan->proxies > 0;
    hg_bind_constant(mpm->scope, "HAS_SOLIDS", mpm->progress.has_twins);
    hg_bind_uniform(mpm->scope, "sort", &sort, sizeof sort);
    hg_mpm_each_particle(mpm, "mpm/sort.wgsl:count_blocks");
    hg_dispatch_3d(mpm->scope, "mpm/sort.wgsl:plan_blocks", HG_MIN(mpm->chunk_groups / 8 + 1, 65535), 1, 1);
    hg_mpm_each_page(mpm, "mpm/sort.wgsl:carry_pages");
    EXCHANGE(sums, velocities);
    if (mpm->progress.has_twins) hg_mpm_each_page(mpm, "mpm/riders.wgsl:find_solids");
    hg_mpm_each_particle(mpm, "mpm/sort.wgsl:list_particles");
    hg_mpm_each_chunk(mpm, "mpm/sort.wgsl:move_particles");
    EXCHANGE(places, places_out);
    EXCHANGE(tags, tags_out);
    EXCHANGE(shears, shears_out);

    if (mpm->progress.has_newborn) {
        if (plan->proxies) hg_mpm_each_chunk(mpm, "mpm/births.wgsl:drop_buried");
        hg_mpm_each_particle(mpm, "mpm/births.wgsl:deposit");
        mpm->progress.has_newborn = false;
    }
    if (mpm->mixed_friction || plan->immersed) hg_mpm_each_chunk(mpm, "mpm/survey.wgsl:take_census");
}

static void bind_survey(hg_mpm *mpm, const hg_tick *tick) {
    const float foam_seconds = 1.2f;
    wgsl_mpm_survey survey = {.correction = hg_mpm_settings_of(mpm)->volume_correction,
                              .foam_decay = expf(-tick->dt / foam_seconds)};
    hg_bind_uniform(mpm->scope, "survey", &survey, sizeof survey);
}

static void survey_particles(hg_mpm *mpm, const schedule *plan) {
    if (plan->riding) hg_mpm_each_page(mpm, "mpm/grid.wgsl:follow_bodies");
    if (mpm->mixed_friction || plan->immersed) hg_mpm_each_page(mpm, "mpm/survey.wgsl:clear_census");
    hg_mpm_each_chunk(mpm, "mpm/survey.wgsl:take_census");
    hg_mpm_each_chunk(mpm, "mpm/survey.wgsl:survey_particles");
    if (hg_exchange_medium(mpm->context->exchange, HG_MEDIUM_GAS)->cell > 0)
        hg_mpm_each_chunk(mpm, "mpm/media.wgsl:meet_gas");
}

static void take_substeps(hg_mpm *mpm, const schedule *plan, float dt) {
    uint32_t sorts = 0, rider_groups = hg_ceil_div(plan->proxies, 64);
    if (plan->proxies) hg_dispatch(mpm->scope, "mpm/riders.wgsl:mount", rider_groups);
    for (uint32_t i = 0; i < plan->substeps; i++) {
        float time = (float)i * dt;
        wgsl_mpm_substep substep = {dt, mpm->progress.kick > 0 ? mpm->progress.kick : dt, plan->riding ? 0 : time,
                                    plan->riding ? -dt : time};
        if (i < 2 || (plan->proxies && !plan->riding)) hg_bind_uniform(mpm->scope, "substep", &substep, sizeof substep);
        if ((uint64_t)i * plan->sorts >= (uint64_t)sorts * plan->substeps) {
            sort_particles(mpm, plan);
            sorts++;
        }
        hg_mpm_each_page(mpm, "mpm/grid.wgsl:update");
        if (plan->riding) hg_dispatch(mpm->scope, "mpm/riders.wgsl:ride", rider_groups);
        if (i + 1 == plan->substeps) survey_particles(mpm, plan);
        hg_mpm_each_chunk(mpm, "mpm/transfer.wgsl:transfer");
        mpm->progress.kick = dt;
    }
    if (plan->riding) hg_dispatch(mpm->scope, "mpm/riders.wgsl:dismount", rider_groups);
}

hg_status hg_mpm_advance(void *self, const hg_tick *tick) {
    hg_mpm *mpm = self;
    mpm->planned -= mpm->retired;
    mpm->retired = 0;
    HG_TRY(hg_mpm_emit(mpm, tick));
    if (mpm->progress.issued == 0) return HG_OK;
    take_feedback(mpm, tick->feedback);
    schedule plan = make_schedule(mpm, tick);
    mpm->progress.substeps += plan.substeps;
    hg_mpm_fit_buffers(mpm);
    hg_mpm_bind_grid(mpm, tick);
    bind_survey(mpm, tick);
    /* A sphere's drag coefficient of 0.44, over two thirds of its width. */
    wgsl_mpm_immersion immersion = {mpm->solid_share, 0.33f / hg_mpm_settings_of(mpm)->grain_size};
    hg_bind_uniform(mpm->scope, "immersion", &immersion, sizeof immersion);
    hg_bind_constant(mpm->scope, "IN_LIQUID", plan.immersed);
    hg_bind_constant(mpm->scope, "HAS_BODIES", plan.riding);
    mpm->has_thin |= may_meet_thin(mpm, &plan);
    hg_bind_constant(mpm->scope, "HAS_THIN", mpm->has_thin);

    size_t each_tick = offsetof(wgsl_mpm_status, top_speed);
    hg_buffer_clear_range(mpm->status, each_tick, sizeof(wgsl_mpm_status) - each_tick);
    take_substeps(mpm, &plan, tick->dt / (float)plan.substeps);
    hg_dispatch(mpm->scope, "mpm/sounds.wgsl:announce", 1);
    return hg_mpm_drain(mpm);
}
