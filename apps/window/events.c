/* SDL's events, passed to the interface, to the window's own shortcuts, or to the sandbox. */
#include "window/shell.h"

#include <string.h>

#define MOUSE_ID (-1)

static uint32_t modifier_flags(SDL_Keymod held) {
    return (held & SDL_KMOD_SHIFT ? HG_INPUT_SHIFT : 0) |
           (held & (SDL_KMOD_CTRL | SDL_KMOD_GUI) ? HG_INPUT_CONTROL : 0);
}

/* ---- Keys ---- */

/* The name that browsers give to the key in that place. */
static void name_key(SDL_Scancode key, char code[32]) {
    if (key >= SDL_SCANCODE_A && key <= SDL_SCANCODE_Z)
        snprintf(code, 32, "Key%c", 'A' + (key - SDL_SCANCODE_A));
    else if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9)
        snprintf(code, 32, "Digit%c", '1' + (key - SDL_SCANCODE_1));
    else if (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP)
        snprintf(code, 32, "Arrow%s", SDL_GetScancodeName(key));
    else if (key == SDL_SCANCODE_PERIOD)
        snprintf(code, 32, "Period");
    else if (key == SDL_SCANCODE_LSHIFT)
        snprintf(code, 32, "ShiftLeft");
    else if (key == SDL_SCANCODE_SPACE)
        snprintf(code, 32, "Space");
    else if (key == SDL_SCANCODE_ESCAPE)
        snprintf(code, 32, "Escape");
    else if (key == SDL_SCANCODE_DELETE || key == SDL_SCANCODE_BACKSPACE)
        snprintf(code, 32, "Delete");
    else
        code[0] = 0;
}

static void paste_link(hg_shell *shell) {
    char *text = SDL_GetClipboardText();
    hg_shell_report(shell, hg_shell_open_link(shell, text));
    SDL_free(text);
}

static bool run_chord(hg_shell *shell, SDL_Keycode key) {
    switch (key) {
    case SDLK_S: hg_shell_report(shell, hg_shell_save(shell)); return true;
    case SDLK_L: hg_shell_report(shell, hg_shell_copy_link(shell)); return true;
    case SDLK_O: hg_shell_choose_file(shell); return true;
    case SDLK_V: paste_link(shell); return true;
    case SDLK_Q: shell->quit = true; return true;
    default: return false;
    }
}

static bool run_shortcut(hg_shell *shell, SDL_Keycode key) {
    if (shell->modifiers & HG_INPUT_CONTROL) return run_chord(shell, key);
    switch (key) {
    case SDLK_G: shell->gallery_open = !shell->gallery_open; return true;
    case SDLK_TAB: shell->panel_open = !shell->panel_open; return true;
    case SDLK_H:
    case SDLK_SLASH:
    case SDLK_F1: shell->help_open = !shell->help_open; return true;
    case SDLK_F2: hg_shell_report(shell, hg_shell_screenshot(shell)); return true;
    case SDLK_F11:
        SDL_SetWindowFullscreen(shell->window, !(SDL_GetWindowFlags(shell->window) & SDL_WINDOW_FULLSCREEN));
        return true;
    case SDLK_ESCAPE:
        if (!shell->gallery_open && !shell->help_open && !shell->problem[0]) return false;
        shell->gallery_open = shell->help_open = false;
        shell->problem[0] = 0;
        return true;
    default: return false;
    }
}

static void handle_key(hg_shell *shell, const SDL_KeyboardEvent *event) {
    if (event->repeat && event->scancode != SDL_SCANCODE_PERIOD) return;
    if (event->down && run_shortcut(shell, event->key)) return;
    char code[32];
    name_key(event->scancode, code);
    hg_sandbox_key(shell->sandbox, code, event->down, shell->modifiers);
}

/* ---- Pointers ---- */

static void send_pointer(hg_shell *shell, hg_pointer_action action, int32_t id, float x, float y, uint32_t flags) {
    float units = SDL_GetWindowPixelDensity(shell->window) / SDL_GetWindowDisplayScale(shell->window);
    hg_sandbox_pointer(shell->sandbox, action, id, x * units, y * units, flags | shell->modifiers);
}

static void handle_button(hg_shell *shell, const SDL_MouseButtonEvent *event) {
    uint32_t flags = event->button == SDL_BUTTON_RIGHT  ? HG_INPUT_SECONDARY
                     : event->button == SDL_BUTTON_LEFT ? 0
                                                        : HG_INPUT_MIDDLE;
    if (event->which != SDL_TOUCH_MOUSEID)
        send_pointer(shell, event->down ? HG_POINTER_DOWN : HG_POINTER_UP, MOUSE_ID, event->x, event->y, flags);
}

static void handle_motion(hg_shell *shell, const SDL_MouseMotionEvent *event) {
    if (SDL_GetWindowRelativeMouseMode(shell->window))
        hg_sandbox_look(shell->sandbox, event->xrel, event->yrel);
    else if (event->which != SDL_TOUCH_MOUSEID)
        send_pointer(shell, HG_POINTER_MOVE, MOUSE_ID, event->x, event->y, 0);
}

static void handle_finger(hg_shell *shell, hg_pointer_action action, const SDL_TouchFingerEvent *event) {
    int width, height;
    SDL_GetWindowSize(shell->window, &width, &height);
    float x = event->x * (float)width, y = event->y * (float)height;
    SDL_TouchDeviceType device = SDL_GetTouchDeviceType(event->touchID);
    bool trackpad = device == SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE || device == SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
    if (trackpad || (action == HG_POINTER_DOWN && hg_interface_covers(shell, x, y))) return;
    send_pointer(shell, action, (int32_t)(event->fingerID & INT32_MAX), x, y, HG_INPUT_TOUCH);
}

void hg_shell_update_pointer(hg_shell *shell) {
    static const char *const names[] = {"grab", "grabbing", "move", "crosshair"};
    static const SDL_SystemCursor shapes[] = {SDL_SYSTEM_CURSOR_POINTER, SDL_SYSTEM_CURSOR_MOVE, SDL_SYSTEM_CURSOR_MOVE,
                                              SDL_SYSTEM_CURSOR_CROSSHAIR};
    bool flying = strcmp(hg_shell_status_text(shell, "camera"), "fly") == 0;
    if (flying && (shell->gallery_open || shell->help_open)) hg_shell_command(shell, "camera", "orbit");
    if (flying != SDL_GetWindowRelativeMouseMode(shell->window)) SDL_SetWindowRelativeMouseMode(shell->window, flying);
    const char *wanted = hg_interface_has_pointer() ? "default" : hg_shell_status_text(shell, "cursor");
    SDL_SystemCursor shape = SDL_SYSTEM_CURSOR_DEFAULT;
    for (size_t i = 0; i < HG_COUNT(names); i++)
        if (strcmp(wanted, names[i]) == 0) shape = shapes[i];
    if (!shell->cursors[shape]) shell->cursors[shape] = SDL_CreateSystemCursor(shape);
    if (shell->cursors[shape] && shell->cursors[shape] != SDL_GetCursor()) SDL_SetCursor(shell->cursors[shape]);
    if (strcmp(wanted, "none") == 0)
        SDL_HideCursor();
    else
        SDL_ShowCursor();
}

void hg_shell_handle(hg_shell *shell, const SDL_Event *event) {
    /* SDL_GetModState would give the state after all queued events, and so miss a quick chord in a slow frame. */
    if (event->type == SDL_EVENT_KEY_DOWN || event->type == SDL_EVENT_KEY_UP)
        shell->modifiers = modifier_flags(event->key.mod);
    if (hg_interface_handle(shell, event)) return;
    if (event->type == shell->chosen_event) {
        if (event->user.data1)
            hg_shell_report(shell, hg_shell_take_file(shell, event->user.data1));
        else
            hg_shell_command(shell, "notify", "This desktop has no file dialog: drop the file on the window");
        SDL_free(event->user.data1);
    }
    switch (event->type) {
    case SDL_EVENT_QUIT: shell->quit = true; break;
    case SDL_EVENT_WINDOW_EXPOSED: shell->exposed = true; break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: hg_shell_command(shell, "camera", "orbit"); break; /* Which lets go, too. */
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP: handle_key(shell, &event->key); break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP: handle_button(shell, &event->button); break;
    case SDL_EVENT_MOUSE_MOTION: handle_motion(shell, &event->motion); break;
    case SDL_EVENT_MOUSE_WHEEL: hg_sandbox_wheel(shell->sandbox, -event->wheel.y); break;
    case SDL_EVENT_FINGER_DOWN: handle_finger(shell, HG_POINTER_DOWN, &event->tfinger); break;
    case SDL_EVENT_FINGER_MOTION: handle_finger(shell, HG_POINTER_MOVE, &event->tfinger); break;
    case SDL_EVENT_FINGER_UP: handle_finger(shell, HG_POINTER_UP, &event->tfinger); break;
    case SDL_EVENT_FINGER_CANCELED: handle_finger(shell, HG_POINTER_CANCEL, &event->tfinger); break;
    case SDL_EVENT_DROP_FILE: hg_shell_report(shell, hg_shell_take_file(shell, event->drop.data)); break;
    case SDL_EVENT_DROP_TEXT: hg_shell_report(shell, hg_shell_open_link(shell, event->drop.data)); break;
    default: break;
    }
}
