/* The swing and the trampoline: their records on the GPU, and their models. props.wgsl moves them. */
#include "jelly/jelly.h"

#define MAX_PARTS 48

/* A compound under construction. After a failure it ignores more and remembers. */
typedef struct model {
    hg_shape_part parts[MAX_PARTS];
    uint32_t count;
    hg_status status;
} model;

static void add_part(model *m, const hg_shape_def *def, hg_pose pose) {
    hg_shape_part *part = &m->parts[m->count];
    if (m->status == HG_OK) m->status = hg_shape_create(def, &part->shape);
    if (m->status != HG_OK) return;
    part->pose = pose;
    part->scale = hg_splat(1);
    m->count++;
}

static void add_rod(model *m, hg_vec3 start, hg_vec3 end, float radius) {
    hg_shape_def def = hg_shape_def_default(radius > 0.002f ? HG_SHAPE_CAPSULE : HG_SHAPE_CYLINDER);
    def.dimensions = hg_v3(radius, hg_distance(start, end), 0);
    add_part(m, &def,
             (hg_pose){hg_lerp(start, end, 0.5f), hg_quat_between(hg_v3(0, 1, 0), hg_normalize(hg_sub(end, start)))});
}

static void add_lathe(model *m, const hg_vec3 *outline, uint32_t count) {
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_LATHE);
    def.points = outline;
    def.point_count = count;
    add_part(m, &def, HG_POSE_IDENTITY);
}

static hg_status finish(model *m, hg_shape **shape) {
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_COMPOUND);
    def.parts = m->parts;
    def.part_count = m->count;
    hg_status status = m->status == HG_OK ? hg_shape_create(&def, shape) : m->status;
    for (uint32_t i = 0; i < m->count; i++) hg_shape_release(m->parts[i].shape);
    *m = (model){0};
    return status;
}

static hg_status model_swing(hg_prop_shapes *shapes) {
    const float width = WGSL_JELLY_SWING_WIDTH, top = WGSL_JELLY_SWING_PIVOT, pole = WGSL_JELLY_SWING_POLE;
    model m = {0};
    add_rod(&m, hg_v3(-width - pole, top, 0), hg_v3(width + pole, top, 0), pole);
    for (int leg = 0; leg < 4; leg++) {
        float x = leg & 1 ? width : -width, z = (leg & 2 ? 1 : -1) * (float)WGSL_JELLY_SWING_SPLAY;
        add_rod(&m, hg_v3(x, top, 0), hg_v3(x, 0.5f * pole, z), pole);
        if (leg < 2) add_rod(&m, hg_v3(x, 0.4f * top, 0.6f * z), hg_v3(x, 0.4f * top, -0.6f * z), 0.6f * pole);
    }
    HG_TRY(finish(&m, &shapes->frame));

    hg_shape_def seat = hg_shape_def_default(HG_SHAPE_BOX);
    seat.dimensions = hg_scale(hg_v3(WGSL_JELLY_SEAT_WIDTH, WGSL_JELLY_SEAT_THICKNESS, WGSL_JELLY_SEAT_DEPTH), 2);
    seat.smoothing = 0.8f * (float)WGSL_JELLY_SEAT_THICKNESS;
    add_part(&m, &seat, (hg_pose){{0, -WGSL_JELLY_SEAT_THICKNESS, 0}, HG_QUAT_IDENTITY});
    HG_TRY(finish(&m, &shapes->moving));

    for (int rope = 0; rope < 4; rope++) {
        float x = (rope & 1 ? 1 : -1) * ((float)WGSL_JELLY_SEAT_WIDTH - 0.004f), z = rope & 2 ? 0.018f : -0.018f;
        add_rod(&m, hg_v3(x, 0, z), hg_v3(x, WGSL_JELLY_SWING_LENGTH, 0), 0.0008f);
    }
    return finish(&m, &shapes->trim);
}

static hg_status model_trampoline(hg_prop_shapes *shapes) {
    const float rim = WGSL_JELLY_RIM_RADIUS, tube = WGSL_JELLY_RIM_THICKNESS, mat = WGSL_JELLY_MAT_RADIUS;
    const float height = WGSL_JELLY_MAT_HEIGHT;
    model m = {0};
    hg_vec3 outline[20];
    for (int i = 0; i < 20; i++) {
        float angle = (float)i * 18 * HG_RADIANS;
        outline[i] = hg_v3(rim + tube * cosf(angle), height - tube + tube * sinf(angle), 0);
    }
    add_lathe(&m, outline, 20);
    for (int leg = 0; leg < 6; leg++) {
        hg_vec3 foot =
            hg_v3(rim * cosf((float)leg * 60 * HG_RADIANS), 0.002f, rim * sinf((float)leg * 60 * HG_RADIANS));
        add_rod(&m, foot, hg_v3(foot.x, height - tube, foot.z), WGSL_JELLY_SWING_POLE);
    }
    HG_TRY(finish(&m, &shapes->frame));

    /* A dish 1 cm deep: flat under the feet, and rising to the edge as a loaded membrane does. */
    for (int i = 0; i < 10; i++) {
        float radius = mat * (float)i / 9, depth = 0.01f * fminf(1, logf(mat / fmaxf(radius, 1e-4f)) / logf(2.0f));
        outline[i] = hg_v3(radius, -depth - 0.0003f, 0);
        outline[19 - i] = hg_v3(radius, -depth, 0);
    }
    add_lathe(&m, outline, 20);
    HG_TRY(finish(&m, &shapes->moving));

    for (int cord = 0; cord < 48; cord++) {
        float inner = (float)(cord - cord % 2) * 7.5f * HG_RADIANS,
              outer = inner + (cord % 2 ? 7.5f : -7.5f) * HG_RADIANS;
        add_rod(&m, hg_v3(0.98f * mat * cosf(inner), height, 0.98f * mat * sinf(inner)),
                hg_v3(rim * cosf(outer), height - 0.4f * tube, rim * sinf(outer)), 0.0007f);
    }
    return finish(&m, &shapes->trim);
}

static bool is_swing(const hg_object *object) { return object->type == &hg_swing_type; }

hg_status hg_jelly_add_prop(hg_jelly *jelly, hg_object *object) {
    uint32_t slot = 0;
    while (slot < WGSL_JELLY_PROPS && jelly->props[slot]) slot++;
    if (slot == WGSL_JELLY_PROPS)
        return hg_object_fail(object, "a scene holds at most %u swings and trampolines: remove some", WGSL_JELLY_PROPS);
    hg_prop_shapes *shapes = &jelly->prop_shapes[is_swing(object)];
    if (!shapes->frame) HG_TRY(is_swing(object) ? model_swing(shapes) : model_trampoline(shapes));
    jelly->props[slot] = object;
    object->solver_first = slot;
    hg_jelly_place_prop(jelly, object, false);
    return HG_OK;
}

void hg_jelly_place_prop(hg_jelly *jelly, const hg_object *object, bool removed) {
    const hg_prop_params *params = object->params;
    wgsl_jelly_prop prop = {.position = params->position,
                            .kind = is_swing(object) ? WGSL_JELLY_SWING : WGSL_JELLY_TRAMPOLINE,
                            .heading = params->heading * HG_RADIANS,
                            .size = params->size,
                            .object = object->id.index,
                            .rider = HG_CAGE_NONE,
                            .offset = is_swing(object) ? params->angle * HG_RADIANS : 0};
    if (removed) {
        prop.kind = 0;
        jelly->props[object->solver_first] = NULL;
    }
    hg_buffer_write(jelly->buffers.commons, offsetof(wgsl_jelly_yard, props) + object->solver_first * sizeof prop,
                    &prop, sizeof prop);
}

static hg_status present_prop(hg_jelly *jelly, hg_views *views, uint32_t slot) {
    const hg_object *object = jelly->props[slot];
    const hg_prop_params *params = object->params;
    const hg_prop_shapes *shapes = &jelly->prop_shapes[is_swing(object)];
    const hg_material paint = {
        .visible = true, .color = params->color, .roughness = 0.35f, .coat = 0.6f, .refraction = 1.45f};
    const hg_material cord = {.visible = true, .color = {0.8f, 0.74f, 0.6f}, .roughness = 0.8f, .refraction = 1.45f};
    const hg_material seat = {
        .visible = true, .color = {0.9f, 0.62f, 0.12f}, .roughness = 0.4f, .coat = 0.4f, .refraction = 1.45f};
    const hg_material mat = {.visible = true, .color = {0.42f, 0.015f, 0.09f}, .roughness = 0.9f, .refraction = 1.45f};
    const hg_span still = {.buffer = jelly->buffers.prop_instances, .first = 2 * slot, .count = 1};
    const hg_span moving = {.buffer = jelly->buffers.prop_instances, .first = 2 * slot + 1, .count = 1};
    const hg_instance_view parts[] = {
        {.material = paint, .shape = shapes->frame, .instances = still},
        {.material = is_swing(object) ? seat : mat, .shape = shapes->moving, .instances = moving},
        {.material = cord, .shape = shapes->trim, .instances = is_swing(object) ? moving : still}};
    for (size_t i = 0; i < HG_COUNT(parts); i++)
        if (!hg_array_push(views->instances, parts[i])) return hg_fail_memory();
    hg_bounds room = {{-0.11f, 0, -0.11f}, {0.11f, is_swing(object) ? 0.18f : 0.05f, 0.11f}};
    room = hg_bounds_transform(room, (hg_pose){params->position, HG_QUAT_IDENTITY}, hg_splat(params->size));
    views->bounds = hg_bounds_union(views->bounds, room);
    return HG_OK;
}

hg_status hg_jelly_present_props(hg_jelly *jelly, hg_views *views) {
    size_t before = views->instances.count;
    for (uint32_t slot = 0; slot < WGSL_JELLY_PROPS; slot++)
        if (jelly->props[slot]) HG_TRY(present_prop(jelly, views, slot));
    if (views->instances.count > before && jelly->props_revision != jelly->skin_revision)
        hg_dispatch(jelly->scope, "jelly/decor.wgsl:place_props", 1);
    jelly->props_revision = jelly->skin_revision;
    return HG_OK;
}

void hg_jelly_release_props(hg_jelly *jelly) {
    for (int kind = 0; kind < 2; kind++) {
        hg_shape_release(jelly->prop_shapes[kind].frame);
        hg_shape_release(jelly->prop_shapes[kind].moving);
        hg_shape_release(jelly->prop_shapes[kind].trim);
    }
}
