#include "geometry/holes.h"

#include "geometry/shape_data.h"

#define LEAST_DEPTH 1e-3 /* Volume over area, as a share of the longest side, of what is not flat. */

typedef struct rim {
    uint32_t parent, edges; /* Vertices on one rim are joined in a tree, whose root has its sums. */
    uint32_t hub;           /* One more than the vertex at its middle. */
    hg_vec3 sum;
} rim;

static rim *root_of(rim *rims, uint32_t vertex) {
    while (rims[vertex].parent != vertex) vertex = rims[vertex].parent = rims[rims[vertex].parent].parent;
    return &rims[vertex];
}

bool hg_mesh_cap(const hg_mesh *mesh, hg_mesh_builder *to) {
    size_t corners = 3 * (size_t)mesh->triangle_count;
    uint32_t first = to ? (uint32_t)to->positions.count : 0;
    HG_ARRAY(size_t) open = {0};
    hg_index_map edges;
    rim *rims = hg_alloc(mesh->vertex_count + 1, sizeof *rims);
    bool room = hg_index_map_create(&edges, 2 * corners) && rims && hg_builder_append(to, mesh);
    for (uint32_t v = 0; room && v < mesh->vertex_count; v++) rims[v].parent = v;
    for (size_t i = 0; room && i < corners; i++)
        *hg_index_map_slot(&edges, (uint64_t)mesh->indices[i] << 32 | hg_edge_end(mesh->indices, i)) = 1;
    for (size_t i = 0; room && i < corners; i++) {
        uint32_t a = mesh->indices[i], b = hg_edge_end(mesh->indices, i);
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
        uint32_t a = mesh->indices[open.items[i]], b = hg_edge_end(mesh->indices, open.items[i]);
        rim *root = root_of(rims, a);
        if (!root->hub) root->hub = 1 + hg_builder_vertex(to, hg_scale(root->sum, 1 / (float)root->edges));
        hg_builder_triangle(to, first + b, first + a, root->hub - 1);
    }
    hg_index_map_destroy(&edges);
    hg_free(open.items);
    hg_free(rims);
    return room && !to->failed;
}

static bool encloses_something(const hg_shape *shape, const hg_mesh *capped) {
    double volume = 0;
    for (size_t t = 0; t < capped->triangle_count; t++)
        volume += hg_dot(hg_sub(hg_mesh_corner(capped, t, 0), shape->bounds.min), hg_mesh_area_normal(capped, t)) / 3;
    return fabs(volume) > LEAST_DEPTH * shape->area * hg_greatest(hg_bounds_size(shape->bounds));
}

hg_status hg_shape_seal(const hg_shape *shape, hg_shape **sealed) {
    *sealed = NULL;
    if (shape->def.kind != HG_SHAPE_MESH || !shape->open_edges) return HG_OK;
    hg_mesh_builder builder = {0};
    hg_mesh capped = {0};
    builder.failed = !hg_mesh_cap(&shape->solid, &builder);
    HG_TRY(hg_builder_finish(&builder, &capped));
    hg_shape_def def = shape->def;
    def.points = capped.positions;
    def.point_count = capped.vertex_count;
    def.indices = capped.indices;
    def.triangle_count = capped.triangle_count;
    hg_status status = encloses_something(shape, &capped) ? hg_shape_create(&def, sealed) : HG_OK;
    hg_mesh_free(&capped);
    return status;
}
