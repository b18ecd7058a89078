/* Rigid bodies: every kind of shape, colliders, bouncing, sleep, overlap and repeatability. */
#include "support/scene.h"

#define WEDGE "{'hull': [[-0.2, -0.1, -0.2], [0.2, -0.1, -0.2], [-0.2, -0.1, 0.2], [0.2, -0.1, 0.2], [0, 0.1, 0]]}"
#define TABLE                                                                                                          \
    "{'compound': [{'shape': {'box': [0.4, 0.04, 0.4]}, 'position': [0, 0.08, 0]},"                                    \
    "{'shape': {'box': [0.04, 0.16, 0.4]}, 'position': [-0.18, -0.02, 0]},"                                            \
    "{'shape': {'box': [0.04, 0.16, 0.4]}, 'position': [0.18, -0.02, 0]}]}"

/* Each shape reaches 0.1 m below its origin, and each support has its top at 0.5 m. */
TEST(every_shape_rests_on_every_support) {
    const char *supports[] = {"{'box': [8, 1, 8]}", "{'cylinder': [4, 1]}",
                              "{'hull': [[-5, 0.5, -3], [5, 0.5, -3], [5, 0.5, 3], [-5, 0.5, 3], [0, -1, 0]]}",
                              "{'lathe': [[0, -0.5], [4, -0.5], [4, 0.5], [2, 0.5], [0, 0.5]]}"};
    const char *names[] = {"box", "ball", "capsule", "drum", "log", "wedge", "table"};
    for (size_t s = 0; s < HG_COUNT(supports); s++) {
        hg_world *world = test_world(
            SCENE("{'type': 'collider', 'shape': %s},"
                  "{'name': 'box', 'type': 'body', 'position': [-3, 0.7, 0.3], 'angles': [5, 30, 5]},"
                  "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.1}, 'position': [-2, 0.7, 0]},"
                  "{'name': 'capsule', 'type': 'body', 'shape': {'capsule': [0.1, 0.3]}, 'position': [-1, 0.7, 0.2], "
                  "'angles': [0, 0, 80]},"
                  "{'name': 'drum', 'type': 'body', 'shape': {'cylinder': [0.2, 0.2]}, 'position': [0, 0.7, 1], "
                  "'angles': [0, 0, 8]},"
                  "{'name': 'log', 'type': 'body', 'shape': {'cylinder': [0.1, 0.4]}, 'position': [1, 0.7, 0.4], "
                  "'angles': [0, 0, 85]},"
                  "{'name': 'wedge', 'type': 'body', 'shape': " WEDGE ", 'position': [2, 0.7, 0], 'angles': [6, 0, 0]},"
                  "{'name': 'table', 'type': 'body', 'shape': " TABLE
                  ", 'position': [3, 0.7, 0], 'angles': [0, 0, 6]}"),
            supports[s]);
        test_advance(world, 1);
        for (size_t i = 0; i < HG_COUNT(names); i++) {
            hg_body_state body = state_of(world, names[i], 0);
            assert_near(body.position.y, 0.6, 0.002);
            assert_near(hg_length(body.velocity), 0, 0.03);
        }
        finish(world);
    }
}

TEST(a_bowl_of_triangles_keeps_what_falls_in) {
    hg_world *world = test_world(SCENE(
        "{'type': 'collider', 'position': [0, 1, 0], 'shape': {'lathe': [[0, 0], [0.3, 0], [0.6, 0.5], [0.58, 0.5], "
        "[0.29, 0.02], [0, 0.02]]}},"
        "{'name': 'balls', 'type': 'body', 'shape': {'sphere': 0.06}, 'position': [0, 1.7, 0], 'velocity': [0, -8, 0],"
        " 'repeat': {'count': [3, 1, 3], 'gap': 0.15}}"));
    test_advance(world, 1.5);
    hg_bounds bounds = test_object(world, "balls").bounds;
    assert_near(bounds.min.y, 1.02, 0.003);
    assert_between(bounds.max.x, 0, 0.6);
    finish(world);
}

TEST(a_moving_collider_drags_and_pushes) {
    hg_world *world = test_world(
        SCENE("{'type': 'collider', 'shape': {'box': [4, 0.2, 1]}, 'position': [0, 1, 0], 'velocity': [0.5, 0, 0]},"
              "{'name': 'rider', 'type': 'body', 'position': [0, 1.2, 0]},"
              "{'type': 'collider', 'shape': {'box': [0.02, 1, 1]}, 'position': {'keys': [[0, [-1, 0.5, 3]], [2, [3, "
              "0.5, 3]]]}},"
              "{'name': 'swept', 'type': 'body', 'position': [0, 0.1, 3]}"));
    test_advance(world, 1.5);
    assert_near(test_object(world, "rider").velocity.x, 0.5, 0.005);
    assert_near(test_object(world, "swept").position.x, 2.11, 0.005);
    finish(world);
}

TEST(a_ball_rebounds_to_the_square_of_its_restitution) {
    hg_world *world = test_world(SCENE(
        "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.1}, 'position': [0, 1.1, 0], 'restitution': 0.8}"));
    double fall = sqrt(2 / 9.81);
    test_advance(world, 1.8 * fall);
    assert_near(test_object(world, "ball").position.y - 0.1, 0.64, 0.03);
    finish(world);
}

TEST(collisions_keep_momentum) {
    for (int mass = 1; mass <= 100; mass *= 10) {
        hg_world *world = test_world(IN_SPACE("{'name': 'a', 'type': 'body', 'position': [-0.5, 0.05, 0], 'velocity': "
                                              "[4, 0, 0], 'mass': %d, 'restitution': 0},"
                                              "{'name': 'b', 'type': 'body', 'mass': 1, 'restitution': 0, 'repeat': "
                                              "{'pattern': 'chain', 'count': [2, 1, 1]}}"),
                                     mass);
        test_advance(world, 0.3);
        hg_vec3 a = test_object(world, "a").velocity, b = test_object(world, "b").velocity;
        assert_between(b.x, 0.5, 4.5);
        assert_near(mass * a.x + 2 * b.x, 4 * mass, 0.04 * mass);
        finish(world);
    }
}

TEST(bodies_that_start_inside_each_other_part_gently) {
    hg_world *world = test_world(
        IN_SPACE("{'name': 'a', 'type': 'body'}, {'name': 'b', 'type': 'body', 'position': [0.02, 0.01, 0]}"));
    test_advance(world, 1.5);
    hg_object_stats a = test_object(world, "a"), b = test_object(world, "b");
    assert_true(b.position.x - a.position.x > 0.195f);
    assert_between(hg_distance(a.velocity, b.velocity), 0, 0.51);
    finish(world);
}

TEST(deep_overlap_is_reported_whole) {
    hg_world *world = test_world(SCENE("{'type': 'body', 'shape': {'box': [2, 2, 2]}, 'position': [0, 0.4, 0]}"));
    assert_ok(hg_world_advance(world, 1));
    assert_near(test_figure(world, "bodies.penetration"), 0.6 - 0.5 / 60, 0.005);
    finish(world);
}

TEST(a_knot_of_bodies_does_not_burst) {
    hg_world *world = test_world(
        IN_SPACE("{'type': 'body', 'mass': 1, 'repeat': {'count': [20, 1, 1], 'spacing': [1e-4, 1, 1], 'tumble': 5}}"));
    test_advance(world, 0.5);
    assert_between(sqrt(2 * test_figure(world, "bodies.kinetic_energy") / 20), 0.1, 1);
    finish(world);
}

TEST(tumbling_bullets_stop_at_a_thin_wall) {
    const char *shapes[] = {"{'box': [0.05, 0.05, 0.05]}", "{'cylinder': [0.025, 0.05]}", "{'capsule': [0.02, 0.1]}"};
    for (size_t i = 0; i < HG_COUNT(shapes); i++) {
        hg_world *world =
            test_world(IN_SPACE("{'type': 'collider', 'shape': {'box': [0.01, 90, 90]}},"
                                "{'name': 'shot', 'type': 'body', 'shape': %s, 'position': [-3, 0, 0], 'velocity': "
                                "[100, 0, 0], 'spin': [300, 500, 100],"
                                " 'repeat': {'count': [1, 6, 6], 'gap': 0.5, 'tumble': 90, 'jitter': 0.2}}"),
                       shapes[i]);
        test_advance(world, 0.2);
        assert_between(test_object(world, "shot").bounds.max.x, -0.5, 0.02);
        finish(world);
    }
}

/* The ball is at rest, and far from the wall, when the tick finds its pairs. */
TEST(a_body_that_is_struck_within_a_tick_stops_at_a_thin_wall) {
    const char *walls[] = {
        "'type': 'collider', 'shape': {'box': [0.01, 2, 2]}",
        "'type': 'body', 'shape': {'box': [0.01, 2, 2]}, 'mass': 1e4",
        "'type': 'collider', 'shape': {'lathe': [[0, 0], [1, 0], [1, 0.01], [0, 0.01]]}, 'angles': [0, 0, 90]"};
    for (size_t i = 0; i < 2 * HG_COUNT(walls); i++) {
        hg_world *world = test_world(
            "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'bodies': {'substeps': %d}, 'objects': ["
            "{'name': 'wall', %s},"
            "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.025}, 'position': [-0.3, 0.1, 0.2], 'mass': 1},"
            "{'type': 'body', 'shape': {'sphere': 0.025}, 'position': [-0.4, 0.1, 0.2], 'velocity': [100, 0, 0],"
            " 'mass': 1, 'restitution': %g}]}",
            i % 2 ? 1 : 4, walls[i / 2], i % 2 ? 1.0 : 0.0);
        test_advance(world, 0.1);
        assert_between(test_object(world, "ball").position.x - test_object(world, "wall").position.x, -20, -0.02);
        finish(world);
    }
}

TEST(an_island_sleeps_and_is_woken_whole) {
    hg_world *world =
        test_world(SCENE("{'name': 'column', 'type': 'body', 'position': [0, 0.1, 0], 'repeat': {'count': [1, 4, 1]}},"
                         "{'name': 'apart', 'type': 'body', 'position': [2, 0.1, 0]}"));
    test_advance(world, 2);
    assert_near(test_figure(world, "bodies.awake"), 0, 0);
    assert_true(hg_world_is_asleep(world));
    assert_ok(hg_body_apply_impulse(world, test_find(world, "column"), 3, hg_v3(0, 10, 0), NULL));
    assert_ok(hg_world_advance(world, 1));
    assert_near(test_figure(world, "bodies.awake"), 4, 0);
    assert_true(state_of(world, "apart", 0).asleep);
    assert_true(state_of(world, "column", 3).position.y > 0.71f);
    finish(world);
}

/* Enough bodies that colours have dispatches of their own, and that the slab has a whole workgroup. */
TEST(a_heap_of_mixed_sizes_does_not_interpenetrate) {
    hg_world *world =
        test_world("{'version': 1, 'bodies': {'substeps': 2}, 'objects': ["
                   "{'name': 'gravel', 'type': 'body', 'shape': {'sphere': 0.05}, 'position': [0, 0.06, 0], 'repeat': "
                   "{'count': [26, 1, 26], 'gap': 0.01}},"
                   "{'name': 'crates', 'type': 'body', 'shape': {'box': [0.5, 0.5, 0.5]}, 'position': [0, 0.37, 0], "
                   "'repeat': {'count': [3, 1, 3], 'gap': 0.2}},"
                   "{'name': 'slab', 'type': 'body', 'shape': {'box': [3, 0.1, 3]}, 'position': [0, 0.7, 0]}]}");
    test_advance(world, 0.5);
    assert_near(test_object(world, "crates").bounds.min.y, 0.1, 0.005);
    assert_near(test_object(world, "slab").position.y, 0.65, 0.005);
    finish(world);
}

TEST(full_contact_storage_is_counted_and_named) {
    hg_world *world = test_world("{'version': 1, 'bodies': {'contacts': 4}, 'objects': [{'type': 'body',"
                                 " 'position': [0, 0.1, 0], 'repeat': {'count': [3, 1, 3], 'gap': 0.1}}]}");
    test_advance(world, 0.1);
    assert_true(test_figure(world, "faults.overflow") >= 5);
    assert_true(test_warned(world, "bodies.contacts"));
    hg_world_destroy(world);
}

TEST(runs_repeat_and_resume) {
    test_repeats(SCENE("{'type': 'body', 'position': [0, 0.2, 0], 'restitution': 0.3, 'repeat': {'count': [3, 4, 3], "
                       "'gap': 0.1, 'tumble': 40}},"
                       "{'type': 'collider', 'position': [-1, 0.1, 0], 'velocity': [1, 0, 0]},"
                       "{'type': 'ragdoll', 'position': [0, 2, 0], 'angles': [80, 0, 0]},"
                       "{'type': 'cloth', 'position': [0, 1.5, 0], 'cell': 0.2}"),
                 0.8);
}

#define CUP "{'lathe': [[0, 0], [0.2, 0], [0.3, 0.3], [0.28, 0.3], [0.185, 0.02], [0, 0.02]]}"
#define RING "{'lathe': [[0.15, -0.02], [0.19, -0.02], [0.19, 0.02], [0.15, 0.02], [0.15, -0.02]]}"

TEST(bodies_of_many_hulls_keep_their_hollows) {
    hg_world *world =
        test_world(SCENE("{'type': 'body', 'shape': " CUP ", 'hulls': 32, 'position': [1, 0, 0]},"
                         "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.05}, 'position': [1.05, 0.5, 0]},"
                         "{'type': 'collider', 'shape': " RING ", 'position': [0, 1, 0], 'angles': [90, 0, 0]},"
                         "{'name': 'links', 'type': 'body', 'shape': " RING
                         ", 'hulls': 16, 'position': [0, 0.72, 0], 'angles': [0, 0, 90], 'drag': 3},"
                         "{'name': 'last', 'type': 'body', 'shape': " RING
                         ", 'hulls': 16, 'position': [0, 0.44, 0], 'angles': [90, 0, 0], 'drag': 3}"));
    test_advance(world, 0.8);
    assert_near(test_object(world, "ball").position.y, 0.07, 0.003);
    assert_near(test_object(world, "last").position.y, 0.4, 0.015);
    assert_false(test_warned(world, "hollows"));
    finish(world);
    world = test_world(SCENE("{'type': 'body', 'shape': " CUP "}"));
    assert_ok(hg_world_prepare(world));
    assert_true(test_warned(world, "\"hulls\""));
    finish(world);
}

TEST(a_moving_mesh_carries_what_it_holds) {
    hg_world *world = test_world(SCENE(
        "{'type': 'collider', 'shape': " CUP ", 'position': [0, 0.5, 0], 'velocity': [0.7, 1, 0], 'spin': [0, 90, 0]},"
        "{'name': 'box', 'type': 'body', 'shape': {'box': [0.1, 0.1, 0.1]}, 'position': [0, 0.571, 0]}"));
    test_advance(world, 0.6);
    hg_body_state box = state_of(world, "box", 0);
    assert_near(box.position.y, 1.17, 0.003);
    assert_near(box.position.x, 0.42, 0.1);
    assert_near(box.spin.y, HG_PI / 2, 0.05);
    finish(world);
}

TEST_MAIN(cmocka_unit_test(every_shape_rests_on_every_support),
          cmocka_unit_test(a_bowl_of_triangles_keeps_what_falls_in),
          cmocka_unit_test(a_moving_collider_drags_and_pushes),
          cmocka_unit_test(a_ball_rebounds_to_the_square_of_its_restitution),
          cmocka_unit_test(collisions_keep_momentum), cmocka_unit_test(bodies_that_start_inside_each_other_part_gently),
          cmocka_unit_test(deep_overlap_is_reported_whole), cmocka_unit_test(a_knot_of_bodies_does_not_burst),
          cmocka_unit_test(tumbling_bullets_stop_at_a_thin_wall),
          cmocka_unit_test(a_body_that_is_struck_within_a_tick_stops_at_a_thin_wall),
          cmocka_unit_test(an_island_sleeps_and_is_woken_whole),
          cmocka_unit_test(a_heap_of_mixed_sizes_does_not_interpenetrate),
          cmocka_unit_test(full_contact_storage_is_counted_and_named), cmocka_unit_test(runs_repeat_and_resume),
          cmocka_unit_test(bodies_of_many_hulls_keep_their_hollows),
          cmocka_unit_test(a_moving_mesh_carries_what_it_holds))
