/* A scene's settings, objects and probes become calls to hearthglass/world.h. */
#include "scene/reader.h"

#include <math.h>
#include <string.h>

/* Fills an object or settings, and has a failure say which. */
static hg_status read_entry(hg_reader *reader, hg_object_id id, const hg_scene_type *type, const hg_json *object) {
    hg_status status = hg_read_entry_keys(reader, id, type, NULL, object);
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
    for (const char *c = name->string; *c; c++) key[length++] = (char)hg_lower(*c);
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
    hg_reader_close(&reader);
    return status;
}
