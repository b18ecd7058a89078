/* Where any two convex parts meet, for the twin: convex.wgsl. */
#include "bodies/twin.h"

#define MOST_CANDIDATES 26

/* The face, edge or point of a part that looks one way. */
typedef struct feature {
    dvec normal, corners[8];
    uint32_t count;
} feature;

typedef struct candidates {
    twin_point points[MOST_CANDIDATES];
    uint32_t count;
    dvec normal;
    double limit;
} candidates;

static dvec corner_of(const twin_solid *s, uint32_t k) { return d_of(hg_xyz(s->corners[k])); }

static dvec support(const twin_solid *s, dvec way) {
    dvec d = hg_twin_into(s, way), p = d_mul(s->extent, (dvec){d_sign(d.x), d_sign(d.y), d_sign(d.z)});
    if (s->kind == WGSL_PART_CYLINDER)
        p = d_madd((dvec){0, p.y, 0}, d_normalize((dvec){d.x, 0, d.z}, (dvec){0}), s->extent.x);
    for (uint32_t k = 0; k < s->vertices; k++)
        if (k == 0 || d_dot(corner_of(s, k), d) > d_dot(p, d)) p = corner_of(s, k);
    return d_add(s->position, hg_twin_out_of(s, p));
}

static dvec blend(const dvec t[3], dvec w) { return d_madd(d_madd(d_scale(t[0], w.x), t[1], w.y), t[2], w.z); }

/* The weights of a triangle's point that is nearest the origin, given that it is not on the edge opposite corner 0. */
static dvec nearest_weights(const dvec t[3]) {
    dvec u = d_sub(t[1], t[0]), v = d_sub(t[2], t[0]), n = d_cross(u, v);
    dvec areas = {d_dot(d_cross(t[1], t[2]), n), d_dot(d_cross(t[2], t[0]), n), d_dot(d_cross(t[0], t[1]), n)};
    if (d_least(areas) > 0 && d_dot(n, n) > 1e-10 * d_dot(u, u) * d_dot(v, v))
        return d_scale(areas, 1 / (areas.x + areas.y + areas.z));
    double s = HG_CLAMP(-d_dot(t[0], u) / fmax(d_dot(u, u), 1e-30), 0, 1);
    double r = HG_CLAMP(-d_dot(t[0], v) / fmax(d_dot(v, v), 1e-30), 0, 1);
    bool first = d_length(d_madd(t[0], u, s)) <= d_length(d_madd(t[0], v, r));
    return first ? (dvec){1 - s, s, 0} : (dvec){1 - r, 0, r};
}

/* GJK, for parts that are apart once a is moved by `lift`. Returns the vector from b to a. */
static dvec nearest_points(const twin_solid *a, const twin_solid *b, dvec lift, dvec between, dvec *witness) {
    dvec simplex[3], on_a[3];
    for (int pass = 0; pass < 20; pass++) {
        dvec p = support(a, d_scale(between, -1)), w = d_sub(d_add(p, lift), support(b, between));
        if (pass == 0) {
            simplex[0] = simplex[1] = simplex[2] = between = w;
            on_a[0] = on_a[1] = on_a[2] = *witness = p;
            continue;
        }
        double squared = d_dot(between, between);
        if (squared - d_dot(between, w) < 1e-5 * squared) break;
        dvec old[3] = {simplex[0], simplex[1], simplex[2]}, old_on_a[3] = {on_a[0], on_a[1], on_a[2]};
        for (int k = 0; k < 3; k++) {
            dvec triangle[3] = {w, old[k], old[(k + 1) % 3]}, sources[3] = {p, old_on_a[k], old_on_a[(k + 1) % 3]};
            dvec weights = nearest_weights(triangle), v = blend(triangle, weights);
            if (d_dot(v, v) >= d_dot(between, between)) continue;
            between = v;
            *witness = blend(sources, weights);
            for (int m = 0; m < 3; m++) simplex[m] = triangle[m], on_a[m] = sources[m];
        }
        if (d_dot(between, between) >= squared) break;
    }
    return between;
}

static double apart_along(const twin_solid *a, const twin_solid *b, dvec normal) {
    return d_dot(d_sub(support(a, d_scale(normal, -1)), support(b, normal)), normal);
}

/* Improves on the best of the last normal, the line of centres and both parts' axes. Returns the cores' distance. */
static double find_normal(const twin_solid *a, const twin_solid *b, double size, dvec *normal, dvec *witness) {
    dvec d = d_sub(a->position, b->position), former = *normal;
    double apart = -DBL_MAX;
    for (int k = 0; k < 8; k++) {
        dvec way = (k < 3 ? b : a)->axes[k % 3];
        way = k < 6 ? d_scale(way, d_sign(d_dot(way, d))) : d_normalize(k == 6 ? d : former, d_unit(1));
        if (apart_along(a, b, way) <= apart) continue;
        apart = apart_along(a, b, way);
        *normal = way;
    }
    for (int descent = 0; descent < 4; descent++) {
        dvec lift = d_scale(*normal, fmax(0.1 * size - apart, 0));
        dvec between = nearest_points(a, b, lift, *normal, witness), way = d_normalize(between, *normal);
        bool settled = d_dot(way, *normal) > 0.99999 || d_length(lift) == 0;
        *normal = way;
        apart = d_length(between) - d_dot(lift, way);
        if (settled) break;
    }
    return apart;
}

static feature hull_face(const twin_solid *s, dvec d) {
    const hg_vec4 *face = s->corners + s->vertices;
    for (const hg_vec4 *row = face; row < s->corners + s->vertices + 3 * s->faces; row += 3)
        if (d_dot(d_of(hg_xyz(*row)), d) > d_dot(d_of(hg_xyz(*face)), d)) face = row;
    float numbers[8] = {face[1].x, face[1].y, face[1].z, face[1].w, face[2].x, face[2].y, face[2].z, face[2].w};
    feature f = {d_of(hg_xyz(*face))};
    for (; f.count < 8 && numbers[f.count] >= 0; f.count++)
        f.corners[f.count] = corner_of(s, (uint32_t)numbers[f.count]);
    return f;
}

static feature cylinder_feature(const twin_solid *s, dvec d) {
    dvec flat = {d.x, 0, d.z}, up = {0, s->extent.y, 0};
    dvec spoke = d_scale(d_dot(flat, flat) > 1e-4 ? d_normalize(flat, flat) : d_unit(0), s->extent.x);
    if (fabs(d.y) < 0.7) return (feature){d, {d_add(spoke, up), d_sub(spoke, up)}, 2};
    feature f = {{0, d_sign(d.y), 0}};
    for (; f.count < 8; f.count++) {
        f.corners[f.count] = d_madd(spoke, up, d_sign(d.y));
        spoke = d_scale((dvec){spoke.x - spoke.z, 0, spoke.x + spoke.z}, sqrt(0.5));
    }
    return f;
}

static feature box_feature(const twin_solid *s, dvec d) {
    if (s->extent.x == 0 && s->extent.z == 0)
        return (feature){d, {s->extent, d_scale(s->extent, -1)}, s->extent.y > 0 ? 2 : 1};
    uint32_t axis = d_greatest_axis((dvec){fabs(d.x), fabs(d.y), fabs(d.z)});
    feature f = {d_scale(d_unit(axis), d_sign(d_at(d, axis)))};
    for (; f.count < 4; f.count++) {
        dvec signs =
            d_madd(d_madd(f.normal, d_unit(axis + 1), f.count % 3 ? -1 : 1), d_unit(axis + 2), f.count < 2 ? 1 : -1);
        f.corners[f.count] = d_mul(s->extent, signs);
    }
    return f;
}

static feature feature_of(const twin_solid *s, dvec way) {
    dvec d = hg_twin_into(s, way);
    feature f = s->kind == WGSL_PART_HULL       ? hull_face(s, d)
                : s->kind == WGSL_PART_CYLINDER ? cylinder_feature(s, d)
                : s->kind == WGSL_PART_TRIANGLE
                    ? (feature){{0, d_sign(d.y), 0}, {corner_of(s, 0), corner_of(s, 1), corner_of(s, 2)}, 3}
                    : box_feature(s, d);
    for (uint32_t k = 0; k < f.count; k++)
        f.corners[k] = d_madd(d_add(s->position, hg_twin_out_of(s, f.corners[k])), way, s->radius);
    f.normal = hg_twin_out_of(s, f.normal);
    return f;
}

static void add_candidate(candidates *found, dvec point, double gap) {
    if (gap < found->limit && found->count < MOST_CANDIDATES)
        found->points[found->count++] = (twin_point){.arm = point, .gap = gap};
}

/* The shares of an edge between which it lies in a face's prism along the normal. */
static void clip_edge(const feature *face, dvec normal, dvec p, dvec edge, double span[2]) {
    const dvec *c = face->corners;
    double winding = d_sign(d_dot(d_cross(d_sub(c[1], c[0]), d_sub(c[2], c[0])), normal));
    for (uint32_t s = 0; s < face->count; s++) {
        dvec inward = d_scale(d_cross(normal, d_sub(c[(s + 1) % face->count], c[s])), winding);
        double depth = d_dot(d_sub(p, c[s]), inward) + 1e-4 * d_dot(inward, inward), rate = d_dot(edge, inward);
        if (rate <= -1e-20)
            span[1] = fmin(span[1], -depth / rate);
        else
            span[0] = fmax(span[0], -depth / fmax(rate, 1e-20));
    }
}

/* Of b's face only the vertices count, because a's edges have given the crossings. */
static void clip_outline(candidates *found, const feature *own, const feature *face, bool is_b) {
    double slope = d_dot(face->normal, found->normal);
    bool whole = !is_b || own->count == 2;
    if (own->count < 2 || face->count < 3 || fabs(slope) <= 0.3) return;
    for (uint32_t k = 0; k < (own->count == 2 ? 1 : own->count); k++) {
        dvec p = own->corners[k], edge = d_sub(own->corners[(k + 1) % own->count], p);
        double span[2] = {0, 1};
        clip_edge(face, found->normal, p, edge, span);
        for (int end = 0; end <= whole && span[0] <= span[1] && (whole || span[0] == 0); end++) {
            dvec point = d_madd(p, edge, span[end]);
            double height = d_dot(d_sub(point, face->corners[0]), face->normal) / slope;
            add_candidate(found, d_madd(point, found->normal, is_b ? -height : 0), is_b ? -height : height);
        }
    }
}

static void clip_segments(candidates *found, const dvec a[2], const dvec b[2]) {
    dvec u = d_sub(a[1], a[0]), v = d_sub(b[1], b[0]);
    if (d_dot(u, v) * d_dot(u, v) < 0.998 * d_dot(u, u) * d_dot(v, v)) return;
    double ends[2] = {d_dot(d_sub(b[0], a[0]), u) / d_dot(u, u), d_dot(d_sub(b[1], a[0]), u) / d_dot(u, u)};
    for (int k = 0; k < 2 && fmax(ends[0], ends[1]) > 0 && fmin(ends[0], ends[1]) < 1; k++) {
        dvec p = d_madd(a[0], u, HG_CLAMP(ends[k], 0, 1)), d = d_sub(p, b[0]);
        add_candidate(found, p, d_dot(d_madd(d, v, -d_dot(d, v) / d_dot(v, v)), found->normal));
    }
}

static twin_contact reduce(const candidates *found, double tolerance) {
    twin_contact c = {.normal = found->normal};
    dvec first = {0}, way = {0.004, 0.0013, 0.0027};
    for (int choice = 0; choice < 4; choice++) {
        double best = -DBL_MAX;
        twin_point chosen = {0};
        for (const twin_point *p = found->points; p < found->points + found->count; p++) {
            dvec d = d_sub(p->arm, first);
            double score = choice == 1 ? d_length(d_cross(d, c.normal)) : d_dot(d, way) - (choice ? 0 : p->gap);
            if (score > best) chosen = *p;
            best = fmax(best, score);
        }
        if (choice == 0 || best > tolerance)
            c.points[c.count++] = chosen;
        else if (choice == 1)
            break;
        if (choice == 0) first = chosen.arm;
        way = choice == 1 ? d_normalize(d_cross(d_sub(chosen.arm, first), c.normal), way) : d_scale(way, -1);
    }
    return c;
}

/* Only a ridge of a mesh may tilt the normal. */
static dvec smoothed_normal(const twin_solid *triangle, dvec normal, dvec centre) {
    double outward[3];
    for (uint32_t k = 0; k < 3; k++) {
        dvec edge = d_sub(corner_of(triangle, (k + 1) % 3), corner_of(triangle, k));
        outward[k] = d_dot(d_normalize(d_cross(edge, d_unit(1)), edge), hg_twin_into(triangle, normal));
    }
    if (triangle->faces >> d_greatest_axis((dvec){outward[0], outward[1], outward[2]}) & 1) return normal;
    return d_scale(triangle->axes[1], d_sign(d_dot(triangle->axes[1], d_sub(centre, triangle->position))));
}

twin_contact hg_twin_meet_convex(const twin_solid *a, const twin_solid *b, dvec former, bool on_floor, double margin,
                                 double size) {
    dvec normal = on_floor ? d_unit(1) : former, witness = support(a, (dvec){0, -1, 0});
    double apart = on_floor ? apart_along(a, b, normal) : find_normal(a, b, size, &normal, &witness);
    double separation = apart - a->radius - b->radius, deepest = DBL_MAX;
    if (b->kind == WGSL_PART_TRIANGLE) normal = smoothed_normal(b, normal, a->position);
    witness = d_madd(witness, normal, -a->radius);
    feature face_a = feature_of(a, d_scale(normal, -1)), face_b = feature_of(b, normal);
    if (face_b.count > 2 && d_dot(face_b.normal, normal) > 0.9995)
        normal = face_b.normal;
    else if (face_a.count > 2 && d_dot(face_a.normal, normal) < -0.9995)
        normal = d_scale(face_a.normal, -1);
    candidates found = {.normal = normal, .limit = fmax(separation, 0) + margin};
    clip_outline(&found, &face_a, &face_b, false);
    clip_outline(&found, &face_b, &face_a, true);
    if (face_a.count == 2 && face_b.count == 2) clip_segments(&found, face_a.corners, face_b.corners);
    for (uint32_t k = 0; k < found.count; k++) deepest = fmin(deepest, found.points[k].gap);
    if (deepest > separation + 0.01 * size) add_candidate(&found, witness, separation);
    twin_contact c = reduce(&found, 0.02 * size);
    c.separation = separation;
    return c;
}
