/* Input that reaches the solvers. */
#include "sandbox/support/driver.h"

#define CAMERA "'camera': {'position': [0, 0.6, 1.2], 'target': [0, 0.08, 0]}"

static const char crate[] = "{'version': 1, " CAMERA ", 'objects': [{'name': 'crate', 'type': 'body', "
                            "'shape': {'box': [0.16, 0.16, 0.16]}, 'position': [0, 0.08, 0], 'density': 300}]}";
static const char sand[] =
    "{'version': 1, " CAMERA ", 'mpm': {'cell': 0.04, 'bounds': [[-0.4, 0, -0.2], [0.4, 0.4, 0.2]]}, 'objects': ["
    "{'name': 'sand', 'type': 'mpm', 'material': 'sand', 'shape': {'box': [0.16, 0.08, 0.16]}, "
    "'position': [0, 0.04, 0]}]}";

TEST(a_body_is_lifted_and_thrown) {
    drive_scene(crate);
    hg_vec2 from = place_of("crate");
    drive_drag(0, from, (hg_vec2){60, -60}, 12, HG_INPUT_TOUCH);
    assert_string_equal(answer_text("status", "cursor"), "grabbing");
    drive_lift(0, (hg_vec2){from.x + 60, from.y - 60});
    drive_frames(6);
    assert_string_equal(answer_text("status", "cursor"), "default");
    assert_true(state_of("crate").position.y > 0.15);
    assert_true(state_of("crate").velocity.x > 0.3);
}

TEST(a_shot_box_hits_what_it_is_aimed_at_and_is_not_saved) {
    hg_sandbox *sandbox = drive_scene(crate);
    drive_key("Digit5");
    drive_tap(place_of("crate"));
    drive_frames(20);
    assert_true(state_of("crate").position.z < -0.01);
    assert_null(strstr(hg_sandbox_query(sandbox, "scene", NULL), "3000"));
}

TEST(a_glass_hand_swats_a_box) {
    hg_sandbox *sandbox = drive_scene(crate);
    drive_key("KeyV");
    for (int i = 0; i < 20; i++) {
        hg_sandbox_pointer(sandbox, HG_POINTER_MOVE, 0, 230 - 4 * (float)i, 95, 0);
        drive_frames(1);
    }
    assert_true(state_of("crate").position.x < -0.03);
}

TEST(deleting_a_body_takes_its_joints_too) {
    hg_sandbox *sandbox =
        drive_scene("{'version': 1, " CAMERA ", 'objects': [{'name': 'door', 'type': 'body', 'position': [0, 0.3, 0]},"
                    "{'name': 'post', 'type': 'body', 'position': [1, 0.1, 0]}, {'type': 'joint', 'a': 'door'}]}");
    drive_tap(place_of("door"));
    drive_key("Delete");
    drive_key("KeyR");
    drive_frames(2);
    assert_near(answer_number("status", "tick"), 2, 0);
    assert_null(strstr(hg_sandbox_query(sandbox, "scene", NULL), "joint"));
}

TEST(an_emitter_is_picked_by_its_place) {
    drive_scene("{'version': 1, " CAMERA ", 'mpm': {'cell': 0.04, 'bounds': [[-0.4, 0, -0.2], [0.4, 0.4, 0.2]]}, "
                "'objects': [{'name': 'tap', 'type': 'mpm', 'material': 'sand', 'shape': {'sphere': 0.05}, "
                "'position': [0, 0.25, 0], 'flow': 1e-4}]}");
    drive_command("pause", NULL);
    drive_drag(0, place_of("tap"), (hg_vec2){30, 0}, 3, 0);
    assert_between(param_of("tap", "position").x, 0.1, 0.15);
}

TEST(the_plough_pushes_sand_and_the_probe_sees_it_move) {
    hg_sandbox *sandbox = drive_scene(sand);
    hg_vec2 from = place_of("sand");
    drive_command("tool", "plough");
    drive_drag(0, (hg_vec2){from.x - 35, from.y + 4}, (hg_vec2){45, 0}, 14, 0);
    drive_command("probe", NULL);
    drive_frames(1);
    assert_true(state_of("sand").position.x > 0.015);
    assert_string_equal(answer_text("probe", "fields.0.name"), "particle speed");
    assert_between(answer_number("probe", "fields.0.max"), 0.2, 3);
    assert_near(answer_number("probe", "fields.0.non_finite"), 0, 0);
    assert_near(answer_number("status", "counts.0.count"), (double)state_of("sand").count, 0);

    assert_true(hg_sandbox_command(sandbox, "set", "mpm.cell=0.0001") > HG_PENDING);
    assert_near(param_of("mpm", "cell").x, 0.04, 1e-7);
    drive_scene(NULL);
}

TEST_MAIN(cmocka_unit_test(a_body_is_lifted_and_thrown),
          cmocka_unit_test(a_shot_box_hits_what_it_is_aimed_at_and_is_not_saved),
          cmocka_unit_test(a_glass_hand_swats_a_box), cmocka_unit_test(deleting_a_body_takes_its_joints_too),
          cmocka_unit_test(an_emitter_is_picked_by_its_place),
          cmocka_unit_test(the_plough_pushes_sand_and_the_probe_sees_it_move))
