#include "fire_instruments.h"

#define BEAD_DIAMETER 1e-3 /* m. */
#define BEAD_EMISSIVITY 0.85
#define STEFAN_BOLTZMANN 5.670374419e-8
#define PRANDTL 0.7

/* W/(m² K) around a sphere in air, after Ranz and Marshall, with Sutherland's viscosity and conductivity. */
static double bead_convection(gas_sample gas) {
    double power = pow(gas.kelvin, 1.5);
    double viscosity = 1.458e-6 * power / (gas.kelvin + 110.4), conductivity = 2.495e-3 * power / (gas.kelvin + 194);
    double reynolds = 353 / gas.kelvin * hg_length(gas.velocity) * BEAD_DIAMETER / viscosity;
    return (2 + 0.6 * sqrt(reynolds) * cbrt(PRANDTL)) * conductivity / BEAD_DIAMETER;
}

/* The bead sees only the room. The flame around it would make it a little warmer. */
double thermocouple_reading(const gas_sample *samples, int count) {
    double convection = 0, gain = 0, bead = FIRE_AMBIENT, grey = BEAD_EMISSIVITY * STEFAN_BOLTZMANN;
    for (int i = 0; i < count; i++) {
        double share = bead_convection(samples[i]) / count;
        convection += share;
        gain += share * samples[i].kelvin;
    }
    for (int iteration = 0; iteration < 30; iteration++)
        bead += (gain - convection * bead - grey * (pow(bead, 4) - pow(FIRE_AMBIENT, 4))) /
                (convection + 4 * grey * pow(bead, 3));
    return bead;
}

/* The probe's calibration (McCaffrey and Heskestad 1976, as NIST fits it) stays within a tenth of the whole speed up to
 * 50° from its axis. Beyond that it is taken to fall as the cosine. */
double velocity_probe_reading(const gas_sample *samples, int count, double thermocouple) {
    double sum = 0, widest = cos(50 * HG_PI / 180);
    for (int i = 0; i < count; i++) {
        double speed = hg_length(samples[i].velocity);
        sum += HG_CLAMP(samples[i].velocity.y / widest, -speed, speed) * sqrt(thermocouple / samples[i].kelvin);
    }
    return sum / count;
}
