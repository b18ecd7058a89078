/* One tick: in each substep, sort if it is time to, update the grid and transfer. */
#include "mpm/immersion.gen.h"
#include "mpm/mpm.h"
#include "mpm/sort.gen.h"
#include "mpm/survey.gen.h"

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
                             "too widely at once. Stiffen it, or raise mpm.cell");
}

static void exchange_buffers(hg_mpm *mpm, hg_buffer **a, const char *a_name, hg_buffer **b, const char *b_name) {
    hg_buffer *was = *a;
    *a = *b;
    *b = was;
    hg_bind_swap(mpm->scope, a_name, b_name);
}

#define EXCHANGE(a, b) exchange_buffers(mpm, &mpm->a, #a, &mpm->b, #b)

/* A workgroup takes its chunk's particles in turns. Few particles cannot fill a card, so they get smaller chunks. */
static uint32_t chunk_shift(const hg_mpm *mpm) {
    const uint32_t enough_chunks = 1024;
    uint32_t wanted = mpm->context->limits.software ? WGSL_MPM_CHUNK : hg_mpm_most_particles(mpm) / enough_chunks,
             shift = 0;
    while (1u << shift < HG_CLAMP(wanted, HG_MPM_LEAST_CHUNK, WGSL_MPM_CHUNK)) shift++;
    return shift;
}

/* Where all materials are alike, a node's mass says all there is to know of them. */
static bool nodes_need_census(const hg_mpm *mpm, const hg_mpm_schedule *plan) {
    return mpm->mixed_friction || (plan->immersed && mpm->mixed_density);
}

static void sort_particles(hg_mpm *mpm, const hg_mpm_schedule *plan) {
    wgsl_mpm_sort sort = {.serial = 2 + mpm->progress.sorts++,
                          .had_twins = mpm->progress.has_twins,
                          .had_pools = mpm->has_pools,
                          .chunk_shift = chunk_shift(mpm)};
    mpm->progress.has_twins |= plan->proxies > 0;
    hg_bind_constant(mpm->scope, "HAS_SOLIDS", mpm->progress.has_twins);
    mpm->has_pools = hg_mpm_has_kind(mpm, HG_MPM_SAND);
    hg_bind_constant(mpm->scope, "HAS_SAND", mpm->has_pools);
    hg_bind_uniform(mpm->scope, "sort", &sort, sizeof sort);
    hg_mpm_each_particle(mpm, "mpm/sort.wgsl:count_blocks");
    hg_dispatch_3d(mpm->scope, "mpm/sort.wgsl:plan_blocks", HG_MIN(mpm->chunk_groups / 8 + 1, 65535), 1, 1);
    hg_mpm_each_page(mpm, "mpm/sort.wgsl:carry_pages");
    EXCHANGE(sums, velocities);
    if (mpm->progress.has_twins) hg_mpm_each_page(mpm, "mpm/nears.wgsl:find_solids");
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
    if (plan->creased) hg_mpm_each_chunk(mpm, "mpm/creases.wgsl:find_creases");
    if (nodes_need_census(mpm, plan)) hg_mpm_each_chunk(mpm, "mpm/census.wgsl:take_census");
}

static void bind_survey(hg_mpm *mpm, const hg_tick *tick) {
    const float foam_seconds = 1.2f;
    wgsl_mpm_survey survey = {.correction = hg_mpm_settings_of(mpm)->volume_correction,
                              .foam_decay = expf(-tick->dt / foam_seconds)};
    hg_bind_uniform(mpm->scope, "survey", &survey, sizeof survey);
}

static void survey_particles(hg_mpm *mpm, const hg_mpm_schedule *plan) {
    if (plan->riding) hg_mpm_each_page(mpm, "mpm/grid.wgsl:follow_bodies");
    if (nodes_need_census(mpm, plan)) hg_mpm_each_page(mpm, "mpm/census.wgsl:clear_census");
    hg_mpm_each_chunk(mpm, "mpm/census.wgsl:take_census");
    hg_mpm_each_chunk(mpm, "mpm/survey.wgsl:survey_particles");
    if (hg_exchange_medium(mpm->context->exchange, HG_MEDIUM_GAS)->cell > 0)
        hg_mpm_each_chunk(mpm, "mpm/heat.wgsl:meet_gas");
}

static void take_substeps(hg_mpm *mpm, const hg_mpm_schedule *plan, float dt) {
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
        bool last = i + 1 == plan->substeps;
        if (plan->riding)
            hg_dispatch(mpm->scope, last ? "mpm/riders.wgsl:dismount" : "mpm/riders.wgsl:ride", rider_groups);
        if (last) survey_particles(mpm, plan);
        hg_mpm_each_chunk(mpm, "mpm/transfer.wgsl:transfer");
        mpm->progress.kick = dt;
    }
    if (plan->riding && mpm->friction == 0)
        hg_dispatch_3d(mpm->scope, "mpm/seepage.wgsl:seep", HG_MIN(plan->proxies, 4096), 1, 1);
}

hg_status hg_mpm_advance(void *self, const hg_tick *tick) {
    hg_mpm *mpm = self;
    mpm->planned -= mpm->retired;
    mpm->retired = 0;
    HG_TRY(hg_mpm_emit(mpm, tick));
    if (mpm->progress.issued == 0) return HG_OK;
    take_feedback(mpm, tick->feedback);
    hg_mpm_schedule plan = hg_mpm_make_schedule(mpm, tick);
    mpm->progress.substeps += plan.substeps;
    hg_mpm_fit_buffers(mpm);
    hg_mpm_bind_grid(mpm, tick);
    bind_survey(mpm, tick);
    /* A sphere's drag coefficient of 0.44, over two thirds of its width. */
    wgsl_mpm_immersion immersion = {mpm->solid_share, 0.33f / hg_mpm_settings_of(mpm)->grain_size, mpm->mixed_density};
    hg_bind_uniform(mpm->scope, "immersion", &immersion, sizeof immersion);
    hg_bind_constant(mpm->scope, "IN_LIQUID", plan.immersed);
    hg_bind_constant(mpm->scope, "SEARCHERS", plan.riding && !mpm->context->limits.software ? 4 : 1);
    hg_bind_constant(mpm->scope, "HAS_BODIES", plan.riding);
    hg_bind_constant(mpm->scope, "HAS_CREASES", plan.creased);
    mpm->has_thin |= plan.thin;
    hg_bind_constant(mpm->scope, "HAS_THIN", mpm->has_thin);

    size_t each_tick = offsetof(wgsl_mpm_status, top_speed);
    hg_buffer_clear_range(mpm->status, each_tick, sizeof(wgsl_mpm_status) - each_tick);
    take_substeps(mpm, &plan, tick->dt / (float)plan.substeps);
    hg_dispatch(mpm->scope, "mpm/sounds.wgsl:announce", 1);
    return hg_mpm_drain(mpm);
}
