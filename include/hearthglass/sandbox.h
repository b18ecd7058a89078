/* The interactive app without its shell: a world, a renderer, a camera and a synthesiser, driven by raw input.
 * A shell passes on input, calls hg_sandbox_update once a display frame, and draws when asked to. No call waits for
 * the GPU. docs/sandbox.md describes the controls, and each command and answer. */
#ifndef HEARTHGLASS_SANDBOX_H
#define HEARTHGLASS_SANDBOX_H

#include "hearthglass/audio.h"
#include "hearthglass/render.h"
#include "hearthglass/scene.h"

typedef struct hg_sandbox hg_sandbox;

/* It starts with an empty world. A `quality` of -1 is chosen by timing the first frames. */
HG_API hg_status hg_sandbox_create(hg_device *device, int32_t quality, hg_sandbox **sandbox);
HG_API void hg_sandbox_destroy(hg_sandbox *sandbox);

/* Loading replaces the world, so ask again whenever the status's "generation" changes. */
HG_API hg_world *hg_sandbox_get_world(const hg_sandbox *sandbox);
HG_API hg_renderer *hg_sandbox_get_renderer(const hg_sandbox *sandbox);
/* It runs at HG_AUDIO_RATE, and the shell pulls its samples with hg_audio_render. */
HG_API hg_audio *hg_sandbox_get_audio(const hg_sandbox *sandbox);

/* If either fails, the running scene goes on untouched. Loading under the current name keeps the camera. */
HG_API hg_status hg_sandbox_load(hg_sandbox *sandbox, const hg_scene_def *def);
/* Takes over a world that was made on the sandbox's device, and destroys it on failure too. */
HG_API hg_status hg_sandbox_adopt(hg_sandbox *sandbox, hg_world *world, const char *name);

/* ---- Frames ---- */

/* The picture's size in pixels, and how many of them make one unit of pointer coordinates. */
HG_API void hg_sandbox_resize(hg_sandbox *sandbox, uint32_t width, uint32_t height, float pixel_ratio);
/* Acts on input, and steps the world up to `now`, in seconds on any steady clock. A failure pauses the sandbox. */
HG_API hg_status hg_sandbox_update(hg_sandbox *sandbox, double now);
/* False while the last picture still stands, and while the GPU is more than two pictures behind. */
HG_API bool hg_sandbox_needs_draw(const hg_sandbox *sandbox);
/* `target` is as in hg_frame_def. With null it takes a screenshot without gizmos, for hg_renderer_request_pixels. */
HG_API hg_status hg_sandbox_draw(hg_sandbox *sandbox, void *target, hg_target_format format);

/* ---- Input ---- */

typedef enum hg_pointer_action { HG_POINTER_DOWN, HG_POINTER_MOVE, HG_POINTER_UP, HG_POINTER_CANCEL } hg_pointer_action;

enum {
    HG_INPUT_TOUCH = 1,     /* A finger, rather than a mouse or a pen. */
    HG_INPUT_SECONDARY = 2, /* The right button. */
    HG_INPUT_MIDDLE = 4,
    HG_INPUT_SHIFT = 8,
    HG_INPUT_CONTROL = 16 /* Or the command key. */
};

/* From the picture's top left corner. `id` tells pointers apart. Send moves with no button down too. */
HG_API void hg_sandbox_pointer(hg_sandbox *sandbox, hg_pointer_action action, int32_t id, float x, float y,
                               uint32_t flags);
/* Notches of a wheel; positive moves away. */
HG_API void hg_sandbox_wheel(hg_sandbox *sandbox, float notches);
/* Movement of a locked pointer. Lock it while the status's "camera" is "fly", and send "camera orbit" on losing it. */
HG_API void hg_sandbox_look(hg_sandbox *sandbox, float right, float down);
/* A touch stick, from -1 to 1 on each axis. It walks a character, or flies. */
HG_API void hg_sandbox_stick(hg_sandbox *sandbox, float right, float forward);
/* `code` is a KeyboardEvent.code, such as "KeyW", "Space" or "ArrowUp". Returns whether the key has a meaning. */
HG_API bool hg_sandbox_key(hg_sandbox *sandbox, const char *code, bool down, uint32_t flags);

/* ---- Commands and questions ---- */

/* `argument` may be null. A switch takes "on" or "off", or nothing to turn it over.
 *
 *   open NAME, open_link URL                   play, pause, toggle_pause, step, reset, speed FACTOR
 *   set PATH=JSON, select [NAME], delete       add sphere|box|capsule [TYPE]
 *   tool grab|stir|plough|scoop|shoot          gizmo move|turn|size
 *   camera orbit|fly|home                      hop, use, shoot, release, redraw
 *   quality auto|low|medium|high|ultra         debug_view NAME, skip [PREFIX], check_kernels, probe
 *   mute, hand, profile, adapt (switches)      notify TEXT */
HG_API hg_status hg_sandbox_command(hg_sandbox *sandbox, const char *name, const char *argument);

/* Answers in JSON, which lasts until the next question; or null, with a message for hg_last_error.
 *
 *   status    {scene, title, exhibit, description, generation, revision, time, tick, paused, asleep, speed, pace,
 *              frame_ms, quality, automatic, resolution, tool, gizmo, camera, cursor, selection, character, muted,
 *              hand, profile, debug_view, skip, immersive, counts: [{name, count}], bytes, warnings: [], notice, error}
 *   gallery   [{name, title, exhibit, description}], in the order for showing
 *   objects   [{name, type, section}]: the settings that this scene uses, then its objects
 *   panel     for a name from "objects": {name, type, help, params: [{name, label, kind, unit, group, help, min, max,
 *              value, default, choices, live, logarithmic, advanced, keyed}]}
 *   help      [{group, input, action}], for this scene
 *   probe     null until the "probe" command has its answer: {time, fields: [{name, min, max, non_finite}], stats}
 *   profile   [{name, ms, calls}], for one frame, slowest first
 *   errors    the distinct messages of the GPU
 *   scene     the scene file
 *   link      a string to put after the page's address: "?scene=NAME", or "#json=…" once it is edited
 *   view      {position, target, fov, xr: {centre, size, yaw, pitch, pinches: [meaning], buttons: [{name, position}]}}
 *   locate    for an object's name: [x, y], where a pointer finds it */
HG_API const char *hg_sandbox_query(hg_sandbox *sandbox, const char *name, const char *argument);

/* ---- Headsets. Matrices are 16 floats, column-major, from the thing named to the room, in metres. ---- */

#define HG_HAND_JOINTS 25 /* In the order of WebXR, wrist first. */

/* Steps the quality down, and places the scene ahead of the first head pose. Without a floor the room's origin is
 * taken to be at the eyes. */
HG_API hg_status hg_sandbox_xr_begin(hg_sandbox *sandbox, bool has_floor);
/* Lets go of everything, and restores the quality and the gizmo. */
HG_API hg_status hg_sandbox_xr_end(hg_sandbox *sandbox);
/* Each frame: give the head, the hands and the pinches, then update once, then draw each eye. Null is untracked. */
HG_API void hg_sandbox_xr_head(hg_sandbox *sandbox, const float *matrix);
/* `side` is 0 for left and 1 for right. A matrix for each joint, and its radius, or null for 9 mm. */
HG_API void hg_sandbox_xr_hand(hg_sandbox *sandbox, uint32_t side, const float *joints, const float *radii);
/* The ray points down the -z of its matrix. `hand` is the position of the wrist or the grip, or null. Send the moves
 * of controllers that are not pressed too. UP and CANCEL need no matrix. */
HG_API void hg_sandbox_xr_pinch(hg_sandbox *sandbox, hg_pointer_action action, int32_t id, const float *ray,
                                const float *hand);
/* The frame's `view` is from the room to the eye. */
HG_API hg_status hg_sandbox_xr_draw(hg_sandbox *sandbox, const hg_frame_def *frame);
/* What to multiply the headset's own eye resolution by, at the tier that it will run. */
HG_API float hg_sandbox_xr_get_eye_scale(const hg_sandbox *sandbox);

/* Replaces the built-in glass hand by a skinned mesh: for each vertex three coordinates, four joints and their
 * weights; and for each joint the inverse of its matrix in the mesh's pose. All is copied. */
HG_API hg_status hg_sandbox_set_hand_mesh(hg_sandbox *sandbox, uint32_t side, const float *positions,
                                          const uint32_t *joints, const float *weights, uint32_t vertex_count,
                                          const uint32_t *indices, uint32_t triangle_count, const float *inverse_binds);
/* A built-in scene's picture for the headset's picker: 8-bit RGBA of any size, top row first. */
HG_API hg_status hg_sandbox_set_thumbnail(hg_sandbox *sandbox, const char *scene, const uint8_t *rgba, uint32_t width,
                                          uint32_t height);

#endif
