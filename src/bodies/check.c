/* Faults that no single parameter's range can show. */
#include "bodies/twin.h"
#include "geometry/cage.h"

#define MOST_ELEMENTS (1u << 24) /* Bending elements name threads by exact floats. */
#define MOST_NODES (1u << 21)

typedef struct totals {
    double bodies, elements, joints;
} totals;

bool hg_bodies_owns(const hg_object *object) {
    const hg_type *type = object->type;
    return type == &hg_body_type || type == &hg_rope_type || type == &hg_ragdoll_type || hg_has_nodes(type);
}

static hg_status check_rope(const hg_context *context, const hg_object *object) {
    const hg_rope_params *rope = object->params;
    float span = hg_distance(hg_rope_end(object), object->common.position), length = fmaxf(span, rope->length);
    if (rope->length > 0 && rope->length < 0.999f * span)
        return hg_object_fail(object, "it is %g m long, but its ends are %g m apart: lengthen it", rope->length, span);
    if (length < 2 * rope->radius * (float)hg_rope_links(object))
        return hg_object_fail(object, "its links would be shorter than they are thick: use fewer \"links\", a smaller "
                                      "\"radius\", or a longer rope");
    if (hg_rope_links(object) == 1 && length > 1.001f * span)
        return hg_object_fail(object, "one link cannot hang slack: use more \"links\"");
    HG_TRY(hg_check_reference(context, object, "tie_start", rope->tie_start));
    return hg_check_reference(context, object, "tie_end", rope->tie_end);
}

static hg_status check_nodes(const hg_context *context, const hg_object *object, totals *sum) {
    const hg_common *common = &object->common;
    bool cloth = object->type == &hg_cloth_type;
    hg_mass mass = hg_shape_mass(common->shape, common->scale);
    double cell = (cloth ? hg_cloth_cell : hg_soft_cell)(object, context->quality);
    if (!cloth) HG_TRY(hg_object_blame(object, hg_cage_check(common->shape, common->scale, (float)cell)));
    double nodes = cloth ? mass.area / (cell * cell) : (mass.volume + mass.area * cell) / (cell * cell * cell);
    if (!(nodes <= MOST_NODES))
        return hg_object_fail(object,
                              "a cell of %g m makes about %.3g nodes, and the most is %u: use a larger \"cell\"", cell,
                              nodes, MOST_NODES);
    sum->bodies += nodes * hg_object_copies(object);
    sum->elements += 6 * nodes * hg_object_copies(object);
    return hg_check_reference(context, object, "cut_by", ((const hg_mesh_params *)object->params)->cut_by);
}

static hg_status check_matter(const hg_context *context, const hg_object *object, totals *sum) {
    const hg_matter_params *matter = object->params;
    const hg_common *common = &object->common;
    if (hg_object_stated(object, "mass") && matter->mass < 1e-12f)
        return hg_object_fail(object,
                              "\"mass\" is %g: give a positive one, or use a collider for something that cannot "
                              "be pushed",
                              matter->mass);
    if (matter->lit && !(context->present & 1u << HG_OWNER_FIRE))
        hg_log_add(context->warnings, "%s \"%s\" is lit, but cannot burn in a scene with no fire: add a burner",
                   object->type->name, hg_object_name(object));
    if (hg_has_nodes(object->type)) return check_nodes(context, object, sum);
    sum->bodies += (double)hg_rigid_pieces(object) * hg_object_copies(object);
    if (object->type == &hg_rope_type) return check_rope(context, object);
    hg_mass mass = hg_shape_mass(common->shape, common->scale);
    float density = matter->mass > 0 ? matter->mass / mass.volume : common->density;
    if (!(density * hg_least(mass.inertia) > 1e-20f && density * hg_greatest(mass.inertia) < 1e22f))
        return hg_object_fail(object,
                              "it has a volume of %g m³ and a mass of %g kg, which is beyond single precision: "
                              "check its shape, scale and density",
                              mass.volume, density * mass.volume);
    return object->type == &hg_body_type ? hg_form_check(object, context->warnings) : HG_OK;
}

/* About how many it will make. How many neighbours, links or nodes there are is known only once they are built. */
static double count_joints(const hg_context *context, const hg_object *joint) {
    const hg_joint_params *p = joint->params;
    const hg_object *a = hg_context_find(context, p->a), *b = p->b ? hg_context_find(context, p->b) : NULL;
    if (!p->each || !a || p->neighbours > 0) return 1;
    double count = p->copy_a < 0 ? -p->copy_a : (double)hg_object_copies(a) - p->copy_a;
    return fmax(b && hg_object_copies(b) > 1 ? fmin(count, hg_object_copies(b)) : count, 1);
}

hg_status hg_check_joint_count(const hg_context *context, double count) {
    double most = floor((double)context->limits.max_binding_bytes / sizeof(wgsl_joint));
    if (count <= most) return HG_OK;
    return hg_fail(HG_ERROR_CAPACITY,
                   "the scene has about %.0f joints, and this device holds %.0f: use \"each\" and \"neighbours\" on "
                   "fewer copies",
                   count, most);
}

hg_status hg_bodies_check(const hg_context *context) {
    totals sum = {0};
    for (uint32_t i = 0; i < context->object_slots; i++) {
        const hg_object *object = context->objects[i];
        if (!object) continue;
        const hg_tenant *tenant = object->type == &hg_joint_type || hg_bodies_owns(object) ? object->solver_data : NULL;
        /* What is running passed before, and may outlive the objects that it names. */
        if (tenant) {
            sum.bodies += tenant->bodies.count;
            sum.elements += tenant->elements.count;
            sum.joints += tenant->joints.count;
        } else if (object->type == &hg_joint_type) {
            HG_TRY(hg_check_joint(context, object));
            sum.joints += count_joints(context, object);
        } else if (hg_bodies_owns(object)) {
            HG_TRY(check_matter(context, object, &sum));
        }
    }
    const hg_bodies_settings *settings = context->settings->params;
    if (settings->processor == HG_BODIES_CPU) HG_TRY(hg_twin_check(context));
    double room = (double)HG_MIN(context->limits.max_binding_bytes, context->limits.max_buffer_bytes);
    double most_contacts = floor(room / WGSL_CONTACT_BYTES), most_bodies = floor(most_contacts / 4);
    if (sum.bodies > most_bodies)
        return hg_fail(HG_ERROR_CAPACITY,
                       "the scene has about %.0f bodies and nodes, and this device holds %.0f: lower "
                       "repeat.count, or use larger cells",
                       sum.bodies, most_bodies);
    if (sum.elements > fmin(MOST_ELEMENTS, room / (4 * sizeof(wgsl_facet))))
        return hg_fail(HG_ERROR_CAPACITY,
                       "cloth and soft bodies need about %.0f elements, too many for this device: use "
                       "larger cells or fewer copies",
                       sum.elements);
    if (settings->contacts > most_contacts)
        return hg_fail(HG_ERROR_CAPACITY, "bodies.contacts is %d, and this device holds %.0f: lower it",
                       settings->contacts, most_contacts);
    return hg_check_joint_count(context, sum.joints);
}
