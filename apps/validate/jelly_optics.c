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

static const char laws_source[] = "#include \"render/optics.wgsl\"\n"
                                  "var<storage, read_write> answers: array<f32>;\n"
                                  "@compute @workgroup_size(1) fn probe() {\n"
                                  "    var cosine = 0.0;\n"
                                  "    for (var gap = 0.5; gap > 1e-6; gap *= 0.5) {\n"
                                  "        cosine += select(0.0, gap, fresnel(cosine + gap, answers[0]) >= 1.0);\n"
                                  "    }\n"
                                  "    answers[0] = cosine;\n"
                                  "    answers[1] = agx(vec3f(answers[1]), 1.0).g;\n"
                                  "}\n";

/* The renderer's own functions: where reflection becomes total, and what middle grey is shown as. */
static hg_status laws(trial *run) {
    float answers[2] = {INDEX, 0.18f};
    hg_gpu_add_source(trial_device(run), "validate/jelly_optics.wgsl", laws_source);
    hg_scope *scope = hg_scope_create(trial_device(run), "optics");
    hg_buffer *buffer = hg_buffer_create(scope, "answers", sizeof answers);
    hg_buffer_write(buffer, 0, answers, sizeof answers);
    hg_dispatch(scope, "validate/jelly_optics.wgsl:probe", 1);
    hg_status status = hg_buffer_read_now(buffer, 0, answers, sizeof answers);
    hg_scope_destroy(scope);
    HG_TRY(status);
    const double critical = asin(1 / INDEX) / HG_RADIANS;
    trial_compare(run, "critical angle", "°", acosf(answers[0]) / HG_RADIANS, critical, 0.005 * critical, "analytic");
    trial_compare(run, "grey of 0.18 through AgX", "", answers[1], 0.2145, 0.002, "analytic");
    return HG_OK;
}

hg_status jelly_optics(trial *run) {
    HG_TRY(laws(run));
    HG_TRY(slab(run));
    return ball(run);
}
