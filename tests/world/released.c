/* A checkpoint of a built-in scene opens only while that scene simulates the same things. So once a scene is released,
 * only its look, camera and description may change; anything else makes a new scene, with a line of its own in
 * released_scenes.txt. */
#include "support/test.h"
#include "world/world.h"

#include <inttypes.h>

TEST(built_in_scenes_still_match_their_checkpoints) {
    static char released[8192];
    FILE *file = fopen("tests/world/released_scenes.txt", "r");
    assert_non_null(file);
    assert_true(fread(released, 1, sizeof released, file) < sizeof released);
    fclose(file);
    int lines = 0, missing = 0;
    for (const char *at = released; *at; at++) lines += *at == '\n';
    for (uint32_t i = 0; hg_scene_builtin_name(i); i++, lines--) {
        hg_world *world;
        assert_ok(hg_scene_load_builtin(NULL, hg_scene_builtin_name(i), &world));
        assert_ok(hg_world_set_quality(world, HG_QUALITY_HIGH));
        char line[128];
        snprintf(line, sizeof line, "%016" PRIx64 " %s\n", hg_world_scene_hash(world), hg_scene_builtin_name(i));
        if (!strstr(released, line)) missing += printf("not listed: %s", line) > 0;
        hg_world_destroy(world);
    }
    assert_int_equal(missing, 0);
    assert_int_equal(lines, 0);
}

TEST_MAIN(cmocka_unit_test(built_in_scenes_still_match_their_checkpoints))
