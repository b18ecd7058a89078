/* The mesh, the projection and the resampling, each by itself. */
#include "liquid/support/twin.h"

/* A tank of unit cells with nothing in it. */
static hg_world *empty_tank(uint32_t x, uint32_t y, uint32_t z, const char *settings) {
    return test_world("{'version':1,'liquid':{'cell':1,'bounds':[[0,0,0],[%u,%u,%u]]%s},"
                      "'objects':[{'type':'liquid','flow':0,'position':[1,1,1]}]}",
                      x, y, z, settings);
}

static hg_liquid *roomy_solver(hg_world *world) {
    hg_liquid *liquid = twin_solver(world);
    liquid->memory.capacity = liquid->plan.limit;
    liquid->memory.capacity.particles = 16384;
    return liquid;
}

typedef struct face {
    uint32_t nodes[3];
    int side; /* Of its plane, on which its tetrahedron lies. */
} face;

static int compare_words(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static int compare_faces(const void *a, const void *b) { return memcmp(a, b, sizeof(uint32_t[3])); }

static face face_of(const twin_mesh *mesh, uint32_t tet, int opposite) {
    const uint32_t *nodes = mesh->tets[tet];
    face found = {{nodes[(opposite + 1) % 4], nodes[(opposite + 2) % 4], nodes[(opposite + 3) % 4]}};
    qsort(found.nodes, 3, sizeof(uint32_t), compare_words);
    hg_vec3 origin = mesh->nodes[found.nodes[0]].position;
    hg_vec3 normal = hg_cross(hg_sub(mesh->nodes[found.nodes[1]].position, origin),
                              hg_sub(mesh->nodes[found.nodes[2]].position, origin));
    found.side = hg_dot(normal, hg_sub(mesh->nodes[nodes[opposite]].position, origin)) > 0 ? 1 : -1;
    return found;
}

static bool lies_on_wall(const twin_mesh *mesh, const face *chosen, const uint32_t cells[3]) {
    for (int wall = 0; wall < 6; wall++) {
        int on = 0;
        uint32_t wall_cells = cells[wall / 2];
        float plane = wall % 2 ? (float)wall_cells : 0;
        for (int k = 0; k < 3; k++) on += hg_axis(mesh->nodes[chosen->nodes[k]].position, wall / 2) == plane;
        if (on == 3) return true;
    }
    return false;
}

/* Every face has a tetrahedron on each side or lies on a wall, and the volumes sum to the tank's. */
static void assert_conforming(const twin_mesh *mesh, const uint32_t cells[3]) {
    size_t count = 4 * (size_t)mesh->counts.tets;
    face *faces = hg_alloc(count + 1, sizeof *faces);
    assert_non_null(faces);
    double volume = 0, shares = 0, gradients[4][3];
    for (uint32_t t = 0; t < mesh->counts.tets; t++) {
        double own = twin_gradients(mesh, t, gradients);
        assert_true(own > 0.02);
        volume += own;
        for (int k = 0; k < 4; k++) faces[4 * t + k] = face_of(mesh, t, k);
    }
    for (uint32_t n = 0; n < mesh->counts.nodes; n++) {
        uint32_t links = mesh->nodes[n].links;
        assert_true(links >> 16 > 0);
        shares += (links >> 16) / 192.0 * (1u << 3 * (links & 15));
    }
    assert_near(volume, cells[0] * cells[1] * cells[2], 1e-6);
    assert_near(shares, volume, 1e-6);
    qsort(faces, count, sizeof *faces, compare_faces);
    for (size_t i = 0; i < count; i++) {
        if (lies_on_wall(mesh, &faces[i], cells)) continue;
        assert_int_equal(compare_faces(&faces[i], &faces[i + 1]), 0);
        assert_int_equal(faces[i].side + faces[i + 1].side, 0);
        i++;
    }
    hg_free(faces);
}

static const char LOCATE_SOURCE[] =
    "#include \"liquid/locate.wgsl\"\n"
    "var<storage, read_write> misses: array<f32>;\n"
    "@compute @workgroup_size(LIQUID_GROUP)\n"
    "fn miss(@builtin(global_invocation_id) id: vec3u) {\n"
    "    var state = id.x * 977u;\n"
    "    let point = random3(&state) * vec3f(liquid.cells);\n"
    "    let at = locate(point);\n"
    "    let outside = sum4(abs(at.weights)) - 1.0;\n"
    "    misses[id.x] = distance(tet_corners(tets[at.tet]) * at.weights, point) + abs(outside);\n"
    "}\n";

/* The weights that are found for a point are positive, and give the point back. */
static void assert_locates(hg_liquid *liquid) {
    enum { POINTS = 4096 };
    hg_buffer *buffer = hg_buffer_create(liquid->scope, "misses", sizeof(float[POINTS]));
    hg_liquid_run(liquid, "tests/locate.wgsl:miss", POINTS);
    float *misses = twin_read(buffer, sizeof(float[POINTS]));
    for (int i = 0; i < POINTS; i++) assert_near(misses[i], 0, 1e-4);
    hg_free(misses);
    hg_buffer_destroy(buffer);
}

static void mark_at_random(hg_liquid *liquid, uint32_t *random, uint32_t marks) {
    for (uint32_t k = 0; k < marks && liquid->params.levels > 1; k++) {
        uint32_t level = 1 + (uint32_t)(hg_random(random) * hg_random(random) * (float)(liquid->params.levels - 1));
        twin_mark(liquid, level, hg_scramble(*random + 1), hg_scramble(*random + 2), hg_scramble(*random + 3));
    }
}

TEST(the_mesh_conforms_and_fills_the_tank_for_any_sizing) {
    hg_gpu_add_source(test_device(), "tests/locate.wgsl", LOCATE_SOURCE);
    uint32_t random = 7, graded = 0;
    for (uint32_t trial = 0; trial < 12; trial++) {
        uint32_t cells[3];
        for (int axis = 0; axis < 3; axis++)
            cells[axis] =
                trial % 2 ? 2 + (uint32_t)(hg_random(&random) * 28) : 8 * (2 + (uint32_t)(hg_random(&random) * 3));
        hg_world *world = empty_tank(cells[0], cells[1], cells[2], trial == 1 ? ",'levels':1" : "");
        hg_liquid *liquid = roomy_solver(world);
        for (uint32_t marks = 1; marks <= 9; marks += 8) {
            mark_at_random(liquid, &random, marks);
            twin_mesh mesh = twin_build(liquid);
            assert_int_equal(mesh.counts.finest, 0);
            assert_conforming(&mesh, cells);
            assert_locates(liquid);
            graded += 2 * mesh.counts.leaves < cells[0] * cells[1] * cells[2];
            twin_free(&mesh);
        }
        hg_world_destroy(world);
    }
    assert_true(graded >= 12);
}

TEST(a_mesh_too_large_for_its_capacity_coarsens_and_still_conforms) {
    hg_world *world = empty_tank(32, 24, 30, ",'capacity':9000");
    hg_liquid *liquid = roomy_solver(world);
    uint32_t random = 3;
    mark_at_random(liquid, &random, 400);
    twin_mesh mesh = twin_build(liquid);
    assert_true(mesh.counts.finest > 0);
    assert_true(mesh.counts.leaves <= liquid->params.leaf_capacity && mesh.counts.tets <= liquid->params.tet_capacity);
    assert_conforming(&mesh, liquid->params.cells);
    twin_free(&mesh);
    hg_world_destroy(world);
}

typedef struct projection {
    hg_world *world;
    twin_mesh mesh;
    double *distances, (*velocities)[3];
    float *q;
    wgsl_liquid_tet_flow *flows;
} projection;

/* Projects on the GPU, under the plane through (4, 17.3, 4) with this normal, on a mesh that is fine round it. */
static projection project(hg_vec3 normal, hg_vec3 velocity, float noise) {
    projection p = {.world = empty_tank(8, 24, 8, ",'tolerance':1e-6")};
    hg_liquid *liquid = roomy_solver(p.world);
    for (uint32_t k = 0; k < 16; k++) twin_mark(liquid, 1, k % 4, 8, k / 4);
    p.mesh = twin_build(liquid);
    size_t nodes = p.mesh.counts.nodes, tets = p.mesh.counts.tets;
    wgsl_liquid_level *levels = hg_alloc(nodes, sizeof *levels);
    wgsl_liquid_sample *samples = hg_alloc(nodes, sizeof *samples);
    p.distances = hg_alloc(nodes, sizeof *p.distances);
    p.velocities = hg_alloc(tets, sizeof *p.velocities);
    wgsl_liquid_tet_flow *flows = hg_alloc(tets, sizeof *flows);
    assert_true(levels && samples && p.distances && p.velocities && flows);
    for (size_t n = 0; n < nodes; n++) {
        float distance = hg_dot(normal, hg_sub(p.mesh.nodes[n].position, hg_v3(4, 17.3f, 4)));
        p.distances[n] = distance = distance < 0 ? fminf(distance, -0.01f) : distance;
        levels[n] = (wgsl_liquid_level){.distance = distance, .clearance = 9, .density = 1};
        samples[n] = (wgsl_liquid_sample){.fill = 1, .room = 1, .weight = 1};
    }
    uint32_t random = 5;
    for (uint32_t t = 0; t < tets; t++) {
        double gradients[4][3], volume = twin_gradients(&p.mesh, t, gradients), least = 0;
        for (int k = 0; k < 4; k++) least = fmin(least, p.distances[p.mesh.tets[t][k]]);
        hg_vec3 own = hg_madd(velocity, hg_v3(hg_random(&random), hg_random(&random), hg_random(&random)), noise);
        flows[t] = (wgsl_liquid_tet_flow){.velocity = own, .open = 1, .weight = least < 0 ? (float)volume : 0};
        for (int axis = 0; axis < 3; axis++) p.velocities[t][axis] = hg_axis(own, axis);
    }
    hg_buffer_write(liquid->buffers.levels, 0, levels, nodes * sizeof *levels);
    hg_buffer_write(liquid->buffers.samples, 0, samples, nodes * sizeof *samples);
    hg_buffer_write(liquid->buffers.tet_flows, 0, flows, tets * sizeof *flows);
    hg_liquid_project(liquid, false);
    p.q = twin_read(liquid->buffers.work, nodes * sizeof *p.q);
    p.flows = twin_read(liquid->buffers.tet_flows, tets * sizeof *flows);
    hg_free(levels);
    hg_free(samples);
    hg_free(flows);
    return p;
}

static void release(projection *p) {
    hg_free(p->distances);
    hg_free(p->velocities);
    hg_free(p->q);
    hg_free(p->flows);
    twin_free(&p->mesh);
    hg_world_destroy(p->world);
}

TEST(the_projection_matches_its_twin) {
    projection p = project(hg_normalize(hg_v3(0.23f, 1, -0.11f)), hg_v3(-0.5f, -0.6f, -0.5f), 1);
    double *q = hg_alloc(p.mesh.counts.nodes, sizeof *q);
    assert_non_null(q);
    twin_project(&p.mesh, p.distances, p.velocities, q);
    for (uint32_t n = 0; n < p.mesh.counts.nodes; n++) assert_near(p.q[n], q[n], 1e-4);
    for (uint32_t t = 0; t < p.mesh.counts.tets; t++)
        for (int axis = 0; axis < 3 && p.flows[t].weight > 0; axis++)
            assert_near(hg_axis(p.flows[t].velocity, axis), p.velocities[t][axis], 1e-3);
    hg_free(q);
    release(&p);
}

TEST(a_plane_surface_on_a_graded_mesh_is_hydrostatic) {
    projection p = project(hg_v3(0, 1, 0), hg_v3(0, -1, 0), 0);
    assert_true(p.mesh.counts.leaves < 8 * 24 * 8 / 2);
    for (uint32_t n = 0; n < p.mesh.counts.nodes; n++)
        if (p.distances[n] < 0) assert_near(p.q[n], -p.distances[n], -1e-3 * p.distances[n]);
    for (uint32_t t = 0; t < p.mesh.counts.tets; t++)
        if (p.flows[t].weight > 0) assert_near(hg_length(p.flows[t].velocity), 0, 1e-3);
    release(&p);
}

/* Returns how many particles there are, after asserting their volume, momentum and distinct ids. */
static uint32_t assert_totals(const hg_liquid *liquid, double totals[4]) {
    uint32_t count = twin_counts(liquid).particles, living = 0;
    wgsl_liquid_particle *particles = twin_read(liquid->buffers.particles, count * sizeof *particles);
    uint32_t *ids = hg_alloc(count, sizeof *ids);
    assert_non_null(ids);
    double sums[4] = {0};
    for (const wgsl_liquid_particle *p = particles; p < particles + count; p++) {
        for (int k = 0; k < 4; k++) sums[k] += (double)p->volume * (k < 3 ? hg_axis(p->velocity, k) : 1);
        if (p->volume > 0) ids[living++] = p->id;
    }
    for (int k = 0; k < 4; k++) {
        if (totals[k] != 0) assert_near(sums[k], totals[k], 1e-6 * totals[k]);
        totals[k] = sums[k];
    }
    qsort(ids, living, sizeof *ids, compare_words);
    for (uint32_t i = 1; i < living; i++) assert_true(ids[i] != ids[i - 1]);
    hg_free(ids);
    hg_free(particles);
    return living;
}

TEST(merging_and_splitting_keep_mass_and_momentum) {
    enum { COUNT = 4096, LARGE_EVERYWHERE = 0x33 };
    hg_world *world = empty_tank(8, 8, 8, ",'levels':2");
    hg_liquid *liquid = roomy_solver(world);
    static wgsl_liquid_particle particles[COUNT];
    uint32_t random = 9;
    for (uint32_t i = 0; i < COUNT; i++) {
        hg_vec3 velocity = {hg_random(&random), hg_random(&random), hg_random(&random)};
        hg_vec3 position = {8 * hg_random(&random), 8 * hg_random(&random), 8 * hg_random(&random)};
        particles[i] = (wgsl_liquid_particle){position, 0.125f, velocity, i, .state = LARGE_EVERYWHERE};
    }
    hg_liquid_bind(liquid, 0.01f, 0);
    hg_buffer_write(liquid->buffers.particles, 0, particles, sizeof particles);
    hg_buffer_write(liquid->buffers.counts, 0, (uint32_t[]){COUNT, COUNT}, sizeof(uint32_t[2]));
    double totals[4] = {0};
    assert_totals(liquid, totals);
    hg_liquid_build_mesh(liquid);
    for (int step = 0; step < 12; step++) hg_liquid_resample(liquid);
    assert_between(assert_totals(liquid, totals), 0.1 * COUNT, 0.25 * COUNT);
    for (uint32_t k = 0; k < 64; k++) twin_mark(liquid, 1, k, k / 4, k / 16);
    hg_liquid_build_mesh(liquid);
    for (int step = 0; step < 3; step++) hg_liquid_resample(liquid);
    assert_between(assert_totals(liquid, totals), 0.7 * COUNT, 1.4 * COUNT);
    hg_world_destroy(world);
}

TEST_MAIN(cmocka_unit_test(the_mesh_conforms_and_fills_the_tank_for_any_sizing),
          cmocka_unit_test(a_mesh_too_large_for_its_capacity_coarsens_and_still_conforms),
          cmocka_unit_test(the_projection_matches_its_twin),
          cmocka_unit_test(a_plane_surface_on_a_graded_mesh_is_hydrostatic),
          cmocka_unit_test(merging_and_splitting_keep_mass_and_momentum))
