/* Sizes the box, the cells and the pool of bricks from the burners, before anything is allocated. */
#ifndef HG_FIRE_PLAN_H
#define HG_FIRE_PLAN_H

#include "exchange/solver.h"

typedef struct hg_fire_plan {
    hg_vec3 origin;
    float cell;
    uint32_t bricks[3];
    uint32_t entries; /* Their product. */
    uint32_t slots;   /* Of the pool, with the two that stand for air and ground. */
    bool grounded, adiabatic;
    float scale; /* The characteristic diameter of the largest fire, m. */
} hg_fire_plan;

/* A burner's parameters, with the defaults that depend on others filled in. */
typedef struct hg_burner_spec {
    float power, premix;
    hg_vec3 scale;
} hg_burner_spec;

hg_burner_spec hg_burner_resolve(const hg_object *burner);
/* The radius of a charge's gas once it has burnt and expanded. */
float hg_fireball_radius(float energy);
/* McCaffrey's speed at the tip of a buoyant flame. */
float hg_flame_tip_speed(float power);

hg_status hg_fire_make_plan(const hg_context *context, hg_fire_plan *plan);
hg_bounds hg_fire_plan_bounds(const hg_fire_plan *plan);

#endif
