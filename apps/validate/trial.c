/* Runs one validation case and gathers its rows. */
#include "core/text.h"
#include "io/file.h"
#include "validate/plot.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct trial {
    hg_device *device;
    bool quick;
    const char *plots;
    trial_rows *rows;
    hg_world *world;
    hg_stats *stats;
    hg_status status;
};

hg_device *trial_device(const trial *self) { return self->device; }

bool trial_quick(const trial *self) { return self->quick; }

hg_status load_quoted_scene(hg_device *device, hg_world **world, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = hg_alloc(length + 1, 1);
    if (!text) return hg_fail_memory();
    vsnprintf(text, length + 1, format, arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    hg_scene_def def = hg_scene_def_default();
    def.name = "scene";
    def.text = text;
    def.length = length;
    hg_status status = hg_scene_load(device, &def, world);
    hg_free(text);
    return status;
}

hg_status trial_world(trial *self, hg_world **world, const char *format, ...) {
    hg_world_destroy(self->world);
    self->world = NULL;
    va_list arguments;
    va_start(arguments, format);
    hg_status status = load_quoted_scene(self->device, &self->world, format, arguments);
    va_end(arguments);
    *world = self->world;
    return status;
}

hg_status advance_seconds(hg_world *world, double seconds) {
    hg_object_id settings;
    double rate[HG_PARAM_MAX_VALUES];
    HG_TRY(hg_object_find(world, "world", &settings));
    HG_TRY(hg_object_get(world, settings, "rate", rate));
    return hg_world_advance(world, (uint32_t)lround(fmax(seconds * rate[0], 0)));
}

hg_status trial_advance(trial *self, hg_world *world, double seconds, const hg_stats **stats) {
    hg_stats_destroy(self->stats);
    self->stats = NULL;
    HG_TRY(advance_seconds(world, seconds));
    HG_TRY(hg_stats_read(world, 0, &self->stats));
    if (stats) *stats = self->stats;
    double non_finite = trial_figure(self->stats, "faults.non_finite"),
           overflow = trial_figure(self->stats, "faults.overflow");
    if (non_finite + overflow == 0) return HG_OK;
    const char *warning = hg_world_get_warning(world, 0);
    return hg_fail(HG_ERROR_GPU, "by %.3g s there were %g non-finite values and %g overflows. %s",
                   hg_world_get_time(world), non_finite, overflow, warning ? warning : "");
}

hg_object_stats trial_object(const hg_stats *stats, const char *name) {
    hg_vec3 unknown = hg_splat(NAN);
    hg_object_stats object = {.size = sizeof object,
                              .position = unknown,
                              .velocity = unknown,
                              .bounds = {unknown, unknown},
                              .volume = NAN,
                              .mass = NAN};
    hg_stats_get_object(stats, name, &object);
    return object;
}

hg_vec3 trial_probe(const hg_stats *stats, const char *name) {
    hg_vec3 value = hg_splat(NAN);
    hg_stats_get_probe(stats, name, &value);
    return value;
}

double trial_figure(const hg_stats *stats, const char *path) {
    double value = NAN;
    hg_stats_get_figure(stats, path, &value);
    return value;
}

static void add_row(trial *self, trial_row row, const char *quantity, const char *unit, const char *source) {
    snprintf(row.quantity, sizeof row.quantity, "%s", quantity);
    snprintf(row.unit, sizeof row.unit, "%s", unit ? unit : "");
    snprintf(row.source, sizeof row.source, "%s", source ? source : "");
    if (!hg_array_push(*self->rows, row)) self->status = hg_fail_memory();
}

void trial_compare(trial *self, const char *quantity, const char *unit, double measured, double expected,
                   double tolerance, const char *source) {
    add_row(self,
            (trial_row){.measured = measured,
                        .expected = expected,
                        .tolerance = tolerance,
                        .passed = fabs(measured - expected) <= tolerance},
            quantity, unit, source);
}

void trial_at_most(trial *self, const char *quantity, const char *unit, double measured, double limit,
                   const char *source) {
    add_row(self,
            (trial_row){.measured = measured, .expected = limit, .rule = TRIAL_AT_MOST, .passed = measured <= limit},
            quantity, unit, source);
}

void trial_at_least(trial *self, const char *quantity, const char *unit, double measured, double limit,
                    const char *source) {
    add_row(self,
            (trial_row){.measured = measured, .expected = limit, .rule = TRIAL_AT_LEAST, .passed = measured >= limit},
            quantity, unit, source);
}

void trial_plot(trial *self, const char *name, const char *x_label, const char *y_label, const trial_series *series,
                uint32_t count) {
    if (!self->plots || self->status != HG_OK) return;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.svg", self->plots, name);
    self->status = hg_file_prepare(path);
    if (self->status == HG_OK) self->status = plot_write(path, x_label, y_label, series, count);
}

hg_status validation_run(const validation_case *chosen, hg_device *device, bool quick, const char *plots,
                         trial_rows *rows) {
    trial self = {.device = device, .quick = quick, .plots = plots, .rows = rows};
    hg_status status = chosen->run(&self);
    char message[HG_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", hg_last_error());
    hg_stats_destroy(self.stats);
    hg_world_destroy(self.world);
    if (status == HG_OK) status = self.status;
    return status == HG_OK ? HG_OK : hg_fail(status, "%s", message);
}

const validation_case *validation_get(uint32_t index) {
    for (const validation_case *const *list = validation_lists; *list; list++)
        for (const validation_case *each = *list; each->name; each++)
            if (index-- == 0) return each;
    return NULL;
}
