/* Playing with the built-in jelly characters. */
#include "sandbox/support/driver.h"

static hg_sandbox *play(const char *scene) {
    hg_sandbox *sandbox = drive_scene(hg_scene_builtin_text(scene));
    drive_frames(75);
    return sandbox;
}

TEST(a_tap_hops_the_droplet) {
    play("droppie");
    float before = state_of("droppie").position.y, peak = 0;
    drive_tap(place_of("droppie"));
    for (int i = 0; i < 10; i++) {
        drive_frames(2);
        peak = fmaxf(peak, state_of("droppie").position.y);
    }
    assert_near(param_of("droppie", "hop").x, 1, 0);
    assert_true(peak > before + 0.01);
}

TEST(the_stick_walks_the_baby_and_the_camera_follows_except_in_a_grab) {
    hg_sandbox *sandbox = play("jelly-baby");
    hg_sandbox_stick(sandbox, 1, 0);
    drive_frames(45);
    hg_sandbox_stick(sandbox, 0, 0);
    assert_true(state_of("baby").position.x > 0.06);
    assert_true(answer_vec3("view", "target").x > 0.03);

    drive_frames(30);
    drive_drag(0, (hg_vec2){160, 90}, (hg_vec2){-60, -75}, 8, 0);
    hg_vec3 held = answer_vec3("view", "target");
    drive_frames(15);
    assert_near(hg_distance(answer_vec3("view", "target"), held), 0, 1e-4);
    assert_true(state_of("baby").position.y > 0.045);

    /* As when the tab has been hidden for a minute. */
    assert_ok(drive_after(60));
    drive_key("Escape");
    drive_frames(5);
    assert_true(hg_length(state_of("baby").velocity) < 1);
    assert_near(state_of("baby").volume, 178e-6, 5e-6);
}

TEST(the_cursor_offers_a_grab_and_a_lost_pointer_lets_go) {
    hg_sandbox *sandbox = play("jelly-baby");
    hg_vec2 place = place_of("baby");
    hg_sandbox_pointer(sandbox, HG_POINTER_MOVE, 0, 160, 8, 0);
    drive_frames(10);
    assert_string_equal(answer_text("status", "cursor"), "default");
    hg_sandbox_pointer(sandbox, HG_POINTER_MOVE, 0, place.x, place.y, 0);
    drive_frames(10);
    assert_string_equal(answer_text("status", "cursor"), "grab");

    /* The pointer sinks below the table, so the baby is dragged along it. */
    drive_drag(0, place, (hg_vec2){110, 75}, 20, 0);
    drive_frames(10);
    assert_string_equal(answer_text("status", "cursor"), "grabbing");
    hg_object_stats dragged = state_of("baby");
    assert_true(dragged.position.x > 0.03);
    assert_between(dragged.bounds.min.y, -0.0005, 0.003);

    hg_sandbox_pointer(sandbox, HG_POINTER_MOVE, 0, -5e6f, -5e6f, 0);
    drive_frames(6);
    hg_sandbox_pointer(sandbox, HG_POINTER_CANCEL, 0, NAN, NAN, 0);
    drive_frames(10);
    assert_string_not_equal(answer_text("status", "cursor"), "grabbing");
    assert_true(hg_length(state_of("baby").velocity) < 2);
    assert_near(state_of("baby").volume, 178e-6, 8e-6);
}

TEST_MAIN(cmocka_unit_test(the_cursor_offers_a_grab_and_a_lost_pointer_lets_go),
          cmocka_unit_test(a_tap_hops_the_droplet),
          cmocka_unit_test(the_stick_walks_the_baby_and_the_camera_follows_except_in_a_grab))
