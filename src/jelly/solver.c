/* The jelly solver as the world sees it: its life, its objects, its queries and its checkpoints. */
#include "exchange/rays.gen.h"
#include "jelly/jelly.h"

#include <string.h>

#define RAY_THREADS 4096 /* For each body. */

static hg_status create(const hg_context *context, hg_solver_instance *instance) {
    hg_jelly *jelly = hg_alloc(1, sizeof *jelly);
    if (!jelly) return hg_fail_memory();
    instance->self = jelly;
    jelly->context = context;
    jelly->scope = hg_scope_create(context->device, "jelly");
    hg_scope_inherit(jelly->scope, hg_exchange_scope(context->exchange));
#define BUFFER(name, bytes) jelly->buffers.name = hg_buffer_create(jelly->scope, #name, bytes)
    const uint64_t unsized = 1024;
    BUFFER(traits, unsized), BUFFER(cubes, unsized), BUFFER(links, unsized), BUFFER(tables, unsized);
    BUFFER(states, unsized), BUFFER(nodes, unsized), BUFFER(surfels, unsized);
    BUFFER(skin_points, unsized), BUFFER(frames, unsized), BUFFER(skin_vertices, unsized),
        BUFFER(skin_indices, unsized);
    BUFFER(face_vertices, unsized), BUFFER(face_indices, unsized), BUFFER(eyelids, HG_JELLY_MAX_BODIES * sizeof(float));
    BUFFER(mark_vertices, unsized), BUFFER(mark_indices, unsized), BUFFER(bead_vertices, unsized),
        BUFFER(bead_indices, unsized);
    BUFFER(commons, sizeof(wgsl_jelly_yard) + unsized);
    BUFFER(prop_instances, 2 * WGSL_JELLY_PROPS * sizeof(wgsl_view_instance));
    instance->status = BUFFER(status, sizeof(wgsl_jelly_status));
#undef BUFFER
    hg_bind(jelly->scope, "node_rows", jelly->buffers.nodes);
    hg_bind(jelly->scope, "finished_frames", jelly->buffers.frames);
    hg_bind(jelly->scope, "skin_words", jelly->buffers.skin_vertices);
    for (int i = 0; i < HG_MAX_GRIPS; i++) jelly->hands.list[i].body = HG_CAGE_NONE;
    jelly->progress.bounds = HG_BOUNDS_EMPTY;
    jelly->needs_layout = true;

    instance->bounds = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < context->object_slots; i++)
        if (context->objects[i] && context->objects[i]->type == &hg_jelly_type)
            instance->bounds = hg_bounds_union(instance->bounds, hg_object_bounds(context->objects[i]));
    return hg_gpu_status(context->device);
}

static void destroy(void *self) {
    hg_jelly *jelly = self;
    for (size_t i = 0; i < jelly->moulds.count; i++) hg_mould_destroy(jelly->moulds.items[i]);
    hg_jelly_release_props(jelly);
    hg_scope_destroy(jelly->scope);
    hg_free(jelly->moulds.items);
    hg_free(jelly->bodies.items);
    hg_free(jelly->traits.items);
    hg_free(jelly->tears.items);
    hg_free(jelly);
}

/* ---- Objects ---- */

static void disturb(hg_jelly *jelly) {
    jelly->progress.disturbed = true;
    jelly->progress.settled = false;
}

static hg_status find_mould(hg_jelly *jelly, hg_object *object, hg_mould **mould) {
    hg_recipe recipe;
    HG_TRY(hg_jelly_recipe(jelly->context, object, &recipe));
    uint64_t wanted = hg_hash(HG_HASH_SEED, &recipe, sizeof recipe);
    for (size_t i = 0; i < jelly->moulds.count; i++) {
        *mould = jelly->moulds.items[i];
        if (!(*mould)->piece && hg_hash(HG_HASH_SEED, &(*mould)->recipe, sizeof recipe) == wanted) return HG_OK;
    }
    if (!hg_array_reserve(jelly->moulds, jelly->moulds.count + 1)) return hg_fail_memory();
    HG_TRY(hg_object_blame(object, hg_mould_create(object->common.shape, &recipe, NULL, mould)));
    jelly->moulds.items[jelly->moulds.count++] = *mould;
    return HG_OK;
}

static hg_status add(void *self, hg_object *object) {
    hg_jelly *jelly = self;
    disturb(jelly);
    jelly->skin_revision++;
    if (object->type != &hg_jelly_type) return hg_jelly_add_prop(jelly, object);
    if (jelly->bodies.count + object->copy_count > HG_JELLY_MAX_BODIES)
        return hg_object_fail(object, "a world holds at most %u jellies: remove some", HG_JELLY_MAX_BODIES);
    hg_jelly_body body = {.object = object, .size = hg_jelly_size(object)};
    body.pace = hg_jelly_pace(jelly->context, body.size);
    HG_TRY(find_mould(jelly, object, &body.mould));
    if (!hg_array_reserve(jelly->bodies, jelly->bodies.count + object->copy_count)) return hg_fail_memory();
    for (; body.copy < object->copy_count; body.copy++) jelly->bodies.items[jelly->bodies.count++] = body;
    jelly->needs_layout = true;
    return HG_OK;
}

static void remove_object(void *self, hg_object *object) {
    hg_jelly *jelly = self;
    disturb(jelly);
    if (object->type != &hg_jelly_type) {
        hg_jelly_place_prop(jelly, object, true);
        return;
    }
    size_t kept = 0;
    for (size_t i = 0; i < jelly->bodies.count; i++)
        if (jelly->bodies.items[i].object != object) jelly->bodies.items[kept++] = jelly->bodies.items[i];
    jelly->bodies.count = kept;
    jelly->needs_layout = true;
}

/* Moving or throwing a jelly by its parameters starts it again from there. */
static bool restarts(const hg_param *param) {
    static const char *const names[] = {"position", "rotation", "angles", "velocity", "spin"};
    for (size_t i = 0; i < HG_COUNT(names); i++)
        if (strcmp(param->name, names[i]) == 0) return true;
    return false;
}

static void changed(void *self, hg_object *object, const hg_param *param) {
    hg_jelly *jelly = self;
    disturb(jelly);
    jelly->needs_traits = true;
    if (object->type == &hg_swing_type || object->type == &hg_trampoline_type)
        hg_jelly_place_prop(jelly, object, false);
    for (size_t i = 0; i < jelly->bodies.count && restarts(param); i++) {
        if (jelly->bodies.items[i].object != object) continue;
        jelly->bodies.items[i].origin = HG_JELLY_NEW;
        jelly->needs_layout = true;
    }
}

static hg_status commit(void *self) {
    hg_jelly *jelly = self;
    if (jelly->needs_layout) {
        HG_TRY(hg_jelly_lay_out(jelly));
    } else if (jelly->needs_traits && jelly->traits.count) {
        for (size_t i = 0; i < jelly->traits.count; i++)
            hg_jelly_describe(jelly, &jelly->bodies.items[i], &jelly->traits.items[i]);
        hg_buffer_write(jelly->buffers.traits, 0, jelly->traits.items,
                        jelly->traits.count * sizeof *jelly->traits.items);
    }
    jelly->needs_traits = false;
    return HG_OK;
}

static bool asleep(const void *self) { return ((const hg_jelly *)self)->progress.settled; }

/* ---- Queries ---- */

static void measure(void *self) {
    hg_jelly *jelly = self;
    hg_dispatch_3d(jelly->scope, "jelly/query.wgsl:tally_bodies", hg_ceil_div(jelly->bodies.count + 1, WGSL_JELLY_WIDE),
                   1, 1);
}

static void report(hg_report *report) {
    const wgsl_jelly_status *status = report->status;
    report->steps = status->ticks;
    report->elements = status->nodes;
    report->non_finite = status->non_finite;
    hg_report_add(report, "bodies", status->bodies);
    hg_report_add(report, "awake", status->awake);
    hg_report_add(report, "substeps", status->substeps);
    hg_report_add(report, "speed", hg_jelly_from_ordered(status->speed));
    hg_report_add(report, "least_volume_ratio", status->tightest ? -hg_jelly_from_ordered(status->tightest) : 1);
    hg_report_add(report, "repairs", status->repairs);
    hg_report_add(report, "backtracks", status->backtracks);
    hg_report_add(report, "floor_penetration", fmaxf(hg_jelly_from_ordered(status->deepest), 0));
    hg_report_add(report, "grip_lead", hg_jelly_from_ordered(status->lead));
    hg_report_add(report, "riders", status->riders);
    hg_report_add(report, "swing_angle", status->swing_angle / HG_RADIANS);
    hg_report_add(report, "mat_sag", status->mat_sag);
}

static void raycast(void *self, uint32_t count) {
    hg_jelly *jelly = self;
    if (count == 0 || jelly->bodies.count == 0) return;
    for (int naming = 0; naming < 2; naming++) {
        hg_bind_constant(jelly->scope, "NAMING_HITS", naming);
        hg_jelly_dispatch(jelly, "jelly/query.wgsl:cast_rays", HG_MIN(jelly->most.triangles, RAY_THREADS));
    }
    hg_dispatch(jelly->scope, "jelly/query.wgsl:answer_rays", 1);
}

/* ---- Checkpoints ---- */

/* Pieces are made again by tearing the bodies just as they were torn. */
static void archive_tears(hg_jelly *jelly, hg_archive *archive) {
    struct {
        uint32_t count;
        hg_jelly_tear list[HG_JELLY_MAX_TEARS];
    } tears = {.count = (uint32_t)jelly->tears.count};
    for (uint32_t i = 0; i < tears.count; i++) tears.list[i] = jelly->tears.items[i];
    hg_archive_value(archive, "tears", tears);
    for (uint32_t i = 0; archive->restoring && archive->status == HG_OK && i < HG_MIN(tears.count, HG_JELLY_MAX_TEARS);
         i++) {
        archive->status = hg_jelly_tear_body(jelly, tears.list[i]);
        if (archive->status == HG_OK) archive->status = commit(jelly);
    }
}

static void archive(void *self, hg_archive *archive) {
    hg_jelly *jelly = self;
    archive_tears(jelly, archive);
    hg_archive_value(archive, "progress", jelly->progress);
    if (!hg_archive_check_flags(archive, "progress", &jelly->progress.disturbed, 3)) return;
    hg_archive_buffer(archive, "states", jelly->buffers.states);
    hg_archive_buffer(archive, "nodes", jelly->buffers.nodes);
    hg_archive_buffer(archive, "surfels", jelly->buffers.surfels);
    hg_archive_buffer(archive, "commons", jelly->buffers.commons);
    if (archive->restoring) hg_jelly_refresh(jelly, false);
}

static const hg_type *const types[] = {&hg_jelly_type, &hg_swing_type, &hg_trampoline_type, NULL};

static hg_resolution resolution(const hg_context *context, const hg_object *object) {
    hg_recipe recipe;
    bool moulded = object->type == &hg_jelly_type && hg_jelly_recipe(context, object, &recipe) == HG_OK;
    return (hg_resolution){moulded ? recipe.cell : 0};
}

const hg_solver hg_jelly_solver = {.owner = HG_OWNER_JELLY,
                                   .settings = &hg_jelly_section,
                                   .types = types,
                                   .check = hg_jelly_check,
                                   .resolution = resolution,
                                   .create = create,
                                   .destroy = destroy,
                                   .add = add,
                                   .remove = remove_object,
                                   .changed = changed,
                                   .commit = commit,
                                   .publish = hg_jelly_publish,
                                   .advance = hg_jelly_advance,
                                   .collect = hg_jelly_collect,
                                   .asleep = asleep,
                                   .present = hg_jelly_present,
                                   .stirs = hg_jelly_stirs,
                                   .measure = measure,
                                   .report = report,
                                   .raycast = raycast,
                                   .archive = archive};
