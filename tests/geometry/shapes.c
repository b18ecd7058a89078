/* Shapes on the host, against closed forms. */
#include "geometry/support/shapes.h"
#include "geometry/mesh.h"
#include "geometry/pattern.h"

static const hg_bounds around = {{-1.5f, -1.5f, -1.5f}, {1.5f, 1.5f, 1.5f}};

static void assert_refused(hg_shape_def def, const char *cause) {
    hg_shape *shape = NULL;
    assert_status(hg_shape_create(&def, &shape), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), cause);
    assert_null(shape);
}

static hg_shape_def with_points(hg_shape_kind kind, const hg_vec3 *points, uint32_t count) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.points = points;
    def.point_count = count;
    return def;
}

static double enclosed_volume(const hg_mesh *mesh) {
    double volume = 0;
    for (size_t t = 0; t < mesh->triangle_count; t++)
        volume += hg_dot(hg_mesh_corner(mesh, t, 0), hg_mesh_area_normal(mesh, t)) / 3;
    return volume;
}

static void turn_triangle(hg_mesh *mesh, size_t t) {
    uint32_t first = mesh->indices[3 * t];
    mesh->indices[3 * t] = mesh->indices[3 * t + 1];
    mesh->indices[3 * t + 1] = first;
}

TEST(bad_definitions_name_their_fault) {
    const hg_vec3 flat[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {2, 0, 0}, {NAN, 0, 0}};
    assert_refused(hg_shape_def_default(HG_SHAPE_BOX), "zero");
    assert_refused(hg_shape_def_default(HG_SHAPE_MESH), "no triangles");
    assert_refused(hg_shape_def_default(HG_SHAPE_COMPOUND), "0 parts");
    assert_refused(with_points(HG_SHAPE_HULL, flat, 3), "degenerate hull");
    assert_refused(with_points(HG_SHAPE_HULL, flat, 5), "one plane");
    assert_refused(with_points(HG_SHAPE_HULL, flat, 6), "not finite");
    assert_refused(with_points(HG_SHAPE_LATHE, flat, 4), "no area");
    hg_shape_def mesh = with_points(HG_SHAPE_MESH, flat, 5);
    mesh.triangle_count = 1;
    mesh.indices = (const uint32_t[]){0, 1, 9};
    assert_refused(mesh, "index 9");
    mesh.indices = (const uint32_t[]){0, 1, 4};
    assert_refused(mesh, "zero area");
}

TEST(a_compound_of_too_many_triangles_is_refused_before_it_is_built) {
    static hg_shape_part parts[4096];
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_SPHERE);
    def.dimensions.x = 1;
    hg_shape *ball, *bunch, *heap;
    assert_ok(hg_shape_create(&def, &ball));
    def = hg_shape_def_default(HG_SHAPE_COMPOUND);
    def.parts = parts;
    def.part_count = 4;
    for (size_t i = 0; i < HG_COUNT(parts); i++)
        parts[i] = (hg_shape_part){.shape = ball, .pose = HG_POSE_IDENTITY, .scale = hg_splat(1)};
    assert_ok(hg_shape_create(&def, &bunch));
    def.part_count = HG_COUNT(parts);
    for (size_t i = 0; i < HG_COUNT(parts); i++) parts[i].shape = bunch;
    assert_status(hg_shape_create(&def, &heap), HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "20000000 triangles");
    hg_shape_release(bunch);
    hg_shape_release(ball);
}

TEST(a_box_is_exact_under_unequal_scale) {
    hg_shape *box = make_primitive(HG_SHAPE_BOX, 1, 1, 1, 0);
    hg_vec3 scale = {2, 4, 6}, normal;
    assert_near(hg_shape_distance(box, scale, hg_v3(4, 6, 0)), 5, 1e-6);
    assert_near(hg_shape_distance(box, scale, hg_v3(0, 0, 1.5f)), -1, 1e-6);
    assert_near(hg_shape_raycast(box, scale, hg_v3(0.5f, 9, 0), hg_v3(0, -1, 0), &normal), 7, 1e-4);
    assert_near(normal.y, 1, 1e-6);
    assert_near(hg_shape_raycast(box, scale, hg_v3(1.1f, 9, 0), hg_v3(0, -1, 0), &normal), -1, 0);
    hg_mass mass = hg_shape_mass(box, scale);
    assert_near(mass.volume, 48, 1e-4);
    assert_near(mass.area, 88, 1e-4);
    assert_near(mass.inertia.x, 48.0 * (16 + 36) / 12, 1e-3);
    hg_shape_release(box);
}

TEST(formulas_agree_with_the_triangles_of_each_primitive) {
    for (hg_shape_kind kind = HG_SHAPE_BOX; kind <= HG_SHAPE_CYLINDER; kind++) {
        for (int rounded = 0; rounded < 2; rounded++) {
            hg_shape *shape = make_primitive(kind, 0.6f, 1, 0.8f, rounded ? 0.1f : 0);
            hg_shape *mesh = make_mesh(hg_shape_surface(shape));
            hg_mass exact = hg_shape_mass(shape, UNSCALED), summed = hg_shape_mass(mesh, UNSCALED);
            assert_int_equal(hg_shape_open_edges(mesh), 0);
            assert_near(enclosed_volume(hg_shape_surface(shape)) / exact.volume, 1, 0.01);
            assert_near(summed.area / exact.area, 1, 0.01);
            assert_near(summed.inertia.x / exact.inertia.x, 1, 0.02);
            assert_near(summed.inertia.y / exact.inertia.y, 1, 0.02);
            for (uint32_t i = 0, seed = 1; i < 200; i++) {
                hg_vec3 p = random_point(&seed, around);
                assert_near(hg_shape_distance(mesh, UNSCALED, p), hg_shape_distance(shape, UNSCALED, p), 0.004);
            }
            hg_shape_release(mesh);
            hg_shape_release(shape);
        }
    }
}

TEST(a_hull_drops_inner_and_coplanar_points_and_finds_its_axes) {
    hg_vec3 points[500];
    hg_quat turn = hg_quat_from_angles(hg_v3(20, 30, 10));
    for (uint32_t i = 0, seed = 2; i < HG_COUNT(points); i++) {
        hg_vec3 p = random_point(&seed, (hg_bounds){{-1, -1, -1}, {1, 1, 1}});
        if (i % 2) p.y = 1;
        if (i >= 492) p = hg_v3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        points[i] = hg_rotate(turn, hg_mul(p, hg_v3(1, 2, 3)));
    }
    hg_shape_def def = with_points(HG_SHAPE_HULL, points, HG_COUNT(points));
    hg_shape *hull;
    assert_ok(hg_shape_create(&def, &hull));
    assert_int_equal(hg_shape_def_of(hull)->point_count, 8);
    assert_int_equal(hg_shape_def_of(hull)->triangle_count, 12);
    hg_mass mass = hg_shape_mass(hull, UNSCALED);
    assert_near(mass.volume, 48, 1e-3);
    assert_near(hg_least(mass.inertia), 48.0 * (4 + 16) / 12, 0.01);
    assert_near(fabsf(hg_dot(hg_rotate(mass.axes, hg_v3(0, 0, 1)), hg_rotate(turn, hg_v3(0, 0, 1)))), 1, 1e-5);
    hg_shape_release(hull);
}

TEST(a_hull_holds_every_point_of_a_cloud) {
    hg_vec3 points[2000];
    for (uint32_t i = 0, seed = 3; i < HG_COUNT(points); i++) points[i] = hg_normalize(random_point(&seed, around));
    hg_shape_def def = with_points(HG_SHAPE_HULL, points, HG_COUNT(points));
    hg_shape *hull;
    assert_ok(hg_shape_create(&def, &hull));
    assert_int_equal(hg_shape_def_of(hull)->triangle_count, 2 * hg_shape_def_of(hull)->point_count - 4);
    for (size_t i = 0; i < HG_COUNT(points); i++) assert_true(hg_shape_distance(hull, UNSCALED, points[i]) < 1e-4f);
    assert_near(hg_shape_mass(hull, UNSCALED).volume, 4 * HG_PI / 3, 0.05);
    hg_shape_release(hull);
}

TEST(a_mesh_may_be_inside_out_mixed_or_far_away) {
    for (size_t stride = 1; stride <= 3; stride++) {
        hg_vec3 centre = {1000, 0, -2000};
        hg_mesh mesh = ball_mesh(centre, 1, 0.1f);
        for (size_t t = 0; t < mesh.triangle_count; t += stride) turn_triangle(&mesh, t);
        hg_shape *ball = make_mesh(&mesh);
        assert_int_equal(hg_shape_open_edges(ball), 0);
        assert_near(hg_shape_mass(ball, UNSCALED).volume, 4 * HG_PI / 3, 0.04);
        assert_near(hg_distance(hg_shape_mass(ball, UNSCALED).centre, centre), 0, 1e-3);
        assert_near(hg_shape_distance(ball, UNSCALED, hg_add(centre, hg_v3(0.5f, 0, 0))), -0.5, 0.01);
        assert_near(hg_shape_raycast(ball, UNSCALED, hg_add(centre, hg_v3(0, 3, 0)), hg_v3(0, -1, 0), NULL), 2, 0.01);
        hg_shape_release(ball);
        hg_mesh_free(&mesh);
    }
}

TEST(overlapping_parts_of_a_mesh_are_solid) {
    hg_shape_part parts[] = {part_at(make_primitive(HG_SHAPE_SPHERE, 1, 0, 0, 0), hg_v3(-0.5f, 0, 0)),
                             part_at(make_primitive(HG_SHAPE_SPHERE, 1, 0, 0, 0), hg_v3(0.5f, 0, 0))};
    hg_shape *compound = make_parts(HG_SHAPE_COMPOUND, parts, 2, 0), *mesh = make_mesh(hg_shape_surface(compound));
    for (uint32_t i = 0, seed = 4; i < 500; i++) {
        hg_vec3 p = random_point(&seed, around);
        float exact = hg_shape_distance(compound, UNSCALED, p);
        if (fabsf(exact) > 0.01f) assert_true((exact < 0) == (hg_shape_distance(mesh, UNSCALED, p) < 0));
    }
    hg_mass mass = hg_shape_mass(compound, UNSCALED);
    assert_near(mass.inertia.y / mass.volume, 0.4 + 0.25, 1e-5);
    hg_shape_release(mesh);
    hg_shape_release(compound);
}

static size_t count_fill(const hg_shape *shape, hg_vec3 scale, hg_bounds clip, float spacing) {
    hg_vec3 *points;
    size_t count;
    assert_ok(hg_shape_fill(shape, HG_POSE_IDENTITY, scale, clip, spacing, 0.5f, 1, &points, &count));
    hg_free(points);
    return count;
}

TEST(a_mesh_with_a_hole_is_a_shell_that_still_fills) {
    hg_mesh mesh = ball_mesh(hg_splat(0), 1, 0.1f);
    mesh.triangle_count -= 20;
    hg_shape *ball = make_mesh(&mesh);
    assert_true(hg_shape_open_edges(ball) > 0);
    assert_near(hg_shape_distance(ball, UNSCALED, hg_v3(0.5f, 0, 0)), 0.5, 0.01);
    assert_near(count_fill(ball, UNSCALED, around, 0.1f) * 1e-3, 4 * HG_PI / 3, 0.1);
    hg_shape_release(ball);
    hg_mesh_free(&mesh);
}

TEST(fills_count_the_volume) {
    hg_shape *box = make_primitive(HG_SHAPE_BOX, 1, 1, 1, 0), *ball = make_primitive(HG_SHAPE_SPHERE, 1, 0, 0, 0);
    hg_shape *cup = make_cup(0.2f);
    assert_int_equal(count_fill(box, UNSCALED, around, 0.05f), 8000);
    assert_int_equal(count_fill(box, UNSCALED, (hg_bounds){{0, 0, 0}, {9, 9, 9}}, 0.05f), 1000);
    assert_near(count_fill(ball, hg_v3(1.4f, 0.3f, 1), around, 0.02f) * 8e-6, 4 * HG_PI / 3 * 0.42, 0.005);
    assert_near(count_fill(cup, UNSCALED, around, 0.02f) * 8e-6, HG_PI * (1 - 0.512), 0.01);
    assert_near(hg_shape_mass(cup, UNSCALED).volume, HG_PI * (1 - 0.512), 0.002);
    hg_vec3 *points;
    size_t count;
    assert_status(hg_shape_fill(box, HG_POSE_IDENTITY, UNSCALED, around, 1e-4f, 0, 1, &points, &count),
                  HG_ERROR_CAPACITY);
    hg_shape_release(box);
    hg_shape_release(ball);
    hg_shape_release(cup);
}

TEST(tessellations_are_closed_and_lie_on_the_shape) {
    hg_shape_part parts[] = {part_at(make_primitive(HG_SHAPE_SPHERE, 0.5f, 0, 0, 0), hg_v3(-0.4f, 0, 0)),
                             part_at(make_primitive(HG_SHAPE_SPHERE, 0.4f, 0, 0, 0), hg_v3(0.4f, 0, 0)),
                             part_at(make_primitive(HG_SHAPE_BOX, 3, 1, 3, 0), hg_v3(0, -0.75f, 0))};
    parts[2].subtract = 1;
    hg_shape *box = make_primitive(HG_SHAPE_BOX, 1, 0.5f, 0.7f, 0);
    hg_shape *shapes[] = {make_parts(HG_SHAPE_BLEND, parts, 3, 0.2f), make_cup(0.3f), make_mesh(hg_shape_surface(box)),
                          box};
    hg_vec3 scale = {1, 1.5f, 1};
    for (size_t i = 0; i < HG_COUNT(shapes); i++) {
        hg_mesh mesh;
        uint32_t open_edges;
        assert_ok(hg_shape_tessellate(shapes[i], scale, 0.05f, &mesh));
        hg_mass mass = hg_shape_mass(shapes[i], scale);
        assert_near(enclosed_volume(&mesh) / mass.volume, 1, 0.02);
        assert_between(sqrtf(2 * mass.area / mesh.triangle_count), 0.03, 0.07);
        for (size_t v = 0; v < mesh.vertex_count; v++)
            assert_near(hg_shape_distance(shapes[i], scale, mesh.positions[v]), 0, 1e-3);
        assert_ok(hg_mesh_orient(&mesh, &open_edges));
        assert_int_equal(open_edges, 0);
        hg_mesh_free(&mesh);
    }
    assert_near(hg_shape_get_bounds(shapes[0]).min.y, -0.25, 1e-3);
    for (size_t i = 0; i < HG_COUNT(shapes); i++) hg_shape_release(shapes[i]);
}

TEST(patterns_count_and_space_their_copies) {
    const struct {
        hg_pattern pattern;
        uint32_t count;
    } cases[] = {{{HG_PATTERN_GRID, {2, 3, 4}}, 24},
                 {{HG_PATTERN_WALL, {5, 4, 1}}, 20},
                 {{HG_PATTERN_PYRAMID, {4, 9, 1}}, 10},
                 {{HG_PATTERN_PYRAMID, {3, 3, 3}}, 14},
                 {{HG_PATTERN_RING, {0, 2, 1}, .radius = 5.5f}, 62},
                 {{HG_PATTERN_CHAIN, {7}, .turn = {90, 0, 0}}, 7},
                 {{HG_PATTERN_SPIRAL, {60}, .spacing = {1.1f, 0, 2}, .radius = 3}, 60}};
    for (size_t i = 0; i < HG_COUNT(cases); i++) {
        hg_pose *poses;
        uint32_t count;
        assert_ok(hg_pattern_expand(&cases[i].pattern, UNSCALED, 1, &poses, &count));
        assert_int_equal(count, cases[i].count);
        float nearest = FLT_MAX;
        for (uint32_t a = 0; a < count; a++)
            for (uint32_t b = 0; b < a; b++)
                nearest = fminf(nearest, hg_distance(poses[a].position, poses[b].position));
        assert_between(nearest, 0.999, 1.15);
        hg_free(poses);
    }
    uint32_t count;
    hg_pattern vast = {HG_PATTERN_GRID, {1e6f, 1e6f, 1e6f}};
    assert_status(hg_pattern_expand(&vast, UNSCALED, 1, NULL, &count), HG_ERROR_CAPACITY);
}

TEST_MAIN(cmocka_unit_test(bad_definitions_name_their_fault),
          cmocka_unit_test(a_compound_of_too_many_triangles_is_refused_before_it_is_built),
          cmocka_unit_test(a_box_is_exact_under_unequal_scale),
          cmocka_unit_test(formulas_agree_with_the_triangles_of_each_primitive),
          cmocka_unit_test(a_hull_drops_inner_and_coplanar_points_and_finds_its_axes),
          cmocka_unit_test(a_hull_holds_every_point_of_a_cloud),
          cmocka_unit_test(a_mesh_may_be_inside_out_mixed_or_far_away),
          cmocka_unit_test(overlapping_parts_of_a_mesh_are_solid),
          cmocka_unit_test(a_mesh_with_a_hole_is_a_shell_that_still_fills), cmocka_unit_test(fills_count_the_volume),
          cmocka_unit_test(tessellations_are_closed_and_lie_on_the_shape),
          cmocka_unit_test(patterns_count_and_space_their_copies))
