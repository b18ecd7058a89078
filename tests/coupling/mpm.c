/* Sand, goo, snow and water with bodies, cloth, the liquid and fire. */
#include "support/test.h"
#include "validate/mpm_particles.h"

TEST(boxes_float_at_their_draught_and_come_to_rest) { test_validation("mpm-floating"); }
TEST(rigid_bodies_keep_the_momentum) { test_validation("mpm-momentum"); }

/* The height of the lowest corner of a box that started flat on the floor, under water. */
static double rise_from_the_floor(double density, double seconds) {
    hg_world *world = test_world(
        "{'version':1,'mpm':{'cell':0.05,'bounds':[[-0.2,0,-0.15],[0.2,0.4,0.15]]},'objects':["
        "{'type':'mpm','material':'water','sound_speed':10,'shape':{'box':[0.4,0.2,0.3]},'position':[0,0.1,0]},"
        "{'name':'box','type':'body','density':%g,'shape':{'box':[0.16,0.1,0.12]},'position':[0.01,0.05,0]}]}",
        density);
    test_advance(world, seconds);
    double height = test_object(world, "box").bounds.min.y;
    test_no_faults(world);
    hg_world_destroy(world);
    return height;
}

TEST(a_grounded_box_rises_only_if_it_is_light) {
    assert_between(rise_from_the_floor(400, 2), 0.05, 0.2);
    assert_near(rise_from_the_floor(1100, 0.6), 0, 0.001);
}

TEST(a_sheet_carries_sand_and_sags) {
    hg_world *world =
        test_world("{'version':1,'mpm':{'cell':0.04,'bounds':[[-0.32,0,-0.32],[0.32,0.8,0.32]]},'objects':["
                   "{'name':'sand','type':'mpm','shape':{'box':[0.16,0.08,0.16]},'position':[0,0.47,0]},"
                   "{'name':'sheet','type':'cloth','shape':{'sheet':[0.6,0.6]},'position':[0,0.4,0],'pin':'border','"
                   "cell':0.05,'stretch':2000}]}");
    test_advance(world, 1.3);
    hg_object_stats sand = test_object(world, "sand"), sheet = test_object(world, "sheet");
    assert_between(sheet.bounds.min.y, 0.2, 0.36);
    assert_true(sand.bounds.min.y > sheet.bounds.min.y);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_ball_digs_a_crater_and_stops) {
    hg_world *world = test_world("{'version':1,'mpm':{'cell':0.04,'bounds':[[-0.2,0,-0.2],[0.2,0.6,0.2]]},'objects':["
                                 "{'name':'sand','type':'mpm','shape':{'box':[0.4,0.16,0.4]},'position':[0,0.08,0]},"
                                 "{'name':'ball','type':'body','density':7800,'shape':{'sphere':0.06},'position':[0,0."
                                 "3,0],'velocity':[0,-2,0]}]}");
    test_advance(world, 0.5);
    hg_object_stats ball = test_object(world, "ball");
    assert_between(ball.position.y, 0.07, 0.2);
    assert_near(hg_length(ball.velocity), 0, 0.05);
    assert_true(test_object(world, "sand").bounds.max.y > 0.158);
    hg_world_destroy(world);
}

/* The wheel is one plank, which starts level. */
static void assert_stream_turns_wheel(const char *material) {
    hg_world *world =
        test_world("{'version':1,'mpm':{'cell':0.04,'bounds':[[-0.4,0,-0.08],[0.4,0.8,0.08]]},'objects':["
                   "{'type':'mpm','material':'%s','shape':{'box':[0.08,0.02,0.08]},'position':[0.15,0.55,0],'flow':"
                   "0.0064,'velocity':[0,-1,0]},"
                   "{'name':'wheel','type':'body','density':2000,'shape':{'box':[0.5,0.02,0.14]},'position':[0,0.4,0]},"
                   "{'type':'joint','kind':'hinge','a':'wheel','axis':[0,0,1]}]}",
                   material);
    test_advance(world, 0.35);
    hg_object_stats wheel = test_object(world, "wheel");
    assert_near(hg_distance(wheel.position, hg_v3(0, 0.4f, 0)), 0, 0.005);
    assert_true(wheel.bounds.max.y > 0.5);
    hg_world_destroy(world);
}

TEST(water_turns_a_wheel) { assert_stream_turns_wheel("water"); }
TEST(sand_turns_a_wheel) { assert_stream_turns_wheel("sand"); }

/* The sheet would reach the floor in 0.2 s. Its middle stays on the pillar, and its edges hang. */
TEST(a_sheet_drapes_over_damp_sand) {
    hg_world *world =
        test_world("{'version':1,'mpm':{'cell':0.04,'bounds':[[-0.28,0,-0.28],[0.28,0.4,0.28]]},'objects':["
                   "{'type':'mpm','cohesion':3000,'shape':{'box':[0.16,0.2,0.16]},'position':[0,0.1,0]},"
                   "{'name':'sheet','type':'cloth','shape':{'sheet':[0.48,0.48]},'cell':0.03,'position':[0,0.24,0]}]}");
    test_advance(world, 0.5);
    hg_bounds sheet = test_object(world, "sheet").bounds;
    assert_between(sheet.max.y, 0.2, 0.26);
    assert_true(sheet.min.y < 0.12);
    test_no_faults(world);
    hg_world_destroy(world);
}

#define POOL                                                                                                           \
    "'liquid':{'cell':0.08,'bounds':[[-0.32,0,-0.32],[0.32,0.8,0.32]]},'mpm':{'cell':0.04,'bounds':[[-0.32,0,-0.32],[" \
    "0.32,0.8,0.32]]},"                                                                                                \
    "'objects':[{'name':'pool','type':'liquid','shape':{'box':[0.64,0.64,0.64]},'position':[0,0.32,0]},"

static double rise_in_the_liquid(const char *lump) {
    hg_world *world = test_world(
        "{'version':1," POOL "{'name':'lump','type':'mpm',%s,'shape':{'sphere':0.08},'position':[0,0.32,0]}]}", lump);
    test_advance(world, 0.25);
    double rise = test_object(world, "lump").position.y - 0.32;
    test_no_faults(world);
    hg_world_destroy(world);
    return rise;
}

/* In air, either would fall 0.3 m. */
TEST(sand_sinks_slowly_in_the_liquid_and_light_goo_rises) {
    assert_between(rise_in_the_liquid("'material':'sand'"), -0.15, -0.02);
    assert_between(rise_in_the_liquid("'material':'goo','density':500,'yield_stress':1e4"), 0.01, 0.2);
}

static hg_world *roast(const char *material) {
    hg_world *world = test_world(
        "{'version':1,'world':{'gravity':[0,-3,0]},'fire':{'cell':0.06,'bounds':[[-0.48,0,-0.48],[0.48,0.96,0.48]]},"
        "'mpm':{'cell':0.06,'bounds':[[-0.9,0,-0.3],[0.3,0.96,0.3]]},'objects':["
        "{'type':'burner','power':200000,'position':[0,0.15,0]},"
        "{'name':'hot','type':'mpm',%s,'shape':{'sphere':0.09},'position':[0,0.55,0]},"
        "{'name':'cold','type':'mpm',%s,'shape':{'sphere':0.09},'position':[-0.7,0.55,0]}]}",
        material, material);
    test_advance(world, 0.4);
    test_no_faults(world);
    return world;
}

TEST(snow_melts_to_water_only_in_the_flame) {
    hg_world *world = roast("'material':'snow','latent_heat':100,'hardening_limit':1");
    particle_cloud cloud = {0};
    assert_ok(cloud_read(world, &cloud));
    size_t water = 0;
    for (size_t i = 0; i < cloud.count; i++) {
        if (cloud.items[i].kind != WGSL_PARTICLE_WATER) continue;
        assert_int_equal(cloud.items[i].object, test_find(world, "hot").index);
        water++;
    }
    assert_true(water > 10);
    assert_near(water + test_figure(world, "mpm.boiled"), test_figure(world, "mpm.melted"), 0);
    hg_free(cloud.items);
    hg_world_destroy(world);
}

TEST(goo_melts_in_the_flame) {
    hg_world *world = roast("'material':'goo','latent_heat':50");
    assert_between(test_figure(world, "mpm.melted"), 10, (double)test_object(world, "hot").count);
    hg_world_destroy(world);
}

TEST(a_stack_stands_on_sand) {
    hg_world *world = test_world(
        "{'version':1,'mpm':{'cell':0.03,'bounds':[[-0.3,0,-0.15],[0,0.6,0.15]]},'objects':["
        "{'type':'mpm','material':'sand','shape':{'box':[0.3,0.12,0.3]},'position':[-0.15,0.06,0]},"
        "{'name':'stack','type':'body','density':600,'shape':{'box':[0.12,0.06,0.12]},'position':[-0.18,0.22,0],"
        "'repeat':{'count':[1,3,1],'spacing':[0,0.061,0]}}]}");
    test_advance(world, 1.5);
    hg_object_stats stack = test_object(world, "stack");
    assert_near(hg_bounds_size(stack.bounds).y, 0.18, 0.01);
    assert_near(stack.position.x, -0.18, 0.01);
    assert_near(test_figure(world, "bodies.kinetic_energy"), 0, 1e-5);
    hg_world_destroy(world);
}

TEST(coupled_runs_repeat_bit_for_bit) {
    test_repeats(
        "{'version':1,'mpm':{'cell':0.05,'bounds':[[-0.2,0,-0.2],[0.2,0.6,0.2]]},'objects':["
        "{'name':'water','type':'mpm','material':'water','shape':{'box':[0.4,0.15,0.4]},'position':[0,0.075,0]},"
        "{'name':'box','type':'body','density':300,'shape':{'box':[0.15,0.15,0.15]},'position':[0,0.22,0],'angles':[20,"
        "0,30]}]}",
        0.2);
}

TEST_MAIN(cmocka_unit_test(boxes_float_at_their_draught_and_come_to_rest),
          cmocka_unit_test(rigid_bodies_keep_the_momentum), cmocka_unit_test(a_grounded_box_rises_only_if_it_is_light),
          cmocka_unit_test(a_sheet_carries_sand_and_sags), cmocka_unit_test(a_ball_digs_a_crater_and_stops),
          cmocka_unit_test(water_turns_a_wheel), cmocka_unit_test(sand_turns_a_wheel),
          cmocka_unit_test(a_sheet_drapes_over_damp_sand), cmocka_unit_test(a_stack_stands_on_sand),
          cmocka_unit_test(sand_sinks_slowly_in_the_liquid_and_light_goo_rises),
          cmocka_unit_test(snow_melts_to_water_only_in_the_flame), cmocka_unit_test(goo_melts_in_the_flame),
          cmocka_unit_test(coupled_runs_repeat_bit_for_bit))
