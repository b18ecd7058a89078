#include "cli/coupling.h"

#include "world/world.h"

#include <string.h>

static hg_status list_kernels(const timing *together, coupling_cost *cost) {
    for (size_t i = 0; i < together->passes.count; i++) {
        const hg_pass_time *pass = &together->passes.items[i];
        coupling_kernel kernel = {.milliseconds = pass->milliseconds / together->profiled_steps,
                                  .calls = (double)pass->calls / together->profiled_steps};
        snprintf(kernel.name, sizeof kernel.name, "%s", pass->name);
        cost->profiled_ms += kernel.milliseconds;
        if (!hg_array_push(cost->kernels, kernel)) return hg_fail_memory();
    }
    return HG_OK;
}

static bool has_run(const timing *result, const char *kernel) {
    for (size_t i = 0; i < result->passes.count; i++)
        if (strcmp(result->passes.items[i].name, kernel) == 0) return true;
    return false;
}

static void strike_kernels(const timing *alone, coupling_cost *cost) {
    size_t kept = 0;
    for (size_t i = 0; i < cost->kernels.count; i++)
        if (!has_run(alone, cost->kernels.items[i].name)) cost->kernels.items[kept++] = cost->kernels.items[i];
    cost->kernels.count = kept;
}

hg_status measure_coupling(hg_device *device, const char *scene, const options *given, uint32_t owners,
                           coupling_cost *cost) {
    timing run;
    *cost = (coupling_cost){0};
    hg_status status = time_solvers(device, scene, given, owners, &run);
    cost->together_ms = 1e3 * run.seconds / run.ticks;
    if (status == HG_OK) status = list_kernels(&run, cost);
    timing_free(&run);
    for (hg_owner owner = HG_OWNER_WORLD + 1; status == HG_OK && owner < HG_OWNER_COUNT; owner++) {
        if (!(owners >> owner & 1)) continue;
        status = time_solvers(device, scene, given, 1u << owner, &run);
        cost->apart_ms += cost->alone_ms[owner] = 1e3 * run.seconds / run.ticks;
        strike_kernels(&run, cost);
        timing_free(&run);
    }
    for (size_t i = 0; i < cost->kernels.count; i++) cost->own_ms += cost->kernels.items[i].milliseconds;
    return status;
}

void print_coupling(const coupling_cost *cost) {
    printf("  a tick takes %.3f ms undrawn, and %.3f with the solvers apart (", cost->together_ms, cost->apart_ms);
    const char *separator = "";
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        if (cost->alone_ms[owner] == 0) continue;
        printf("%s%s %.3f", separator, hg_solvers[owner]->settings->name, cost->alone_ms[owner]);
        separator = ", ";
    }
    printf(")\n");
    if (cost->profiled_ms > 0)
        printf("  coupling's own kernels take %.1f%% of a tick's profile: %.3f of %.3f ms\n",
               100 * cost->own_ms / cost->profiled_ms, cost->own_ms, cost->profiled_ms);
    for (size_t i = 0; i < cost->kernels.count; i++)
        printf("  %9.4f ms %7.2f calls  %s\n", cost->kernels.items[i].milliseconds, cost->kernels.items[i].calls,
               cost->kernels.items[i].name);
    fflush(stdout);
}

void put_coupling(hg_text *out, const coupling_cost *cost) {
    hg_put_open(out, "coupling", '{');
    hg_put_number(out, "share", (float)(cost->own_ms / cost->profiled_ms));
    hg_put_number(out, "together_ms_per_tick", (float)cost->together_ms);
    hg_put_number(out, "apart_ms_per_tick", (float)cost->apart_ms);
    hg_put_open(out, "alone", '{');
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (cost->alone_ms[owner] > 0)
            hg_put_number(out, hg_solvers[owner]->settings->name, (float)cost->alone_ms[owner]);
    hg_text_add(out, "}");
    hg_put_open(out, "passes", '{');
    for (size_t i = 0; i < cost->kernels.count; i++)
        hg_put_number(out, cost->kernels.items[i].name, (float)cost->kernels.items[i].milliseconds);
    hg_text_add(out, "}}");
}
