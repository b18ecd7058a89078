/* Fills, emitters, drains, queries, sound, checkpoints and bad input. */
#include "support/test.h"
#include "validate/mpm_particles.h"
#include "world/world.h"

#define BOX "'version':1,'mpm':{'cell':0.05,'bounds':[[0,0,0],[0.4,0.8,0.4]]}"
#define TAP                                                                                                            \
    "{'name':'tap','type':'mpm','material':'water','shape':{'cylinder':[0.05,0.02]},'position':[0.2,0.4,0.2],'flow':"  \
    "0.008,'velocity':[0,-1,0]}"
#define DRAIN "{'type':'mpm','drain':true,'shape':{'sheet':[1,1]},'position':[0.2,0.15,0.2]}"
#define POOL "{'name':'pool','type':'mpm','material':'water','shape':{'box':[0.4,0.15,0.4]},'position':[0.2,0.075,0.2]}"

TEST(a_fill_has_its_shape_s_mass_and_falls_freely) {
    hg_world *world = test_world("{'version':1,'mpm':{'cell':0.05},'objects':[{'name':'sand','type':'mpm','position':["
                                 "0,1,0],'velocity':[0.5,0,0]}]}");
    test_advance(world, 0.25);
    hg_object_stats sand = test_object(world, "sand");
    assert_near(sand.mass, 1600 * 0.008, 1e-3);
    assert_near(sand.volume, 0.008, 2e-4);
    assert_near(sand.velocity.x, 0.5, 1e-4);
    assert_near(sand.velocity.y, -9.81 * 0.25, 2e-3);
    assert_near(sand.position.y, 1 - 9.81 * 0.25 * 0.25 / 2, 3e-3);
    hg_world_destroy(world);
}

TEST(an_emitter_delivers_its_flow_and_a_drain_counts_what_it_takes) {
    hg_world *world = test_world("{" BOX ",'objects':[" TAP "," DRAIN "]}");
    test_advance(world, 0.5);
    hg_object_stats tap = test_object(world, "tap");
    assert_near((double)tap.count + test_figure(world, "mpm.drained"), 0.008 * 0.5 / pow(0.025, 3), 1);
    assert_between(tap.bounds.min.y, 0.14, 0.2);

    particle_cloud cloud = {0};
    assert_ok(cloud_read(world, &cloud));
    bool seen[257] = {0};
    for (size_t i = 0; i < cloud.count; i++) {
        assert_true(cloud.items[i].id < HG_COUNT(seen) && !seen[cloud.items[i].id]);
        seen[cloud.items[i].id] = true;
    }
    assert_int_equal(cloud.count, tap.count);
    hg_free(cloud.items);
    hg_world_destroy(world);
}

TEST(goo_hangs_from_its_nozzle_in_one_rope) {
    hg_world *world =
        test_world("{'version':1,'mpm':{'cell':0.025,'capacity':2000},'objects':[{'name':'rope','type':'mpm','material'"
                   ":'goo','yield_stress':1e5,"
                   "'shape':{'box':[0.08,0.02,0.06]},'position':[0,0.5,0],'flow':0.001,'velocity':[0,-0.4,0]}]}");
    test_advance(world, 0.4);
    /* Let go, it would be on the floor. Held, its tip has come 0.16 m, and a little more by stretch and slip. */
    assert_between(test_object(world, "rope").bounds.min.y, 0.29, 0.345);
    hg_world_destroy(world);
}

TEST(an_emitter_at_capacity_pauses_and_says_so) {
    hg_world *world = test_world("{'version':1,'mpm':{'cell':0.05,'capacity':60},'objects':[" TAP "]}");
    test_advance(world, 0.25);
    assert_int_equal(test_object(world, "tap").count, 60);
    assert_true(test_warned(world, "emitters pause"));
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(objects_come_and_go_while_it_runs) {
    hg_world *world = test_world("{" BOX ",'objects':[" POOL "]}");
    test_advance(world, 0.05);
    hg_object_id sand, ball;
    assert_ok(hg_object_create(world, "mpm", &sand));
    assert_ok(hg_object_set_text(world, sand, "name", "sand"));
    assert_ok(hg_object_set_vec3(world, sand, "position", hg_v3(0.2f, 0.6f, 0.2f)));
    assert_ok(hg_object_create(world, "collider", &ball));
    assert_ok(hg_object_set_vec3(world, ball, "position", hg_v3(0.2f, 0.3f, 0.2f)));
    test_advance(world, 0.05);
    assert_int_equal(test_object(world, "sand").count, 512);
    assert_near(test_object(world, "pool").position.y, 0.075, 0.003);
    assert_ok(hg_object_destroy(world, test_find(world, "pool")));
    test_advance(world, 0.05);
    assert_near(test_figure(world, "mpm.particles"), 512, 0);
    test_no_faults(world);
    hg_world_destroy(world);
}

TEST(rays_meet_the_surface) {
    hg_world *world = test_world("{" BOX ",'objects':[" POOL "]}");
    const hg_ray rays[] = {{{0.2f, 1, 0.2f}, {0, -1, 0}, 5}, {{0.2f, 1, 0.2f}, {0, 1, 0}, 5}};
    hg_hit hits[2];
    hg_ticket ticket;
    assert_ok(hg_rays_request(world, rays, 2, &ticket));
    assert_ok(hg_device_wait(test_device()));
    assert_ok(hg_rays_collect(world, ticket, hits));
    assert_int_equal(hits[0].object.index, test_find(world, "pool").index);
    assert_near(hits[0].position.y, 0.15, 0.015);
    assert_int_equal(hits[1].object.index, 0);
    hg_world_destroy(world);
}

TEST(a_surface_is_offered_for_export) {
    hg_world *world = test_world("{" BOX ",'objects':[" POOL "]}");
    const hg_views *views;
    assert_ok(hg_world_present(world, 0, HG_WANT_SURFACES, &views));
    assert_int_equal(views->meshes.count, 1);
    hg_span span = views->meshes.items[0].vertices;
    uint32_t count = 0;
    assert_ok(hg_buffer_read_now(span.counter, 0, &count, sizeof count));
    wgsl_view_vertex *vertices = hg_alloc(count, sizeof *vertices);
    assert_ok(hg_buffer_read_now(span.buffer, 0, vertices, count * sizeof *vertices));
    float top = 0;
    for (uint32_t i = 0; i < count; i++) top = fmaxf(top, vertices[i].position.y);
    assert_near(top, 0.15, 0.015);
    hg_free(vertices);
    hg_world_destroy(world);
}

static double loudest(hg_world *world, hg_event_kind kind, int ticks) {
    double most = 0;
    for (int tick = 0; tick < ticks; tick++) {
        assert_ok(hg_world_advance(world, 1));
        const hg_event *events;
        for (uint32_t i = hg_world_get_events(world, &events); i-- > 0;)
            if (events[i].kind == kind) most = fmax(most, events[i].strength);
    }
    return most;
}

TEST(only_impacts_make_sound) {
    hg_world *world = test_world("{" BOX ",'objects':[" POOL "]}");
    assert_near(loudest(world, HG_EVENT_SPLASH, 20), 0, 0);
    hg_world_destroy(world);
    static const char *const materials[] = {"water", "sand"};
    for (int i = 0; i < 2; i++) {
        hg_event_kind kind = i ? HG_EVENT_GRAINS : HG_EVENT_SPLASH;
        world = test_world(
            "{" BOX ",'objects':[{'type':'mpm','material':'%s','shape':{'sphere':0.08},'position':[0.2,0.4,0.2]}]}",
            materials[i]);
        assert_near(loudest(world, kind, 15), 0, 0);
        assert_true(loudest(world, kind, 10) > 0.1);
        hg_world_destroy(world);
    }
}

TEST(runs_repeat_and_resume_bit_for_bit) {
    test_repeats("{" BOX ",'objects':[" TAP
                 ",{'type':'mpm','drain':true,'shape':{'sphere':0.08},'position':[0.2,0.05,0.2]},"
                 "{'name':'sand','type':'mpm','position':[0.2,0.1,0.2]},"
                 "{'type':'collider','shape':{'box':[0.3,0.1,0.002]},'position':[0.2,0.1,0.2],'spin':[0,300,0]}]}",
                 0.2);
}

static void refuses(hg_status expected, const char *settings, const char *object, const char *message) {
    assert_status(
        test_scene_status("{'version':1,'mpm':{%s},'objects':[{'name':'it','type':'mpm','position':[0,1,0],%s}]}",
                          settings, object),
        expected);
    assert_contains(hg_last_error(), message);
}

TEST(bad_input_is_refused_with_its_remedy) {
    assert_int_not_equal(test_scene_status("{'version':1,'objects':[{'type':'mpm','material':'mud'}]}"), HG_OK);
    assert_contains(hg_last_error(), "water, goo, sand, snow");
    refuses(HG_ERROR_INVALID, "", "'youngs_modulus':-5", "youngs_modulus");
    refuses(HG_ERROR_INVALID, "", "'poissons_ratio':0.5", "poissons_ratio");
    refuses(HG_ERROR_INVALID, "'cell':0.002", "'youngs_modulus':1e10,'shape':{'sphere':0.01}", "youngs_modulus needs");
    refuses(HG_ERROR_INVALID, "", "'shape':{'sheet':[1,1]}", "no inside");
    refuses(HG_ERROR_INVALID, "", "'drain':true,'flow':1", "keep one");
    refuses(HG_ERROR_INVALID, "'cell':1,'bounds':[[0,0,0],[1,2,1]]", "'density':1000", "under two cells");
    refuses(HG_ERROR_CAPACITY, "'cell':0.0001,'bounds':[[0,0,0],[9,9,9]]", "'density':1000", "use a cell of at least");
    refuses(HG_ERROR_CAPACITY, "'cell':0.005,'bounds':[[-1,0,-1],[1,2,1]]", "'shape':{'box':[1,1,1]}",
            "set mpm.cell to 0.0125 m");
    refuses(HG_ERROR_CAPACITY, "'cell':0.02,'capacity':1000", "'density':1000", "mpm.capacity");
}

TEST(a_refusal_names_a_cell_that_fits_the_whole_scene) {
    const char *scene = "{'version':1,'mpm':{'cell':%g,'capacity':2000,'bounds':[[-2,0,-2],[2,2,2]]},'objects':["
                        "{'type':'mpm','position':[0,1,0]},{'type':'mpm','shape':{'sphere':0.5},'position':[1,1,0]}]}";
    static const double cells[] = {0.0001, 0.02};
    for (size_t i = 0; i < HG_COUNT(cells); i++) {
        assert_status(test_scene_status(scene, cells[i]), HG_ERROR_CAPACITY);
        assert_contains(hg_last_error(), " 0.16 m");
    }
    assert_ok(test_scene_status(scene, 0.16));
}

TEST(settings_that_cannot_work_are_reported) {
    hg_world *world = test_world("{" BOX ",'objects':[{'name':'it','type':'mpm','material':'water','cohesion':9,"
                                 "'sound_speed':1,'viscosity':1,'position':[0.2,0.1,0.2]}]}");
    assert_ok(hg_world_advance(world, 1));
    assert_true(test_warned(world, "has no cohesion"));
    assert_true(test_warned(world, "raise its sound_speed"));
    assert_false(test_warned(world, "viscosity"));
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(a_fill_has_its_shape_s_mass_and_falls_freely),
          cmocka_unit_test(an_emitter_delivers_its_flow_and_a_drain_counts_what_it_takes),
          cmocka_unit_test(goo_hangs_from_its_nozzle_in_one_rope),
          cmocka_unit_test(an_emitter_at_capacity_pauses_and_says_so),
          cmocka_unit_test(objects_come_and_go_while_it_runs), cmocka_unit_test(a_surface_is_offered_for_export),
          cmocka_unit_test(rays_meet_the_surface), cmocka_unit_test(only_impacts_make_sound),
          cmocka_unit_test(runs_repeat_and_resume_bit_for_bit),
          cmocka_unit_test(a_refusal_names_a_cell_that_fits_the_whole_scene),
          cmocka_unit_test(settings_that_cannot_work_are_reported),
          cmocka_unit_test(bad_input_is_refused_with_its_remedy))
