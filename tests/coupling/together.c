/* All five solvers in one world, from the start or joining it later. */
#include "support/test.h"

#define GRID "{'cell': 0.06, 'bounds': [[-0.24, 0, -0.24], [0.24, 0.48, 0.24]]}"
#define GRIDS "{'version': 1, 'fire': " GRID ", 'liquid': " GRID ", 'mpm': " GRID ", 'objects': ["
#define POOL "{'name': 'pool', 'type': 'liquid', 'shape': {'box': [0.48, 0.18, 0.48]}, 'position': [0, 0.09, 0]}"

/* Each thing touches at least two others within the first few ticks. */
TEST(five_solvers_repeat_bit_for_bit) {
    test_repeats(
        GRIDS POOL
        ", {'type': 'burner', 'power': 20000, 'shape': {'sphere': 0.07}, 'position': [0, 0.26, 0]},"
        "{'type': 'mpm', 'shape': {'sphere': 0.08}, 'position': [-0.07, 0.16, -0.07], 'youngs_modulus': 5e4},"
        "{'type': 'body', 'density': 400, 'lit': true, 'shape': {'box': 0.14}, 'position': [0.09, 0.24, -0.07]},"
        "{'type': 'jelly', 'triangles': 500, 'cell': 0.05, 'shape': {'sphere': 0.08}, 'position': [0, 0.2, 0.08],"
        " 'velocity': [0, 0, -0.5]}]}",
        0.1);
}

TEST(a_body_made_later_floats_without_a_reset) {
    hg_world *world = test_world(GRIDS POOL "]}");
    test_advance(world, 0.05);
    hg_object_id crate;
    assert_ok(hg_object_create(world, "body", &crate));
    assert_ok(hg_object_set_text(world, crate, "name", "crate"));
    assert_ok(hg_object_set_number(world, crate, "density", 200));
    assert_ok(hg_object_set_vec3(world, crate, "position", hg_v3(0, 0.28f, 0)));
    test_advance(world, 0.4);
    assert_between(test_object(world, "crate").position.y, 0.2, 0.28);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(five_solvers_repeat_bit_for_bit), cmocka_unit_test(a_body_made_later_floats_without_a_reset))
