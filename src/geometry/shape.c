/* Checking definitions, and the life of a shape. */
#include "geometry/hull.h"
#include "geometry/shape_data.h"

#define LEAST_SIZE 1e-6f
#define GREATEST_SIZE 1e8f
#define MAX_TRIANGLES 100000000u
#define MAX_PARTS 4096u
#define MAX_OUTLINE_POINTS 4096u
#define MAX_NESTING 8u

void hg_shape_def_init(hg_shape_def *def, uint32_t size) {
    hg_shape_def defaults = {.size = sizeof defaults, .kind = HG_SHAPE_BOX};
    hg_sized_init(def, size, &defaults, sizeof defaults);
}

/* ---- Checking ---- */

static hg_status check_size(const char *what, float size) {
    if (size >= LEAST_SIZE && size <= GREATEST_SIZE) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "%s is %s (%g): give a positive size from %g to %g", what,
                   size == 0 ? "zero" : "out of range", size, LEAST_SIZE, GREATEST_SIZE);
}

static hg_status check_points(const char *what, const hg_shape_def *def) {
    if (def->point_count && !def->points) return hg_fail_null("hg_shape_create");
    for (uint32_t i = 0; i < def->point_count; i++)
        if (!hg_finite3(def->points[i]) || hg_greatest(hg_abs3(def->points[i])) > GREATEST_SIZE)
            return hg_fail(HG_ERROR_INVALID, "%s: point %u is not finite or lies beyond %g m; mend or remove it", what,
                           i, GREATEST_SIZE);
    return HG_OK;
}

static const char *mesh_name(const hg_shape_def *def) { return def->source ? def->source : "mesh"; }

static hg_status check_mesh(const hg_shape_def *def) {
    if (!def->triangle_count || !def->indices)
        return hg_fail(HG_ERROR_INVALID, "%s has no triangles: export it with its faces", mesh_name(def));
    if (def->triangle_count > MAX_TRIANGLES)
        return hg_fail(HG_ERROR_CAPACITY, "%s has %u triangles: simplify it to %u or fewer", mesh_name(def),
                       def->triangle_count, MAX_TRIANGLES);
    for (size_t i = 0; i < 3 * (size_t)def->triangle_count; i++)
        if (def->indices[i] >= def->point_count)
            return hg_fail(HG_ERROR_INVALID, "%s: triangle %zu has index %u, but there are only %u points",
                           mesh_name(def), i / 3, def->indices[i], def->point_count);
    return check_points(mesh_name(def), def);
}

static double outline_area(const hg_shape_def *def) {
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
    if (fabs(outline_area(def)) < (double)LEAST_SIZE * LEAST_SIZE)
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

static hg_status check_def(const hg_shape_def *def) {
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

/* ---- Creating ---- */

static hg_status copy_parts(hg_shape *shape, const hg_shape_def *def) {
    hg_shape_part *parts = hg_duplicate(def->parts, def->part_count * sizeof *parts);
    if (!parts) return hg_fail_memory();
    bool all_open = true;
    for (uint32_t i = 0; i < def->part_count; i++) {
        hg_quat *q = &parts[i].pose.rotation;
        float norm = hg_dot(hg_xyz(*q), hg_xyz(*q)) + q->w * q->w;
        if (fabsf(norm - 1) > 1e-5f) *q = norm > 0 ? hg_quat_normalize(*q) : HG_QUAT_IDENTITY;
        hg_shape_retain(parts[i].shape);
        shape->nesting = HG_MAX(shape->nesting, parts[i].shape->nesting + 1);
        shape->open_edges += parts[i].shape->open_edges;
        all_open &= parts[i].shape->open_edges > 0;
    }
    if (!all_open || def->kind == HG_SHAPE_BLEND) shape->open_edges = 0;
    shape->def.parts = parts;
    shape->def.part_count = def->part_count;
    return HG_OK;
}

static hg_status copy_triangles(hg_shape *shape, const hg_mesh *mesh) {
    shape->def.points = hg_duplicate(mesh->positions, mesh->vertex_count * sizeof(hg_vec3));
    shape->def.indices = hg_duplicate(mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
    shape->def.point_count = mesh->vertex_count;
    shape->def.triangle_count = mesh->triangle_count;
    return shape->def.points && shape->def.indices ? HG_OK : hg_fail_memory();
}

/* Stores the outline anticlockwise. */
static hg_status copy_outline(hg_shape *shape, const hg_shape_def *def) {
    hg_vec3 *points = hg_alloc(def->point_count, sizeof *points);
    if (!points) return hg_fail_memory();
    bool reverse = outline_area(def) < 0;
    for (uint32_t i = 0; i < def->point_count; i++)
        points[reverse ? def->point_count - 1 - i : i] = hg_v3(def->points[i].x, def->points[i].y, 0);
    shape->def.points = points;
    shape->def.point_count = def->point_count;
    return HG_OK;
}

static hg_status adopt_mesh(hg_shape *shape, const hg_shape_def *def) {
    hg_mesh given = {.positions = (hg_vec3 *)def->points,
                     .indices = (uint32_t *)def->indices,
                     .vertex_count = def->point_count,
                     .triangle_count = def->triangle_count};
    HG_TRY(copy_triangles(shape, &given));
    HG_TRY(hg_mesh_weld(&given, &shape->solid));
    return hg_mesh_orient(&shape->solid, &shape->open_edges);
}

static hg_status make_solid(hg_shape *shape, const hg_shape_def *def) {
    if (def->kind == HG_SHAPE_MESH) return adopt_mesh(shape, def);
    if (def->kind == HG_SHAPE_HULL) {
        HG_TRY(hg_convex_hull(def->points, def->point_count, &shape->solid));
        shape->cloud = hg_duplicate(def->points, def->point_count * sizeof *def->points);
        shape->cloud_count = def->point_count;
        if (!shape->cloud) return hg_fail_memory();
        return copy_triangles(shape, &shape->solid);
    }
    HG_TRY(def->kind == HG_SHAPE_LATHE ? copy_outline(shape, def) : copy_parts(shape, def));
    return hg_shape_triangulate(shape, &shape->solid);
}

static uint64_t hash_def(const hg_shape_def *def) {
    uint32_t counts[] = {def->kind, def->point_count, def->triangle_count, def->part_count};
    uint64_t hash = hg_hash(HG_HASH_SEED, counts, sizeof counts);
    hash = hg_hash(hash, &def->dimensions, sizeof def->dimensions);
    hash = hg_hash(hash, &def->smoothing, sizeof def->smoothing);
    hash = hg_hash(hash, def->points, def->point_count * sizeof *def->points);
    hash = hg_hash(hash, def->indices, 3 * sizeof *def->indices * def->triangle_count);
    for (uint32_t i = 0; i < def->part_count; i++) {
        const hg_shape_part *part = &def->parts[i];
        hash = hg_hash(hash, &part->shape->hash, sizeof hash);
        hash = hg_hash(hash, &part->pose, sizeof part->pose);
        hash = hg_hash(hash, &part->scale, sizeof part->scale);
        hash = hg_hash(hash, &part->subtract, sizeof part->subtract);
    }
    return hash;
}

static hg_status complete_primitive(hg_shape *shape) {
    shape->open_edges = shape->def.kind == HG_SHAPE_SHEET ? 4 : 0;
    wgsl_shape described = hg_primitive_describe(shape, hg_splat(1));
    shape->bounds = hg_bounds_pad((hg_bounds){hg_scale(described.extent, -1), described.extent}, described.radius);
    shape->reach = described.reach;
    return hg_shape_integrate(shape);
}

static hg_status complete_solid(hg_shape *shape, const hg_shape_def *def) {
    HG_TRY(make_solid(shape, def));
    if (!shape->solid.triangle_count && def->kind == HG_SHAPE_BLEND)
        return hg_fail(HG_ERROR_INVALID, "the blend is empty: subtract less, or give its parts more thickness");
    shape->bounds = hg_mesh_bounds(&shape->solid);
    if (shape->solid.triangle_count) HG_TRY(hg_shape_integrate(shape));
    if (!(shape->area >= LEAST_SIZE * LEAST_SIZE))
        return hg_fail(HG_ERROR_INVALID, "%s is degenerate: its triangles have zero area; check its size and units",
                       mesh_name(def));
    for (uint32_t i = 0; i < shape->solid.vertex_count; i++)
        shape->reach = fmaxf(shape->reach, hg_length(shape->solid.positions[i]));
    return hg_bvh_build(&shape->solid, &shape->bvh);
}

hg_status hg_shape_create(const hg_shape_def *given, hg_shape **result) {
    if (!given || !result) return hg_fail_null("hg_shape_create");
    *result = NULL;
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BOX);
    HG_TRY(hg_sized_read(&def, sizeof def, given, "hg_shape_def"));
    HG_TRY(check_def(&def));
    hg_shape *shape = hg_alloc(1, sizeof *shape);
    if (!shape) return hg_fail_memory();
    atomic_init(&shape->references, 1);
    shape->def = (hg_shape_def){.size = sizeof def, .kind = def.kind, .dimensions = def.dimensions};
    shape->def.smoothing = def.smoothing;
    shape->def.source_z_up = def.source_z_up;
    shape->def.source_unit = def.source_unit;
    shape->def.source = def.source ? hg_duplicate_text(def.source) : NULL;
    hg_status status = hg_shape_is_primitive(shape) ? complete_primitive(shape) : complete_solid(shape, &def);
    if (status == HG_OK && def.source && !shape->def.source) status = hg_fail_memory();
    if (status != HG_OK) {
        hg_shape_release(shape);
        return status;
    }
    shape->hash = hash_def(&shape->def);
    *result = shape;
    return HG_OK;
}

hg_shape *hg_shape_retain(hg_shape *shape) {
    if (shape) atomic_fetch_add(&shape->references, 1);
    return shape;
}

void hg_shape_release(hg_shape *shape) {
    if (!shape || atomic_fetch_sub(&shape->references, 1) != 1) return;
    for (uint32_t i = 0; i < shape->def.part_count; i++) hg_shape_release(shape->def.parts[i].shape);
    hg_free(shape->cloud);
    hg_free((void *)shape->def.points);
    hg_free((void *)shape->def.indices);
    hg_free((void *)shape->def.parts);
    hg_free((void *)shape->def.source);
    hg_mesh *surface = atomic_load(&shape->surface);
    hg_mesh_free(surface);
    hg_free(surface);
    hg_mesh_free(&shape->solid);
    hg_bvh_free(&shape->bvh);
    hg_free(shape);
}

hg_status hg_shape_get_def(const hg_shape *shape, hg_shape_def *def) {
    if (!shape || !def) return hg_fail_null("hg_shape_get_def");
    hg_shape_def given = shape->def;
    if (shape->cloud) {
        given.points = shape->cloud;
        given.point_count = shape->cloud_count;
        given.indices = NULL;
        given.triangle_count = 0;
    }
    return hg_sized_write(def, &given, sizeof given, "hg_shape_def");
}

hg_bounds hg_shape_get_bounds(const hg_shape *shape) { return shape ? shape->bounds : (hg_bounds){0}; }
const hg_shape_def *hg_shape_def_of(const hg_shape *shape) { return &shape->def; }
uint64_t hg_shape_hash(const hg_shape *shape) { return shape->hash; }
uint32_t hg_shape_open_edges(const hg_shape *shape) { return shape->open_edges; }
void hg_shape_coarsen(hg_shape *shape, float factor) { shape->coarseness = factor; }
