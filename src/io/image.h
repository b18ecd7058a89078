/* Pictures: four channels a pixel, top row first. */
#ifndef HG_IO_IMAGE_H
#define HG_IO_IMAGE_H

#include "core/text.h"

#define HG_MAX_IMAGE_SIDE 32768
#define HG_MAX_IMAGE_PIXELS (1u << 28)

typedef struct hg_image {
    void *pixels; /* Bytes for PNG, and floats for the others. What a reader gives is for hg_free. */
    uint32_t width, height;
} hg_image;

hg_status hg_png_encode(hg_image image, hg_text *encoded);
hg_status hg_png_write(const char *path, hg_image image);
hg_status hg_png_read(const char *path, hg_image *image);

/* Half floats with ZIP compression. */
hg_status hg_exr_write(const char *path, hg_image image);
hg_status hg_exr_read(const char *path, hg_image *image);
/* Radiance's RGBE format, plain or run-length coded. */
hg_status hg_radiance_decode(const uint8_t *data, size_t size, hg_image *image);
/* Either of those two, by its extension. */
hg_status hg_image_read_hdr(const char *path, hg_image *image);

#endif
