/* The built-in surroundings. Each is painted into a map, whose light is then measured exactly as a user's would be. */
#ifndef HG_RENDER_SKIES_H
#define HG_RENDER_SKIES_H

#include "exchange/stage.h"
#include "render/environment.h"

/* A glowing rectangle in the sky: a soft box, a window or the sun. */
typedef struct hg_sky_panel {
    hg_vec3 direction, radiance;
    hg_vec2 size; /* Half of it, in radians. */
    float softness;
    bool panes;
} hg_sky_panel;

typedef struct hg_sky {
    hg_vec3 zenith, horizon, ground;
    float height;        /* The sine of the elevation at which the horizon's colour has mostly gone. */
    hg_vec3 halo, cloud; /* Around the first panel; and of clouds, or zero for none. */
    hg_sky_panel panels[4];
    hg_floor_kind floor;
    float sparkle;
    hg_vec3 floor_shade; /* Multiplies the colour of a floor that is not wood or sand. */
    hg_vec3 stain;       /* The share of its colour that a wooden floor loses. */
    float floor_reach;   /* In the scene's radii. */
    float varnish;
    uint32_t bulbs; /* Strings of small lights round the horizon, far out of focus. */
} hg_sky;

extern const hg_sky hg_skies[]; /* By hg_stage_kind. */

hg_status hg_sky_paint(hg_stage_kind kind, hg_environment *map);

#endif
