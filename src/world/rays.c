/* Ray casts, and the grips that start from their hits. */
#include "exchange/rays.gen.h"
#include "world/world.h"

static hg_hit cast_at_colliders(const hg_world *world, hg_ray ray) {
    hg_hit hit = {.distance = ray.length};
    for (size_t slot = HG_FIRST_OBJECT_SLOT; slot < world->slots.count; slot++) {
        const hg_entry *entry = hg_entry_at(world, slot);
        if (!hg_is_collider(entry) || hg_collider_of(entry)->transient) continue;
        const hg_object *object = &entry->object;
        hg_pose whole = hg_entry_pose(world, entry, 0);
        for (uint32_t copy = 0; copy < object->copy_count; copy++) {
            hg_pose pose = object->copies ? hg_pose_mul(whole, object->copies[copy]) : whole;
            hg_vec3 origin = hg_pose_unapply(pose, ray.origin), direction = hg_unrotate(pose.rotation, ray.direction),
                    normal;
            float distance = hg_shape_raycast(object->common.shape, object->common.scale, origin, direction, &normal);
            if (distance < 0 || distance >= hit.distance) continue;
            hit = (hg_hit){.object = object->id,
                           .copy = copy,
                           .distance = distance,
                           .normal = hg_rotate(pose.rotation, normal),
                           .local = hg_madd(origin, direction, distance)};
        }
    }
    return hit;
}

static hg_status record_rays(hg_world *world, hg_request *request, const hg_ray *rays) {
    wgsl_rays uniform = {.count = request->ray_count};
    for (uint32_t i = 0; i < request->ray_count; i++) {
        hg_ray ray = {rays[i].origin, hg_normalize(rays[i].direction), fminf(rays[i].length, 1e30f)};
        if (!hg_finite3(ray.origin) || !(hg_length(ray.direction) > 0) || !(rays[i].length > 0))
            return hg_fail(HG_ERROR_INVALID, "ray %u needs a finite origin, a direction and a length above zero", i);
        request->rays[i] = ray;
        request->hits[i] = cast_at_colliders(world, ray);
        uniform.list[i] = (wgsl_ray){.origin = ray.origin, .length = ray.length, .direction = ray.direction};
    }
    hg_buffer *hits = world->exchange->ray_hits;
    hg_bind_uniform(world->exchange->scope, "rays", &uniform, sizeof uniform);
    hg_buffer_clear(hits);
    for (hg_owner owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++)
        if (hg_world_solver(world, owner) && hg_solvers[owner]->raycast)
            hg_solvers[owner]->raycast(hg_world_solver(world, owner), request->ray_count);
    request->reads[0] = hg_read_buffer(hits, 0, hg_buffer_size(hits));
    return HG_OK;
}

hg_status hg_rays_request(hg_world *world, const hg_ray *rays, uint32_t count, hg_ticket *ticket) {
    if (!rays || !ticket) return hg_fail_null("hg_rays_request");
    if (!count || count > HG_MAX_RAYS)
        return hg_fail(HG_ERROR_INVALID, "one request takes from 1 to %d rays, not %u", HG_MAX_RAYS, count);
    hg_request *request;
    HG_TRY(hg_world_prepare(world));
    HG_TRY(hg_request_open(world, &request, ticket));
    request->ray_count = count;
    return hg_request_submit(world, request, record_rays(world, request, rays));
}

hg_status hg_rays_collect(hg_world *world, hg_ticket ticket, hg_hit *hits) {
    if (!hits) return hg_fail_null("hg_rays_collect");
    hg_request *request;
    const void *data[HG_REQUEST_READS];
    HG_TRY(hg_request_arrive(world, ticket, false, &request, data));
    if (request->stats) return hg_fail(HG_ERROR_INVALID, "this ticket is for statistics: pass it to hg_stats_collect");
    for (uint32_t i = 0; i < request->ray_count; i++) {
        hits[i] = request->hits[i];
        for (size_t owner = HG_OWNER_WORLD + 1; owner < HG_OWNER_COUNT; owner++) {
            const wgsl_ray_hit *hit = (const wgsl_ray_hit *)data[0] + owner * WGSL_RAY_CAPACITY + i;
            if (!hg_entry_at(world, hit->object) || !(hit->distance < hits[i].distance)) continue;
            hits[i] = (hg_hit){.object = hg_world_id_at(world, hit->object),
                               .copy = hit->copy,
                               .element = hit->element,
                               .distance = hit->distance,
                               .normal = hit->normal,
                               .local = hit->local};
        }
        hits[i].position = hg_madd(request->rays[i].origin, request->rays[i].direction, hits[i].distance);
    }
    hg_request_close(world, request);
    return HG_OK;
}

static hg_status find_grip(hg_world *world, uint32_t index, hg_grip **grip) {
    if (index >= HG_MAX_GRIPS)
        return hg_fail(HG_ERROR_INVALID, "there is no grip %u: they run from 0 to %d", index, HG_MAX_GRIPS - 1);
    HG_TRY(hg_world_prepare(world));
    *grip = &world->exchange->grips[index];
    return HG_OK;
}

hg_status hg_grip_begin(hg_world *world, uint32_t index, const hg_hit *hit) {
    hg_grip *grip;
    hg_entry *entry;
    if (!hit) return hg_fail_null("hg_grip_begin");
    HG_TRY(find_grip(world, index, &grip));
    HG_TRY(hg_world_entry(world, hit->object, &entry));
    if (!(entry->object.type->flags & HG_TYPE_GRIPPABLE)) return hg_object_fail(&entry->object, "it cannot be held");
    if (!hg_finite3(hit->position) || !hg_finite3(hit->local))
        return hg_fail(HG_ERROR_INVALID, "a grip needs a hit as hg_rays_collect gave it");
    *grip = (hg_grip){&entry->object, *hit, hit->position, ++world->grip_serials};
    hg_world_touch(world);
    return HG_OK;
}

hg_status hg_grip_move(hg_world *world, uint32_t index, hg_vec3 target) {
    hg_grip *grip;
    HG_TRY(find_grip(world, index, &grip));
    if (!hg_finite3(target)) return hg_fail(HG_ERROR_INVALID, "a grip's target must be finite");
    if (!grip->object) return hg_fail(HG_ERROR_STALE, "grip %u holds nothing", index);
    grip->target = target;
    return HG_OK;
}

hg_status hg_grip_end(hg_world *world, uint32_t index) {
    hg_grip *grip;
    HG_TRY(find_grip(world, index, &grip));
    if (grip->object) hg_world_touch(world);
    grip->object = NULL;
    return HG_OK;
}
