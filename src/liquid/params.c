#include "liquid/liquid.h"

#define SETTING(field, kind, ...) HG_PARAM(hg_liquid_settings, field, kind, __VA_ARGS__)
#define SIZING(field, kind, ...)                                                                                       \
    SETTING(sizing.field, kind, .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED, .group = "sizing", __VA_ARGS__)
#define SHOW(field, kind, ...) SETTING(show.field, kind, .flags = HG_PARAM_LIVE, .group = "show", __VA_ARGS__)

static const hg_param settings_rows[] = {
    SETTING(cell, FLOAT, .max = 1000, .unit = "m", .group = "simulation", .flags = HG_PARAM_LOGARITHMIC,
            .help = "The finest spacing of the mesh. Zero chooses one for the quality tier."),
    SETTING(bounds, BOUNDS, .min = -1e6, .max = 1e6, .unit = "m", .group = "simulation",
            .help = "The tank, with closed walls. Left out, it fits the scene."),
    SETTING(flip, FLOAT, .value = {0.96}, .max = 1, .group = "simulation", .flags = HG_PARAM_LIVE,
            .help = "The FLIP ratio: 1 keeps every eddy and some noise, and 0 is calm and thick."),
    SETTING(levels, INT, .max = WGSL_LIQUID_LEVELS, .group = "simulation",
            .help = "How many sizes of cell the mesh has. 1 makes it uniform, and 0 uses as many as fit."),
    SETTING(capacity, INT, .max = 16000000, .group = "simulation", .flags = HG_PARAM_ADVANCED,
            .help = "The most leaves in the mesh, which coarsens to fit. Zero lets it grow to the device's limit."),
    SETTING(courant, FLOAT, .value = {3}, .min = 0.1, .max = 8, .group = "simulation",
            .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED,
            .help = "The most cells that the body of the liquid crosses in a step."),
    SETTING(tolerance, FLOAT, .value = {1e-4}, .min = 1e-6, .max = 0.1, .group = "simulation",
            .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED | HG_PARAM_LOGARITHMIC,
            .help = "The relative residual at which the pressure solve stops."),
    SETTING(iterations, INT, .value = {100}, .min = 1, .max = 1000, .group = "simulation",
            .flags = HG_PARAM_LIVE | HG_PARAM_ADVANCED, .help = "The most iterations of a pressure solve."),
    SIZING(surface, INT, .max = WGSL_LIQUID_LEVELS - 1,
           .help = "How many times the cells may double at a flat or unseen surface. Zero keeps all of it finest."),
    SIZING(curvature, FLOAT, .value = {0.2}, .min = 0.01, .max = 2,
           .help = "The largest cell at the surface, as a share of its radius of curvature."),
    SIZING(strain, FLOAT, .value = {0.1}, .min = 0.001, .max = 100,
           .help =
               "The most that speed may differ across a cell, as a share of the speed of a wave as long as the tank."),
    SIZING(camera, BOOL, .help = "Lets the surface coarsen, whatever its curvature, outside the scene's camera."),
    SHOW(surface, BOOL, .value = {1}, .help = "Draws the surface and its spray."),
    SHOW(particles, BOOL, .help = "Draws the particles instead, coloured by size."),
    SHOW(mesh, BOOL, .help = "Cuts the liquid open, and draws the mesh coloured by level."),
    SHOW(arrows, BOOL, .help = "Cuts the liquid open, and draws its velocity."),
    SHOW(cut, FLOAT, .value = {0.5}, .max = 1, .help = "Where the cut lies, from the back of the tank to the front."),
};

const hg_type hg_liquid_section_type = {
    .name = "liquid",
    .help = "The liquid solver: FLIP on a graded tetrahedral mesh.",
    .flags = HG_TYPE_SECTION,
    .params = HG_PARAM_TABLE(hg_liquid_settings, settings_rows),
};

#define OWN(field, kind, ...) HG_PARAM(hg_liquid_params, field, kind, __VA_ARGS__)

static const hg_param object_rows[] = {
    OWN(viscosity, FLOAT, .value = {0.001}, .max = 1e5, .unit = "Pa s", .group = "material",
        .flags = HG_PARAM_LIVE | HG_PARAM_LOGARITHMIC, .help = "Water has 0.001, olive oil 0.08 and honey about 20."),
    OWN(surface_tension, FLOAT, .value = {0.0728}, .max = 1000, .unit = "N/m", .group = "material",
        .flags = HG_PARAM_LIVE, .help = "What pulls drops round. It matters below a few centimetres."),
    OWN(fuel, BOOL, .group = "material", .help = "Its vapour burns, as the fire's fuel. Otherwise it makes steam."),
    OWN(boiling_point, FLOAT, .value = {373}, .min = 1, .max = 5000, .unit = "K", .group = "material",
        .flags = HG_PARAM_ADVANCED, .help = "Gas hotter than this vaporises it."),
    OWN(latent_heat, FLOAT, .value = {2.6e6}, .min = 1e3, .max = 1e8, .unit = "J/kg", .group = "material",
        .flags = HG_PARAM_ADVANCED | HG_PARAM_LOGARITHMIC,
        .help = "The heat that warms and vaporises it. Left out, a fuel has that of heptane."),
    OWN(flow, FLOAT, .max = 1e6, .unit = "m³/s", .group = "source", .flags = HG_PARAM_LIVE | HG_PARAM_LOGARITHMIC,
        .help = "Makes it a nozzle, which emits this much at its velocity instead of filling its shape."),
    OWN(drain, BOOL, .group = "source", .help = "Removes the liquid that enters its shape, instead of making any."),
};

static const hg_default water[] = {
    {"density", {1000}},          {"look.color", {1, 1, 1}},
    {"look.roughness", {0.03}},   {"look.transmission", {1}},
    {"look.refraction", {1.333}}, {"look.absorption", {2.2, 0.55, 0.3}},
    {"look.variation", {0}},      {NULL},
};

const hg_type hg_liquid_type = {
    .name = "liquid",
    .help = "A fill of liquid; or a nozzle that emits one; or a drain.",
    .flags = HG_TYPE_FILLED,
    .params = HG_PARAM_TABLE(hg_liquid_params, object_rows),
    .defaults = water,
};

hg_liquid_role hg_liquid_role_of(const hg_object *object) {
    if (!object || object->type != &hg_liquid_type) return HG_LIQUID_NONE;
    if (hg_liquid_params_of(object)->drain) return HG_LIQUID_DRAIN;
    return hg_object_stated(object, "flow") ? HG_LIQUID_NOZZLE : HG_LIQUID_FILL;
}
