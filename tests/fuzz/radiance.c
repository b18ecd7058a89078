/* libFuzzer target: any bytes decode to a whole picture of finite, non-negative light, or fail. */
#include "io/image.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    hg_image image;
    if (hg_radiance_decode(data, size, &image) != HG_OK) return 0;
    const float *pixels = image.pixels;
    for (size_t i = 0; i < 4 * (size_t)image.width * image.height; i++)
        if (!isfinite(pixels[i]) || pixels[i] < 0) abort();
    hg_free(image.pixels);
    return 0;
}
