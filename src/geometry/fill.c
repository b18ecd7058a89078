/* Filling shapes with points. */
#include "geometry/shape_data.h"

#define MAX_POINTS 2e8
#define MAX_ROWS 2e8

typedef struct filling {
    const hg_shape *shape;
    hg_pose pose;
    hg_vec3 scale;
    double spacing;
    float jitter; /* m. */
    uint32_t random;
    int64_t first[3], end[3];
    HG_ARRAY(hg_vec3) points;
} filling;

static hg_vec3 lattice_point(const filling *f, int64_t x, int64_t y, int64_t z) {
    return hg_v3((float)(((double)x + 0.5) * f->spacing), (float)(((double)y + 0.5) * f->spacing),
                 (float)(((double)z + 0.5) * f->spacing));
}

static hg_vec3 shaken(filling *f, hg_vec3 p) {
    float x = hg_random(&f->random), y = hg_random(&f->random), z = hg_random(&f->random);
    return hg_madd(p, hg_v3(2 * x - 1, 2 * y - 1, 2 * z - 1), f->jitter);
}

/* One query settles all the points of a row that are nearer to it than the surface is. */
static bool fill_row(filling *f, int64_t y, int64_t z) {
    for (int64_t x = f->first[0]; x < f->end[0];) {
        float clearance;
        hg_vec3 local = hg_div(hg_pose_unapply(f->pose, lattice_point(f, x, y, z)), f->scale);
        bool inside = hg_shape_contains(f->shape, local, &clearance);
        double run = 1 + floor(0.99 * clearance * hg_least(f->scale) / f->spacing);
        int64_t end = x + (int64_t)fmin(run, (double)(f->end[0] - x));
        for (; inside && x < end; x++)
            if (!hg_array_push(f->points, shaken(f, lattice_point(f, x, y, z)))) return false;
        x = end;
    }
    return true;
}

hg_status hg_shape_fill(const hg_shape *shape, hg_pose pose, hg_vec3 scale, hg_bounds clip, float spacing, float jitter,
                        uint32_t seed, hg_vec3 **points, size_t *count) {
    *points = NULL;
    *count = 0;
    if (!(spacing > 0)) return hg_fail(HG_ERROR_INVALID, "a fill's spacing is %g: give a positive one", spacing);
    hg_bounds bounds = hg_bounds_transform(shape->bounds, pose, scale);
    if (hg_length(clip.min) != 0 || hg_length(clip.max) != 0) bounds = hg_bounds_intersect(bounds, clip);
    if (!hg_bounds_has_volume(bounds)) return HG_OK;

    hg_vec3 cells = hg_scale(hg_bounds_size(bounds), 1 / spacing);
    double within_shape = shape->moments.volume * scale.x * scale.y * scale.z / pow(spacing, 3);
    double expected = fmin((double)cells.x * cells.y * cells.z, shape->open_edges ? HUGE_VAL : within_shape);
    if (expected > MAX_POINTS || (double)cells.y * cells.z > MAX_ROWS)
        return hg_fail(HG_ERROR_CAPACITY, "filling this shape every %g m takes %.3g points: use a larger cell", spacing,
                       expected);
    filling f = {shape, pose, scale, spacing, 0.5f * jitter * spacing, hg_scramble(seed)};
    for (int axis = 0; axis < 3; axis++) {
        f.first[axis] = (int64_t)ceil(hg_axis(bounds.min, axis) / f.spacing - 0.5);
        f.end[axis] = (int64_t)ceil(hg_axis(bounds.max, axis) / f.spacing - 0.5);
    }
    for (int64_t z = f.first[2]; z < f.end[2]; z++) {
        for (int64_t y = f.first[1]; y < f.end[1]; y++) {
            if (fill_row(&f, y, z)) continue;
            hg_free(f.points.items);
            return hg_fail_memory();
        }
    }
    *points = f.points.items;
    *count = f.points.count;
    return HG_OK;
}
