/* Pinches and hands, as any host's headset would send them. */
#include "sandbox/skin.h"
#include "sandbox/support/driver.h"

static const char scene[] = "{'version': 1, 'camera': {'position': [0, 1, 4], 'target': [0, 1, 0]}, 'objects': ["
                            "{'name': 'ball', 'type': 'collider', 'shape': {'sphere': 0.3}, 'position': [0, 1, 0]}]}";

static const hg_vec3 eyes = {0, 1.5f, 0}, nowhere = {0, 2, -3};
static hg_sandbox *sandbox;

static hg_mat4 matrix_of(hg_pose pose) { return hg_mat4_from_pose(pose, hg_splat(1)); }

static void enter(void) {
    assert_ok(hg_sandbox_xr_begin(sandbox, true));
    hg_sandbox_xr_head(sandbox, matrix_of((hg_pose){eyes, HG_QUAT_IDENTITY}).m);
    drive_frames(6);
}

static void start(void) {
    sandbox = drive_scene(scene);
    enter();
}

/* A ray from the eyes to a point, carried aside by `shift`. */
static void pinch(hg_pointer_action action, int32_t id, hg_vec3 at, hg_vec3 shift) {
    hg_pose ray = {hg_add(eyes, shift), hg_quat_between(hg_v3(0, 0, -1), hg_normalize(hg_sub(at, eyes)))};
    hg_sandbox_xr_pinch(sandbox, action, id, matrix_of(ray).m, NULL);
    drive_frames(1);
}

static void carry(int32_t id, hg_vec3 at, hg_vec3 by) {
    pinch(HG_POINTER_DOWN, id, at, hg_splat(0));
    for (int i = 1; i <= 30; i++) pinch(HG_POINTER_MOVE, id, at, hg_scale(by, (float)i / 30));
}

static void press_button(const char *name) {
    char path[32];
    for (int i = 0;; i++) {
        snprintf(path, sizeof path, "xr.buttons.%d.name", i);
        bool found = strcmp(answer_text("view", path), name) == 0;
        snprintf(path, sizeof path, "xr.buttons.%d.position", i);
        hg_vec3 position = answer_vec3("view", path);
        if (!found) continue;
        pinch(HG_POINTER_DOWN, 9, position, hg_splat(0));
        assert_string_equal(answer_text("view", "xr.pinches.0"), "button");
        pinch(HG_POINTER_UP, 9, position, hg_splat(0));
        return;
    }
}

static double yaw(void) { return answer_number("view", "xr.yaw"); }

TEST(a_miss_turns_the_scene_which_coasts_and_can_be_caught) {
    start();
    assert_near(hg_distance(answer_vec3("view", "xr.centre"), hg_v3(0, 1.09f, -0.48f)), 0, 1e-5);
    carry(1, nowhere, hg_v3(0.1f, 0, 0));
    assert_near(yaw(), 0.4, 1e-4);
    pinch(HG_POINTER_UP, 1, nowhere, hg_splat(0));
    drive_frames(300);
    assert_near(yaw(), 0.4 + 0.8 / log(100), 0.002);
    carry(1, nowhere, hg_v3(0.1f, 0, 0));
    pinch(HG_POINTER_UP, 1, nowhere, hg_splat(0));
    pinch(HG_POINTER_DOWN, 2, nowhere, hg_splat(0));
    double caught = yaw();
    drive_frames(30);
    assert_near(yaw(), caught, 0);
}

TEST(a_pinch_keeps_its_first_meaning) {
    start();
    hg_vec3 centre = answer_vec3("view", "xr.centre"), beside = hg_add(centre, hg_v3(-0.2f, 0, 0));
    carry(1, beside, hg_v3(0.2f, 0, 0));
    assert_string_equal(answer_text("view", "xr.pinches.0"), "turn");
    assert_near(hg_distance(param_of("ball", "position"), hg_v3(0, 1, 0)), 0, 0);
    pinch(HG_POINTER_CANCEL, 1, beside, hg_splat(0));
    double turned = yaw();
    carry(1, centre, hg_v3(0, 0.1f, 0));
    drive_frames(20);
    assert_string_equal(answer_text("view", "xr.pinches.0"), "obstacle");
    assert_near(param_of("ball", "position").y, 1 + 0.1 * answer_number("view", "xr.magnification"), 0.005);
    assert_near(yaw(), turned, 0);
}

TEST(two_pinches_pan_and_scale) {
    start();
    pinch(HG_POINTER_DOWN, 1, nowhere, hg_v3(-0.1f, 0, 0));
    pinch(HG_POINTER_DOWN, 2, nowhere, hg_v3(0.1f, 0, 0));
    pinch(HG_POINTER_MOVE, 2, nowhere, hg_v3(0.2f, 0, 0));
    assert_string_equal(answer_text("view", "xr.pinches.1"), "pair");
    assert_near(answer_number("view", "xr.size"), 0.63, 1e-5);
    assert_near(answer_vec3("view", "xr.centre").x, 1.15 * 0.05, 1e-5);
    assert_near(yaw(), 0, 0);
}

TEST(the_strip_the_keys_and_a_double_tap_share_one_mode) {
    start();
    press_button("size");
    assert_string_equal(answer_text("status", "gizmo"), "size");
    hg_vec3 centre = answer_vec3("view", "xr.centre");
    carry(1, centre, hg_scale(hg_normalize(hg_sub(centre, eyes)), 0.1f));
    pinch(HG_POINTER_UP, 1, centre, hg_splat(0));
    assert_near(param_of("ball", "scale").x, exp(0.24), 1e-3);
    for (int i = 0; i < 4; i++) pinch(i % 2 ? HG_POINTER_UP : HG_POINTER_DOWN, 1, nowhere, hg_splat(0));
    assert_string_equal(answer_text("status", "gizmo"), "move");
    drive_key("KeyE");
    assert_string_equal(answer_text("status", "gizmo"), "turn");
    press_button("scenes");
    assert_string_equal(answer_text("view", "xr.buttons.6.name"), "torch");
    press_button("more");
    assert_string_equal(answer_text("view", "xr.buttons.6.name"), answer_text("gallery", "12.name"));
}

TEST(jumping_and_broken_poses_fling_nothing) {
    start();
    const float broken[16] = {NAN}, zero[16] = {0};
    pinch(HG_POINTER_DOWN, 1, nowhere, hg_splat(0));
    pinch(HG_POINTER_MOVE, 1, nowhere, hg_v3(2, 0, 0));
    hg_sandbox_xr_pinch(sandbox, HG_POINTER_MOVE, 1, broken, broken);
    hg_sandbox_xr_pinch(sandbox, HG_POINTER_MOVE, 1, zero, NULL);
    hg_sandbox_xr_head(sandbox, broken);
    assert_ok(drive_after(20));
    pinch(HG_POINTER_UP, 1, nowhere, hg_splat(0));
    drive_frames(10);
    assert_near(yaw(), 0, 0);
}

static void show_hand(hg_vec3 wrist) {
    hg_pose joints[HG_HAND_JOINTS];
    hg_mat4 matrices[HG_HAND_JOINTS];
    float radii[HG_HAND_JOINTS];
    hg_hand_pose(1, 0, joints, radii);
    for (int j = 0; j < HG_HAND_JOINTS; j++)
        matrices[j] = matrix_of((hg_pose){hg_add(wrist, joints[j].position), joints[j].rotation});
    hg_sandbox_xr_hand(sandbox, 1, (const float *)matrices, radii);
    drive_frames(1);
}

TEST(a_visit_leaves_nothing_behind) {
    sandbox = drive_scene(scene);
    drive_command("quality", "high");
    char *before = hg_duplicate_text(hg_sandbox_query(sandbox, "scene", NULL));
    for (int visit = 0; visit < 2; visit++) {
        enter();
        assert_string_equal(answer_text("status", "quality"), "medium");
        show_hand(hg_v3(0.2f, 1.1f, -0.3f));
        assert_near(answer_number("view", "xr.bones"), 24, 0);
        assert_string_equal(hg_sandbox_query(sandbox, "scene", NULL), before);
        hg_sandbox_xr_hand(sandbox, 1, NULL, NULL);
        drive_frames(1);
        assert_near(answer_number("view", "xr.bones"), 0, 0);
        show_hand(hg_v3(0.2f, 1.1f, -0.3f));
        assert_ok(hg_sandbox_xr_end(sandbox));
        assert_string_equal(answer_text("status", "quality"), "high");
    }
    hg_free(before);
    drive_scene(NULL);
}

TEST(the_glass_hand_follows_its_fingers_and_fades_at_the_wrist) {
    hg_skin skin = {0};
    hg_pose joints[HG_HAND_JOINTS];
    float radii[HG_HAND_JOINTS];
    assert_ok(hg_skin_model(&skin, 0));
    hg_hand_pose(0, 1, joints, radii);
    hg_skin_pose(&skin, joints, 1);
    for (int j = 0; j < HG_HAND_JOINTS; j += j ? 5 : 4) {
        uint32_t nearest = 0;
        for (uint32_t v = 0; v < skin.mesh.vertex_count; v++)
            if (hg_distance(skin.mesh.positions[v], joints[j].position) <
                hg_distance(skin.mesh.positions[nearest], joints[j].position))
                nearest = v;
        assert_between(hg_distance(skin.mesh.positions[nearest], joints[j].position), 0.003, radii[j]);
        assert_near(skin.opacity[nearest], j > 0, 0.02);
    }
    hg_skin_free(&skin);
}

TEST_MAIN(cmocka_unit_test(a_miss_turns_the_scene_which_coasts_and_can_be_caught),
          cmocka_unit_test(a_pinch_keeps_its_first_meaning), cmocka_unit_test(two_pinches_pan_and_scale),
          cmocka_unit_test(the_strip_the_keys_and_a_double_tap_share_one_mode),
          cmocka_unit_test(jumping_and_broken_poses_fling_nothing), cmocka_unit_test(a_visit_leaves_nothing_behind),
          cmocka_unit_test(the_glass_hand_follows_its_fingers_and_fades_at_the_wrist))
