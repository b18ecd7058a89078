/* Views, statistics, probes and rays. */
#include "mpm/mpm.h"
#include "mpm/observe.gen.h"

/* One view, unless the particles outgrow a binding. */
hg_status hg_mpm_present(void *self, hg_views *views) {
    hg_mpm *mpm = self;
    hg_particle_view view = {.kinds = mpm->kinds,
                             .radius = cbrtf(mpm->plan.grid.particle_volume * 0.75f / (float)HG_PI),
                             .bounds = mpm->plan.action,
                             .hidden = true};
    for (uint32_t i = WGSL_MPM_SOURCES; i-- > 0;) {
        const hg_object *object = mpm->sources[i].object;
        if (!object) continue;
        view.material = object->common.look;
        view.material.color = hg_mpm_color(object);
        view.hidden &= !object->common.look.visible;
    }
    uint32_t slots = hg_mpm_most_particles(mpm);
    uint32_t most =
        (uint32_t)HG_MIN(mpm->context->limits.max_binding_bytes / sizeof(wgsl_view_particle), UINT32_MAX / 2);
    for (uint32_t part = 0, first = 0; first < slots && part < HG_MPM_MOST_VIEWS; part++, first += most) {
        wgsl_mpm_showing showing = {views->offset, first, HG_MIN(slots - first, most)};
        uint64_t bytes = (uint64_t)HG_MIN(mpm->progress.capacity - first, most) * sizeof(wgsl_view_particle);
        view.particles =
            (hg_span){.buffer = hg_mpm_reserve(mpm, &mpm->shown[part], "shown", bytes), .count = showing.slot_count};
        if (slots <= most) {
            view.particles.counter = mpm->status;
            view.particles.counter_index = offsetof(wgsl_mpm_status, used_slots) / sizeof(uint32_t);
        }
        hg_bind(mpm->scope, "shown", view.particles.buffer);
        hg_bind_uniform(mpm->scope, "showing", &showing, sizeof showing);
        hg_mpm_each_particle(mpm, "mpm/observe.wgsl:show");
        if (!hg_array_push(views->particles, view)) return hg_fail_memory();
    }
    return HG_OK;
}

static bool has_probes(const hg_context *context) {
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && context->objects[i]->type == &hg_probe_type) return true;
    return false;
}

void hg_mpm_measure(void *self) {
    hg_mpm *mpm = self;
    hg_dispatch(mpm->scope, "mpm/observe.wgsl:tally", hg_mpm_most_particles(mpm) / (64 * WGSL_MPM_TALLY_RUN) + 1);
    if (!has_probes(mpm->context)) return;
    hg_mpm_each_particle(mpm, "mpm/observe.wgsl:sum_probes");
    hg_dispatch(mpm->scope, "mpm/observe.wgsl:answer_probes", 1);
}

static double from_wide(const uint32_t words[2]) { return (int32_t)words[1] + words[0] * 0x1p-32; }

void hg_mpm_report(hg_report *report) {
    const wgsl_mpm_status *status = report->status;
    report->steps = status->substeps;
    report->elements = status->born - status->removed;
    report->non_finite = status->non_finite;
    report->overflow = status->overflow;
    hg_report_add(report, "particles", (double)report->elements);
    hg_report_add(report, "substeps", status->substeps);
    hg_report_add(report, "kinetic_energy", from_wide(&status->totals[0]));
    hg_report_add(report, "top_speed", hg_mpm_from_bits(status->top_speed));
    hg_report_add(report, "mean_compression", from_wide(&status->totals[2]) / HG_MAX(status->water, 1));
    hg_report_add(report, "peak_compression", hg_mpm_from_bits(status->peak_compression));
    hg_report_add(report, "drained", status->drained);
    hg_report_add(report, "escaped", status->escaped);
    hg_report_add(report, "melted", status->melted);
    hg_report_add(report, "boiled", status->boiled);
    hg_report_add(report, "refused", status->refused);
    hg_report_add(report, "held", status->held);
    hg_report_add(report, "pages", status->pages);
}

void hg_mpm_raycast(void *self, uint32_t count) {
    hg_mpm *mpm = self;
    if (count == 0) return;
    for (int pass = 0; pass < 2; pass++) {
        hg_bind_constant(mpm->scope, "FINDING_PARTICLE", pass);
        hg_mpm_each_particle(mpm, "mpm/observe.wgsl:cast_rays");
    }
    hg_dispatch(mpm->scope, "mpm/observe.wgsl:answer_rays", 1);
}
