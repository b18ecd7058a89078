#include "io/sound.h"

#include "hearthglass/audio.h"
#include "world/world.h"

#include <string.h>

#define FADE_FRAMES 480
#define BLOCK_FRAMES 1024

/* Followed by its events. */
typedef struct sound_record {
    hg_vec3 position, target;
    uint64_t event_count;
} sound_record;

typedef struct wav_header {
    char riff[4];
    uint32_t riff_bytes;
    char wave[8];
    uint32_t format_bytes;
    uint16_t format, channels;
    uint32_t rate, bytes_per_second;
    uint16_t frame_bytes, bits;
    char data[4];
    uint32_t data_bytes;
} wav_header;

typedef struct mixdown {
    hg_audio *audio;
    FILE *file;
    int tick_rate;
    uint64_t tick, samples; /* Fed, and written. */
} mixdown;

hg_status hg_sound_record(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    (void)settings;
    sound_record head = {frame->camera.position, frame->camera.target, frame->events.count};
    hg_text_append(record, (const char *)&head, sizeof head);
    hg_text_append(record, (const char *)frame->events.items, frame->events.count * sizeof(hg_event));
    return HG_OK;
}

size_t hg_sound_record_bytes(const hg_text *record) {
    sound_record head;
    if (record->length < sizeof head) return 0;
    memcpy(&head, record->data, sizeof head);
    return head.event_count <= (record->length - sizeof head) / sizeof(hg_event)
               ? sizeof head + (size_t)head.event_count * sizeof(hg_event)
               : 0;
}

/* At the `last`, the sound fades out, or the file would end in a click. */
static void render_until(mixdown *mix, double time, bool last) {
    for (uint64_t end = (uint64_t)llround(time * HG_AUDIO_RATE); mix->samples < end;) {
        float samples[2 * BLOCK_FRAMES];
        int16_t whole[2 * BLOCK_FRAMES];
        size_t count = (size_t)HG_MIN(end - mix->samples, BLOCK_FRAMES);
        hg_audio_render(mix->audio, samples, (uint32_t)count);
        for (size_t i = 0; last && i < 2 * count; i++)
            samples[i] *= (float)HG_MIN(end - 1 - mix->samples - (i >> 1), FADE_FRAMES) / FADE_FRAMES;
        for (size_t i = 0; i < 2 * count; i++) whole[i] = (int16_t)lrintf(samples[i] * INT16_MAX);
        fwrite(whole, 2 * sizeof *whole, count, mix->file);
        mix->samples += count;
    }
}

/* Feeds the ticks up to `last`, each at its own start, so that sound does not trail the picture as live events do. */
static void feed_ticks(mixdown *mix, uint64_t last, const hg_event *events, size_t count) {
    for (size_t first = 0, end = 0; mix->tick < last; first = end) {
        render_until(mix, (double)mix->tick++ / mix->tick_rate, false);
        while (end < count && llround(events[end].time * mix->tick_rate) <= (long long)mix->tick) end++;
        hg_audio_feed(mix->audio, events + first, (uint32_t)(end - first));
    }
}

static hg_status mix_journal(mixdown *mix, const hg_export *settings, hg_output *output) {
    const hg_audio_settings *audio = hg_world_section(settings->world, &hg_audio_type)->params;
    hg_audio_set_volume(mix->audio, audio->volume);
    hg_audio_set_music(mix->audio, audio->music);
    hg_text record = {0};
    hg_status status;
    uint32_t frames = 0;
    for (hg_output_rewind(output);
         (status = hg_output_next(output, &record)) == HG_OK && hg_sound_record_bytes(&record);) {
        const sound_record *head = (const void *)record.data;
        long long tick = llround(++frames / settings->fps * mix->tick_rate) - HG_FEEDBACK_LAG;
        hg_audio_set_listener(mix->audio, head->position, head->target);
        feed_ticks(mix, (uint64_t)HG_MAX(tick, 0), (const void *)(head + 1), (size_t)head->event_count);
    }
    hg_free(record.data);
    render_until(mix, frames / settings->fps, true);
    return status;
}

hg_status hg_sound_write(const hg_export *settings, hg_output *output, const char *path) {
    char draft[HG_PATH_SIZE];
    hg_file_draft(path, draft);
    mixdown mix = {.tick_rate = settings->world->rate, .file = fopen(draft, "wb")};
    if (!mix.file) return hg_file_fail("write", path);
    wav_header head = {{'R', 'I', 'F', 'F'},
                       0,
                       {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '},
                       16,
                       1,
                       2,
                       HG_AUDIO_RATE,
                       4 * HG_AUDIO_RATE,
                       4,
                       16,
                       {'d', 'a', 't', 'a'},
                       0};
    fwrite(&head, sizeof head, 1, mix.file);
    hg_status status = hg_audio_create(HG_AUDIO_RATE, &mix.audio);
    if (status == HG_OK) status = mix_journal(&mix, settings, output);
    hg_audio_destroy(mix.audio);
    head.data_bytes = (uint32_t)HG_MIN(4 * mix.samples, UINT32_MAX - sizeof head);
    head.riff_bytes = head.data_bytes + (uint32_t)sizeof head - 8;
    bool written =
        !ferror(mix.file) && fseek(mix.file, 0, SEEK_SET) == 0 && fwrite(&head, sizeof head, 1, mix.file) == 1;
    if ((fclose(mix.file) != 0 || !written) && status == HG_OK) status = hg_file_fail("write", path);
    return hg_file_commit(path, status);
}

static hg_status finish_wav(const hg_export *settings, hg_output *output) {
    return hg_sound_write(settings, output, output->path);
}

const hg_output_kind hg_wav_output = {"wav", HG_NEED_EVENTS, .record = hg_sound_record, .finish = finish_wav};
