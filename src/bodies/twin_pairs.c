/* The twin's pairs, and each body's list of constraints: pairs.wgsl and touches.wgsl. */
#include "bodies/twin.h"

twin_solid hg_twin_solid_of(const hg_twin *twin, uint32_t i, uint32_t index, dvec origin) {
    const twin_body *body = &twin->bodies.items[i];
    const wgsl_part *part = HG_POOL_AT(twin->solver->parts, wgsl_part, hg_twin_model(twin, i)->first_part + index);
    dquat rotation = d_compose(body->rotation, d_quat_of(part->rotation));
    return (twin_solid){d_add(d_sub(body->position, origin), d_rotate(body->rotation, d_of(part->position))),
                        {d_rotate(rotation, d_unit(0)), d_rotate(rotation, d_unit(1)), d_rotate(rotation, d_unit(2))},
                        d_of(part->extent),
                        part->radius,
                        part->kind,
                        part->vertices,
                        part->faces,
                        part->skip,
                        part->vertices ? HG_POOL_AT(twin->solver->corners, hg_vec4, part->first) : NULL};
}

double hg_twin_swing(const hg_twin *twin, uint32_t i) {
    const wgsl_model *model = hg_twin_model(twin, i);
    if (HG_POOL_AT(twin->solver->parts, wgsl_part, model->first_part)->kind == WGSL_PART_BALL) return 0;
    return fmin(d_length(twin->bodies.items[i].spin) * twin->params->dt, 1) * model->reach;
}

static dvec travel(const hg_twin *twin, uint32_t i) {
    return d_scale(d_madd(twin->bodies.items[i].velocity, twin->bodies.items[i].push, twin->params->dt),
                   twin->params->dt);
}

/* How two bodies may move against each other in this tick. */
typedef struct sweep {
    dvec path;
    double stray, size, allowance;
} sweep;

static sweep sweep_of(const hg_twin *twin, uint32_t i, uint32_t j) {
    const wgsl_bodies_params *p = twin->params;
    double size = fminf(hg_twin_model(twin, i)->size, hg_twin_model(twin, j)->size);
    dvec path = d_sub(twin->courses.items[i].foretold, twin->courses.items[j].foretold);
    bool bounces = hg_twin_model(twin, i)->restitution > 0 || hg_twin_model(twin, j)->restitution > 0;
    double rebound = fmin(d_length(path), twin->bodies.items[j].mass > 0 ? size : DBL_MAX);
    return (sweep){path, hg_twin_swing(twin, i) + hg_twin_swing(twin, j) + (bounces ? rebound : 0), size,
                   0.02 * size + hg_length(p->gravity) * p->dt * p->dt};
}

static bool may_meet(twin_solid a, const twin_solid *b, const sweep *s) {
    if (a.kind == WGSL_PART_BALL && b->kind == WGSL_PART_BALL) {
        dvec d = d_sub(a.position, b->position);
        double share = HG_CLAMP(-d_dot(d, s->path) / fmax(d_dot(s->path, s->path), 1e-20), 0, 1);
        return d_length(d_madd(d, s->path, share)) < a.radius + b->radius + s->stray + s->allowance;
    }
    a.position = d_madd(a.position, s->path, 0.5);
    int grazed = 0;
    for (uint32_t k = 0; k < 6; k++) {
        dvec way = k < 3 ? b->axes[k] : a.axes[k - 3];
        double apart = hg_twin_boxes_apart(&a, b, way) - fabs(d_dot(s->path, way)) / 2 - s->stray;
        if (apart >= s->allowance) return false;
        grazed += k < 3 && apart > -0.02 * s->size;
    }
    return grazed < 2 || a.kind != WGSL_PART_BOX || b->kind != WGSL_PART_BOX;
}

bool hg_twin_are_jointed(const hg_twin *twin, uint32_t a, uint32_t b) {
    for (uint32_t j = 0; j < twin->joints.count; j++) {
        const wgsl_joint *joint = hg_joint_at(twin->solver, j);
        if (!twin->joints.items[j].live || joint->flags & WGSL_JOINT_COLLIDES || (joint->a != a && joint->b != a))
            continue;
        if (b != 0 && (joint->a == b || joint->b == b)) return true;
        if (joint->flags & WGSL_JOINT_BURIED && twin->bodies.items[b].flags & WGSL_BODY_COLLIDER) return true;
    }
    return false;
}

/* `next` is the first of the last tick's contacts that does not come before this pair of bodies. */
static bool keep_pair(hg_twin *twin, size_t next, twin_contact pair) {
    const twin_contact *old = twin->former.items;
    for (size_t k = next; k < twin->former.count && old[k].a == pair.a && old[k].b == pair.b; k++)
        if (old[k].parts == pair.parts) return hg_array_push(twin->contacts, old[k]);
    return hg_array_push(twin->contacts, pair);
}

static bool consider(hg_twin *twin, size_t next, uint32_t i, uint32_t j) {
    sweep s = sweep_of(twin, i, j);
    double apart = d_length(d_sub(twin->bodies.items[i].position, twin->bodies.items[j].position));
    /* Parts are tested by their boxes, whose corners stand out. */
    if (j != 0 && apart > 2 * (hg_twin_model(twin, i)->reach + hg_twin_model(twin, j)->reach + d_length(s.path) +
                               s.stray + s.allowance))
        return true;
    for (uint32_t p = 0; p < hg_twin_part_count(twin, i); p++) {
        twin_solid a = hg_twin_solid_of(twin, i, p, (dvec){0});
        for (uint32_t q = 0; a.kind != WGSL_PART_BRANCH && q < HG_MAX(hg_twin_part_count(twin, j), 1);) {
            twin_solid b = hg_twin_solid_of(twin, j, q, (dvec){0});
            double height = a.position.y - hg_twin_half_width(&a, d_unit(1));
            bool near = j ? may_meet(a, &b, &s) : height < fmax(-s.path.y, 0) + s.stray + 2 * s.allowance;
            if (near && b.kind != WGSL_PART_BRANCH && !hg_twin_are_jointed(twin, i, j) &&
                !keep_pair(twin, next, (twin_contact){i, j, .parts = p | q << WGSL_PART_BITS}))
                return false;
            q += near || j == 0 ? 1 : b.skip;
        }
    }
    return true;
}

/* A counting sort, which leaves contacts before joints. */
static hg_status list_ties(hg_twin *twin) {
    uint32_t contacts = (uint32_t)twin->contacts.count, total = contacts + (uint32_t)twin->joints.count;
    twin_course *courses = twin->courses.items;
    if (!hg_array_reserve(twin->ties, 2 * (size_t)total)) return hg_fail_memory();
    for (int placing = 0; placing < 2; placing++) {
        for (uint32_t i = 0, first = 0; i < twin->bodies.count; i++) {
            uint32_t count = courses[i].ties.count;
            courses[i].ties = (hg_run){first, 0};
            twin->bodies.items[i].touches = 0;
            first += count;
        }
        for (uint32_t k = 0; k < total; k++) {
            const wgsl_joint *joint = k < contacts ? NULL : hg_joint_at(twin->solver, k - contacts);
            uint32_t ends[2] = {joint ? joint->a : twin->contacts.items[k].a,
                                joint ? joint->b : twin->contacts.items[k].b};
            for (int side = 0; side < 2; side++) {
                hg_run *run = &courses[ends[side]].ties;
                if (placing) twin->ties.items[run->first + run->count] = (twin_tie){ends[!side], k};
                twin->bodies.items[ends[side]].touches += !joint;
                run->count++;
            }
        }
    }
    return HG_OK;
}

hg_status hg_twin_find_pairs(hg_twin *twin) {
    twin->former.count = 0;
    for (size_t k = 0; k < twin->contacts.count; k++)
        if (!hg_array_push(twin->former, twin->contacts.items[k])) return hg_fail_memory();
    const twin_contact *old = twin->former.items;
    const twin_body *bodies = twin->bodies.items;
    twin->contacts.count = 0;
    if (!hg_array_reserve(twin->courses, twin->bodies.count)) return hg_fail_memory();
    for (uint32_t i = 0; i < twin->bodies.count; i++) twin->courses.items[i] = (twin_course){travel(twin, i)};
    for (uint32_t a = 0, k = 0; a < twin->bodies.count; a++) {
        for (uint32_t b = !twin->params->has_floor; bodies[a].mass > 0 && b < twin->bodies.count; b++) {
            if (!hg_twin_is_solid(&bodies[b]) || (b >= a && bodies[b].mass > 0)) continue;
            while (k < twin->former.count && (old[k].a < a || (old[k].a == a && old[k].b < b))) k++;
            if (!consider(twin, k, a, b)) return hg_fail_memory();
        }
    }
    return list_ties(twin);
}
