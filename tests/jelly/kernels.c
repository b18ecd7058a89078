/* The cage, and both paths of the substep against the C twin. */
#include "exchange/view.h"
#include "support/test.h"
#include "support/twin.h"

static hg_shape *make_shape(hg_shape_kind kind, hg_vec3 dimensions) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = dimensions;
    hg_shape *shape;
    assert_ok(hg_shape_create(&def, &shape));
    return shape;
}

TEST(a_cage_holds_the_volume_and_carries_any_point) {
    hg_shape *shape = make_shape(HG_SHAPE_CAPSULE, hg_v3(0.3f, 0.5f, 0));
    hg_cage cage;
    assert_ok(hg_cage_build(shape, hg_v3(1, 1, 2), 0.13f, &cage));
    double volume = 0;
    for (uint32_t t = 0; t < cage.tetrahedron_count; t++) {
        const uint32_t *n = cage.tetrahedra[t].nodes;
        hg_vec3 base = cage.nodes[n[0]],
                normal = hg_cross(hg_sub(cage.nodes[n[1]], base), hg_sub(cage.nodes[n[2]], base));
        assert_near(hg_dot(normal, hg_sub(cage.nodes[n[3]], base)), pow(0.13, 3), 1e-7);
        volume += cage.tetrahedra[t].volume;
    }
    assert_near(volume, 2 * HG_PI * 0.09 * (0.5 + 0.4), 1e-4);
    uint32_t seed = 7;
    for (int i = 0; i < 500; i++) {
        float x = hg_random(&seed), y = hg_random(&seed), z = hg_random(&seed);
        hg_vec3 point = hg_scale(hg_v3(x - 0.5f, y - 0.5f, z - 0.5f), 1.5f), carried = {0};
        hg_cage_binding binding = hg_cage_bind(&cage, point);
        for (int k = 0; k < 4; k++) {
            carried = hg_madd(carried, cage.nodes[binding.nodes[k]], binding.weights[k]);
            if (hg_shape_distance(shape, hg_v3(1, 1, 2), point) < -0.03f) assert_true(binding.weights[k] > -1e-5f);
        }
        assert_near(hg_distance(carried, point), 0, 1e-5);
    }
    hg_cage_free(&cage);
    hg_shape_release(shape);
}

/* A spinning block lands on an edge, so that elasticity, viscosity, contact and friction all act. */
static void compare_with_twin(float cell, bool large) {
    hg_world *world = test_world(
        "{'version': 1, 'world': {'gravity': [0, -2.4, 0], 'floor_friction': 0.65}, 'objects': [{'type': 'jelly', "
        "'shape': {'box': [0.06, 0.07, 0.05]}, 'position': [0, 0.038, 0], 'velocity': [0.1, -0.2, 0], 'spin': [60, "
        "200, 90], "
        "'cell': %.9g, 'triangles': 2000, 'shear': 1200, 'bulk': 65000, 'viscosity': 8}]}",
        cell);
    hg_shape *shape = make_shape(HG_SHAPE_BOX, hg_v3(0.06f, 0.07f, 0.05f));
    hg_mould *mould;
    assert_ok(hg_mould_create(shape, &(hg_recipe){.scale = {1, 1, 1}, .cell = cell, .triangles = 2000}, NULL, &mould));
    assert_int_equal(mould->cage.node_count > WGSL_JELLY_GROUP_NODES, large);
    twin body = twin_create(mould, (twin_material){1050, 1200, 65000, 0.65, 0.065, 8, 2.4, 1, 1}, hg_v3(0, 0.038f, 0),
                            hg_v3(0.1f, -0.2f, 0), hg_scale(hg_v3(60, 200, 90), HG_RADIANS));

    const int ticks = 3;
    test_advance(world, ticks / 60.0);
    int substeps = (int)test_figure(world, "jelly.substeps");
    for (int i = 0; i < ticks * substeps; i++) twin_substep(&body, 1 / (60.0 * substeps), i % substeps ? 0 : 1 / 60.0);
    const hg_views *views;
    assert_ok(hg_world_get_views(world, 0, &views));
    const hg_span *span = &views->meshes.items[0].vertices;
    assert_int_equal(span->count, mould->vertex_count);
    wgsl_view_vertex *vertices = hg_alloc(span->count, sizeof *vertices);
    assert_ok(hg_buffer_read_now(span->buffer, 0, vertices, span->count * sizeof *vertices));
    float worst = 0;
    for (uint32_t v = 0; v < span->count; v++)
        worst = fmaxf(worst, hg_distance(vertices[v].position, twin_vertex(&body, v)));
    assert_near(worst, 0, 2e-5);
    assert_between(test_figure(world, "jelly.least_volume_ratio"), 0.25, 0.9);

    hg_free(vertices);
    twin_destroy(&body);
    hg_mould_destroy(mould);
    hg_shape_release(shape);
    hg_world_destroy(world);
}

TEST(one_workgroup_matches_the_twin) { compare_with_twin(0.011f, false); }
TEST(a_large_cage_matches_the_twin) { compare_with_twin(0.0055f, true); }

TEST_MAIN(cmocka_unit_test(a_cage_holds_the_volume_and_carries_any_point),
          cmocka_unit_test(one_workgroup_matches_the_twin), cmocka_unit_test(a_large_cage_matches_the_twin))
