/* One display frame: input, ticks, and a picture. */
#include "render/overlay.h"
#include "sandbox/hands.h"

#include "sandbox/objects.h"
#include "sandbox/xr.h"
#include "world/world.h"

#include <stdio.h>

#define LONGEST_FRAME 0.1 /* s. Input acts as if no frame were longer. */
#define SLOW_FRAME 0.025f /* s. */
#define SLOW_XR_FRAME 0.017f
#define RESTART_WINDOW 10.0 /* s of a scene, during which dropping a tier is worth starting again for. */

static double tick_seconds(const hg_sandbox *sandbox) {
    return 1 / hg_read_number(sandbox->world, hg_find_named(sandbox->world, "world"), "rate");
}

static hg_status note_failure(hg_sandbox *sandbox, hg_status status) {
    if (status <= HG_PENDING) return HG_OK;
    snprintf(sandbox->error, sizeof sandbox->error, "%s", hg_last_error());
    sandbox->paused = true;
    sandbox->dirty = false;
    return status;
}

/* ---- Ticks ---- */

static void advance_holds(hg_sandbox *sandbox, float dt) {
    for (size_t i = 0; i < HG_MAX_POINTERS; i++) hg_hold_advance(sandbox, &sandbox->pointers[i].hold, dt);
    hg_xr_advance_holds(sandbox, dt);
}

/* A tick that the GPU puts off keeps the moves that were made for it, so they are never made twice. */
static hg_status take_tick(hg_sandbox *sandbox, float dt, uint32_t ticks_left) {
    if (!sandbox->tick_prepared) {
        advance_holds(sandbox, dt);
        hg_hands_advance(sandbox, dt, ticks_left);
    }
    sandbox->tick_prepared = true;
    bool was_asleep = hg_world_is_asleep(sandbox->world);
    uint64_t revision = sandbox->world->revision;
    HG_TRY(hg_world_step(sandbox->world));
    sandbox->tick_prepared = false;
    sandbox->dirty |= sandbox->world->revision != revision; /* A sleeping face still blinks. */
    if (!was_asleep || !hg_world_is_asleep(sandbox->world)) sandbox->dirty = sandbox->survey.stale = true;
    if (!sandbox->muted) hg_audio_follow(sandbox->audio, sandbox->world);
    return HG_OK;
}

static hg_status take_ticks(hg_sandbox *sandbox, double elapsed) {
    double tick = tick_seconds(sandbox);
    uint32_t due = HG_MIN(sandbox->single_steps, 2), taken = 0;
    if (!sandbox->paused)
        due = hg_ticks_due(&sandbox->owed, elapsed * sandbox->speed, tick);
    else if (!due)
        advance_holds(sandbox, 0);
    if (sandbox->paused || sandbox->muted) hg_audio_set_music(sandbox->audio, false);
    hg_status status = HG_OK;
    while (taken < due && (status = take_tick(sandbox, (float)tick, due - taken)) == HG_OK) taken++;
    sandbox->single_steps -= HG_MIN(taken, sandbox->single_steps);
    if (sandbox->paused || elapsed <= 0) return status;
    sandbox->pace += (taken * tick / elapsed - sandbox->pace) * (1 - exp(-elapsed));
    /* Between ticks, poses are carried. A tick that is still owed must not carry them backwards. */
    if (taken < due) sandbox->owed = tick;
    sandbox->dirty |= status == HG_OK && !hg_world_is_asleep(sandbox->world);
    return status;
}

/* ---- Quality ---- */

void hg_sandbox_drop_fences(hg_sandbox *sandbox) {
    while (sandbox->in_flight_count) hg_read_release(sandbox->device, sandbox->in_flight[--sandbox->in_flight_count]);
}

static void collect_fences(hg_sandbox *sandbox) {
    const void *data;
    while (sandbox->in_flight_count && hg_read_get(sandbox->device, sandbox->in_flight[0], &data) != HG_PENDING) {
        hg_read_release(sandbox->device, sandbox->in_flight[0]);
        sandbox->in_flight_count--;
        for (uint32_t i = 0; i < sandbox->in_flight_count; i++) sandbox->in_flight[i] = sandbox->in_flight[i + 1];
    }
}

static hg_status choose_tier(hg_sandbox *sandbox) {
    hg_quality tier;
    if (!hg_speed_trial_run(&sandbox->trial, sandbox->device, sandbox->now, &tier)) return HG_OK;
    sandbox->measuring = false;
    while (hg_sandbox_set_quality(sandbox, tier) != HG_OK && tier > HG_QUALITY_LOW) tier--;
    return hg_gpu_status(sandbox->device);
}

/* Resolution gives way first, and physics only while a scene is still new and untouched. */
static void lower_tier(hg_sandbox *sandbox) {
    sandbox->too_slow = false;
    if (!sandbox->automatic || sandbox->quality == HG_QUALITY_LOW || sandbox->xr ||
        hg_world_get_time(sandbox->world) > RESTART_WINDOW || hg_pointers_hold_something(sandbox))
        return;
    if (hg_sandbox_set_quality(sandbox, sandbox->quality - 1) == HG_OK)
        hg_sandbox_notify(sandbox, "Quality lowered to %s, to keep up", hg_quality_name(sandbox->quality));
}

static void time_frame(hg_sandbox *sandbox) {
    float seconds = (float)(sandbox->now - sandbox->drawn);
    if (sandbox->busy && seconds > 0) {
        double share = sandbox->frame_seconds > 0 ? 1 - exp(-4.0 * seconds) : 1;
        sandbox->frame_seconds += (seconds - sandbox->frame_seconds) * share;
        uint32_t most_steps = hg_gpu_info(sandbox->device)->software ? 8 : 4;
        if (sandbox->adapting)
            sandbox->too_slow |=
                hg_governor_watch(&sandbox->governor, seconds, sandbox->xr ? SLOW_XR_FRAME : SLOW_FRAME, most_steps);
    }
    sandbox->drawn = sandbox->now;
    sandbox->busy = true;
    sandbox->profiled_frames++;
}

/* A phone has more pixels than its GPU can shade or its user can see. */
static float choose_resolution(const hg_sandbox *sandbox) {
    static const float most_pixels_a_unit[HG_QUALITY_COUNT] = {1.25f, 1.5f, 2, 4};
    if (hg_xr_is_warming_up(sandbox)) return 0.25f;
    if (!sandbox->adapting) return 1;
    float ceiling = sandbox->xr ? 1 : fminf(most_pixels_a_unit[sandbox->quality] / sandbox->pixel_ratio, 1);
    return fmaxf(ceiling * hg_governor_scale(&sandbox->governor), 0.25f);
}

/* ---- The frame ---- */

static void move_camera(hg_sandbox *sandbox, float dt) {
    hg_param_state position = {.size = sizeof position}, target = position;
    hg_object_id camera = hg_find_named(sandbox->world, "camera");
    hg_object_get_state(sandbox->world, camera, "position", &position);
    hg_object_get_state(sandbox->world, camera, "target", &target);
    if ((position.key_count || target.key_count) && !sandbox->rig.moved && sandbox->dirty) hg_sandbox_go_home(sandbox);
    hg_survey_update(sandbox, dt);
    sandbox->dirty |= hg_rig_settle(&sandbox->rig, dt);
    if (!sandbox->xr) hg_audio_set_listener(sandbox->audio, hg_rig_eye(&sandbox->rig), sandbox->rig.target);
}

static hg_status update(hg_sandbox *sandbox, double elapsed) {
    float dt = (float)fmin(elapsed, LONGEST_FRAME);
    HG_TRY(hg_device_poll(sandbox->device));
    collect_fences(sandbox);
    if (sandbox->measuring) return choose_tier(sandbox);
    if (sandbox->too_slow) lower_tier(sandbox);
    if (sandbox->reset_due != 0 && sandbox->now >= sandbox->reset_due && !hg_pointers_hold_something(sandbox))
        HG_TRY(hg_sandbox_reset(sandbox));
    hg_pointers_update(sandbox);
    hg_keys_update(sandbox, dt);
    hg_xr_update(sandbox, (float)elapsed);
    hg_hands_update(sandbox, dt);
    hg_status status = hg_xr_is_warming_up(sandbox) ? HG_OK : take_ticks(sandbox, elapsed);
    if (status > HG_PENDING) return status;
    move_camera(sandbox, dt);
    hg_probe_update(sandbox);
    sandbox->busy &= sandbox->dirty || status == HG_PENDING;
    return hg_gpu_flush(sandbox->device);
}

hg_status hg_sandbox_update(hg_sandbox *sandbox, double now) {
    if (!sandbox) return hg_fail_null("hg_sandbox_update");
    if (!isfinite(now)) return hg_fail(HG_ERROR_INVALID, "hg_sandbox_update: the time is not finite");
    double elapsed = sandbox->updates++ ? fmax(now - sandbox->now, 0) : 0;
    sandbox->now = now;
    sandbox->notice_left -= (float)fmin(elapsed, 0.5);
    return sandbox->error[0] ? HG_OK : note_failure(sandbox, update(sandbox, elapsed));
}

bool hg_sandbox_needs_draw(const hg_sandbox *sandbox) {
    if (!sandbox || sandbox->measuring || sandbox->error[0]) return false;
    /* On a processor every picture in the queue is a long wait for the user's input to show. */
    uint32_t most = hg_gpu_info(sandbox->device)->software ? 1 : HG_PICTURES_IN_FLIGHT;
    return sandbox->dirty && sandbox->in_flight_count < most;
}

static hg_status render(hg_sandbox *sandbox, const hg_frame_def *frame, bool counts) {
    hg_world *world = sandbox->world;
    bool moving = !sandbox->paused && hg_world_get_tick(world) > 0 && !hg_world_is_asleep(world);
    const hg_views *views;
    HG_TRY(hg_world_get_views(world, moving ? sandbox->owed - tick_seconds(sandbox) : 0, &views));
    if (counts) {
        time_frame(sandbox);
        sandbox->resolution = choose_resolution(sandbox);
        sandbox->dirty = false;
    }
    if (counts || !frame->target) {
        hg_overlay_clear(sandbox->renderer);
        hg_gizmo_draw(sandbox);
        hg_xr_draw_overlay(sandbox);
        hg_hands_draw(sandbox);
    }
    HG_TRY(hg_renderer_set_resolution_scale(sandbox->renderer, counts || sandbox->xr ? sandbox->resolution : 1));
    HG_TRY(hg_renderer_draw(sandbox->renderer, views, frame));
    if (counts && sandbox->in_flight_count < HG_PICTURES_IN_FLIGHT)
        sandbox->in_flight[sandbox->in_flight_count++] = hg_read_buffer(sandbox->fence, 0, 4);
    return hg_gpu_flush(sandbox->device);
}

hg_status hg_sandbox_render(hg_sandbox *sandbox, const hg_frame_def *frame, bool counts) {
    hg_status status = render(sandbox, frame, counts);
    bool bad_frame = status == HG_ERROR_INVALID || status == HG_ERROR_CAPACITY; /* The next may be fine. */
    return bad_frame ? status : note_failure(sandbox, status);
}

hg_status hg_sandbox_draw(hg_sandbox *sandbox, void *target, hg_target_format format) {
    if (!sandbox) return hg_fail_null("hg_sandbox_draw");
    hg_frame_def frame = hg_frame_def_default();
    frame.width = sandbox->width;
    frame.height = sandbox->height;
    frame.target = target;
    frame.target_format = format;
    frame.flags = target ? 0 : HG_FRAME_NO_OVERLAYS;
    hg_camera camera = hg_rig_camera(&sandbox->rig);
    HG_TRY(hg_camera_get_matrices(&camera, sandbox->rig.aspect, &frame.view, &frame.projection));
    return hg_sandbox_render(sandbox, &frame, target != NULL);
}
