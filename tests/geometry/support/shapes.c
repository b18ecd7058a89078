#include "geometry/support/shapes.h"

static hg_shape *create(const hg_shape_def *def) {
    hg_shape *shape = NULL;
    assert_ok(hg_shape_create(def, &shape));
    return shape;
}

hg_shape *make_primitive(hg_shape_kind kind, float x, float y, float z, float smoothing) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = hg_v3(x, y, z);
    def.smoothing = smoothing;
    return create(&def);
}

hg_shape *make_mesh(const hg_mesh *mesh) {
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_MESH);
    def.points = mesh->positions;
    def.point_count = mesh->vertex_count;
    def.indices = mesh->indices;
    def.triangle_count = mesh->triangle_count;
    return create(&def);
}

hg_shape *make_parts(hg_shape_kind kind, const hg_shape_part *parts, uint32_t count, float smoothing) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.parts = parts;
    def.part_count = count;
    def.smoothing = smoothing;
    hg_shape *shape = create(&def);
    for (uint32_t i = 0; i < count; i++) hg_shape_release(parts[i].shape);
    return shape;
}

hg_shape_part part_at(hg_shape *shape, hg_vec3 position) {
    return (hg_shape_part){.shape = shape, .pose = {position, HG_QUAT_IDENTITY}, .scale = UNSCALED};
}

hg_shape *make_cup(float wall) {
    const hg_vec3 outline[] = {{0, 0}, {1, 0}, {1, 1}, {1 - wall, 1}, {1 - wall, wall}, {0, wall}};
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_LATHE);
    def.points = outline;
    def.point_count = HG_COUNT(outline);
    return create(&def);
}

hg_mesh ball_mesh(hg_vec3 centre, float radius, float spacing) {
    hg_shape *ball = make_primitive(HG_SHAPE_SPHERE, radius, 0, 0, 0);
    hg_mesh mesh;
    assert_ok(hg_shape_tessellate(ball, UNSCALED, spacing, &mesh));
    hg_shape_release(ball);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) mesh.positions[i] = hg_add(mesh.positions[i], centre);
    return mesh;
}

hg_vec3 random_point(uint32_t *state, hg_bounds bounds) {
    float x = hg_random(state), y = hg_random(state), z = hg_random(state);
    return hg_add(bounds.min, hg_mul(hg_v3(x, y, z), hg_bounds_size(bounds)));
}
