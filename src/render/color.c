#include "render/color.h"

#define SECOND_RADIATION_CONSTANT 0.014388 /* m K */

static double lobe(double nanometres, double centre, double below, double above) {
    double t = (nanometres - centre) / (nanometres < centre ? below : above);
    return exp(-0.5 * t * t);
}

/* The observer is the fit of Wyman, Sloan and Shirley 2013. */
hg_vec3 hg_blackbody_xyz(double kelvin) {
    double x = 0, y = 0, z = 0;
    for (int nm = 380; nm <= 780; nm += 5) {
        double microns = nm * 1e-3;
        double planck = 1 / (pow(microns, 5) * expm1(SECOND_RADIATION_CONSTANT / (microns * 1e-6 * kelvin)));
        x += planck * (1.056 * lobe(nm, 599.8, 37.9, 31.0) + 0.362 * lobe(nm, 442.0, 16.0, 26.7) -
                       0.065 * lobe(nm, 501.1, 20.4, 26.2));
        y += planck * (0.821 * lobe(nm, 568.8, 46.9, 40.5) + 0.286 * lobe(nm, 530.9, 16.3, 31.1));
        z += planck * (1.217 * lobe(nm, 437.0, 11.8, 36.0) + 0.681 * lobe(nm, 459.0, 26.0, 13.8));
    }
    return hg_v3((float)(x / y), 1, (float)(z / y));
}

hg_vec3 hg_blackbody(double kelvin) {
    /* Below this the fit's tails, not the eye, would decide the hue; and nothing so cool is seen to glow. */
    hg_vec3 xyz = hg_blackbody_xyz(fmax(kelvin, 900));
    hg_vec3 rgb = {hg_dot(xyz, hg_v3(3.2406f, -1.5372f, -0.4986f)), hg_dot(xyz, hg_v3(-0.9689f, 1.8758f, 0.0415f)),
                   hg_dot(xyz, hg_v3(0.0557f, -0.2040f, 1.0570f))};
    rgb = hg_sub(rgb, hg_splat(fminf(hg_least(rgb), 0)));
    return hg_scale(rgb, 1 / hg_luminance(rgb));
}
