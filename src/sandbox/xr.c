/* Entering and leaving a headset, and where the scene stands in the room. */
#include "sandbox/xr.h"

#include "render/overlay.h"
#include "sandbox/hands.h"

#define AHEAD 0.48f      /* m from the eyes to the scene's centre. */
#define BELOW_EYES 0.41f /* m, which puts its base 0.88 m above the floor for eyes at 1.5 m. */
#define EYE_HEIGHT 1.5f
#define ANCHOR_FRAMES 30 /* To wait for a head pose. */
#define WARM_FRAMES 4    /* Cheap ones, while kernels compile and the compositor decides that the page is alive. */

bool hg_pose_from_matrix(const float *m, hg_pose *pose) {
    if (!m) return false;
    hg_vec3 y = hg_v3(m[4], m[5], m[6]), z = hg_v3(m[8], m[9], m[10]), position = hg_v3(m[12], m[13], m[14]);
    if (!(fabsf(hg_length(hg_cross(y, z)) - 1) < 0.2f && hg_length(position) < 1e4f)) return false;
    /* Swing z into place, then twist about it until y is there too. */
    hg_quat swing = hg_quat_between(hg_v3(0, 0, 1), hg_normalize(z));
    hg_vec3 left = hg_unrotate(swing, y);
    *pose = (hg_pose){position, hg_quat_mul(swing, hg_quat_exp(hg_v3(0, 0, atan2f(-left.x, left.y))))};
    return true;
}

/* ---- The scene in the room ---- */

static hg_quat scene_rotation(const hg_xr *xr) {
    hg_quat turn = hg_quat_mul(hg_quat_exp(hg_v3(xr->pitch, 0, 0)), hg_quat_exp(hg_v3(0, xr->yaw, 0)));
    return hg_quat_mul(xr->anchor.rotation, turn);
}

float hg_xr_magnification(const hg_sandbox *sandbox) {
    return sandbox->extent / (sandbox->xr ? sandbox->xr->size : HG_MODEL_SIZE);
}

hg_pose hg_xr_to_scene(const hg_sandbox *sandbox, hg_pose in_room) {
    const hg_xr *xr = sandbox->xr;
    hg_quat back = hg_quat_inverse(scene_rotation(xr));
    hg_vec3 offset = hg_rotate(back, hg_sub(in_room.position, xr->centre));
    return (hg_pose){hg_madd(xr->pivot, offset, hg_xr_magnification(sandbox)), hg_quat_mul(back, in_room.rotation)};
}

hg_vec3 hg_xr_to_room(const hg_sandbox *sandbox, hg_vec3 in_scene) {
    const hg_xr *xr = sandbox->xr;
    return hg_madd(xr->centre, hg_rotate(scene_rotation(xr), hg_sub(in_scene, xr->pivot)),
                   1 / hg_xr_magnification(sandbox));
}

void hg_xr_frame_scene(hg_sandbox *sandbox) {
    hg_xr *xr = sandbox->xr;
    if (!xr) return;
    hg_vec3 back = hg_sub(sandbox->home.position, sandbox->home.target);
    xr->pivot = sandbox->home.target;
    xr->centre = xr->anchor.position;
    xr->size = HG_MODEL_SIZE;
    xr->yaw = -atan2f(back.x, back.z); /* The side that the scene's camera sees faces the viewer. */
    xr->pitch = 0;
    xr->spin = (hg_vec2){0};
    xr->warm_frames = 0;
}

static void anchor_scene(hg_sandbox *sandbox) {
    hg_xr *xr = sandbox->xr;
    /* The head's right-hand side stays level even when it looks straight down. */
    hg_vec3 right = hg_rotate(xr->head.rotation, hg_v3(1, 0, 0));
    xr->anchor.rotation = hg_quat_exp(hg_v3(0, atan2f(-right.z, right.x), 0));
    xr->anchor.position = hg_add(xr->head.position, hg_rotate(xr->anchor.rotation, hg_v3(0, -BELOW_EYES, -AHEAD)));
    hg_xr_frame_scene(sandbox);
}

/* ---- The visit ---- */

/* Two eyes cost about twice what a window does, at a higher rate. */
static hg_quality headset_tier(const hg_sandbox *sandbox) {
    if (sandbox->xr) return sandbox->quality;
    return sandbox->quality >= HG_QUALITY_HIGH ? HG_QUALITY_MEDIUM : HG_QUALITY_LOW;
}

float hg_sandbox_xr_get_eye_scale(const hg_sandbox *sandbox) {
    static const float scales[HG_QUALITY_COUNT] = {0.6f, 0.85f, 1, 1};
    return sandbox ? scales[headset_tier(sandbox)] : 1;
}

hg_status hg_sandbox_xr_begin(hg_sandbox *sandbox, bool has_floor) {
    if (!sandbox) return hg_fail_null("hg_sandbox_xr_begin");
    HG_TRY(hg_sandbox_xr_end(sandbox));
    hg_quality desktop = sandbox->quality;
    hg_speed_trial_end(&sandbox->trial);
    sandbox->measuring = false;
    HG_TRY(hg_sandbox_set_quality(sandbox, headset_tier(sandbox)));
    hg_sandbox_release(sandbox);
    hg_hands_lose(sandbox);
    sandbox->xr = hg_alloc(1, sizeof *sandbox->xr);
    if (!sandbox->xr) return hg_fail_memory();
    sandbox->xr->desktop_quality = desktop;
    sandbox->xr->head = (hg_pose){{0, has_floor ? EYE_HEIGHT : 0, 0}, HG_QUAT_IDENTITY};
    sandbox->xr->last_tap = -1e9;
    sandbox->governor = (hg_governor){0};
    sandbox->rig.flying = sandbox->hand_preview = sandbox->busy = false;
    anchor_scene(sandbox);
    return HG_OK;
}

hg_status hg_sandbox_xr_end(hg_sandbox *sandbox) {
    if (!sandbox) return hg_fail_null("hg_sandbox_xr_end");
    if (!sandbox->xr) return HG_OK;
    hg_quality desktop = sandbox->xr->desktop_quality;
    hg_sandbox_release(sandbox);
    hg_hands_lose(sandbox);
    hg_free(sandbox->xr);
    sandbox->xr = NULL;
    sandbox->governor = (hg_governor){0};
    sandbox->busy = false;
    return hg_sandbox_set_quality(sandbox, desktop);
}

void hg_sandbox_xr_head(hg_sandbox *sandbox, const float *matrix) {
    if (!sandbox || !sandbox->xr) return;
    hg_xr *xr = sandbox->xr;
    if (!hg_pose_from_matrix(matrix, &xr->head) || xr->anchored) return;
    xr->anchored = true;
    anchor_scene(sandbox);
}

bool hg_xr_is_warming_up(const hg_sandbox *sandbox) { return sandbox->xr && sandbox->xr->warm_frames <= WARM_FRAMES; }

void hg_xr_update(hg_sandbox *sandbox, float elapsed) {
    hg_xr *xr = sandbox->xr;
    if (!xr) return;
    xr->anchored |= ++xr->frames > ANCHOR_FRAMES;
    xr->warm_frames += xr->warm_frames <= WARM_FRAMES;
    xr->first_eye = sandbox->dirty = true;
    hg_gestures_update(sandbox, elapsed);
    hg_pose head = hg_xr_to_scene(sandbox, xr->head);
    hg_vec3 gaze = hg_rotate(head.rotation, hg_v3(0, 0, -hg_distance(head.position, xr->pivot)));
    hg_audio_set_listener(sandbox->audio, head.position, hg_add(head.position, gaze));
}

void hg_xr_draw_overlay(hg_sandbox *sandbox) {
    if (!sandbox->xr) return;
    hg_menu_draw(sandbox);
    hg_button buttons[HG_MAX_BUTTONS];
    uint32_t count = hg_menu_lay_out(sandbox, buttons);
    for (const hg_pinch *pinch = sandbox->xr->pinches; pinch < sandbox->xr->pinches + HG_MAX_PINCHES; pinch++) {
        if (pinch->meaning != HG_PINCH_AIM && !pinch->hold.taken) continue;
        float length = pinch->hold.taken ? pinch->depth : 0.3f;
        if (!pinch->hold.taken) hg_menu_find(buttons, count, pinch->ray, &length);
        hg_pose ray = hg_xr_to_scene(sandbox, pinch->ray);
        hg_vec3 end = hg_pose_apply(ray, hg_v3(0, 0, -length * hg_xr_magnification(sandbox)));
        hg_overlay_line(sandbox->renderer, hg_lerp(ray.position, end, 0.15f), end, 2, (hg_vec4){0.75f, 0.89f, 1, 0.5f},
                        HG_OVERLAY_ON_TOP);
    }
}

hg_status hg_sandbox_xr_draw(hg_sandbox *sandbox, const hg_frame_def *given) {
    if (!sandbox || !given) return hg_fail_null("hg_sandbox_xr_draw");
    hg_xr *xr = sandbox->xr;
    if (!xr) return hg_fail(HG_ERROR_INVALID, "there is no headset to draw for: call hg_sandbox_xr_begin first");
    hg_frame_def frame = hg_frame_def_default();
    HG_TRY(hg_sized_read(&frame, sizeof frame, given, "hg_frame_def"));
    hg_pose origin = {hg_xr_to_room(sandbox, hg_splat(0)), scene_rotation(xr)};
    frame.view = hg_mat4_mul(frame.view, hg_mat4_from_pose(origin, hg_splat(1 / hg_xr_magnification(sandbox))));
    frame.flags |= HG_FRAME_NO_BLOOM;
    bool first = xr->first_eye;
    xr->first_eye = false;
    return hg_sandbox_render(sandbox, &frame, first);
}

void hg_xr_write_view(const hg_sandbox *sandbox, hg_text *out) {
    const hg_xr *xr = sandbox->xr;
    hg_text_add(out, xr ? "{" : "null");
    if (!xr) return;
    hg_put_vec3(out, "centre", xr->centre);
    hg_put_number(out, "size", xr->size);
    hg_put_number(out, "yaw", xr->yaw);
    hg_put_number(out, "pitch", xr->pitch);
    hg_put_vec3(out, "pivot", xr->pivot);
    hg_put_number(out, "magnification", hg_xr_magnification(sandbox));
    hg_put_number(out, "bones", hg_hands_count_bones(sandbox));
    hg_put_open(out, "pinches", '[');
    for (const hg_pinch *pinch = xr->pinches; pinch < xr->pinches + HG_MAX_PINCHES; pinch++)
        if (pinch->meaning > HG_PINCH_AIM && !pinch->lifted) hg_put_string(out, NULL, hg_pinch_name(sandbox, pinch));
    hg_text_add(out, "]");
    hg_put_open(out, "buttons", '[');
    hg_button buttons[HG_MAX_BUTTONS];
    for (uint32_t i = 0, count = hg_menu_lay_out(sandbox, buttons); i < count; i++) {
        hg_put_open(out, NULL, '{');
        hg_put_string(out, "name", buttons[i].name);
        hg_put_vec3(out, "position", buttons[i].pose.position);
        hg_text_add(out, "}");
    }
    hg_text_add(out, "]}");
}
