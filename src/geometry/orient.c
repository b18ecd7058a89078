/* Makes a mesh face outwards, whatever order its file gave the corners in. */
#include "geometry/mesh.h"

#define MAX_CAVITY_TESTS 50000000.0

/* Triangles that are joined by edges which exactly two share. */
typedef struct patch {
    size_t first, count; /* In the order of discovery. */
    hg_bounds bounds;
    double volume;
    bool closed;
} patch;

typedef struct orienting {
    hg_mesh *mesh;
    uint32_t *twins; /* For each half edge, the one across it. */
    uint32_t *order;
    uint8_t *state;
    HG_ARRAY(patch) patches;
} orienting;

enum { UNSEEN, KEPT, TURNED };
#define CROWDED (HG_NO_INDEX - 1) /* More than two triangles share the edge. */

/* Each edge is listed at one of its ends, which is far kinder to the cache than a hash table. That end is the one with
 * fewer edges, so the hub of a large fan has no long list. */
typedef struct edge_list {
    uint32_t valence, first;
} edge_list;

static uint32_t *find_edge(const uint32_t *indices, edge_list *lists, uint32_t *next, uint32_t e) {
    uint32_t a = HG_MIN(indices[e], hg_edge_end(indices, e)), b = HG_MAX(indices[e], hg_edge_end(indices, e));
    uint32_t *link = &lists[lists[a].valence <= lists[b].valence ? a : b].first;
    while (*link != HG_NO_INDEX && hg_edge_key(indices[*link], hg_edge_end(indices, *link)) != hg_edge_key(a, b))
        link = &next[*link];
    return link;
}

static bool find_twins(orienting *work, uint32_t *open_edges) {
    const uint32_t *indices = work->mesh->indices;
    uint32_t half_edges = 3 * work->mesh->triangle_count, *twins = work->twins;
    edge_list *lists = hg_alloc(work->mesh->vertex_count + 1, sizeof *lists);
    uint32_t *next = hg_alloc(half_edges + 1, sizeof *next);
    bool room = lists && next;
    for (uint32_t e = 0; room && e < half_edges; e++)
        lists[indices[e]] = (edge_list){lists[indices[e]].valence + 1, HG_NO_INDEX};
    for (uint32_t e = 0; room && e < half_edges; e++) {
        uint32_t *first = find_edge(indices, lists, next, e);
        if (*first == HG_NO_INDEX) {
            *first = e;
            twins[e] = next[e] = HG_NO_INDEX;
        } else if (twins[*first] == HG_NO_INDEX) {
            twins[*first] = e;
            twins[e] = *first;
        } else {
            if (twins[*first] != CROWDED) twins[twins[*first]] = CROWDED;
            twins[*first] = twins[e] = CROWDED;
        }
    }
    hg_free(lists);
    hg_free(next);
    *open_edges = 0;
    for (uint32_t e = 0; e < half_edges; e++) *open_edges += twins[e] == HG_NO_INDEX;
    return room;
}

static void turn_patch(orienting *work, patch *p) {
    for (size_t i = p->first; i < p->first + p->count; i++) work->state[work->order[i]] ^= KEPT ^ TURNED;
    p->volume = -p->volume;
}

/* Floods outwards from a triangle. The way that most of the patch faces wins. */
static patch grow_patch(orienting *work, uint32_t seed, size_t first, hg_vec3 origin) {
    const hg_mesh *mesh = work->mesh;
    patch p = {.first = first, .count = 1, .bounds = HG_BOUNDS_EMPTY, .closed = true};
    size_t turned = 0;
    work->order[first] = seed;
    work->state[seed] = KEPT;
    for (size_t i = first; i < first + p.count; i++) {
        uint32_t t = work->order[i];
        double volume = hg_dot(hg_sub(hg_mesh_corner(mesh, t, 0), origin), hg_mesh_area_normal(mesh, t)) / 3.0;
        p.volume += work->state[t] == TURNED ? -volume : volume;
        turned += work->state[t] == TURNED;
        for (uint32_t e = 3 * t; e < 3 * t + 3; e++) {
            uint32_t twin = work->twins[e];
            p.bounds = hg_bounds_add(p.bounds, mesh->positions[mesh->indices[e]]);
            p.closed &= twin < CROWDED;
            if (twin >= CROWDED || work->state[twin / 3] != UNSEEN) continue;
            bool agrees = mesh->indices[twin] != mesh->indices[e];
            work->state[twin / 3] = agrees ? work->state[t] : work->state[t] ^ KEPT ^ TURNED;
            work->order[first + p.count++] = twin / 3;
        }
    }
    if (2 * turned > p.count) turn_patch(work, &p);
    return p;
}

static bool is_enclosed(const orienting *work, const patch *inner) {
    for (size_t i = 0; i < work->patches.count; i++) {
        const patch *outer = &work->patches.items[i];
        if (outer->volume > 0 && hg_least(hg_sub(inner->bounds.min, outer->bounds.min)) > 0 &&
            hg_least(hg_sub(outer->bounds.max, inner->bounds.max)) > 0)
            return true;
    }
    return false;
}

static void face_outwards(orienting *work, hg_bounds bounds) {
    double total = 0, tests = 0, size = hg_greatest(hg_bounds_size(bounds));
    for (size_t i = 0; i < work->patches.count; i++) total += work->patches.items[i].volume;
    if (total < -1e-6 * size * size * size)
        for (size_t i = 0; i < work->patches.count; i++) turn_patch(work, &work->patches.items[i]);
    for (size_t i = 0; i < work->patches.count && tests < MAX_CAVITY_TESTS; i++) {
        patch *p = &work->patches.items[i];
        if (!p->closed || p->volume >= 0) continue;
        tests += (double)work->patches.count;
        if (!is_enclosed(work, p)) turn_patch(work, p);
    }
}

hg_status hg_mesh_orient(hg_mesh *mesh, uint32_t *open_edges) {
    size_t count = mesh->triangle_count, found = 0;
    hg_bounds bounds = hg_mesh_bounds(mesh);
    orienting work = {.mesh = mesh,
                      .twins = hg_alloc(3 * count + 1, sizeof(uint32_t)),
                      .order = hg_alloc(count + 1, sizeof(uint32_t)),
                      .state = hg_alloc(count + 1, 1)};
    bool ok = work.twins && work.order && work.state && find_twins(&work, open_edges);
    for (uint32_t t = 0; ok && t < count; t++) {
        if (work.state[t] != UNSEEN) continue;
        patch p = grow_patch(&work, t, found, hg_bounds_centre(bounds));
        found += p.count;
        ok = hg_array_push(work.patches, p);
    }
    if (ok) face_outwards(&work, bounds);
    for (size_t t = 0; ok && t < count; t++) {
        if (work.state[t] != TURNED) continue;
        uint32_t second = mesh->indices[3 * t + 1];
        mesh->indices[3 * t + 1] = mesh->indices[3 * t + 2];
        mesh->indices[3 * t + 2] = second;
    }
    hg_free(work.twins);
    hg_free(work.order);
    hg_free(work.state);
    hg_free(work.patches.items);
    return ok ? HG_OK : hg_fail_memory();
}
