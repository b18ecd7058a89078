/* Measures a world: asks the solvers for tallies, probes and status, and turns the answers into statistics. */
#include "exchange/tally.gen.h"
#include "gpu/decode.h"
#include "world/puppet.h"

#include <stdio.h>
#include <string.h>

#define TALLY_BYTES (WGSL_TALLY_WORDS * sizeof(uint32_t))
#define STILL_AIR_KELVIN 288.15f
/* Read 0 has the tallies, and those after it each solver's status. */
#define PROBE_READ HG_OWNER_COUNT

static const char *keep_name(hg_stats *stats, const char *name) {
    size_t bytes = strlen(name) + 1;
    char *copy = hg_arena_alloc(&stats->names, bytes, 1);
    return copy ? memcpy(copy, name, bytes) : NULL;
}

/* All there is to say of a collider; and of any other object while its solver has nothing of it. */
static hg_object_stats describe_placed(const hg_world *world, const hg_entry *entry, double offset) {
    hg_object placed = entry->object;
    placed.motion.from = hg_entry_pose(world, entry, offset);
    hg_object_stats figures = {.position = placed.motion.from.position, .velocity = placed.motion.velocity};
    /* Solvers tally their many copies; walking them here each frame would cost more than the tick. */
    if (entry->owner) placed.copy_count = HG_MIN(placed.copy_count, 1);
    figures.bounds = hg_object_bounds(&placed);
    if (!hg_is_collider(entry)) return figures;
    hg_mass mass = hg_shape_mass(placed.common.shape, placed.common.scale);
    hg_vec3 sum = hg_splat(0);
    for (uint32_t copy = 0; copy < placed.copy_count; copy++)
        sum = hg_add(sum, hg_pose_apply(hg_object_pose(&placed, copy), mass.centre));
    if (placed.copy_count) figures.position = hg_scale(sum, 1 / (float)placed.copy_count);
    figures.count = placed.copy_count;
    figures.volume = (double)mass.volume * placed.copy_count;
    return figures;
}

static hg_status list_subjects(const hg_world *world, hg_stats *stats, wgsl_probe *probes) {
    for (uint32_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (!entry || hg_is_scenery(entry) || (hg_is_collider(entry) && hg_collider_of(entry)->transient)) continue;
        bool kept = true;
        if (entry->object.type == &hg_probe_type && stats->probes.count < WGSL_PROBE_CAPACITY) {
            const hg_probe_params *params = entry->object.params;
            probes[stats->probes.count] =
                (wgsl_probe){.position = params->position,
                             .field = (uint32_t)params->field,
                             .value.x = params->field == HG_PROBE_TEMPERATURE ? STILL_AIR_KELVIN : 0};
            hg_measured_probe probe = {keep_name(stats, hg_object_name(&entry->object)),
                                       params->field == HG_PROBE_VELOCITY};
            kept = probe.name && hg_array_push(stats->probes, probe);
        } else if (entry->object.common.shape) {
            hg_measured_object object = {keep_name(stats, hg_object_name(&entry->object)), slot,
                                         describe_placed(world, entry, stats->offset)};
            if (entry->puppet) object.head_slot = entry->puppet->head->object.id.index;
            if (entry->puppet && hg_is_collider(entry)) object.unshared = entry->puppet->unshared;
            kept = object.name && hg_array_push(stats->objects, object);
        }
        if (!kept) return hg_fail_memory();
    }
    return HG_OK;
}

static hg_status record_measuring(hg_world *world, hg_request *request, double offset) {
    hg_stats *stats = request->stats = hg_alloc(1, sizeof *stats);
    if (!stats) return hg_fail_memory();
    stats->time = hg_world_get_time(world);
    stats->offset = offset;
    wgsl_probe probes[WGSL_PROBE_CAPACITY];
    for (size_t i = 0; i < WGSL_PROBE_CAPACITY; i++) probes[i] = (wgsl_probe){.field = UINT32_MAX};
    HG_TRY(list_subjects(world, stats, probes));

    hg_exchange *exchange = world->exchange;
    uint64_t tally_bytes = world->slots.count * TALLY_BYTES;
    if (tally_bytes > hg_buffer_size(exchange->tallies))
        hg_buffer_resize(exchange->tallies, tally_bytes + tally_bytes / 2);
    hg_buffer_clear(exchange->tallies);
    hg_buffer_write(exchange->probes, 0, probes, sizeof probes);
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        const hg_solver_instance *instance = &world->running[owner].instance;
        if (!instance->self) continue;
        hg_solvers[owner]->measure(instance->self);
        request->reads[owner] = hg_read_buffer(instance->status, 0, hg_buffer_size(instance->status));
    }
    request->reads[HG_OWNER_WORLD] = hg_read_buffer(exchange->tallies, 0, tally_bytes);
    request->reads[PROBE_READ] = hg_read_buffer(exchange->probes, 0, sizeof probes);
    return HG_OK;
}

hg_status hg_stats_request(hg_world *world, double offset, hg_ticket *ticket) {
    if (!ticket || !isfinite(offset))
        return hg_fail(HG_ERROR_INVALID, "hg_stats_request needs a finite offset and somewhere to put the ticket");
    hg_request *request;
    HG_TRY(hg_world_prepare(world));
    HG_TRY(hg_request_open(world, &request, ticket));
    return hg_request_submit(world, request, record_measuring(world, request, offset));
}

static hg_vec3 corner(const uint32_t *words) {
    return hg_v3(hg_from_ordered(words[0]), hg_from_ordered(words[1]), hg_from_ordered(words[2]));
}

static hg_vec3 mean(const uint32_t *sums, double weight) {
    return hg_v3((float)(hg_from_wide(sums) / weight), (float)(hg_from_wide(sums + 2) / weight),
                 (float)(hg_from_wide(sums + 4) / weight));
}

static void read_tally(const uint32_t *words, float offset, hg_object_stats *figures) {
    double weight = hg_from_wide(words + 6);
    if (!words[16]) return;
    figures->count = words[16];
    figures->mass = weight * hg_from_bits(words[23]);
    figures->volume = hg_from_wide(words + 14) * hg_from_bits(words[24]);
    hg_bounds bounds = {hg_scale(corner(words + 17), -1), corner(words + 20)};
    figures->velocity = weight > 0 ? mean(words + 8, weight) : hg_splat(0);
    figures->position = hg_madd(weight > 0 ? mean(words, weight) : hg_bounds_centre(bounds), figures->velocity, offset);
    figures->bounds =
        (hg_bounds){hg_madd(bounds.min, figures->velocity, offset), hg_madd(bounds.max, figures->velocity, offset)};
}

static bool add_figure(hg_stats *stats, const char *group, const char *name, double value) {
    char path[96];
    snprintf(path, sizeof path, "%s.%s", group, name);
    hg_measured_figure figure = {keep_name(stats, path), group, value};
    return figure.path && hg_array_push(stats->figures, figure);
}

static hg_report report_on(hg_running *running, hg_owner owner, const void *status, double time) {
    /* Two requests at one tick are given the same rates. */
    hg_status_copy *latest = &running->reported[0], *before = &running->reported[1];
    if (time > latest->time) *before = *latest;
    latest->time = time;
    memcpy(latest->bytes, status, (size_t)hg_buffer_size(running->instance.status));
    hg_report report = {.status = latest->bytes, .previous = before->bytes, .elapsed = time - before->time};
    hg_solvers[owner]->report(&report);
    return report;
}

static hg_status add_figures(hg_world *world, hg_stats *stats, const void *const *statuses) {
    uint64_t non_finite = 0, overflow = world->dropped_proxies;
    /* The format always has these two. */
    bool kept = statuses[HG_OWNER_FIRE] || (add_figure(stats, "fire", "heat_release", 0) &&
                                            add_figure(stats, "fire", "max_temperature", STILL_AIR_KELVIN));
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        if (!statuses[owner]) continue;
        hg_report report = report_on(&world->running[owner], owner, statuses[owner], stats->time);
        const char *group = hg_solvers[owner]->settings->name;
        for (uint32_t i = 0; i < report.figure_count; i++)
            kept &= add_figure(stats, group, report.figures[i].name, report.figures[i].value);
        kept &= add_figure(stats, group, "steps", (double)report.steps) &&
                add_figure(stats, group, "elements", (double)report.elements);
        non_finite += report.non_finite;
        overflow += report.overflow;
    }
    kept &= add_figure(stats, "faults", "non_finite", (double)non_finite) &&
            add_figure(stats, "faults", "overflow", (double)overflow);
    return kept ? HG_OK : hg_fail_memory();
}

static hg_status collect(hg_world *world, hg_ticket ticket, bool wait, hg_stats **collected) {
    if (!collected) return hg_fail_null("hg_stats_collect");
    *collected = NULL;
    hg_request *request;
    const void *data[HG_REQUEST_READS];
    HG_TRY(hg_request_arrive(world, ticket, wait, &request, data));
    hg_stats *stats = request->stats;
    if (!stats) return hg_fail(HG_ERROR_INVALID, "this ticket is for rays: pass it to hg_rays_collect");
    for (size_t i = 0; i < stats->objects.count; i++) {
        hg_measured_object *object = &stats->objects.items[i];
        read_tally((const uint32_t *)data[HG_OWNER_WORLD] + (size_t)object->slot * WGSL_TALLY_WORDS,
                   (float)stats->offset, &object->figures);
    }
    hg_puppets_gather(stats);
    for (size_t i = 0; i < stats->probes.count; i++)
        stats->probes.items[i].value = ((const wgsl_probe *)data[PROBE_READ])[i].value;
    hg_status status = add_figures(world, stats, data);
    if (status == HG_OK) {
        *collected = stats;
        request->stats = NULL;
    }
    hg_request_close(world, request);
    return status;
}

hg_status hg_stats_collect(hg_world *world, hg_ticket ticket, hg_stats **stats) {
    return collect(world, ticket, false, stats);
}

hg_status hg_stats_wait(hg_world *world, hg_ticket ticket, hg_stats **stats) {
    return collect(world, ticket, true, stats);
}

hg_status hg_stats_read(hg_world *world, double offset, hg_stats **stats) {
    hg_ticket ticket;
    HG_TRY(hg_stats_request(world, offset, &ticket));
    return hg_stats_wait(world, ticket, stats);
}
