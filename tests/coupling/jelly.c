/* Jelly among bodies, cloth, grains and liquid. */
#include "support/test.h"

#define WEIGHTLESS "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, "
#define TABLE "{'version': 1, 'world': {'gravity': [0, -2.4, 0]}, "
#define JELLY "{'name': 'jelly', 'type': 'jelly', 'cell': 0.015, 'triangles': 1000, "
#define THROWN JELLY "'shape': {'sphere': 0.035}, 'position': [-0.09, 0, 0], 'velocity': [0.5, 0, 0]}"
#define TANK "{'cell': 0.0125, 'bounds': [[-0.1, 0, -0.075], [0.1, 0.2, 0.075]]}"

/* The thrown jelly meets the object named "other", which must take a good part of its momentum. */
static void assert_momentum_passes(hg_world *world) {
    double before = 0.5 * test_object(world, "jelly").mass;
    test_advance(world, 0.25);
    hg_object_stats jelly = test_object(world, "jelly"), other = test_object(world, "other");
    assert_near((jelly.mass * jelly.velocity.x + other.mass * other.velocity.x) / before, 1, 0.01);
    assert_true(other.velocity.x > 0.1);
    assert_true(other.velocity.x < 1.05);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(it_strikes_heavy_and_light_bodies) {
    for (int density = 1000; density >= 10; density /= 100)
        assert_momentum_passes(test_world(WEIGHTLESS "'objects': [" THROWN ", {'name': 'other', 'type': 'body', "
                                                     "'shape': {'box': [0.06, 0.06, 0.06]}, 'density': %d}]}",
                                          density));
}

TEST(a_walker_pushes_a_crate_along) {
    hg_world *world =
        test_world(TABLE "'objects': [" JELLY "'shape': {'box': [0.06, 0.07, 0.05]}, 'posture': {'stiffness': 1000}, "
                         "'walk': [0, 0, 1]}, {'name': 'crate', 'type': 'body', 'shape': {'box': [0.04, 0.04, 0.04]}, "
                         "'position': [0, 0.02, 0.06], 'density': 400, 'friction': 0.3}]}");
    test_advance(world, 1);
    hg_object_stats jelly = test_object(world, "jelly"), crate = test_object(world, "crate");
    assert_true(crate.position.z > 0.1);
    assert_true(crate.position.z > jelly.position.z + 0.04);
    hg_world_destroy(world);
}

/* The raft lies on ice. */
TEST(a_walker_drives_its_raft_backwards) {
    hg_world *world =
        test_world("{'version': 1, 'world': {'gravity': [0, -2.4, 0], 'floor_friction': 0}, 'objects': [" JELLY
                   "'shape': {'box': [0.06, 0.07, 0.05]}, 'position': [0, 0.056, 0], 'posture': {'stiffness': 1000}, "
                   "'walk': {'keys': [[0.2, [0, 0, 0]], [0.3, [0, 0, 1]]]}}, {'name': 'raft', 'type': 'body', "
                   "'shape': {'box': [0.3, 0.02, 0.5]}, 'position': [0, 0.01, 0], 'mass': 0.6}]}");
    test_advance(world, 0.8);
    hg_object_stats jelly = test_object(world, "jelly"), raft = test_object(world, "raft");
    assert_true(jelly.velocity.z > 0.1);
    assert_near(-raft.mass * raft.velocity.z / (jelly.mass * jelly.velocity.z), 1, 0.01);
    hg_world_destroy(world);
}

/* The raft slides on a soft upright spring, which just bears the two. */
TEST(a_hop_kicks_its_raft_down) {
    hg_world *world = test_world(
        TABLE "'objects': [{'name': 'baby', 'type': 'jelly', 'cell': 0.015, 'triangles': 1000, "
              "'shape': {'box': [0.06, 0.07, 0.05]}, 'position': [0, 0.346, 0], 'posture': {'stiffness': 1000}}, "
              "{'name': 'raft', 'type': 'body', 'shape': {'box': [0.2, 0.02, 0.2]}, 'position': [0, 0.3, 0], "
              "'mass': 2}, {'type': 'joint', 'kind': 'slider', 'a': 'raft', 'axis': [0, 1, 0]}, "
              "{'type': 'joint', 'kind': 'spring', 'a': 'raft', 'anchor_b': [0, 1, 0], 'stiffness': 50, "
              "'length': 0.594}]}");
    test_advance(world, 0.6);
    hg_object_stats baby = test_object(world, "baby"), raft = test_object(world, "raft");
    assert_ok(hg_object_set_number(world, test_find(world, "baby"), "hop", 1));
    assert_ok(hg_world_advance(world, 1));
    double gained = baby.mass * (test_object(world, "baby").velocity.y - baby.velocity.y);
    double lost = raft.mass * (raft.velocity.y - test_object(world, "raft").velocity.y);
    assert_true(gained > 0.3 * baby.mass);
    assert_near(lost / gained, 1, 0.03);
    hg_world_destroy(world);
}

TEST(it_rests_on_a_crate) {
    hg_world *world =
        test_world(TABLE "'objects': [" JELLY "'shape': {'box': [0.05, 0.05, 0.05]}, 'position': [0, 0.07, 0]}, "
                         "{'name': 'crate', 'type': 'body', 'shape': {'box': [0.08, 0.04, 0.08]}, "
                         "'position': [0, 0.02, 0], 'density': 300}]}");
    test_advance(world, 1.2);
    assert_near(test_object(world, "jelly").bounds.min.y, 0.04, 0.002);
    assert_near(hg_length(test_object(world, "jelly").velocity), 0, 0.01);
    hg_world_destroy(world);
}

TEST(it_carries_a_cloth_along) {
    assert_momentum_passes(test_world(WEIGHTLESS "'objects': [" THROWN ", {'name': 'other', 'type': 'cloth', "
                                                 "'air': 0, 'shape': "
                                                 "{'sheet': [0.12, 0.12]}, 'angles': [0, 0, 90]}]}"));
}

TEST(it_wades_in_sand) {
    hg_world *world = test_world(
        TABLE
        "'mpm': " TANK ", 'objects': [" JELLY "'shape': {'box': [0.06, 0.07, 0.05]}, "
        "'position': [-0.05, 0.065, 0], 'angles': [0, 90, 0], 'posture': {'stiffness': 1000}, 'walk': [1, 0, 0]}, "
        "{'name': 'sand', 'type': 'mpm', 'material': 'sand', 'youngs_modulus': 2e4, "
        "'shape': {'box': [0.2, 0.025, 0.15]}, 'position': [0, 0.0125, 0]}]}");
    test_advance(world, 0.8);
    hg_object_stats jelly = test_object(world, "jelly");
    assert_between(jelly.bounds.min.y, 0.005, 0.032);
    assert_true(jelly.position.x > -0.01);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(it_strikes_heavy_and_light_bodies), cmocka_unit_test(a_walker_pushes_a_crate_along),
          cmocka_unit_test(a_walker_drives_its_raft_backwards), cmocka_unit_test(a_hop_kicks_its_raft_down),
          cmocka_unit_test(it_rests_on_a_crate), cmocka_unit_test(it_carries_a_cloth_along),
          cmocka_unit_test(it_wades_in_sand))
