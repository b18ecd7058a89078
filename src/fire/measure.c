/* The fire's probes and statistics. */
#include "exchange/tally.gen.h"
#include "fire/state.h"

void hg_fire_measure(void *self) {
    hg_fire *fire = self;
    hg_dispatch(fire->scope, "fire/measure.wgsl:answer_probes", WGSL_PROBE_CAPACITY / 64);
    hg_fire_on_bricks(fire, "fire/measure.wgsl:count_stock");
    hg_dispatch(fire->scope, "fire/measure.wgsl:sum_stock", 1);
}

/* Watts, from two readings of a wide sum of kJ. The difference is right even after the sum has wrapped. */
static double mean_power(const uint32_t now[2], const uint32_t before[2], double elapsed) {
    uint64_t difference = ((uint64_t)now[1] << 32 | now[0]) - ((uint64_t)before[1] << 32 | before[0]);
    return elapsed > 0 ? 1e3 * ldexp((double)difference, -32) / elapsed : 0;
}

void hg_fire_report(hg_report *report) {
    const wgsl_fire_status *now = report->status, *before = report->previous;
    uint32_t steps = now->steps - before->steps;
    report->steps = now->steps;
    report->elements = 512ull * now->bricks;
    report->non_finite = now->non_finite;
    report->overflow = now->refused_bricks;
    hg_report_add(report, "heat_release", mean_power(now->heat, before->heat, report->elapsed));
    hg_report_add(report, "max_temperature", WGSL_FIRE_AMBIENT + now->warmth);
    hg_report_add(report, "radiated_power", mean_power(now->radiated, before->radiated, report->elapsed));
    hg_report_add(report, "heat_released", mean_power(now->heat, (const uint32_t[2]){0}, 1));
    hg_report_add(report, "stored_heat", now->stored_heat);
    hg_report_add(report, "flame_height", now->flame_height);
    hg_report_add(report, "max_speed", now->speed);
    hg_report_add(report, "fuel", now->fuel);
    hg_report_add(report, "soot", now->soot);
    hg_report_add(report, "steam", now->steam);
    hg_report_add(report, "bricks", now->bricks);
    hg_report_add(report, "residual", now->residual);
    hg_report_add(report, "iterations", steps > 0 ? (double)(now->cycles - before->cycles) / steps : 0);
    hg_report_add(report, "clamps", now->clamps);
}
