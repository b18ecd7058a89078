/* The field probe: the range of every field that is drawn, with the world's statistics at the same tick. */
#include "exchange/view.h"
#include "gpu/decode.h"
#include "sandbox/probe.gen.h"
#include "sandbox/state.h"

#include <string.h>

#define RESULT_BYTES (sizeof(uint32_t) * WGSL_PROBED_FIELDS * WGSL_PROBE_WORDS)

static const char *const field_names[WGSL_PROBED_FIELDS] = {
    "temperature", "heat", "soot",           "equivalence",     "smooth temperature", "smooth soot",
    "steam",       "fuel", "particle speed", "particle height", "surface height"};

static void probe_span(hg_scope *scope, const char *kernel, const char *name, hg_span span) {
    if (!span.buffer || !span.count) return;
    wgsl_probe_range range = {
        .count = span.count, .first = span.first, .counter = span.counter ? span.counter_index : UINT32_MAX};
    hg_bind(scope, name, span.buffer);
    hg_bind(scope, "probed_counter", span.counter ? span.counter : span.buffer);
    hg_bind_uniform(scope, "probed", &range, sizeof range);
    hg_dispatch(scope, kernel, hg_ceil_div(span.count, 64));
}

static void probe_gas(hg_scope *scope, const hg_volume_view *volume) {
    if (!volume->table) return;
    wgsl_probe_range range = {.count = volume->bricks[0] * volume->bricks[1] * volume->bricks[2]};
    memcpy(range.tiles, volume->tiles, sizeof range.tiles);
    hg_bind(scope, "probed_bricks", volume->table);
    hg_bind_texture(scope, "probed_state", volume->state);
    hg_bind_texture(scope, "probed_smooth", volume->smooth);
    hg_bind_uniform(scope, "probed", &range, sizeof range);
    hg_dispatch(scope, "sandbox/probe.wgsl:probe_gas", range.count);
}

hg_status hg_probe_begin(hg_sandbox *sandbox) {
    hg_field_probe *probe = &sandbox->probe;
    const hg_views *views;
    hg_probe_forget(sandbox);
    HG_TRY(hg_world_get_views(sandbox->world, 0, &views));
    hg_scope *scope = hg_scope_create(sandbox->device, "probe");
    hg_buffer *results = hg_buffer_create(scope, "probe_results", RESULT_BYTES);
    probe_gas(scope, &views->volume);
    for (size_t i = 0; i < views->particles.count; i++)
        probe_span(scope, "sandbox/probe.wgsl:probe_particles", "probed_particles",
                   views->particles.items[i].particles);
    for (size_t i = 0; i < views->meshes.count; i++)
        probe_span(scope, "sandbox/probe.wgsl:probe_vertices", "probed_vertices", views->meshes.items[i].vertices);
    probe->fields_ticket = hg_read_buffer(results, 0, RESULT_BYTES);
    probe->time = hg_world_get_time(sandbox->world);
    hg_status status = hg_stats_request(sandbox->world, 0, &probe->stats_ticket);
    hg_scope_destroy(scope);
    probe->waiting = status == HG_OK;
    if (status != HG_OK) hg_read_release(sandbox->device, probe->fields_ticket);
    return status;
}

static void write_answer(hg_field_probe *probe, const uint32_t *words, const char *stats) {
    hg_text out = {0};
    const char *separator = "";
    hg_text_add(&out, "{\"time\":");
    hg_text_number(&out, probe->time);
    hg_text_add(&out, ",\"fields\":[");
    for (size_t field = 0; field < WGSL_PROBED_FIELDS; field++, words += WGSL_PROBE_WORDS) {
        if (!words[3]) continue;
        hg_text_print(&out, "%s{\"name\":\"%s\",\"non_finite\":%u,\"min\":", separator, field_names[field], words[2]);
        hg_text_number(&out, 0 - hg_from_ordered(words[1]));
        hg_text_add(&out, ",\"max\":");
        hg_text_number(&out, hg_from_ordered(words[0]));
        hg_text_add(&out, "}");
        separator = ",";
    }
    hg_text_add(&out, "],\"stats\":");
    hg_text_add(&out, stats ? stats : "null");
    hg_text_add(&out, "}");
    hg_text_finish(&out, &probe->answer);
}

void hg_probe_update(hg_sandbox *sandbox) {
    hg_field_probe *probe = &sandbox->probe;
    const void *words = NULL;
    hg_stats *stats = NULL;
    if (!probe->waiting || hg_read_get(sandbox->device, probe->fields_ticket, &words) == HG_PENDING ||
        hg_stats_collect(sandbox->world, probe->stats_ticket, &stats) == HG_PENDING)
        return;
    char *json = NULL;
    if (stats) hg_stats_to_json(stats, hg_world_get_tick(sandbox->world), &json);
    if (words) write_answer(probe, words, json);
    hg_free(json);
    hg_stats_destroy(stats);
    hg_read_release(sandbox->device, probe->fields_ticket);
    probe->waiting = false;
}

void hg_probe_forget(hg_sandbox *sandbox) {
    hg_field_probe *probe = &sandbox->probe;
    if (probe->waiting) {
        hg_read_release(sandbox->device, probe->fields_ticket);
        hg_world_cancel(sandbox->world, probe->stats_ticket);
    }
    hg_free(probe->answer);
    *probe = (hg_field_probe){0};
}
