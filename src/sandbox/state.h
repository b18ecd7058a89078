/* What the parts of the sandbox share. */
#ifndef HG_SANDBOX_STATE_H
#define HG_SANDBOX_STATE_H

#include "core/memory.h"
#include "core/text.h"
#include "exchange/object.h"
#include "hearthglass/sandbox.h"
#include "sandbox/gizmo.h"
#include "sandbox/hold.h"
#include "sandbox/pacing.h"
#include "sandbox/rig.h"

#define HG_MAX_POINTERS HG_MAX_GRIPS
#define HG_MAX_SOURCES 64
#define HG_MAX_SHOTS 64
#define HG_PICTURES_IN_FLIGHT 3
#define HG_MAX_COUNTS 8

typedef enum hg_pointer_role {
    HG_ROLE_FREE,
    HG_ROLE_HOLD, /* Picking, and then whatever its hold has become. */
    HG_ROLE_ORBIT,
    HG_ROLE_PAN,
    HG_ROLE_GIZMO,
    HG_ROLE_SPENT /* Still down, but it does nothing more. */
} hg_pointer_role;

typedef struct hg_pointer {
    hg_pointer_role role;
    int32_t id;
    hg_vec2 start, place; /* As hg_rig_ray takes them. */
    double pressed;
    uint64_t pressed_update;
    bool dragged, lifted, tapped;
    hg_hold hold;
} hg_pointer;

typedef struct hg_gallery_entry {
    const char *name, *title, *exhibit, *description;
    int rank, order;
} hg_gallery_entry;

typedef struct hg_survey {
    hg_ticket ticket;
    double asked;
    bool waiting, stale;
    struct {
        char name[24];
        double count;
    } counts[HG_MAX_COUNTS];
    uint32_t count_count;
    bool following;
    hg_vec3 follow_start, followed, follow_goal;
} hg_survey;

typedef struct hg_field_probe {
    hg_ticket fields_ticket, stats_ticket;
    bool waiting;
    double time;
    char *answer;
} hg_field_probe;

struct hg_sandbox {
    hg_device *device;
    hg_scope *scope;
    hg_world *world;
    hg_renderer *renderer;
    hg_audio *audio;

    /* The scene. */
    char *name;
    bool edited; /* It differs from the built-in scene of its name, if there is one. */
    uint32_t generation, revision;
    hg_bounds bounds;
    float extent; /* The size of what the home camera shows, which tools and hands are scaled to. */
    hg_object_id selection, character;
    hg_object_id sources[HG_MAX_SOURCES]; /* Burners and emitters. */
    uint32_t source_count;
    hg_object_id shots[HG_MAX_SHOTS];
    uint32_t shot_count;

    /* Time. */
    bool paused, tick_prepared;
    uint32_t single_steps;
    uint64_t updates;
    double now, owed, speed, pace;
    double reset_due; /* Zero, or when edits that need a reset will get one. */

    /* Pictures. */
    uint32_t width, height;
    float pixel_ratio;
    bool dirty, busy; /* The picture is out of date; and we have not idled since the last was drawn. */
    hg_buffer *fence;
    hg_ticket in_flight[HG_PICTURES_IN_FLIGHT];
    uint32_t in_flight_count;
    double drawn, frame_seconds;
    hg_quality quality;
    bool automatic, measuring, adapting, too_slow;
    hg_speed_trial trial;
    hg_governor governor;
    float resolution;

    /* Input. */
    hg_rig rig;
    hg_camera home;
    hg_pointer pointers[HG_MAX_POINTERS];
    hg_vec2 mouse;
    bool mouse_known, mouse_moved, mouse_down;
    hg_hold hover;
    double hover_asked;
    hg_hold_kind hovered;
    uint32_t keys; /* A bit for each movement key that is down. */
    hg_vec2 stick;
    hg_vec3 walk;
    uint32_t grips; /* A bit for each that is in use. */
    hg_tool tool;
    hg_gizmo gizmo;
    struct hg_xr *xr; /* Null outside a headset. */
    uint8_t *menu_image;
    bool menu_image_stale;
    struct hg_hands *hands;

    /* What shells are told. */
    bool muted, profiling, hand_preview;
    uint64_t profiled_frames;
    char debug_view[32], skip[128];
    char notice[256], error[HG_MESSAGE_SIZE];
    float notice_left; /* s. */
    hg_survey survey;
    hg_field_probe probe;
    hg_arena gallery_memory;
    hg_gallery_entry *gallery;
    uint32_t gallery_count;
    hg_text answer;
};

/* sandbox.c */
HG_PRINTF(2, 3) void hg_sandbox_notify(hg_sandbox *sandbox, const char *format, ...);
hg_status hg_sandbox_open(hg_sandbox *sandbox, const char *builtin);
hg_status hg_sandbox_reset(hg_sandbox *sandbox);
hg_status hg_sandbox_set_quality(hg_sandbox *sandbox, hg_quality quality);
/* Returns the camera to where the scene puts it. */
hg_status hg_sandbox_go_home(hg_sandbox *sandbox);
/* Ends every drag, grip and key press. */
void hg_sandbox_release(hg_sandbox *sandbox);

/* frame.c */
/* A picture `counts` as the display's frame unless it is a screenshot or a second eye. */
hg_status hg_sandbox_render(hg_sandbox *sandbox, const hg_frame_def *frame, bool counts);
void hg_sandbox_drop_fences(hg_sandbox *sandbox);

/* pointer.c */
void hg_pointers_update(hg_sandbox *sandbox);
void hg_pointers_release(hg_sandbox *sandbox);
bool hg_pointers_hold_something(const hg_sandbox *sandbox);
const char *hg_pointers_cursor(const hg_sandbox *sandbox);

/* keys.c */
void hg_keys_update(hg_sandbox *sandbox, float dt);
void hg_keys_write_help(const hg_sandbox *sandbox, hg_text *out);

/* survey.c: counts for the status, and the object that the camera follows. */
void hg_survey_update(hg_sandbox *sandbox, float dt);
void hg_survey_forget(hg_sandbox *sandbox);

/* probe.c */
hg_status hg_probe_begin(hg_sandbox *sandbox);
void hg_probe_update(hg_sandbox *sandbox);
void hg_probe_forget(hg_sandbox *sandbox);

/* gallery.c and link.c */
hg_status hg_gallery_load(hg_sandbox *sandbox);
hg_status hg_link_write(hg_sandbox *sandbox, hg_text *out);
hg_status hg_link_open(hg_sandbox *sandbox, const char *link);

/* panels.c */
void hg_panels_write_objects(const hg_sandbox *sandbox, hg_text *out);
hg_status hg_panels_write_panel(const hg_sandbox *sandbox, const char *name, hg_text *out);

#endif
