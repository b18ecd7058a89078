/* What the instruments of a fire experiment would read, from samples of the gas at one point. NIST's Fire Dynamics
 * Simulator is compared with McCaffrey's measurements through the same two models. */
#ifndef HG_VALIDATE_FIRE_INSTRUMENTS_H
#define HG_VALIDATE_FIRE_INSTRUMENTS_H

#include "validate.h"

#define FIRE_AMBIENT 288.15 /* K. */

typedef struct gas_sample {
    double kelvin;
    hg_vec3 velocity;
} gas_sample;

/* K, of a bare 1 mm bead. It is slow beside the flicker, so it settles where mean convection makes up for radiation. */
double thermocouple_reading(const gas_sample *samples, int count);
/* The mean upward speed from a bidirectional probe. That feels the dynamic pressure of the whole velocity, which is
 * turned into a speed with the density that the thermocouple beside it implies. */
double velocity_probe_reading(const gas_sample *samples, int count, double thermocouple);

#endif
