/* The parameters that every object has, and how to read any object's. */
#include "exchange/object.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const hg_texture_names[] = {"none", "wood", "stone", "checker", "fabric", NULL};
static const char *const fit_names[] = {"skin", "hulls", NULL};
static const char *const pattern_names[] = {"grid", "wall", "pyramid", "ring", "chain", "spiral", NULL};

#define PLACE(field, kind, ...)                                                                                        \
    HG_PARAM(hg_common, field, kind, .flags = HG_PARAM_LIVE, .group = "placement", __VA_ARGS__)
#define REPEAT(field, kind, ...)                                                                                       \
    HG_PARAM(hg_common, repeat.field, kind, .flags = HG_PARAM_ADVANCED, .group = "repeat", __VA_ARGS__)
#define ANIMATION(field, kind, ...)                                                                                    \
    HG_PARAM(hg_common, animation.field, kind, .flags = HG_PARAM_ADVANCED, .group = "animation", __VA_ARGS__)

/* The name comes first, because it is all that a bare type has. */
static const hg_param common_rows[] = {
    HG_PARAM(hg_common, name, TEXT, .flags = HG_PARAM_LIVE, .group = "placement",
             .help = "What statistics, joints and --set call it."),
    HG_PARAM(hg_common, shape, SHAPE, .group = "placement", .help = "Its form."),
    PLACE(position, VEC3, .min = -1e5, .max = 1e5, .unit = "m",
          .help = "Of the shape's centre, or of a mesh's origin."),
    PLACE(rotation, QUAT, .value = {0, 0, 0, 1}, .help = "A quaternion x, y, z, w."),
    PLACE(angles, VEC3, .min = -1e6, .max = 1e6, .unit = "°",
          .help = "A further turn about the x, then y, then z axis."),
    PLACE(scale, VEC3, .value = {1, 1, 1}, .min = 1e-6, .max = 1e6, .help = "Along each of the shape's axes."),
    PLACE(velocity, VEC3, .min = -1000, .max = 1000, .unit = "m/s",
          .help = "At the start. An emitter gives it to what it emits, and a collider keeps it."),
    PLACE(spin, VEC3, .min = -1e5, .max = 1e5, .unit = "°/s",
          .help = "About each world axis, at the start. A collider keeps it."),
    HG_PARAM(hg_common, density, FLOAT, .value = {1000}, .min = 1e-3, .max = 1e8, .unit = "kg/m³",
             .flags = HG_PARAM_LOGARITHMIC, .group = "matter", .help = "Mass for each cubic metre."),
    HG_PARAM(hg_common, friction, FLOAT, .value = {0.5}, .max = 10, .flags = HG_PARAM_LIVE, .group = "matter",
             .help = "Coulomb coefficient of its contacts."),
    HG_PARAM(hg_common, restitution, FLOAT, .max = 1, .flags = HG_PARAM_LIVE, .group = "matter",
             .help = "The share of its speed that a bounce returns."),
    REPEAT(pattern, CHOICE, .choices = pattern_names, .help = "How copies are arranged."),
    REPEAT(count, VEC3, .value = {1, 1, 1}, .max = HG_MAX_COPIES,
           .help = "Copies along x, y and z; for a ring, around, upwards and outwards."),
    REPEAT(spacing, VEC3, .min = -1e4, .max = 1e4, .unit = "m",
           .help = "From centre to centre. Zero means the shape's size plus the gap."),
    REPEAT(gap, FLOAT, .max = 1e4, .unit = "m", .help = "Between copies, where no spacing is given."),
    REPEAT(radius, FLOAT, .value = {1}, .max = 1e4, .unit = "m",
           .help = "Of the innermost ring, or of the start of a spiral."),
    REPEAT(taper, FLOAT, .max = 1e4, .help = "Courses that each ring has fewer than the one outside it."),
    REPEAT(turn, VEC3, .min = -360, .max = 360, .unit = "°", .help = "From one link of a chain to the next."),
    REPEAT(jitter, FLOAT, .max = 1e4, .unit = "m", .help = "Random offset of each copy."),
    REPEAT(tumble, FLOAT, .max = 180, .unit = "°", .help = "Random turn of each copy."),
    ANIMATION(clip, TEXT,
              .help =
                  "The name of an animation in its mesh file, or its number from 1, to move a collider or an emitter."),
    ANIMATION(speed, FLOAT, .value = {1}, .min = 0.01, .max = 100, .help = "How fast the clip plays."),
    ANIMATION(seconds, FLOAT, .value = {60}, .min = 0.01, .max = 600, .unit = "s",
              .help = "How long the clip plays, looping, before it holds still."),
    ANIMATION(fit, CHOICE, .choices = fit_names,
              .help = "What matter meets around each bone: the skin itself, with its hollows, or its convex hull."),
    HG_MATERIAL_PARAMS(hg_common),
};

const hg_param_table hg_common_params = HG_PARAM_TABLE(hg_common, common_rows);

static uint32_t common_count(const hg_type *type) {
    return type->flags & HG_TYPE_SECTION ? 0 : type->flags & HG_TYPE_BARE ? 1 : hg_common_params.count;
}

uint32_t hg_type_param_count(const hg_type *type) { return common_count(type) + type->params.count; }

const hg_param *hg_type_param(const hg_type *type, uint32_t index) {
    return index < common_count(type) ? &common_rows[index] : &type->params.rows[index - common_count(type)];
}

int32_t hg_type_find_param(const hg_type *type, const char *name) {
    for (uint32_t i = 0, count = hg_type_param_count(type); i < count; i++)
        if (hg_same_name(hg_type_param(type, i)->name, name)) return (int32_t)i;
    return -1;
}

void *hg_object_base(const hg_object *object, uint32_t param) {
    return param < common_count(object->type) ? (void *)&object->common : object->params;
}

hg_track *hg_object_track(const hg_object *object, uint32_t param) {
    for (size_t i = 0; i < object->tracks.count; i++)
        if (object->tracks.items[i].param == param) return &object->tracks.items[i];
    return NULL;
}

void hg_object_range(const hg_object *object, const char *name, double low[HG_PARAM_MAX_VALUES],
                     double high[HG_PARAM_MAX_VALUES]) {
    int32_t index = hg_type_find_param(object->type, name);
    memset(low, 0, HG_PARAM_MAX_VALUES * sizeof *low);
    if (index >= 0)
        hg_param_load(hg_type_param(object->type, (uint32_t)index), hg_object_base(object, (uint32_t)index), low);
    memcpy(high, low, HG_PARAM_MAX_VALUES * sizeof *low);
    const hg_track *track = hg_object_track(object, (uint32_t)index);
    for (uint32_t key = 0; track && key < track->key_count; key++)
        for (int i = 0; i < HG_PARAM_MAX_VALUES; i++) {
            low[i] = fmin(low[i], track->keys[key].values[i]);
            high[i] = fmax(high[i], track->keys[key].values[i]);
        }
}

bool hg_object_stated(const hg_object *object, const char *name) {
    int32_t index = hg_type_find_param(object->type, name);
    return index >= 0 && (object->stated[index / 64] >> (index % 64) & 1);
}

const char *hg_object_name(const hg_object *object) {
    return object->common.name ? object->common.name : object->type->name;
}

hg_pose hg_object_pose(const hg_object *object, uint32_t copy) {
    return object->copies ? hg_pose_mul(object->motion.from, object->copies[copy]) : object->motion.from;
}

hg_bounds hg_object_bounds(const hg_object *object) {
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    if (!object->common.shape) return bounds;
    hg_bounds local = hg_shape_get_bounds(object->common.shape);
    for (uint32_t copy = 0; copy < object->copy_count; copy++)
        bounds =
            hg_bounds_union(bounds, hg_bounds_transform(local, hg_object_pose(object, copy), object->common.scale));
    return bounds;
}

hg_status hg_object_fail(const hg_object *object, const char *format, ...) {
    char message[HG_MESSAGE_SIZE], place[512] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (object->file) snprintf(place, sizeof place, "%s:%u: ", object->file, object->line);
    if (object->type->flags & HG_TYPE_SECTION)
        return hg_fail(HG_ERROR_INVALID, "%s%s: %s", place, object->type->name, message);
    return hg_fail(HG_ERROR_INVALID, "%s%s \"%s\": %s", place, object->type->name, hg_object_name(object), message);
}

hg_status hg_object_blame(const hg_object *object, hg_status status) {
    if (status > HG_PENDING) hg_object_fail(object, "%s", hg_last_error());
    return status;
}
