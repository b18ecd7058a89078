/* The table of materials, which has a row for each liquid object. */
#include "liquid/liquid.h"

static const float HEPTANE_LATENT_HEAT = 4.9e5f; /* J/kg, from room temperature. */

/* Objects that look alike share a surface. Past the last, they share the first. */
static uint32_t choose_body(const hg_liquid *self, uint32_t index, uint32_t *bodies) {
    const hg_material *look = &self->sources[index].object->common.look;
    for (uint32_t i = 0; i < index; i++) {
        const hg_object *other = self->sources[i].object;
        if (!other || hg_liquid_role_of(other) == HG_LIQUID_DRAIN) continue;
        const hg_material *theirs = &other->common.look;
        float difference = hg_distance(look->color, theirs->color) + hg_distance(look->absorption, theirs->absorption) +
                           hg_distance(look->emission, theirs->emission) + fabsf(look->metallic - theirs->metallic) +
                           fabsf(look->transmission - theirs->transmission);
        if (difference == 0 && look->visible == theirs->visible) return self->materials[i].body;
    }
    return *bodies < HG_LIQUID_BODIES ? (*bodies)++ : 0;
}

void hg_liquid_update_materials(hg_liquid *self) {
    float density = 0;
    self->most_viscosity = self->most_diffusivity = self->most_tension = self->most_capillarity = 0;
    const wgsl_liquid_material *first = NULL;
    bool mixed = false;
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < self->source_count; i++) {
        const hg_object *object = self->sources[i].object;
        wgsl_liquid_material *material = &self->materials[i];
        *material = (wgsl_liquid_material){0};
        if (!object || hg_liquid_role_of(object) == HG_LIQUID_DRAIN) continue;
        const hg_liquid_params *own = hg_liquid_params_of(object);
        bool heptane = own->fuel && !hg_object_stated(object, "latent_heat");
        *material = (wgsl_liquid_material){.density = object->common.density,
                                           .viscosity = own->viscosity,
                                           .tension = own->surface_tension,
                                           .object = object->id.index,
                                           .boiling_point = own->boiling_point,
                                           .latent_heat = heptane ? HEPTANE_LATENT_HEAT : own->latent_heat,
                                           .fuel = own->fuel,
                                           .body = choose_body(self, i, &bodies)};
        if (!first) first = material;
        mixed = mixed || material->density != first->density || material->viscosity != first->viscosity ||
                material->tension != first->tension;
        density = fmaxf(density, material->density);
        self->most_viscosity = fmaxf(self->most_viscosity, material->viscosity);
        self->most_diffusivity = fmaxf(self->most_diffusivity, material->viscosity / material->density);
        self->most_tension = fmaxf(self->most_tension, material->tension);
        self->most_capillarity = fmaxf(self->most_capillarity, material->tension / material->density);
    }
    self->params.density = density > 0 ? density : 1000;
    for (uint32_t i = 0; i < self->source_count; i++) self->materials[i].density /= self->params.density;
    hg_vec2 scales = {fmaxf(self->most_viscosity, 1e-20f), fmaxf(self->most_tension, 1e-20f)};
    hg_bind_uniform(self->scope, "material_scales", &scales, sizeof scales);
    hg_bind_uniform(self->scope, "liquid_materials", self->materials, sizeof self->materials);
    hg_bind_constant(self->scope, "MIXED", mixed);
}
