/* Scenery is drawn, and changes nothing else. */
#include "support/test.h"
#include "world/world.h"

#define SCENE                                                                                                          \
    "{'version': 1, 'objects': [%s{'name': 'crates', 'type': 'body', 'position': [0, 0.3, 0],"                         \
    " 'repeat': {'count': [2, 1, 1], 'gap': 0.1, 'tumble': 20}}]}"
#define WALL "{'name': 'wall', 'type': 'scenery', 'position': [0, 0.1, 0], 'repeat': {'count': [5, 1, 1]}},"

static uint32_t copies_drawn(hg_world *world) {
    const hg_views *views;
    assert_ok(hg_world_get_views(world, 0, &views));
    uint32_t count = 0;
    for (size_t i = 0; i < views->instances.count; i++)
        if (views->instances.items[i].object->type == &hg_scenery_type)
            count += views->instances.items[i].instances.count;
    return count;
}

static void assert_resumes(const char *saved_with, const char *resumed_with, uint32_t copies) {
    hg_world *first = test_world(SCENE, saved_with), *second = test_world(SCENE, resumed_with);
    void *saved;
    size_t size;
    test_advance(first, 0.1);
    assert_ok(hg_world_save_state(first, &saved, &size));
    assert_ok(hg_world_load_state(second, saved, size));
    test_advance(first, 0.2);
    test_advance(second, 0.2);
    assert_near(hg_distance(test_object(first, "crates").position, test_object(second, "crates").position), 0, 0);
    assert_int_equal(copies_drawn(second), copies);
    hg_free(saved);
    hg_world_destroy(first);
    hg_world_destroy(second);
}

TEST(a_checkpoint_opens_with_more_scenery_or_less) {
    assert_resumes("", WALL, 5);
    assert_resumes(WALL, "", 0);
}

TEST(objects_pass_the_slots_that_scenery_holds) {
    hg_world *world = test_world(SCENE, WALL);
    hg_object_id wall = test_find(world, "wall"), made = {0};
    while (made.index < wall.index) assert_ok(hg_object_create(world, "collider", &made));
    assert_int_equal(made.index, wall.index + 1);
    assert_int_equal(copies_drawn(world), 5);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(a_checkpoint_opens_with_more_scenery_or_less),
          cmocka_unit_test(objects_pass_the_slots_that_scenery_holds))
