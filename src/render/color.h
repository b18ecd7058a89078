/* Colour on the host. */
#ifndef HG_RENDER_COLOR_H
#define HG_RENDER_COLOR_H

#include "core/math.h"

static inline float hg_luminance(hg_vec3 color) { return hg_dot(color, hg_v3(0.2126f, 0.7152f, 0.0722f)); }

/* Planck's spectrum as the CIE 1931 observer sees it: X, Y and Z, with Y = 1. */
hg_vec3 hg_blackbody_xyz(double kelvin);
/* The same in linear sRGB, with white added until it is within the gamut, at unit luminance. */
hg_vec3 hg_blackbody(double kelvin);

#endif
