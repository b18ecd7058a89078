/* Sixteen bars in waltz time, for a music box. They are in C, so the notes of hops fit them. */
#include "audio/synth.h"

#define BEATS_A_MINUTE 95
#define STEPS_A_BAR 6 /* Quavers. */
#define BARS 16
#define FADE 0.8f /* s. */
#define LEVEL 0.15f

/* Keys as MIDI numbers them; zero rests. */
static const struct bar {
    uint8_t bass, third;
    uint8_t melody[STEPS_A_BAR];
} bars[BARS] = {
    {48, 4, {76, 0, 79, 76, 74, 72}}, {52, 3, {71, 0, 74, 0, 79, 0}},   {53, 4, {81, 0, 79, 77, 76, 77}},
    {43, 4, {74, 0, 0, 0, 67, 71}},   {45, 3, {72, 0, 76, 81, 79, 76}}, {53, 4, {77, 0, 72, 0, 69, 72}},
    {50, 3, {74, 77, 76, 0, 72, 0}},  {43, 4, {74, 0, 0, 0, 0, 0}},     {53, 4, {81, 0, 84, 81, 79, 77}},
    {52, 3, {79, 0, 76, 0, 71, 0}},   {50, 3, {77, 0, 81, 77, 76, 74}}, {45, 3, {76, 0, 0, 0, 72, 74}},
    {53, 4, {77, 76, 77, 0, 81, 0}},  {48, 4, {79, 0, 76, 72, 67, 0}},  {43, 4, {74, 0, 77, 0, 71, 74}},
    {48, 4, {72, 0, 0, 0, 0, 0}},
};

/* A tine is a bar held at one end, whose second mode is 6.27 times its first. */
static void pluck(hg_audio *audio, int key, float level, float decay) {
    hg_spot spot = {(float)(key - 66) / 50, audio->music_level};
    float pitch = hg_pitch_of(key);
    hg_synth_play(audio, spot, (hg_note){pitch, level, .attack = 0.004f, .decay = decay});
    hg_synth_play(audio, spot, (hg_note){2 * pitch, level / 7, .attack = 0.004f, .decay = decay / 2});
    hg_synth_play(audio, spot, (hg_note){6.27f * pitch, level / 12, .attack = 0.001f, .decay = 0.03f});
}

void hg_tune_control(hg_audio *audio, float dt) {
    audio->music_level = audio->music ? fminf(audio->music_level + LEVEL * dt / FADE, LEVEL) : 0;
    if (!audio->music) return;
    audio->tune_time += dt;
    if (audio->tune_time < (audio->tune_step + 1) * 30.0 / BEATS_A_MINUTE) return;
    const struct bar *bar = &bars[audio->tune_step / STEPS_A_BAR % BARS];
    uint32_t step = audio->tune_step++ % STEPS_A_BAR;
    if (bar->melody[step]) pluck(audio, bar->melody[step], step ? 0.45f : 0.55f, 0.42f);
    if (step == 0) pluck(audio, bar->bass, 0.55f, 0.6f);
    if (step == 2 || step == 4) {
        pluck(audio, bar->bass + 12 + bar->third, 0.16f, 0.2f);
        pluck(audio, bar->bass + (step == 2 ? 7 : 12), 0.16f, 0.2f);
    }
}
