#include "geometry/bvh.h"

#include "geometry/mesh.h"

#include <string.h>

#define LEAF_TRIANGLES 6

/* ---- Building: triangles are sorted along a Morton curve, and cut where its leading bit changes. ---- */

typedef struct building {
    const hg_mesh *mesh;
    const uint64_t *keys; /* The Morton code above the triangle's old index. */
    HG_ARRAY(wgsl_bvh_node) nodes;
} building;

static uint64_t spread_bits(float unit) {
    uint64_t bits = (uint64_t)HG_CLAMP(unit * 1024, 0.0f, 1023.0f);
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

static hg_vec3 centroid(const hg_mesh *mesh, size_t t) {
    return hg_lerp(hg_lerp(hg_mesh_corner(mesh, t, 0), hg_mesh_corner(mesh, t, 1), 0.5f), hg_mesh_corner(mesh, t, 2),
                   1.0f / 3);
}

/* Four passes of a radix sort, which leave the result in `keys`. */
static void sort_codes(uint64_t *keys, uint64_t *spare, size_t count) {
    for (int shift = 32; shift < 64; shift += 8) {
        size_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) starts[(keys[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) spare[starts[keys[i] >> shift & 255]++] = keys[i];
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
}

static uint32_t find_cut(const uint64_t *keys, uint32_t first, uint32_t end) {
    uint64_t differing = (keys[first] ^ keys[end - 1]) >> 32, bit = 1ull << 32;
    if (!differing) return first + (end - first) / 2;
    while (differing >>= 1) bit <<= 1;
    while (first < end) {
        uint32_t middle = first + (end - first) / 2;
        if (keys[middle] & bit)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* Adds a triangle or a child to a node's box, and to the dipole that stands for it from afar. */
static void absorb(wgsl_bvh_node *node, hg_bounds box, hg_vec3 centre, hg_vec3 area_normal, float area) {
    node->low = hg_min3(node->low, box.min);
    node->high = hg_max3(node->high, box.max);
    node->area_normal = hg_add(node->area_normal, area_normal);
    node->centre = node->area > 0 ? hg_lerp(node->centre, centre, area / (node->area + area)) : centre;
    node->area += area;
}

static bool build_node(building *work, uint32_t first, uint32_t end) {
    size_t index = work->nodes.count;
    wgsl_bvh_node node = {.low = hg_splat(FLT_MAX), .high = hg_splat(-FLT_MAX), .link = first, .count = end - first};
    if (!hg_array_push(work->nodes, node)) return false;
    if (node.count <= LEAF_TRIANGLES) {
        for (uint32_t t = first; t < end; t++) {
            hg_bounds box = HG_BOUNDS_EMPTY;
            for (size_t k = 0; k < 3; k++) box = hg_bounds_add(box, hg_mesh_corner(work->mesh, t, k));
            hg_vec3 area_normal = hg_mesh_area_normal(work->mesh, t);
            absorb(&node, box, centroid(work->mesh, t), area_normal, hg_length(area_normal));
        }
    } else {
        uint32_t cut = find_cut(work->keys, first, end);
        if (!build_node(work, first, cut)) return false;
        node.link = (uint32_t)work->nodes.count;
        node.count = 0;
        if (!build_node(work, cut, end)) return false;
        for (int k = 0; k < 2; k++) {
            const wgsl_bvh_node *child = &work->nodes.items[k ? node.link : index + 1];
            absorb(&node, (hg_bounds){child->low, child->high}, child->centre, child->area_normal, child->area);
        }
    }
    node.radius = hg_length(hg_max3(hg_sub(node.high, node.centre), hg_sub(node.centre, node.low)));
    work->nodes.items[index] = node;
    return true;
}

hg_status hg_bvh_build(hg_mesh *mesh, hg_bvh *bvh) {
    size_t count = mesh->triangle_count;
    uint64_t *keys = hg_alloc(2 * count, sizeof *keys);
    uint32_t *indices = hg_alloc(3 * count, sizeof *indices);
    building work = {.mesh = mesh, .keys = keys};
    bool ok = keys && indices;
    if (ok) {
        hg_bounds bounds = hg_mesh_bounds(mesh);
        float inverse_size = 1 / fmaxf(hg_greatest(hg_bounds_size(bounds)), 1e-30f);
        for (size_t t = 0; t < count; t++) {
            hg_vec3 unit = hg_scale(hg_sub(centroid(mesh, t), bounds.min), inverse_size);
            keys[t] = (spread_bits(unit.x) | spread_bits(unit.y) << 1 | spread_bits(unit.z) << 2) << 32 | t;
        }
        sort_codes(keys, keys + count, count);
        for (size_t t = 0; t < count; t++)
            memcpy(indices + 3 * t, mesh->indices + 3 * (size_t)(uint32_t)keys[t], 3 * sizeof *indices);
        memcpy(mesh->indices, indices, 3 * count * sizeof *indices);
        ok = build_node(&work, 0, mesh->triangle_count);
    }
    hg_free(keys);
    hg_free(indices);
    *bvh = (hg_bvh){work.nodes.items, (uint32_t)work.nodes.count};
    if (ok) return HG_OK;
    hg_bvh_free(bvh);
    return hg_fail_memory();
}

void hg_bvh_free(hg_bvh *bvh) {
    hg_free(bvh->nodes);
    *bvh = (hg_bvh){0};
}

/* ---- Nearest points ---- */

static float squared(hg_vec3 v) { return hg_dot(v, v); }

static float box_gap_squared(const wgsl_bvh_node *node, hg_vec3 p) {
    return squared(hg_max3(hg_max3(hg_sub(node->low, p), hg_sub(p, node->high)), hg_splat(0)));
}

static hg_vec3 nearest_on_segment(hg_vec3 a, hg_vec3 b) {
    hg_vec3 along = hg_sub(b, a);
    float t = -hg_dot(a, along) / HG_MAX(squared(along), 1e-37f);
    return hg_madd(a, along, HG_CLAMP(t, 0.0f, 1.0f));
}

/* The point of a triangle that is nearest the origin. */
static hg_vec3 nearest_on_triangle(hg_vec3 a, hg_vec3 b, hg_vec3 c) {
    hg_vec3 ab = hg_sub(b, a), bc = hg_sub(c, b), ca = hg_sub(a, c), n = hg_cross(ab, bc);
    if (squared(n) > 1e-37f && hg_dot(hg_cross(a, ab), n) >= 0 && hg_dot(hg_cross(b, bc), n) >= 0 &&
        hg_dot(hg_cross(c, ca), n) >= 0)
        return hg_scale(n, hg_dot(a, n) / squared(n));
    hg_vec3 best = nearest_on_segment(a, b), second = nearest_on_segment(b, c), third = nearest_on_segment(c, a);
    if (squared(second) < squared(best)) best = second;
    return squared(third) < squared(best) ? third : best;
}

static void corners_from(const hg_mesh *mesh, uint32_t triangle, hg_vec3 origin, hg_vec3 corners[3]) {
    for (size_t k = 0; k < 3; k++) corners[k] = hg_sub(hg_mesh_corner(mesh, triangle, k), origin);
}

hg_bvh_point hg_bvh_nearest(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 point) {
    hg_bvh_point best = {.distance = FLT_MAX}; /* Squared, until the end. */
    uint32_t stack[WGSL_BVH_DEPTH] = {0}, depth = 1;
    while (depth) {
        uint32_t index = stack[--depth];
        const wgsl_bvh_node *node = &bvh->nodes[index];
        if (box_gap_squared(node, point) >= best.distance) continue;
        for (uint32_t t = node->link; t < node->link + node->count; t++) {
            hg_vec3 c[3];
            corners_from(mesh, t, point, c);
            hg_vec3 offset = nearest_on_triangle(c[0], c[1], c[2]);
            if (squared(offset) < best.distance) best = (hg_bvh_point){hg_add(point, offset), squared(offset), t};
        }
        if (node->count) continue;
        bool first_nearer = box_gap_squared(node + 1, point) < box_gap_squared(&bvh->nodes[node->link], point);
        stack[depth++] = first_nearer ? node->link : index + 1;
        stack[depth++] = first_nearer ? index + 1 : node->link;
    }
    best.distance = sqrtf(best.distance);
    return best;
}

/* ---- Rays ---- */

static bool ray_meets_box(const wgsl_bvh_node *node, hg_vec3 origin, hg_vec3 inverse, float limit) {
    hg_bounds box = hg_bounds_pad((hg_bounds){node->low, node->high}, 1e-5f * node->radius);
    hg_vec3 a = hg_mul(hg_sub(box.min, origin), inverse), b = hg_mul(hg_sub(box.max, origin), inverse);
    return fmaxf(hg_greatest(hg_min3(a, b)), 0) <= fminf(hg_least(hg_max3(a, b)) * 1.00001f, limit);
}

/* Möller and Trumbore 1997, from the origin. The slack closes cracks along shared edges. */
static float ray_meets_triangle(const hg_vec3 c[3], hg_vec3 direction) {
    const float slack = 1e-5f;
    hg_vec3 u = hg_sub(c[1], c[0]), v = hg_sub(c[2], c[0]), p = hg_cross(direction, v), q = hg_cross(u, c[0]);
    float determinant = hg_dot(u, p);
    if (determinant == 0) return -1;
    float s = -hg_dot(c[0], p) / determinant, t = hg_dot(direction, q) / determinant;
    return s >= -slack && t >= -slack && s + t <= 1 + slack ? hg_dot(v, q) / determinant : -1;
}

static float reciprocal(float x) { return fabsf(x) > 1e-20f ? 1 / x : 1e20f; }

hg_bvh_point hg_bvh_raycast(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 origin, hg_vec3 direction) {
    hg_vec3 inverse = hg_v3(reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z));
    hg_bvh_point best = {.distance = FLT_MAX};
    uint32_t stack[WGSL_BVH_DEPTH] = {0}, depth = 1;
    while (depth) {
        uint32_t index = stack[--depth];
        const wgsl_bvh_node *node = &bvh->nodes[index];
        if (!ray_meets_box(node, origin, inverse, best.distance)) continue;
        for (uint32_t t = node->link; t < node->link + node->count; t++) {
            hg_vec3 c[3];
            corners_from(mesh, t, origin, c);
            float along = ray_meets_triangle(c, direction);
            if (along >= 0 && along < best.distance) best = (hg_bvh_point){hg_madd(origin, direction, along), along, t};
        }
        if (node->count) continue;
        stack[depth++] = node->link;
        stack[depth++] = index + 1;
    }
    if (best.distance == FLT_MAX) best.distance = -1;
    return best;
}

/* ---- Winding numbers (Barill et al. 2018): far nodes count as dipoles, near triangles exactly. ---- */

/* As seen from the origin (Van Oosterom and Strackee 1983). */
static float solid_angle(const hg_vec3 c[3]) {
    float a = hg_length(c[0]), b = hg_length(c[1]), d = hg_length(c[2]);
    float below = a * b * d + hg_dot(c[0], c[1]) * d + hg_dot(c[1], c[2]) * a + hg_dot(c[2], c[0]) * b;
    return 2 * atan2f(hg_dot(c[0], hg_cross(hg_sub(c[1], c[0]), hg_sub(c[2], c[0]))), below);
}

float hg_bvh_winding(const hg_bvh *bvh, const hg_mesh *mesh, hg_vec3 point) {
    float angle = 0;
    uint32_t stack[WGSL_BVH_DEPTH] = {0}, depth = 1;
    while (depth) {
        uint32_t index = stack[--depth];
        const wgsl_bvh_node *node = &bvh->nodes[index];
        hg_vec3 arm = hg_sub(node->centre, point);
        float distance = hg_length(arm);
        if (distance > WGSL_DIPOLE_RADII * node->radius) {
            angle += hg_dot(arm, node->area_normal) / (distance * distance * distance);
            continue;
        }
        for (uint32_t t = node->link; t < node->link + node->count; t++) {
            hg_vec3 c[3];
            corners_from(mesh, t, point, c);
            angle += solid_angle(c);
        }
        if (node->count) continue;
        stack[depth++] = node->link;
        stack[depth++] = index + 1;
    }
    return angle / (float)(4 * HG_PI);
}
