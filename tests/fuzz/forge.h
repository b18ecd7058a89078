/* Checkpoints that are changed on purpose and sealed again, so that they pass the checksum and reach every solver's
 * restoring. They start from those of the first release, which hold all the solvers. No kernel runs: a forged state
 * may keep a GPU busy for ever, and what is tried here is that it cannot harm the host. Link with
 * --wrap=hg_profiler_skips. */
#ifndef HG_FUZZ_FORGE_H
#define HG_FUZZ_FORGE_H

#include "hearthglass/scene.h"
#include "io/file.h"

/* The header and its checksum are private to that file. */
#include "world/checkpoint.c" /* NOLINT(bugprone-suspicious-include) */

#include <stdio.h>
#include <stdlib.h>

#ifndef HG_ROOT
#define HG_ROOT "."
#endif
#define FORGE_MOST_BYTES (1 << 18) /* Larger pieces are only the GPU's. */

typedef struct piece_header {
    uint64_t name, bytes, stored_bytes;
} piece_header;

/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
bool __wrap_hg_profiler_skips(const hg_device *device, const char *name) { return device && name; }

static const char *const forge_scenes[] = {"fire", "mpm", "liquid", "jelly", "bodies", "together"};

/* Opens a released scene, and gives its checkpoint. */
static hg_world *forge_open(hg_device *device, const char *name, hg_text *checkpoint) {
    char path[HG_PATH_SIZE], block[4096], *json;
    hg_world *world;
    hg_scene_def def = hg_scene_def_default();
    snprintf(path, sizeof path, HG_ROOT "/tests/cli/released/format1/%s.json", name);
    if (hg_file_read(path, 1 << 20, &json, &def.length) != HG_OK) abort();
    def.text = json;
    if (hg_scene_load(device, &def, &world) != HG_OK || hg_world_set_quality(world, HG_QUALITY_LOW) != HG_OK) abort();
    hg_free(json);
    snprintf(path, sizeof path, "gzip -dc '" HG_ROOT "/tests/cli/released/format1/%s.hgstate.gz'", name);
    FILE *pipe = popen(path, "r"); /* NOLINT(bugprone-command-processor) */
    for (size_t got; pipe && (got = fread(block, 1, sizeof block, pipe));) hg_text_append(checkpoint, block, got);
    if (!pipe || pclose(pipe) != 0) abort();
    /* The command line adds a trailer. */
    memcpy(&checkpoint->length, checkpoint->data + offsetof(header, bytes), sizeof checkpoint->length);
    return world;
}

/* Where piece `index` starts, or zero past the last. */
static size_t forge_find(const hg_text *checkpoint, uint32_t index, piece_header *head) {
    for (size_t at = sizeof(header); at < checkpoint->length; at += sizeof *head + head->stored_bytes) {
        memcpy(head, checkpoint->data + at, sizeof *head);
        if (!index--) return at;
    }
    return 0;
}

/* Sets one word of a piece. With `among_used`, only words that are not zero are counted, which finds the few that
 * matter in a long and empty piece. */
static void forge_word(hg_text *checkpoint, uint32_t piece, uint32_t word, bool among_used, uint32_t value) {
    piece_header head;
    size_t start = forge_find(checkpoint, piece, &head);
    if (!start || !head.bytes || head.bytes > FORGE_MOST_BYTES) return;
    uint32_t count = (uint32_t)(head.bytes + 3) / 4, *words = calloc(count, 4), run[2], used = 0;
    const char *at = checkpoint->data + start + sizeof head, *end = at + head.stored_bytes;
    for (size_t done = 0; at < end; done += run[0] + run[1], at += sizeof run + 4 * (size_t)run[1]) {
        memcpy(run, at, sizeof run);
        memcpy(words + done + run[0], at + sizeof run, 4 * (size_t)run[1]);
    }
    for (uint32_t i = 0; i < count; i++) used += words[i] != 0;
    uint32_t chosen = among_used && used ? 0 : word % count;
    for (uint32_t left = among_used && used ? word % used + 1 : 0; left && (left -= words[chosen] != 0);) chosen++;
    words[chosen] = value;

    hg_text forged = {0};
    head.stored_bytes = sizeof run + 4 * (size_t)count;
    hg_text_append(&forged, checkpoint->data, start);
    hg_text_append(&forged, (const char *)&head, sizeof head);
    hg_text_append(&forged, (const char *)(uint32_t[]){0, count}, sizeof run);
    hg_text_append(&forged, (const char *)words, 4 * (size_t)count);
    hg_text_append(&forged, end, (size_t)(checkpoint->data + checkpoint->length - end));
    free(words);
    hg_free(checkpoint->data);
    *checkpoint = forged;
}

/* Seals the checkpoint, frees it, and does all that a host would with a world that took it. Gives the load's status. */
static hg_status forge_try(hg_world *world, hg_text *checkpoint) {
    header *head = (header *)checkpoint->data;
    head->bytes = checkpoint->length;
    head->checksum = checksum((const uint8_t *)checkpoint->data, checkpoint->length);
    hg_status loaded = hg_world_load_state(world, checkpoint->data, checkpoint->length), status = loaded;
    const hg_views *views;
    hg_stats *stats = NULL;
    if (status == HG_OK) status = hg_world_advance(world, HG_FEEDBACK_LAG + 1);
    if (status == HG_OK) status = hg_world_get_views(world, 0, &views);
    if (status == HG_OK) hg_stats_read(world, 0, &stats);
    hg_stats_destroy(stats);
    hg_device_clear_errors(world->device);
    hg_free(checkpoint->data);
    return loaded;
}

#endif
