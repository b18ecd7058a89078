/* What each lasting event sounds like: filtered noise that follows it, with small sounds strewn over at random. */
#include "audio/synth.h"

#define SMOOTHING 0.05f /* s. */
#define HOLD 0.25       /* s without a tick, after which beds fade. */

void hg_beds_add(hg_audio *audio, const hg_event *event) {
    hg_bed_state *sum = &audio->beds[event->kind - HG_EVENT_FLAME].wanted;
    bool has_power = event->kind != HG_EVENT_STRETCH && event->kind != HG_EVENT_CREAK;
    float strength = has_power ? event->strength : 1;
    if (strength <= 0) return;
    sum->strength += strength;
    float share = strength / sum->strength;
    hg_spot spot = hg_synth_locate(audio, event->position);
    sum->speed = hg_mix(sum->speed, event->speed, share);
    sum->length = hg_mix(sum->length, event->length, share);
    sum->spot = (hg_spot){hg_mix(sum->spot.pan, spot.pan, share), hg_mix(sum->spot.gain, spot.gain, share)};
}

/* Powers span many decades, and ears hear their logarithm: 0 well below `faint`, and 1 at `decades` above it. */
static float heard(float power, float faint, float decades) { return hg_unit(log10f(1 + power / faint) / decades); }

static void set_layer(const hg_audio *audio, hg_bed_layer *layer, float pitch, float resonance, float level) {
    for (int ear = 0; ear < 2; ear++) hg_filter_tune(&layer->filters[ear], pitch, resonance, audio->rate);
    layer->level = level;
}

/* One step of a Poisson process. */
static bool happens(hg_audio *audio, float per_second, float dt) { return hg_random(&audio->random) < per_second * dt; }

static hg_spot scattered(hg_audio *audio, const hg_bed *bed) {
    return (hg_spot){bed->now.spot.pan + hg_synth_between(audio, -0.35f, 0.35f), bed->now.spot.gain};
}

/* Most are faint and a few are loud. */
static void crackle(hg_audio *audio, const hg_bed *bed, float low, float high, float decay, float level) {
    float pitch = hg_synth_between(audio, low, high), size = hg_random(&audio->random);
    hg_synth_play(audio, scattered(audio, bed),
                  (hg_note){.pitch = pitch,
                            .level = level * (0.12f + size * size * size),
                            .decay = decay * (0.4f + size),
                            .resonance = 1.6f});
}

static void burn(hg_audio *audio, hg_bed *bed, float dt) {
    float size = heard(bed->now.strength, 200, 4.5f), rush = bed->now.speed / (bed->now.speed + 6);
    bed->layers[0].low_pass = true;
    set_layer(audio, &bed->layers[0], 110 + 260 * rush + 60 * bed->flutter, 0.8f, 2.4f * size * bed->flutter);
    set_layer(audio, &bed->layers[1], 400 + 2000 * rush, 0.6f, 0.4f * size * (0.12f + rush) * sqrtf(bed->flutter));
    if (happens(audio, 26 * size, dt)) crackle(audio, bed, 1800, 5000, 0.005f, 0.12f + 0.25f * size);
}

/* Slow water makes no sound, however much of it a solver finds to be pressing together. */
static void splash(hg_audio *audio, hg_bed *bed, float dt) {
    float size = heard(bed->now.strength, 0.02f, 5) * hg_unit((bed->now.speed - 0.08f) / 0.3f);
    set_layer(audio, &bed->layers[0], 420, 0.7f, 0.55f * size * size * bed->flutter);
    set_layer(audio, &bed->layers[1], 1900 + 250 * fminf(bed->now.speed, 6), 0.6f, 0.16f * size * size * bed->flutter);
    if (!happens(audio, 900 * size * size, dt)) return;
    /* From 1 mm to 8 mm, with a density that falls as the square of the radius. */
    float radius = 1 / hg_synth_between(audio, 1 / 0.008f, 1 / 0.001f), depth = hg_random(&audio->random);
    hg_synth_bubble(audio, scattered(audio, bed), radius, 0.05f + 0.25f * depth * depth);
}

static void hiss(hg_audio *audio, hg_bed *bed, float dt) {
    float size = heard(bed->now.strength, 0.01f, 5) * hg_unit((bed->now.speed - 0.02f) / 0.15f);
    set_layer(audio, &bed->layers[0], 900, 0.6f, 0.14f * size * size);
    set_layer(audio, &bed->layers[1], 4200 + 700 * fminf(bed->now.speed, 3), 0.8f, 0.16f * size * sqrtf(bed->flutter));
    if (happens(audio, 500 * size, dt)) crackle(audio, bed, 3000, 9000, 0.0007f, 0.07f * size);
}

static void sizzle(hg_audio *audio, hg_bed *bed, float dt) {
    float size = heard(bed->now.strength, 20, 4);
    set_layer(audio, &bed->layers[0], 6000, 0.7f, 0.25f * size * bed->flutter);
    if (happens(audio, 160 * size, dt)) crackle(audio, bed, 2500, 8000, 0.002f, 0.15f * size);
}

static void stretch(hg_bed *bed) {
    float pull = hg_unit(bed->now.length / 0.08f);
    bed->tone_pitch = (300 + 820 * pull) * (0.97f + 0.03f * bed->flutter);
    bed->tone_level = 0.05f * hg_unit(bed->now.strength) * hg_unit(4 * pull - 0.2f);
}

/* A pivot sticks and slips, oftener as it turns faster, and each slip rings its frame. */
static void creak(hg_audio *audio, hg_bed *bed, float dt) {
    float turning = hg_unit(bed->now.speed / 4) * hg_unit(bed->now.strength);
    bed->phase += (25 + 70 * turning) * bed->flutter * dt;
    if (bed->phase < 1) return;
    bed->phase = 0;
    hg_synth_play(audio, bed->now.spot,
                  (hg_note){.pitch = 780 + 420 * turning, .level = 0.06f * turning, .decay = 0.004f});
}

/* Only the strength fades to nothing: the rest keeps its last value, so that the sound dies where it was. */
static void follow_wanted(hg_bed *bed, float share) {
    hg_bed_state *now = &bed->now, wanted = bed->wanted;
    float strength = now->strength;
    if (wanted.strength > 0 && strength == 0) *now = wanted;
    /* The eighth root is smoothed, so that a megawatt fades as soon as a watt. */
    float root = hg_mix(powf(strength, 0.125f), powf(wanted.strength, 0.125f), share);
    now->strength = wanted.strength == 0 && root < 0.1f ? 0 : fmaxf(powf(root, 8), 1e-20f);
    if (wanted.strength == 0) return;
    now->speed = hg_mix(now->speed, wanted.speed, share);
    now->length = hg_mix(now->length, wanted.length, share);
    now->spot =
        (hg_spot){hg_mix(now->spot.pan, wanted.spot.pan, share), hg_mix(now->spot.gain, wanted.spot.gain, share)};
}

void hg_beds_control(hg_audio *audio, float dt) {
    for (int i = 0; i < HG_BED_COUNT; i++) {
        hg_bed *bed = &audio->beds[i];
        if (hg_synth_time(audio) - audio->fed > HOLD) bed->wanted.strength = 0;
        follow_wanted(bed, dt / SMOOTHING);
        if (bed->now.strength == 0) {
            *bed = (hg_bed){.flutter = 1, .flutter_goal = 1, .noise = hg_scramble(audio->random + (uint32_t)i)};
            continue;
        }
        if (happens(audio, 11, dt)) bed->flutter_goal = hg_synth_between(audio, 0.55f, 1.45f);
        bed->flutter = hg_mix(bed->flutter, bed->flutter_goal, dt / 0.04f);
        hg_spot_ears(bed->now.spot, bed->ears);
        switch (HG_EVENT_FLAME + i) {
        case HG_EVENT_FLAME: burn(audio, bed, dt); break;
        case HG_EVENT_SPLASH: splash(audio, bed, dt); break;
        case HG_EVENT_GRAINS: hiss(audio, bed, dt); break;
        case HG_EVENT_STRETCH: stretch(bed); break;
        case HG_EVENT_CREAK: creak(audio, bed, dt); break;
        default: sizzle(audio, bed, dt); break;
        }
    }
}

static void render_bed(hg_bed *bed, float rate, float *samples, uint32_t frames) {
    for (size_t i = 0; i < frames; i++) {
        float tone = 0, shared = hg_random(&bed->noise) - 0.5f;
        if (bed->tone_level > 0) {
            bed->phase += bed->tone_pitch / rate;
            bed->phase -= floorf(bed->phase);
            tone = bed->tone_level * sinf(2 * (float)HG_PI * bed->phase);
        }
        for (size_t ear = 0; ear < 2; ear++) {
            float value = tone, noise = 1.6f * shared + 1.2f * (hg_random(&bed->noise) - 0.5f);
            for (hg_bed_layer *layer = bed->layers; layer < bed->layers + HG_BED_LAYERS; layer++) {
                hg_filter *filter = &layer->filters[ear];
                hg_filter_step(filter, noise);
                value += layer->level * (layer->low_pass ? filter->low : filter->band);
            }
            samples[2 * i + ear] += value * bed->ears[ear];
        }
    }
}

void hg_beds_render(hg_audio *audio, float *samples, uint32_t frames) {
    for (int i = 0; i < HG_BED_COUNT; i++)
        if (audio->beds[i].now.strength > 0) render_bed(&audio->beds[i], audio->rate, samples, frames);
}
