/* The validation cases that have a quick form. */
#include "support/test.h"

TEST(dam_break) { test_validation("mpm-dam-break"); }
TEST(hydrostatic) { test_validation("mpm-hydrostatic"); }
TEST(sloshing) { test_validation("mpm-sloshing"); }
TEST(thin_plate) { test_validation("mpm-plate"); }
TEST(thin_cup) { test_validation("mpm-cup"); }
TEST(crushed_into_a_corner) { test_validation("mpm-corner"); }
TEST(planar_collapse) { test_validation("mpm-sand-planar"); }
TEST(stirred_sand) { test_validation("mpm-sand-stirred"); }

TEST_MAIN(cmocka_unit_test(dam_break), cmocka_unit_test(hydrostatic), cmocka_unit_test(sloshing),
          cmocka_unit_test(thin_plate), cmocka_unit_test(thin_cup), cmocka_unit_test(crushed_into_a_corner),
          cmocka_unit_test(planar_collapse), cmocka_unit_test(stirred_sand))
