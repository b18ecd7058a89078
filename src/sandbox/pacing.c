#include "sandbox/pacing.h"

#include "core/math.h"

#define CATCH_UP (2.0 / 60) /* s. */
#define WINDOW 2.0f         /* s. */
#define TRIAL_BYTES (32u << 20)
#define TRIAL_MOST_COPIES 1024u
#define TRIAL_SECONDS 0.05

uint32_t hg_ticks_due(double *owed, double elapsed, double tick) {
    /* A display at the tick's own rate would otherwise give 0, 1 and 2 ticks as its clock jitters. */
    *owed += fabs(elapsed - tick) < 0.04 * tick ? tick : elapsed;
    double due = floor(*owed / tick + 1e-6);
    *owed = fmax(*owed - due * tick, 0);
    return (uint32_t)fmin(due, ceil(CATCH_UP / tick - 1e-6));
}

bool hg_governor_watch(hg_governor *g, float frame_seconds, float budget, uint32_t most_steps) {
    g->seconds += fminf(frame_seconds, WINDOW / 4); /* One long stall, such as a compile, is not slowness. */
    g->frames++;
    g->slow_frames += frame_seconds > budget;
    if (g->seconds < WINDOW) return false;
    bool slow = g->slow_frames > 0.35 * g->frames, hopeless = slow && g->steps_down >= most_steps;
    g->good_windows = g->slow_frames > 0.03 * g->frames ? 0 : g->good_windows + 1;
    /* A display's refresh hides headroom, so the only test is to try. Each failed try doubles the wait. */
    if (slow && g->just_raised) g->patience = HG_MIN(2 * g->patience + 2, 64);
    g->just_raised = g->steps_down > 0 && g->good_windows > g->patience + 1;
    if (g->just_raised) {
        g->steps_down--;
        g->good_windows = 0;
    }
    if (slow) g->steps_down = HG_MIN(g->steps_down + (g->seconds > 2 * budget * g->frames ? 2 : 1), most_steps);
    g->seconds = 0;
    g->frames = g->slow_frames = 0;
    return hopeless;
}

float hg_governor_scale(const hg_governor *governor) { return powf(0.85f, (float)governor->steps_down); }

hg_quality hg_tier_for_bandwidth(double bytes_a_second) {
    return bytes_a_second > 600e9 ? HG_QUALITY_HIGH : bytes_a_second > 130e9 ? HG_QUALITY_MEDIUM : HG_QUALITY_LOW;
}

void hg_speed_trial_end(hg_speed_trial *trial) {
    if (trial->scope) hg_read_release(hg_scope_device(trial->scope), trial->ticket);
    hg_scope_destroy(trial->scope);
    *trial = (hg_speed_trial){0};
}

/* Round 0 waits for earlier work to drain, and round 1 finds the delay of a read. Later ones grow fourfold. */
static void start_round(hg_speed_trial *trial, hg_device *device, double now) {
    trial->copies = trial->round < 2 ? 1 : 1u << 2 * (trial->round - 1);
    for (uint32_t i = 0; i < trial->copies; i++)
        hg_buffer_copy(trial->buffers[i & 1], 0, trial->buffers[~i & 1], 0, TRIAL_BYTES);
    trial->ticket = hg_read_buffer(trial->buffers[0], 0, 4);
    trial->started = now;
    hg_gpu_flush(device);
}

bool hg_speed_trial_run(hg_speed_trial *trial, hg_device *device, double now, hg_quality *tier) {
    if (!trial->scope) {
        trial->scope = hg_scope_create(device, "speed trial");
        trial->buffers[0] = hg_buffer_create(trial->scope, "from", TRIAL_BYTES);
        trial->buffers[1] = hg_buffer_create(trial->scope, "to", TRIAL_BYTES);
        start_round(trial, device, now);
        if (hg_gpu_status(device) == HG_OK) return false;
    }
    const void *data;
    hg_status status = hg_read_get(device, trial->ticket, &data);
    if (status == HG_PENDING) return false;
    if (trial->round == 1) trial->latency = now - trial->started;
    double seconds = now - trial->started - trial->latency;
    if (status != HG_OK || (trial->round > 1 && (seconds > TRIAL_SECONDS || trial->copies >= TRIAL_MOST_COPIES))) {
        *tier = hg_tier_for_bandwidth(status == HG_OK ? 2.0 * TRIAL_BYTES * trial->copies / fmax(seconds, 1e-3) : 0);
        hg_speed_trial_end(trial);
        return true;
    }
    hg_read_release(device, trial->ticket);
    trial->round++;
    start_round(trial, device, now);
    return false;
}
