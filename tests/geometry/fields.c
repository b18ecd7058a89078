/* Distances on the GPU, against those of the host. */
#include "geometry/field.h"
#include "geometry/support/shapes.h"

#define RESOLUTION 28
#define CELL (2.0 / (RESOLUTION - 4)) /* Of a shape that is 2 m wide. */
#define POINTS 512

static const char kernel[] = "#include \"geometry/shape.wgsl\"\n"
                             "var<uniform> asked: Shape;\n"
                             "var<storage, read_write> samples: array<vec4f>;\n"
                             "@compute @workgroup_size(64)\n"
                             "fn look_up(@builtin(global_invocation_id) id: vec3u) {\n"
                             "    samples[id.x] = shape_distance(asked, samples[id.x].xyz);\n"
                             "}\n";

typedef struct rig {
    hg_scope *scope;
    hg_fields *fields;
    hg_buffer *samples;
} rig;

static rig open_rig(void) {
    rig r = {.scope = hg_scope_create(test_device(), "test")};
    hg_gpu_add_source(test_device(), "test/field.wgsl", kernel);
    r.samples = hg_buffer_create(r.scope, "samples", POINTS * sizeof(hg_vec4));
    assert_ok(hg_fields_create(r.scope, RESOLUTION, &r.fields));
    return r;
}

static void close_rig(rig r) {
    hg_fields_destroy(r.fields);
    hg_scope_destroy(r.scope);
}

static void look_up(rig r, hg_shape *shape, hg_vec3 scale, const hg_vec4 *points, hg_vec4 *found) {
    wgsl_shape described;
    assert_ok(hg_fields_get(r.fields, shape, scale, &described));
    hg_buffer_write(r.samples, 0, points, POINTS * sizeof *points);
    hg_bind_uniform(r.scope, "asked", &described, sizeof described);
    hg_dispatch_3d(r.scope, "test/field.wgsl:look_up", POINTS / 64, 1, 1);
    assert_ok(hg_buffer_read_now(r.samples, 0, found, POINTS * sizeof *found));
}

/* Interpolation rounds edges and ridges, so the mean error is held far tighter than the worst. */
static void assert_twins(rig r, hg_shape *shape, hg_vec3 scale, double worst) {
    hg_vec4 points[POINTS], found[POINTS];
    hg_bounds box = hg_bounds_pad(hg_bounds_transform(hg_shape_get_bounds(shape), HG_POSE_IDENTITY, scale), 0.4f);
    for (uint32_t i = 0, seed = 1; i < POINTS; i++) points[i] = hg_v4(random_point(&seed, box), 0);
    look_up(r, shape, scale, points, found);
    double error = 0, agreement = 0;
    for (int i = 0; i < POINTS; i++) {
        hg_vec4 exact = hg_shape_sample(shape, scale, hg_xyz(points[i]));
        assert_near(found[i].w, exact.w, worst);
        error += fabsf(found[i].w - exact.w) / POINTS;
        agreement += hg_dot(hg_xyz(found[i]), hg_xyz(exact)) / POINTS;
    }
    assert_near(error, 0, worst / 8);
    assert_near(agreement, 1, 0.04);
}

TEST(primitives_are_exact) {
    rig r = open_rig();
    for (hg_shape_kind kind = HG_SHAPE_BOX; kind <= HG_SHAPE_SHEET; kind++) {
        hg_shape *shape = make_primitive(kind, 0.6f, 1, 0.8f, kind == HG_SHAPE_CYLINDER ? 0.1f : 0);
        assert_twins(r, shape, hg_splat(2), 1e-5);
        assert_twins(r, shape, hg_v3(1, 2, 0.5f), 1e-5);
        hg_shape_release(shape);
    }
    close_rig(r);
}

TEST(fields_follow_their_shapes_as_the_texture_grows) {
    rig r = open_rig();
    hg_mesh mesh = ball_mesh(hg_v3(500, 0, 0), 1, 0.15f);
    hg_shape_part parts[] = {part_at(make_primitive(HG_SHAPE_BOX, 2, 1, 1, 0), hg_splat(0)),
                             part_at(make_cup(0.4f), hg_v3(0, 0.2f, 0)),
                             part_at(make_primitive(HG_SHAPE_SPHERE, 0.4f, 0, 0, 0), hg_v3(0, -0.5f, 0))};
    parts[2].subtract = 1;
    hg_shape *shapes[] = {make_mesh(&mesh), make_cup(0.3f), make_parts(HG_SHAPE_BLEND, parts, 3, 0.1f)};
    for (size_t i = 0; i < 2 * HG_COUNT(shapes); i++) assert_twins(r, shapes[i % HG_COUNT(shapes)], UNSCALED, CELL);
    for (size_t i = 0; i < HG_COUNT(shapes); i++) hg_shape_release(shapes[i]);
    hg_mesh_free(&mesh);
    close_rig(r);
}

/* The least distance met along each of eight lines that cross a circle of radius 1 at mid height. */
static float widest_gap(rig r, hg_shape *shape, float height) {
    hg_vec4 points[POINTS], found[POINTS];
    for (int i = 0; i < POINTS; i++) {
        int line = i / 64;
        float angle = 0.37f * line, radius = 0.9f + 0.2f * (i % 64) / 64;
        points[i] = (hg_vec4){radius * cosf(angle), height, radius * sinf(angle), 0};
    }
    look_up(r, shape, UNSCALED, points, found);
    float widest = -FLT_MAX, least = FLT_MAX;
    for (int i = 0; i < POINTS; i++) {
        least = fminf(i % 64 ? least : FLT_MAX, found[i].w);
        if (i % 64 == 63) widest = fmaxf(widest, least);
    }
    return widest;
}

TEST(a_wall_thinner_than_a_cell_has_no_holes) {
    rig r = open_rig();
    hg_shape *cup = make_cup((float)CELL / 8), *mesh = make_mesh(hg_shape_surface(cup));
    assert_true(widest_gap(r, cup, 0.5f) < 0);
    assert_true(widest_gap(r, mesh, 0.5f) < 0);
    hg_shape_release(cup);
    hg_shape_release(mesh);
    close_rig(r);
}

TEST(an_open_mesh_is_a_shell_with_two_sides) {
    rig r = open_rig();
    hg_mesh mesh = ball_mesh(hg_splat(0), 1, 0.15f);
    mesh.triangle_count -= 30;
    hg_shape *bowl = make_mesh(&mesh);
    assert_twins(r, bowl, UNSCALED, CELL);
    assert_between(widest_gap(r, bowl, 0), 0, CELL / 20);
    hg_shape_release(bowl);
    hg_mesh_free(&mesh);
    close_rig(r);
}

TEST_MAIN(cmocka_unit_test(primitives_are_exact), cmocka_unit_test(fields_follow_their_shapes_as_the_texture_grows),
          cmocka_unit_test(a_wall_thinner_than_a_cell_has_no_holes),
          cmocka_unit_test(an_open_mesh_is_a_shell_with_two_sides))
