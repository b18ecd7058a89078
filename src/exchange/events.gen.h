/* Generated from events.wgsl by `make generate`. Do not edit. */
#ifndef HG_EXCHANGE_EVENTS_GEN_H
#define HG_EXCHANGE_EVENTS_GEN_H

#include "hearthglass/base.h"

#include <assert.h>

#define WGSL_EVENT_CAPACITY (1024u)

typedef struct wgsl_event {
    hg_vec3 position;
    uint32_t kind;
    uint32_t objects[2];
    uint32_t elements[2];
    float strength;
    float speed;
    float length;
    uint32_t padding_44[1];
} wgsl_event;
static_assert(offsetof(wgsl_event, position) == 0, "layout");
static_assert(offsetof(wgsl_event, kind) == 12, "layout");
static_assert(offsetof(wgsl_event, objects) == 16, "layout");
static_assert(offsetof(wgsl_event, elements) == 24, "layout");
static_assert(offsetof(wgsl_event, strength) == 32, "layout");
static_assert(offsetof(wgsl_event, speed) == 36, "layout");
static_assert(offsetof(wgsl_event, length) == 40, "layout");
static_assert(sizeof(wgsl_event) == 48, "layout");

typedef struct wgsl_events {
    uint32_t count;
    uint32_t dropped_proxies;
    uint32_t padding_8[2];
    wgsl_event list[1024];
} wgsl_events;
static_assert(offsetof(wgsl_events, count) == 0, "layout");
static_assert(offsetof(wgsl_events, dropped_proxies) == 4, "layout");
static_assert(offsetof(wgsl_events, list) == 16, "layout");
static_assert(sizeof(wgsl_events) == 49168, "layout");

#endif
