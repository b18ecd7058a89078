/* A synthesiser that turns a world's events into sound. It opens no device, and the same calls give the same samples
 * however the rendering is cut into blocks. */
#ifndef HEARTHGLASS_AUDIO_H
#define HEARTHGLASS_AUDIO_H

#include "hearthglass/query.h"

#define HG_AUDIO_RATE 48000

typedef struct hg_audio hg_audio;

/* From 8,000 to 192,000 samples a second. */
HG_API hg_status hg_audio_create(uint32_t sample_rate, hg_audio **audio);
HG_API void hg_audio_destroy(hg_audio *audio);
/* Falls silent, and starts its noise and its tune afresh. */
HG_API void hg_audio_reset(hg_audio *audio);

/* Pans sounds as a camera sees them. Those as far away as the target are heard at their plain level. */
HG_API void hg_audio_set_listener(hg_audio *audio, hg_vec3 position, hg_vec3 target);
/* Multiplies all sound, before the limiter. */
HG_API void hg_audio_set_volume(hg_audio *audio, float volume);
HG_API void hg_audio_set_music(hg_audio *audio, bool on);

/* One tick's events, which sound from the next sample on. Call it for every tick, also with no events: a lasting
 * sound fades when a tick leaves it out, or when ticks stop coming. */
HG_API void hg_audio_feed(hg_audio *audio, const hg_event *events, uint32_t count);
/* Call after each step: takes the world's "audio" settings, and feeds the events that the step brought. */
HG_API void hg_audio_follow(hg_audio *audio, const hg_world *world);
/* Writes `frames` pairs of left and right samples, each strictly between -1 and 1. */
HG_API void hg_audio_render(hg_audio *audio, float *samples, uint32_t frames);

#endif
