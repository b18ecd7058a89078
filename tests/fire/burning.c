/* Burners, charges and chemistry, on the smallest grids that show them. */
#include "support/test.h"

#define PROPANE_HEAT 46.33e6 /* J/kg. */
#define SMALL_BOX "'cell': 0.06, 'bounds': [[-0.48, 0, -0.48], [0.48, 0.96, 0.48]]"
#define WEIGHTLESS "'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}"
#define CENTRED_BOX "'cell': 0.06, 'bounds': [[-0.48, -0.48, -0.48], [0.48, 0.48, 0.48]]"

/* The heat in the fuel and soot that are left. */
static double unreleased(hg_world *world) {
    return PROPANE_HEAT * (test_figure(world, "fire.fuel") + test_figure(world, "fire.soot"));
}

TEST(an_open_burner_releases_its_power) { test_validation("fire-power"); }

TEST(heat_matches_the_fuel_that_is_gone_and_is_all_accounted_for) {
    hg_world *world = test_world("{'version': 1, 'fire': {" SMALL_BOX ", 'radiation': 0, 'wall_cooling': 0,"
                                 " 'dissipation': {'smoke': 0}}, 'objects': [{'type': 'burner', 'power': 40000}]}");
    test_advance(world, 0.25);
    double released = test_figure(world, "fire.heat_released"), burnt = 40000 * 0.25 - unreleased(world);
    assert_true(released > 4000);
    assert_near(released, burnt, 0.02 * burnt);
    assert_near(test_figure(world, "fire.stored_heat"), released, 0.02 * released);
    assert_between(test_figure(world, "fire.max_temperature"), 700, 2300);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_sealed_flame_starves) {
    hg_world *world =
        test_world("{'version': 1, 'fire': {" SMALL_BOX "}, 'objects': [{'type': 'burner', 'power': 60000},"
                   " {'type': 'collider', 'shape': {'box': [0.5, 0.01, 0.5]}, 'position': [0, 0.4, 0]},"
                   " {'type': 'collider', 'shape': {'box': [0.01, 0.4, 0.5]}, 'position': [0, 0.2, 0],"
                   "  'repeat': {'count': [2, 1, 1], 'spacing': [0.48, 0, 0]}},"
                   " {'type': 'collider', 'shape': {'box': [0.5, 0.4, 0.01]}, 'position': [0, 0.2, 0],"
                   "  'repeat': {'count': [1, 1, 2], 'spacing': [0, 0, 0.48]}}],"
                   " 'probes': [{'name': 'outside', 'field': 'temperature', 'position': [0, 0.55, 0]}]}");
    test_advance(world, 0.3);
    assert_true(test_figure(world, "fire.heat_release") > 20000);
    test_advance(world, 1.2);
    test_figure(world, "fire.heat_release");
    test_advance(world, 0.2);
    assert_true(test_figure(world, "fire.heat_release") < 3000);
    assert_near(test_probe(world, "outside").x, 288.15, 1);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(cold_premixed_gas_waits_for_a_match_and_then_all_burns) {
    hg_world *world = test_world("{" WEIGHTLESS ", 'fire': {" CENTRED_BOX "}, 'objects': ["
                                 " {'type': 'burner', 'power': {'keys': [[0.2, 3e5], [0.21, 0]]}, 'premix': 0.9,"
                                 "  'pilot': false, 'shape': {'sphere': 0.08}},"
                                 " {'type': 'burner', 'power': 0, 'delay': 0.3, 'pilot_time': 0.02,"
                                 "  'shape': {'sphere': 0.01}}]}");
    test_advance(world, 0.3);
    double fuel = unreleased(world);
    assert_true(fuel > 50000);
    assert_near(test_figure(world, "fire.heat_released"), 0, 0);
    assert_near(test_figure(world, "fire.max_temperature"), 288.15, 0.5);
    test_advance(world, 1.0 / 30);
    assert_between(test_figure(world, "fire.heat_released"), 0.01 * fuel, 0.5 * fuel);
    test_advance(world, 0.35);
    assert_between(test_figure(world, "fire.heat_released"), 0.8 * fuel, fuel);
    hg_world_destroy(world);
}

/* A tube two cells wide and closed at the lit end keeps the front flat. The mixture holds 3.484 MJ/m³. */
TEST(a_flat_flame_burns_at_the_flame_speed_even_in_long_steps) {
    hg_world *world = test_world(
        "{'version': 1, 'world': {'gravity': [0, 0, 0]}, 'fire': {'cell': 0.0125, 'sparse': false, 'wall_cooling': 0,"
        " 'bounds': [[-0.05, 0, -0.05], [0.05, 1, 0.05]], 'radiation': 0, 'turbulence': {'strength': 0}}, 'objects': ["
        " {'type': 'burner', 'power': {'keys': [[0.2, 7500], [0.22, 0]]}, 'premix': 1, 'pilot': false,"
        "  'shape': {'box': [0.025, 0.025, 0.025]}},"
        " {'type': 'burner', 'power': 0, 'delay': 0.25, 'pilot_time': 0.02, 'shape': {'box': [0.05, 0.01, 0.05]}},"
        " {'type': 'collider', 'shape': {'box': [0.05, 3, 0.1]}, 'repeat': {'count': [2, 1, 1], 'spacing': [0.075, 0, "
        "0]}},"
        " {'type': 'collider', 'shape': {'box': [0.1, 3, 0.05]}, 'repeat': {'count': [1, 1, 2], 'spacing': [0, 0, "
        "0.075]}}]}");
    test_advance(world, 0.3);
    double before = test_figure(world, "fire.heat_released");
    test_advance(world, 0.1);
    double swept = (test_figure(world, "fire.heat_released") - before) / 3.484e6;
    assert_near(swept / (0.025 * 0.025) / 0.1, 0.45, 0.15 * 0.45);
    hg_world_destroy(world);
}

TEST(a_charge_goes_off_once_and_is_heard) {
    hg_world *world = test_world("{" WEIGHTLESS ", 'fire': {" CENTRED_BOX "}, 'objects': ["
                                 " {'type': 'burner', 'energy': 30000, 'premix': 1, 'delay': 0.05}],"
                                 " 'probes': [{'name': 'side', 'field': 'velocity', 'position': [0.3, 0, 0]}]}");
    int blasts = 0, flames = 0;
    float outflow = 0;
    for (int tick = 0; tick < 15; tick++) {
        assert_ok(hg_world_advance(world, 1));
        const hg_event *events;
        for (uint32_t i = hg_world_get_events(world, &events); i-- > 0;) {
            blasts += events[i].kind == HG_EVENT_BLAST && events[i].strength == 30000;
            flames += events[i].kind == HG_EVENT_FLAME;
        }
        outflow = fmaxf(outflow, test_probe(world, "side").x);
        if (tick == 2) assert_near(test_figure(world, "fire.heat_released"), 0, 0);
    }
    assert_int_equal(blasts, 1);
    assert_true(flames > 0 && outflow > 0.5f);
    assert_near(test_figure(world, "fire.heat_released"), 30000, 0.05 * 30000);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(an_open_burner_releases_its_power),
          cmocka_unit_test(heat_matches_the_fuel_that_is_gone_and_is_all_accounted_for),
          cmocka_unit_test(a_sealed_flame_starves),
          cmocka_unit_test(cold_premixed_gas_waits_for_a_match_and_then_all_burns),
          cmocka_unit_test(a_flat_flame_burns_at_the_flame_speed_even_in_long_steps),
          cmocka_unit_test(a_charge_goes_off_once_and_is_heard))
