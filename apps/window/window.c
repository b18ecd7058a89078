/* Opening the window, and its loop. */
#include "window/window.h"

#include "core/math.h"
#include "io/model.h"
#include "window/shell.h"

#include <string.h>

#define SOUND_AHEAD 0.05 /* s queued, beyond the length of a frame. */
#define MESSAGE_COLUMNS 70
#define IDLE_MILLISECONDS 12

bool hg_shell_report(hg_shell *shell, hg_status status) {
    if (status != HG_OK) snprintf(shell->problem, sizeof shell->problem, "%s", hg_last_error());
    return status == HG_OK;
}

bool hg_shell_command(hg_shell *shell, const char *name, const char *argument) {
    return hg_shell_report(shell, hg_sandbox_command(shell->sandbox, name, argument));
}

const hg_json *hg_shell_ask(hg_shell *shell, hg_arena *arena, const char *name, const char *argument) {
    const char *text = hg_sandbox_query(shell->sandbox, name, argument);
    const hg_json *root = NULL;
    uint32_t line;
    return text && hg_json_parse(text, strlen(text), arena, &root, &line) == HG_OK ? root : NULL;
}

const char *hg_shell_status_text(const hg_shell *shell, const char *key) {
    const hg_json *value = shell->status ? hg_json_get(shell->status, key) : NULL;
    return value && value->kind == HG_JSON_STRING ? value->string : "";
}

static void read_status(hg_shell *shell) {
    char title[256];
    hg_arena_release(&shell->status_memory);
    shell->status = hg_shell_ask(shell, &shell->status_memory, "status", NULL);
    snprintf(title, sizeof title, "%s - Hearthglass", hg_path_name(hg_shell_status_text(shell, "title")));
    if (strcmp(title, SDL_GetWindowTitle(shell->window)) != 0) SDL_SetWindowTitle(shell->window, title);
}

/* ---- Frames ---- */

static void play_sound(hg_shell *shell, double frame_seconds) {
    enum { BLOCK = 256 };
    float samples[2 * BLOCK];
    int wanted = (int)((SOUND_AHEAD + fmin(frame_seconds, 0.25)) * HG_AUDIO_RATE * 2 * sizeof(float));
    for (int queued = SDL_GetAudioStreamQueued(shell->sound); queued >= 0 && queued < wanted;
         queued += sizeof samples) {
        hg_audio_render(hg_sandbox_get_audio(shell->sandbox), samples, BLOCK);
        SDL_PutAudioStreamData(shell->sound, samples, sizeof samples);
    }
}

static bool fit_window(hg_shell *shell) {
    int width = 0, height = 0;
    SDL_GetWindowSizeInPixels(shell->window, &width, &height);
    if (width <= 0 || height <= 0 || SDL_GetWindowFlags(shell->window) & SDL_WINDOW_MINIMIZED) return false;
    hg_sandbox_resize(shell->sandbox, (uint32_t)width, (uint32_t)height, SDL_GetWindowDisplayScale(shell->window));
    if (hg_display_resize(shell->display, (uint32_t)width, (uint32_t)height)) hg_shell_command(shell, "redraw", NULL);
    return true;
}

/* The sandbox keeps the message. Clearing a rejected command lets the interface go on drawing, to show it. */
static hg_status survive(hg_shell *shell, hg_status status) {
    if (status == HG_ERROR_DEVICE_LOST) return status;
    if (status != HG_OK) hg_device_clear_errors(shell->device);
    return HG_OK;
}

static hg_status run_frame(hg_shell *shell, double now, double elapsed, bool *presented) {
    HG_TRY(survive(shell, hg_sandbox_update(shell->sandbox, now)));
    read_status(shell);
    hg_shell_watch_files(shell, now);
    hg_shell_update_pointer(shell);
    if (shell->sound) play_sound(shell, elapsed);
    bool changed = hg_interface_update(shell, (float)elapsed);
    if (hg_sandbox_needs_draw(shell->sandbox)) {
        hg_status drawn =
            hg_sandbox_draw(shell->sandbox, hg_display_picture_view(shell->display), HG_TARGET_RGBA8_UNORM);
        hg_shell_report(shell, drawn);
        HG_TRY(survive(shell, drawn));
        changed = true;
    }
    shell->exposed |= changed;
    hg_texture *target = shell->exposed ? hg_display_acquire(shell->display) : NULL;
    if (target) hg_interface_draw(shell, target);
    hg_display_present(shell->display);
    *presented = target != NULL;
    shell->exposed &= !target;
    return hg_gpu_status(shell->device);
}

hg_status hg_shell_turn(hg_shell *shell) {
    SDL_Event event;
    for (bool more = SDL_WaitEventTimeout(&event, shell->presented ? 0 : IDLE_MILLISECONDS); more;
         more = SDL_PollEvent(&event))
        hg_shell_handle(shell, &event);
    double now = (double)SDL_GetTicksNS() / 1e9, elapsed = now - shell->turned;
    shell->turned = now;
    shell->presented = false;
    /* wgpu-native aborts if a surface is touched on a device that is lost. */
    if (hg_device_poll(shell->device) == HG_ERROR_DEVICE_LOST) return HG_ERROR_DEVICE_LOST;
    return fit_window(shell) ? run_frame(shell, now, elapsed, &shell->presented) : HG_OK;
}

/* ---- Starting and stopping ---- */

/* A mesh goes into the first scene of the gallery, as if it had been dropped there. */
static hg_status open_first_scene(hg_shell *shell, const char *scene) {
    bool is_mesh = scene && hg_model_is_supported(hg_path_extension(scene));
    if (scene && !is_mesh) return hg_shell_open(shell, scene);
    hg_arena memory = {0};
    const hg_json *gallery = hg_shell_ask(shell, &memory, "gallery", NULL);
    hg_status status =
        gallery && gallery->count ? hg_shell_open(shell, hg_json_get(gallery + 1, "name")->string) : HG_OK;
    hg_arena_release(&memory);
    return status == HG_OK && is_mesh ? hg_shell_take_file(shell, scene) : status;
}

static void disconnect(hg_shell *shell) {
    hg_interface_destroy(shell);
    hg_sandbox_destroy(shell->sandbox);
    hg_display_destroy(shell->display);
    hg_device_destroy(shell->device);
    shell->sandbox = NULL;
    shell->display = NULL;
    shell->device = NULL;
    shell->environment[0] = 0;
}

hg_status hg_shell_connect(hg_shell *shell, const char *scene, int quality) {
    HG_TRY(hg_device_create(NULL, &shell->device));
    HG_TRY(hg_display_create(shell->window, shell->device, &shell->display));
    HG_TRY(hg_sandbox_create(shell->device, quality, &shell->sandbox));
    HG_TRY(hg_interface_create(shell));
    fit_window(shell);
    HG_TRY(shell->held ? hg_shell_open_held(shell) : open_first_scene(shell, scene));
    if (hg_gpu_info(shell->device)->software)
        hg_shell_command(shell, "notify", "No GPU was found, so the processor stands in for one, slowly");
    SDL_ShowWindow(shell->window);
    shell->turned = (double)SDL_GetTicksNS() / 1e9;
    shell->exposed = true;
    return HG_OK;
}

typedef enum choice { QUIT, TRY_AGAIN, START_AFRESH } choice;

/* A message box does not wrap its text. */
static void wrap(char *text) {
    for (char *line = text, *space = NULL; *text; text++) {
        if (*text == '\n') line = text + 1, space = NULL;
        if (*text == ' ') space = text;
        if (text - line < MESSAGE_COLUMNS || !space) continue;
        *space = '\n';
        line = space + 1;
        space = NULL;
    }
}

static choice ask_what_next(const hg_shell *shell, hg_status failure) {
    const SDL_MessageBoxButtonData buttons[] = {{SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT, TRY_AGAIN, "Try again"},
                                                {0, START_AFRESH, "Start afresh"},
                                                {SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT, QUIT, "Quit"}};
    char text[HG_MESSAGE_SIZE + 128];
    snprintf(text, sizeof text, "%s.%s",
             failure == HG_ERROR_DEVICE_LOST ? "The GPU has stopped, or was reset" : shell->problem,
             shell->held ? "\n\nTry again keeps your edits, at the lowest quality. Start afresh opens the first scene."
                         : "");
    wrap(text);
    SDL_MessageBoxData box = {SDL_MESSAGEBOX_ERROR | SDL_MESSAGEBOX_BUTTONS_LEFT_TO_RIGHT,
                              NULL,
                              "Hearthglass cannot use the GPU",
                              text,
                              HG_COUNT(buttons),
                              buttons};
    int chosen = QUIT;
    SDL_SetWindowRelativeMouseMode(shell->window, false);
    SDL_ShowCursor();
    return SDL_ShowMessageBox(&box, &chosen) && chosen > QUIT ? (choice)chosen : QUIT;
}

hg_status hg_shell_recover(hg_shell *shell, hg_status failure, const char *scene) {
    while (!hg_shell_report(shell, failure)) {
        fprintf(stderr, "hearthglass: %s\n", shell->problem);
        hg_shell_rescue(shell);
        disconnect(shell);
        if (shell->sound) SDL_ClearAudioStream(shell->sound);
        choice chosen = ask_what_next(shell, failure);
        if (chosen == QUIT) break;
        if (chosen == START_AFRESH) hg_shell_forget_scene(shell);
        shell->problem[0] = 0;
        failure = hg_shell_connect(shell, chosen == START_AFRESH ? NULL : scene, HG_QUALITY_LOW);
    }
    return failure;
}

static SDL_Window *create_window(void) {
    SDL_Rect room = {0, 0, 1600, 1000};
    SDL_GetDisplayUsableBounds(SDL_GetPrimaryDisplay(), &room);
    float scale = fmaxf(SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay()), 1);
    SDL_Window *window =
        SDL_CreateWindow("Hearthglass", HG_MIN((int)(1440 * scale), room.w), HG_MIN((int)(860 * scale), room.h),
                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | SDL_WINDOW_HIDDEN);
    if (window) SDL_SetWindowMinimumSize(window, 560, 400);
    return window;
}

hg_status hg_shell_begin(hg_shell *shell) {
    SDL_SetAppMetadata("Hearthglass", HG_VERSION, NULL);
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO)) shell->window = create_window();
    if (!shell->window)
        return hg_fail(HG_ERROR_NO_DEVICE, "no window can be opened (%s): use `hearthglass run` to render to files",
                       SDL_GetError());
    /* A machine with no sound is simply quiet. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO))
        shell->sound = SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK,
                                                 &(SDL_AudioSpec){SDL_AUDIO_F32, 2, HG_AUDIO_RATE}, NULL, NULL);
    if (shell->sound) SDL_ResumeAudioStreamDevice(shell->sound);
    shell->chosen_event = SDL_RegisterEvents(1);
    return HG_OK;
}

void hg_shell_end(hg_shell *shell) {
    disconnect(shell);
    hg_shell_forget_scene(shell);
    hg_arena_release(&shell->status_memory);
    for (size_t i = 0; i < HG_COUNT(shell->cursors); i++) SDL_DestroyCursor(shell->cursors[i]);
    SDL_DestroyAudioStream(shell->sound);
    SDL_DestroyWindow(shell->window);
    SDL_Quit();
}

static bool is_bad_input(hg_status status) {
    return status == HG_ERROR_INVALID || status == HG_ERROR_UNKNOWN || status == HG_ERROR_IO ||
           status == HG_ERROR_CAPACITY;
}

int hg_window_run(const char *scene, const char *text, int quality, const char *const *settings, int setting_count) {
    hg_shell shell = {.settings = settings, .setting_count = setting_count};
    hg_status status = hg_shell_begin(&shell);
    if (status == HG_OK && text) status = hg_shell_hold(&shell, hg_path_name(scene), text);
    if (status == HG_OK) status = hg_shell_connect(&shell, scene, quality);
    bool bad_input = is_bad_input(status);
    if (bad_input || !shell.window)
        fprintf(stderr, "hearthglass: %s\n", hg_last_error());
    else
        while ((status = hg_shell_recover(&shell, status, scene)) == HG_OK && !shell.quit)
            status = hg_shell_turn(&shell);
    hg_shell_end(&shell);
    return status == HG_OK ? 0 : bad_input ? 2 : 1;
}
