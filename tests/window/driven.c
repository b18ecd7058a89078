/* The real window, on an X server of its own, driven by xdotool. */
#include "io/file.h"
#include "io/image.h"
#include "io/load.h"
#include "window/support/screen.h"

#include <signal.h>
#include <unistd.h>

#define SCENE                                                                                                          \
    "{\"version\": 1, \"about\": {\"title\": \"%s\"}, \"camera\": {\"position\": [0, 1, 4], \"target\": [0, 1, 0]}, "  \
    "\"objects\": [{\"name\": \"ball\", \"type\": \"collider\", \"shape\": {\"sphere\": 0.3}, "                        \
    "\"position\": [0, 1, 0], \"look\": {\"color\": [0.9, 0.02, 0.02]}}]}"

static pid_t app;

static void stop_app(void) {
    if (app > 0 && kill(app, SIGKILL) == 0) screen_finish(app);
}

static void write_scene(const char *title) {
    char text[512];
    assert_ok(hg_file_write(test_temporary("toy.json"), text, (size_t)snprintf(text, sizeof text, SCENE, title)));
}

static void await_title(const char *title) {
    for (int waited = 0; xdotool("search --onlyvisible --name %s windowfocus", title) != 0; waited++) {
        assert_true(waited < PATIENCE);
        usleep(100000);
    }
}

/* Presses a key that saves a numbered file, and waits for that file. */
static const char *saved_by(const char *key, const char *extension, int number) {
    char name[32];
    snprintf(name, sizeof name, "toy-%d.%s", number, extension);
    const char *path = test_temporary(name);
    assert_int_equal(xdotool("key %s", key), 0);
    for (int waited = 0; !hg_file_exists(path); waited++) {
        assert_true(waited < PATIENCE);
        usleep(100000);
    }
    return path;
}

/* The ball's x in the scene as saved now; NaN if it is gone. */
static double saved_position(void) {
    static int saves;
    hg_world *world;
    hg_object_id ball;
    double position[HG_PARAM_MAX_VALUES] = {NAN};
    assert_ok(hg_load_scene(NULL, saved_by("ctrl+s", "json", ++saves), &world));
    if (hg_object_find(world, "ball", &ball) == HG_OK) hg_object_get(world, ball, "position", position);
    hg_world_destroy(world);
    return position[0];
}

static void assert_red_in_the_middle(const char *path) {
    hg_image image;
    assert_ok(hg_png_read(path, &image));
    assert_int_equal(image.width, 560);
    const uint8_t *pixel = (uint8_t *)image.pixels + 4 * (size_t)(image.height / 2 * image.width + image.width / 2);
    assert_true(pixel[0] > 80 && pixel[0] > pixel[1] + 40);
    hg_free(image.pixels);
}

static void preview_effect(char *program) {
    static const char wedge[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
    assert_ok(hg_file_write(test_temporary("toy.obj"), wedge, sizeof wedge - 1));
    assert_int_equal(remove(test_temporary("toy-1.json")), 0);
    app = screen_start((char *[]){program, "view", "toy.obj", "--effect", "body", "--set", "model.density=123", NULL});
    await_title("toy.obj");
    hg_world *world;
    hg_object_id model;
    double density[HG_PARAM_MAX_VALUES];
    assert_ok(hg_load_scene(NULL, saved_by("ctrl+s", "json", 1), &world));
    assert_ok(hg_object_find(world, "model", &model));
    assert_ok(hg_object_get(world, model, "density", density));
    assert_near(density[0], 123, 0);
    hg_world_destroy(world);
    assert_int_equal(xdotool("key ctrl+q"), 0);
    assert_int_equal(screen_finish(app), 0);
    app = 0;
}

TEST(a_user_drags_saves_reloads_and_quits) {
    char program[HG_PATH_SIZE];
    assert_non_null(realpath(getenv("HG_CLI") ? getenv("HG_CLI") : "build/hearthglass", program));
    screen_open("560x400");
    atexit(stop_app);
    write_scene("First");
    app = screen_start((char *[]){program, "view", "toy.json", "--quality", "low", NULL});
    await_title("First");
    assert_red_in_the_middle(saved_by("F2", "png", 1));

    assert_int_equal(xdotool("mousemove 280 200 mousedown 1 mousemove 330 200 mousemove 380 200 mouseup 1"), 0);
    for (int tries = 0; saved_position() < 0.55; tries++) {
        assert_true(tries < PATIENCE);
        usleep(100000);
    }
    assert_between(saved_position(), 0.55, 0.64);
    assert_int_equal(xdotool("key Delete"), 0);
    assert_true(isnan(saved_position()));

    assert_ok(hg_file_write(test_temporary("toy.json"), "{ broken", 8));
    usleep(700000);
    assert_true(isnan(saved_position()));
    write_scene("Second");
    await_title("Second");
    assert_near(saved_position(), 0, 0);

    assert_int_equal(xdotool("key Tab g h Escape ctrl+q"), 0);
    assert_int_equal(screen_finish(app), 0);
    app = 0;
    preview_effect(program);
    assert_int_equal(screen_finish(screen_start((char *[]){program, "view", "missing.json", NULL})), 2);
}

TEST_MAIN(cmocka_unit_test(a_user_drags_saves_reloads_and_quits))
