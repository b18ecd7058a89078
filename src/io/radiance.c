/* Reads Radiance pictures (Ward, "Real Pixels", Graphics Gems II): three mantissas and a shared exponent. */
#include "core/math.h"
#include "core/memory.h"
#include "io/file.h"
#include "io/image.h"

#include <stdlib.h>
#include <string.h>

typedef struct reader {
    const uint8_t *at, *end;
} reader;

static bool read_line(reader *in, char line[256]) {
    const uint8_t *newline = memchr(in->at, '\n', (size_t)(in->end - in->at));
    if (!newline) return false;
    snprintf(line, 256, "%.*s", (int)HG_MIN(newline - in->at, 255), (const char *)in->at);
    line[strcspn(line, "\r")] = 0;
    in->at = newline + 1;
    return true;
}

/* A coded row holds each channel in turn, as runs of one byte and stretches of different ones. */
static bool read_channel(reader *in, uint8_t *row, size_t width) {
    for (size_t x = 0; x < width;) {
        if (in->end - in->at < 2) return false;
        size_t count = *in->at++;
        bool run = count > 128;
        count -= run ? 128 : 0;
        if (!count || count > width - x || (!run && count > (size_t)(in->end - in->at))) return false;
        for (size_t i = 0; i < count; i++) row[4 * x++] = in->at[run ? 0 : i];
        in->at += run ? 1 : count;
    }
    return true;
}

static bool read_row(reader *in, uint8_t *row, size_t width) {
    size_t left = (size_t)(in->end - in->at);
    if (left >= 4 && width >= 8 && in->at[0] == 2 && in->at[1] == 2 && (size_t)(in->at[2] << 8 | in->at[3]) == width) {
        in->at += 4;
        return read_channel(in, row, width) && read_channel(in, row + 1, width) && read_channel(in, row + 2, width) &&
               read_channel(in, row + 3, width);
    }
    if (left < 4 * width) return false;
    memcpy(row, in->at, 4 * width);
    in->at += 4 * width;
    return true;
}

static hg_status read_header(reader *in, hg_image *image, bool *bottom_up) {
    char line[256], *end;
    if (!read_line(in, line) || strncmp(line, "#?", 2) != 0)
        return hg_fail(HG_ERROR_IO, "it is not a Radiance picture");
    while (read_line(in, line) && line[0])
        if (strstr(line, "FORMAT=32-bit_rle_xyze")) return hg_fail(HG_ERROR_IO, "it holds XYZ colours: save it as RGB");
    bool sized = read_line(in, line) && (line[0] == '-' || line[0] == '+') && line[1] == 'Y';
    long height = sized ? strtol(line + 2, &end, 10) : 0,
         width = sized && strncmp(end, " +X", 3) == 0 ? strtol(end + 3, NULL, 10) : 0;
    if (width < 1 || height < 1 || width > HG_MAX_IMAGE_SIDE || height > HG_MAX_IMAGE_SIDE ||
        (uint64_t)width * (uint64_t)height > HG_MAX_IMAGE_PIXELS)
        return hg_fail(HG_ERROR_IO, "its size line must read \"-Y height +X width\", with at most %d a side",
                       HG_MAX_IMAGE_SIDE);
    /* The best that runs can do is 127 pixels in 8 bytes. */
    if ((uint64_t)width * (uint64_t)height / 16 > (uint64_t)(in->end - in->at))
        return hg_fail(HG_ERROR_IO, "it is cut short");
    *image = (hg_image){NULL, (uint32_t)width, (uint32_t)height};
    *bottom_up = line[0] == '+';
    return HG_OK;
}

hg_status hg_radiance_decode(const uint8_t *data, size_t size, hg_image *image) {
    reader in = {data, data + size};
    bool bottom_up = false;
    HG_TRY(read_header(&in, image, &bottom_up));
    size_t width = image->width;
    float *pixels = hg_alloc(width * image->height, 4 * sizeof(float));
    uint8_t *row = hg_alloc(width, 4);
    hg_status status = pixels && row ? HG_OK : hg_fail_memory();
    for (size_t y = 0; y < image->height && status == HG_OK; y++) {
        if (!read_row(&in, row, width)) status = hg_fail(HG_ERROR_IO, "it is cut short or damaged at row %zu", y + 1);
        float *out = pixels + 4 * width * (bottom_up ? image->height - 1 - y : y);
        for (size_t i = 0; i < 4 * width; i++)
            out[i] = i % 4 == 3 ? 1 : row[i | 3] ? ldexpf(row[i], row[i | 3] - 136) : 0;
    }
    hg_free(row);
    if (status != HG_OK) hg_free(pixels);
    image->pixels = status == HG_OK ? pixels : NULL;
    return status;
}

hg_status hg_image_read_hdr(const char *path, hg_image *image) {
    if (hg_same_name(hg_path_extension(path), "exr")) return hg_exr_read(path, image);
    if (!hg_same_name(hg_path_extension(path), "hdr") && !hg_same_name(hg_path_extension(path), "pic"))
        return hg_fail(HG_ERROR_IO, "cannot read %s: an environment map is an .hdr or .exr file", path);
    char *data;
    size_t size;
    HG_TRY(hg_file_read(path, (size_t)1 << 30, &data, &size));
    hg_status status = hg_radiance_decode((const uint8_t *)data, size, image);
    hg_free(data);
    return status == HG_OK ? HG_OK : hg_fail(status, "cannot read %s: %s", path, hg_last_error());
}
