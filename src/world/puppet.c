#include "world/puppet.h"

void hg_puppet_dissolve(hg_puppet *puppet) {
    if (!puppet) return;
    for (size_t i = 0; i < puppet->pieces.count; i++) puppet->pieces.items[i]->puppet = NULL;
    hg_buffer_destroy(puppet->vertex_buffer);
    hg_buffer_destroy(puppet->index_buffer);
    hg_mesh_free(&puppet->skin);
    hg_free((void *)puppet->pieces.items);
    hg_free(puppet->vertices);
    hg_free(puppet->source);
    hg_free(puppet);
}

/* ---- The skin ---- */

/* Linear blend skinning, with the pieces for bones. */
static hg_bounds pose_skin(const hg_puppet *puppet, const hg_mat4 *matrices, wgsl_view_vertex *posed) {
    const hg_mesh *skin = &puppet->skin;
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    for (uint32_t v = 0; v < skin->vertex_count; v++) {
        hg_vec3 position = hg_splat(0);
        const struct hg_puppet_tie *ties = puppet->vertices[v].ties;
        for (int i = 0; i < HG_PUPPET_TIES && ties[i].weight > 0; i++)
            position = hg_madd(position, hg_mat4_project(matrices[ties[i].piece], ties[i].point), ties[i].weight);
        posed[v] = (wgsl_view_vertex){.position = position, .color = UINT32_MAX, .rest = skin->positions[v]};
        bounds = hg_bounds_add(bounds, position);
    }
    for (const uint32_t *face = skin->indices; face < skin->indices + 3 * (size_t)skin->triangle_count; face += 3) {
        hg_vec3 a = posed[face[0]].position;
        hg_vec3 normal = hg_cross(hg_sub(posed[face[1]].position, a), hg_sub(posed[face[2]].position, a));
        for (size_t i = 0; i < 3; i++) posed[face[i]].normal = hg_add(posed[face[i]].normal, normal);
    }
    for (uint32_t v = 0; v < skin->vertex_count; v++) {
        float largest = hg_greatest(hg_abs3(posed[v].normal));
        posed[v].normal = largest > FLT_MIN ? hg_normalize(hg_scale(posed[v].normal, 1 / largest)) : hg_v3(0, 1, 0);
    }
    return bounds;
}

hg_status hg_puppet_present(hg_world *world, hg_puppet *puppet, hg_views *views) {
    const hg_mesh *skin = &puppet->skin;
    uint32_t index_count = 3 * skin->triangle_count;
    uint64_t bytes = skin->vertex_count * sizeof(wgsl_view_vertex);
    if (!puppet->vertex_buffer) {
        puppet->vertex_buffer = hg_buffer_create(world->exchange->scope, NULL, bytes);
        puppet->index_buffer = hg_buffer_create(world->exchange->scope, NULL, 4ull * index_count);
        hg_buffer_write(puppet->index_buffer, 0, skin->indices, 4ull * index_count);
    }
    hg_mat4 *matrices = hg_alloc(puppet->pieces.count, sizeof *matrices);
    wgsl_view_vertex *posed = hg_realloc(NULL, skin->vertex_count, sizeof *posed);
    bool room = matrices && posed;
    for (size_t i = 0; room && i < puppet->pieces.count; i++) {
        const hg_entry *piece = puppet->pieces.items[i];
        matrices[i] = hg_mat4_from_pose(hg_entry_pose(world, piece, views->offset), piece->object.common.scale);
    }
    if (room) {
        hg_mesh_view view = {.material = puppet->head->object.common.look,
                             .flags = puppet->open ? HG_MESH_TWO_SIDED : 0,
                             .vertices = {puppet->vertex_buffer, 0, skin->vertex_count},
                             .indices = {puppet->index_buffer, 0, index_count},
                             .bounds = pose_skin(puppet, matrices, posed)};
        hg_buffer_write(puppet->vertex_buffer, 0, posed, bytes);
        room = hg_array_push(views->meshes, view);
    }
    hg_free(matrices);
    hg_free(posed);
    return room ? HG_OK : hg_fail_memory();
}

/* ---- Statistics ---- */

/* Pieces count by their mass, or where they have none by their volume. Copies are those of the whole. */
static void absorb(hg_object_stats *whole, const hg_object_stats *piece, bool counts) {
    bool weighed = whole->mass + piece->mass > 0;
    double own = weighed ? piece->mass : piece->volume, sum = own + (weighed ? whole->mass : whole->volume);
    float share = sum > 0 ? (float)(own / sum) : 0;
    whole->position = hg_lerp(whole->position, piece->position, share);
    whole->velocity = hg_lerp(whole->velocity, piece->velocity, share);
    whole->bounds = hg_bounds_union(whole->bounds, piece->bounds);
    whole->count += counts ? piece->count : 0;
    whole->volume += piece->volume;
    whole->mass += piece->mass;
}

void hg_puppets_gather(hg_stats *stats) {
    hg_measured_object *objects = stats->objects.items, *head = objects;
    for (size_t i = 0; i < stats->objects.count; i++) {
        if (!objects[i].head_slot || objects[i].head_slot == objects[i].slot) continue;
        if (head->slot != objects[i].head_slot)
            for (head = objects; head->slot != objects[i].head_slot && head + 1 < objects + stats->objects.count;)
                head++;
        if (head->slot == objects[i].head_slot) absorb(&head->figures, &objects[i].figures, objects[i].unshared == 0);
    }
    for (size_t i = 0; i < stats->objects.count; i++)
        if (objects[i].head_slot == objects[i].slot && objects[i].unshared > 0)
            objects[i].figures.volume *= objects[i].unshared;
}
