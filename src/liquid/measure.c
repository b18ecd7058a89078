/* Statistics, probes and rays. Nothing here changes how the run goes on. */
#include "gpu/decode.h"
#include "liquid/liquid.h"

#include "liquid/measure.gen.h"

#define KERNEL HG_LIQUID_KERNEL

void hg_liquid_measure(void *solver) {
    hg_liquid *self = solver;
    hg_buffer_clear_range(self->buffers.status, offsetof(wgsl_liquid_status, sums[WGSL_LIQUID_MOTION]),
                          sizeof(uint32_t[4]));
    hg_liquid_run(self, KERNEL("measure", "tally_particles"),
                  hg_ceil_div(self->params.particle_capacity, WGSL_LIQUID_TALLY_RUN));
    hg_liquid_run(self, KERNEL("solve", "find_datum"), self->params.node_capacity);
    hg_dispatch(self->scope, KERNEL("measure", "answer_probes"), WGSL_PROBE_CAPACITY / 64);
}

void hg_liquid_raycast(void *solver, uint32_t count) {
    const hg_liquid *self = solver;
    hg_dispatch(self->scope, KERNEL("measure", "answer_rays"), hg_ceil_div(count, 64));
}

void hg_liquid_report(hg_report *report) {
    const wgsl_liquid_status *now = report->status, *before = report->previous;
    report->steps = now->steps;
    report->elements = now->particles;
    report->non_finite = now->non_finite;
    report->overflow = now->overflow;
    uint32_t solves = now->solves - before->solves;
    hg_report_add(report, "particles", now->particles);
    hg_report_add(report, "leaves", now->leaves);
    hg_report_add(report, "nodes", now->nodes);
    hg_report_add(report, "tetrahedra", now->tets);
    hg_report_add(report, "coarsened", now->coarsened);
    hg_report_add(report, "iterations", solves ? (double)(now->iterations - before->iterations) / solves : 0);
    hg_report_add(report, "viscous_iterations", now->most_iterations[1]);
    hg_report_add(report, "residual", now->residual);
    hg_report_add(report, "unconverged", now->unconverged);
    const uint32_t *motion = now->sums + WGSL_LIQUID_MOTION;
    hg_report_add(report, "rms_speed", sqrt(hg_from_wide(motion) / fmax(hg_from_wide(motion + 2), 1e-9)));
    hg_report_add(report, "drained", hg_from_wide(now->sums + WGSL_LIQUID_DRAINED));
    hg_report_add(report, "vaporised", hg_from_wide(now->sums + WGSL_LIQUID_VAPORISED));
}
