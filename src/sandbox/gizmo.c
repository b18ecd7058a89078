#include "render/overlay.h"
#include "sandbox/objects.h"

#define HANDLE_UNITS 96.0f /* A handle's length, in units of pointer coordinates. */
#define RING_STEPS 48
#define LEAST_SCALE 0.02f
#define GREATEST_SCALE 50.0f

const char *const hg_gizmo_mode_names[] = {"move", "turn", "size", NULL};

typedef struct layout {
    hg_vec3 origin, axes[3];
    float length;
} layout;

void hg_gizmo_set_mode(hg_sandbox *sandbox, hg_gizmo_mode mode) {
    sandbox->gizmo = (hg_gizmo){.mode = mode, .handle = HG_HANDLE_NONE};
    sandbox->dirty = true;
}

/* Parameters say where an object starts, so one that a solver moves has handles only before the first tick. */
bool hg_gizmo_is_shown(const hg_sandbox *sandbox) {
    if (!sandbox->selection.index || sandbox->rig.flying || sandbox->xr) return false;
    if (hg_is_placed(sandbox->world, sandbox->selection)) return true;
    return sandbox->paused && hg_world_get_tick(sandbox->world) == 0 &&
           hg_read_size(sandbox->world, sandbox->selection) > 0;
}

/* Scales belong to the object's own axes; moves and turns to the world's. */
static layout lay_out(const hg_sandbox *sandbox) {
    hg_pose pose = hg_read_pose(sandbox->world, sandbox->selection);
    float share = fminf(HANDLE_UNITS * sandbox->pixel_ratio / (float)sandbox->height, 0.3f);
    layout l = {.origin = pose.position, .length = share * hg_rig_span(&sandbox->rig, pose.position)};
    for (int i = 0; i < 3; i++)
        l.axes[i] = hg_rotate(sandbox->gizmo.mode == HG_GIZMO_SIZE ? pose.rotation : HG_QUAT_IDENTITY,
                              hg_v3(i == 0, i == 1, i == 2));
    return l;
}

static hg_vec3 ring_point(const layout *l, int axis, int step) {
    float angle = 2 * (float)HG_PI * (float)step / RING_STEPS;
    hg_vec3 point = hg_madd(l->origin, l->axes[(axis + 1) % 3], l->length * cosf(angle));
    return hg_madd(point, l->axes[(axis + 2) % 3], l->length * sinf(angle));
}

/* The far half of each ring is left out, which keeps the three apart. */
static bool is_near_side(const hg_sandbox *sandbox, const layout *l, hg_vec3 point) {
    hg_vec3 to_eye = hg_normalize(hg_sub(hg_rig_eye(&sandbox->rig), l->origin));
    return hg_dot(hg_sub(point, l->origin), to_eye) > -0.3f * l->length;
}

static hg_vec3 on_screen(const hg_sandbox *sandbox, hg_vec3 point) {
    hg_vec2 place = hg_rig_project(&sandbox->rig, point);
    return hg_v3(place.x, place.y, 0);
}

static float gap_to_segment(const hg_sandbox *sandbox, hg_vec2 place, hg_vec3 from, hg_vec3 to) {
    hg_vec3 a = on_screen(sandbox, from), along = hg_sub(on_screen(sandbox, to), a), p = hg_v3(place.x, place.y, 0);
    float t = hg_dot(hg_sub(p, a), along) / fmaxf(hg_dot(along, along), 1e-12f);
    return hg_distance(p, hg_madd(a, along, HG_CLAMP(t, 0.0f, 1.0f)));
}

static float gap_to_ring(const hg_sandbox *sandbox, const layout *l, int axis, hg_vec2 place, int *nearest_step) {
    float nearest = FLT_MAX;
    for (int step = 0; step < RING_STEPS; step++) {
        hg_vec3 from = ring_point(l, axis, step);
        float gap = gap_to_segment(sandbox, place, from, ring_point(l, axis, step + 1));
        if (gap >= nearest || !is_near_side(sandbox, l, from)) continue;
        nearest = gap;
        *nearest_step = step;
    }
    return nearest;
}

int hg_gizmo_find_handle(const hg_sandbox *sandbox, hg_vec2 place, float slack) {
    if (!hg_gizmo_is_shown(sandbox)) return HG_HANDLE_NONE;
    layout l = lay_out(sandbox);
    bool rings = sandbox->gizmo.mode == HG_GIZMO_TURN;
    if (!rings && gap_to_segment(sandbox, place, l.origin, l.origin) < 1.5f * slack) return HG_HANDLE_CENTRE;
    int found = HG_HANDLE_NONE, step;
    for (int axis = 0; axis < 3; axis++) {
        float gap = rings ? gap_to_ring(sandbox, &l, axis, place, &step)
                          : gap_to_segment(sandbox, place, l.origin, hg_madd(l.origin, l.axes[axis], 1.15f * l.length));
        if (gap >= slack) continue;
        slack = gap;
        found = axis;
    }
    return found;
}

/* A drag is measured on the screen, along the handle or the ring's tangent, so no viewpoint makes it singular. */
void hg_gizmo_begin(hg_sandbox *sandbox, hg_hold *hold, int handle, hg_vec2 place) {
    hg_gizmo *gizmo = &sandbox->gizmo;
    layout l = lay_out(sandbox);
    float full = l.length / hg_rig_span(&sandbox->rig, l.origin);
    hg_vec3 unit = hg_v3(full, -full, 0);
    if (handle != HG_HANDLE_CENTRE) {
        int step = 0;
        hg_vec3 from = l.origin, along = hg_scale(gizmo->axis = l.axes[handle], l.length);
        if (gizmo->mode == HG_GIZMO_TURN) {
            gap_to_ring(sandbox, &l, handle, place, &step);
            from = ring_point(&l, handle, step);
            along = hg_cross(gizmo->axis, hg_sub(from, l.origin));
        }
        unit = hg_scale(hg_sub(on_screen(sandbox, hg_madd(from, along, 0.1f)), on_screen(sandbox, from)), 10);
        unit = hg_scale(hg_normalize(unit), fmaxf(hg_length(unit), 0.3f * full));
    }
    hg_hold_take_prop(sandbox, hold, sandbox->selection, l.origin);
    gizmo->handle = handle;
    gizmo->dragging = true;
    gizmo->start = place;
    gizmo->direction = (hg_vec2){unit.x, unit.y};
    gizmo->length = l.length;
    gizmo->start_scale = hg_read_vec3(sandbox->world, sandbox->selection, "scale");
}

static void resize(hg_sandbox *sandbox, float factor) {
    const hg_gizmo *gizmo = &sandbox->gizmo;
    float scale[3];
    for (int axis = 0; axis < 3; axis++) {
        bool chosen = gizmo->handle == axis || gizmo->handle == HG_HANDLE_CENTRE;
        scale[axis] = hg_axis(gizmo->start_scale, axis) * (chosen ? HG_CLAMP(factor, LEAST_SCALE, GREATEST_SCALE) : 1);
    }
    hg_object_set_vec3(sandbox->world, sandbox->selection, "scale", hg_v3(scale[0], scale[1], scale[2]));
    hg_edit_note(sandbox);
}

void hg_gizmo_drag(hg_sandbox *sandbox, hg_hold *hold, hg_vec2 place) {
    const hg_gizmo *gizmo = &sandbox->gizmo;
    if (!gizmo->dragging) return;
    hg_vec3 drag = hg_v3(place.x - gizmo->start.x, place.y - gizmo->start.y, 0);
    hg_vec3 unit = hg_v3(gizmo->direction.x, gizmo->direction.y, 0), origin = hold->start.position;
    float amount = hg_dot(drag, unit) / fmaxf(hg_dot(unit, unit), 1e-12f);
    if (gizmo->mode == HG_GIZMO_SIZE) {
        resize(sandbox, exp2f(amount));
    } else if (gizmo->mode == HG_GIZMO_TURN) {
        hold->goal.rotation = hg_quat_mul(hg_quat_exp(hg_scale(gizmo->axis, amount)), hold->start.rotation);
    } else if (gizmo->handle == HG_HANDLE_CENTRE) {
        hg_vec3 across = hg_rotate(hg_rig_rotation(&sandbox->rig), hg_v3(drag.x, -drag.y, 0));
        hg_hold_aim(sandbox, hold, hg_madd(origin, across, hg_rig_span(&sandbox->rig, origin)));
    } else {
        hg_hold_aim(sandbox, hold, hg_madd(origin, gizmo->axis, amount * gizmo->length));
    }
}

/* ---- Drawing ---- */

static hg_vec4 handle_color(const hg_gizmo *gizmo, int handle) {
    static const hg_vec4 colors[] = {
        {0.96f, 0.33f, 0.33f, 1}, {0.48f, 0.83f, 0.35f, 1}, {0.33f, 0.6f, 1, 1}, {0.96f, 0.94f, 0.9f, 0.9f}};
    hg_vec4 color = gizmo->handle == handle ? (hg_vec4){1, 0.82f, 0.3f, 1} : colors[handle];
    if (gizmo->dragging && gizmo->handle != handle) color.w = 0.25f;
    return color;
}

/* A flat polygon that faces the eye: a diamond with four sides, and a disc with many. */
static void draw_knob(const hg_sandbox *sandbox, hg_vec3 centre, float radius, int sides, hg_vec4 color) {
    hg_vec3 corners[3] = {centre};
    for (int side = 0; side < sides; side++) {
        for (int k = 0; k < 2; k++) {
            float angle = 2 * (float)HG_PI * ((float)(side + k) + 0.5f) / (float)sides;
            corners[k + 1] =
                hg_madd(centre, hg_rotate(hg_rig_rotation(&sandbox->rig), hg_v3(cosf(angle), sinf(angle), 0)), radius);
        }
        hg_overlay_triangle(sandbox->renderer, corners, color, HG_OVERLAY_ON_TOP);
    }
}

static void draw_arrowhead(const hg_sandbox *sandbox, const layout *l, int axis, hg_vec4 color) {
    hg_vec3 base = hg_madd(l->origin, l->axes[axis], l->length);
    hg_vec3 corners[3] = {hg_madd(base, l->axes[axis], 0.2f * l->length)};
    for (int step = 0; step < RING_STEPS; step += 4) {
        corners[1] = hg_madd(base, hg_sub(ring_point(l, axis, step), l->origin), 0.065f);
        corners[2] = hg_madd(base, hg_sub(ring_point(l, axis, step + 4), l->origin), 0.065f);
        hg_overlay_triangle(sandbox->renderer, corners, color, HG_OVERLAY_ON_TOP);
    }
}

void hg_gizmo_draw(const hg_sandbox *sandbox) {
    if (!hg_gizmo_is_shown(sandbox)) return;
    const hg_gizmo *gizmo = &sandbox->gizmo;
    layout l = lay_out(sandbox);
    float width = 2.5f * sandbox->pixel_ratio;
    for (int axis = 0; axis < 3; axis++) {
        hg_vec4 color = handle_color(gizmo, axis);
        if (gizmo->mode == HG_GIZMO_TURN) {
            for (int step = 0; step < RING_STEPS; step++)
                if (is_near_side(sandbox, &l, ring_point(&l, axis, step)))
                    hg_overlay_line(sandbox->renderer, ring_point(&l, axis, step), ring_point(&l, axis, step + 1),
                                    width, color, HG_OVERLAY_ON_TOP);
            continue;
        }
        hg_vec3 tip = hg_madd(l.origin, l.axes[axis], l.length);
        hg_overlay_line(sandbox->renderer, hg_lerp(l.origin, tip, 0.16f), tip, width, color, HG_OVERLAY_ON_TOP);
        if (gizmo->mode == HG_GIZMO_MOVE)
            draw_arrowhead(sandbox, &l, axis, color);
        else
            draw_knob(sandbox, tip, 0.09f * l.length, 4, color);
    }
    if (gizmo->mode != HG_GIZMO_TURN)
        draw_knob(sandbox, l.origin, 0.07f * l.length, 16, handle_color(gizmo, HG_HANDLE_CENTRE));
}
