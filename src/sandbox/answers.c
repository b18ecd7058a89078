/* What shells can ask about, in JSON. */
#include "sandbox/objects.h"
#include "sandbox/xr.h"

#include <stdlib.h>

#define QUESTION(name) static hg_status name(hg_sandbox *sandbox, const char *argument, hg_text *out)

/* Empty text is null. */
static void put_optional(hg_text *out, const char *key, const char *text) {
    hg_put_key(out, key);
    if (text && text[0])
        hg_text_quote(out, text);
    else
        hg_text_add(out, "null");
}

static void put_scene(const hg_sandbox *sandbox, hg_text *out) {
    const hg_world *world = sandbox->world;
    hg_object_id about = hg_find_named(world, "about");
    const char *title = hg_read_text(world, about, "title"), *warning;
    hg_put_string(out, "scene", sandbox->name);
    hg_put_string(out, "title", title[0] ? title : sandbox->name);
    hg_put_string(out, "exhibit", hg_read_text(world, about, "exhibit"));
    hg_put_string(out, "description", hg_read_text(world, about, "description"));
    hg_put_number(out, "generation", sandbox->generation);
    hg_put_number(out, "revision", sandbox->revision);
    put_optional(out, "selection", hg_read_name(world, sandbox->selection));
    put_optional(out, "character", hg_read_name(world, sandbox->character));
    hg_put_open(out, "counts", '[');
    for (uint32_t i = 0; i < sandbox->survey.count_count; i++) {
        hg_put_open(out, NULL, '{');
        hg_put_string(out, "name", sandbox->survey.counts[i].name);
        hg_put_number(out, "count", sandbox->survey.counts[i].count);
        hg_text_add(out, "}");
    }
    hg_text_add(out, "]");
    hg_put_open(out, "warnings", '[');
    for (uint32_t i = 0; (warning = hg_world_get_warning(world, i)) != NULL; i++) hg_put_string(out, NULL, warning);
    hg_text_add(out, "]");
}

static void put_pace(const hg_sandbox *sandbox, hg_text *out) {
    hg_device_usage usage = {.size = sizeof usage};
    hg_device_get_usage(sandbox->device, &usage);
    hg_put_number(out, "time", hg_world_get_time(sandbox->world));
    hg_put_number(out, "tick", (double)hg_world_get_tick(sandbox->world));
    hg_put_bool(out, "paused", sandbox->paused);
    hg_put_bool(out, "asleep", hg_world_is_asleep(sandbox->world));
    hg_put_number(out, "speed", sandbox->speed);
    hg_put_number(out, "pace", (float)sandbox->pace);
    hg_put_number(out, "frame_ms", (float)(1000 * sandbox->frame_seconds));
    hg_put_string(out, "quality", hg_quality_name(sandbox->quality));
    hg_put_bool(out, "automatic", sandbox->automatic);
    hg_put_bool(out, "adapt", sandbox->adapting);
    hg_put_number(out, "resolution", sandbox->resolution);
    hg_put_number(out, "bytes", (double)usage.bytes);
}

QUESTION(status) {
    (void)argument;
    hg_text_add(out, "{");
    put_scene(sandbox, out);
    put_pace(sandbox, out);
    hg_put_string(out, "tool", hg_tool_names[sandbox->tool]);
    hg_put_string(out, "gizmo", hg_gizmo_mode_names[sandbox->gizmo.mode]);
    hg_put_string(out, "camera", sandbox->rig.flying ? "fly" : "orbit");
    hg_put_string(out, "cursor", hg_pointers_cursor(sandbox));
    hg_put_bool(out, "muted", sandbox->muted);
    hg_put_bool(out, "hand", sandbox->hand_preview);
    hg_put_bool(out, "profile", sandbox->profiling);
    hg_put_string(out, "debug_view", sandbox->debug_view[0] ? sandbox->debug_view : "none");
    hg_put_string(out, "skip", sandbox->skip);
    hg_put_bool(out, "immersive", sandbox->xr);
    put_optional(out, "notice", sandbox->notice_left > 0 ? sandbox->notice : NULL);
    put_optional(out, "error", sandbox->error);
    hg_text_add(out, "}");
    return HG_OK;
}

QUESTION(gallery) {
    (void)argument;
    hg_text_add(out, "[");
    for (const hg_gallery_entry *entry = sandbox->gallery; entry < sandbox->gallery + sandbox->gallery_count; entry++) {
        hg_put_open(out, NULL, '{');
        hg_put_string(out, "name", entry->name);
        hg_put_string(out, "title", entry->title);
        hg_put_string(out, "exhibit", entry->exhibit);
        hg_put_string(out, "description", entry->description);
        hg_text_add(out, "}");
    }
    hg_text_add(out, "]");
    return HG_OK;
}

static int slowest_first(const void *first, const void *second) {
    const hg_pass_time *a = first, *b = second;
    return (a->milliseconds < b->milliseconds) - (a->milliseconds > b->milliseconds);
}

QUESTION(profile) {
    (void)argument;
    HG_ARRAY(hg_pass_time) passes = {0};
    hg_pass_time pass;
    for (uint32_t i = 0; hg_device_get_pass_time(sandbox->device, i, &pass) == HG_OK; i++)
        if (!hg_array_push(passes, pass)) break;
    if (passes.count) qsort(passes.items, passes.count, sizeof pass, slowest_first);
    double frames = (double)HG_MAX(sandbox->profiled_frames, 1);
    hg_text_add(out, "[");
    for (size_t i = 0; i < passes.count && passes.items[i].calls; i++) {
        hg_put_open(out, NULL, '{');
        hg_put_string(out, "name", passes.items[i].name);
        hg_put_number(out, "ms", (float)(passes.items[i].milliseconds / frames));
        hg_put_number(out, "calls", (float)((double)passes.items[i].calls / frames));
        hg_text_add(out, "}");
    }
    hg_text_add(out, "]");
    hg_free(passes.items);
    return HG_OK;
}

QUESTION(errors) {
    (void)argument;
    const char *error;
    hg_text_add(out, "[");
    for (uint32_t i = 0; (error = hg_device_get_error(sandbox->device, i)) != NULL; i++)
        hg_put_string(out, NULL, error);
    hg_text_add(out, "]");
    return HG_OK;
}

QUESTION(scene) {
    (void)argument;
    char *json;
    hg_edit_clear_shots(sandbox);
    HG_TRY(hg_scene_save(sandbox->world, &json));
    hg_text_add(out, json);
    hg_free(json);
    return HG_OK;
}

QUESTION(view) {
    (void)argument;
    hg_camera camera = hg_rig_camera(&sandbox->rig);
    hg_text_add(out, "{");
    hg_put_vec3(out, "position", camera.position);
    hg_put_vec3(out, "target", camera.target);
    hg_put_number(out, "fov", camera.fov);
    hg_put_key(out, "xr");
    hg_xr_write_view(sandbox, out);
    hg_text_add(out, "}");
    return HG_OK;
}

QUESTION(locate) {
    hg_object_id id;
    HG_TRY(hg_object_find(sandbox->world, argument, &id));
    hg_vec3 position = hg_read_vec3(sandbox->world, id, "position");
    if (sandbox->xr) {
        hg_text_vec3(out, hg_xr_to_room(sandbox, position));
        return HG_OK;
    }
    hg_vec2 place = hg_rig_project(&sandbox->rig, position);
    float units = (float)sandbox->height / sandbox->pixel_ratio;
    hg_text_add(out, "[");
    hg_put_number(out, NULL, (place.x + sandbox->rig.aspect / 2) * units);
    hg_put_number(out, NULL, (place.y + 0.5f) * units);
    hg_text_add(out, "]");
    return HG_OK;
}

/* Those that other files write. */
#define RELAYED(name, ...)                                                                                             \
    QUESTION(name) {                                                                                                   \
        (void)argument;                                                                                                \
        return __VA_ARGS__;                                                                                            \
    }
RELAYED(objects, (hg_panels_write_objects(sandbox, out), HG_OK))
RELAYED(panel, hg_panels_write_panel(sandbox, argument, out))
RELAYED(help, (hg_keys_write_help(sandbox, out), HG_OK))
RELAYED(probe, (hg_text_add(out, sandbox->probe.answer ? sandbox->probe.answer : "null"), HG_OK))
RELAYED(scene_link, hg_link_write(sandbox, out))

static hg_status answer(hg_sandbox *sandbox, const char *name, const char *argument) {
    static const struct {
        const char *name;
        hg_status (*write)(hg_sandbox *, const char *, hg_text *);
    } questions[] = {{"status", status}, {"gallery", gallery}, {"objects", objects}, {"panel", panel},
                     {"help", help},     {"probe", probe},     {"profile", profile}, {"errors", errors},
                     {"scene", scene},   {"link", scene_link}, {"view", view},       {"locate", locate}};
    if (!sandbox || !name) return hg_fail_null("hg_sandbox_query");
    sandbox->answer.length = 0;
    sandbox->answer.failed = false;
    for (size_t i = 0; i < HG_COUNT(questions); i++) {
        if (!hg_same_name(name, questions[i].name)) continue;
        HG_TRY(questions[i].write(sandbox, argument, &sandbox->answer));
        return sandbox->answer.failed ? hg_fail_memory() : HG_OK;
    }
    hg_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < HG_COUNT(questions); i++) hg_nearest_offer(&nearest, questions[i].name);
    return hg_nearest_fail(&nearest, "question");
}

const char *hg_sandbox_query(hg_sandbox *sandbox, const char *name, const char *argument) {
    return answer(sandbox, name, argument ? argument : "") == HG_OK ? sandbox->answer.data : NULL;
}
