/* Flipbooks for game engines: the picture, motion vectors and six-way lighting as sheets of equal cells, which start
 * at the top left and run across, then down. A JSON file beside them gives the figures that a shader needs. */
#include "io/output.h"

#include <string.h>

enum { SHEET_COLOR, SHEET_POSITIVE, SHEET_NEGATIVE, SHEET_MOTION, SHEET_COUNT };

static uint32_t cell_count(const hg_export *settings) { return settings->columns * settings->rows; }

/* A loop has a further quarter of its frames, which fade into its start. */
uint32_t hg_flipbook_frames(const hg_export *settings) {
    return cell_count(settings) + (settings->loop ? hg_ceil_div(cell_count(settings), 4) : 0);
}

static hg_status check_flipbook(const hg_export *settings, const char *path) {
    if (settings->width % settings->columns || settings->height % settings->rows ||
        settings->width < 4 * settings->columns || settings->height < 4 * settings->rows)
        return hg_fail(HG_ERROR_INVALID,
                       "%s: %ux%u pixels do not divide into %ux%u cells of at least 4 pixels; change --size", path,
                       settings->width, settings->height, settings->columns, settings->rows);
    if (settings->frames >= hg_flipbook_frames(settings)) return HG_OK;
    return hg_fail(HG_ERROR_INVALID, "%s needs at least %u frames, and the run has %u", path,
                   hg_flipbook_frames(settings), settings->frames);
}

/* A record holds the cell of each sheet in turn, as four floats a pixel. Colour is premultiplied, so that it fades. */
static hg_status record_cell(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    (void)settings;
    if (!(frame->needs & HG_NEED_FLIPBOOK)) return HG_OK;
    const hg_image *cell = &frame->images[HG_IMAGE_CELL];
    size_t pixels = (size_t)cell->width * cell->height;
    for (const uint8_t *p = cell->pixels; p < (const uint8_t *)cell->pixels + 4 * pixels; p += 4) {
        float alpha = (float)p[3] / 255;
        hg_vec4 color = hg_v4(hg_scale(hg_v3(p[0], p[1], p[2]), alpha / 255), alpha);
        hg_text_append(record, (const char *)&color, sizeof color);
    }
    for (int sheet = SHEET_POSITIVE; sheet < SHEET_COUNT; sheet++)
        hg_text_append(record, cell[sheet].pixels, pixels * sizeof(hg_vec4));
    return HG_OK;
}

/* Adds a frame to its cell in every sheet, leaving a border of one empty pixel. */
static void add_frame(const hg_export *settings, uint32_t frame, const float *record, float *sheets) {
    size_t width = settings->width / settings->columns, height = settings->height / settings->rows;
    uint32_t fading = hg_flipbook_frames(settings) - cell_count(settings), cell = frame % cell_count(settings);
    float rising = cell < fading ? (float)cell / (float)fading : 1, weight = frame == cell ? rising : 1 - rising;
    for (size_t sheet = 0; sheet < SHEET_COUNT; sheet++)
        for (size_t y = 1; y + 1 < height; y++) {
            const float *from = record + 4 * width * (sheet * height + y);
            float *to =
                sheets + 4 * (settings->width * (sheet * settings->height + cell / settings->columns * height + y) +
                              cell % settings->columns * width);
            for (size_t i = 4; i + 4 < 4 * width; i++) to[i] += weight * from[i];
        }
}

static hg_status gather(const hg_export *settings, hg_output *output, float *sheets) {
    size_t bytes = (size_t)settings->width * settings->height / cell_count(settings) * SHEET_COUNT * sizeof(hg_vec4);
    hg_text record = {0};
    hg_status status = HG_OK;
    hg_output_rewind(output);
    for (uint32_t frame = 1, used = 0; frame <= settings->frames && (status = hg_output_next(output, &record)) == HG_OK;
         frame++)
        if (record.length == bytes && used < hg_flipbook_frames(settings))
            add_frame(settings, used++, (const void *)record.data, sheets);
    hg_free(record.data);
    return status;
}

/* The greatest size of the channels whose bits are set. */
static float greatest_of(const float *sheet, size_t pixels, unsigned channels) {
    float greatest = 1e-6f;
    for (size_t i = 0; i < 4 * pixels; i++)
        if (channels >> (i % 4) & 1) greatest = fmaxf(greatest, fabsf(sheet[i]));
    return greatest;
}

typedef struct ranges {
    float light, emission, speed;
} ranges;

static hg_vec4 encode(const hg_export *settings, int sheet, hg_vec4 value, ranges range) {
    switch (sheet) {
    case SHEET_COLOR:
        return settings->premultiply || value.w <= 0 ? value : hg_v4(hg_scale(hg_xyz(value), 1 / value.w), value.w);
    case SHEET_POSITIVE: return hg_v4(hg_scale(hg_xyz(value), 1 / range.light), value.w);
    case SHEET_NEGATIVE: return hg_v4(hg_scale(hg_xyz(value), 1 / range.light), value.w / range.emission);
    default:
        return (hg_vec4){(128 + 127 * value.x / range.speed) / 255,
                         (128 + (settings->flip_motion ? -127 : 127) * value.y / range.speed) / 255, 0, 1};
    }
}

static hg_status write_description(const hg_export *settings, const char *path, ranges range) {
    hg_text out = {0};
    hg_put_open(&out, NULL, '{');
    hg_put_number(&out, "columns", settings->columns);
    hg_put_number(&out, "rows", settings->rows);
    hg_put_number(&out, "fps", settings->fps);
    hg_put_bool(&out, "loop", settings->loop);
    hg_put_string(&out, "alpha", settings->premultiply ? "premultiplied" : "straight");
    hg_put_string(&out, "motion_green", settings->flip_motion ? "down" : "up");
    hg_put_number(&out, "motion_scale", (float)(range.speed / settings->fps));
    hg_put_number(&out, "light_scale", range.light);
    hg_put_number(&out, "emission_scale", range.emission);
    hg_text_add(&out, "}\n");
    char beside[HG_PATH_SIZE];
    hg_path_vary(path, "", "json", beside);
    return hg_file_write_text(beside, &out);
}

static hg_status write_sheets(const hg_export *settings, const char *path, const float *sheets, uint8_t *bytes) {
    static const char *const suffixes[SHEET_COUNT] = {"", "_positive", "_negative", "_motion"};
    size_t pixels = (size_t)settings->width * settings->height;
    ranges range = {fmaxf(1, greatest_of(sheets + 4 * pixels * SHEET_POSITIVE, 2 * pixels, 7)),
                    greatest_of(sheets + 4 * pixels * SHEET_NEGATIVE, pixels, 8),
                    greatest_of(sheets + 4 * pixels * SHEET_MOTION, pixels, 3)};
    for (int sheet = 0; sheet < SHEET_COUNT; sheet++) {
        for (size_t p = 0; p < pixels; p++) {
            const float *from = sheets + 4 * (pixels * (size_t)sheet + p);
            hg_vec4 value = encode(settings, sheet, (hg_vec4){from[0], from[1], from[2], from[3]}, range);
            float channels[4] = {value.x, value.y, value.z, value.w};
            for (size_t i = 0; i < 4; i++) bytes[4 * p + i] = (uint8_t)lrintf(255 * HG_CLAMP(channels[i], 0, 1));
        }
        char beside[HG_PATH_SIZE];
        hg_path_vary(path, suffixes[sheet], NULL, beside);
        HG_TRY(hg_png_write(beside, (hg_image){bytes, settings->width, settings->height}));
    }
    return write_description(settings, path, range);
}

static hg_status finish_flipbook(const hg_export *settings, hg_output *output) {
    size_t pixels = (size_t)settings->width * settings->height;
    float *sheets = hg_alloc(pixels, SHEET_COUNT * sizeof(hg_vec4));
    uint8_t *bytes = hg_alloc(pixels, 4);
    hg_status status = sheets && bytes ? gather(settings, output, sheets) : hg_fail_memory();
    if (status == HG_OK) status = write_sheets(settings, output->path, sheets, bytes);
    hg_free(sheets);
    hg_free(bytes);
    return status;
}

const hg_output_kind hg_flipbook_output = {"png", HG_NEED_FLIPBOOK, .record = record_cell, .finish = finish_flipbook,
                                           .check = check_flipbook};
