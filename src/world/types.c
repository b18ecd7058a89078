/* Lists the sections and the types of object, and describes their parameters. */
#include "core/text.h"
#include "world/world.h"

#include <string.h>

hg_known_type hg_known_type_get(uint32_t index) {
    static const hg_type *const first[] = {&hg_about_type, &hg_world_type};
    static const hg_type *const middle[] = {&hg_camera_type, &hg_render_type, &hg_audio_type, &hg_bench_type,
                                            &hg_collider_type};
    static const hg_type *const last[] = {&hg_probe_type, &hg_scenery_type};
    if (index < HG_COUNT(first)) return (hg_known_type){first[index], HG_OWNER_WORLD};
    index -= HG_COUNT(first);
    for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++)
        if (hg_solvers[owner] && index-- == 0) return (hg_known_type){hg_solvers[owner]->settings, owner};
    if (index < HG_COUNT(middle)) return (hg_known_type){middle[index], HG_OWNER_WORLD};
    index -= HG_COUNT(middle);
    for (hg_owner owner = 0; owner < HG_OWNER_COUNT; owner++)
        for (size_t i = 0; hg_solvers[owner] && hg_solvers[owner]->types[i]; i++)
            if (index-- == 0) return (hg_known_type){hg_solvers[owner]->types[i], owner};
    return (hg_known_type){index < HG_COUNT(last) ? last[index] : NULL, HG_OWNER_WORLD};
}

static const char *key_of(hg_known_type known) {
    static const char *const settings_keys[HG_OWNER_COUNT] = {NULL,           "fire settings",  "liquid settings",
                                                              "mpm settings", "jelly settings", "bodies settings"};
    return known.owner && (known.type->flags & HG_TYPE_SECTION) ? settings_keys[known.owner] : known.type->name;
}

hg_status hg_known_type_find(const char *name, bool objects_only, hg_known_type *found) {
    if (!name) return hg_fail_null("the name of a type");
    *found = (hg_known_type){0};
    hg_known_type known;
    for (uint32_t i = 0; (known = hg_known_type_get(i)).type; i++) {
        if (objects_only && (known.type->flags & HG_TYPE_SECTION)) continue;
        if (hg_same_name(known.type->name, name) || hg_same_name(key_of(known), name))
            *found = known; /* The last wins. */
    }
    if (found->type) return HG_OK;
    hg_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; (known = hg_known_type_get(i)).type; i++)
        if (!objects_only || !(known.type->flags & HG_TYPE_SECTION)) hg_nearest_offer(&nearest, known.type->name);
    return hg_nearest_fail(&nearest, "type");
}

hg_status hg_known_type_describe(hg_known_type known, hg_type_info *info) {
    hg_type_info whole = {.section = (known.type->flags & HG_TYPE_SECTION) != 0,
                          .name = known.type->name,
                          .key = key_of(known),
                          .help = known.type->help,
                          .solver = known.owner ? hg_solvers[known.owner]->settings->name : NULL,
                          .param_count = hg_type_param_count(known.type)};
    return hg_sized_write(info, &whole, sizeof whole, "hg_type_info");
}

hg_status hg_type_get(uint32_t index, hg_type_info *info) {
    hg_known_type known = hg_known_type_get(index);
    return known.type ? hg_known_type_describe(known, info) : hg_fail(HG_ERROR_UNKNOWN, "there is no type %u", index);
}

hg_status hg_type_find(const char *name, hg_type_info *info) {
    hg_known_type known;
    HG_TRY(hg_known_type_find(name, false, &known));
    return hg_known_type_describe(known, info);
}

hg_status hg_type_require_param(const hg_type *type, const char *name, uint32_t *index) {
    if (!name) return hg_fail_null("the name of a parameter");
    int32_t found = hg_type_find_param(type, name);
    *index = (uint32_t)found;
    if (found >= 0) return HG_OK;
    hg_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < hg_type_param_count(type); i++) hg_nearest_offer(&nearest, hg_type_param(type, i)->name);
    return hg_nearest_fail(&nearest, "key");
}

static hg_status describe_param(const hg_type *type, uint32_t index, hg_param_info *info) {
    if (index >= hg_type_param_count(type))
        return hg_fail(HG_ERROR_UNKNOWN, "%s has no parameter %u", type->name, index);
    const hg_param *param = hg_type_param(type, index);
    hg_param_info whole = {.kind = param->kind,
                           .flags = param->flags,
                           .value_count = hg_param_value_count(param),
                           .name = param->name,
                           .unit = param->unit ? param->unit : "",
                           .group = param->group ? param->group : "",
                           .help = param->help ? param->help : "",
                           .choices = param->choices};
    hg_param_limits(param, &whole.min, &whole.max);
    const hg_default *own = type->defaults;
    while (own && own->name && strcmp(own->name, param->name) != 0) own++;
    memcpy(whole.defaults, own && own->name ? own->value : param->value, sizeof whole.defaults);
    return hg_sized_write(info, &whole, sizeof whole, "hg_param_info");
}

hg_status hg_param_get(const char *type, uint32_t index, hg_param_info *info) {
    hg_known_type known;
    HG_TRY(hg_known_type_find(type, false, &known));
    return describe_param(known.type, index, info);
}

hg_status hg_param_find(const char *type, const char *name, hg_param_info *info) {
    hg_known_type known;
    uint32_t index;
    HG_TRY(hg_known_type_find(type, false, &known));
    HG_TRY(hg_type_require_param(known.type, name, &index));
    return describe_param(known.type, index, info);
}
