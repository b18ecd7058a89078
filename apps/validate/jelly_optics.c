/* The light that the caustics carry through a slab and a ball. */
#include "jelly.h"

#include "render/caustics.h"

#define INDEX 1.35

/* Lights one jelly from straight above, and accounts for what lands. `members` are added to the object. */
static hg_status shine(trial *run, const char *members, hg_caustics_flux *flux) {
    hg_world *world;
    const hg_views *views;
    HG_TRY(trial_world(run, &world, "{'version': 1, 'objects': [{'type': 'jelly', 'triangles': %d, %s}]}",
                       trial_quick(run) ? 12000 : 140000, members));
    HG_TRY(hg_world_get_views(world, 0, &views));
    hg_caustics *caustics = hg_caustics_create(trial_device(run));
    if (!caustics) return hg_fail_memory();
    hg_caustics_update(caustics, views, hg_v3(0, 1, 0), trial_quick(run) ? HG_QUALITY_MEDIUM : HG_QUALITY_HIGH);
    hg_status status = hg_caustics_audit(caustics, flux);
    hg_caustics_destroy(caustics);
    return status;
}

#define CLEAR "'look': {'color': [1, 1, 1], 'dispersion': 0, 'absorption': [0, 0, 0]}"
#define SLAB "'shape': {'box': [0.1, 0.035, 0.1]}, 'position': [0, 0.03, 0], "

static hg_status slab(trial *run) {
    hg_caustics_flux clear, lime;
    HG_TRY(shine(run, SLAB CLEAR, &clear));
    HG_TRY(shine(run, SLAB "'look': {'color': [1, 1, 1], 'dispersion': 0, 'absorption': [48, 3.2, 85]}", &lime));

    const double reflectance = pow((INDEX - 1) / (INDEX + 1), 2);
    trial_compare(run, "reflectance at normal incidence", "", 1 - sqrtf(clear.middle.y), reflectance,
                  0.005 * reflectance, "analytic");
    static const char *const names[3] = {"red through 35 mm of lime", "green through 35 mm of lime",
                                         "blue through 35 mm of lime"};
    for (int channel = 0; channel < 3; channel++) {
        double expected = exp(-0.035 * hg_axis(hg_v3(48, 3.2f, 85), channel));
        trial_compare(run, names[channel], "", hg_axis(hg_div(lime.middle, clear.middle), channel), expected,
                      0.01 * expected, "analytic");
    }
    return HG_OK;
}

/* A ray that enters a ball at angle i leaves it at the same angle, so the ball passes ∫ (1 − R(i))² dA. */
static double ball_transmittance(void) {
    double sum = 0;
    for (int i = 0; i < 1000; i++) {
        double sine = sqrt((i + 0.5) / 1000), a = sqrt(1 - sine * sine), b = sqrt(1 - sine * sine / (INDEX * INDEX));
        double reflected = (pow((a - INDEX * b) / (a + INDEX * b), 2) + pow((INDEX * a - b) / (INDEX * a + b), 2)) / 2;
        sum += pow(1 - reflected, 2) / 1000;
    }
    return sum;
}

/* The floor is at the ball's focus, where beams are far smaller than texels. */
static hg_status ball(trial *run) {
    hg_caustics_flux flux;
    HG_TRY(shine(run, "'shape': {'sphere': 0.03}, 'position': [0, 0.05, 0], " CLEAR, &flux));
    trial_compare(run, "flux deposited over flux carried", "", flux.deposited.y / flux.carried.y, 1, 0.005, "analytic");
    trial_compare(run, "share of the light that a ball passes", "", flux.deposited.y / (HG_PI * 0.03 * 0.03),
                  ball_transmittance(), 0.05, "analytic");
    return HG_OK;
}

hg_status jelly_optics(trial *run) {
    HG_TRY(slab(run));
    return ball(run);
}
