/* The keyboard. W, E and R go to the gizmo while it shows; otherwise to flight, to the character, and to the scene. */
#include "sandbox/objects.h"

#include <string.h>

enum { RIGHT = 1, LEFT = 2, UP = 4, DOWN = 8, FORWARD = 16, BACK = 32, FAST = 64, SECOND_SET = 8 };

typedef enum context { ALWAYS, GIZMO, FLYING, CHARACTER, STEERING } context;

/* The first row that fits is taken. A row either runs a command or, with `held`, lasts while the key is down. */
static const struct binding {
    const char *code;
    context when;
    const char *command, *argument;
    uint32_t held;
} bindings[] = {
    {"KeyW", GIZMO, "gizmo", "move"},
    {"KeyE", GIZMO, "gizmo", "turn"},
    {"KeyR", GIZMO, "gizmo", "size"},
    {"KeyE", FLYING, .held = UP},
    {"KeyQ", FLYING, .held = DOWN},
    {"Space", FLYING, .held = UP << SECOND_SET},
    {"ShiftLeft", FLYING, .held = FAST},
    {"KeyW", STEERING, .held = FORWARD},
    {"KeyS", STEERING, .held = BACK},
    {"KeyA", STEERING, .held = LEFT},
    {"KeyD", STEERING, .held = RIGHT},
    {"ArrowUp", ALWAYS, .held = FORWARD << SECOND_SET},
    {"ArrowDown", ALWAYS, .held = BACK << SECOND_SET},
    {"ArrowLeft", ALWAYS, .held = LEFT << SECOND_SET},
    {"ArrowRight", ALWAYS, .held = RIGHT << SECOND_SET},
    {"Space", CHARACTER, "hop"},
    {"KeyE", CHARACTER, "use"},
    {"KeyW", ALWAYS, "gizmo", "move"},
    {"KeyE", ALWAYS, "gizmo", "turn"},
    {"KeyR", ALWAYS, "reset"},
    {"Space", ALWAYS, "toggle_pause"},
    {"KeyP", ALWAYS, "toggle_pause"},
    {"Period", ALWAYS, "step"},
    {"KeyT", ALWAYS, "speed"},
    {"KeyF", FLYING, "camera", "orbit"},
    {"KeyF", ALWAYS, "camera", "fly"},
    {"KeyC", ALWAYS, "camera", "home"},
    {"KeyB", ALWAYS, "shoot"},
    {"KeyM", ALWAYS, "mute"},
    {"KeyV", ALWAYS, "hand"},
    {"Delete", ALWAYS, "delete"},
    {"Backspace", ALWAYS, "delete"},
    {"Digit1", ALWAYS, "tool", "grab"},
    {"Digit2", ALWAYS, "tool", "stir"},
    {"Digit3", ALWAYS, "tool", "plough"},
    {"Digit4", ALWAYS, "tool", "scoop"},
    {"Digit5", ALWAYS, "tool", "shoot"},
};

static bool applies(const hg_sandbox *sandbox, context when) {
    switch (when) {
    case GIZMO: return hg_gizmo_is_shown(sandbox);
    case FLYING: return sandbox->rig.flying;
    case CHARACTER: return sandbox->character.index;
    case STEERING: return sandbox->rig.flying || sandbox->character.index;
    default: return true;
    }
}

static void escape(hg_sandbox *sandbox) {
    hg_sandbox_release(sandbox);
    hg_edit_select(sandbox, (hg_object_id){0});
    sandbox->rig.flying = false;
}

bool hg_sandbox_key(hg_sandbox *sandbox, const char *code, bool down, uint32_t flags) {
    if (!sandbox || !code || (down && flags & HG_INPUT_CONTROL)) return false;
    bool known = strcmp(code, "Escape") == 0;
    if (known && down) escape(sandbox);
    for (const struct binding *b = bindings; b < bindings + HG_COUNT(bindings); b++) {
        if (strcmp(code, b->code) != 0) continue;
        if (!down) {
            sandbox->keys &= ~b->held;
            known = true;
        } else if (applies(sandbox, b->when)) {
            sandbox->keys |= b->held;
            if (b->command && hg_sandbox_command(sandbox, b->command, b->argument) != HG_OK)
                hg_sandbox_notify(sandbox, "%s", hg_last_error());
            return true;
        }
    }
    return known;
}

void hg_sandbox_stick(hg_sandbox *sandbox, float right, float forward) {
    if (!sandbox || !isfinite(right + forward)) return;
    sandbox->stick = (hg_vec2){HG_CLAMP(right, -1.0f, 1.0f), HG_CLAMP(forward, -1.0f, 1.0f)};
}

static float either_way(uint32_t keys, uint32_t plus, uint32_t minus) {
    return (float)((keys & plus) != 0) - (float)((keys & minus) != 0);
}

/* Forwards is away from the camera. */
static void walk(hg_sandbox *sandbox, hg_vec3 push) {
    hg_vec3 heading = hg_rotate(hg_quat_exp(hg_v3(0, sandbox->rig.yaw, 0)), hg_v3(push.x, 0, -push.z));
    if (!sandbox->character.index || hg_distance(heading, sandbox->walk) == 0) return;
    sandbox->walk = heading;
    hg_object_set_vec3(sandbox->world, sandbox->character, "walk", heading);
}

void hg_keys_update(hg_sandbox *sandbox, float dt) {
    uint32_t keys = sandbox->keys | sandbox->keys >> SECOND_SET;
    hg_vec3 push = hg_v3(either_way(keys, RIGHT, LEFT) + sandbox->stick.x, either_way(keys, UP, DOWN),
                         either_way(keys, FORWARD, BACK) + sandbox->stick.y);
    if (hg_length(push) > 0.999f) push = hg_scale(hg_normalize(push), 0.999f);
    walk(sandbox, sandbox->rig.flying ? hg_splat(0) : push);
    if (hg_length(push) == 0 || (sandbox->character.index && !sandbox->rig.flying)) return;
    if (sandbox->rig.flying)
        hg_rig_fly(&sandbox->rig, hg_scale(push, keys & FAST ? 3 : 1), dt);
    else
        hg_rig_turn(&sandbox->rig, -1.5f * dt * push.x, 1.5f * dt * push.z, hg_read_ground(sandbox->world));
    sandbox->dirty = true;
}

void hg_keys_write_help(const hg_sandbox *sandbox, hg_text *out) {
    static const struct {
        context when;
        const char *group, *input, *action;
    } rows[] = {
        {CHARACTER, "Character", "W A S D or arrows", "Walk"},
        {CHARACTER, "Character", "Space", "Hop"},
        {CHARACTER, "Character", "E", "Get on or off"},
        {ALWAYS, "Play", "Drag an object", "Grab, throw or move it"},
        {ALWAYS, "Play", "Drag sand or liquid", "Stir it"},
        {ALWAYS, "Play", "1 to 5", "Grab, stir, plough, scoop, shoot"},
        {ALWAYS, "Play", "B", "Shoot a box"},
        {ALWAYS, "Play", "V", "Reach in with a glass hand"},
        {ALWAYS, "Play", "Esc", "Let go, and deselect"},
        {ALWAYS, "Time", "P or Space", "Play or pause"},
        {ALWAYS, "Time", ".", "Take one step"},
        {ALWAYS, "Time", "T", "Slow motion"},
        {ALWAYS, "Time", "R", "Reset, when no gizmo shows"},
        {ALWAYS, "Time", "M", "Mute"},
        {ALWAYS, "Camera", "Drag the background", "Orbit"},
        {ALWAYS, "Camera", "Right drag, two fingers", "Pan"},
        {ALWAYS, "Camera", "Wheel or pinch", "Zoom"},
        {ALWAYS, "Camera", "F", "Fly with W A S D Q E; click shoots"},
        {ALWAYS, "Camera", "C", "Go back to the first view"},
        {ALWAYS, "Edit", "Click an object", "Select it"},
        {ALWAYS, "Edit", "W, E, R", "Move, turn or size it"},
        {ALWAYS, "Edit", "Delete", "Remove it"},
    };
    const char *separator = "[";
    for (size_t i = 0; i < HG_COUNT(rows); i++) {
        if (!applies(sandbox, rows[i].when)) continue;
        hg_text_print(out, "%s{\"group\":\"%s\",\"input\":\"%s\",\"action\":\"%s\"}", separator, rows[i].group,
                      rows[i].input, rows[i].action);
        separator = ",";
    }
    hg_text_add(out, "]");
}
