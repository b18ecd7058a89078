/* Reaching into a running world of bodies, and what bad input is told. */
#include "exchange/view.h"
#include "support/scene.h"

#define ON_PROCESSOR(objects) "{'version': 1, 'bodies': {'processor': '%s'}, 'objects': [" objects "]}"

TEST(forces_and_impulses_obey_newton) {
    hg_world *world = test_world(IN_SPACE("{'name': 'cubes', 'type': 'body', 'shape': {'box': [1, 1, 1]}, 'mass': 6, "
                                          "'repeat': {'count': [3, 1, 1], 'gap': 4}}"));
    hg_object_id id = test_find(world, "cubes");
    hg_vec3 edge = hg_v3(0, 0.5f, 0);
    assert_ok(hg_body_apply_force(world, id, 0, hg_v3(0, 0, 180), NULL));
    assert_ok(hg_body_apply_force(world, id, 0, hg_v3(0, 0, 180), NULL));
    assert_ok(hg_body_apply_impulse(world, id, 1, hg_v3(0, 0, 3), &edge));
    assert_ok(hg_body_apply_torque(world, id, 2, hg_v3(0, 60, 0)));
    assert_ok(hg_body_apply_angular_impulse(world, id, 2, hg_v3(0, 2, 0)));
    assert_ok(hg_world_advance(world, 3));
    assert_near(state_of(world, "cubes", 0).velocity.z, 1, 1e-4);
    assert_near(state_of(world, "cubes", 1).velocity.z, 0.5, 1e-4);
    assert_near(state_of(world, "cubes", 1).spin.x, 1.5, 1e-4);
    assert_near(state_of(world, "cubes", 2).spin.y, 3, 1e-4);

    hg_pose pose = {{1, 20, 3}, hg_quat_from_angles(hg_v3(0, 40, 0))};
    assert_ok(hg_body_set_pose(world, id, 0, pose));
    assert_near(hg_distance(state_of(world, "cubes", 0).position, pose.position), 0, 1e-5);
    assert_near(state_of(world, "cubes", 0).rotation.y, pose.rotation.y, 1e-5);
    hg_pose_buffer poses = {.size = sizeof poses};
    assert_ok(hg_body_get_pose_buffer(world, id, &poses));
    assert_true(poses.buffer && poses.count == 3 && poses.stride == 48);
    finish(world);
}

static hg_object_id add_box(hg_world *world, const char *name, hg_vec3 position) {
    hg_object_id id;
    assert_ok(hg_object_create(world, "body", &id));
    assert_ok(hg_object_set_text(world, id, "name", name));
    assert_ok(hg_object_set_vec3(world, id, "position", position));
    return id;
}

TEST(bodies_and_joints_come_and_go_while_running) {
    hg_world *world = test_world(SCENE("{'name': 'base', 'type': 'body', 'position': [0, 0.1, 0]}"));
    test_advance(world, 1.5);
    add_box(world, "top", hg_v3(0, 0.5f, 0));
    test_advance(world, 1.8);
    assert_near(test_object(world, "top").position.y, 0.3, 0.002);

    /* The weld takes hold where the two are now. */
    hg_object_id weld, base = test_find(world, "base");
    assert_ok(hg_object_create(world, "joint", &weld));
    assert_ok(hg_object_set_text(world, weld, "kind", "weld"));
    assert_ok(hg_object_set_text(world, weld, "a", "top"));
    assert_ok(hg_object_set_text(world, weld, "b", "base"));
    assert_ok(hg_body_apply_impulse(world, test_find(world, "top"), 0, hg_v3(0, 4 * state_of(world, "top", 0).mass, 0),
                                    NULL));
    test_advance(world, 0.2);
    assert_near(test_object(world, "base").position.y, 0.3, 0.02);
    test_advance(world, 1.6);

    assert_ok(hg_object_destroy(world, base));
    add_box(world, "next", hg_v3(3, 0.1f, 0));
    test_advance(world, 0.5);
    assert_near(test_object(world, "top").position.y, 0.1, 0.002);
    assert_near(test_object(world, "next").position.x, 3, 0.001);
    assert_status(hg_body_apply_force(world, base, 0, hg_splat(1), NULL), HG_ERROR_STALE);
    assert_status(hg_body_apply_force(world, weld, 0, hg_splat(1), NULL), HG_ERROR_INVALID);
    assert_status(hg_body_apply_force(world, test_find(world, "top"), 1, hg_splat(1), NULL), HG_ERROR_INVALID);
    assert_status(hg_body_apply_force(world, test_find(world, "top"), 0, hg_splat(NAN), NULL), HG_ERROR_INVALID);
    finish(world);
}

static hg_hit cast(hg_world *world, hg_vec3 origin) {
    hg_ticket ticket;
    hg_hit hit;
    assert_ok(hg_rays_request(world, &(hg_ray){origin, {0, -1, 0}, 100}, 1, &ticket));
    assert_ok(hg_device_wait(test_device()));
    assert_ok(hg_rays_collect(world, ticket, &hit));
    return hit;
}

static void check_grip(const char *processor) {
    hg_world *world =
        test_world(ON_PROCESSOR("{'name': 'boxes', 'type': 'body', 'position': [0, 0.1, 0], 'repeat': {'count': "
                                "[3, 2, 1], 'spacing': [1, 0.2, 1]}}"),
                   processor);
    test_advance(world, 1.5);
    assert_int_equal(cast(world, hg_v3(0.5f, 5, 0)).object.index, 0);
    hg_hit hit = cast(world, hg_v3(1, 5, 0));
    assert_int_equal(hit.object.index, test_find(world, "boxes").index);
    assert_int_equal(hit.copy, 5);
    assert_near(hit.distance, 4.6, 0.002);
    assert_near(hit.normal.y, 1, 1e-3);
    assert_ok(hg_grip_begin(world, 0, &hit));
    assert_ok(hg_grip_move(world, 0, hg_v3(1, 1.5f, 0)));
    test_advance(world, 1);
    assert_near(state_of(world, "boxes", 5).position.y, 1.4, 0.02);
    assert_ok(hg_grip_end(world, 0));
    test_advance(world, 1);
    assert_near(state_of(world, "boxes", 5).position.y, 0.3, 0.01);
    finish(world);
}

TEST(a_ray_finds_a_body_and_a_grip_lifts_it) {
    check_grip("gpu");
    check_grip("cpu");
}

static void check_landing(const char *processor) {
    hg_world *world = test_world(
        ON_PROCESSOR("{'name': 'box', 'type': 'body', 'position': [0, 0.6, 0], 'mass': 2, 'restitution': 0}"),
        processor);
    hg_audio *audio;
    assert_ok(hg_audio_create(48000, &audio));
    int heard = 0;
    float samples[1600], loudest = 0;
    for (int tick = 0; tick < 40; tick++) {
        const hg_event *events;
        assert_ok(hg_world_advance(world, 1));
        for (uint32_t i = 0, count = hg_world_get_events(world, &events); i < count; i++, heard++) {
            assert_int_equal(events[i].kind, HG_EVENT_CONTACT);
            assert_int_equal(events[i].objects[0].index, test_find(world, "box").index);
            assert_near(events[i].strength, 2 * sqrt(9.81), 0.15);
            assert_near(events[i].position.y, 0, 0.02);
        }
        hg_audio_follow(audio, world);
        hg_audio_render(audio, samples, HG_COUNT(samples) / 2);
        for (size_t i = 0; i < HG_COUNT(samples); i++) loudest = fmaxf(loudest, fabsf(samples[i]));
        assert_true(heard || loudest == 0);
    }
    assert_int_equal(heard, 1);
    assert_true(loudest > 0.01f);
    assert_near(test_figure(world, "bodies.floor_force"), 2 * 9.81, 0.2);
    assert_near(test_figure(world, "bodies.contacts"), 1, 0);
    hg_audio_destroy(audio);
    finish(world);
}

TEST(a_landing_is_one_event_with_its_impulse_and_is_heard) {
    check_landing("gpu");
    check_landing("cpu");
}

static void read_tints(hg_world *world, uint32_t tints[3]) {
    const hg_views *views;
    wgsl_view_instance drawn[3];
    assert_ok(hg_world_get_views(world, 0, &views));
    hg_span span = views->instances.items[0].instances;
    assert_ok(hg_buffer_read_now(span.buffer, span.first * sizeof *drawn, drawn, sizeof drawn));
    for (int i = 0; i < 3; i++) tints[i] = drawn[i].color;
}

TEST(a_palette_spreads_over_copies_and_changes_live) {
    hg_world *world = test_world(
        SCENE("{'name': 'row', 'type': 'body', 'repeat': {'count': [3, 1, 1]}, 'look': {'palette': 'rainbow'}}"));
    uint32_t tints[3];
    read_tints(world, tints);
    assert_true((tints[0] & 255) > 200 && (tints[1] >> 8 & 255) > 150 && (tints[2] >> 16 & 255) > 200);
    assert_ok(hg_object_set_text(world, test_find(world, "row"), "look.spread", "radius"));
    read_tints(world, tints);
    assert_true(tints[0] == tints[2] && tints[0] != tints[1]);
    assert_ok(hg_object_set_text(world, test_find(world, "row"), "look.palette", "none"));
    read_tints(world, tints);
    assert_int_equal(tints[0] & tints[1] & tints[2], UINT32_MAX);
    finish(world);
}

TEST(bad_input_is_named) {
    static const struct {
        const char *objects, *message;
    } cases[] = {
        {"{'type': 'body', 'mass': 0}", "mass"},
        {"{'type': 'body', 'mass': -1}", "mass"},
        {"{'type': 'body', 'density': 0}", "density"},
        {"{'type': 'body', 'shape': {'sphere': -1}}", "sphere"},
        {"{'type': 'body', 'hulls': 0}", "hulls"},
        {"{'type': 'body', 'shape': {'box': [1, 0, 1]}}", "box"},
        {"{'type': 'body', 'shape': {'hull': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}}", "degenerate"},
        {"{'name': 'crate', 'type': 'body'}, {'type': 'joint', 'a': 'crat'}", "crate"},
        {"{'name': 'a', 'type': 'body'}, {'type': 'joint', 'a': 'a', 'b': 'a'}", "itself"},
        {"{'name': 'a', 'type': 'body'}, {'type': 'joint', 'a': 'a', 'copy_a': 2}", "copy_a"},
        {"{'name': 'a', 'type': 'body'}, {'type': 'joint', 'a': 'a', 'axis': [0, 0, 0]}", "axis"},
        {"{'name': 'a', 'type': 'cloth'}, {'type': 'joint', 'kind': 'weld', 'a': 'a'}", "do not turn"},
        {"{'type': 'joint'}", "joins nothing"},
        {"{'type': 'rope', 'end': [5, 0, 0], 'length': 1}", "lengthen"},
        {"{'type': 'soft', 'shape': {'sheet': [1, 1]}}", "open"},
        {"{'type': 'soft', 'cut_by': 'knife'}", "knife"},
        {"{'type': 'cloth', 'cell': 1e-5}", "larger"},
        {"{'type': 'body', 'repeat': {'count': [100, 100, 100]}}", "repeat.count"},
    };
    for (size_t i = 0; i < HG_COUNT(cases); i++) {
        assert_int_not_equal(test_scene_status(SCENE("%s"), cases[i].objects), HG_OK);
        assert_contains(hg_last_error(), cases[i].message);
    }
}

TEST_MAIN(cmocka_unit_test(forces_and_impulses_obey_newton),
          cmocka_unit_test(bodies_and_joints_come_and_go_while_running),
          cmocka_unit_test(a_ray_finds_a_body_and_a_grip_lifts_it),
          cmocka_unit_test(a_landing_is_one_event_with_its_impulse_and_is_heard),
          cmocka_unit_test(a_palette_spreads_over_copies_and_changes_live), cmocka_unit_test(bad_input_is_named))
