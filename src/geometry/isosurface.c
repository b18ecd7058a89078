/* Surface nets (Gibson 1998): one vertex in each cell that the surface crosses, moved onto the surface by Newton's
 * method, and one quad across each crossed edge. Only two slices of the lattice are held at a time. */
#include "geometry/shape_data.h"

#define MAX_SAMPLES 2e8

typedef struct net {
    const hg_shape *shape;
    hg_vec3 scale, origin;
    float spacing;
    size_t size[3];
    float *values[2];      /* At the lattice points of the even and the odd slice. */
    uint32_t *vertices[2]; /* Of the cells whose least corner is there. */
    hg_mesh_builder builder;
} net;

static hg_vec3 lattice_point(const net *n, size_t x, size_t y, size_t z) {
    return hg_madd(n->origin, hg_v3((float)x, (float)y, (float)z), n->spacing);
}
static float value_at(const net *n, size_t x, size_t y, size_t z) { return n->values[z & 1][x + n->size[0] * y]; }
static uint32_t *vertex_at(net *n, size_t x, size_t y, size_t z) { return &n->vertices[z & 1][x + n->size[0] * y]; }

/* Far from the surface only the sign matters, so runs of points share one sample. */
static void sample_slice(net *n, size_t z) {
    float caution = 0.5f * hg_least(n->scale) / hg_greatest(n->scale);
    for (size_t y = 0; y < n->size[1]; y++) {
        float *row = n->values[z & 1] + n->size[0] * y;
        for (size_t x = 0; x < n->size[0];) {
            float distance = hg_shape_distance(n->shape, n->scale, lattice_point(n, x, y, z));
            size_t run = (size_t)HG_CLAMP(caution * fabsf(distance) / n->spacing, 1.0f, (float)(n->size[0] - x));
            while (run--) row[x++] = distance;
        }
    }
}

static hg_vec3 project(const net *n, hg_vec3 p) {
    for (int step = 0; step < 3; step++) {
        hg_vec4 found = hg_shape_sample(n->shape, n->scale, p);
        p = hg_madd(p, hg_xyz(found), -HG_CLAMP(found.w, -0.4f * n->spacing, 0.4f * n->spacing));
        if (fabsf(found.w) < 0.01f * n->spacing) break;
    }
    return p;
}

static hg_vec3 corner_offset(int corner) { return hg_v3(corner & 1, corner >> 1 & 1, corner >> 2); }

static void place_vertex(net *n, size_t x, size_t y, size_t z) {
    float values[8];
    int inside = 0, crossings = 0;
    for (int c = 0; c < 8; c++) {
        values[c] = value_at(n, x + (c & 1), y + (c >> 1 & 1), z + (c >> 2));
        inside += values[c] < 0;
    }
    if (inside % 8 == 0) return;
    hg_vec3 sum = {0};
    for (int a = 0; a < 8; a++) {
        for (int bit = 1; bit < 8; bit <<= 1) {
            int b = a | bit;
            if ((values[a] < 0) == (values[b] < 0)) continue;
            sum = hg_add(sum, hg_lerp(corner_offset(a), corner_offset(b), values[a] / (values[a] - values[b])));
            crossings++;
        }
    }
    hg_vec3 mean = hg_madd(lattice_point(n, x, y, z), sum, n->spacing / (float)crossings);
    *vertex_at(n, x, y, z) = hg_builder_vertex(&n->builder, project(n, mean));
}

/* Joins the four cells around each crossed edge that leaves this cell's least corner. */
static void join_cells(net *n, size_t x, size_t y, size_t z) {
    bool inside = value_at(n, x, y, z) < 0;
    for (size_t axis = 0; axis < 3; axis++) {
        if (inside == (value_at(n, x + (axis == 0), y + (axis == 1), z + (axis == 2)) < 0)) continue;
        size_t u[3] = {0}, v[3] = {0};
        u[(axis + (inside ? 1 : 2)) % 3] = v[(axis + (inside ? 2 : 1)) % 3] = 1;
        if (x < u[0] + v[0] || y < u[1] + v[1] || z < u[2] + v[2]) continue;
        hg_builder_quad(&n->builder, *vertex_at(n, x, y, z), *vertex_at(n, x - u[0], y - u[1], z - u[2]),
                        *vertex_at(n, x - u[0] - v[0], y - u[1] - v[1], z - u[2] - v[2]),
                        *vertex_at(n, x - v[0], y - v[1], z - v[2]));
    }
}

static void sweep(net *n) {
    sample_slice(n, 0);
    for (size_t z = 0; z + 1 < n->size[2] && !n->builder.failed; z++) {
        sample_slice(n, z + 1);
        for (size_t y = 0; y + 1 < n->size[1]; y++) {
            for (size_t x = 0; x + 1 < n->size[0]; x++) {
                place_vertex(n, x, y, z);
                join_cells(n, x, y, z);
            }
        }
    }
}

hg_status hg_isosurface(const hg_shape *shape, hg_vec3 scale, hg_bounds bounds, float spacing, hg_mesh *mesh) {
    hg_vec3 size = hg_scale(hg_bounds_size(bounds), 1 / spacing);
    hg_vec3 cells = hg_v3(roundf(size.x) + 3, roundf(size.y) + 3, roundf(size.z) + 3);
    if (!((double)cells.x * cells.y * cells.z < MAX_SAMPLES))
        return hg_fail(HG_ERROR_CAPACITY, "a spacing of %g m is too fine for this shape: use a larger one", spacing);
    net n = {.shape = shape,
             .scale = scale,
             .origin = hg_madd(hg_bounds_centre(bounds), cells, -0.5f * spacing),
             .spacing = spacing,
             .size = {(size_t)cells.x + 1, (size_t)cells.y + 1, (size_t)cells.z + 1}};
    for (int i = 0; i < 2; i++) {
        n.values[i] = hg_alloc(n.size[0] * n.size[1], sizeof(float));
        n.vertices[i] = hg_alloc(n.size[0] * n.size[1], sizeof(uint32_t));
        n.builder.failed |= !n.values[i] || !n.vertices[i];
    }
    if (!n.builder.failed) sweep(&n);
    for (int i = 0; i < 2; i++) {
        hg_free(n.values[i]);
        hg_free(n.vertices[i]);
    }
    return hg_builder_finish(&n.builder, mesh);
}
