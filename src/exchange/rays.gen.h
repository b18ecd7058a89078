/* Generated from rays.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_RAYS_GEN_H
#define HG_EXCHANGE_RAYS_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_RAY_CAPACITY (64u)

typedef struct wgsl_ray {
    hg_vec3 origin;
    float length;
    hg_vec3 direction;
    uint32_t padding_28[1];
} wgsl_ray;
static_assert(offsetof(wgsl_ray, origin) == 0, "layout");
static_assert(offsetof(wgsl_ray, length) == 12, "layout");
static_assert(offsetof(wgsl_ray, direction) == 16, "layout");
static_assert(sizeof(wgsl_ray) == 32, "layout");

typedef struct wgsl_rays {
    uint32_t count;
    uint32_t padding_4[3];
    wgsl_ray list[64];
} wgsl_rays;
static_assert(offsetof(wgsl_rays, count) == 0, "layout");
static_assert(offsetof(wgsl_rays, list) == 16, "layout");
static_assert(sizeof(wgsl_rays) == 2064, "layout");

typedef struct wgsl_ray_hit {
    hg_vec3 normal;
    float distance;
    hg_vec3 local;
    uint32_t object;
    uint32_t copy;
    uint32_t element;
    uint32_t padding_40[2];
} wgsl_ray_hit;
static_assert(offsetof(wgsl_ray_hit, normal) == 0, "layout");
static_assert(offsetof(wgsl_ray_hit, distance) == 12, "layout");
static_assert(offsetof(wgsl_ray_hit, local) == 16, "layout");
static_assert(offsetof(wgsl_ray_hit, object) == 28, "layout");
static_assert(offsetof(wgsl_ray_hit, copy) == 32, "layout");
static_assert(offsetof(wgsl_ray_hit, element) == 36, "layout");
static_assert(sizeof(wgsl_ray_hit) == 48, "layout");

#endif
