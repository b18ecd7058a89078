/* The keys of one object or section, nested or dotted, are matched to its parameters. */
#include "scene/reader.h"

#include <stdio.h>
#include <string.h>

/* The object or settings being filled. */
typedef struct target {
    hg_object_id id;
    const hg_scene_type *type;
    uint32_t *lines; /* Where each parameter was given, to catch "look.color" beside "look": {"color"}. */
} target;

bool hg_scene_is_in_group(const char *name, const char *group) {
    for (; *group; group++, name++)
        if (hg_lower(*name) != hg_lower(*group)) return false;
    return *name == '.';
}

static hg_status fail_unknown_key(const hg_scene_type *type, const char *name) {
    const char *dot = strrchr(name, '.');
    char group[HG_NAME_SIZE], roots[256][32];
    snprintf(group, sizeof group, "%.*s", dot ? (int)(dot - name) : 0, name);
    bool known_group = false;
    for (uint32_t i = 0; i < type->info.param_count; i++)
        known_group |= dot && hg_scene_is_in_group(type->params[i].name, group);

    hg_nearest nearest = {.wanted = known_group ? dot + 1 : name};
    const char *misplaced = NULL;
    size_t root_count = 0;
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        const char *candidate = type->params[i].name, *last = strrchr(candidate, '.');
        if (hg_same_name(last ? last + 1 : candidate, dot ? dot + 1 : name)) misplaced = candidate;
        if (known_group) {
            if (hg_scene_is_in_group(candidate, group)) hg_nearest_offer(&nearest, candidate + strlen(group) + 1);
        } else if (!last) {
            hg_nearest_offer(&nearest, candidate);
        } else if (root_count < HG_COUNT(roots) &&
                   !(root_count && hg_scene_is_in_group(candidate, roots[root_count - 1]))) {
            snprintf(roots[root_count], sizeof roots[0], "%.*s", (int)strcspn(candidate, "."), candidate);
            hg_nearest_offer(&nearest, roots[root_count++]);
        }
    }
    if (misplaced) nearest.best = misplaced;
    hg_status status = hg_nearest_fail(&nearest, "key");
    return known_group ? hg_fail(status, "in \"%s\": %s", group, hg_last_error()) : status;
}

static hg_status read_members(hg_reader *reader, const target *into, const char *group, const hg_json *object);

static hg_status read_named(hg_reader *reader, const target *into, const char *name, const hg_json *value) {
    const hg_scene_type *type = into->type;
    const hg_param_info *param = NULL;
    bool group = false;
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        if (hg_lower(*type->params[i].name) != hg_lower(*name)) continue;
        if (hg_same_name(type->params[i].name, name)) param = &type->params[i];
        group |= hg_scene_is_in_group(type->params[i].name, name);
    }
    bool varying = param && (hg_json_get(value, "keys") || hg_json_get(value, "tiers"));
    if (group && value->kind == HG_JSON_OBJECT && !varying) return read_members(reader, into, name, value);
    if (!param && group) return hg_reader_wrong_type(reader, value, name, "an object, in braces");
    if (!param) return fail_unknown_key(type, name);
    uint32_t *line = &into->lines[param - type->params];
    if (*line)
        return hg_reader_fail(reader, value, "repeated key \"%s\": it is a duplicate of the one on line %u; keep one",
                              param->name, *line);
    *line = value->line;
    return hg_read_param(reader, into->id, param, value);
}

static hg_status read_members(hg_reader *reader, const target *into, const char *group, const hg_json *object) {
    HG_JSON_EACH(member, object) {
        HG_TRY(hg_reader_check_repeat(reader, object, member));
        if (!group && !into->type->info.section && hg_same_name(member->key, "type")) continue;
        char name[HG_NAME_SIZE];
        if (group) snprintf(name, sizeof name, "%.60s.%.60s", group, member->key);
        HG_TRY(read_named(reader, into, group ? name : member->key, member));
    }
    return HG_OK;
}

hg_status hg_read_entry_keys(hg_reader *reader, hg_object_id id, const hg_scene_type *type, const char *name,
                             const hg_json *value) {
    target into = {id, type, hg_alloc(type->info.param_count + 1, sizeof(uint32_t))};
    if (!into.lines) return hg_fail_memory();
    hg_status status = name ? read_named(reader, &into, name, value) : read_members(reader, &into, NULL, value);
    hg_free(into.lines);
    return status;
}
