/* Bodies among the other solvers: reactions are taken up, and what is combustible burns. */
#include "support/test.h"

#define HEARTH(objects)                                                                                                \
    "{'version': 1, 'fire': {'cell': 0.05, 'bounds': [[-0.4, 0, -0.4], [0.4, 0.8, 0.4]], 'max_substeps': 2},"          \
    " 'objects': [{'name': 'burner', 'type': 'burner', 'power': %g, 'shape': {'cylinder': [0.12, 0.04]},"              \
    " 'position': [0, 0.03, 0]}," objects "]}"

static void finish(hg_world *world) {
    test_no_faults(world);
    hg_world_destroy(world);
}

static float temperature_of(hg_world *world, const char *name) {
    hg_body_state state;
    assert_ok(hg_body_states_read(world, test_find(world, name), 0, 1, &state));
    return state.temperature;
}

/* With the burner off, all the heat comes from the block, at about 46 MJ for each kilogram. */
TEST(mass_lost_is_fuel_released) {
    hg_world *world = test_world(HEARTH("{'name': 'block', 'type': 'body', 'position': [0.1, 0.15, 0], 'mass': 0.05, "
                                        "'lit': true, 'burn_rate': 0.003},"
                                        "{'type': 'joint', 'kind': 'weld', 'a': 'block'}"),
                                 0.0);
    test_advance(world, 0.7);
    double before = test_object(world, "block").mass;
    test_advance(world, 0.8);
    hg_stats *stats;
    hg_object_stats block = {.size = sizeof block};
    double released, power;
    assert_ok(hg_stats_read(world, 0, &stats));
    assert_ok(hg_stats_get_object(stats, "block", &block));
    assert_ok(hg_stats_get_figure(stats, "bodies.fuel_released", &released));
    assert_ok(hg_stats_get_figure(stats, "fire.heat_release", &power));
    hg_stats_destroy(stats);
    assert_near(0.05 - block.mass, 0.003 * 0.24 * 1.5, 2e-5);
    assert_near(released, 0.05 - block.mass, 0.002 * released);
    assert_between(power / ((before - block.mass) / 0.8), 30e6, 55e6);
    finish(world);
}

TEST(a_flame_burns_through_a_rope_and_spares_what_is_far_or_inert) {
    hg_world *world = test_world(
        HEARTH("{'name': 'rope', 'type': 'rope', 'position': [-0.35, 0.3, 0], 'end': [0.35, 0.3, 0], 'length': 0.71, "
               "'radius': 0.03,"
               " 'links': 7, 'density': 200, 'combustible': true, 'fuel': 0.001, 'burn_rate': 0.02, 'ignition': 470, "
               "'tie_start': "
               "'world', 'tie_end': 'world'},"
               "{'name': 'far', 'type': 'body', 'position': [2, 0.1, 0], 'combustible': true, 'mass': 1},"
               "{'name': 'stone', 'type': 'body', 'shape': {'sphere': 0.06}, 'position': [0, 0.55, 0], 'mass': 1},"
               "{'type': 'joint', 'a': 'stone'}"),
        60e3);
    test_advance(world, 0.2);
    assert_near(test_figure(world, "bodies.broken"), 0, 0);
    test_advance(world, 1.7);
    assert_true(test_figure(world, "bodies.broken") >= 1);
    assert_true(test_object(world, "rope").position.y < 0.2f);
    assert_true(temperature_of(world, "far") < 300);
    assert_near(test_object(world, "far").mass, 1, 1e-6);
    assert_near(test_object(world, "stone").mass, 1, 1e-6);
    finish(world);
}

TEST(a_flame_burns_a_hole_in_cloth) {
    hg_world *world =
        test_world(HEARTH("{'name': 'sheet', 'type': 'cloth', 'shape': {'sheet': [0.5, 0.5]}, "
                          "'position': [0, 0.4, 0], 'cell': 0.0625,"
                          " 'pin': 'border', 'mass': 0.05, 'combustible': true, 'fuel': 0.03, 'ignition': 470}"),
                   60e3);
    test_advance(world, 1.5);
    double released = test_figure(world, "bodies.fuel_released");
    assert_true(test_figure(world, "bodies.broken") >= 4);
    assert_near(0.05 - test_object(world, "sheet").mass, released, 0.02 * released);
    finish(world);
}

TEST(a_sleeper_is_woken_by_what_hits_it_and_momentum_is_kept) {
    hg_world *world = test_world("{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'mpm': {'cell': "
                                 "0.05, 'bounds': [[-1, -0.5, -0.5], [1, 0.5, 0.5]]},"
                                 " 'objects': [{'name': 'goo', 'type': 'mpm', 'material': 'goo', 'shape': {'sphere': "
                                 "0.1}, 'position': [-0.8, 0, 0], 'velocity': [0.5, 0, 0]},"
                                 "{'name': 'box', 'type': 'body', 'position': [0.02, 0, 0], 'mass': 4}]}");
    test_advance(world, 1.1);
    assert_near(test_figure(world, "bodies.awake"), 0, 0);
    test_advance(world, 0.7);
    hg_object_stats goo = test_object(world, "goo"), box = test_object(world, "box");
    assert_true(box.velocity.x > 0.15f);
    assert_near(goo.mass * goo.velocity.x + box.mass * box.velocity.x, 0.5 * goo.mass, 0.005 * goo.mass);
    finish(world);
}

TEST_MAIN(cmocka_unit_test(mass_lost_is_fuel_released),
          cmocka_unit_test(a_flame_burns_through_a_rope_and_spares_what_is_far_or_inert),
          cmocka_unit_test(a_flame_burns_a_hole_in_cloth),
          cmocka_unit_test(a_sleeper_is_woken_by_what_hits_it_and_momentum_is_kept))
