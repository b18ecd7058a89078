/* libFuzzer target for our part in reading a mesh: the checks of PLY and STL files that come before assimp, and the
 * welding, orienting and measuring of whatever triangles it gives. */
#include "budget.h"
#include "geometry/shape.h"

/* The checks are private to that file. */
#include "io/model.c" /* NOLINT(bugprone-suspicious-include) */

static void check_as(bool (*is_whole)(char *, size_t), const uint8_t *data, size_t size) {
    char *file = memcpy(calloc(size + 1, 1), data, size);
    is_whole(file, size);
    free(file);
}

/* Points lie on a coarse lattice, so that many coincide, or share a line or a plane. */
static void make_shape(hg_shape_kind kind, const uint8_t *data, size_t size) {
    hg_vec3 points[64];
    uint32_t indices[3 * 128];
    hg_shape_def def = hg_shape_def_default(kind);
    def.points = points;
    def.indices = indices;
    def.point_count = (uint32_t)HG_MIN(data[0] % HG_COUNT(points), (size - 2) / 3);
    const int8_t *at = (const int8_t *)data + 2;
    for (uint32_t i = 0; i < def.point_count; i++, at += 3)
        points[i] = hg_scale(hg_v3(at[0], at[1], at[2]), ldexpf(1, data[1] % 64 - 32));
    def.triangle_count = (uint32_t)HG_MIN((size - 2) / 3 - def.point_count, HG_COUNT(indices) / 3);
    for (uint32_t i = 0; i < 3 * def.triangle_count; i++) indices[i] = (uint8_t)at[i] % HG_COUNT(points);

    hg_shape *shape;
    if (hg_shape_create(&def, &shape) != HG_OK) return;
    hg_bounds bounds = hg_shape_get_bounds(shape);
    hg_mass mass = hg_shape_mass(shape, hg_splat(1));
    if (!isfinite(hg_shape_distance(shape, hg_splat(1), hg_bounds_centre(bounds))) || !(mass.volume >= 0) ||
        !hg_finite3(mass.centre))
        abort();
    hg_shape_surface(shape);
    hg_shape_release(shape);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    budget_set(1 << 20);
    check_as(is_whole_ply, data, size);
    check_as(is_whole_stl, data, size);
    if (size >= 2) make_shape(data[0] & 128 ? HG_SHAPE_HULL : HG_SHAPE_MESH, data, size);
    return 0;
}
