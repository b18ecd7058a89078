/* Quickhull (Barber, Dobkin and Huhdanpaa 1996). Points are snapped to a lattice on which every test of sides is
 * exact in 64 bits, so coplanar and repeated points cannot tangle the faces. */
#include "geometry/hull.h"

#include "geometry/mesh.h"

#define LATTICE 524288.0 /* 2^19 steps along the longest side. */
#define FLUSH 4.0        /* A point within this many steps of a face counts as on it. */

typedef struct point {
    int64_t x, y, z;
} point;

typedef struct face {
    uint32_t corners[3];
    uint32_t across[3]; /* The face beyond the edge from each corner to the next. */
    point normal;
    uint32_t outside; /* The first of the points that see it. */
    bool dead;
} face;

typedef struct quickhull {
    point *points;
    uint32_t *next;     /* Links the points that see one face. */
    uint32_t *starting; /* For each point of the horizon, the new face whose base starts there. */
    uint32_t count;
    HG_ARRAY(face) faces;
    HG_ARRAY(uint32_t) visible;
} quickhull;

static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y, a.z - b.z}; }
static point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static double norm(point a) {
    return sqrt((double)a.x * (double)a.x + (double)a.y * (double)a.y + (double)a.z * (double)a.z);
}

/* The height of a point above a face, times twice the face's area. */
static int64_t side(const quickhull *q, const face *f, uint32_t index) {
    point p = minus(q->points[index], q->points[f->corners[0]]);
    return p.x * f->normal.x + p.y * f->normal.y + p.z * f->normal.z;
}

static face make_face(const quickhull *q, uint32_t a, uint32_t b, uint32_t c) {
    point normal = cross(minus(q->points[b], q->points[a]), minus(q->points[c], q->points[a]));
    return (face){.corners = {a, b, c}, .normal = normal, .outside = HG_NO_INDEX};
}

/* Gives a point to the first face from `first` on that it lies clearly above. */
static void assign(quickhull *q, uint32_t index, size_t first) {
    for (size_t i = first; i < q->faces.count; i++) {
        face *f = &q->faces.items[i];
        int64_t height = side(q, f, index);
        if (height <= 0 || (double)height <= FLUSH * norm(f->normal)) continue;
        q->next[index] = f->outside;
        f->outside = index;
        return;
    }
}

/* The distance from what the first `known` corners span: a point, a line or a plane. */
static double distance_from_span(const quickhull *q, const uint32_t *corners, int known, uint32_t index) {
    point p = minus(q->points[index], q->points[corners[0]]);
    if (known == 1) return norm(p);
    point along = minus(q->points[corners[1]], q->points[corners[0]]);
    if (known == 2) return norm(cross(p, along)) / norm(along);
    face base = make_face(q, corners[0], corners[1], corners[2]);
    return fabs((double)side(q, &base, index)) / norm(base.normal);
}

static hg_status start_tetrahedron(quickhull *q) {
    static const char *const spans[] = {"at one point", "on one line", "in one plane"};
    uint32_t c[4] = {0};
    for (int step = 0; step < 4; step++) {
        int known = HG_MAX(step, 1); /* The first step only finds an extreme point to start from. */
        double farthest = -1;
        uint32_t best = 0;
        for (uint32_t i = 0; i < q->count; i++) {
            double distance = distance_from_span(q, c, known, i);
            if (distance <= farthest) continue;
            farthest = distance;
            best = i;
        }
        if (farthest <= FLUSH)
            return hg_fail(HG_ERROR_INVALID, "degenerate hull: its points all lie %s; give four that span a volume",
                           spans[known - 1]);
        c[step] = best;
    }
    face base = make_face(q, c[0], c[1], c[2]);
    bool swap = side(q, &base, c[3]) > 0;
    uint32_t v[4] = {c[0], c[swap ? 2 : 1], c[swap ? 1 : 2], c[3]};
    static const uint8_t corners[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const uint8_t across[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (int i = 0; i < 4; i++) {
        face f = make_face(q, v[corners[i][0]], v[corners[i][1]], v[corners[i][2]]);
        for (int k = 0; k < 3; k++) f.across[k] = across[i][k];
        if (!hg_array_push(q->faces, f)) return hg_fail_memory();
    }
    for (uint32_t i = 0; i < q->count; i++) assign(q, i, 0);
    return HG_OK;
}

/* Raises a face from the horizon's edge `k` of a visible face to the eye. */
static bool raise_face(quickhull *q, face visible, int k, uint32_t eye) {
    uint32_t a = visible.corners[k], b = visible.corners[(k + 1) % 3], index = (uint32_t)q->faces.count;
    face raised = make_face(q, a, b, eye), *beyond = &q->faces.items[visible.across[k]];
    raised.across[0] = visible.across[k];
    for (int j = 0; j < 3; j++)
        if (beyond->corners[j] == b) beyond->across[j] = index;
    q->starting[a] = index;
    return hg_array_push(q->faces, raised);
}

/* Replaces the faces that the farthest point above `seed` can see by a cone to that point. */
static bool expand(quickhull *q, uint32_t seed) {
    face *start = &q->faces.items[seed];
    uint32_t eye = start->outside;
    for (uint32_t i = eye; i != HG_NO_INDEX; i = q->next[i])
        if (side(q, start, i) > side(q, start, eye)) eye = i;
    size_t first_new = q->faces.count;
    start->dead = true;
    q->visible.count = 0;
    bool ok = hg_array_push(q->visible, seed);
    for (size_t i = 0; ok && i < q->visible.count; i++) {
        face visible = q->faces.items[q->visible.items[i]];
        for (int k = 0; ok && k < 3; k++) {
            face *beyond = &q->faces.items[visible.across[k]];
            if (beyond->dead) continue;
            beyond->dead = side(q, beyond, eye) > 0;
            ok = beyond->dead ? hg_array_push(q->visible, visible.across[k]) : raise_face(q, visible, k, eye);
        }
    }
    for (size_t i = first_new; ok && i < q->faces.count; i++) {
        uint32_t following = q->starting[q->faces.items[i].corners[1]];
        q->faces.items[i].across[1] = following;
        q->faces.items[following].across[2] = (uint32_t)i;
    }
    for (size_t i = 0; ok && i < q->visible.count; i++) {
        for (uint32_t p = q->faces.items[q->visible.items[i]].outside, next; p != HG_NO_INDEX; p = next) {
            next = q->next[p];
            assign(q, p, first_new);
        }
    }
    return ok;
}

static hg_status gather(quickhull *q, const hg_vec3 *points, hg_mesh *hull) {
    hg_mesh_builder builder = {0};
    uint32_t *renamed = q->starting;
    for (uint32_t i = 0; i < q->count; i++) renamed[i] = HG_NO_INDEX;
    for (size_t i = 0; i < q->faces.count; i++) {
        const uint32_t *c = q->faces.items[i].corners;
        if (q->faces.items[i].dead) continue;
        for (int k = 0; k < 3; k++)
            if (renamed[c[k]] == HG_NO_INDEX) renamed[c[k]] = hg_builder_vertex(&builder, points[c[k]]);
        hg_builder_triangle(&builder, renamed[c[0]], renamed[c[1]], renamed[c[2]]);
    }
    return hg_builder_finish(&builder, hull);
}

static hg_status build(quickhull *q, const hg_vec3 *points, hg_mesh *hull) {
    hg_bounds bounds = HG_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < q->count; i++) bounds = hg_bounds_add(bounds, points[i]);
    double steps = LATTICE / fmax(hg_greatest(hg_bounds_size(bounds)), 1e-30);
    for (uint32_t i = 0; i < q->count; i++) {
        hg_vec3 p = hg_sub(points[i], bounds.min);
        q->points[i] = (point){llround(p.x * steps), llround(p.y * steps), llround(p.z * steps)};
    }
    HG_TRY(start_tetrahedron(q));
    for (uint32_t i = 0; i < q->faces.count; i++)
        if (!q->faces.items[i].dead && q->faces.items[i].outside != HG_NO_INDEX && !expand(q, i))
            return hg_fail_memory();
    return gather(q, points, hull);
}

hg_status hg_convex_hull(const hg_vec3 *points, uint32_t count, hg_mesh *hull) {
    if (count < 4)
        return hg_fail(HG_ERROR_INVALID, "degenerate hull: it has %u points; give four that span a volume", count);
    quickhull q = {.points = hg_alloc(count, sizeof(point)),
                   .next = hg_alloc(count, sizeof(uint32_t)),
                   .starting = hg_alloc(count, sizeof(uint32_t)),
                   .count = count};
    hg_status status = q.points && q.next && q.starting ? build(&q, points, hull) : hg_fail_memory();
    hg_free(q.points);
    hg_free(q.next);
    hg_free(q.starting);
    hg_free(q.faces.items);
    hg_free(q.visible.items);
    return status;
}
