/* The sandbox as a mouse, fingers and a keyboard meet it, in a scene that needs no solver. */
#include "sandbox/pacing.h"
#include "sandbox/support/driver.h"

static const char props[] =
    "{'version': 1, 'camera': {'position': [0, 1, 4], 'target': [0, 1, 0]}, 'objects': ["
    "{'name': 'ball', 'type': 'collider', 'shape': {'sphere': 0.3}, 'position': [0, 1, 0]},"
    "{'name': 'pane', 'type': 'collider', 'shape': {'box': [3, 2, 0.02]}, 'position': [0, 1, 0.6], "
    " 'look': {'transmission': 1}}]}";

static const hg_vec2 corner = {10, 10};

static double tick(void) { return answer_number("status", "tick"); }

static float camera_distance(void) {
    return hg_distance(answer_vec3("view", "position"), answer_vec3("view", "target"));
}

TEST(time_is_paused_stepped_slowed_and_never_chased) {
    drive_scene(props);
    drive_frames(60);
    assert_near(tick(), 60, 0);
    assert_ok(drive_after(30));
    assert_near(tick(), 62, 0);
    drive_key("Space");
    drive_frames(5);
    drive_key("Period");
    drive_frames(5);
    assert_near(tick(), 63, 0);
    drive_key("KeyP");
    drive_key("KeyT");
    drive_frames(40);
    assert_near(tick(), 73, 0);
    drive_key("KeyR");
    assert_near(tick(), 0, 0);
}

TEST(the_background_orbits_and_two_fingers_pinch) {
    hg_sandbox *sandbox = drive_scene(props);
    drive_drag(0, corner, (hg_vec2){30, 0}, 3, 0);
    drive_lift(0, (hg_vec2){40, 10});
    assert_true(answer_vec3("view", "position").x < -2);
    assert_near(camera_distance(), 4, 1e-4);
    drive_key("KeyC");
    drive_drag(1, corner, (hg_vec2){0}, 2, HG_INPUT_TOUCH);
    drive_drag(2, (hg_vec2){110, 10}, (hg_vec2){100, 0}, 40, HG_INPUT_TOUCH);
    drive_frames(30);
    assert_near(camera_distance(), 2, 0.05);
    assert_true(answer_vec3("view", "target").x < -0.2);
    drive_command("camera", "home");
    drive_key("KeyF");
    hg_sandbox_key(sandbox, "KeyW", true, 0);
    drive_frames(30);
    assert_near(answer_vec3("view", "position").z, 4 - 0.5 * 4 / 1.6, 0.01);
}

TEST(a_prop_behind_glass_follows_the_pointer) {
    drive_scene(props);
    hg_vec2 from = place_of("ball");
    drive_drag(0, from, (hg_vec2){50, -20}, 10, 0);
    drive_lift(0, (hg_vec2){from.x + 50, from.y - 20});
    drive_frames(30);
    assert_near(place_of("ball").x, from.x + 50, 5);
    assert_near(place_of("ball").y, from.y - 20, 3);
    assert_string_equal(answer_text("status", "selection"), "ball");
    drive_tap(corner);
    assert_string_equal(answer_text("status", "selection"), "");
}

static void pull_handle(const char *key, hg_vec2 offset, hg_vec2 by) {
    hg_vec2 at = {place_of("ball").x + offset.x, place_of("ball").y + offset.y};
    drive_key(key);
    drive_drag(0, at, by, 3, 0);
    drive_lift(0, (hg_vec2){at.x + by.x, at.y + by.y});
    drive_frames(30);
}

TEST(the_gizmo_moves_sizes_and_turns_along_one_axis) {
    drive_scene(props);
    drive_command("select", "ball");
    pull_handle("KeyR", (hg_vec2){0, -45}, (hg_vec2){9, -54});
    assert_near(hg_distance(param_of("ball", "scale"), hg_v3(1, 2, 1)), 0, 0.02);
    assert_true(tick() > 30);
    pull_handle("KeyE", (hg_vec2){38, -38}, (hg_vec2){-20, -20});
    assert_near(hg_distance(param_of("ball", "rotation"), hg_v3(0, 0, sinf(28.3f / 54 / 2))), 0, 0.02);
    pull_handle("KeyW", (hg_vec2){45, 0}, (hg_vec2){36, 25});
    assert_near(hg_distance(param_of("ball", "position"), hg_v3(36 * 8 * tanf(17.5f * HG_RADIANS) / 180, 1, 0)), 0,
                0.01);
    drive_key("Escape");
    drive_key("KeyR");
    assert_near(tick(), 0, 0);
}

TEST(a_link_brings_back_an_edited_scene) {
    hg_sandbox *sandbox = drive_scene(props);
    drive_command("add", "capsule");
    drive_command("set", "capsule1.name=\"a \\\"b\\\" <ü>\"");
    drive_command("select", "pane");
    drive_key("Delete");
    char *scene = hg_duplicate_text(hg_sandbox_query(sandbox, "scene", NULL));
    char *link = hg_duplicate_text(answer_text("link", ""));
    sandbox = drive_scene("{'version': 1}");
    drive_command("open_link", link);
    assert_string_equal(hg_sandbox_query(sandbox, "scene", NULL), scene);
    assert_null(strstr(scene, "pane"));
    assert_contains(hg_sandbox_query(sandbox, "objects", NULL), "<ü>");
    hg_free(scene);
    hg_free(link);
}

TEST(bad_input_leaves_the_running_scene_alone) {
    hg_sandbox *sandbox = drive_scene(props);
    hg_world *world = hg_sandbox_get_world(sandbox);
    hg_scene_def def = hg_scene_def_default();
    def.text = "{\"version\": 1, \"objects\": [";
    def.length = strlen(def.text);
    assert_status(hg_sandbox_load(sandbox, &def), HG_ERROR_INVALID);
    assert_status(hg_sandbox_command(sandbox, "open_link", "#json=e30*"), HG_ERROR_INVALID);
    assert_status(hg_sandbox_command(sandbox, "open", "no-such-scene"), HG_ERROR_UNKNOWN);
    assert_status(hg_sandbox_command(sandbox, "set", "ball.friction=-3"), HG_ERROR_INVALID);
    assert_status(hg_sandbox_command(sandbox, "speed", "fast"), HG_ERROR_INVALID);
    assert_status(hg_sandbox_command(sandbox, "paus", NULL), HG_ERROR_UNKNOWN);
    assert_contains(hg_last_error(), "\"pause\"");
    assert_null(hg_sandbox_query(sandbox, "panel", "nobody"));
    hg_sandbox_pointer(sandbox, HG_POINTER_DOWN, 0, NAN, 1e30f, 0);
    hg_sandbox_wheel(sandbox, INFINITY);
    drive_frames(3);
    assert_ptr_equal(hg_sandbox_get_world(sandbox), world);
    assert_near(tick(), 3, 0);
    assert_near(camera_distance(), 4, 1e-5);
}

TEST(a_still_scene_costs_the_gpu_nothing) {
    hg_sandbox *sandbox = drive_scene(props);
    hg_device_usage before = {.size = sizeof before}, after = before;
    drive_frames(90);
    assert_ok(hg_device_get_usage(test_device(), &before));
    drive_frames(90);
    assert_ok(hg_device_get_usage(test_device(), &after));
    assert_true(answer_number("status", "asleep"));
    assert_int_equal(after.submissions, before.submissions);
    assert_contains(hg_sandbox_query(sandbox, "panel", "ball"), "\"label\": \"Roughness\"");
    assert_string_equal(answer_text("gallery", "0.name"), "torch");
}

static bool watch(hg_governor *governor, float frame_seconds, float seconds) {
    bool hopeless = false;
    for (int i = 0; i < (int)(seconds / frame_seconds); i++)
        hopeless |= hg_governor_watch(governor, frame_seconds, 0.025f, 4);
    return hopeless;
}

TEST(resolution_falls_while_frames_stay_slow_and_recovers) {
    hg_governor governor = {0};
    hg_governor_watch(&governor, 9, 0.025f, 4);
    assert_false(watch(&governor, 0.016f, 10));
    assert_near(hg_governor_scale(&governor), 1, 0);
    assert_false(watch(&governor, 0.03f, 5));
    assert_between(hg_governor_scale(&governor), 0.6, 0.9);
    assert_true(watch(&governor, 0.03f, 10));
    watch(&governor, 0.016f, 30);
    assert_near(hg_governor_scale(&governor), 1, 0);
}

TEST(the_speed_trial_picks_a_tier_by_the_clock) {
    hg_speed_trial trial = {0};
    hg_quality tier = HG_QUALITY_ULTRA;
    /* By this clock, each round takes two seconds longer than the one before. */
    for (int frame = 0; !hg_speed_trial_run(&trial, test_device(), frame * frame, &tier); frame++)
        assert_ok(hg_device_wait(test_device()));
    assert_int_equal(tier, HG_QUALITY_LOW);
    assert_int_equal(hg_tier_for_bandwidth(300e9), HG_QUALITY_MEDIUM);
    assert_int_equal(hg_tier_for_bandwidth(3e12), HG_QUALITY_HIGH);
    drive_scene(NULL);
}

TEST_MAIN(cmocka_unit_test(time_is_paused_stepped_slowed_and_never_chased),
          cmocka_unit_test(the_background_orbits_and_two_fingers_pinch),
          cmocka_unit_test(a_prop_behind_glass_follows_the_pointer),
          cmocka_unit_test(the_gizmo_moves_sizes_and_turns_along_one_axis),
          cmocka_unit_test(a_link_brings_back_an_edited_scene),
          cmocka_unit_test(bad_input_leaves_the_running_scene_alone),
          cmocka_unit_test(a_still_scene_costs_the_gpu_nothing),
          cmocka_unit_test(resolution_falls_while_frames_stay_slow_and_recovers),
          cmocka_unit_test(the_speed_trial_picks_a_tier_by_the_clock))
