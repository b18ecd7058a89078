/* What the parts of the window share. C runs SDL and files; C++ is kept to the Dear ImGui interface. */
#ifndef HG_WINDOW_SHELL_H
#define HG_WINDOW_SHELL_H

#include "hearthglass/sandbox.h"

#include <SDL3/SDL.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "gpu/gpu.h"
#include "io/file.h"
#include "scene/json.h"

typedef struct hg_display hg_display;
typedef struct hg_interface hg_interface;

typedef struct hg_shell {
    SDL_Window *window;
    SDL_AudioStream *sound;
    hg_device *device;
    hg_sandbox *sandbox;
    hg_display *display;
    hg_interface *interface;
    const char *const *settings; /* From the command line, for the scene that it named. */
    int setting_count;

    char opened[HG_PATH_SIZE]; /* The path or name that was last opened. */
    char path[HG_PATH_SIZE];   /* Of the scene's file; empty for any other scene. */
    SDL_Time modified;
    double checked;
    char environment[HG_PATH_SIZE]; /* The file that the renderer has. */
    char problem[HG_MESSAGE_SIZE];  /* Stays on show until it is dismissed or mended. */
    char *held, *held_name;         /* A scene with no file, that waits for a device. */
    Uint32 chosen_event;            /* Brings a path from the file dialog. */

    hg_arena status_memory;
    const hg_json *status; /* This frame's. */
    bool gallery_open, help_open, panel_open;
    bool quit, exposed, presented;
    double turned;      /* When the latest turn of the loop began. */
    uint32_t modifiers; /* HG_INPUT_ flags. */
    SDL_Cursor *cursors[SDL_SYSTEM_CURSOR_COUNT];
} hg_shell;

/* window.c */
/* Opens the window and the sound. End the shell even if this fails. */
hg_status hg_shell_begin(hg_shell *shell);
/* Makes everything that lives on the GPU, and opens the scene; with null, the first of the gallery. */
hg_status hg_shell_connect(hg_shell *shell, const char *scene, int quality);
/* Handles the events that are waiting, and draws a frame if one is due. */
hg_status hg_shell_turn(hg_shell *shell);
/* Passes HG_OK through. After a failure of either call above, offers a new device until one works or the user quits. */
hg_status hg_shell_recover(hg_shell *shell, hg_status failure, const char *scene);
void hg_shell_end(hg_shell *shell);
/* Runs a command, and shows the message if it fails. */
bool hg_shell_command(hg_shell *shell, const char *name, const char *argument);
bool hg_shell_report(hg_shell *shell, hg_status status);
/* The answer lives in the arena. Null on failure. */
const hg_json *hg_shell_ask(hg_shell *shell, hg_arena *arena, const char *name, const char *argument);
/* A member of the status; "" for one that is not text. */
const char *hg_shell_status_text(const hg_shell *shell, const char *key);

/* events.c */
void hg_shell_handle(hg_shell *shell, const SDL_Event *event);
void hg_shell_update_pointer(hg_shell *shell);

/* files.c */
/* A path or a built-in name. */
hg_status hg_shell_open(hg_shell *shell, const char *scene);
/* Opens a scene, adds a mesh, or lights the scene with an environment. */
hg_status hg_shell_take_file(hg_shell *shell, const char *path);
hg_status hg_shell_open_link(hg_shell *shell, const char *link);
/* Each keeps a scene for hg_shell_open_held: the given one, or the running one with its edits. */
hg_status hg_shell_hold(hg_shell *shell, const char *name, const char *text);
void hg_shell_rescue(hg_shell *shell);
hg_status hg_shell_open_held(hg_shell *shell);
/* Drops what is known of where the scene came from, and any copy that is held. */
void hg_shell_forget_scene(hg_shell *shell);
void hg_shell_choose_file(hg_shell *shell);
hg_status hg_shell_save(hg_shell *shell);
hg_status hg_shell_screenshot(hg_shell *shell);
hg_status hg_shell_copy_link(hg_shell *shell);
void hg_shell_watch_files(hg_shell *shell, double now);

/* display.c: the window's surface, and the picture of the scene that the interface is drawn over. */
hg_status hg_display_create(SDL_Window *window, hg_device *device, hg_display **display);
void hg_display_destroy(hg_display *display);
/* Returns whether the size changed, which blanks the picture. */
bool hg_display_resize(hg_display *display, uint32_t width, uint32_t height);
void *hg_display_picture_view(const hg_display *display);
hg_texture *hg_display_picture(const hg_display *display);
/* Null when the window cannot be drawn to just now. */
hg_texture *hg_display_acquire(hg_display *display);
void hg_display_present(hg_display *display);

/* interface.cpp */
hg_status hg_interface_create(hg_shell *shell);
void hg_interface_destroy(hg_shell *shell);
/* Returns whether the interface keeps the event to itself. */
bool hg_interface_handle(hg_shell *shell, const SDL_Event *event);
/* Whether a panel or a button lies under this point of the window. */
bool hg_interface_covers(const hg_shell *shell, float x, float y);
bool hg_interface_has_pointer(void);
/* Lays out this frame, and returns whether it looks different from the last. */
bool hg_interface_update(hg_shell *shell, float dt);
void hg_interface_draw(hg_shell *shell, hg_texture *target);

#ifdef __cplusplus
}
#endif

#endif
