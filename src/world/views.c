/* Gathers the views of colliders, scenery and solvers. */
#include "world/puppet.h"

/* Whether it is a lasting and visible part of the set. */
static bool is_prop(const hg_entry *entry) {
    return entry->object.common.look.visible && (hg_is_scenery(entry) || !hg_collider_of(entry)->transient);
}

static hg_status view_colliders(hg_world *world, hg_views *views) {
    HG_ARRAY(wgsl_view_instance) instances = {0};
    if (!world->collider_instances)
        world->collider_instances = hg_buffer_create(world->exchange->scope, NULL, sizeof(wgsl_view_instance));
    bool room = true;
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count && room; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (!(hg_is_collider(entry) || hg_is_scenery(entry)) || !entry->object.common.look.visible) continue;
        const hg_object *object = &entry->object;
        if (is_prop(entry)) views->bounds = hg_bounds_union(views->bounds, hg_object_bounds(object));
        if (entry->puppet && entry->puppet->skin.triangle_count) {
            room = entry != entry->puppet->head || hg_puppet_present(world, entry->puppet, views) == HG_OK;
            if (!room || !(views->wants & HG_WANT_PIECES)) continue;
        }
        hg_instance_view view = {
            .object = object,
            .material = object->common.look,
            .shape = object->common.shape,
            .instances = {world->collider_instances, (uint32_t)instances.count, object->copy_count}};
        room =
            hg_array_push(views->instances, view) && hg_array_reserve(instances, instances.count + object->copy_count);
        hg_pose pose = hg_entry_pose(world, entry, views->offset);
        for (uint32_t copy = 0; room && copy < object->copy_count; copy++) {
            hg_pose placed = object->copies ? hg_pose_mul(pose, object->copies[copy]) : pose;
            instances.items[instances.count++] = (wgsl_view_instance){.position = placed.position,
                                                                      .rotation = placed.rotation,
                                                                      .scale = object->common.scale,
                                                                      .color = UINT32_MAX};
        }
    }
    uint64_t bytes = instances.count * sizeof *instances.items;
    if (bytes > hg_buffer_size(world->collider_instances)) hg_buffer_resize(world->collider_instances, 2 * bytes);
    hg_buffer_write(world->collider_instances, 0, instances.items, bytes);
    hg_free(instances.items);
    return room ? HG_OK : hg_fail_memory();
}

hg_bounds hg_world_setting(const hg_world *world) {
    hg_bounds matter = HG_BOUNDS_EMPTY, props = HG_BOUNDS_EMPTY;
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        const hg_solver_instance *instance = &world->running[owner].instance;
        if (instance->self && hg_bounds_has_volume(instance->bounds))
            matter = hg_bounds_union(matter, instance->bounds);
    }
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (!entry || !entry->object.common.shape) continue;
        if (!hg_is_collider(entry) && !hg_is_scenery(entry))
            matter = hg_bounds_union(matter, hg_object_bounds(&entry->object));
        else if (is_prop(entry))
            props = hg_bounds_union(props, hg_object_bounds(&entry->object));
    }
    if (matter.max.x < matter.min.x) return props;
    /* A wide slab of ground must not make a speck of what stands on it. */
    props = hg_bounds_intersect(props, hg_bounds_pad(matter, 2 * hg_greatest(hg_bounds_size(matter))));
    return hg_least(hg_bounds_size(props)) >= 0 ? hg_bounds_union(matter, props) : matter;
}

static hg_status gather(hg_world *world, hg_views *views) {
    views->instances.count = views->meshes.count = views->particles.count = views->lines.count = 0;
    views->volume = (hg_volume_view){0};
    views->bounds = HG_BOUNDS_EMPTY;
    views->quality = world->quality;
    views->world = world->settings;
    views->camera = hg_world_section(world, &hg_camera_type)->params;
    views->render = hg_world_section(world, &hg_render_type)->params;
    HG_TRY(view_colliders(world, views));
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
        const hg_solver_instance *instance = &world->running[owner].instance;
        if (!instance->self) continue;
        if (hg_bounds_has_volume(instance->bounds)) views->bounds = hg_bounds_union(views->bounds, instance->bounds);
        HG_TRY(hg_solvers[owner]->present(instance->self, views));
    }
    if (views->bounds.max.x < views->bounds.min.x) views->bounds = (hg_bounds){{-0.5f, 0, -0.5f}, {0.5f, 1, 0.5f}};
    return hg_gpu_status(world->device);
}

hg_status hg_world_present(hg_world *world, double offset, uint32_t wants, const hg_views **presented) {
    /* Renderers tell views apart by their revision, so it never repeats, even between worlds. */
    static _Thread_local uint64_t revisions;
    if (!presented || !isfinite(offset))
        return hg_fail(HG_ERROR_INVALID, "hg_world_get_views needs a finite offset and somewhere to put the views");
    HG_TRY(hg_world_prepare(world));
    hg_views *views = &world->views;
    *presented = views;
    if (hg_world_is_asleep(world)) offset = 0;
    views->time = hg_world_get_time(world) + offset;
    if (world->viewed_revision == world->revision && views->offset == (float)offset && views->wants == wants)
        return HG_OK;
    views->offset = (float)offset;
    views->wants = wants;
    views->revision = ++revisions;
    HG_TRY(gather(world, views));
    world->viewed_revision = world->revision;
    return HG_OK;
}

hg_status hg_world_get_views(hg_world *world, double offset, const hg_views **views) {
    return hg_world_present(world, offset, 0, views);
}
