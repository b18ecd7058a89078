/* Shapes as triangles. */
#include "geometry/shape_data.h"

#define SEGMENTS 48 /* Around a shape of revolution; a multiple of four, so that it reaches its bounds. */
#define LATHE_SEGMENTS 96
#define ARC_STEPS 12      /* In a quarter circle of a profile. */
#define CORNER_STEPS 4    /* In the eighth of a circle that each face of a rounded box owns. */
#define BLEND_CELLS 80.0f /* Along a blend's longest side. */
#define MAX_TRIANGLES 2e7

/* ---- Shapes of revolution ---- */

/* The outline runs anticlockwise in (radius, height). A point on the axis becomes one vertex. */
static hg_status revolve(const hg_vec3 *outline, uint32_t count, uint32_t segments, hg_mesh *mesh) {
    hg_mesh_builder builder = {0};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t s = 0; s < segments; s++) {
            double angle = 2 * HG_PI * s / segments, radius = outline[i].x;
            hg_builder_vertex(&builder,
                              hg_v3((float)(radius * cos(angle)), outline[i].y, (float)(radius * sin(angle))));
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t low = i * segments, high = (i + 1) % count * segments;
        if (outline[i].x + outline[(i + 1) % count].x == 0) continue;
        for (uint32_t s = 0; s < segments; s++)
            hg_builder_quad(&builder, low + s, high + s, high + (s + 1) % segments, low + (s + 1) % segments);
    }
    hg_mesh loose;
    HG_TRY(hg_builder_finish(&builder, &loose));
    hg_status status = hg_mesh_weld(&loose, mesh);
    hg_mesh_free(&loose);
    return status;
}

/* A sphere, a capsule or a cylinder: a rectangle grown by a radius. */
static hg_status revolve_primitive(const wgsl_shape *s, hg_mesh *mesh) {
    hg_vec3 outline[2 * ARC_STEPS + 4];
    uint32_t count = 0, steps = s->radius > 0 ? ARC_STEPS : 0;
    outline[count++] = hg_v3(0, -s->extent.y - s->radius, 0);
    for (uint32_t i = 0; i <= steps; i++) {
        double angle = HG_PI / 2 * i / ARC_STEPS;
        outline[count++] =
            hg_v3(s->extent.x + s->radius * (float)sin(angle), -s->extent.y - s->radius * (float)cos(angle), 0);
    }
    for (uint32_t i = 0; i < count; i++) outline[2 * count - 1 - i] = hg_v3(outline[i].x, -outline[i].y, 0);
    return revolve(outline, 2 * count, SEGMENTS, mesh);
}

/* ---- Boxes and sheets ---- */

/* The k-th grid line along an axis: `flat` steps across the flat part, between `round` steps over each edge. */
static float grid_line(const wgsl_shape *s, int axis, uint32_t k, uint32_t flat, uint32_t round) {
    float half = hg_axis(s->extent, axis);
    if (k < round) return -half - s->radius * (float)tan(HG_PI / 4 * (round - k) / round);
    if (k > round + flat) return half + s->radius * (float)tan(HG_PI / 4 * (k - round - flat) / round);
    return half * (2 * (float)(k - round) / (float)flat - 1);
}

static void add_box_face(hg_mesh_builder *builder, const wgsl_shape *s, const uint32_t steps[3], int axis, bool high) {
    int u = (axis + (high ? 1 : 2)) % 3, v = (axis + (high ? 2 : 1)) % 3;
    uint32_t round = s->radius > 0 ? CORNER_STEPS : 0, row = steps[u] + 2 * round + 1;
    for (uint32_t j = 0; j <= steps[v] + 2 * round; j++) {
        for (uint32_t i = 0; i < row; i++) {
            float at[3];
            at[axis] = (high ? 1.0f : -1.0f) * (hg_axis(s->extent, axis) + s->radius);
            at[u] = grid_line(s, u, i, steps[u], round);
            at[v] = grid_line(s, v, j, steps[v], round);
            hg_vec3 p = hg_v3(at[0], at[1], at[2]), core = hg_min3(hg_max3(p, hg_scale(s->extent, -1)), s->extent);
            uint32_t last = hg_builder_vertex(builder, hg_madd(core, hg_normalize(hg_sub(p, core)), s->radius));
            if (i && j) hg_builder_quad(builder, last - row - 1, last - row, last, last - 1);
        }
    }
}

static hg_status grid_box(const wgsl_shape *s, float spacing, hg_mesh *mesh) {
    uint32_t steps[3];
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = (uint32_t)fmaxf(1, roundf(2 * hg_axis(s->extent, axis) / spacing));
    hg_mesh_builder builder = {0};
    if (s->open) {
        add_box_face(&builder, s, steps, 1, true);
        return hg_builder_finish(&builder, mesh);
    }
    for (int face = 0; face < 6; face++) add_box_face(&builder, s, steps, face / 2, face & 1);
    hg_mesh loose;
    HG_TRY(hg_builder_finish(&builder, &loose));
    hg_status status = hg_mesh_weld(&loose, mesh);
    hg_mesh_free(&loose);
    return status;
}

/* ---- Shapes of parts ---- */

static void append(hg_mesh_builder *builder, const hg_mesh *mesh, hg_pose pose, hg_vec3 scale) {
    uint32_t first = (uint32_t)builder->positions.count;
    for (size_t v = 0; v < mesh->vertex_count; v++)
        hg_builder_vertex(builder, hg_pose_apply(pose, hg_mul(mesh->positions[v], scale)));
    for (const uint32_t *c = mesh->indices; c < mesh->indices + 3 * (size_t)mesh->triangle_count; c += 3)
        hg_builder_triangle(builder, first + c[0], first + c[1], first + c[2]);
}

static hg_status join_parts(const hg_shape_def *def, hg_mesh *mesh) {
    /* Primitives are left out, as 4,096 of them have half as many. So is the last part, which may be one large mesh. */
    double triangles = 0;
    for (uint32_t i = 0; i + 1 < def->part_count; i++) triangles += def->parts[i].shape->solid.triangle_count;
    if (triangles > MAX_TRIANGLES)
        return hg_fail(HG_ERROR_CAPACITY, "a compound's parts have over %.0f triangles: use fewer or simpler parts",
                       MAX_TRIANGLES);
    hg_mesh_builder builder = {0};
    for (uint32_t i = 0; i < def->part_count && !builder.failed; i++) {
        const hg_shape_part *part = &def->parts[i];
        hg_mesh made = {0};
        bool primitive = hg_shape_is_primitive(part->shape);
        builder.failed = primitive && hg_shape_triangulate(part->shape, &made) != HG_OK;
        append(&builder, primitive ? &made : &part->shape->solid, part->pose, part->scale);
        hg_mesh_free(&made);
    }
    return hg_builder_finish(&builder, mesh);
}

static hg_status melt_parts(const hg_shape *shape, hg_mesh *mesh) {
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    float thinnest = FLT_MAX;
    for (uint32_t i = 0; i < shape->def.part_count; i++) {
        const hg_shape_part *part = &shape->def.parts[i];
        if (part->subtract) continue;
        bounds = hg_bounds_union(bounds, hg_bounds_transform(part->shape->bounds, part->pose, part->scale));
        thinnest = fminf(thinnest, hg_shape_thickness(part->shape, part->scale));
    }
    /* However many parts melt together, they swell by less than the smoothing. */
    float spacing = hg_greatest(hg_bounds_size(bounds)) / BLEND_CELLS;
    spacing = fmaxf(HG_CLAMP(thinnest / 2.5f, spacing / 2, spacing), shape->def.smoothing / BLEND_CELLS);
    return hg_isosurface(shape, hg_splat(1), hg_bounds_pad(bounds, shape->def.smoothing), spacing, mesh);
}

hg_status hg_shape_triangulate(const hg_shape *shape, hg_mesh *mesh) {
    const hg_shape_def *def = &shape->def;
    if (def->kind == HG_SHAPE_LATHE) return revolve(def->points, def->point_count, LATHE_SEGMENTS, mesh);
    if (def->kind == HG_SHAPE_COMPOUND) return join_parts(def, mesh);
    if (def->kind == HG_SHAPE_BLEND) return melt_parts(shape, mesh);
    wgsl_shape s = hg_primitive_describe(shape, hg_splat(1));
    if (def->kind == HG_SHAPE_BOX || def->kind == HG_SHAPE_SHEET) return grid_box(&s, FLT_MAX, mesh);
    return revolve_primitive(&s, mesh);
}

/* ---- Surfaces ---- */

/* Where a shape has no edges, the gradient of its distance is a better normal than its triangles can give. */
static bool is_smooth(const hg_shape *shape) {
    hg_shape_kind kind = shape->def.kind;
    if (kind == HG_SHAPE_SPHERE || kind == HG_SHAPE_CAPSULE) return true;
    return shape->def.smoothing > 0 && (kind == HG_SHAPE_BOX || kind == HG_SHAPE_CYLINDER || kind == HG_SHAPE_BLEND);
}

static hg_status add_normals(const hg_shape *shape, hg_vec3 scale, hg_mesh *mesh) {
    HG_TRY(hg_mesh_smooth_normals(mesh));
    for (size_t v = 0; is_smooth(shape) && v < mesh->vertex_count; v++)
        mesh->normals[v] = hg_xyz(hg_shape_sample(shape, scale, mesh->positions[v]));
    return HG_OK;
}

static hg_status copy_solid(const hg_shape *shape, hg_vec3 scale, hg_mesh *mesh) {
    hg_mesh_builder builder = {0};
    append(&builder, &shape->solid, HG_POSE_IDENTITY, scale);
    return hg_builder_finish(&builder, mesh);
}

static hg_status make_surface(const hg_shape *shape, hg_mesh *surface) {
    bool primitive = hg_shape_is_primitive(shape);
    if (is_smooth(shape)) {
        HG_TRY(primitive ? hg_shape_triangulate(shape, surface) : copy_solid(shape, hg_splat(1), surface));
        return add_normals(shape, hg_splat(1), surface);
    }
    hg_mesh made = {0};
    if (primitive) HG_TRY(hg_shape_triangulate(shape, &made));
    hg_status status = hg_mesh_split_creases(primitive ? &made : &shape->solid, surface);
    hg_mesh_free(&made);
    return status;
}

const hg_mesh *hg_shape_surface(const hg_shape *shape) {
    _Atomic(hg_mesh *) *cache = &((hg_shape *)shape)->surface;
    hg_mesh *known = atomic_load(cache);
    if (known) return known;
    hg_mesh *surface = hg_alloc(1, sizeof *surface);
    if (surface && make_surface(shape, surface) == HG_OK && atomic_compare_exchange_strong(cache, &known, surface))
        return surface;
    hg_mesh_free(surface);
    hg_free(surface);
    return known; /* Another thread's, or null. */
}

/* A mesh keeps its own triangles, and so its corners, unless they are far finer than what is wanted. */
static bool keeps_triangles(const hg_shape *shape, double wanted) {
    if (shape->open_edges) return true;
    bool faceted = shape->def.kind == HG_SHAPE_MESH || shape->def.kind == HG_SHAPE_HULL;
    return faceted && shape->solid.triangle_count < fmax(4 * wanted, 2000);
}

static hg_status tessellate(const hg_shape *shape, hg_vec3 scale, float spacing, hg_mesh *mesh) {
    double wanted = 2 * (double)hg_shape_mass(shape, scale).area / spacing / spacing;
    if (!(spacing > 0 && wanted < MAX_TRIANGLES))
        return hg_fail(HG_ERROR_CAPACITY, "a spacing of %g m is too fine for this shape: use a larger one", spacing);
    if (shape->def.kind == HG_SHAPE_SHEET || (shape->def.kind == HG_SHAPE_BOX && shape->def.smoothing == 0)) {
        wgsl_shape described = hg_primitive_describe(shape, scale);
        return grid_box(&described, spacing, mesh);
    }
    if (keeps_triangles(shape, wanted)) {
        HG_TRY(copy_solid(shape, scale, mesh));
        return hg_mesh_refine(mesh, 1.6f * spacing);
    }
    /* The lattice must not step over the shape's walls. */
    spacing = HG_CLAMP(hg_shape_thickness(shape, scale) / 1.8f, spacing / 4, spacing);
    hg_bounds bounds = hg_bounds_transform(shape->bounds, HG_POSE_IDENTITY, scale);
    HG_TRY(hg_isosurface(shape, scale, bounds, fminf(spacing, hg_greatest(hg_bounds_size(bounds)) / 3), mesh));
    if (mesh->triangle_count) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "the shape is too thin for a spacing of %g m: use a smaller one", spacing);
}

hg_status hg_shape_tessellate(const hg_shape *shape, hg_vec3 scale, float spacing, hg_mesh *mesh) {
    *mesh = (hg_mesh){0};
    hg_status status = tessellate(shape, scale, spacing, mesh);
    if (status == HG_OK) status = add_normals(shape, scale, mesh);
    if (status != HG_OK) hg_mesh_free(mesh);
    return status;
}
