/* Cuts shapes into the convex parts that collide, under a tree of boxes. */
#include "bodies/internal.h"
#include "geometry/mesh.h"

#define MOST_MOVING_PARTS (1u << (WGSL_PART_BITS - 1))
#define MOST_FIXED_PARTS (1u << (31 - WGSL_PART_BITS))
#define FLAT_EDGE 0.996f /* The cosine of the least bend that makes an edge a ridge. */

typedef struct placement {
    hg_pose pose;
    hg_vec3 scale;
} placement;

typedef struct cutter {
    HG_ARRAY(wgsl_part) leaves, tree;
    hg_corners corners;
    uint32_t hulls; /* The most for one surface; or zero, for its triangles. */
    hg_pose pose;   /* Of the surface that is being carved. */
    bool counting;
    float hollow; /* The greatest share of any hull that its shape leaves empty. */
} cutter;

/* Exact unless unequal scales would shear a turned part. */
static placement place_part(placement outer, const hg_shape_part *part) {
    hg_quat q = part->pose.rotation;
    hg_vec3 stretch = hg_v3(hg_length(hg_mul(hg_rotate(q, hg_v3(1, 0, 0)), outer.scale)),
                            hg_length(hg_mul(hg_rotate(q, hg_v3(0, 1, 0)), outer.scale)),
                            hg_length(hg_mul(hg_rotate(q, hg_v3(0, 0, 1)), outer.scale)));
    hg_pose inner = {hg_mul(part->pose.position, outer.scale), q};
    return (placement){hg_pose_mul(outer.pose, inner), hg_mul(part->scale, stretch)};
}

static bool nearly(float a, float b) { return fabsf(a - b) <= 1e-5f * fabsf(a); }

/* False for shapes that have no exact part. */
static bool primitive_part(const hg_shape_def *def, hg_vec3 scale, bool fixed, wgsl_part *part) {
    hg_vec3 d = def->dimensions, half = hg_scale(hg_mul(d, scale), 0.5f);
    bool round = nearly(scale.x, scale.z), uniform = round && nearly(scale.x, scale.y);
    if (def->kind == HG_SHAPE_BOX || def->kind == HG_SHAPE_SHEET) {
        if (def->kind == HG_SHAPE_SHEET) half.y = fixed ? 0 : 0.01f * fmaxf(half.x, half.z);
        *part = (wgsl_part){.kind = WGSL_PART_BOX, .extent = half};
    } else if (def->kind == HG_SHAPE_SPHERE && uniform) {
        *part = (wgsl_part){.kind = WGSL_PART_BALL, .radius = d.x * scale.x};
    } else if (def->kind == HG_SHAPE_CAPSULE && uniform) {
        *part = (wgsl_part){.kind = WGSL_PART_ROUNDED, .extent = {0, half.y, 0}, .radius = d.x * scale.x};
    } else if (def->kind == HG_SHAPE_CYLINDER && round) {
        *part = (wgsl_part){.kind = WGSL_PART_CYLINDER, .extent = {2 * half.x, half.y, 2 * half.x}};
    } else {
        return false;
    }
    /* A slight rounding is for the eye, and is not worth the slower test. */
    float rounding = fminf(def->smoothing * hg_least(scale), hg_least(part->extent));
    if (rounding > 0.25f * hg_least(part->extent)) {
        part->kind = part->kind == WGSL_PART_BOX ? WGSL_PART_ROUNDED : part->kind;
        part->extent = hg_sub(part->extent, hg_splat(rounding));
        part->radius = rounding;
    }
    return true;
}

static hg_status add_leaf(cutter *c, wgsl_part part, hg_pose pose) {
    part.position = hg_pose_apply(pose, part.position);
    part.rotation = pose.rotation;
    part.skip = 1;
    return hg_array_push(c->leaves, part) ? HG_OK : hg_fail_memory();
}

/* A flat mesh has no hull, so it is given the thickness that it weighs with. */
static hg_status hull_of_plate(cutter *c, const hg_mesh *mesh, hg_mass mass, wgsl_part *part, float *volume) {
    hg_vec3 normal = {0}, *points = hg_alloc(2 * (size_t)mesh->vertex_count, sizeof *points);
    if (!points) return hg_fail_memory();
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        if (hg_length(hg_mesh_area_normal(mesh, t)) > hg_length(normal)) normal = hg_mesh_area_normal(mesh, t);
    for (uint32_t i = 0; i < 2 * mesh->vertex_count; i++)
        points[i] =
            hg_madd(mesh->positions[i / 2], hg_normalize(normal), (i % 2 ? 0.5f : -0.5f) * mass.volume / mass.area);
    hg_status status = hg_hull_part(points, 2 * mesh->vertex_count, c->counting ? NULL : &c->corners, part, volume);
    hg_free(points);
    return status;
}

static hg_status add_hull(cutter *c, const hg_shape *shape, const hg_mesh *mesh, placement at) {
    wgsl_part part = {0};
    float volume = 0;
    hg_mass mass = hg_shape_mass(shape, at.scale);
    hg_status status =
        hg_hull_part(mesh->positions, mesh->vertex_count, c->counting ? NULL : &c->corners, &part, &volume);
    HG_TRY(status == HG_ERROR_INVALID ? hull_of_plate(c, mesh, mass, &part, &volume) : status);
    c->hollow = fmaxf(c->hollow, 1 - mass.volume / volume);
    return add_leaf(c, part, at.pose);
}

static hg_status add_piece(void *context, const hg_vec3 *points, uint32_t count) {
    cutter *c = context;
    wgsl_part part = {0};
    float volume;
    HG_TRY(hg_hull_part(points, count, &c->corners, &part, &volume));
    return add_leaf(c, part, c->pose);
}

/* Its frame has y along the normal and x along the longest edge, so that its box is tight. */
static hg_status add_triangle(cutter *c, const hg_mesh *mesh, uint32_t t, uint32_t ridges, hg_pose pose) {
    hg_vec3 normal = hg_normalize(hg_mesh_area_normal(mesh, t)), longest = {0}, local[3];
    if (hg_length(normal) == 0) return HG_OK;
    hg_quat level = hg_quat_between(hg_v3(0, 1, 0), normal);
    for (uint32_t k = 0; k < 3; k++) {
        hg_vec3 edge = hg_unrotate(level, hg_sub(hg_mesh_corner(mesh, t, (k + 1) % 3), hg_mesh_corner(mesh, t, k)));
        if (hg_length(edge) > hg_length(longest)) longest = edge;
    }
    hg_pose frame = {hg_mesh_corner(mesh, t, 0),
                     hg_quat_mul(level, hg_quat_exp(hg_v3(0, atan2f(-longest.z, longest.x), 0)))};
    hg_bounds box = HG_BOUNDS_EMPTY;
    for (uint32_t k = 0; k < 3; k++) {
        local[k] = hg_pose_unapply(frame, hg_mesh_corner(mesh, t, k));
        box = hg_bounds_add(box, local[k]);
    }
    wgsl_part part = {.position = hg_bounds_centre(box),
                      .kind = WGSL_PART_TRIANGLE,
                      .extent = hg_scale(hg_bounds_size(box), 0.5f),
                      .first = (uint32_t)c->corners.count,
                      .vertices = 3,
                      .faces = ridges};
    for (uint32_t k = 0; k < 3; k++)
        if (!hg_array_push(c->corners, hg_v4(hg_sub(local[k], part.position), 0))) return hg_fail_memory();
    return add_leaf(c, part, hg_pose_mul(pose, frame));
}

/* An open mesh is met from both sides, so any bend in it is a ridge from one of them. */
static hg_status add_triangles(cutter *c, const hg_mesh *mesh, bool open, hg_pose pose) {
    hg_index_map edges;
    if (!hg_index_map_create(&edges, 6 * (size_t)mesh->triangle_count)) return hg_fail_memory();
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        *hg_index_map_slot(&edges, (uint64_t)mesh->indices[i] << 32 | mesh->indices[i - i % 3 + (i + 1) % 3]) = i;
    hg_status status = HG_OK;
    for (uint32_t t = 0; t < mesh->triangle_count && status == HG_OK; t++) {
        hg_vec3 normal = hg_normalize(hg_mesh_area_normal(mesh, t));
        uint32_t ridges = 7;
        for (uint32_t k = 0; k < 3; k++) {
            const uint32_t *corners = &mesh->indices[3 * t];
            uint32_t across = *hg_index_map_slot(&edges, (uint64_t)corners[(k + 1) % 3] << 32 | corners[k]);
            if (across == HG_NO_INDEX) continue;
            hg_vec3 beyond = hg_sub(hg_mesh_corner(mesh, across / 3, (across + 2) % 3), hg_mesh_corner(mesh, t, k));
            bool flat = hg_dot(normal, hg_normalize(hg_mesh_area_normal(mesh, across / 3))) > FLAT_EDGE;
            if (flat || (!open && hg_dot(beyond, normal) > 0)) ridges &= ~(1u << k);
        }
        status = add_triangle(c, mesh, t, ridges, pose);
    }
    hg_index_map_destroy(&edges);
    return status;
}

static hg_status add_surface(cutter *c, const hg_shape *shape, placement at) {
    const hg_mesh *surface = hg_shape_surface(shape);
    if (!surface) return hg_fail_memory();
    hg_mesh mesh;
    HG_TRY(hg_mesh_weld(surface, &mesh));
    for (uint32_t i = 0; i < mesh.vertex_count; i++) mesh.positions[i] = hg_mul(mesh.positions[i], at.scale);
    hg_shape_kind kind = hg_shape_def_of(shape)->kind;
    bool convex = kind != HG_SHAPE_MESH && kind != HG_SHAPE_LATHE && kind != HG_SHAPE_BLEND;
    hg_status status;
    c->pose = at.pose;
    if (convex || c->hulls == 1)
        status = add_hull(c, shape, &mesh, at);
    else if (c->hulls == 0)
        status = add_triangles(c, &mesh, hg_shape_open_edges(shape) > 0, at.pose);
    else if (c->counting)
        status = add_leaf(c, (wgsl_part){0}, at.pose);
    else
        status = hg_carve(shape, at.scale, &mesh, c->hulls, add_piece, c);
    hg_mesh_free(&mesh);
    return status;
}

static hg_status cut(cutter *c, const hg_shape *shape, placement at) {
    const hg_shape_def *def = hg_shape_def_of(shape);
    wgsl_part part;
    if (primitive_part(def, at.scale, !c->hulls, &part)) return add_leaf(c, part, at.pose);
    if (def->kind != HG_SHAPE_COMPOUND) return add_surface(c, shape, at);
    for (uint32_t i = 0; i < def->part_count; i++) HG_TRY(cut(c, def->parts[i].shape, place_part(at, &def->parts[i])));
    return HG_OK;
}

static hg_bounds part_bounds(const wgsl_part *part) {
    hg_bounds core = {hg_scale(part->extent, -1), part->extent};
    return hg_bounds_pad(hg_bounds_transform(core, (hg_pose){part->position, part->rotation}, hg_splat(1)),
                         part->radius);
}

/* Splits at the middle of the centres' longest side. The tree has room for all its nodes. */
static void grow_tree(cutter *c, wgsl_part *leaves, uint32_t count, uint32_t depth) {
    if (count == 1) {
        c->tree.items[c->tree.count++] = *leaves;
        return;
    }
    hg_bounds box = HG_BOUNDS_EMPTY, centres = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        box = hg_bounds_union(box, part_bounds(&leaves[i]));
        centres = hg_bounds_add(centres, leaves[i].position);
    }
    hg_vec3 size = hg_bounds_size(centres);
    int axis = size.x == hg_greatest(size) ? 0 : size.y >= size.z ? 1 : 2;
    uint32_t low = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (hg_axis(leaves[i].position, axis) >= hg_axis(hg_bounds_centre(centres), axis)) continue;
        wgsl_part held = leaves[low];
        leaves[low++] = leaves[i];
        leaves[i] = held;
    }
    if (low == 0 || low == count || depth > 40) low = count / 2;
    c->tree.items[c->tree.count++] = (wgsl_part){.position = hg_bounds_centre(box),
                                                 .kind = WGSL_PART_BRANCH,
                                                 .rotation = HG_QUAT_IDENTITY,
                                                 .extent = hg_scale(hg_bounds_size(box), 0.5f),
                                                 .skip = 2 * count - 1};
    grow_tree(c, leaves, low, depth + 1);
    grow_tree(c, leaves + low, count - low, depth + 1);
}

static void cutter_free(cutter *c) {
    hg_free(c->leaves.items);
    hg_free(c->tree.items);
    hg_free(c->corners.items);
}

static hg_status check_count(const cutter *c) {
    uint32_t most = c->hulls ? MOST_MOVING_PARTS : MOST_FIXED_PARTS;
    if (c->leaves.count > 0 && c->leaves.count <= most) return HG_OK;
    return hg_fail(HG_ERROR_CAPACITY,
                   "its shape has %zu parts or triangles, and bodies can meet from 1 to %u: use a "
                   "simpler shape, or fewer \"hulls\"",
                   c->leaves.count, most);
}

static void measure_form(hg_form *form, const cutter *c) {
    wgsl_model *model = &form->model;
    hg_bounds box = part_bounds(&c->tree.items[0]);
    model->centre = hg_bounds_centre(box);
    model->extent = hg_scale(hg_bounds_size(box), 0.5f);
    model->first_part = form->parts.first;
    model->end_part = form->parts.first + form->parts.count;
    model->size = FLT_MAX;
    for (size_t i = 0; i < c->leaves.count; i++) {
        const wgsl_part *part = &c->leaves.items[i];
        model->reach = fmaxf(model->reach, hg_length(part->position) + hg_length(part->extent) + part->radius);
        model->size = fminf(model->size, hg_least(part->extent) + part->radius);
        form->convex = form->convex || part->kind > WGSL_PART_BOX;
    }
    /* Tolerances follow the smaller of a pair, which should be the one that moves. */
    model->size = c->hulls ? fmaxf(model->size, 0.02f * model->reach) : model->reach;
}

static hg_status build_form(hg_bodies *self, hg_form *form, cutter *c, hg_vec3 scale) {
    hg_mass mass = c->hulls ? hg_shape_mass(form->shape, scale) : (hg_mass){.axes = HG_QUAT_IDENTITY};
    hg_pose shape_pose = {hg_unrotate(mass.axes, hg_scale(mass.centre, -1)), hg_quat_inverse(mass.axes)};
    HG_TRY(cut(c, form->shape, (placement){shape_pose, scale}));
    HG_TRY(check_count(c));
    if (!hg_array_reserve(c->tree, 2 * c->leaves.count)) return hg_fail_memory();
    grow_tree(c, c->leaves.items, (uint32_t)c->leaves.count, 0);
    HG_TRY(hg_pool_claim(&self->parts, &form->parts, c->tree.count));
    HG_TRY(hg_pool_claim(&self->corners, &form->corners, c->corners.count));
    for (uint32_t i = 0; i < form->parts.count; i++) {
        c->tree.items[i].first += form->corners.first;
        *HG_POOL_AT(self->parts, wgsl_part, form->parts.first + i) = c->tree.items[i];
    }
    for (uint32_t i = 0; i < form->corners.count; i++)
        *HG_POOL_AT(self->corners, hg_vec4, form->corners.first + i) = c->corners.items[i];
    form->inertia = mass.inertia;
    form->model = (wgsl_model){.origin = shape_pose.position,
                               .rotation = shape_pose.rotation,
                               .scale = scale,
                               .volume = mass.volume,
                               .area = mass.area,
                               .copy_bodies = 1};
    measure_form(form, c);
    return HG_OK;
}

hg_status hg_form_get(hg_bodies *self, hg_shape *shape, hg_vec3 scale, uint32_t hulls, hg_form **form) {
    uint64_t key = hg_hash_word(hg_hash(hg_shape_hash(shape), &scale, sizeof scale), hulls);
    *form = hg_map_get(&self->forms, key);
    if (*form) {
        (*form)->users++;
        return HG_OK;
    }
    hg_form *made = hg_alloc(1, sizeof *made);
    if (!made) return hg_fail_memory();
    *made = (hg_form){.key = key, .users = 1, .shape = hg_shape_retain(shape)};
    cutter c = {.hulls = hulls};
    hg_status status = hg_map_put(&self->forms, key, made) ? build_form(self, made, &c, scale) : hg_fail_memory();
    cutter_free(&c);
    if (status == HG_OK)
        *form = made;
    else
        hg_form_release(self, made);
    return status;
}

hg_status hg_form_of_primitive(hg_bodies *self, hg_shape_kind kind, hg_vec3 dimensions, hg_form **form) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = dimensions;
    hg_shape *shape;
    HG_TRY(hg_shape_create(&def, &shape));
    hg_status status = hg_form_get(self, shape, hg_splat(1), 1, form);
    hg_shape_release(shape);
    return status;
}

void hg_form_release(hg_bodies *self, hg_form *form) {
    if (!form || --form->users > 0) return;
    hg_map_remove(&self->forms, form->key);
    hg_pool_claim(&self->parts, &form->parts, 0);
    hg_pool_claim(&self->corners, &form->corners, 0);
    hg_pool_claim(&self->outlines, &form->outlines, 0);
    hg_shape_release(form->shape);
    hg_free(form);
}

hg_status hg_form_check(const hg_object *object, hg_log *warnings) {
    cutter c = {.hulls = (uint32_t)((const hg_body_params *)object->params)->hulls, .counting = true};
    hg_status status = cut(&c, object->common.shape, (placement){HG_POSE_IDENTITY, object->common.scale});
    if (status == HG_OK) status = check_count(&c);
    cutter_free(&c);
    HG_TRY(hg_object_blame(object, status));
    if (c.hollow > 0.3f)
        hg_log_add(warnings,
                   "body \"%s\" collides as its convex hull, which fills its hollows: to keep them, raise its "
                   "\"hulls\" to about 32, or make it a collider",
                   hg_object_name(object));
    return HG_OK;
}

/* A compound's parts are described one by one, which keeps thin paddles and walls exact. */
hg_status hg_form_outline(hg_bodies *self, hg_form *form) {
    if (form->outlines.count) return HG_OK;
    const hg_shape_def *def = hg_shape_def_of(form->shape);
    bool compound = def->kind == HG_SHAPE_COMPOUND;
    placement whole = {{form->model.origin, form->model.rotation}, form->model.scale};
    HG_TRY(hg_pool_claim(&self->outlines, &form->outlines, compound ? def->part_count : 1));
    for (uint32_t i = 0; i < form->outlines.count; i++) {
        placement at = compound ? place_part(whole, &def->parts[i]) : whole;
        wgsl_outline *outline = HG_POOL_AT(self->outlines, wgsl_outline, form->outlines.first + i);
        outline->position = at.pose.position;
        outline->rotation = at.pose.rotation;
        HG_TRY(hg_exchange_shape(self->context->exchange, compound ? def->parts[i].shape : form->shape, at.scale,
                                 &outline->shape));
    }
    return HG_OK;
}
