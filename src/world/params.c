/* Setting and reading the parameters of objects. */
#include "core/text.h"
#include "world/puppet.h"

#include <stdio.h>
#include <string.h>

#define MAX_TEXT_BYTES 4096

typedef struct field {
    hg_entry *entry;
    const hg_param *param;
    uint32_t index;
    void *base;
} field;

static hg_status find_field(const hg_world *world, hg_object_id id, const char *name, field *found) {
    HG_TRY(hg_world_entry(world, id, &found->entry));
    const hg_object *object = &found->entry->object;
    HG_TRY(hg_type_require_param(object->type, name, &found->index));
    found->param = hg_type_param(object->type, found->index);
    found->base = hg_object_base(object, found->index);
    return HG_OK;
}

static void *address(const field *at) { return (char *)at->base + at->param->offset; }

/* Tells whoever must know that a parameter has a new value. */
static void changed(hg_world *world, hg_entry *entry, const hg_param *param) {
    const hg_type *type = entry->object.type;
    world->revision++;
    bool cosmetic = strncmp(param->name, "look.", 5) == 0 || type == &hg_camera_type || type == &hg_render_type ||
                    type == &hg_audio_type;
    if (!cosmetic) hg_world_touch(world);
    hg_running *running = &world->running[entry->owner];
    bool in_use =
        type->flags & HG_TYPE_SECTION ? world->exchange && (!entry->owner || running->instance.self) : entry->admitted;
    if (hg_is_collider(entry)) {
        world->colliders_stale |= !cosmetic;
        entry->expanded &= (param->flags & HG_PARAM_LIVE) != 0;
    } else if (!in_use) {
        entry->expanded = false;
    } else if (!(param->flags & HG_PARAM_LIVE)) {
        world->needs_reset = true;
    } else if (entry->owner && hg_solvers[entry->owner]->changed) {
        hg_solvers[entry->owner]->changed(running->instance.self, &entry->object, param);
        running->touched = true;
    }
}

static void remove_track(hg_object *object, uint32_t index) {
    hg_track *track = hg_object_track(object, index);
    if (!track) return;
    hg_free(track->keys);
    hg_free(track->tiers);
    *track = object->tracks.items[--object->tracks.count];
}

/* Finishes an edit, once the new value is stored. */
static void edited(hg_world *world, const field *at, bool differs) {
    hg_entry *entry = at->entry;
    const hg_common *common = &entry->object.common;
    const void *stored = address(at);
    entry->object.stated[at->index / 64] |= 1ull << (at->index % 64);
    if (entry->puppet) entry->puppet->edited = true;
    bool moved = stored == &common->position, turned = stored == &common->rotation || stored == &common->angles;
    if (moved) entry->drift.position = hg_splat(0);
    if (turned) entry->drift.rotation = HG_QUAT_IDENTITY;
    bool swept = hg_is_collider(entry) && hg_collider_of(entry)->swept;
    hg_entry_move(world, entry, !entry->admitted || ((moved || turned) && !swept));
    /* Setting a body's position or velocity acts on it even when the parameter already had that value. */
    bool acts =
        entry->admitted && entry->owner && (moved || turned || stored == &common->velocity || stored == &common->spin);
    if (differs || acts) changed(world, entry, at->param);
}

hg_status hg_object_set(hg_world *world, hg_object_id id, const char *name, const double *values, uint32_t count) {
    field at;
    double checked[HG_PARAM_MAX_VALUES];
    if (!values) return hg_fail_null("hg_object_set");
    HG_TRY(find_field(world, id, name, &at));
    HG_TRY(hg_param_check(at.param, values, count, checked));
    remove_track(&at.entry->object, at.index);
    edited(world, &at, hg_param_store(at.param, at.base, checked));
    return HG_OK;
}

hg_status hg_object_set_number(hg_world *world, hg_object_id id, const char *name, double value) {
    return hg_object_set(world, id, name, &value, 1);
}

hg_status hg_object_set_vec3(hg_world *world, hg_object_id id, const char *name, hg_vec3 value) {
    return hg_object_set(world, id, name, (double[]){value.x, value.y, value.z}, 3);
}

hg_status hg_object_set_text(hg_world *world, hg_object_id id, const char *name, const char *text) {
    field at;
    if (!text) return hg_fail_null("hg_object_set_text");
    HG_TRY(find_field(world, id, name, &at));
    if (at.param->kind == HG_PARAM_CHOICE) {
        double choice;
        HG_TRY(hg_param_find_choice(at.param, text, &choice));
        return hg_object_set(world, id, name, &choice, 1);
    }
    if (at.param->kind != HG_PARAM_TEXT) return hg_fail(HG_ERROR_INVALID, "\"%s\" does not take text", at.param->name);
    if (strlen(text) > MAX_TEXT_BYTES)
        return hg_fail(HG_ERROR_INVALID, "\"%s\" may be at most %d bytes long", at.param->name, MAX_TEXT_BYTES);
    char **stored = address(&at);
    bool differs = strcmp(*stored ? *stored : "", text) != 0;
    if (stored == &at.entry->object.common.name) {
        HG_TRY(hg_entry_rename(world, at.entry, *text ? text : NULL));
    } else if (differs) {
        char *copy = *text ? hg_duplicate_text(text) : NULL;
        if (*text && !copy) return hg_fail_memory();
        hg_free(*stored);
        *stored = copy;
    }
    edited(world, &at, differs);
    return HG_OK;
}

hg_status hg_object_set_shape(hg_world *world, hg_object_id id, hg_shape *shape) {
    field at;
    if (!shape) return hg_fail_null("hg_object_set_shape");
    HG_TRY(find_field(world, id, "shape", &at));
    hg_shape **stored = address(&at), *old = *stored;
    if (old != shape && at.entry->admitted && at.entry->owner)
        return hg_fail(HG_ERROR_INVALID,
                       "a running %s cannot change its shape: reset the world first, or make a new object",
                       at.entry->object.type->name);
    *stored = hg_shape_retain(shape);
    if (old) hg_shape_release(old);
    edited(world, &at, old != shape);
    return HG_OK;
}

static bool follow_track(const hg_world *world, hg_object *object, const hg_track *track) {
    const hg_param *param = hg_type_param(object->type, track->param);
    double values[HG_PARAM_MAX_VALUES] = {0};
    size_t count = hg_param_value_count(param);
    if (track->keys)
        hg_track_evaluate(track, param, hg_world_get_time(world), values);
    else
        memcpy(values, track->tiers + count * world->quality, count * sizeof *values);
    return hg_param_store(param, hg_object_base(object, track->param), values);
}

void hg_entry_follow_tracks(hg_world *world, hg_entry *entry) {
    hg_object *object = &entry->object;
    for (const hg_track *track = object->tracks.items; track && track < object->tracks.items + object->tracks.count;
         track++)
        if (follow_track(world, object, track)) changed(world, entry, hg_type_param(object->type, track->param));
}

/* Takes over the track's memory, also when it fails. */
static hg_status set_track(hg_world *world, const field *at, hg_track track, hg_status checked) {
    hg_object *object = &at->entry->object;
    if (checked == HG_OK && !hg_array_reserve(object->tracks, object->tracks.count + 1)) checked = hg_fail_memory();
    if (checked != HG_OK) {
        hg_free(track.keys);
        hg_free(track.tiers);
        return checked;
    }
    remove_track(object, at->index);
    object->tracks.items[object->tracks.count++] = track;
    edited(world, at, follow_track(world, object, &track));
    return HG_OK;
}

static hg_status check_keys(const hg_param *param, const hg_key *given, hg_key *keys, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!isfinite(given[i].time) || (i && given[i].time < given[i - 1].time))
            return hg_fail(HG_ERROR_INVALID,
                           "key %u of \"%s\" is at %g s, before the one ahead of it: list keys in order of time", i + 1,
                           param->name, given[i].time);
        if ((uint32_t)given[i].easing > HG_EASE_SMOOTH)
            return hg_fail(HG_ERROR_INVALID, "key %u of \"%s\" has an unknown easing", i + 1, param->name);
        keys[i] = (hg_key){.time = given[i].time, .easing = given[i].easing};
        HG_TRY(hg_param_check(param, given[i].values, hg_param_value_count(param), keys[i].values));
    }
    return HG_OK;
}

hg_status hg_object_set_keys(hg_world *world, hg_object_id id, const char *name, const hg_key *keys, uint32_t count) {
    field at;
    HG_TRY(find_field(world, id, name, &at));
    if (!keys || !count) return hg_fail(HG_ERROR_INVALID, "\"%s\" needs at least one key", at.param->name);
    if (!(at.param->flags & HG_PARAM_LIVE))
        return hg_fail(HG_ERROR_INVALID,
                       "\"%s\" cannot change while running, so it cannot have keys: give it one value", at.param->name);
    hg_track track = {.param = at.index, .key_count = count, .keys = hg_alloc(count, sizeof *keys)};
    return set_track(world, &at, track, track.keys ? check_keys(at.param, keys, track.keys, count) : hg_fail_memory());
}

static hg_status check_tiers(const hg_param *param, const double *given, uint32_t each, double *tiers) {
    uint32_t count = hg_param_value_count(param);
    for (size_t tier = 0; tier < HG_QUALITY_COUNT; tier++) {
        double checked[HG_PARAM_MAX_VALUES];
        HG_TRY(hg_param_check(param, given + tier * each, each, checked));
        memcpy(tiers + tier * count, checked, count * sizeof *checked);
    }
    return HG_OK;
}

hg_status hg_object_set_tiers(hg_world *world, hg_object_id id, const char *name, const double *values,
                              uint32_t count) {
    field at;
    HG_TRY(find_field(world, id, name, &at));
    if (!values || !count || count % HG_QUALITY_COUNT)
        return hg_fail(HG_ERROR_INVALID, "\"%s\" needs four tiers: low, medium, high and ultra", at.param->name);
    hg_track track = {.param = at.index, .tiers = hg_alloc(HG_QUALITY_COUNT, HG_PARAM_MAX_VALUES * sizeof *values)};
    return set_track(world, &at, track,
                     track.tiers ? check_tiers(at.param, values, count / HG_QUALITY_COUNT, track.tiers)
                                 : hg_fail_memory());
}

hg_status hg_object_get(const hg_world *world, hg_object_id id, const char *name, double values[HG_PARAM_MAX_VALUES]) {
    field at;
    if (!values) return hg_fail_null("hg_object_get");
    HG_TRY(find_field(world, id, name, &at));
    if (!hg_param_value_count(at.param)) return hg_fail(HG_ERROR_INVALID, "\"%s\" holds no numbers", at.param->name);
    hg_param_load(at.param, at.base, values);
    return HG_OK;
}

hg_status hg_object_get_text(const hg_world *world, hg_object_id id, const char *name, const char **text) {
    field at;
    if (!text) return hg_fail_null("hg_object_get_text");
    HG_TRY(find_field(world, id, name, &at));
    if (at.param->kind != HG_PARAM_TEXT && at.param->kind != HG_PARAM_CHOICE)
        return hg_fail(HG_ERROR_INVALID, "\"%s\" holds no text", at.param->name);
    *text = at.param->kind == HG_PARAM_CHOICE ? at.param->choices[*(int32_t *)address(&at)] : *(char **)address(&at);
    if (!*text) *text = "";
    return HG_OK;
}

hg_status hg_object_get_shape(const hg_world *world, hg_object_id id, hg_shape **shape) {
    field at;
    if (!shape) return hg_fail_null("hg_object_get_shape");
    HG_TRY(find_field(world, id, "shape", &at));
    *shape = *(hg_shape **)address(&at);
    return HG_OK;
}

hg_status hg_object_get_state(const hg_world *world, hg_object_id id, const char *name, hg_param_state *state) {
    field at;
    HG_TRY(find_field(world, id, name, &at));
    const hg_track *track = hg_object_track(&at.entry->object, at.index);
    hg_param_state whole = {.stated = hg_object_stated(&at.entry->object, name)};
    if (track)
        whole =
            (hg_param_state){.stated = true, .keys = track->keys, .tiers = track->tiers, .key_count = track->key_count};
    return hg_sized_write(state, &whole, sizeof whole, "hg_param_state");
}

/* Splits "owner.parameter". An object may be named as a section is: then the one that has the parameter is meant. */
static hg_status find_path(const hg_world *world, const char *path, hg_object_id *id, const char **name) {
    if (!world || !path) return hg_fail_null("a path");
    const char *dot = strchr(path, '.');
    if (!dot) return hg_fail(HG_ERROR_INVALID, "\"%s\" is not a path: write it as \"fire.cell\" is", path);
    char owner[256];
    snprintf(owner, sizeof owner, "%.*s", (int)HG_MIN(dot - path, 255), path);
    *name = dot + 1;
    HG_TRY(hg_object_find(world, owner, id));
    const hg_object *namesake = hg_map_get(&world->names, hg_hash_name(owner));
    if (namesake && hg_type_find_param(world->slots.items[id->index]->type, *name) < 0) *id = namesake->id;
    return HG_OK;
}

hg_status hg_world_set_number(hg_world *world, const char *path, double value) {
    hg_object_id id;
    const char *name;
    HG_TRY(find_path(world, path, &id, &name));
    return hg_object_set_number(world, id, name, value);
}

hg_status hg_world_set_text(hg_world *world, const char *path, const char *text) {
    hg_object_id id;
    const char *name;
    HG_TRY(find_path(world, path, &id, &name));
    return hg_object_set_text(world, id, name, text);
}

hg_status hg_world_set_quality(hg_world *world, hg_quality quality) {
    if (!world) return hg_fail_null("hg_world_set_quality");
    if (!hg_quality_name(quality))
        return hg_fail(HG_ERROR_INVALID, "there is no quality tier %d: they run from 0 to 3", (int)quality);
    if (quality == world->quality) return HG_OK;
    world->quality = quality;
    world->needs_reset |= world->exchange != NULL;
    for (size_t slot = 1; slot < world->slots.count; slot++) {
        hg_entry *entry = hg_entry_at(world, slot);
        if (!entry || !entry->object.tracks.count) continue;
        hg_entry_follow_tracks(world, entry);
        hg_entry_move(world, entry, true);
    }
    return HG_OK;
}

hg_quality hg_world_get_quality(const hg_world *world) { return world ? world->quality : HG_QUALITY_LOW; }
