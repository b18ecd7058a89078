#include "geometry/pieces.h"

static hg_mesh_builder *piece_of(hg_pieces *pieces, uint32_t node) {
    for (size_t i = 0; i < pieces->count; i++)
        if (pieces->items[i].node == node) return &pieces->items[i].mesh;
    return hg_array_push(*pieces, (hg_piece){node}) ? &pieces->items[pieces->count - 1].mesh : NULL;
}

static bool append(hg_mesh_builder *to, const hg_mesh *mesh) {
    if (!to) return false;
    uint32_t first = (uint32_t)to->positions.count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) hg_builder_vertex(to, mesh->positions[i]);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count && !to->failed; i++)
        to->failed = !hg_array_push(to->indices, first + mesh->indices[i]);
    return !to->failed;
}

/* ---- Closing a cut ---- */

typedef struct rim {
    uint32_t parent, edges; /* Vertices on one rim are joined in a tree, whose root has its sums. */
    uint32_t hub;           /* One more than the vertex at its middle. */
    hg_vec3 sum;
} rim;

static rim *root_of(rim *rims, uint32_t vertex) {
    while (rims[vertex].parent != vertex) vertex = rims[vertex].parent = rims[rims[vertex].parent].parent;
    return &rims[vertex];
}

static uint32_t next_corner(const hg_mesh *mesh, size_t corner) {
    return mesh->indices[corner % 3 == 2 ? corner - 2 : corner + 1];
}

/* Closes each hole of an oriented mesh by a fan around the middle of its rim. */
static bool cap(const hg_mesh *mesh, hg_mesh_builder *to) {
    size_t corners = 3 * (size_t)mesh->triangle_count;
    uint32_t first = to ? (uint32_t)to->positions.count : 0;
    HG_ARRAY(size_t) open = {0};
    hg_index_map edges;
    rim *rims = hg_alloc(mesh->vertex_count + 1, sizeof *rims);
    bool room = hg_index_map_create(&edges, 2 * corners) && rims && append(to, mesh);
    for (uint32_t v = 0; room && v < mesh->vertex_count; v++) rims[v].parent = v;
    for (size_t i = 0; room && i < corners; i++)
        *hg_index_map_slot(&edges, (uint64_t)mesh->indices[i] << 32 | next_corner(mesh, i)) = 1;
    for (size_t i = 0; room && i < corners; i++) {
        uint32_t a = mesh->indices[i], b = next_corner(mesh, i);
        if (*hg_index_map_slot(&edges, (uint64_t)b << 32 | a) != HG_NO_INDEX) continue;
        uint32_t root = root_of(rims, b)->parent;
        root_of(rims, a)->parent = root;
        room = hg_array_push(open, i);
    }
    for (size_t i = 0; room && i < open.count; i++) {
        uint32_t a = mesh->indices[open.items[i]];
        rim *root = root_of(rims, a);
        root->sum = hg_add(root->sum, mesh->positions[a]);
        root->edges++;
    }
    for (size_t i = 0; room && i < open.count; i++) {
        uint32_t a = mesh->indices[open.items[i]], b = next_corner(mesh, open.items[i]);
        rim *root = root_of(rims, a);
        if (!root->hub) root->hub = 1 + hg_builder_vertex(to, hg_scale(root->sum, 1 / (float)root->edges));
        hg_builder_triangle(to, first + b, first + a, root->hub - 1);
    }
    hg_index_map_destroy(&edges);
    hg_free(open.items);
    hg_free(rims);
    return room && !to->failed;
}

static hg_status mend(const hg_mesh *mesh, hg_mesh *mended, uint32_t *open_edges) {
    HG_TRY(hg_mesh_weld(mesh, mended));
    return mended->triangle_count ? hg_mesh_orient(mended, open_edges) : HG_OK;
}

/* ---- Skins ---- */

typedef struct influence {
    float weight;
    const hg_rig_bone *bone;
} influence;

/* A bone takes every triangle that has a vertex which it weighs most, so neighbours overlap at their joint. */
static hg_status take_patch(const hg_mesh *mesh, const influence *heaviest, const hg_rig_bone *bone, hg_mesh *patch) {
    hg_mesh_builder builder = {0};
    for (const uint32_t *face = mesh->indices; face < mesh->indices + 3 * (size_t)mesh->triangle_count; face += 3) {
        if (heaviest[face[0]].bone != bone && heaviest[face[1]].bone != bone && heaviest[face[2]].bone != bone)
            continue;
        uint32_t corners[3];
        for (size_t i = 0; i < 3; i++)
            corners[i] = hg_builder_vertex(&builder, hg_mat4_project(bone->offset, mesh->positions[face[i]]));
        hg_builder_triangle(&builder, corners[0], corners[1], corners[2]);
    }
    return hg_builder_finish(&builder, patch);
}

static hg_status add_patch(hg_mesh patch, bool hull, bool closed, hg_mesh_builder *piece) {
    if (hull) patch.triangle_count = 0;
    if (hull || !closed) return append(piece, &patch) ? HG_OK : hg_fail_memory();
    hg_mesh mended;
    uint32_t open_edges;
    hg_status status = mend(&patch, &mended, &open_edges);
    if (status == HG_OK && !cap(&mended, piece)) status = hg_fail_memory();
    hg_mesh_free(&mended);
    return status;
}

static hg_status cut_skin(const hg_rig_part *part, bool hulls, hg_pieces *pieces) {
    const hg_rig_bone *end = part->bones.items + part->bones.count;
    hg_mesh scratch = {0};
    uint32_t open_edges = 0;
    influence *heaviest = hg_alloc(part->mesh.vertex_count + 1, sizeof *heaviest);
    if (!heaviest) return hg_fail_memory();
    hg_status status = hulls ? HG_OK : mend(&part->mesh, &scratch, &open_edges);
    hg_mesh_free(&scratch);
    for (const hg_rig_bone *bone = part->bones.items; bone < end; bone++)
        for (uint32_t i = 0; i < bone->count; i++)
            if (bone->weights[i] > heaviest[bone->vertices[i]].weight)
                heaviest[bone->vertices[i]] = (influence){bone->weights[i], bone};
    for (const hg_rig_bone *bone = part->bones.items; bone < end && status == HG_OK; bone++) {
        status = take_patch(&part->mesh, heaviest, bone, &scratch);
        if (scratch.triangle_count) status = add_patch(scratch, hulls, !open_edges, piece_of(pieces, bone->node));
        hg_mesh_free(&scratch);
    }
    hg_free(heaviest);
    return status;
}

hg_status hg_pieces_cut(const hg_rig *rig, bool hulls, hg_pieces *pieces) {
    *pieces = (hg_pieces){0};
    for (size_t i = 0; i < rig->parts.count; i++) {
        const hg_rig_part *part = &rig->parts.items[i];
        if (part->bones.count)
            HG_TRY(cut_skin(part, hulls, pieces));
        else if (!append(piece_of(pieces, part->node), &part->mesh))
            return hg_fail_memory();
    }
    return HG_OK;
}

void hg_pieces_free(hg_pieces *pieces) {
    for (size_t i = 0; i < pieces->count; i++) {
        hg_free(pieces->items[i].mesh.positions.items);
        hg_free(pieces->items[i].mesh.indices.items);
    }
    hg_free(pieces->items);
    *pieces = (hg_pieces){0};
}
