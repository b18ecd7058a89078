/* The twin's manifolds: boxes.wgsl and narrowphase.wgsl. */
#include "bodies/twin.h"

static twin_contact single_point(dvec normal, double gap, dvec point) {
    return (twin_contact){.count = 1, .normal = normal, .separation = gap, .points = {{.arm = point, .gap = gap}}};
}

static twin_contact reversed(twin_contact c) {
    for (uint32_t k = 0; k < c.count; k++) c.points[k].arm = d_madd(c.points[k].arm, c.normal, -c.points[k].gap);
    c.normal = d_scale(c.normal, -1);
    return c;
}

double hg_twin_primitive_distance(const twin_solid *s, dvec point, dvec *normal) {
    dvec p = hg_twin_into(s, d_sub(point, s->position)), side = {d_sign(p.x), d_sign(p.y), d_sign(p.z)};
    dvec q = d_sub(d_mul(p, side), s->extent);
    bool round = s->kind == WGSL_PART_CYLINDER;
    if (round) {
        q = (dvec){hypot(p.x, p.z) - s->extent.x, q.y, -DBL_MAX};
        side = d_add(d_normalize((dvec){p.x, 0, p.z}, d_unit(0)), (dvec){0, side.y, 0});
    }
    dvec outside = {fmax(q.x, 0), fmax(q.y, 0), fmax(q.z, 0)}, way = d_normalize(outside, d_unit(d_greatest_axis(q)));
    *normal = hg_twin_out_of(s, d_mul(side, (dvec){way.x, way.y, round ? way.x : way.z}));
    return d_length(outside) + fmin(d_greatest(q), 0) - s->radius;
}

static twin_contact meet_ball(const twin_solid *ball, const twin_solid *other) {
    dvec normal;
    double gap = hg_twin_primitive_distance(other, ball->position, &normal) - ball->radius;
    return single_point(normal, gap, d_madd(ball->position, normal, -ball->radius));
}

/* Sutherland and Hodgman: keeps the part of a polygon where way·p ≤ bound. */
static uint32_t clip(dvec polygon[9], uint32_t count, dvec way, double bound) {
    dvec kept[9];
    uint32_t total = 0;
    for (uint32_t k = 0; k < count && total < 8; k++) {
        dvec p = polygon[k], q = polygon[(k + 1) % count];
        double s = d_dot(way, p) - bound, t = d_dot(way, q) - bound;
        if (s <= 0) kept[total++] = p;
        if ((s <= 0) != (t <= 0)) kept[total++] = d_madd(p, d_sub(q, p), s / (s - t));
    }
    for (uint32_t k = 0; k < total; k++) polygon[k] = kept[k];
    return total;
}

/* The point that lies farthest along `way`; or with a zero `way`, farthest in x and y from `from`. */
static dvec farthest(const dvec *points, uint32_t count, dvec way, dvec from) {
    dvec best = from;
    double most = -DBL_MAX;
    for (uint32_t k = 0; k < count; k++) {
        dvec d = d_sub(points[k], from);
        double score = d_length(way) > 0 ? d_dot(d, way) : hypot(d.x, d.y);
        if (score > most) best = points[k];
        most = fmax(most, score);
    }
    return best;
}

static uint32_t choose_points(const dvec *points, uint32_t count, double tolerance, dvec chosen[4]) {
    if (count == 0) return 0;
    chosen[0] = farthest(points, count, (dvec){0.004, 0.0027, -1}, (dvec){0});
    chosen[1] = farthest(points, count, (dvec){0}, chosen[0]);
    dvec across = {chosen[0].y - chosen[1].y, chosen[1].x - chosen[0].x, 0};
    if (d_length(across) < tolerance) return 1;
    uint32_t total = 2;
    for (int side = 1; side >= -1; side -= 2) {
        dvec way = d_scale(across, side / d_length(across));
        chosen[total] = farthest(points, count, way, chosen[0]);
        total += d_dot(d_sub(chosen[total], chosen[0]), way) > tolerance;
    }
    return total;
}

static twin_contact meet_face(const twin_solid *a, const twin_solid *b, uint32_t axis, double limit, double tolerance) {
    dvec normal = d_scale(b->axes[axis], d_sign(d_dot(b->axes[axis], d_sub(a->position, b->position))));
    dvec u = b->axes[(axis + 1) % 3], v = b->axes[(axis + 2) % 3], polygon[9], chosen[4];
    dvec origin = d_madd(b->position, normal, d_at(b->extent, axis));
    uint32_t opposed = 0, count = 4, kept = 0;
    for (uint32_t k = 1; k < 3; k++)
        if (fabs(d_dot(a->axes[k], normal)) > fabs(d_dot(a->axes[opposed], normal))) opposed = k;
    for (uint32_t k = 0; k < 4; k++) {
        double signs[3] = {-d_sign(d_dot(a->axes[opposed], normal)), k % 3 ? -1 : 1, k < 2 ? 1 : -1};
        dvec p = d_sub(a->position, origin);
        for (uint32_t m = 0; m < 3; m++)
            p = d_madd(p, a->axes[(opposed + m) % 3], signs[m] * d_at(a->extent, opposed + m));
        polygon[k] = (dvec){d_dot(p, u), d_dot(p, v), d_dot(p, normal)};
    }
    for (uint32_t k = 0; k < 4; k++)
        count = clip(polygon, count, d_scale(d_unit(k / 2), k % 2 ? -1 : 1), 1.002 * d_at(b->extent, axis + 1 + k / 2));
    for (uint32_t k = 0; k < count; k++)
        if (polygon[k].z < limit) polygon[kept++] = polygon[k];
    twin_contact c = {.count = choose_points(polygon, kept, tolerance, chosen), .normal = normal};
    for (uint32_t k = 0; k < c.count; k++)
        c.points[k] =
            (twin_point){.arm = d_madd(d_madd(d_madd(origin, u, chosen[k].x), v, chosen[k].y), normal, chosen[k].z),
                         .gap = chosen[k].z};
    return c;
}

/* The middle of the edge along `axis` that lies farthest along `way`. */
static dvec edge_towards(const twin_solid *s, uint32_t axis, dvec way) {
    dvec p = s->position;
    for (uint32_t k = axis + 1; k < axis + 3; k++)
        p = d_madd(p, s->axes[k % 3], d_sign(d_dot(s->axes[k % 3], way)) * d_at(s->extent, k));
    return p;
}

static twin_contact meet_edges(const twin_solid *a, const twin_solid *b, uint32_t i, uint32_t j, dvec normal,
                               double gap) {
    dvec p = edge_towards(a, i, d_scale(normal, -1)), d = d_sub(edge_towards(b, j, normal), p);
    double uv = d_dot(a->axes[i], b->axes[j]), du = d_dot(d, a->axes[i]), dv = d_dot(d, b->axes[j]);
    double reach_a = d_at(a->extent, i), reach_b = d_at(b->extent, j);
    double s = HG_CLAMP((du - dv * uv) / (1 - uv * uv), -reach_a, reach_a),
           t = HG_CLAMP(s * uv - dv, -reach_b, reach_b);
    return single_point(normal, gap, d_madd(p, a->axes[i], HG_CLAMP(t * uv + du, -reach_a, reach_a)));
}

static twin_contact meet_boxes(const twin_solid *a, const twin_solid *b, double margin, double size) {
    double faces[2] = {-DBL_MAX, -DBL_MAX}, edge = -DBL_MAX;
    uint32_t axes[2] = {0}, edges = 0;
    dvec edge_normal = {0};
    for (uint32_t k = 0; k < 6; k++) {
        double apart = hg_twin_boxes_apart(a, b, (k < 3 ? a : b)->axes[k % 3]);
        if (apart > faces[k / 3]) axes[k / 3] = k % 3;
        faces[k / 3] = fmax(faces[k / 3], apart);
    }
    for (uint32_t k = 0; k < 9; k++) {
        dvec across = d_cross(a->axes[k / 3], b->axes[k % 3]), way = d_normalize(across, across);
        if (d_dot(across, across) <= 1e-3 || hg_twin_boxes_apart(a, b, way) <= edge) continue;
        edge = hg_twin_boxes_apart(a, b, way);
        edge_normal = d_scale(way, d_sign(d_dot(way, d_sub(a->position, b->position))));
        edges = k;
    }
    bool on_a = faces[0] > faces[1] + 0.002 * size;
    double face = faces[!on_a], limit = fmax(fmax(face, edge), 0) + margin;
    bool like_face = fabs(d_dot(edge_normal, (on_a ? a : b)->axes[axes[!on_a]])) > 0.98;
    twin_contact c = {0};
    if (like_face || edge < face + 0.01 * size) {
        c = on_a ? reversed(meet_face(b, a, axes[0], limit, 0.02 * size))
                 : meet_face(a, b, axes[1], limit, 0.02 * size);
        c.separation = face;
    }
    if (c.count == 0 && edge >= face - 0.01 * size && (!like_face || edge > 0))
        c = meet_edges(a, b, edges / 3, edges % 3, edge_normal, edge);
    return c;
}

static twin_contact meet(const twin_solid *a, const twin_solid *b, const twin_contact *old, double margin,
                         double size) {
    if (a->kind == WGSL_PART_BOX && b->kind == WGSL_PART_BOX) return meet_boxes(a, b, margin, size);
    if (a->kind == WGSL_PART_BALL && b->kind <= WGSL_PART_CYLINDER) return meet_ball(a, b);
    if (b->kind == WGSL_PART_BALL && a->kind <= WGSL_PART_CYLINDER) return reversed(meet_ball(b, a));
    return hg_twin_meet_convex(a, b, old->normal, old->b == 0, margin, size);
}

/* Leaves one point, as deep as the deepest, on the normal through `centre`. */
static void strike_through(twin_contact *c, dvec centre) {
    for (uint32_t k = 1; k < c->count; k++)
        if (c->points[k].gap < c->points[0].gap) c->points[0] = c->points[k];
    c->points[0].arm = d_madd(centre, c->normal, d_dot(d_sub(c->points[0].arm, centre), c->normal));
    c->count = 1;
}

twin_contact hg_twin_collide(const hg_twin *twin, const twin_contact *old) {
    uint32_t i = old->a, j = old->b;
    const twin_body *first = &twin->bodies.items[i], *second = &twin->bodies.items[j];
    double h = twin->params->h, size = fminf(hg_twin_model(twin, i)->size, hg_twin_model(twin, j)->size), advance = 0;
    double turning = (hg_twin_swing(twin, i) + hg_twin_swing(twin, j)) * h / twin->params->dt;
    double margin = 0.04 * size + 2 * twin->params->sag + turning;
    dvec path = d_scale(d_sub(first->velocity, second->velocity), h);
    twin_solid a = hg_twin_solid_of(twin, i, old->parts & ((1u << WGSL_PART_BITS) - 1), first->position);
    twin_solid b = hg_twin_solid_of(twin, j, old->parts >> WGSL_PART_BITS, first->position);
    if (j == 0) {
        double extent = 4 * (d_length(a.extent) + a.radius + margin + fmax(-first->position.y, 0));
        b = (twin_solid){{a.position.x, -first->position.y - extent, a.position.z},
                         {d_unit(0), d_unit(1), d_unit(2)},
                         {2 * extent, extent, 2 * extent},
                         .kind = WGSL_PART_BOX};
    }
    bool fast = j != 0 && d_length(path) > 0.5 * size;
    twin_contact c;
    for (int attempt = 0;; attempt++) {
        c = meet(&a, &b, old, margin, size);
        if (!fast || attempt == 5 || (c.separation < 0.1 * size && (c.count > 0 || c.separation < -0.1 * size))) break;
        double closing = -d_dot(path, c.normal);
        if (closing * (1 - advance) <= fmax(c.separation, 0)) {
            if (advance > 0 && c.separation > turning) c.count = 0;
            break;
        }
        double share = fmin((c.separation + (c.count ? -0.05 : 0.1) * size) / closing, 1 - advance);
        advance += share;
        b.position = d_madd(b.position, path, -share);
    }
    c.offset = d_madd(d_sub(first->position, second->position), path, advance);
    c.deep = c.count && c.separation < -0.1 * size && advance == 0;
    double reaches[2] = {hg_twin_model(twin, i)->reach, hg_twin_model(twin, j)->reach};
    if (c.count && -d_dot(path, c.normal) * (1 - advance) - fmax(c.separation, 0) > 0.5 * fmin(reaches[0], reaches[1]))
        strike_through(&c, d_scale(c.offset, reaches[0] <= reaches[1] ? 0 : -1));
    for (uint32_t k = 0; k < c.count; k++) c.points[k].gap -= advance * d_dot(path, c.normal);
    c.a = i;
    c.b = j;
    c.parts = old->parts;
    c.friction = sqrt((double)hg_twin_model(twin, i)->friction * hg_twin_model(twin, j)->friction);
    return c;
}
