/* The synthesiser, by inspecting its samples. */
#include "audio/synth.h"
#include "support/test.h"

#define RATE HG_AUDIO_RATE
#define TICK_FRAMES (RATE / 60)

static float samples[2 * 2 * RATE], others[2 * 2 * RATE];

static hg_audio *create(void) {
    hg_audio *audio;
    assert_ok(hg_audio_create(RATE, &audio));
    hg_audio_set_listener(audio, hg_v3(0, 0, 2), hg_splat(0));
    return audio;
}

/* Two seconds, in which the event comes for the first `ticks` ticks. */
static void listen(hg_event event, int ticks) {
    hg_audio *audio = create();
    for (size_t tick = 0; tick < 120; tick++) {
        hg_audio_feed(audio, &event, tick < (size_t)ticks);
        hg_audio_render(audio, samples + 2 * tick * TICK_FRAMES, TICK_FRAMES);
    }
    hg_audio_destroy(audio);
}

static double level(double from, double to, size_t ear) {
    double sum = 0;
    for (size_t i = (size_t)(from * RATE); i < (size_t)(to * RATE); i++) sum += pow(samples[2 * i + ear], 2);
    return sqrt(sum / ((to - from) * RATE));
}

/* The root mean square frequency, from the power of the signal's slope. It is exact for a sine. */
static double brightness(double from, double to) {
    double slope = 0;
    for (size_t i = (size_t)(from * RATE); i < (size_t)(to * RATE); i++)
        slope += pow(samples[2 * i + 2] - samples[2 * i], 2);
    return RATE / HG_PI * asin(sqrt(slope / ((to - from) * RATE)) / level(from, to, 0) / 2);
}

/* When the left channel rises through zero for the n-th time. */
static double crossing(int n) {
    for (size_t i = 1; i < RATE; i++)
        if (samples[2 * i] < 0 && samples[2 * i + 2] >= 0 && --n == 0)
            return ((double)i + samples[2 * i] / (samples[2 * i] - samples[2 * i + 2])) / RATE;
    return NAN;
}

TEST(a_bubble_of_one_millimetre_rings_at_the_minnaert_pitch) {
    hg_audio *audio = create();
    hg_synth_bubble(audio, (hg_spot){0, 1}, 0.001f, 1);
    hg_audio_render(audio, samples, HG_LOOK_AHEAD - 1);
    hg_audio_render(audio, samples, RATE);
    hg_audio_destroy(audio);
    assert_near(1 / crossing(1), 3290, 0.015 * 3290);
    double damping = log(level(crossing(2), crossing(8), 0) / level(crossing(20), crossing(27), 0)) /
                     ((crossing(20) + crossing(27) - crossing(2) - crossing(8)) / 2);
    assert_near(damping, 358, 15);
    assert_near(1 / (crossing(21) - crossing(20)), 3290 * (1 + 0.1 * 358 * crossing(20)), 50);
}

TEST(still_water_and_resting_things_are_silent) {
    const hg_event quiet[] = {{HG_EVENT_SPLASH},
                              {HG_EVENT_SPLASH, .strength = 0.5f, .speed = 0.02f},
                              {HG_EVENT_GRAINS, .strength = 0.1f, .speed = 0.005f},
                              {HG_EVENT_CONTACT, .strength = 50, .speed = 0.03f, .length = 1}};
    for (size_t i = 0; i < HG_COUNT(quiet); i++) {
        listen(quiet[i], 120);
        assert_near(level(0, 2, 0), 0, 0);
    }
}

TEST(every_event_is_heard_and_dies_away) {
    for (int kind = 0; kind <= HG_EVENT_STEAM; kind = kind == HG_EVENT_BLAST ? HG_EVENT_FLAME : kind + 1) {
        listen((hg_event){(hg_event_kind)kind, 5000, 2, 0.07f}, kind < HG_EVENT_FLAME ? 1 : 40);
        assert_between(level(0, 0.6, 0), 0.005, 0.4);
        assert_true(level(1.9, 2, 0) < level(0, 0.6, 0) / (kind == HG_EVENT_BLAST ? 10 : 1000));
    }
}

TEST(a_larger_fire_is_louder_and_a_faster_one_brighter) {
    listen((hg_event){HG_EVENT_FLAME, 1e3f, 1}, 120);
    double small = level(0.5, 1.9, 0);
    listen((hg_event){HG_EVENT_FLAME, 1e6f, 1}, 120);
    double slow = brightness(0.5, 1.9);
    assert_true(level(0.5, 1.9, 0) > 2 * small);
    listen((hg_event){HG_EVENT_FLAME, 1e6f, 30}, 120);
    assert_true(brightness(0.5, 1.9) > 1.5 * slow);
    listen((hg_event){HG_EVENT_GRAINS, 10, 1}, 120);
    assert_true(brightness(0.5, 1.9) > 4000);
}

TEST(small_things_knock_higher_and_from_their_own_side) {
    listen((hg_event){HG_EVENT_CONTACT, 1, 2, 1, .position = {-1, 0, 0}}, 1);
    double large = brightness(0, 0.3);
    assert_true(level(0, 0.3, 0) > 3 * level(0, 0.3, 1));
    listen((hg_event){HG_EVENT_CONTACT, 1, 2, 0.03f, .position = {1, 0, 0}}, 1);
    assert_true(level(0, 0.3, 1) > 3 * level(0, 0.3, 0));
    assert_true(brightness(0, 0.3) > 4 * large);
}

static void play_uproar(hg_audio *audio, float *out, uint32_t block) {
    hg_event events[200];
    hg_audio_set_music(audio, true);
    hg_audio_set_volume(audio, 4);
    for (uint32_t tick = 0, seed = 1; tick < 120; tick++) {
        for (size_t i = 0; i < HG_COUNT(events); i++) {
            const float wild[] = {NAN, INFINITY, -1, 1e30f, 1e-30f, 0, 3, 1e6f};
            uint32_t bits = hg_scramble(seed++);
            events[i] = (hg_event){(hg_event_kind)(bits % 80), wild[bits >> 8 & 7], wild[bits >> 11 & 7],
                                   wild[bits >> 14 & 7], .position = {wild[bits >> 17 & 7]}};
        }
        hg_audio_feed(audio, events, HG_COUNT(events));
        for (uint32_t done = 0; done < TICK_FRAMES; done += block)
            hg_audio_render(audio, out + 2 * (size_t)(tick * TICK_FRAMES + done), HG_MIN(block, TICK_FRAMES - done));
    }
}

TEST(wild_events_never_clip_and_blocks_change_no_sample) {
    hg_audio *audio = create();
    play_uproar(audio, samples, TICK_FRAMES);
    hg_audio_reset(audio);
    play_uproar(audio, others, 37);
    hg_audio_destroy(audio);
    assert_memory_equal(samples, others, sizeof samples);
    assert_true(level(1, 2, 0) > 0.05);
    for (size_t i = 0; i < HG_COUNT(samples); i++) assert_true(fabsf(samples[i]) < 1);
}

TEST(a_hail_of_knocks_has_no_offset) {
    listen((hg_event){HG_EVENT_CONTACT, 1, 5, 1}, 120);
    double sum = 0;
    for (size_t i = RATE / 4; i < (size_t)2 * RATE; i++) sum += samples[2 * i];
    assert_near(sum / (1.75 * RATE) / level(0.25, 2, 0), 0, 0.005);
}

/* A sine of 200 Hz is within a thousandth of its peak for 3.4 samples. One that is cut flat stays there for dozens. */
TEST(the_limiter_keeps_the_peaks_of_a_sudden_tone_round) {
    hg_audio *audio = create();
    hg_synth_play(audio, (hg_spot){0, 1}, (hg_note){.pitch = 200, .level = 8, .decay = 1});
    hg_audio_render(audio, samples, RATE / 4);
    hg_audio_destroy(audio);
    float peak = 0;
    int at_peak = 0;
    for (size_t i = 0; i < RATE / 4; i++) peak = fmaxf(peak, fabsf(samples[2 * i]));
    for (size_t i = 0; i < RATE / 4; i++) at_peak += fabsf(samples[2 * i]) > 0.999f * peak;
    assert_between(peak, 0.8, 0.97001);
    assert_between(at_peak, 1, 8);
}

TEST(a_hushed_sound_ends_without_a_jump) {
    hg_audio *audio = create();
    hg_synth_play(audio, (hg_spot){0, 1}, (hg_note){.pitch = 100, .level = 0.3f, .decay = 1});
    hg_audio_render(audio, samples, 180);
    hg_audio_hush(audio);
    hg_audio_render(audio, samples + 360, RATE);
    hg_audio_destroy(audio);
    assert_true(samples[358] > 0.2f);
    assert_near(samples[360], samples[358], 0.005);
    assert_near(level(0.2, 1, 0), 0, 0);
}

TEST(a_roar_fades_when_ticks_stop_and_the_tune_goes_on) {
    hg_audio *audio = create();
    hg_audio_feed(audio, &(hg_event){HG_EVENT_FLAME, 1e6f, 5}, 1);
    hg_audio_render(audio, samples, RATE);
    assert_true(level(0.1, 0.25, 0) > 0.01);
    assert_near(level(0.8, 1, 0), 0, 0);
    hg_audio_set_music(audio, true);
    hg_audio_render(audio, samples, 2 * RATE);
    assert_between(level(1, 2, 0), 0.02, 0.15);
    hg_audio_destroy(audio);
    assert_status(hg_audio_create(100, &audio), HG_ERROR_INVALID);
}

TEST_MAIN(cmocka_unit_test(a_bubble_of_one_millimetre_rings_at_the_minnaert_pitch),
          cmocka_unit_test(still_water_and_resting_things_are_silent),
          cmocka_unit_test(every_event_is_heard_and_dies_away),
          cmocka_unit_test(a_larger_fire_is_louder_and_a_faster_one_brighter),
          cmocka_unit_test(small_things_knock_higher_and_from_their_own_side),
          cmocka_unit_test(wild_events_never_clip_and_blocks_change_no_sample),
          cmocka_unit_test(a_hail_of_knocks_has_no_offset),
          cmocka_unit_test(the_limiter_keeps_the_peaks_of_a_sudden_tone_round),
          cmocka_unit_test(a_hushed_sound_ends_without_a_jump),
          cmocka_unit_test(a_roar_fades_when_ticks_stop_and_the_tune_goes_on))
