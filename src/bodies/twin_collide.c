/* The twin's pairs and manifolds: pairs.wgsl, boxes.wgsl, narrowphase.wgsl and strays.wgsl. */
#include "bodies/twin.h"

/* A ball, or a box with no radius. */
typedef struct solid {
    dvec position, axes[3], extent;
    double radius;
} solid;

static const wgsl_model *model_of(const hg_twin *twin, uint32_t i) {
    return hg_model_at(twin->solver, twin->bodies.items[i].model);
}

static solid solid_of(const hg_twin *twin, uint32_t i, dvec origin) {
    const twin_body *body = &twin->bodies.items[i];
    const wgsl_part *part = HG_POOL_AT(twin->solver->parts, wgsl_part, model_of(twin, i)->first_part);
    dquat rotation = d_compose(body->rotation, d_quat_of(part->rotation));
    return (solid){d_add(d_sub(body->position, origin), d_rotate(body->rotation, d_of(part->position))),
                   {d_rotate(rotation, d_unit(0)), d_rotate(rotation, d_unit(1)), d_rotate(rotation, d_unit(2))},
                   d_of(part->extent),
                   part->radius};
}

static double half_width(const solid *s, dvec way) {
    dvec shares = {fabs(d_dot(s->axes[0], way)), fabs(d_dot(s->axes[1], way)), fabs(d_dot(s->axes[2], way))};
    return d_dot(shares, s->extent) + s->radius;
}

static double apart_along(const solid *a, const solid *b, dvec way) {
    return fabs(d_dot(d_sub(a->position, b->position), way)) - half_width(a, way) - half_width(b, way);
}

static double swing(const hg_twin *twin, uint32_t i) {
    if (i == 0 || solid_of(twin, i, (dvec){0}).radius > 0) return 0;
    return fmin(d_length(twin->bodies.items[i].spin) * twin->params->dt, 1) * model_of(twin, i)->reach;
}

static dvec travel(const hg_twin *twin, uint32_t i) {
    return d_scale(d_madd(twin->bodies.items[i].velocity, twin->bodies.items[i].push, twin->params->dt),
                   twin->params->dt);
}

static bool may_meet(const hg_twin *twin, uint32_t i, uint32_t j) {
    const wgsl_bodies_params *p = twin->params;
    double size = fminf(model_of(twin, i)->size, model_of(twin, j)->size);
    double allowance = 0.02 * size + hg_length(p->gravity) * p->dt * p->dt;
    dvec path = d_sub(travel(twin, i), travel(twin, j));
    bool bounces = model_of(twin, i)->restitution > 0 || model_of(twin, j)->restitution > 0;
    double rebound = fmin(d_length(path), twin->bodies.items[j].mass > 0 ? size : DBL_MAX);
    double stray = swing(twin, i) + swing(twin, j) + (bounces ? rebound : 0);
    solid a = solid_of(twin, i, (dvec){0}), b = solid_of(twin, j, (dvec){0});
    if (j == 0)
        return p->has_floor && a.position.y - half_width(&a, d_unit(1)) < fmax(-path.y, 0) + stray + 2 * allowance;
    if (a.radius > 0 && b.radius > 0) {
        dvec d = d_sub(a.position, b.position);
        double share = HG_CLAMP(-d_dot(d, path) / fmax(d_dot(path, path), 1e-20), 0, 1);
        return d_length(d_madd(d, path, share)) < a.radius + b.radius + stray + allowance;
    }
    a.position = d_madd(a.position, path, 0.5);
    int grazed = 0;
    for (uint32_t k = 0; k < 6; k++) {
        dvec way = k < 3 ? b.axes[k] : a.axes[k - 3];
        double apart = apart_along(&a, &b, way) - fabs(d_dot(path, way)) / 2 - stray;
        if (apart >= allowance) return false;
        grazed += k < 3 && apart > -0.02 * size;
    }
    return grazed < 2 || a.radius > 0 || b.radius > 0;
}

static bool are_jointed(const hg_twin *twin, uint32_t a, uint32_t b) {
    for (uint32_t j = 0; b != 0 && j < twin->joints.count; j++) {
        const wgsl_joint *joint = hg_joint_at(twin->solver, j);
        bool same = (joint->a == a && joint->b == b) || (joint->a == b && joint->b == a);
        if (same && twin->joints.items[j].live && !(joint->flags & WGSL_JOINT_COLLIDES)) return true;
    }
    return false;
}

hg_status twin_find_pairs(hg_twin *twin) {
    twin->former.count = 0;
    for (size_t k = 0; k < twin->contacts.count; k++)
        if (!hg_array_push(twin->former, twin->contacts.items[k])) return hg_fail_memory();
    const twin_contact *old = twin->former.items;
    twin_body *bodies = twin->bodies.items;
    twin->contacts.count = 0;
    if (!hg_array_reserve(twin->courses, twin->bodies.count)) return hg_fail_memory();
    for (uint32_t i = 0; i < twin->bodies.count; i++) {
        bodies[i].touches = 0;
        twin->courses.items[i].foretold = travel(twin, i);
    }
    for (uint32_t a = 0, k = 0; a < twin->bodies.count; a++) {
        for (uint32_t b = 0; bodies[a].mass > 0 && b < twin->bodies.count; b++) {
            bool solid_b = (bodies[b].flags & (WGSL_BODY_LIVE | WGSL_BODY_INNER)) == WGSL_BODY_LIVE;
            if (!solid_b || (b >= a && bodies[b].mass > 0) || !may_meet(twin, a, b) || are_jointed(twin, a, b))
                continue;
            while (k < twin->former.count && (old[k].a < a || (old[k].a == a && old[k].b < b))) k++;
            bool known = k < twin->former.count && old[k].a == a && old[k].b == b;
            if (!hg_array_push(twin->contacts, known ? old[k] : (twin_contact){a, b})) return hg_fail_memory();
            bodies[a].touches++;
            bodies[b].touches++;
        }
    }
    return HG_OK;
}

static twin_contact single_point(dvec normal, double gap, dvec point) {
    return (twin_contact){.count = 1, .normal = normal, .separation = gap, .points = {{.arm = point, .gap = gap}}};
}

static twin_contact reversed(twin_contact c) {
    for (uint32_t k = 0; k < c.count; k++) c.points[k].arm = d_madd(c.points[k].arm, c.normal, -c.points[k].gap);
    c.normal = d_scale(c.normal, -1);
    return c;
}

static twin_contact meet_ball(const solid *ball, const solid *other) {
    dvec d = d_sub(ball->position, other->position), outside = {0}, nearest_face = {0};
    double deepest = -DBL_MAX;
    for (uint32_t k = 0; k < 3; k++) {
        double along = d_dot(d, other->axes[k]), beyond = fabs(along) - d_at(other->extent, k);
        outside = d_madd(outside, other->axes[k], d_sign(along) * fmax(beyond, 0));
        if (beyond > deepest) nearest_face = d_scale(other->axes[k], d_sign(along));
        deepest = fmax(deepest, beyond);
    }
    dvec normal = d_normalize(outside, nearest_face);
    double gap = d_length(outside) + fmin(deepest, 0) - other->radius - ball->radius;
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

static twin_contact meet_face(const solid *a, const solid *b, uint32_t axis, double limit, double tolerance) {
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
static dvec edge_towards(const solid *s, uint32_t axis, dvec way) {
    dvec p = s->position;
    for (uint32_t k = axis + 1; k < axis + 3; k++)
        p = d_madd(p, s->axes[k % 3], d_sign(d_dot(s->axes[k % 3], way)) * d_at(s->extent, k));
    return p;
}

static twin_contact meet_edges(const solid *a, const solid *b, uint32_t i, uint32_t j, dvec normal, double gap) {
    dvec p = edge_towards(a, i, d_scale(normal, -1)), d = d_sub(edge_towards(b, j, normal), p);
    double uv = d_dot(a->axes[i], b->axes[j]), du = d_dot(d, a->axes[i]), dv = d_dot(d, b->axes[j]);
    double reach_a = d_at(a->extent, i), reach_b = d_at(b->extent, j);
    double s = HG_CLAMP((du - dv * uv) / (1 - uv * uv), -reach_a, reach_a),
           t = HG_CLAMP(s * uv - dv, -reach_b, reach_b);
    return single_point(normal, gap, d_madd(p, a->axes[i], HG_CLAMP(t * uv + du, -reach_a, reach_a)));
}

static twin_contact meet_boxes(const solid *a, const solid *b, double margin, double size) {
    double faces[2] = {-DBL_MAX, -DBL_MAX}, edge = -DBL_MAX;
    uint32_t axes[2] = {0}, edges = 0;
    dvec edge_normal = {0};
    for (uint32_t k = 0; k < 6; k++) {
        double apart = apart_along(a, b, (k < 3 ? a : b)->axes[k % 3]);
        if (apart > faces[k / 3]) axes[k / 3] = k % 3;
        faces[k / 3] = fmax(faces[k / 3], apart);
    }
    for (uint32_t k = 0; k < 9; k++) {
        dvec across = d_cross(a->axes[k / 3], b->axes[k % 3]), way = d_normalize(across, across);
        if (d_dot(across, across) <= 1e-3 || apart_along(a, b, way) <= edge) continue;
        edge = apart_along(a, b, way);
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

/* Leaves one point, as deep as the deepest, on the normal through `centre`. */
static void strike_through(twin_contact *c, dvec centre) {
    for (uint32_t k = 1; k < c->count; k++)
        if (c->points[k].gap < c->points[0].gap) c->points[0] = c->points[k];
    c->points[0].arm = d_madd(centre, c->normal, d_dot(d_sub(c->points[0].arm, centre), c->normal));
    c->count = 1;
}

twin_contact twin_collide(const hg_twin *twin, uint32_t i, uint32_t j) {
    const twin_body *first = &twin->bodies.items[i], *second = &twin->bodies.items[j];
    double h = twin->params->h, size = fminf(model_of(twin, i)->size, model_of(twin, j)->size), advance = 0;
    double turning = (swing(twin, i) + swing(twin, j)) * h / twin->params->dt;
    double margin = 0.04 * size + 2 * twin->params->sag + turning;
    dvec path = d_scale(d_sub(first->velocity, second->velocity), h);
    solid a = solid_of(twin, i, first->position), b = solid_of(twin, j, first->position);
    if (j == 0) {
        double extent = 4 * (d_length(a.extent) + a.radius + margin + fmax(-first->position.y, 0));
        b = (solid){
            {0, -first->position.y - extent, 0}, {d_unit(0), d_unit(1), d_unit(2)}, {2 * extent, extent, 2 * extent}};
    }
    bool fast = j != 0 && d_length(path) > 0.5 * size;
    twin_contact c;
    for (int attempt = 0;; attempt++) {
        c = a.radius > 0   ? meet_ball(&a, &b)
            : b.radius > 0 ? reversed(meet_ball(&b, &a))
                           : meet_boxes(&a, &b, margin, size);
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
    double reaches[2] = {model_of(twin, i)->reach, model_of(twin, j)->reach};
    if (c.count && -d_dot(path, c.normal) * (1 - advance) - fmax(c.separation, 0) > 0.5 * fmin(reaches[0], reaches[1]))
        strike_through(&c, d_scale(c.offset, reaches[0] <= reaches[1] ? 0 : -1));
    for (uint32_t k = 0; k < c.count; k++) c.points[k].gap -= advance * d_dot(path, c.normal);
    c.a = i;
    c.b = j;
    c.friction = sqrt((double)model_of(twin, i)->friction * model_of(twin, j)->friction);
    return c;
}

/* ---- Strays ---- */

static bool is_paired(const hg_twin *twin, uint32_t i, uint32_t j) {
    for (size_t k = 0; k < twin->contacts.count; k++) {
        const twin_contact *c = &twin->contacts.items[k];
        if ((c->a == i && c->b == j) || (c->a == j && c->b == i)) return true;
    }
    return false;
}

/* The distance along a ray from the origin, by Newton's method; or DBL_MAX for a miss or a start inside. */
static double trace(const solid *target, dvec way, double *closing) {
    double t = 0, size = d_length(target->extent) + target->radius;
    for (int k = 0; k < 24; k++) {
        twin_contact found = meet_ball(&(solid){d_scale(way, t)}, target);
        *closing = -d_dot(found.normal, way);
        if (found.separation < 1e-7 * size) return t == 0 ? DBL_MAX : t;
        if (*closing < 1e-4) break;
        t += (found.separation - 5e-8 * size) / *closing;
    }
    return DBL_MAX;
}

static dvec setback_from(const hg_twin *twin, uint32_t i, uint32_t j) {
    const twin_body *body = &twin->bodies.items[i], *other = &twin->bodies.items[j];
    solid target = solid_of(twin, j, body->position);
    dvec path = d_sub(d_sub(body->shift, other->shift), d_cross(other->turn, d_sub(body->position, other->position)));
    double radius = model_of(twin, i)->size, span = d_length(path), closing = -path.y / fmax(span, 1e-30),
           hit = DBL_MAX;
    if (j != 0 && span > 0.01 * radius) hit = trace(&target, d_scale(path, 1 / span), &closing);
    if (j == 0 && twin->params->has_floor && closing > 0 && body->position.y > 0) hit = body->position.y / closing;
    bool held = hit > span + 0.25 * radius || ((j == 0 || other->mass > 0) && is_paired(twin, i, j));
    if (held || are_jointed(twin, i, j)) return (dvec){0};
    return d_scale(path, HG_CLAMP((hit - radius / fmax(closing, 0.01)) / span, 0, 1) - 1);
}

dvec twin_setback(const hg_twin *twin, uint32_t i) {
    const twin_body *bodies = twin->bodies.items;
    dvec pace = d_scale(bodies[i].shift, twin->params->dt / twin->params->h), most = {0};
    double slack = 0.5 * model_of(twin, i)->size;
    if (bodies[i].mass == 0 || d_length(pace) <= slack ||
        d_length(d_sub(pace, twin->courses.items[i].foretold)) <= slack)
        return most;
    for (uint32_t j = 0; j < twin->bodies.count; j++) {
        if (j == i || (bodies[j].flags & (WGSL_BODY_LIVE | WGSL_BODY_INNER)) != WGSL_BODY_LIVE) continue;
        dvec setback = setback_from(twin, i, j);
        if (d_length(setback) > d_length(most)) most = setback;
    }
    return most;
}
