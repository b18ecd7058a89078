#include "geometry/rig.h"

#include "core/text.h"

#include <stdlib.h>
#include <string.h>

/* ---- Building ---- */

static void *keep(hg_rig *rig, const void *data, size_t count, size_t size) {
    void *copy = hg_arena_alloc(&rig->memory, count + 1, size);
    return copy && count ? memcpy(copy, data, count * size) : copy;
}

static hg_status damaged(const char *what) {
    return hg_fail(HG_ERROR_INVALID, "its animation is damaged (%s): export it again", what);
}

static bool all_finite(const void *floats, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isfinite(((const float *)floats)[i])) return false;
    return true;
}

static bool all_below(const uint32_t *numbers, size_t count, uint32_t limit) {
    for (size_t i = 0; i < count; i++)
        if (numbers[i] >= limit) return false;
    return true;
}

hg_status hg_rig_add_node(hg_rig *rig, const char *name, int32_t parent, const hg_mat4 *rest) {
    if (parent < -1 || parent >= (int64_t)rig->nodes.count || rig->clips.count || !all_finite(rest, 16))
        return damaged("a node");
    hg_rig_node node = {keep(rig, name, strlen(name), 1), parent, *rest};
    return node.name && hg_array_push(rig->nodes, node) ? HG_OK : hg_fail_memory();
}

hg_status hg_rig_add_part(hg_rig *rig, uint32_t node, const hg_vec3 *points, uint32_t point_count,
                          const uint32_t *indices, uint32_t triangle_count) {
    if (node >= rig->nodes.count || !all_below(indices, 3 * (size_t)triangle_count, point_count) ||
        !all_finite(points, 3 * (size_t)point_count))
        return damaged("a mesh");
    hg_mesh mesh = {keep(rig, points, point_count, sizeof *points), NULL,
                    keep(rig, indices, triangle_count, 3 * sizeof *indices), point_count, triangle_count};
    return mesh.positions && mesh.indices && hg_array_push(rig->parts, (hg_rig_part){node, mesh}) ? HG_OK
                                                                                                  : hg_fail_memory();
}

hg_status hg_rig_add_bone(hg_rig *rig, uint32_t node, const hg_mat4 *offset, const uint32_t *vertices,
                          const float *weights, uint32_t count) {
    hg_rig_part *part = rig->parts.count ? &rig->parts.items[rig->parts.count - 1] : NULL;
    if (!part || node >= rig->nodes.count || !all_below(vertices, count, part->mesh.vertex_count) ||
        !all_finite(weights, count) || !all_finite(offset, 16))
        return damaged("a bone");
    hg_rig_bone bone = {node, count, *offset, keep(rig, vertices, count, sizeof *vertices),
                        keep(rig, weights, count, sizeof *weights)};
    return bone.vertices && bone.weights && hg_array_push(part->bones, bone) ? HG_OK : hg_fail_memory();
}

hg_status hg_rig_add_clip(hg_rig *rig, const char *name, double duration, double rate) {
    if (!isfinite(duration) || !(rate > 0 && isfinite(rate))) return damaged("a clip's length");
    hg_rig_clip clip = {keep(rig, name, strlen(name), 1), duration, rate,
                        hg_arena_alloc(&rig->memory, rig->nodes.count + 1, HG_RIG_CHANNELS * sizeof(hg_rig_track))};
    return clip.name && clip.tracks && hg_array_push(rig->clips, clip) ? HG_OK : hg_fail_memory();
}

hg_status hg_rig_add_track(hg_rig *rig, uint32_t node, hg_rig_channel channel, const double *times,
                           const hg_vec4 *values, uint32_t count) {
    bool sound = rig->clips.count && node < rig->nodes.count && (uint32_t)channel < HG_RIG_CHANNELS &&
                 all_finite(values, 4 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) sound &= isfinite(times[i]) && (!i || times[i] >= times[i - 1]);
    if (!sound) return damaged("a keyframe");
    hg_rig_track track = {count, keep(rig, times, count, sizeof *times), keep(rig, values, count, sizeof *values)};
    if (!track.times || !track.values) return hg_fail_memory();
    rig->clips.items[rig->clips.count - 1].tracks[(size_t)node * HG_RIG_CHANNELS + channel] = track;
    return HG_OK;
}

void hg_rig_free(hg_rig *rig) {
    for (size_t i = 0; i < rig->parts.count; i++) hg_free(rig->parts.items[i].bones.items);
    hg_free(rig->nodes.items);
    hg_free(rig->parts.items);
    hg_free(rig->clips.items);
    hg_arena_release(&rig->memory);
    *rig = (hg_rig){0};
}

/* ---- Playing ---- */

hg_status hg_rig_find_clip(const hg_rig *rig, const char *name, const hg_rig_clip **clip) {
    if (!rig->clips.count) return hg_fail(HG_ERROR_UNKNOWN, "it has no animation: export it with one");
    char *end;
    unsigned long number = strtoul(name, &end, 10);
    hg_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < rig->clips.count; i++) {
        *clip = &rig->clips.items[i];
        if (hg_same_name((*clip)->name, name) || (!*end && number == i + 1)) return HG_OK;
        hg_nearest_offer(&nearest, (*clip)->name);
    }
    return hg_nearest_fail(&nearest, "animation");
}

/* Finds the values on either side of a time, and gives the share of the way between them. */
static float bracket(const hg_rig_track *track, double time, hg_vec4 *from, hg_vec4 *to) {
    uint32_t before = 0;
    for (uint32_t end = track->count; end - before > 1;) {
        uint32_t middle = before + (end - before) / 2;
        *(track->times[middle] <= time ? &before : &end) = middle;
    }
    uint32_t after = HG_MIN(before + 1, track->count - 1);
    double span = track->times[after] - track->times[before];
    *from = track->values[before];
    *to = track->values[after];
    return span > 0 ? (float)fmax((time - track->times[before]) / span, 0) : 0;
}

static hg_vec3 vector_at(const hg_rig_track *track, double time, float otherwise) {
    if (!track->count) return hg_splat(otherwise);
    hg_vec4 from, to;
    float t = bracket(track, time, &from, &to);
    return hg_lerp(hg_xyz(from), hg_xyz(to), t);
}

static hg_quat rotation_at(const hg_rig_track *track, double time) {
    if (!track->count) return HG_QUAT_IDENTITY;
    hg_vec4 from, to;
    float t = bracket(track, time, &from, &to);
    return hg_quat_slerp(hg_quat_normalize(from), hg_quat_normalize(to), t);
}

static hg_mat4 local_matrix(const hg_rig *rig, const hg_rig_clip *clip, size_t node, double time) {
    const hg_rig_track *own = clip->tracks + node * HG_RIG_CHANNELS;
    if (!own[HG_RIG_POSITION].count && !own[HG_RIG_ROTATION].count && !own[HG_RIG_SCALE].count)
        return rig->nodes.items[node].rest;
    hg_pose pose = {vector_at(&own[HG_RIG_POSITION], time, 0), rotation_at(&own[HG_RIG_ROTATION], time)};
    return hg_mat4_from_pose(pose, vector_at(&own[HG_RIG_SCALE], time, 1));
}

hg_mat4 hg_rig_matrix(const hg_rig *rig, const hg_rig_clip *clip, uint32_t node, double seconds) {
    double duration = clip->duration, time = seconds * clip->rate;
    /* The end of each lap shows the clip's last pose, not its first. */
    if (duration > 0 && time > duration * (1 + 1e-6)) time -= duration * (ceil(time / duration - 1e-6) - 1);
    hg_mat4 matrix = hg_file_axes(false, 1);
    for (int32_t at = (int32_t)node; at >= 0; at = rig->nodes.items[at].parent)
        matrix = hg_mat4_mul(local_matrix(rig, clip, (size_t)at, time), matrix);
    return matrix;
}

hg_mat4 hg_file_axes(bool z_up, double unit) {
    float s = unit > 0 ? (float)unit : 1;
    return z_up ? (hg_mat4){{s, 0, 0, 0, 0, 0, -s, 0, 0, s, 0, 0, 0, 0, 0, 1}}
                : hg_mat4_from_pose(HG_POSE_IDENTITY, hg_splat(s));
}
