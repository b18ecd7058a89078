#include "core/memory.h"
#include "io/file.h"
#include "io/image.h"

#include <png.h>

hg_status hg_png_encode(hg_image image, hg_text *encoded) {
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    if (!hg_array_grow(&encoded->data, &encoded->capacity, encoded->length + size, 1)) return hg_fail_memory();
    if (!png_image_write_to_memory(&png, encoded->data + encoded->length, &size, 0, image.pixels, 0, NULL))
        return hg_fail(HG_ERROR_IO, "cannot encode a PNG: %s", png.message);
    encoded->length += size;
    return HG_OK;
}

hg_status hg_png_write(const char *path, hg_image image) {
    hg_text encoded = {0};
    hg_status status = hg_png_encode(image, &encoded);
    if (status == HG_OK) return hg_file_write_text(path, &encoded);
    hg_free(encoded.data);
    return status;
}

hg_status hg_png_read(const char *path, hg_image *image) {
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        return hg_fail(HG_ERROR_IO, "cannot read %s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    *image = (hg_image){hg_alloc((size_t)png.width * png.height, 4), png.width, png.height};
    if (image->pixels && png_image_finish_read(&png, NULL, image->pixels, 0, NULL)) return HG_OK;
    hg_status status = image->pixels ? hg_fail(HG_ERROR_IO, "cannot read %s: %s", path, png.message) : hg_fail_memory();
    png_image_free(&png);
    hg_free(image->pixels);
    image->pixels = NULL;
    return status;
}
