/* Changing the scene. */
#include "sandbox/objects.h"
#include "world/puppet.h"

#include <stdio.h>
#include <string.h>

#define RESET_DELAY 0.3 /* s, so that dragging a slider makes one reset and not sixty. */

void hg_edit_take_stock(hg_sandbox *sandbox) {
    const hg_world *world = sandbox->world;
    sandbox->character = (hg_object_id){0};
    sandbox->source_count = 0;
    for (hg_object_id id = hg_object_next(world, (hg_object_id){0}); id.index; id = hg_object_next(world, id)) {
        if (!sandbox->character.index && hg_is_type(world, id, "jelly") && hg_read_number(world, id, "control") != 0)
            sandbox->character = id;
        if (sandbox->source_count < HG_MAX_SOURCES && hg_is_placed(world, id) && !hg_is_type(world, id, "collider"))
            sandbox->sources[sandbox->source_count++] = id;
    }
}

void hg_edit_note(hg_sandbox *sandbox) {
    sandbox->edited = sandbox->dirty = sandbox->survey.stale = true;
    sandbox->revision++;
    if (hg_world_needs_reset(sandbox->world)) sandbox->reset_due = sandbox->now + RESET_DELAY;
}

void hg_edit_select(hg_sandbox *sandbox, hg_object_id id) {
    if (hg_same_object(id, sandbox->selection)) return;
    sandbox->selection = id;
    sandbox->gizmo.dragging = false;
    hg_renderer_select(sandbox->renderer, id);
    sandbox->dirty = true;
    sandbox->revision++;
}

/* ---- Setting parameters ---- */

/* A parameter as it was. Keyframes need no keeping: whatever may have them is live, and live values are not refused
 * once they are in range. */
typedef struct saved_param {
    hg_object_id id;
    hg_param_info info;
    double values[HG_QUALITY_COUNT * HG_PARAM_MAX_VALUES];
    bool tiered;
    char *text;
    hg_shape *shape;
} saved_param;

static bool find_param(const hg_world *world, char *path, saved_param *saved) {
    char *dot = strchr(path, '.');
    if (!dot) return false;
    hg_type_info type = {.size = sizeof type};
    *dot = 0;
    saved->id = hg_find_named(world, path);
    *dot = '.';
    saved->info.size = sizeof saved->info;
    return hg_object_get_type(world, saved->id, &type) == HG_OK &&
           hg_param_find(type.key, dot + 1, &saved->info) == HG_OK;
}

static void save_param(const hg_world *world, saved_param *saved) {
    hg_param_state state = {.size = sizeof state};
    const char *name = saved->info.name;
    saved->tiered = hg_object_get_state(world, saved->id, name, &state) == HG_OK && state.tiers;
    if (saved->tiered) {
        memcpy(saved->values, state.tiers, sizeof(double) * HG_QUALITY_COUNT * saved->info.value_count);
    } else if (saved->info.kind == HG_PARAM_TEXT) {
        saved->text = hg_duplicate_text(hg_read_text(world, saved->id, name));
    } else if (saved->info.kind == HG_PARAM_SHAPE) {
        hg_object_get_shape(world, saved->id, &saved->shape);
        hg_shape_retain(saved->shape);
    } else {
        hg_object_get(world, saved->id, name, saved->values);
    }
}

static void restore_param(hg_world *world, const saved_param *saved) {
    const char *name = saved->info.name;
    uint32_t count = saved->info.value_count;
    if (saved->tiered)
        hg_object_set_tiers(world, saved->id, name, saved->values, HG_QUALITY_COUNT * count);
    else if (saved->text)
        hg_object_set_text(world, saved->id, name, saved->text);
    else if (saved->shape)
        hg_object_set_shape(world, saved->id, saved->shape);
    else
        hg_object_set(world, saved->id, name, saved->values, count);
}

static hg_status set_checked(hg_sandbox *sandbox, char *path, const char *json) {
    hg_world *world = sandbox->world;
    saved_param saved = {0};
    bool known = find_param(world, path, &saved);
    if (known) save_param(world, &saved);
    /* A collider that is placed while time stands still must not cross the whole way in the next tick. */
    bool jumps = known && sandbox->paused && !hg_same_name(saved.info.name, "swept");
    bool swept = jumps && hg_swap_swept(world, saved.id, false);
    hg_status status = hg_scene_set(world, path, json);
    if (swept) hg_swap_swept(world, saved.id, true);
    if (status == HG_OK && known && !(saved.info.flags & HG_PARAM_LIVE)) {
        status = hg_world_check(world);
        if (status != HG_OK) restore_param(world, &saved);
    }
    hg_free(saved.text);
    hg_shape_release(saved.shape);
    HG_TRY(status);
    hg_edit_note(sandbox);
    if (known && (strcmp(saved.info.name, "control") == 0 || strcmp(saved.info.name, "flow") == 0))
        hg_edit_take_stock(sandbox);
    return hg_same_object(saved.id, hg_find_named(world, "camera")) ? hg_sandbox_go_home(sandbox) : HG_OK;
}

hg_status hg_edit_set(hg_sandbox *sandbox, const char *assignment) {
    const char *equals = strchr(assignment, '=');
    if (!equals) return hg_fail(HG_ERROR_INVALID, "\"%s\" sets nothing: write it as fire.cell=0.01", assignment);
    char *path = hg_duplicate_text(assignment);
    if (!path) return hg_fail_memory();
    path[equals - assignment] = 0;
    hg_status status = set_checked(sandbox, path, equals + 1);
    hg_free(path);
    return status;
}

/* ---- Adding and deleting ---- */

static void paint(hg_world *world, hg_object_id id, uint32_t number) {
    static const hg_vec3 colors[] = {
        {0.85f, 0.26f, 0.08f}, {0.08f, 0.36f, 0.62f}, {0.9f, 0.62f, 0.1f}, {0.12f, 0.46f, 0.3f}, {0.5f, 0.2f, 0.55f}};
    hg_object_set_vec3(world, id, "look.color", colors[number % HG_COUNT(colors)]);
    hg_object_set_number(world, id, "look.roughness", 0.35);
}

/* The object stays only if the world can take it. */
static hg_status admit(hg_world *world, hg_object_id id, hg_shape *shape) {
    hg_status status = shape ? hg_object_set_shape(world, id, shape) : HG_ERROR_INVALID;
    hg_shape_release(shape);
    if (status == HG_OK) status = hg_world_prepare(world);
    if (status != HG_OK) hg_object_destroy(world, id);
    return status;
}

/* Beside the camera's target, at the first of a ring of places that no earlier addition has taken. */
static hg_vec3 free_place(const hg_sandbox *sandbox, uint32_t number, float size) {
    float angle = 2.4f * (float)number;
    hg_vec3 aside = hg_rotate(hg_rig_rotation(&sandbox->rig), hg_v3(cosf(angle), sinf(angle), 0.5f));
    hg_vec3 place = hg_madd(sandbox->rig.target, aside, 1.6f * size);
    place.y = fmaxf(place.y, hg_read_ground(sandbox->world) + size);
    return place;
}

hg_status hg_edit_add(hg_sandbox *sandbox, const char *what) {
    static const struct {
        const char *name;
        hg_shape_kind kind;
        hg_vec3 dimensions;
    } shapes[] = {{"sphere", HG_SHAPE_SPHERE, {0.5f}},
                  {"box", HG_SHAPE_BOX, {0.85f, 0.85f, 0.85f}},
                  {"capsule", HG_SHAPE_CAPSULE, {0.3f, 0.8f}}};
    char word[32] = "", type[32] = "collider", name[48];
    sscanf(what, "%31s %31s", word, type);
    hg_nearest nearest = {.wanted = word};
    size_t index = 0;
    for (; index < HG_COUNT(shapes) && !hg_same_name(word, shapes[index].name); index++)
        hg_nearest_offer(&nearest, shapes[index].name);
    if (index == HG_COUNT(shapes)) return hg_nearest_fail(&nearest, "shape");

    hg_world *world = sandbox->world;
    uint32_t number = 0;
    do snprintf(name, sizeof name, "%s%u", shapes[index].name, ++number);
    while (hg_find_named(world, name).index);
    float size = 0.13f * sandbox->extent;
    hg_object_id id;
    HG_TRY(hg_object_create(world, type, &id));
    hg_object_set_text(world, id, "name", name);
    hg_object_set_vec3(world, id, "position", free_place(sandbox, 3 * number + (uint32_t)index - 3, size));
    paint(world, id, 3 * number + (uint32_t)index - 3);
    HG_TRY(admit(world, id, hg_create_primitive(shapes[index].kind, hg_scale(shapes[index].dimensions, size), 0)));
    hg_edit_take_stock(sandbox);
    hg_edit_note(sandbox);
    hg_edit_select(sandbox, id);
    return HG_OK;
}

static bool refers_to(const hg_world *world, hg_object_id id, const char *param, const char *name) {
    hg_type_info type = {.size = sizeof type};
    return hg_object_get_type(world, id, &type) == HG_OK && type.solver && strcmp(type.solver, "bodies") == 0 &&
           !type.section && !hg_is_type(world, id, "body") && hg_same_name(hg_read_text(world, id, param), name);
}

/* A joint, a knot or a cut that names an object which is gone would stop the scene from starting again. */
static void untie(hg_world *world, const char *name) {
    static const char *const ties[] = {"tie_start", "tie_end", "cut_by"};
    for (hg_object_id id = hg_object_next(world, (hg_object_id){0}), next; id.index; id = next) {
        next = hg_object_next(world, id);
        for (size_t i = 0; i < HG_COUNT(ties); i++)
            if (refers_to(world, id, ties[i], name)) hg_object_set_text(world, id, ties[i], "");
        if (refers_to(world, id, "a", name) || refers_to(world, id, "b", name)) hg_object_destroy(world, id);
    }
}

/* A piece of an animated model takes the others with it. */
static hg_status remove_whole(hg_world *world, hg_object_id id) {
    hg_entry *entry;
    HG_TRY(hg_world_entry(world, id, &entry));
    size_t count = entry->puppet ? entry->puppet->pieces.count : 1;
    hg_object_id *doomed = hg_alloc(count, sizeof *doomed);
    if (!doomed) return hg_fail_memory();
    for (size_t i = 0; i < count; i++) doomed[i] = entry->puppet ? entry->puppet->pieces.items[i]->object.id : id;
    hg_status status = HG_OK;
    for (size_t i = 0; i < count && status == HG_OK; i++) {
        untie(world, hg_read_name(world, doomed[i]));
        status = hg_object_destroy(world, doomed[i]);
    }
    hg_free(doomed);
    return status;
}

hg_status hg_edit_delete(hg_sandbox *sandbox) {
    if (!sandbox->selection.index) return hg_fail(HG_ERROR_INVALID, "nothing is selected: click an object first");
    hg_sandbox_release(sandbox);
    HG_TRY(remove_whole(sandbox->world, sandbox->selection));
    hg_edit_select(sandbox, (hg_object_id){0});
    hg_edit_take_stock(sandbox);
    hg_edit_note(sandbox);
    return HG_OK;
}

/* ---- Shooting ---- */

hg_status hg_edit_shoot(hg_sandbox *sandbox, hg_ray ray) {
    hg_world *world = sandbox->world;
    hg_object_id *slot = &sandbox->shots[sandbox->shot_count % HG_MAX_SHOTS], id;
    if (slot->index) hg_object_destroy(world, *slot);
    *slot = (hg_object_id){0};

    /* Speed grows as the root of the range, so that the arc looks alike at any scale. It is aimed high by its drop. */
    float size = 0.055f * sandbox->extent, range = fmaxf(hg_distance(ray.origin, sandbox->rig.target), 4 * size);
    hg_vec3 gravity = hg_read_vec3(world, hg_find_named(world, "world"), "gravity");
    float speed = 2.6f * sqrtf(range * fmaxf(hg_length(gravity), 1)), flight = (range - 3 * size) / speed;
    HG_TRY(hg_object_create(world, "body", &id));
    hg_object_set_vec3(world, id, "position", hg_madd(ray.origin, ray.direction, 3 * size));
    hg_object_set_vec3(world, id, "velocity", hg_madd(hg_scale(ray.direction, speed), gravity, -flight / 2));
    hg_object_set_vec3(world, id, "spin", hg_v3(170, 60, -110));
    hg_object_set_number(world, id, "density", 3000);
    paint(world, id, sandbox->shot_count);
    HG_TRY(admit(world, id, hg_create_primitive(HG_SHAPE_BOX, hg_splat(size), 0)));
    *slot = id;
    sandbox->shot_count++;
    sandbox->dirty = true;
    return HG_OK;
}

void hg_edit_clear_shots(hg_sandbox *sandbox) {
    for (hg_object_id *shot = sandbox->shots; shot < sandbox->shots + HG_MAX_SHOTS; shot++) {
        if (!shot->index) continue;
        if (hg_same_object(*shot, sandbox->selection)) hg_edit_select(sandbox, (hg_object_id){0});
        hg_object_destroy(sandbox->world, *shot);
        *shot = (hg_object_id){0};
        sandbox->dirty = true;
    }
    sandbox->shot_count = 0;
}
