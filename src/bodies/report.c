/* Statistics. */
#include "bodies/measure.gen.h"
#include "bodies/twin.h"
#include "gpu/decode.h"

void hg_bodies_measure(void *solver) {
    hg_bodies *self = solver;
    size_t first = offsetof(wgsl_bodies_status, penetration);
    hg_bodies_obey(self);
    hg_buffer_clear_range(self->status, first, sizeof(wgsl_bodies_status) - first);
    if (self->twin) hg_twin_measure(self->twin);
    hg_bodies_run(self, "bodies/measure.wgsl:measure_bodies", hg_ceil_div(self->bodies.count, WGSL_MEASURE_RUN));
    hg_bodies_run(self, "bodies/measure.wgsl:measure_contacts",
                  hg_ceil_div(self->params.contact_capacity, WGSL_MEASURE_RUN));
    if (self->census.joints) hg_bodies_run(self, "bodies/measure.wgsl:measure_joints", self->joints.count);
}

void hg_bodies_report(hg_report *report) {
    const wgsl_bodies_status *status = report->status;
    report->steps = status->ticks;
    report->elements = status->bodies;
    report->non_finite = status->non_finite;
    report->overflow = status->overflow;
    hg_report_add(report, "awake", status->awake);
    hg_report_add(report, "pairs", status->contacts);
    hg_report_add(report, "contacts", status->touching);
    hg_report_add(report, "colours", status->colours);
    hg_report_add(report, "penetration", hg_from_bits(status->penetration));
    hg_report_add(report, "mean_penetration",
                  hg_from_wide(&status->sums[2 * WGSL_SUM_PENETRATION]) / HG_MAX(status->touching, 1));
    hg_report_add(report, "drift", hg_from_bits(status->drift));
    hg_report_add(report, "mean_drift", hg_from_wide(&status->sums[2 * WGSL_SUM_DRIFT]) / HG_MAX(status->bodies, 1));
    hg_report_add(report, "joint_gap", hg_from_bits(status->joint_gap));
    hg_report_add(report, "broken", status->broken);
    hg_report_add(report, "kinetic_energy", 1e3 * hg_from_wide(&status->sums[2 * WGSL_SUM_ENERGY]));
    hg_report_add(report, "floor_force", 1e3 * hg_from_wide(&status->sums[2 * WGSL_SUM_FLOOR_FORCE]));
    hg_report_add(report, "fuel_released", hg_from_wide(status->fuel_released));
}
