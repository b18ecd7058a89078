/* Fills, nozzles, drains and obstacles, as a scene uses them; and what the liquid makes of bad input. */
#include "liquid/support/twin.h"

#include "world/world.h"

/* A tank of 16 by 16 by 8 cells, more settings, and objects. */
#define TANK "{'version':1,'liquid':{'cell':0.05,'bounds':[[0,0,0],[0.8,0.8,0.4]]%s},'objects':[%s]}"
#define POOL "{'name':'water','type':'liquid','shape':{'box':[0.8,0.3,0.4]},'position':[0.4,0.15,0.2]}"
#define DAM "{'name':'water','type':'liquid','shape':{'box':[0.3,0.5,0.4]},'position':[0.15,0.25,0.2]}"

TEST(a_scene_that_states_nothing_works) {
    hg_world *world = test_world("{'version':1,'objects':[{'name':'blob','type':'liquid','position':[0,0.5,0]}]}");
    test_advance(world, 0.1);
    hg_object_stats blob = test_object(world, "blob");
    assert_near(blob.mass, 8, 0.16);
    assert_near(blob.velocity.y, -0.981, 0.01);
    assert_near(blob.position.y, 0.5 - 0.04905, 0.001);
    assert_null(hg_world_get_warning(world, 0));
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(runs_repeat_bit_for_bit) {
    char scene[1024];
    (void)snprintf(scene, sizeof scene, TANK, "",
                   DAM ",{'type':'collider','shape':{'sphere':0.1},'position':[0.4,0.05,0.2]},{'type':'liquid',"
                       "'flow':0.01,'velocity':[-1,0,0],'position':[0.6,0.6,0.2]}");
    test_repeats(scene, 0.2);
}

TEST(a_nozzle_gives_its_flow_and_a_drain_takes_it) {
    hg_world *world =
        test_world(TANK, "",
                   "{'name':'jet','type':'liquid','flow':0.02,'velocity':[0,-2,0],'position':[0.4,0.6,0.2]},"
                   "{'type':'liquid','drain':true,'shape':{'box':[1,0.2,1]},'position':[0.4,0,0.2]}");
    test_advance(world, 0.5);
    double drained = test_figure(world, "liquid.drained");
    assert_between(drained, 5, 7);
    assert_near(test_object(world, "jet").mass + drained, 10, 0.3);
    test_no_faults(world);
    hg_world_destroy(world);
}

/* The drain is smaller than the particles that lie round it at first. Torricelli's speed bounds the flow through its
 * surface, a hemisphere. */
TEST(a_small_drain_under_deep_water_empties_it) {
    hg_world *world =
        test_world("{'version':1,'liquid':{'cell':0.05,'bounds':[[0,0,0],[0.8,1,0.8]]},'objects':[{'name':'water',"
                   "'type':'liquid','shape':{'box':[0.8,0.8,0.8]},'position':[0.4,0.4,0.4]},"
                   "{'type':'liquid','drain':true,'shape':{'sphere':0.08},'position':[0.4,0,0.4]}]}");
    test_advance(world, 0.2);
    double before = test_figure(world, "liquid.drained"), most = 1000 * 2 * HG_PI * 0.08 * 0.08 * sqrt(2 * 9.81 * 0.8);
    test_advance(world, 0.1);
    assert_between((test_figure(world, "liquid.drained") - before) / 0.1, 0.3 * most, most);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_sealed_full_tank_holds_still) {
    hg_world *world =
        test_world("{'version':1,'liquid':{'cell':0.05,'bounds':[[0,0,0],[0.4,0.8,0.4]]},'objects':[{'name':"
                   "'water','type':'liquid','shape':{'box':[0.4,0.8,0.4]},'position':[0.2,0.4,0.2]}],"
                   "'probes':[{'name':'low','field':'pressure','position':[0.2,0.1,0.2]}]}");
    test_advance(world, 0.3);
    assert_near(test_probe(world, "low").x, 6867, 69);
    assert_near(test_figure(world, "liquid.rms_speed"), 0, 0.005);
    assert_near(test_figure(world, "liquid.unconverged"), 0, 0);
    test_no_faults(world);
    hg_world_destroy(world);
}

/* Its deepest leaves are wider than the distance at which solids are felt. */
TEST(a_far_solid_leaves_deep_water_its_volume) {
    hg_world *world =
        test_world("{'version':1,'liquid':{'cell':0.05,'bounds':[[0,0,0],[0.8,3.2,0.8]]},'objects':[{'name':"
                   "'water','type':'liquid','shape':{'box':[0.8,2.4,0.8]},'position':[0.4,1.2,0.4]},"
                   "{'type':'collider','shape':{'sphere':0.1},'position':[0.4,3,0.4]}]}");
    test_advance(world, 0.05);
    assert_near(test_object(world, "water").volume, 1.536, 0.005);
    assert_between(test_figure(world, "liquid.iterations"), 1, 14);
    hg_world_destroy(world);
}

TEST(a_solve_cut_short_is_counted_and_stays_finite) {
    hg_world *world = test_world(TANK, ",'iterations':1", DAM);
    test_advance(world, 0.2);
    assert_true(test_figure(world, "liquid.unconverged") >= 12);
    assert_true(test_warned(world, "did not converge"));
    assert_near(test_object(world, "water").mass, 60, 0.01);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(a_mesh_past_its_capacity_coarsens_and_says_so) {
    hg_world *world = test_world(TANK, ",'capacity':600", POOL);
    test_advance(world, 0.1);
    assert_true(test_figure(world, "liquid.coarsened") > 0);
    assert_true(test_warned(world, "liquid.capacity"));
    assert_near(test_object(world, "water").position.y, 0.15, 0.005);
    test_no_faults(world);
    hg_world_destroy(world);
}

/* The collapse stretches the rows of large particles inside the column. */
TEST(a_collapsing_column_stays_coarse_inside) {
    hg_world *world =
        test_world("{'version':1,'liquid':{'cell':0.015,'bounds':[[0,0,0],[1.44,0.96,0.12]]},'objects':[{'name':"
                   "'water','type':'liquid','shape':{'box':[0.55,0.8,0.12]},'position':[0.275,0.4,0.06]}]}");
    test_advance(world, 1.0 / 60);
    double leaves = test_figure(world, "liquid.leaves");
    test_advance(world, 0.25);
    assert_between(test_figure(world, "liquid.leaves"), 0.8 * leaves, 1.35 * leaves);
    assert_near(test_object(world, "water").volume, 0.0528, 0.0003);
    assert_null(hg_world_get_warning(world, 0));
    hg_world_destroy(world);
}

/* The leaves in the mesh round a falling ball of water, which the camera faces or turns its back on. */
static double leaves_round_a_ball(const char *sizing, double gaze) {
    hg_world *world =
        test_world("{'version':1,'camera':{'position':[0.4,0.4,2],'target':[0.4,0.4,%g]},'liquid':{'cell':0.05,"
                   "'bounds':[[0,0,0],[0.8,0.8,0.8]],'sizing':{%s}},'objects':[{'type':'liquid',"
                   "'shape':{'sphere':0.2},'position':[0.4,0.4,0.4]}]}",
                   2 + gaze, sizing);
    test_advance(world, 3.0 / 60);
    double leaves = test_figure(world, "liquid.leaves");
    hg_world_destroy(world);
    return leaves;
}

TEST(the_surface_is_fine_where_it_is_curved_and_seen) {
    double finest = leaves_round_a_ball("", -1);
    assert_true(leaves_round_a_ball("'surface':1,'curvature':2", -1) < 0.5 * finest);
    assert_true(leaves_round_a_ball("'surface':1,'camera':true", -1) > 0.9 * finest);
    assert_true(leaves_round_a_ball("'surface':1,'camera':true", 1) < 0.5 * finest);
}

TEST(liquid_in_a_solid_or_outside_is_clipped_with_a_warning) {
    hg_world *world =
        test_world(TANK, "",
                   "{'name':'water','type':'liquid','shape':{'box':[1.6,0.3,0.4]},'position':[0,0.15,0.2]},"
                   "{'name':'rock','type':'collider','shape':{'box':[0.2,0.2,0.2]},'position':[0.4,0.1,0.2]}");
    test_advance(world, 1.0 / 60);
    assert_near(test_object(world, "water").mass, 96 - 8, 0.5);
    assert_true(test_warned(world, "outside liquid.bounds"));
    assert_true(test_warned(world, "inside the solid \"rock\""));
    hg_world_destroy(world);
}

TEST(impossible_scenes_are_refused_with_a_remedy) {
    assert_status(test_scene_status(TANK, "", "{'type':'liquid','drain':true,'flow':1}"), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "keep one");
    assert_status(test_scene_status(TANK, "", "{'type':'liquid','shape':{'sheet':[1,1]}}"), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "no inside");
    const char *scene = "{'version':1,'liquid':{'cell':%g,'bounds':[[0,0,0],[1,%g,1]]},'objects':[" POOL "]}";
    assert_status(test_scene_status(scene, 0.0005, 1.0), HG_ERROR_CAPACITY);
    assert_contains(hg_last_error(), "m or more");
    assert_status(test_scene_status(scene, 2.0, 1.0), HG_ERROR_INVALID);
    assert_contains(hg_last_error(), "m or less");
}

TEST(a_sheet_holds_water_and_a_thin_wall_is_reported) {
    hg_world *world =
        test_world(TANK, "",
                   "{'name':'water','type':'liquid','shape':{'box':[0.8,0.2,0.4]},'position':[0.4,0.55,0.2]},"
                   "{'type':'collider','shape':{'sheet':[2,2]},'position':[0.4,0.37,0.2],'angles':[3,0,4]},"
                   "{'name':'blade','type':'collider','shape':{'box':[0.01,0.1,0.1]},'position':[0.4,0.1,0.2]}");
    test_advance(world, 0.7);
    hg_object_stats water = test_object(world, "water");
    assert_true(water.bounds.min.y > 0.3);
    assert_near(water.volume, 0.064, 0.02 * 0.064);
    assert_true(test_warned(world, "\"blade\" is thinner than a cell"));
    hg_world_destroy(world);
}

/* The beach's sides and bottom lie on the tank's walls, where they are the nearest way out of it. */
TEST(nothing_creeps_between_a_solid_and_a_wall) {
    hg_world *world =
        test_world(TANK, "",
                   POOL ",{'type':'collider','shape':{'hull':[[0.1,0,0],[0.1,0,0.4],[0.8,0,0],[0.8,0,0.4],"
                        "[0.8,0.5,0],[0.8,0.5,0.4]]}}");
    test_advance(world, 0.7);
    assert_near(test_object(world, "water").bounds.max.x, 0.52, 0.06);
    assert_between(test_figure(world, "liquid.rms_speed"), 0, 0.04);
    hg_world_destroy(world);
}

TEST(water_thrown_into_a_corner_survives) {
    hg_world *world =
        test_world(TANK, "", "{'name':'water','type':'liquid','position':[0.4,0.4,0.2],'velocity':[-10,-10,-10]}");
    test_advance(world, 0.3);
    hg_object_stats water = test_object(world, "water");
    assert_near(water.mass, 8, 1e-3);
    assert_true(hg_least(water.bounds.min) >= 0 && water.bounds.max.y <= 0.8001);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(oil_rises_through_water) {
    hg_world *world = test_world(TANK, "",
                                 POOL ",{'name':'oil','type':'liquid','density':500,'shape':{'box':[0.2,0.1,0.2]},"
                                      "'position':[0.4,0.1,0.2]}");
    test_advance(world, 0.2);
    assert_between(test_object(world, "oil").velocity.y, 0.2, 0.8);
    hg_world_destroy(world);
}

TEST(a_splash_is_heard_and_a_calm_pool_is_not) {
    hg_world *world = test_world(TANK, "", POOL);
    bool heard[2] = {false};
    for (int tick = 0; tick < 24; tick++) {
        if (tick == 8) {
            hg_object_id drop;
            assert_ok(hg_object_create(world, "liquid", &drop));
            assert_ok(hg_object_set_vec3(world, drop, "position", hg_v3(0.4f, 0.5f, 0.2f)));
            assert_ok(hg_object_set_vec3(world, drop, "velocity", hg_v3(0, -2, 0)));
        }
        assert_ok(hg_world_advance(world, 1));
        const hg_event *events;
        for (uint32_t i = hg_world_get_events(world, &events); i-- > 0;)
            heard[tick >= 8] |= events[i].kind == HG_EVENT_SPLASH && events[i].strength > 1;
    }
    assert_true(!heard[0] && heard[1]);
    assert_ok(hg_object_destroy(world, test_find(world, "water")));
    assert_ok(hg_world_advance(world, 1));
    assert_between(test_figure(world, "liquid.particles"), 256, 1024);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(rays_and_views_show_the_pool) {
    hg_world *world = test_world(TANK, ",'show':{'mesh':true,'arrows':true}", POOL);
    hg_ticket ticket;
    hg_hit hit;
    assert_ok(hg_rays_request(world, &(hg_ray){{0.33f, 2, 0.17f}, {0, -1, 0}, 5}, 1, &ticket));
    while (hg_rays_collect(world, ticket, &hit) == HG_PENDING) continue;
    assert_int_equal(hit.object.index, test_find(world, "water").index);
    assert_near(hit.position.y, 0.3, 0.005);
    assert_near(hit.normal.y, 1, 0.01);

    const hg_views *views;
    assert_ok(hg_world_present(world, 0, HG_WANT_PARTICLES, &views));
    assert_true(views->meshes.count == 1 && views->lines.count == 1 && views->particles.count == 1);
    uint32_t count = twin_counts(twin_solver(world)).particles;
    wgsl_view_particle *particles = twin_read(views->particles.items[0].particles.buffer, count * sizeof *particles);
    double volume = 0;
    for (uint32_t i = 0; i < count; i++) volume += 4 * HG_PI / 3 * pow(particles[i].radius, 3);
    assert_near(volume, 0.096, 1e-4);
    hg_free(particles);
    hg_span lines = views->lines.items[0].lines;
    uint32_t line_count;
    assert_ok(hg_buffer_read_now(lines.counter, 4 * (uint64_t)lines.counter_index, &line_count, 4));
    assert_between(line_count, 500, lines.count - 1);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(a_scene_that_states_nothing_works), cmocka_unit_test(runs_repeat_bit_for_bit),
          cmocka_unit_test(a_nozzle_gives_its_flow_and_a_drain_takes_it),
          cmocka_unit_test(a_small_drain_under_deep_water_empties_it), cmocka_unit_test(a_sealed_full_tank_holds_still),
          cmocka_unit_test(a_far_solid_leaves_deep_water_its_volume),
          cmocka_unit_test(a_collapsing_column_stays_coarse_inside),
          cmocka_unit_test(nothing_creeps_between_a_solid_and_a_wall),
          cmocka_unit_test(a_solve_cut_short_is_counted_and_stays_finite),
          cmocka_unit_test(a_mesh_past_its_capacity_coarsens_and_says_so),
          cmocka_unit_test(liquid_in_a_solid_or_outside_is_clipped_with_a_warning),
          cmocka_unit_test(impossible_scenes_are_refused_with_a_remedy),
          cmocka_unit_test(a_sheet_holds_water_and_a_thin_wall_is_reported),
          cmocka_unit_test(water_thrown_into_a_corner_survives), cmocka_unit_test(oil_rises_through_water),
          cmocka_unit_test(the_surface_is_fine_where_it_is_curved_and_seen),
          cmocka_unit_test(a_splash_is_heard_and_a_calm_pool_is_not), cmocka_unit_test(rays_and_views_show_the_pool))
