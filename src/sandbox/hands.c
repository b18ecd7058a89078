#include "sandbox/hands.h"

#include "render/overlay.h"
#include "sandbox/objects.h"
#include "sandbox/skin.h"
#include "sandbox/xr.h"

#define DEFAULT_RADIUS 0.009f
#define JUMP_METRES 0.25f /* In the room, between two frames: tracking has slipped. */
#define LONGEST_BONE 0.15f
#define CURL_RATE 14.0f /* 1/s. */
#define PREVIEW_SIDE 1

typedef struct hand {
    bool tracked, jumped;
    hg_pose joints[HG_HAND_JOINTS]; /* In the room. */
    float radii[HG_HAND_JOINTS];
    hg_pose placed[HG_HAND_JOINTS]; /* In the scene. */
    hg_object_id bones[HG_HAND_BONES];
    hg_skin skin;
} hand;

struct hg_hands {
    hand sides[2];
    float curl;
};

hg_status hg_hands_create(hg_hands **hands) {
    *hands = hg_alloc(1, sizeof **hands);
    return *hands ? HG_OK : hg_fail_memory();
}

void hg_hands_destroy(hg_hands *hands) {
    for (int side = 0; hands && side < 2; side++) hg_skin_free(&hands->sides[side].skin);
    hg_free(hands);
}

hg_status hg_sandbox_set_hand_mesh(hg_sandbox *sandbox, uint32_t side, const float *positions, const uint32_t *joints,
                                   const float *weights, uint32_t vertex_count, const uint32_t *indices,
                                   uint32_t triangle_count, const float *inverse_binds) {
    if (!sandbox || !positions || !joints || !weights || !indices || !inverse_binds)
        return hg_fail_null("hg_sandbox_set_hand_mesh");
    if (side > 1) return hg_fail(HG_ERROR_INVALID, "there is no hand %u: give 0 for the left or 1 for the right", side);
    hg_mesh mesh = {(hg_vec3 *)positions, NULL, (uint32_t *)indices, vertex_count, triangle_count};
    sandbox->dirty = true;
    return hg_skin_create(&sandbox->hands->sides[side].skin, &mesh, joints, weights, inverse_binds);
}

/* ---- Where the joints are ---- */

void hg_sandbox_xr_hand(hg_sandbox *sandbox, uint32_t side, const float *joints, const float *radii) {
    if (!sandbox || !sandbox->xr || side > 1) return;
    hand *h = &sandbox->hands->sides[side];
    bool was_tracked = h->tracked;
    h->tracked = joints != NULL;
    for (uint32_t j = 0; h->tracked && j < HG_HAND_JOINTS; j++) {
        hg_vec3 before = h->joints[j].position;
        h->tracked = hg_pose_from_matrix(joints + 16 * (size_t)j, &h->joints[j]) &&
                     hg_distance(h->joints[j].position, h->joints[hg_hand_parent(j)].position) < LONGEST_BONE;
        h->jumped |= !was_tracked || hg_distance(before, h->joints[j].position) > JUMP_METRES;
        h->radii[j] = radii && radii[j] > 0.002f && radii[j] < 0.04f ? radii[j] : DEFAULT_RADIUS;
    }
}

/* The fingers reach away and down from the viewer, with the middle of them under the mouse. */
static void place_preview(hg_sandbox *sandbox, float dt) {
    hg_hands *hands = sandbox->hands;
    hand *h = &hands->sides[PREVIEW_SIDE];
    const hg_rig *rig = &sandbox->rig;
    float scale = hg_xr_magnification(sandbox), change = (float)sandbox->mouse_down - hands->curl;
    hands->curl += change * (fabsf(change) < 0.01f ? 1 : 1 - expf(-CURL_RATE * dt));
    sandbox->dirty |= change != 0;
    hg_ray ray = hg_rig_ray(rig, sandbox->mouse_known ? sandbox->mouse : (hg_vec2){0});
    hg_vec3 point = rig->target;
    float lowest = hg_read_ground(sandbox->world) + 0.03f * scale;
    hg_ray_meets_plane(ray, rig->target, hg_rig_forward(rig), &point);
    if (point.y < lowest && !hg_ray_meets_plane(ray, hg_v3(0, lowest, 0), hg_v3(0, 1, 0), &point)) point.y = lowest;
    hg_quat turn = hg_quat_mul(hg_quat_exp(hg_v3(0, rig->yaw + 1.15f, 0)), hg_quat_from_angles(hg_v3(-18, 0, 42)));
    hg_pose wrist = {hg_madd(point, hg_rotate(turn, hg_v3(0, 0.015f, 0.14f)), scale), turn};
    hg_hand_pose(PREVIEW_SIDE, hands->curl, h->joints, h->radii);
    for (uint32_t j = 0; j < HG_HAND_JOINTS; j++)
        h->placed[j] = hg_pose_mul(wrist, (hg_pose){hg_scale(h->joints[j].position, scale), h->joints[j].rotation});
}

static void remove_bones(hg_sandbox *sandbox, hand *h) {
    for (uint32_t bone = 0; bone < HG_HAND_BONES; bone++) {
        if (h->bones[bone].index) hg_object_destroy(sandbox->world, h->bones[bone]);
        h->bones[bone] = (hg_object_id){0};
    }
}

void hg_hands_update(hg_sandbox *sandbox, float dt) {
    if (!sandbox->xr) sandbox->hands->sides[PREVIEW_SIDE].tracked = sandbox->hand_preview;
    if (!sandbox->xr && sandbox->hand_preview) place_preview(sandbox, dt);
    for (hand *h = sandbox->hands->sides; h < sandbox->hands->sides + 2; h++) {
        for (uint32_t j = 0; sandbox->xr && h->tracked && j < HG_HAND_JOINTS; j++)
            h->placed[j] = hg_xr_to_scene(sandbox, h->joints[j]);
        /* A scene that is being turned would be flung against a hand that keeps still. */
        if (!h->tracked || h->jumped || sandbox->paused || hg_gestures_move_scene(sandbox)) remove_bones(sandbox, h);
        h->jumped = false;
    }
}

/* ---- Bones ---- */

static void move_bone(hg_sandbox *sandbox, hand *h, uint32_t bone, float share, float reach) {
    hg_world *world = sandbox->world;
    hg_vec3 from = h->placed[hg_hand_parent(bone + 1)].position, to = h->placed[bone + 1].position;
    hg_pose now = h->bones[bone].index ? hg_read_pose(world, h->bones[bone]) : HG_POSE_IDENTITY;
    hg_vec3 axis = hg_rotate(now.rotation, hg_v3(0, 1, 0));
    /* The least turn, so that a capsule never spins about its own length. */
    hg_quat swing = hg_quat_between(axis, hg_distance(from, to) > 0 ? hg_normalize(hg_sub(to, from)) : axis);
    hg_pose goal = {hg_lerp(from, to, 0.5f), hg_quat_normalize(hg_quat_mul(swing, now.rotation))};
    if (!h->bones[bone].index) {
        hg_vec3 size = hg_v3(h->radii[bone + 1] * hg_xr_magnification(sandbox), hg_distance(from, to), 0);
        h->bones[bone] = hg_create_transient(world, hg_create_primitive(HG_SHAPE_CAPSULE, size, 0), goal, false);
        hg_object_set_number(world, h->bones[bone], "friction", 0.8);
    } else if (hg_distance(now.position, goal.position) + hg_length(hg_xyz(swing)) * hg_distance(from, to) >
               1e-5f * sandbox->extent) {
        hg_write_pose(world, h->bones[bone], hg_pose_towards(now, goal, share, reach), true);
    }
}

/* Hands that are resting far from the scene would only keep it awake. */
static bool is_near_scene(const hg_sandbox *sandbox, const hand *h) {
    return hg_distance(h->placed[0].position, hg_bounds_centre(sandbox->bounds)) <
           hg_length(hg_bounds_size(sandbox->bounds)) + 0.5f * hg_xr_magnification(sandbox);
}

void hg_hands_advance(hg_sandbox *sandbox, float dt, uint32_t ticks_left) {
    for (hand *h = sandbox->hands->sides; h < sandbox->hands->sides + 2; h++) {
        if (!h->tracked || sandbox->paused || hg_gestures_move_scene(sandbox)) continue;
        bool near = is_near_scene(sandbox, h);
        if (!near) remove_bones(sandbox, h);
        for (uint32_t bone = 0; near && bone < HG_HAND_BONES; bone++)
            move_bone(sandbox, h, bone, 1 / (float)ticks_left, 2 * hg_sandbox_speed_limit(sandbox) * dt);
    }
}

void hg_hands_withdraw(hg_sandbox *sandbox) {
    for (int side = 0; side < 2; side++) remove_bones(sandbox, &sandbox->hands->sides[side]);
}

void hg_hands_lose(hg_sandbox *sandbox) {
    hg_hands_withdraw(sandbox);
    for (int side = 0; side < 2; side++) sandbox->hands->sides[side].tracked = false;
}

uint32_t hg_hands_count_bones(const hg_sandbox *sandbox) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < 2 * HG_HAND_BONES; i++) count += sandbox->hands->sides[i % 2].bones[i / 2].index != 0;
    return count;
}

void hg_hands_draw(hg_sandbox *sandbox) {
    for (uint32_t side = 0; side < 2; side++) {
        hand *h = &sandbox->hands->sides[side];
        if (!h->tracked || (!h->skin.vertices && hg_skin_model(&h->skin, side) != HG_OK)) continue;
        hg_skin_pose(&h->skin, h->placed, hg_xr_magnification(sandbox));
        hg_overlay_hand(sandbox->renderer, &h->skin.mesh, h->skin.opacity, (hg_vec4){1, 1, 1, 1});
    }
}
