/* Keeping up with the clock: how many ticks a frame owes, which tier a GPU can bear, and how many pixels. */
#ifndef HG_SANDBOX_PACING_H
#define HG_SANDBOX_PACING_H

#include "gpu/gpu.h"
#include "hearthglass/world.h"

/* Adds `elapsed` to `owed`, and takes out whole ticks. What two 60ths of a second cannot cover is forgotten, so a
 * slow machine runs in slow motion rather than ever further behind. */
uint32_t hg_ticks_due(double *owed, double elapsed, double tick);

/* Watches frame times over windows of two seconds. Zeroed, it is at full resolution. */
typedef struct hg_governor {
    uint32_t steps_down; /* Each shades 15% fewer pixels across. */
    float seconds;
    uint32_t frames, slow_frames;
    uint32_t good_windows, patience;
    bool just_raised;
} hg_governor;

/* Returns true when frames stay slower than `budget` with `most_steps` taken already. */
bool hg_governor_watch(hg_governor *governor, float frame_seconds, float budget, uint32_t most_steps);
float hg_governor_scale(const hg_governor *governor);

/* Times copies between two buffers, since every solver here is bound by memory. Zeroed, it has not begun. */
typedef struct hg_speed_trial {
    hg_scope *scope;
    hg_buffer *buffers[2];
    hg_ticket ticket;
    uint32_t round, copies;
    double started, latency;
} hg_speed_trial;

/* Call once a frame. Returns true, with the tier, when it is done, which takes a few tenths of a second. */
bool hg_speed_trial_run(hg_speed_trial *trial, hg_device *device, double now, hg_quality *tier);
void hg_speed_trial_end(hg_speed_trial *trial);
hg_quality hg_tier_for_bandwidth(double bytes_a_second);

#endif
