/* Measures the world now and then: for the counts on the status line, and to follow an object with the camera. */
#include "sandbox/objects.h"

#include <stdio.h>
#include <string.h>

#define COUNT_SECONDS 1.0
#define FOLLOW_SECONDS 0.03
#define FOLLOW_RATE 4.5f /* 1/s. */

static const char *followed_name(const hg_sandbox *sandbox) {
    return hg_read_text(sandbox->world, hg_find_named(sandbox->world, "camera"), "follow");
}

static void take_counts(hg_survey *survey, const hg_stats *stats) {
    const char *path;
    double value;
    survey->count_count = 0;
    for (uint32_t i = 0;
         survey->count_count < HG_MAX_COUNTS && hg_stats_get_figure_at(stats, i, &path, &value) == HG_OK; i++) {
        const char *dot = strchr(path, '.');
        if (!dot || strcmp(dot, ".elements") != 0 || value == 0) continue;
        snprintf(survey->counts[survey->count_count].name, sizeof survey->counts->name, "%.*s", (int)(dot - path),
                 path);
        survey->counts[survey->count_count++].count = value;
    }
}

static void take_position(hg_sandbox *sandbox, const hg_stats *stats) {
    hg_survey *survey = &sandbox->survey;
    hg_object_stats object = {.size = sizeof object};
    const char *name = followed_name(sandbox);
    if (!name[0] || hg_stats_get_object(stats, name, &object) != HG_OK || !hg_finite3(object.position)) return;
    /* The view keeps the offset from the object that the scene gave it, and rides only a third of each hop. */
    if (!survey->following) {
        survey->follow_start = hg_read_vec3(sandbox->world, hg_find_named(sandbox->world, name), "position");
        survey->followed = survey->follow_start;
    }
    survey->following = true;
    survey->follow_goal = object.position;
    survey->follow_goal.y = hg_mix(survey->follow_start.y, object.position.y, 1.0f / 3);
}

static void follow(hg_sandbox *sandbox, float dt) {
    hg_survey *survey = &sandbox->survey;
    hg_vec3 gap = hg_sub(survey->follow_goal, survey->followed);
    if (!survey->following || sandbox->rig.flying || sandbox->hand_preview || hg_pointers_hold_something(sandbox) ||
        hg_length(gap) < 1e-3f * sandbox->rig.distance)
        return;
    hg_vec3 step = hg_scale(gap, 1 - expf(-FOLLOW_RATE * dt));
    survey->followed = hg_add(survey->followed, step);
    sandbox->rig.target = hg_add(sandbox->rig.target, step);
    sandbox->dirty = true;
}

void hg_survey_update(hg_sandbox *sandbox, float dt) {
    hg_survey *survey = &sandbox->survey;
    hg_stats *stats = NULL;
    if (survey->waiting) survey->waiting = hg_stats_collect(sandbox->world, survey->ticket, &stats) == HG_PENDING;
    if (stats) {
        take_counts(survey, stats);
        take_position(sandbox, stats);
        hg_stats_destroy(stats);
    }
    /* A scene that has stopped is measured at once, so that the GPU can then rest. */
    bool stopped = sandbox->paused || hg_world_is_asleep(sandbox->world);
    double interval = stopped ? 0 : followed_name(sandbox)[0] ? FOLLOW_SECONDS : COUNT_SECONDS;
    if (!survey->waiting && survey->stale && (sandbox->now - survey->asked >= interval || !survey->count_count)) {
        survey->waiting = hg_stats_request(sandbox->world, 0, &survey->ticket) == HG_OK;
        survey->asked = sandbox->now;
        survey->stale = false;
    }
    follow(sandbox, dt);
}

void hg_survey_forget(hg_sandbox *sandbox) {
    if (sandbox->survey.waiting) hg_world_cancel(sandbox->world, sandbox->survey.ticket);
    sandbox->survey = (hg_survey){.stale = true};
}
