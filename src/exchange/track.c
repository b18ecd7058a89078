/* Keyframes. */
#include "exchange/object.h"

#include <string.h>

static double ease(hg_easing easing, double t) {
    switch (easing) {
    case HG_EASE_STEP: return 0;
    case HG_EASE_IN: return t * t;
    case HG_EASE_OUT: return t * (2 - t);
    case HG_EASE_SMOOTH: return t * t * (3 - 2 * t);
    default: return t;
    }
}

static hg_quat quat_of(const double *values) {
    return (hg_quat){(float)values[0], (float)values[1], (float)values[2], (float)values[3]};
}

void hg_track_evaluate(const hg_track *track, const hg_param *param, double time, double values[HG_PARAM_MAX_VALUES]) {
    /* The last key at or before the time. A key meant to fall on a tick may miss it by a rounding. */
    uint32_t low = 0, high = track->key_count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(track->keys[middle].time <= time + 1e-7 ? &low : &high) = middle;
    }
    const hg_key *key = &track->keys[low], *next = key + 1;
    memcpy(values, key->values, sizeof key->values);
    bool discrete = param->kind == HG_PARAM_BOOL || param->kind == HG_PARAM_CHOICE || param->kind == HG_PARAM_INT;
    if (discrete || high == track->key_count || time <= key->time) return;
    double t = ease(key->easing, (time - key->time) / (next->time - key->time));
    if (param->kind == HG_PARAM_QUAT) {
        hg_quat q = hg_quat_slerp(quat_of(key->values), quat_of(next->values), (float)t);
        memcpy(values, (double[]){q.x, q.y, q.z, q.w}, 4 * sizeof *values);
        return;
    }
    for (int i = 0; i < HG_PARAM_MAX_VALUES; i++) values[i] += t * (next->values[i] - values[i]);
}
