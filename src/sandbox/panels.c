/* The parameter tables with their present values, from which both shells build their panels. */
#include "sandbox/objects.h"

#include <stdio.h>
#include <string.h>

#define MAX_LISTED 300 /* Objects. The rest are reached by clicking them. */

static bool is_listed(const hg_sandbox *sandbox, hg_object_id id) {
    for (uint32_t i = 0; i < HG_MIN(sandbox->shot_count, HG_MAX_SHOTS); i++)
        if (hg_same_object(id, sandbox->shots[i])) return false;
    return !hg_is_type(sandbox->world, id, "collider") || hg_read_number(sandbox->world, id, "transient") == 0;
}

static bool solver_is_used(const hg_world *world, const char *solver) {
    hg_type_info type = {.size = sizeof type};
    for (hg_object_id id = hg_object_next(world, (hg_object_id){0}); id.index; id = hg_object_next(world, id))
        if (hg_object_get_type(world, id, &type) == HG_OK && !type.section && type.solver &&
            strcmp(type.solver, solver) == 0)
            return true;
    return false;
}

static void put_entry(const hg_world *world, hg_object_id id, const hg_type_info *type, hg_text *out) {
    hg_put_open(out, NULL, '{');
    hg_put_string(out, "name", hg_read_name(world, id));
    hg_put_string(out, "type", type->name);
    hg_put_bool(out, "section", type->section);
    hg_text_add(out, "}");
}

void hg_panels_write_objects(const hg_sandbox *sandbox, hg_text *out) {
    static const char *const common[] = {"world", "render", "camera", "audio"};
    const hg_world *world = sandbox->world;
    hg_type_info type = {.size = sizeof type};
    hg_object_id id = hg_object_next(world, (hg_object_id){0});
    hg_text_add(out, "[");
    for (; id.index && hg_object_get_type(world, id, &type) == HG_OK && type.section; id = hg_object_next(world, id))
        if (type.solver && solver_is_used(world, type.solver)) put_entry(world, id, &type, out);
    for (size_t i = 0; i < HG_COUNT(common); i++)
        if (hg_object_get_type(world, hg_find_named(world, common[i]), &type) == HG_OK)
            put_entry(world, hg_find_named(world, common[i]), &type, out);
    for (uint32_t listed = 0; id.index && hg_object_get_type(world, id, &type) == HG_OK; id = hg_object_next(world, id))
        if (hg_same_object(id, sandbox->selection) || (listed++ < MAX_LISTED && is_listed(sandbox, id)))
            put_entry(world, id, &type, out);
    hg_text_add(out, "]");
}

/* In the form that a scene file takes. */
static void put_value(hg_text *out, const char *key, const hg_param_info *info, const double *values) {
    if (info->kind == HG_PARAM_BOOL) {
        hg_put_bool(out, key, values[0] != 0);
    } else if (info->kind == HG_PARAM_CHOICE) {
        hg_put_string(out, key, info->choices[(size_t)values[0]]);
    } else if (info->value_count == 1) {
        hg_put_number(out, key, values[0]);
    } else {
        bool corners = info->kind == HG_PARAM_BOUNDS;
        hg_put_open(out, key, '[');
        if (corners) hg_text_add(out, "[");
        for (uint32_t i = 0; i < info->value_count; i++) {
            if (corners && i == 3) hg_text_add(out, "],[");
            hg_put_number(out, NULL, values[i]);
        }
        hg_text_add(out, corners ? "]]" : "]");
    }
}

/* "look.base_color" in the group "look" becomes "Base color". */
static void put_label(hg_text *out, const hg_param_info *info) {
    char label[96];
    const char *dot = strchr(info->name, '.');
    bool redundant = dot && (strncmp(info->name, "look.", 5) == 0 ||
                             (info->group && strncmp(info->name, info->group, (size_t)(dot - info->name)) == 0));
    snprintf(label, sizeof label, "%s", redundant ? dot + 1 : info->name);
    for (char *c = label; *c; c++)
        if (*c == '_' || *c == '.') *c = ' ';
    if (label[0] >= 'a' && label[0] <= 'z') label[0] = (char)(label[0] - 'a' + 'A');
    hg_put_string(out, "label", label);
}

static void put_param(const hg_world *world, hg_object_id id, const hg_param_info *info, hg_text *out) {
    static const char *const kinds[] = {"bool",  "int",  "float",  "vec2",   "vec3", "vec4",
                                        "color", "quat", "bounds", "choice", "text"};
    hg_param_state state = {.size = sizeof state};
    double values[HG_PARAM_MAX_VALUES] = {0};
    hg_object_get_state(world, id, info->name, &state);
    hg_put_open(out, NULL, '{');
    hg_put_string(out, "name", info->name);
    put_label(out, info);
    hg_put_string(out, "kind", kinds[info->kind]);
    hg_put_string(out, "unit", info->unit ? info->unit : "");
    hg_put_string(out, "group", info->group ? info->group : "");
    hg_put_string(out, "help", info->help ? info->help : "");
    hg_put_number(out, "min", info->min);
    hg_put_number(out, "max", info->max);
    if (info->kind == HG_PARAM_TEXT) {
        hg_put_string(out, "value", hg_read_text(world, id, info->name));
        hg_put_string(out, "default", "");
    } else {
        hg_object_get(world, id, info->name, values);
        put_value(out, "value", info, values);
        put_value(out, "default", info, info->defaults);
    }
    hg_put_open(out, "choices", '[');
    for (const char *const *choice = info->choices; choice && *choice; choice++) hg_put_string(out, NULL, *choice);
    hg_text_add(out, "]");
    hg_put_bool(out, "live", info->flags & HG_PARAM_LIVE);
    hg_put_bool(out, "logarithmic", info->flags & HG_PARAM_LOGARITHMIC);
    hg_put_bool(out, "advanced", info->flags & HG_PARAM_ADVANCED);
    hg_put_bool(out, "keyed", state.key_count);
    hg_text_add(out, "}");
}

hg_status hg_panels_write_panel(const hg_sandbox *sandbox, const char *name, hg_text *out) {
    hg_object_id id;
    hg_type_info type = {.size = sizeof type};
    hg_param_info info = {.size = sizeof info};
    HG_TRY(hg_object_find(sandbox->world, name, &id));
    HG_TRY(hg_object_get_type(sandbox->world, id, &type));
    hg_text_add(out, "{");
    hg_put_string(out, "name", hg_read_name(sandbox->world, id));
    hg_put_string(out, "type", type.name);
    hg_put_string(out, "help", type.help);
    hg_put_open(out, "params", '[');
    for (uint32_t i = 0; i < type.param_count; i++) {
        HG_TRY(hg_param_get(type.key, i, &info));
        if (info.kind != HG_PARAM_SHAPE) put_param(sandbox->world, id, &info, out);
    }
    hg_text_add(out, "]}");
    return HG_OK;
}
