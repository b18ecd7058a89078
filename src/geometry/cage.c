#include "geometry/cage.h"

#include "core/memory.h"

#include <string.h>

#define SAMPLES 4            /* Along a cube's edge, for the share of it that the shape takes. */
#define LEAST_SHARE 0.08f    /* Emptier tetrahedra would leave nodes too light to solve for. */
#define SLIVER 0.02f         /* A cube emptier than this is left out, and its neighbours carry its skin. */
#define MAX_LATTICE 4194304. /* Cubes in the shape's box. */

/* The first three are even permutations. */
const uint8_t hg_cage_walks[6][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}};

typedef struct occupied_cube {
    uint32_t at[3];
    float shares[6];
} occupied_cube;

typedef HG_ARRAY(occupied_cube) occupied_cubes;

static hg_vec3 lattice_point(const hg_cage *cage, const uint32_t at[3]) {
    return hg_madd(cage->origin, hg_v3((float)at[0], (float)at[1], (float)at[2]), cage->cell);
}

static hg_bounds scaled_bounds(const hg_shape *shape, hg_vec3 scale) {
    return hg_bounds_transform(hg_shape_get_bounds(shape), HG_POSE_IDENTITY, scale);
}

static bool walk_holds(int walk, hg_vec3 local) {
    const uint8_t *axes = hg_cage_walks[walk];
    return hg_axis(local, axes[0]) >= hg_axis(local, axes[1]) && hg_axis(local, axes[1]) >= hg_axis(local, axes[2]);
}

/* Fills the share of each tetrahedron that is inside the shape, and returns the cube's. */
static float measure_cube(const hg_shape *shape, hg_vec3 scale, const hg_cage *cage, occupied_cube *cube) {
    hg_vec3 corner = lattice_point(cage, cube->at);
    float middle = hg_shape_distance(shape, scale, hg_madd(corner, hg_splat(0.5f), cage->cell));
    if (fabsf(middle) > 1.25f * cage->cell) {
        for (int t = 0; t < 6; t++) cube->shares[t] = middle < 0;
        return middle < 0;
    }
    float total = 0;
    for (int i = 0; i < SAMPLES * SAMPLES * SAMPLES; i++) {
        int x = i % SAMPLES, y = i / SAMPLES % SAMPLES, z = i / (SAMPLES * SAMPLES);
        hg_vec3 local = hg_scale(hg_v3((float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f), 1.0f / SAMPLES);
        float distance = hg_shape_distance(shape, scale, hg_madd(corner, local, cage->cell));
        float share = HG_CLAMP(0.5f - distance * SAMPLES / cage->cell, 0, 1) / (SAMPLES * SAMPLES * SAMPLES);
        /* A sample on a face between tetrahedra is divided among them. */
        int holders = 0;
        for (int t = 0; t < 6; t++) holders += walk_holds(t, local);
        for (int t = 0; t < 6; t++)
            if (walk_holds(t, local)) cube->shares[t] += 6 * share / (float)holders;
        total += share;
    }
    return total;
}

static hg_status find_cubes(const hg_shape *shape, hg_vec3 scale, const hg_cage *whole, hg_cage *cage,
                            occupied_cubes *found) {
    for (uint32_t color = 0; color < 8; color++) {
        for (uint32_t z = color >> 2; z < cage->cells[2]; z += 2)
            for (uint32_t y = color >> 1 & 1; y < cage->cells[1]; y += 2)
                for (uint32_t x = color & 1; x < cage->cells[0]; x += 2) {
                    occupied_cube cube = {.at = {x, y, z}};
                    if (whole && hg_cage_cube_at(whole, (int)x, (int)y, (int)z) == HG_CAGE_NONE) continue;
                    if (measure_cube(shape, scale, cage, &cube) < SLIVER) continue;
                    if (!hg_array_push(*found, cube)) return hg_fail_memory();
                }
        cage->colors[color + 1] = (uint32_t)found->count;
    }
    if (found->count == 0)
        return hg_fail(HG_ERROR_INVALID, "the shape is too thin for a cage of %g m cells: use a smaller cell",
                       cage->cell);
    return HG_OK;
}

static size_t corner_index(const hg_cage *cage, const uint32_t at[3], uint32_t corner) {
    size_t x = at[0] + (corner & 1), y = at[1] + (corner >> 1 & 1), z = at[2] + (corner >> 2);
    return x + (cage->cells[0] + 1) * (y + (cage->cells[1] + 1) * z);
}

/* Numbers the corners in use in lattice order, so that neighbours lie near each other in memory. */
static hg_status number_nodes(hg_cage *cage) {
    size_t row = cage->cells[0] + 1, rows = cage->cells[1] + 1, corners = row * rows * (cage->cells[2] + 1);
    uint32_t *numbers = hg_alloc(corners, sizeof *numbers);
    if (!numbers) return hg_fail_memory();
    for (uint32_t c = 0; c < cage->cube_count; c++)
        for (uint32_t k = 0; k < 8; k++) numbers[corner_index(cage, cage->cubes[c].at, k)] = 1;
    for (size_t i = 0; i < corners; i++)
        if (numbers[i]) numbers[i] = cage->node_count++;
    cage->nodes = hg_alloc(cage->node_count, sizeof *cage->nodes);
    cage->node_volumes = hg_alloc(cage->node_count, sizeof *cage->node_volumes);
    for (uint32_t c = 0; cage->nodes && c < cage->cube_count; c++) {
        hg_cage_cube *cube = &cage->cubes[c];
        for (uint32_t k = 0; k < 8; k++) {
            uint32_t at[3] = {cube->at[0] + (k & 1), cube->at[1] + (k >> 1 & 1), cube->at[2] + (k >> 2)};
            cube->nodes[k] = numbers[corner_index(cage, cube->at, k)];
            cage->nodes[cube->nodes[k]] = lattice_point(cage, at);
        }
    }
    hg_free(numbers);
    return cage->nodes && cage->node_volumes ? HG_OK : hg_fail_memory();
}

static void cut_cubes(hg_cage *cage, const occupied_cube *found) {
    double total = 0;
    for (uint32_t t = 0; t < cage->tetrahedron_count; t++) total += fmaxf(found[t / 6].shares[t % 6], LEAST_SHARE);
    for (uint32_t t = 0; t < cage->tetrahedron_count; t++) {
        const uint32_t *corners = cage->cubes[t / 6].nodes;
        const uint8_t *axes = hg_cage_walks[t % 6];
        uint32_t first = corners[1 << axes[0]], second = corners[1 << axes[0] | 1 << axes[1]];
        bool even = t % 6 < 3;
        hg_cage_tetrahedron tetrahedron = {
            .nodes = {corners[0], even ? first : second, even ? second : first, corners[7]},
            .volume = (float)(fmaxf(found[t / 6].shares[t % 6], LEAST_SHARE) / total * cage->volume)};
        for (int k = 0; k < 4; k++) cage->node_volumes[tetrahedron.nodes[k]] += tetrahedron.volume / 4;
        cage->tetrahedra[t] = tetrahedron;
    }
}

static hg_status assemble(hg_cage *cage, const occupied_cubes *found) {
    size_t places = (size_t)cage->cells[0] * cage->cells[1] * cage->cells[2];
    cage->cube_count = (uint32_t)found->count;
    cage->tetrahedron_count = 6 * cage->cube_count;
    cage->lattice = hg_alloc(places, sizeof *cage->lattice);
    cage->cubes = hg_alloc(cage->cube_count, sizeof *cage->cubes);
    cage->tetrahedra = hg_alloc(cage->tetrahedron_count, sizeof *cage->tetrahedra);
    if (!cage->lattice || !cage->cubes || !cage->tetrahedra) return hg_fail_memory();
    memset(cage->lattice, 0xff, places * sizeof *cage->lattice);
    for (uint32_t c = 0; c < cage->cube_count; c++) {
        const uint32_t *at = found->items[c].at;
        memcpy(cage->cubes[c].at, at, sizeof cage->cubes[c].at);
        cage->lattice[at[0] + cage->cells[0] * (at[1] + cage->cells[1] * at[2])] = c;
    }
    HG_TRY(number_nodes(cage));
    cut_cubes(cage, found->items);
    return HG_OK;
}

static hg_status fill_lattice(const hg_shape *shape, hg_vec3 scale, const hg_cage *whole, hg_cage *cage) {
    cage->volume = hg_shape_mass(shape, scale).volume;
    occupied_cubes found = {0};
    hg_status status = find_cubes(shape, scale, whole, cage, &found);
    if (status == HG_OK) status = assemble(cage, &found);
    hg_free(found.items);
    if (status != HG_OK) hg_cage_free(cage);
    return status;
}

float hg_cage_thickness(const hg_shape *shape, hg_vec3 scale) {
    hg_mass mass = hg_shape_mass(shape, scale);
    return mass.area > 0 ? 2 * mass.volume / mass.area : 0;
}

hg_status hg_cage_check(const hg_shape *shape, hg_vec3 scale, float cell) {
    uint32_t open_edges = hg_shape_open_edges(shape);
    if (open_edges > 0)
        return hg_fail(HG_ERROR_INVALID,
                       "the shape is open (%u edges have one face), so it has no inside to fill: close its holes, or "
                       "use its hull",
                       open_edges);
    float thickness = hg_cage_thickness(shape, scale);
    if (!(cell <= 2 * thickness))
        return hg_fail(HG_ERROR_INVALID,
                       "the shape is too thin (about %.3g m) for a cage of %.3g m cells: thicken it, or use a cell of "
                       "%.3g m or less",
                       thickness, cell, thickness);
    hg_vec3 size = hg_bounds_size(scaled_bounds(shape, scale));
    double places = (size.x / cell + 1.0) * (size.y / cell + 1.0) * (size.z / cell + 1.0);
    if (!(cell > 0 && places <= MAX_LATTICE))
        return hg_fail(HG_ERROR_CAPACITY, "a cage of %.3g m cells is too fine for this shape: use a larger cell", cell);
    return HG_OK;
}

hg_status hg_cage_build(const hg_shape *shape, hg_vec3 scale, float cell, hg_cage *cage) {
    *cage = (hg_cage){0};
    HG_TRY(hg_cage_check(shape, scale, cell));
    hg_bounds bounds = scaled_bounds(shape, scale);
    cage->cell = cell;
    for (int axis = 0; axis < 3; axis++)
        cage->cells[axis] = (uint32_t)fmaxf(1, ceilf(hg_axis(hg_bounds_size(bounds), axis) / cell - 0.01f));
    hg_vec3 span = hg_v3((float)cage->cells[0], (float)cage->cells[1], (float)cage->cells[2]);
    cage->origin = hg_madd(hg_bounds_centre(bounds), span, -cell / 2);
    return fill_lattice(shape, scale, NULL, cage);
}

hg_status hg_cage_build_piece(const hg_shape *piece, const hg_cage *whole, hg_cage *cage) {
    *cage = (hg_cage){.origin = whole->origin, .cell = whole->cell};
    memcpy(cage->cells, whole->cells, sizeof cage->cells);
    return fill_lattice(piece, hg_splat(1), whole, cage);
}

void hg_cage_free(hg_cage *cage) {
    hg_free(cage->lattice);
    hg_free(cage->nodes);
    hg_free(cage->node_volumes);
    hg_free(cage->cubes);
    hg_free(cage->tetrahedra);
    *cage = (hg_cage){0};
}

uint32_t hg_cage_cube_at(const hg_cage *cage, int x, int y, int z) {
    if ((uint32_t)x >= cage->cells[0] || (uint32_t)y >= cage->cells[1] || (uint32_t)z >= cage->cells[2])
        return HG_CAGE_NONE;
    return cage->lattice[(uint32_t)x + cage->cells[0] * ((uint32_t)y + cage->cells[1] * (uint32_t)z)];
}

/* `place` is in cells from the origin. The search widens until it meets a cube. */
static uint32_t nearest_cube(const hg_cage *cage, hg_vec3 place) {
    int home[3];
    for (int axis = 0; axis < 3; axis++)
        home[axis] = (int)fminf(fmaxf(hg_axis(place, axis), 0), (float)cage->cells[axis] - 1);
    uint32_t nearest = hg_cage_cube_at(cage, home[0], home[1], home[2]);
    float least = FLT_MAX;
    for (int reach = 1; nearest == HG_CAGE_NONE; reach *= 2)
        for (int z = home[2] - reach; z <= home[2] + reach; z++)
            for (int y = home[1] - reach; y <= home[1] + reach; y++)
                for (int x = home[0] - reach; x <= home[0] + reach; x++) {
                    uint32_t cube = hg_cage_cube_at(cage, x, y, z);
                    float distance = hg_distance(place, hg_v3((float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f));
                    if (cube == HG_CAGE_NONE || (nearest != HG_CAGE_NONE && distance >= least)) continue;
                    nearest = cube;
                    least = distance;
                }
    return nearest;
}

hg_cage_binding hg_cage_bind(const hg_cage *cage, hg_vec3 point) {
    hg_vec3 place = hg_scale(hg_sub(point, cage->origin), 1 / cage->cell);
    hg_cage_binding binding = {.cube = nearest_cube(cage, place)};
    const uint32_t *at = cage->cubes[binding.cube].at;
    binding.local = hg_sub(place, hg_v3((float)at[0], (float)at[1], (float)at[2]));

    int walk = 0;
    while (walk < 5 && !walk_holds(walk, binding.local)) walk++;
    binding.tetrahedron = 6 * binding.cube + (uint32_t)walk;
    memcpy(binding.nodes, cage->tetrahedra[binding.tetrahedron].nodes, sizeof binding.nodes);
    const uint8_t *axes = hg_cage_walks[walk];
    float a = hg_axis(binding.local, axes[0]), b = hg_axis(binding.local, axes[1]), c = hg_axis(binding.local, axes[2]);
    bool even = walk < 3;
    binding.weights[0] = 1 - a;
    binding.weights[even ? 1 : 2] = a - b;
    binding.weights[even ? 2 : 1] = b - c;
    binding.weights[3] = c;
    return binding;
}
