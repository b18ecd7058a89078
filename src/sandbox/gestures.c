/* Pinches. Each gets one meaning when it starts, and keeps it. All of them act on how far the hand has moved since
 * the frame before, so a pose that jumps is simply left out. */
#include "sandbox/objects.h"
#include "sandbox/xr.h"

#define JUMP_METRES 0.3f /* Between two frames, no hand moves or turns further than these. */
#define JUMP_RADIANS 1.0f
#define AIM_GAIN 1.6f    /* Radians of the scene for each of the ray. */
#define TRAVEL_GAIN 4.0f /* Radians for each metre that the ray's origin moves. */
#define STEEPEST 1.1f
#define SPIN_SHARE 0.35f /* Of each frame's speed, in the estimate for coasting. */
#define FASTEST_SPIN 6.0f
#define COAST_LEFT 0.01f /* Of the spin, after one second. */
#define PAN_GAIN 1.15f
#define LEAST_SIZE 0.14f
#define GREATEST_SIZE 0.95f
#define PUSH_GAIN 2.4f /* The logarithm of a prop's growth for each metre pushed. */
#define TAP_SECONDS 0.45
#define DOUBLE_TAP_SECONDS 0.7
#define AIM_SECONDS 0.5 /* A controller that is silent for this long has gone. */

#define EACH_PINCH(p, xr) for (hg_pinch *p = (xr)->pinches; p < (xr)->pinches + HG_MAX_PINCHES; p++)

static hg_vec3 direction_of(hg_pose ray) { return hg_rotate(ray.rotation, hg_v3(0, 0, -1)); }
static bool is_turning(const hg_pinch *pinch) { return pinch->meaning == HG_PINCH_TURN && !pinch->lifted; }

static uint32_t find_turning(hg_xr *xr, hg_pinch *found[2]) {
    uint32_t count = 0;
    EACH_PINCH(p, xr) {
        if (is_turning(p) && count < 2) found[count++] = p;
    }
    return count;
}

bool hg_gestures_move_scene(const hg_sandbox *sandbox) {
    hg_pinch *turning[2];
    return sandbox->xr &&
           (find_turning(sandbox->xr, turning) || hypotf(sandbox->xr->spin.x, sandbox->xr->spin.y) > 0.3f);
}

const char *hg_pinch_name(const hg_sandbox *sandbox, const hg_pinch *pinch) {
    static const char *const holds[] = {"none", "pending", "none", "grab", "obstacle", "stir"};
    hg_pinch *turning[2];
    if (pinch->meaning == HG_PINCH_HOLD) return holds[pinch->hold.kind];
    if (pinch->meaning == HG_PINCH_TURN) return find_turning(sandbox->xr, turning) == 2 ? "pair" : "turn";
    return pinch->meaning == HG_PINCH_BUTTON ? "button" : "none";
}

/* ---- Starting and ending ---- */

static void press(hg_sandbox *sandbox, hg_pinch *pinch) {
    hg_button buttons[HG_MAX_BUTTONS];
    float distance;
    int pressed = hg_menu_find(buttons, hg_menu_lay_out(sandbox, buttons), pinch->ray, &distance);
    sandbox->xr->spin = (hg_vec2){0};
    pinch->pressed = sandbox->now;
    pinch->first_direction = direction_of(pinch->ray);
    if (pressed >= 0) {
        hg_pinch kept = *pinch; /* Opening a scene lets go of every pinch. */
        hg_menu_press(sandbox, &buttons[pressed]);
        *pinch = kept;
        pinch->meaning = HG_PINCH_BUTTON;
        return;
    }
    hg_pose ray = hg_xr_to_scene(sandbox, pinch->ray);
    pinch->meaning = HG_PINCH_HOLD;
    hg_hold_pick(sandbox, &pinch->hold, (hg_ray){ray.position, direction_of(ray), 10 * hg_xr_magnification(sandbox)});
}

static void settle_meaning(hg_sandbox *sandbox, hg_pinch *pinch) {
    hg_hold *hold = &pinch->hold;
    bool tooled = sandbox->tool == HG_TOOL_PLOUGH || sandbox->tool == HG_TOOL_SCOOP;
    hg_hold_take(sandbox, hold, tooled ? sandbox->tool : HG_TOOL_STIR);
    if (!hold->taken) pinch->meaning = HG_PINCH_TURN;
    pinch->depth = hg_distance(hold->ray.origin, hold->hit.position) / hg_xr_magnification(sandbox);
    pinch->first_scale = hg_read_vec3(sandbox->world, hold->moved, "scale");
}

static void lift(hg_sandbox *sandbox, hg_pinch *pinch, bool cancelled) {
    hg_xr *xr = sandbox->xr;
    hg_pinch *turning[2];
    bool tapped = !cancelled && pinch->meaning != HG_PINCH_BUTTON && sandbox->now - pinch->pressed < TAP_SECONDS &&
                  hg_dot(direction_of(pinch->ray), pinch->first_direction) > 0.995f;
    bool twice = tapped && sandbox->now - xr->last_tap < DOUBLE_TAP_SECONDS;
    if (twice) hg_gizmo_set_mode(sandbox, (sandbox->gizmo.mode + 1) % 3);
    xr->last_tap = tapped && !twice ? sandbox->now : -1e9;
    if (is_turning(pinch) && (cancelled || find_turning(xr, turning) == 2)) xr->spin = (hg_vec2){0};
    pinch->lifted = true;
    if (pinch->hold.taken && !cancelled) return;
    hg_hold_drop(sandbox, &pinch->hold);
    *pinch = (hg_pinch){0};
}

static hg_pinch *find_pinch(hg_xr *xr, int32_t id) {
    hg_pinch *spare = NULL;
    EACH_PINCH(p, xr) {
        if (p->meaning != HG_PINCH_FREE && !p->lifted && p->id == id) return p;
        if (p->meaning == HG_PINCH_FREE && !spare) spare = p;
    }
    return spare;
}

void hg_sandbox_xr_pinch(hg_sandbox *sandbox, hg_pointer_action action, int32_t id, const float *matrix,
                         const float *hand) {
    hg_pinch *pinch = sandbox && sandbox->xr ? find_pinch(sandbox->xr, id) : NULL;
    if (pinch && action != HG_POINTER_MOVE && pinch->meaning > HG_PINCH_AIM) {
        lift(sandbox, pinch, action != HG_POINTER_UP);
        pinch = find_pinch(sandbox->xr, id);
    }
    hg_pose ray;
    if (!pinch || action > HG_POINTER_MOVE || !hg_pose_from_matrix(matrix, &ray)) return;
    pinch->id = id;
    pinch->ray = ray;
    pinch->hand =
        hand && hg_finite3(hg_v3(hand[0], hand[1], hand[2])) ? hg_v3(hand[0], hand[1], hand[2]) : ray.position;
    pinch->seen = sandbox->now;
    if (pinch->meaning > HG_PINCH_AIM) return;
    pinch->meaning = HG_PINCH_AIM;
    pinch->used_ray = pinch->ray;
    pinch->used_hand = pinch->hand;
    if (action == HG_POINTER_DOWN) press(sandbox, pinch);
}

/* ---- What a pinch holds ---- */

static hg_vec3 held_point(const hg_sandbox *sandbox, const hg_pinch *pinch, hg_pose ray) {
    ray.position = hg_madd(ray.position, direction_of(ray), pinch->depth);
    return hg_xr_to_scene(sandbox, ray).position;
}

static void resize_prop(hg_sandbox *sandbox, hg_pinch *pinch) {
    float push = hg_dot(hg_sub(pinch->hand, pinch->used_hand), pinch->first_direction);
    if (push == 0) return;
    pinch->pushed = HG_CLAMP(pinch->pushed + PUSH_GAIN * push, logf(0.15f), logf(4));
    hg_object_set_vec3(sandbox->world, pinch->hold.moved, "scale", hg_scale(pinch->first_scale, expf(pinch->pushed)));
    hg_edit_note(sandbox);
}

static void carry(hg_sandbox *sandbox, hg_pinch *pinch) {
    hg_hold *hold = &pinch->hold;
    hg_gizmo_mode mode = hold->kind == HG_HOLD_PROP ? sandbox->gizmo.mode : HG_GIZMO_MOVE;
    if (mode == HG_GIZMO_SIZE) {
        resize_prop(sandbox, pinch);
    } else if (mode == HG_GIZMO_TURN) {
        hg_quat before = hg_xr_to_scene(sandbox, pinch->used_ray).rotation;
        hg_quat turn = hg_quat_mul(hg_xr_to_scene(sandbox, pinch->ray).rotation, hg_quat_inverse(before));
        hold->goal.rotation = hg_quat_normalize(hg_quat_mul(turn, hold->goal.rotation));
    } else {
        hg_vec3 travel = hg_sub(held_point(sandbox, pinch, pinch->ray), held_point(sandbox, pinch, pinch->used_ray));
        hg_hold_aim(sandbox, hold, hg_add(hold->goal.position, travel));
    }
}

/* ---- Moving the scene ---- */

static void turn_by(hg_xr *xr, hg_vec2 turn) {
    xr->yaw += turn.x;
    xr->pitch = HG_CLAMP(xr->pitch + turn.y, -STEEPEST, STEEPEST);
}

/* The near side of the scene follows the hand. */
static void turn_scene(hg_xr *xr, const hg_pinch *pinch, float elapsed) {
    hg_vec3 from = hg_unrotate(xr->anchor.rotation, direction_of(pinch->used_ray));
    hg_vec3 to = hg_unrotate(xr->anchor.rotation, direction_of(pinch->ray));
    hg_vec3 travel = hg_unrotate(xr->anchor.rotation, hg_sub(pinch->ray.position, pinch->used_ray.position));
    float across = -hg_cross(from, to).y, down = asinf(0.999f * from.y) - asinf(0.999f * to.y);
    hg_vec2 turn = {AIM_GAIN * across + TRAVEL_GAIN * travel.x, AIM_GAIN * down - TRAVEL_GAIN * travel.y};
    turn_by(xr, turn);
    if (elapsed <= 0) return;
    xr->spin.x = HG_CLAMP(hg_mix(xr->spin.x, turn.x / elapsed, SPIN_SHARE), -FASTEST_SPIN, FASTEST_SPIN);
    xr->spin.y = HG_CLAMP(hg_mix(xr->spin.y, turn.y / elapsed, SPIN_SHARE), -FASTEST_SPIN, FASTEST_SPIN);
}

/* By the hands and not the rays, since a ray that starts at the eyes barely moves. */
static void pan_and_scale(hg_xr *xr, const hg_pinch *a, const hg_pinch *b) {
    hg_vec3 travel = hg_add(hg_sub(a->hand, a->used_hand), hg_sub(b->hand, b->used_hand));
    float before = hg_distance(a->used_hand, b->used_hand), after = hg_distance(a->hand, b->hand);
    xr->centre = hg_madd(xr->centre, travel, PAN_GAIN / 2);
    if (before > 0.03f && after > 0.03f) xr->size = HG_CLAMP(xr->size * after / before, LEAST_SIZE, GREATEST_SIZE);
    xr->spin = (hg_vec2){0};
}

static void coast(hg_xr *xr, float elapsed) {
    float left = powf(COAST_LEFT, elapsed), seconds = (left - 1) / logf(COAST_LEFT);
    turn_by(xr, (hg_vec2){xr->spin.x * seconds, xr->spin.y * seconds});
    xr->spin = (hg_vec2){xr->spin.x * left, xr->spin.y * left};
    if (hypotf(xr->spin.x, xr->spin.y) < 0.001f) xr->spin = (hg_vec2){0};
}

/* ---- Each frame ---- */

static bool has_jumped(const hg_pinch *pinch) {
    hg_vec3 turn = hg_quat_log(hg_quat_mul(pinch->ray.rotation, hg_quat_inverse(pinch->used_ray.rotation)));
    return hg_distance(pinch->ray.position, pinch->used_ray.position) > JUMP_METRES ||
           hg_distance(pinch->hand, pinch->used_hand) > JUMP_METRES || hg_length(turn) > JUMP_RADIANS;
}

static void catch_up(hg_pinch *pinch) {
    pinch->used_ray = pinch->ray;
    pinch->used_hand = pinch->hand;
}

void hg_gestures_update(hg_sandbox *sandbox, float elapsed) {
    hg_xr *xr = sandbox->xr;
    EACH_PINCH(p, xr) {
        if (hg_hold_poll(sandbox, &p->hold)) settle_meaning(sandbox, p);
        if (has_jumped(p)) catch_up(p);
        if (p->hold.taken) carry(sandbox, p);
        if (p->lifted) hg_hold_let_go(&p->hold);
        if (p->lifted ? !p->hold.taken : p->meaning == HG_PINCH_AIM && sandbox->now - elapsed - p->seen > AIM_SECONDS)
            *p = (hg_pinch){0};
    }
    hg_pinch *turning[2];
    uint32_t count = find_turning(xr, turning);
    if (count == 2)
        pan_and_scale(xr, turning[0], turning[1]);
    else if (count == 1)
        turn_scene(xr, turning[0], elapsed);
    else
        coast(xr, elapsed);
    /* A pinch whose pick is still out keeps its movement for when it has a meaning. */
    EACH_PINCH(p, xr) {
        if (p->hold.kind != HG_HOLD_PICKING) catch_up(p);
    }
}

void hg_xr_advance_holds(hg_sandbox *sandbox, float dt) {
    if (!sandbox->xr) return;
    EACH_PINCH(p, sandbox->xr) hg_hold_advance(sandbox, &p->hold, dt);
}

void hg_xr_release(hg_sandbox *sandbox) {
    if (!sandbox->xr) return;
    EACH_PINCH(p, sandbox->xr) {
        hg_hold_drop(sandbox, &p->hold);
        *p = (hg_pinch){0};
    }
    sandbox->xr->spin = (hg_vec2){0};
}
