/* Where liquid comes and goes: the regions of fills, nozzles and drains, and the seeding of fills. */
#include "liquid/liquid.h"

#define KERNEL HG_LIQUID_KERNEL

hg_pose hg_liquid_pose_at(const hg_object *object, uint32_t copy, float share) {
    const hg_motion *motion = &object->motion;
    hg_pose pose = {hg_lerp(motion->from.position, motion->to.position, share),
                    hg_quat_slerp(motion->from.rotation, motion->to.rotation, share)};
    return object->copies ? hg_pose_mul(pose, object->copies[copy]) : pose;
}

hg_vec3 hg_liquid_jet_velocity(const hg_object *object) {
    return hg_add(object->common.velocity, object->motion.velocity);
}

static wgsl_liquid_region region_of(const hg_liquid *self, uint32_t index, uint32_t copy, float share) {
    const hg_object *object = self->sources[index].object;
    hg_pose pose = hg_liquid_pose_at(object, copy, share);
    hg_liquid_role role = hg_liquid_role_of(object);
    return (wgsl_liquid_region){.position = pose.position,
                                .material = role == HG_LIQUID_DRAIN ? UINT32_MAX : index,
                                .rotation = pose.rotation,
                                .velocity =
                                    role == HG_LIQUID_FILL ? object->common.velocity : hg_liquid_jet_velocity(object),
                                .spin = hg_scale(object->common.spin, HG_RADIANS),
                                .shape = self->sources[index].shape};
}

void hg_liquid_bind_regions(hg_liquid *self, float share) {
    wgsl_liquid_regions regions = {0};
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        hg_liquid_role role = hg_liquid_role_of(object);
        bool open = role == HG_LIQUID_DRAIN || (role == HG_LIQUID_NOZZLE && hg_liquid_params_of(object)->flow > 0);
        for (uint32_t copy = 0; open && copy < hg_object_copies(object) && regions.count < WGSL_LIQUID_REGIONS; copy++)
            regions.list[regions.count++] = region_of(self, i, copy, share);
    }
    hg_bind_uniform(self->scope, "regions", &regions, sizeof regions);
}

void hg_liquid_finish_adding(hg_liquid *self, uint32_t emitted) {
    hg_bind_uniform(self->scope, "emitted_count", &emitted, sizeof emitted);
    if (emitted) hg_liquid_run(self, KERNEL("seed", "emit"), emitted);
    hg_dispatch(self->scope, KERNEL("seed", "finish_adding"), 1);
    self->memory.fresh = true;
}

static void seed_regions(hg_liquid *self, wgsl_liquid_regions *regions) {
    hg_bind_uniform(self->scope, "regions", regions, sizeof *regions);
    regions->count = 0;
    const wgsl_liquid_params *params = &self->params;
    if (params->levels > 1) hg_liquid_run(self, KERNEL("seed", "mark_fills"), params->pyramid[2][3]);
    hg_liquid_build_mesh(self);
    hg_liquid_run(self, KERNEL("seed", "count_seeds"), params->leaf_capacity);
    hg_count leaves = {params->leaf_capacity, self->buffers.counts, HG_LIQUID_COUNT_WORD(leaves)};
    hg_scan(&self->primitives, self->buffers.tet_starts, leaves, self->buffers.counts, HG_LIQUID_COUNT_WORD(added));
    hg_liquid_run(self, KERNEL("seed", "make_seeds"), params->leaf_capacity);
    hg_liquid_finish_adding(self, 0);
}

static uint32_t saturating_sum(uint32_t a, uint32_t b) { return (uint32_t)HG_MIN((uint64_t)a + b, UINT32_MAX); }

/* Returns whether there is anything to seed. The host cannot tell how full the buffers are, so takes them for full. */
static bool reserve_for_fills(hg_liquid *self) {
    hg_liquid_capacity wanted = self->memory.capacity;
    bool any = false;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        if (!object || !self->sources[i].unfilled) continue;
        hg_liquid_survey survey = hg_liquid_survey_of(self->context, object, self->plan.bounds);
        hg_liquid_capacity own = hg_liquid_demand(&self->plan, &survey);
        wanted = (hg_liquid_capacity){saturating_sum(wanted.leaves, own.leaves),
                                      saturating_sum(wanted.nodes, own.nodes), saturating_sum(wanted.tets, own.tets),
                                      saturating_sum(wanted.particles, own.particles)};
        float turning = hg_length(object->common.spin) * HG_RADIANS * self->sources[i].shape.reach;
        self->memory.recent_speed = fmaxf(self->memory.recent_speed, hg_length(object->common.velocity) + turning);
        any = true;
    }
    const hg_liquid_capacity *limit = &self->plan.limit;
    self->memory.capacity =
        (hg_liquid_capacity){HG_MIN(wanted.leaves, limit->leaves), HG_MIN(wanted.nodes, limit->nodes),
                             HG_MIN(wanted.tets, limit->tets), HG_MIN(wanted.particles, limit->particles)};
    return any;
}

void hg_liquid_seed_fills(hg_liquid *self) {
    if (!reserve_for_fills(self)) return;
    self->memory.unseen_ticks = HG_FEEDBACK_LAG + 1;
    hg_liquid_bind(self, 1.0f / (float)self->context->world->rate, 0);
    self->solids = self->grains = false;
    wgsl_liquid_regions regions = {0};
    for (uint32_t i = 0; i < self->source_count; i++) {
        hg_liquid_source *source = &self->sources[i];
        for (uint32_t copy = 0; source->object && source->unfilled && copy < hg_object_copies(source->object); copy++) {
            /* Each batch builds a mesh, so copies that miss the tank are left out. */
            hg_vec3 centre = hg_liquid_pose_at(source->object, copy, 0).position;
            if (!hg_bounds_holds(hg_bounds_pad(self->plan.bounds, source->shape.reach + self->plan.cell), centre))
                continue;
            regions.list[regions.count++] = region_of(self, i, copy, 0);
            if (regions.count == WGSL_LIQUID_REGIONS) seed_regions(self, &regions);
        }
        source->unfilled = false;
    }
    if (regions.count) seed_regions(self, &regions);
    hg_liquid_describe(self);
    hg_liquid_describe_medium(self);
}
