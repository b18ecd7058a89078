/* Line and dot plots as SVG. */
#ifndef HG_VALIDATE_PLOT_H
#define HG_VALIDATE_PLOT_H

#include "validate/validate.h"

hg_status plot_write(const char *path, const char *x_label, const char *y_label, const trial_series *series,
                     uint32_t count);

#endif
