#include "cli/resume.h"

#include "core/map.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The file is the world's state, followed by this. */
typedef struct trailer {
    uint64_t frame;
    double fps;
    struct {
        uint64_t path, bytes;
    } journals[HG_MAX_OUTPUTS];
    uint64_t checksum;
} trailer;

static void checkpoint_path(const char *folder, uint32_t frame, char path[HG_PATH_SIZE]) {
    snprintf(path, HG_PATH_SIZE, "%s/frame_%08u.hgstate", folder, frame);
}

/* The latest frame before `limit` that has a checkpoint, or zero. */
static uint32_t latest_before(const char *folder, uint32_t limit) {
    DIR *listing = opendir(folder);
    uint32_t latest = 0;
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        char *end = NULL;
        unsigned long frame = strncmp(entry->d_name, "frame_", 6) == 0 ? strtoul(entry->d_name + 6, &end, 10) : 0;
        if (frame > latest && frame < limit && strcmp(end, ".hgstate") == 0) latest = (uint32_t)frame;
    }
    if (listing) closedir(listing);
    return latest;
}

static void remove_before(const char *folder, uint32_t limit) {
    char path[HG_PATH_SIZE];
    while ((limit = latest_before(folder, limit))) {
        checkpoint_path(folder, limit, path);
        remove(path);
    }
}

void checkpoint_remove_all(const char *folder) { remove_before(folder, UINT32_MAX); }

hg_status checkpoint_prepare(const char *folder) {
    char path[HG_PATH_SIZE];
    checkpoint_path(folder, 0, path);
    return hg_file_prepare(path);
}

static uint64_t checksum(const trailer *end) { return hg_hash(HG_HASH_SEED, end, offsetof(trailer, checksum)); }

hg_status checkpoint_save(const char *folder, hg_world *world, uint32_t frame, double fps, const hg_output *outputs,
                          uint32_t count) {
    trailer end = {.frame = frame, .fps = fps};
    for (uint32_t i = 0; i < count; i++) {
        end.journals[i].path = hg_hash_text(outputs[i].path);
        end.journals[i].bytes = outputs[i].journal_bytes;
        if (outputs[i].journal) fsync(fileno(outputs[i].journal));
    }
    end.checksum = checksum(&end);
    hg_text file = {0};
    void *state;
    HG_TRY(hg_world_save_state(world, &state, &file.length));
    file.data = state;
    file.capacity = file.length;
    hg_text_append(&file, (const char *)&end, sizeof end);
    char path[HG_PATH_SIZE];
    checkpoint_path(folder, frame, path);
    HG_TRY(hg_file_write_text(path, &file));
    remove_before(folder, latest_before(folder, frame));
    return HG_OK;
}

static hg_status load_one(const char *path, hg_world *world, double fps, trailer *end) {
    char *data;
    size_t size;
    HG_TRY(hg_file_read(path, SIZE_MAX / 4, &data, &size));
    if (size >= sizeof *end) memcpy(end, data + size - sizeof *end, sizeof *end);
    hg_status status = HG_OK;
    if (size < sizeof *end || end->checksum != checksum(end))
        status = hg_fail(HG_ERROR_IO, "the checkpoint is cut short or damaged");
    else if (end->fps != fps)
        status = hg_fail(HG_ERROR_INVALID, "the checkpoint was made at --fps %g: resume with the same", end->fps);
    else
        status = hg_world_load_state(world, data, size - sizeof *end);
    hg_free(data);
    return status;
}

hg_status checkpoint_load(const char *folder, hg_world *world, uint32_t *frame, double fps, hg_output *outputs,
                          uint32_t count) {
    trailer end = {0};
    for (*frame = UINT32_MAX; (*frame = latest_before(folder, *frame));) {
        char path[HG_PATH_SIZE];
        checkpoint_path(folder, *frame, path);
        hg_status status = load_one(path, world, fps, &end);
        if (status == HG_OK) break;
        if (status != HG_ERROR_IO) return hg_fail(status, "%s: %s", path, hg_last_error());
        fprintf(stderr, "warning: %s: %s. Going back to the one before.\n", path, hg_last_error());
    }
    for (uint32_t i = 0; i < count && *frame; i++)
        for (size_t j = 0; j < HG_MAX_OUTPUTS; j++)
            if (end.journals[j].path == hg_hash_text(outputs[i].path)) outputs[i].journal_bytes = end.journals[j].bytes;
    return HG_OK;
}
