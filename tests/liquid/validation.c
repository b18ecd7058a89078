/* The quick forms of the liquid's validation cases. */
#include "support/test.h"

TEST(the_front_of_a_dam_break) { test_validation("liquid-dam-short"); }
TEST(volume_through_violent_flow) { test_validation("liquid-volume"); }
TEST(a_still_pool) { test_validation("liquid-still"); }
TEST(the_period_of_sloshing) { test_validation("liquid-sloshing"); }
TEST(the_pressure_in_a_drop) { test_validation("liquid-drop-resting"); }
TEST(a_viscous_film) { test_validation("liquid-film"); }

TEST_MAIN(cmocka_unit_test(the_front_of_a_dam_break), cmocka_unit_test(volume_through_violent_flow),
          cmocka_unit_test(a_still_pool), cmocka_unit_test(the_period_of_sloshing),
          cmocka_unit_test(the_pressure_in_a_drop), cmocka_unit_test(a_viscous_film))
