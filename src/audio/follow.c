/* Hearing a world. */
#include "hearthglass/audio.h"

void hg_audio_follow(hg_audio *audio, const hg_world *world) {
    hg_object_id settings;
    double value[HG_PARAM_MAX_VALUES];
    if (!audio || !world || hg_object_find(world, "audio", &settings) != HG_OK) return;
    if (hg_object_get(world, settings, "volume", value) == HG_OK) hg_audio_set_volume(audio, (float)value[0]);
    if (hg_object_get(world, settings, "music", value) == HG_OK) hg_audio_set_music(audio, value[0] != 0);
    const hg_event *events = NULL;
    uint32_t count = hg_world_get_events(world, &events);
    hg_audio_feed(audio, events, count);
}
