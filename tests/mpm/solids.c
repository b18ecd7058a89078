/* Water and sand against solids keep their volume, and come to rest, wherever their surfaces lie on the grid.
 * Nothing that they trap keeps a speed. */
#include "support/test.h"

#define CELL 0.025

/* Some seconds on, the object is still, and within `drift` of its height now. This destroys the world. */
static void assert_rests(hg_world *world, const char *name, double seconds, double drift) {
    hg_object_stats before = test_object(world, name);
    test_advance(world, seconds);
    assert_near(test_object(world, name).position.y, before.position.y, drift);
    assert_near(sqrt(2 * test_figure(world, "mpm.kinetic_energy") / before.mass), 0, 0.01);
    test_no_faults(world);
    hg_world_destroy(world);
}

static void assert_level_kept(const char *solids) {
    hg_world *world = test_world("{'version':1,'mpm':{'cell':%g,'bounds':[[-0.1,0,0],[0.1,0.4,0.05]]},'objects':["
                                 "{'name':'water','type':'mpm','material':'water','shape':{'box':[0.2,0.25,0.05]},"
                                 "'position':[0,0.125,0.025]},%s]}",
                                 CELL, solids);
    test_advance(world, 1.0 / 60);
    assert_rests(world, "water", 2.5, CELL / 6);
}

TEST(on_a_slope_that_meets_a_wall) {
    assert_level_kept("{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.03,0],'angles':[0,0,15]}");
}

TEST(in_a_sharp_trough) {
    assert_level_kept("{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.14,0],'angles':[0,0,55]},"
                      "{'type':'collider','shape':{'box':[1,0.2,1]},'position':[0,-0.14,0],'angles':[0,0,-55]}");
}

#define WATER "'material':'water'"
#define SAND "'material':'sand','youngs_modulus':2e5"
#define ROUND_FILL ",'shape':{'cylinder':[0.075,0.12]}"
#define SQUARE_FILL ",'shape':{'box':[0.13,0.12,0.13]}"
#define THIN_CUP                                                                                                       \
    "{'type':'collider','position':[0.004,0.15,0],"                                                                    \
    "'shape':{'lathe':[[0,-0.07],[0.085,-0.07],[0.085,0.09],[0.075,0.09],[0.075,-0.06],[0,-0.06]]}"

static const char five_plates[] = "{'type':'body','position':[0.004,0,0],'shape':{'compound':["
                                  "{'shape':{'box':[0.15,0.01,0.15]},'position':[0,0.085,0]},"
                                  "{'shape':{'box':[0.01,0.25,0.15]},'position':[0.07,0.125,0]},"
                                  "{'shape':{'box':[0.01,0.25,0.15]},'position':[-0.07,0.125,0]},"
                                  "{'shape':{'box':[0.15,0.25,0.01]},'position':[0,0.125,0.07]},"
                                  "{'shape':{'box':[0.15,0.25,0.01]},'position':[0,0.125,-0.07]}]}}";

/* A cup whose bottom is at 0.09 m, filled to 0.21 m. */
static hg_world *filled_cup(const char *cup, const char *fill) {
    return test_world("{'version':1,'mpm':{'cell':%g,'bounds':[[-0.2,0,-0.125],[0.2,0.35,0.125]]},'objects':[%s,"
                      "{'name':'fill','type':'mpm',%s,'position':[0.004,0.15,0]}]}",
                      CELL, cup, fill);
}

/* The fill first settles into the cup, by up to half a cell. */
static void assert_cup_stays_full(const char *cup, const char *fill) {
    hg_world *world = filled_cup(cup, fill);
    test_advance(world, 0.5);
    assert_near(test_object(world, "fill").position.y, 0.15, CELL / 2);
    assert_rests(world, "fill", 2, CELL / 20);
}

TEST(in_a_cup_of_one_thin_shape) {
    assert_cup_stays_full(THIN_CUP "}", WATER ROUND_FILL);
    assert_cup_stays_full(THIN_CUP "}", SAND ROUND_FILL);
}

TEST(in_a_cup_of_one_thick_shape) {
    assert_cup_stays_full("{'type':'collider','position':[0.004,0,0],"
                          "'shape':{'lathe':[[0,0],[0.16,0],[0.16,0.25],[0.075,0.25],[0.075,0.09],[0,0.09]]}}",
                          WATER ROUND_FILL);
}

TEST(in_a_body_made_of_five_plates) {
    assert_cup_stays_full(five_plates, WATER SQUARE_FILL);
    assert_cup_stays_full(five_plates, SAND SQUARE_FILL);
}

TEST(a_cup_that_is_turned_over_keeps_nothing_in_its_crease) {
    hg_world *world =
        filled_cup(THIN_CUP ",'angles':{'keys':[[0,[0,0,0]],[0.5,[0,0,80]],[1,[0,0,160]]]}}", WATER ROUND_FILL);
    test_advance(world, 2);
    assert_true(test_object(world, "fill").bounds.max.y < 0.06);
    test_no_faults(world);
    hg_world_destroy(world);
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
          cmocka_unit_test(in_a_cup_of_one_thin_shape), cmocka_unit_test(in_a_cup_of_one_thick_shape),
          cmocka_unit_test(in_a_body_made_of_five_plates),
          cmocka_unit_test(a_cup_that_is_turned_over_keeps_nothing_in_its_crease),
          cmocka_unit_test(beside_a_block_that_stands_on_the_floor),
          cmocka_unit_test(beside_a_body_that_stands_against_a_wall),
          cmocka_unit_test(a_grain_pinned_to_the_floor_gathers_no_speed))
