/* The life of a shape. */
#include "geometry/hull.h"
#include "geometry/shape_data.h"

void hg_shape_def_init(hg_shape_def *def, uint32_t size) {
    hg_shape_def defaults = {.size = sizeof defaults, .kind = HG_SHAPE_BOX};
    hg_sized_init(def, size, &defaults, sizeof defaults);
}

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
    bool reverse = hg_outline_area(def) < 0;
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
    if (!(shape->area >= HG_LEAST_SIZE * HG_LEAST_SIZE))
        return hg_fail(HG_ERROR_INVALID, "%s is degenerate: its triangles have zero area; check its size and units",
                       hg_mesh_name(def));
    for (uint32_t i = 0; i < shape->solid.vertex_count; i++)
        shape->reach = fmaxf(shape->reach, hg_length(shape->solid.positions[i]));
    return hg_bvh_build(&shape->solid, &shape->bvh);
}

hg_status hg_shape_create(const hg_shape_def *given, hg_shape **result) {
    if (!given || !result) return hg_fail_null("hg_shape_create");
    *result = NULL;
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BOX);
    HG_TRY(hg_sized_read(&def, sizeof def, given, "hg_shape_def"));
    HG_TRY(hg_shape_check(&def));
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
