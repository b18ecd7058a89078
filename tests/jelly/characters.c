/* The validation cases, in their quick forms. */
#include "support/test.h"

TEST(elasticity) { test_validation("jelly-elasticity"); }
TEST(baby) { test_validation("jelly-baby"); }
TEST(droplet) { test_validation("jelly-droplet"); }
TEST(contact) { test_validation("jelly-contact"); }
TEST(grips) { test_validation("jelly-grips"); }
TEST(shaking) { test_validation("jelly-shaking"); }
TEST(swing) { test_validation("jelly-swing"); }
TEST(trampoline) { test_validation("jelly-trampoline"); }
TEST(optics) { test_validation("jelly-optics"); }

TEST_MAIN(cmocka_unit_test(elasticity), cmocka_unit_test(baby), cmocka_unit_test(droplet), cmocka_unit_test(contact),
          cmocka_unit_test(grips), cmocka_unit_test(shaking), cmocka_unit_test(swing), cmocka_unit_test(trampoline),
          cmocka_unit_test(optics))
