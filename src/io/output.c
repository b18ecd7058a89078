#include "io/output.h"

#include "core/map.h"
#include "io/vdb.h"

#include <string.h>
#include <unistd.h>

static hg_status write_png(const hg_export *settings, const hg_frame *frame, const char *path) {
    (void)settings;
    return hg_png_write(path, frame->images[HG_IMAGE_PICTURE]);
}

static hg_status write_exr(const hg_export *settings, const hg_frame *frame, const char *path) {
    (void)settings;
    return hg_exr_write(path, frame->images[HG_IMAGE_LINEAR]);
}

static hg_status write_vdb(const hg_export *settings, const hg_frame *frame, const char *path) {
    hg_vdb_volume volume = {.view = frame->volume,
                            .table = frame->table.data,
                            .state = frame->state.data,
                            .smooth = frame->smooth.data,
                            .flow = frame->flow.data,
                            .texels = {frame->texels[0], frame->texels[1]},
                            .to_file = hg_export_axes(settings),
                            .grids = settings->grids,
                            .velocity_name = settings->preset == HG_PRESET_HOUDINI ? "vel" : "velocity",
                            .fps = settings->fps,
                            .time = frame->time};
    return hg_vdb_write(path, &volume);
}

static hg_status check_large_format(const hg_export *settings, const char *path) {
    (void)settings;
    return hg_has_large_formats ? HG_OK : hg_vdb_write(path, NULL);
}

static hg_status record_stats(const hg_export *settings, const hg_frame *frame, hg_text *record) {
    (void)settings;
    char *json;
    HG_TRY(hg_stats_to_json(frame->stats, frame->number, &json));
    hg_text_print(record, "%s\n", json);
    hg_free(json);
    return HG_OK;
}

const hg_output_kind hg_png_output = {"png", HG_NEED_PICTURE, write_png};
const hg_output_kind hg_exr_output = {"exr", HG_NEED_LINEAR, write_exr, .check = check_large_format};
const hg_output_kind hg_vdb_output = {"vdb", HG_NEED_VOLUME, write_vdb, .check = check_large_format};
const hg_output_kind hg_stats_output = {"jsonl", HG_NEED_STATS, .record = record_stats};

hg_mat4 hg_export_axes(const hg_export *settings) {
    if (settings->preset == HG_PRESET_UNREAL) return (hg_mat4){{100, 0, 0, 0, 0, 0, 100, 0, 0, 100, 0, 0, 0, 0, 0, 1}};
    if (settings->z_up) return (hg_mat4){{1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1}};
    return hg_mat4_from_pose(HG_POSE_IDENTITY, hg_splat(1));
}

static hg_status choose_kind(const hg_export *settings, const char *path, const hg_output_kind **kind) {
    const hg_output_kind *const kinds[] = {settings->columns && !strchr(hg_path_name(path), '#') ? &hg_flipbook_output
                                                                                                 : &hg_png_output,
                                           &hg_exr_output,
                                           &hg_vdb_output,
                                           settings->ply_surfaces ? &hg_ply_surface_output : &hg_particle_output,
                                           &hg_obj_output,
                                           &hg_glb_output,
                                           &hg_gltf_output,
                                           &hg_mp4_output,
                                           &hg_gif_output,
                                           &hg_wav_output,
                                           &hg_stats_output};
    hg_nearest nearest = {.wanted = hg_path_extension(path)};
    for (size_t i = 0; i < HG_COUNT(kinds); i++) {
        *kind = kinds[i];
        if (hg_same_name(kinds[i]->extension, nearest.wanted)) return HG_OK;
        hg_nearest_offer(&nearest, kinds[i]->extension);
    }
    hg_nearest_fail(&nearest, "extension");
    return hg_fail(HG_ERROR_UNKNOWN, "cannot write %s: %s", path, hg_last_error());
}

hg_status hg_output_plan(hg_output *output, const hg_export *settings, const char *path, const hg_output_kind *kind,
                         const char *journal_folder) {
    if (!kind) HG_TRY(choose_kind(settings, path, &kind));
    bool numbered = strchr(hg_path_name(path), '#') != NULL;
    if (numbered && !kind->write)
        return hg_fail(HG_ERROR_INVALID, "%s holds the whole run in one file: leave the # out of its name", path);
    if (kind->check) HG_TRY(kind->check(settings, path));
    *output = (hg_output){.kind = kind, .last_only = kind->write && !numbered};
    hg_path_number(path, 1, output->path);
    HG_TRY(hg_file_prepare(output->path));
    snprintf(output->path, sizeof output->path, "%s", path);
    if (!kind->finish)
        snprintf(output->journal_path, HG_PATH_SIZE, "%s", path);
    else if (journal_folder)
        snprintf(output->journal_path, HG_PATH_SIZE, "%s/%016llx.journal", journal_folder,
                 (unsigned long long)hg_hash_text(path));
    else
        snprintf(output->journal_path, HG_PATH_SIZE, "%.*s.%s.journal", (int)(hg_path_name(path) - path), path,
                 hg_path_name(path));
    return HG_OK;
}

hg_status hg_output_open(hg_output *output) {
    if (!output->kind->record) return HG_OK;
    const char *path = output->journal_path;
    if (strcmp(path, "/dev/stdout") == 0) { /* Which cannot be opened by name when it is a socket. */
        output->journal = fdopen(dup(STDOUT_FILENO), "wb");
        return output->journal ? HG_OK : hg_file_fail("write", path);
    }
    output->journal = fopen(path, output->journal_bytes ? "r+b" : output->kind->finish ? "w+b" : "wb");
    if (!output->journal) return hg_file_fail(output->journal_bytes ? "carry on with" : "write", path);
    if (!output->journal_bytes || !hg_file_is_plain(path)) return HG_OK;
    if (fseeko(output->journal, 0, SEEK_END) != 0 || (uint64_t)ftello(output->journal) < output->journal_bytes)
        return hg_fail(HG_ERROR_IO,
                       "cannot carry on with %s: it is shorter than at the checkpoint; run again without --resume",
                       path);
    bool cut = ftruncate(fileno(output->journal), (off_t)output->journal_bytes) == 0 &&
               fseeko(output->journal, 0, SEEK_END) == 0;
    return cut ? HG_OK : hg_file_fail("write", path);
}

hg_status hg_output_append(hg_output *output, const hg_text *record) {
    if (record->failed) return hg_fail_memory();
    uint64_t length = record->length;
    size_t prefix = output->kind->finish ? sizeof length : 0;
    bool written = fwrite(&length, 1, prefix, output->journal) == prefix &&
                   (!length || fwrite(record->data, 1, record->length, output->journal) == length) &&
                   fflush(output->journal) == 0;
    if (written) output->journal_bytes += prefix + length;
    if (written) return HG_OK;
    hg_status status = hg_file_fail("write", output->path);
    /* Leaves whole records only, where the file is one that can be cut. */
    return ftruncate(fileno(output->journal), (off_t)output->journal_bytes) == 0 ? status : HG_ERROR_IO;
}

void hg_output_rewind(hg_output *output) { fseeko(output->journal, 0, SEEK_SET); }

hg_status hg_output_next(hg_output *output, hg_text *record) {
    uint64_t length;
    record->length = 0;
    if ((uint64_t)ftello(output->journal) >= output->journal_bytes) return HG_OK;
    if (fread(&length, sizeof length, 1, output->journal) == 1 && length <= output->journal_bytes) {
        if (!hg_array_grow(&record->data, &record->capacity, (size_t)length, 1)) return hg_fail_memory();
        record->length = fread(record->data, 1, (size_t)length, output->journal);
        if (record->length == length) return HG_OK;
    }
    return hg_fail(HG_ERROR_IO, "%s is damaged: run again without --resume", output->journal_path);
}

void hg_output_close(hg_output *output, bool keep_journal) {
    if (!output->journal) return;
    fclose(output->journal);
    output->journal = NULL;
    if (output->kind->finish && !keep_journal) remove(output->journal_path);
}
