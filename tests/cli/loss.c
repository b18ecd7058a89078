/* A bake whose device is lost halfway. */
#include "cli/bake.h"
#include "io/file.h"
#include "support/test.h"

#include <pthread.h>

static struct {
    hg_device *device;
    pthread_t baker;
    char awaited[HG_PATH_SIZE];
    bool done;
} loss;

/* A driver reports a loss at no moment in particular. Here that is the first allocation after a frame has appeared. */
static void *losing_allocator(void *context, void *memory, size_t size) {
    (void)context;
    if (pthread_equal(pthread_self(), loss.baker) && !loss.done && hg_file_is_plain(loss.awaited)) {
        loss.done = true;
        hg_gpu_lose(loss.device);
    }
    if (size) return realloc(memory, size);
    free(memory);
    return NULL;
}

static int bake(hg_device **device, const char *prefix, bool resume) {
    static const char text[] = "{\"version\": 1, \"mpm\": {\"cell\": 0.1}, \"objects\": [{\"type\": \"mpm\", "
                               "\"position\": [0, 0.3, 0]}]}";
    char scene[HG_PATH_SIZE], out[HG_PATH_SIZE], checkpoints[HG_PATH_SIZE];
    snprintf(scene, sizeof scene, "%s", test_temporary("sand.json"));
    snprintf(out, sizeof out, "%s_##.ply", test_temporary(prefix));
    snprintf(checkpoints, sizeof checkpoints, "%s_state", test_temporary(prefix));
    FILE *file = fopen(scene, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
    char *words[] = {scene,       "--frames=24",          "--quiet", "--out", out, "--checkpoint",
                     checkpoints, "--checkpoint-every=2", "--resume"};
    const command *run = commands;
    while (run->bit != RUN) run++;
    options given;
    assert_ok(options_parse(run, (int)HG_COUNT(words) - !resume, words, &given));
    int exit_status = bake_scene(&given, prefix, device);
    options_free(&given);
    return exit_status;
}

/* How many frames of the broken bake there are, each of which must be that of the whole one. */
static int matching_frames(void) {
    for (int frame = 1;; frame++) {
        char name[2][32], *data[2];
        size_t size[2];
        snprintf(name[0], sizeof name[0], "broken_%02d.ply", frame);
        snprintf(name[1], sizeof name[1], "whole_%02d.ply", frame);
        if (!hg_file_is_plain(test_temporary(name[0]))) return frame - 1;
        for (int i = 0; i < 2; i++) assert_ok(hg_file_read(test_temporary(name[i]), 1 << 24, &data[i], &size[i]));
        assert_int_equal(size[0], size[1]);
        assert_memory_equal(data[0], data[1], size[0]);
        hg_free(data[0]);
        hg_free(data[1]);
    }
}

TEST(a_bake_that_loses_its_device_fails_keeps_its_frames_and_resumes) {
    hg_device *sound = NULL;
    assert_int_equal(bake(&sound, "whole", false), 0);

    assert_ok(hg_device_create(NULL, &loss.device));
    loss.baker = pthread_self();
    snprintf(loss.awaited, sizeof loss.awaited, "%s", test_temporary("broken_05.ply"));
    hg_set_allocator(losing_allocator, NULL);
    assert_int_equal(bake(&loss.device, "broken", false), EXIT_FAILED);
    assert_status(hg_gpu_status(loss.device), HG_ERROR_DEVICE_LOST);
    hg_device_destroy(loss.device);
    assert_between(matching_frames(), 5, 23);

    assert_int_equal(bake(&sound, "broken", true), 0);
    assert_int_equal(matching_frames(), 24);
    hg_device_destroy(sound);
}

TEST_MAIN(cmocka_unit_test(a_bake_that_loses_its_device_fails_keeps_its_frames_and_resumes))
