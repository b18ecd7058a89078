#include "geometry/mesh.h"

#include <string.h>

#define CREASE_COSINE 0.78f /* Faces that meet at more than 39° are shaded apart. */
#define RECENT_BITS 12
#define MAX_REFINED_TRIANGLES 20000000u

void hg_mesh_free(hg_mesh *mesh) {
    if (!mesh) return;
    hg_free(mesh->positions);
    hg_free(mesh->normals);
    hg_free(mesh->indices);
    *mesh = (hg_mesh){0};
}

/* ---- Building ---- */

uint32_t hg_builder_vertex(hg_mesh_builder *builder, hg_vec3 position) {
    if (!builder->failed) builder->failed = !hg_array_push(builder->positions, position);
    return builder->failed ? 0 : (uint32_t)builder->positions.count - 1;
}

void hg_builder_triangle(hg_mesh_builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    if (builder->failed || a == b || b == c || c == a) return;
    builder->failed = !hg_array_reserve(builder->indices, builder->indices.count + 3);
    if (builder->failed) return;
    memcpy(builder->indices.items + builder->indices.count, (uint32_t[]){a, b, c}, 3 * sizeof a);
    builder->indices.count += 3;
}

void hg_builder_quad(hg_mesh_builder *builder, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    if (builder->failed) return;
    const hg_vec3 *p = builder->positions.items;
    if (hg_distance(p[a], p[c]) <= 1.001f * hg_distance(p[b], p[d])) {
        hg_builder_triangle(builder, a, b, c);
        hg_builder_triangle(builder, a, c, d);
    } else {
        hg_builder_triangle(builder, a, b, d);
        hg_builder_triangle(builder, b, c, d);
    }
}

bool hg_builder_append(hg_mesh_builder *to, const hg_mesh *mesh) {
    if (!to) return false;
    uint32_t first = (uint32_t)to->positions.count;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) hg_builder_vertex(to, mesh->positions[i]);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count && !to->failed; i++)
        to->failed = !hg_array_push(to->indices, first + mesh->indices[i]);
    return !to->failed;
}

hg_status hg_builder_finish(hg_mesh_builder *builder, hg_mesh *mesh) {
    bool failed = builder->failed;
    *mesh = (hg_mesh){.positions = builder->positions.items,
                      .indices = builder->indices.items,
                      .vertex_count = (uint32_t)builder->positions.count,
                      .triangle_count = (uint32_t)(builder->indices.count / 3)};
    *builder = (hg_mesh_builder){0};
    if (!failed) return HG_OK;
    hg_mesh_free(mesh);
    return hg_fail_memory();
}

/* ---- Hashing ---- */

bool hg_index_map_create(hg_index_map *map, size_t capacity) {
    size_t slots = 16;
    while (slots < capacity + capacity / 4 + 1) slots *= 2;
    *map = (hg_index_map){hg_alloc(slots, sizeof(uint64_t)), hg_alloc(slots, sizeof(uint32_t)), slots - 1};
    if (map->keys && map->values) return true;
    hg_index_map_destroy(map);
    return false;
}

void hg_index_map_destroy(hg_index_map *map) {
    hg_free(map->keys);
    hg_free(map->values);
    *map = (hg_index_map){0};
}

uint32_t *hg_index_map_slot(hg_index_map *map, uint64_t key) {
    uint64_t stored = key + 1; /* Zero marks a free slot. */
    size_t slot = (size_t)(((stored ^ stored >> 29) * 0x9e3779b97f4a7c15ull) >> 32) & map->mask;
    while (map->keys[slot] && map->keys[slot] != stored) slot = (slot + 1) & map->mask;
    if (!map->keys[slot]) {
        map->keys[slot] = stored;
        map->values[slot] = HG_NO_INDEX;
    }
    return &map->values[slot];
}

/* ---- Welding ---- */

hg_bounds hg_mesh_bounds(const hg_mesh *mesh) {
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        bounds = hg_bounds_add(bounds, mesh->positions[mesh->indices[i]]);
    return bounds;
}

/* The lattice is offset by an odd fraction, so that round coordinates do not fall on its cell walls. */
static uint64_t lattice_key(hg_vec3 p, hg_vec3 origin, double cells_per_metre) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++)
        key = key << 21 | (uint64_t)(((double)hg_axis(p, axis) - hg_axis(origin, axis)) * cells_per_metre + 0.4142);
    return key;
}

hg_status hg_mesh_weld(const hg_mesh *mesh, hg_mesh *welded) {
    hg_bounds bounds = hg_mesh_bounds(mesh);
    double cells_per_metre = (1 << 20) / fmax(hg_greatest(hg_bounds_size(bounds)), 1e-30);
    hg_index_map map;
    uint32_t *renamed = hg_alloc(mesh->vertex_count + 1, sizeof *renamed); /* One more than the new index. */
    /* Most formats repeat a vertex for each triangle, soon after. This spares those repeats a miss of the cache. */
    struct recent {
        uint64_t key;
        uint32_t name;
    } *recent = hg_alloc(1u << RECENT_BITS, sizeof *recent);
    hg_mesh_builder builder = {.failed = !hg_index_map_create(&map, mesh->vertex_count) || !renamed || !recent};
    for (size_t t = 0; t < mesh->triangle_count && !builder.failed; t++) {
        const uint32_t *corners = mesh->indices + 3 * t;
        for (int k = 0; k < 3; k++) {
            if (renamed[corners[k]]) continue;
            hg_vec3 position = mesh->positions[corners[k]];
            uint64_t key = lattice_key(position, bounds.min, cells_per_metre);
            struct recent *seen = &recent[key * 0x9e3779b97f4a7c15ull >> (64 - RECENT_BITS)];
            if (!seen->name || seen->key != key) {
                uint32_t *slot = hg_index_map_slot(&map, key);
                if (*slot == HG_NO_INDEX) *slot = hg_builder_vertex(&builder, position);
                *seen = (struct recent){key, *slot + 1};
            }
            renamed[corners[k]] = seen->name;
        }
        hg_builder_triangle(&builder, renamed[corners[0]] - 1, renamed[corners[1]] - 1, renamed[corners[2]] - 1);
    }
    hg_free(renamed);
    hg_free(recent);
    hg_index_map_destroy(&map);
    return hg_builder_finish(&builder, welded);
}

/* ---- Normals ---- */

static hg_vec3 face_normal(const hg_mesh *mesh, size_t triangle) {
    hg_vec3 normal = hg_mesh_area_normal(mesh, triangle);
    float largest = hg_greatest(hg_abs3(normal)); /* Squaring a tiny area would underflow. */
    return largest > FLT_MIN ? hg_normalize(hg_scale(normal, 1 / largest)) : hg_splat(0);
}

static float corner_angle(const hg_mesh *mesh, size_t triangle, size_t corner) {
    hg_vec3 at = hg_mesh_corner(mesh, triangle, corner);
    hg_vec3 u = hg_normalize(hg_sub(hg_mesh_corner(mesh, triangle, (corner + 1) % 3), at));
    hg_vec3 v = hg_normalize(hg_sub(hg_mesh_corner(mesh, triangle, (corner + 2) % 3), at));
    return acosf(HG_CLAMP(hg_dot(u, v), -1.0f, 1.0f));
}

static void normalize_all(hg_vec3 *normals, size_t count) {
    for (size_t i = 0; i < count; i++)
        normals[i] = hg_length(normals[i]) > 0 ? hg_normalize(normals[i]) : hg_v3(0, 1, 0);
}

hg_status hg_mesh_smooth_normals(hg_mesh *mesh) {
    hg_free(mesh->normals);
    mesh->normals = hg_alloc(mesh->vertex_count + 1, sizeof *mesh->normals);
    if (!mesh->normals) return hg_fail_memory();
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        hg_vec3 normal = face_normal(mesh, t);
        for (size_t k = 0; k < 3; k++) {
            hg_vec3 *sum = &mesh->normals[mesh->indices[3 * t + k]];
            *sum = hg_madd(*sum, normal, corner_angle(mesh, t, k));
        }
    }
    normalize_all(mesh->normals, mesh->vertex_count);
    return HG_OK;
}

/* One of the copies of a vertex, and the sum of the normals of the faces that share it. */
typedef struct vertex_copy {
    hg_vec3 normal;
    uint32_t next;
} vertex_copy;

hg_status hg_mesh_split_creases(const hg_mesh *mesh, hg_mesh *split) {
    HG_ARRAY(vertex_copy) copies = {0};
    uint32_t *first = hg_alloc(mesh->vertex_count + 1, sizeof *first);
    hg_mesh_builder builder = {.failed = !first};
    if (first) memset(first, 0xff, mesh->vertex_count * sizeof *first);
    for (size_t t = 0; t < mesh->triangle_count && !builder.failed; t++) {
        hg_vec3 normal = face_normal(mesh, t);
        if (hg_length(normal) == 0) continue;
        uint32_t corners[3] = {0};
        for (size_t k = 0; k < 3 && !builder.failed; k++) {
            uint32_t vertex = mesh->indices[3 * t + k], copy = first[vertex];
            while (copy != HG_NO_INDEX && hg_dot(hg_normalize(copies.items[copy].normal), normal) < CREASE_COSINE)
                copy = copies.items[copy].next;
            if (copy == HG_NO_INDEX) {
                copy = hg_builder_vertex(&builder, mesh->positions[vertex]);
                builder.failed |= !hg_array_push(copies, (vertex_copy){.next = first[vertex]});
                if (builder.failed) break;
                first[vertex] = copy;
            }
            copies.items[copy].normal = hg_madd(copies.items[copy].normal, normal, corner_angle(mesh, t, k) + 1e-6f);
            corners[k] = copy;
        }
        hg_builder_triangle(&builder, corners[0], corners[1], corners[2]);
    }
    hg_vec3 *normals = hg_alloc(copies.count + 1, sizeof *normals);
    builder.failed |= !normals;
    hg_status status = hg_builder_finish(&builder, split);
    if (status == HG_OK) {
        for (size_t i = 0; i < copies.count; i++) normals[i] = copies.items[i].normal;
        normalize_all(normals, copies.count);
        split->normals = normals;
    } else {
        hg_free(normals);
    }
    hg_free(copies.items);
    hg_free(first);
    return status;
}

/* ---- Refining ---- */

/* Cuts a triangle at those of its edges that have a midpoint. Edge k runs from corner k to the next. */
static void cut_triangle(hg_mesh_builder *builder, const uint32_t corners[3], const uint32_t middles[3]) {
    int cuts = (middles[0] != HG_NO_INDEX) + (middles[1] != HG_NO_INDEX) + (middles[2] != HG_NO_INDEX);
    int k = 0; /* Turned so that the first edge is cut, and the last is cut only if all are. */
    while (cuts % 3 != 0 && (middles[k] == HG_NO_INDEX || middles[(k + 2) % 3] != HG_NO_INDEX)) k++;
    uint32_t a = corners[k], b = corners[(k + 1) % 3], c = corners[(k + 2) % 3];
    uint32_t ab = middles[k], bc = middles[(k + 1) % 3], ca = middles[(k + 2) % 3];
    if (cuts == 0) {
        hg_builder_triangle(builder, a, b, c);
    } else if (cuts == 1) {
        hg_builder_triangle(builder, a, ab, c);
        hg_builder_triangle(builder, ab, b, c);
    } else if (cuts == 2) {
        hg_builder_triangle(builder, ab, b, bc);
        hg_builder_quad(builder, a, ab, bc, c);
    } else {
        hg_builder_triangle(builder, a, ab, ca);
        hg_builder_triangle(builder, ab, b, bc);
        hg_builder_triangle(builder, ca, bc, c);
        hg_builder_triangle(builder, ab, bc, ca);
    }
}

static hg_status halve_long_edges(const hg_mesh *mesh, float longest, hg_mesh *finer) {
    hg_index_map midpoints;
    hg_mesh_builder builder = {.failed = !hg_index_map_create(&midpoints, 3 * (size_t)mesh->triangle_count)};
    for (size_t v = 0; v < mesh->vertex_count; v++) hg_builder_vertex(&builder, mesh->positions[v]);
    for (size_t t = 0; t < mesh->triangle_count && !builder.failed; t++) {
        const uint32_t *corners = mesh->indices + 3 * t;
        uint32_t middles[3] = {HG_NO_INDEX, HG_NO_INDEX, HG_NO_INDEX};
        for (int k = 0; k < 3; k++) {
            uint32_t a = corners[k], b = corners[(k + 1) % 3];
            if (hg_distance(mesh->positions[a], mesh->positions[b]) <= longest) continue;
            uint32_t *slot = hg_index_map_slot(&midpoints, hg_edge_key(a, b));
            if (*slot == HG_NO_INDEX)
                *slot = hg_builder_vertex(&builder, hg_lerp(mesh->positions[a], mesh->positions[b], 0.5f));
            middles[k] = *slot;
        }
        cut_triangle(&builder, corners, middles);
    }
    hg_index_map_destroy(&midpoints);
    return hg_builder_finish(&builder, finer);
}

hg_status hg_mesh_refine(hg_mesh *mesh, float longest) {
    for (int pass = 0; pass < 40; pass++) {
        if (mesh->triangle_count > MAX_REFINED_TRIANGLES)
            return hg_fail(HG_ERROR_CAPACITY, "edges of %g m need too many triangles: use a larger spacing", longest);
        hg_mesh finer;
        HG_TRY(halve_long_edges(mesh, longest, &finer));
        bool done = finer.vertex_count == mesh->vertex_count;
        hg_mesh_free(mesh);
        *mesh = finer;
        if (done) break;
    }
    return HG_OK;
}
