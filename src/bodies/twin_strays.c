/* The twin's halting of bodies that have left their searched paths: strays.wgsl and trace.wgsl. */
#include "bodies/twin.h"

/* Where a ray from the origin meets something, and the cosine at which it does. */
typedef struct hit {
    double distance, closing;
} hit;

static const hit miss = {DBL_MAX, 1};

static bool is_paired(const hg_twin *twin, uint32_t i, uint32_t j) {
    hg_run run = twin->courses.items[i].ties;
    for (uint32_t k = run.first; k < run.first + twin->bodies.items[i].touches; k++)
        if (twin->ties.items[k].partner == j) return true;
    return false;
}

/* No more than the distance. */
static double part_distance(const twin_solid *s, dvec point, dvec *normal) {
    if (s->kind != WGSL_PART_HULL) return hg_twin_primitive_distance(s, point, normal);
    double best = -DBL_MAX;
    for (uint32_t k = 0; k < s->faces; k++) {
        hg_vec4 plane = s->corners[s->vertices + 3 * k];
        dvec outward = hg_twin_out_of(s, d_of(hg_xyz(plane)));
        double height = d_dot(outward, d_sub(point, s->position)) - plane.w;
        if (height > best) *normal = outward;
        best = fmax(best, height);
    }
    return best;
}

static hit trace_triangle(const twin_solid *s, dvec way) {
    dvec p = hg_twin_into(s, d_scale(s->position, -1)), d = hg_twin_into(s, way);
    if (p.y * d.y >= 0) return miss;
    double t = -p.y / d.y, sides[3];
    for (int k = 0; k < 3; k++) {
        dvec corner = d_of(hg_xyz(s->corners[k])), next = d_of(hg_xyz(s->corners[(k + 1) % 3]));
        sides[k] = d_cross(d_sub(next, corner), d_sub(d_madd(p, d, t), corner)).y;
    }
    dvec shares = d_scale((dvec){sides[0], sides[1], sides[2]}, 1 / (sides[0] + sides[1] + sides[2]));
    return d_least(shares) > -1e-3 ? (hit){t, fabs(d.y)} : miss;
}

/* By Newton's method. A start inside is a miss. */
static hit trace(const twin_solid *s, dvec way) {
    if (s->kind == WGSL_PART_TRIANGLE) return trace_triangle(s, way);
    double t = 0, size = d_length(s->extent) + s->radius;
    for (int k = 0; k < 24; k++) {
        dvec normal = {0};
        double gap = part_distance(s, d_scale(way, t), &normal), closing = -d_dot(normal, way);
        if (gap < 1e-7 * size) return t == 0 ? miss : (hit){t, closing};
        if (closing < 1e-4) break;
        t += (gap - 5e-8 * size) / closing;
    }
    return miss;
}

static dvec longer(dvec a, dvec b) { return d_length(b) > d_length(a) ? b : a; }

static dvec setback(hit found, dvec path, double radius) {
    double span = d_length(path);
    if (found.distance > span + 0.25 * radius) return (dvec){0};
    return d_scale(path, HG_CLAMP((found.distance - radius / fmax(found.closing, 0.01)) / span, 0, 1) - 1);
}

/* For the ball inside a part of body i. */
static dvec setback_from(const hg_twin *twin, uint32_t i, const twin_solid *part, uint32_t j) {
    const twin_body *other = &twin->bodies.items[j];
    dvec path = d_sub(d_sub(twin->bodies.items[i].shift, other->shift),
                      d_cross(other->turn, d_sub(part->position, other->position)));
    dvec way = d_normalize(path, path), most = {0};
    double radius = d_least(part->extent) + part->radius;
    if (j == 0 && twin->params->has_floor && way.y < 0 && part->position.y > 0)
        return setback((hit){part->position.y / -way.y, -way.y}, path, radius);
    for (uint32_t q = 0; q < hg_twin_part_count(twin, j) && d_length(path) > 0.01 * radius;) {
        twin_solid target = hg_twin_solid_of(twin, j, q, part->position);
        bool near = d_length(target.position) < d_length(target.extent) + target.radius + d_length(path) + radius;
        if (near && target.kind != WGSL_PART_BRANCH) most = longer(most, setback(trace(&target, way), path, radius));
        q += near ? 1 : target.skip;
    }
    return most;
}

dvec hg_twin_setback(const hg_twin *twin, uint32_t i) {
    const twin_body *bodies = twin->bodies.items;
    dvec pace = d_scale(bodies[i].shift, twin->params->dt / twin->params->h), most = {0};
    double slack = 0.5 * hg_twin_model(twin, i)->size;
    if (bodies[i].mass == 0 || d_length(pace) <= slack ||
        d_length(d_sub(pace, twin->courses.items[i].foretold)) <= slack)
        return most;
    for (uint32_t p = 0; p < hg_twin_part_count(twin, i); p++) {
        twin_solid part = hg_twin_solid_of(twin, i, p, (dvec){0});
        for (uint32_t j = 0; part.kind != WGSL_PART_BRANCH && j < twin->bodies.count; j++) {
            if (j == i || !hg_twin_is_solid(&bodies[j]) || ((j == 0 || bodies[j].mass > 0) && is_paired(twin, i, j)))
                continue;
            dvec further = setback_from(twin, i, &part, j);
            if (d_length(further) > d_length(most) && !hg_twin_are_jointed(twin, i, j)) most = further;
        }
    }
    return most;
}
