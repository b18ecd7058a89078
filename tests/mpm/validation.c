/* The validation cases that have a quick form, and a cheap stand-in for the collapses of sand. */
#include "support/test.h"

TEST(dam_break) { test_validation("mpm-dam-break"); }
TEST(hydrostatic) { test_validation("mpm-hydrostatic"); }
TEST(sloshing) { test_validation("mpm-sloshing"); }
TEST(thin_plate) { test_validation("mpm-plate"); }
TEST(thin_cup) { test_validation("mpm-cup"); }
TEST(crushed_into_a_corner) { test_validation("mpm-corner"); }
TEST(stirred_sand) { test_validation("mpm-sand-stirred"); }

/* The mean speed of a level bed once gravity has been tilted for a while. */
static double slide(double degrees) {
    hg_world *world = test_world(
        "{'version':1,'world':{'gravity':[%g,%g,0],'floor_friction':4},'mpm':{'cell':0.04,'bounds':[[0,0,0],[1.2,0.4,0."
        "08]]},"
        "'objects':[{'name':'bed','type':'mpm','shape':{'box':[1.2,0.12,0.08]},'position':[0.6,0.06,0.04]}]}",
        9.81 * sin(degrees * HG_RADIANS), -9.81 * cos(degrees * HG_RADIANS));
    test_advance(world, 0.4);
    double speed = test_object(world, "bed").velocity.x;
    hg_world_destroy(world);
    return speed;
}

TEST(a_bed_holds_below_its_friction_angle_and_slides_above) {
    assert_near(slide(26), 0, 0.02);
    assert_true(slide(40) > 0.1);
}

TEST_MAIN(cmocka_unit_test(dam_break), cmocka_unit_test(hydrostatic), cmocka_unit_test(sloshing),
          cmocka_unit_test(thin_plate), cmocka_unit_test(thin_cup), cmocka_unit_test(crushed_into_a_corner),
          cmocka_unit_test(a_bed_holds_below_its_friction_angle_and_slides_above), cmocka_unit_test(stirred_sand))
