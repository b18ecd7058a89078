#include "scene/reader.h"

#include <stdio.h>
#include <string.h>

const char *const hg_easing_names[] = {"linear", "step", "in", "out", "smooth", NULL};

hg_status hg_scene_types_read(hg_arena *arena, hg_scene_types *types) {
    hg_type_info info = {.size = sizeof info};
    uint32_t count = 0;
    while (hg_type_get(count, &info) == HG_OK) count++;
    *types = (hg_scene_types){.items = hg_arena_alloc(arena, count + 1, sizeof *types->items)};
    if (!types->items) return hg_fail_memory();
    for (; types->count < count; types->count++) {
        HG_TRY(hg_type_get(types->count, &info));
        hg_param_info *params = hg_arena_alloc(arena, info.param_count + 1, sizeof *params);
        if (!params) return hg_fail_memory();
        for (uint32_t i = 0; i < info.param_count; i++) {
            params[i].size = sizeof *params;
            HG_TRY(hg_param_get(info.key, i, &params[i]));
        }
        types->items[types->count] = (hg_scene_type){info, params};
    }
    return HG_OK;
}

const hg_scene_type *hg_scene_types_find(const hg_scene_types *types, const char *name, bool section) {
    for (uint32_t i = 0; i < types->count; i++)
        if (!types->items[i].info.section == !section && hg_same_name(types->items[i].info.name, name))
            return &types->items[i];
    return NULL;
}

size_t hg_scene_group_length(const hg_scene_type *type, const hg_param_info *param) {
    const char *dot = strchr(param->name, '.');
    size_t length = dot ? (size_t)(dot - param->name) : 0;
    for (uint32_t i = 0; length && i < type->info.param_count; i++)
        if (strncmp(type->params[i].name, param->name, length) == 0 && !type->params[i].name[length]) return 0;
    return length;
}

bool hg_scene_spreads(const hg_param_info *param) {
    if (param->kind == HG_PARAM_QUAT || param->kind == HG_PARAM_BOUNDS) return false;
    return param->min >= 0 || strstr(param->name, "scale") || strstr(param->name, "spacing");
}

static struct hg_lookup_entry *find_entry(const hg_lookup *lookup, const void *key, size_t key_size) {
    uint64_t hash = hg_hash(HG_HASH_SEED, key, key_size);
    for (size_t at = (size_t)(hash ^ hash >> 32);; at++) {
        struct hg_lookup_entry *entry = &lookup->entries[at & (lookup->capacity - 1)];
        if (!entry->key || (entry->key_size == key_size && memcmp(entry->key, key, key_size) == 0)) return entry;
    }
}

void **hg_lookup_slot(hg_lookup *lookup, hg_arena *arena, const void *key, size_t key_size) {
    if (lookup->count * 2 >= lookup->capacity) {
        hg_lookup grown = {.count = lookup->count, .capacity = lookup->capacity ? lookup->capacity * 4 : 64};
        grown.entries = hg_arena_alloc(arena, grown.capacity, sizeof *grown.entries);
        if (!grown.entries) return NULL;
        for (size_t i = 0; i < lookup->capacity; i++) {
            const struct hg_lookup_entry *entry = &lookup->entries[i];
            if (entry->key) *find_entry(&grown, entry->key, entry->key_size) = *entry;
        }
        *lookup = grown;
    }
    struct hg_lookup_entry *entry = find_entry(lookup, key, key_size);
    if (!entry->key) {
        void *copy = hg_arena_alloc(arena, key_size, 1);
        if (!copy) return NULL;
        *entry = (struct hg_lookup_entry){memcpy(copy, key, key_size), key_size, NULL};
        lookup->count++;
    }
    return &entry->value;
}

void hg_reader_close(hg_reader *reader) {
    for (size_t i = 0; i < reader->shapes.capacity; i++)
        if (reader->shapes.entries[i].value) hg_shape_release(reader->shapes.entries[i].value);
    hg_arena_release(&reader->arena);
}

static const char *hint_for_text(const char *text) {
    double number;
    size_t length = strlen(text), used = hg_parse_number(text, length, &number);
    if (!used) return "";
    if (used == length) return ": remove the quotes";
    bool comma = text[used] == ',' && hg_parse_number(text + used + 1, length - used - 1, &number) == length - used - 1;
    return comma ? ": that is a decimal comma; write a point and no quotes, as in 0.5" : "";
}

hg_status hg_reader_wrong_type(hg_reader *reader, const hg_json *value, const char *name, const char *wanted) {
    char found[128];
    const char *hint = "";
    switch (value->kind) {
    case HG_JSON_NULL: snprintf(found, sizeof found, "null"); break;
    case HG_JSON_BOOL: snprintf(found, sizeof found, "%s", value->number != 0 ? "true" : "false"); break;
    case HG_JSON_NUMBER: snprintf(found, sizeof found, "the number %g", value->number); break;
    case HG_JSON_STRING:
        snprintf(found, sizeof found, "the text \"%.80s\"", value->string);
        hint = hint_for_text(value->string);
        break;
    case HG_JSON_ARRAY:
        snprintf(found, sizeof found, "a list of %u", value->count);
        if (value->tight_comma) hint = "; if it has a decimal comma, write a point instead, as in 0.5";
        break;
    default: snprintf(found, sizeof found, "an object"); break;
    }
    return hg_reader_fail(reader, value, "\"%s\" is %s, but must be %s%s", name, found, wanted, hint);
}

hg_status hg_reader_check_repeat(hg_reader *reader, const hg_json *object, const hg_json *member) {
    const hg_json *first = hg_json_get(object, member->key);
    reader->line = member->line;
    if (first == member) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "repeated key \"%.100s\": it is a duplicate of the one on line %u; keep one",
                   member->key, first->line);
}

static hg_status find_name(const char *name, const char *what, const char *const *known, uint32_t *index) {
    for (*index = 0; known[*index]; ++*index)
        if (hg_same_name(known[*index], name)) return HG_OK;
    hg_nearest nearest = {.wanted = name};
    while (*known) hg_nearest_offer(&nearest, *known++);
    return hg_nearest_fail(&nearest, what);
}

hg_status hg_reader_check_keys(hg_reader *reader, const hg_json *object, const char *const *known) {
    HG_JSON_EACH(member, object) {
        uint32_t index;
        HG_TRY(hg_reader_check_repeat(reader, object, member));
        HG_TRY(find_name(member->key, "key", known, &index));
    }
    reader->line = object->line;
    return HG_OK;
}

hg_status hg_read_numbers(hg_reader *reader, const hg_json *value, const char *name, uint32_t count, bool spread,
                          double *numbers) {
    if (value->kind == HG_JSON_NUMBER && (count == 1 || spread)) {
        for (uint32_t i = 0; i < count; i++) numbers[i] = value->number;
        return HG_OK;
    }
    if (count == 1) return hg_reader_wrong_type(reader, value, name, "a number");
    if (value->kind != HG_JSON_ARRAY || value->count != count) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a list of %u numbers%s", count, spread ? ", or one for all" : "");
        return hg_reader_wrong_type(reader, value, name, wanted);
    }
    HG_JSON_EACH(item, value) {
        if (item->kind != HG_JSON_NUMBER) return hg_reader_wrong_type(reader, item, name, "made of numbers");
        *numbers++ = item->number;
    }
    return HG_OK;
}

hg_status hg_read_choice(hg_reader *reader, const hg_json *value, const char *name, const char *const *choices,
                         uint32_t *index) {
    reader->line = value->line;
    if (value->kind == HG_JSON_STRING) return find_name(value->string, name, choices, index);
    char wanted[512] = "one of";
    for (uint32_t i = 0; choices[i]; i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s \"%s\"", i ? "," : "", choices[i]);
    return hg_reader_wrong_type(reader, value, name, wanted);
}

hg_status hg_read_path(hg_reader *reader, const hg_json *value, const char *name, const char **path) {
    if (value->kind != HG_JSON_STRING) return hg_reader_wrong_type(reader, value, name, "a file's path, in quotes");
    char *out = hg_arena_alloc(&reader->arena, strlen(value->string) + 1, 2);
    if (!out) return hg_fail_memory();
    *path = out;
    /* No file's name holds a tab or a backspace: "models\teapot.obj" is a Windows path that was not escaped. */
    static const char controls[] = "\b\f\n\r\t", letters[] = "bfnrt";
    for (const char *c = value->string; *c; c++) {
        const char *control = strchr(controls, *c);
        *out++ = control || *c == '\\' ? '/' : *c;
        if (control) *out++ = letters[control - controls];
    }
    return HG_OK;
}
