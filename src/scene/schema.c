/* A JSON Schema (draft 7) of scene files, from the parameter tables. */
#include "scene/reader.h"

#include <string.h>

/* In these templates ' stands for ". */
static void add(hg_text *out, const char *template) {
    for (const char *c = template; *c; c++) hg_text_append(out, *c == '\'' ? "\"" : c, 1);
}

static const char shape_definitions[] =
    "'size': {'type': 'number', 'exclusiveMinimum': 0},\n"
    "'pair': {'type': 'array', 'items': {'type': 'number'}, 'minItems': 2, 'maxItems': 2},\n"
    "'triple': {'type': 'array', 'items': {'type': 'number'}, 'minItems': 3, 'maxItems': 3},\n"
    "'triples': {'type': 'array', 'items': {'$ref': '#/definitions/triple'}},\n"
    "'parts': {'type': 'array', 'minItems': 1, 'items': {'type': 'object', 'additionalProperties': false, "
    "'required': ['shape'], 'properties': {'shape': {'$ref': '#/definitions/shape'}, "
    "'position': {'$ref': '#/definitions/triple'}, 'angles': {'$ref': '#/definitions/triple'}, "
    "'rotation': {'type': 'array', 'items': {'type': 'number'}, 'minItems': 4, 'maxItems': 4}, "
    "'scale': {'anyOf': [{'type': 'number'}, {'$ref': '#/definitions/triple'}]}, 'subtract': {'type': 'boolean'}}}},\n"
    "'shape': {'type': 'object', 'additionalProperties': false, 'minProperties': 1, 'properties': {\n"
    "'box': {'description': 'Full lengths along x, y and z, m.', "
    "'anyOf': [{'$ref': '#/definitions/size'}, {'$ref': '#/definitions/triple'}]},\n"
    "'sphere': {'description': 'Radius, m.', 'allOf': [{'$ref': '#/definitions/size'}]},\n"
    "'capsule': {'description': 'Radius, and straight length along y, m.', 'allOf': [{'$ref': "
    "'#/definitions/pair'}]},\n"
    "'cylinder': {'description': 'Radius, and height along y, m.', 'allOf': [{'$ref': '#/definitions/pair'}]},\n"
    "'sheet': {'description': 'Lengths along x and z, m.', "
    "'anyOf': [{'$ref': '#/definitions/size'}, {'$ref': '#/definitions/pair'}]},\n"
    "'mesh': {'description': 'A path relative to the scene, or the mesh itself.', 'anyOf': [{'type': 'string'}, "
    "{'type': 'object', 'additionalProperties': false, 'required': ['points', 'triangles'], 'properties': "
    "{'points': {'$ref': '#/definitions/triples'}, 'triangles': {'$ref': '#/definitions/triples'}}}]},\n"
    "'unit': {'description': 'Of a mesh file: metres in one unit, or its name.', "
    "'anyOf': [{'$ref': '#/definitions/size'}, {'enum': ['m', 'cm', 'mm', 'in', 'ft']}]},\n"
    "'up': {'description': 'The up axis of a mesh file.', 'enum': ['y', 'z']},\n"
    "'hull': {'description': 'The convex hull of points.', 'allOf': [{'$ref': '#/definitions/triples'}]},\n"
    "'lathe': {'description': 'A closed outline of [radius, y] points, revolved about y.', 'type': 'array', "
    "'items': {'$ref': '#/definitions/pair'}},\n"
    "'compound': {'description': 'Parts held together.', 'allOf': [{'$ref': '#/definitions/parts'}]},\n"
    "'blend': {'description': 'Parts melted together or carved away.', 'allOf': [{'$ref': '#/definitions/parts'}]},\n"
    "'smoothing': {'description': 'Rounds edges and seams, m.', 'type': 'number', 'minimum': 0}}}";

static void add_choices(hg_text *out, const char *const *choices) {
    add(out, "{'enum': [");
    for (size_t i = 0; choices[i]; i++) {
        add(out, i ? ", " : "");
        hg_text_quote(out, choices[i]);
    }
    add(out, "]}");
}

static void add_number(hg_text *out, const hg_param_info *param) {
    add(out, param->kind == HG_PARAM_INT ? "{'type': 'integer'" : "{'type': 'number'");
    if (param->kind != HG_PARAM_QUAT) {
        add(out, ", 'minimum': ");
        hg_text_number(out, param->min);
        add(out, ", 'maximum': ");
        hg_text_number(out, param->max);
    }
    add(out, "}");
}

static void open_list(hg_text *out, uint32_t count) {
    hg_text_print(out, "{\"type\": \"array\", \"minItems\": %u, \"maxItems\": %u, \"items\": ", count, count);
}

static void add_vector(hg_text *out, const hg_param_info *param) {
    add(out, "{'anyOf': [");
    open_list(out, param->value_count);
    add_number(out, param);
    add(out, "}, ");
    if (param->kind == HG_PARAM_BOUNDS) {
        open_list(out, 2);
        add(out, "{'$ref': '#/definitions/triple'}}");
    } else if (hg_scene_spreads(param)) {
        add_number(out, param);
    } else {
        add(out, "{'const': 0}");
    }
    if (param->kind == HG_PARAM_COLOR) add(out, ", {'type': 'string', 'pattern': '^#([0-9a-fA-F]{3}){1,2}$'}");
    add(out, "]}");
}

static void add_plain(hg_text *out, const hg_param_info *param) {
    switch (param->kind) {
    case HG_PARAM_BOOL: add(out, "{'type': 'boolean'}"); break;
    case HG_PARAM_TEXT: add(out, "{'type': 'string'}"); break;
    case HG_PARAM_SHAPE: add(out, "{'$ref': '#/definitions/shape'}"); break;
    case HG_PARAM_CHOICE: add_choices(out, param->choices); break;
    case HG_PARAM_INT:
    case HG_PARAM_FLOAT: add_number(out, param); break;
    default: add_vector(out, param); break;
    }
}

static void add_param(hg_text *out, const hg_param_info *param) {
    hg_text help = {0};
    hg_text_add(&help, param->help ? param->help : param->name);
    if (param->unit && *param->unit) hg_text_print(&help, " Unit: %s.", param->unit);
    add(out, "{'description': ");
    hg_text_quote(out, help.data);
    out->failed |= help.failed;
    hg_free(help.data);
    add(out, ", 'anyOf': [");
    add_plain(out, param);
    if (param->value_count) {
        add(out, ", {'type': 'object', 'additionalProperties': false, 'required': ['tiers'], 'properties': {'tiers': ");
        open_list(out, HG_QUALITY_COUNT);
        add_plain(out, param);
        add(out, "}}}");
    }
    if (param->value_count && param->flags & HG_PARAM_LIVE) add(out, ", {'$ref': '#/definitions/keyframes'}");
    add(out, "]}");
}

static bool same_group(const hg_param_info *a, const hg_param_info *b, size_t length) {
    return strncmp(a->name, b->name, length + 1) == 0;
}

/* Writes the whole of a group when given its first row, and nothing for the others. */
static void add_group(hg_text *out, const hg_scene_type *type, uint32_t first, size_t length) {
    const hg_param_info *params = type->params;
    for (uint32_t i = 0; i < first; i++)
        if (same_group(&params[i], &params[first], length)) return;
    hg_text_print(out, ",\n\"%.*s\": ", (int)length, params[first].name);
    add(out, "{'type': 'object', 'additionalProperties': false, 'properties': {");
    for (uint32_t i = first; i < type->info.param_count; i++) {
        if (!same_group(&params[i], &params[first], length)) continue;
        hg_text_print(out, "%s\n\"%s\": ", i == first ? "" : ",", params[i].name + length + 1);
        add_param(out, &params[i]);
    }
    add(out, "}}");
}

static void add_type(hg_text *out, const hg_scene_type *type) {
    add(out, "{'type': 'object', 'additionalProperties': false, 'description': ");
    hg_text_quote(out, type->info.help);
    add(out, ", 'properties': {'type': ");
    if (type->info.section)
        add(out, "false");
    else
        hg_text_print(out, "{\"const\": \"%s\"}", type->info.name);
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        size_t group = hg_scene_group_length(type, &type->params[i]);
        if (group) add_group(out, type, i, group);
        hg_text_print(out, ",\n\"%s\": ", type->params[i].name);
        add_param(out, &type->params[i]);
    }
    add(out, "}}");
}

static void add_objects(hg_text *out, const hg_scene_types *types) {
    add(out, "'objects': {'type': 'array', 'items': {'type': 'object', 'properties': {'type': {'enum': [");
    for (uint32_t i = 0, written = 0; i < types->count; i++)
        if (!types->items[i].info.section)
            hg_text_print(out, "%s\"%s\"", written++ ? ", " : "", types->items[i].info.name);
    add(out, "]}}, 'allOf': [");
    for (uint32_t i = 0, written = 0; i < types->count; i++) {
        const hg_type_info *info = &types->items[i].info;
        if (info->section) continue;
        add(out, written++ ? ",\n{'if': {" : "\n{'if': {");
        if (strcmp(info->name, HG_SCENE_USUAL_TYPE) != 0) add(out, "'required': ['type'], ");
        hg_text_print(out, "\"properties\": {\"type\": {\"const\": \"%s\"}}}, ", info->name);
        hg_text_print(out, "\"then\": {\"$ref\": \"#/definitions/object-%s\"}}", info->name);
    }
    add(out, "]}},\n'probes': {'type': 'array', 'items': {'$ref': '#/definitions/object-probe'}}");
}

static void add_schema(hg_text *out, const hg_scene_types *types) {
    add(out, "{'$schema': 'http://json-schema.org/draft-07/schema#', 'title': 'Hearthglass scene',\n"
             "'allowComments': true, 'allowTrailingCommas': true,\n"
             "'type': 'object', 'additionalProperties': false, 'required': ['version'], 'properties': {\n"
             "'$schema': {'type': 'string'},\n");
    hg_text_print(out, "\"version\": {\"type\": \"integer\", \"minimum\": 1, \"maximum\": %d},\n", HG_SCENE_VERSION);
    for (uint32_t i = 0; i < types->count; i++) {
        if (!types->items[i].info.section) continue;
        hg_text_print(out, "\"%s\": ", types->items[i].info.name);
        add_type(out, &types->items[i]);
        add(out, ",\n");
    }
    add_objects(out, types);
    add(out, "},\n'definitions': {\n");
    for (uint32_t i = 0; i < types->count; i++) {
        if (types->items[i].info.section) continue;
        hg_text_print(out, "\"object-%s\": ", types->items[i].info.name);
        add_type(out, &types->items[i]);
        add(out, ",\n");
    }
    add(out, "'easing': ");
    add_choices(out, hg_easing_names);
    add(out, ",\n'keyframes': {'type': 'object', 'additionalProperties': false, 'required': ['keys'], 'properties': {"
             "'easing': {'$ref': '#/definitions/easing'}, 'keys': {'type': 'array', 'minItems': 1, 'items': "
             "{'type': 'array', 'minItems': 2, 'maxItems': 3, "
             "'items': [{'type': 'number'}, {}, {'$ref': '#/definitions/easing'}]}}}},\n");
    add(out, shape_definitions);
    add(out, "}}\n");
}

hg_status hg_scene_schema(char **json) {
    if (!json) return hg_fail_null("hg_scene_schema");
    *json = NULL;
    hg_arena arena = {0};
    hg_scene_types types;
    hg_text out = {0};
    hg_status status = hg_scene_types_read(&arena, &types);
    if (status == HG_OK) add_schema(&out, &types);
    hg_arena_release(&arena);
    return status == HG_OK ? hg_text_finish(&out, json) : status;
}
