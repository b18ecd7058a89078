/* Sounds that happen once. */
#include "audio/synth.h"

#define INAUDIBLE 2e-5f

void hg_filter_tune(hg_filter *filter, float pitch, float resonance, float rate) {
    filter->g = tanf((float)HG_PI * HG_CLAMP(pitch / rate, 1e-4f, 0.45f));
    filter->damping = 1 / resonance;
}

hg_spot hg_synth_locate(const hg_audio *audio, hg_vec3 position) {
    if (audio->reference <= 0) return (hg_spot){0, 1};
    hg_vec3 offset = hg_sub(position, audio->position);
    float distance = fmaxf(hg_length(offset), 0.6f * audio->reference);
    float pan = 2 * hg_dot(offset, audio->right) / distance; /* A view is narrow, so its edges are pushed outwards. */
    return (hg_spot){HG_CLAMP(pan, -0.9f, 0.9f), audio->reference / distance};
}

/* Equal power, and unit gain in each ear at the centre. */
void hg_spot_ears(hg_spot spot, float ears[2]) {
    ears[0] = spot.gain * sqrtf(hg_unit(0.5f - spot.pan / 2) * 2);
    ears[1] = spot.gain * sqrtf(hg_unit(0.5f + spot.pan / 2) * 2);
}

static float loudness(const hg_voice *voice) { return voice->envelope * (voice->left + voice->right); }

void hg_synth_play(hg_audio *audio, hg_spot spot, hg_note note) {
    if (!(note.level * spot.gain > INAUDIBLE) || (note.resonance == 0 && note.pitch > 0.45f * audio->rate)) return;
    float ears[2];
    hg_spot_ears(spot, ears);
    hg_voice voice = {.note = note,
                      .left = ears[0],
                      .right = ears[1],
                      .waiting = (uint32_t)(note.delay * audio->rate),
                      .envelope = note.level,
                      .fade = expf(-1 / (note.decay * audio->rate)),
                      .noise = hg_scramble(audio->random++)};
    if (note.resonance > 0) hg_filter_tune(&voice.filter, note.pitch, note.resonance, audio->rate);
    if (audio->voice_count < HG_VOICES) {
        audio->voices[audio->voice_count++] = voice;
        return;
    }
    hg_voice *faintest = audio->voices;
    for (hg_voice *other = audio->voices; other < audio->voices + HG_VOICES; other++)
        if (loudness(other) < loudness(faintest)) faintest = other;
    if (loudness(faintest) < loudness(&voice)) *faintest = voice;
}

static float pitch_at(const hg_note *note, float time) {
    float along = note->glide > 0 ? hg_unit(time / note->glide) : 0;
    return hg_mix(note->pitch, note->end_pitch, along * (2 - along)) + note->rise * time;
}

void hg_voices_control(hg_audio *audio) {
    uint32_t kept = 0;
    for (hg_voice *voice = audio->voices; voice < audio->voices + audio->voice_count; voice++) {
        if (voice->envelope < INAUDIBLE) continue;
        const hg_note *note = &voice->note;
        if (note->resonance > 0 && note->glide > 0)
            hg_filter_tune(&voice->filter, pitch_at(note, (float)voice->age / audio->rate), note->resonance,
                           audio->rate);
        audio->voices[kept++] = *voice;
    }
    audio->voice_count = kept;
}

static float next_sample(hg_voice *voice, float period) {
    float time = (float)voice->age++ * period, level = voice->envelope;
    if (time < voice->note.attack)
        level *= time / voice->note.attack;
    else
        voice->envelope *= voice->fade;
    if (voice->note.resonance > 0) {
        hg_filter_step(&voice->filter, 2 * hg_random(&voice->noise) - 1);
        return 3 * level * voice->filter.band; /* A band holds a small share of the noise. */
    }
    float value = sinf(2 * (float)HG_PI * voice->phase);
    voice->phase += pitch_at(&voice->note, time) * period;
    voice->phase -= floorf(voice->phase);
    return level * value;
}

void hg_voices_render(hg_audio *audio, float *samples, uint32_t frames) {
    for (hg_voice *voice = audio->voices; voice < audio->voices + audio->voice_count; voice++) {
        uint32_t first = HG_MIN(voice->waiting, frames);
        voice->waiting -= first;
        for (size_t i = first; i < frames; i++) {
            float value = next_sample(voice, 1 / audio->rate);
            samples[2 * i] += value * voice->left;
            samples[2 * i + 1] += value * voice->right;
        }
    }
}
