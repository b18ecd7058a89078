/* Convex hulls as the narrowphase wants them: few vertices, and faces that are whole polygons. */
#include "geometry/hull.h"
#include "bodies/internal.h"
#include "geometry/mesh.h"

#define MOST_VERTICES 64
#define FACE_VERTICES 8

/* How far a point lies outside a hull's faces. */
static float excess(const hg_mesh *hull, const hg_vec3 *normals, hg_vec3 point) {
    float most = 0;
    for (uint32_t t = 0; t < hull->triangle_count; t++)
        most = fmaxf(most, hg_dot(normals[t], hg_sub(point, hg_mesh_corner(hull, t, 0))));
    return most;
}

/* Starts from the whole hull's extremes, and keeps adding the vertex that lies farthest outside. */
static hg_status simplify(const hg_mesh *whole, hg_mesh *hull) {
    hg_vec3 kept[MOST_VERTICES], normals[2 * MOST_VERTICES];
    uint32_t count = 0;
    for (; count < 3; count++) kept[count] = hg_mesh_corner(whole, 0, count);
    for (int k = 0; k < 27; k += 2) {
        int x = k % 3, y = k / 3 % 3, z = k / 9;
        hg_vec3 way = hg_v3((float)x - 1, (float)y - 1, (float)z - 1), best = whole->positions[0];
        for (uint32_t i = 1; i < whole->vertex_count; i++)
            if (hg_dot(whole->positions[i], way) > hg_dot(best, way)) best = whole->positions[i];
        kept[count++] = best;
    }
    for (;;) {
        HG_TRY(hg_convex_hull(kept, count, hull));
        if (count == MOST_VERTICES) return HG_OK;
        for (uint32_t t = 0; t < hull->triangle_count; t++) normals[t] = hg_normalize(hg_mesh_area_normal(hull, t));
        float most = -1;
        for (uint32_t i = 0; i < whole->vertex_count; i++) {
            float outside = excess(hull, normals, whole->positions[i]);
            if (outside > most) kept[count] = whole->positions[i];
            most = fmaxf(most, outside);
        }
        count++;
        hg_mesh_free(hull);
    }
}

/* The plane, then up to eight of the vertices on it, in order around it. */
static bool add_face(const hg_mesh *hull, hg_vec4 plane, float tolerance, hg_corners *corners) {
    hg_vec3 normal = hg_xyz(plane), middle = {0};
    uint32_t on[MOST_VERTICES] = {0}, count = 0;
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        if (hg_dot(hull->positions[i], normal) < plane.w - tolerance) continue;
        on[count++] = i;
        middle = hg_lerp(middle, hull->positions[i], 1.0f / (float)count);
    }
    hg_vec3 u = hg_sub(hull->positions[on[0]], middle), v = hg_cross(normal, u);
    float angles[MOST_VERTICES], chosen[FACE_VERTICES];
    for (uint32_t k = 0; k < count; k++) {
        uint32_t vertex = on[k], at = k;
        hg_vec3 spoke = hg_sub(hull->positions[vertex], middle);
        float angle = atan2f(hg_dot(spoke, v), hg_dot(spoke, u));
        for (; at > 0 && angles[at - 1] > angle; at--) {
            angles[at] = angles[at - 1];
            on[at] = on[at - 1];
        }
        angles[at] = angle;
        on[at] = vertex;
    }
    for (uint32_t k = 0; k < FACE_VERTICES; k++) {
        uint32_t pick = count > FACE_VERTICES ? k * count / FACE_VERTICES : k;
        chosen[k] = pick < count ? (float)on[pick] : -1;
    }
    if (!hg_array_reserve(*corners, corners->count + 3)) return false;
    corners->items[corners->count++] = plane;
    corners->items[corners->count++] = (hg_vec4){chosen[0], chosen[1], chosen[2], chosen[3]};
    corners->items[corners->count++] = (hg_vec4){chosen[4], chosen[5], chosen[6], chosen[7]};
    return true;
}

static bool describe(hg_mesh *hull, hg_corners *corners, wgsl_part *part) {
    hg_bounds bounds = hg_mesh_bounds(hull);
    *part = (wgsl_part){.position = hg_bounds_centre(bounds),
                        .kind = WGSL_PART_HULL,
                        .rotation = HG_QUAT_IDENTITY,
                        .extent = hg_scale(hg_bounds_size(bounds), 0.5f),
                        .first = (uint32_t)corners->count,
                        .vertices = hull->vertex_count};
    for (uint32_t i = 0; i < hull->vertex_count; i++) {
        hull->positions[i] = hg_sub(hull->positions[i], part->position);
        if (!hg_array_push(*corners, hg_v4(hull->positions[i], 0))) return false;
    }
    for (uint32_t t = 0; t < hull->triangle_count; t++) {
        hg_vec3 normal = hg_normalize(hg_mesh_area_normal(hull, t));
        bool known = false;
        for (uint32_t f = 0; f < part->faces; f++)
            known = known || hg_dot(normal, hg_xyz(corners->items[part->first + part->vertices + 3 * f])) > 0.999999f;
        if (known) continue;
        hg_vec4 plane = hg_v4(normal, hg_dot(normal, hg_mesh_corner(hull, t, 0)));
        if (!add_face(hull, plane, 3e-4f * hg_length(part->extent), corners)) return false;
        part->faces++;
    }
    return true;
}

hg_status hg_hull_part(const hg_vec3 *points, uint32_t count, hg_corners *corners, wgsl_part *part, float *volume) {
    hg_mesh whole = {0}, simple = {0};
    HG_TRY(hg_convex_hull(points, count, &whole));
    *volume = 0;
    for (uint32_t t = 0; t < whole.triangle_count; t++)
        *volume += hg_dot(hg_sub(hg_mesh_corner(&whole, t, 0), whole.positions[0]), hg_mesh_area_normal(&whole, t)) / 3;
    bool large = whole.vertex_count > MOST_VERTICES;
    hg_status status = corners && large ? simplify(&whole, &simple) : HG_OK;
    if (corners && status == HG_OK && !describe(large ? &simple : &whole, corners, part)) status = hg_fail_memory();
    hg_mesh_free(&whole);
    hg_mesh_free(&simple);
    return status;
}
