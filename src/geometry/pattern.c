#include "geometry/pattern.h"

#include "core/memory.h"

typedef struct layout {
    const hg_pattern *pattern;
    hg_vec3 size, step;
    uint32_t counts[3];
    hg_pose *poses; /* Null while counting. */
    uint32_t count;
} layout;

/* False once there are too many. */
static bool place(layout *l, hg_vec3 position, hg_quat rotation) {
    if (l->poses) l->poses[l->count] = (hg_pose){position, rotation};
    return ++l->count <= HG_MAX_COPIES;
}

/* On a circle about y, with the copy's x axis along it and its z axis outwards. */
static bool place_around(layout *l, double radius, double angle, float height) {
    hg_quat turn = {0, (float)sin(angle / 2), 0, (float)cos(angle / 2)};
    return place(l, hg_v3((float)(radius * sin(angle)), height, (float)(radius * cos(angle))), turn);
}

static void lay_courses(layout *l) {
    bool pyramid = l->pattern->pattern == HG_PATTERN_PYRAMID;
    for (uint32_t y = 0; y < l->counts[1] && !(pyramid && y >= l->counts[0]); y++) {
        uint32_t lost = pyramid ? y : 0, across = l->counts[0] - lost;
        uint32_t deep = l->counts[2] > lost ? l->counts[2] - lost : 1;
        float shift = l->pattern->pattern == HG_PATTERN_WALL && y % 2 ? 0.4f : 0;
        for (uint32_t z = 0; z < deep; z++) {
            for (uint32_t x = 0; x < across; x++) {
                hg_vec3 cell = hg_v3(x + shift - 0.5f * (across - 1), (float)y, z - 0.5f * (deep - 1));
                if (!place(l, hg_mul(cell, l->step), HG_QUAT_IDENTITY)) return;
            }
        }
    }
}

/* Copies touch first at their inner corners. */
static uint32_t copies_that_fit(const layout *l, double radius) {
    double fit = floor(HG_PI / atan2(fabsf(l->step.x) / 2, radius - l->size.z / 2) + 1e-6);
    return (uint32_t)HG_CLAMP(fit, 1, HG_MAX_COPIES + 1);
}

static void lay_rings(layout *l) {
    double innermost = l->pattern->radius;
    if (innermost <= 0 && l->counts[0] > 1) innermost = l->size.z / 2 + l->step.x / 2 / tan(HG_PI / l->counts[0]);
    for (uint32_t ring = 0; ring < l->counts[2]; ring++) {
        double radius = innermost + (double)ring * l->step.z;
        uint32_t around = l->counts[0] > 1 ? l->counts[0] : copies_that_fit(l, radius);
        double courses = fmax(1, round(l->counts[1] - (double)l->pattern->taper * (l->counts[2] - 1 - ring)));
        for (uint32_t y = 0; y < courses; y++)
            for (uint32_t i = 0; i < around; i++)
                if (!place_around(l, radius, 2 * HG_PI * (i + 0.5 * (y % 2)) / around, y * l->step.y)) return;
    }
}

static void lay_chain(layout *l) {
    hg_pose link = {l->pattern->spacing, hg_quat_from_angles(l->pattern->turn)}, pose = HG_POSE_IDENTITY;
    if (hg_length(link.position) == 0) link.position.x = l->step.x;
    for (uint32_t i = 0; i < l->counts[0] && place(l, pose.position, pose.rotation); i++) {
        pose = hg_pose_mul(pose, link);
        pose.rotation = hg_quat_normalize(pose.rotation);
    }
}

/* An Archimedean spiral, walked in steps of equal length. */
static void lay_spiral(layout *l) {
    double growth = l->step.z / (2 * HG_PI), angle = 0;
    double start = l->pattern->radius > 0 ? l->pattern->radius : fmax(fabsf(l->step.z), 1e-6);
    for (uint32_t i = 0; i < l->counts[0] && place_around(l, start + growth * angle, angle, 0); i++) {
        double halfway = angle + 0.5 * l->step.x / hypot(start + growth * angle, growth);
        angle += l->step.x / hypot(start + growth * halfway, growth);
    }
}

static void lay(layout *l) {
    l->count = 0;
    switch (l->pattern->pattern) {
    case HG_PATTERN_RING: lay_rings(l); break;
    case HG_PATTERN_CHAIN: lay_chain(l); break;
    case HG_PATTERN_SPIRAL: lay_spiral(l); break;
    default: lay_courses(l); break;
    }
}

static hg_vec3 random_signed(uint32_t *state) {
    float x = hg_random(state), y = hg_random(state), z = hg_random(state);
    return hg_v3(2 * x - 1, 2 * y - 1, 2 * z - 1);
}

/* Outside a chain, `turn` turns every copy where it stands. */
static void disturb(const layout *l, uint32_t seed) {
    const hg_pattern *p = l->pattern;
    hg_quat turn = p->pattern == HG_PATTERN_CHAIN ? HG_QUAT_IDENTITY : hg_quat_from_angles(p->turn);
    uint32_t state = hg_scramble(seed);
    for (hg_pose *pose = l->poses; pose < l->poses + l->count; pose++) {
        pose->position = hg_madd(pose->position, random_signed(&state), p->jitter);
        hg_quat tumble = hg_quat_exp(hg_scale(random_signed(&state), p->tumble * HG_RADIANS));
        pose->rotation = hg_quat_mul(pose->rotation, hg_quat_mul(turn, tumble));
    }
}

hg_status hg_pattern_expand(const hg_pattern *pattern, hg_vec3 size, uint32_t seed, hg_pose **poses, uint32_t *count) {
    hg_vec3 given = pattern->spacing, fitted = hg_add(size, hg_splat(pattern->gap));
    layout l = {.pattern = pattern, .size = size};
    l.step =
        hg_v3(given.x != 0 ? given.x : fitted.x, given.y != 0 ? given.y : fitted.y, given.z != 0 ? given.z : fitted.z);
    for (int axis = 0; axis < 3; axis++)
        l.counts[axis] = (uint32_t)fmin(fmax(roundf(hg_axis(pattern->count, axis)), 1), HG_MAX_COPIES + 1);
    lay(&l);
    if (l.count > HG_MAX_COPIES)
        return hg_fail(HG_ERROR_CAPACITY, "the pattern makes more than %d copies: lower repeat.count", HG_MAX_COPIES);
    *count = l.count;
    if (!poses) return HG_OK;
    *poses = l.poses = hg_alloc(l.count, sizeof *l.poses);
    if (!l.poses) return hg_fail_memory();
    lay(&l);
    disturb(&l, seed);
    return HG_OK;
}
