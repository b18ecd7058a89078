/* One setting from a command line or a panel: a path, and a value in JSON. */
#include "scene/reader.h"

#include <stdio.h>
#include <string.h>

/* An object's name may hold dots too, so each is tried as the end of it. */
static hg_status find_owner(const hg_world *world, const char *path, hg_object_id *id, const char **name) {
    const char *first_dot = strchr(path, '.');
    if (!first_dot) return hg_fail(HG_ERROR_INVALID, "a path names settings or an object, then a key, as in fire.cell");
    char owner[256];
    for (const char *dot = path + strlen(path); dot > first_dot;) {
        if (*--dot != '.') continue;
        snprintf(owner, sizeof owner, "%.*s", (int)(dot - path), path);
        *name = dot + 1;
        if (hg_object_find(world, owner, id) == HG_OK) return HG_OK;
    }
    bool listed = hg_scene_is_in_group(path, "objects") || hg_scene_is_in_group(path, "probes");
    return listed && strchr(first_dot + 1, '.') ? find_owner(world, first_dot + 1, id, name) : HG_ERROR_UNKNOWN;
}

static hg_status set_path(hg_reader *reader, const char *path, const char *json) {
    hg_object_id id;
    const char *name = NULL;
    hg_type_info info = {.size = sizeof info};
    HG_TRY(find_owner(reader->world, path, &id, &name));
    HG_TRY(hg_object_get_type(reader->world, id, &info));
    HG_TRY(hg_scene_types_read(&reader->arena, &reader->types));
    const hg_scene_type *type = hg_scene_types_find(&reader->types, info.name, info.section);
    bool takes_text = false;
    for (uint32_t i = 0; i < type->info.param_count; i++)
        takes_text |= type->params[i].kind == HG_PARAM_TEXT && hg_same_name(type->params[i].name, name);

    hg_json word = {.kind = HG_JSON_STRING, .string = json, .line = 1};
    const hg_json *value = &word;
    if (!takes_text || *json == '"') {
        hg_status status = hg_json_parse(json, strlen(json), &reader->arena, &value, &reader->line);
        if (status != HG_OK && *json && strchr("\"[{", *json)) return status;
        if (status != HG_OK) value = &word;
    }
    return hg_read_entry_keys(reader, id, type, name, value);
}

hg_status hg_scene_set(hg_world *world, const char *path, const char *json) {
    if (!world || !path || !json) return hg_fail_null("hg_scene_set");
    hg_reader reader = {.world = world};
    hg_status status = set_path(&reader, path, json);
    hg_reader_close(&reader);
    return status == HG_OK ? HG_OK : hg_fail(status, "%.200s: %s", path, hg_last_error());
}
