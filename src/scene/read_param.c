/* One parameter from JSON: a plain value, keyframes or a value for each tier. */
#include "scene/reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static hg_status read_hex_color(hg_reader *reader, const hg_json *value, const char *name, double *linear) {
    const char *text = value->string;
    size_t digits = *text == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return hg_reader_wrong_type(reader, value, name,
                                    "a colour: \"#rrggbb\", or a list of linear red, green and blue");
    unsigned long packed = strtoul(text + 1, NULL, 16), bits = digits == 3 ? 4 : 8, full = (1ul << bits) - 1;
    for (unsigned long i = 0; i < 3; i++) {
        double srgb = (double)(packed >> (2 - i) * bits & full) / (double)full;
        linear[i] = (float)(srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4));
    }
    return HG_OK;
}

static hg_status read_bounds(hg_reader *reader, const hg_json *value, const char *name, double *numbers) {
    bool list = value->kind == HG_JSON_ARRAY;
    if (list && value->count == 6) return hg_read_numbers(reader, value, name, 6, false, numbers);
    if (!list || value->count != 2 || value[1].kind != HG_JSON_ARRAY)
        return hg_reader_wrong_type(reader, value, name, "two corners, as in [[0, 0, 0], [2, 1, 1]]");
    HG_TRY(hg_read_numbers(reader, value + 1, name, 3, false, numbers));
    return hg_read_numbers(reader, hg_json_next(value + 1), name, 3, false, numbers + 3);
}

static hg_status read_scalar(hg_reader *reader, const hg_json *value, const hg_param_info *param, double *number) {
    if (value->kind == HG_JSON_NUMBER) {
        *number = value->number;
        return HG_OK;
    }
    char wanted[128];
    snprintf(wanted, sizeof wanted, "a %snumber from %g to %g%s%s", param->kind == HG_PARAM_INT ? "whole " : "",
             param->min, param->max, param->unit && *param->unit ? " " : "", param->unit ? param->unit : "");
    return hg_reader_wrong_type(reader, value, param->name, wanted);
}

/* Fills param->value_count numbers. The world checks their range. */
static hg_status read_plain(hg_reader *reader, const hg_json *value, const hg_param_info *param, double *numbers) {
    uint32_t choice = 0;
    switch (param->kind) {
    case HG_PARAM_BOOL:
        if (value->kind != HG_JSON_BOOL) return hg_reader_wrong_type(reader, value, param->name, "true or false");
        numbers[0] = value->number;
        return HG_OK;
    case HG_PARAM_CHOICE:
        HG_TRY(hg_read_choice(reader, value, param->name, param->choices, &choice));
        numbers[0] = choice;
        return HG_OK;
    case HG_PARAM_INT:
    case HG_PARAM_FLOAT: return read_scalar(reader, value, param, numbers);
    case HG_PARAM_BOUNDS: return read_bounds(reader, value, param->name, numbers);
    default: break;
    }
    if (param->kind == HG_PARAM_COLOR && value->kind == HG_JSON_STRING)
        return read_hex_color(reader, value, param->name, numbers);
    bool zero = value->kind == HG_JSON_NUMBER && value->number == 0;
    return hg_read_numbers(reader, value, param->name, param->value_count, zero || hg_scene_spreads(param), numbers);
}

static hg_status read_key(hg_reader *reader, const hg_json *item, const hg_param_info *param, uint32_t easing,
                          hg_key *key) {
    if (item->kind != HG_JSON_ARRAY || item->count < 2 || item->count > 3 || item[1].kind != HG_JSON_NUMBER ||
        (item->count == 3 && hg_json_next(item + 2)->kind != HG_JSON_STRING))
        return hg_reader_wrong_type(reader, item, param->name, "keyed as [time, value] or [time, value, \"easing\"]");
    key->time = item[1].number;
    HG_TRY(read_plain(reader, item + 2, param, key->values));
    if (item->count == 3) HG_TRY(hg_read_choice(reader, hg_json_next(item + 2), "easing", hg_easing_names, &easing));
    key->easing = (hg_easing)easing;
    return HG_OK;
}

static hg_status read_keys(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *value) {
    const hg_json *list = hg_json_get(value, "keys"), *named_easing = hg_json_get(value, "easing");
    uint32_t easing = HG_EASE_LINEAR, count = 0;
    if (named_easing) HG_TRY(hg_read_choice(reader, named_easing, "easing", hg_easing_names, &easing));
    if (list->kind != HG_JSON_ARRAY || !list->count)
        return hg_reader_wrong_type(reader, list, param->name, "keyed as {\"keys\": [[time, value], ...]}");
    /* Each key is three values at least, which bounds what a list of something else can make us allocate. */
    hg_key *keys = hg_alloc(list->descendants / 3 + 1, sizeof *keys);
    if (!keys) return hg_fail_memory();
    hg_status status = HG_OK;
    HG_JSON_EACH(item, list)
    if (status == HG_OK) status = read_key(reader, item, param, easing, &keys[count++]);
    if (status == HG_OK) {
        reader->line = list->line;
        status = hg_object_set_keys(reader->world, id, param->name, keys, count);
    }
    hg_free(keys);
    return status;
}

static hg_status read_tiers(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *list) {
    if (list->kind != HG_JSON_ARRAY || list->count != HG_QUALITY_COUNT)
        return hg_reader_wrong_type(reader, list, param->name, "tiered as {\"tiers\": [low, medium, high, ultra]}");
    double numbers[HG_QUALITY_COUNT * HG_PARAM_MAX_VALUES];
    uint32_t count = 0;
    HG_JSON_EACH(item, list) {
        HG_TRY(read_plain(reader, item, param, numbers + count));
        count += param->value_count;
    }
    reader->line = list->line;
    return hg_object_set_tiers(reader->world, id, param->name, numbers, count);
}

static hg_status read_varying(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *value) {
    const hg_json *tiers = hg_json_get(value, "tiers"), *keys = hg_json_get(value, "keys");
    if (hg_reader_check_keys(reader, value, (const char *const[]){"keys", "easing", "tiers", NULL}) != HG_OK)
        return hg_fail(HG_ERROR_INVALID, "\"%s\" takes a plain value, keyframes or tiers: %s", param->name,
                       hg_last_error());
    if (tiers && value->count == 1) return read_tiers(reader, id, param, tiers);
    if (keys && !tiers) return read_keys(reader, id, param, value);
    return hg_reader_fail(reader, value, "\"%s\" takes either \"keys\", with an optional \"easing\", or \"tiers\"",
                          param->name);
}

static hg_status read_text(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *value) {
    const char *text = value->string;
    if (param->flags & HG_PARAM_PATH)
        HG_TRY(hg_read_path(reader, value, param->name, &text));
    else if (value->kind != HG_JSON_STRING)
        return hg_reader_wrong_type(reader, value, param->name, "text, in quotes");
    else if (value->stray_backslash)
        return hg_reader_fail(reader, value, "\"%s\" has a backslash that starts no escape: write \\\\", param->name);
    return hg_object_set_text(reader->world, id, param->name, text);
}

hg_status hg_read_param(hg_reader *reader, hg_object_id id, const hg_param_info *param, const hg_json *value) {
    reader->line = value->line;
    if (param->kind == HG_PARAM_TEXT) return read_text(reader, id, param, value);
    if (param->kind == HG_PARAM_SHAPE) {
        hg_shape *shape = NULL;
        HG_TRY(hg_read_shape(reader, value, &shape));
        hg_status status = hg_object_set_shape(reader->world, id, shape);
        hg_shape_release(shape);
        return status;
    }
    if (value->kind == HG_JSON_OBJECT) return read_varying(reader, id, param, value);
    double numbers[HG_PARAM_MAX_VALUES] = {0};
    HG_TRY(read_plain(reader, value, param, numbers));
    return hg_object_set(reader->world, id, param->name, numbers, param->value_count);
}
