/* The section "mpm" and the object type "mpm". */
#ifndef HG_MPM_PARAMS_H
#define HG_MPM_PARAMS_H

#include "exchange/object.h"

/* In the order of the PARTICLE_ kinds of a view. */
typedef enum hg_mpm_kind { HG_MPM_WATER, HG_MPM_GOO, HG_MPM_SAND, HG_MPM_SNOW, HG_MPM_KINDS } hg_mpm_kind;

typedef struct hg_mpm_settings {
    float cell;
    hg_bounds bounds;
    bool open;
    int32_t capacity;
    float jitter, courant, bulk_viscosity, volume_correction, grain_size;
} hg_mpm_settings;

typedef struct hg_mpm_params {
    int32_t material; /* hg_mpm_kind. */
    float flow;
    bool drain;
    float youngs_modulus, poissons_ratio, sound_speed;
    float friction_angle, cohesion;
    float yield_stress, viscosity;
    float hardening, hardening_limit, critical_compression, critical_stretch;
    float melting_point, latent_heat;
    float friction_rise;
} hg_mpm_params;

extern const hg_type hg_mpm_settings_type, hg_mpm_type;

static inline const hg_mpm_params *hg_mpm_params_of(const hg_object *object) { return object->params; }
/* Whether it makes material, at once or as a flow. */
static inline bool hg_mpm_is_source(const hg_object *object) {
    return object && object->type == &hg_mpm_type && !hg_mpm_params_of(object)->drain;
}
/* A flow that is stated makes an emitter even while it is zero, so that keyframes can open it later. */
static inline bool hg_mpm_is_emitter(const hg_object *object) {
    return hg_mpm_is_source(object) && hg_object_stated(object, "flow");
}

#endif
