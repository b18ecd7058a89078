/* Volume, centre and inertia. Second moments are kept as a matrix, which any scale or turn maps exactly. */
#include "geometry/shape_data.h"

#define SHELL_THICKNESS 0.01 /* Of an open shape, as a share of its longest side. */

static void to_doubles(hg_vec3 v, double out[3]) {
    for (int i = 0; i < 3; i++) out[i] = hg_axis(v, i);
}

/* Adds one body to another, by the parallel axis theorem. */
static void combine(hg_moments *sum, const hg_moments *part) {
    double total = sum->volume + part->volume, apart[3];
    if (total == 0) return;
    for (int i = 0; i < 3; i++) apart[i] = part->centre[i] - sum->centre[i];
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++)
            sum->spread[i][j] += part->spread[i][j] + sum->volume * part->volume / total * apart[i] * apart[j];
        sum->centre[i] += apart[i] * part->volume / total;
    }
    sum->volume = total;
}

static hg_moments transformed(const hg_moments *m, hg_pose pose, hg_vec3 scale) {
    hg_mat4 map = hg_mat4_from_pose(pose, scale);
    double growth = (double)scale.x * scale.y * scale.z;
    hg_moments out = {.volume = m->volume * growth};
    to_doubles(pose.position, out.centre);
    for (int i = 0; i < 3; i++) {
        for (int k = 0; k < 3; k++) {
            out.centre[i] += map.m[4 * k + i] * m->centre[k];
            for (int j = 0; j < 3; j++)
                for (int l = 0; l < 3; l++)
                    out.spread[i][j] += growth * map.m[4 * k + i] * m->spread[k][l] * map.m[4 * l + j];
        }
    }
    return out;
}

/* Sums tetrahedra from the middle of the mesh to each triangle; or, for a shell, the triangles themselves. */
static hg_moments mesh_moments(const hg_mesh *mesh, hg_bounds bounds, bool shell) {
    hg_vec3 origin = hg_bounds_centre(bounds);
    double thickness = SHELL_THICKNESS * hg_greatest(hg_bounds_size(bounds)), corners = shell ? 3 : 4, first[3] = {0};
    hg_moments m = {0};
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        double p[3][3], sum[3];
        for (size_t k = 0; k < 3; k++) to_doubles(hg_sub(hg_mesh_corner(mesh, t, k), origin), p[k]);
        hg_vec3 n = hg_mesh_area_normal(mesh, t);
        double volume = shell ? hg_length(n) * thickness : (p[0][0] * n.x + p[0][1] * n.y + p[0][2] * n.z) / 3;
        for (int i = 0; i < 3; i++) sum[i] = p[0][i] + p[1][i] + p[2][i];
        m.volume += volume;
        for (int i = 0; i < 3; i++) {
            first[i] += volume * sum[i] / corners;
            for (int j = 0; j < 3; j++)
                m.spread[i][j] += volume / (corners * (corners + 1)) *
                                  (sum[i] * sum[j] + p[0][i] * p[0][j] + p[1][i] * p[1][j] + p[2][i] * p[2][j]);
        }
    }
    for (int i = 0; i < 3 && m.volume > 0; i++) {
        m.centre[i] = hg_axis(origin, i) + first[i] / m.volume;
        for (int j = 0; j < 3; j++) m.spread[i][j] -= first[i] * first[j] / m.volume;
    }
    return m;
}

static float mesh_area(const hg_mesh *mesh, hg_vec3 scale) {
    hg_vec3 stretch = hg_v3(scale.y * scale.z, scale.z * scale.x, scale.x * scale.y);
    double area = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++) area += hg_length(hg_mul(hg_mesh_area_normal(mesh, t), stretch));
    return (float)area;
}

static hg_moments diagonal(double volume, double xx, double yy, double zz) {
    return (hg_moments){.volume = volume, .spread = {{xx}, {0, yy}, {0, 0, zz}}};
}

/* False for the shapes that have no short formula. */
static bool integrate_exactly(hg_shape *shape) {
    hg_shape_kind kind = shape->def.kind;
    double x = shape->def.dimensions.x, y = shape->def.dimensions.y, z = shape->def.dimensions.z;
    bool sharp = shape->def.smoothing == 0;
    if (kind == HG_SHAPE_BOX && sharp) {
        double volume = x * y * z;
        shape->moments = diagonal(volume, volume * x * x / 12, volume * y * y / 12, volume * z * z / 12);
        shape->area = (float)(2 * (x * y + y * z + z * x));
        return true;
    }
    if (kind != HG_SHAPE_SPHERE && kind != HG_SHAPE_CAPSULE && !(kind == HG_SHAPE_CYLINDER && sharp)) return false;
    double length = kind == HG_SHAPE_SPHERE ? 0 : y, tube = HG_PI * x * x * length;
    double caps = kind == HG_SHAPE_CYLINDER ? 0 : 4 * HG_PI * x * x * x / 3;
    double across = (tube / 4 + caps / 5) * x * x;
    double along = tube * length * length / 12 + caps * (x * x / 5 + 3 * x * length / 8 + length * length / 4);
    shape->moments = diagonal(tube + caps, across, along, across);
    shape->area = (float)(2 * HG_PI * x * (length + (kind == HG_SHAPE_CYLINDER ? x : 2 * x)));
    return true;
}

hg_status hg_shape_integrate(hg_shape *shape) {
    if (integrate_exactly(shape)) return HG_OK;
    const hg_mesh *mesh = hg_shape_is_primitive(shape) ? hg_shape_surface(shape) : &shape->solid;
    if (!mesh) return hg_fail_memory();
    shape->area = mesh_area(mesh, hg_splat(1));
    for (uint32_t i = 0; shape->def.kind == HG_SHAPE_COMPOUND && i < shape->def.part_count; i++) {
        const hg_shape_part *part = &shape->def.parts[i];
        hg_moments placed = transformed(&part->shape->moments, part->pose, part->scale);
        combine(&shape->moments, &placed);
    }
    if (shape->def.kind == HG_SHAPE_COMPOUND) return HG_OK;
    shape->moments = mesh_moments(mesh, shape->bounds, shape->open_edges > 0);
    /* Faces laid back to back close every edge and still enclose nothing. */
    if (shape->moments.volume <= 1e-7 * shape->area * hg_greatest(hg_bounds_size(shape->bounds)))
        shape->moments = mesh_moments(mesh, shape->bounds, true);
    return HG_OK;
}

/* Jacobi's method, turning about one axis at a time by at most 45°, so that a diagonal matrix keeps its axes. */
static hg_quat principal_axes(const hg_moments *m, hg_moments *principal) {
    hg_quat axes = HG_QUAT_IDENTITY;
    *principal = *m;
    double negligible = 1e-7 * (m->spread[0][0] + m->spread[1][1] + m->spread[2][2]);
    for (int step = 0; step < 24; step++) {
        int k = step % 3, i = (k + 1) % 3, j = (k + 2) % 3;
        double off = principal->spread[i][j], difference = principal->spread[i][i] - principal->spread[j][j];
        if (fabs(off) <= negligible) continue;
        float angle = (float)(difference == 0 ? HG_PI / 4 : 0.5 * atan(2 * off / difference));
        axes = hg_quat_normalize(hg_quat_mul(axes, hg_quat_exp(hg_scale(hg_v3(k == 0, k == 1, k == 2), angle))));
        *principal = transformed(m, (hg_pose){.rotation = hg_quat_inverse(axes)}, hg_splat(1));
    }
    return axes;
}

hg_mass hg_shape_mass(const hg_shape *shape, hg_vec3 scale) {
    hg_moments m = transformed(&shape->moments, HG_POSE_IDENTITY, scale), principal;
    hg_mass mass = {.volume = (float)m.volume,
                    .area = shape->area * scale.x * scale.x,
                    .centre = hg_v3((float)m.centre[0], (float)m.centre[1], (float)m.centre[2]),
                    .axes = principal_axes(&m, &principal)};
    double xx = principal.spread[0][0], yy = principal.spread[1][1], zz = principal.spread[2][2];
    mass.inertia = hg_v3((float)(yy + zz), (float)(zz + xx), (float)(xx + yy));
    if (scale.x != scale.y || scale.y != scale.z) {
        const hg_mesh *mesh = hg_shape_is_primitive(shape) ? hg_shape_surface(shape) : &shape->solid;
        if (mesh) mass.area = mesh_area(mesh, scale);
    }
    return mass;
}
