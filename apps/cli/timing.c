#include "cli/timing.h"

#include "cli/ceilings.h"
#include "hearthglass/render.h"
#include "validate/validate.h"
#include "world/world.h"

#include <stdlib.h>

#define EYE_DISTANCE 0.063f
/* The profile runs apart from the timing, because timestamps keep dispatches from overlapping. */
#define PROFILED_TICKS 8
/* Elements are counted this many times along the timed stretch. */
#define COUNTINGS 4

typedef struct subject {
    hg_device *device;
    hg_world *world;
    hg_renderer *renderer;
    hg_camera camera;
    const hg_bench_settings *settings;
    uint32_t only; /* The solvers to keep; zero for the scene as it is. */
    double host_seconds;
    bool again, disturbed; /* This is the second run; a kernel was compiled in the timed stretch. */
} subject;

static hg_status draw(subject *timed) {
    const hg_views *views;
    HG_TRY(hg_world_get_views(timed->world, 0, &views));
    hg_frame_def def = hg_frame_def_default();
    def.width = (uint32_t)timed->settings->width;
    def.height = (uint32_t)timed->settings->height;
    def.flags = timed->settings->eyes > 1 ? HG_FRAME_NO_BLOOM : 0; /* As in a headset. */
    float aspect = (float)def.width / (float)def.height;
    if (!timed->camera.fov) HG_TRY(hg_camera_from_views(views, aspect, &timed->camera));
    HG_TRY(hg_camera_get_matrices(&timed->camera, aspect, &def.view, &def.projection));
    for (int eye = 0; eye < timed->settings->eyes; eye++, def.view.m[12] -= EYE_DISTANCE)
        HG_TRY(hg_renderer_draw(timed->renderer, views, &def));
    return HG_OK;
}

static hg_status run_ticks(subject *timed, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        hg_world *world = timed->world;
        if (world->feedback)
            HG_TRY(hg_feedback_arrive(world, &world->feedback[world->feedback_count % HG_FEEDBACK_LAG], true));
        double started = wall_seconds();
        HG_TRY(hg_world_step_waiting(world));
        if (timed->renderer) HG_TRY(draw(timed));
        timed->host_seconds += wall_seconds() - started;
    }
    return hg_device_wait(timed->device);
}

/* The steps so far, and the elements now: of the timed solver, or of all. */
static hg_status count(subject *timed, timing *result, double *steps, double *elements) {
    hg_stats_destroy(result->stats);
    HG_TRY(hg_stats_read(timed->world, 0, &result->stats));
    *steps = (double)hg_world_get_tick(timed->world);
    *elements = 0;
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        if (!hg_world_solver(timed->world, owner)) continue;
        const char *name = hg_solvers[owner]->settings->name;
        if (result->solver[0] && !hg_same_name(result->solver, name)) continue;
        char path[64];
        snprintf(path, sizeof path, "%s.elements", name);
        *elements += trial_figure(result->stats, path);
        snprintf(path, sizeof path, "%s.steps", name);
        if (result->solver[0]) *steps = trial_figure(result->stats, path);
    }
    return HG_OK;
}

static int slowest_first(const void *a, const void *b) {
    double first = ((const hg_pass_time *)a)->milliseconds, second = ((const hg_pass_time *)b)->milliseconds;
    return (first < second) - (first > second);
}

static hg_status profile(subject *timed, timing *result, double steps_before) {
    timing later = *result;
    later.stats = NULL;
    double elements;
    hg_device_set_profiling(timed->device, true);
    hg_status status = run_ticks(timed, (uint32_t)HG_MIN(PROFILED_TICKS, result->ticks));
    hg_device_set_profiling(timed->device, false);
    if (status == HG_OK) status = count(timed, &later, &result->profiled_steps, &elements);
    hg_stats_destroy(later.stats);
    result->profiled_steps -= steps_before;
    hg_pass_time pass;
    for (uint32_t i = 0; status == HG_OK && hg_device_get_pass_time(timed->device, i, &pass) == HG_OK; i++)
        if (!hg_array_push(result->passes, pass)) status = hg_fail_memory();
    if (result->passes.count) qsort(result->passes.items, result->passes.count, sizeof pass, slowest_first);
    return status;
}

static hg_device_usage usage_of(const hg_device *device) {
    hg_device_usage usage = {.size = sizeof usage};
    hg_device_get_usage(device, &usage);
    return usage;
}

static hg_status keep_solvers(hg_world *world, uint32_t owners) {
    for (uint32_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (entry && entry->owner != HG_OWNER_WORLD && !(owners >> entry->owner & 1))
            HG_TRY(hg_object_destroy(world, entry->object.id));
    }
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        const hg_object *section = hg_world_section(world, hg_solvers[owner]->settings);
        if (hg_type_find_param(section->type, "sleep") >= 0)
            HG_TRY(hg_object_set_number(world, section->id, "sleep", 0));
    }
    return HG_OK;
}

static uint32_t coupled_solvers(const hg_world *world) {
    uint32_t owners = 0;
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (world->owned[owner]) owners |= 1u << owner;
    return owners & (owners - 1) ? owners : 0;
}

static hg_status measure(subject *timed, const char *scene, const options *given, timing *result) {
    double started = wall_seconds(), bytes_before = (double)usage_of(timed->device).bytes;
    HG_TRY(open_world(timed->device, scene, given, &timed->world));
    const hg_object *section = hg_world_section(timed->world, &hg_bench_type);
    const hg_bench_settings *settings = timed->settings = section->params;
    if (given->quality < 0 && (!is_software(timed->device) || hg_object_stated(section, "quality")))
        HG_TRY(hg_world_set_quality(timed->world, (hg_quality)settings->quality));
    result->quality = hg_world_get_quality(timed->world);
    result->coupled = settings->coupling ? coupled_solvers(timed->world) : 0;
    if (timed->only)
        HG_TRY(keep_solvers(timed->world, timed->only));
    else if (settings->width && settings->height)
        HG_TRY(hg_renderer_create(timed->device, &timed->renderer));
    else if (settings->solver)
        snprintf(result->solver, sizeof result->solver, "%s", settings->solver);
    HG_TRY(run_ticks(timed, 1));
    result->start_seconds = wall_seconds() - started;
    HG_TRY(raise_clocks(timed->device));

    int rate = timed->world->rate;
    HG_TRY(run_ticks(timed, (uint32_t)HG_MAX(lroundf(settings->warm_up * (float)rate) - 1, 0)));
    uint32_t ticks = (uint32_t)HG_MAX(lroundf(settings->seconds * (float)rate), 1),
             stretches = HG_CLAMP(ticks / 15, 1, COUNTINGS);
    double first_step, last_step = 0, elements, elements_before;
    HG_TRY(count(timed, result, &first_step, &elements_before));
    timed->host_seconds = 0;
    size_t compiled_when_warm = hg_gpu_compiled(timed->device);
    for (uint32_t stretch = 0; stretch < stretches; stretch++, elements_before = elements) {
        uint64_t dispatches = usage_of(timed->device).dispatches;
        started = wall_seconds();
        HG_TRY(run_ticks(timed, ticks * (stretch + 1) / stretches - ticks * stretch / stretches));
        result->seconds += wall_seconds() - started;
        result->dispatches += (double)(usage_of(timed->device).dispatches - dispatches);
        HG_TRY(count(timed, result, &last_step, &elements));
        result->elements += (elements_before + elements) / 2 / stretches;
    }
    timed->disturbed = hg_gpu_compiled(timed->device) > compiled_when_warm;
    result->ticks = ticks;
    result->steps = last_step - first_step;
    result->simulated_seconds = (double)ticks / rate;
    result->host_seconds = timed->host_seconds;
    result->bytes = (double)usage_of(timed->device).bytes - bytes_before;
    result->traffic = settings->traffic > 0 ? settings->traffic * result->elements : 2 * result->bytes;
    if (!(result->steps > 0))
        return hg_fail(HG_ERROR_INVALID, "the solver \"%s\" took no step: name one of the scene's in bench.solver",
                       result->solver);
    uint32_t printed = 0;
    if (!timed->only && !timed->again) print_warnings(timed->world, &printed);
    return profile(timed, result, last_step);
}

static hg_status run_once(subject *timed, const char *scene, const options *given, timing *result) {
    *result = (timing){0};
    hg_status status = measure(timed, scene, given, result);
    hg_renderer_destroy(timed->renderer);
    hg_world_destroy(timed->world);
    return status;
}

/* Runs repeat exactly, so a second one finds every kernel compiled. */
hg_status time_solvers(hg_device *device, const char *scene, const options *given, uint32_t owners, timing *result) {
    subject first = {.device = device, .camera.size = sizeof(hg_camera), .only = owners}, second = first;
    HG_TRY(run_once(&first, scene, given, result));
    if (!first.disturbed || is_software(device)) return HG_OK;
    double start_seconds = result->start_seconds;
    timing_free(result);
    second.again = true;
    hg_status status = run_once(&second, scene, given, result);
    result->start_seconds = start_seconds;
    return status;
}

hg_status time_scene(hg_device *device, const char *scene, const options *given, timing *result) {
    return time_solvers(device, scene, given, 0, result);
}

void timing_free(timing *result) {
    hg_stats_destroy(result->stats);
    hg_free(result->passes.items);
}
