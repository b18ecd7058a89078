/* Handles that move, turn and size the selected object. */
#ifndef HG_SANDBOX_GIZMO_H
#define HG_SANDBOX_GIZMO_H

#include "sandbox/hold.h"

typedef enum hg_gizmo_mode { HG_GIZMO_MOVE, HG_GIZMO_TURN, HG_GIZMO_SIZE } hg_gizmo_mode;
extern const char *const hg_gizmo_mode_names[];

/* 0 to 2 are the axes. */
enum { HG_HANDLE_NONE = -1, HG_HANDLE_CENTRE = 3 };

typedef struct hg_gizmo {
    hg_gizmo_mode mode; /* Also what a pinch does to a prop in a headset. */
    int handle;         /* Under the pointer, or being dragged. */
    bool dragging;
    hg_vec2 start, direction; /* On the screen: where the drag began, and what counts as one unit of it. */
    hg_vec3 axis, start_scale;
    float length; /* Of a handle when the drag began, m. */
} hg_gizmo;

/* Panels, keys and the headset's strip all change the mode here. */
void hg_gizmo_set_mode(hg_sandbox *sandbox, hg_gizmo_mode mode);
bool hg_gizmo_is_shown(const hg_sandbox *sandbox);
/* `slack` is how far from a handle still counts, in picture heights. */
int hg_gizmo_find_handle(const hg_sandbox *sandbox, hg_vec2 place, float slack);
void hg_gizmo_begin(hg_sandbox *sandbox, hg_hold *hold, int handle, hg_vec2 place);
void hg_gizmo_drag(hg_sandbox *sandbox, hg_hold *hold, hg_vec2 place);
void hg_gizmo_draw(const hg_sandbox *sandbox);

#endif
