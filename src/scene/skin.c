/* Ties the surface of an animated model to the rigid pieces that it became, for drawing. */
#include "geometry/mesh.h"
#include "scene/animation.h"
#include "world/puppet.h"

#include <string.h>

typedef struct tying {
    const hg_rig *rig;
    const hg_bound_node *nodes;
    const hg_puppet *puppet;
    hg_mesh_builder surface; /* As it starts in the world. */
    HG_ARRAY(hg_puppet_vertex) vertices;
} tying;

/* Keeps the heaviest ties, in order. A node without a piece rides on the nearest above it that has one. */
static void tie(const tying *self, hg_puppet_vertex *vertex, uint32_t node, hg_vec3 point, float weight) {
    int32_t carrier = (int32_t)node;
    while (carrier >= 0 && self->nodes[carrier].piece < 0) carrier = self->rig->nodes.items[carrier].parent;
    uint32_t piece = carrier < 0 ? 0 : (uint32_t)self->nodes[carrier].piece;
    /* A piece starts unturned, at its node. */
    hg_vec3 origin = self->puppet->pieces.items[piece]->object.common.position;
    struct hg_puppet_tie added = {hg_sub(hg_mat4_project(self->nodes[node].start, point), origin), weight, piece};
    for (struct hg_puppet_tie *at = vertex->ties; at < vertex->ties + HG_PUPPET_TIES; at++) {
        if (added.weight <= at->weight) continue;
        struct hg_puppet_tie lighter = *at;
        *at = added;
        added = lighter;
    }
}

static hg_vec3 normalize_ties(const hg_puppet *puppet, hg_puppet_vertex *vertex) {
    float total = 0;
    hg_vec3 start = hg_splat(0);
    for (int i = 0; i < HG_PUPPET_TIES; i++) total += vertex->ties[i].weight;
    for (struct hg_puppet_tie *at = vertex->ties; at < vertex->ties + HG_PUPPET_TIES; at++) {
        at->weight /= total;
        start = hg_madd(start, hg_add(at->point, puppet->pieces.items[at->piece]->object.common.position), at->weight);
    }
    return start;
}

static bool add_part(tying *self, const hg_rig_part *part) {
    const hg_mesh *mesh = &part->mesh;
    uint32_t first = (uint32_t)self->vertices.count;
    if (!mesh->vertex_count) return true;
    if (!hg_array_reserve(self->vertices, (size_t)first + mesh->vertex_count)) return false;
    hg_puppet_vertex *vertices = memset(self->vertices.items + first, 0, mesh->vertex_count * sizeof *vertices);
    self->vertices.count += mesh->vertex_count;
    for (size_t b = 0; b < part->bones.count; b++) {
        const hg_rig_bone *bone = &part->bones.items[b];
        for (uint32_t i = 0; i < bone->count; i++)
            tie(self, &vertices[bone->vertices[i]], bone->node,
                hg_mat4_project(bone->offset, mesh->positions[bone->vertices[i]]), bone->weights[i]);
    }
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        if (vertices[v].ties[0].weight == 0) tie(self, &vertices[v], part->node, mesh->positions[v], 1);
        hg_builder_vertex(&self->surface, normalize_ties(self->puppet, &vertices[v]));
    }
    for (const uint32_t *face = mesh->indices; face < mesh->indices + 3 * (size_t)mesh->triangle_count; face += 3)
        hg_builder_triangle(&self->surface, first + face[0], first + face[1], first + face[2]);
    return true;
}

static uint32_t *slot_at(hg_index_map *map, hg_vec3 position) {
    return hg_index_map_slot(map, hg_hash(HG_HASH_SEED, &position, sizeof position) >> 1);
}

/* Shading welds, turns and splits as for any mesh. That moves no vertex, so each finds its ties by its place. */
static hg_status shade(hg_puppet *puppet, const hg_mesh *surface, const hg_puppet_vertex *vertices) {
    hg_mesh welded;
    hg_index_map places;
    uint32_t open_edges = 0;
    hg_status status = hg_mesh_weld(surface, &welded);
    if (status == HG_OK && welded.triangle_count) status = hg_mesh_orient(&welded, &open_edges);
    if (status == HG_OK) status = hg_mesh_split_creases(&welded, &puppet->skin);
    puppet->open = open_edges > 0;
    hg_mesh_free(&welded);
    HG_TRY(status);
    puppet->vertices = hg_alloc(puppet->skin.vertex_count + 1, sizeof *puppet->vertices);
    if (!puppet->vertices || !hg_index_map_create(&places, surface->vertex_count)) return hg_fail_memory();
    for (uint32_t v = 0; v < surface->vertex_count; v++) *slot_at(&places, surface->positions[v]) = v;
    for (uint32_t v = 0; v < puppet->skin.vertex_count; v++)
        puppet->vertices[v] = vertices[*slot_at(&places, puppet->skin.positions[v])];
    hg_index_map_destroy(&places);
    return HG_OK;
}

hg_status hg_puppet_dress(hg_puppet *puppet, const hg_rig *rig, const hg_bound_node *nodes) {
    tying self = {rig, nodes, puppet};
    for (size_t i = 0; i < rig->parts.count && !self.surface.failed; i++)
        if (!add_part(&self, &rig->parts.items[i])) self.surface.failed = true;
    hg_mesh surface;
    hg_status status = hg_builder_finish(&self.surface, &surface);
    if (status == HG_OK && self.vertices.count) status = shade(puppet, &surface, self.vertices.items);
    hg_mesh_free(&surface);
    hg_free(self.vertices.items);
    if (status != HG_OK) hg_mesh_free(&puppet->skin);
    return status;
}
