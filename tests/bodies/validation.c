/* The validation cases of the bodies solver, in their quick forms. */
#include "support/test.h"

TEST(incline) { test_validation("bodies-incline"); }
TEST(sliding) { test_validation("bodies-sliding"); }
TEST(tumbling) { test_validation("bodies-tumbling"); }
TEST(heavy) { test_validation("bodies-heavy"); }
TEST(stacks) { test_validation("bodies-stacks"); }
TEST(bullets) { test_validation("bodies-bullets"); }
TEST(pendulum) { test_validation("bodies-pendulum"); }
TEST(spring) { test_validation("bodies-spring"); }
TEST(chains) { test_validation("bodies-chains"); }
TEST(catenary) { test_validation("bodies-catenary"); }
TEST(cradle) { test_validation("bodies-cradle"); }
TEST(cantilever) { test_validation("bodies-cantilever"); }
TEST(cloth) { test_validation("bodies-cloth"); }

TEST_MAIN(cmocka_unit_test(incline), cmocka_unit_test(sliding), cmocka_unit_test(tumbling), cmocka_unit_test(heavy),
          cmocka_unit_test(stacks), cmocka_unit_test(bullets), cmocka_unit_test(pendulum), cmocka_unit_test(spring),
          cmocka_unit_test(chains), cmocka_unit_test(catenary), cmocka_unit_test(cradle), cmocka_unit_test(cantilever),
          cmocka_unit_test(cloth))
