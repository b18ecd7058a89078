#include "liquid/support/twin.h"

#include "world/world.h"

hg_liquid *twin_solver(hg_world *world) {
    assert_ok(hg_world_prepare(world));
    return world->running[HG_OWNER_LIQUID].instance.self;
}

void *twin_read(hg_buffer *buffer, size_t bytes) {
    void *data = hg_alloc(bytes, 1);
    assert_non_null(data);
    assert_ok(hg_buffer_read_now(buffer, 0, data, bytes));
    return data;
}

wgsl_liquid_counts twin_counts(const hg_liquid *liquid) {
    wgsl_liquid_counts counts;
    assert_ok(hg_buffer_read_now(liquid->buffers.counts, 0, &counts, sizeof counts));
    return counts;
}

void twin_mark(hg_liquid *liquid, uint32_t level, uint32_t x, uint32_t y, uint32_t z) {
    const uint32_t *layer = liquid->params.pyramid[level], one = 1;
    uint64_t index = layer[3] + x % layer[0] + layer[0] * (y % layer[1] + layer[1] * (z % layer[2]));
    hg_buffer_write(liquid->buffers.marks, 4 * index, &one, sizeof one);
}

twin_mesh twin_build(hg_liquid *liquid) {
    hg_liquid_bind(liquid, 0.01f, 0);
    hg_liquid_build_mesh(liquid);
    twin_mesh mesh = {.counts = twin_counts(liquid)};
    mesh.nodes = twin_read(liquid->buffers.nodes, mesh.counts.nodes * sizeof *mesh.nodes);
    mesh.tets = twin_read(liquid->buffers.tets, mesh.counts.tets * sizeof *mesh.tets);
    return mesh;
}

void twin_free(twin_mesh *mesh) {
    hg_free(mesh->nodes);
    hg_free(mesh->tets);
}

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

double twin_gradients(const twin_mesh *mesh, uint32_t tet, double gradients[4][3]) {
    double edges[3][3];
    for (int n = 0; n < 9; n++)
        edges[n / 3][n % 3] = hg_axis(mesh->nodes[mesh->tets[tet][n / 3 + 1]].position, n % 3) -
                              hg_axis(mesh->nodes[mesh->tets[tet][0]].position, n % 3);
    for (int n = 0; n < 9; n++) {
        const double *a = edges[(n / 3 + 1) % 3], *b = edges[(n / 3 + 2) % 3];
        gradients[n / 3 + 1][n % 3] = a[(n + 1) % 3] * b[(n + 2) % 3] - a[(n + 2) % 3] * b[(n + 1) % 3];
    }
    double determinant = dot(edges[0], gradients[1]);
    for (int axis = 0; axis < 3; axis++) {
        for (int corner = 1; corner < 4; corner++) gradients[corner][axis] /= determinant;
        gradients[0][axis] = -gradients[1][axis] - gradients[2][axis] - gradients[3][axis];
    }
    return fabs(determinant) / 6;
}

/* The paper's ghost value for an air corner, from the liquid corners of the same tetrahedron. */
static double ghost(const uint32_t nodes[4], double gradients[4][3], int air, const double *distances,
                    const double *q) {
    double coupled[2] = {0}, equal[2] = {0}, size = 0;
    for (int corner = 0; corner < 4; corner++) {
        uint32_t node = nodes[corner];
        if (distances[node] >= 0) continue;
        double coupling = dot(gradients[corner], gradients[air]);
        coupled[0] += coupling * q[node];
        coupled[1] += coupling * distances[node];
        equal[0] += q[node];
        equal[1] += distances[node];
        size += fabs(coupling);
    }
    if (size < 1e-9) return equal[1] < 0 ? distances[nodes[air]] * equal[0] / equal[1] : 0;
    return coupled[1] > 0.005 * size ? distances[nodes[air]] * coupled[0] / coupled[1] : 0;
}

static void gradient_in(const twin_mesh *mesh, uint32_t tet, const double *distances, const double *q, double out[3]) {
    double gradients[4][3];
    twin_gradients(mesh, tet, gradients);
    const uint32_t *nodes = mesh->tets[tet];
    out[0] = out[1] = out[2] = 0;
    for (int corner = 0; corner < 4; corner++) {
        double value = distances[nodes[corner]] < 0 ? q[nodes[corner]] : ghost(nodes, gradients, corner, distances, q);
        for (int axis = 0; axis < 3; axis++) out[axis] += value * gradients[corner][axis];
    }
}

/* Adds V g·u to a tetrahedron's liquid nodes. */
static void add_divergence(const twin_mesh *mesh, uint32_t tet, const double *distances, const double u[3],
                           double *out) {
    double gradients[4][3], volume = twin_gradients(mesh, tet, gradients);
    for (int corner = 0; corner < 4; corner++)
        if (distances[mesh->tets[tet][corner]] < 0) out[mesh->tets[tet][corner]] += volume * dot(gradients[corner], u);
}

static double inner(const double *a, const double *b, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

/* Plain conjugate gradients, with no matrix and no preconditioner. */
void twin_project(const twin_mesh *mesh, const double *distances, double (*velocities)[3], double *q) {
    size_t count = mesh->counts.nodes;
    double *residual = hg_alloc(3 * count, sizeof(double)), *direction = residual + count, *product = direction + count;
    assert_non_null(residual);
    memset(q, 0, count * sizeof *q);
    for (uint32_t t = 0; t < mesh->counts.tets; t++) add_divergence(mesh, t, distances, velocities[t], residual);
    memcpy(direction, residual, count * sizeof *direction);
    double error = inner(residual, residual, count), goal = 1e-18 * error, slope[3];
    for (int iteration = 0; error > goal; iteration++) {
        assert_true(iteration < 2000);
        memset(product, 0, count * sizeof *product);
        for (uint32_t t = 0; t < mesh->counts.tets; t++) {
            gradient_in(mesh, t, distances, direction, slope);
            add_divergence(mesh, t, distances, slope, product);
        }
        double alpha = error / inner(direction, product, count), before = error;
        for (size_t i = 0; i < count; i++) {
            q[i] += alpha * direction[i];
            residual[i] -= alpha * product[i];
        }
        error = inner(residual, residual, count);
        for (size_t i = 0; i < count; i++) direction[i] = residual[i] + error / before * direction[i];
    }
    for (uint32_t t = 0; t < mesh->counts.tets; t++) {
        gradient_in(mesh, t, distances, q, slope);
        for (int axis = 0; axis < 3; axis++) velocities[t][axis] -= slope[axis];
    }
    hg_free(residual);
}
