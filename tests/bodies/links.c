/* Joints, ropes, ragdolls, cloth and soft bodies. */
#include "support/scene.h"

#define ARM(name, z)                                                                                                   \
    "{'name': '" name "', 'type': 'body', 'shape': {'box': [1, 0.1, 0.1]}, 'position': [0.5, 2, " #z "], 'mass': 2},"

static double angle_of(hg_world *world, const char *name) {
    return hg_quat_log(state_of(world, name, 0).rotation).z / HG_RADIANS;
}

/* Each arm's weight turns it with 9.81 N m. */
TEST(hinges_and_welds_hold_stop_drive_and_break) {
    hg_world *world = test_world(SCENE(
        ARM("stopped", 0) ARM("driven", 1) ARM("stalled", 2) ARM("welded", 3) ARM("snapped", 4) ARM("coned", 5) ARM(
            "sprung", 6) "{'type': 'joint', 'kind': 'hinge', 'a': 'stopped', 'anchor': [0, 2, 0], 'limits': [-30, 10]},"
                         "{'name': 'motor', 'type': 'joint', 'kind': 'hinge', 'a': 'driven', 'anchor': [0, 2, 1], "
                         "'motor_speed': 45},"
                         "{'type': 'joint', 'kind': 'hinge', 'a': 'stalled', 'anchor': [0, 2, 2], 'motor_speed': 45, "
                         "'motor_force': 8},"
                         "{'type': 'joint', 'kind': 'weld', 'a': 'welded', 'anchor': [0, 2, 3], 'break_torque': 12},"
                         "{'type': 'joint', 'kind': 'weld', 'a': 'snapped', 'anchor': [0, 2, 4], 'break_torque': 8},"
                         "{'type': 'joint', 'a': 'coned', 'anchor': [0, 2, 5], 'axis': [1, 0, 0], 'cone': 20},"
                         "{'type': 'joint', 'kind': 'weld', 'a': 'sprung', 'anchor': [0, 2, 6], 'turn_stiffness': 200, "
                         "'damping': 0.1}"));
    test_advance(world, 1);
    assert_near(angle_of(world, "stopped"), -30, 0.3);
    assert_near(angle_of(world, "driven"), 45, 0.3);
    assert_between(angle_of(world, "stalled"), -80, -20);
    assert_near(angle_of(world, "welded"), 0, 0.1);
    assert_near(test_object(world, "snapped").position.y, 0.05, 0.01);
    assert_near(angle_of(world, "coned"), -20, 0.3);
    assert_near(angle_of(world, "sprung"), -9.81 / 200 / HG_RADIANS, 0.1);
    assert_near(test_figure(world, "bodies.broken"), 1, 0);
    assert_ok(hg_world_set_number(world, "motor.motor_speed", -45));
    test_advance(world, 0.5);
    assert_near(angle_of(world, "driven"), 22.5, 0.5);
    finish(world);
}

TEST(sliders_and_tethers_keep_to_their_travel) {
    hg_world *world = test_world(SCENE(ARM("slides", 0) ARM("lifts", 1) ARM(
        "tethered",
        2) "{'type': 'joint', 'kind': 'slider', 'a': 'slides', 'axis': [1, 1, 0], 'limits': [-0.5, 0.5]},"
           "{'type': 'joint', 'kind': 'slider', 'a': 'lifts', 'axis': [0, 1, 0], 'motor_speed': 0.25, 'motor_force': "
           "100},"
           "{'type': 'joint', 'kind': 'distance', 'a': 'tethered', 'anchor_b': [0.5, 2.2, 2], 'limits': [0, 1]}"));
    test_advance(world, 1);
    assert_near(hg_distance(test_object(world, "slides").position, hg_v3(0.5f - 0.35355f, 2 - 0.35355f, 0)), 0, 0.002);
    assert_near(angle_of(world, "slides"), 0, 0.1);
    assert_near(test_object(world, "lifts").position.y, 2.25, 0.005);
    assert_near(test_object(world, "tethered").position.y, 1.2, 0.002);
    finish(world);
}

TEST(a_ragdoll_falls_in_one_piece_and_a_weak_rope_parts) {
    hg_world *world = test_world(
        SCENE("{'name': 'doll', 'type': 'ragdoll', 'position': [0, 1.2, 0], 'angles': [30, 0, 10], 'mass': 70},"
              "{'name': 'weight', 'type': 'body', 'position': [4, 0.9, 0], 'mass': 50},"
              "{'type': 'rope', 'position': [4, 2, 0], 'links': 6, 'strength': 300, 'tie_start': 'world', 'tie_end': "
              "'weight'}"));
    test_advance(world, 2.5);
    hg_object_stats doll = test_object(world, "doll");
    assert_near(doll.mass, 70, 0.01);
    assert_between(doll.position.y, 0.05, 0.3);
    assert_between(doll.bounds.min.y, -0.003, 0.003);
    assert_between(test_figure(world, "bodies.joint_gap"), 0, 0.005);
    assert_near(test_object(world, "weight").position.y, 0.1, 0.005);
    finish(world);
}

/* The hinge holds the door 5 cm inside the wall, so both cannot be met. */
TEST(constraints_that_contradict_each_other_stay_calm) {
    hg_world *world =
        test_world(SCENE(ARM("door", 0) "{'type': 'collider', 'shape': {'box': [1, 1, 1]}, 'position': [-0.45, 2, 0]},"
                                        "{'type': 'joint', 'kind': 'hinge', 'a': 'door', 'anchor': [0, 2, 0]}"));
    test_advance(world, 1);
    assert_between(test_figure(world, "bodies.joint_gap"), 0, 0.05);
    assert_between(test_figure(world, "bodies.kinetic_energy"), 0, 1e-3);
    finish(world);
}

#define HAMMOCK                                                                                                        \
    "{'name': 'sheet', 'type': 'cloth', 'position': [0, 1, 0], 'cell': 0.1, 'pin': 'border', 'strength': %g},"         \
    "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.15}, 'position': [0, 1.3, 0], 'mass': 10}"

TEST(cloth_carries_a_ball_unless_it_tears) {
    hg_world *world = test_world(SCENE(HAMMOCK), 0.0);
    test_advance(world, 2);
    assert_between(test_object(world, "ball").position.y, 0.95, 1.2);
    finish(world);
    world = test_world(SCENE(HAMMOCK), 30.0);
    test_advance(world, 1.2);
    assert_true(test_figure(world, "bodies.broken") > 0);
    assert_between(test_object(world, "ball").position.y, 0.14, 0.25);
    finish(world);
}

/* Each is under a third of a cell thick, and falls where no node is. The rod and the blade lie between two rows. */
TEST(small_and_thin_things_do_not_slip_between_nodes) {
    const char *nets[] = {"'type': 'cloth', 'position': [0, 1, 0], 'pin': 'border'",
                          "'type': 'soft', 'shape': {'box': [1, 0.25, 1]}, 'position': [0, 0.875, 0], 'pin': 'bottom'"};
    const char *names[] = {"bead", "die", "rod", "shot"};
    for (size_t n = 0; n < HG_COUNT(nets); n++) {
        hg_world *world = test_world(
            SCENE("{%s, 'cell': 0.25},"
                  "{'name': 'bead', 'type': 'body', 'shape': {'sphere': 0.01}, 'position': [0.125, 1.2, 0.125]},"
                  "{'name': 'die', 'type': 'body', 'shape': {'box': [0.02, 0.02, 0.02]}, 'position': [-0.15, 1.2, 0.1],"
                  " 'angles': [20, 30, 10]},"
                  "{'name': 'rod', 'type': 'body', 'shape': {'capsule': [0.01, 0.6]}, 'position': [0, 1.2, -0.125],"
                  " 'angles': [0, 0, 90]},"
                  "{'name': 'shot', 'type': 'body', 'shape': {'sphere': 0.01}, 'position': [0.1, 2, 0.4],"
                  " 'velocity': [0, -10, 0], 'drag': 3}"),
            nets[n]);
        test_advance(world, 0.8);
        for (size_t i = 0; i < HG_COUNT(names); i++) assert_between(state_of(world, names[i], 0).position.y, 0.95, 1.4);
        assert_between(state_of(world, "die", 0).position.y, 0.95, 1.035);
        finish(world);
    }
}

/* A weight at a point of a triangle is borne by its corners in the shares that locate the point. */
TEST(a_plate_shares_a_blow_among_its_nodes) {
    hg_world *world = test_world(IN_SPACE(
        "{'name': 'sheet', 'type': 'cloth', 'cell': 1, 'air': 0, 'drag': 0, 'bending': 0, 'mass': 6, 'friction': 0},"
        "{'name': 'bead', 'type': 'body', 'shape': {'sphere': 0.01}, 'position': [-0.3, 0.1, 0.2], 'mass': 0.01,"
        " 'velocity': [0, -1, 0]}"));
    test_advance(world, 0.1);
    const double masses[] = {2, 1, 1, 2}, shares[] = {0.3, 0, 0.5, 0.2};
    for (uint32_t node = 0; node < 4; node++)
        assert_near(-masses[node] * state_of(world, "sheet", node).velocity.y / 0.01, shares[node], 0.03);
    finish(world);
}

TEST(a_ball_that_is_struck_within_a_tick_stops_at_cloth) {
    hg_world *world = test_world(IN_SPACE(
        "{'type': 'cloth', 'cell': 0.25, 'pin': 'border', 'mass': 2},"
        "{'name': 'ball', 'type': 'body', 'shape': {'sphere': 0.02}, 'position': [0.12, 0.3, 0.13], 'mass': 0.01},"
        "{'type': 'body', 'shape': {'sphere': 0.02}, 'position': [0.12, 0.36, 0.13], 'velocity': [0, -40, 0],"
        " 'mass': 0.01, 'restitution': 1}"));
    test_advance(world, 0.1);
    assert_between(test_object(world, "ball").position.y, -0.1, 0.3);
    finish(world);
}

TEST(a_spike_holds_cloth_up_between_its_nodes) {
    hg_world *world = test_world(SCENE(
        "{'name': 'sheet', 'type': 'cloth', 'position': [0, 0.55, 0], 'cell': 0.2, 'drag': 3, 'friction': 1},"
        "{'type': 'collider', 'shape': {'capsule': [0.005, 0.5]}, 'position': [0.02, 0.25, 0.03], 'friction': 1}"));
    test_advance(world, 1.2);
    assert_between(test_object(world, "sheet").bounds.max.y, 0.5, 0.62);
    finish(world);
}

TEST(hanging_cloth_is_still_and_does_not_stretch) {
    hg_world *world = test_world(SCENE("{'name': 'sheet', 'type': 'cloth', 'position': [0, 2, 0], 'angles': [90, 0, 0],"
                                       " 'pin': 'two-corners', 'drag': 3, 'cell': 0.1}"));
    test_advance(world, 1.5);
    assert_between(test_figure(world, "bodies.kinetic_energy"), 0, 1e-3);
    assert_near(test_object(world, "sheet").bounds.min.y, 1.495, 0.01);
    finish(world);
}

TEST(stiff_things_in_flight_keep_their_momentum) {
    hg_world *world = test_world(IN_SPACE("{'name': 'sheet', 'type': 'cloth', 'cell': 0.1, 'air': 0, 'mass': 0.5},"
                                          "{'name': 'rubber', 'type': 'soft', 'position': [0.1, 0.3, 0], 'velocity': "
                                          "[0, -3, 0], 'cell': 0.1, 'youngs_modulus': 1e6, 'mass': 0.5}"));
    test_advance(world, 0.5);
    float sheet = test_object(world, "sheet").velocity.y;
    assert_true(sheet < -0.5f);
    assert_near(sheet + test_object(world, "rubber").velocity.y, -3, 0.003);
    finish(world);
}

static float overhang_drop(double bending) {
    hg_world *world = test_world(
        SCENE("{'name': 'strip', 'type': 'cloth', 'shape': {'sheet': [0.5, 0.1]}, 'position': [0, 1, 0], 'cell': 0.05,"
              " 'bending': %g, 'drag': 15, 'pin_box': [[-1, 0, -1], [-0.09, 2, 1]]}"),
        bending);
    test_advance(world, 1.2);
    float drop = 1 - test_object(world, "strip").bounds.min.y;
    finish(world);
    return drop;
}

/* A strip of weight w for each square metre that overhangs by L drops by w L⁴ / 8 D. */
TEST(cloth_bends_by_its_rigidity) {
    double expected = 0.4 * 9.81 * pow(0.375, 4) / (8 * 0.2);
    assert_near(overhang_drop(0.2), expected, 0.25 * expected);
    assert_true(overhang_drop(1e-5) > 0.3f);
}

/* A ribbon that falls on its end must fold on itself, and so lies higher than one that passes through itself. */
TEST(cloth_collides_with_itself) {
    float heights[2];
    for (int on = 0; on < 2; on++) {
        hg_world *world = test_world(
            SCENE("{'name': 'ribbon', 'type': 'cloth', 'shape': {'sheet': [1.5, 0.1]}, 'position': [0, 0.8, 0],"
                  " 'angles': [0, 0, 88], 'cell': 0.05, 'self_contact': %s}"),
            on ? "true" : "false");
        test_advance(world, 1.2);
        heights[on] = test_object(world, "ribbon").position.y;
        finish(world);
    }
    assert_true(heights[1] > heights[0] + 0.015f);
}

/* A column under its own weight lowers its centre by ρ g H² / 3 E. */
TEST(soft_bodies_rest_and_keep_their_volume) {
    hg_world *world = test_world(SCENE(
        "{'name': 'block', 'type': 'soft', 'shape': {'box': [0.3, 0.3, 0.3]}, 'position': [0, 0.15, 0], 'cell': 0.1,"
        " 'youngs_modulus': 1e5, 'poissons_ratio': 0, 'density': 1000, 'damping': 0.02},"
        "{'name': 'ball', 'type': 'soft', 'shape': {'sphere': 0.15}, 'position': [1, 0.3, 0], 'cell': 0.075, "
        "'poissons_ratio': 0.45}"));
    test_advance(world, 1);
    assert_near(0.15 - test_object(world, "block").position.y, 9810 * 0.09 / 3e5, 0.0004);
    hg_object_stats ball = test_object(world, "ball");
    assert_near(ball.volume, 4 * HG_PI / 3 * pow(0.15, 3), 0.0003);
    assert_near(ball.position.y, 0.15, 0.025);
    finish(world);
}

/* The bar has fallen well away from where it began before it meets the blade. */
TEST(a_blade_cuts_gel_where_it_is_now) {
    hg_world *world = test_world(
        SCENE("{'name': 'bar', 'type': 'soft', 'shape': {'box': [0.5, 0.2, 0.1]}, 'position': [0, 1, 0], 'cell': 0.1, "
              "'cut_by': 'blade'},"
              "{'name': 'blade', 'type': 'collider', 'shape': {'box': [0.004, 0.1, 1]}, 'position': [0, 0.5, 0]}"));
    test_advance(world, 0.2);
    assert_near(test_figure(world, "bodies.broken"), 0, 0);
    test_advance(world, 0.6);
    assert_near(test_figure(world, "bodies.broken"), 12, 0);
    float right = test_object(world, "bar").bounds.max.x;
    for (uint32_t node = 0; node < 36; node += 6)
        assert_ok(hg_body_set_velocity(world, test_find(world, "bar"), node, hg_v3(-12, 0, 0), hg_splat(0)));
    test_advance(world, 0.2);
    hg_bounds bounds = test_object(world, "bar").bounds;
    assert_true(bounds.min.x < -0.5f && bounds.max.x > right - 0.03f);
    finish(world);
}

TEST_MAIN(cmocka_unit_test(a_ball_that_is_struck_within_a_tick_stops_at_cloth),
          cmocka_unit_test(small_and_thin_things_do_not_slip_between_nodes),
          cmocka_unit_test(a_plate_shares_a_blow_among_its_nodes),
          cmocka_unit_test(a_spike_holds_cloth_up_between_its_nodes),
          cmocka_unit_test(hanging_cloth_is_still_and_does_not_stretch),
          cmocka_unit_test(stiff_things_in_flight_keep_their_momentum),
          cmocka_unit_test(constraints_that_contradict_each_other_stay_calm),
          cmocka_unit_test(hinges_and_welds_hold_stop_drive_and_break),
          cmocka_unit_test(sliders_and_tethers_keep_to_their_travel),
          cmocka_unit_test(a_ragdoll_falls_in_one_piece_and_a_weak_rope_parts),
          cmocka_unit_test(cloth_carries_a_ball_unless_it_tears), cmocka_unit_test(cloth_bends_by_its_rigidity),
          cmocka_unit_test(cloth_collides_with_itself), cmocka_unit_test(soft_bodies_rest_and_keep_their_volume),
          cmocka_unit_test(a_blade_cuts_gel_where_it_is_now))
