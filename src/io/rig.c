#include "io/rig.h"

#include "core/text.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdlib.h>
#include <string.h>

static hg_status find_clip(hg_rig *rig, const char *path, const char *clip) {
    char *end;
    unsigned long number = strtoul(clip, &end, 10);
    hg_nearest nearest = {.wanted = clip};
    for (unsigned i = 0; i < rig->scene->mNumAnimations; i++) {
        rig->clip = rig->scene->mAnimations[i];
        if (hg_same_name(rig->clip->mName.data, clip) || (!*end && number == i + 1)) return HG_OK;
        hg_nearest_offer(&nearest, rig->clip->mName.data);
    }
    hg_nearest_fail(&nearest, "animation");
    return hg_fail(HG_ERROR_UNKNOWN, "%s: %s", path, hg_last_error());
}

static const struct aiNode *find_node(const struct aiNode *node, const char *name) {
    const struct aiNode *found = strcmp(node->mName.data, name) == 0 ? node : NULL;
    for (unsigned i = 0; i < node->mNumChildren && !found; i++) found = find_node(node->mChildren[i], name);
    return found;
}

static hg_model *piece_of(hg_rig *rig, const struct aiNode *node) {
    for (size_t i = 0; i < rig->pieces.count; i++)
        if (rig->pieces.items[i].node == node) return &rig->pieces.items[i].model;
    return hg_array_push(rig->pieces, (hg_rig_piece){.node = node}) ? &rig->pieces.items[rig->pieces.count - 1].model
                                                                    : NULL;
}

/* A bone takes every triangle that has a vertex which it weighs most, so neighbours overlap at their joint. */
static bool add_skin(hg_rig *rig, const struct aiMesh *mesh) {
    struct {
        float weight;
        const struct aiBone *bone;
    } *heaviest = hg_alloc(mesh->mNumVertices, sizeof *heaviest);
    bool room = heaviest != NULL;
    for (unsigned b = 0; room && b < mesh->mNumBones; b++)
        for (unsigned i = 0; i < mesh->mBones[b]->mNumWeights; i++) {
            struct aiVertexWeight each = mesh->mBones[b]->mWeights[i];
            if (each.mWeight <= heaviest[each.mVertexId].weight) continue;
            heaviest[each.mVertexId].weight = each.mWeight;
            heaviest[each.mVertexId].bone = mesh->mBones[b];
        }
    for (unsigned b = 0; room && b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        const struct aiNode *node = find_node(rig->scene->mRootNode, bone->mName.data);
        hg_mat4 to_bone = hg_model_matrix(&bone->mOffsetMatrix);
        for (const struct aiFace *face = mesh->mFaces; node && room && face < mesh->mFaces + mesh->mNumFaces; face++) {
            bool own = false;
            for (unsigned i = 0; i < face->mNumIndices; i++) own |= heaviest[face->mIndices[i]].bone == bone;
            hg_model *piece = own ? piece_of(rig, node) : NULL;
            for (unsigned i = 0; own && room && i < face->mNumIndices; i++) {
                struct aiVector3D p = mesh->mVertices[face->mIndices[i]];
                room = piece && hg_array_push(piece->points, hg_mat4_project(to_bone, hg_v3(p.x, p.y, p.z)));
            }
        }
    }
    hg_free(heaviest);
    return room;
}

static bool add_pieces(hg_rig *rig, const struct aiNode *node) {
    bool room = true;
    for (unsigned i = 0; room && i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = rig->scene->mMeshes[node->mMeshes[i]];
        hg_model *piece = mesh->mNumBones ? NULL : piece_of(rig, node);
        room = mesh->mNumBones ? add_skin(rig, mesh) : piece && hg_model_add_mesh(piece, mesh, hg_model_axes(false, 1));
    }
    for (unsigned i = 0; room && i < node->mNumChildren; i++) room = add_pieces(rig, node->mChildren[i]);
    return room;
}

hg_status hg_rig_load(const char *path, const char *clip, hg_rig *rig) {
    *rig = (hg_rig){0};
    HG_TRY(hg_model_import(path, &rig->scene));
    HG_TRY(find_clip(rig, path, clip));
    return add_pieces(rig, rig->scene->mRootNode) ? HG_OK : hg_fail_memory();
}

void hg_rig_free(hg_rig *rig) {
    for (size_t i = 0; i < rig->pieces.count; i++) hg_model_free(&rig->pieces.items[i].model);
    hg_free(rig->pieces.items);
    aiReleaseImport(rig->scene);
}

/* Finds the keys on either side of a time, and gives the share of the way between them. Both kinds start with it. */
static float bracket(const void *keys, size_t size, unsigned count, double time, unsigned *before, unsigned *after) {
#define TIME_OF(key) (*(const double *)(const void *)((const char *)keys + (key) * size))
    for (*before = 0; *before + 1 < count && TIME_OF(*before + 1) <= time;) ++*before;
    *after = HG_MIN(*before + 1, count - 1);
    double span = TIME_OF(*after) - TIME_OF(*before);
    return span > 0 ? (float)fmax((time - TIME_OF(*before)) / span, 0) : 0;
#undef TIME_OF
}

static hg_vec3 vector_at(const struct aiVectorKey *keys, unsigned count, double time, float otherwise) {
    if (!count) return hg_splat(otherwise);
    unsigned a, b;
    float t = bracket(keys, sizeof *keys, count, time, &a, &b);
    return hg_lerp(hg_v3(keys[a].mValue.x, keys[a].mValue.y, keys[a].mValue.z),
                   hg_v3(keys[b].mValue.x, keys[b].mValue.y, keys[b].mValue.z), t);
}

static hg_quat quat_of(struct aiQuaternion q) { return hg_quat_normalize((hg_quat){q.x, q.y, q.z, q.w}); }

static hg_quat rotation_at(const struct aiQuatKey *keys, unsigned count, double time) {
    if (!count) return HG_QUAT_IDENTITY;
    unsigned a, b;
    float t = bracket(keys, sizeof *keys, count, time, &a, &b);
    return hg_quat_slerp(quat_of(keys[a].mValue), quat_of(keys[b].mValue), t);
}

static hg_mat4 local_matrix(const struct aiAnimation *clip, const struct aiNode *node, double time) {
    for (unsigned i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = clip->mChannels[i];
        if (strcmp(channel->mNodeName.data, node->mName.data) != 0) continue;
        hg_pose pose = {vector_at(channel->mPositionKeys, channel->mNumPositionKeys, time, 0),
                        rotation_at(channel->mRotationKeys, channel->mNumRotationKeys, time)};
        return hg_mat4_from_pose(pose, vector_at(channel->mScalingKeys, channel->mNumScalingKeys, time, 1));
    }
    return hg_model_matrix(&node->mTransformation);
}

hg_mat4 hg_rig_matrix(const hg_rig *rig, const hg_rig_piece *piece, double seconds) {
    double duration = rig->clip->mDuration,
           time = seconds * (rig->clip->mTicksPerSecond > 0 ? rig->clip->mTicksPerSecond : 25);
    /* The end of each lap shows the clip's last pose, not its first. */
    if (duration > 0 && time > duration * (1 + 1e-6)) time -= duration * (ceil(time / duration - 1e-6) - 1);
    hg_mat4 matrix = hg_model_axes(false, 1);
    for (const struct aiNode *node = piece->node; node; node = node->mParent)
        matrix = hg_mat4_mul(local_matrix(rig->clip, node, time), matrix);
    return matrix;
}
