/* A visit in a headset. The viewer never moves: the scene is a model in the room, which pinches turn and resize. */
#ifndef HG_SANDBOX_XR_H
#define HG_SANDBOX_XR_H

#include "sandbox/state.h"

#define HG_MAX_PINCHES 8
#define HG_MODEL_SIZE 0.42f /* m in the room, that the scene's extent starts as. */
#define HG_MAX_BUTTONS 24

typedef enum hg_pinch_meaning {
    HG_PINCH_FREE,
    HG_PINCH_AIM, /* A controller that is only pointing. */
    HG_PINCH_BUTTON,
    HG_PINCH_HOLD, /* Picking, and then whatever its hold has become. */
    HG_PINCH_TURN
} hg_pinch_meaning;

typedef struct hg_pinch {
    hg_pinch_meaning meaning;
    int32_t id;
    hg_pose ray, used_ray; /* In the room: the latest, and the latest that has been acted on. */
    hg_vec3 hand, used_hand;
    hg_vec3 first_direction;
    float depth; /* Along the ray to what it holds, in the room. */
    float pushed;
    hg_vec3 first_scale;
    double pressed, seen;
    bool lifted;
    hg_hold hold;
} hg_pinch;

typedef struct hg_button {
    const char *name;
    const char *command, *argument; /* With no command, it works the picker. */
    hg_pose pose;                   /* In the room. */
    hg_vec2 size;
    hg_vec4 region; /* Of the menu's image. */
    bool lit;
} hg_button;

typedef struct hg_xr {
    bool anchored, first_eye;
    uint32_t frames, warm_frames;
    hg_quality desktop_quality;
    hg_pose head;
    hg_pose anchor; /* Where the scene first stood, facing the viewer. The menu stays there. */
    /* The scene's `pivot` is at `centre` in the room. */
    hg_vec3 pivot, centre;
    float size, yaw, pitch;
    hg_vec2 spin; /* Of yaw and pitch, rad/s. */
    hg_pinch pinches[HG_MAX_PINCHES];
    double last_tap;
    bool picking_scene;
    uint32_t page;
} hg_xr;

/* These do nothing outside a headset. */
void hg_xr_update(hg_sandbox *sandbox, float elapsed);
void hg_xr_advance_holds(hg_sandbox *sandbox, float dt);
void hg_xr_release(hg_sandbox *sandbox);
/* Stands a new scene where the first one stood. */
void hg_xr_frame_scene(hg_sandbox *sandbox);
void hg_xr_draw_overlay(hg_sandbox *sandbox);
bool hg_xr_is_warming_up(const hg_sandbox *sandbox);
void hg_xr_write_view(const hg_sandbox *sandbox, hg_text *out);

/* Metres of the scene in one of the room. */
float hg_xr_magnification(const hg_sandbox *sandbox);
hg_pose hg_xr_to_scene(const hg_sandbox *sandbox, hg_pose in_room);
hg_vec3 hg_xr_to_room(const hg_sandbox *sandbox, hg_vec3 in_scene);
/* False unless the matrix is there, finite and near enough rigid. */
bool hg_pose_from_matrix(const float *matrix, hg_pose *pose);

/* gestures.c */
void hg_gestures_update(hg_sandbox *sandbox, float elapsed);
bool hg_gestures_move_scene(const hg_sandbox *sandbox);
const char *hg_pinch_name(const hg_sandbox *sandbox, const hg_pinch *pinch);

/* menu.c */
uint32_t hg_menu_lay_out(const hg_sandbox *sandbox, hg_button buttons[HG_MAX_BUTTONS]);
/* The button that a ray in the room points at, or -1; and how far away it is. */
int hg_menu_find(const hg_button *buttons, uint32_t count, hg_pose ray, float *distance);
void hg_menu_press(hg_sandbox *sandbox, const hg_button *button);
void hg_menu_draw(hg_sandbox *sandbox);

#endif
