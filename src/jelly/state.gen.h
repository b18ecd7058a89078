/* Generated from state.wgsl by `make generate`. Do not edit. */
#ifndef HG_JELLY_STATE_GEN_H
#define HG_JELLY_STATE_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"

#include <assert.h>

#define WGSL_JELLY_GROUP_NODES (1344u)
#define WGSL_JELLY_PROPS (16u)
#define WGSL_JELLY_SPLASHES (3u)
#define WGSL_JELLY_WIDE (64u)
#define WGSL_JELLY_SWING (1u)
#define WGSL_JELLY_TRAMPOLINE (2u)
#define WGSL_JELLY_CROWDS (256u)

typedef struct wgsl_jelly_traits {
    hg_vec3 middle;
    float volume;
    hg_vec3 walk;
    uint32_t object;
    uint32_t cells[3];
    uint32_t copy;
    hg_vec2 face_centre;
    float face_span;
    uint32_t face;
    uint32_t colors[9];
    uint32_t first_node;
    uint32_t first_link;
    uint32_t node_count;
    uint32_t first_surfel;
    uint32_t first_cube;
    uint32_t cube_count;
    uint32_t first_vertex;
    uint32_t first_skin_point;
    uint32_t vertex_count;
    uint32_t first_index;
    uint32_t triangle_count;
    uint32_t skin_table;
    uint32_t lattice_table;
    uint32_t face_table;
    uint32_t face_slot;
    uint32_t splash_slot;
    uint32_t tint;
    float cell;
    float density;
    float size;
    float pace;
    float sole;
    float shear;
    float bulk;
    float viscosity;
    float friction;
    float restitution;
    float tear;
    float grip_strength;
    float sleep_speed;
    float posture_stiffness;
    float posture_damping;
    float posture_feet;
    float posture_air;
    float posture_recovery;
    float walk_speed;
    float hop_speed;
    float hop_kick;
    uint32_t hops;
    uint32_t uses;
    uint32_t padding_260[3];
} wgsl_jelly_traits;
static_assert(offsetof(wgsl_jelly_traits, middle) == 0, "layout");
static_assert(offsetof(wgsl_jelly_traits, volume) == 12, "layout");
static_assert(offsetof(wgsl_jelly_traits, walk) == 16, "layout");
static_assert(offsetof(wgsl_jelly_traits, object) == 28, "layout");
static_assert(offsetof(wgsl_jelly_traits, cells) == 32, "layout");
static_assert(offsetof(wgsl_jelly_traits, copy) == 44, "layout");
static_assert(offsetof(wgsl_jelly_traits, face_centre) == 48, "layout");
static_assert(offsetof(wgsl_jelly_traits, face_span) == 56, "layout");
static_assert(offsetof(wgsl_jelly_traits, face) == 60, "layout");
static_assert(offsetof(wgsl_jelly_traits, colors) == 64, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_node) == 100, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_link) == 104, "layout");
static_assert(offsetof(wgsl_jelly_traits, node_count) == 108, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_surfel) == 112, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_cube) == 116, "layout");
static_assert(offsetof(wgsl_jelly_traits, cube_count) == 120, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_vertex) == 124, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_skin_point) == 128, "layout");
static_assert(offsetof(wgsl_jelly_traits, vertex_count) == 132, "layout");
static_assert(offsetof(wgsl_jelly_traits, first_index) == 136, "layout");
static_assert(offsetof(wgsl_jelly_traits, triangle_count) == 140, "layout");
static_assert(offsetof(wgsl_jelly_traits, skin_table) == 144, "layout");
static_assert(offsetof(wgsl_jelly_traits, lattice_table) == 148, "layout");
static_assert(offsetof(wgsl_jelly_traits, face_table) == 152, "layout");
static_assert(offsetof(wgsl_jelly_traits, face_slot) == 156, "layout");
static_assert(offsetof(wgsl_jelly_traits, splash_slot) == 160, "layout");
static_assert(offsetof(wgsl_jelly_traits, tint) == 164, "layout");
static_assert(offsetof(wgsl_jelly_traits, cell) == 168, "layout");
static_assert(offsetof(wgsl_jelly_traits, density) == 172, "layout");
static_assert(offsetof(wgsl_jelly_traits, size) == 176, "layout");
static_assert(offsetof(wgsl_jelly_traits, pace) == 180, "layout");
static_assert(offsetof(wgsl_jelly_traits, sole) == 184, "layout");
static_assert(offsetof(wgsl_jelly_traits, shear) == 188, "layout");
static_assert(offsetof(wgsl_jelly_traits, bulk) == 192, "layout");
static_assert(offsetof(wgsl_jelly_traits, viscosity) == 196, "layout");
static_assert(offsetof(wgsl_jelly_traits, friction) == 200, "layout");
static_assert(offsetof(wgsl_jelly_traits, restitution) == 204, "layout");
static_assert(offsetof(wgsl_jelly_traits, tear) == 208, "layout");
static_assert(offsetof(wgsl_jelly_traits, grip_strength) == 212, "layout");
static_assert(offsetof(wgsl_jelly_traits, sleep_speed) == 216, "layout");
static_assert(offsetof(wgsl_jelly_traits, posture_stiffness) == 220, "layout");
static_assert(offsetof(wgsl_jelly_traits, posture_damping) == 224, "layout");
static_assert(offsetof(wgsl_jelly_traits, posture_feet) == 228, "layout");
static_assert(offsetof(wgsl_jelly_traits, posture_air) == 232, "layout");
static_assert(offsetof(wgsl_jelly_traits, posture_recovery) == 236, "layout");
static_assert(offsetof(wgsl_jelly_traits, walk_speed) == 240, "layout");
static_assert(offsetof(wgsl_jelly_traits, hop_speed) == 244, "layout");
static_assert(offsetof(wgsl_jelly_traits, hop_kick) == 248, "layout");
static_assert(offsetof(wgsl_jelly_traits, hops) == 252, "layout");
static_assert(offsetof(wgsl_jelly_traits, uses) == 256, "layout");
static_assert(sizeof(wgsl_jelly_traits) == 272, "layout");

typedef struct wgsl_jelly_splash {
    hg_vec3 position;
    float time;
    hg_vec3 velocity;
    uint32_t seed;
} wgsl_jelly_splash;
static_assert(offsetof(wgsl_jelly_splash, position) == 0, "layout");
static_assert(offsetof(wgsl_jelly_splash, time) == 12, "layout");
static_assert(offsetof(wgsl_jelly_splash, velocity) == 16, "layout");
static_assert(offsetof(wgsl_jelly_splash, seed) == 28, "layout");
static_assert(sizeof(wgsl_jelly_splash) == 32, "layout");

typedef struct wgsl_jelly_state {
    hg_vec3 origin;
    uint32_t asleep;
    hg_vec3 centre;
    float volume;
    hg_vec3 velocity;
    float calm;
    hg_vec3 low;
    float wobble;
    hg_vec3 high;
    float airborne;
    hg_vec3 boarded_at;
    float boarding;
    hg_vec4 sums[3];
    wgsl_jelly_splash splashes[3];
    float yaw;
    float yaw_rate;
    float phase;
    float phase_rate;
    float stride;
    float tone;
    float wince;
    float lead;
    float released_at;
    float hopped_at;
    float landed_at;
    float hop_asked_at;
    float left_prop_at;
    uint32_t hops;
    uint32_t uses;
    uint32_t landings;
    uint32_t prop;
    uint32_t grips;
    uint32_t hopping;
    uint32_t slipping;
    uint32_t alert;
    uint32_t supported;
    uint32_t near_itself;
    uint32_t invalid;
} wgsl_jelly_state;
static_assert(offsetof(wgsl_jelly_state, origin) == 0, "layout");
static_assert(offsetof(wgsl_jelly_state, asleep) == 12, "layout");
static_assert(offsetof(wgsl_jelly_state, centre) == 16, "layout");
static_assert(offsetof(wgsl_jelly_state, volume) == 28, "layout");
static_assert(offsetof(wgsl_jelly_state, velocity) == 32, "layout");
static_assert(offsetof(wgsl_jelly_state, calm) == 44, "layout");
static_assert(offsetof(wgsl_jelly_state, low) == 48, "layout");
static_assert(offsetof(wgsl_jelly_state, wobble) == 60, "layout");
static_assert(offsetof(wgsl_jelly_state, high) == 64, "layout");
static_assert(offsetof(wgsl_jelly_state, airborne) == 76, "layout");
static_assert(offsetof(wgsl_jelly_state, boarded_at) == 80, "layout");
static_assert(offsetof(wgsl_jelly_state, boarding) == 92, "layout");
static_assert(offsetof(wgsl_jelly_state, sums) == 96, "layout");
static_assert(offsetof(wgsl_jelly_state, splashes) == 144, "layout");
static_assert(offsetof(wgsl_jelly_state, yaw) == 240, "layout");
static_assert(offsetof(wgsl_jelly_state, yaw_rate) == 244, "layout");
static_assert(offsetof(wgsl_jelly_state, phase) == 248, "layout");
static_assert(offsetof(wgsl_jelly_state, phase_rate) == 252, "layout");
static_assert(offsetof(wgsl_jelly_state, stride) == 256, "layout");
static_assert(offsetof(wgsl_jelly_state, tone) == 260, "layout");
static_assert(offsetof(wgsl_jelly_state, wince) == 264, "layout");
static_assert(offsetof(wgsl_jelly_state, lead) == 268, "layout");
static_assert(offsetof(wgsl_jelly_state, released_at) == 272, "layout");
static_assert(offsetof(wgsl_jelly_state, hopped_at) == 276, "layout");
static_assert(offsetof(wgsl_jelly_state, landed_at) == 280, "layout");
static_assert(offsetof(wgsl_jelly_state, hop_asked_at) == 284, "layout");
static_assert(offsetof(wgsl_jelly_state, left_prop_at) == 288, "layout");
static_assert(offsetof(wgsl_jelly_state, hops) == 292, "layout");
static_assert(offsetof(wgsl_jelly_state, uses) == 296, "layout");
static_assert(offsetof(wgsl_jelly_state, landings) == 300, "layout");
static_assert(offsetof(wgsl_jelly_state, prop) == 304, "layout");
static_assert(offsetof(wgsl_jelly_state, grips) == 308, "layout");
static_assert(offsetof(wgsl_jelly_state, hopping) == 312, "layout");
static_assert(offsetof(wgsl_jelly_state, slipping) == 316, "layout");
static_assert(offsetof(wgsl_jelly_state, alert) == 320, "layout");
static_assert(offsetof(wgsl_jelly_state, supported) == 324, "layout");
static_assert(offsetof(wgsl_jelly_state, near_itself) == 328, "layout");
static_assert(offsetof(wgsl_jelly_state, invalid) == 332, "layout");
static_assert(sizeof(wgsl_jelly_state) == 336, "layout");

typedef struct wgsl_jelly_node {
    hg_vec3 position;
    float mass;
    hg_vec3 velocity;
    uint32_t place;
    hg_vec3 load;
    uint32_t padding_44[1];
    hg_vec3 trial;
    uint32_t padding_60[1];
} wgsl_jelly_node;
static_assert(offsetof(wgsl_jelly_node, position) == 0, "layout");
static_assert(offsetof(wgsl_jelly_node, mass) == 12, "layout");
static_assert(offsetof(wgsl_jelly_node, velocity) == 16, "layout");
static_assert(offsetof(wgsl_jelly_node, place) == 28, "layout");
static_assert(offsetof(wgsl_jelly_node, load) == 32, "layout");
static_assert(offsetof(wgsl_jelly_node, trial) == 48, "layout");
static_assert(sizeof(wgsl_jelly_node) == 64, "layout");

typedef struct wgsl_jelly_links {
    uint32_t neighbours[14];
    uint32_t cubes[8];
    float ball;
    float ball_mass;
} wgsl_jelly_links;
static_assert(offsetof(wgsl_jelly_links, neighbours) == 0, "layout");
static_assert(offsetof(wgsl_jelly_links, cubes) == 56, "layout");
static_assert(offsetof(wgsl_jelly_links, ball) == 88, "layout");
static_assert(offsetof(wgsl_jelly_links, ball_mass) == 92, "layout");
static_assert(sizeof(wgsl_jelly_links) == 96, "layout");

typedef struct wgsl_jelly_cube {
    uint32_t nodes[2][4];
    hg_vec4 inverse_masses[2];
    float inverse_volumes[6];
    uint32_t place;
    float area;
    hg_vec3 point;
    float lightness;
    hg_vec3 normal;
    uint32_t samples[6];
    uint32_t padding_148[3];
} wgsl_jelly_cube;
static_assert(offsetof(wgsl_jelly_cube, nodes) == 0, "layout");
static_assert(offsetof(wgsl_jelly_cube, inverse_masses) == 32, "layout");
static_assert(offsetof(wgsl_jelly_cube, inverse_volumes) == 64, "layout");
static_assert(offsetof(wgsl_jelly_cube, place) == 88, "layout");
static_assert(offsetof(wgsl_jelly_cube, area) == 92, "layout");
static_assert(offsetof(wgsl_jelly_cube, point) == 96, "layout");
static_assert(offsetof(wgsl_jelly_cube, lightness) == 108, "layout");
static_assert(offsetof(wgsl_jelly_cube, normal) == 112, "layout");
static_assert(offsetof(wgsl_jelly_cube, samples) == 124, "layout");
static_assert(sizeof(wgsl_jelly_cube) == 160, "layout");

typedef struct wgsl_jelly_surfel {
    hg_vec3 position;
    uint32_t next;
    hg_vec3 normal;
    uint32_t body;
    hg_vec3 velocity;
    float area;
    hg_vec3 shear;
    float lightness;
    hg_vec3 impulse;
    uint32_t cube;
    hg_vec3 wall_normal;
    float wall_offset;
    hg_vec3 wall_velocity;
    float wall_friction;
    hg_vec3 next_shear;
    float cell;
    hg_vec3 loose_normal;
    float loose_depth;
    hg_vec3 loose_velocity;
    uint32_t loose;
    hg_vec3 loose_shear;
    float friction;
} wgsl_jelly_surfel;
static_assert(offsetof(wgsl_jelly_surfel, position) == 0, "layout");
static_assert(offsetof(wgsl_jelly_surfel, next) == 12, "layout");
static_assert(offsetof(wgsl_jelly_surfel, normal) == 16, "layout");
static_assert(offsetof(wgsl_jelly_surfel, body) == 28, "layout");
static_assert(offsetof(wgsl_jelly_surfel, velocity) == 32, "layout");
static_assert(offsetof(wgsl_jelly_surfel, area) == 44, "layout");
static_assert(offsetof(wgsl_jelly_surfel, shear) == 48, "layout");
static_assert(offsetof(wgsl_jelly_surfel, lightness) == 60, "layout");
static_assert(offsetof(wgsl_jelly_surfel, impulse) == 64, "layout");
static_assert(offsetof(wgsl_jelly_surfel, cube) == 76, "layout");
static_assert(offsetof(wgsl_jelly_surfel, wall_normal) == 80, "layout");
static_assert(offsetof(wgsl_jelly_surfel, wall_offset) == 92, "layout");
static_assert(offsetof(wgsl_jelly_surfel, wall_velocity) == 96, "layout");
static_assert(offsetof(wgsl_jelly_surfel, wall_friction) == 108, "layout");
static_assert(offsetof(wgsl_jelly_surfel, next_shear) == 112, "layout");
static_assert(offsetof(wgsl_jelly_surfel, cell) == 124, "layout");
static_assert(offsetof(wgsl_jelly_surfel, loose_normal) == 128, "layout");
static_assert(offsetof(wgsl_jelly_surfel, loose_depth) == 140, "layout");
static_assert(offsetof(wgsl_jelly_surfel, loose_velocity) == 144, "layout");
static_assert(offsetof(wgsl_jelly_surfel, loose) == 156, "layout");
static_assert(offsetof(wgsl_jelly_surfel, loose_shear) == 160, "layout");
static_assert(offsetof(wgsl_jelly_surfel, friction) == 172, "layout");
static_assert(sizeof(wgsl_jelly_surfel) == 176, "layout");

typedef struct wgsl_jelly_hand {
    hg_vec3 goal;
    uint32_t body;
    hg_vec3 local;
    uint32_t cube;
    uint32_t serial;
    uint32_t padding_36[3];
} wgsl_jelly_hand;
static_assert(offsetof(wgsl_jelly_hand, goal) == 0, "layout");
static_assert(offsetof(wgsl_jelly_hand, body) == 12, "layout");
static_assert(offsetof(wgsl_jelly_hand, local) == 16, "layout");
static_assert(offsetof(wgsl_jelly_hand, cube) == 28, "layout");
static_assert(offsetof(wgsl_jelly_hand, serial) == 32, "layout");
static_assert(sizeof(wgsl_jelly_hand) == 48, "layout");

typedef struct wgsl_jelly_hands {
    wgsl_jelly_hand list[16];
} wgsl_jelly_hands;
static_assert(offsetof(wgsl_jelly_hands, list) == 0, "layout");
static_assert(sizeof(wgsl_jelly_hands) == 768, "layout");

typedef struct wgsl_jelly_grip {
    hg_vec3 aim;
    uint32_t serial;
    hg_vec3 point;
    uint32_t padding_28[1];
} wgsl_jelly_grip;
static_assert(offsetof(wgsl_jelly_grip, aim) == 0, "layout");
static_assert(offsetof(wgsl_jelly_grip, serial) == 12, "layout");
static_assert(offsetof(wgsl_jelly_grip, point) == 16, "layout");
static_assert(sizeof(wgsl_jelly_grip) == 32, "layout");

typedef struct wgsl_jelly_prop {
    hg_vec3 position;
    uint32_t kind;
    float heading;
    float size;
    uint32_t object;
    uint32_t rider;
    float offset;
    float rate;
    float ridden;
    float launch;
    int32_t moment;
    uint32_t padding_52[3];
} wgsl_jelly_prop;
static_assert(offsetof(wgsl_jelly_prop, position) == 0, "layout");
static_assert(offsetof(wgsl_jelly_prop, kind) == 12, "layout");
static_assert(offsetof(wgsl_jelly_prop, heading) == 16, "layout");
static_assert(offsetof(wgsl_jelly_prop, size) == 20, "layout");
static_assert(offsetof(wgsl_jelly_prop, object) == 24, "layout");
static_assert(offsetof(wgsl_jelly_prop, rider) == 28, "layout");
static_assert(offsetof(wgsl_jelly_prop, offset) == 32, "layout");
static_assert(offsetof(wgsl_jelly_prop, rate) == 36, "layout");
static_assert(offsetof(wgsl_jelly_prop, ridden) == 40, "layout");
static_assert(offsetof(wgsl_jelly_prop, launch) == 44, "layout");
static_assert(offsetof(wgsl_jelly_prop, moment) == 48, "layout");
static_assert(sizeof(wgsl_jelly_prop) == 64, "layout");

typedef struct wgsl_jelly_yard {
    wgsl_jelly_grip grips[16];
    wgsl_jelly_prop props[16];
    uint32_t crowds[256];
} wgsl_jelly_yard;
static_assert(offsetof(wgsl_jelly_yard, grips) == 0, "layout");
static_assert(offsetof(wgsl_jelly_yard, props) == 512, "layout");
static_assert(offsetof(wgsl_jelly_yard, crowds) == 1536, "layout");
static_assert(sizeof(wgsl_jelly_yard) == 2560, "layout");

typedef struct wgsl_jelly_status {
    uint32_t ticks;
    uint32_t non_finite;
    uint32_t repairs;
    uint32_t backtracks;
    uint32_t tightest;
    uint32_t deepest;
    uint32_t substeps;
    uint32_t bodies;
    uint32_t nodes;
    uint32_t awake;
    uint32_t tear;
    uint32_t speed;
    uint32_t lead;
    uint32_t riders;
    float swing_angle;
    float mat_sag;
    uint32_t extent[6];
} wgsl_jelly_status;
static_assert(offsetof(wgsl_jelly_status, ticks) == 0, "layout");
static_assert(offsetof(wgsl_jelly_status, non_finite) == 4, "layout");
static_assert(offsetof(wgsl_jelly_status, repairs) == 8, "layout");
static_assert(offsetof(wgsl_jelly_status, backtracks) == 12, "layout");
static_assert(offsetof(wgsl_jelly_status, tightest) == 16, "layout");
static_assert(offsetof(wgsl_jelly_status, deepest) == 20, "layout");
static_assert(offsetof(wgsl_jelly_status, substeps) == 24, "layout");
static_assert(offsetof(wgsl_jelly_status, bodies) == 28, "layout");
static_assert(offsetof(wgsl_jelly_status, nodes) == 32, "layout");
static_assert(offsetof(wgsl_jelly_status, awake) == 36, "layout");
static_assert(offsetof(wgsl_jelly_status, tear) == 40, "layout");
static_assert(offsetof(wgsl_jelly_status, speed) == 44, "layout");
static_assert(offsetof(wgsl_jelly_status, lead) == 48, "layout");
static_assert(offsetof(wgsl_jelly_status, riders) == 52, "layout");
static_assert(offsetof(wgsl_jelly_status, swing_angle) == 56, "layout");
static_assert(offsetof(wgsl_jelly_status, mat_sag) == 60, "layout");
static_assert(offsetof(wgsl_jelly_status, extent) == 64, "layout");
static_assert(sizeof(wgsl_jelly_status) == 88, "layout");

typedef struct wgsl_jelly_substep {
    hg_vec3 gravity;
    float h;
    float time;
    float dt;
    float elapsed;
    uint32_t index;
    uint32_t count;
    uint32_t color;
    uint32_t bodies;
    uint32_t props;
    uint32_t floor;
    float floor_friction;
    float viscous_time;
    uint32_t slots;
    uint32_t table;
    float hash_cell;
    uint32_t solids;
    uint32_t restless;
} wgsl_jelly_substep;
static_assert(offsetof(wgsl_jelly_substep, gravity) == 0, "layout");
static_assert(offsetof(wgsl_jelly_substep, h) == 12, "layout");
static_assert(offsetof(wgsl_jelly_substep, time) == 16, "layout");
static_assert(offsetof(wgsl_jelly_substep, dt) == 20, "layout");
static_assert(offsetof(wgsl_jelly_substep, elapsed) == 24, "layout");
static_assert(offsetof(wgsl_jelly_substep, index) == 28, "layout");
static_assert(offsetof(wgsl_jelly_substep, count) == 32, "layout");
static_assert(offsetof(wgsl_jelly_substep, color) == 36, "layout");
static_assert(offsetof(wgsl_jelly_substep, bodies) == 40, "layout");
static_assert(offsetof(wgsl_jelly_substep, props) == 44, "layout");
static_assert(offsetof(wgsl_jelly_substep, floor) == 48, "layout");
static_assert(offsetof(wgsl_jelly_substep, floor_friction) == 52, "layout");
static_assert(offsetof(wgsl_jelly_substep, viscous_time) == 56, "layout");
static_assert(offsetof(wgsl_jelly_substep, slots) == 60, "layout");
static_assert(offsetof(wgsl_jelly_substep, table) == 64, "layout");
static_assert(offsetof(wgsl_jelly_substep, hash_cell) == 68, "layout");
static_assert(offsetof(wgsl_jelly_substep, solids) == 72, "layout");
static_assert(offsetof(wgsl_jelly_substep, restless) == 76, "layout");
static_assert(sizeof(wgsl_jelly_substep) == 80, "layout");

#endif
