/* Inside the synthesiser. Sounds that happen once are voices; sounds that last are beds. */
#ifndef HG_AUDIO_SYNTH_H
#define HG_AUDIO_SYNTH_H

#include "core/math.h"
#include "hearthglass/audio.h"

#define HG_VOICES 192
#define HG_CONTROL_FRAMES 32 /* Samples between updates of levels, filters and the tune. */
#define HG_BED_COUNT (HG_EVENT_STEAM - HG_EVENT_FLAME + 1)
#define HG_BED_LAYERS 2
#define HG_LOOK_AHEAD 64 /* Samples that the limiter sees, which delays all sound by one fewer. */

/* Where a sound is heard. */
typedef struct hg_spot {
    float pan; /* From -1, left, to 1. */
    float gain;
} hg_spot;

/* A sine, or noise through a band-pass filter, that rises, dies away, and perhaps glides. */
typedef struct hg_note {
    float pitch, level;  /* Hz; peak amplitude. */
    float attack, decay; /* s: to the peak; to fall by a factor of e. */
    float end_pitch, glide;
    float rise;      /* Hz a second, added to the pitch. */
    float resonance; /* Above zero, the note is noise through a filter of this Q. */
    float delay;
} hg_note;

/* A state-variable filter by the trapezoidal rule (Zavalishin, The Art of VA Filter Design), which stays stable
 * however fast it is retuned. */
typedef struct hg_filter {
    float g, damping;
    float band_state, low_state;
    float low, band; /* The latest outputs. The band has unit gain at its peak. */
} hg_filter;

typedef struct hg_voice {
    hg_note note;
    float left, right;
    uint32_t waiting, age; /* Samples. */
    float phase;           /* Turns. */
    float envelope, fade;
    uint32_t noise;
    hg_filter filter;
} hg_voice;

typedef struct hg_bed_state {
    float strength, speed, length;
    hg_spot spot;
} hg_bed_state;

typedef struct hg_bed_layer {
    hg_filter filters[2]; /* Each ear has its own noise, which gives the sound width. */
    float level;
    bool low_pass;
} hg_bed_layer;

typedef struct hg_bed {
    hg_bed_state wanted, now;
    hg_bed_layer layers[HG_BED_LAYERS];
    float tone_pitch, tone_level, phase;
    float flutter, flutter_goal; /* A slow random wander about 1. */
    float ears[2];
    uint32_t noise;
} hg_bed;

typedef struct hg_master {
    hg_filter filters[2];
    float gain, loudness;
    float cut, cuts[HG_LOOK_AHEAD], waiting[HG_LOOK_AHEAD][2];
    double cut_sum;
    uint32_t holding;
    float latest[2], tail[2];
} hg_master;

struct hg_audio {
    float rate;
    hg_vec3 position, right;
    float reference; /* The distance at which a sound has its plain level. */
    float volume;
    bool music;
    /* Everything from here on is forgotten by a reset. */
    uint64_t frame;
    uint32_t random;
    double fed, last_landing, last_hop, pokes[2];
    uint32_t hops;
    float music_level;
    double tune_time;
    uint32_t tune_step;
    hg_master master;
    hg_voice voices[HG_VOICES];
    uint32_t voice_count;
    hg_bed beds[HG_BED_COUNT];
};

static inline double hg_synth_time(const hg_audio *audio) { return (double)audio->frame / audio->rate; }
static inline float hg_synth_between(hg_audio *audio, float low, float high) {
    return hg_mix(low, high, hg_random(&audio->random));
}
static inline float hg_unit(float x) { return HG_CLAMP(x, 0.0f, 1.0f); }
/* The pitch of a note as MIDI numbers them: 69 is 440 Hz. */
static inline float hg_pitch_of(int key) { return 440 * exp2f((float)(key - 69) / 12); }

void hg_filter_tune(hg_filter *filter, float pitch, float resonance, float rate);
static inline void hg_filter_step(hg_filter *f, float input) {
    float band = (f->g * (input - f->low_state) + f->band_state) / (1 + f->g * (f->g + f->damping));
    f->low = f->low_state + f->g * band;
    f->band = band * f->damping;
    f->band_state = 2 * band - f->band_state;
    f->low_state = 2 * f->low - f->low_state;
}

/* As hg_audio_reset, for a synthesiser that is being heard: the last sample dies away, where a jump would click. */
void hg_audio_hush(hg_audio *audio);

/* master.c */
void hg_master_reset(hg_audio *audio);
void hg_master_render(hg_audio *audio, float *samples, uint32_t frames);

/* voices.c */
hg_spot hg_synth_locate(const hg_audio *audio, hg_vec3 position);
void hg_spot_ears(hg_spot spot, float ears[2]);
/* When all voices are busy, the faintest gives way. */
void hg_synth_play(hg_audio *audio, hg_spot spot, hg_note note);
void hg_voices_control(hg_audio *audio);
void hg_voices_render(hg_audio *audio, float *samples, uint32_t frames);

/* cues.c and beds.c. Events have been made finite. */
void hg_cues_play(hg_audio *audio, const hg_event *event);
void hg_synth_bubble(hg_audio *audio, hg_spot spot, float radius, float level);
void hg_beds_add(hg_audio *audio, const hg_event *event);
void hg_beds_control(hg_audio *audio, float dt);
void hg_beds_render(hg_audio *audio, float *samples, uint32_t frames);

/* tune.c */
void hg_tune_control(hg_audio *audio, float dt);

#endif
