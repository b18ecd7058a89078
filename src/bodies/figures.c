/* Ropes and ragdolls: objects that are made of capsules and joints. */
#include "bodies/internal.h"

hg_vec3 hg_rope_end(const hg_object *object) {
    const hg_rope_params *rope = object->params;
    if (hg_object_stated(object, "end")) return rope->end;
    return hg_sub(object->common.position, hg_v3(0, rope->length > 0 ? rope->length : 1, 0));
}

static float rope_length(const hg_object *object) {
    return fmaxf(((const hg_rope_params *)object->params)->length,
                 hg_distance(hg_rope_end(object), object->common.position));
}

uint32_t hg_rope_links(const hg_object *object) {
    const hg_rope_params *rope = object->params;
    if (rope->links > 0) return (uint32_t)rope->links;
    return (uint32_t)HG_CLAMP(rope_length(object) / (5 * rope->radius), 1, 32);
}

uint32_t hg_rigid_pieces(const hg_object *object) {
    if (object->type == &hg_rope_type) return hg_rope_links(object);
    return object->type == &hg_ragdoll_type ? HG_RAGDOLL_PIECES : 1;
}

/* Half the angle of the circular arc whose `links` equal chords reach across this share of their length. */
static double arc_angle(double share, uint32_t links) {
    double low = 1e-6, high = HG_PI;
    for (int i = 0; i < 60; i++) {
        double middle = (low + high) / 2;
        *(sin(middle) / (links * sin(middle / links)) > share ? &low : &high) = middle;
    }
    return low;
}

/* The start of link k, relative to the rope's. Slack hangs as an arc. */
static hg_vec3 rope_point(const hg_object *object, double angle, uint32_t k) {
    uint32_t links = hg_rope_links(object);
    hg_vec3 span = hg_sub(hg_rope_end(object), object->common.position);
    hg_vec3 along = hg_length(span) > 0 ? hg_normalize(span) : hg_v3(1, 0, 0);
    hg_vec3 down = hg_madd(hg_v3(0, -1, 0), along, along.y);
    down = hg_length(down) > 1e-3f ? hg_normalize(down) : hg_v3(1, 0, 0);
    double radius = rope_length(object) / (2 * links * sin(angle / links)), turned = angle * k / links;
    double chord = 2 * radius * sin(turned);
    return hg_madd(hg_scale(along, (float)(chord * cos(angle - turned))), down, (float)(chord * sin(angle - turned)));
}

static double rope_angle(const hg_object *object) {
    float span = hg_distance(hg_rope_end(object), object->common.position), length = rope_length(object);
    return span < length ? arc_angle(span / length, hg_rope_links(object)) : 1e-9;
}

/* Copies turn with their pattern; the object's own rotation does not move its end. */
static hg_vec3 rope_place(const hg_object *object, double angle, uint32_t copy, uint32_t k) {
    hg_pose pose = hg_object_pose(object, copy);
    return hg_pose_apply(pose, hg_unrotate(object->motion.from.rotation, rope_point(object, angle, k)));
}

hg_status hg_build_rope(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_rope_params *rope = object->params;
    uint32_t links = hg_rope_links(object);
    float link = rope_length(object) / (float)links;
    HG_TRY(hg_pool_claim(&self->models, &tenant->models, 1));
    HG_TRY(hg_pool_claim(&self->bodies, &tenant->bodies, (uint64_t)links * hg_object_copies(object)));
    hg_form *form;
    HG_TRY(hg_form_of_primitive(self, HG_SHAPE_CAPSULE, hg_v3(rope->radius, link, 0), &form));
    wgsl_model *model = hg_tenant_model(self, tenant, 0, form, tenant->bodies.first);
    float cylinder = (float)HG_PI * rope->radius * rope->radius * link;
    tenant->mass = rope->matter.mass > 0 ? rope->matter.mass : object->common.density * cylinder * (float)links;
    model->mass = model->unit_mass = tenant->mass / (float)links;
    model->copy_bodies = links;
    double angle = rope_angle(object);
    for (uint32_t i = 0; i < tenant->bodies.count; i++) {
        hg_vec3 from = rope_place(object, angle, i / links, i % links);
        hg_vec3 to = rope_place(object, angle, i / links, i % links + 1);
        hg_pose pose = {hg_lerp(from, to, 0.5f), hg_quat_between(hg_v3(0, 1, 0), hg_normalize(hg_sub(to, from)))};
        *hg_body_at(self, tenant->bodies.first + i) = hg_tenant_body(self, tenant, 0, pose, object->common.position);
        tenant->bounds = hg_bounds_add(hg_bounds_add(tenant->bounds, from), to);
    }
    /* Those at the ends stay unused unless it is tied. */
    HG_TRY(hg_pool_claim(&self->joints, &tenant->joints, (uint64_t)(links + 1) * hg_object_copies(object)));
    for (uint32_t i = 0; i < tenant->bodies.count; i++) {
        if (i % links == 0) continue;
        uint32_t body = tenant->bodies.first + i;
        wgsl_joint *joint = hg_joint_at(self, tenant->joints.first + i + i / links);
        hg_vec3 anchor = rope_place(object, angle, i / links, i % links);
        *joint = hg_joint_make(WGSL_JOINT_BALL, body, body - 1, anchor, hg_v3(1, 0, 0));
        joint->strength.x = rope->strength;
    }
    return HG_OK;
}

hg_status hg_tie_rope(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_rope_params *rope = object->params;
    uint32_t links = hg_rope_links(object);
    double angle = rope_angle(object);
    for (uint32_t end = 0; end < 2; end++) {
        const char *name = end ? rope->tie_end : rope->tie_start;
        const hg_tenant *held = hg_tenant_named(self, name);
        tenant->ends[end] = held ? held->id : (hg_object_id){0};
        for (uint32_t copy = 0; name && copy < hg_object_copies(object); copy++) {
            hg_vec3 anchor = rope_place(object, angle, copy, end * links);
            uint32_t link = tenant->bodies.first + copy * links + end * (links - 1);
            hg_run run = {tenant->joints.first + copy * (links + 1) + end * links, 1};
            wgsl_joint *joint = hg_joint_at(self, run.first);
            *joint = hg_joint_make(WGSL_JOINT_BALL, link, hg_nearest_body(self, held, anchor), anchor, hg_v3(1, 0, 0));
            joint->strength.x = rope->strength;
            if (!held) joint->flags |= WGSL_JOINT_BURIED;
            HG_TRY(hg_pool_touch(&self->joints, run));
        }
    }
    return HG_OK;
}

/* A capsule of a figure one metre tall, and the joint to its parent. Angles are in degrees. */
typedef struct limb {
    hg_vec3 from, to;
    float radius;
    uint32_t parent;
    hg_vec3 pivot;
    hg_vec3 hinge;   /* Its axis; zero for a ball joint. */
    float low, high; /* A hinge's limits, or a ball's twist and cone. */
} limb;

static const limb limbs[HG_RAGDOLL_PIECES] = {
    {{-0.035f, 0.05f, 0}, {0.035f, 0.05f, 0}, 0.068f},
    {{0, 0.17f, 0}, {0, 0.26f, 0}, 0.082f, 0, {0, 0.1f, 0}, {0, 0, 0}, 30, 35},
    {{0, 0.42f, 0}, {0, 0.438f, 0}, 0.062f, 1, {0, 0.35f, 0}, {0, 0, 0}, 50, 40},
    {{0.115f, 0.295f, 0}, {0.245f, 0.22f, 0}, 0.033f, 1, {0.1f, 0.304f, 0}, {0, 0, 0}, 45, 85},
    {{-0.115f, 0.295f, 0}, {-0.245f, 0.22f, 0}, 0.033f, 1, {-0.1f, 0.304f, 0}, {0, 0, 0}, 45, 85},
    {{0.262f, 0.21f, 0}, {0.4f, 0.13f, 0}, 0.028f, 3, {0.253f, 0.215f, 0}, {-0.5f, -0.866f, 0}, 0, 135},
    {{-0.262f, 0.21f, 0}, {-0.4f, 0.13f, 0}, 0.028f, 4, {-0.253f, 0.215f, 0}, {-0.5f, 0.866f, 0}, 0, 135},
    {{0.055f, -0.03f, 0}, {0.065f, -0.21f, 0}, 0.046f, 0, {0.054f, 0, 0}, {0, 0, 0}, 25, 70},
    {{-0.055f, -0.03f, 0}, {-0.065f, -0.21f, 0}, 0.046f, 0, {-0.054f, 0, 0}, {0, 0, 0}, 25, 70},
    {{0.066f, -0.245f, 0}, {0.072f, -0.463f, 0}, 0.037f, 7, {0.066f, -0.228f, 0}, {1, 0, 0}, 0, 135},
    {{-0.066f, -0.245f, 0}, {-0.072f, -0.463f, 0}, 0.037f, 8, {-0.066f, -0.228f, 0}, {1, 0, 0}, 0, 135},
};

static wgsl_joint limb_joint(const limb *l, uint32_t body, uint32_t parent, hg_pose pose, float height) {
    bool hinged = hg_length(l->hinge) > 0;
    hg_vec3 axis = hg_rotate(pose.rotation, hinged ? l->hinge : hg_sub(l->to, l->from));
    wgsl_joint joint = hg_joint_make(hinged ? WGSL_JOINT_HINGE : WGSL_JOINT_BALL, body, parent,
                                     hg_pose_apply(pose, hg_scale(l->pivot, height)), axis);
    joint.low = joint.twist = l->low * HG_RADIANS;
    joint.high = l->high * HG_RADIANS;
    return joint;
}

static void place_limb(hg_bodies *self, hg_tenant *tenant, uint32_t piece, uint32_t copy, float height) {
    const limb *l = &limbs[piece];
    const hg_ragdoll_params *doll = tenant->object->params;
    uint32_t copies = hg_object_copies(tenant->object), first = tenant->bodies.first + copy,
             body = first + piece * copies;
    hg_pose pose = hg_object_pose(tenant->object, copy);
    hg_pose local = {hg_scale(hg_lerp(l->from, l->to, 0.5f), height),
                     hg_quat_between(hg_v3(0, 1, 0), hg_normalize(hg_sub(l->to, l->from)))};
    *hg_body_at(self, body) = hg_tenant_body(self, tenant, piece, hg_pose_mul(pose, local), pose.position);
    if (piece == 0) return;
    wgsl_joint *joint = hg_joint_at(self, tenant->joints.first + (piece - 1) * copies + copy);
    *joint = limb_joint(l, body, first + l->parent * copies, pose, height);
    joint->effort = doll->tone * hg_body_at(self, body)->mass * 9.81f * 0.3f * height;
    hg_joint_choose_rows(joint);
}

/* Bodies go piece by piece, so that each piece's copies are drawn together. */
hg_status hg_build_ragdoll(hg_bodies *self, hg_tenant *tenant) {
    const hg_object *object = tenant->object;
    const hg_matter_params *matter = object->params;
    uint32_t copies = hg_object_copies(object);
    float height = hg_bounds_size(hg_shape_get_bounds(object->common.shape)).y * object->common.scale.y, volume = 0;
    HG_TRY(hg_pool_claim(&self->models, &tenant->models, HG_RAGDOLL_PIECES));
    HG_TRY(hg_pool_claim(&self->bodies, &tenant->bodies, (uint64_t)HG_RAGDOLL_PIECES * copies));
    HG_TRY(hg_pool_claim(&self->joints, &tenant->joints, (uint64_t)(HG_RAGDOLL_PIECES - 1) * copies));
    for (uint32_t piece = 0; piece < HG_RAGDOLL_PIECES; piece++) {
        hg_vec3 size = hg_v3(limbs[piece].radius, hg_distance(limbs[piece].from, limbs[piece].to), 0);
        hg_form *form;
        HG_TRY(hg_form_of_primitive(self, HG_SHAPE_CAPSULE, hg_scale(size, height), &form));
        volume += hg_tenant_model(self, tenant, piece, form, tenant->bodies.first + piece * copies)->volume;
    }
    tenant->mass = matter->mass > 0 ? matter->mass : object->common.density * volume;
    for (uint32_t piece = 0; piece < HG_RAGDOLL_PIECES; piece++) {
        wgsl_model *model = hg_model_at(self, tenant->models.first + piece);
        model->mass = tenant->mass * model->volume / volume;
        model->unit_mass = tenant->mass / HG_RAGDOLL_PIECES;
        for (uint32_t copy = 0; copy < copies; copy++) place_limb(self, tenant, piece, copy, height);
    }
    return HG_OK;
}
