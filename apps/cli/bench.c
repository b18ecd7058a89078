/* Chooses benchmarks, and prints their timings. */
#include "cli/ceilings.h"
#include "cli/coupling.h"
#include "core/files.h"
#include "core/math.h"
#include "gpu/gpu.h"

#include <string.h>

typedef struct session {
    const options *given;
    hg_device *device;
    ceilings ceilings;
    char *earlier; /* The text of --compare. */
    hg_text json;
} session;

/* The figures that follow from a timing. The floor is the time of a step's least traffic, plus that of its dispatches.
 */
typedef struct figures {
    double ms_per_step, floor_ms, bandwidth_share, earlier_ms;
} figures;

static double earlier_time(const char *earlier, const char *name) {
    char key[300];
    snprintf(key, sizeof key, "\"%s\"", name);
    const char *at = earlier ? strstr(earlier, key) : NULL;
    double value = NAN;
    if (at && (at = strstr(at, "\"ms_per_step\""))) {
        at += strcspn(at, "0123456789");
        hg_parse_number(at, strlen(at), &value);
    }
    return value;
}

static figures derive(const session *self, const char *name, const timing *result) {
    double traffic_ms = 1e3 * result->traffic / self->ceilings.bytes_per_second,
           ms = 1e3 * result->seconds / result->steps;
    return (figures){ms, traffic_ms + 1e3 * self->ceilings.dispatch_seconds * result->dispatches / result->steps,
                     traffic_ms / ms, earlier_time(self->earlier, name)};
}

/* Leaves the record open. */
static void put_record(session *self, const char *name, const timing *result, figures derived) {
    hg_text *out = &self->json;
    hg_text_add(out, out->length > 1 ? ",\n " : "");
    hg_put_open(out, NULL, '{');
    hg_put_string(out, "name", name);
    const struct {
        const char *key;
        double value;
    } numbers[] = {{"ms_per_step", derived.ms_per_step},
                   {"elements", round(result->elements)},
                   {"simulated_seconds_per_second", result->simulated_seconds / result->seconds},
                   {"steps", result->steps},
                   {"steps_per_tick", result->steps / result->ticks},
                   {"dispatches_per_step", result->dispatches / result->steps},
                   {"host_ms_per_tick", 1e3 * result->host_seconds / result->ticks},
                   {"start_seconds", result->start_seconds},
                   {"bytes", result->bytes},
                   {"bytes_per_element", result->bytes / result->elements},
                   {"floor_ms", derived.floor_ms},
                   {"bandwidth_share", derived.bandwidth_share},
                   {"copy_bandwidth_gb_per_second", 1e-9 * self->ceilings.bytes_per_second}};
    for (size_t i = 0; i < HG_COUNT(numbers); i++)
        hg_put_number(out, numbers[i].key,
                      numbers[i].value == floor(numbers[i].value) ? numbers[i].value : (float)numbers[i].value);
    if (self->earlier) hg_put_number(out, "earlier_ms_per_step", derived.earlier_ms);
    hg_put_string(out, "quality", hg_quality_name(result->quality));
    hg_put_string(out, "adapter", hg_gpu_info(self->device)->name);
    hg_put_string(out, "driver", hg_gpu_info(self->device)->driver);
    hg_put_open(out, "figures", '{');
    const char *path;
    double value;
    for (uint32_t i = 0; hg_stats_get_figure_at(result->stats, i, &path, &value) == HG_OK; i++)
        hg_put_number(out, path, value);
    hg_text_add(out, "}");
    hg_put_open(out, "passes", '{');
    for (size_t i = 0; i < result->passes.count; i++)
        hg_put_number(out, result->passes.items[i].name,
                      (float)(result->passes.items[i].milliseconds / result->profiled_steps));
    hg_text_add(out, "}");
}

static void print_record(const char *name, const timing *result, figures derived) {
    printf("\n%s: %.3f ms a step", name, derived.ms_per_step);
    if (isfinite(derived.earlier_ms))
        printf(" (was %.3f, %+.1f%%)", derived.earlier_ms, 100 * (derived.ms_per_step / derived.earlier_ms - 1));
    printf("; %.0f elements; %.3g simulated seconds a second\n", result->elements,
           result->simulated_seconds / result->seconds);
    printf("  %.1f MB, %.0f bytes an element; floor %.3f ms; %.0f%% of copy bandwidth\n", 1e-6 * result->bytes,
           result->bytes / fmax(result->elements, 1), derived.floor_ms, 100 * derived.bandwidth_share);
    printf(
        "  %.1f steps a tick, %.1f dispatches a step, %.2f ms of host time a tick; started in %.2f s at %s quality\n ",
        result->steps / result->ticks, result->dispatches / result->steps, 1e3 * result->host_seconds / result->ticks,
        result->start_seconds, hg_quality_name(result->quality));
    const char *path;
    double value;
    for (uint32_t i = 0; hg_stats_get_figure_at(result->stats, i, &path, &value) == HG_OK; i++)
        if (!result->solver[0] || strncmp(path, "fire.", 5) != 0 || hg_same_name(result->solver, "fire"))
            printf(" %s=%.5g", path, value);
    printf("\n");
    for (const hg_pass_time *pass = result->passes.items; pass && pass < result->passes.items + result->passes.count;
         pass++)
        printf("  %9.4f ms %7.2f calls  %s\n", pass->milliseconds / result->profiled_steps,
               (double)pass->calls / result->profiled_steps, pass->name);
    fflush(stdout);
}

static hg_status report_coupling(session *self, const char *name, uint32_t owners) {
    coupling_cost cost;
    hg_status status = measure_coupling(self->device, name, self->given, owners, &cost);
    if (status == HG_OK && self->given->json) put_coupling(&self->json, &cost);
    if (status == HG_OK && !self->given->json) print_coupling(&cost);
    hg_free(cost.kernels.items);
    return status;
}

static int run_one(session *self, const char *name) {
    if (self->given->list) return puts(name) < 0;
    timing result;
    hg_status status = time_scene(self->device, name, self->given, &result);
    bool recording = status == HG_OK && self->given->json;
    if (recording) put_record(self, name, &result, derive(self, name, &result));
    if (status == HG_OK && !self->given->json) print_record(name, &result, derive(self, name, &result));
    timing_free(&result);
    if (status == HG_OK && result.coupled) status = report_coupling(self, name, result.coupled);
    if (recording) hg_text_add(&self->json, "}");
    int exit_status = status == HG_OK ? 0 : fail_input(hg_fail(status, "%s: %s", name, hg_last_error()));
    hg_device_clear_errors(self->device);
    return exit_status;
}

/* A word is a benchmark or any other scene, or else the start of some benchmarks' names. Null means all. */
static int run_word(session *self, const char *word) {
    if (word && (hg_scene_builtin_text(word) || hg_file_is_plain(word))) return run_one(self, word);
    hg_nearest nearest = {.wanted = word ? word : ""};
    char names[64][64];
    int exit_status = 0, count = 0, chosen = 0;
    for (const hg_file *file = hg_files; file->path && count < (int)HG_COUNT(names); file++) {
        if (strncmp(file->path, "bench/", 6) != 0) continue;
        char *name = names[count++];
        snprintf(name, sizeof names[0], "%.*s", (int)strcspn(file->path + 6, "."), file->path + 6);
        hg_nearest_offer(&nearest, name);
        if (!is_chosen(name, &(word_list){&word, word != NULL})) continue;
        int status = run_one(self, name);
        exit_status = HG_MAX(exit_status, status);
        chosen++;
    }
    return chosen ? exit_status : fail_input(hg_nearest_fail(&nearest, "benchmark"));
}

static hg_status begin(session *self) {
    size_t size;
    if (self->given->compare) HG_TRY(hg_file_read(self->given->compare, 64u << 20, &self->earlier, &size));
    HG_TRY(open_device(self->given, &self->device));
    if (is_software(self->device) && !self->given->words.count)
        return hg_fail(
            HG_ERROR_INVALID,
            "the whole set would take the software adapter days: name a benchmark from --list, or a small scene");
    HG_TRY(measure_ceilings(self->device, &self->ceilings));
    const hg_adapter_info *info = hg_gpu_info(self->device);
    if (!self->given->json)
        printf("%s, driver %s: copies %.0f GB/s, %.1f microseconds a dispatch\n", info->name, info->driver,
               1e-9 * self->ceilings.bytes_per_second, 1e6 * self->ceilings.dispatch_seconds);
    return HG_OK;
}

int command_bench(const options *given) {
    session self = {.given = given};
    int exit_status = given->list ? 0 : fail_input(begin(&self));
    bool ready = !exit_status;
    hg_text_add(&self.json, "[");
    for (size_t i = 0; ready && i < HG_MAX(given->words.count, 1); i++) {
        int status = run_word(&self, given->words.count ? given->words.items[i] : NULL);
        exit_status = HG_MAX(exit_status, status);
    }
    hg_text_add(&self.json, "]");
    if (ready && given->json && !given->list) print_text(&self.json);
    hg_free(self.json.data);
    hg_free(self.earlier);
    hg_device_destroy(self.device);
    return exit_status;
}
