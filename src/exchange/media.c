/* The storage of the media and their sources, which is only as large as the grids that are open. */
#include "exchange/host.h"

#include <string.h>

#define SIDE ((size_t)WGSL_MEDIUM_SIDE)
#define SOURCE_BYTES (WGSL_SOURCE_WORDS * sizeof(uint32_t))
#define TEXEL_BYTES 8

static size_t cells_of(const wgsl_medium_grid *grid) {
    return (size_t)grid->cells[0] * grid->cells[1] * grid->cells[2];
}

/* As source_index in media.wgsl has it. */
static size_t first_source(const wgsl_media *media, hg_medium medium) {
    return medium == HG_MEDIUM_GAS ? 0 : cells_of(&media->grids[HG_MEDIUM_GAS]);
}

static void fit_texture(hg_exchange *exchange, hg_texture **texture, const hg_texture_desc *desc, const char *name,
                        const char *output_name) {
    hg_texture *before = *texture;
    const hg_texture_desc *was = before ? hg_texture_describe(before) : NULL;
    if (was && was->width == desc->width && was->height == desc->height && was->depth == desc->depth) return;
    *texture = hg_texture_create(exchange->scope, name, desc);
    hg_bind_texture(exchange->scope, output_name, *texture);
    hg_texture_copy(*texture, before);
    hg_texture_destroy(before);
}

void hg_exchange_fit_media(hg_exchange *exchange) {
    const wgsl_medium_grid *grids = exchange->media.grids;
    hg_texture_desc desc = {HG_FORMAT_RGBA16F, 1, 1, 0, .volume = true};
    for (int medium = 0; medium < HG_MEDIUM_COUNT; medium++) {
        desc.width = HG_MAX(desc.width, grids[medium].cells[0]);
        desc.height = HG_MAX(desc.height, grids[medium].cells[1]);
        desc.depth += grids[medium].cells[2];
    }
    desc.depth = HG_MAX(desc.depth, 1);
    fit_texture(exchange, &exchange->flow, &desc, "media_flow", "media_flow_out");
    fit_texture(exchange, &exchange->state, &desc, "media_state", "media_state_out");
    uint64_t bytes = SOURCE_BYTES * (cells_of(&grids[HG_MEDIUM_GAS]) + cells_of(&grids[HG_MEDIUM_LIQUID]));
    if (bytes > hg_buffer_size(exchange->sources)) hg_buffer_resize(exchange->sources, bytes);
    hg_bind_uniform(exchange->scope, "media", &exchange->media, sizeof exchange->media);
}

const wgsl_medium_grid *hg_exchange_open_medium(hg_exchange *exchange, hg_medium medium, hg_vec3 origin, float cell,
                                                const uint32_t cells[3]) {
    wgsl_medium_grid *grid = &exchange->media.grids[medium];
    for (grid->stride = 1; HG_MAX(cells[0], HG_MAX(cells[1], cells[2])) > grid->stride * WGSL_MEDIUM_SIDE;)
        grid->stride *= 2;
    grid->origin = origin;
    grid->cell = cell * (float)grid->stride;
    for (int axis = 0; axis < 3; axis++) grid->cells[axis] = hg_ceil_div(cells[axis], grid->stride);
    hg_exchange_fit_media(exchange);
    return grid;
}

const wgsl_medium_grid *hg_exchange_medium(const hg_exchange *exchange, hg_medium medium) {
    return &exchange->media.grids[medium];
}

void hg_exchange_stir_liquid(hg_exchange *exchange) { exchange->liquid_stirred = true; }

bool hg_exchange_is_liquid_stirred(const hg_exchange *exchange) { return exchange->liquid_stirred; }

/* ---- Checkpoints. Those of 0.1.0 give each medium a cube of the greatest size, in the order of hg_medium. ---- */

static void copy_from_cube(uint8_t *to, size_t width, size_t height, const uint8_t *cubes, size_t item_bytes,
                           const wgsl_media *media, hg_medium medium) {
    const uint32_t *cells = media->grids[medium].cells;
    for (size_t z = 0; z < cells[2]; z++)
        for (size_t y = 0; y < cells[1]; y++)
            memcpy(to + item_bytes * width * (y + height * z),
                   cubes + item_bytes * SIDE * (y + SIDE * (z + SIDE * medium)), item_bytes * cells[0]);
}

/* The other media are written afresh before they are read. */
static void convert_texture(const wgsl_media *media, hg_archive *archive, const char *name, hg_texture *texture) {
    size_t whole = HG_MEDIUM_COUNT * SIDE * SIDE * SIDE * TEXEL_BYTES, bytes = 0;
    uint8_t *cubes = hg_archive_old_piece(archive, name, whole, &bytes);
    if (cubes && texture && bytes == whole) {
        const hg_texture_desc *desc = hg_texture_describe(texture);
        uint8_t *texels = hg_alloc((size_t)desc->width * desc->height * desc->depth, TEXEL_BYTES);
        if (texels) {
            copy_from_cube(texels, desc->width, desc->height, cubes, TEXEL_BYTES, media, HG_MEDIUM_LIQUID);
            hg_texture_write(texture, 0, texels);
        } else {
            archive->status = hg_fail_memory();
        }
        hg_free(texels);
    }
    hg_free(cubes);
}

static void convert_sources(hg_exchange *exchange, hg_archive *archive) {
    size_t cube = SIDE * SIDE * SIDE * SOURCE_BYTES, bytes = 0;
    uint8_t *cubes = hg_archive_old_piece(archive, "sources", HG_MEDIUM_COUNT * cube, &bytes);
    for (hg_medium medium = 0; cubes && medium <= HG_MEDIUM_LIQUID && (medium + 1) * cube <= bytes; medium++) {
        const wgsl_medium_grid *grid = &exchange->media.grids[medium];
        if (!cells_of(grid)) continue;
        uint8_t *packed = hg_alloc(cells_of(grid), SOURCE_BYTES);
        if (packed) {
            copy_from_cube(packed, grid->cells[0], grid->cells[1], cubes, SOURCE_BYTES, &exchange->media, medium);
            hg_buffer_write(exchange->sources, first_source(&exchange->media, medium) * SOURCE_BYTES, packed,
                            cells_of(grid) * SOURCE_BYTES);
        } else {
            archive->status = hg_fail_memory();
        }
        hg_free(packed);
    }
    hg_free(cubes);
}

void hg_exchange_archive_media(hg_exchange *exchange, hg_archive *archive) {
    /* A solver may have opened its medium only once it was running. */
    wgsl_media media = exchange->media;
    hg_archive_value(archive, "media", media);
    for (int k = 0; k < 3 * HG_MEDIUM_COUNT; k++)
        if (!hg_archive_check(archive, "media", media.grids[k / 3].cells[k % 3] <= SIDE)) return;
    exchange->media = media;
    hg_exchange_fit_media(exchange);
    convert_sources(exchange, archive);
    convert_texture(&media, archive, "flow", exchange->flow);
    convert_texture(&media, archive, "state", exchange->state);
    hg_archive_buffer(archive, "packed sources", exchange->sources);
    hg_archive_texture(archive, "packed flow", exchange->flow);
    hg_archive_texture(archive, "packed state", exchange->state);
}
