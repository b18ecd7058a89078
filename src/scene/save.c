/* A world's stated parameters as a scene file, laid out for people: one line for each key of settings, and one for
 * each object. */
#include "core/math.h"
#include "scene/animation.h"
#include "scene/reader.h"
#include "scene/shape_names.h"
#include "world/puppet.h"

#include <string.h>

typedef struct writer {
    const hg_world *world;
    hg_scene_types types;
    hg_text out;
} writer;

static void write_numbers(hg_text *out, const double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        hg_text_add(out, count == 1 ? "" : i ? ", " : "[");
        hg_text_number(out, numbers[i]);
    }
    hg_text_add(out, count == 1 ? "" : "]");
}

static void write_plain(hg_text *out, const hg_param_info *param, const double *numbers) {
    if (param->kind == HG_PARAM_BOOL) {
        hg_text_add(out, numbers[0] != 0 ? "true" : "false");
    } else if (param->kind == HG_PARAM_CHOICE) {
        hg_text_quote(out, param->choices[(size_t)numbers[0]]);
    } else if (param->kind == HG_PARAM_BOUNDS) {
        hg_text_add(out, "[");
        write_numbers(out, numbers, 3);
        hg_text_add(out, ", ");
        write_numbers(out, numbers + 3, 3);
        hg_text_add(out, "]");
    } else {
        write_numbers(out, numbers, param->value_count);
    }
}

static void write_points(hg_text *out, const hg_shape_def *def) {
    hg_text_add(out, "[");
    for (uint32_t i = 0; i < def->point_count; i++) {
        hg_vec3 point = def->points[i];
        hg_text_add(out, i ? ", " : "");
        write_numbers(out, (double[]){point.x, point.y, point.z}, def->kind == HG_SHAPE_LATHE ? 2 : 3);
    }
    hg_text_add(out, "]");
}

static void write_mesh(hg_text *out, const hg_shape_def *def) {
    if (def->source && *def->source) {
        hg_text_quote(out, def->source);
        if (def->source_unit > 0 && def->source_unit != 1) {
            hg_text_add(out, ", \"unit\": ");
            hg_text_number(out, def->source_unit);
        }
        hg_text_add(out, def->source_z_up ? ", \"up\": \"z\"" : "");
        return;
    }
    hg_text_add(out, "{\"points\": ");
    write_points(out, def);
    hg_text_add(out, ", \"triangles\": [");
    for (uint32_t i = 0; i < def->triangle_count; i++) {
        const uint32_t *corners = def->indices + 3 * (size_t)i;
        hg_text_print(out, "%s[%u, %u, %u]", i ? ", " : "", corners[0], corners[1], corners[2]);
    }
    hg_text_add(out, "]}");
}

static hg_status write_shape(hg_text *out, const hg_shape *shape);

static hg_status write_part(hg_text *out, const hg_shape_part *part) {
    hg_text_add(out, "{\"shape\": ");
    HG_TRY(write_shape(out, part->shape));
    hg_quat turn = part->pose.rotation;
    if (hg_greatest(hg_abs3(part->pose.position)) > 0) {
        hg_text_add(out, ", \"position\": ");
        hg_text_vec3(out, part->pose.position);
    }
    if (hg_greatest(hg_abs3(hg_xyz(turn))) > 0) {
        hg_text_add(out, ", \"rotation\": ");
        write_numbers(out, (double[]){turn.x, turn.y, turn.z, turn.w}, 4);
    }
    if (hg_least(part->scale) != 1 || hg_greatest(part->scale) != 1) {
        hg_text_add(out, ", \"scale\": ");
        hg_text_vec3(out, part->scale);
    }
    hg_text_add(out, part->subtract ? ", \"subtract\": true}" : "}");
    return HG_OK;
}

static hg_status write_shape(hg_text *out, const hg_shape *shape) {
    static const char *const names[] = {HG_SHAPE_NAMES};
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BOX);
    HG_TRY(hg_shape_get_def(shape, &def));
    hg_text_print(out, "{\"%s\": ", names[def.kind]);
    hg_vec3 size = def.dimensions;
    if (hg_shape_is_primitive(def.kind)) {
        write_numbers(out, (double[]){size.x, def.kind == HG_SHAPE_SHEET ? size.z : size.y, size.z},
                      hg_primitive_numbers(def.kind));
    } else if (def.kind == HG_SHAPE_MESH) {
        write_mesh(out, &def);
    } else if (def.kind == HG_SHAPE_HULL || def.kind == HG_SHAPE_LATHE) {
        write_points(out, &def);
    } else {
        for (uint32_t i = 0; i < def.part_count; i++) {
            hg_text_add(out, i ? ", " : "[");
            HG_TRY(write_part(out, &def.parts[i]));
        }
        hg_text_add(out, "]");
    }
    if (def.smoothing != 0) {
        hg_text_add(out, ", \"smoothing\": ");
        hg_text_number(out, def.smoothing);
    }
    hg_text_add(out, "}");
    return HG_OK;
}

static void write_keys(hg_text *out, const hg_param_info *param, const hg_param_state *state) {
    for (uint32_t i = 0; i < state->key_count; i++) {
        const hg_key *key = &state->keys[i];
        hg_text_add(out, i ? ", [" : "{\"keys\": [[");
        hg_text_number(out, key->time);
        hg_text_add(out, ", ");
        write_plain(out, param, key->values);
        if (key->easing != HG_EASE_LINEAR) hg_text_print(out, ", \"%s\"", hg_easing_names[key->easing]);
        hg_text_add(out, "]");
    }
    hg_text_add(out, "]}");
}

static hg_status write_value(writer *w, hg_object_id id, const hg_param_info *param, const hg_param_state *state) {
    if (param->kind == HG_PARAM_SHAPE) {
        hg_shape *shape = NULL;
        HG_TRY(hg_object_get_shape(w->world, id, &shape));
        return write_shape(&w->out, shape);
    }
    if (param->kind == HG_PARAM_TEXT) {
        const char *text = NULL;
        HG_TRY(hg_object_get_text(w->world, id, param->name, &text));
        hg_text_quote(&w->out, text);
    } else if (state->key_count) {
        write_keys(&w->out, param, state);
    } else if (state->tiers) {
        for (size_t tier = 0; tier < HG_QUALITY_COUNT; tier++) {
            hg_text_add(&w->out, tier ? ", " : "{\"tiers\": [");
            write_plain(&w->out, param, state->tiers + tier * param->value_count);
        }
        hg_text_add(&w->out, "]}");
    } else {
        double numbers[HG_PARAM_MAX_VALUES];
        HG_TRY(hg_object_get(w->world, id, param->name, numbers));
        write_plain(&w->out, param, numbers);
    }
    return HG_OK;
}

/* Writes the stated parameters of a group from row `first` on, and marks them done. */
static hg_status write_group(writer *w, hg_object_id id, const hg_scene_type *type, uint32_t first, size_t length,
                             hg_param_state *states) {
    const char *group = type->params[first].name;
    for (uint32_t i = first; i < type->info.param_count; i++) {
        if (!states[i].stated || strncmp(type->params[i].name, group, length + 1) != 0) continue;
        hg_text_print(&w->out, "%s\"%s\": ", i == first ? "{" : ", ", type->params[i].name + length + 1);
        HG_TRY(write_value(w, id, &type->params[i], &states[i]));
        states[i].stated = false;
    }
    hg_text_add(&w->out, "}");
    return HG_OK;
}

/* Settings with nothing stated are left out. */
static hg_status write_entry(writer *w, hg_object_id id, const hg_scene_type *type, hg_param_state *states) {
    bool section = type->info.section, probe = strcmp(type->info.name, "probe") == 0;
    uint32_t written = !section && !probe;
    if (!section) hg_text_add(&w->out, "{");
    if (written) hg_text_print(&w->out, "\"type\": \"%s\"", type->info.name);
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        states[i].size = sizeof *states;
        HG_TRY(hg_object_get_state(w->world, id, type->params[i].name, &states[i]));
    }
    for (uint32_t i = 0; i < type->info.param_count; i++) {
        if (!states[i].stated) continue;
        const hg_param_info *param = &type->params[i];
        if (section && !written) hg_text_print(&w->out, ",\n  \"%s\": {\n    ", type->info.name);
        if (written++) hg_text_add(&w->out, section ? ",\n    " : ", ");
        size_t group = hg_scene_group_length(type, param);
        hg_text_print(&w->out, "\"%.*s\": ", (int)(group ? group : strlen(param->name)), param->name);
        HG_TRY(group ? write_group(w, id, type, i, group, states) : write_value(w, id, param, &states[i]));
    }
    hg_text_add(&w->out, !section ? "}" : written ? "\n  }" : "");
    return HG_OK;
}

/* Hands, and other things that a host adds for the moment, are no part of the scene. */
static bool is_transient(const writer *w, hg_object_id id, const hg_scene_type *type) {
    double value[HG_PARAM_MAX_VALUES];
    for (uint32_t i = 0; i < type->info.param_count; i++)
        if (strcmp(type->params[i].name, "transient") == 0)
            return hg_object_get(w->world, id, "transient", value) == HG_OK && value[0] != 0;
    return false;
}

/* Writes the entries of "objects" or "probes", or with a null list the settings. */
static hg_status write_list(writer *w, const char *list, hg_param_state *states) {
    uint32_t written = 0;
    for (hg_object_id id = hg_object_next(w->world, (hg_object_id){0}); id.index; id = hg_object_next(w->world, id)) {
        hg_type_info info = {.size = sizeof info};
        HG_TRY(hg_object_get_type(w->world, id, &info));
        const char *home = strcmp(info.name, "probe") == 0 ? "probes" : "objects";
        if (info.section ? list != NULL : !list || strcmp(list, home) != 0) continue;
        const hg_scene_type *type = hg_scene_types_find(&w->types, info.name, info.section);
        const hg_entry *entry = hg_entry_at(w->world, id.index);
        bool whole = entry->puppet && !entry->puppet->edited;
        if (is_transient(w, id, type) || (whole && entry != entry->puppet->head)) continue;
        if (list && !written++) hg_text_print(&w->out, ",\n  \"%s\": [\n    ", list);
        if (written > 1) hg_text_add(&w->out, ",\n    ");
        if (whole)
            hg_text_add(&w->out, entry->puppet->source);
        else
            HG_TRY(write_entry(w, id, type, states));
    }
    hg_text_add(&w->out, written ? "\n  ]" : "");
    return HG_OK;
}

/* The whole scene, or with `only` that object. */
static hg_status write_scene(writer *w, hg_arena *arena, const hg_object *only) {
    HG_TRY(hg_scene_types_read(arena, &w->types));
    uint32_t most = 1;
    for (uint32_t i = 0; i < w->types.count; i++) most = HG_MAX(most, w->types.items[i].info.param_count);
    hg_param_state *states = hg_arena_alloc(arena, most, sizeof *states);
    if (!states) return hg_fail_memory();
    if (only) return write_entry(w, only->id, hg_scene_types_find(&w->types, only->type->name, false), states);
    hg_text_print(&w->out, "{\n  \"version\": %d", HG_SCENE_VERSION);
    HG_TRY(write_list(w, NULL, states));
    HG_TRY(write_list(w, "objects", states));
    HG_TRY(write_list(w, "probes", states));
    hg_text_add(&w->out, "\n}\n");
    return HG_OK;
}

static hg_status save(const hg_world *world, const hg_object *only, char **json) {
    *json = NULL;
    writer w = {.world = world};
    hg_arena arena = {0};
    hg_status status = write_scene(&w, &arena, only);
    hg_arena_release(&arena);
    if (status == HG_OK) return hg_text_finish(&w.out, json);
    hg_free(w.out.data);
    return status;
}

hg_status hg_scene_save(const hg_world *world, char **json) {
    return world && json ? save(world, NULL, json) : hg_fail_null("hg_scene_save");
}

hg_status hg_scene_save_object(const hg_world *world, hg_object_id id, char **json) {
    const hg_object *object = hg_world_object(world, id);
    return object ? save(world, object, json) : HG_ERROR_STALE;
}
