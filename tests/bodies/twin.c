/* The kernels against their double-precision twin. Long runs diverge, so these compare a few steps. */
#include "support/scene.h"

#define MOST 32

/* The greatest difference in position or turn among the copies of "things". */
static double disagreement(const char *objects, uint32_t ticks) {
    hg_body_state states[2][MOST];
    uint32_t count = 0;
    for (int side = 0; side < 2; side++) {
        hg_world *world =
            test_world("{'version': 1, 'bodies': {'processor': '%s', 'substeps': 1, 'iterations': 8, 'sleep': false},"
                       " 'objects': [%s]}",
                       side ? "cpu" : "gpu", objects);
        assert_ok(hg_world_advance(world, ticks));
        assert_ok(hg_body_get_count(world, test_find(world, "things"), &count));
        assert_true(count <= MOST);
        assert_ok(hg_body_states_read(world, test_find(world, "things"), 0, count, states[side]));
        finish(world);
    }
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        hg_quat between = hg_quat_mul(states[0][i].rotation, hg_quat_inverse(states[1][i].rotation));
        most = fmax(most,
                    fmaxf(hg_distance(states[0][i].position, states[1][i].position), hg_length(hg_quat_log(between))));
    }
    return most;
}

TEST(boxes_agree) {
    const char *heap = "{'name': 'things', 'type': 'body', 'shape': {'box': [1, 0.6, 0.8]}, 'position': [0, 0.33, 0], "
                       "'velocity': [0.5, -1, 0],"
                       " 'spin': [20, 40, 0], 'restitution': 0, 'repeat': {'pattern': 'wall', 'count': [3, 3, 2], "
                       "'gap': 0.05, 'tumble': 4}}";
    assert_near(disagreement(heap, 1), 0, 1e-5);
    assert_near(disagreement(heap, 3), 0, 1e-4);
}

TEST(bouncing_balls_agree) {
    const char *balls =
        "{'name': 'things', 'type': 'body', 'shape': {'sphere': 0.3}, 'position': [0, 0.32, 0], 'velocity': [1, -2, 0],"
        " 'restitution': 0.6, 'repeat': {'count': [2, 2, 2], 'gap': 0.02, 'jitter': 0.01}},"
        "{'type': 'collider', 'shape': {'box': [1, 1, 3]}, 'position': [1.13, 0.5, 0], 'velocity': [-1, 0, 0]}";
    assert_near(disagreement(balls, 2), 0, 1e-5);
}

TEST(struck_bodies_stop_short_alike) {
    const char *shot =
        "{'name': 'things', 'type': 'body', 'shape': {'sphere': 0.05}, 'position': [-0.4, 1, 0], 'restitution': 0},"
        "{'type': 'body', 'shape': {'sphere': 0.05}, 'position': [-0.6, 1, 0.01], 'velocity': [80, 0, 0], 'mass': 5},"
        "{'type': 'collider', 'shape': {'box': [0.01, 2, 2]}, 'position': [0, 1, 0], 'angles': [0, 20, 0]}";
    assert_near(disagreement(shot, 1), 0, 2e-4);
}

/* The slabs have enough contacts for each size of crew that the software adapter uses. */
TEST(bodies_with_many_contacts_agree) {
    for (int side = 9; side <= 13; side += 2) {
        char objects[600];
        snprintf(objects, sizeof objects,
                 "{'name': 'things', 'type': 'body', 'shape': {'box': [3, 0.2, 3]}, 'position': [0.03, 0.3, 0], "
                 "'velocity': [0.3, -0.5, 0], 'spin': [0, 10, 3]},"
                 "{'type': 'body', 'shape': {'sphere': 0.1}, 'position': [0, 0.1, 0], 'repeat': {'count': [%d, 1, %d], "
                 "'gap': 0.02}}",
                 side, side);
        assert_near(disagreement(objects, 2), 0, 1e-5);
    }
}

/* Balls at rest are a pair when their gap is under a fiftieth of the smaller radius. The two clouds are so far apart
 * that their codes in the tree wrap round. */
TEST(the_tree_finds_every_pair) {
    static const float radii[] = {0.01f, 0.1f, 0.5f, 2};
    static const uint32_t counts[] = {200, 500, 40, 4};
    hg_world *world = test_world(
        IN_SPACE("{'name': '0', 'type': 'body', 'shape': {'sphere': 0.01}, 'repeat': {'count': [200, 1, 1]}},"
                 "{'name': '1', 'type': 'body', 'shape': {'sphere': 0.1}, 'repeat': {'count': [500, 1, 1]}},"
                 "{'name': '2', 'type': 'body', 'shape': {'sphere': 0.5}, 'repeat': {'count': [40, 1, 1]}},"
                 "{'name': '3', 'type': 'body', 'shape': {'sphere': 2}, 'repeat': {'count': [4, 1, 1]}}"));
    hg_vec4 balls[744];
    uint32_t count = 0, seed = 7, expected = 0;
    for (uint32_t kind = 0; kind < HG_COUNT(radii); kind++) {
        for (uint32_t k = 0; k < counts[kind]; k++, count++) {
            hg_vec3 at = {k % 2 ? -102.4f : 0};
            at.x += 2 * hg_random(&seed);
            at.y = 3 * hg_random(&seed) - 1.5f;
            at.z = 3 * hg_random(&seed) - 1.5f;
            if (k % 50 == 49) at = hg_madd(hg_xyz(balls[count - 1]), hg_splat(1), 1e-3f);
            balls[count] = hg_v4(at, radii[kind]);
            assert_ok(hg_body_set_pose(world, test_find(world, (char[]){(char)('0' + kind), 0}), k,
                                       (hg_pose){at, HG_QUAT_IDENTITY}));
        }
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < i; j++)
            expected += hg_distance(hg_xyz(balls[i]), hg_xyz(balls[j])) < balls[i].w + 1.02f * balls[j].w;
    assert_ok(hg_world_advance(world, 1));
    assert_true(expected > 1000);
    assert_near(test_figure(world, "bodies.pairs"), expected, 0);
    finish(world);
}

TEST(joints_agree) {
    const char *kinds[] = {"'ball', 'cone': 1, 'twist': 1, 'motor_force': 5",
                           "'hinge', 'limits': [-1, 1], 'motor_speed': 20, 'motor_force': 50",
                           "'slider', 'axis': [0, 1, 0], 'limits': [-0.01, 0.01]",
                           "'weld', 'turn_stiffness': 1e4, 'damping': 0.01",
                           "'distance'",
                           "'spring', 'stiffness': 5000"};
    for (size_t i = 0; i < HG_COUNT(kinds); i++) {
        char objects[600];
        snprintf(objects, sizeof objects,
                 "{'name': 'things', 'type': 'body', 'shape': {'box': [0.8, 0.3, 0.4]}, 'position': [0, 3, 0], 'spin': "
                 "[50, 20, 30],"
                 " 'repeat': {'count': [4, 1, 1], 'gap': 0.2}}, {'type': 'joint', 'kind': 'weld', 'a': 'things'},"
                 "{'type': 'joint', 'a': 'things', 'neighbours': 1, 'kind': %s}",
                 kinds[i]);
        assert_near(disagreement(objects, 4), 0, 2e-5);
    }
}

TEST(the_twin_runs_a_scene_by_itself) {
    const char *scene = "{'version': 1, 'bodies': {'processor': 'cpu'}, 'objects': [{'name': 'column', 'type': 'body',"
                        " 'position': [0, 0.2, 0], 'repeat': {'count': [1, 5, 1], 'gap': 0.01}}]}";
    hg_world *world = test_world("%s", scene);
    test_advance(world, 2);
    assert_near(test_object(world, "column").position.y, 0.5, 0.001);
    finish(world);
    test_repeats(scene, 0.5);
    assert_status(test_scene_status("{'version': 1, 'bodies': {'processor': 'cpu'}, 'objects': [{'type': 'cloth'}]}"),
                  HG_ERROR_INVALID);
}

/* Each kind lands on the floor, on its like and on triangles. GJK stops within a tolerance, which bounds the agreement.
 */
TEST(convex_shapes_agree) {
    const char *shapes[] = {"{'capsule': [0.2, 0.2]}", "{'cylinder': [0.25, 0.55]}",
                            "{'box': [0.5, 0.56, 0.5], 'smoothing': 0.1}",
                            "{'hull': [[-0.3, -0.27, -0.2], [0.3, -0.27, -0.2], [0, -0.27, 0.3], [-0.2, 0.27, 0.2], "
                            "[0.2, 0.27, 0.2], [0, 0.27, -0.3]]}",
                            "{'compound': [{'shape': {'box': [0.5, 0.2, 0.5]}, 'position': [0, 0.18, 0]}, {'shape': "
                            "{'sphere': 0.2}, 'position': [0, -0.08, 0]}]}"};
    for (size_t i = 0; i < HG_COUNT(shapes); i++) {
        char objects[800];
        snprintf(objects, sizeof objects,
                 "{'name': 'things', 'type': 'body', 'shape': %s, 'position': [0, 0.31, 0], 'velocity': [0.3, -1.5, 0],"
                 " 'repeat': {'count': [2, 2, 1], 'spacing': [2, 0.6, 1], 'tumble': 5}},"
                 "{'type': 'collider', 'shape': {'lathe': [[0, 0], [0.9, 0], [0.9, 0.01], [0, 0.01]]}, 'position': "
                 "[1.4, 0, 0.1]}",
                 shapes[i]);
        assert_near(disagreement(objects, 3), 0, 1e-3);
    }
}

TEST_MAIN(cmocka_unit_test(boxes_agree), cmocka_unit_test(bouncing_balls_agree),
          cmocka_unit_test(struck_bodies_stop_short_alike), cmocka_unit_test(bodies_with_many_contacts_agree),
          cmocka_unit_test(the_tree_finds_every_pair), cmocka_unit_test(joints_agree),
          cmocka_unit_test(the_twin_runs_a_scene_by_itself), cmocka_unit_test(convex_shapes_agree))
