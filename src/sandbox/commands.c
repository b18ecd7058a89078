/* What shells, keys and the headset's buttons can ask for by name. */
#include "sandbox/objects.h"

#include <stdio.h>
#include <string.h>

static hg_status choose(const char *word, const char *const *names, const char *what, int *index) {
    hg_nearest nearest = {.wanted = word};
    for (*index = 0; names[*index]; ++*index) {
        if (hg_same_name(word, names[*index])) return HG_OK;
        hg_nearest_offer(&nearest, names[*index]);
    }
    return hg_nearest_fail(&nearest, what);
}

static hg_status flip(const char *word, bool *value) {
    int on = !*value;
    if (word[0]) HG_TRY(choose(word, (const char *const[]){"off", "on", NULL}, "switch", &on));
    *value = on;
    return HG_OK;
}

#define COMMAND(name) static hg_status name(hg_sandbox *sandbox, const char *argument)
#define BARE_COMMAND(name, ...)                                                                                        \
    COMMAND(name) {                                                                                                    \
        (void)argument;                                                                                                \
        return __VA_ARGS__;                                                                                            \
    }

/* ---- Time ---- */

static hg_status set_paused(hg_sandbox *sandbox, bool paused, uint32_t steps) {
    if (sandbox->error[0] && (!paused || steps))
        return hg_fail(HG_ERROR_INVALID, "the run has failed: reset it, or open another scene");
    sandbox->dirty |= paused != sandbox->paused;
    sandbox->paused = paused;
    sandbox->single_steps += steps;
    return HG_OK;
}

BARE_COMMAND(play, set_paused(sandbox, false, 0))
BARE_COMMAND(pause_run, set_paused(sandbox, true, 0))
BARE_COMMAND(toggle_pause, set_paused(sandbox, !sandbox->paused, 0))
BARE_COMMAND(step, set_paused(sandbox, true, 1))
BARE_COMMAND(reset, hg_sandbox_reset(sandbox))

/* With no factor it goes round full, quarter and tenth speed. */
COMMAND(speed) {
    double factor = sandbox->speed > 0.25 ? 0.25 : sandbox->speed > 0.1 ? 0.1 : 1;
    size_t length = strlen(argument);
    if ((length && hg_parse_number(argument, length, &factor) != length) || !(factor >= 0.01 && factor <= 2))
        return hg_fail(HG_ERROR_INVALID, "\"%s\" is no speed: give a factor from 0.01 to 2", argument);
    sandbox->speed = factor;
    return HG_OK;
}

/* ---- Playing and editing ---- */

COMMAND(select_object) {
    hg_object_id id = {0};
    hg_type_info type = {.size = sizeof type};
    if (argument[0]) {
        HG_TRY(hg_object_find(sandbox->world, argument, &id));
        HG_TRY(hg_object_get_type(sandbox->world, id, &type));
    }
    if (type.section) return hg_fail(HG_ERROR_INVALID, "\"%s\" is settings: only objects can be selected", argument);
    hg_edit_select(sandbox, id);
    return HG_OK;
}

COMMAND(tool) {
    int index;
    HG_TRY(choose(argument, hg_tool_names, "tool", &index));
    sandbox->tool = (hg_tool)index;
    return HG_OK;
}

COMMAND(gizmo) {
    int index;
    HG_TRY(choose(argument, hg_gizmo_mode_names, "gizmo", &index));
    hg_gizmo_set_mode(sandbox, (hg_gizmo_mode)index);
    return HG_OK;
}

COMMAND(camera) {
    enum { ORBIT, FLY, HOME };
    int index;
    HG_TRY(choose(argument, (const char *const[]){"orbit", "fly", "home", NULL}, "camera", &index));
    hg_sandbox_release(sandbox);
    sandbox->rig.flying = index == FLY;
    return index == HOME ? hg_sandbox_go_home(sandbox) : HG_OK;
}

static hg_status tell_character(hg_sandbox *sandbox, const char *counter) {
    if (!sandbox->character.index)
        return hg_fail(HG_ERROR_INVALID, "this scene has no character: set \"control\" on a jelly");
    hg_write_count(sandbox->world, sandbox->character, counter);
    return HG_OK;
}

static hg_ray line_of_fire(const hg_sandbox *sandbox) {
    return hg_rig_ray(&sandbox->rig, sandbox->mouse_known && !sandbox->rig.flying ? sandbox->mouse : (hg_vec2){0});
}

BARE_COMMAND(delete_object, hg_edit_delete(sandbox))
BARE_COMMAND(hop, tell_character(sandbox, "hop"))
BARE_COMMAND(use, tell_character(sandbox, "use"))
BARE_COMMAND(shoot, hg_edit_shoot(sandbox, line_of_fire(sandbox)))
BARE_COMMAND(release, (hg_sandbox_release(sandbox), HG_OK))
BARE_COMMAND(redraw, (sandbox->dirty = true, HG_OK))

COMMAND(hand) {
    sandbox->dirty = true;
    return flip(argument, &sandbox->hand_preview);
}

COMMAND(mute) {
    HG_TRY(flip(argument, &sandbox->muted));
    hg_audio_reset(sandbox->audio);
    hg_audio_set_music(sandbox->audio, false);
    return HG_OK;
}

COMMAND(notify) {
    hg_sandbox_notify(sandbox, "%s", argument);
    return HG_OK;
}

/* ---- Quality and inspection ---- */

COMMAND(quality) {
    int index;
    HG_TRY(choose(argument, (const char *const[]){"low", "medium", "high", "ultra", "auto", NULL}, "quality", &index));
    hg_speed_trial_end(&sandbox->trial);
    sandbox->automatic = index == HG_QUALITY_COUNT;
    sandbox->measuring = sandbox->automatic && !hg_gpu_info(sandbox->device)->software;
    if (sandbox->measuring) return HG_OK;
    return hg_sandbox_set_quality(sandbox, sandbox->automatic ? HG_QUALITY_LOW : (hg_quality)index);
}

COMMAND(adapt) {
    sandbox->dirty = true;
    sandbox->governor = (hg_governor){0};
    return flip(argument, &sandbox->adapting);
}

COMMAND(debug_view) {
    HG_TRY(hg_renderer_set_debug_view(sandbox->renderer, argument[0] ? argument : NULL));
    snprintf(sandbox->debug_view, sizeof sandbox->debug_view, "%s", argument);
    sandbox->dirty = true;
    return HG_OK;
}

COMMAND(profile) {
    HG_TRY(flip(argument, &sandbox->profiling));
    hg_device_set_profiling(sandbox->device, sandbox->profiling);
    sandbox->profiled_frames = 0;
    sandbox->dirty |= sandbox->profiling; /* So that a paused scene has a frame to show. */
    return HG_OK;
}

COMMAND(skip) {
    snprintf(sandbox->skip, sizeof sandbox->skip, "%s", argument);
    hg_device_skip_kernels(sandbox->device, sandbox->skip[0] ? sandbox->skip : NULL);
    sandbox->dirty = true;
    return profile(sandbox, sandbox->profiling ? "on" : "off");
}

BARE_COMMAND(check_kernels, hg_device_check_kernels(sandbox->device))
BARE_COMMAND(probe, hg_probe_begin(sandbox))

hg_status hg_sandbox_command(hg_sandbox *sandbox, const char *name, const char *argument) {
    static const struct {
        const char *name;
        hg_status (*run)(hg_sandbox *, const char *);
    } commands[] = {{"open", hg_sandbox_open},
                    {"open_link", hg_link_open},
                    {"play", play},
                    {"pause", pause_run},
                    {"toggle_pause", toggle_pause},
                    {"step", step},
                    {"reset", reset},
                    {"speed", speed},
                    {"set", hg_edit_set},
                    {"select", select_object},
                    {"delete", delete_object},
                    {"add", hg_edit_add},
                    {"tool", tool},
                    {"gizmo", gizmo},
                    {"camera", camera},
                    {"hop", hop},
                    {"use", use},
                    {"shoot", shoot},
                    {"release", release},
                    {"redraw", redraw},
                    {"quality", quality},
                    {"debug_view", debug_view},
                    {"skip", skip},
                    {"check_kernels", check_kernels},
                    {"probe", probe},
                    {"mute", mute},
                    {"hand", hand},
                    {"profile", profile},
                    {"adapt", adapt},
                    {"notify", notify}};
    if (!sandbox || !name) return hg_fail_null("hg_sandbox_command");
    hg_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < HG_COUNT(commands); i++)
        if (hg_same_name(name, commands[i].name)) return commands[i].run(sandbox, argument ? argument : "");
    for (size_t i = 0; i < HG_COUNT(commands); i++) hg_nearest_offer(&nearest, commands[i].name);
    return hg_nearest_fail(&nearest, "command");
}
