/* Validation cases: experiments whose results are compared with published or analytic values. `hearthglass
 * validate` runs them in full, and tests run them in their quick form. */
#ifndef HG_VALIDATE_H
#define HG_VALIDATE_H

#include "core/math.h"
#include "core/memory.h"
#include "hearthglass/hearthglass.h"

#include <stdarg.h>

typedef struct trial trial;

typedef struct validation_case {
    const char *name; /* Starts with its solver, as in "fire-puffing". */
    const char *about;
    hg_status (*run)(trial *run);
    bool needs_card; /* It has no quick form that the software adapter can run. */
} validation_case;

/* Each solver's list ends with a null name. The list of lists, in cases.c, ends with null. */
extern const validation_case *const validation_lists[];

hg_device *trial_device(const trial *run);
/* True on the software adapter and in tests: use the coarsest grid that still shows the effect. */
bool trial_quick(const trial *run);
/* Loads a scene from a format string, in which ' stands for ". The trial owns the world, until the next call. */
HG_PRINTF(3, 4) hg_status trial_world(trial *run, hg_world **world, const char *format, ...);
/* Advances, then measures. The trial owns the statistics, until the next call. Any fault fails the case. */
hg_status trial_advance(trial *run, hg_world *world, double seconds, const hg_stats **stats);

/* Shorthand that gives NaN, and so a failed comparison, for a wrong name. */
hg_object_stats trial_object(const hg_stats *stats, const char *name);
hg_vec3 trial_probe(const hg_stats *stats, const char *name);
double trial_figure(const hg_stats *stats, const char *path);

/* Records one row. `tolerance` is absolute; `source` names the paper, or says "analytic". Strings are copied. */
void trial_compare(trial *run, const char *quantity, const char *unit, double measured, double expected,
                   double tolerance, const char *source);
void trial_at_most(trial *run, const char *quantity, const char *unit, double measured, double limit,
                   const char *source);
void trial_at_least(trial *run, const char *quantity, const char *unit, double measured, double limit,
                    const char *source);

typedef struct trial_series {
    const char *label;
    const hg_vec2 *points;
    uint32_t count;
    bool dots; /* Otherwise a line. */
} trial_series;

/* Writes NAME.svg if plots were asked for. */
void trial_plot(trial *run, const char *name, const char *x_label, const char *y_label, const trial_series *series,
                uint32_t count);

/* ---- Running a case ---- */

/* What trial_world and trial_advance rest on, for tests to share. */
HG_PRINTF(3, 0) hg_status load_quoted_scene(hg_device *device, hg_world **world, const char *format, va_list arguments);
hg_status advance_seconds(hg_world *world, double seconds);

typedef enum trial_rule { TRIAL_NEAR, TRIAL_AT_MOST, TRIAL_AT_LEAST } trial_rule;

typedef struct trial_row {
    char quantity[96], unit[24], source[96];
    double measured, expected, tolerance;
    trial_rule rule;
    bool passed;
} trial_row;

typedef HG_ARRAY(trial_row) trial_rows;

/* Appends the case's rows. `plots` is a folder, or null. */
hg_status validation_run(const validation_case *chosen, hg_device *device, bool quick, const char *plots,
                         trial_rows *rows);
/* The cases in turn; null past the last. */
const validation_case *validation_get(uint32_t index);

#endif
