/* The sandbox's life, and the scenes that pass through it. */
#include "audio/synth.h"
#include "exchange/view.h"
#include "sandbox/hands.h"
#include "sandbox/objects.h"
#include "sandbox/xr.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NOTICE_SECONDS 4

hg_status hg_sandbox_create(hg_device *device, int32_t quality, hg_sandbox **result) {
    if (!device || !result) return hg_fail_null("hg_sandbox_create");
    *result = NULL;
    if (quality < -1 || quality >= HG_QUALITY_COUNT)
        return hg_fail(HG_ERROR_INVALID, "%d is no quality: give an hg_quality, or -1 to have one chosen", quality);
    hg_sandbox *sandbox = hg_alloc(1, sizeof *sandbox);
    if (!sandbox) return hg_fail_memory();
    sandbox->device = device;
    sandbox->speed = sandbox->pace = 1;
    sandbox->resolution = 1;
    sandbox->adapting = true;
    sandbox->automatic = quality < 0;
    sandbox->measuring = sandbox->automatic && !hg_gpu_info(device)->software;
    sandbox->quality = quality < 0 ? HG_QUALITY_LOW : (hg_quality)quality;
    sandbox->scope = hg_scope_create(device, "sandbox");
    sandbox->fence = hg_buffer_create(sandbox->scope, "fence", 4);
    sandbox->rig.moved = true; /* There is no scene to frame yet. */
    hg_sandbox_resize(sandbox, 1280, 720, 1);
    hg_world *empty = NULL;
    hg_status status = hg_gpu_status(device);
    if (status == HG_OK) status = hg_renderer_create(device, &sandbox->renderer);
    if (status == HG_OK) status = hg_audio_create(HG_AUDIO_RATE, &sandbox->audio);
    if (status == HG_OK) status = hg_hands_create(&sandbox->hands);
    if (status == HG_OK) status = hg_gallery_load(sandbox);
    if (status == HG_OK) status = hg_world_create(device, &empty);
    if (status == HG_OK) status = hg_sandbox_adopt(sandbox, empty, "");
    if (status == HG_OK)
        *result = sandbox;
    else
        hg_sandbox_destroy(sandbox);
    return status;
}

/* Drops everything that refers to the state of the world. */
static void forget_run(hg_sandbox *sandbox) {
    if (!sandbox->world) return;
    hg_sandbox_release(sandbox);
    hg_hands_withdraw(sandbox);
    hg_edit_clear_shots(sandbox);
    hg_survey_forget(sandbox);
    hg_probe_forget(sandbox);
    hg_audio_hush(sandbox->audio);
    sandbox->owed = sandbox->reset_due = 0;
    sandbox->single_steps = 0;
    sandbox->error[0] = 0;
    sandbox->busy = false;
}

void hg_sandbox_destroy(hg_sandbox *sandbox) {
    if (!sandbox) return;
    forget_run(sandbox);
    hg_sandbox_drop_fences(sandbox);
    hg_speed_trial_end(&sandbox->trial);
    hg_world_destroy(sandbox->world);
    hg_renderer_destroy(sandbox->renderer);
    hg_audio_destroy(sandbox->audio);
    hg_hands_destroy(sandbox->hands);
    hg_scope_destroy(sandbox->scope);
    hg_arena_release(&sandbox->gallery_memory);
    hg_free(sandbox->xr);
    hg_free(sandbox->menu_image);
    hg_free(sandbox->answer.data);
    hg_free(sandbox->name);
    hg_free(sandbox);
}

hg_world *hg_sandbox_get_world(const hg_sandbox *sandbox) { return sandbox ? sandbox->world : NULL; }
hg_renderer *hg_sandbox_get_renderer(const hg_sandbox *sandbox) { return sandbox ? sandbox->renderer : NULL; }
hg_audio *hg_sandbox_get_audio(const hg_sandbox *sandbox) { return sandbox ? sandbox->audio : NULL; }

void hg_sandbox_notify(hg_sandbox *sandbox, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sandbox->notice, sizeof sandbox->notice, format, arguments);
    va_end(arguments);
    sandbox->notice_left = NOTICE_SECONDS + (float)strlen(sandbox->notice) / 25;
}

void hg_sandbox_release(hg_sandbox *sandbox) {
    hg_pointers_release(sandbox);
    hg_xr_release(sandbox);
    sandbox->keys = 0;
    sandbox->stick = (hg_vec2){0};
    hg_keys_update(sandbox, 0);
}

/* ---- The camera ---- */

static void place_camera(hg_sandbox *sandbox) {
    hg_rig_place(&sandbox->rig, &sandbox->home);
    sandbox->survey.following = false;
    sandbox->survey.stale = sandbox->dirty = true;
}

hg_status hg_sandbox_go_home(hg_sandbox *sandbox) {
    const hg_views *views;
    HG_TRY(hg_world_get_views(sandbox->world, 0, &views));
    /* Bounds grow as things fly apart, so a scene is framed only as it starts. */
    bool stated = hg_distance(views->camera->position, views->camera->target) > 0;
    sandbox->home.size = sizeof sandbox->home;
    sandbox->home.fov = views->camera->fov;
    if (stated || hg_world_get_tick(sandbox->world) == 0)
        HG_TRY(hg_camera_from_views(views, fmaxf(sandbox->rig.aspect, 1), &sandbox->home));
    place_camera(sandbox);
    if (hg_world_get_tick(sandbox->world) != 0) return HG_OK;
    float shown = 2 * sandbox->rig.distance * tanf(sandbox->home.fov * HG_RADIANS / 2);
    bool bounded = hg_bounds_has_volume(views->bounds);
    sandbox->extent =
        bounded ? HG_CLAMP(hg_greatest(hg_bounds_size(views->bounds)), 0.7f * shown, 1.3f * shown) : shown;
    sandbox->bounds = hg_bounds_pad((hg_bounds){sandbox->rig.target, sandbox->rig.target}, sandbox->extent / 4);
    if (bounded) sandbox->bounds = hg_bounds_union(sandbox->bounds, views->bounds);
    return HG_OK;
}

void hg_sandbox_resize(hg_sandbox *sandbox, uint32_t width, uint32_t height, float pixel_ratio) {
    if (!sandbox || !width || !height || !(pixel_ratio > 0 && pixel_ratio < 100)) return;
    if (width == sandbox->width && height == sandbox->height && pixel_ratio == sandbox->pixel_ratio) return;
    sandbox->width = width;
    sandbox->height = height;
    sandbox->pixel_ratio = pixel_ratio;
    sandbox->rig.aspect = (float)width / (float)height;
    sandbox->dirty = true;
    if (!sandbox->rig.moved && hg_world_get_tick(sandbox->world) == 0) hg_sandbox_go_home(sandbox);
}

/* ---- Scenes ---- */

/* A world that failed to fit must not stop the one that is running. */
static void recover_device(hg_sandbox *sandbox, hg_status status) {
    if (status == HG_ERROR_GPU || status == HG_ERROR_MEMORY) hg_device_clear_errors(sandbox->device);
}

hg_status hg_sandbox_adopt(hg_sandbox *sandbox, hg_world *world, const char *name) {
    if (sandbox && world == sandbox->world) return HG_OK;
    char *copy = hg_duplicate_text(name ? name : "scene");
    hg_status status = !sandbox || !world ? hg_fail_null("hg_sandbox_adopt") : !copy ? hg_fail_memory() : HG_OK;
    if (status == HG_OK && hg_world_get_device(world) != sandbox->device)
        status = hg_fail(HG_ERROR_INVALID, "the world belongs to another device: make it on the sandbox's");
    if (status == HG_OK && sandbox->error[0]) hg_device_clear_errors(sandbox->device);
    if (status == HG_OK) status = hg_world_set_quality(world, sandbox->quality);
    if (status == HG_OK) status = hg_world_prepare(world);
    if (status != HG_OK) {
        hg_world_destroy(world);
        hg_free(copy);
        if (sandbox) recover_device(sandbox, status);
        return status;
    }
    bool same = sandbox->name && strcmp(sandbox->name, copy) == 0, failed = sandbox->error[0];
    hg_rig before = sandbox->rig;
    forget_run(sandbox);
    hg_edit_select(sandbox, (hg_object_id){0});
    hg_world_destroy(sandbox->world);
    hg_free(sandbox->name);
    sandbox->world = world;
    sandbox->name = copy;
    sandbox->edited = true;
    sandbox->paused &= same && !failed;
    sandbox->rig.flying = false;
    sandbox->governor = (hg_governor){0};
    sandbox->generation++;
    sandbox->revision++;
    if (!same) sandbox->tool = HG_TOOL_GRAB;
    hg_edit_take_stock(sandbox);
    status = hg_sandbox_go_home(sandbox);
    if (same && before.moved) sandbox->rig = before;
    hg_xr_frame_scene(sandbox);
    return status;
}

hg_status hg_sandbox_load(hg_sandbox *sandbox, const hg_scene_def *def) {
    if (!sandbox || !def) return hg_fail_null("hg_sandbox_load");
    hg_world *world;
    HG_TRY(hg_scene_load(sandbox->device, def, &world));
    return hg_sandbox_adopt(sandbox, world, def->name);
}

hg_status hg_sandbox_open(hg_sandbox *sandbox, const char *builtin) {
    hg_world *world;
    HG_TRY(hg_scene_load_builtin(sandbox->device, builtin, &world));
    HG_TRY(hg_sandbox_adopt(sandbox, world, builtin));
    sandbox->edited = false;
    return HG_OK;
}

hg_status hg_sandbox_reset(hg_sandbox *sandbox) {
    if (sandbox->error[0]) {
        hg_device_clear_errors(sandbox->device);
        sandbox->paused = false;
    }
    bool followed = sandbox->survey.following;
    hg_vec3 drift = hg_sub(sandbox->survey.followed, sandbox->survey.follow_start);
    forget_run(sandbox);
    if (followed) sandbox->rig.target = hg_sub(sandbox->rig.target, drift);
    sandbox->dirty = true;
    sandbox->revision++;
    HG_TRY(hg_world_reset(sandbox->world));
    return hg_world_prepare(sandbox->world);
}

static hg_status restart_at(hg_sandbox *sandbox, hg_quality quality) {
    HG_TRY(hg_world_set_quality(sandbox->world, quality));
    HG_TRY(hg_sandbox_reset(sandbox));
    sandbox->quality = quality;
    sandbox->governor = (hg_governor){0};
    return HG_OK;
}

hg_status hg_sandbox_set_quality(hg_sandbox *sandbox, hg_quality quality) {
    if (quality == sandbox->quality) return HG_OK;
    hg_status status = restart_at(sandbox, quality);
    if (status == HG_OK) return HG_OK;
    char cause[HG_MESSAGE_SIZE];
    snprintf(cause, sizeof cause, "%s", hg_last_error());
    recover_device(sandbox, status);
    restart_at(sandbox, sandbox->quality);
    return hg_fail(status, "the %s tier does not fit: %s", hg_quality_name(quality), cause);
}
