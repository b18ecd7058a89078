/* Plays the part of a shell with a 60 Hz display of 320 by 180. */
#ifndef HG_TEST_DRIVER_H
#define HG_TEST_DRIVER_H

#include "support/test.h"

/* A scene as test_world takes it. The sandbox is the one that the calls below drive, until the next. */
hg_sandbox *drive_scene(const char *scene);
/* Fails the test if a frame does. */
void drive_frames(int count);
hg_status drive_after(double seconds);
void drive_command(const char *name, const char *argument);
void drive_key(const char *code);
/* Presses, moves over `frames` frames, and does not let go. */
void drive_drag(int32_t id, hg_vec2 from, hg_vec2 by, int frames, uint32_t flags);
void drive_lift(int32_t id, hg_vec2 at);
void drive_tap(hg_vec2 at);

/* Part of an answer, by a path such as "xr.buttons.0.name". Missing numbers fail the test; missing text is "". */
double answer_number(const char *question, const char *path);
hg_vec3 answer_vec3(const char *question, const char *path);
const char *answer_text(const char *question, const char *path);
hg_vec2 place_of(const char *object);
hg_vec3 param_of(const char *object, const char *name);
hg_object_stats state_of(const char *object);

#endif
