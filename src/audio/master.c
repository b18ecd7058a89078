/* What the mix passes on its way out: a high-pass filter, a compressor and a limiter. */
#include "audio/synth.h"

#define MASTER_GAIN 0.62f
#define LOWEST_PITCH 18 /* Hz. A hail of knocks, which all start upwards, would otherwise build up an offset. */
#define THRESHOLD 0.2f  /* −14 dB, above which the compressor works at 5 to 1. */
#define MAKE_UP 1.6f
#define CEILING 0.97f
#define RELEASE 0.05f /* s. */
#define TAIL 0.004f   /* s. */
#define NOTHING 1e-9f /* Less is made zero, so that silence is exact and never denormal. */

void hg_master_reset(hg_audio *audio) {
    audio->master = (hg_master){.gain = -1}; /* Which jumps to the volume at the first sample. */
    for (int ear = 0; ear < 2; ear++) hg_filter_tune(&audio->master.filters[ear], LOWEST_PITCH, 0.7f, audio->rate);
}

static float without_rumble(hg_filter *filter, float sample) {
    if (sample == 0 && fabsf(filter->low_state) + fabsf(filter->band_state) < NOTHING)
        filter->low_state = filter->band_state = 0;
    hg_filter_step(filter, sample);
    return sample - filter->band - filter->low;
}

static float compress(hg_master *master, float gain, float peak, float period) {
    float heard = gain * peak + 1e-12f; /* Never denormal. */
    master->loudness += (heard - master->loudness) * period / (heard > master->loudness ? 0.003f : 0.2f);
    return gain * MAKE_UP * (master->loudness > THRESHOLD ? powf(THRESHOLD / master->loudness, 0.8f) : 1);
}

/* The cut that a peak needs is held while the peak waits in the ring, and averaged over as long. So the gain slides
 * down to meet it, where a sudden cut would flatten it. Returns the gain for the sample that leaves the ring. */
static float limit(hg_master *master, uint32_t slot, float peak, float period) {
    float needed = peak > CEILING ? 1 - CEILING / peak : 0;
    if (needed > 0) master->holding = HG_LOOK_AHEAD;
    if (master->holding)
        master->holding--;
    else
        master->cut = master->cut > NOTHING ? master->cut * (1 - period / RELEASE) : 0;
    master->cut = fmaxf(master->cut, needed);
    master->cut_sum += (double)master->cut - master->cuts[slot];
    master->cuts[slot] = master->cut;
    return 1 - (float)(master->cut_sum / HG_LOOK_AHEAD);
}

void hg_master_render(hg_audio *audio, float *samples, uint32_t frames) {
    hg_master *master = &audio->master;
    float period = 1 / audio->rate;
    if (master->gain < 0) master->gain = audio->volume;
    for (uint32_t i = 0; i < frames; i++) {
        float *pair = samples + 2 * (size_t)i;
        uint32_t slot = (uint32_t)((audio->frame + i) % HG_LOOK_AHEAD);
        master->gain += HG_CLAMP(audio->volume - master->gain, -100 * period, 100 * period);
        for (int ear = 0; ear < 2; ear++) pair[ear] = without_rumble(&master->filters[ear], pair[ear]);
        float peak = fmaxf(fabsf(pair[0]), fabsf(pair[1]));
        float gain = compress(master, MASTER_GAIN * master->gain, peak, period);
        float limited = limit(master, slot, peak * gain, period);
        for (int ear = 0; ear < 2; ear++) {
            master->waiting[slot][ear] = pair[ear] * gain;
            master->tail[ear] = fabsf(master->tail[ear]) > NOTHING ? master->tail[ear] * (1 - period / TAIL) : 0;
            float sample = master->waiting[(slot + 1) % HG_LOOK_AHEAD][ear] * limited + master->tail[ear];
            master->latest[ear] = pair[ear] = HG_CLAMP(sample, -CEILING, CEILING);
        }
    }
}
