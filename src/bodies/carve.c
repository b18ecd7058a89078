/* Carves a hollow surface into nearly convex pieces. The piece whose hull hides the most is halved by a plane, again
 * and again. The search works on samples, so its cost does not grow with the mesh; the pieces are clipped exactly. */
#include "bodies/internal.h"
#include "geometry/hull.h"
#include "geometry/mesh.h"

#define SAMPLES 16384
#define JUDGED 160   /* Samples that stand for a piece. */
#define PLANES 6     /* Tried across each axis. */
#define CLOSE 0.01f  /* A piece is left whole once its hull is within this share of the mesh's size. */
#define KERF 1e-4f   /* Likewise: how far pieces stand back from a cut, so that a face in it falls to one side. */
#define SHELL 0.005f /* Likewise: half the thickness of an open surface. */

typedef HG_ARRAY(hg_vec3) point_list;

typedef struct sample {
    hg_vec3 position, normal;
} sample;

typedef struct piece {
    hg_bounds box;
    uint32_t first, count; /* Its samples. */
    float waste, gap;      /* The sum and the greatest of their distances to the hull. */
    hg_vec3 deepest;
} piece;

typedef struct carver {
    const hg_shape *shape;
    const hg_mesh *mesh;
    hg_vec3 scale;
    float size;
    bool open;
    sample *samples;
} carver;

static void set_axis(hg_vec3 *v, int axis, float value) { *(axis == 0 ? &v->x : axis == 1 ? &v->y : &v->z) = value; }

/* Evenly by area, and just under the surface. */
static void scatter(carver *c) {
    double area = 0, passed = 0;
    uint32_t count = 0, seed = 1;
    for (uint32_t t = 0; t < c->mesh->triangle_count; t++) area += hg_length(hg_mesh_area_normal(c->mesh, t));
    for (uint32_t t = 0; t < c->mesh->triangle_count; t++) {
        hg_vec3 normal = hg_mesh_area_normal(c->mesh, t);
        passed += hg_length(normal);
        for (normal = hg_normalize(normal); count < SAMPLES && (count + 0.5) * area < SAMPLES * passed; count++) {
            hg_vec3 p = hg_lerp(hg_mesh_corner(c->mesh, t, 1), hg_mesh_corner(c->mesh, t, 2), hg_random(&seed));
            p = hg_lerp(hg_mesh_corner(c->mesh, t, 0), p, sqrtf(hg_random(&seed)));
            c->samples[count] = (sample){hg_madd(p, normal, -KERF * c->size), normal};
        }
    }
    for (uint32_t i = SAMPLES - 1; i > 0; i--) {
        sample held = c->samples[i], *other = &c->samples[hg_scramble(i) % (i + 1)];
        c->samples[i] = *other;
        *other = held;
    }
}

/* How far a sample is from the hull along its normal, which is either way for an open surface. */
static float gap_at(const carver *c, const hg_vec4 *planes, uint32_t count, sample s) {
    float ahead = c->size, behind = c->open ? c->size : 0;
    for (uint32_t k = 0; k < count; k++) {
        float rate = hg_dot(hg_xyz(planes[k]), s.normal), depth = planes[k].w - hg_dot(hg_xyz(planes[k]), s.position);
        if (depth < ahead * rate && rate > 0.01f) ahead = fmaxf(depth, 0) / rate;
        if (depth < -behind * rate && rate < -0.01f) behind = fmaxf(depth, 0) / -rate;
    }
    return fmaxf(ahead, behind);
}

/* Judges a piece by the first of the samples in its run that lie in its box. A flat one wastes nothing. */
static hg_status judge(const carver *c, piece *p) {
    sample chosen[JUDGED];
    hg_vec3 points[JUDGED];
    hg_vec4 planes[2 * JUDGED];
    uint32_t count = 0, seen = 0;
    for (; seen < p->count && count < JUDGED; seen++) {
        chosen[count] = c->samples[p->first + seen];
        points[count] = chosen[count].position;
        count += hg_bounds_holds(p->box, points[count]);
    }
    p->waste = p->gap = 0;
    hg_mesh hull;
    hg_status status = count < 8 ? HG_ERROR_INVALID : hg_convex_hull(points, count, &hull);
    if (status != HG_OK) return status == HG_ERROR_INVALID ? HG_OK : status;
    for (uint32_t t = 0; t < hull.triangle_count; t++) {
        hg_vec3 normal = hg_normalize(hg_mesh_area_normal(&hull, t));
        planes[t] = hg_v4(normal, hg_dot(normal, hg_mesh_corner(&hull, t, 0)));
    }
    for (uint32_t i = 0; i < count; i++) {
        float gap = gap_at(c, planes, hull.triangle_count, chosen[i]);
        p->waste += gap * (float)p->count / (float)seen;
        if (gap > p->gap) p->deepest = hg_madd(points[i], chosen[i].normal, KERF * c->size);
        p->gap = fmaxf(p->gap, gap);
    }
    hg_mesh_free(&hull);
    return HG_OK;
}

/* Moves the samples of the lower piece to the front of the run that the two share. */
static void share_samples(carver *c, piece halves[2], int axis) {
    sample *run = c->samples + halves[0].first;
    uint32_t low = 0;
    for (uint32_t i = 0; i < halves[0].count; i++) {
        if (hg_axis(run[i].position, axis) >= hg_axis(halves[0].box.max, axis)) continue;
        sample held = run[low];
        run[low++] = run[i];
        run[i] = held;
    }
    halves[1].first += low;
    halves[1].count -= low;
    halves[0].count = low;
}

/* Planes pass through samples, so that they find the flat faces of made things, and through the middle. */
static hg_status halve(carver *c, piece whole, piece best[2]) {
    hg_bounds filled = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < whole.count; i++) filled = hg_bounds_add(filled, c->samples[whole.first + i].position);
    hg_vec3 middle = hg_bounds_centre(filled), span = hg_bounds_size(filled);
    float least = FLT_MAX;
    int best_axis = 0;
    for (uint32_t k = 0; k < 3 * PLANES; k++) {
        int axis = (int)k % 3;
        sample s = c->samples[whole.first + k % whole.count];
        hg_vec3 through = k < 3 ? middle : k < 6 ? whole.deepest : hg_madd(s.position, s.normal, KERF * c->size);
        float aside = fabsf(hg_axis(hg_sub(through, middle), axis)) / fmaxf(hg_axis(span, axis), FLT_MIN);
        if (aside > 0.49f) continue;
        piece halves[2] = {whole, whole};
        set_axis(&halves[0].box.max, axis, hg_axis(through, axis));
        set_axis(&halves[1].box.min, axis, hg_axis(through, axis));
        HG_TRY(judge(c, &halves[0]));
        HG_TRY(judge(c, &halves[1]));
        /* Where cuts gain alike, an even one leaves less to do. */
        float cost = (halves[0].waste + halves[1].waste) * (1 + 0.5f * aside);
        if (cost >= least) continue;
        least = cost;
        best_axis = axis;
        best[0] = halves[0];
        best[1] = halves[1];
    }
    share_samples(c, best, best_axis);
    return HG_OK;
}

/* Sutherland and Hodgman, against the six sides of a box. Each can add one corner. */
static uint32_t clip_to_box(hg_vec3 polygon[10], hg_bounds box) {
    uint32_t count = 3;
    for (int side = 0; side < 6; side++) {
        hg_vec3 kept[10], wall = side < 3 ? box.max : box.min;
        float sign = side < 3 ? 1 : -1;
        uint32_t total = 0;
        for (uint32_t k = 0; k < count && total < 9; k++) {
            hg_vec3 p = polygon[k], q = polygon[(k + 1) % count];
            float s = sign * hg_axis(hg_sub(p, wall), side % 3), t = sign * hg_axis(hg_sub(q, wall), side % 3);
            if (s <= 0) kept[total++] = p;
            if ((s <= 0) != (t <= 0)) kept[total++] = hg_lerp(p, q, s / (s - t));
        }
        for (count = 0; count < total; count++) polygon[count] = kept[count];
    }
    return count;
}

/* The corners of what the solid has in a box: those of its clipped triangles, and the box's own that are inside. */
static bool gather(const carver *c, hg_bounds box, point_list *points) {
    points->count = 0;
    for (uint32_t t = 0; t < c->mesh->triangle_count; t++) {
        hg_vec3 polygon[10] = {hg_mesh_corner(c->mesh, t, 0), hg_mesh_corner(c->mesh, t, 1),
                               hg_mesh_corner(c->mesh, t, 2)};
        hg_vec3 out = hg_scale(hg_normalize(hg_mesh_area_normal(c->mesh, t)), c->open ? SHELL * c->size : 0);
        for (uint32_t k = 0, count = clip_to_box(polygon, box); k < count; k++) {
            if (!hg_array_push(*points, hg_add(polygon[k], out))) return false;
            if (c->open && !hg_array_push(*points, hg_sub(polygon[k], out))) return false;
        }
    }
    for (int k = 0; k < 8; k++) {
        hg_vec3 corner = {(k & 1 ? box.max : box.min).x, (k & 2 ? box.max : box.min).y, (k & 4 ? box.max : box.min).z};
        if (hg_shape_distance(c->shape, c->scale, corner) < 0 && !hg_array_push(*points, corner)) return false;
    }
    return true;
}

static hg_status carve(carver *c, piece *pieces, uint32_t most, hg_take_piece *take, void *context) {
    scatter(c);
    pieces[0] = (piece){hg_bounds_pad(hg_mesh_bounds(c->mesh), c->size), 0, SAMPLES};
    HG_TRY(judge(c, pieces));
    uint32_t count = 1;
    for (; count < most; count++) {
        piece *worst = NULL, halves[2] = {0};
        for (piece *p = pieces; p < pieces + count; p++)
            if (p->gap > CLOSE * c->size && (!worst || p->waste > worst->waste)) worst = p;
        if (!worst) break;
        HG_TRY(halve(c, *worst, halves));
        *worst = halves[0];
        pieces[count] = halves[1];
    }
    point_list points = {0};
    hg_status status = HG_OK;
    for (uint32_t i = 0; i < count && status == HG_OK; i++) {
        bool gathered = gather(c, hg_bounds_pad(pieces[i].box, -0.5f * KERF * c->size), &points);
        status = gathered ? take(context, points.items, (uint32_t)points.count) : hg_fail_memory();
        /* A sliver with no volume is covered by its neighbours. */
        if (status == HG_ERROR_INVALID && count > 1) status = HG_OK;
    }
    hg_free(points.items);
    return status;
}

hg_status hg_carve(const hg_shape *shape, hg_vec3 scale, const hg_mesh *mesh, uint32_t most, hg_take_piece *take,
                   void *context) {
    carver c = {shape,
                mesh,
                scale,
                hg_greatest(hg_bounds_size(hg_mesh_bounds(mesh))),
                hg_shape_open_edges(shape) > 0,
                hg_alloc(SAMPLES, sizeof(sample))};
    piece *pieces = hg_alloc(most, sizeof *pieces);
    hg_status status = c.samples && pieces ? carve(&c, pieces, most, take, context) : hg_fail_memory();
    hg_free(c.samples);
    hg_free(pieces);
    return status;
}
