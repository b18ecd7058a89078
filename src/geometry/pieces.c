#include "geometry/pieces.h"

#include "geometry/holes.h"

static hg_mesh_builder *piece_of(hg_pieces *pieces, uint32_t node) {
    for (size_t i = 0; i < pieces->count; i++)
        if (pieces->items[i].node == node) return &pieces->items[i].mesh;
    return hg_array_push(*pieces, (hg_piece){node}) ? &pieces->items[pieces->count - 1].mesh : NULL;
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
    if (hull || !closed) return hg_builder_append(piece, &patch) ? HG_OK : hg_fail_memory();
    hg_mesh mended;
    uint32_t open_edges;
    hg_status status = mend(&patch, &mended, &open_edges);
    if (status == HG_OK && !hg_mesh_cap(&mended, piece)) status = hg_fail_memory();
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
        else if (!hg_builder_append(piece_of(pieces, part->node), &part->mesh))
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
