/* A parameter is stated once, in a table row. Parsing, keyframes, panels, the schema and the docs read that row. */
#ifndef HG_CORE_PARAM_H
#define HG_CORE_PARAM_H

#include "core/error.h"
#include "hearthglass/param.h"

/* The field that a row describes has the C type of its kind:
 *   BOOL bool; INT and CHOICE int32_t; FLOAT float; VEC2, VEC3, VEC4 hg_vec2, hg_vec3, hg_vec4; COLOR hg_vec3;
 *   QUAT hg_quat; BOUNDS hg_bounds; TEXT char * (null while empty); SHAPE hg_shape *. */
typedef struct hg_param {
    const char *name;
    uint32_t offset, field_size;
    hg_param_kind kind;
    uint32_t flags;
    double value[HG_PARAM_MAX_VALUES]; /* The default. */
    double min, max;                   /* Not needed for BOOL, CHOICE, QUAT, TEXT and SHAPE. */
    const char *const *choices;        /* Ends with null. */
    const char *unit, *group, *help;
} hg_param;

/* HG_PARAM(my_settings, cell, FLOAT, .value = {0.02}, .min = 1e-4, .max = 10, .unit = "m", .group = "simulation",
 *          .flags = HG_PARAM_LOGARITHMIC, .help = "The finest spacing.")
 * A field of a nested struct, such as `repeat.count`, nests in the scene file too. */
#define HG_PARAM(type, field, of_kind, ...)                                                                            \
    {.name = #field,                                                                                                   \
     .offset = offsetof(type, field),                                                                                  \
     .field_size = sizeof(((type *)0)->field),                                                                         \
     .kind = HG_PARAM_##of_kind,                                                                                       \
     __VA_ARGS__}

typedef struct hg_param_table {
    const hg_param *rows;
    uint32_t count;
    uint32_t size; /* Of the struct that the rows describe. */
} hg_param_table;

#define HG_PARAM_TABLE(type, rows) {(rows), sizeof(rows) / sizeof((rows)[0]), sizeof(type)}

uint32_t hg_param_value_count(const hg_param *param);
void hg_param_limits(const hg_param *param, double *low, double *high);
/* Fails with what is allowed unless `values` suits the row. Spreads one number over a vector, into `checked`. */
hg_status hg_param_check(const hg_param *param, const double *values, uint32_t count,
                         double checked[HG_PARAM_MAX_VALUES]);
hg_status hg_param_find_choice(const hg_param *param, const char *text, double *index);
/* Writes checked numbers into the struct at `base`, and says whether the field changed. */
bool hg_param_store(const hg_param *param, void *base, const double *values);
void hg_param_load(const hg_param *param, const void *base, double values[HG_PARAM_MAX_VALUES]);
void hg_param_table_defaults(const hg_param_table *table, void *base);

#endif
