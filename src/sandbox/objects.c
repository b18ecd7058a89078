#include "sandbox/objects.h"

#include <string.h>

double hg_read_number(const hg_world *world, hg_object_id id, const char *name) {
    double values[HG_PARAM_MAX_VALUES] = {0};
    return hg_object_get(world, id, name, values) == HG_OK ? values[0] : 0;
}

hg_vec3 hg_read_vec3(const hg_world *world, hg_object_id id, const char *name) {
    double values[HG_PARAM_MAX_VALUES] = {0};
    hg_object_get(world, id, name, values);
    return hg_v3((float)values[0], (float)values[1], (float)values[2]);
}

const char *hg_read_text(const hg_world *world, hg_object_id id, const char *name) {
    const char *text = NULL;
    return hg_object_get_text(world, id, name, &text) == HG_OK && text ? text : "";
}

hg_object_id hg_find_named(const hg_world *world, const char *name) {
    hg_object_id id;
    return hg_object_find(world, name, &id) == HG_OK ? id : (hg_object_id){0};
}

const char *hg_read_name(const hg_world *world, hg_object_id id) {
    hg_type_info type = {.size = sizeof type};
    if (!id.index || hg_object_get_type(world, id, &type) != HG_OK) return "";
    return type.section ? type.name : hg_read_text(world, id, "name");
}

bool hg_is_type(const hg_world *world, hg_object_id id, const char *type) {
    hg_type_info info = {.size = sizeof info};
    return id.index && hg_object_get_type(world, id, &info) == HG_OK && !info.section && strcmp(info.name, type) == 0;
}

bool hg_is_placed(const hg_world *world, hg_object_id id) {
    if (hg_is_type(world, id, "collider") || hg_is_type(world, id, "burner")) return true;
    return (hg_is_type(world, id, "mpm") || hg_is_type(world, id, "liquid")) && hg_read_number(world, id, "flow") != 0;
}

hg_pose hg_read_pose(const hg_world *world, hg_object_id id) {
    double q[HG_PARAM_MAX_VALUES] = {0, 0, 0, 1};
    hg_object_get(world, id, "rotation", q);
    hg_quat rotation = {(float)q[0], (float)q[1], (float)q[2], (float)q[3]};
    return (hg_pose){hg_read_vec3(world, id, "position"),
                     hg_quat_mul(hg_quat_from_angles(hg_read_vec3(world, id, "angles")), rotation)};
}

float hg_read_size(const hg_world *world, hg_object_id id) {
    hg_shape *shape = NULL;
    if (hg_object_get_shape(world, id, &shape) != HG_OK) return 0;
    return hg_greatest(hg_mul(hg_bounds_size(hg_shape_get_bounds(shape)), hg_read_vec3(world, id, "scale")));
}

float hg_read_ground(const hg_world *world) {
    return hg_read_number(world, hg_find_named(world, "world"), "floor") != 0 ? 0 : -1e9f;
}

bool hg_swap_swept(hg_world *world, hg_object_id id, bool swept) {
    bool before = hg_is_type(world, id, "collider") ? hg_read_number(world, id, "swept") != 0 : swept;
    if (before != swept) hg_object_set_number(world, id, "swept", swept);
    return before;
}

void hg_write_pose(hg_world *world, hg_object_id id, hg_pose pose, bool swept) {
    hg_pose before = hg_read_pose(world, id);
    hg_quat q = hg_quat_mul(hg_quat_inverse(hg_quat_from_angles(hg_read_vec3(world, id, "angles"))), pose.rotation);
    swept = hg_swap_swept(world, id, swept);
    /* What has not changed is left alone, so that it keeps its keyframes. */
    if (hg_distance(before.position, pose.position) > 0) hg_object_set_vec3(world, id, "position", pose.position);
    if (hg_length(hg_xyz(hg_quat_mul(pose.rotation, hg_quat_inverse(before.rotation)))) > 1e-6f)
        hg_object_set(world, id, "rotation", (const double[]){q.x, q.y, q.z, q.w}, 4);
    hg_swap_swept(world, id, swept);
}

void hg_write_count(hg_world *world, hg_object_id id, const char *name) {
    if (hg_object_set_number(world, id, name, hg_read_number(world, id, name) + 1) != HG_OK)
        hg_object_set_number(world, id, name, 1);
}

hg_shape *hg_create_primitive(hg_shape_kind kind, hg_vec3 dimensions, float smoothing) {
    hg_shape_def def = hg_shape_def_default(kind);
    def.dimensions = dimensions;
    def.smoothing = smoothing;
    hg_shape *shape = NULL;
    hg_shape_create(&def, &shape);
    return shape;
}

hg_object_id hg_create_transient(hg_world *world, hg_shape *shape, hg_pose pose, bool visible) {
    hg_object_id id = {0};
    if (shape && hg_object_create(world, "collider", &id) == HG_OK) {
        hg_object_set_shape(world, id, shape);
        hg_object_set_number(world, id, "transient", 1);
        hg_object_set_number(world, id, "look.visible", visible);
        hg_write_pose(world, id, pose, true);
    }
    hg_shape_release(shape);
    return id;
}
