/* The window within the test's own process, for what xdotool cannot send: files, fingers and a lost device. */
#include "io/image.h"
#include "window/shell.h"
#include "window/support/screen.h"

#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 560, HEIGHT = 600 };

static const char toy[] = "{\"version\": 1, \"camera\": {\"position\": [0, 1, 4], \"target\": [0, 1, 0]}, "
                          "\"render\": {\"shadows\": false, \"occlusion\": false, \"bloom\": 0}, \"objects\": "
                          "[{\"name\": \"ball\", \"shape\": {\"sphere\": 0.3}, \"position\": [0, 1, 0]}]}";
static const char wedge[] = "v 0 0 0\nv 100 0 0\nv 0 100 0\nv 0 0 200\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

static hg_shell shell;
static hg_arena answers;
static uint8_t pixels[HEIGHT][WIDTH][4];

static const char *written(const char *name, const char *text) {
    const char *path = test_temporary(name);
    assert_ok(hg_file_write(path, text, strlen(text)));
    return path;
}

static void turn(int count) {
    for (int i = 0; i < count; i++) {
        assert_ok(hg_shell_turn(&shell));
        assert_ok(hg_device_wait(shell.device));
    }
}

static void push(SDL_Event event) { assert_true(SDL_PushEvent(&event)); }

static void drop(const char *path) {
    push((SDL_Event){.drop = {.type = SDL_EVENT_DROP_FILE, .data = path}});
    turn(2);
}

static void press(SDL_Keycode key, SDL_Keymod held) {
    push((SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .key = key, .mod = held, .down = true}});
    push((SDL_Event){.key = {.type = SDL_EVENT_KEY_UP, .key = key}});
    turn(3);
}

/* For the first finger, SDL sends a mouse's events too. */
static void finger(SDL_EventType type, int id, float x, float y) {
    push((SDL_Event){.tfinger = {.type = type, .touchID = 1, .fingerID = id, .x = x / WIDTH, .y = y / HEIGHT}});
    if (id != 1) return;
    bool down = type == SDL_EVENT_FINGER_DOWN;
    push((SDL_Event){.motion = {.type = SDL_EVENT_MOUSE_MOTION, .which = SDL_TOUCH_MOUSEID, .x = x, .y = y}});
    if (type != SDL_EVENT_FINGER_MOTION)
        push((SDL_Event){.button = {.type = down ? SDL_EVENT_MOUSE_BUTTON_DOWN : SDL_EVENT_MOUSE_BUTTON_UP,
                                    .which = SDL_TOUCH_MOUSEID,
                                    .button = SDL_BUTTON_LEFT,
                                    .down = down,
                                    .x = x,
                                    .y = y}});
}

static void swipe(float x, float y, float right, float down) {
    finger(SDL_EVENT_FINGER_DOWN, 1, x, y);
    turn(2);
    for (int step = 1; step <= 2 && (right != 0 || down != 0); step++) {
        finger(SDL_EVENT_FINGER_MOTION, 1, x + right * (float)step / 2, y + down * (float)step / 2);
        turn(2);
    }
    finger(SDL_EVENT_FINGER_UP, 1, x + right, y + down);
    turn(3);
}

static void tap(float x, float y) { swipe(x, y, 0, 0); }

static hg_world *world(void) { return hg_sandbox_get_world(shell.sandbox); }
static const char *status_text(const char *key) { return hg_shell_status_text(&shell, key); }

static double ball_x(void) {
    double position[HG_PARAM_MAX_VALUES];
    assert_ok(hg_object_get(world(), test_find(world(), "ball"), "position", position));
    return position[0];
}

static double camera_height_and_distance(double *distance) {
    const hg_json *position = hg_json_get(hg_shell_ask(&shell, &answers, "view", NULL), "position");
    *distance = hg_distance(hg_v3(position[1].number, position[2].number, position[3].number), hg_v3(0, 1, 0));
    return position[2].number;
}

/* What the window shows. With HG_SHOTS naming a folder, it is kept there too. */
static void look(const char *name) {
    hg_scope *scope = hg_scope_create(shell.device, "test");
    hg_texture *target = hg_texture_create(scope, "shot", &(hg_texture_desc){HG_FORMAT_RGBA8, WIDTH, HEIGHT});
    hg_interface_draw(&shell, target);
    assert_ok(hg_texture_read_now(target, pixels));
    hg_scope_destroy(scope);
    char path[HG_PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s.png", getenv("HG_SHOTS") ? getenv("HG_SHOTS") : test_temporary("."), name);
    assert_ok(hg_png_write(path, (hg_image){pixels, WIDTH, HEIGHT}));
}

static int count_warm(int left, int top, int right, int bottom) {
    int count = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) count += pixels[y][x][0] > 150 && pixels[y][x][0] > pixels[y][x][2] + 50;
    return count;
}

static void end_shell(void) {
    hg_arena_release(&answers);
    hg_shell_end(&shell);
}

/* The desktop's file dialog is a script that chooses the wedge. */
static void stand_in_for_dialog(void) {
    char text[2 * HG_PATH_SIZE];
    snprintf(text, sizeof text, "#!/bin/sh\n[ \"$1\" = --version ] && echo 4.0.0 || echo '%s'\n",
             written("wedge.obj", wedge));
    assert_int_equal(chmod(written("zenity", text), 0700), 0);
    snprintf(text, sizeof text, "%s:%s", test_temporary("."), getenv("PATH"));
    setenv("PATH", text, 1);
    setenv("SDL_FILE_DIALOG_DRIVER", "zenity", 1);
}

/* One window serves every test, since each device compiles its kernels anew. */
static void open_toy(void) {
    if (!shell.window) {
        screen_open("560x600");
        stand_in_for_dialog();
        assert_ok(hg_shell_begin(&shell));
        assert_ok(hg_shell_connect(&shell, written("toy.json", toy), HG_QUALITY_LOW));
        atexit(end_shell);
    }
    shell.panel_open = false;
    drop(test_temporary("toy.json"));
    assert_true(hg_shell_command(&shell, "camera", "home"));
    turn(2);
}

TEST(dropped_files_open_and_broken_ones_change_nothing) {
    open_toy();
    drop(test_temporary("wedge.obj"));
    hg_object_stats added = test_object(world(), status_text("selection"));
    hg_vec3 size = hg_bounds_size(added.bounds);
    assert_near(size.z / size.x, 2, 1e-3);
    assert_between(size.z, 0.2, 2);
    press(SDLK_L, SDL_KMOD_CTRL);
    assert_contains(shell.problem, "cannot carry mesh files");

    const char *const broken[][3] = {{"bad.json", "{\"version\": 1,\n\"wrold\": {}}", "bad.json:2"},
                                     {"cut.glb", "glTF", "cut.glb"},
                                     {"cut.hdr", "#?RADIANCE\n", "cut.hdr"},
                                     {"notes.pdf", "%PDF", "notes.pdf is not a scene"}};
    for (size_t i = 0; i < HG_COUNT(broken); i++) {
        drop(written(broken[i][0], broken[i][1]));
        assert_contains(shell.problem, broken[i][2]);
        assert_near(test_object(world(), status_text("selection")).volume, added.volume, 0);
    }
    assert_true(hg_shell_command(&shell, "select", NULL));
    turn(2);
    look("problem");

    assert_int_equal(count_warm(250, 270, 310, 330), 0);
    drop(written("red.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n\x80\x02\x02\x83\x80\x02\x02\x83"));
    assert_string_equal(shell.problem, "");
    turn(2);
    look("sky");
    assert_true(count_warm(250, 270, 310, 330) > 1000);
}

TEST(the_file_dialog_adds_what_is_chosen) {
    open_toy();
    press(SDLK_O, SDL_KMOD_CTRL);
    for (int waited = 0; !*status_text("selection"); waited++, turn(1)) assert_true(waited < 10 * PATIENCE);
    hg_vec3 size = hg_bounds_size(test_object(world(), status_text("selection")).bounds);
    assert_near(size.z / size.x, 2, 1e-3);
}

TEST(fingers_drag_orbit_and_pinch) {
    open_toy();
    swipe(WIDTH / 2.0f, HEIGHT / 2.0f, 100, 0);
    for (int waited = 0; ball_x() < 0.35; waited++, turn(1)) assert_true(waited < 100);
    assert_true(hg_shell_command(&shell, "select", NULL));

    double before, after, height = camera_height_and_distance(&before);
    swipe(150, 130, 0, 60);
    assert_true(camera_height_and_distance(&after) > height + 0.3);
    assert_near(after, before, 1e-3);

    finger(SDL_EVENT_FINGER_DOWN, 1, 230, 130);
    finger(SDL_EVENT_FINGER_DOWN, 2, 330, 130);
    turn(2);
    finger(SDL_EVENT_FINGER_MOTION, 1, 180, 130);
    finger(SDL_EVENT_FINGER_MOTION, 2, 380, 130);
    turn(1);
    finger(SDL_EVENT_FINGER_UP, 1, 180, 130);
    finger(SDL_EVENT_FINGER_UP, 2, 380, 130);
    for (int waited = 0; camera_height_and_distance(&after), after > 0.55 * before; waited++, turn(1))
        assert_true(waited < 100);
}

TEST(the_gallery_shows_thumbnails_and_scrolls_under_a_finger) {
    open_toy();
    tap(60, 36);
    assert_true(shell.gallery_open);
    look("gallery");
    static uint8_t before[HEIGHT][WIDTH][4];
    memcpy(before, pixels, sizeof before);
    assert_true(count_warm(40, 140, 270, 265) > 50); /* The torch's flame. */
    swipe(150, 240, 0, -100);
    assert_true(shell.gallery_open);
    look("scrolled");
    assert_memory_equal(pixels[100][50], before[200][50], 3);
    assert_true(count_warm(40, 40, 270, 165) > 50);
    press(SDLK_ESCAPE, 0);
    assert_contains(status_text("scene"), "toy.json");
}

TEST(the_profiler_lists_passes_and_a_tap_leaves_one_out) {
    open_toy();
    if (!hg_gpu_info(shell.device)->timestamps) skip();
    assert_true(hg_shell_command(&shell, "pause", NULL));
    press(SDLK_TAB, 0);
    tap(WIDTH - 155, 93);
    tap(WIDTH - 194, 383);
    turn(3);
    look("profiler");
    tap(WIDTH - 250, 437);
    assert_contains(status_text("skip"), "render/");
    assert_true(hg_shell_command(&shell, "skip", NULL) && hg_shell_command(&shell, "profile", "off") &&
                hg_shell_command(&shell, "play", NULL));
}

/* Recovers while another process keeps pressing a key in every window, which the message box is one of. */
static hg_status recover_with(const char *key, hg_status failure) {
    char script[256];
    snprintf(script, sizeof script,
             "while sleep 0.3 && windows=$(xdotool search --onlyvisible --maxdepth 1 ''); do "
             "for each in $windows; do xdotool windowfocus $each key %s; done; done 2> /dev/null",
             key);
    pid_t user = screen_start((char *[]){"sh", "-c", script, NULL});
    alarm(PATIENCE / 10); /* A box that nobody answers waits for ever. */
    hg_status status = hg_shell_recover(&shell, failure, NULL);
    alarm(0);
    kill(user, SIGTERM);
    screen_finish(user);
    return status;
}

TEST(a_lost_device_is_replaced_and_edits_survive) {
    open_toy();
    assert_true(hg_shell_command(&shell, "set", "ball.position=[0.25, 1, 0]"));
    turn(1);
    remove(test_temporary("zenity")); /* SDL would ask it for message boxes too. */
    hg_gpu_lose(shell.device);
    assert_true(SDL_SetWindowSize(shell.window, WIDTH, HEIGHT - 20) && SDL_SyncWindow(shell.window));
    hg_status lost = hg_shell_turn(&shell);
    assert_status(lost, HG_ERROR_DEVICE_LOST);
    assert_ok(recover_with("Return", lost));
    turn(2);
    assert_false(shell.exposed); /* It has been drawn. */
    assert_near(ball_x(), 0.25, 0);
    assert_contains(status_text("scene"), "toy.json");

    hg_gpu_lose(shell.device);
    assert_status(recover_with("Escape", hg_shell_turn(&shell)), HG_ERROR_DEVICE_LOST);
}

TEST_MAIN(cmocka_unit_test(dropped_files_open_and_broken_ones_change_nothing),
          cmocka_unit_test(the_file_dialog_adds_what_is_chosen), cmocka_unit_test(fingers_drag_orbit_and_pinch),
          cmocka_unit_test(the_gallery_shows_thumbnails_and_scrolls_under_a_finger),
          cmocka_unit_test(the_profiler_lists_passes_and_a_tap_leaves_one_out),
          cmocka_unit_test(a_lost_device_is_replaced_and_edits_survive))
