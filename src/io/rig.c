#include "io/rig.h"

#include "io/model.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <string.h>

#define ASSIMP_USUAL_RATE 25
#define CURVE_PIECES 32 /* Straight ones, between two keys of a spline. */

static hg_status add_nodes(hg_rig *rig, const struct aiNode *node, int32_t parent, int depth) {
    int32_t own = (int32_t)rig->nodes.count;
    hg_mat4 rest = hg_model_matrix(&node->mTransformation);
    HG_TRY(hg_rig_add_node(rig, node->mName.data, parent, &rest));
    for (unsigned i = 0; i < node->mNumChildren && depth < HG_MAX_NODE_DEPTH; i++)
        HG_TRY(add_nodes(rig, node->mChildren[i], own, depth + 1));
    return HG_OK;
}

static hg_status add_bone(hg_rig *rig, const struct aiBone *bone) {
    uint32_t node = 0;
    while (node < rig->nodes.count && strcmp(rig->nodes.items[node].name, bone->mName.data) != 0) node++;
    if (node == rig->nodes.count) return HG_OK;
    uint32_t *vertices = hg_alloc(bone->mNumWeights, sizeof *vertices);
    float *weights = hg_alloc(bone->mNumWeights, sizeof *weights);
    for (unsigned i = 0; vertices && weights && i < bone->mNumWeights; i++) {
        vertices[i] = bone->mWeights[i].mVertexId;
        weights[i] = bone->mWeights[i].mWeight;
    }
    hg_mat4 offset = hg_model_matrix(&bone->mOffsetMatrix);
    hg_status status = vertices && weights ? hg_rig_add_bone(rig, node, &offset, vertices, weights, bone->mNumWeights)
                                           : hg_fail_memory();
    hg_free(vertices);
    hg_free(weights);
    return status;
}

static hg_status add_part(hg_rig *rig, uint32_t node, const struct aiMesh *mesh) {
    hg_model model = {0};
    hg_status status = hg_model_add_mesh(&model, mesh, hg_file_axes(false, 1))
                           ? hg_rig_add_part(rig, node, model.points.items, (uint32_t)model.points.count,
                                             model.indices.items, (uint32_t)(model.indices.count / 3))
                           : hg_fail_memory();
    hg_model_free(&model);
    for (unsigned i = 0; i < mesh->mNumBones && status == HG_OK; i++) status = add_bone(rig, mesh->mBones[i]);
    return status;
}

/* `next` counts the nodes in the order of add_nodes. */
static hg_status add_parts(hg_rig *rig, const struct aiScene *scene, const struct aiNode *node, uint32_t *next,
                           int depth) {
    uint32_t own = (*next)++;
    for (unsigned i = 0; i < node->mNumMeshes; i++) HG_TRY(add_part(rig, own, scene->mMeshes[node->mMeshes[i]]));
    for (unsigned i = 0; i < node->mNumChildren && depth < HG_MAX_NODE_DEPTH; i++)
        HG_TRY(add_parts(rig, scene, node->mChildren[i], next, depth + 1));
    return HG_OK;
}

typedef struct key {
    double time;
    hg_vec4 value;
    enum aiAnimInterpolation interpolation;
} key;

static key key_at(const struct aiNodeAnim *from, hg_rig_channel channel, unsigned i) {
    if (channel == HG_RIG_ROTATION) {
        const struct aiQuatKey *own = &from->mRotationKeys[i];
        return (key){own->mTime, {own->mValue.x, own->mValue.y, own->mValue.z, own->mValue.w}, own->mInterpolation};
    }
    const struct aiVectorKey *own = channel == HG_RIG_POSITION ? &from->mPositionKeys[i] : &from->mScalingKeys[i];
    return (key){own->mTime, {own->mValue.x, own->mValue.y, own->mValue.z, 0}, own->mInterpolation};
}

typedef struct polyline {
    double *times;
    hg_vec4 *values;
    uint32_t count;
} polyline;

static void put(polyline *line, double time, hg_vec4 value) {
    line->times[line->count] = time;
    line->values[line->count++] = value;
}

static hg_vec4 add_scaled(hg_vec4 sum, hg_vec4 value, float factor) {
    return hg_v4(hg_madd(hg_xyz(sum), hg_xyz(value), factor), sum.w + factor * value.w);
}

/* A cubic Hermite spline, whose slopes are per second (glTF 2.0, appendix C). */
static void put_curve(polyline *line, key start, key leaving, key arriving, key end, double rate) {
    float seconds = (float)((end.time - start.time) / rate);
    for (int i = 1; i < CURVE_PIECES; i++) {
        float t = (float)i / CURVE_PIECES, u = 1 - t;
        hg_vec4 value = add_scaled((hg_vec4){0}, start.value, u * u * (1 + 2 * t));
        value = add_scaled(value, end.value, t * t * (1 + 2 * u));
        value = add_scaled(value, leaving.value, seconds * t * u * u);
        put(line, start.time + t * (end.time - start.time), add_scaled(value, arriving.value, -seconds * t * t * u));
    }
}

/* Each key of a spline comes between its two slopes. */
static void trace(polyline *line, const struct aiNodeAnim *from, hg_rig_channel channel, unsigned count, double rate,
                  bool plain) {
    bool spline =
        !plain && count % 3 == 0 && key_at(from, channel, 0).interpolation == aiAnimInterpolation_Cubic_Spline;
    for (unsigned i = spline, stride = spline ? 3 : 1; i < count; i += stride) {
        key own = key_at(from, channel, i);
        put(line, own.time, own.value);
        if (plain || i + stride >= count) continue;
        key next = key_at(from, channel, i + stride);
        if (spline)
            put_curve(line, own, key_at(from, channel, i + 1), key_at(from, channel, i + 2), next, rate);
        else if (own.interpolation == aiAnimInterpolation_Step)
            put(line, next.time, own.value);
    }
}

static hg_status add_track(hg_rig *rig, uint32_t node, const struct aiNodeAnim *from, hg_rig_channel channel,
                           bool plain) {
    unsigned count = (unsigned[]){from->mNumPositionKeys, from->mNumRotationKeys, from->mNumScalingKeys}[channel];
    if (!count) return HG_OK;
    size_t most = (size_t)count * (CURVE_PIECES / 3 + 1);
    polyline line = {hg_realloc(NULL, most, sizeof(double)), hg_realloc(NULL, most, sizeof(hg_vec4))};
    hg_status status = line.times && line.values ? HG_OK : hg_fail_memory();
    if (status == HG_OK) trace(&line, from, channel, count, rig->clips.items[rig->clips.count - 1].rate, plain);
    if (status == HG_OK) status = hg_rig_add_track(rig, node, channel, line.times, line.values, line.count);
    hg_free(line.times);
    hg_free(line.values);
    return status;
}

static hg_status add_clip(hg_rig *rig, const struct aiAnimation *clip, bool plain) {
    HG_TRY(hg_rig_add_clip(rig, clip->mName.data, clip->mDuration,
                           clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : ASSIMP_USUAL_RATE));
    for (uint32_t node = 0; node < rig->nodes.count; node++) {
        unsigned i = 0;
        while (i < clip->mNumChannels && strcmp(clip->mChannels[i]->mNodeName.data, rig->nodes.items[node].name) != 0)
            i++;
        for (hg_rig_channel channel = 0; channel < HG_RIG_CHANNELS && i < clip->mNumChannels; channel++)
            HG_TRY(add_track(rig, node, clip->mChannels[i], channel, plain));
    }
    return HG_OK;
}

hg_status hg_rig_load(const char *path, bool plain, hg_rig *rig) {
    const struct aiScene *scene;
    uint32_t next = 0;
    HG_TRY(hg_model_import(path, &scene));
    hg_status status = add_nodes(rig, scene->mRootNode, -1, 0);
    if (status == HG_OK) status = add_parts(rig, scene, scene->mRootNode, &next, 0);
    for (unsigned i = 0; i < scene->mNumAnimations && status == HG_OK; i++)
        status = add_clip(rig, scene->mAnimations[i], plain);
    aiReleaseImport(scene);
    return status == HG_OK ? HG_OK : hg_fail(status, "%s: %s", path, hg_last_error());
}
