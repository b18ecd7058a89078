/* The outputs of a bake. Some write a file for a frame. The others add a record to a journal for every frame, and
 * make their file from it at the end; a bake that is resumed cuts its journals back to the checkpoint. */
#ifndef HG_IO_OUTPUT_H
#define HG_IO_OUTPUT_H

#include "io/file.h"
#include "io/frame.h"

typedef enum hg_preset { HG_PRESET_NONE, HG_PRESET_BLENDER, HG_PRESET_HOUDINI, HG_PRESET_UNREAL } hg_preset;

/* What all outputs of one bake share. */
typedef struct hg_export {
    hg_world *world; /* Only `finish` may change it. */
    double fps;
    uint32_t frames, width, height;
    hg_preset preset;
    bool z_up;
    bool ply_surfaces;
    uint32_t grids;         /* HG_VDB_ flags. */
    uint32_t columns, rows; /* Of a flipbook; zero for plain pictures. */
    uint32_t sheets;        /* Its picture alone, or with gas all four. */
    bool loop, premultiply, flip_motion;
} hg_export;

typedef struct hg_output hg_output;

typedef struct hg_output_kind {
    const char *extension;
    uint32_t needs;
    /* One of these two. They run on a worker thread, for several frames at once. */
    hg_status (*write)(const hg_export *settings, const hg_frame *frame, const char *path);
    hg_status (*record)(const hg_export *settings, const hg_frame *frame, hg_text *record);
    /* Makes the file from the journal. Without it, the journal is the file, and holds the records alone. */
    hg_status (*finish)(const hg_export *settings, hg_output *output);
    hg_status (*check)(const hg_export *settings, const char *path); /* Optional. */
} hg_output_kind;

struct hg_output {
    const hg_output_kind *kind;
    char path[HG_PATH_SIZE], journal_path[HG_PATH_SIZE];
    bool last_only; /* A file for a frame, with no #### in its name. */
    FILE *journal;
    uint64_t journal_bytes;
};

extern const hg_output_kind hg_png_output, hg_exr_output, hg_vdb_output, hg_stats_output, hg_particle_output,
    hg_ply_surface_output, hg_obj_output;
extern const hg_output_kind hg_glb_output, hg_gltf_output, hg_wav_output, hg_mp4_output, hg_gif_output,
    hg_flipbook_output;

/* Picks the kind by the extension unless it is given, and finds out whether the file can be written. Journals go
 * into `journal_folder`, or with null beside the file. */
hg_status hg_output_plan(hg_output *output, const hg_export *settings, const char *path, const hg_output_kind *kind,
                         const char *journal_folder);
/* Opens the journal and cuts it to `journal_bytes`. */
hg_status hg_output_open(hg_output *output);
hg_status hg_output_append(hg_output *output, const hg_text *record);
/* For `finish`: starts again at the first record; then gives each in turn, and an empty one past the last. */
void hg_output_rewind(hg_output *output);
hg_status hg_output_next(hg_output *output, hg_text *record);
void hg_output_close(hg_output *output, bool keep_journal);

/* How many frames, from the end of the run, a flipbook is made of; zero if there is none. */
uint32_t hg_flipbook_frames(const hg_export *settings);
/* From the world's axes and metres to those that the preset's program expects. */
hg_mat4 hg_export_axes(const hg_export *settings);

#endif
