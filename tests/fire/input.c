/* Scenes that ask for too much, or for something that cannot work. */
#include "support/test.h"

#define BURNER "'objects': [{'type': 'burner'}]"

TEST(a_grid_that_is_too_large_is_refused_with_a_cell_that_fits) {
    const char *bounds = "'bounds': [[-4, 0, -4], [4, 8, 4]]";
    assert_status(test_scene_status("{'version': 1, 'fire': {'cell': 0.001, %s}, " BURNER "}", bounds),
                  HG_ERROR_CAPACITY);
    const char *advice = strstr(hg_last_error(), "fire.cell to ");
    assert_non_null(advice);
    double cell = strtod(advice + strlen("fire.cell to "), NULL);
    assert_between(cell, 0.01, 0.03);
    assert_ok(test_scene_status("{'version': 1, 'fire': {'cell': %g, 'max_bricks': 8, %s}, " BURNER "}", cell, bounds));
    assert_status(
        test_scene_status("{'version': 1, 'fire': {'cell': 0.01, 'max_bricks': 900000, %s}, " BURNER "}", bounds),
        HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "fire.max_bricks");
}

TEST(a_fire_below_the_floor_is_refused) {
    assert_status(test_scene_status("{'version': 1, 'fire': {'bounds': [[0, -2, 0], [1, -1, 1]]}, " BURNER "}"),
                  HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "world.floor");
}

TEST(a_full_pool_is_reported_and_the_run_goes_on) {
    hg_world *world = test_world("{'version': 1, 'fire': {'cell': 0.06, 'max_bricks': 5,"
                                 " 'bounds': [[-0.96, 0, -0.96], [0.96, 2, 0.96]]}, " BURNER "}");
    test_advance(world, 0.2);
    assert_true(test_figure(world, "faults.overflow") > 0);
    assert_near(test_figure(world, "faults.non_finite"), 0, 0);
    assert_near(test_figure(world, "fire.bricks"), 5, 0);
    assert_true(test_figure(world, "fire.heat_released") > 3000);
    assert_true(test_warned(world, "fire.max_bricks"));
    hg_world_destroy(world);
}

TEST(burners_that_cannot_emit_are_reported) {
    hg_world *world = test_world(
        "{'version': 1, 'fire': {'cell': 0.12, 'bounds': [[-0.48, 0, -0.48], [0.48, 0.96, 0.48]]}, 'objects': ["
        " {'name': 'far', 'type': 'burner', 'position': [5, 0, 0], 'power': 0},"
        " {'name': 'wide', 'type': 'burner', 'shape': {'box': [3, 0.1, 0.1]}, 'power': 0},"
        " {'name': 'buried', 'type': 'burner', 'shape': {'sphere': 0.02}, 'position': [0, 0.4, 0]},"
        " {'type': 'collider', 'shape': {'sphere': 0.35}, 'position': [0, 0.4, 0]}]}");
    test_advance(world, 0.1);
    assert_true(test_warned(world, "\"far\" is outside"));
    assert_true(test_warned(world, "\"wide\" is clipped"));
    assert_true(test_warned(world, "\"buried\" has found no gas"));
    assert_true(test_warned(world, "fire.cell is too coarse"));
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(a_grid_that_is_too_large_is_refused_with_a_cell_that_fits),
          cmocka_unit_test(a_fire_below_the_floor_is_refused),
          cmocka_unit_test(a_full_pool_is_reported_and_the_run_goes_on),
          cmocka_unit_test(burners_that_cannot_emit_are_reported))
