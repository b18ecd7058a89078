/* Fire with bodies, cloth and jelly: it pushes and heats them, they stir it, and what they lose burns in it. */
#include "support/test.h"

#define PROPANE_HEAT 46.33e6 /* J/kg. */
#define BOX "'cell': 0.06, 'bounds': [[-0.48, 0, -0.48], [0.48, 0.96, 0.48]]"
#define WEIGHTLESS "'version': 1, 'world': {'gravity': [0, 0, 0]}"
#define NO_FLAME "{'type': 'burner', 'power': 0, 'pilot': false}"

static void assert_stirs(const char *thing) {
    hg_world *world =
        test_world("{" WEIGHTLESS ", 'fire': {" BOX ", 'sparse': false}, 'objects': [" NO_FLAME ","
                   " {%s, 'shape': {'box': [0.2, 0.2, 0.2]}, 'position': [-0.2, 0.48, 0], 'velocity': [1, 0, 0]}],"
                   " 'probes': [{'name': 'ahead', 'field': 'velocity', 'position': [0.06, 0.48, 0]}]}",
                   thing);
    test_advance(world, 0.1);
    assert_between(test_probe(world, "ahead").x, 0.2, 1.1);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(bodies_stir_the_gas) { assert_stirs("'type': 'body'"); }
TEST(jelly_stirs_the_gas) { assert_stirs("'type': 'jelly'"); }

/* A cube's drag coefficient is about 1.05. Four cells across it give that only roughly. */
TEST(wind_drags_a_body) {
    hg_world *world =
        test_world("{" WEIGHTLESS ", 'fire': {" BOX ", 'sparse': false, 'wind': [4, 0, 0]}, 'objects': [" NO_FLAME ","
                   " {'name': 'cube', 'type': 'body', 'shape': {'box': [0.24, 0.24, 0.24]}, 'mass': 2,"
                   "  'position': [-0.12, 0.48, 0]}]}");
    test_advance(world, 0.2);
    double before = test_object(world, "cube").velocity.x;
    test_advance(world, 0.2);
    double force = 2 * (test_object(world, "cube").velocity.x - before) / 0.2;
    assert_between(force / (0.5 * 1.22 * 4 * 4 * 0.24 * 0.24), 0.7, 1.8);
    hg_world_destroy(world);
}

TEST(a_jet_pushes_cloth_that_blocks_it) {
    hg_world *world = test_world("{" WEIGHTLESS ", 'fire': {" BOX "}, 'objects': ["
                                 " {'type': 'burner', 'power': 30000, 'speed': 4, 'position': [0, 0.1, 0]},"
                                 " {'name': 'sheet', 'type': 'cloth', 'shape': {'sheet': [0.6, 0.6]}, 'cell': 0.05,"
                                 "  'position': [0, 0.35, 0]}],"
                                 " 'probes': [{'name': 'behind', 'field': 'temperature', 'position': [0, 0.7, 0]}]}");
    test_advance(world, 0.35);
    assert_between(test_object(world, "sheet").velocity.y, 0.05, 4);
    assert_near(test_probe(world, "behind").x, 288.15, 10);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_blast_throws_a_body_away_from_it) {
    hg_world *world =
        test_world("{" WEIGHTLESS ", 'fire': {" BOX "}, 'objects': ["
                   " {'type': 'burner', 'energy': 50000, 'position': [0, 0.48, 0]},"
                   " {'name': 'block', 'type': 'body', 'shape': {'box': [0.12, 0.12, 0.12]}, 'density': 300,"
                   "  'position': [0, 0.48, -0.3]}]}");
    test_advance(world, 0.1);
    hg_vec3 velocity = test_object(world, "block").velocity;
    assert_between(velocity.z, -1, -0.2);
    assert_near(velocity.x, 0, 0.05);
    hg_world_destroy(world);
}

TEST(a_flame_lights_a_block_whose_lost_mass_burns_in_the_gas) {
    hg_world *world = test_world(
        "{" WEIGHTLESS ", 'fire': {" BOX ", 'dissipation': {'smoke': 0}}, 'objects': ["
        " {'type': 'burner', 'power': 60000, 'premix': 1, 'position': [0, 0.3, 0], 'shape': {'sphere': 0.08}},"
        " {'name': 'block', 'type': 'body', 'shape': {'box': [0.2, 0.1, 0.2]}, 'density': 2,"
        "  'combustible': true, 'ignition': 400, 'position': [0, 0.45, 0]}]}");
    double whole = test_object(world, "block").mass;
    test_advance(world, 0.4);
    double lost = whole - test_object(world, "block").mass;
    test_advance(world, 1.0 / 60); /* The gas takes up its sources a tick later. */
    double found = (test_figure(world, "fire.heat_released") - 60000 * hg_world_get_time(world)) / PROPANE_HEAT +
                   test_figure(world, "fire.fuel") + test_figure(world, "fire.soot");
    assert_true(lost > 1e-4);
    assert_near(found, lost, 0.02 * lost);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(what_cannot_burn_on_this_grid_is_reported) {
    hg_world *world = test_world(
        "{'version': 1, 'fire': {" BOX "}, 'objects': [{'type': 'burner'},"
        " {'name': 'log', 'type': 'body', 'combustible': true, 'shape': {'sphere': 0.1}, 'position': [3, 0.1, 0]},"
        " {'name': 'crumb', 'type': 'body', 'combustible': true, 'shape': {'sphere': 0.01}, 'position': [0, 0.1, "
        "0]}]}");
    assert_ok(hg_world_check(world));
    assert_true(test_warned(world, "\"log\" cannot burn"));
    assert_true(test_warned(world, "\"crumb\" is smaller than a cell"));
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(what_cannot_burn_on_this_grid_is_reported), cmocka_unit_test(bodies_stir_the_gas),
          cmocka_unit_test(jelly_stirs_the_gas), cmocka_unit_test(wind_drags_a_body),
          cmocka_unit_test(a_jet_pushes_cloth_that_blocks_it), cmocka_unit_test(a_blast_throws_a_body_away_from_it),
          cmocka_unit_test(a_flame_lights_a_block_whose_lost_mass_burns_in_the_gas))
