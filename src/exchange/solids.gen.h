/* Generated from solids.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_SOLIDS_GEN_H
#define HG_EXCHANGE_SOLIDS_GEN_H

#include "hearthglass/base.h"
#include "gpu/common.gen.h"
#include "geometry/shape.gen.h"

#include <assert.h>

#define WGSL_REACTION_WORDS (16u)

typedef struct wgsl_proxy {
    hg_vec3 position;
    float inverse_mass;
    hg_vec4 rotation;
    hg_vec3 velocity;
    float friction;
    hg_vec3 spin;
    float restitution;
    hg_vec3 offset;
    uint32_t owner;
    hg_vec3 acceleration;
    uint32_t object;
    hg_vec3 inverse_inertia;
    uint32_t copy;
    hg_vec3 inverse_products;
    uint32_t body;
    wgsl_shape shape;
} wgsl_proxy;
static_assert(offsetof(wgsl_proxy, position) == 0, "layout");
static_assert(offsetof(wgsl_proxy, inverse_mass) == 12, "layout");
static_assert(offsetof(wgsl_proxy, rotation) == 16, "layout");
static_assert(offsetof(wgsl_proxy, velocity) == 32, "layout");
static_assert(offsetof(wgsl_proxy, friction) == 44, "layout");
static_assert(offsetof(wgsl_proxy, spin) == 48, "layout");
static_assert(offsetof(wgsl_proxy, restitution) == 60, "layout");
static_assert(offsetof(wgsl_proxy, offset) == 64, "layout");
static_assert(offsetof(wgsl_proxy, owner) == 76, "layout");
static_assert(offsetof(wgsl_proxy, acceleration) == 80, "layout");
static_assert(offsetof(wgsl_proxy, object) == 92, "layout");
static_assert(offsetof(wgsl_proxy, inverse_inertia) == 96, "layout");
static_assert(offsetof(wgsl_proxy, copy) == 108, "layout");
static_assert(offsetof(wgsl_proxy, inverse_products) == 112, "layout");
static_assert(offsetof(wgsl_proxy, body) == 124, "layout");
static_assert(offsetof(wgsl_proxy, shape) == 128, "layout");
static_assert(sizeof(wgsl_proxy) == 192, "layout");

typedef struct wgsl_solids {
    hg_vec3 origin;
    float cell;
    uint32_t cells[3];
    uint32_t count;
    float reach;
    float dt;
    uint32_t capacity;
    uint32_t colliders;
    uint32_t first[2][4];
} wgsl_solids;
static_assert(offsetof(wgsl_solids, origin) == 0, "layout");
static_assert(offsetof(wgsl_solids, cell) == 12, "layout");
static_assert(offsetof(wgsl_solids, cells) == 16, "layout");
static_assert(offsetof(wgsl_solids, count) == 28, "layout");
static_assert(offsetof(wgsl_solids, reach) == 32, "layout");
static_assert(offsetof(wgsl_solids, dt) == 36, "layout");
static_assert(offsetof(wgsl_solids, capacity) == 40, "layout");
static_assert(offsetof(wgsl_solids, colliders) == 44, "layout");
static_assert(offsetof(wgsl_solids, first) == 48, "layout");
static_assert(sizeof(wgsl_solids) == 80, "layout");

#endif
