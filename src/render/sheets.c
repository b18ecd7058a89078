#include "render/sheets.h"

#include "core/memory.h"

static uint32_t cell_count(const hg_sheets *sheets) { return sheets->columns * sheets->rows; }
static size_t pixel_count(const hg_sheets *sheets) { return (size_t)sheets->width * sheets->height; }

uint32_t hg_sheets_frames(const hg_sheets *sheets) {
    return cell_count(sheets) + (sheets->loop ? hg_ceil_div(cell_count(sheets), 4) : 0);
}

hg_status hg_sheets_begin(hg_sheets *sheets) {
    sheets->texels = hg_alloc(pixel_count(sheets), sheets->count * sizeof *sheets->texels);
    return sheets->texels ? HG_OK
                          : hg_fail(HG_ERROR_CAPACITY, "there is no memory for sheets of %ux%u: make them smaller",
                                    sheets->width, sheets->height);
}

hg_vec4 hg_sheets_color(const uint8_t straight[4]) {
    float alpha = (float)straight[3] / 255;
    return hg_v4(hg_scale(hg_v3(straight[0], straight[1], straight[2]), alpha / 255), alpha);
}

void hg_sheets_add(hg_sheets *sheets, hg_render_output sheet, uint32_t frame, const hg_vec4 *cell) {
    size_t width = sheets->width / sheets->columns, height = sheets->height / sheets->rows;
    uint32_t fading = hg_sheets_frames(sheets) - cell_count(sheets), index = frame % cell_count(sheets);
    float rising = index < fading ? (float)index / (float)fading : 1, weight = frame == index ? rising : 1 - rising;
    hg_vec4 *corner = sheets->texels + sheet * pixel_count(sheets) + index / sheets->columns * height * sheets->width +
                      index % sheets->columns * width;
    for (size_t y = 1; y + 1 < height; y++)
        for (size_t x = 1; x + 1 < width; x++) {
            hg_vec4 from = cell[y * width + x], *to = &corner[y * sheets->width + x];
            *to = hg_v4(hg_madd(hg_xyz(*to), hg_xyz(from), weight), to->w + weight * from.w);
        }
}

void hg_sheets_end(hg_sheets *sheets) {
    size_t pixels = pixel_count(sheets);
    sheets->light = 1;
    sheets->emission = sheets->speed = 1e-6f;
    for (size_t p = 0; p < pixels && sheets->count == HG_SHEET_COUNT; p++) {
        hg_vec4 positive = sheets->texels[HG_OUTPUT_SIX_WAY_POSITIVE * pixels + p];
        hg_vec4 negative = sheets->texels[HG_OUTPUT_SIX_WAY_NEGATIVE * pixels + p];
        hg_vec4 motion = sheets->texels[HG_OUTPUT_MOTION * pixels + p];
        sheets->light = fmaxf(sheets->light, hg_greatest(hg_max3(hg_xyz(positive), hg_xyz(negative))));
        sheets->emission = fmaxf(sheets->emission, negative.w);
        sheets->speed = fmaxf(sheets->speed, fmaxf(fabsf(motion.x), fabsf(motion.y)));
    }
}

static hg_vec4 encode(const hg_sheets *sheets, hg_render_output sheet, hg_vec4 value) {
    switch (sheet) {
    case HG_OUTPUT_PICTURE:
        return sheets->premultiply || value.w <= 0 ? value : hg_v4(hg_scale(hg_xyz(value), 1 / value.w), value.w);
    case HG_OUTPUT_SIX_WAY_POSITIVE: return hg_v4(hg_scale(hg_xyz(value), 1 / sheets->light), value.w);
    case HG_OUTPUT_SIX_WAY_NEGATIVE:
        return hg_v4(hg_scale(hg_xyz(value), 1 / sheets->light), value.w / sheets->emission);
    default:
        return (hg_vec4){(128 + 127 * value.x / sheets->speed) / 255,
                         (128 + (sheets->flip_motion ? -127 : 127) * value.y / sheets->speed) / 255, 0, 1};
    }
}

void hg_sheets_encode(const hg_sheets *sheets, hg_render_output sheet, uint8_t *bytes) {
    for (size_t p = 0; p < pixel_count(sheets); p++) {
        hg_vec4 value = encode(sheets, sheet, sheets->texels[sheet * pixel_count(sheets) + p]);
        float channels[4] = {value.x, value.y, value.z, value.w};
        for (size_t i = 0; i < 4; i++) bytes[4 * p + i] = (uint8_t)lrintf(255 * HG_CLAMP(channels[i], 0, 1));
    }
}

void hg_sheets_describe(const hg_sheets *sheets, hg_text *out) {
    hg_put_open(out, NULL, '{');
    hg_put_number(out, "columns", sheets->columns);
    hg_put_number(out, "rows", sheets->rows);
    hg_put_number(out, "fps", sheets->fps);
    hg_put_bool(out, "loop", sheets->loop);
    hg_put_string(out, "alpha", sheets->premultiply ? "premultiplied" : "straight");
    hg_put_string(out, "motion_green", sheets->flip_motion ? "down" : "up");
    hg_put_number(out, "motion_scale", (float)(sheets->speed / sheets->fps));
    hg_put_number(out, "light_scale", sheets->light);
    hg_put_number(out, "emission_scale", sheets->emission);
    hg_text_add(out, "}\n");
}
