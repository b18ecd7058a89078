/* The world as a store of objects: making, naming, finding and destroying them. */
#include "core/text.h"
#include "world/puppet.h"

#include <stdio.h>
#include <string.h>

/* Events name objects by slot and arrive late, so a slot rests until this many others are free. */
#define RESTING_SLOTS 256
#define SCENERY_LEAD 256u

/* A probe may share its name with an object. */
static uint64_t name_key(const hg_type *type, const char *name) {
    return hg_hash_name(name) + (type == &hg_probe_type);
}

hg_object_id hg_world_id_at(const hg_world *world, uint32_t slot) {
    const hg_entry *entry = hg_entry_at(world, slot);
    return entry ? entry->object.id : (hg_object_id){0};
}

hg_status hg_world_entry(const hg_world *world, hg_object_id id, hg_entry **entry) {
    if (!world) return hg_fail_null("the world");
    *entry = hg_entry_at(world, id.index);
    if (*entry && (*entry)->object.id.generation == id.generation) return HG_OK;
    return hg_fail(HG_ERROR_STALE, id.index ? "this id names an object that has been destroyed" : "this id is null");
}

hg_object *hg_world_object(const hg_world *world, hg_object_id id) {
    hg_entry *entry;
    return hg_world_entry(world, id, &entry) == HG_OK ? &entry->object : NULL;
}

const hg_object *hg_world_section(const hg_world *world, const hg_type *type) {
    for (size_t slot = 1; slot < HG_FIRST_OBJECT_SLOT; slot++)
        if (world->slots.items[slot] && world->slots.items[slot]->type == type) return world->slots.items[slot];
    return NULL;
}

hg_status hg_entry_rename(hg_world *world, hg_entry *entry, const char *name) {
    hg_object *object = &entry->object;
    char made[96];
    snprintf(made, sizeof made, "%s#%u", object->type->name, object->id.index - HG_FIRST_OBJECT_SLOT + 1);
    const char *wanted = name ? name : made;
    uint64_t key = name_key(object->type, wanted);
    const hg_object *holder = hg_map_get(&world->names, key);
    if (holder && holder != object)
        return hg_fail(HG_ERROR_INVALID, "another object is already named \"%s\": names must differ", wanted);
    char *copy = hg_duplicate_text(wanted);
    if (!copy || !hg_map_put(&world->names, key, object)) {
        hg_free(copy);
        return hg_fail_memory();
    }
    if (object->common.name && !holder) hg_map_remove(&world->names, name_key(object->type, object->common.name));
    hg_free(object->common.name);
    object->common.name = copy;
    return HG_OK;
}

static void free_entry(hg_entry *entry) {
    if (!entry) return;
    hg_object *object = &entry->object;
    hg_puppet_dissolve(entry->puppet);
    for (uint32_t i = 0; object->params && i < hg_type_param_count(object->type); i++) {
        const hg_param *param = hg_type_param(object->type, i);
        void *field = (char *)hg_object_base(object, i) + param->offset;
        if (param->kind == HG_PARAM_TEXT) hg_free(*(char **)field);
        if (param->kind == HG_PARAM_SHAPE && *(hg_shape **)field) hg_shape_release(*(hg_shape **)field);
    }
    for (size_t i = 0; i < object->tracks.count; i++) {
        hg_free(object->tracks.items[i].keys);
        hg_free(object->tracks.items[i].tiers);
    }
    hg_free(object->tracks.items);
    hg_free(object->copies);
    hg_free(object->params);
    hg_free(entry);
}

static hg_entry *new_entry(hg_known_type known) {
    hg_entry *entry = hg_alloc(1, sizeof *entry);
    if (!entry) return NULL;
    hg_object *object = &entry->object;
    object->type = known.type;
    object->params = hg_alloc(1, known.type->params.size);
    if (!object->params) {
        free_entry(entry);
        return NULL;
    }
    hg_param_table_defaults(&hg_common_params, &object->common);
    hg_param_table_defaults(&known.type->params, object->params);
    for (const hg_default *own = known.type->defaults; own && own->name; own++) {
        int32_t index = hg_type_find_param(known.type, own->name);
        if (index >= 0)
            hg_param_store(hg_type_param(known.type, (uint32_t)index), hg_object_base(object, (uint32_t)index),
                           own->value);
    }
    object->copy_count = 1;
    object->motion.from = object->motion.to = entry->drift = HG_POSE_IDENTITY;
    entry->owner = known.owner;
    return entry;
}

static hg_status give_default_shape(hg_world *world, hg_object *object) {
    const hg_type *type = object->type;
    if (type->flags & HG_TYPE_BARE) return HG_OK;
    hg_shape *shape = hg_map_get(&world->default_shapes, (uintptr_t)type);
    if (!shape) {
        bool own = hg_greatest(type->dimensions) > 0;
        hg_shape_def def = hg_shape_def_default(own ? type->shape : HG_SHAPE_BOX);
        def.dimensions = own ? type->dimensions : hg_splat(0.2f);
        HG_TRY(hg_shape_create(&def, &shape));
        if (!hg_map_put(&world->default_shapes, (uintptr_t)type, shape)) {
            hg_shape_release(shape);
            return hg_fail_memory();
        }
    }
    object->common.shape = hg_shape_retain(shape);
    return HG_OK;
}

static bool counts_as_owned(const hg_entry *entry) { return entry->owner || hg_is_collider(entry); }

/* Kernels and checkpoints know an object by its slot. So scenery takes its own some way ahead, and leaves to other
 * objects those that they would have had without it. */
static uint32_t unused_slot(hg_world *world, const hg_type *type) {
    while (world->first_unused < world->slots.count && world->generations.items[world->first_unused])
        world->first_unused++;
    if (type != &hg_scenery_type) return world->first_unused;
    return HG_MAX((uint32_t)world->slots.count, world->first_unused + SCENERY_LEAD);
}

hg_status hg_object_create(hg_world *world, const char *type, hg_object_id *id) {
    if (!world || !id) return hg_fail_null("hg_object_create");
    *id = (hg_object_id){0};
    hg_known_type known;
    HG_TRY(hg_known_type_find(type, true, &known));
    bool reuse = world->free_slots.count > RESTING_SLOTS;
    uint32_t slot = reuse ? world->free_slots.items[0] : unused_slot(world, known.type);
    bool room = hg_array_reserve(world->slots, slot + 1) && hg_array_reserve(world->generations, slot + 1) &&
                hg_array_reserve(world->free_slots, slot + 1) && hg_array_reserve(world->waiting, slot + 1) &&
                hg_array_reserve(world->moving, slot + 1);
    hg_world_update_contexts(world);
    hg_entry *entry = room ? new_entry(known) : NULL;
    if (!entry) return hg_fail_memory();
    entry->object.id = (hg_object_id){slot, reuse ? world->generations.items[slot] + 1 : 1};
    hg_status status = give_default_shape(world, &entry->object);
    if (status == HG_OK) status = hg_entry_rename(world, entry, NULL);
    if (status != HG_OK) {
        free_entry(entry);
        return status;
    }
    if (reuse) memmove(world->free_slots.items, world->free_slots.items + 1, --world->free_slots.count * sizeof slot);
    while (world->slots.count <= slot) {
        world->slots.items[world->slots.count++] = NULL;
        world->generations.items[world->generations.count++] = 0;
    }
    world->slots.items[slot] = &entry->object;
    world->generations.items[slot] = entry->object.id.generation;
    world->waiting.items[world->waiting.count++] = entry;
    world->owned[entry->owner] += counts_as_owned(entry);
    entry->serial = ++world->serials;
    hg_world_update_contexts(world);
    hg_world_touch(world);
    *id = entry->object.id;
    return HG_OK;
}

hg_status hg_object_destroy(hg_world *world, hg_object_id id) {
    hg_entry *entry;
    HG_TRY(hg_world_entry(world, id, &entry));
    if (id.index < HG_FIRST_OBJECT_SLOT)
        return hg_fail(HG_ERROR_INVALID, "the %s settings cannot be destroyed", entry->object.type->name);
    for (uint32_t grip = 0; world->exchange && grip < HG_MAX_GRIPS; grip++)
        if (world->exchange->grips[grip].object == &entry->object) world->exchange->grips[grip].object = NULL;
    if (entry->admitted && entry->owner) {
        hg_solvers[entry->owner]->remove(world->running[entry->owner].instance.self, &entry->object);
        world->running[entry->owner].touched = true;
    }
    if (!entry->admitted) hg_array_remove(world->waiting, entry);
    if (entry->moving) hg_array_remove(world->moving, entry);
    world->colliders_stale |= hg_is_collider(entry);
    world->owned[entry->owner] -= counts_as_owned(entry);
    hg_map_remove(&world->names, name_key(entry->object.type, entry->object.common.name));
    world->slots.items[id.index] = NULL;
    world->free_slots.items[world->free_slots.count++] = id.index;
    free_entry(entry);
    hg_world_update_contexts(world);
    hg_world_touch(world);
    return HG_OK;
}

hg_status hg_object_find(const hg_world *world, const char *name, hg_object_id *id) {
    if (!world || !name || !id) return hg_fail_null("hg_object_find");
    const hg_object *found = NULL;
    for (size_t slot = 1; slot < HG_FIRST_OBJECT_SLOT && !found; slot++)
        if (world->slots.items[slot] && hg_same_name(world->slots.items[slot]->type->name, name))
            found = world->slots.items[slot];
    if (!found) found = hg_map_get(&world->names, name_key(NULL, name));
    if (!found) found = hg_map_get(&world->names, name_key(&hg_probe_type, name));
    *id = found ? found->id : (hg_object_id){0};
    if (found) return HG_OK;
    hg_nearest nearest = {.wanted = name};
    for (size_t slot = 1; slot < HG_MIN(world->slots.count, 1000); slot++)
        if (world->slots.items[slot]) hg_nearest_offer(&nearest, hg_object_name(world->slots.items[slot]));
    return hg_nearest_fail(&nearest, "object or section");
}

hg_object_id hg_object_next(const hg_world *world, hg_object_id after) {
    for (size_t slot = (size_t)after.index + 1; world && slot < world->slots.count; slot++)
        if (world->slots.items[slot]) return world->slots.items[slot]->id;
    return (hg_object_id){0};
}

hg_status hg_object_get_type(const hg_world *world, hg_object_id id, hg_type_info *info) {
    hg_entry *entry;
    HG_TRY(hg_world_entry(world, id, &entry));
    return hg_known_type_describe((hg_known_type){entry->object.type, entry->owner}, info);
}

hg_status hg_object_set_source(hg_world *world, hg_object_id id, const char *file, uint32_t line) {
    hg_entry *entry;
    HG_TRY(hg_world_entry(world, id, &entry));
    char *shared = file ? hg_map_get(&world->files, hg_hash_text(file)) : NULL;
    if (file && !shared) {
        shared = hg_duplicate_text(file);
        if (!shared || !hg_map_put(&world->files, hg_hash_text(file), shared)) {
            hg_free(shared);
            return hg_fail_memory();
        }
    }
    entry->object.file = shared;
    entry->object.line = line;
    return HG_OK;
}

hg_status hg_entry_expand(hg_world *world, hg_entry *entry) {
    hg_object *object = &entry->object;
    if (entry->expanded || !object->common.shape) return HG_OK;
    const hg_pattern *repeat = &object->common.repeat;
    hg_pose *copies = NULL;
    uint32_t count = 1;
    bool single = repeat->pattern == HG_PATTERN_GRID && hg_least(repeat->count) == 1 &&
                  hg_greatest(repeat->count) == 1 && repeat->jitter == 0 && repeat->tumble == 0;
    hg_vec3 size = hg_mul(hg_bounds_size(hg_shape_get_bounds(object->common.shape)), object->common.scale);
    hg_status status =
        single ? HG_OK
               : hg_pattern_expand(repeat, size, hg_scramble((uint32_t)world->settings->seed) + object->id.index,
                                   &copies, &count);
    HG_TRY(hg_object_blame(object, status));
    hg_free(object->copies);
    object->copies = copies;
    object->copy_count = count;
    entry->expanded = true;
    return HG_OK;
}

hg_status hg_world_create(hg_device *device, hg_world **created) {
    if (!created) return hg_fail_null("hg_world_create");
    *created = NULL;
    hg_world *world = hg_alloc(1, sizeof *world);
    bool made = world && hg_array_reserve(world->slots, HG_FIRST_OBJECT_SLOT) &&
                hg_array_reserve(world->generations, HG_FIRST_OBJECT_SLOT) &&
                hg_array_reserve(world->moving, HG_FIRST_OBJECT_SLOT);
    for (uint32_t slot = 0; made && slot < HG_FIRST_OBJECT_SLOT; slot++) {
        hg_known_type known = hg_known_type_get(slot - 1);
        bool section = slot && known.type && (known.type->flags & HG_TYPE_SECTION);
        hg_entry *entry = section ? new_entry(known) : NULL;
        if (entry) entry->object.id = (hg_object_id){slot, 1};
        made = entry || !section;
        world->slots.items[world->slots.count++] = (hg_object *)entry;
        world->generations.items[world->generations.count++] = 1;
    }
    if (!made) {
        hg_world_destroy(world);
        return hg_fail_memory();
    }
    world->device = device;
    world->quality = device && hg_gpu_info(device)->software ? HG_QUALITY_LOW : HG_QUALITY_HIGH;
    world->settings = hg_world_section(world, &hg_world_type)->params;
    world->revision = 1;
    *created = world;
    return HG_OK;
}

void hg_world_destroy(hg_world *world) {
    if (!world) return;
    hg_world_stop(world);
    for (size_t slot = 0; slot < world->slots.count; slot++) free_entry(hg_entry_at(world, slot));
    for (size_t i = 0; i < world->default_shapes.capacity; i++)
        if (world->default_shapes.slots[i].value) hg_shape_release(world->default_shapes.slots[i].value);
    for (size_t i = 0; i < world->files.capacity; i++) hg_free(world->files.slots[i].value);
    for (size_t i = 0; i < world->requests.count; i++) hg_free(world->requests.items[i]);
    hg_map_clear(&world->default_shapes);
    hg_map_clear(&world->files);
    hg_map_clear(&world->names);
    hg_log_clear(&world->warnings);
    void *arrays[] = {world->slots.items,           world->generations.items,     world->free_slots.items,
                      world->waiting.items,         world->moving.items,          world->events.items,
                      world->requests.items,        world->views.instances.items, world->views.meshes.items,
                      world->views.particles.items, world->views.lines.items};
    for (size_t i = 0; i < HG_COUNT(arrays); i++) hg_free(arrays[i]);
    hg_free(world);
}

hg_device *hg_world_get_device(const hg_world *world) { return world ? world->device : NULL; }
