/* What each event that happens once sounds like. */
#include "audio/synth.h"
#include "core/memory.h"

#define TICK 0.016f       /* s. Events of one tick are scattered over it, or they would buzz at the tick rate. */
#define TOY_HEIGHT 0.07f  /* m: the size of jelly that the soft cues are pitched for. */
#define LANDING_GAP 0.11  /* s. */
#define GIGGLE_WINDOW 1.8 /* s, for three pokes. */

/* One of a struck body's modes: its pitch and its level as shares of the first's, and its decay in seconds. */
typedef struct mode {
    float ratio, level, decay;
} mode;

/* Minnaert 1933 gives the pitch; van den Doel 2005 the damping, and the rise as the bubble nears the surface. */
void hg_synth_bubble(hg_audio *audio, hg_spot spot, float radius, float level) {
    const float gamma = 1.4f, pressure = 101325, density = 998, rise = 0.1f;
    float pitch = sqrtf(3 * gamma * pressure / density) / (2 * (float)HG_PI * radius);
    float damping = 0.13f / radius + 0.0072f * powf(radius, -1.5f);
    hg_synth_play(audio, spot,
                  (hg_note){.pitch = pitch,
                            .level = level * powf(radius / 0.005f, 1.5f),
                            .attack = 0.5f / pitch,
                            .decay = 1 / damping,
                            .rise = pitch * rise * damping});
}

/* The modes are those of a free bar. Small things ring high and briefly. */
static void knock(hg_audio *audio, hg_spot spot, const hg_event *event) {
    static const mode modes[] = {{1, 1, 0.035f}, {2.76f, 0.55f, 0.018f}, {5.4f, 0.25f, 0.009f}};
    float size = event->length > 0 ? event->length : 0.2f, hardness = hg_unit((event->speed - 0.08f) / 5);
    float pitch = HG_CLAMP(130 * powf(size, -0.75f), 65.0f, 3200.0f);
    /* A body keeps its own pitches from knock to knock, but where it is struck decides how much of each is heard. */
    uint32_t body = hg_scramble(event->objects[0].index * 7919 + event->elements[0]);
    pitch *= exp2f(0.7f * (hg_random(&body) - 0.5f));
    float level = 0.45f * powf(hardness, 0.7f), delay = hg_synth_between(audio, 0, TICK);
    for (size_t i = 0; i < HG_COUNT(modes); i++)
        hg_synth_play(audio, spot,
                      (hg_note){.pitch = pitch * modes[i].ratio * (i ? 0.85f + 0.3f * hg_random(&body) : 1),
                                .level = level * modes[i].level *
                                         (i ? (0.4f + hardness) * hg_synth_between(audio, 0.5f, 1.5f) : 1),
                                .attack = 0.0006f,
                                .decay = modes[i].decay * powf(400 / pitch, 0.4f),
                                .delay = delay});
    hg_synth_play(
        audio, spot,
        (hg_note){.pitch = 4 * pitch, .level = level / 2, .decay = 0.006f, .resonance = 0.8f, .delay = delay});
}

static void snap(hg_audio *audio, hg_spot spot, const hg_event *event) {
    float level = 0.12f + 0.05f * fminf(log10f(1 + event->strength), 4), delay = hg_synth_between(audio, 0, TICK);
    for (int splinter = 0; splinter < 3; splinter++) {
        float pitch = hg_synth_between(audio, 1200, 4200);
        hg_synth_play(audio, spot,
                      (hg_note){.pitch = pitch, .level = level, .decay = 0.008f, .resonance = 2, .delay = delay});
        delay += hg_synth_between(audio, 0.004f, 0.02f);
    }
    hg_synth_play(audio, spot,
                  (hg_note){.pitch = 340, .end_pitch = 110, .glide = 0.05f, .level = level, .decay = 0.03f});
}

static void boom(hg_audio *audio, hg_spot spot, const hg_event *event) {
    float size = hg_unit(log10f(1 + event->strength) / 8);
    hg_synth_play(audio, spot, (hg_note){.pitch = 2500, .level = size, .decay = 0.025f, .resonance = 0.5f});
    hg_synth_play(audio, spot,
                  (hg_note){.pitch = 700,
                            .end_pitch = 70,
                            .glide = 0.5f,
                            .level = 4 * size,
                            .attack = 0.004f,
                            .decay = 0.15f + 0.6f * size,
                            .resonance = 0.6f});
    hg_synth_play(audio, spot,
                  (hg_note){.pitch = 110, .end_pitch = 36, .glide = 0.25f, .level = size, .decay = 0.35f * size});
}

/* Larger jelly speaks lower. */
static float soft_pitch(const hg_event *event) {
    return event->length > 0 ? HG_CLAMP(powf(TOY_HEIGHT / event->length, 0.3f), 0.45f, 1.6f) : 1;
}

/* Modes that sag in pitch as the body spreads, over a wet slap. */
static void flop(hg_audio *audio, hg_spot spot, const hg_event *event, float pitch, float slap) {
    static const mode modes[] = {{1, 0.34f, 0.04f}, {1.63f, 0.15f, 0.025f}, {2.7f, 0.055f, 0.012f}};
    float force = hg_unit(event->speed / 0.8f);
    pitch = (pitch + hg_synth_between(audio, 0, 16)) * soft_pitch(event);
    for (size_t i = 0; i < HG_COUNT(modes); i++)
        hg_synth_play(audio, spot,
                      (hg_note){.pitch = pitch * modes[i].ratio * (1 + 0.9f * force),
                                .end_pitch = pitch * modes[i].ratio * 0.62f,
                                .glide = 0.075f,
                                .level = modes[i].level * (0.16f + force),
                                .attack = 0.004f,
                                .decay = modes[i].decay * (1 + force)});
    hg_synth_play(audio, spot, (hg_note){.pitch = slap, .level = 0.12f * force, .decay = 0.02f, .resonance = 1.4f});
}

static void chirp(hg_audio *audio, hg_spot spot, float from, float to, float seconds, float level, float delay) {
    hg_note note = {from, level, .attack = 0.008f, .decay = seconds / 2, .end_pitch = to, .glide = seconds};
    note.delay = delay;
    hg_synth_play(audio, spot, note);
    note.pitch *= 2;
    note.end_pitch *= 2;
    note.level /= 6;
    hg_synth_play(audio, spot, note);
}

/* Hops in quick succession climb a pentatonic scale. */
static void hop(hg_audio *audio, hg_spot spot) {
    static const int scale[] = {72, 74, 76, 79, 81, 84, 86, 88};
    double now = hg_synth_time(audio);
    audio->hops = now - audio->last_hop < 1.6 ? audio->hops + 1 : 0;
    audio->last_hop = now;
    float pitch = hg_pitch_of(scale[audio->hops % HG_COUNT(scale)]);
    chirp(audio, spot, 0.7f * pitch, pitch, 0.07f, 0.16f, 0);
}

static void poke(hg_audio *audio, hg_spot spot, const hg_event *event) {
    float voice = soft_pitch(event);
    double now = hg_synth_time(audio);
    bool tickled = now - audio->pokes[0] < GIGGLE_WINDOW;
    audio->pokes[0] = tickled ? -GIGGLE_WINDOW : audio->pokes[1];
    audio->pokes[1] = tickled ? -GIGGLE_WINDOW : now;
    chirp(audio, spot, 560 * voice, 860 * voice, 0.07f, 0.13f, 0);
    for (int i = 0; tickled && i < 5; i++) {
        float pitch = (1150 - 70 * (float)i) * voice;
        chirp(audio, spot, pitch, 0.82f * pitch, 0.05f, 0.11f, 0.14f + 0.085f * (float)i);
    }
}

void hg_cues_play(hg_audio *audio, const hg_event *event) {
    hg_spot spot = hg_synth_locate(audio, event->position);
    float stretch = hg_unit(event->length / 0.08f), spring = hg_unit(event->speed / 1.2f);
    switch (event->kind) {
    case HG_EVENT_CONTACT: knock(audio, spot, event); break;
    case HG_EVENT_BREAK: snap(audio, spot, event); break;
    case HG_EVENT_BLAST: boom(audio, spot, event); break;
    case HG_EVENT_FOOTSTEP: flop(audio, spot, event, 185, 900); break;
    case HG_EVENT_HOP: hop(audio, spot); break;
    case HG_EVENT_GRAB: poke(audio, spot, event); break;
    case HG_EVENT_RELEASE: chirp(audio, spot, 430 + 110 * stretch, 155, 0.16f, 0.06f + 0.16f * stretch, 0); break;
    case HG_EVENT_BOUNCE: chirp(audio, spot, 95, 210 + 190 * spring, 0.22f, 0.1f + 0.2f * spring, 0); break;
    case HG_EVENT_LANDING:
        if (event->speed < 0.13f || hg_synth_time(audio) - audio->last_landing < LANDING_GAP) break;
        audio->last_landing = hg_synth_time(audio);
        flop(audio, spot, event, 118, 570);
        break;
    default: break;
    }
}
