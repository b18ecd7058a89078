/* Skins, faces and splashes, as the renderer and the exporters see them. */
#include "jelly/jelly.h"

#define MOST_CASTERS 8 /* With more bodies than this, one map of caustics is too coarse to be worth its cost. */
#define FACE_INDICES (6 * WGSL_JELLY_FEATURES * (WGSL_JELLY_FEATURE_COLUMNS - 1) * (WGSL_JELLY_FEATURE_ROWS - 1))
#define BEAD_INDICES                                                                                                   \
    (6 * WGSL_JELLY_SPLASHES * WGSL_JELLY_BEADS * (WGSL_JELLY_BEAD_COLUMNS - 1) * (WGSL_JELLY_BEAD_ROWS - 1))
#define MARK_INDICES (6 * WGSL_JELLY_SPLASHES * (WGSL_JELLY_MARK_COLUMNS - 1) * (WGSL_JELLY_MARK_ROWS - 1))

static const hg_material glaze = {.visible = true, .color = {1, 1, 1}, .roughness = 0.12f, .refraction = 1.33f};

static hg_span run_of(hg_buffer *buffer, uint32_t first, uint32_t count) {
    return (hg_span){.buffer = buffer, .first = first, .count = count};
}

static hg_mesh_view decal(const hg_jelly *jelly, hg_span vertices, hg_span indices) {
    return (hg_mesh_view){.material = glaze,
                          .flags = HG_MESH_DECAL,
                          .vertices = vertices,
                          .indices = indices,
                          .bounds = jelly->progress.bounds};
}

static hg_status present_splashes(hg_jelly *jelly, hg_views *views, const hg_mesh_view *skin, uint32_t first,
                                  uint32_t count) {
    float size = jelly->traits.items[first].size;
    uint32_t slot = jelly->traits.items[first].splash_slot;
    hg_mesh_view marks = decal(
        jelly, run_of(jelly->buffers.mark_vertices, slot * HG_JELLY_MARK_VERTICES, count * HG_JELLY_MARK_VERTICES),
        run_of(jelly->buffers.mark_indices, slot * MARK_INDICES, count * MARK_INDICES));
    marks.bounds = hg_bounds_pad(marks.bounds, 0.3f * size);
    hg_mesh_view spray = {
        .material = skin->material,
        .vertices = run_of(jelly->buffers.bead_vertices, slot * HG_JELLY_BEAD_VERTICES, count * HG_JELLY_BEAD_VERTICES),
        .indices = run_of(jelly->buffers.bead_indices, slot * BEAD_INDICES, count * BEAD_INDICES),
        .bounds = marks.bounds};
    spray.material.absorption = hg_scale(spray.material.absorption, 4); /* Or beads this small would be colourless. */
    if (!hg_array_push(views->meshes, marks)) return hg_fail_memory();
    return hg_array_push(views->meshes, spray) ? HG_OK : hg_fail_memory();
}

/* The bodies from `first` to before `end` are all of one object, and their records follow each other. */
static hg_status present_object(hg_jelly *jelly, hg_views *views, uint32_t first, uint32_t end) {
    const hg_jelly_body *body = &jelly->bodies.items[first];
    const wgsl_jelly_traits *traits = &jelly->traits.items[first];
    hg_mesh_view skin = {.object = body->object,
                         .material = hg_jelly_material(body->object, body->size),
                         .flags = HG_MESH_TOY,
                         .vertices = run_of(jelly->buffers.skin_vertices, traits->first_vertex, 0),
                         .indices = run_of(jelly->buffers.skin_indices, traits->first_index, 0),
                         .bounds = jelly->progress.bounds,
                         .revision = jelly->skin_revision};
    if (jelly->bodies.count <= MOST_CASTERS && skin.material.transmission > 0.5f) skin.flags |= HG_MESH_CAUSTICS;
    uint32_t faces = 0;
    for (uint32_t i = first; i < end; i++) {
        skin.vertices.count += jelly->traits.items[i].vertex_count;
        skin.indices.count += 3 * jelly->traits.items[i].triangle_count;
        faces += jelly->traits.items[i].face_slot != HG_CAGE_NONE;
    }
    if (!hg_array_push(views->meshes, skin)) return hg_fail_memory();
    if (!skin.material.visible) return HG_OK;
    if (traits->splash_slot != HG_CAGE_NONE) HG_TRY(present_splashes(jelly, views, &skin, first, end - first));
    if (faces == 0) return HG_OK;
    uint32_t slot = traits->face_slot;
    hg_mesh_view face = decal(
        jelly, run_of(jelly->buffers.face_vertices, slot * HG_JELLY_FACE_VERTICES, faces * HG_JELLY_FACE_VERTICES),
        run_of(jelly->buffers.face_indices, slot * FACE_INDICES, faces * FACE_INDICES));
    return hg_array_push(views->meshes, face) ? HG_OK : hg_fail_memory();
}

/* Closes in 65 ms, rests for 30 and opens in 120. */
static float one_blink(double t) {
    return hg_smooth_step(0, 0.065f, (float)t) * hg_smooth_step(0.215f, 0.095f, (float)t);
}

/* How shut a body's eyes are. Blinks come every 2.8 to 5.6 s, and some are double. They follow from the clock alone,
 * so a sleeping body blinks with no step taken. */
static float eyelids_at(const wgsl_jelly_traits *body, double time) {
    if (body->face_slot == HG_CAGE_NONE) return 0;
    uint32_t seed = hg_scramble(body->object * 7919 + body->copy);
    double clock = time + 2.2 + (body->copy ? 4.2 * hg_random(&seed) : 0);
    seed += (uint32_t)(clock / 4.2) * 65537;
    double since = fmod(clock, 4.2) - 1.4 * hg_random(&seed);
    return fmaxf(one_blink(since), hg_random(&seed) < 0.22f ? one_blink(since - 0.27) : 0);
}

bool hg_jelly_stirs(const void *self, double before, double after) {
    const hg_jelly *jelly = self;
    for (size_t i = 0; i < jelly->traits.count; i++)
        if (eyelids_at(&jelly->traits.items[i], before) != eyelids_at(&jelly->traits.items[i], after)) return true;
    return false;
}

static void draw_faces(hg_jelly *jelly, double time) {
    float eyelids[HG_JELLY_MAX_BODIES];
    for (size_t i = 0; i < jelly->traits.count; i++) eyelids[i] = eyelids_at(&jelly->traits.items[i], time);
    hg_buffer_write(jelly->buffers.eyelids, 0, eyelids, jelly->traits.count * sizeof *eyelids);
    hg_jelly_dispatch(jelly, "jelly/face.wgsl:draw_faces", HG_JELLY_FACE_VERTICES);
}

hg_status hg_jelly_present(void *self, hg_views *views) {
    hg_jelly *jelly = self;
    wgsl_jelly_moment moment = {.gravity = jelly->context->world->gravity, .time = (float)views->time};
    hg_bind_uniform(jelly->scope, "moment", &moment, sizeof moment);
    if (jelly->total.faces) draw_faces(jelly, views->time);
    if (jelly->total.splashers) hg_jelly_dispatch(jelly, "jelly/decor.wgsl:draw_splashes", HG_JELLY_BEAD_VERTICES);
    for (uint32_t first = 0, end = 0; first < jelly->bodies.count; first = end) {
        while (end < jelly->bodies.count && jelly->bodies.items[end].object == jelly->bodies.items[first].object) end++;
        HG_TRY(present_object(jelly, views, first, end));
    }
    if (jelly->bodies.count) views->bounds = hg_bounds_union(views->bounds, jelly->progress.bounds);
    return hg_jelly_present_props(jelly, views);
}
