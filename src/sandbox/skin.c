#include "sandbox/skin.h"

#include "geometry/mesh.h"

#define FADE_START 0.02f /* m from the wrist. */
#define FADE_END 0.1f
#define MOST_VERTICES 1000000u

/* ---- The skeleton ---- */

/* Of a right hand, palm down. */
static const struct digit {
    hg_vec3 root, angles;
    float lengths[4], radius;
} digits[5] = {
    {{-0.022f, -0.01f, -0.026f}, {-14, 44, 0}, {0.036f, 0.033f, 0.024f}, 0.0125f},
    {{-0.017f, 0, -0.03f}, {0, 8, 0}, {0.061f, 0.04f, 0.024f, 0.017f}, 0.0105f},
    {{-0.003f, 0, -0.03f}, {0, 0, 0}, {0.062f, 0.044f, 0.027f, 0.018f}, 0.0107f},
    {{0.011f, 0, -0.029f}, {0, -8, 0}, {0.056f, 0.041f, 0.026f, 0.018f}, 0.01f},
    {{0.023f, -0.002f, -0.027f}, {0, -18, 0}, {0.05f, 0.032f, 0.02f, 0.016f}, 0.009f},
};

uint32_t hg_hand_parent(uint32_t joint) { return joint % 5 == 0 ? 0 : joint - 1; }

void hg_hand_pose(uint32_t side, float curl, hg_pose joints[HG_HAND_JOINTS], float radii[HG_HAND_JOINTS]) {
    uint32_t joint = 1;
    joints[0] = HG_POSE_IDENTITY;
    radii[0] = 0.02f;
    for (uint32_t d = 0; d < 5; d++) {
        hg_vec3 angles = digits[d].angles;
        angles.y *= 1 - 0.45f * curl;
        hg_pose pose = {digits[d].root, hg_quat_from_angles(angles)};
        if (d == 0) pose.rotation = hg_quat_mul(pose.rotation, hg_quat_exp(hg_v3(0, 0, 0.9f))); /* It faces the palm. */
        for (uint32_t k = 0; k < (d ? 5u : 4u); k++, joint++) {
            joints[joint] = pose;
            radii[joint] = digits[d].radius * (1.15f - 0.11f * (float)k);
            hg_quat bend = hg_quat_exp(hg_v3(k < 3 ? -0.14f - 0.55f * curl : 0, 0, 0));
            if (k < 4) pose = hg_pose_mul(pose, (hg_pose){{0, 0, -digits[d].lengths[k]}, bend});
        }
    }
    for (joint = 0; side == 0 && joint < HG_HAND_JOINTS; joint++) {
        joints[joint].position.x *= -1;
        joints[joint].rotation.y *= -1;
        joints[joint].rotation.z *= -1;
    }
}

/* ---- Skinning ---- */

void hg_skin_free(hg_skin *skin) {
    hg_free(skin->vertices);
    hg_free(skin->same);
    hg_free(skin->opacity);
    hg_mesh_free(&skin->mesh);
    *skin = (hg_skin){0};
}

static hg_vec3 in_joint_frame(const float *inverse_binds, uint32_t joint, hg_vec3 p) {
    hg_mat4 matrix;
    for (size_t i = 0; i < 16; i++) matrix.m[i] = inverse_binds[16 * (size_t)joint + i];
    return hg_xyz(hg_mat4_apply(matrix, hg_v4(p, 1)));
}

static hg_status check(const hg_mesh *mesh, const uint32_t *joints, const float *weights) {
    if (!mesh->triangle_count || mesh->vertex_count > MOST_VERTICES)
        return hg_fail(HG_ERROR_INVALID, "a hand needs triangles, and at most %u vertices", MOST_VERTICES);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return hg_fail(HG_ERROR_INVALID, "the hand's triangle %zu has an index past its vertices", i / 3);
    for (size_t i = 0; i < 4 * (size_t)mesh->vertex_count; i++)
        if (joints[i] >= HG_HAND_JOINTS || !isfinite(weights[i]) || !hg_finite3(mesh->positions[i / 4]))
            return hg_fail(HG_ERROR_INVALID, "the hand's vertex %zu needs finite numbers, and joints below %d", i / 4,
                           HG_HAND_JOINTS);
    return HG_OK;
}

hg_status hg_skin_create(hg_skin *skin, const hg_mesh *mesh, const uint32_t *joints, const float *weights,
                         const float *inverse_binds) {
    HG_TRY(check(mesh, joints, weights));
    uint32_t count = mesh->vertex_count;
    hg_index_map places;
    hg_skin made = {hg_alloc(count, sizeof *made.vertices), hg_alloc(count, sizeof *made.same),
                    hg_alloc(count, sizeof *made.opacity), *mesh};
    made.mesh.positions = hg_alloc(count, sizeof(hg_vec3));
    made.mesh.normals = hg_alloc(count, sizeof(hg_vec3));
    made.mesh.indices = hg_duplicate(mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
    if (!made.vertices || !made.same || !made.opacity || !made.mesh.positions || !made.mesh.normals ||
        !made.mesh.indices || !hg_index_map_create(&places, count)) {
        hg_skin_free(&made);
        return hg_fail_memory();
    }
    for (uint32_t v = 0; v < count; v++) {
        hg_vec3 p = mesh->positions[v];
        for (size_t k = 0; k < 4; k++) {
            made.vertices[v].joints[k] = joints[4 * (size_t)v + k];
            made.vertices[v].weights[k] = weights[4 * (size_t)v + k];
            made.vertices[v].local[k] = in_joint_frame(inverse_binds, made.vertices[v].joints[k], p);
        }
        float along = (hg_length(in_joint_frame(inverse_binds, 0, p)) - FADE_START) / (FADE_END - FADE_START);
        along = HG_CLAMP(along, 0.0f, 1.0f);
        made.opacity[v] = along * along * (3 - 2 * along);
        uint32_t *first = hg_index_map_slot(&places, hg_hash(HG_HASH_SEED, &p, sizeof p) >> 1);
        made.same[v] = *first = HG_MIN(*first, v);
    }
    hg_index_map_destroy(&places);
    hg_skin_free(skin);
    *skin = made;
    return HG_OK;
}

void hg_skin_pose(hg_skin *skin, const hg_pose joints[HG_HAND_JOINTS], float scale) {
    hg_mesh *mesh = &skin->mesh;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        const hg_skin_vertex *vertex = &skin->vertices[v];
        hg_vec3 sum = {0}, wrist = joints[0].position;
        for (size_t k = 0; k < 4; k++) {
            hg_vec3 placed = hg_pose_apply(joints[vertex->joints[k]], hg_scale(vertex->local[k], scale));
            sum = hg_madd(sum, hg_sub(placed, wrist), vertex->weights[k]);
        }
        mesh->positions[v] = hg_add(wrist, sum);
        mesh->normals[v] = hg_splat(0);
    }
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        hg_vec3 normal = hg_scale(hg_mesh_area_normal(mesh, t), 1 / (scale * scale));
        for (size_t k = 0; k < 3; k++) {
            hg_vec3 *sum = &mesh->normals[skin->same[mesh->indices[3 * t + k]]];
            *sum = hg_add(*sum, normal);
        }
    }
    for (size_t v = 0; v < mesh->vertex_count; v++) mesh->normals[v] = hg_normalize(mesh->normals[skin->same[v]]);
}

/* ---- The built-in surface ---- */

static hg_status melt_bones(const hg_pose *joints, const float *radii, hg_shape_part parts[HG_HAND_BONES],
                            hg_mesh *mesh) {
    for (uint32_t bone = 0; bone < HG_HAND_BONES; bone++) {
        hg_vec3 from = joints[hg_hand_parent(bone + 1)].position, to = joints[bone + 1].position;
        hg_shape_def capsule = hg_shape_def_default(HG_SHAPE_CAPSULE);
        capsule.dimensions = hg_v3(0.9f * radii[bone + 1], hg_distance(from, to), 0);
        parts[bone].pose =
            (hg_pose){hg_lerp(from, to, 0.5f), hg_quat_between(hg_v3(0, 1, 0), hg_normalize(hg_sub(to, from)))};
        parts[bone].scale = hg_splat(1);
        HG_TRY(hg_shape_create(&capsule, &parts[bone].shape));
    }
    hg_shape_def def = hg_shape_def_default(HG_SHAPE_BLEND);
    def.parts = parts;
    def.part_count = HG_HAND_BONES;
    def.smoothing = 0.005f;
    hg_shape *whole;
    HG_TRY(hg_shape_create(&def, &whole));
    hg_status status = hg_shape_tessellate(whole, hg_splat(1), 0.004f, mesh);
    hg_shape_release(whole);
    return status;
}

/* A vertex follows the four bones that are nearest. A bone turns with the joint at which it starts. */
static void weigh(const hg_shape_part parts[HG_HAND_BONES], hg_vec3 p, uint32_t joints[4], float weights[4]) {
    for (uint32_t bone = 0; bone < HG_HAND_BONES; bone++) {
        float gap = hg_shape_distance(parts[bone].shape, hg_splat(1), hg_pose_unapply(parts[bone].pose, p));
        float weight = powf(fmaxf(gap, 0) / 0.003f + 1, -4);
        size_t least = 0;
        for (size_t k = 1; k < 4; k++) least = weights[k] < weights[least] ? k : least;
        if (weight <= weights[least]) continue;
        weights[least] = weight;
        joints[least] = hg_hand_parent(bone + 1);
    }
    float total = weights[0] + weights[1] + weights[2] + weights[3];
    for (size_t k = 0; k < 4; k++) weights[k] /= total;
}

hg_status hg_skin_model(hg_skin *skin, uint32_t side) {
    hg_pose rest[HG_HAND_JOINTS];
    hg_mat4 inverse_binds[HG_HAND_JOINTS];
    hg_shape_part parts[HG_HAND_BONES] = {0};
    float radii[HG_HAND_JOINTS];
    hg_mesh mesh = {0};
    hg_hand_pose(side, 0, rest, radii);
    for (size_t j = 0; j < HG_HAND_JOINTS; j++)
        inverse_binds[j] = hg_mat4_inverse(hg_mat4_from_pose(rest[j], hg_splat(1)));
    hg_status status = melt_bones(rest, radii, parts, &mesh);
    uint32_t *joints = hg_alloc(mesh.vertex_count + 1, 4 * sizeof *joints);
    float *weights = hg_alloc(mesh.vertex_count + 1, 4 * sizeof *weights);
    if (status == HG_OK && (!joints || !weights)) status = hg_fail_memory();
    for (size_t v = 0; status == HG_OK && v < mesh.vertex_count; v++)
        weigh(parts, mesh.positions[v], joints + 4 * v, weights + 4 * v);
    if (status == HG_OK) status = hg_skin_create(skin, &mesh, joints, weights, (const float *)inverse_binds);
    for (size_t bone = 0; bone < HG_HAND_BONES; bone++) hg_shape_release(parts[bone].shape);
    hg_free(joints);
    hg_free(weights);
    hg_mesh_free(&mesh);
    return status;
}
