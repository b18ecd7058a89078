/* Every mechanical pair keeps its momentum through a collision, at default settings. */
#include "support/test.h"

#define GRID "{'cell': 0.04, 'bounds': [[-0.48, -0.64, -0.48], [0.48, 0.48, 0.48]]}"
#define SAND "'type': 'mpm'"
#define PARTICLE_WATER "'type': 'mpm', 'material': 'water'"
#define LIQUID "'type': 'liquid'"
#define JELLY "'type': 'jelly', 'triangles': 1000"
#define BLOCK ", 'shape': {'box': [0.24, 0.16, 0.24]}, 'position': [0, -0.08, 0]"
#define BODY "'type': 'body'" BLOCK
#define SOFT "'type': 'soft'" BLOCK
/* Its `air` is a drag against the room, which takes momentum away. */
#define CLOTH "'type': 'cloth', 'air': 0, 'shape': {'sheet': [0.4, 0.4]}"

/* A ball is thrown at the target, which must take at least `least_speed` from it. The sum is checked all along. */
static void assert_kept(const char *ball, const char *target, double least_speed) {
    hg_world *world = test_world(
        "{'version': 1, 'world': {'gravity': [0, 0, 0], 'floor': false}, 'mpm': " GRID ", 'liquid': " GRID ","
        " 'objects': [{'name': 'ball', %s, 'shape': {'sphere': 0.09}, 'position': [0, 0.125, 0],"
        " 'velocity': [0, -1, 0]}, {'name': 'target', %s}]}",
        ball, target);
    for (int i = 0; i < 4; i++) {
        test_advance(world, 0.05);
        hg_object_stats thrown = test_object(world, "ball"), struck = test_object(world, "target");
        hg_vec3 sum = hg_madd(thrown.velocity, struck.velocity, (float)(struck.mass / thrown.mass));
        assert_near(hg_distance(sum, hg_v3(0, -1, 0)), 0, 0.01);
    }
    assert_between(-test_object(world, "target").velocity.y, least_speed, 2);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(sand_and_a_body) { assert_kept(SAND, BODY, 0.2); }
TEST(sand_and_a_soft_body) { assert_kept(SAND, SOFT, 0.2); }
TEST(sand_and_cloth) { assert_kept(SAND, CLOTH, 0.7); }
TEST(particle_water_and_a_soft_body) { assert_kept(PARTICLE_WATER, SOFT, 0.1); }
TEST(particle_water_and_cloth) { assert_kept(PARTICLE_WATER, CLOTH, 0.7); }
TEST(particle_water_into_liquid) { assert_kept(PARTICLE_WATER, LIQUID BLOCK, 0.08); }
TEST(liquid_and_a_body) { assert_kept(LIQUID, BODY, 0.1); }
TEST(liquid_and_a_soft_body) { assert_kept(LIQUID, SOFT, 0.1); }
TEST(liquid_and_cloth) { assert_kept(LIQUID, CLOTH, 0.7); }
TEST(liquid_into_sand) { assert_kept(LIQUID, SAND BLOCK, 0.08); }
TEST(sand_into_liquid) { assert_kept(SAND, LIQUID BLOCK, 0.1); }
TEST(jelly_and_a_body) { assert_kept(JELLY, BODY, 0.2); }
TEST(jelly_and_a_soft_body) { assert_kept(JELLY, SOFT, 0.2); }
TEST(jelly_and_cloth) { assert_kept(JELLY, CLOTH, 0.7); }
TEST(jelly_and_sand) { assert_kept(JELLY, SAND BLOCK, 0.1); }
TEST(jelly_and_particle_water) { assert_kept(JELLY, PARTICLE_WATER BLOCK, 0.03); }
TEST(jelly_and_liquid) { assert_kept(JELLY, LIQUID BLOCK, 0.03); }

TEST_MAIN(cmocka_unit_test(sand_and_a_body), cmocka_unit_test(sand_and_a_soft_body), cmocka_unit_test(sand_and_cloth),
          cmocka_unit_test(particle_water_and_a_soft_body), cmocka_unit_test(particle_water_and_cloth),
          cmocka_unit_test(particle_water_into_liquid), cmocka_unit_test(liquid_and_a_body),
          cmocka_unit_test(liquid_and_a_soft_body), cmocka_unit_test(liquid_and_cloth),
          cmocka_unit_test(liquid_into_sand), cmocka_unit_test(sand_into_liquid), cmocka_unit_test(jelly_and_a_body),
          cmocka_unit_test(jelly_and_a_soft_body), cmocka_unit_test(jelly_and_cloth), cmocka_unit_test(jelly_and_sand),
          cmocka_unit_test(jelly_and_particle_water), cmocka_unit_test(jelly_and_liquid))
