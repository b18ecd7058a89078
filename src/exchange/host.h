/* The world's side of the exchange. Solvers use exchange.h alone. */
#ifndef HG_EXCHANGE_HOST_H
#define HG_EXCHANGE_HOST_H

#include "exchange/archive.h"
#include "exchange/exchange.h"
#include "gpu/primitives.h"

struct hg_exchange {
    hg_scope *scope;
    hg_fields *fields;
    hg_primitives primitives;
    hg_buffer *proxies, *lists, *witnesses, *reactions, *events, *sources;
    hg_buffer *tallies, *probes, *ray_hits;
    hg_texture *flow, *state;

    wgsl_solids solids;
    uint32_t proxy_counts[HG_OWNER_COUNT];
    HG_ARRAY(wgsl_proxy) colliders;
    uint64_t collider_revision;
    bool lists_stale;
    hg_bounds watched;

    wgsl_media media;
    bool liquid_stirred;
    hg_grip grips[HG_MAX_GRIPS];
    HG_ARRAY(wgsl_event) host_events;
};

hg_status hg_exchange_create(hg_device *device, hg_quality quality, float dt, hg_exchange **exchange);
void hg_exchange_destroy(hg_exchange *exchange);
/* Uploads `colliders`, once the world has refilled it. */
void hg_exchange_commit_colliders(hg_exchange *exchange);
/* Before solvers publish: empties reactions and events. */
void hg_exchange_begin_tick(hg_exchange *exchange);
/* After they publish: lists the proxies near each cell, if that may have changed. */
void hg_exchange_list_proxies(hg_exchange *exchange);
void hg_exchange_archive(hg_exchange *exchange, hg_archive *archive);

/* ---- Within this folder ---- */

void hg_exchange_bind_solids(hg_exchange *exchange);
/* Until the lists are next built, kernels try every proxy. */
void hg_exchange_drop_lists(hg_exchange *exchange);
/* Sizes the textures and the sources for the media that are open. */
void hg_exchange_fit_media(hg_exchange *exchange);
void hg_exchange_archive_media(hg_exchange *exchange, hg_archive *archive);

#endif
