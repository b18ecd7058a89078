/* Reading objects, and the edits that the sandbox makes to them. Reads of what is not there give zeros. */
#ifndef HG_SANDBOX_OBJECTS_H
#define HG_SANDBOX_OBJECTS_H

#include "sandbox/state.h"

double hg_read_number(const hg_world *world, hg_object_id id, const char *name);
hg_vec3 hg_read_vec3(const hg_world *world, hg_object_id id, const char *name);
const char *hg_read_text(const hg_world *world, hg_object_id id, const char *name);
hg_object_id hg_find_named(const hg_world *world, const char *name);
/* The name of an object or of settings. */
const char *hg_read_name(const hg_world *world, hg_object_id id);
bool hg_is_type(const hg_world *world, hg_object_id id, const char *type);
/* Whether it stays where its parameters put it, as colliders, burners and emitters do. */
bool hg_is_placed(const hg_world *world, hg_object_id id);
/* Its position, and its rotation and angles together. */
hg_pose hg_read_pose(const hg_world *world, hg_object_id id);
/* The longest side of its scaled shape. */
float hg_read_size(const hg_world *world, hg_object_id id);
/* The height of the floor, or far below everything. */
float hg_read_ground(const hg_world *world);

/* A collider that is `swept` pushes what is in its way; otherwise it jumps. */
void hg_write_pose(hg_world *world, hg_object_id id, hg_pose pose, bool swept);
/* Sets that parameter if the object has it, and returns what to restore. */
bool hg_swap_swept(hg_world *world, hg_object_id id, bool swept);
/* Adds one to a counter such as "hop". */
void hg_write_count(hg_world *world, hg_object_id id, const char *name);
/* A collider that is never saved. It takes over the shape; a null id means failure. */
hg_object_id hg_create_transient(hg_world *world, hg_shape *shape, hg_pose pose, bool visible);
hg_shape *hg_create_primitive(hg_shape_kind kind, hg_vec3 dimensions, float smoothing);

/* Notes that the scene has changed, and arranges a reset if the change needs one. */
void hg_edit_note(hg_sandbox *sandbox);
void hg_edit_select(hg_sandbox *sandbox, hg_object_id id);
/* "path=json". A value that the scene cannot bear is taken back. */
hg_status hg_edit_set(hg_sandbox *sandbox, const char *assignment);
/* "SHAPE" or "SHAPE TYPE". */
hg_status hg_edit_add(hg_sandbox *sandbox, const char *what);
hg_status hg_edit_delete(hg_sandbox *sandbox);
hg_status hg_edit_shoot(hg_sandbox *sandbox, hg_ray ray);
void hg_edit_clear_shots(hg_sandbox *sandbox);
/* Finds the character and the sources. */
void hg_edit_take_stock(hg_sandbox *sandbox);

#endif
