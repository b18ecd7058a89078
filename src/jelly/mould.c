#include "jelly/mould.h"

#include "geometry/mesh.h"

#include <stdlib.h>
#include <string.h>

#define PATCH_SPACING 0.25f     /* Of the mesh from which contact samples are chosen, in cells. */
#define TRIANGLES_A_SQUARE 2.9f /* That tessellating gives, for each square of the spacing. */

hg_vec3 hg_mould_place(const hg_mould *mould, uint32_t node) {
    hg_vec3 place = hg_scale(hg_sub(mould->cage.nodes[node], mould->cage.origin), 1 / mould->cage.cell);
    return hg_v3(roundf(place.x), roundf(place.y), roundf(place.z));
}

uint32_t hg_pack_place(hg_vec3 place) {
    hg_vec3 kept = hg_min3(hg_max3(place, hg_splat(0)), hg_splat(1023));
    return (uint32_t)lroundf(kept.x) | (uint32_t)lroundf(kept.y) << 10 | (uint32_t)lroundf(kept.z) << 20;
}

static float in_cells(const hg_cage *cage, float volume) { return volume / (cage->cell * cage->cell * cage->cell); }

float hg_mould_mass(const hg_mould *mould, uint32_t node) {
    return in_cells(&mould->cage, mould->cage.node_volumes[node]);
}

static float corner_weight(hg_vec3 local, uint32_t k) {
    return (k & 1 ? local.x : 1 - local.x) * (k & 2 ? local.y : 1 - local.y) * (k & 4 ? local.z : 1 - local.z);
}

/* ---- The cage ---- */

static void describe_cubes(hg_mould *mould) {
    const hg_cage *cage = &mould->cage;
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        const uint32_t *nodes = cage->cubes[c].nodes;
        wgsl_jelly_cube *cube = &mould->cubes[c];
        float inverse_masses[8];
        for (int k = 0; k < 8; k++) inverse_masses[k] = 1 / hg_mould_mass(mould, nodes[k]);
        memcpy(cube->nodes, nodes, sizeof cube->nodes);
        memcpy(cube->inverse_masses, inverse_masses, sizeof inverse_masses);
        for (uint32_t t = 0; t < 6; t++)
            cube->inverse_volumes[t] = 1 / in_cells(cage, cage->tetrahedra[6 * c + t].volume);
        cube->place = hg_pack_place(hg_mould_place(mould, nodes[0]));
    }
}

/* Two corners share an edge of some tetrahedron if one is reached from the other by steps that all go forwards. */
static void link_nodes(hg_mould *mould) {
    static const uint8_t slot_of_step[8] = {0, 0, 2, 6, 4, 8, 10, 12};
    const hg_cage *cage = &mould->cage;
    memset(mould->links, 0xff, cage->node_count * sizeof *mould->links);
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        const uint32_t *nodes = cage->cubes[c].nodes;
        for (uint32_t a = 0; a < 8; a++) {
            mould->links[nodes[a]].cubes[a] = c;
            for (uint32_t b = a + 1; b < 8; b++) {
                if ((a & b) != a) continue;
                mould->links[nodes[a]].neighbours[slot_of_step[b - a]] = nodes[b];
                mould->links[nodes[b]].neighbours[slot_of_step[b - a] + 1] = nodes[a];
            }
        }
    }
}

/* ---- Patches of skin, for contact ---- */

typedef struct patch {
    hg_vec3 centre, normal; /* Sums weighted by area. */
    float reaches[6], nearest;
    hg_vec3 extremes[6];
} patch;

/* A little askew, so that the ties on a flat face go to its four corners. */
static const hg_vec3 sample_directions[6] = {{1, -0.02f, 0.02f},  {-1, 0.02f, -0.02f}, {0.02f, 1, -0.02f},
                                             {-0.02f, -1, 0.02f}, {-0.02f, 0.02f, 1},  {0.02f, -0.02f, -1}};

static void offer_point(wgsl_jelly_cube *cube, patch *sums, hg_vec3 local, hg_vec3 normal) {
    for (int i = 0; i < 6; i++) {
        float reach = 1e3f + hg_dot(local, sample_directions[i]);
        if (reach <= sums->reaches[i]) continue;
        sums->reaches[i] = reach;
        sums->extremes[i] = local;
    }
    /* Near the middle of a smooth patch, but on the edge of a sharp one, which is what touches first. */
    float nearness = 1e3f - hg_distance(local, hg_scale(sums->centre, 1 / cube->area)) +
                     1.5f * hg_dot(local, hg_normalize(sums->normal));
    if (nearness <= sums->nearest) return;
    sums->nearest = nearness;
    cube->point = local;
    cube->flatness = 0.01f + powf(hg_length(sums->normal) / cube->area, 8);
    /* The two sides of a thin part may share a cube, and cancel. */
    cube->normal = hg_length(sums->normal) > 0.5f * cube->area ? hg_normalize(sums->normal) : normal;
}

static void gather_patches(hg_mould *mould, const hg_mesh *mesh, patch *patches) {
    const hg_cage *cage = &mould->cage;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t t = 0; t < mesh->triangle_count; t++) {
            hg_vec3 sum =
                hg_add(hg_add(hg_mesh_corner(mesh, t, 0), hg_mesh_corner(mesh, t, 1)), hg_mesh_corner(mesh, t, 2));
            hg_vec3 centre = hg_scale(sum, 1.0f / 3);
            hg_vec3 normal = hg_scale(hg_mesh_area_normal(mesh, t), 1 / (cage->cell * cage->cell));
            float area = hg_length(normal);
            if (!(area > 1e-8f)) continue;
            hg_cage_binding at = hg_cage_bind(cage, centre);
            wgsl_jelly_cube *cube = &mould->cubes[at.cube];
            if (pass == 0) {
                cube->area += area;
                patches[at.cube].centre = hg_madd(patches[at.cube].centre, at.local, area);
                patches[at.cube].normal = hg_add(patches[at.cube].normal, normal);
            }
            for (size_t k = 0; pass == 1 && k < 3; k++) {
                hg_vec3 local = hg_madd(at.local, hg_sub(hg_mesh_corner(mesh, t, k), centre), 1 / cage->cell);
                offer_point(cube, &patches[at.cube], local, hg_normalize(normal));
            }
        }
    }
}

/* The extreme that faces into the body is of no use, so the patch's middle takes its place. */
static void choose_samples(wgsl_jelly_cube *cube, patch *sums) {
    int inward = 0;
    for (int i = 1; i < 6; i++)
        if (hg_dot(cube->normal, sample_directions[i]) < hg_dot(cube->normal, sample_directions[inward])) inward = i;
    if (hg_length(sums->normal) > 0.9f * cube->area) sums->extremes[inward] = cube->point;
    for (int i = 0; i < 6; i++)
        cube->samples[i] = hg_pack_place(hg_scale(hg_add(sums->extremes[i], hg_splat(0.5f)), 512));
}

/* When every patch is pressed alike, this is how fast each gives way. It bounds the stiffness of explicit contact. */
static void weigh_patches(hg_mould *mould, float *node_areas) {
    const hg_cage *cage = &mould->cage;
    for (uint32_t c = 0; c < cage->cube_count; c++)
        for (uint32_t k = 0; k < 8; k++)
            node_areas[cage->cubes[c].nodes[k]] +=
                mould->cubes[c].area * fabsf(corner_weight(mould->cubes[c].point, k));
    for (uint32_t c = 0; c < cage->cube_count; c++)
        for (uint32_t k = 0; k < 8; k++) {
            uint32_t node = cage->cubes[c].nodes[k];
            float weight = fabsf(corner_weight(mould->cubes[c].point, k));
            mould->cubes[c].lightness += weight * node_areas[node] / hg_mould_mass(mould, node);
        }
}

/* A cube with no skin knows the way out, for skin of another body that has got this far in. */
static void mark_depths(hg_mould *mould) {
    const hg_cage *cage = &mould->cage;
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        wgsl_jelly_cube *cube = &mould->cubes[c];
        if (cube->area > 0) continue;
        cube->point = hg_splat(0.5f);
        hg_vec3 middle = hg_madd(cage->nodes[cage->cubes[c].nodes[0]], cube->point, cage->cell);
        hg_vec4 found = hg_shape_sample(mould->shape, mould->recipe.scale, middle);
        cube->normal = hg_xyz(found);
        cube->depth = fmaxf(-found.w / cage->cell, 0);
        cube->lightness = 1;
    }
}

/* Patches come from a mesh of their own, so the physics is the same whatever the skin's detail. */
static hg_status make_patches(hg_mould *mould) {
    const hg_cage *cage = &mould->cage;
    hg_mesh mesh;
    HG_TRY(hg_shape_tessellate(mould->shape, mould->recipe.scale, PATCH_SPACING * cage->cell, &mesh));
    patch *patches = hg_alloc(cage->cube_count, sizeof *patches);
    float *node_areas = hg_alloc(cage->node_count, sizeof *node_areas);
    bool allocated = patches && node_areas;
    if (allocated) {
        gather_patches(mould, &mesh, patches);
        for (uint32_t c = 0; c < cage->cube_count; c++) choose_samples(&mould->cubes[c], &patches[c]);
        weigh_patches(mould, node_areas);
        mark_depths(mould);
    }
    hg_free(patches);
    hg_free(node_areas);
    hg_mesh_free(&mesh);
    return allocated ? HG_OK : hg_fail_memory();
}

static int by_key(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Skin first, and then by Morton's curve. Threads that run together then meet the same things. */
static hg_status cluster_cubes(hg_mould *mould) {
    const hg_cage *cage = &mould->cage;
    uint64_t *keys = hg_alloc(cage->cube_count, sizeof *keys);
    if (!keys) return hg_fail_memory();
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        uint64_t key = mould->cubes[c].area == 0;
        for (int bit = 9; bit >= 0; bit--)
            for (int axis = 0; axis < 3; axis++) key = key << 1 | (cage->cubes[c].at[axis] >> bit & 1);
        keys[c] = key << 32 | c;
    }
    qsort(keys, cage->cube_count, sizeof *keys, by_key);
    for (uint32_t c = 0; c < cage->cube_count; c++) mould->cubes[c].clustered = (uint32_t)keys[c];
    hg_free(keys);
    return HG_OK;
}

/* ---- The skin ---- */

/* Refraction shows every kink, such as those between the points of a lathe's outline. */
static hg_status soften_normals(hg_mesh *mesh) {
    hg_vec3 *sums = hg_alloc(mesh->vertex_count, sizeof *sums);
    if (!sums) return hg_fail_memory();
    for (uint32_t round = 0; round < HG_MIN(mesh->triangle_count / 10000, 12); round++) {
        memset(sums, 0, mesh->vertex_count * sizeof *sums);
        for (const uint32_t *c = mesh->indices; c < mesh->indices + 3 * (size_t)mesh->triangle_count; c += 3) {
            hg_vec3 mean = hg_add(hg_add(mesh->normals[c[0]], mesh->normals[c[1]]), mesh->normals[c[2]]);
            for (int k = 0; k < 3; k++) sums[c[k]] = hg_add(sums[c[k]], mean);
        }
        for (uint32_t v = 0; v < mesh->vertex_count; v++) mesh->normals[v] = hg_normalize(sums[v]);
    }
    hg_free(sums);
    return HG_OK;
}

/* Threads that carry the vertices of one cube share their reads. */
static hg_status sort_skin(hg_mould *mould) {
    uint32_t *starts = hg_alloc((size_t)mould->cage.cube_count + 1, sizeof *starts);
    uint32_t *places = hg_alloc(mould->vertex_count, sizeof *places);
    wgsl_jelly_skin_point *sorted = hg_alloc(mould->vertex_count, sizeof *sorted);
    bool allocated = starts && places && sorted;
    if (allocated) {
        for (uint32_t v = 0; v < mould->vertex_count; v++) starts[mould->skin[v].cube + 1]++;
        for (uint32_t c = 0; c < mould->cage.cube_count; c++) starts[c + 1] += starts[c];
        for (uint32_t v = 0; v < mould->vertex_count; v++) {
            places[v] = starts[mould->skin[v].cube]++;
            sorted[places[v]] = mould->skin[v];
        }
        memcpy(mould->skin, sorted, mould->vertex_count * sizeof *sorted);
        for (size_t i = 0; i < mould->tables.count; i++) mould->tables.items[i] = places[mould->tables.items[i]];
    }
    hg_free(starts);
    hg_free(places);
    hg_free(sorted);
    return allocated ? HG_OK : hg_fail_memory();
}

static hg_status embed_skin(hg_mould *mould, hg_mesh *mesh) {
    HG_TRY(soften_normals(mesh));
    mould->vertex_count = mesh->vertex_count;
    mould->triangle_count = mesh->triangle_count;
    mould->skin = hg_alloc(mesh->vertex_count, sizeof *mould->skin);
    mould->tables.count = 3 * (size_t)mesh->triangle_count;
    if (!mould->skin || !hg_array_reserve(mould->tables, mould->tables.count)) return hg_fail_memory();
    memcpy(mould->tables.items, mesh->indices, mould->tables.count * sizeof *mesh->indices);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        hg_cage_binding at = hg_cage_bind(&mould->cage, mesh->positions[v]);
        mould->skin[v] = (wgsl_jelly_skin_point){.local = at.local, .cube = at.cube, .normal = mesh->normals[v]};
    }
    return sort_skin(mould);
}

static hg_status make_skin(hg_mould *mould) {
    float area = hg_shape_mass(mould->shape, mould->recipe.scale).area;
    float spacing = fminf(sqrtf(TRIANGLES_A_SQUARE * area / (float)mould->recipe.triangles), mould->cage.cell);
    hg_mesh mesh;
    HG_TRY(hg_shape_tessellate(mould->shape, mould->recipe.scale, spacing, &mesh));
    hg_status status = embed_skin(mould, &mesh);
    hg_mesh_free(&mesh);
    return status;
}

/* ---- The face ---- */

/* The normal, and the place along z in the lattice, of the skin seen from the front. The normal is zero for a miss. */
static hg_vec4 front_of_skin(const hg_mould *mould, float x, float y) {
    const hg_cage *cage = &mould->cage;
    hg_vec3 point = hg_v3(x, y, cage->origin.z + (float)(cage->cells[2] + 1) * cage->cell);
    float distance = hg_shape_raycast(mould->shape, mould->recipe.scale, point, hg_v3(0, 0, -1), NULL);
    if (distance < 0) return (hg_vec4){0, 0, 0, mould->middle.z};
    point.z -= distance;
    hg_vec4 found = hg_shape_sample(mould->shape, mould->recipe.scale, point);
    point.z -= found.w / fmaxf(found.z, 0.3f);
    return hg_v4(hg_xyz(found), (point.z - cage->origin.z) / cage->cell);
}

static hg_status make_face_tables(hg_mould *mould) {
    const hg_cage *cage = &mould->cage;
    const uint32_t side = WGSL_JELLY_FACE_POINTS;
    uint32_t places = cage->cells[0] * cage->cells[1] * cage->cells[2];
    mould->lattice_table = (uint32_t)mould->tables.count;
    mould->face_table = mould->lattice_table + places;
    mould->tables.count = mould->face_table + 4 * side * side;
    if (!hg_array_reserve(mould->tables, mould->tables.count)) return hg_fail_memory();
    uint32_t *lattice = mould->tables.items + mould->lattice_table;
    for (uint32_t i = 0; i < places; i++) lattice[i] = cage->lattice[i] == HG_CAGE_NONE ? 0 : cage->lattice[i];
    /* Skin that lies outside the cage is carried by a cube beside it. */
    for (uint32_t v = 0; v < mould->vertex_count; v++) {
        const wgsl_jelly_skin_point *point = &mould->skin[v];
        uint32_t index = 0;
        for (int axis = 2; axis >= 0; axis--) {
            float place = (float)cage->cubes[point->cube].at[axis] + hg_axis(point->local, axis);
            index = index * cage->cells[axis] + (uint32_t)HG_CLAMP(place, 0, (float)cage->cells[axis] - 1);
        }
        lattice[index] = point->cube;
    }
    float reach = (float)WGSL_JELLY_FACE_REACH * mould->recipe.face_scale;
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++) {
            float x = mould->recipe.face_centre.x + reach * (2 * (float)column / (float)(side - 1) - 1);
            float y = mould->recipe.face_centre.y + reach * (2 * (float)row / (float)(side - 1) - 1);
            hg_vec4 front = front_of_skin(mould, x, y);
            memcpy(mould->tables.items + mould->face_table + 4 * (column + side * row), &front, sizeof front);
        }
    return HG_OK;
}

static hg_status fill_mould(hg_mould *mould, const hg_mould *whole) {
    hg_cage *cage = &mould->cage;
    HG_TRY(whole ? hg_cage_build_piece(mould->shape, &whole->cage, cage)
                 : hg_cage_build(mould->shape, mould->recipe.scale, mould->recipe.cell, cage));
    if (cage->cube_count > HG_JELLY_MAX_CUBES)
        return hg_fail(HG_ERROR_CAPACITY, "its cage has %u cubes, and the most is %u: use a larger cell",
                       cage->cube_count, HG_JELLY_MAX_CUBES);
    mould->cubes = hg_alloc(cage->cube_count, sizeof *mould->cubes);
    mould->links = hg_alloc(cage->node_count, sizeof *mould->links);
    if (!mould->cubes || !mould->links) return hg_fail_memory();
    for (uint32_t n = 0; n < cage->node_count; n++)
        mould->middle = hg_madd(mould->middle, hg_mould_place(mould, n), cage->node_volumes[n] / cage->volume);
    describe_cubes(mould);
    link_nodes(mould);
    HG_TRY(hg_mould_size_balls(mould));
    HG_TRY(make_patches(mould));
    HG_TRY(cluster_cubes(mould));
    HG_TRY(make_skin(mould));
    return mould->recipe.face_scale > 0 ? make_face_tables(mould) : HG_OK;
}

hg_status hg_mould_create(hg_shape *shape, const hg_recipe *recipe, const hg_mould *whole, hg_mould **mould) {
    *mould = hg_alloc(1, sizeof **mould);
    if (!*mould) return hg_fail_memory();
    **mould = (hg_mould){.recipe = *recipe, .shape = hg_shape_retain(shape), .piece = whole != NULL};
    hg_status status = fill_mould(*mould, whole);
    if (status != HG_OK) {
        hg_mould_destroy(*mould);
        *mould = NULL;
    }
    return status;
}

void hg_mould_destroy(hg_mould *mould) {
    if (!mould) return;
    hg_shape_release(mould->shape);
    hg_cage_free(&mould->cage);
    hg_free(mould->cubes);
    hg_free(mould->links);
    hg_free(mould->skin);
    hg_free(mould->tables.items);
    hg_free(mould);
}
