/* The synthesiser's interface and its mixer. */
#include "audio/synth.h"
#include "core/memory.h"

#include <string.h>

#define CUES_A_TICK 6 /* Of each kind. A falling wall has hundreds of contacts, and the loudest mask the rest. */

hg_status hg_audio_create(uint32_t sample_rate, hg_audio **audio) {
    if (!audio) return hg_fail_null("hg_audio_create");
    *audio = NULL;
    if (sample_rate < 8000 || sample_rate > 192000)
        return hg_fail(HG_ERROR_INVALID, "a sample rate of %u is not allowed: use 8000 to 192000", sample_rate);
    *audio = hg_alloc(1, sizeof **audio);
    if (!*audio) return hg_fail_memory();
    (*audio)->rate = (float)sample_rate;
    (*audio)->volume = 1;
    hg_audio_reset(*audio);
    return HG_OK;
}

void hg_audio_destroy(hg_audio *audio) { hg_free(audio); }

void hg_audio_reset(hg_audio *audio) {
    if (!audio) return;
    memset((char *)audio + offsetof(hg_audio, frame), 0, sizeof *audio - offsetof(hg_audio, frame));
    audio->last_landing = audio->last_hop = audio->pokes[0] = audio->pokes[1] = -1e9;
    hg_master_reset(audio);
    hg_beds_control(audio, 0);
}

void hg_audio_hush(hg_audio *audio) {
    float latest[2] = {audio->master.latest[0], audio->master.latest[1]};
    hg_audio_reset(audio);
    for (int ear = 0; ear < 2; ear++) audio->master.tail[ear] = audio->master.latest[ear] = latest[ear];
}

void hg_audio_set_listener(hg_audio *audio, hg_vec3 position, hg_vec3 target) {
    if (!audio || !isfinite(hg_distance(position, target))) return;
    audio->position = position;
    audio->reference = hg_distance(position, target);
    audio->right = hg_normalize(hg_cross(hg_sub(target, position), hg_v3(0, 1, 0)));
}

static float tamed(float value) { return isfinite(value) ? fminf(fabsf(value), 1e12f) : 0; }

void hg_audio_set_volume(hg_audio *audio, float volume) {
    if (audio) audio->volume = volume > 0 ? fminf(volume, 100) : 0;
}

void hg_audio_set_music(hg_audio *audio, bool on) {
    if (audio) audio->music = on;
}

/* ---- Events ---- */

static hg_event tamed_event(hg_event event) {
    event.strength = tamed(event.strength);
    event.speed = tamed(event.speed);
    event.length = tamed(event.length);
    if (!(hg_length(event.position) < 1e12f)) event.position = hg_splat(0);
    return event;
}

static float importance(const hg_event *event) { return event->speed > 0 ? event->speed : event->strength; }

static void play_loudest(hg_audio *audio, const hg_event *events, uint32_t count, hg_event_kind kind) {
    hg_event loudest[CUES_A_TICK + 1];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind != kind) continue;
        hg_event event = tamed_event(events[i]);
        uint32_t at = kept;
        for (; at > 0 && importance(&loudest[at - 1]) < importance(&event); at--) loudest[at] = loudest[at - 1];
        loudest[at] = event;
        kept += kept < CUES_A_TICK;
    }
    for (uint32_t i = 0; i < kept; i++) hg_cues_play(audio, &loudest[i]);
}

void hg_audio_feed(hg_audio *audio, const hg_event *events, uint32_t count) {
    if (!audio || (count && !events)) return;
    audio->fed = hg_synth_time(audio);
    for (int i = 0; i < HG_BED_COUNT; i++) audio->beds[i].wanted = (hg_bed_state){0};
    for (uint32_t i = 0; i < count; i++) {
        hg_event event = tamed_event(events[i]);
        if (event.kind >= HG_EVENT_FLAME && event.kind <= HG_EVENT_STEAM) hg_beds_add(audio, &event);
    }
    for (int kind = HG_EVENT_CONTACT; kind <= HG_EVENT_BLAST; kind++)
        play_loudest(audio, events, count, (hg_event_kind)kind);
}

/* ---- Mixing ---- */

void hg_audio_render(hg_audio *audio, float *samples, uint32_t frames) {
    if (!samples) return;
    memset(samples, 0, 2 * sizeof *samples * frames);
    while (audio && frames) {
        uint32_t into_block = (uint32_t)(audio->frame % HG_CONTROL_FRAMES);
        uint32_t run = HG_MIN(HG_CONTROL_FRAMES - into_block, frames);
        if (into_block == 0) {
            hg_voices_control(audio);
            hg_beds_control(audio, HG_CONTROL_FRAMES / audio->rate);
            hg_tune_control(audio, HG_CONTROL_FRAMES / audio->rate);
        }
        hg_voices_render(audio, samples, run);
        hg_beds_render(audio, samples, run);
        hg_master_render(audio, samples, run);
        audio->frame += run;
        samples += 2 * (size_t)run;
        frames -= run;
    }
}
