/* A scene's settings, objects and probes become calls to hearthglass/world.h. */
#include "scene/reader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The object or settings being filled. */
typedef struct target {
    hg_object_id id;
    const hg_scene_type *type;
    uint32_t *lines; /* Where each parameter was given, to catch "look.color" beside "look": {"color"}. */
} target;

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

static bool is_in_group(const char *name, const char *group) {
    for (; *group; group++, name++)
        if (lower(*name) != lower(*group)) return false;
    return *name == '.';
}

static hg_status fail_unknown_key(const hg_scene_type *type, const char *name) {
    const char *dot = strrchr(name, '.');
    char group[HG_NAME_SIZE], roots[256][32];
    snprintf(group, sizeof group, "%.*s", dot ? (int)(dot - name) : 0, name);
    bool known_group = false;
    for (uint32_t i = 0; i < type->info.param_count; i++)
        known_group |= dot && is_in_group(type->params[i].name, group);

    hg_nearest nearest = {.wanted = known_group ? dot + 1 : name};
    const char *misplaced = NULL;
    size_t root_count = 0;
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        const char *candidate = type->params[i].name, *last = strrchr(candidate, '.');
        if (hg_same_name(last ? last + 1 : candidate, dot ? dot + 1 : name)) misplaced = candidate;
        if (known_group) {
            if (is_in_group(candidate, group)) hg_nearest_offer(&nearest, candidate + strlen(group) + 1);
        } else if (!last) {
            hg_nearest_offer(&nearest, candidate);
        } else if (root_count < HG_COUNT(roots) && !(root_count && is_in_group(candidate, roots[root_count - 1]))) {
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
        if (lower(*type->params[i].name) != lower(*name)) continue;
        if (hg_same_name(type->params[i].name, name)) param = &type->params[i];
        group |= is_in_group(type->params[i].name, name);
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

/* With a null name, `value` holds all of the target's keys. */
static hg_status fill(hg_reader *reader, hg_object_id id, const hg_scene_type *type, const char *name,
                      const hg_json *value) {
    target into = {id, type, hg_alloc(type->info.param_count + 1, sizeof(uint32_t))};
    if (!into.lines) return hg_fail_memory();
    hg_status status = name ? read_named(reader, &into, name, value) : read_members(reader, &into, NULL, value);
    hg_free(into.lines);
    return status;
}

/* Fills an object or settings, and has a failure say which. */
static hg_status read_entry(hg_reader *reader, hg_object_id id, const hg_scene_type *type, const hg_json *object) {
    hg_status status = fill(reader, id, type, NULL, object);
    if (status == HG_OK) return hg_object_set_source(reader->world, id, reader->def.name, object->line);
    const char *cause = hg_last_error(), *kind = type->info.name;
    size_t length = strlen(kind);
    if (strncmp(cause, kind, length) == 0 && (cause[length] == ':' || cause[length] == ' ')) return status;
    const hg_json *name = type->info.section ? NULL : hg_json_get(object, "name");
    if (name && name->kind == HG_JSON_STRING) return hg_fail(status, "%s \"%.100s\": %s", kind, name->string, cause);
    return hg_fail(status, "%s: %s", kind, cause);
}

/* Probes have names of their own, since statistics list them apart from objects. */
static hg_status claim_name(hg_reader *reader, const hg_json *name, bool probe) {
    if (!name || name->kind != HG_JSON_STRING || !*name->string) return HG_OK;
    char key[HG_JSON_MAX_STRING + 1];
    size_t length = 0;
    key[length++] = (char)probe;
    for (const char *c = name->string; *c; c++) key[length++] = (char)lower(*c);
    void **slot = hg_lookup_slot(&reader->names, &reader->arena, key, length);
    if (!slot) return hg_fail_memory();
    const hg_json *first = *slot;
    if (first)
        return hg_reader_fail(reader, name,
                              "duplicate name \"%.100s\": line %u has it already, and letter case does not "
                              "count; rename one",
                              name->string, first->line);
    *slot = (void *)name;
    return HG_OK;
}

static hg_status read_type(hg_reader *reader, const hg_json *object, const char *usual, const hg_scene_type **type) {
    const hg_json *named = hg_json_get(object, "type");
    if (named && named->kind != HG_JSON_STRING)
        return hg_reader_wrong_type(reader, named, "type", "text such as \"body\" or \"collider\"");
    reader->line = named ? named->line : object->line;
    hg_nearest nearest = {.wanted = named ? named->string : usual};
    *type = hg_scene_types_find(&reader->types, nearest.wanted, false);
    if (*type) return HG_OK;
    for (uint32_t i = 0; i < reader->types.count; i++)
        if (!reader->types.items[i].info.section) hg_nearest_offer(&nearest, reader->types.items[i].info.name);
    return hg_nearest_fail(&nearest, "type");
}

static hg_status read_objects(hg_reader *reader, const hg_json *list, const char *key, const char *usual_type) {
    if (list->kind != HG_JSON_ARRAY) return hg_reader_wrong_type(reader, list, key, "a list, as in [{...}, {...}]");
    HG_JSON_EACH(object, list) {
        if (object->kind != HG_JSON_OBJECT)
            return hg_reader_wrong_type(reader, object, key, "made of objects, in braces");
        const hg_scene_type *type = NULL;
        hg_object_id id;
        HG_TRY(read_type(reader, object, usual_type, &type));
        HG_TRY(claim_name(reader, hg_json_get(object, "name"), strcmp(type->info.name, "probe") == 0));
        HG_TRY(hg_object_create(reader->world, type->info.name, &id));
        HG_TRY(read_entry(reader, id, type, object));
    }
    return HG_OK;
}

static hg_status read_section(hg_reader *reader, const hg_json *member) {
    const hg_scene_type *type = hg_scene_types_find(&reader->types, member->key, true);
    if (!type) {
        hg_nearest nearest = {.wanted = member->key};
        hg_nearest_offer(&nearest, "version");
        hg_nearest_offer(&nearest, "objects");
        hg_nearest_offer(&nearest, "probes");
        for (uint32_t i = 0; i < reader->types.count; i++)
            if (reader->types.items[i].info.section) hg_nearest_offer(&nearest, reader->types.items[i].info.name);
        return hg_nearest_fail(&nearest, "key");
    }
    if (member->kind != HG_JSON_OBJECT)
        return hg_reader_wrong_type(reader, member, type->info.name, "an object of settings, in braces");
    hg_object_id id;
    HG_TRY(hg_object_find(reader->world, type->info.name, &id));
    return read_entry(reader, id, type, member);
}

/* Comes before all other keys: a newer file may well have some that we do not know. */
static hg_status check_version(hg_reader *reader, const hg_json *version) {
    if (version->kind != HG_JSON_NUMBER || version->number < 1 || version->number != floor(version->number))
        return hg_reader_wrong_type(reader, version, "version", "the number 1");
    if (version->number <= HG_SCENE_VERSION) return HG_OK;
    return hg_reader_fail(reader, version,
                          "\"version\" is %g, which is newer than this Hearthglass (%s) can read; it "
                          "reads version %d: upgrade it",
                          version->number, HG_VERSION, HG_SCENE_VERSION);
}

static hg_status read_scene(hg_reader *reader, const hg_json *root) {
    if (root->kind != HG_JSON_OBJECT)
        return hg_reader_fail(reader, root, "a scene is an object in braces, such as {\"version\": 1}");
    const hg_json *version = hg_json_get(root, "version");
    if (version) HG_TRY(check_version(reader, version));
    HG_JSON_EACH(member, root) {
        HG_TRY(hg_reader_check_repeat(reader, root, member));
        if (hg_same_name(member->key, "objects"))
            HG_TRY(read_objects(reader, member, "objects", HG_SCENE_USUAL_TYPE));
        else if (hg_same_name(member->key, "probes"))
            HG_TRY(read_objects(reader, member, "probes", "probe"));
        else if (member != version && !hg_same_name(member->key, "$schema"))
            HG_TRY(read_section(reader, member));
    }
    return version ? HG_OK : hg_reader_fail(reader, root, "\"version\" is missing: add \"version\": 1");
}

static hg_status load(hg_reader *reader, hg_device *device) {
    const char *text = reader->def.text ? reader->def.text : "";
    size_t length = reader->def.text ? reader->def.length : 0;
    if (length > HG_SCENE_MAX_BYTES)
        return hg_fail(HG_ERROR_CAPACITY, "the file is larger than the limit of %d MiB: use \"repeat\", or mesh files",
                       HG_SCENE_MAX_BYTES >> 20);
    const hg_json *root = NULL;
    HG_TRY(hg_json_decode(&text, &length, &reader->arena));
    HG_TRY(hg_json_parse(text, length, &reader->arena, &root, &reader->line));
    HG_TRY(hg_scene_types_read(&reader->arena, &reader->types));
    HG_TRY(hg_world_create(device, &reader->world));
    return read_scene(reader, root);
}

static void close_reader(hg_reader *reader) {
    for (size_t i = 0; i < reader->shapes.capacity; i++)
        if (reader->shapes.entries[i].value) hg_shape_release(reader->shapes.entries[i].value);
    hg_arena_release(&reader->arena);
}

void hg_scene_def_init(hg_scene_def *def, uint32_t size) {
    hg_sized_init(def, size, &(hg_scene_def){.name = "scene"}, sizeof *def);
}

hg_status hg_scene_load(hg_device *device, const hg_scene_def *def, hg_world **world) {
    if (!def || !world) return hg_fail_null("hg_scene_load");
    *world = NULL;
    hg_reader reader = {.def = hg_scene_def_default(), .line = 1};
    HG_TRY(hg_sized_read(&reader.def, sizeof reader.def, def, "hg_scene_def"));
    if (!reader.def.name) reader.def.name = "scene";
    hg_status status = load(&reader, device);
    if (status == HG_OK) {
        *world = reader.world;
    } else {
        hg_set_error("%s:%u: %s", reader.def.name, reader.line, hg_last_error());
        if (reader.world) hg_world_destroy(reader.world);
    }
    close_reader(&reader);
    return status;
}

/* ---- One setting from a command line ---- */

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
    bool listed = is_in_group(path, "objects") || is_in_group(path, "probes");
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
    return fill(reader, id, type, name, value);
}

hg_status hg_scene_set(hg_world *world, const char *path, const char *json) {
    if (!world || !path || !json) return hg_fail_null("hg_scene_set");
    hg_reader reader = {.world = world};
    hg_status status = set_path(&reader, path, json);
    close_reader(&reader);
    return status == HG_OK ? HG_OK : hg_fail(status, "%.200s: %s", path, hg_last_error());
}
