/* The twin's contact rows and impacts: contact.wgsl and impacts.wgsl. */
#include "bodies/narrowphase.gen.h"
#include "bodies/penalty.gen.h"
#include "bodies/twin.h"

#define IMPACT_ROUNDS 128

static dvec across(dvec v, dvec normal) { return d_madd(v, normal, -d_dot(v, normal)); }

static dvec relative(const twin_contact *c, dvec arm, dvec shift_a, dvec turn_a, dvec shift_b, dvec turn_b) {
    return d_sub(d_add(shift_a, d_cross(turn_a, arm)), d_add(shift_b, d_cross(turn_b, d_add(arm, c->offset))));
}

static dvec displacement(const hg_twin *twin, const twin_contact *c, dvec arm) {
    const twin_body *a = &twin->bodies.items[c->a], *b = &twin->bodies.items[c->b];
    return relative(c, arm, a->shift, a->turn, b->shift, b->turn);
}

static dvec velocity_at(const hg_twin *twin, const twin_contact *c, dvec arm) {
    const twin_body *a = &twin->bodies.items[c->a], *b = &twin->bodies.items[c->b];
    return relative(c, arm, a->velocity, a->spin, b->velocity, b->spin);
}

/* The relative velocity along `way` that a unit impulse along it makes. */
static double give_along(const hg_twin *twin, const twin_contact *c, dvec arm, dvec way) {
    double give = 0;
    for (int k = 0; k < 2; k++) {
        const twin_body *body = &twin->bodies.items[k ? c->b : c->a];
        dvec lever = d_cross(d_madd(arm, c->offset, k), way);
        if (body->mass > 0) give += 1 / body->mass + d_dot(lever, hg_twin_turn_from(body, lever));
    }
    return give;
}

static void announce(const hg_twin *twin, const twin_contact *c) {
    double speed = 0, total = 0;
    dvec arm = {0};
    for (const twin_point *point = c->points; point < c->points + c->count; point++) {
        double closing = -d_dot(velocity_at(twin, c, point->arm), c->normal);
        if (closing * twin->params->h <= fmax(point->gap, 0)) continue;
        arm = d_madd(arm, point->arm, closing);
        total += closing;
        speed = fmax(speed, closing);
    }
    if (speed < WGSL_HEARD_SPEED) return;
    const wgsl_model *a = hg_twin_model(twin, c->a), *b = hg_twin_model(twin, c->b);
    arm = d_scale(arm, 1 / total);
    double impulse = (1 + fmaxf(a->restitution, b->restitution)) * speed / give_along(twin, c, arm, c->normal);
    hg_twin_emit(twin, HG_EVENT_CONTACT, c->a, c->b, arm, impulse, speed, 2 * fminf(a->reach, b->reach));
}

static void inherit(const hg_twin *twin, const twin_contact *old, twin_contact *c) {
    const wgsl_bodies_params *p = twin->params;
    for (uint32_t k = 0; k < old->count && c->count && d_dot(old->normal, c->normal) >= 0.7; k++) {
        const twin_point *point = &old->points[k];
        twin_point *heir = c->points;
        for (twin_point *other = heir + 1; other < c->points + c->count; other++)
            if (d_length(d_sub(other->arm, point->arm)) < d_length(d_sub(heir->arm, point->arm))) heir = other;
        dvec slip = across(d_madd(point->error, displacement(twin, old, point->arm), p->correction), old->normal);
        double most =
            p->slip_limit * old->friction * fmax(d_dot(point->force, old->normal), 0) * old->count / old->penalty;
        heir->error = across(d_scale(slip, fmin(1, most / fmax(d_length(slip), 1e-15))), c->normal);
        heir->force = d_madd(heir->force, point->force, p->decay);
    }
}

void hg_twin_renew_contact(const hg_twin *twin, twin_contact *contact) {
    twin_contact c = hg_twin_collide(twin, contact);
    inherit(twin, contact, &c);
    double load = 0;
    for (twin_point *point = c.points; point < c.points + c.count; point++) {
        double eased = twin->params->correction * point->gap, parting = twin->params->parting;
        double gap = fmax(point->gap, fmax(eased, WGSL_DEEP_SLOPE * (eased + parting) - parting));
        point->error = d_madd(point->error, c.normal, gap);
        load += fmax(d_dot(point->force, c.normal), 0);
    }
    c.penalty =
        hg_twin_aged_penalty(twin, contact->penalty, twin->bodies.items[c.a].mass, twin->bodies.items[c.b].mass, load);
    *contact = c;
    if (load == 0) announce(twin, &c);
}

void hg_twin_measure_contacts(const hg_twin *twin, twin_figures *figures) {
    for (const twin_contact *c = twin->contacts.items; c && c < twin->contacts.items + twin->contacts.count; c++) {
        double load = 0, depth = 0;
        for (const twin_point *point = c->points; point < c->points + c->count; point++) {
            load += d_dot(point->force, c->normal);
            depth = fmax(depth, -point->gap - d_dot(displacement(twin, c, point->arm), c->normal));
        }
        if (load <= 0) continue;
        figures->touching++;
        figures->deepest = fmax(figures->deepest, depth);
        figures->depths += depth;
        figures->floor_force += c->b == 0 ? load : 0;
    }
}

/* The force on a at one point, and its stiffness along the normal and across it. */
static dvec press(const hg_twin *twin, const twin_contact *c, const twin_point *point, double stiffness[2]) {
    double k = c->penalty / c->count;
    dvec trial = d_madd(point->force, d_add(point->error, displacement(twin, c, point->arm)), -k);
    double pushing = d_dot(trial, c->normal), clear = fmin(pushing, 0) / (0.25 * k * twin->params->sag);
    dvec sideways = across(trial, c->normal);
    double grip = fmin(1, c->friction * fmax(pushing, 0) / fmax(d_length(sideways), 1e-15));
    stiffness[0] = d_dot(point->force, c->normal) > 0 ? k : k / (1 + clear * clear);
    stiffness[1] = k * grip;
    return d_madd(d_scale(sideways, grip), c->normal, fmax(pushing, 0));
}

void hg_twin_add_contact(const hg_twin *twin, const twin_contact *c, uint32_t body, twin_system *system) {
    dvec tangent = d_normalize(d_cross(c->normal, d_unit(fabs(c->normal.x) > 0.5)), d_unit(0));
    dvec ways[3] = {c->normal, tangent, d_cross(c->normal, tangent)};
    for (const twin_point *point = c->points; point < c->points + c->count; point++) {
        double stiffness[2];
        dvec force = d_scale(press(twin, c, point, stiffness), body == c->a ? 1 : -1);
        dvec arm = body == c->a ? point->arm : d_add(point->arm, c->offset);
        for (int r = 0; r < 3; r++)
            hg_twin_add_row(system, ways[r], d_cross(arm, ways[r]), d_dot(force, ways[r]), stiffness[r > 0]);
    }
}

void hg_twin_update_contact(const hg_twin *twin, twin_contact *c) {
    double load = 0, change = 0, stiffness[2];
    for (twin_point *point = c->points; point < c->points + c->count; point++) {
        dvec force = press(twin, c, point, stiffness);
        load += d_dot(force, c->normal);
        change += d_dot(d_sub(force, point->force), c->normal);
        point->force = force;
    }
    double moved = twin->bodies.items[c->a].moved + twin->bodies.items[c->b].moved;
    c->penalty = hg_twin_ramped_penalty(twin, c->penalty, load, change, moved);
}

typedef struct blow {
    dvec arm;
    double speed, delay, restitution;
} blow;

static blow blow_at(const hg_twin *twin, const twin_contact *c) {
    const twin_body *a = &twin->bodies.items[c->a], *b = &twin->bodies.items[c->b];
    double h = twin->params->h, fall = b->mass > 0 ? 0 : h * fmax(-d_dot(d_of(twin->params->gravity), c->normal), 0);
    blow sum = {.restitution = fmaxf(hg_model_at(twin->solver, a->model)->restitution,
                                     hg_model_at(twin->solver, b->model)->restitution)};
    double total = 0;
    for (const twin_point *point = c->points; point < c->points + c->count && sum.restitution > 0; point++) {
        double closing = -d_dot(velocity_at(twin, c, point->arm), c->normal);
        double gap = fmax(point->gap, 0) + d_dot(d_sub(a->lead, b->lead), c->normal);
        double depth = closing > twin->params->bounce_speed ? fmax((closing + fall) * h - gap, 0) : 0;
        sum = (blow){d_madd(sum.arm, point->arm, depth), sum.speed + depth * closing, sum.delay + depth * gap,
                     sum.restitution};
        total += depth;
    }
    if (total == 0) return (blow){0};
    double delay = HG_CLAMP(sum.delay / sum.speed, 0, h);
    return (blow){d_scale(sum.arm, 1 / total), sum.speed / total + fall * (0.5 + delay / h), delay, sum.restitution};
}

/* Gives the impulse along `way`, up to `most`, that adds `speed` to the relative velocity. Returns its size. */
static double kick(hg_twin *twin, const twin_contact *c, const blow *at, dvec way, double speed, double most) {
    twin_body *ends[2] = {&twin->bodies.items[c->a], &twin->bodies.items[c->b]};
    dvec levers[2] = {d_cross(at->arm, way), d_cross(d_add(at->arm, c->offset), way)};
    double size = fmin(speed / give_along(twin, c, at->arm, way), most);
    for (int k = 0; k < 2 && ends[k]->mass > 0; k++) {
        double impulse = k ? -size : size;
        ends[k]->velocity = d_madd(ends[k]->velocity, way, impulse / ends[k]->mass);
        ends[k]->lead = d_madd(ends[k]->lead, way, -at->delay * impulse / ends[k]->mass);
        ends[k]->spin = d_madd(ends[k]->spin, hg_twin_turn_from(ends[k], levers[k]), impulse);
    }
    return size;
}

/* Always striking the fastest gives what the kernel's rounds give, since those are blows on different bodies. */
void hg_twin_bounce(hg_twin *twin) {
    for (size_t turn = 0; turn < IMPACT_ROUNDS * twin->contacts.count; turn++) {
        twin_contact *c = NULL;
        blow fastest = {0};
        for (size_t k = 0; k < twin->contacts.count; k++) {
            blow found = blow_at(twin, &twin->contacts.items[k]);
            if (found.speed <= fastest.speed) continue;
            fastest = found;
            c = &twin->contacts.items[k];
        }
        if (!c) return;
        double impulse = kick(twin, c, &fastest, c->normal, (1 + fastest.restitution) * fastest.speed, DBL_MAX);
        dvec sliding = across(velocity_at(twin, c, fastest.arm), c->normal);
        kick(twin, c, &fastest, d_scale(d_normalize(sliding, c->normal), -1), d_length(sliding), c->friction * impulse);
        for (uint32_t k = 0; k < c->count; k++) c->points[k].force = (dvec){0};
    }
}
