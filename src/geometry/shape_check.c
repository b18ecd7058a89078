/* What a shape's definition must satisfy. */
#include "geometry/shape_data.h"

#define GREATEST_SIZE 1e8f
#define MAX_TRIANGLES 100000000u
#define MAX_PARTS 4096u
#define MAX_OUTLINE_POINTS 4096u
#define MAX_NESTING 8u

static hg_status check_size(const char *what, float size) {
    if (size >= HG_LEAST_SIZE && size <= GREATEST_SIZE) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "%s is %s (%g): give a positive size from %g to %g", what,
                   size == 0 ? "zero" : "out of range", size, HG_LEAST_SIZE, GREATEST_SIZE);
}

static hg_status check_points(const char *what, const hg_shape_def *def) {
    if (def->point_count && !def->points) return hg_fail_null("hg_shape_create");
    for (uint32_t i = 0; i < def->point_count; i++)
        if (!hg_finite3(def->points[i]) || hg_greatest(hg_abs3(def->points[i])) > GREATEST_SIZE)
            return hg_fail(HG_ERROR_INVALID, "%s: point %u is not finite or lies beyond %g m; mend or remove it", what,
                           i, GREATEST_SIZE);
    return HG_OK;
}

static hg_status check_mesh(const hg_shape_def *def) {
    if (!def->triangle_count || !def->indices)
        return hg_fail(HG_ERROR_INVALID, "%s has no triangles: export it with its faces", hg_mesh_name(def));
    if (def->triangle_count > MAX_TRIANGLES)
        return hg_fail(HG_ERROR_CAPACITY, "%s has %u triangles: simplify it to %u or fewer", hg_mesh_name(def),
                       def->triangle_count, MAX_TRIANGLES);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++)
        if (def->indices[i] >= def->point_count)
            return hg_fail(HG_ERROR_INVALID, "%s: triangle %zu has index %u, but there are only %u points",
                           hg_mesh_name(def), i / 3, def->indices[i], def->point_count);
    return check_points(hg_mesh_name(def), def);
}

double hg_outline_area(const hg_shape_def *def) {
    double area = 0;
    for (uint32_t i = 0; i < def->point_count; i++) {
        hg_vec3 a = def->points[i], b = def->points[(i + 1) % def->point_count];
        area += 0.5 * ((double)a.x + b.x) * ((double)b.y - a.y);
    }
    return area;
}

static hg_status check_lathe(const hg_shape_def *def) {
    if (def->point_count < 3 || def->point_count > MAX_OUTLINE_POINTS)
        return hg_fail(HG_ERROR_INVALID, "a lathe's outline has %u points: give from 3 to %u", def->point_count,
                       MAX_OUTLINE_POINTS);
    HG_TRY(check_points("lathe", def));
    for (uint32_t i = 0; i < def->point_count; i++)
        if (def->points[i].x < 0)
            return hg_fail(HG_ERROR_INVALID, "lathe: point %u has a negative radius; keep the outline on one side", i);
    if (fabs(hg_outline_area(def)) < (double)HG_LEAST_SIZE * HG_LEAST_SIZE)
        return hg_fail(HG_ERROR_INVALID, "degenerate lathe: its outline encloses no area; give its wall a thickness");
    return HG_OK;
}

static hg_status check_parts(const hg_shape_def *def) {
    const char *what = def->kind == HG_SHAPE_BLEND ? "blend" : "compound";
    if (!def->part_count || !def->parts || def->part_count > MAX_PARTS)
        return hg_fail(HG_ERROR_INVALID, "a %s has %u parts: give from 1 to %u", what, def->part_count, MAX_PARTS);
    for (uint32_t i = 0; i < def->part_count; i++) {
        const hg_shape_part *part = &def->parts[i];
        hg_quat q = part->pose.rotation;
        if (!part->shape) return hg_fail(HG_ERROR_INVALID, "%s: part %u has no shape; give it one", what, i);
        if (!hg_finite3(part->pose.position) || hg_greatest(hg_abs3(part->pose.position)) > GREATEST_SIZE ||
            !hg_finite3(hg_xyz(q)) || !isfinite(q.w))
            return hg_fail(HG_ERROR_INVALID, "%s: part %u needs a finite position and rotation", what, i);
        for (int axis = 0; axis < 3; axis++) HG_TRY(check_size("a part's scale", hg_axis(part->scale, axis)));
        if (part->subtract && (def->kind != HG_SHAPE_BLEND || i == 0))
            return hg_fail(HG_ERROR_INVALID, "%s: part %u cannot subtract; only a blend's later parts can", what, i);
        if (part->shape->nesting >= MAX_NESTING)
            return hg_fail(HG_ERROR_INVALID, "%s: parts nest more than %u deep; flatten them", what, MAX_NESTING);
    }
    return HG_OK;
}

hg_status hg_shape_check(const hg_shape_def *def) {
    hg_vec3 d = def->dimensions;
    if (!(def->smoothing >= 0 && def->smoothing <= GREATEST_SIZE))
        return hg_fail(HG_ERROR_INVALID, "smoothing is %g: give a length of zero or more", def->smoothing);
    switch (def->kind) {
    case HG_SHAPE_BOX:
        for (int axis = 0; axis < 3; axis++) HG_TRY(check_size("a box's size", hg_axis(d, axis)));
        return HG_OK;
    case HG_SHAPE_SPHERE: return check_size("a sphere's radius", d.x);
    case HG_SHAPE_CAPSULE:
        HG_TRY(check_size("a capsule's radius", d.x));
        return d.y == 0 ? HG_OK : check_size("a capsule's length", d.y);
    case HG_SHAPE_CYLINDER:
        HG_TRY(check_size("a cylinder's radius", d.x));
        return check_size("a cylinder's height", d.y);
    case HG_SHAPE_SHEET: HG_TRY(check_size("a sheet's size", d.x)); return check_size("a sheet's size", d.z);
    case HG_SHAPE_MESH: return check_mesh(def);
    case HG_SHAPE_HULL: return check_points("hull", def);
    case HG_SHAPE_LATHE: return check_lathe(def);
    case HG_SHAPE_COMPOUND:
    case HG_SHAPE_BLEND: return check_parts(def);
    }
    return hg_fail(HG_ERROR_INVALID, "%d is not a kind of shape: use an hg_shape_kind", (int)def->kind);
}
