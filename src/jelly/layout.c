/* Gives the bodies their places in the buffers. It runs only when bodies come, go or tear. */
#include "jelly/jelly.h"
#include "jelly/patch.gen.h"
#include "jelly/tear.gen.h"

#include <string.h>

#define LONG_AGO (-1e9f)

/* A binding may not be empty. */
static void size_buffer(hg_buffer *buffer, uint64_t count, size_t size) {
    hg_buffer_resize(buffer, HG_MAX(count, 1) * size);
}

static bool is_used(const hg_jelly *jelly, const hg_mould *mould) {
    for (size_t i = 0; i < jelly->bodies.count; i++)
        if (jelly->bodies.items[i].mould == mould) return true;
    return false;
}

static void drop_unused_moulds(hg_jelly *jelly) {
    size_t kept = 0;
    for (size_t i = 0; i < jelly->moulds.count; i++) {
        hg_mould *mould = jelly->moulds.items[i];
        if (is_used(jelly, mould))
            jelly->moulds.items[kept++] = mould;
        else
            hg_mould_destroy(mould);
    }
    jelly->moulds.count = kept;
}

static void write_run(hg_buffer *buffer, uint64_t first, const void *records, uint64_t count, size_t size) {
    hg_buffer_write(buffer, first * size, records, count * size);
}

static void upload_moulds(hg_jelly *jelly) {
    uint32_t cubes = 0, links = 0, points = 0, words = 0;
    for (size_t i = 0; i < jelly->moulds.count; i++) {
        hg_mould *mould = jelly->moulds.items[i];
        mould->first_cube = cubes;
        mould->first_link = links;
        mould->first_skin_point = points;
        mould->first_table = words;
        cubes += mould->cage.cube_count;
        links += mould->cage.node_count;
        points += mould->vertex_count;
        words += (uint32_t)mould->tables.count;
    }
    size_buffer(jelly->buffers.cubes, cubes, sizeof(wgsl_jelly_cube));
    size_buffer(jelly->buffers.links, links, sizeof(wgsl_jelly_links));
    size_buffer(jelly->buffers.skin_points, points, sizeof(wgsl_jelly_skin_point));
    size_buffer(jelly->buffers.tables, words, sizeof(uint32_t));
    for (size_t i = 0; i < jelly->moulds.count; i++) {
        const hg_mould *mould = jelly->moulds.items[i];
        write_run(jelly->buffers.cubes, mould->first_cube, mould->cubes, mould->cage.cube_count, sizeof *mould->cubes);
        write_run(jelly->buffers.links, mould->first_link, mould->links, mould->cage.node_count, sizeof *mould->links);
        write_run(jelly->buffers.skin_points, mould->first_skin_point, mould->skin, mould->vertex_count,
                  sizeof *mould->skin);
        write_run(jelly->buffers.tables, mould->first_table, mould->tables.items, mould->tables.count,
                  sizeof(uint32_t));
    }
}

static wgsl_jelly_traits place_body(hg_jelly *jelly, const hg_jelly_body *body) {
    const hg_mould *mould = body->mould;
    const hg_cage *cage = &mould->cage;
    const hg_jelly_params *params = body->object->params;
    wgsl_jelly_traits traits = {.first_node = jelly->total.nodes,
                                .first_link = mould->first_link,
                                .node_count = cage->node_count,
                                .first_surfel = jelly->total.surfels,
                                .first_cube = mould->first_cube,
                                .cube_count = cage->cube_count,
                                .first_vertex = jelly->total.vertices,
                                .first_skin_point = mould->first_skin_point,
                                .vertex_count = mould->vertex_count,
                                .first_index = jelly->total.indices,
                                .triangle_count = mould->triangle_count,
                                .skin_table = mould->first_table,
                                .lattice_table = mould->first_table + mould->lattice_table,
                                .face_table = mould->first_table + mould->face_table,
                                .face_slot = mould->recipe.face_scale > 0 ? jelly->total.faces++ : HG_CAGE_NONE,
                                .splash_slot = params->splash ? jelly->total.splashers++ : HG_CAGE_NONE};
    memcpy(traits.cells, cage->cells, sizeof traits.cells);
    memcpy(traits.colors, cage->colors, sizeof traits.colors);
    hg_jelly_describe(jelly, body, &traits);

    jelly->total.nodes += cage->node_count;
    jelly->total.surfels += cage->cube_count;
    jelly->total.vertices += mould->vertex_count;
    jelly->total.indices += 3 * mould->triangle_count;
    jelly->most.nodes = HG_MAX(jelly->most.nodes, cage->node_count);
    jelly->most.cubes = HG_MAX(jelly->most.cubes, cage->cube_count);
    jelly->most.vertices = HG_MAX(jelly->most.vertices, mould->vertex_count);
    jelly->most.triangles = HG_MAX(jelly->most.triangles, mould->triangle_count);
    jelly->most.cell = HG_MAX(jelly->most.cell, cage->cell);
    for (int k = 0; k < 8; k++) jelly->most.color = HG_MAX(jelly->most.color, cage->colors[k + 1] - cage->colors[k]);
    *(cage->node_count > WGSL_JELLY_GROUP_NODES ? &jelly->has_large : &jelly->has_small) = true;
    return traits;
}

/* The same grid of quads, once for each of `sheets`. */
static hg_status index_sheets(hg_buffer *buffer, uint32_t sheets, uint32_t columns, uint32_t rows) {
    size_t count = 0;
    uint32_t *indices = hg_alloc(6 * (size_t)sheets * (columns - 1) * (rows - 1) + 1, sizeof *indices);
    if (!indices) return hg_fail_memory();
    for (uint32_t v = 0; v < sheets * columns * rows; v++) {
        if (v % columns == columns - 1 || v / columns % rows == rows - 1) continue;
        const uint32_t quad[6] = {v, v + 1, v + columns + 1, v, v + columns + 1, v + columns};
        memcpy(indices + count, quad, sizeof quad);
        count += 6;
    }
    size_buffer(buffer, count, sizeof *indices);
    write_run(buffer, 0, indices, HG_MAX(count, 1), sizeof *indices);
    hg_free(indices);
    return HG_OK;
}

static hg_status size_views(hg_jelly *jelly) {
    uint32_t faces = jelly->total.faces, splashes = jelly->total.splashers * WGSL_JELLY_SPLASHES;
    size_buffer(jelly->buffers.frames, jelly->total.nodes, sizeof(wgsl_jelly_frame));
    size_buffer(jelly->buffers.skin_vertices, jelly->total.vertices, sizeof(wgsl_view_vertex));
    size_buffer(jelly->buffers.skin_indices, jelly->total.indices, sizeof(uint32_t));
    size_buffer(jelly->buffers.face_vertices, faces * HG_JELLY_FACE_VERTICES, sizeof(wgsl_view_vertex));
    size_buffer(jelly->buffers.mark_vertices, jelly->total.splashers * HG_JELLY_MARK_VERTICES,
                sizeof(wgsl_view_vertex));
    size_buffer(jelly->buffers.bead_vertices, jelly->total.splashers * HG_JELLY_BEAD_VERTICES,
                sizeof(wgsl_view_vertex));
    HG_TRY(index_sheets(jelly->buffers.bead_indices, splashes * WGSL_JELLY_BEADS, WGSL_JELLY_BEAD_COLUMNS,
                        WGSL_JELLY_BEAD_ROWS));
    HG_TRY(index_sheets(jelly->buffers.face_indices, faces * WGSL_JELLY_FEATURES, WGSL_JELLY_FEATURE_COLUMNS,
                        WGSL_JELLY_FEATURE_ROWS));
    return index_sheets(jelly->buffers.mark_indices, splashes, WGSL_JELLY_MARK_COLUMNS, WGSL_JELLY_MARK_ROWS);
}

/* ---- First states ---- */

/* Turns and places the nodes as the object says. A body that would start in the floor stands on it instead. */
static wgsl_jelly_state pose_body(hg_jelly *jelly, const hg_jelly_body *body, wgsl_jelly_node *nodes) {
    const hg_object *object = body->object;
    const hg_jelly_params *params = object->params;
    const hg_mould *mould = body->mould;
    float cell = mould->cage.cell;
    hg_pose pose = hg_object_pose(object, body->copy);
    hg_vec3 spin = hg_scale(object->common.spin, HG_RADIANS);
    for (uint32_t n = 0; n < mould->cage.node_count; n++) {
        nodes[n].position = hg_rotate(pose.rotation, hg_sub(hg_mould_place(mould, n), mould->middle));
        nodes[n].velocity = hg_madd(hg_cross(spin, nodes[n].position), object->common.velocity, 1 / cell);
    }
    hg_vec3 origin = hg_pose_apply(pose, hg_madd(mould->cage.origin, mould->middle, cell));
    hg_bounds extent = HG_BOUNDS_EMPTY;
    for (uint32_t v = 0; v < mould->vertex_count; v++) {
        const uint32_t *at = mould->cage.cubes[mould->skin[v].cube].at;
        hg_vec3 place = hg_add(hg_v3((float)at[0], (float)at[1], (float)at[2]), mould->skin[v].local);
        extent = hg_bounds_add(extent, hg_scale(hg_rotate(pose.rotation, hg_sub(place, mould->middle)), cell));
    }
    if (jelly->context->world->floor) origin.y = fmaxf(origin.y, -extent.min.y);
    extent = (hg_bounds){hg_add(extent.min, origin), hg_add(extent.max, origin)};
    jelly->progress.bounds = hg_bounds_union(jelly->progress.bounds, extent);

    hg_vec3 forwards = hg_rotate(pose.rotation, hg_v3(0, 0, 1));
    return (wgsl_jelly_state){.origin = origin,
                              .yaw = atan2f(forwards.x, forwards.z),
                              .tone = 1,
                              .airborne = extent.min.y > 0.01f * cell || !jelly->context->world->floor ? 1e-3f : 0,
                              .released_at = LONG_AGO,
                              .hopped_at = LONG_AGO,
                              .landed_at = LONG_AGO,
                              .hop_asked_at = LONG_AGO,
                              .left_prop_at = LONG_AGO,
                              .hops = (uint32_t)params->hop,
                              .uses = (uint32_t)params->use,
                              .prop = HG_CAGE_NONE};
}

/* A piece's cubes are all cubes of the whole, so each of its nodes has one to go on from. */
static void mark_heirs(const hg_jelly_body *body, wgsl_jelly_node *nodes) {
    const hg_cage *cage = &body->mould->cage, *whole = &body->old_mould->cage;
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        const uint32_t *at = cage->cubes[c].at;
        const hg_cage_cube *source = &whole->cubes[hg_cage_cube_at(whole, (int)at[0], (int)at[1], (int)at[2])];
        for (int k = 0; k < 8; k++) {
            nodes[cage->cubes[c].nodes[k]].place |= WGSL_JELLY_HEIR;
            nodes[cage->cubes[c].nodes[k]].trial.x = (float)(body->old_first_node + source->nodes[k]);
        }
    }
}

static hg_status start_body(hg_jelly *jelly, uint32_t index) {
    const hg_jelly_body *body = &jelly->bodies.items[index];
    uint32_t count = body->mould->cage.node_count;
    wgsl_jelly_node *nodes = hg_alloc(count, sizeof *nodes);
    if (!nodes) return hg_fail_memory();
    for (uint32_t n = 0; n < count; n++) {
        nodes[n].mass = hg_mould_mass(body->mould, n);
        nodes[n].place = hg_pack_place(hg_mould_place(body->mould, n));
    }
    if (body->origin == HG_JELLY_TORN) {
        mark_heirs(body, nodes);
    } else {
        wgsl_jelly_state state = pose_body(jelly, body, nodes);
        write_run(jelly->buffers.states, index, &state, 1, sizeof state);
    }
    write_run(jelly->buffers.nodes, jelly->traits.items[index].first_node, nodes, count, sizeof *nodes);
    hg_free(nodes);
    return HG_OK;
}

static hg_buffer *set_aside(hg_jelly *jelly, const char *name, hg_buffer *buffer) {
    hg_buffer *copy = hg_buffer_create(jelly->scope, name, hg_buffer_size(buffer));
    hg_buffer_copy(copy, 0, buffer, 0, hg_buffer_size(buffer));
    return copy;
}

static hg_status move_states(hg_jelly *jelly) {
    const size_t node = sizeof(wgsl_jelly_node), state = sizeof(wgsl_jelly_state);
    hg_buffer *old_nodes = set_aside(jelly, "old_nodes", jelly->buffers.nodes);
    hg_buffer *old_states = set_aside(jelly, "old_states", jelly->buffers.states);
    size_buffer(jelly->buffers.nodes, jelly->total.nodes, node);
    size_buffer(jelly->buffers.states, jelly->bodies.count, state);
    hg_status status = HG_OK;
    bool torn = false;
    for (uint32_t i = 0; i < jelly->bodies.count && status == HG_OK; i++) {
        hg_jelly_body *body = &jelly->bodies.items[i];
        const wgsl_jelly_traits *traits = &jelly->traits.items[i];
        if (body->origin != HG_JELLY_NEW)
            hg_buffer_copy(jelly->buffers.states, i * state, old_states, body->old_index * state, state);
        if (body->origin == HG_JELLY_KEPT)
            hg_buffer_copy(jelly->buffers.nodes, traits->first_node * node, old_nodes, body->old_first_node * node,
                           traits->node_count * node);
        else
            status = start_body(jelly, i);
        const uint32_t no_prop = HG_CAGE_NONE;
        if (body->origin == HG_JELLY_TORN)
            hg_buffer_write(jelly->buffers.states, i * state + offsetof(wgsl_jelly_state, prop), &no_prop,
                            sizeof no_prop);
        torn = torn || body->origin == HG_JELLY_TORN;
        body->origin = HG_JELLY_KEPT;
        body->old_index = i;
        body->old_first_node = traits->first_node;
    }
    if (torn) hg_jelly_dispatch(jelly, "jelly/tear.wgsl:inherit_nodes", jelly->most.nodes);
    hg_buffer_destroy(old_nodes);
    hg_buffer_destroy(old_states);
    return status;
}

static void reset_contacts(hg_jelly *jelly) {
    uint64_t words = hg_round_up(2ull * hg_jelly_slots(jelly) + 3ull * jelly->total.nodes + 1, 4) * sizeof(uint32_t);
    hg_buffer_resize(jelly->buffers.commons, sizeof(wgsl_jelly_yard) + words);
    hg_buffer_clear_range(jelly->buffers.commons, sizeof(wgsl_jelly_yard), words);
    size_buffer(jelly->buffers.surfels, jelly->total.surfels, sizeof(wgsl_jelly_surfel));
    hg_buffer_clear(jelly->buffers.surfels);
    uint32_t patches = HG_MAX(jelly->total.surfels, 1);
    hg_texture_desc desc = {HG_FORMAT_RGBA32U, HG_MIN(patches, WGSL_JELLY_PATCH_ROW),
                            WGSL_JELLY_PATCH_TEXELS * hg_ceil_div(patches, WGSL_JELLY_PATCH_ROW)};
    hg_texture_destroy(jelly->patches);
    jelly->patches = hg_texture_create(jelly->scope, "patches", &desc);
    hg_bind_texture(jelly->scope, "patches_out", jelly->patches);
}

hg_status hg_jelly_lay_out(hg_jelly *jelly) {
    if (!hg_array_reserve(jelly->traits, jelly->bodies.count + 1)) return hg_fail_memory();
    memset(&jelly->total, 0, sizeof jelly->total);
    memset(&jelly->most, 0, sizeof jelly->most);
    jelly->has_small = jelly->has_large = jelly->needs_layout = false;
    upload_moulds(jelly);
    jelly->traits.count = jelly->bodies.count;
    for (size_t i = 0; i < jelly->bodies.count; i++)
        jelly->traits.items[i] = place_body(jelly, &jelly->bodies.items[i]);
    size_buffer(jelly->buffers.traits, jelly->traits.count, sizeof(wgsl_jelly_traits));
    if (jelly->traits.count)
        write_run(jelly->buffers.traits, 0, jelly->traits.items, jelly->traits.count, sizeof(wgsl_jelly_traits));

    HG_TRY(move_states(jelly));
    drop_unused_moulds(jelly);
    reset_contacts(jelly);
    HG_TRY(size_views(jelly));
    hg_jelly_dispatch(jelly, "jelly/skin.wgsl:index_skin", jelly->most.triangles);
    jelly->progress.rearranged = jelly->progress.ticks;
    hg_jelly_refresh(jelly, true);
    return hg_gpu_status(jelly->context->device);
}
