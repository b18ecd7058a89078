/* Generated from state.wgsl by `make generate`. Do not edit. */
#ifndef HG_LIQUID_STATE_GEN_H
#define HG_LIQUID_STATE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_LIQUID_GROUP (128u)
#define WGSL_LIQUID_MATERIALS (256u)
#define WGSL_LIQUID_LEVELS (6u)
#define WGSL_LIQUID_CHAMBERS (48u)
#define WGSL_LIQUID_THINNEST (1.1)
#define WGSL_LIQUID_REACH (3.0)
#define WGSL_LIQUID_DRAINED (10u)
#define WGSL_LIQUID_VAPORISED (12u)
#define WGSL_LIQUID_MOTION (25u)

typedef struct wgsl_liquid_params {
    hg_vec3 origin;
    float cell;
    hg_vec3 spacing;
    float dt;
    uint32_t cells[3];
    uint32_t levels;
    hg_vec3 gravity;
    float time;
    hg_vec3 eye;
    float view_cosine;
    hg_vec3 gaze;
    float surface_size;
    float curvature_size;
    float strain_speed;
    float flip;
    float density;
    uint32_t leaf_capacity;
    uint32_t node_capacity;
    uint32_t tet_capacity;
    uint32_t particle_capacity;
    uint32_t pyramid_size;
    uint32_t grid_levels;
    uint32_t solver_groups;
    float tolerance;
    float most_tension;
    float offset;
    float restore_speed;
    uint32_t seed;
    uint32_t on_floor;
    uint32_t padding_164[3];
    uint32_t pyramid[13][4];
} wgsl_liquid_params;
static_assert(offsetof(wgsl_liquid_params, origin) == 0, "layout");
static_assert(offsetof(wgsl_liquid_params, cell) == 12, "layout");
static_assert(offsetof(wgsl_liquid_params, spacing) == 16, "layout");
static_assert(offsetof(wgsl_liquid_params, dt) == 28, "layout");
static_assert(offsetof(wgsl_liquid_params, cells) == 32, "layout");
static_assert(offsetof(wgsl_liquid_params, levels) == 44, "layout");
static_assert(offsetof(wgsl_liquid_params, gravity) == 48, "layout");
static_assert(offsetof(wgsl_liquid_params, time) == 60, "layout");
static_assert(offsetof(wgsl_liquid_params, eye) == 64, "layout");
static_assert(offsetof(wgsl_liquid_params, view_cosine) == 76, "layout");
static_assert(offsetof(wgsl_liquid_params, gaze) == 80, "layout");
static_assert(offsetof(wgsl_liquid_params, surface_size) == 92, "layout");
static_assert(offsetof(wgsl_liquid_params, curvature_size) == 96, "layout");
static_assert(offsetof(wgsl_liquid_params, strain_speed) == 100, "layout");
static_assert(offsetof(wgsl_liquid_params, flip) == 104, "layout");
static_assert(offsetof(wgsl_liquid_params, density) == 108, "layout");
static_assert(offsetof(wgsl_liquid_params, leaf_capacity) == 112, "layout");
static_assert(offsetof(wgsl_liquid_params, node_capacity) == 116, "layout");
static_assert(offsetof(wgsl_liquid_params, tet_capacity) == 120, "layout");
static_assert(offsetof(wgsl_liquid_params, particle_capacity) == 124, "layout");
static_assert(offsetof(wgsl_liquid_params, pyramid_size) == 128, "layout");
static_assert(offsetof(wgsl_liquid_params, grid_levels) == 132, "layout");
static_assert(offsetof(wgsl_liquid_params, solver_groups) == 136, "layout");
static_assert(offsetof(wgsl_liquid_params, tolerance) == 140, "layout");
static_assert(offsetof(wgsl_liquid_params, most_tension) == 144, "layout");
static_assert(offsetof(wgsl_liquid_params, offset) == 148, "layout");
static_assert(offsetof(wgsl_liquid_params, restore_speed) == 152, "layout");
static_assert(offsetof(wgsl_liquid_params, seed) == 156, "layout");
static_assert(offsetof(wgsl_liquid_params, on_floor) == 160, "layout");
static_assert(offsetof(wgsl_liquid_params, pyramid) == 176, "layout");
static_assert(sizeof(wgsl_liquid_params) == 384, "layout");

typedef struct wgsl_liquid_counts {
    uint32_t particles;
    uint32_t next_id;
    uint32_t leaves;
    uint32_t nodes;
    uint32_t tets;
    uint32_t finest;
    uint32_t added;
} wgsl_liquid_counts;
static_assert(offsetof(wgsl_liquid_counts, particles) == 0, "layout");
static_assert(offsetof(wgsl_liquid_counts, next_id) == 4, "layout");
static_assert(offsetof(wgsl_liquid_counts, leaves) == 8, "layout");
static_assert(offsetof(wgsl_liquid_counts, nodes) == 12, "layout");
static_assert(offsetof(wgsl_liquid_counts, tets) == 16, "layout");
static_assert(offsetof(wgsl_liquid_counts, finest) == 20, "layout");
static_assert(offsetof(wgsl_liquid_counts, added) == 24, "layout");
static_assert(sizeof(wgsl_liquid_counts) == 28, "layout");

typedef struct wgsl_liquid_status {
    uint32_t steps;
    uint32_t particles;
    uint32_t leaves;
    uint32_t nodes;
    uint32_t tets;
    uint32_t wanted_leaves;
    uint32_t wanted_nodes;
    uint32_t wanted_tets;
    uint32_t wanted_particles;
    uint32_t coarsened;
    uint32_t overflow;
    uint32_t non_finite;
    uint32_t solves;
    uint32_t iterations;
    uint32_t unconverged;
    uint32_t padding_60[1];
    uint32_t most_iterations[2];
    float residual;
    uint32_t top_speed;
    uint32_t sums[29];
    uint32_t padding_196[1];
} wgsl_liquid_status;
static_assert(offsetof(wgsl_liquid_status, steps) == 0, "layout");
static_assert(offsetof(wgsl_liquid_status, particles) == 4, "layout");
static_assert(offsetof(wgsl_liquid_status, leaves) == 8, "layout");
static_assert(offsetof(wgsl_liquid_status, nodes) == 12, "layout");
static_assert(offsetof(wgsl_liquid_status, tets) == 16, "layout");
static_assert(offsetof(wgsl_liquid_status, wanted_leaves) == 20, "layout");
static_assert(offsetof(wgsl_liquid_status, wanted_nodes) == 24, "layout");
static_assert(offsetof(wgsl_liquid_status, wanted_tets) == 28, "layout");
static_assert(offsetof(wgsl_liquid_status, wanted_particles) == 32, "layout");
static_assert(offsetof(wgsl_liquid_status, coarsened) == 36, "layout");
static_assert(offsetof(wgsl_liquid_status, overflow) == 40, "layout");
static_assert(offsetof(wgsl_liquid_status, non_finite) == 44, "layout");
static_assert(offsetof(wgsl_liquid_status, solves) == 48, "layout");
static_assert(offsetof(wgsl_liquid_status, iterations) == 52, "layout");
static_assert(offsetof(wgsl_liquid_status, unconverged) == 56, "layout");
static_assert(offsetof(wgsl_liquid_status, most_iterations) == 64, "layout");
static_assert(offsetof(wgsl_liquid_status, residual) == 72, "layout");
static_assert(offsetof(wgsl_liquid_status, top_speed) == 76, "layout");
static_assert(offsetof(wgsl_liquid_status, sums) == 80, "layout");
static_assert(sizeof(wgsl_liquid_status) == 200, "layout");

typedef struct wgsl_liquid_particle {
    hg_vec3 position;
    float volume;
    hg_vec3 velocity;
    uint32_t id;
    uint32_t material;
    uint32_t surface;
    uint32_t extras;
    uint32_t state;
} wgsl_liquid_particle;
static_assert(offsetof(wgsl_liquid_particle, position) == 0, "layout");
static_assert(offsetof(wgsl_liquid_particle, volume) == 12, "layout");
static_assert(offsetof(wgsl_liquid_particle, velocity) == 16, "layout");
static_assert(offsetof(wgsl_liquid_particle, id) == 28, "layout");
static_assert(offsetof(wgsl_liquid_particle, material) == 32, "layout");
static_assert(offsetof(wgsl_liquid_particle, surface) == 36, "layout");
static_assert(offsetof(wgsl_liquid_particle, extras) == 40, "layout");
static_assert(offsetof(wgsl_liquid_particle, state) == 44, "layout");
static_assert(sizeof(wgsl_liquid_particle) == 48, "layout");

typedef struct wgsl_liquid_material {
    float density;
    float viscosity;
    float tension;
    uint32_t object;
    float boiling_point;
    float latent_heat;
    uint32_t fuel;
    uint32_t body;
} wgsl_liquid_material;
static_assert(offsetof(wgsl_liquid_material, density) == 0, "layout");
static_assert(offsetof(wgsl_liquid_material, viscosity) == 4, "layout");
static_assert(offsetof(wgsl_liquid_material, tension) == 8, "layout");
static_assert(offsetof(wgsl_liquid_material, object) == 12, "layout");
static_assert(offsetof(wgsl_liquid_material, boiling_point) == 16, "layout");
static_assert(offsetof(wgsl_liquid_material, latent_heat) == 20, "layout");
static_assert(offsetof(wgsl_liquid_material, fuel) == 24, "layout");
static_assert(offsetof(wgsl_liquid_material, body) == 28, "layout");
static_assert(sizeof(wgsl_liquid_material) == 32, "layout");

typedef struct wgsl_liquid_node {
    hg_vec3 position;
    uint32_t links;
} wgsl_liquid_node;
static_assert(offsetof(wgsl_liquid_node, position) == 0, "layout");
static_assert(offsetof(wgsl_liquid_node, links) == 12, "layout");
static_assert(sizeof(wgsl_liquid_node) == 16, "layout");

typedef struct wgsl_liquid_sample {
    hg_vec3 velocity;
    float weight;
    hg_vec3 normal;
    float estimate;
    float fill;
    float room;
    float mass;
    float viscosity;
    float curvature;
    float tension;
    float wish;
    float emptiest;
} wgsl_liquid_sample;
static_assert(offsetof(wgsl_liquid_sample, velocity) == 0, "layout");
static_assert(offsetof(wgsl_liquid_sample, weight) == 12, "layout");
static_assert(offsetof(wgsl_liquid_sample, normal) == 16, "layout");
static_assert(offsetof(wgsl_liquid_sample, estimate) == 28, "layout");
static_assert(offsetof(wgsl_liquid_sample, fill) == 32, "layout");
static_assert(offsetof(wgsl_liquid_sample, room) == 36, "layout");
static_assert(offsetof(wgsl_liquid_sample, mass) == 40, "layout");
static_assert(offsetof(wgsl_liquid_sample, viscosity) == 44, "layout");
static_assert(offsetof(wgsl_liquid_sample, curvature) == 48, "layout");
static_assert(offsetof(wgsl_liquid_sample, tension) == 52, "layout");
static_assert(offsetof(wgsl_liquid_sample, wish) == 56, "layout");
static_assert(offsetof(wgsl_liquid_sample, emptiest) == 60, "layout");
static_assert(sizeof(wgsl_liquid_sample) == 64, "layout");

typedef struct wgsl_liquid_level {
    float distance;
    float jump;
    float clearance;
    float density;
} wgsl_liquid_level;
static_assert(offsetof(wgsl_liquid_level, distance) == 0, "layout");
static_assert(offsetof(wgsl_liquid_level, jump) == 4, "layout");
static_assert(offsetof(wgsl_liquid_level, clearance) == 8, "layout");
static_assert(offsetof(wgsl_liquid_level, density) == 12, "layout");
static_assert(sizeof(wgsl_liquid_level) == 16, "layout");

typedef struct wgsl_liquid_tet_flow {
    hg_vec3 velocity;
    float open;
    hg_vec3 change;
    float weight;
} wgsl_liquid_tet_flow;
static_assert(offsetof(wgsl_liquid_tet_flow, velocity) == 0, "layout");
static_assert(offsetof(wgsl_liquid_tet_flow, open) == 12, "layout");
static_assert(offsetof(wgsl_liquid_tet_flow, change) == 16, "layout");
static_assert(offsetof(wgsl_liquid_tet_flow, weight) == 28, "layout");
static_assert(sizeof(wgsl_liquid_tet_flow) == 32, "layout");

typedef struct wgsl_liquid_node_flow {
    hg_vec3 velocity;
    float known;
    hg_vec3 change;
    float pressure;
    float distance;
    float level;
    float swell;
    uint32_t padding_44[1];
} wgsl_liquid_node_flow;
static_assert(offsetof(wgsl_liquid_node_flow, velocity) == 0, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, known) == 12, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, change) == 16, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, pressure) == 28, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, distance) == 32, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, level) == 36, "layout");
static_assert(offsetof(wgsl_liquid_node_flow, swell) == 40, "layout");
static_assert(sizeof(wgsl_liquid_node_flow) == 48, "layout");

#endif
