/* Flipbooks for game engines: the picture, six-way lighting and motion vectors as sheets of equal cells, which start
 * at the top left and run across, then down. */
#ifndef HG_RENDER_SHEETS_H
#define HG_RENDER_SHEETS_H

#include "core/math.h"
#include "core/text.h"
#include "hearthglass/render.h"

#define HG_SHEET_COUNT 4 /* One for each hg_render_output. */

typedef struct hg_sheets {
    uint32_t width, height, columns, rows;
    uint32_t count; /* 1 for the picture alone, or HG_SHEET_COUNT. */
    double fps;
    bool loop, premultiply, flip_motion;
    /* The caller leaves these zero, and frees `texels`. */
    hg_vec4 *texels;
    float light, emission, speed;
} hg_sheets;

/* A loop has a further quarter of its frames, which fade into its start. */
uint32_t hg_sheets_frames(const hg_sheets *sheets);
hg_status hg_sheets_begin(hg_sheets *sheets);
/* A pixel of a picture, as hg_sheets_add takes it: premultiplied, so that it fades. */
hg_vec4 hg_sheets_color(const uint8_t straight[4]);
/* Adds a frame, counted from 0, to its cell. The cell keeps a border of one empty pixel. */
void hg_sheets_add(hg_sheets *sheets, hg_render_output sheet, uint32_t frame, const hg_vec4 *cell);
/* Finds the scales, once every frame is in. */
void hg_sheets_end(hg_sheets *sheets);
/* As 8-bit RGBA. */
void hg_sheets_encode(const hg_sheets *sheets, hg_render_output sheet, uint8_t *bytes);
/* The figures that a shader needs, as JSON. */
void hg_sheets_describe(const hg_sheets *sheets, hg_text *out);

#endif
