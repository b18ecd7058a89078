/* Faults that users of such simulators have met. */
#include "support/test.h"

TEST(water_crushed_into_a_corner_is_all_there_and_levels_out) {
    hg_world *world = test_world("{'version':1,'liquid':{'cell':0.125,'bounds':[[0,0,0],[1,1,1]]},'objects':[{'name':"
                                 "'water','type':'liquid','shape':{'box':0.5},'position':[0.5,0.5,0.5],'velocity':"
                                 "[-10,-10,-10]}]}");
    test_advance(world, 5);
    hg_object_stats water = test_object(world, "water");
    assert_near(water.mass, 125, 1e-2);
    /* Level, it is 0.125 m deep. Half a cell of that is a quarter of one in its centre of mass. */
    assert_near(water.position.y, 0.125 / 2, 0.125 / 4);
    assert_near(water.position.x, 0.5, 0.125);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_nozzle_half_outside_is_clipped_and_reported) {
    hg_world *world = test_world("{'version':1,'liquid':{'cell':0.05,'bounds':[[0,0,0],[0.6,0.6,0.4]]},'objects':[{"
                                 "'name':'tap','type':'liquid','shape':{'box':[0.2,0.05,0.2]},'position':[0.6,0.5,0.2],"
                                 "'flow':0.04,'velocity':[0,-1,0]}]}");
    test_advance(world, 0.2);
    hg_object_stats water = test_object(world, "tap");
    assert_true(test_warned(world, "\"tap\"") && test_warned(world, "outside"));
    assert_near(water.mass, 1000 * 0.04 * 0.2 / 2, 0.5);
    assert_true(water.bounds.max.x <= 0.6001);
    hg_world_destroy(world);
}

/* A pyramid with no base and its tip down, or up. It reaches past the tank's walls. */
TEST(a_bowl_of_one_sheet_blocks_from_either_side) {
    for (int tip_down = 0; tip_down < 2; tip_down++) {
        hg_world *world = test_world(
            "{'version':1,'liquid':{'cell':0.05,'bounds':[[-0.3,0,-0.3],[0.3,0.9,0.3]]},'objects':[{'name':'water',"
            "'type':'liquid','shape':{'box':[0.3,0.2,0.3]},'position':[0,0.65,0]},{'shape':{'mesh':{'points':[[0,0,0],"
            "[-0.4,0.3,-0.4],[0.4,0.3,-0.4],[0.4,0.3,0.4],[-0.4,0.3,0.4]],'triangles':[[0,1,2],[0,2,3],[0,3,4],[0,4,1]]"
            "}},'position':[0,%g,0],'angles':[%d,0,0]}]}",
            tip_down ? 0.2 : 0.45, tip_down ? 0 : 180);
        test_advance(world, 0.7);
        hg_object_stats water = test_object(world, "water");
        assert_near(water.mass, 18, 1e-2);
        assert_true(water.bounds.min.y > 0.19);
        assert_true(test_warned(world, "4 open edges"));
        hg_world_destroy(world);
    }
}

/* The ball is 3 m wide. Water that fell through it would be 2.4 m lower. */
TEST(a_mesh_with_a_hole_is_not_ignored) {
    hg_shape *ball = test_shared_mesh("meshes/sphereWithHole.stl");
    hg_world *world = test_world("{'version':1,'liquid':{'cell':0.3,'bounds':[[-0.9,0,-0.9],[3.9,4.8,3.9]]},'objects':["
                                 "{'name':'water','type':'liquid','shape':{'box':0.6},'position':[1.5,3.6,1.5]}]}");
    hg_object_id id;
    assert_ok(hg_object_create(world, "collider", &id));
    assert_ok(hg_object_set_shape(world, id, ball));
    hg_shape_release(ball);
    test_advance(world, 0.7);
    assert_true(test_warned(world, "9 open edges"));
    assert_true(test_object(world, "water").position.y > 3.6 - 9.81 * 0.7 * 0.7 / 2 + 0.8);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(water_crushed_into_a_corner_is_all_there_and_levels_out),
          cmocka_unit_test(a_nozzle_half_outside_is_clipped_and_reported),
          cmocka_unit_test(a_bowl_of_one_sheet_blocks_from_either_side),
          cmocka_unit_test(a_mesh_with_a_hole_is_not_ignored))
