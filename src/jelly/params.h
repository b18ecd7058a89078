/* The jelly solver's section and its three types of object. */
#ifndef HG_JELLY_PARAMS_H
#define HG_JELLY_PARAMS_H

#include "exchange/object.h"

/* Muscles, grips and sleep are stated for a character of this height under this gravity, and scaled to each body. */
#define HG_JELLY_REFERENCE_HEIGHT 0.07f
#define HG_JELLY_REFERENCE_GRAVITY 2.4f

typedef struct hg_jelly_settings {
    int32_t rate;
    bool sleep;
} hg_jelly_settings;

typedef struct hg_jelly_params {
    float cell;
    int32_t triangles;
    float firmness, shear, bulk, viscosity, tear;
    float grip_strength, sleep_speed;
    struct {
        float stiffness, damping, feet, air, recovery;
    } posture;
    struct {
        float speed, hop, kick;
    } gait;
    int32_t flavour, face;
    float face_height, face_size;
    bool splash;
    bool control, tap_to_hop;
    hg_vec3 walk;
    int32_t hop, use;
} hg_jelly_params;

typedef struct hg_prop_params {
    hg_vec3 position;
    float heading, size, angle;
    hg_vec3 color;
} hg_prop_params;

extern const hg_type hg_jelly_section, hg_jelly_type, hg_swing_type, hg_trampoline_type;

/* The object's look, with its flavour filled in wherever it states nothing. `size` is its height over the reference. */
hg_material hg_jelly_material(const hg_object *object, float size);

#endif
