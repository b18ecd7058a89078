#include "twin.h"

#include <string.h>

#define AXES(i) for (int i = 0; i < 3; i++)

static double dot(const double a[3], const double b[3]) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

/* Returns the determinant. */
static double cofactor(double m[3][3], double c[3][3]) {
    AXES(i) AXES(j) {
        int p = (i + 1) % 3, q = (i + 2) % 3, r = (j + 1) % 3, s = (j + 2) % 3;
        c[i][j] = m[p][r] * m[q][s] - m[p][s] * m[q][r];
    }
    return dot(m[0], c[0]);
}

static double inverse_mass(const twin *body, uint32_t node) {
    return 1 / (body->material.density * body->mould->cage.node_volumes[node]);
}

twin twin_create(const hg_mould *mould, twin_material material, hg_vec3 position, hg_vec3 velocity, hg_vec3 spin) {
    const hg_cage *cage = &mould->cage;
    twin body = {mould, material, hg_alloc(cage->node_count, sizeof *body.x),
                 hg_alloc(cage->node_count, sizeof *body.x), hg_alloc(cage->node_count, sizeof *body.x)};
    for (uint32_t n = 0; n < cage->node_count; n++) {
        hg_vec3 place = hg_mould_place(mould, n), arm = hg_scale(hg_sub(place, mould->middle), cage->cell);
        AXES(i) {
            body.x[n][i] =
                (double)hg_axis(position, i) + hg_axis(cage->origin, i) + (double)cage->cell * hg_axis(place, i);
            body.v[n][i] = hg_axis(hg_add(velocity, hg_cross(spin, arm)), i);
        }
    }
    return body;
}

void twin_destroy(twin *body) {
    hg_free(body->x);
    hg_free(body->v);
    hg_free(body->before);
}

/* The gradients of a tetrahedron's four shape functions at rest: the rows of the inverse of its edge matrix. */
static void shape_gradients(const twin *body, const uint32_t nodes[4], double g[4][3]) {
    double edges[3][3], c[3][3];
    AXES(k) {
        hg_vec3 edge = hg_sub(hg_mould_place(body->mould, nodes[k + 1]), hg_mould_place(body->mould, nodes[0]));
        AXES(i) edges[k][i] = (double)body->mould->cage.cell * hg_axis(edge, i);
    }
    double determinant = cofactor(edges, c);
    AXES(i) {
        AXES(k) g[k + 1][i] = c[k][i] / determinant;
        g[0][i] = -g[1][i] - g[2][i] - g[3][i];
    }
}

static void relax(twin *body, const hg_cage_tetrahedron *tetrahedron, double h) {
    const uint32_t *nodes = tetrahedron->nodes;
    const twin_material *m = &body->material;
    double g[4][3], f[3][3] = {{0}}, c[3][3], d[4][3], e[4][3];
    shape_gradients(body, nodes, g);
    for (int k = 1; k < 4; k++) AXES(i) AXES(j) f[i][j] += (body->x[nodes[k]][i] - body->x[nodes[0]][i]) * g[k][j];
    double norm = sqrt(dot(f[0], f[0]) + dot(f[1], f[1]) + dot(f[2], f[2]));
    double swelling = cofactor(f, c) - 1 - m->shear / m->bulk;
    double dd = 1 / (m->shear * tetrahedron->volume * h * h), de = 0, ee = 1 / (m->bulk * tetrahedron->volume * h * h);
    for (int k = 0; k < 4; k++) {
        AXES(i) d[k][i] = dot(f[i], g[k]) / norm, e[k][i] = dot(c[i], g[k]);
        double w = inverse_mass(body, nodes[k]);
        dd += w * dot(d[k], d[k]);
        de += w * dot(d[k], e[k]);
        ee += w * dot(e[k], e[k]);
    }
    double deviatoric = (de * swelling - ee * norm) / (dd * ee - de * de);
    double hydrostatic = (de * norm - dd * swelling) / (dd * ee - de * de);
    for (int k = 0; k < 4; k++)
        AXES(i) body->x[nodes[k]][i] += inverse_mass(body, nodes[k]) * (deviatoric * d[k][i] + hydrostatic * e[k][i]);
}

static void trilinear_weights(hg_vec3 local, double weights[8]) {
    for (int k = 0; k < 8; k++) {
        weights[k] = 1;
        AXES(i) weights[k] *= k >> i & 1 ? hg_axis(local, i) : 1 - (double)hg_axis(local, i);
    }
}

static void meet_floor(twin *body, const uint32_t nodes[8], uint32_t sample, double h) {
    const twin_material *m = &body->material;
    hg_vec3 packed = hg_v3((float)(sample & 1023), (float)(sample >> 10 & 1023), (float)(sample >> 20));
    double weights[8], point[3] = {0}, motion[3] = {0}, lightness = 0, unit = m->size * m->pace * h;
    trilinear_weights(hg_madd(hg_splat(-0.5f), packed, 1.0f / 512), weights);
    for (int k = 0; k < 8; k++) {
        AXES(i) point[i] += weights[k] * body->x[nodes[k]][i];
        AXES(i) motion[i] += weights[k] * (body->x[nodes[k]][i] - body->before[nodes[k]][i]);
        lightness += inverse_mass(body, nodes[k]) * weights[k] * weights[k];
    }
    double depth = 0.00015 * m->size - point[1], approach = -motion[1], slide = hypot(motion[0], motion[2]);
    if (depth <= 0) return;
    double lift =
        fmax(fmin(depth, approach + 0.15 * unit), 0) + (approach > 0.18 * unit ? m->restitution * approach : 0);
    double held = slide > m->friction * lift ? 0.65 * m->friction * lift / slide : 1;
    const double shift[3] = {-held * motion[0], lift, -held * motion[2]};
    for (int k = 0; k < 8; k++)
        AXES(i) body->x[nodes[k]][i] += inverse_mass(body, nodes[k]) * weights[k] * shift[i] / lightness;
}

static void predict(twin *body, uint32_t n, double h, double viscous_time) {
    double velocity[3] = {body->v[n][0], body->v[n][1] - h * body->material.gravity, body->v[n][2]};
    for (int link = 0; link < 14; link++) {
        uint32_t other = body->mould->links[n].neighbours[link];
        if (other == HG_CAGE_NONE) continue;
        double edge[3], closing[3], w = inverse_mass(body, n);
        AXES(i) edge[i] = body->before[other][i] - body->before[n][i], closing[i] = body->v[other][i] - body->v[n][i];
        double impulse = body->material.viscosity * viscous_time * dot(closing, edge) / (w + inverse_mass(body, other));
        AXES(i) velocity[i] += w * impulse * edge[i] / dot(edge, edge);
    }
    AXES(i) body->x[n][i] += h * velocity[i];
}

void twin_substep(twin *body, double h, double viscous_time) {
    const hg_cage *cage = &body->mould->cage;
    memcpy(body->before, body->x, cage->node_count * sizeof *body->x);
    for (uint32_t n = 0; n < cage->node_count; n++) predict(body, n, h, viscous_time);
    for (uint32_t t = 0; t < cage->tetrahedron_count; t++) relax(body, &cage->tetrahedra[t], h);
    for (uint32_t c = 0; c < cage->cube_count; c++)
        for (int i = 0; i < 6 && body->mould->cubes[c].area > 0; i++)
            meet_floor(body, cage->cubes[c].nodes, body->mould->cubes[c].samples[i], h);
    for (uint32_t n = 0; n < cage->node_count; n++) AXES(i) body->v[n][i] = (body->x[n][i] - body->before[n][i]) / h;
}

hg_vec3 twin_vertex(const twin *body, uint32_t vertex) {
    const wgsl_jelly_skin_point *point = &body->mould->skin[vertex];
    double weights[8], sum[3] = {0};
    trilinear_weights(point->local, weights);
    for (int k = 0; k < 8; k++)
        AXES(i) sum[i] += weights[k] * body->x[body->mould->cage.cubes[point->cube].nodes[k]][i];
    return hg_v3((float)sum[0], (float)sum[1], (float)sum[2]);
}
