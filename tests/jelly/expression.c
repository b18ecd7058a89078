/* What makes jelly a character: its face, its muscles under a hand, its flavour and its splashes. */
#include "../../apps/validate/jelly.h"
#include "exchange/view.h"
#include "jelly/decor.gen.h"
#include "jelly/face.gen.h"
#include "support/test.h"

#define TOY                                                                                                            \
    "{'version': 1, 'world': {'gravity': [0, -2.4, 0], 'floor_friction': 0.65}, 'objects': [{'name': 'toy', 'type': "  \
    "'jelly', 'cell': 0.018, 'triangles': 1000, 'shape': {'box': [0.07, 0.07, 0.07]}, %s}]}"

enum { SHEET = WGSL_JELLY_FEATURE_COLUMNS * WGSL_JELLY_FEATURE_ROWS, EYE = 4 * SHEET };
enum { SKIN, FACE = 1, MARKS = 1, BEADS }; /* Among the meshes. */

typedef struct sighting {
    hg_bounds bounds;
    float opacity; /* The greatest. */
    float girth;   /* The length of all its rings, if it is beads. */
} sighting;

static const hg_mesh_view *mesh_of(hg_world *world, size_t index) {
    const hg_views *views;
    assert_ok(hg_world_get_views(world, 0, &views));
    assert_true(index < views->meshes.count);
    return &views->meshes.items[index];
}

/* Of some of a mesh's vertices; with a count of zero, all. */
static sighting sight(hg_world *world, size_t index, uint32_t first, uint32_t count) {
    static wgsl_view_vertex vertices[8192];
    hg_span span = mesh_of(world, index)->vertices;
    count = count ? count : span.count;
    assert_true(count <= HG_COUNT(vertices));
    assert_ok(
        hg_buffer_read_now(span.buffer, (span.first + first) * sizeof *vertices, vertices, count * sizeof *vertices));
    sighting seen = {HG_BOUNDS_EMPTY};
    for (uint32_t i = 0; i < count; i++) {
        seen.bounds = hg_bounds_add(seen.bounds, vertices[i].position);
        seen.opacity = fmaxf(seen.opacity, (float)(vertices[i].color >> 24) / 255);
        if (i % WGSL_JELLY_BEAD_COLUMNS) seen.girth += hg_distance(vertices[i].position, vertices[i - 1].position);
    }
    return seen;
}

static hg_vec3 eye_size(hg_world *world) { return hg_bounds_size(sight(world, FACE, EYE, SHEET).bounds); }

TEST(the_face_blinks_in_its_sleep_winces_when_held_and_follows_the_skin) {
    hg_world *world = test_world(TOY, "'face': 'cheerful', 'posture': {'stiffness': 1000}");
    test_advance(world, 1.5);
    hg_vec3 open = eye_size(world);
    float narrowest = open.y;
    for (int tick = 0; tick < 130; tick++) {
        test_advance(world, JELLY_TICK);
        narrowest = fminf(narrowest, eye_size(world).y);
    }
    assert_true(test_figure(world, "jelly.awake") == 0);
    assert_true(narrowest < 0.3f * open.y);

    hg_hit hit;
    assert_ok(jelly_grab(world, 0, hg_v3(0, 1, 0), hg_v3(0, -1, 0), &hit));
    assert_ok(hg_grip_move(world, 0, hg_v3(0, 0.2f, 0)));
    test_advance(world, 0.8);
    assert_between(eye_size(world).y / open.y, 0.6, 0.9);
    hg_vec3 eye = hg_bounds_centre(sight(world, FACE, EYE, SHEET).bounds);
    assert_true(eye.y > 0.1f);
    assert_ok(jelly_grab(world, 1, hg_add(eye, hg_v3(0, 0, 1)), hg_v3(0, 0, -1), &hit));
    assert_near(hit.position.z, eye.z, 0.001);
    hg_world_destroy(world);
}

/* Upright, its centre would be 42 mm to one side of the corner that is held. Limp, it swings straight below. */
TEST(it_goes_limp_when_held_and_rights_itself) {
    hg_world *world = test_world(TOY, "'posture': {'stiffness': 1000}");
    hg_hit hit;
    assert_ok(jelly_grab(world, 0, hg_v3(0.03f, 1, 0.03f), hg_v3(0, -1, 0), &hit));
    assert_ok(hg_grip_move(world, 0, hg_v3(0, 0.16f, 0)));
    test_advance(world, 2);
    hg_vec3 centre = test_object(world, "toy").position;
    assert_near(hypotf(centre.x, centre.z), 0, 0.012);
    assert_ok(hg_grip_end(world, 0));
    test_advance(world, 1.5);
    assert_ok(jelly_grab(world, 0, hg_add(test_object(world, "toy").position, hg_v3(0, 1, 0)), hg_v3(0, -1, 0), &hit));
    assert_near(hit.position.y, 0.069, 0.002);
    hg_world_destroy(world);
}

/* The finger can pull 0.25 of its weight: less than friction holds even in a jerk, and more than the quarter that is
 * left in a drag. */
TEST(a_weak_grip_sticks_and_then_slips) {
    hg_world *world = test_world(TOY, "'grip_strength': 0.25, 'firmness': 20");
    test_advance(world, 0.5);
    hg_hit hit;
    assert_ok(jelly_grab(world, 0, hg_v3(1, 0.02f, 0), hg_v3(-1, 0, 0), &hit));
    assert_ok(hg_grip_move(world, 0, hg_add(hit.position, hg_v3(0.014f, 0, 0))));
    test_advance(world, 0.5);
    assert_near(test_object(world, "toy").position.x, 0, 0.002);
    assert_ok(hg_grip_move(world, 0, hg_add(hit.position, hg_v3(0.1f, 0, 0))));
    test_advance(world, 0.4);
    assert_near(test_object(world, "toy").velocity.x, (0.25 - 0.25 * 0.65 * 0.65) * 2.4 * 0.4, 0.03);
    hg_world_destroy(world);
}

TEST(a_flavour_passes_its_own_colour_and_can_be_changed) {
    hg_world *world = test_world(TOY, "'flavour': 'strawberry'");
    hg_vec3 red = mesh_of(world, SKIN)->material.absorption;
    assert_true(red.x == hg_least(red));
    assert_ok(hg_scene_set(world, "toy.flavour", "\"blueberry\""));
    hg_vec3 blue = mesh_of(world, SKIN)->material.absorption;
    assert_true(blue.z == hg_least(blue) && blue.x > red.x);
    hg_world_destroy(world);
}

TEST(a_landing_throws_beads_and_leaves_a_mark_that_dries) {
    hg_world *world = test_world(TOY, "'splash': true, 'position': [0, 0.11, 0]");
    test_advance(world, 0.2);
    assert_near(sight(world, MARKS, 0, 0).opacity, 0, 0);
    test_advance(world, 0.2);
    sighting beads = sight(world, BEADS, 0, 0), mark = sight(world, MARKS, 0, 0);
    assert_true(beads.girth > 0 && beads.bounds.max.y > 0.01);
    assert_true(mark.opacity > 0.5 && hg_bounds_size(mark.bounds).x > 0.08);
    test_advance(world, 2.6);
    assert_near(sight(world, MARKS, 0, 0).opacity, 0, 0);
    assert_near(sight(world, BEADS, 0, 0).girth, 0, 0);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(the_face_blinks_in_its_sleep_winces_when_held_and_follows_the_skin),
          cmocka_unit_test(it_goes_limp_when_held_and_rights_itself),
          cmocka_unit_test(a_weak_grip_sticks_and_then_slips),
          cmocka_unit_test(a_flavour_passes_its_own_colour_and_can_be_changed),
          cmocka_unit_test(a_landing_throws_beads_and_leaves_a_mark_that_dries))
