/* Draws the pictures of a bake: its camera, supersampling and motion blur. */
#ifndef HG_CLI_SHOTS_H
#define HG_CLI_SHOTS_H

#include "cli/common.h"
#include "io/output.h"

typedef struct shots {
    hg_renderer *renderer;
    uint32_t width, height, sheets, samples, flags;
    double shutter;    /* Seconds. */
    hg_camera framing; /* From the start of the run, and kept unless the scene states a camera. */
    hg_vec3 followed;  /* Where the object that the camera follows was then. */
} shots;

/* Call it at time zero, also when the run will be resumed. */
hg_status shots_begin(shots *self, hg_world *world, const char *scene, const options *given, const hg_export *settings,
                      uint32_t needs);
/* Sets the frame's camera, draws what it needs, and starts reading that. */
hg_status shots_take(const shots *self, hg_world *world, double offset, hg_frame *frame);

#endif
