/* Capitals drawn with a round pen, for labels inside a headset, where no shell can draw. */
#ifndef HG_SANDBOX_LETTERING_H
#define HG_SANDBOX_LETTERING_H

#include "core/math.h"

/* A rectangle of an RGBA image. */
typedef struct hg_canvas {
    uint8_t *pixels;
    size_t stride; /* Bytes a row. */
    uint32_t width, height;
} hg_canvas;

/* Centres one line of white text, `height` pixels tall or as much less as fits. Other characters leave a space. */
void hg_letter(hg_canvas canvas, const char *text, float height);

#endif
