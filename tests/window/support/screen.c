#include "window/support/screen.h"

#include "io/file.h"

#include <signal.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

static pid_t server;
static char folder[HG_PATH_SIZE];

pid_t screen_start(char *const *words) {
    pid_t child = fork();
    if (child != 0) return child;
    if (chdir(folder) == 0) execvp(words[0], words);
    _exit(127);
}

int screen_finish(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

static void stop_server(void) {
    if (server > 0 && kill(server, SIGTERM) == 0) screen_finish(server);
}

int xdotool(const char *format, ...) {
    char line[256], *words[32] = {"xdotool"};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t count = 1;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " ")) words[count++] = word;
    return screen_finish(screen_start(words));
}

static bool start_server(const char *size) {
    int ends[2];
    char descriptor[16], screen[32], display[16] = ":";
    assert_int_equal(pipe(ends), 0);
    snprintf(descriptor, sizeof descriptor, "%d", ends[1]);
    snprintf(screen, sizeof screen, "%sx24", size);
    server = screen_start(
        (char *[]){"Xvfb", "-displayfd", descriptor, "-screen", "0", screen, "-nolisten", "tcp", "-noreset", NULL});
    close(ends[1]);
    size_t length = 1;
    while (length < sizeof display - 1 && read(ends[0], display + length, 1) == 1 && display[length] != '\n') length++;
    display[length] = 0;
    close(ends[0]);
    setenv("DISPLAY", display, 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
    return length > 1;
}

void screen_open(const char *size) {
    snprintf(folder, sizeof folder, "%s", test_temporary("."));
    atexit(stop_server);
    if (start_server(size) && xdotool("getmouselocation") == 0) return;
    print_message("skipped: this needs Xvfb and xdotool\n");
    skip();
}
