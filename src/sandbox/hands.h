/* Tracked hands, and the one that a mouse moves. Each bone is a swept capsule collider, which every solver feels. */
#ifndef HG_SANDBOX_HANDS_H
#define HG_SANDBOX_HANDS_H

#include "sandbox/state.h"

typedef struct hg_hands hg_hands;

hg_status hg_hands_create(hg_hands **hands);
void hg_hands_destroy(hg_hands *hands);
/* Once a frame: finds where the joints are in the scene. */
void hg_hands_update(hg_sandbox *sandbox, float dt);
/* Before each tick: moves the bones their share of the way there. */
void hg_hands_advance(hg_sandbox *sandbox, float dt, uint32_t ticks_left);
/* Takes the bones out of the world. They come back, at rest, with the next tick. */
void hg_hands_withdraw(hg_sandbox *sandbox);
/* The same, until the hands are tracked again. */
void hg_hands_lose(hg_sandbox *sandbox);
uint32_t hg_hands_count_bones(const hg_sandbox *sandbox);
void hg_hands_draw(hg_sandbox *sandbox);

#endif
