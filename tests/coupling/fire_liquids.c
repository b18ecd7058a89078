/* Fire with water and liquid fuel, as the gas sees them. */
#include "support/test.h"

#define PROPANE_HEAT 46.33e6 /* J/kg. */
#define FIRE "'fire': {'cell': 0.06, 'bounds': [[-0.48, 0, -0.48], [0.48, 0.96, 0.48]]}"
#define TANK "{'cell': 0.06, 'bounds': [[-0.24, 0, -0.24], [0.24, 0.72, 0.24]]}"
#define WIDE_TANK "{'cell': 0.06, 'bounds': [[-0.48, 0, -0.48], [0.48, 0.84, 0.48]]}"
#define FALLING "'shape': {'box': [0.96, 0.06, 0.96]}, 'position': [0, 0.75, 0]"

/* A burner whose pilot has gone out, under a slab of water that falls past it. The fuel goes on flowing. */
static void assert_doused(const char *section, const char *water) {
    hg_world *world = test_world("{'version': 1, " FIRE ", '%s': " WIDE_TANK ", 'objects': [{%s, " FALLING "},"
                                 " {'type': 'burner', 'power': 100000, 'pilot_time': 0.1, 'position': [0, 0.25, 0]}]}",
                                 section, water);
    test_advance(world, 0.2);
    assert_true(test_figure(world, "fire.heat_release") > 30000);
    double steam = 0;
    for (int i = 0; i < 4; i++) {
        test_advance(world, 0.1);
        steam = fmax(steam, test_figure(world, "fire.steam"));
    }
    test_advance(world, 0.1);
    assert_true(test_figure(world, "fire.heat_release") < 5000);
    assert_true(steam > 0 && test_figure(world, "fire.fuel") > 2e-4);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(liquid_water_puts_a_flame_out_and_steams) { assert_doused("liquid", "'type': 'liquid'"); }
TEST(particle_water_puts_a_flame_out_and_steams) { assert_doused("mpm", "'type': 'mpm', 'material': 'water'"); }

TEST(the_fuel_that_a_pool_loses_burns_in_the_gas) {
    hg_world *world = test_world(
        "{'version': 1, " FIRE ", 'liquid': " TANK ", 'objects': ["
        " {'name': 'pool', 'type': 'liquid', 'fuel': true, 'density': 700, 'shape': {'box': [0.48, 0.12, 0.48]},"
        "  'position': [0, 0.06, 0]},"
        " {'type': 'burner', 'power': 60000, 'shape': {'sphere': 0.08}, 'position': [0, 0.2, 0]}]}");
    test_advance(world, 0.35);
    double lost = test_figure(world, "liquid.vaporised");
    test_advance(world, 1.0 / 60); /* The gas takes up its sources a tick later. */
    double supplied = 60000 * hg_world_get_time(world) / PROPANE_HEAT;
    double found = test_figure(world, "fire.heat_released") / PROPANE_HEAT + test_figure(world, "fire.fuel") +
                   test_figure(world, "fire.soot");
    assert_true(lost > 0.5 * supplied);
    assert_near(found - supplied, lost, 0.02 * lost);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(liquid_water_puts_a_flame_out_and_steams),
          cmocka_unit_test(particle_water_puts_a_flame_out_and_steams),
          cmocka_unit_test(the_fuel_that_a_pool_loses_burns_in_the_gas))
