/* A shim over the OpenEXR library. */
extern "C" {
#include "core/memory.h"
#include "io/file.h"
#include "io/image.h"
}

#include <ImfRgbaFile.h>
#include <algorithm>
#include <vector>

hg_status hg_exr_write(const char *path, hg_image image) {
    char draft[HG_PATH_SIZE];
    hg_file_draft(path, draft);
    try {
        const auto *from = static_cast<const float *>(image.pixels);
        auto channel = [from](size_t i) { return std::min(from[i], static_cast<float>(HALF_MAX)); };
        std::vector<Imf::Rgba> halves(size_t{image.width} * image.height);
        for (size_t i = 0; i < halves.size(); i++)
            halves[i] = Imf::Rgba(channel(4 * i), channel(4 * i + 1), channel(4 * i + 2), channel(4 * i + 3));
        Imf::RgbaOutputFile file(draft, static_cast<int>(image.width), static_cast<int>(image.height), Imf::WRITE_RGBA);
        file.setFrameBuffer(halves.data(), 1, image.width);
        file.writePixels(static_cast<int>(image.height));
    } catch (const std::exception &error) {
        return hg_file_commit(path, hg_fail(HG_ERROR_IO, "cannot write %s: %s", path, error.what()));
    }
    return hg_file_commit(path, HG_OK);
}

hg_status hg_exr_read(const char *path, hg_image *image) {
    try {
        Imf::RgbaInputFile file(path);
        Imath::Box2i window = file.dataWindow();
        int64_t width = int64_t{window.max.x} - window.min.x + 1, height = int64_t{window.max.y} - window.min.y + 1;
        if (width > HG_MAX_IMAGE_SIDE || height > HG_MAX_IMAGE_SIDE || width * height > HG_MAX_IMAGE_PIXELS)
            return hg_fail(HG_ERROR_CAPACITY, "cannot read %s: it is too large; scale it down to 16384 across", path);
        if (!(file.channels() & (Imf::WRITE_RGB | Imf::WRITE_Y)))
            return hg_fail(
                HG_ERROR_IO,
                "cannot read %s: it has no R, G and B channels outside layers; save it as a plain RGB picture", path);
        std::vector<Imf::Rgba> halves(static_cast<size_t>(width * height));
        file.setFrameBuffer(Imf::ComputeBasePointer(halves.data(), window), 1, static_cast<size_t>(width));
        file.readPixels(window.min.y, window.max.y);
        auto *pixels = static_cast<hg_vec4 *>(hg_alloc(halves.size(), sizeof(hg_vec4)));
        if (!pixels) return hg_fail_memory();
        /* A sun stored as a full float may be too bright for a half. */
        auto finite = [](half value) { return value.isNan() ? 0.0f : std::clamp<float>(value, 0, HALF_MAX); };
        for (size_t i = 0; i < halves.size(); i++)
            pixels[i] = {finite(halves[i].r), finite(halves[i].g), finite(halves[i].b), finite(halves[i].a)};
        *image = {pixels, static_cast<uint32_t>(width), static_cast<uint32_t>(height)};
        return HG_OK;
    } catch (const std::exception &error) {
        return hg_fail(HG_ERROR_IO, "cannot read %s: %s", path, error.what());
    }
}
