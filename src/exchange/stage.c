#include "exchange/stage.h"

#define ROW(type, section, field, kind, ...)                                                                           \
    HG_PARAM(type, field, kind, .flags = HG_PARAM_LIVE, .group = (section), __VA_ARGS__)

#define CAMERA(...) ROW(hg_camera_settings, "camera", __VA_ARGS__)
static const hg_param camera_rows[] = {
    CAMERA(position, VEC3, .min = -1e6, .max = 1e6, .unit = "m",
           .help = "Where the camera is. While it equals the target, the scene is framed automatically."),
    CAMERA(target, VEC3, .min = -1e6, .max = 1e6, .unit = "m", .help = "What the camera looks at."),
    CAMERA(fov, FLOAT, .value = {35}, .min = 1, .max = 150, .unit = "°", .help = "Vertical field of view."),
    CAMERA(follow, TEXT, .help = "The name of an object that the sandbox's camera keeps in view."),
};

const hg_type hg_camera_type = {.name = "camera",
                                .help = "Where the scene is seen from.",
                                .flags = HG_TYPE_SECTION,
                                .params = HG_PARAM_TABLE(hg_camera_settings, camera_rows)};

static const char *const stage_names[] = {"auto", "dark", "studio", "sky", "dusk", "table", NULL};
static const char *const floor_names[] = {"auto", "none", "plain", "concrete", "tiles", "wood", "sand", NULL};
static const char *const quality_names[] = {"auto", "low", "medium", "high", "ultra", NULL};
const char *const hg_debug_view_names[] = {"none",        "temperature", "heat",     "soot", "equivalence",
                                           "flame-alpha", "blackbody",   "emission", NULL};

#define STAGE(...) ROW(hg_render_settings, "stage", __VA_ARGS__)
#define PICTURE(...) ROW(hg_render_settings, "picture", __VA_ARGS__)
static const hg_param render_rows[] = {
    STAGE(stage, CHOICE, .choices = stage_names,
          .help = "The surroundings and their light. Auto is dark for fire, dusk for fire among other matter, a table "
                  "for small jelly, the sky for large scenes, and otherwise the studio."),
    STAGE(floor, CHOICE, .choices = floor_names, .help = "What the floor is made of. Auto suits the stage."),
    STAGE(floor_tint, COLOR, .value = {1, 1, 1}, .max = 4, .help = "Multiplies the floor's colour."),
    HG_PARAM(hg_render_settings, environment, TEXT, .flags = HG_PARAM_PATH, .group = "stage",
             .help = "An equirectangular HDR or EXR file that lights the scene instead of the stage."),
    STAGE(light, FLOAT, .value = {1}, .max = 20, .help = "Strength of the main light."),
    STAGE(light_angle, FLOAT, .min = -360, .max = 360, .unit = "°",
          .help = "Turns the surroundings and their light about the vertical."),
    STAGE(ambient, FLOAT, .value = {1}, .max = 20, .help = "Strength of all the other light from the surroundings."),
    STAGE(firelight, FLOAT, .value = {1}, .max = 20, .help = "Strength of the light that fire casts on the scene."),
    STAGE(shadows, BOOL, .value = {1}, .help = "Whether the main light casts shadows."),
    STAGE(occlusion, BOOL, .value = {1}, .help = "Whether creases and contacts are darkened. Not at the low tier."),
    PICTURE(exposure, FLOAT, .value = {1}, .min = 0.001, .max = 100, .help = "Multiplies all light."),
    PICTURE(contrast, FLOAT, .value = {1.3}, .min = 0.5, .max = 2,
            .help = "Deepens shadows, as a power about middle grey. 1 is plain AgX."),
    PICTURE(saturation, FLOAT, .value = {1.25}, .max = 2, .help = "Of colours. 1 is plain AgX."),
    PICTURE(bloom, FLOAT, .value = {0.04}, .max = 1, .help = "The share of light that spreads as glare."),
    PICTURE(vignette, FLOAT, .value = {0.3}, .max = 1, .help = "How much darker the corners are."),
    PICTURE(defocus, FLOAT, .max = 0.03,
            .help = "Depth of field: the radius of the blur of far things, over the picture's height. It focuses on "
                    "what the camera follows, or on its target. Not at the low tier, nor in a headset."),
    PICTURE(transparent, BOOL, .help = "Leaves the background clear, with a floor that only catches shadows."),
    PICTURE(quality, CHOICE, .choices = quality_names, .help = "The tier for drawing. Auto is that of the simulation."),
    PICTURE(debug, CHOICE, .choices = hg_debug_view_names, .help = "Shows one link of the fire's shading chain."),
};

const hg_type hg_render_type = {.name = "render",
                                .help = "How the scene is lit and drawn.",
                                .flags = HG_TYPE_SECTION,
                                .params = HG_PARAM_TABLE(hg_render_settings, render_rows)};

#define AUDIO(...) ROW(hg_audio_settings, "audio", __VA_ARGS__)
static const hg_param audio_rows[] = {
    AUDIO(volume, FLOAT, .value = {1}, .max = 4, .help = "Multiplies all sound, before the limiter."),
    AUDIO(music, BOOL, .help = "Plays a small synthesised tune."),
};

const hg_type hg_audio_type = {.name = "audio",
                               .help = "How the scene sounds.",
                               .flags = HG_TYPE_SECTION,
                               .params = HG_PARAM_TABLE(hg_audio_settings, audio_rows)};
