/* Water against solids keeps its volume, and comes to rest, wherever their surfaces lie on the grid.
 * Nothing that they trap keeps a speed. */
#include "support/test.h"

#define CELL 0.025

static void assert_level_kept(const char *solids) {
    hg_world *world = test_world("{'version':1,'mpm':{'cell':%g,'bounds':[[-0.1,0,0],[0.1,0.4,0.05]]},'objects':["
                                 "{'name':'water','type':'mpm','material':'water','shape':{'box':[0.2,0.25,0.05]},"
                                 "'position':[0,0.125,0.025]},%s]}",
                                 CELL, solids);
    test_advance(world, 1.0 / 60);
    hg_object_stats before = test_object(world, "water");
    test_advance(world, 2.5);
    assert_near(test_object(world, "water").position.y, before.position.y, CELL / 6);
    assert_near(sqrt(2 * test_figure(world, "mpm.kinetic_energy") / before.mass), 0, 0.01);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(on_a_slope_that_meets_a_wall) {
    assert_level_kept("{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.03,0],'angles':[0,0,15]}");
}

TEST(in_a_sharp_trough) {
    assert_level_kept("{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.14,0],'angles':[0,0,55]},"
                      "{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.14,0],'angles':[0,0,-55]}");
}

TEST(beside_a_block_that_stands_on_the_floor) {
    assert_level_kept("{'type':'collider','shape':{'box':[0.2,0.3,1]},'position':[0.103,0.15,0]}");
}

/* The water presses it to the wall and tries to tip it, and the wall and the floor hold it still. */
TEST(beside_a_body_that_stands_against_a_wall) {
    hg_world *world = test_world(
        "{'version':1,'mpm':{'cell':%g,'bounds':[[-0.1,0,0],[0.1,0.4,0.05]]},'objects':["
        "{'name':'water','type':'mpm','material':'water','shape':{'box':[0.2,0.125,0.05]},'position':[0,0.0625,0.025]},"
        "{'type':'body','density':1100,'friction':0,'shape':{'box':[0.055,0.14,0.05]},'position':[0.0725,0.07,0.025]}]"
        "}",
        CELL);
    test_advance(world, 1.5);
    hg_object_stats water = test_object(world, "water");
    assert_near(water.position.y, 0.0625, CELL / 4);
    assert_near(water.velocity.x, 0, 0.005);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_grain_pinned_to_the_floor_gathers_no_speed) {
    hg_world *world = test_world(
        "{'version':1,'mpm':{'cell':0.016,'bounds':[[-0.048,0,-0.048],[0.048,0.064,0.048]]},'objects':["
        "{'name':'grain','type':'mpm','youngs_modulus':20,'shape':{'box':[0.008,0.008,0.008]},'position':[0.004,0.004,"
        "0.004]},"
        "{'type':'collider','shape':{'box':[0.2,0.006,0.2]},'position':{'keys':[[0,[0,0.02,0]],[0.2,[0,0.002,0]]]}}]}");
    test_advance(world, 0.6);
    assert_int_equal(test_object(world, "grain").count, 1);
    assert_near(test_figure(world, "mpm.top_speed"), 0, 0.01);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(on_a_slope_that_meets_a_wall), cmocka_unit_test(in_a_sharp_trough),
          cmocka_unit_test(beside_a_block_that_stands_on_the_floor),
          cmocka_unit_test(beside_a_body_that_stands_against_a_wall),
          cmocka_unit_test(a_grain_pinned_to_the_floor_gathers_no_speed))
