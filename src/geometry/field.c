#include "geometry/field.h"

#include "geometry/shape_data.h"

#define ATLAS_SIDE 1023u /* Texels are addressed by ten bits an axis. */
#define MARGIN_CELLS 2u
#define FEWEST_CELLS 32u
#define HULL_CELLS 48u /* Interpolation is exact on flat faces, and a scene may have hundreds of different rocks. */
#define SLICES_A_DISPATCH 16u

typedef struct field {
    uint64_t hash;
    wgsl_shape described;
} field;

/* Fields are stacked along z in columns as wide as the widest field can be. */
struct hg_fields {
    hg_scope *scope;
    hg_texture *atlas;
    uint32_t resolution;
    uint32_t column, depth_used;
    HG_ARRAY(field) known;
};

static hg_texture *create_atlas(hg_scope *scope, uint32_t width, uint32_t height, uint32_t depth) {
    hg_texture_desc desc = {
        .format = HG_FORMAT_RGBA16F, .width = width, .height = height, .depth = depth, .volume = true};
    return hg_texture_create(scope, "shape_fields", &desc);
}

hg_status hg_fields_create(hg_scope *scope, uint32_t resolution, hg_fields **result) {
    hg_fields *fields = hg_alloc(1, sizeof *fields);
    if (!fields) return hg_fail_memory();
    fields->scope = scope;
    fields->resolution = HG_CLAMP(resolution, 4 * MARGIN_CELLS, ATLAS_SIDE / 2 - 1);
    fields->atlas = create_atlas(scope, 1, 1, 1);
    *result = fields;
    return HG_OK;
}

/* The texture goes with the scope. */
void hg_fields_destroy(hg_fields *fields) {
    if (!fields) return;
    hg_free(fields->known.items);
    hg_free(fields);
}

static hg_status reserve_texels(hg_fields *fields, const uint32_t samples[3], uint32_t texel[3]) {
    uint32_t pitch = fields->resolution + 1, across = ATLAS_SIDE / pitch;
    if (fields->depth_used + samples[2] > ATLAS_SIDE) {
        fields->column++;
        fields->depth_used = 0;
    }
    if (fields->column >= across * across)
        return hg_fail(HG_ERROR_CAPACITY, "too many different meshes: reuse shapes, or lower the quality");
    texel[0] = fields->column % across * pitch;
    texel[1] = fields->column / across * pitch;
    texel[2] = fields->depth_used;
    fields->depth_used += samples[2];

    hg_texture *old = fields->atlas;
    hg_texture_desc had = *hg_texture_describe(old);
    uint32_t width = HG_MAX(had.width, texel[0] + samples[0]), height = HG_MAX(had.height, texel[1] + samples[1]);
    uint32_t depth = had.depth;
    if (fields->depth_used > depth) depth = HG_MIN(HG_MAX(fields->depth_used, depth + depth / 2), ATLAS_SIDE);
    if (width == had.width && height == had.height && depth == had.depth) return HG_OK;
    hg_texture *grown = create_atlas(fields->scope, width, height, depth);
    HG_TRY(hg_gpu_status(hg_scope_device(fields->scope)));
    hg_texture_copy(grown, old);
    hg_texture_destroy(old);
    fields->atlas = grown;
    return HG_OK;
}

/* ---- Pieces: a compound or a blend goes to the GPU part by part, so that its primitives stay exact. ---- */

typedef struct piece_totals {
    uint64_t nodes, triangles, points;
} piece_totals;

static hg_shape_part part_of(hg_shape *shape, uint32_t index) {
    if (shape->def.part_count) return shape->def.parts[index];
    return (hg_shape_part){.shape = shape, .pose = HG_POSE_IDENTITY, .scale = hg_splat(1)};
}

/* Places the part's data after what `totals` holds, and adds it to them. */
static wgsl_field_piece describe_piece(hg_shape_part part, hg_vec3 centre, piece_totals *totals) {
    const hg_shape *shape = part.shape;
    wgsl_field_piece piece = {.position = hg_sub(part.pose.position, centre),
                              .rotation = part.pose.rotation,
                              .scale = part.scale,
                              .subtract = part.subtract,
                              .first_node = (uint32_t)totals->nodes,
                              .first_triangle = (uint32_t)totals->triangles,
                              .first_point = (uint32_t)totals->points};
    if (hg_shape_is_primitive(shape)) {
        wgsl_shape primitive = hg_primitive_describe(shape, part.scale);
        piece.kind = primitive.kind;
        piece.extent = primitive.extent;
        piece.radius = primitive.radius;
        piece.scale = primitive.scale;
    } else if (shape->def.kind == HG_SHAPE_LATHE) {
        piece.kind = WGSL_PIECE_LATHE;
        piece.point_count = shape->def.point_count;
    } else {
        piece.kind = shape->open_edges ? WGSL_PIECE_SHELL : WGSL_PIECE_MESH;
        piece.point_count = shape->solid.vertex_count;
        totals->nodes += shape->bvh.node_count;
        totals->triangles += shape->solid.triangle_count;
    }
    totals->points += piece.point_count;
    return piece;
}

static hg_status upload_pieces(hg_scope *scope, hg_shape *shape, uint32_t count, hg_vec3 centre) {
    const uint64_t node_bytes = sizeof(wgsl_bvh_node), point_bytes = sizeof(hg_vec3), triangle_bytes = 12;
    piece_totals totals = {0}, placed = {0};
    for (uint32_t i = 0; i < count; i++) describe_piece(part_of(shape, i), centre, &totals);
    uint64_t largest = HG_MAX(totals.nodes * node_bytes, HG_MAX(totals.points, totals.triangles) * point_bytes);
    uint64_t limit = hg_gpu_info(hg_scope_device(scope))->max_binding_bytes;
    if (largest > limit)
        return hg_fail(HG_ERROR_CAPACITY, "%s has too many triangles for this GPU: simplify it to about %.0f",
                       shape->def.source ? shape->def.source : "a mesh",
                       0.9 * (double)totals.triangles * (double)limit / (double)largest);

    hg_buffer *pieces = hg_buffer_create(scope, "pieces", count * sizeof(wgsl_field_piece));
    hg_buffer *nodes = hg_buffer_create(scope, "nodes", HG_MAX(totals.nodes, 1) * node_bytes);
    hg_buffer *corners = hg_buffer_create(scope, "corners", HG_MAX(totals.triangles, 1) * triangle_bytes);
    hg_buffer *points = hg_buffer_create(scope, "points", HG_MAX(totals.points, 1) * point_bytes);
    for (uint32_t i = 0; i < count; i++) {
        const hg_shape *part = part_of(shape, i).shape;
        wgsl_field_piece piece = describe_piece(part_of(shape, i), centre, &placed);
        hg_buffer_write(pieces, i * sizeof piece, &piece, sizeof piece);
        if (hg_shape_is_primitive(part)) continue;
        const hg_vec3 *positions = piece.kind == WGSL_PIECE_LATHE ? part->def.points : part->solid.positions;
        hg_buffer_write(points, piece.first_point * point_bytes, positions, piece.point_count * point_bytes);
        if (piece.kind == WGSL_PIECE_LATHE) continue;
        hg_buffer_write(nodes, piece.first_node * node_bytes, part->bvh.nodes, part->bvh.node_count * node_bytes);
        hg_buffer_write(corners, piece.first_triangle * triangle_bytes, part->solid.indices,
                        part->solid.triangle_count * triangle_bytes);
    }
    return HG_OK;
}

/* ---- Building ---- */

static uint32_t pack(const uint32_t values[3]) { return values[0] | values[1] << 10 | values[2] << 20; }

static hg_status build_field(hg_fields *fields, hg_shape *shape, wgsl_shape *described) {
    hg_device *device = hg_scope_device(fields->scope);
    HG_TRY(hg_gpu_status(device));
    hg_vec3 size = hg_bounds_size(shape->bounds);
    uint32_t most = shape->def.kind == HG_SHAPE_HULL ? HULL_CELLS : ATLAS_SIDE;
    if (shape->coarseness > 1) most = HG_MAX((uint32_t)((float)fields->resolution / shape->coarseness), FEWEST_CELLS);
    uint32_t inner = HG_MIN(fields->resolution, most) - 2 * MARGIN_CELLS, cells[3];
    wgsl_field_build build = {.cell = hg_greatest(size) / (float)inner,
                              .piece_count = HG_MAX(shape->def.part_count, 1),
                              .smoothing = shape->def.kind == HG_SHAPE_BLEND ? shape->def.smoothing : 0,
                              .open = shape->open_edges > 0};
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = HG_MIN((uint32_t)ceilf(hg_axis(size, axis) / build.cell), inner) + 2 * MARGIN_CELLS;
        build.samples[axis] = cells[axis] + 1;
    }
    *described = (wgsl_shape){.kind = WGSL_SHAPE_FIELD,
                              .centre = hg_bounds_centre(shape->bounds),
                              .extent = hg_scale(hg_v3(cells[0], cells[1], cells[2]), build.cell / 2),
                              .cells = pack(cells),
                              .open = build.open};

    hg_scope *scope = hg_scope_create(device, "field");
    hg_status status = scope ? upload_pieces(scope, shape, build.piece_count, described->centre) : hg_fail_memory();
    if (status == HG_OK) status = reserve_texels(fields, build.samples, build.texel);
    hg_bind_texture(scope, "field_out", fields->atlas);
    /* Short submissions keep a slow GPU's watchdog quiet. */
    for (; status == HG_OK && build.first_slice < build.samples[2]; build.first_slice += SLICES_A_DISPATCH) {
        hg_bind_uniform(scope, "build", &build, sizeof build);
        hg_dispatch_3d(scope, "geometry/field.wgsl:sample_field", hg_ceil_div(build.samples[0], 4),
                       hg_ceil_div(build.samples[1], 4), SLICES_A_DISPATCH / 4);
        status = hg_gpu_flush(device);
    }
    hg_scope_destroy(scope);
    described->texel = pack(build.texel);
    return status;
}

hg_status hg_fields_get(hg_fields *fields, hg_shape *shape, hg_vec3 scale, wgsl_shape *described) {
    if (hg_shape_is_primitive(shape)) {
        *described = hg_primitive_describe(shape, scale);
        return HG_OK;
    }
    size_t index = 0;
    while (index < fields->known.count && fields->known.items[index].hash != shape->hash) index++;
    if (index == fields->known.count) {
        field made = {.hash = shape->hash};
        HG_TRY(build_field(fields, shape, &made.described));
        if (!hg_array_push(fields->known, made)) return hg_fail_memory();
    }
    *described = fields->known.items[index].described;
    hg_vec3 corner = hg_max3(hg_abs3(shape->bounds.min), hg_abs3(shape->bounds.max));
    float cell = 2 * described->extent.x / (float)(described->cells & 1023); /* Thin walls grow by less than this. */
    described->scale = scale;
    described->reach = fminf(shape->reach * hg_greatest(scale), hg_length(hg_mul(corner, scale)));
    described->reach += cell * hg_greatest(scale);
    described->thickness = hg_shape_thickness(shape, scale);
    return HG_OK;
}
