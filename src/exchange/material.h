/* How an object looks. In a scene file these are the members of "look". */
#ifndef HG_EXCHANGE_MATERIAL_H
#define HG_EXCHANGE_MATERIAL_H

#include "core/param.h"

typedef enum hg_texture_kind {
    HG_TEXTURE_NONE,
    HG_TEXTURE_WOOD,
    HG_TEXTURE_STONE,
    HG_TEXTURE_CHECKER,
    HG_TEXTURE_FABRIC
} hg_texture_kind;

typedef struct hg_material {
    bool visible;
    hg_vec3 color;
    float variation; /* Between copies and grains. */
    float roughness, metallic, coat;
    hg_vec3 emission;
    int32_t texture; /* hg_texture_kind. */
    float transmission;
    float refraction, dispersion;
    hg_vec3 absorption; /* Per metre. */
} hg_material;

/* The rows, for the table of a struct that has an hg_material named `look`. */
#define HG_LOOK(type, field, kind, ...)                                                                                \
    HG_PARAM(type, look.field, kind, .flags = HG_PARAM_LIVE, .group = "look", __VA_ARGS__)
#define HG_MATERIAL_PARAMS(type)                                                                                       \
    HG_LOOK(type, visible, BOOL, .value = {1}, .help = "Whether it is drawn."),                                        \
        HG_LOOK(type, color, COLOR, .value = {0.6, 0.6, 0.6}, .max = 1, .help = "Surface colour, in linear light."),   \
        HG_LOOK(type, variation, FLOAT, .value = {0.15}, .max = 1,                                                     \
                .help = "How much the colour differs between copies or grains."),                                      \
        HG_LOOK(type, roughness, FLOAT, .value = {0.5}, .max = 1, .help = "From a mirror at 0 to matt at 1."),         \
        HG_LOOK(type, metallic, FLOAT, .max = 1, .help = "1 for bare metal."),                                         \
        HG_LOOK(type, coat, FLOAT, .max = 1, .help = "Strength of a clear, glossy top layer."),                        \
        HG_LOOK(type, emission, COLOR, .max = 1000, .help = "Light that it gives off."),                               \
        HG_LOOK(type, texture, CHOICE, .choices = hg_texture_names, .help = "A procedural pattern."),                  \
        HG_LOOK(type, transmission, FLOAT, .max = 1, .help = "From opaque at 0 to glass at 1."),                       \
        HG_LOOK(type, refraction, FLOAT, .value = {1.45}, .min = 1, .max = 3, .help = "Refractive index."),            \
        HG_LOOK(type, dispersion, FLOAT, .max = 0.2, .help = "Difference in refractive index from red to blue."),      \
        HG_LOOK(type, absorption, VEC3, .max = 1e4, .unit = "1/m",                                                     \
                .help = "Red, green and blue light lost inside it.")

extern const char *const hg_texture_names[];

#endif
