/* A flipbook's sheets as PNG files, with a JSON file beside them for the figures that a shader needs. */
#include "io/output.h"
#include "render/sheets.h"

static hg_sheets sheets_of(const hg_export *settings) {
    return (hg_sheets){settings->width, settings->height, settings->columns,     settings->rows,       settings->sheets,
                       settings->fps,   settings->loop,   settings->premultiply, settings->flip_motion};
}

uint32_t hg_flipbook_frames(const hg_export *settings) {
    hg_sheets sheets = sheets_of(settings);
    return hg_sheets_frames(&sheets);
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

/* A record holds the cell of each sheet in turn, as four floats a pixel. */
static hg_status record_cell(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    if (!(frame->needs & HG_NEED_FLIPBOOK)) return HG_OK;
    const hg_image *cell = &frame->images[HG_IMAGE_CELL];
    size_t pixels = (size_t)cell->width * cell->height;
    for (const uint8_t *p = cell->pixels; p < (const uint8_t *)cell->pixels + 4 * pixels; p += 4) {
        hg_vec4 color = hg_sheets_color(p);
        hg_text_append(record, (const char *)&color, sizeof color);
    }
    for (uint32_t sheet = HG_OUTPUT_PICTURE + 1; sheet < settings->sheets; sheet++)
        hg_text_append(record, cell[sheet].pixels, pixels * sizeof(hg_vec4));
    return HG_OK;
}

static hg_status gather(const hg_export *settings, hg_output *output, hg_sheets *sheets) {
    size_t pixels = (size_t)(settings->width / settings->columns) * (settings->height / settings->rows);
    hg_text record = {0};
    hg_status status = HG_OK;
    hg_output_rewind(output);
    for (uint32_t frame = 1, used = 0; frame <= settings->frames && (status = hg_output_next(output, &record)) == HG_OK;
         frame++) {
        if (record.length != pixels * sheets->count * sizeof(hg_vec4) || used == hg_sheets_frames(sheets)) continue;
        for (hg_render_output sheet = 0; sheet < sheets->count; sheet++)
            hg_sheets_add(sheets, sheet, used, (const hg_vec4 *)(const void *)record.data + sheet * pixels);
        used++;
    }
    hg_free(record.data);
    hg_sheets_end(sheets);
    return status;
}

static hg_status write_sheets(const hg_sheets *sheets, const char *path, uint8_t *bytes) {
    static const char *const suffixes[HG_SHEET_COUNT] = {"", "_positive", "_negative", "_motion"};
    char beside[HG_PATH_SIZE];
    for (hg_render_output sheet = 0; sheet < sheets->count; sheet++) {
        hg_sheets_encode(sheets, sheet, bytes);
        hg_path_vary(path, suffixes[sheet], NULL, beside);
        HG_TRY(hg_png_write(beside, (hg_image){bytes, sheets->width, sheets->height}));
    }
    hg_text figures = {0};
    hg_sheets_describe(sheets, &figures);
    hg_path_vary(path, "", "json", beside);
    return hg_file_write_text(beside, &figures);
}

static hg_status finish_flipbook(const hg_export *settings, hg_output *output) {
    hg_sheets sheets = sheets_of(settings);
    uint8_t *bytes = hg_alloc((size_t)settings->width * settings->height, 4);
    hg_status status = bytes ? hg_sheets_begin(&sheets) : hg_fail_memory();
    if (status == HG_OK) status = gather(settings, output, &sheets);
    if (status == HG_OK) status = write_sheets(&sheets, output->path, bytes);
    hg_free(sheets.texels);
    hg_free(bytes);
    return status;
}

const hg_output_kind hg_flipbook_output = {"png", HG_NEED_FLIPBOOK, .record = record_cell, .finish = finish_flipbook,
                                           .check = check_flipbook};
